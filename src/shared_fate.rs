//! Shared fate: failures of several workloads that follow one node, zone, node image or driver.

use crate::{
    api::{Scope, SharedFate},
    cause::{Cause, Stage},
    causes,
    index::Index,
    kind::Kind,
    model::{Key, Name, Node, NodeTraits},
    walk::{Subject, Verdict},
    wording::Blame,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Fewer Pods than this, or those of one workload, are more likely a fault of their own.
pub const FEWEST_PODS: usize = 3;

/// What a stuck Pod may have in common with others.
#[derive(Clone, PartialEq)]
pub struct Footprint {
    cause: Cause,
    driver: Name,
    node: Name,
    workload: Key,
}

impl Footprint {
    /// `None` for faults that lie in the workload's own declaration.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        let (main, is_own) = (&verdict.main, causes::entry(verdict.cause()).blame == Blame::Workload);
        if verdict.subject.kind != Kind::Pod || is_own || main.published.stage == Stage::Schedule {
            return None;
        }
        let key = &verdict.subject.key;
        Some(Self {
            cause: verdict.cause(),
            driver: Name::new(main.published.driver.as_deref().unwrap_or("")),
            node: main.at_node.as_ref().unwrap_or(&verdict.node).clone(),
            workload: verdict.workload.as_ref().map_or(key.clone(), |workload| key.beside(&Name::new(&workload.name))),
        })
    }
}

type TraitOf = fn(&NodeTraits) -> Option<&Name>;
type Group<'f> = Vec<(&'f Subject, &'f Footprint)>;

pub fn among(index: &Index, verdicts: &[Verdict]) -> HashMap<Subject, SharedFate> {
    find(index, &verdicts.iter().filter_map(|it| Some((it.subject.clone(), Footprint::of(it)?))).collect())
}

pub fn find(index: &Index, footprints: &HashMap<Subject, Footprint>) -> HashMap<Subject, SharedFate> {
    let mut groups: BTreeMap<_, Group> = BTreeMap::new();
    for (subject, footprint) in footprints {
        groups.entry((footprint.cause, &footprint.driver)).or_default().push((subject, footprint));
    }
    let mut fates = HashMap::new();
    for ((cause, driver), group) in groups.into_iter().filter(|(_, group)| is_shared(group)) {
        for (members, scope, name) in lines(index, cause, driver, group) {
            let fate = SharedFate { scope, name: name.to_string(), message: message(scope, &name) };
            fates.extend(members.into_iter().map(|(subject, _)| (subject.clone(), fate.clone())));
        }
    }
    fates
}

fn is_shared(group: &Group) -> bool {
    group.len() >= FEWEST_PODS && group.iter().any(|(_, footprint)| footprint.workload != group[0].1.workload)
}

/// The widest line that explains a group of like failures, or else each node that has several of them.
fn lines<'f>(index: &Index, cause: Cause, driver: &Name, group: Group<'f>) -> Vec<(Group<'f>, Scope, Name)> {
    let failing: BTreeSet<&Name> =
        group.iter().map(|(_, footprint)| &footprint.node).filter(|n| !n.is_empty()).collect();
    let nodes = || index.all::<Node>(Kind::Node).map(|node| &node.traits);
    let is_healthy = |node: &NodeTraits| !node.unready && !failing.contains(&node.name);
    // Many failures on each of a few nodes point at those nodes, whatever else they share.
    let is_spread =
        |peers: usize| failing.len() != 1 && (group.len() < FEWEST_PODS * failing.len() || failing.len() * 2 >= peers);
    let traits: [(Scope, TraitOf); 2] =
        [(Scope::Zone, NodeTraits::zone), (Scope::Image, |node| Some(&node.image).filter(|image| !image.is_empty()))];
    for (scope, trait_of) in traits {
        let of_name =
            |name: &&Name| index.get::<Node>(Kind::Node, &Key::global(name)).and_then(|node| trait_of(&node.traits));
        let values: BTreeSet<_> = failing.iter().map(of_name).collect();
        if let (1, Some(Some(value))) = (values.len(), values.first().copied())
            && is_spread(nodes().filter(|node| trait_of(node) == Some(value)).count())
            && nodes().any(|node| is_healthy(node) && trait_of(node).is_some_and(|other| other != value))
        {
            return vec![(group, scope, value.clone())];
        }
    }
    let blames_driver = || match causes::entry(cause).blame {
        Blame::Workload | Blame::Node => false,
        Blame::DriverController => true,
        Blame::Anywhere => failing.is_empty() || is_spread(nodes().count()),
    };
    if !driver.is_empty() && blames_driver() {
        return vec![(group, Scope::Driver, driver.clone())];
    }
    let mut by_node: BTreeMap<&Name, Group> = BTreeMap::new();
    for member in group.iter().filter(|(_, footprint)| !footprint.node.is_empty()) {
        by_node.entry(&member.1.node).or_default().push(*member);
    }
    by_node.retain(|_, members| is_shared(members));
    if by_node.is_empty() || !nodes().any(is_healthy) {
        return Vec::new();
    }
    by_node.into_iter().map(|(node, members)| (members, Scope::Node, node.clone())).collect()
}

fn message(scope: Scope, name: &Name) -> String {
    let line = match scope {
        Scope::Node => format!("because of node {name}, while other nodes are healthy"),
        Scope::Zone => format!("in zone {name}, and none in another zone"),
        Scope::Image => format!("on nodes that run {name}, and none on another image"),
        Scope::Driver => format!("with driver {name}"),
    };
    format!(
        "Several workloads fail this way {line}. Recreating this one will not help: look at the {}.",
        scope.code().to_lowercase()
    )
}
