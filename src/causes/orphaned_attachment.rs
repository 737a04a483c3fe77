use crate::wording::prelude::*;
use std::time::Duration;

/// No error message names it.
pub use super::unknown::advice;

pub const ENTRY: Entry = Entry {
    meaning: "A VolumeAttachment names a Node that no longer exists.",
    shows: "After a node is replaced, its attachment remains, often with a detach error. The volume cannot attach
        elsewhere, or its PV cannot be deleted.",
    waiting: "For a few minutes. After that the detach is failing and will keep failing.",
    remedy: "Confirm that the machine is gone or off, then delete the attachment so that the driver detaches the disk.
        If that keeps failing, detach the disk at the provider, and only then remove the attacher's finalizer.",
    avoid: "Do not start with the finalizer. A deleted Node is no proof that the machine has stopped, and without the
        attachment nothing records that the provider still holds the disk.",
    blame: Blame::Node,
};

/// The garbage collector's quarantine and cycle for the Pods of a deleted Node, with some slack.
const POD_COLLECTION: Duration = Duration::from_secs(90);

pub fn check(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Option<Finding> {
    let (attachment, confidence) = (hold.attachment?, hold.node_is_gone(view)?);
    let node = if hold.node.is_empty() { hold.node_missed_by_attacher()? } else { &hold.node };
    let and = if attachment.detach_error.is_some() { ", and the detach keeps failing" } else { "" };
    let summary = format!("{volume} is still attached to {node}, a Node that no longer exists{and}.");
    let finding = Finding::new(volume, Cause::OrphanedAttachment, hold.stage, confidence, summary)
        .held_on(hold, "deleted")
        .broken_at(Part::Node)
        .fact(Kind::Node, node, "does not exist")
        .detach_error(hold);
    let disk = volume.disk.as_ref().map_or("the disk".into(), |disk| format!("disk {}", disk.handle));
    let verify = Step::new(format!(
        "Verify at the provider that the machine behind {node} is off or gone. A deleted Node is no proof that it has \
         stopped writing to {disk}."
    ));
    let attacher = driver::controller(view, &attachment.driver, Role::Attacher);
    let Some(deletion) = &attachment.meta.deletion else {
        let detach = Step::new(
            "Then delete the attachment, so that the driver detaches the disk now. Kubernetes does so itself six \
             minutes after the last Pod left the node, unless forced detach is turned off.",
        )
        .run(command!("kubectl delete volumeattachment {} --wait=false", attachment.meta.name()))
        .risking(Risk::DataLoss);
        return Some(
            awaiting_force_detach(view, volume, hold, finding).unless_attacher_fails(&attacher).steps([verify, detach]),
        );
    };
    let finding = match attachment.detach_error {
        None if !attacher.is_failing() => finding.clears_by(view, deletion.due + Duration::from_secs(120)),
        _ => finding,
    };
    let detach = Step::new(format!(
        "If the provider still shows {disk} attached, detach it there. The attacher retries every few minutes, and \
         then finishes."
    ));
    let give_up = Step::new(
        "As a last resort, once the provider shows the disk free, remove the attacher's finalizer. This skips the \
         detach, so a disk that is still attached stays so.",
    );
    let risky = [detach, give_up.run(remove_finalizer(attachment))].map(|step| step.risking(Risk::DataLoss));
    Some(finding.driver(&attacher).step(verify).steps(risky))
}

fn awaiting_force_detach(view: &View, volume: &ResolvedVolume, hold: &Hold, finding: Finding) -> Finding {
    let collected = removed_at(view, &hold.node).map(|removed| removed + POD_COLLECTION);
    match (collected.max(volume.pod.map(|_| volume.since)), hold.holders().first()) {
        (Some(last_pod_left), _) => finding.clears_by(view, last_pod_left + FORCE_DETACH),
        (None, Seen::Present(_)) => finding.outlook(Outlook::ClearsByItself),
        (None, Seen::Absent(_) | Seen::Unknown) => finding,
    }
}

/// Removes the attacher's finalizer and no other.
fn remove_finalizer(attachment: &Attachment) -> Option<String> {
    let (finalizers, own) = (&attachment.meta.deletion.as_ref()?.finalizers, attachment.finalizer());
    let path = format!("/metadata/finalizers/{}", finalizers.iter().position(|finalizer| *finalizer == &*own)?);
    let patch = serde_json::json!([{"op": "test", "path": path, "value": own}, {"op": "remove", "path": path}]);
    command!("kubectl patch volumeattachment {} --type=json -p {}", attachment.meta.name(), patch.to_string())
}
