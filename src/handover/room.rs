//! Whether a Pod that has no node yet would get a good one once the old Pods are gone.
//!
//! The scheduler's message cannot tell: each node reports only its first objection, and counts the old Pod.

use super::{Handover, nodes, obstacle::*};
use crate::{
    facts::{
        View,
        nodes::{Nodes, has, suiting},
        reach::Reach,
    },
    index::Lookup,
    kind::Kind,
    model::{Attachment, Census, CsiNode, Key, Name, Node, NodeTraits, Placement, Pod, PodTerm, Resident, thousandths},
};
use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

/// Each costs a list of its Pods.
const MOST_NODES: usize = 8;
const ROOM: &str = "the room for the new Pod";

pub fn find(view: &View, handover: &Handover, pod: &Pod, placement: &Arc<Placement>, refusal: &str) -> Check {
    let old: Vec<&Pod> = handover.storage().flat_map(|volume| handover.old_pods(view, volume)).collect();
    let reaches = handover.storage().filter_map(|volume| Some(Reach::new(&volume.pv.present()?.affinity)));
    let eligible = suiting(view, &Vec::from_iter(reaches), placement);
    require(!eligible.is_empty() || !view.knows_all(Kind::Node), || {
        "no node suits both the new Pod and its volumes".into()
    })?;
    let homes: BTreeSet<&Name> = old.iter().map(|pod| &pod.node).filter(|node| has(&eligible, node)).collect();
    let others = eligible.iter().filter(|node| !homes.contains(node));
    let first: Vec<&Name> = homes.iter().copied().chain(others).take(MOST_NODES).collect();

    let arrival = Arrival { pod, placement, old: old.iter().map(|pod| &pod.meta.key).collect() };
    let room = match arrival.fits_any(view, handover, &first, eligible.len()) {
        // Blind, we go by the one objection that we have.
        Err(Obstacle::Unseen(_)) if lacks_room(refusal) => {
            Err(Obstacle::Blocked("the scheduler also finds no room for the new Pod".into()))
        }
        room => room,
    };
    let is_blind = matches!(room, Err(Obstacle::Unseen(_)));
    let sought = placement.seeks.iter().filter(|_| is_blind).filter_map(|term| term.selector.as_ref());
    all([
        room,
        all(sought.map(|it| Err(unseen(format!("a Pod with {it} for the new Pod's required podAffinity"))))),
        every_choice_is_good(view, handover, &first, &eligible),
        require_sight(!refusal.is_empty(), "the scheduler's verdict"),
        require_sight(!placement.claims_devices, "the devices that the new Pod claims"),
    ])
}

/// It tests for room before it tests the claim, so no node has any if none got as far as the claim.
fn lacks_room(refusal: &str) -> bool {
    let says = |phrase: &&str| refusal.contains(phrase);
    ["Insufficient", "Too many pods", "free ports"].iter().any(says) && !says(&"ReadWriteOncePod")
}

/// The scheduler knows nothing of a driver's health, so it may choose any of these.
fn every_choice_is_good(view: &View, handover: &Handover, first: &[&Name], eligible: &Nodes) -> Check {
    let drivers = handover.storage().map(|volume| volume.driver.clone()).filter(|it| !it.is_empty());
    let suspects = view.shared(drivers.collect(), suspects);
    let rest = suspects.iter().filter(|node| has(eligible, node) && !first.contains(node));
    // The scheduler does count attachment slots.
    let choices = first.iter().copied().chain(rest).filter(|node| nodes::has_slots(view, handover, node).is_ok());
    all(choices.map(|node| match nodes::can_receive(view, handover, node) {
        Err(Obstacle::Blocked(reason)) => {
            Err(Obstacle::Blocked(format!("the scheduler may choose {node}, and then {reason}")))
        }
        other => other,
    }))
}

/// The nodes that may be unable to take a volume of these drivers.
fn suspects(view: &View, drivers: &BTreeSet<Name>) -> BTreeSet<Name> {
    let registries =
        view.all::<CsiNode>(Kind::CSINode).present().filter(|it| drivers.iter().all(|driver| it.has(driver)));
    let registered: HashSet<&Name> = registries.map(|registry| &registry.name).collect();
    let attaches =
        view.list::<Attachment>(Lookup::PendingAttachments).present().filter(|it| nodes::fails_to_attach(view, it));
    let attaches = attaches.filter(|it| drivers.contains(&it.driver)).map(|it| &it.node);
    let failing = view.list::<Pod>(Lookup::FailingPlugins).present().map(|it| &it.node).chain(attaches);
    let is_unfit = |node: &&NodeTraits| {
        node.is_leaving || !drivers.is_empty() && view.knows_all(Kind::CSINode) && !registered.contains(&node.name)
    };
    let unfit = view.all::<Node>(Kind::Node).present().map(|node| &node.traits).filter(is_unfit);
    unfit.map(|node| &node.name).chain(failing).cloned().collect()
}

