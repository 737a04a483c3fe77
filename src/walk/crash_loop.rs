//! A Pod that crash-loops. It is a volume's fault only where the container's last words name a path on that volume.

use crate::{causes::*, facts::crashes::Blocked, wording::prelude::*};

pub fn examine(view: &View, pod: &Pod, volumes: &[ResolvedVolume], crashes: &[Crash]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for blocked in crashes.iter().filter_map(|crash| Blocked::of(view, pod, volumes, crash)) {
        let finding = match blocked.error {
            FileError::NoSpace | FileError::OverQuota => filesystem_full::of_crash(view, &blocked),
            FileError::NotWritable if blocked.declared_read_only().is_none() => {
                ownership_not_applied::of_crash(view, &blocked)
            }
            FileError::ReadOnly | FileError::NotWritable => filesystem_read_only::of_crash(view, &blocked),
            FileError::Denied | FileError::NotPermitted => ownership_not_applied::of_crash(view, &blocked),
        };
        // It reads the same while the container runs again, so that a stored diagnosis stays as it is.
        let provisional = matches!(blocked.crash.run, Run::OnTrial(_));
        if findings.iter().all(|other| other.published.volume != finding.published.volume) {
            findings.push(Finding { provisional, ..finding });
        }
    }
    // All alike, or their order would change as the containers take turns at running.
    let provisional = findings.iter().all(|finding| finding.provisional);
    findings.into_iter().map(|finding| Finding { provisional, ..finding }).collect()
}
