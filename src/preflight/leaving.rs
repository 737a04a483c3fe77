//! Whether a Pod's volumes can leave its node, and are still there for its replacement.

use super::drain::{Fate, Mover, is_kept_to_one_node, is_made_anew};
use crate::{
    causes::{self, claim_not_found, detach_stuck, volume_held_by_unreachable_node, volume_lost},
    walk::{self, Subject},
    wording::prelude::*,
};

pub fn check<'i>(view: &View<'i>, mover: &Mover<'i>) -> Vec<Finding> {
    let kept = mover.volumes.iter().filter(|it| !is_made_anew(it));
    let mut findings = Vec::from_iter(kept.filter_map(|it| is_gone(view, mover, it)));
    if mover.fate != Fate::Lost {
        let held = |it: &ResolvedVolume<'i>| on_dead_node(view, mover, it).or_else(|| cannot_detach(view, it));
        findings.extend(mover.inherited().filter_map(held));
    }
    findings
}

fn is_gone(view: &View, mover: &Mover, volume: &ResolvedVolume) -> Option<Finding> {
    match volume.claim {
        Seen::Present(claim) if claim.meta.is_deleting() && mover.fate != Fate::Going => {
            Some(goes_with_pod(mover, volume))
        }
        _ if mover.fate != Fate::Replaced => None,
        Seen::Present(claim) if claim.request.is_none() => {
            volume_lost::check(volume, claim).or_else(|| is_refused(view, volume)).or_else(|| stays_behind(volume))
        }
        Seen::Absent(Confidence::Confirmed) if !is_of_stateful_set(mover) => {
            Some(claim_not_found::of_named_claim(view, volume))
        }
        Seen::Present(_) | Seen::Absent(_) | Seen::Unknown => None,
    }
}

fn is_of_stateful_set(mover: &Mover) -> bool {
    mover.pod().owner.as_ref().is_some_and(|owner| owner.kind == "StatefulSet")
}

fn goes_with_pod(mover: &Mover, volume: &ResolvedVolume) -> Finding {
    let disk = match volume.pv.present().map(|pv| pv.reclaim) {
        Some(Reclaim::Retain) => "",
        Some(Reclaim::Delete) => ", and its data is destroyed",
        Some(Reclaim::Other) | None => ", and its data may be destroyed",
    };
    let then = match mover.fate {
        Fate::Replaced if is_of_stateful_set(mover) => " The replacement gets an empty claim, or none.",
        Fate::Replaced => " The replacement cannot start without it.",
        Fate::Going | Fate::Lost => "",
    };
    let summary = format!("{volume} is being deleted. It goes as soon as no Pod uses it{disk}.{then}");
    Finding::new(volume, Cause::ClaimTerminating, Stage::Claim, Confidence::Confirmed, summary)
        .fact(Kind::PersistentVolumeClaim, &volume.claim_key.name, "has a deletionTimestamp")
        .step(Step::new(
            "The deletion cannot be taken back. Once the claim has gone, make it again with volumeName set to the \
             retained PV, and point the PV's claimRef at it.",
        ))
}

/// The attacher makes no new attachment for a PV that is being deleted.
fn is_refused(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let pv = volume.pv.present().filter(|pv| pv.meta.is_deleting() && volume.disk.is_some())?.meta.name();
    volume.may_need_attaching(view).then_some(())?;
    let summary = format!("PV {pv} of {volume} is being deleted, so the attacher will attach it to no other node.");
    let remake = Step::new(
        "The deletion cannot be taken back. Plan a stop, and make the PV and its claim anew for the same disk.",
    );
    let finding = Finding::new(volume, Cause::ClaimTerminating, Stage::Attach, Confidence::Likely, summary).fact(
        Kind::PersistentVolume,
        pv,
        "has a deletionTimestamp",
    );
    Some(finding.steps([data::retain_first(pv, "Its disk can go with its claim."), remake.risking(Risk::Downtime)]))
}

/// Nothing ties such a PV to the node that has its data. The path could be a shared filesystem, though.
fn stays_behind(volume: &ResolvedVolume) -> Option<Finding> {
    let pv = volume.pv.present().filter(|pv| pv.affinity.is_empty())?;
    let (Source::HostPath(path), node) = (&pv.source, volume.node()) else { return None };
    let summary = format!(
        "{volume} is the path {path} of whichever node the Pod is on. Unless all nodes share that path, the \
         replacement starts without the data, which stays on {node}."
    );
    let finding = Finding::new(volume, Cause::TopologyConflict, Stage::Mount, Confidence::Possible, summary);
    Some(finding.fact(Kind::PersistentVolume, pv.meta.name(), "is a hostPath with no node affinity").step(Step::new(
        format!("Before the drain, verify that {path} is the same on every node, or copy its data to a volume that can move."),
    )))
}

