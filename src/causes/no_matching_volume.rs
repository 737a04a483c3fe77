use crate::wording::prelude::*;
use matching::{Mismatch, mismatches};

pub const ENTRY: Entry = Entry {
    meaning: "Nothing provisions the claim, and no existing PV fits it.",
    shows: "The claim stays Pending with FailedBinding or VolumeMismatch. PVs differ from it in size, class, access
        mode, volume mode, VolumeAttributesClass or labels, or still name an earlier claim. A WaitForFirstConsumer claim
        also stays Pending if its Pod sets nodeName.",
    waiting: "No.",
    remedy: "Name a class that has a provisioner, set a default class, or supply a PV that fits. A Released PV can bind
        again once its old claimRef is cleared. In place of nodeName, use a nodeSelector.",
    avoid: "Do not clear a claimRef without knowing whose data the PV holds: the next claim gets that data.",
    blame: Blame::Volume,
};

/// For a claim that nothing provisions.
pub fn check(view: &View, volume: &ResolvedVolume, claim: &Claim, request: &Request) -> Option<Finding> {
    let (candidates, completeness) = match volume.pv {
        _ if claim.volume.is_empty() => (
            matching::nearest(view, claim, request),
            view.list::<PersistentVolume>(Lookup::UnboundVolumes).completeness,
        ),
        // Kubernetes writes the PV's half of a binding first.
        Seen::Present(pv) if pv.offer.is_none() && pv.claim == claim.meta.key => return None,
        Seen::Present(pv) => (vec![pv], Some(Confidence::Confirmed)),
        Seen::Absent(confidence) => (Vec::new(), Some(confidence)),
        Seen::Unknown => (Vec::new(), None),
    };
    let misses: Vec<_> = candidates.into_iter().map(|pv| (mismatches(claim, request, pv), pv)).collect();
    if misses.first().is_some_and(|(reasons, _)| reasons.is_empty()) {
        return None;
    }
    let (name, class) = (claim.meta.name(), claim.class.clone().unwrap_or_default());
    let no_fit = if completeness.is_some() { "no existing PV fits" } else { "no PV has been bound to" };
    let summary = match (claim.volume.is_empty(), class.is_empty()) {
        (false, _) => format!("Claim {name} asks for PV {} by name, and cannot have it.", claim.volume),
        (true, true) => format!("Claim {name} has no StorageClass to provision it, and {no_fit} it."),
        (true, false) => format!("Nothing provisions class {class}, and {no_fit} claim {name}."),
    };
    let missing =
        matches!(volume.pv, Seen::Absent(_)).then(|| evidence(Kind::PersistentVolume, &claim.volume, "does not exist"));
    let near_misses = misses.iter().map(|(reasons, pv)| {
        let reasons: Vec<_> = reasons.iter().map(|reason| describe(*reason, claim, request, pv)).collect();
        evidence(Kind::PersistentVolume, pv.meta.name(), reasons.join("; "))
    });
    let is_released = |pv: &PersistentVolume| pv.offer.as_ref().is_some_and(|offer| offer.phase == "Released");
    let released = misses.iter().find(|(reasons, pv)| *reasons == [Mismatch::Reserved] && is_released(pv));
    let asks = format!("is Pending, and asks for {} {}", request.size, claim.modes);
    let confidence = completeness.unwrap_or(Confidence::Likely);
    let finding = Finding::new(volume, Cause::NoMatchingVolume, Stage::Claim, confidence, summary);
    let finding = finding.fact(Kind::PersistentVolumeClaim, name, asks.trim_end()).facts(missing).facts(near_misses);
    let unlike = misses.first().filter(|(reasons, _)| *reasons == [Mismatch::AttributesClass]).map(|(_, pv)| {
        Step::new(format!(
            "PV {} fits but for its volumeAttributesClassName. Make the claim anew with the PV's, and change the \
             class once it is bound: a Pending claim's cannot be edited.",
            pv.meta.name()
        ))
    });
    Some(finding.steps(unlike.map_or_else(|| steps(claim, released.map(|(_, pv)| *pv)), |step| vec![step])))
}

