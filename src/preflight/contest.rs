//! Whether the other evicted Pods could take every place that one has, in some order and by some choice of the
//! scheduler. It errs towards yes, so a no can be relied on.

use super::{
    drain::{Drain, Mover},
    neighbours::Neighbours,
    places::Places,
    slots::{DriverSlots, Slots},
};
use crate::{grouped::grouped, wording::prelude::*};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    rc::Rc,
};

pub enum Threat<'c> {
    Slots {
        slots: &'c DriverSlots,
        /// How many volumes, its own among them, may come to its nodes.
        wanted: usize,
        /// More have nowhere else to go than fit, so some Pod is stuck whatever the scheduler does.
        is_short: bool,
    },
    AntiAffinity(Name),
    Spread(Name),
}

/// The evicted Pods that have the same options, and how many of them use each volume of one driver.
struct Crowd<'c> {
    options: &'c Places,
    users: HashMap<&'c Name, usize>,
    /// The most slots that they can take on all nodes together.
    most: usize,
}

struct Pressure<'c> {
    crowds: Vec<Crowd<'c>>,
    crowd_of: HashMap<&'c Places, usize>,
    /// By node, the most slots that can be asked of it.
    on_node: Vec<usize>,
    /// The most that can be asked of some nodes together.
    totals: HashMap<Places, usize>,
    shortages: HashMap<Places, bool>,
}

impl<'c> Pressure<'c> {
    fn new(drain: &'c Drain, options: &'c [Places], slots: &'c DriverSlots) -> Self {
        let wishes = drain.replaced().flat_map(|it| slots.handles(it).map(|handle| (&options[it.position], handle)));
        let (mut crowds, mut on_node) = (Vec::new(), vec![0; drain.map.names.len()]);
        for (options, handles) in grouped(wishes) {
            let mut users = HashMap::new();
            handles.into_iter().for_each(|handle| *users.entry(handle).or_default() += 1);
            options.iter().for_each(|node| on_node[node] += users.len());
            let most = users.values().map(|count| options.len().min(*count)).sum();
            crowds.push(Crowd { options, users, most });
        }
        Self {
            crowd_of: crowds.iter().map(|it| it.options).zip(0..).collect(),
            crowds,
            on_node,
            totals: HashMap::new(),
            shortages: HashMap::new(),
        }
    }

    fn is_short(&mut self, nodes: &Places, slots: &DriverSlots) -> bool {
        *self.shortages.entry(nodes.clone()).or_insert_with(|| {
            let confined = self.crowds.iter().filter(|it| !it.options.is_empty() && it.options.is_within(nodes));
            let new = confined.flat_map(|it| it.users.keys()).filter(|handle| !slots.has_slot(handle));
            HashSet::<&&Name>::from_iter(new).len() > slots.free(nodes)
        })
    }

    /// How many slots other volumes than these, of a Pod with these options, can take on the `nodes`.
    fn of_others(&mut self, nodes: &Places, options: &Places, own: &[&Name]) -> usize {
        let total = || self.crowds.iter().filter(|it| it.options.meets(nodes)).map(|it| it.most).sum();
        let total = *self.totals.entry(nodes.clone()).or_insert_with(total);
        let users = self.crowd_of.get(options).map(|crowd| &self.crowds[*crowd].users);
        let own: usize = own.iter().filter_map(|it| users?.get(it)).map(|count| options.len().min(*count)).sum();
        total.saturating_sub(own)
    }
}

/// Evicted Pods that keep a Pod out of whichever domain of one topology they come to.
struct Rivals {
    label: Name,
    members: BTreeSet<usize>,
    /// The domains that some can come to, and how many those are.
    groups: Vec<(Places, usize)>,
}

pub struct Contest<'c, 'i> {
    drain: &'c Drain<'c, 'i>,
    options: &'c [Places],
    neighbours: &'c Neighbours<'i>,
    slots: &'c Slots,
    pressures: HashMap<&'c Name, Pressure<'c>>,
    rivals: HashMap<&'c [usize], Rc<Vec<Rivals>>>,
}

