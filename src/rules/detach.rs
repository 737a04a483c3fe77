//! An attachment as a subject of its own, and DetachStuck.

use super::{
    Finding, Site, Verdict, View, attach, driver,
    holder::{self, Hold},
    orphan,
    story::{self, Report},
};
use crate::{
    cause::{Cause, Confidence, Risk, Stage},
    kind::Kind,
    model::{Attachment, Role},
    step::{Step, command},
};

pub fn examine<'i>(view: &View<'i>, attachment: &'i Attachment) -> Option<Verdict> {
    // Where there are Pods, a failing attach is their story. An attacher's log has only the attachment.
    let stands_alone = attachment.attach_error.is_some() && !view.knows_any(Kind::Pod);
    let deleted = attachment.meta.deletion.as_ref().map(|deletion| deletion.due);
    if deleted.is_none() && !stands_alone && view.node(&attachment.node).is_some() {
        return None;
    }
    let site = Site::of_attachment(view, attachment);
    let hold = Hold::on(&attachment.node, Some(attachment), &site.users(view), Stage::Release);
    let (since, finding) = if orphan::is_gone(view, &hold) {
        (
            orphan::removed_at(view, &attachment.node).into_iter().chain(deleted).min(),
            orphan::finding(view, &site, &hold)?,
        )
    } else if deleted.is_some() {
        // An attacher that may not record its work has detached the disk all the same.
        let denial =
            story::tell(&site, error_report(attachment)).filter(|story| story.reading.cause == Cause::DriverForbidden);
        let denial = denial.map(|story| hold.draw(story.finding(view, &site), "").broken_at("attachment"));
        (deleted, denial.or_else(|| stuck(view, &site, attachment, Stage::Release))?)
    } else {
        let story = story::tell(&site, attach::error_report(attachment).filter(|_| stands_alone))?;
        (Some(attachment.meta.created), attach::failing(view, &site, attachment, &story))
    };
    let verdict = Verdict::new(Kind::VolumeAttachment, &attachment.meta, since, [finding])?;
    Some(Verdict { node: attachment.node.clone(), ..verdict })
}

pub fn error_report(attachment: &Attachment) -> Option<Report<'_>> {
    let error = attachment.detach_error.as_ref()?;
    let at = error.at.unwrap_or_default();
    Some(Report::new(Kind::VolumeAttachment, attachment.meta.name(), Stage::Release, &error.message, at))
}

/// A detach that has failed, or has had no answer for too long.
pub fn stuck<'i>(view: &View<'i>, site: &Site<'i>, attachment: &'i Attachment, stage: Stage) -> Option<Finding> {
    let deletion = attachment.meta.deletion.as_ref()?;
    let error = error_report(attachment);
    (error.is_some() || view.has_lasted(deletion.due)).then_some(())?;
    let (label, name) = (site.label(), attachment.meta.name());
    let node = if attachment.node.is_empty() { "its node" } else { &attachment.node };
    let (confidence, summary) = match &error {
        Some(_) => (Confidence::Confirmed, format!("The driver keeps failing to detach {label} from {node}.")),
        None => (Confidence::Likely, format!("The detach of {label} from {node} was asked for and gets no answer.")),
    };
    let reason = error
        .as_ref()
        .map(|report| report.read(site).cause)
        .filter(|cause| ![Cause::Unknown, Cause::DetachStuck].contains(cause));
    let remedy = match (reason, &error) {
        (Some(cause), _) => {
            Step::new(format!("The error reads as {cause}. Fix that; the attacher retries every few minutes."))
                .run(command!("volume-doctor explain {}", cause.code()))
        }
        (None, Some(_)) => Step::new("Fix what the error names; the attacher retries every few minutes."),
        (None, None) => Step::new(
            "Check that the driver's csi-attacher runs, and that nothing else holds a finalizer on the attachment.",
        ),
    };
    let on_supervisor = error.as_ref().filter(|report| crate::catalog::is_tanzu_guest(report.message)).map(|_| {
        Step::new(
            "This error comes from the vSphere Supervisor. Look at the node's \
             VirtualMachine and the volume's CnsNodeVmAttachment there.",
        )
    });
    let health = driver::controller(view, &attachment.driver, Role::Attacher);
    let hold = Hold::on(&attachment.node, Some(attachment), &site.users(view), stage);
    let finding = hold.draw(site.finding(Cause::DetachStuck, stage, confidence, summary), "").broken_at("attachment");
    let finding = finding.fact(Kind::VolumeAttachment, name, "is being deleted, and its finalizers are still there");
    Some(
        warn_of_users(finding, site, &hold)
            .facts(error.map(|report| report.quoted("the detach fails")))
            .facts(health.facts)
            .step(
                Step::new("Read the attachment's finalizers and latest error.")
                    .run(command!("kubectl describe volumeattachment {}", name)),
            )
            .steps(health.logs)
            .steps(on_supervisor)
            .step(remedy)
            .step(Step::new(format!(
                "Verify that {node} no longer has the disk mounted. Leave the finalizer in place: \
                 without it the disk stays attached, unknown to Kubernetes."
            )))
            .step(
                Step::new(
                    "If the driver cannot do it, detach the disk at the provider. The \
                     attacher's next retry then succeeds.",
                )
                .risking(Risk::DataLoss),
            ),
    )
}

/// Someone deleted the attachment under a running Pod, so a detach that succeeds does harm.
fn warn_of_users(finding: Finding, site: &Site, hold: &Hold) -> Finding {
    let running: Vec<_> = hold.holders().into_iter().filter(|pod| pod.has_running_container).collect();
    if running.is_empty() {
        return finding;
    }
    // An attachment's own diagnosis is in no tenant's namespace, so it names no Pod.
    let who = holder::name_pods(&running, &site.pod.map(|pod| pod.meta.key.namespace.clone()).unwrap_or_default());
    let description = format!(
        "First stop {who}, which uses claim {}. The detach cannot be called \
         off, and would pull the disk from under it.",
        site.claim_key
    );
    finding.fact(Kind::Node, &hold.node, format!("still runs {who} with this volume")).step(
        Step::new(description)
            .run(command!("kubectl describe pvc {} -n {}", site.claim_key.name, site.claim_key.namespace))
            .risking(Risk::Downtime),
    )
}
