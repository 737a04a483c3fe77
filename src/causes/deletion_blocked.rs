use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A PV or claim cannot finish deleting.",
    shows: "It stays Terminating, or a PV with reclaim policy Delete stays Released or Failed. A finalizer waits for a
        Pod, an attachment, a snapshot or the driver.",
    waiting: "Only while the thing that it waits for is itself going away.",
    remedy: "If a claim's data is still needed, first set its PV's reclaim policy to Retain. Then resolve what the
        finalizer waits for. Even a finished Pod keeps a claim until that Pod is deleted.",
    avoid: "Do not strip finalizers. That leaks the disk, or takes it from a Pod that uses it.",
    blame: Blame::Volume,
};

const KEEP_FINALIZERS: &str =
    "Do not remove the finalizer by hand: the object would go, and leave the disk behind at the provider.";

/// Begins the finding, with a clause that says why.
type Blocked<'b> = &'b dyn Fn(String) -> Finding;

/// For a PV of which only a log tells.
pub fn of_log(volume: &ResolvedVolume, errors: &ErrorHistory) -> Finding {
    let summary = format!("{volume} cannot finish deleting: the provisioner fails to delete its disk.");
    Finding::new(volume, Cause::DeletionBlocked, Stage::Release, Confidence::Likely, summary)
        .broken_at(Part::Pv)
        .facts(errors.evidence())
        .steps(["Fix what the error names. The provisioner retries by itself.", KEEP_FINALIZERS].map(Step::new))
}

/// For a PV that has been due to go `since` then.
pub fn of_pv(view: &View, pv: &PersistentVolume, since: Time) -> Option<Finding> {
    let (name, deletion) = (pv.meta.name(), pv.meta.deletion.as_deref());
    let reclaim = pv.offer.as_deref().filter(|offer| offer.awaits_reclaim);
    let volume = ResolvedVolume::default().with_pv(view, name);
    let attachments = || view.list::<Attachment>(Lookup::AttachmentsOfVolume(name.clone()));
    let status = reclaim.filter(|offer| !offer.message.is_empty());
    let status =
        status.map(|offer| ErrorMessage::new(Kind::PersistentVolume, name, Stage::Release, &offer.message, since));
    let events = view.events(Kind::PersistentVolume, &pv.meta).present();
    let errors = ErrorHistory::read(&volume, events.into_iter().filter_map(ErrorMessage::of_event).chain(status));
    let has_failed = errors.is_some() && attachments().present().next().is_none()
        || attachments().present().any(|it| it.detach_error.is_some());
    (has_failed || view.has_lasted(since)).then_some(())?;

    let finalizers = deletion.map_or(&[][..], |deletion| &deletion.finalizers);
    let attachers = finalizers.iter().find(|finalizer| finalizer.starts_with("external-attacher/"));
    let blocked = |reason: String| {
        let summary = format!("PV {name} cannot finish deleting: {reason}.");
        let unclaimed =
            || evidence(Kind::PersistentVolume, name, "has lost its claim, and its reclaim policy is Delete");
        Finding::new(&volume, Cause::DeletionBlocked, Stage::Release, Confidence::Confirmed, summary)
            .broken_at(Part::Pv)
            .facts([deletion.map_or_else(unclaimed, |deletion| kept_by(Kind::PersistentVolume, name, deletion))])
    };
    let finding = match (attachments().first(), attachers) {
        _ if pv.offer.is_none() => still_bound(pv, &blocked),
        (Seen::Present(attachment), _) => {
            let hold = Hold::of_attachment(view, &volume, attachment, Stage::Release);
            behind_attachment(view, &hold, attachers, &blocked)
        }
        _ if reclaim.is_some() => {
            let deed = if errors.is_some() { "the provisioner fails to delete" } else { "no provisioner has deleted" };
            let check = "Check that the driver's csi-provisioner runs, and fix what it reports. It retries by itself.";
            let health = driver::controller(view, &volume.driver, Role::Provisioner);
            blocked(format!("{deed} its disk")).driver(&health).steps([check, KEEP_FINALIZERS].map(Step::new))
        }
        (Seen::Absent(Confidence::Confirmed), _) | (_, None) => foreign_finalizers(finalizers, &blocked),
        (Seen::Absent(_) | Seen::Unknown, Some(finalizer)) => {
            let look = Step::new("Look for the PV's attachment, and diagnose that.")
                .run(command!("kubectl get volumeattachments | grep -F {}", name));
            blocked(format!("finalizer {finalizer} waits for a detach, and the attachments were not seen"))
                .at_most(Confidence::Likely)
                .steps([look, Step::new(KEEP_FINALIZERS)])
        }
    };
    let finding = finding.with_request_id_of(errors.as_ref().map(|errors| &errors.decisive));
    let mut finding = finding.facts(errors.iter().flat_map(ErrorHistory::evidence));
    finding.published.steps.splice(0..0, keep_if_awaited(view, pv));
    Some(finding)
}

