//! Which nodes a volume can reach, and which of them suit a Pod. No Pod pays for a walk over all nodes of its own.

use super::{ResolvedVolume, View, placement::unfit, reach::Reach};
use crate::{
    kind::Kind,
    model::{Affinity, NAME_FIELD, Name, Node, Placement, Requirement, Selector},
};
use std::{
    collections::HashMap,
    hash::{Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

/// Names of nodes, in order.
pub type Nodes = Rc<Vec<Name>>;

/// A Pod's placement, equal to any other that the same nodes suit, whatever it asks of its neighbours.
#[derive(Clone)]
pub struct Demands(pub Arc<Placement>);

impl Demands {
    /// All that `unfit` reads.
    fn of_a_node(&self) -> impl Hash + Eq {
        (&self.0.selector, &self.0.affinity, &self.0.tolerations, &self.0.demand.requests)
    }
}

impl PartialEq for Demands {
    fn eq(&self, other: &Self) -> bool {
        self.of_a_node() == other.of_a_node()
    }
}

impl Eq for Demands {}

impl Hash for Demands {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.of_a_node().hash(state);
    }
}

pub fn all(view: &View) -> Nodes {
    view.shared((), |view, ()| sorted(view.all::<Node>(Kind::Node).present().map(|node| node.traits.name.clone())))
}

/// By the value that they have for this label.
pub fn labelled(view: &View, label: &Name) -> Rc<HashMap<Name, Vec<Name>>> {
    view.shared(label.clone(), |view, label| {
        let mut groups: HashMap<Name, Vec<Name>> = HashMap::new();
        for Node { traits, .. } in view.all(Kind::Node).present() {
            if let Some(value) = if *label == NAME_FIELD { Some(&traits.name) } else { traits.labels.get(label) } {
                groups.entry(value.clone()).or_default().push(traits.name.clone());
            }
        }
        groups
    })
}

/// Those that all of these volumes can reach.
pub fn within(view: &View, reaches: &[Reach]) -> Nodes {
    let mut each: Vec<Nodes> = reaches.iter().filter(|it| !it.is_empty()).map(|it| reached_by(view, it)).collect();
    each.sort_by_key(|nodes| nodes.len());
    match &each[..] {
        [] => all(view),
        [only] => only.clone(),
        [fewest, rest @ ..] => {
            Rc::new(fewest.iter().filter(|node| rest.iter().all(|it| has(it, node))).cloned().collect())
        }
    }
}

/// Those of them that show no obstacle to the Pod.
pub fn suiting(view: &View, reaches: &[Reach], placement: &Arc<Placement>) -> Nodes {
    view.shared((reaches.to_vec(), Demands(placement.clone())), |view, (reaches, Demands(placement))| {
        let fits = |name: &&Name| view.traits(name).is_some_and(|node| unfit(placement, node).is_none());
        within(view, reaches).iter().filter(fits).cloned().collect()
    })
}

/// Some node suits the Pod, but none that its PVs can reach. Only the PVs whose affinity passes `counts` do.
pub fn is_cornered(
    view: &View,
    volumes: &[ResolvedVolume],
    placement: &Arc<Placement>,
    counts: fn(&Affinity) -> bool,
) -> bool {
    let affinities = volumes.iter().filter_map(|it| it.pv.present()).map(|pv| &pv.affinity);
    let pinned: Vec<_> = affinities.filter(|it| !it.is_empty() && counts(it)).map(Reach::new).collect();
    !pinned.is_empty() && suiting(view, &pinned, placement).is_empty() && !suiting(view, &[], placement).is_empty()
}

pub fn has(nodes: &Nodes, node: &Name) -> bool {
    nodes.binary_search(node).is_ok()
}

fn reached_by(view: &View, reach: &Reach) -> Nodes {
    view.shared(reach.clone(), |view, reach| sorted(reach.0.iter().flat_map(|term| meeting(view, term))))
}

fn meeting(view: &View, term: &Selector) -> Vec<Name> {
    let lists = term.0.iter().filter(|it| it.operator == "In");
    let with_a_value = |Requirement { key, values, .. }: &Requirement| {
        let groups = labelled(view, key);
        values.iter().filter_map(|value| groups.get(value)).flatten().cloned().collect()
    };
    let mut nodes = lists.min_by_key(|it| !it.names_one_node()).map_or_else(|| all(view).to_vec(), with_a_value);
    nodes.retain(|name| view.traits(name).is_some_and(|node| term.unmet_by(name, &node.labels).is_none()));
    nodes
}

fn sorted(names: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    names.dedup();
    names
}
