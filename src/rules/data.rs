//! Data first: the steps that keep a disk from being deleted, and that give a claim its old disk back.

use super::{Finding, Site, View};
use crate::{
    catalog::retain,
    cause::{Cause, Risk},
    index::Lookup,
    kind::Kind,
    model::{Attachment, Claim, Key, Name, Offer, PersistentVolume, Pod, Reclaim},
    step::{Step, command},
    text,
};
use serde_json::json;
use std::collections::BTreeSet;

fn is_doomed(site: &Site) -> bool {
    let is_going = site.claim.is_some_and(|claim| claim.meta.is_deleting() && claim.owning_pod.is_none());
    is_going && !site.volume_name.is_empty() && site.volume.is_none_or(|volume| volume.reclaim != Reclaim::Retain)
}

/// A claim that is being deleted goes with its last Pod, and almost any fix can stop that Pod. So every list of
/// steps begins with saving the disk.
pub fn keep_first(sites: &[Site], steps: &mut Vec<Step>) {
    let save = |site: &Site| {
        let (claim, volume) = (&site.claim_key.name, &site.volume_name);
        let fate = if site.volume.is_some_and(|it| it.reclaim == Reclaim::Delete) { "will" } else { "may" };
        Step::new(format!(
            "First set PV {volume} to Retain, unless its data may go. The deletion of claim {claim} cannot be \
             taken back, and {fate} destroy the disk as soon as no Pod names the claim."
        ))
        .run(retain(volume))
    };
    let saving: Vec<Step> = sites.iter().filter(|site| is_doomed(site)).map(save).collect();
    steps.retain(|step| step.command.is_none() || saving.iter().all(|it| it.command != step.command));
    steps.splice(0..0, saving);
}

/// The same for the subject's volumes, and then for those of the other Pods that the steps can stop.
pub fn keep_all_first<'i>(view: &View<'i>, sites: &[Site<'i>], findings: &mut [Finding]) {
    let going = sites.iter().filter(|site| site.claim.is_some_and(|claim| claim.meta.is_deleting()));
    let of_users: BTreeSet<Key> = going.flat_map(|site| other_claims(site, &site.users(view))).collect();
    for finding in findings {
        if finding.published.steps.iter().any(|step| step.risk != Risk::None) {
            let of_pods = of_users.iter().chain(&finding.claims_of_holders).cloned();
            let claims = of_pods.chain(claims_on_cleared_node(view, finding));
            let others = claims.filter(|claim| sites.iter().all(|own| own.claim_key != *claim));
            let doomed = others.map(|claim| Site::default().with_claim(view, claim)).filter(is_doomed);
            finding.published.steps.splice(0..0, keep_others(&doomed.map(|site| site.volume_name).collect()));
        }
        keep_first(sites, &mut finding.published.steps);
    }
}

/// The claims that these Pods keep from going, besides this volume's.
pub fn other_claims(site: &Site, pods: &[&Pod]) -> BTreeSet<Key> {
    let placed = pods.iter().filter(|pod| !pod.node.is_empty());
    let claims =
        placed.flat_map(|pod| pod.volumes.iter().filter_map(|it| Some(pod.meta.key.beside(it.source.claim()?))));
    claims.filter(|claim| *claim != site.claim_key).collect()
}

/// The steps for these causes drain or taint a node. We know its volumes by their attachments.
fn claims_on_cleared_node(view: &View, finding: &Finding) -> Vec<Key> {
    let clears = matches!(finding.published.cause, Cause::UnmountStuck | Cause::VolumeHeldByUnreachableNode);
    let node = finding.at_node.iter().filter(|_| clears);
    let attachments = node.flat_map(|node| view.find::<Attachment>(Lookup::AttachmentsOnNode(node.clone())));
    attachments.map(|attachment| Site::of_attachment(view, attachment).claim_key).collect()
}

/// It names no claim, since those may be another tenant's.
fn keep_others(volumes: &BTreeSet<Name>) -> Option<Step> {
    let commands: Option<Vec<_>> = volumes.iter().map(|volume| retain(volume)).collect();
    (!volumes.is_empty()).then(|| {
        Step::new(format!(
            "Before you stop any Pod, set PV {} to Retain, unless the data may go. These steps can free another \
             claim that is being deleted, and so destroy its disk.",
            text::list(volumes)
        ))
        .run(commands.map(|commands| commands.join(" && ")))
    })
}