fn still_bound(pv: &PersistentVolume, blocked: Blocked) -> Finding {
    let keep = Step::new(
        "Nothing is lost while the claim stays. A deletion cannot be taken back, so if it was a mistake, make sure \
         that the disk outlives the PV.",
    );
    blocked(format!("finalizer kubernetes.io/pv-protection waits until claim {} lets it go", pv.claim))
        .broken_link(Part::Claim, &pv.claim, "still bound")
        .step(keep.run(data::retain_command(pv.meta.name())))
        .step(Step::new("The PV goes when its claim does. Until then it works as before."))
}

fn behind_attachment(view: &View, hold: &Hold, finalizer: Option<&Name>, blocked: Blocked) -> Finding {
    let waiter = finalizer.map_or("its provisioner".to_owned(), |finalizer| format!("finalizer {finalizer}"));
    let (aside, state, broken) = match hold.node_is_gone(view) {
        Some(_) => (", a Node that no longer exists", "deleted", Part::Node),
        None => ("", "", Part::Attachment),
    };
    let diagnose =
        hold.attachment.and_then(|it| command!("volume-doctor diagnose volumeattachment/{}", it.meta.name()));
    blocked(format!("{waiter} waits for the detach from {}{aside}", hold.node))
        .held_on(hold, state)
        .broken_at(broken)
        .detach_error(hold)
        .step(Step::new("Resolve the attachment first; the PV then goes by itself.").run(diagnose))
        .step(Step::new(KEEP_FINALIZERS))
}

/// Mending whatever blocks the deletion would destroy data that a Pod still waits for.
fn keep_if_awaited(view: &View, pv: &PersistentVolume) -> Option<Step> {
    (pv.offer.is_some() && pv.reclaim != Reclaim::Retain && !pv.claim.name.is_empty()).then_some(())?;
    let (Seen::Absent(_) | Seen::Unknown) = view.get::<Claim>(Kind::PersistentVolumeClaim, &pv.claim) else {
        return None;
    };
    let pod = view.list::<Pod>(Lookup::PodsOfClaim(pv.claim.clone())).find(|pod| !pod.finished).present()?;
    let danger = format!(
        "Pod {} still waits for the claim that had this disk, which the steps below would destroy. That Pod's \
         diagnosis says how to get the disk back.",
        pod.meta.key
    );
    Some(data::retain_first(pv.meta.name(), &danger))
}

fn kept_by(kind: Kind, name: &Name, deletion: &Deletion) -> Evidence {
    let finalizers =
        if deletion.finalizers.is_empty() { "no finalizer".into() } else { text::list(&deletion.finalizers) };
    evidence(kind, name, format!("is being deleted, and is kept by {finalizers}"))
}

fn foreign_finalizers(finalizers: &[Name], blocked: Blocked) -> Finding {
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

pub fn of_claim(view: &View, volume: &ResolvedVolume, deletion: &Deletion) -> Option<Finding> {
    view.has_lasted(deletion.due).then_some(())?;
    let name = &volume.claim_key.name;
    let blocked = |reason: String| {
        let summary = format!("Claim {name} cannot finish deleting: {reason}.");
        Finding::new(volume, Cause::DeletionBlocked, Stage::Release, Confidence::Confirmed, summary)
            .broken_at(Part::Claim)
            .facts([kept_by(Kind::PersistentVolumeClaim, name, deletion)])
    };
    let users = view.list::<Pod>(Lookup::PodsOfClaim(volume.claim_key.clone())).filter(|pod| !pod.node.is_empty());
    let is_protected = deletion.finalizers.iter().any(|finalizer| *finalizer == "kubernetes.io/pvc-protection");
    let (who, holder) = match (users.iter().first(), is_protected) {
        (_, false) | (Seen::Absent(Confidence::Confirmed), _) => {
            return Some(foreign_finalizers(&deletion.finalizers, &blocked));
        }
        (Seen::Absent(_) | Seen::Unknown, _) => ("a Pod".to_owned(), "a Pod".to_owned()),
        (Seen::Present(_), _) => {
            let names = PodNames(&users.present(), volume.namespace());
            (names.to_string(), names.bare())
        }
    };
    let finding = blocked(format!("finalizer kubernetes.io/pvc-protection waits for {who} to go"));
    Some(finding.broken_link(Part::Holder, holder, "names the claim").steps([
        Step::new("Verify that the PV's reclaim policy is Retain, or that the data may go.")
            .run(command!("kubectl get pv {}", volume.pv_name)),
        Step::new(format!("Then remove {who} through the workload that owns it. A finished Pod counts too."))
            .risking(Risk::DataLoss),
        Step::new(
            "If the app needs the data, do not just make the claim anew, which gives it an empty disk. Diagnose its \
             next Pod, for the steps that give a new claim this one.",
        ),
    ]))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} cannot finish deleting", names.the_volume()))
        .steps([names.describe_volume("Read the PV's finalizers and events."), names.attachments()])
}
