//! DeletionBlocked: a PV or claim that cannot finish deleting, and what each of its finalizers waits for.

use super::{
    Finding, Site, Verdict, View, data, detach, driver,
    holder::{self, Hold},
    orphan,
    story::{self, Report},
};
use crate::{
    catalog,
    cause::{Cause, Confidence, Risk, Stage},
    index::Lookup,
    kind::Kind,
    model::{Attachment, Claim, Deletion, Name, PersistentVolume, Pod, Role},
    step::{Step, command},
    text,
};

const KEEP_FINALIZERS: &str =
    "Do not remove the finalizer by hand: the object would go, and leave the disk behind at the provider.";

pub fn examine_volume<'i>(view: &View<'i>, volume: &'i PersistentVolume) -> Option<Verdict> {
    let name = volume.meta.name();
    let reclaim = volume.offer.as_deref().filter(|offer| offer.awaits_reclaim);
    let deletion = volume.meta.deletion.as_deref();
    let since =
        deletion.map(|deletion| deletion.due).or(reclaim.map(|offer| offer.since.unwrap_or(volume.meta.created)))?;
    let site = Site::default().with_volume(view, name);
    let attachments: Vec<&Attachment> = view.find(Lookup::AttachmentsOfVolume(name.clone())).collect();
    let status = reclaim.filter(|offer| !offer.message.is_empty());
    let status = status.map(|offer| Report::new(Kind::PersistentVolume, name, Stage::Release, &offer.message, since));
    let events = view.events(Kind::PersistentVolume, &volume.meta);
    let story = story::tell(&site, events.into_iter().filter_map(Report::of_event).chain(status));
    let has_failed = story.is_some() && attachments.is_empty() || attachments.iter().any(|a| a.detach_error.is_some());
    (has_failed || view.has_lasted(since)).then_some(())?;

    let finalizers = deletion.map_or(&[][..], |deletion| &deletion.finalizers);
    let blocked = |reason: String| {
        let summary = format!("PV {name} cannot finish deleting: {reason}.");
        let finding = site.finding(Cause::DeletionBlocked, Stage::Release, Confidence::Confirmed, summary);
        match deletion {
            Some(deletion) => finding.fact(Kind::PersistentVolume, name, kept_by(deletion)),
            None => finding.fact(Kind::PersistentVolume, name, "has lost its claim, and its reclaim policy is Delete"),
        }
    };
    let finding = if volume.offer.is_none() {
        blocked(format!("finalizer kubernetes.io/pv-protection waits until claim {} lets it go", volume.claim))
            .link("claim", &volume.claim, "still bound")
            .step(
                Step::new(
                    "Nothing is lost while the claim stays. A deletion cannot be taken back, so if it \
                     was a mistake, make sure that the disk outlives the PV.",
                )
                .run(catalog::retain(name)),
            )
            .step(Step::new("The PV goes when its claim does. Until then it works as before."))
    } else if let Some(attachment) = attachments.first() {
        behind_attachment(view, attachment, finalizers, &blocked)
    } else if reclaim.is_some() {
        let health = driver::controller(view, &site.driver, Role::Provisioner);
        let reason = if story.is_some() {
            "the provisioner fails to delete its disk"
        } else {
            "no provisioner has deleted its disk"
        };
        blocked(reason.into()).facts(health.facts).steps(health.logs).steps([
            Step::new("Check that the driver's csi-provisioner runs, and fix what it reports. It retries by itself."),
            Step::new(KEEP_FINALIZERS),
        ])
    } else if let Some(finalizer) = attachers_finalizer(finalizers)
        && !(view.is_whole() && view.knows_all(Kind::VolumeAttachment))
    {
        let look = Step::new("Look for the PV's attachment, and diagnose that.")
            .run(command!("kubectl get volumeattachments | grep -F {}", name));
        blocked(format!("finalizer {finalizer} waits for a detach, and the attachments were not seen"))
            .at_most(Confidence::Likely)
            .steps([look, Step::new(KEEP_FINALIZERS)])
    } else {
        foreign_finalizers(finalizers, &blocked)
    };
    let mut finding = finding.facts(story.iter().flat_map(story::Story::evidence));
    finding.published.steps.splice(0..0, data::keep_if_awaited(view, volume));
    let finding = if finding.chain.iter().any(|link| link.broken) { finding } else { finding.broken_at("") };
    Verdict::new(Kind::PersistentVolume, &volume.meta, Some(since), [finding])
}

