//! Pods that the scheduler refuses because of a volume: which nodes the volume allows, and what keeps the Pod off each.

use super::{
    Finding, Site, View,
    finding::evidence,
    limit, matching,
    story::{self, Report},
};
use crate::{
    cause::{Cause, Confidence, Risk, Stage},
    kind::Kind,
    model::{Affinity, Node, NodeTraits, Placement, Requirement, StorageClass, thousandths},
    step::Step,
    text,
};
use std::collections::{BTreeMap, BTreeSet};

const TOPOLOGY: [&str; 6] = [
    "volume node affinity conflict",
    "didn't match PersistentVolume's node affinity",
    "no available volume zone",
    "didn't find available persistent volumes",
    "plugin(s) [VolumeBinding]",
    "node affinity doesn't match node",
];
const LIMIT: &str = "exceed max volume count";
/// The scheduler's other words for a volume. None of them can be part of a taint or a resource's name.
const OTHER: [&str; 9] = [
    "persistentvolumeclaim \"",
    "persistentvolume \"",
    "PersistentVolumeClaim",
    "persistent volume",
    "enough free storage",
    "non-existent pv",
    "no available disk",
    "CSI driver",
    "VolumeBinding",
];

pub fn examine<'i>(view: &View<'i>, whole: &Site<'i>, sites: &[Site<'i>], refusal: &str) -> Option<Finding> {
    let pod = whole.pod?;
    let refusal = refusal.split(" preemption:").next().unwrap_or(refusal);
    let refusal = refusal.trim_end_matches(" no new claims to deallocate,");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| refusal.contains(phrase));
    // Node counts change as the cluster does, and are no part of the fault.
    let reasons = refusal.split_once("nodes are available: ").map_or(refusal, |(_, reasons)| reasons);
    let uncounted = reasons.split(", ").map(|reason| reason.trim_start_matches(|c: char| c.is_ascii_digit()).trim());
    let reasons = uncounted.collect::<Vec<_>>().join(", ");
    let quoted = evidence(Kind::Pod, pod.meta.name(), format!("the scheduler says: {}", text::shorten(&reasons, 700)));
    let placement = &pod.startup.as_ref()?.placement;
    let storage: Vec<_> = sites.iter().filter(|site| site.source().is_storage() || site.volume.is_some()).collect();
    let only = if let [only] = storage[..] { only } else { whole };
    if says(&[LIMIT]) {
        return Some(limit::reached(view, only, &storage, placement).facts([quoted]));
    }
    // Older schedulers pass over the nodes that a local volume rules out without saying so.
    let is_unsaid = || {
        says(&["node affinity/selector", "taint", "unschedulable"])
            && !says(&["Insufficient"])
            && is_cornered(view, sites, placement)
    };
    if let Some(conflict) =
        (says(&TOPOLOGY) || is_unsaid()).then(|| conflict(view, sites, placement, &reasons)).flatten()
    {
        return Some(conflict.facts([quoted]));
    }
    // The scheduler's verdict on unbound claims outlives their binding until its next attempt.
    let all_bound =
        !storage.is_empty() && storage.iter().all(|site| site.claim.is_some_and(|claim| claim.request.is_none()));
    let awaits_binding = says(&["unbound immediate", "unbound PersistentVolumeClaims", "waiting for ephemeral volume"]);
    if !(says(&TOPOLOGY) || says(&OTHER)) || awaits_binding && !pod.meta.is_pasted() && !view.has_lasted(whole.since) {
        return None;
    }
    let stage = if awaits_binding || says(&["persistentvolumeclaim \"", "persistentvolume \"", "non-existent"]) {
        Stage::Claim
    } else {
        Stage::Schedule
    };
    let story = story::tell(only, [Report::new(Kind::Pod, pod.meta.name(), stage, &reasons, whole.since)])?;
    let finding = story.finding(view, only);
    Some(if awaits_binding && (all_bound || view.is_whole()) { finding.provisional() } else { finding })
}

/// Where a volume can be used: its PV's affinity or, for a claim that waits for its Pod, where one could be had.
pub(super) fn reach(view: &View, site: &Site) -> Affinity {
    let Some((claim, request)) = site.claim.and_then(|claim| Some((claim, claim.request.as_deref()?))) else {
        return site.volume.map(|volume| Affinity::clone(&volume.affinity)).unwrap_or_default();
    };
    match view.named::<StorageClass>(Kind::StorageClass, &site.class()) {
        Some(class) if !class.is_static() => class.topologies.clone(),
        _ => Affinity(
            matching::fitting(view, claim, request).iter().flat_map(|volume| volume.affinity.0.clone()).collect(),
        ),
    }
}