/// For a claim that waits for the scheduler to choose a node, while its Pod has one already.
pub fn bypassed_scheduler(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let pod = volume.pod.filter(|pod| !pod.node.is_empty() && view.has_lasted(volume.since))?;
    let (class, node) = (volume.class(), &pod.node);
    let summary = format!(
        "The Pod's nodeName takes it past the scheduler, so {volume}, which is WaitForFirstConsumer, is never bound."
    );
    let fix = format!(
        "Where the Pod is declared, replace nodeName with a nodeSelector for kubernetes.io/hostname: {node}, and make \
         the Pod anew. The claim can stay."
    );
    let finding = Finding::new(volume, Cause::NoMatchingVolume, Stage::Claim, Confidence::Confirmed, summary)
        .fact(Kind::StorageClass, class, "binds a claim only once the scheduler has chosen a node for its Pod")
        .fact(
            Kind::PersistentVolumeClaim,
            &volume.claim_key.name,
            format!("has no selected node, although its Pod is on {node}"),
        );
    Some(finding.blaming(Blame::Workload).step(Step::new(fix)))
}

fn describe(mismatch: Mismatch, claim: &Claim, request: &Request, pv: &PersistentVolume) -> String {
    let class = |name: &str| if name.is_empty() { "no class".to_owned() } else { format!("class {name}") };
    let mode = |block| if block { "Block" } else { "Filesystem" };
    match (mismatch, &pv.offer) {
        (Mismatch::Bound, _) | (_, None) => "is bound to another claim".into(),
        (Mismatch::Deleting, _) => "is being deleted".into(),
        (Mismatch::Reserved, Some(offer)) => {
            let whose = match pv.claim.namespace == claim.meta.key.namespace {
                true if pv.claim == claim.meta.key => "an earlier claim of this name".to_owned(),
                true => format!("claim {}", pv.claim.name),
                false => "a claim of another namespace".to_owned(),
            };
            format!("is {}, and its claimRef still names {whose}", offer.phase)
        }
        (Mismatch::Class, _) => {
            format!("has {}, not {}", class(&pv.class), class(claim.class.as_deref().unwrap_or("")))
        }
        (Mismatch::Size, Some(offer)) => format!("holds {}, less than the {} asked for", offer.size, request.size),
        (Mismatch::AccessModes, _) => format!("offers {}, not {}", pv.modes, claim.modes),
        (Mismatch::VolumeMode, _) => format!("has volumeMode {}, not {}", mode(!request.block), mode(request.block)),
        (Mismatch::AttributesClass, Some(offer)) => {
            let (has, wanted) = (offer.attributes_class.non_empty(), request.attributes_class.non_empty());
            let [has, wanted] = [has, wanted].map(|name| name.unwrap_or("none".into()));
            format!("has VolumeAttributesClass {has}, and the claim asks for {wanted}")
        }
        (Mismatch::Labels, _) => format!("lacks the labels {}", request.selector),
    }
}

/// `released` would fit but for its claimRef.
fn steps(claim: &Claim, released: Option<&PersistentVolume>) -> Vec<Step> {
    let fix = match &claim.class {
        None => "Name a StorageClass in the claim, or mark one as the cluster's default, or create a PV that fits.",
        Some(_) => {
            "Create a PV that fits, or correct the claim where it is declared. Its spec cannot be edited, so it must \
             be made anew."
        }
    };
    let compare = Step::new("Compare the claim with the PVs and classes that there are.");
    let usual = [compare.run(command!("kubectl get pv,storageclass")), Step::new(fix)];
    match released {
        // It is this claim's own data, and any other PV would start the app without it.
        Some(pv) if pv.claim == claim.meta.key => data::reserve(pv, &claim.meta.key),
        Some(pv) => usual.into_iter().chain(data::reserve(pv, &claim.meta.key)).collect(),
        None => usual.into(),
    }
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("no PV fits {}, and nothing provisions one", names.the_claim())).steps([
        Step::new("Compare the PVs' size, class, access modes and claim with what is asked for.")
            .run(command!("kubectl get pv")),
        Step::new("Supply a PV that fits, or name a class that has a provisioner where the claim is declared."),
    ])
}