fn on_dead_node<'i>(view: &View<'i>, mover: &Mover<'i>, volume: &ResolvedVolume<'i>) -> Option<Finding> {
    let node = &view.node(&mover.pod().node).present().filter(|it| it.traits.unready)?.traits;
    let is_held = volume.is_single_pod() || is_kept_to_one_node(view, volume);
    let is_released = node.taints.iter().any(|taint| taint.key == OUT_OF_SERVICE);
    (!is_released && (is_held || is_of_stateful_set(mover))).then_some(())?;
    let mut finding =
        volume_held_by_unreachable_node::check(view, volume, &Hold::of_terminating(view, volume, mover.pod()))?;
    let rest =
        if is_of_stateful_set(mover) { "no replacement can take its name" } else { "its replacement cannot have it" };
    finding.published.summary = format!(
        "Node {} is not Ready, so an evicted Pod stays Terminating there. This one keeps {volume}, and {rest}.",
        node.name
    );
    // The node may come back.
    Some(finding.at_most(Confidence::Likely))
}

fn cannot_detach<'i>(view: &View<'i>, volume: &ResolvedVolume<'i>) -> Option<Finding> {
    (is_kept_to_one_node(view, volume) && volume.disk.is_some()).then_some(())?;
    let (attachments, node, driver) = (volume.attachments(view).present(), volume.node(), &volume.driver);
    let hold = |attachment| Hold::of_attachment(view, volume, attachment, Stage::Attach);
    if let Some(mut finding) = attachments.iter().find_map(|it| detach_stuck::check(view, volume, &hold(it))) {
        finding.published.summary += " No other node can have it until that ends.";
        return Some(finding);
    }
    let own = *attachments.iter().find(|it| it.node == node)?;
    let attacher = driver::controller(view, driver, Role::Attacher);
    let stuck = |confidence, summary| {
        Finding::new(volume, Cause::DetachStuck, Stage::Attach, confidence, summary).held_on(&hold(own), "")
    };
    if attacher.is_failing() {
        let summary = format!("The attacher of {driver} is failing, so {volume} cannot be detached from {node}.");
        let mend = Step::new("Get the attacher working before the drain.");
        return Some(stuck(Confidence::Likely, summary).blaming(Blame::Driver).driver(&attacher).step(mend));
    }
    let failing = view.shared((node.clone(), driver.clone()), |view, (node, driver)| {
        slots::attachments(view, node, driver).find(|it| may_spread(it)).present().map(|it| it.meta.key.clone())
    });
    let (failing, confidence, which) = match own.detach_error {
        Some(_) => (own, Confidence::Likely, "it"),
        None => (
            view.get(Kind::VolumeAttachment, Option::as_ref(&failing)?).present()?,
            Confidence::Possible,
            "another volume",
        ),
    };
    let summary = format!("{volume} may not get off {node}: {driver} has failed to detach {which} from there.");
    let read = Step::new("Before the drain, fix what that attachment's detachError names.")
        .run(command!("kubectl describe volumeattachment {}", failing.meta.name()));
    Some(stuck(confidence, summary).blaming(Blame::Node).detach_error(&hold(failing)).step(read))
}

/// Whether its detach fails, for a reason that may hold for the next disk too.
fn may_spread(attachment: &Attachment) -> bool {
    let volume = ResolvedVolume { driver: attachment.driver.clone(), ..Default::default() };
    ErrorMessage::of_detach(attachment).map(|error| error.read(&volume)).is_some_and(|reading| {
        let is_of_disk = matches!(reading.cause, Cause::DiskNotFound | Cause::DiskNotReady | Cause::DeviceBusy);
        !is_of_disk || reading.confidence == Confidence::Possible
    })
}

/// What blocks the Pod today, unless that lies with its node or with a holder, which the drain changes.
pub fn stuck_already(view: &View, mover: &Mover) -> Option<Finding> {
    let key = &mover.pod().meta.key;
    view.get::<Pod>(Kind::Pod, key).present().filter(|it| mover.fate == Fate::Replaced && it.startup.is_some())?;
    let mut finding = walk::examine(view, &Subject { kind: Kind::Pod, key: key.clone() })?.main;
    let cause = finding.published.cause;
    let is_changed = finding.blame.unwrap_or(causes::entry(cause).blame) == Blame::Node
        || matches!(cause, Cause::VolumeHeldByOtherPod | Cause::RollingUpdateDeadlock);
    (!is_changed && !finding.provisional && finding.outlook != Outlook::ClearsByItself).then_some(())?;
    finding.published.steps.pop();
    finding.published.summary.insert_str(0, "The Pod is stuck already, and its replacement may be too. ");
    Some(finding.at_most(Confidence::Possible))
}
