use crate::wording::prelude::*;
use serde_json::json;

pub const ENTRY: Entry = Entry {
    meaning: "The Pod names a claim that does not exist, or its ephemeral claim belongs to another Pod.",
    shows: "The Pod stays Pending, and the scheduler says that the persistentvolumeclaim is not found.",
    waiting: "Only if something is about to create the claim.",
    remedy: "If a Released PV's claimRef names the claim, remove the uid from that claimRef and create the claim for
        that PV. Otherwise create the claim in the Pod's namespace, or correct claimName in the workload. For an
        ephemeral volume, rename the Pod or the volume so that the claim's name is free.",
    avoid: "If the claim once held data, do not make a new one before looking for its Released PV: a new claim gets an
        empty disk.",
    blame: Blame::Volume,
};

pub fn scheduler_misses(name: &str, refusal: &str) -> bool {
    refusal.contains(&format!("persistentvolumeclaim \"{name}\" not found"))
        || refusal.contains(&format!("to create the persistentvolumeclaim \"{name}\""))
}

fn not_found(volume: &ResolvedVolume, summary: String) -> Finding {
    let Key { namespace, name } = &volume.claim_key;
    let mut finding = Finding::new(volume, Cause::ClaimNotFound, Stage::Claim, Confidence::Confirmed, summary);
    finding.chain.last_mut().into_iter().for_each(|link| link.state = "does not exist".into());
    finding.fact(Kind::PersistentVolumeClaim, name, format!("does not exist in {}", text::namespace(namespace)))
}

pub fn of_named_claim(view: &View, volume: &ResolvedVolume) -> Finding {
    let claim @ Key { namespace, name } = &volume.claim_key;
    let finding = not_found(
        volume,
        format!("The Pod names claim {name}, which does not exist in {}.", text::namespace(namespace)),
    );
    let kept = || view.list::<PersistentVolume>(Lookup::VolumesKeptFor(claim.clone()));
    let finding = match kept().first() {
        Seen::Present(_) => return rebind(finding, claim, kept().present()),
        Seen::Absent(Confidence::Confirmed) => finding,
        Seen::Absent(_) | Seen::Unknown => finding.step(look_for_released_volume()),
    };
    finding.steps([
        Step::new("Look for a misspelt name, or a claim in another namespace. A Pod can only use those of its own.")
            .run(command!("kubectl get pvc -n {}", namespace)),
        Step::new(
            "Create the claim, or correct claimName in the workload's template. The Pod is then scheduled by itself.",
        ),
    ])
}

/// A PV is still kept for the claim's name. A plain new claim would get an empty disk.
fn rebind<'i>(finding: Finding, claim: &Key, kept: impl Iterator<Item = &'i PersistentVolume>) -> Finding {
    let kept: Vec<_> = kept.filter_map(|pv| Some((pv, pv.offer.as_deref()?))).collect();
    let finding = finding.facts(kept.iter().take(5).map(|(pv, offer)| {
        let fact = format!("is {}, and its claimRef names this claim", offer.phase);
        evidence(Kind::PersistentVolume, pv.meta.name(), fact)
    }));
    match kept[..] {
        [(pv, _)] if pv.meta.is_deleting() => finding.steps([
            data::retain_first(pv.meta.name(), "It is being deleted, and could take its disk with it."),
            Step::new("Note the disk's handle, make a new PV for that disk, and create the claim with its volumeName.")
                .run(command!("kubectl get pv {} -o yaml", pv.meta.name())),
        ]),
        [(pv, offer)] if offer.phase == "Available" => finding.step(create_claim(pv, offer)),
        [(pv, offer)] => finding.steps(data::reserve(pv, claim)).step(create_claim(pv, offer)),
        _ => finding.steps([
            Step::new(format!(
                "PVs {} each belonged to a claim of this name. Set them to Retain, and find out which has the data.",
                text::list(kept.iter().map(|(pv, _)| pv.meta.name()))
            )),
            Step::new(
                "Remove the uid from that PV's claimRef, and create the claim with its volumeName. Without that, \
                 the app starts on an empty disk.",
            ),
        ]),
    }
}

fn create_claim(pv: &PersistentVolume, offer: &Offer) -> Step {
    let spec = json!({
        "volumeName": &**pv.meta.name(),
        "storageClassName": &*pv.class,
        "accessModes": pv.modes.names().collect::<Vec<_>>(),
        "volumeMode": if offer.block { "Block" } else { "Filesystem" },
        "resources": {"requests": {"storage": &*offer.size}},
    });
    let Key { namespace, name } = &pv.claim;
    let claim =
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": &**name}, "spec": spec});
    Step::new(
        "Create the claim for that PV. If Helm or Git declares the claim, apply it from there instead: it binds to \
         the PV that is kept for its name.",
    )
    .run(command!("printf %s {} | kubectl create -n {} -f -", claim.to_string(), namespace))
}

/// An ephemeral volume's claim must have been made for its Pod.
pub fn if_anothers(volume: &ResolvedVolume, claim: &Claim) -> Option<Finding> {
    let is_ephemeral = volume.entry.is_some_and(|entry| matches!(entry.source, Source::Ephemeral(_)));
    let owner_differs = |pod: &Pod| claim.owning_pod.as_ref().is_none_or(|owner| owner.contradicts(&pod.meta.uid));
    (is_ephemeral && !claim.meta.is_pasted() && volume.pod.is_some_and(owner_differs)).then_some(())?;
    let Key { namespace, name } = &claim.meta.key;
    let summary = format!(
        "The Pod's ephemeral volume needs a claim named {name}, and the one of that name was not made for this Pod."
    );
    let finding = Finding::new(volume, Cause::ClaimNotFound, Stage::Claim, Confidence::Confirmed, summary);
    let look = command!("kubectl get pvc {} -n {} -o yaml", name, namespace);
    Some(finding.fact(Kind::PersistentVolumeClaim, name, "is not owned by this Pod").steps([
        Step::new("See whose claim it is. An earlier Pod's goes when that Pod has gone.").run(look),
        Step::new("If it is there to stay, rename the Pod or its volume: the claim's name is made of the two."),
    ]))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} does not exist, or belongs to another Pod", names.the_claim())).steps([
        look_for_released_volume(),
        Step::new("Compare the name with the claims in the namespace.")
            .run(command!("kubectl get pvc -n {}", names.namespace)),
        Step::new("Create the claim, or correct claimName where the workload is declared."),
    ])
}

/// For a missing claim, where the PVs were not seen.
fn look_for_released_volume() -> Step {
    Step::new(
        "If the claim once existed, look for its PV among the Released ones, and bind the new claim to that. \
         Otherwise the app starts on an empty disk.",
    )
    .run(command!("kubectl get pv"))
}
