//! Data first: the steps that keep a disk from being deleted, and that give a claim its old disk back.

use super::Finding;
use crate::{
    cause::Risk,
    facts::{ResolvedVolume, View},
    index::Lookup,
    model::{Attachment, Key, Name, PersistentVolume, Pod, Reclaim},
    step::{Step, command},
    text,
};
use serde_json::json;
use std::collections::BTreeSet;

pub fn retain_command(pv: &str) -> Option<String> {
    command!("kubectl patch pv {} -p {}", pv, r#"{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}"#)
}

/// `danger` is a sentence that says what would destroy the disk.
pub fn retain_first(pv: &Name, danger: &str) -> Step {
    Step::new(format!("First set PV {pv} to Retain, unless its data may go. {danger}")).run(retain_command(pv))
}

fn is_doomed(volume: &ResolvedVolume) -> bool {
    let is_going = volume.claim.is_present_and(|claim| claim.meta.is_deleting() && claim.owning_pod.is_none());
    is_going && !volume.pv_name.is_empty() && !volume.pv.is_present_and(|pv| pv.reclaim == Reclaim::Retain)
}

/// A claim that is being deleted goes with its last Pod, and almost any fix can stop that Pod. So every list of
/// steps begins with saving the disk.
pub fn keep_first(volumes: &[ResolvedVolume], steps: &mut Vec<Step>) {
    let save = |volume: &ResolvedVolume| {
        let will = if volume.pv.is_present_and(|pv| pv.reclaim == Reclaim::Delete) { "will" } else { "may" };
        let danger = format!(
            "The deletion of claim {} cannot be taken back, and {will} destroy the disk as soon as no Pod names the \
             claim.",
            volume.claim_key.name
        );
        retain_first(&volume.pv_name, &danger)
    };
    let saving: Vec<Step> = volumes.iter().filter(|volume| is_doomed(volume)).map(save).collect();
    steps.retain(|step| step.command.is_none() || saving.iter().all(|it| it.command != step.command));
    steps.splice(0..0, saving);
}

/// The same for the subject's volumes, and then for those of the other Pods that the steps can stop.
pub fn keep_all_first(view: &View, volumes: &[ResolvedVolume], findings: &mut [Finding]) {
    let going = volumes.iter().filter(|volume| volume.claim.is_present_and(|claim| claim.meta.is_deleting()));
    let of_users: Vec<_> = going.map(|it| view.shared(it.claim_key.clone(), doomed_beside)).collect();
    for Finding { published, freed_claims, .. } in findings {
        let claims =
            std::mem::take(freed_claims).into_iter().chain(of_users.iter().flat_map(|claims| claims.iter().cloned()));
        if published.steps.iter().any(|step| step.risk != Risk::None) {
            let others = claims.filter(|claim| volumes.iter().all(|own| own.claim_key != *claim));
            let doomed = others.map(|claim| ResolvedVolume::default().with_claim(view, claim)).filter(is_doomed);
            published.steps.splice(0..0, keep_others(&doomed.map(|volume| volume.pv_name).collect()));
        }
        keep_first(volumes, &mut published.steps);
    }
}

/// The doomed claims of a claim's users.
fn doomed_beside(view: &View, claim: &Key) -> BTreeSet<Key> {
    let volume = ResolvedVolume::default().with_claim(view, claim.clone());
    only_doomed(view, other_claims(&volume, &volume.users(view).present()))
}

fn only_doomed(view: &View, claims: impl IntoIterator<Item = Key>) -> BTreeSet<Key> {
    claims.into_iter().filter(|it| is_doomed(&ResolvedVolume::default().with_claim(view, it.clone()))).collect()
}

/// The claims that these Pods keep from going, besides this volume's.
pub fn other_claims(volume: &ResolvedVolume, pods: &[&Pod]) -> BTreeSet<Key> {
    let placed = pods.iter().filter(|pod| !pod.node.is_empty());
    let claims =
        placed.flat_map(|pod| pod.volumes.iter().filter_map(|it| Some(pod.meta.key.beside(it.source.claim()?))));
    claims.filter(|claim| *claim != volume.claim_key).collect()
}

/// The doomed ones, for a step that drains or taints the node. We know its volumes by their attachments.
pub fn claims_on(view: &View, node: &Name) -> BTreeSet<Key> {
    BTreeSet::clone(&view.shared(node.clone(), |view, node| {
        let attachments = view.list::<Attachment>(Lookup::AttachmentsOnNode(node.clone())).present();
        only_doomed(view, attachments.map(|attachment| ResolvedVolume::of_attachment(view, attachment).claim_key))
    }))
}

/// It names no claim, since those may be another tenant's.
fn keep_others(pvs: &BTreeSet<Name>) -> Option<Step> {
    let commands: Option<Vec<_>> = pvs.iter().map(|pv| retain_command(pv)).collect();
    (!pvs.is_empty()).then(|| {
        Step::new(format!(
            "Before you stop any Pod, set PV {} to Retain, unless the data may go. These steps can free another \
             claim that is being deleted, and so destroy its disk.",
            text::list(pvs)
        ))
        .run(commands.map(|commands| commands.join(" && ")))
    })
}

/// Hands a Released PV to one claim. Clearing its claimRef would hand it to whichever claim came first.
pub fn reserve(pv: &PersistentVolume, claim: &Key) -> Vec<Step> {
    let name = pv.meta.name();
    let keep = (pv.reclaim != Reclaim::Retain).then(|| retain_first(name, "Its disk can be deleted at any moment."));
    let reference = json!({"namespace": &*claim.namespace, "name": &*claim.name, "uid": null, "resourceVersion": null});
    let patch = json!({"spec": {"claimRef": reference}}).to_string();
    let steps = [
        Step::new(format!("Verify that claim {} should have the data on PV {name}.", claim.name))
            .run(command!("kubectl describe pv {}", name)),
        Step::new(format!("Then point its claimRef at the name {}, so that no other claim can take it.", claim.name))
            .run(command!("kubectl patch pv {} --type=merge -p {}", name, patch))
            // Its own earlier claim's data is what the Pod expects. Another's, it may overwrite.
            .risking(if pv.claim == *claim { Risk::None } else { Risk::DataLoss }),
    ];
    keep.into_iter().chain(steps).collect()
}
