//! The attachment slots that are free once the drain is over, and who could take them. As in the scheduler, a volume
//! takes one slot on a node however many Pods use it there, and whether or not its driver attaches.

use super::{
    drain::{Drain, Mover, is_made_anew, volumes_of},
    places::Places,
};
use crate::wording::prelude::*;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// For each driver of an evicted Pod that has a limit on some node.
pub struct Slots(BTreeMap<Name, DriverSlots>);

pub struct DriverSlots {
    pub driver: Name,
    /// By node. `None` for no limit.
    limits: Vec<Option<usize>>,
    taken: Vec<usize>,
    /// Where each volume has a slot already.
    homes: HashMap<Name, Places>,
    /// By evicted Pod, the handles of its volumes.
    needs: HashMap<usize, BTreeSet<Name>>,
}

/// What tells a volume from the driver's others.
fn handle(volume: &ResolvedVolume) -> Option<Name> {
    match &volume.disk {
        Some(disk) if !is_made_anew(volume) => Some(Disk::migrated(&disk.driver, &disk.handle).handle),
        _ if volume.driver.is_empty() || !volume.has_claim() => None,
        _ => Some(Name::new(&volume.claim_key.to_string())),
    }
}

impl Slots {
    pub fn new(drain: &Drain) -> Self {
        let (view, names) = (drain.view, &drain.map.names);
        let mut needs: BTreeMap<&Name, HashMap<usize, BTreeSet<Name>>> = BTreeMap::new();
        for mover in drain.replaced() {
            for (driver, handle) in mover.volumes.iter().filter_map(|it| Some((&it.driver, handle(it)?))) {
                needs.entry(driver).or_default().entry(mover.position).or_default().insert(handle);
            }
        }
        let mut by_node: HashMap<&Name, Vec<&Pod>> = HashMap::new();
        let with_volumes = drain.occupants.iter().map(|it| &it.pod).filter(|pod| !pod.volumes.is_empty());
        with_volumes.for_each(|pod| by_node.entry(&pod.node).or_default().push(pod));
        let mut all = BTreeMap::new();
        for (driver, needs) in needs {
            let limits = Vec::from_iter(names.iter().map(|node| slots::limit(view, node, driver)));
            if limits.iter().any(Option::is_some) {
                let (taken, homes) = (vec![0; names.len()], HashMap::new());
                all.insert(driver.clone(), DriverSlots { driver: driver.clone(), limits, taken, homes, needs });
            }
        }
        for node in drain.remaining() {
            let mut limited = all.values_mut().filter(|it| it.limits[node].is_some()).peekable();
            let pods = by_node.get(&names[node]).filter(|_| limited.peek().is_some()).into_iter().flatten();
            let volumes = Vec::from_iter(pods.flat_map(|pod| volumes_of(view, pod)));
            limited.for_each(|slots| slots.count(drain, node, &volumes));
        }
        Self(all)
    }

    pub fn of(&self, mover: &Mover) -> impl Iterator<Item = &DriverSlots> {
        self.0.values().filter(|it| it.needs.contains_key(&mover.position))
    }

    pub fn iter(&self) -> impl Iterator<Item = &DriverSlots> {
        self.0.values()
    }
}

impl DriverSlots {
    /// `volumes` are those of the node's Pods.
    fn count(&mut self, drain: &Drain, node: usize, volumes: &[ResolvedVolume]) {
        let (view, name) = (drain.view, &drain.map.names[node]);
        let (mut kept, mut freed) = (HashSet::new(), HashSet::new());
        let of_disk = |it: &ResolvedVolume| handle(&ResolvedVolume { entry: None, ..it.clone() });
        for volume in volumes.iter().filter(|it| it.driver == self.driver) {
            if volume.pod.is_some_and(|pod| drain.stays(pod)) { &mut kept } else { &mut freed }.extend(of_disk(volume));
        }
        for attachment in slots::attachments(view, name, &self.driver).present() {
            let handle = of_disk(&ResolvedVolume::of_attachment(view, attachment)).unwrap_or(attachment.volume.clone());
            let ends = match &attachment.meta.deletion {
                Some(deletion) => attachment.detach_error.is_none() && !view.has_lasted(deletion.due),
                None => freed.contains(&handle),
            };
            if ends { &mut freed } else { &mut kept }.insert(handle);
        }
        // A dump may lack the Pods and attachments of other namespaces, but the Node lists their disks.
        let listed = view.node(name).present().into_iter().flat_map(|it| &it.attached);
        let listed = listed.filter(|disk| !view.is_whole() && disk.driver == self.driver).count();
        self.taken[node] = kept.len().max(listed.saturating_sub(freed.difference(&kept).count()));
        let here = Places::from_iter([node]);
        kept.into_iter().for_each(|handle| self.homes.entry(handle).or_default().add(&here));
    }

    /// Its limit, and how many volumes stay there.
    pub fn usage(&self, node: usize) -> Option<(usize, usize)> {
        Some((self.limits[node]?, self.taken[node]))
    }

    /// On these nodes together.
    pub fn free(&self, nodes: &Places) -> usize {
        let free = |node| self.usage(node).map_or(usize::MAX, |(limit, taken)| limit.saturating_sub(taken));
        nodes.iter().map(free).fold(0, usize::saturating_add)
    }

    /// On some node that remains.
    pub fn has_slot(&self, handle: &Name) -> bool {
        self.homes.contains_key(handle)
    }

    /// Whether each of these evicted Pods has all of the Pod's volumes.
    pub fn is_shared_with(&self, mover: &Mover, others: &[usize]) -> bool {
        others
            .iter()
            .all(|other| self.needs.get(other).is_some_and(|has| self.handles(mover).all(|it| has.contains(it))))
    }

    pub fn handles(&self, mover: &Mover) -> impl Iterator<Item = &Name> {
        self.needs.get(&mover.position).into_iter().flatten()
    }

    /// For each node, how many slots the Pod would leave free there, which is negative if it does not fit. `None`
    /// where it needs none, or there is no limit.
    pub fn spare(&self, mover: &Mover) -> impl Fn(usize) -> Option<isize> {
        let homes = Vec::from_iter(self.handles(mover).map(|handle| self.homes.get(handle)));
        move |node| {
            let (limit, taken) = self.usage(node)?;
            let new = homes.iter().filter(|home| !home.is_some_and(|it| it.has(node))).count();
            (new > 0).then(|| isize::try_from(limit).unwrap_or(isize::MAX) - (taken + new) as isize)
        }
    }

    pub fn too_full(&self, mover: &Mover, options: &Places) -> Places {
        let spare = self.spare(mover);
        options.iter().filter(|node| spare(*node).is_some_and(|spare| spare < 0)).collect()
    }
}