/// What keeps a Pod off a node, as far as the Node object shows. Room taken by other Pods is not in sight.
pub fn obstacle(placement: &Placement, node: &NodeTraits) -> Option<String> {
    let repelled_by = |key: &str| !placement.tolerations.iter().any(|t| t.key.is_empty() || t.key == key);
    let taint = || node.taints.iter().find(|taint| taint.repels(&placement.tolerations));
    let lacks = |requirement: &Requirement| match node.labels.get(&requirement.key) {
        Some(value) => format!("has {}={value}, and the Pod needs {requirement}", requirement.key),
        None => format!("does not meet the Pod's {requirement}"),
    };
    let affinity = || match &*placement.affinity.0 {
        _ if placement.affinity.admits(&node.name, &node.labels) => None,
        [term] => term.unmet_by(&node.name, &node.labels).map(lacks),
        _ => Some(format!("does not meet the Pod's node affinity ({})", placement.affinity)),
    };
    (node.unready && repelled_by("node.kubernetes.io/not-ready"))
        .then(|| "is not Ready".to_owned())
        .or_else(|| {
            (node.cordoned && repelled_by("node.kubernetes.io/unschedulable")).then(|| "is cordoned".to_owned())
        })
        .or_else(|| taint().map(|taint| format!("has the taint {taint}, which the Pod does not tolerate")))
        .or_else(|| placement.selector.unmet_by(&node.name, &node.labels).map(lacks))
        .or_else(affinity)
        .or_else(|| shortage(placement, node))
}

fn shortage(placement: &Placement, node: &NodeTraits) -> Option<String> {
    node.allocatable.iter().next()?;
    placement.demand.requests.iter().find_map(|(resource, wanted)| {
        match node.allocatable.get(resource).map_or(0, thousandths) {
            offered if offered >= *wanted => None,
            0 => Some(format!("has no {resource}, which the Pod requests")),
            _ => Some(format!("has less {resource} than the Pod requests")),
        }
    })
}

pub(super) fn sorted<'i>(nodes: impl Iterator<Item = &'i NodeTraits>) -> Vec<&'i NodeTraits> {
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort_unstable_by_key(|node| &node.name);
    nodes
}

/// The first few names, without a count that would change whenever the cluster scales.
pub(super) fn some_of(nodes: &[&NodeTraits]) -> String {
    let names = nodes.iter().take(3).map(|node| &*node.name);
    text::list(names.chain((nodes.len() > 3).then_some("others")))
}

/// Some node suits the Pod, but none that its volumes can reach.
fn is_cornered(view: &View, sites: &[Site], placement: &Placement) -> bool {
    let pinned: Vec<_> = sites.iter().filter_map(|site| site.volume).filter(|v| v.affinity.names_one_node()).collect();
    if pinned.is_empty() {
        return false;
    }
    let is_reached = |node: &NodeTraits| pinned.iter().all(|volume| volume.affinity.admits(&node.name, &node.labels));
    let nodes = view.all::<Node>(Kind::Node).map(|node| &node.traits);
    let suitable: Vec<_> = nodes.filter(|node| obstacle(placement, node).is_none()).collect();
    !suitable.is_empty() && !suitable.into_iter().any(is_reached)
}

