//! Claims that nothing provisions: NoMatchingVolume with its near misses, and StorageClassNotFound.

use super::{Finding, Site, View, data, finding::evidence};
use crate::{
    cause::{Cause, Confidence, Stage},
    index::Lookup,
    kind::Kind,
    model::{Claim, PersistentVolume, Request, StorageClass, amount},
    step::{Step, command},
    text,
};

const NEAR_MISSES: usize = 5;

/// Why a PV cannot serve a claim. Empty if it can.
fn mismatches(claim: &Claim, request: &Request, volume: &PersistentVolume) -> Vec<String> {
    let Some(offer) = &volume.offer else { return vec!["is bound to another claim".into()] };
    let wanted = claim.class.clone().unwrap_or_default();
    let class = |name: &str| if name.is_empty() { "no class".to_owned() } else { format!("class {name}") };
    let mode = |block| if block { "Block" } else { "Filesystem" };
    let is_reserved = !volume.claim.name.is_empty()
        && (volume.claim != claim.meta.key || offer.claim_uid.contradicts(&claim.meta.uid));
    let whose = match volume.claim.namespace == claim.meta.key.namespace {
        true if volume.claim == claim.meta.key => "an earlier claim of this name".to_owned(),
        true => format!("claim {}", volume.claim.name),
        false => "a claim of another namespace".to_owned(),
    };
    [
        volume.meta.is_deleting().then(|| "is being deleted".to_owned()),
        is_reserved.then(|| format!("is {}, and its claimRef still names {whose}", offer.phase)),
        (volume.class != wanted).then(|| format!("has {}, not {}", class(&volume.class), class(&wanted))),
        (amount(&offer.size) < amount(&request.size))
            .then(|| format!("holds {}, less than the {} asked for", offer.size, request.size)),
        (!volume.modes.covers(claim.modes)).then(|| format!("offers {}, not {}", volume.modes, claim.modes)),
        (offer.block != request.block)
            .then(|| format!("has volumeMode {}, not {}", mode(offer.block), mode(request.block))),
        (!request.selector.matches(&offer.labels)).then(|| format!("lacks the labels {}", request.selector)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The PVs that the claim could bind to.
pub fn fitting<'i>(view: &View<'i>, claim: &Claim, request: &Request) -> Vec<&'i PersistentVolume> {
    view.find(Lookup::UnboundVolumes).filter(|volume| mismatches(claim, request, volume).is_empty()).collect()
}

pub fn examine<'i>(view: &View<'i>, site: &Site<'i>, claim: &Claim, request: &Request) -> Option<Finding> {
    let candidates: Vec<&PersistentVolume> = match claim.volume.is_empty() {
        true => view.find(Lookup::UnboundVolumes).collect(),
        false => site.volume.into_iter().collect(),
    };
    // Kubernetes writes the PV's half of a binding first.
    if site.volume.is_some_and(|volume| volume.offer.is_none() && volume.claim == claim.meta.key) {
        return None;
    }
    let mut misses: Vec<_> =
        candidates.into_iter().map(|volume| (mismatches(claim, request, volume), volume)).collect();
    misses.sort_by_key(|(reasons, volume)| {
        (reasons.len(), volume.claim != claim.meta.key, Some(&volume.class) != claim.class.as_ref())
    });
    if misses.first().is_some_and(|(reasons, _)| reasons.is_empty()) {
        return None;
    }
    misses.truncate(NEAR_MISSES);
    let (name, class) = (claim.meta.name(), claim.class.clone().unwrap_or_default());
    let sees_volumes = view.knows_all(Kind::PersistentVolume);
    let no_fit = if sees_volumes { "no existing PV fits" } else { "no PV has been bound to" };
    let summary = match (claim.volume.is_empty(), class.is_empty()) {
        (false, _) => format!("Claim {name} asks for PV {} by name, and cannot have it.", claim.volume),
        (true, true) => format!("Claim {name} has no StorageClass to provision it, and {no_fit} it."),
        (true, false) => format!("Nothing provisions class {class}, and {no_fit} claim {name}."),
    };
    let is_sure = site.volume.is_some() || sees_volumes && view.is_whole();
    let confidence = if is_sure { Confidence::Confirmed } else { Confidence::Likely };
    let is_missing = !claim.volume.is_empty() && site.volume.is_none() && view.knows_all(Kind::PersistentVolume);
    let released = misses.iter().find(|(reasons, _)| matches!(&reasons[..], [only] if only.starts_with("is Released")));
    let fix = match &claim.class {
        None => "Name a StorageClass in the claim, or mark one as the cluster's default, or create a PV that fits.",
        Some(_) => {
            "Create a PV that fits, or correct the claim where it is declared. Its \
             spec cannot be edited, so it must be made anew."
        }
    };
    let compare = Step::new("Compare the claim with the PVs and classes that there are.");
    let usual = [compare.run(command!("kubectl get pv,storageclass")), Step::new(fix)];
    let steps = match released {
        // It is this claim's own data, and any other PV would start the app without it.
        Some((_, volume)) if volume.claim == claim.meta.key => data::reserve(volume, &claim.meta.key),
        Some((_, volume)) => usual.into_iter().chain(data::reserve(volume, &claim.meta.key)).collect(),
        None => usual.into(),
    };
    Some(
        site.finding(Cause::NoMatchingVolume, Stage::Claim, confidence, summary)
            .fact(
                Kind::PersistentVolumeClaim,
                name,
                format!("is Pending, and asks for {} {}", request.size, claim.modes).trim_end(),
            )
            .facts(is_missing.then(|| evidence(Kind::PersistentVolume, &claim.volume, "does not exist")))
            .facts(
                misses
                    .iter()
                    .map(|(reasons, volume)| evidence(Kind::PersistentVolume, volume.meta.name(), reasons.join("; "))),
            )
            .steps(steps),
    )
}