struct Arrival<'a> {
    pod: &'a Pod,
    placement: &'a Placement,
    old: HashSet<&'a Key>,
}

impl Arrival<'_> {
    fn fits_any(&self, view: &View, handover: &Handover, first: &[&Name], eligible: usize) -> Check {
        let mut first_reason = None;
        for node in first.iter().filter_map(|name| view.traits(name)) {
            match nodes::has_slots(view, handover, &node.name).and_then(|()| self.fits(view, node)) {
                Err(Obstacle::Blocked(reason)) => first_reason = first_reason.or(Some(reason)),
                // One census at a time, since the first node nearly always has the room.
                settled => return settled,
            }
        }
        let reason = first_reason.ok_or_else(|| unseen("the nodes"))?;
        let tried = if eligible > MOST_NODES { format!("of the first {MOST_NODES} ") } else { String::new() };
        Err(Obstacle::Blocked(format!("no node {tried}has a place for the new Pod even without the old one: {reason}")))
    }

    fn census<'i>(&self, view: &View<'i>, scope: &str, name: &Name) -> Result<Vec<&'i Resident>, Obstacle> {
        let census =
            view.get::<Census>(Kind::PodCensus, &Census::key(scope, name)).present().ok_or_else(|| unseen(ROOM))?;
        Ok(census.0.iter().filter(|resident| !self.old.contains(&resident.key)).collect())
    }

    fn fits(&self, view: &View, node: &NodeTraits) -> Check {
        let (residents, demand, name) =
            (self.census(view, Census::OF_NODE, &node.name)?, &self.placement.demand, &node.name);
        let offered = |resource: &str| node.allocatable.get(resource).map(thousandths);
        for (resource, wanted) in &demand.requests {
            let taken = residents.iter().fold(*wanted, |sum, it| sum.saturating_add(it.demand.of(resource)));
            require(Some(taken) <= offered(resource), || format!("{name} has too little free {resource}"))?;
        }
        let is_full = offered("pods").is_some_and(|most| residents.len() as i64 >= most / 1000);
        require(!is_full, || format!("{name} runs as many Pods as it may"))?;
        let clash = residents.iter().flat_map(|it| &it.demand.host_ports).any(|port| demand.host_ports.contains(port));
        require(!clash, || format!("another Pod on {name} has its hostPort"))?;
        self.suits_neighbours(view, node, &residents)
    }

    fn suits_neighbours(&self, view: &View, node: &NodeTraits, residents: &[&Resident]) -> Check {
        let (Placement { seeks, spreads, demand, .. }, home) = (self.placement, &self.pod.meta.key.namespace);
        let mut namespaces = BTreeSet::from([home]);
        for term in seeks.iter().chain(&demand.shuns) {
            namespaces
                .extend(term.namespaces.as_deref().ok_or_else(|| unseen("an affinity with a namespaceSelector"))?);
        }
        let lists = namespaces.into_iter().map(|namespace| self.census(view, Census::OF_NAMESPACE, namespace));
        let others = lists.collect::<Result<Vec<_>, _>>()?.concat();

        let selects = |term: &PodTerm, other: &Resident| term.selects(home, &other.key.namespace, &other.labels);
        let is_near = |term: &PodTerm, other: &Resident| {
            let there = || view.node(&other.node).present()?.traits.labels.get(&term.topology);
            node.labels.get(&term.topology).is_some_and(|here| there() == Some(here))
        };
        let has_label = |term: &PodTerm| node.labels.get(&term.topology).is_some();
        let sought: Vec<_> = others.iter().filter(|other| seeks.iter().all(|term| selects(term, other))).collect();
        let is_met = |term: &PodTerm| sought.iter().any(|other| !other.is_leaving && is_near(term, other));
        // The first Pod of a group that seeks itself may go anywhere.
        let is_first = sought.is_empty() && seeks.iter().all(|term| term.selects(home, home, &self.pod.labels));
        let unmet = |what: &str| format!("{} does not meet its {what}", node.name);
        require(seeks.iter().all(|it| has_label(it) && (is_first || is_met(it))), || unmet("required podAffinity"))?;

        let near = |term: &PodTerm| others.iter().filter(|other| selects(term, other) && is_near(term, other)).count();
        require(demand.shuns.iter().all(|term| near(term) == 0), || unmet("required podAntiAffinity"))?;
        let shuns_us = |other: &&Resident| {
            let repels =
                |term: &PodTerm| term.selects(&other.key.namespace, home, &self.pod.labels) && is_near(term, other);
            other.demand.shuns.iter().any(repels)
        };
        let is_shunned = others.iter().chain(residents).any(shuns_us);
        require(!is_shunned, || format!("another Pod's podAntiAffinity keeps it off {}", node.name))?;
        // Taking the emptiest domain to be empty can only overstate the skew.
        let is_even = spreads.iter().all(|(term, most)| has_label(term) && near(term) < *most);
        require(is_even, || format!("{} may not meet its topologySpreadConstraints", node.name))
    }
}
