//! Which nodes a volume allows, and what keeps a Pod off a node.

use super::{Listing, ResolvedVolume, Seen, View, matching};
use crate::{
    kind::Kind,
    model::{Affinity, Name, Node, NodeTraits, Placement, Requirement, StorageClass, Taint, thousandths},
};

/// What keeps a Pod off a node, as far as the Node object shows. Room taken by other Pods is not in sight.
pub enum Unfit<'a> {
    NotReady,
    Cordoned,
    Taint(&'a Taint),
    Requirement(&'a Requirement),
    /// It meets none of several terms.
    Affinity,
    /// It has none of this resource.
    Lacks(&'a Name),
    /// It has too little of it.
    Short(&'a Name),
}

pub fn unfit<'a>(placement: &'a Placement, node: &'a NodeTraits) -> Option<Unfit<'a>> {
    let repelled_by = |key: &str| !placement.tolerations.iter().any(|t| t.key.is_empty() || t.key == key);
    let affinity = || match &*placement.affinity.0 {
        _ if placement.affinity.admits(&node.name, &node.labels) => None,
        [term] => term.unmet_by(&node.name, &node.labels).map(Unfit::Requirement),
        _ => Some(Unfit::Affinity),
    };
    (node.unready && repelled_by("node.kubernetes.io/not-ready"))
        .then_some(Unfit::NotReady)
        .or_else(|| (node.cordoned && repelled_by("node.kubernetes.io/unschedulable")).then_some(Unfit::Cordoned))
        .or_else(|| node.taints.iter().find(|taint| taint.repels(&placement.tolerations)).map(Unfit::Taint))
        .or_else(|| placement.selector.unmet_by(&node.name, &node.labels).map(Unfit::Requirement))
        .or_else(affinity)
        .or_else(|| shortage(placement, node))
}

fn shortage<'a>(placement: &'a Placement, node: &NodeTraits) -> Option<Unfit<'a>> {
    node.allocatable.iter().next()?;
    placement.demand.requests.iter().find_map(|(resource, wanted)| {
        match node.allocatable.get(resource).map_or(0, thousandths) {
            offered if offered >= *wanted => None,
            0 => Some(Unfit::Lacks(resource)),
            _ => Some(Unfit::Short(resource)),
        }
    })
}

/// Where a volume can be used: its PV's affinity or, for a claim that waits for its Pod, where one could be had.
pub fn reach(view: &View, volume: &ResolvedVolume) -> Affinity {
    let Some((claim, request)) = volume.claim.present().and_then(|it| Some((it, it.request.as_deref()?))) else {
        return volume.pv.present().map(|pv| Affinity::clone(&pv.affinity)).unwrap_or_default();
    };
    match view.named::<StorageClass>(Kind::StorageClass, &volume.class()) {
        Seen::Present(class) if !class.is_static() => class.topologies.clone(),
        _ => {
            let fitting = matching::fitting(view, claim, request).present();
            Affinity(fitting.iter().flat_map(|pv| pv.affinity.0.clone()).collect())
        }
    }
}

/// Whether an empty `reach` means anywhere, and not that we could not tell.
pub fn sees_reach(view: &View, volume: &ResolvedVolume) -> bool {
    match volume.claim {
        Seen::Present(claim) if claim.request.is_some() => {
            view.named::<StorageClass>(Kind::StorageClass, &volume.class()).present().is_some()
        }
        _ => !volume.has_claim() || volume.pv.present().is_some(),
    }
}

/// In the order of their names.
pub fn nodes_where<'i>(view: &View<'i>, test: impl Fn(&NodeTraits) -> bool) -> Listing<Vec<&'i NodeTraits>> {
    let Listing { items, completeness } = view.all::<Node>(Kind::Node);
    let mut items: Vec<_> = items.map(|node| &node.traits).filter(|node| test(node)).collect();
    items.sort_unstable_by_key(|node| &node.name);
    Listing { items, completeness }
}

/// Some node suits the Pod, but none that its PVs can reach. Only the PVs whose affinity passes `counts` do.
pub fn is_cornered(
    view: &View,
    volumes: &[ResolvedVolume],
    placement: &Placement,
    counts: fn(&Affinity) -> bool,
) -> bool {
    let pvs = volumes.iter().filter_map(|it| it.pv.present());
    let pinned: Vec<_> = pvs.filter(|pv| !pv.affinity.is_empty() && counts(&pv.affinity)).collect();
    if pinned.is_empty() {
        return false;
    }
    let is_reached = |node: &&Node| pinned.iter().all(|pv| pv.affinity.admits(&node.traits.name, &node.traits.labels));
    let suitable = view.all::<Node>(Kind::Node).filter(|node| unfit(placement, &node.traits).is_none()).present();
    !suitable.is_empty() && !suitable.iter().any(is_reached)
}
