pub use super::unknown::advice;
use crate::{
    facts::expansion::Expansion,
    wording::{Pause, prelude::*},
};
use std::time::Duration;

pub const ENTRY: Entry = Entry {
    meaning: "The disk has grown, and the filesystem follows only when a Pod mounts it anew.",
    shows: "The claim stays FileSystemResizePending, with no error, while a Pod has had it mounted all along. Every
        growing claim has that condition for a minute or two, and one with no Pod until its next mount.",
    waiting: "No. The Pod runs on at the old size.",
    remedy: "At a good moment, stop every Pod that uses the claim, and start them again once they have gone.",
    avoid:
        "Do not use `kubectl rollout restart` on a Deployment that surges: the volume is never released, or the rollout
        deadlocks. Do not delete the claim.",
    blame: Blame::Volume,
};

/// A kubelet looks at a running Pod's volumes about once a minute.
const KUBELET_ROUND: Duration = Duration::from_secs(120);

/// For a filesystem that has neither grown nor failed to.
pub fn check(view: &View, expansion: &Expansion) -> Option<Finding> {
    let (volume, grown) = (&expansion.volume, expansion.growth.reached.or(expansion.asked));
    let mounters = expansion.mounters(view);
    if expansion.claim.meta.is_pasted() && mounters.is_empty() {
        let fact = "is FileSystemResizePending; that is normal for a minute or two, and while no Pod uses it";
        let finding = start(expansion, Confidence::Possible).outlook(Outlook::Unknown);
        return Some(finding.fact(Kind::PersistentVolumeClaim, expansion.claim.meta.name(), fact).pausing(
            view,
            expansion,
            Pause::Remount,
        ));
    }
    let first = mounters.iter().min_by_key(|pod| pod.meta.created)?;
    view.has_lasted(first.meta.created.max(grown.unwrap_or_default()) + KUBELET_ROUND).then_some(())?;
    let plugin = driver::plugin(view, &volume.driver, &expansion.node());
    if plugin.is_failing() {
        let summary =
            format!("{volume} cannot grow its filesystem: driver {} is not running on {}.", volume.driver, first.node);
        let finding = expansion.finding(Cause::DriverNotOnNode, Confidence::Likely, summary);
        return Some(finding.driver(&plugin));
    }
    if grown.is_some_and(|grown| first.meta.created > grown) {
        return Some(unknown_after_restart(expansion, &plugin));
    }
    // Without the gate, the kubelet's error would be only in an Event.
    let sees_errors = expansion.growth.is_recoverable || expansion.events.completeness.is_some();
    let confidence = if sees_errors && grown.is_some() { Confidence::Likely } else { Confidence::Possible };
    let fact = "has been FileSystemResizePending, with no error, for longer than a kubelet takes";
    let finding = start(expansion, confidence).fact(Kind::PersistentVolumeClaim, expansion.claim.meta.name(), fact);
    let fact = format!("has {} with the volume mounted", PodNames(&mounters[..1], volume.namespace()));
    Some(finding.fact(Kind::Node, &first.node, fact).pausing(view, expansion, Pause::Remount))
}

/// The node plugin has said that it cannot while the volume is in use.
pub fn by_refusal(view: &View, expansion: &Expansion, errors: &ErrorHistory) -> Option<Finding> {
    (expansion.users.completeness.is_none() || !expansion.mounters(view).is_empty()).then_some(())?;
    Some(start(expansion, Confidence::Likely).facts(errors.evidence()).pausing(view, expansion, Pause::Remount))
}

fn start(expansion: &Expansion, confidence: Confidence) -> Finding {
    let (volume, size) = (&expansion.volume, expansion.to_size());
    let summary =
        format!("The disk of {volume} has grown{size}, and its filesystem follows only when it is mounted anew.");
    expansion.finding(Cause::ResizeNeedsRestart, confidence, summary)
}

fn unknown_after_restart(expansion: &Expansion, plugin: &DriverHealth) -> Finding {
    let (volume, size) = (&expansion.volume, expansion.to_size());
    let summary = format!(
        "The disk of {volume} has grown{size}, but its filesystem has not, though its Pods are newer. Nothing reports why."
    );
    let steps = [
        Step::new("Check that a Pod mounts the claim for writing: a kubelet does not grow what it mounts read-only."),
        Step::new(
            "If the new Pod started on the node before the old one had gone, the volume was never released. Some drivers \
             need that.",
        ),
        Step::new("On the node, read the kubelet's log for this volume.")
            .run(command!("journalctl -u kubelet --since -30min")),
    ];
    let finding = expansion.finding(Cause::Unknown, Confidence::Possible, summary).outlook(Outlook::Unknown);
    finding.steps(steps).driver(plugin)
}
