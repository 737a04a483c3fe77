//! Shared fate: what an incident that blocks several workloads says of itself in each of their diagnoses.

use crate::{
    api::{Scope, SharedFate},
    cause::Stage,
    index::Index,
    kind::Kind,
    model::{Key, Name, Node, NodeTraits},
    tally::Tally,
    walk::{Incident, Subject, Verdict},
};
use std::collections::{HashMap, HashSet};

/// Fewer Pods than this, or those of one workload, are best told of one by one.
pub const FEWEST_PODS: usize = 3;

/// A stuck Pod's part in its incident.
#[derive(Debug, PartialEq)]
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
            workload: verdict.owner.as_ref().map_or(key.clone(), |owner| key.beside(&owner.name)),
        })
    }
}

/// The Pods of one incident.
#[derive(Default)]
struct Group {
    pods: HashSet<Key>,
    workloads: Tally<Key>,
    drivers: Tally<Name>,
    mounting_on: Tally<Option<Name>>,
    fate: Option<SharedFate>,
}

/// Keeps counts, so that one more Pod costs as little in a large incident as in a small one.
#[derive(Default)]
pub struct Fates {
    groups: HashMap<Incident, Box<Group>>,
    changed: HashSet<Incident>,
    nodes_have_changed: bool,
}

impl Fates {
    pub fn replace(&mut self, pod: &Key, old: Option<&Footprint>, new: Option<&Footprint>) {
        if old == new {
            return;
        }
        if let Some((old, group)) = old.and_then(|old| Some((old, self.groups.get_mut(&old.incident)?))) {
            group.pods.remove(pod);
            group.workloads.remove(&old.workload);
            group.drivers.remove(&old.driver);
            group.mounting_on.remove(&old.mounting_on);
        }
        if let Some(new) = new {
            let group = self.groups.entry(new.incident.clone()).or_default();
            group.pods.insert(pod.clone());
            group.workloads.add(new.workload.clone());
            group.drivers.add(new.driver.clone());
            group.mounting_on.add(new.mounting_on.clone());
        }
        self.changed.extend(old.into_iter().chain(new).map(|it| it.incident.clone()));
    }

    pub fn note_node_change(&mut self) {
        self.nodes_have_changed = true;
    }

    /// Brings the fates up to date, and returns the Pods of those that changed.
    pub fn settle(&mut self, index: &Index) -> Vec<Subject> {
        if std::mem::take(&mut self.nodes_have_changed) {
            self.changed.extend(self.groups.keys().filter(|incident| !incident.root.is(Kind::Node)).cloned());
        }
        let mut affected = Vec::new();
        for incident in std::mem::take(&mut self.changed) {
            let Some(mut group) = self.groups.remove(&incident).filter(|it| !it.pods.is_empty()) else { continue };
            let fate = fate_of(index, &incident, &group);
            if fate != group.fate {
                affected.extend(group.pods.iter().map(|key| Subject { kind: Kind::Pod, key: key.clone() }));
                group.fate = fate;
            }
            self.groups.insert(incident, group);
        }
        affected
    }

    pub fn of(&self, footprint: &Footprint) -> Option<&SharedFate> {
        self.groups.get(&footprint.incident)?.fate.as_ref()
    }
}

pub fn among(index: &Index, verdicts: &[Verdict]) -> HashMap<Subject, SharedFate> {
    let footprints: Vec<_> = verdicts.iter().filter_map(|it| Some((&it.subject, Footprint::of(it)?))).collect();
    let mut fates = Fates::default();
    footprints.iter().for_each(|(subject, footprint)| fates.replace(&subject.key, None, Some(footprint)));
    fates.settle(index);
    footprints.into_iter().filter_map(|(subject, it)| Some((subject.clone(), fates.of(&it)?.clone()))).collect()
}

fn fate_of(index: &Index, Incident { root, .. }: &Incident, group: &Group) -> Option<SharedFate> {
    (group.pods.len() >= FEWEST_PODS && group.workloads.values().len() > 1).then_some(())?;
    let one_driver = group.drivers.values().next().filter(|it| !it.is_empty() && group.drivers.values().len() == 1);
    let (scope, name) = match root.is(Kind::Node) {
        true => (Scope::Node, root.key.name.clone()),
        false => common_trait(index, group).or(one_driver.map(|driver| (Scope::Driver, driver.clone())))?,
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
fn common_trait(index: &Index, group: &Group) -> Option<(Scope, Name)> {
    type TraitOf = fn(&NodeTraits) -> Option<&Name>;
    let node = |name: &Option<Name>| Some(&index.get::<Node>(Kind::Node, &Key::global(name.as_ref()?))?.traits);
    let mut rest = group.mounting_on.values().map(node);
    let first = rest.next().filter(|_| rest.len() > 0)??;
    let traits: [(Scope, TraitOf); 2] =
        [(Scope::Zone, NodeTraits::zone), (Scope::Image, |node| Some(&node.image).filter(|image| !image.is_empty()))];
    traits.into_iter().find_map(|(scope, trait_of)| {
        let value = trait_of(first).filter(|value| rest.clone().all(|node| node.and_then(trait_of) == Some(value)))?;
        let mut ready = index.all::<Node>(Kind::Node).map(|node| &node.traits).filter(|node| !node.unready);
        ready.any(|node| trait_of(node).is_some_and(|other| other != value)).then(|| (scope, value.clone()))
    })
}
