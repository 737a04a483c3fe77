//! A claim: missing, going or lost, and for a Pending one its class, its data source, then its provisioner.

use super::{Verdict, expansion, from_error, from_log, root, snapshot};
use crate::{causes::*, wording::prelude::*};

/// A claim as a subject of its own: one that cannot finish deleting or growing, or cannot bind and has no Pod to say so.
pub fn examine(view: &View, claim: &Claim) -> Option<Verdict> {
    let key = &claim.meta.key;
    let volume = ResolvedVolume { since: claim.meta.created, ..Default::default() }.with_claim(view, key.clone());
    let (since, mut finding) = match &claim.meta.deletion {
        Some(deletion) => (deletion.due, deletion_blocked::of_claim(view, &volume, deletion)?),
        None if claim.growth.is_some() => return expansion::examine(view, claim),
        None if view.list::<Pod>(Lookup::PodsOfClaim(key.clone())).present().next().is_some() => return None,
        None => (claim.meta.created, from_log::sharpen_claim(view, &volume, blocking(view, &volume, ""))?),
    };
    data::keep_all_first(view, &[volume], std::slice::from_mut(&mut finding));
    Verdict::new(Kind::PersistentVolumeClaim, &claim.meta, Some(since), [finding])
}

/// Why this claim keeps its Pod waiting. `refusal` is the scheduler's message, if any.
pub fn blocking(view: &View, volume: &ResolvedVolume, refusal: &str) -> Option<Finding> {
    volume.has_claim().then_some(())?;
    let finding = match volume.claim {
        Seen::Present(claim) => {
            let unusable = claim_not_found::if_anothers(volume, claim).or_else(|| claim_terminating::check(volume));
            match (unusable, claim.request.as_deref()) {
                (Some(finding), _) => finding,
                (None, Some(request)) => pending(view, volume, claim, request, refusal)?,
                (None, None) => return volume_lost::check(volume, claim),
            }
        }
        Seen::Absent(Confidence::Confirmed) => missing(view, volume)?,
        _ if claim_not_found::scheduler_misses(&volume.claim_key.name, refusal) => missing(view, volume)?,
        Seen::Absent(_) | Seen::Unknown => return None,
    };
    Some(if finding.follows_from.is_some() { finding } else { finding.broken_at(Part::Claim) })
}

fn missing(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    match volume.source() {
        Source::Ephemeral(_) => claim_not_created::of_ephemeral_volume(view, volume),
        _ => Some(claim_not_found::of_named_claim(view, volume)),
    }
}

fn pending(view: &View, volume: &ResolvedVolume, claim: &Claim, request: &Request, refusal: &str) -> Option<Finding> {
    (!request.is_manifest).then_some(())?;
    let class_name = claim.class.clone().unwrap_or_default();
    let events = view.events(Kind::PersistentVolumeClaim, &claim.meta);
    let errors = ErrorHistory::read(volume, events.iter().present().filter_map(ErrorMessage::of_event));
    let has_provisioner =
        !request.provisioner.is_empty() || events.iter().present().any(|it| !matches!(it.signal, Signal::Failure(_)));
    let no_match = || no_matching_volume::check(view, volume, claim, request);
    let class = match view.named::<StorageClass>(Kind::StorageClass, &class_name) {
        Seen::Present(class) => Some(class),
        // A provisioner at work shows that a dump merely lacks the class.
        Seen::Absent(confidence) if confidence == Confidence::Confirmed || !has_provisioner => {
            // PVs that were made by hand need no class, and only carry its name.
            let by_hand = || matching::any_of_class(view, &class_name);
            return match claim.volume.is_empty().then(by_hand) {
                None | Some(Seen::Present(_)) => no_match(),
                Some(Seen::Absent(_)) => Some(storage_class_not_found::finding(view, volume, confidence)),
                Some(Seen::Unknown) => Some(storage_class_not_found::finding(view, volume, Confidence::Likely)),
            };
        }
        Seen::Absent(_) | Seen::Unknown => None,
    };
    let is_static = class.is_some_and(StorageClass::is_static);
    if class.is_some_and(|it| it.waits_for_consumer) && request.selected_node.is_empty() && claim.volume.is_empty() {
        if let Some(finding) = no_matching_volume::bypassed_scheduler(view, volume) {
            return Some(finding);
        }
        // It waits for its Pod, so it is at fault only if the scheduler blames it or provisioning gave the node back.
        let is_blamed = is_static && refusal.contains("didn't find available persistent volumes");
        let was_retried = volume.pod.is_some()
            && (refusal.is_empty() || refusal.contains("VolumeBinding") || refusal.contains("enough free storage"));
        (is_blamed || was_retried && errors.is_some()).then_some(())?;
    }
    let has_no_class = class_name.is_empty() && !has_provisioner && !claim.meta.is_pasted();
    if has_no_class || !claim.volume.is_empty() || is_static {
        return no_match();
    }
    let driver = class.map(|class| &class.provisioner).filter(|_| volume.driver.is_empty()).unwrap_or(&volume.driver);
    let volume = &ResolvedVolume { driver: driver.clone(), ..volume.clone() };
    let unready = behind_snapshot(view, volume, request);
    match (unready.or_else(|| data_source_not_ready::check(view, volume, request, errors.is_none())), errors) {
        (Some(finding), errors) => Some(finding.facts(errors.iter().flat_map(ErrorHistory::evidence))),
        (None, Some(errors)) => provisioner_not_responding::behind_old_error(view, volume, &errors)
            .or_else(|| Some(from_error::finding(view, volume, &errors)))
            .map(|it| it.facts(provisioner_not_responding::older_defaults(view, volume).map(|(_, fact)| fact))),
        (None, None) if class.is_some() || has_provisioner => silent(view, volume, claim, request, &events),
        (None, None) => None,
    }
}

/// A restore from a snapshot that has a fault of its own. Another namespace's fault is not this tenant's to read.
fn behind_snapshot(view: &View, volume: &ResolvedVolume, request: &Request) -> Option<Finding> {
    let (kind, key) = request.data_source.as_ref()?;
    (*kind == Kind::VolumeSnapshot.name() && key.namespace == *volume.namespace()).then_some(())?;
    let verdict = root::settle(snapshot::examine(view, view.get(Kind::VolumeSnapshot, key).present()?)?);
    Some(data_source_not_ready::behind(volume, &key.name, verdict.main))
}

fn silent(
    view: &View,
    volume: &ResolvedVolume,
    claim: &Claim,
    request: &Request,
    events: &Listing<Vec<&Event>>,
) -> Option<Finding> {
    let asked = events.iter().present().filter(|it| it.signal == Signal::AwaitsProvisioner).map(|it| it.first).min();
    let is_pasted = claim.meta.is_pasted() && asked.is_some();
    (is_pasted || view.has_lasted(asked.unwrap_or(volume.since).max(claim.meta.created))).then_some(())?;
    if let Some(finding) = data_source_not_ready::awaiting_populator(volume, request) {
        return Some(finding);
    }
    let health = driver::controller(view, &volume.driver, Role::Provisioner);
    let finding = match events.iter().find(|event| event.signal == Signal::Provisioning) {
        Seen::Present(_) if !health.is_failing() => unknown::provisioner_has_begun(volume, &health),
        Seen::Present(_) | Seen::Absent(_) => provisioner_not_responding::finding(view, volume, &health, true),
        Seen::Unknown => provisioner_not_responding::finding(view, volume, &health, false),
    };
    // Only the Event says when the scheduler chose a node, which may be long after the Pod was created.
    Some(Finding { provisional: asked.is_none() && !request.selected_node.is_empty(), ..finding })
}
