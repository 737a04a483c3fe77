//! Shared fate: what an incident that blocks several workloads says of itself in each of their diagnoses.

use crate::{
    api::{Scope, SharedFate},
    cause::Stage,
    index::Index,
    kind::Kind,
    model::{Key, Name, Node, NodeTraits},
    walk::{Incident, Subject, Verdict},
};
use std::collections::{BTreeSet, HashMap};

/// Fewer Pods than this, or those of one workload, are best told of one by one.
pub const FEWEST_PODS: usize = 3;

/// A stuck Pod's part in its incident.
#[derive(Clone, PartialEq)]
pub struct Footprint {
    incident: Incident,
    driver: Name,
    /// Set where it fails to mount, and so could follow something that nodes have in common.
    mounting_on: Option<Name>,
    workload: Key,
}

impl Footprint {
    /// `None` where the root is the workload's own, or its volume.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        let (main, key) = (&verdict.main, &verdict.subject.key);
        (verdict.subject.kind == Kind::Pod).then_some(())?;
        [Kind::Node, Kind::CSIDriver, Kind::StorageClass].into_iter().any(|kind| main.root.is(kind)).then(|| Self {
            incident: verdict.incident(),
            driver: Name::new(main.published.driver.as_deref().unwrap_or("")),
            mounting_on: (main.published.stage == Stage::Mount).then(|| verdict.node.clone()),
            workload: verdict.workload.as_ref().map_or(key.clone(), |workload| key.beside(&Name::new(&workload.name))),
        })
    }
}

pub fn among(index: &Index, verdicts: &[Verdict]) -> HashMap<Subject, SharedFate> {
    find(index, &verdicts.iter().filter_map(|it| Some((it.subject.clone(), Footprint::of(it)?))).collect())
}

pub fn find(index: &Index, footprints: &HashMap<Subject, Footprint>) -> HashMap<Subject, SharedFate> {
    let mut incidents: HashMap<&Incident, Vec<&Footprint>> = HashMap::new();
    footprints.values().for_each(|footprint| incidents.entry(&footprint.incident).or_default().push(footprint));
    let fates: HashMap<_, _> =
        incidents.iter().map(|(incident, pods)| (*incident, of(index, incident, pods))).collect();
    footprints.iter().filter_map(|(subject, it)| Some((subject.clone(), fates.get(&it.incident)?.clone()?))).collect()
}

fn of(index: &Index, Incident { root, .. }: &Incident, pods: &[&Footprint]) -> Option<SharedFate> {
    let first = pods.first()?;
    (pods.len() >= FEWEST_PODS && pods.iter().any(|pod| pod.workload != first.workload)).then_some(())?;
    let has_one_driver = !first.driver.is_empty() && pods.iter().all(|pod| pod.driver == first.driver);
    let (scope, name) = match root.is(Kind::Node) {
        true => (Scope::Node, root.key.name.clone()),
        false => common_trait(index, pods).or(has_one_driver.then(|| (Scope::Driver, first.driver.clone())))?,
    };
    let (line, look_at) = match scope {
        Scope::Node => (format!("because of node {name}"), "node"),
        Scope::Zone => (format!("in zone {name}, and none in another zone"), "zone"),
        Scope::Image => (format!("on nodes that run {name}, and none on another image"), "image"),
        Scope::Driver if root.is(Kind::StorageClass) => (format!("with StorageClass {}", root.key), "class"),
        Scope::Driver => (format!("with driver {name}"), "driver"),
    };
    let message =
        format!("Several workloads fail this way {line}. Recreating this one will not help: look at the {look_at}.");
    Some(SharedFate { scope, name: name.to_string(), message })
}

/// The zone or image of the several nodes on which mounts fail, if a Ready node has another.
fn common_trait(index: &Index, pods: &[&Footprint]) -> Option<(Scope, Name)> {
    type TraitOf = fn(&NodeTraits) -> Option<&Name>;
    let names: BTreeSet<&Name> = pods.iter().map(|pod| pod.mounting_on.as_ref()).collect::<Option<_>>()?;
    let node = |name| index.get::<Node>(Kind::Node, &Key::global(name)).map(|node| &node.traits);
    let nodes: Vec<_> = names.into_iter().map(node).collect::<Option<_>>()?;
    let (first, rest) = nodes.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let traits: [(Scope, TraitOf); 2] =
        [(Scope::Zone, NodeTraits::zone), (Scope::Image, |node| Some(&node.image).filter(|image| !image.is_empty()))];
    traits.into_iter().find_map(|(scope, trait_of)| {
        let value = trait_of(first).filter(|value| rest.iter().all(|node| trait_of(node) == Some(value)))?;
        let mut ready = index.all::<Node>(Kind::Node).map(|node| &node.traits).filter(|node| !node.unready);
        ready.any(|node| trait_of(node).is_some_and(|other| other != value)).then(|| (scope, value.clone()))
    })
}