/// The claim's class does not exist. That is no fault where PVs made by hand carry its name.
pub fn without_class<'i>(view: &View<'i>, site: &Site<'i>, claim: &Claim, request: &Request) -> Option<Finding> {
    let wanted = claim.class.clone().unwrap_or_default();
    if !claim.volume.is_empty()
        || view.find::<PersistentVolume>(Lookup::UnboundVolumes).any(|volume| volume.class == wanted)
    {
        return examine(view, site, claim, request);
    }
    let mut classes: Vec<&StorageClass> = view.all(Kind::StorageClass).collect();
    classes.sort_by_cached_key(|class| (strsim::osa_distance(&class.name, &wanted), class.name.clone()));
    let is_near = |class: &&&StorageClass| {
        strsim::osa_distance(&class.name, &wanted) <= wanted.len().div_ceil(4)
            || class.name.contains(&*wanted)
            || wanted.contains(&*class.name)
    };
    let hint = classes.iter().find(is_near).map(|class| format!("; did you mean {}?", class.name));
    let name = claim.meta.name();
    let summary =
        format!("Claim {name} names StorageClass {wanted}, which does not exist{}", hint.as_deref().unwrap_or("."));
    let existing =
        classes.iter().map(|class| format!("{}{}", class.name, if class.is_default { " (default)" } else { "" }));
    let fact = if classes.is_empty() {
        "does not exist, nor does any other".into()
    } else {
        format!("does not exist; the cluster has {}", text::list(existing))
    };
    Some(
        site.finding(Cause::StorageClassNotFound, Stage::Claim, view.confidence_in_absence(), summary)
            .fact(Kind::StorageClass, &wanted, fact)
            .steps([
                Step::new("See which classes there are.").run(command!("kubectl get storageclass")),
                Step::new(
                    "Create the class, or correct storageClassName where the claim is declared. A claim's class \
                     cannot be edited, so the claim, which holds no data yet, must be made anew.",
                ),
            ]),
    )
}