impl<'c, 'i> Contest<'c, 'i> {
    pub fn new(
        drain: &'c Drain<'c, 'i>,
        options: &'c [Places],
        neighbours: &'c Neighbours<'i>,
        slots: &'c Slots,
    ) -> Self {
        let pressures = slots.iter().map(|it| (&it.driver, Pressure::new(drain, options, it))).collect();
        Self { drain, options, neighbours, slots, pressures, rivals: HashMap::new() }
    }

    /// What could leave the Pod none of these nodes.
    pub fn threat(&mut self, mover: &Mover<'i>, nodes: &Places) -> Option<Threat<'c>> {
        let (drain, options) = (self.drain, &self.options[mover.position]);
        // For each node, the fewest slots that others must take there to shut the Pod out, and whose.
        let mut prices: HashMap<usize, (usize, &DriverSlots)> = HashMap::new();
        let mut budgets = BTreeMap::new();
        for slots in self.slots.of(mover) {
            let Some(pressure) = self.pressures.get_mut(&slots.driver) else { continue };
            let (own, spare) = (Vec::from_iter(slots.handles(mover)), slots.spare(mover));
            for node in nodes.iter() {
                let price = spare(node).map(|spare| spare.unsigned_abs().saturating_add(1));
                let price = price.filter(|it| *it <= pressure.on_node[node].saturating_sub(own.len()));
                if let Some(price) = price.filter(|price| prices.get(&node).is_none_or(|(lowest, _)| price < lowest)) {
                    prices.insert(node, (price, slots));
                }
            }
            budgets.insert(&slots.driver, (pressure.of_others(nodes, options, &own), own.len()));
        }
        let price = |nodes: &Places| nodes.iter().map(|node| Some(prices.get(&node)?.0)).sum::<Option<usize>>();
        let budget: usize = budgets.values().map(|(others, _)| others).sum();
        if price(nodes).is_some_and(|price| price <= budget) {
            let (_, slots) = *prices.get(&nodes.iter().next()?)?;
            let is_short = self.pressures.get_mut(&slots.driver)?.is_short(nodes, slots);
            return budgets.get(&slots.driver).map(|(others, own)| Threat::Slots {
                slots,
                wanted: others + own,
                is_short,
            });
        }
        let mut left = nodes.clone();
        for Rivals { label, members, groups } in self.rivals_of(mover).iter() {
            let topology = drain.topology(label);
            let own = members.contains(&mover.position).then(|| topology.around(options));
            let (mut count, mut exposed) = (0, Places::default());
            for (reach, pods) in groups.iter().filter(|(reach, _)| reach.meets(nodes)) {
                let others = pods - usize::from(own.as_ref() == Some(reach));
                count += others;
                if others > 0 {
                    exposed.add(reach);
                }
            }
            // Each rival does most harm where slots would cost most.
            let mut domains = Vec::from_iter(topology.domains(&left.and(&exposed)).map(|it| it.and(&left)));
            domains.sort_by_cached_key(|it| std::cmp::Reverse(price(it).unwrap_or(usize::MAX)));
            left = domains.iter().take(count).fold(left, |left, domain| left.without(domain));
            if price(&left).is_some_and(|price| price <= budget) {
                return Some(Threat::AntiAffinity(label.clone()));
            }
        }
        None
    }

    fn rivals_of(&mut self, mover: &Mover) -> Rc<Vec<Rivals>> {
        let Self { drain, options, neighbours, .. } = *self;
        let work_out = || {
            let by_label = grouped(neighbours.aversions_of(mover).map(|it| (&it.label, &it.party.moving)));
            let rivals = |(label, parties): (&Name, Vec<&Vec<usize>>)| {
                let (members, topology) =
                    (BTreeSet::from_iter(parties.into_iter().flatten().copied()), drain.topology(label));
                let reaches = Vec::from_iter(members.iter().map(|it| topology.around(&options[*it])));
                let groups =
                    grouped(reaches.iter().map(|it| (it, ()))).into_iter().map(|(it, pods)| (it.clone(), pods.len()));
                Rivals { label: label.clone(), groups: groups.collect(), members }
            };
            Rc::new(by_label.into_iter().map(rivals).collect())
        };
        self.rivals.entry(&neighbours.averse_to[mover.position]).or_insert_with(work_out).clone()
    }
}