fn behind_attachment<'i>(
    view: &View<'i>,
    attachment: &'i Attachment,
    finalizers: &[Name],
    blocked: &dyn Fn(String) -> Finding,
) -> Finding {
    let hold = Hold::on(&attachment.node, Some(attachment), &[], Stage::Release);
    let gone = orphan::is_gone(view, &hold);
    let waiter = match attachers_finalizer(finalizers) {
        Some(finalizer) => format!("finalizer {finalizer}"),
        None => "its provisioner".to_owned(),
    };
    let reason = format!(
        "{waiter} waits for the detach from {}{}",
        hold.node,
        if gone { ", a Node that no longer exists" } else { "" }
    );
    hold.draw(blocked(reason), if gone { "deleted" } else { "" })
        .broken_at(if gone { "node" } else { "attachment" })
        .facts(detach::error_report(attachment).map(|report| report.quoted("the detach fails")))
        .step(
            Step::new("Resolve the attachment first; the PV then goes by itself.")
                .run(command!("volume-doctor diagnose volumeattachment/{}", attachment.meta.name())),
        )
        .step(Step::new(KEEP_FINALIZERS))
}

fn attachers_finalizer(finalizers: &[Name]) -> Option<&Name> {
    finalizers.iter().find(|finalizer| finalizer.starts_with("external-attacher/"))
}

fn kept_by(deletion: &Deletion) -> String {
    format!(
        "is being deleted, and is kept by {}",
        if deletion.finalizers.is_empty() { "no finalizer".into() } else { text::list(&deletion.finalizers) }
    )
}

fn foreign_finalizers(finalizers: &[Name], blocked: &dyn Fn(String) -> Finding) -> Finding {
    let waiting = if finalizers.is_empty() { "its finalizers".into() } else { text::list(finalizers) };
    blocked(format!("the controller behind {waiting} has not let it go")).steps([
        Step::new(
            "Check that the controller that set the finalizer still runs, and read its log. A \
             snapshot or clone in progress also holds its source.",
        ),
        Step::new("If that controller is gone for good, verify that whatever it guarded is cleaned up."),
        Step::new("Only then remove its finalizer, and no other, with kubectl edit.").risking(Risk::DataLoss),
    ])
}

pub fn of_claim<'i>(view: &View<'i>, site: &Site<'i>, claim: &Claim, deletion: &Deletion) -> Option<Finding> {
    view.has_lasted(deletion.due).then_some(())?;
    let (name, namespace) = (claim.meta.name(), site.namespace());
    let blocked = |reason: String| {
        let summary = format!("Claim {name} cannot finish deleting: {reason}.");
        site.finding(Cause::DeletionBlocked, Stage::Release, Confidence::Confirmed, summary).fact(
            Kind::PersistentVolumeClaim,
            name,
            kept_by(deletion),
        )
    };
    let users: Vec<&Pod> =
        view.find::<Pod>(Lookup::PodsOfClaim(claim.meta.key.clone())).filter(|pod| !pod.node.is_empty()).collect();
    let is_protected = deletion.finalizers.iter().any(|finalizer| *finalizer == "kubernetes.io/pvc-protection");
    if !is_protected || users.is_empty() && view.knows(Kind::Pod, namespace) {
        return Some(foreign_finalizers(&deletion.finalizers, &blocked).broken_at("claim"));
    }
    let who = if users.is_empty() { "a Pod".to_owned() } else { holder::name_pods(&users, namespace) };
    Some(
        blocked(format!("finalizer kubernetes.io/pvc-protection waits for {who} to go"))
            .link("holder", who.trim_start_matches("Pods ").trim_start_matches("Pod "), "names the claim")
            .broken_at("holder")
            .step(
                Step::new("Verify that the PV's reclaim policy is Retain, or that the data may go.")
                    .run(command!("kubectl get pv {}", site.volume_name)),
            )
            .step(
                Step::new(format!("Then remove {who} through the workload that owns it. A finished Pod counts too."))
                    .risking(Risk::DataLoss),
            )
            .step(Step::new(
                "If the app needs the data, do not just make the claim anew, which gives it an empty disk. Diagnose \
                 its next Pod, for the steps that give a new claim this one.",
            )),
    )
}