/// For a PV on its way out. Mending whatever blocks that would destroy data that a Pod still waits for.
pub fn keep_if_awaited(view: &View, volume: &PersistentVolume) -> Option<Step> {
    let claim = &volume.claim;
    (volume.offer.is_some() && volume.reclaim != Reclaim::Retain && !claim.name.is_empty()).then_some(())?;
    view.get::<Claim>(Kind::PersistentVolumeClaim, claim).is_none().then_some(())?;
    let pod = view.find::<Pod>(Lookup::PodsOfClaim(claim.clone())).find(|pod| !pod.finished)?;
    let name = volume.meta.name();
    let warning = format!(
        "First set PV {name} to Retain, unless its data may go: Pod {} still waits for the claim that had this disk, \
         which the steps below would destroy. That Pod's diagnosis says how to get the disk back.",
        pod.meta.key
    );
    Some(Step::new(warning).run(retain(name)))
}

/// Hands a Released PV to one claim. Clearing its claimRef would hand it to whichever claim came first.
pub fn reserve(volume: &PersistentVolume, claim: &Key) -> Vec<Step> {
    let name = volume.meta.name();
    let keep = Step::new(format!("First set PV {name} to Retain, or its disk can be deleted at any moment."));
    let reference = json!({"namespace": &*claim.namespace, "name": &*claim.name, "uid": null, "resourceVersion": null});
    let patch = json!({"spec": {"claimRef": reference}}).to_string();
    let steps = [
        Step::new(format!("Verify that claim {} should have the data on PV {name}.", claim.name))
            .run(command!("kubectl describe pv {}", name)),
        Step::new(format!("Then point its claimRef at the name {}, so that no other claim can take it.", claim.name))
            .run(command!("kubectl patch pv {} --type=merge -p {}", name, patch))
            // Its own earlier claim's data is what the Pod expects. Another's, it may overwrite.
            .risking(if volume.claim == *claim { Risk::None } else { Risk::DataLoss }),
    ];
    (volume.reclaim != Reclaim::Retain).then(|| keep.run(retain(name))).into_iter().chain(steps).collect()
}

/// For a claim that is missing while a PV is still kept for its name. A plain new claim would get an empty disk.
pub fn rebind(view: &View, claim: &Key, finding: &Finding) -> Option<Finding> {
    let kept = view.find::<PersistentVolume>(Lookup::VolumesKeptFor(claim.clone()));
    let kept: Vec<_> = kept.filter_map(|volume| Some((volume, volume.offer.as_deref()?))).collect();
    let finding = kept.iter().take(5).fold(finding.clone(), |finding, (volume, offer)| {
        let fact = format!("is {}, and its claimRef names this claim", offer.phase);
        finding.fact(Kind::PersistentVolume, volume.meta.name(), fact)
    });
    Some(match kept[..] {
        [] => return None,
        [(volume, _)] if volume.meta.is_deleting() => finding.steps([
            Step::new("First set the PV to Retain. It is being deleted, and could take its disk with it.")
                .run(retain(volume.meta.name())),
            Step::new("Note the disk's handle, make a new PV for that disk, and create the claim with its volumeName.")
                .run(command!("kubectl get pv {} -o yaml", volume.meta.name())),
        ]),
        [(volume, offer)] if offer.phase == "Available" => finding.step(create_claim(volume, offer)),
        [(volume, offer)] => finding.steps(reserve(volume, claim)).step(create_claim(volume, offer)),
        _ => finding.steps([
            Step::new(format!(
                "PVs {} each belonged to a claim of this name. Set them to Retain, and find out which has the data.",
                text::list(kept.iter().map(|(volume, _)| volume.meta.name()))
            )),
            Step::new(
                "Remove the uid from that PV's claimRef, and create the claim with its volumeName. Without that, \
                 the app starts on an empty disk.",
            ),
        ]),
    })
}

fn create_claim(volume: &PersistentVolume, offer: &Offer) -> Step {
    let spec = json!({
        "volumeName": &**volume.meta.name(),
        "storageClassName": &*volume.class,
        "accessModes": volume.modes.names().collect::<Vec<_>>(),
        "volumeMode": if offer.block { "Block" } else { "Filesystem" },
        "resources": {"requests": {"storage": &*offer.size}},
    });
    let Key { namespace, name } = &volume.claim;
    let claim =
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": &**name}, "spec": spec});
    Step::new(
        "Create the claim for that PV. If Helm or Git declares the claim, apply it from there instead: it binds to \
         the PV that is kept for its name.",
    )
    .run(command!("printf %s {} | kubectl create -n {} -f -", claim.to_string(), namespace))
}
