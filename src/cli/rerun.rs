//! The command that shows one subject in full, from the same input and at the same time.

use crate::{
    kind::Kind,
    step::{command, fill},
    time::Time,
    walk::Subject,
};
use std::{path::PathBuf, time::Duration};

/// The user's flags that shape the answer. Those that choose the cluster are added to every command.
#[derive(Clone, Default)]
pub struct Rerun {
    pub files: Vec<PathBuf>,
    pub now: Option<Time>,
    /// Unless it is the default.
    pub stuck_after: Option<Duration>,
    pub no_logs: bool,
}

impl Rerun {
    /// It names the subject and not the root: a driver or a class is no target, and one node can have many incidents.
    pub fn command(&self, Subject { kind, key }: &Subject) -> Option<String> {
        let start = match kind {
            Kind::Pod => command!("volume-doctor diagnose pod/{} -n {}", key.name, key.namespace),
            Kind::VolumeAttachment => command!("volume-doctor diagnose va/{}", key.name),
            Kind::VolumeSnapshot => command!("volume-doctor diagnose vs/{} -n {}", key.name, key.namespace),
            Kind::StatefulSet => command!("volume-doctor diagnose sts/{} -n {}", key.name, key.namespace),
            // These also cover what uses them, which could make for another table.
            Kind::PersistentVolumeClaim => {
                command!("volume-doctor diagnose pvc/{} -n {} --full", key.name, key.namespace)
            }
            _ => command!("volume-doctor diagnose pv/{} --full", key.name),
        };
        let files = self.files.iter().map(|path| match path.to_str()? {
            "-" => Some("-f -".into()),
            path => fill("-f {}", &[path]),
        });
        let now = self.now.map(|now| command!("--now {}", now.timestamp().to_string()));
        let stuck_after = self.stuck_after.map(|it| command!("--stuck-after {}s", it.as_secs_f64().to_string()));
        let no_logs = self.no_logs.then(|| Some("--no-logs".into()));
        let words: Option<Vec<_>> =
            [start].into_iter().chain(files).chain(now).chain(stuck_after).chain(no_logs).collect();
        Some(words?.join(" "))
    }

    /// Whether the input is gone once read.
    pub fn reads_pipe(&self) -> bool {
        self.files.iter().any(|path| path.as_os_str() == "-" || path.starts_with("/dev") || path.starts_with("/proc"))
    }
}