fn conflict<'i>(view: &View<'i>, sites: &[Site<'i>], placement: &Placement, reasons: &str) -> Option<Finding> {
    let bound: Vec<_> =
        sites.iter().map(|site| (site, reach(view, site))).filter(|(_, reach)| !reach.is_empty()).collect();
    let nodes = || view.all::<Node>(Kind::Node).map(|node| &node.traits);
    let is_allowed = |node: &&NodeTraits| bound.iter().all(|(_, reach)| reach.admits(&node.name, &node.labels));
    let allowed = sorted(nodes().filter(is_allowed));
    let mut pairs = bound.iter().flat_map(|one| bound.iter().map(move |other| (one, other)));
    let is_elsewhere = |one: &Affinity, other: &Affinity| {
        let home = one.names_one_node().then(|| nodes().find(|node| one.admits(&node.name, &node.labels))).flatten();
        one.excludes(other) || home.is_some_and(|node| !other.admits(&node.name, &node.labels))
    };
    let apart = allowed.is_empty().then(|| pairs.find(|((_, one), (_, other))| is_elsewhere(one, other))).flatten();
    let (site, reach) = apart.map(|(one, _)| one).or(bound.first())?;
    let unseen = reasons.split(", ").filter(|reason| {
        reason.starts_with("Insufficient")
            || reason.starts_with("Too many")
            || reason.contains("pod a")
            || reason.contains("spread")
    });
    let unseen =
        Some(text::list(unseen.map(|reason| reason.trim_end_matches('.')))).filter(|reasons| !reasons.is_empty());
    let unseen = unseen.map_or("is refused by the scheduler".into(), |reasons| {
        format!("has no place for the Pod ({})", text::shorten(&reasons, 200))
    });
    let mut obstacles: BTreeMap<String, Vec<&NodeTraits>> = BTreeMap::new();
    for node in &allowed {
        obstacles.entry(obstacle(placement, node).unwrap_or_else(|| unseen.clone())).or_default().push(node);
    }
    let label = site.label();
    let summary = match (obstacles.iter().max_by_key(|(_, nodes)| nodes.len()), &bound[..]) {
        (Some((why, nodes)), _) => {
            format!("{label} can be used only where {reach}, and there {} {why}.", nodes[0].name)
        }
        _ if let Some((_, (other, elsewhere))) = apart => format!(
            "{label} can be used only where {reach} and {} only where {elsewhere}, and no node can be both.",
            other.label()
        ),
        _ if !view.knows_all(Kind::Node) => {
            format!("{label} can be used only where {reach}, and no node there suits the Pod.")
        }
        (None, [_, (other, elsewhere), ..]) => format!(
            "{label} can be used only where {reach} and {} only where {elsewhere}, and no node is both.",
            other.label()
        ),
        (None, _) => format!("{label} can be used only where {reach}, and no node is there."),
    };
    let suits_pod =
        nodes().filter(|node| !is_allowed(node) && obstacle(placement, node).is_none()).min_by_key(|node| &node.name);
    let suits_pod = suits_pod.map(|node| {
        let zone = node.zone().map(|zone| format!(" (it is in {zone})")).unwrap_or_default();
        evidence(Kind::Node, &node.name, format!("suits the Pod, but is out of the volume's reach{zone}"))
    });
    let limits = bound.iter().map(|(site, reach)| match site.volume {
        Some(volume) => {
            evidence(Kind::PersistentVolume, volume.meta.name(), format!("allows only nodes where {reach}"))
        }
        None => evidence(Kind::StorageClass, site.class(), format!("offers volumes only where {reach}")),
    });
    let confidence = match (apart.is_some() || !allowed.is_empty(), view.knows_all(Kind::Node)) {
        (true, _) => Confidence::Confirmed,
        (false, true) => view.confidence_in_absence(),
        (false, false) => Confidence::Likely,
    };
    let finding = site.finding(Cause::TopologyConflict, Stage::Schedule, confidence, summary);
    let finding = match allowed.is_empty() {
        false => finding.link("node", some_of(&allowed), "within the volume's reach, unfit for the Pod"),
        true if apart.is_none() && !view.knows_all(Kind::Node) => {
            finding.link("node", "(not seen)", "none takes the Pod")
        }
        true => finding.link("node", "(none)", "no node is within the volume's reach"),
    };
    Some(
        finding
            .broken_at("node")
            .facts(limits)
            .facts(obstacles.iter().take(5).map(|(why, nodes)| evidence(Kind::Node, some_of(nodes), why)))
            .facts(suits_pod)
            .steps(match apart {
                Some(((one, _), (other, _))) => vec![bring_together(one, other)],
                None => add_node_or_move(bound.iter().map(|(_, reach)| reach)),
            })
            .step(Step::new(
                "To prevent it, use a StorageClass with volumeBindingMode: \
                 WaitForFirstConsumer, which makes each volume where its Pod can run.",
            )),
    )
}

fn bring_together(one: &Site, other: &Site) -> Step {
    Step::new(format!(
        "No new node can help: {} or {} has to move. Restore a snapshot of one into a new claim beside the other, \
         and name that claim in the Pod's template. Keep the old claim until the copy is checked.",
        one.label(),
        other.label()
    ))
    .risking(Risk::Downtime)
}

fn add_node_or_move<'a>(reaches: impl Iterator<Item = &'a Affinity>) -> Vec<Step> {
    let places: BTreeSet<String> = reaches.map(Affinity::to_string).collect();
    vec![
        Step::new(format!(
            "Provide a node that suits the Pod where {}, or relax the Pod's demands in its workload's template.",
            text::list(places)
        )),
        Step::new(
            "Or move the data: a volume cannot change its place, so restore a \
             snapshot into a new claim where the Pod can run.",
        )
        .risking(Risk::Downtime),
    ]
}
