//! Who goes and who stays.

use super::{
    places::{Map, Places, Topology},
    selection::Selection,
};
use crate::{facts::reach::Reach, wording::prelude::*};
use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    rc::Rc,
    sync::Arc,
};

pub struct Drain<'d, 'i> {
    pub view: &'d View<'i>,
    pub map: Map,
    pub drained: Places,
    pub occupants: &'i Occupants,
    pub selection: Selection<'i>,
    pub movers: Vec<Mover<'i>>,
    positions: HashMap<&'i Key, usize>,
    topologies: RefCell<HashMap<Name, Rc<Topology>>>,
}

/// A Pod that leaves a drained node.
pub struct Mover<'i> {
    pub position: usize,
    pub occupant: &'i Occupant,
    pub fate: Fate,
    pub volumes: Vec<ResolvedVolume<'i>>,
    /// Of each volume, as the replacement will find it.
    pub reaches: Vec<Reach>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Replaced,
    /// It is terminating, and any replacement has been made.
    Going,
    /// It has no controller.
    Lost,
}

impl<'d, 'i> Drain<'d, 'i> {
    pub fn new(view: &'d View<'i>, occupants: &'i Occupants, nodes: &BTreeSet<Name>) -> Self {
        let evicted = occupants.iter().filter(|it| !it.belongs_to_node && nodes.contains(&it.pod.node));
        let movers = Vec::from_iter(evicted.enumerate().map(|(position, it)| Mover::new(view, position, it)));
        let map = Map::new(view);
        Self {
            view,
            drained: map.places(nodes),
            map,
            occupants,
            selection: Selection::new(occupants),
            positions: movers.iter().map(|it| (&it.pod().meta.key, it.position)).collect(),
            movers,
            topologies: RefCell::default(),
        }
    }

    pub fn mover(&self, pod: &Pod) -> Option<&Mover<'i>> {
        self.positions.get(&pod.meta.key).map(|position| &self.movers[*position])
    }

    /// The nodes that are not drained.
    pub fn remaining(&self) -> impl Iterator<Item = usize> {
        (0..self.map.names.len()).filter(|node| !self.drained.has(*node))
    }

    pub fn replaced(&self) -> impl Iterator<Item = &Mover<'i>> {
        self.movers.iter().filter(|it| it.fate == Fate::Replaced)
    }

    /// Whether it is still on its node after the drain. One that terminates on a node that is down never ends.
    pub fn stays(&self, pod: &Pod) -> bool {
        let ends = || pod.meta.is_deleting() && !self.view.node(&pod.node).is_present_and(|it| it.traits.unready);
        self.mover(pod).is_none() && !ends()
    }

    pub fn topology(&self, label: &Name) -> Rc<Topology> {
        let new = || Rc::new(Topology::new(self.view, &self.map, label));
        self.topologies.borrow_mut().entry(label.clone()).or_insert_with(new).clone()
    }
}

impl<'i> Mover<'i> {
    fn new(view: &View<'i>, position: usize, occupant: &'i Occupant) -> Self {
        let (pod, volumes) = (&occupant.pod, volumes_of(view, &occupant.pod));
        let fate = match &pod.owner {
            // Its replacement needs its name, and so comes only once it has gone.
            Some(owner) if owner.kind == "StatefulSet" => Fate::Replaced,
            _ if pod.meta.is_deleting() => Fate::Going,
            Some(_) => Fate::Replaced,
            None => Fate::Lost,
        };
        Self { position, occupant, fate, reaches: volumes.iter().map(|it| reach_of(view, it)).collect(), volumes }
    }

    pub fn pod(&self) -> &'i Pod {
        &self.occupant.pod
    }

    pub fn home(&self) -> &'i Name {
        &self.occupant.pod.meta.key.namespace
    }

    pub fn placement(&self) -> &'i Arc<Placement> {
        &self.occupant.placement
    }

    /// Those that the kubelet waits for, and that the replacement takes over.
    pub fn inherited(&self) -> impl Iterator<Item = &ResolvedVolume<'i>> {
        self.volumes.iter().filter(|it| is_mounted(it) && !is_made_anew(it))
    }
}

pub fn volumes_of<'i>(view: &View<'i>, pod: &'i Pod) -> Vec<ResolvedVolume<'i>> {
    let any = ResolvedVolume::of_pod(pod, pod.meta.created);
    let resolve = |entry| {
        let volume = any.entry(view, entry);
        let is_unbound = volume.driver.is_empty() && volume.claim.is_present_and(|it| it.request.is_some());
        let class = is_unbound.then(|| class_of(view, &volume)).flatten().filter(|it| !it.provisioner.contains('/'));
        ResolvedVolume { driver: class.map_or(volume.driver.clone(), |it| it.provisioner.clone()), ..volume }
    };
    pod.volumes.iter().map(resolve).collect()
}

pub fn is_mounted(volume: &ResolvedVolume) -> bool {
    volume.entry.is_some_and(|entry| entry.mounted)
}

pub fn is_made_anew(volume: &ResolvedVolume) -> bool {
    volume.entry.is_some_and(|entry| matches!(entry.source, Source::Ephemeral(_)))
}

/// Only one node can have it, and something enforces that.
pub fn is_kept_to_one_node(view: &View, volume: &ResolvedVolume) -> bool {
    volume.is_exclusive() && volume.pv.present().is_some() == volume.has_claim() && volume.may_need_attaching(view)
}

fn class_of<'i>(view: &View<'i>, volume: &ResolvedVolume) -> Option<&'i StorageClass> {
    view.named(Kind::StorageClass, &volume.class()).present()
}

/// A new ephemeral volume can be wherever its class offers one.
fn reach_of(view: &View, volume: &ResolvedVolume) -> Reach {
    if !is_made_anew(volume) {
        return reach::of(view, volume);
    }
    match class_of(view, volume) {
        Some(class) if class.is_static() => {
            let spare = view.shared(class.name.clone(), spare_volumes);
            Reach::new(&Option::clone(&spare).or(volume.pv.present().map(|pv| pv.affinity.clone())).unwrap_or_default())
        }
        Some(class) => Reach::new(&class.topologies),
        None => Reach::new(&Arc::default()),
    }
}

/// Where the free PVs of a class are, if it has any.
fn spare_volumes(view: &View, class: &Name) -> Option<Arc<Affinity>> {
    let unbound = view.list::<PersistentVolume>(Lookup::UnboundVolumes).present();
    let free = Vec::from_iter(unbound.filter(|pv| pv.class == *class && pv.claim.name.is_empty()));
    let is_tied = free.iter().all(|pv| !pv.affinity.is_empty());
    let terms = free.iter().filter(|_| is_tied).flat_map(|pv| pv.affinity.0.iter().cloned());
    (!free.is_empty()).then(|| Arc::new(Affinity(terms.collect())))
}
