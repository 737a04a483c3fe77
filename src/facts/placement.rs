//! What keeps a Pod off a node.

use crate::model::{Name, NodeTraits, Placement, Requirement, Taint, thousandths};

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
