//! Whose logs could add to a verdict.

use super::{Verdict, from_log};
use crate::{
    facts::log_sources::{self, Container},
    logged::Operation::*,
    wording::prelude::*,
};

pub fn containers(view: &View, verdict: &Verdict) -> Vec<Container> {
    let mut containers = Vec::new();
    for finding in verdict.findings().filter(|it| is_open(it) && verdict.subject.kind != Kind::VolumeSnapshot) {
        let node = finding.at_node.as_ref().unwrap_or(&verdict.node);
        containers.extend(drivers(view, verdict, finding).iter().flat_map(|driver| {
            match from_log::open_questions(finding).first() {
                Some(Provision) => log_sources::of_controller(view, driver, Role::Provisioner),
                Some(Attach | Detach) => log_sources::of_controller(view, driver, Role::Attacher),
                Some(Expand) if node.is_empty() => log_sources::of_controller(view, driver, Role::Resizer),
                Some(MountDevice | TearDown | Expand) => log_sources::of_plugin(view, driver, node),
                _ => Vec::new(),
            }
        }));
    }
    containers
}

/// Not one that is merely under way, nor a detach whose error is on its attachment.
fn is_open(finding: &Finding) -> bool {
    let api = &finding.published;
    let is_answered = api.cause == Cause::DetachStuck && api.confidence == Confidence::Confirmed;
    !from_log::open_questions(finding).is_empty() && finding.outlook != Outlook::ClearsByItself && !is_answered
}

/// A finding that names no volume may be of any of the Pod's.
fn drivers(view: &View, verdict: &Verdict, finding: &Finding) -> Vec<Name> {
    let pod = (verdict.subject.kind == Kind::Pod).then(|| view.get::<Pod>(Kind::Pod, &verdict.subject.key).present());
    match (&finding.published.driver, pod.flatten().filter(|_| finding.published.volume.is_none())) {
        (Some(driver), _) => vec![Name::new(driver)],
        (None, Some(pod)) => {
            let any = ResolvedVolume::of_pod(pod, Time::default());
            pod.volumes.iter().map(|entry| any.entry(view, entry).driver).collect()
        }
        (None, None) => Vec::new(),
    }
}
