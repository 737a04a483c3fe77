//! OrphanedAttachment: an attachment to a Node that no longer exists.

use super::{Finding, Site, View, detach, driver, holder::Hold, unreachable::FORCE_DETACH};
use crate::{
    cause::{Cause, Confidence, Outlook, Risk},
    index::Lookup,
    kind::Kind,
    messages,
    model::{Attachment, CsiNode, Event, Key, Name, Role},
    step::{Step, command},
    time::Time,
};
use std::time::Duration;

/// The garbage collector's quarantine and cycle for the Pods of a deleted Node, with some slack.
const POD_COLLECTION: Duration = Duration::from_secs(90);

/// When the node controller saw the Node go. The Event expires after an hour.
pub fn removed_at(view: &View, node: &Name) -> Option<Time> {
    view.find::<Event>(Lookup::EventsAbout(Kind::Node, Key::global(node))).map(|event| event.last).max()
}

fn attacher_misses_node(attachment: &Attachment) -> bool {
    let missing = attachment.detach_error.as_ref().and_then(|error| messages::missing_node(&error.message));
    missing.is_some_and(|node| attachment.node.is_empty() || attachment.node == node)
}

pub fn is_gone(view: &View, hold: &Hold) -> bool {
    if view.node(&hold.node).is_some() {
        return false;
    }
    if !view.knows_all(Kind::Node) || hold.node.is_empty() {
        return hold.attachment.is_some_and(attacher_misses_node);
    }
    // A dump may hold only some Nodes. A running Pod, or the CSINode that would have gone with it, vouches for another.
    let vouched_for = || {
        view.named::<CsiNode>(Kind::CSINode, &hold.node).is_some_and(|node| node.owned_by_node)
            || hold.pods.iter().any(|pod| pod.ready && !pod.meta.is_deleting())
    };
    view.is_whole() || removed_at(view, &hold.node).is_some() || !vouched_for()
}

pub fn finding<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>) -> Option<Finding> {
    let attachment = hold.attachment?;
    let from_error = || attachment.detach_error.as_ref().and_then(|error| messages::missing_node(&error.message));
    let node = if hold.node.is_empty() { from_error().unwrap_or("its node") } else { &hold.node };
    let confidence = if view.knows_all(Kind::Node) { view.confidence_in_absence() } else { Confidence::Likely };
    let and = if attachment.detach_error.is_some() { ", and the detach keeps failing" } else { "" };
    let summary = format!("{} is still attached to {node}, a Node that no longer exists{and}.", site.label());
    let finding = hold.draw(site.finding(Cause::OrphanedAttachment, hold.stage, confidence, summary), "deleted");
    let finding = finding.broken_at("node").fact(Kind::Node, node, "does not exist");
    let finding = finding.facts(detach::error_report(attachment).map(|report| report.quoted("the detach fails")));
    let disk = site.disk.as_ref().map_or("the disk".into(), |disk| format!("disk {}", disk.handle));
    let verify = Step::new(format!(
        "Verify at the provider that the machine behind {node} is off or gone. A deleted \
         Node is no proof that it has stopped writing to {disk}."
    ));
    let name = attachment.meta.name();
    let Some(deletion) = &attachment.meta.deletion else {
        let detach = Step::new(
            "Then delete the attachment, so that the driver detaches the disk now. \
             Kubernetes does so itself six minutes after the last Pod left the node, \
             unless forced detach is turned off.",
        )
        .run(command!("kubectl delete volumeattachment {} --wait=false", name))
        .risking(Risk::DataLoss);
        return Some(awaiting_force_detach(view, site, hold, finding).steps([verify, detach]));
    };
    let health = driver::controller(view, &attachment.driver, Role::Attacher);
    let finding = match attachment.detach_error {
        Some(_) => finding,
        None => finding.clears_by(view, deletion.due + Duration::from_secs(120)),
    };
    Some(
        finding.facts(health.facts).steps(health.logs).steps([
            verify,
            Step::new(format!(
                "If the provider still shows {disk} attached, detach it there. The attacher \
                 retries every few minutes, and then finishes."
            ))
            .risking(Risk::DataLoss),
            Step::new(
                "As a last resort, once the provider shows the disk free, remove the attacher's finalizer. \
                 This skips the detach, so a disk that is still attached stays so.",
            )
            .run(remove_finalizer(attachment))
            .risking(Risk::DataLoss),
        ]),
    )
}

fn awaiting_force_detach(view: &View, site: &Site, hold: &Hold, finding: Finding) -> Finding {
    let collected = removed_at(view, &hold.node).map(|removed| removed + POD_COLLECTION);
    match collected.max(site.pod.map(|_| site.since)) {
        Some(last_pod_left) => finding.clears_by(view, last_pod_left + FORCE_DETACH),
        None if hold.holders().is_empty() => finding,
        None => finding.outlook(Outlook::ClearsByItself),
    }
}

/// Removes the attacher's finalizer and no other.
fn remove_finalizer(attachment: &Attachment) -> Option<String> {
    let (finalizers, own) = (&attachment.meta.deletion.as_ref()?.finalizers, attachment.finalizer());
    let path = format!("/metadata/finalizers/{}", finalizers.iter().position(|finalizer| *finalizer == &*own)?);
    let patch = serde_json::json!([{"op": "test", "path": path, "value": own}, {"op": "remove", "path": path}]);
    command!("kubectl patch volumeattachment {} --type=json -p {}", attachment.meta.name(), patch.to_string())
}
