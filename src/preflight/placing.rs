//! Where each replacement could go, and the finding where that is nowhere, or may be.

use super::{
    contest::{Contest, Threat},
    drain::{Drain, Fate, Mover, is_made_anew},
    drivers::Drivers,
    neighbours::{Lead, Neighbours},
    no_place::{self, Doubt},
    places::Places,
    slots::Slots,
    spreads::Spreads,
};
use crate::wording::prelude::*;
use nodes::Demands;
use std::collections::HashMap;

/// The first two are by evicted Pod.
pub struct Placed<'i> {
    pub findings: Vec<Vec<Finding>>,
    pub options: Vec<Places>,
    pub neighbours: Neighbours<'i>,
    /// Some Pod will find no slot, though it is open which.
    pub is_short_of_slots: bool,
}

pub fn findings<'i>(drain: &Drain<'_, 'i>) -> Placed<'i> {
    let (neighbours, slots) = (Neighbours::new(drain), Slots::new(drain));
    let mut options = vec![Places::default(); drain.movers.len()];
    let mut refusals: Vec<Option<Finding>> = vec![None; drain.movers.len()];
    let mut suitable = HashMap::new();
    for mover in drain.replaced() {
        let reaches = Vec::from_iter(mover.reaches.iter().filter(|it| !it.is_empty()).cloned());
        let suitable = suitable.entry((reaches, Demands(mover.placement().clone()))).or_insert_with_key(
            |(reaches, Demands(placement))| drain.map.places(nodes::suiting(drain.view, reaches, placement).iter()),
        );
        match narrow(drain, &neighbours, &slots, mover, suitable) {
            Ok(left) => options[mover.position] = left,
            Err(finding) => refusals[mover.position] = finding.map(|it| *it),
        }
    }
    let before = options.clone();
    for position in neighbours.follow(drain, &mut options) {
        let mover = &drain.movers[position];
        let is_vague = neighbours.sought(mover).is_some_and(|it| it.is_vague);
        refusals[position] = no_place::away_from_sought(drain, mover, &before[position], is_vague);
    }
    let doubts = doubts(drain, &options, &neighbours, &slots);
    let is_short_of_slots =
        doubts.iter().any(|it| matches!(it, Some(Doubt::Threat(Threat::Slots { is_short: true, .. }))));
    let mut drivers = Drivers::default();
    let of_mover = |((mover, refusal), doubt): ((&Mover<'i>, Option<Finding>), Option<Doubt>)| {
        let own = &options[mover.position];
        let doubt = doubt.and_then(|doubt| no_place::in_doubt(drain, mover, own, doubt));
        let mut findings = Vec::from_iter(refusal.or(doubt).map(|it| as_sure_as_seen(drain, mover, it)));
        findings.extend(drivers.check(drain, mover, own));
        findings
    };
    let findings = drain.movers.iter().zip(refusals).zip(doubts).map(of_mover).collect();
    Placed { findings, options, neighbours, is_short_of_slots }
}

/// By what is certain. A Pod without volumes has no finding, but those that seek it need to know where it goes.
fn narrow(
    drain: &Drain,
    neighbours: &Neighbours,
    slots: &Slots,
    mover: &Mover,
    suitable: &Places,
) -> Result<Places, Option<Box<Finding>>> {
    let mut left = suitable.without(&drain.drained);
    if left.is_empty() {
        return Err(no_place::out_of_reach(drain, mover).map(Box::new));
    }
    let (fitting, mut is_vague) = (left.clone(), false);
    for (term, _) in &mover.placement().spreads {
        left = left.and(&drain.topology(&term.topology).labelled);
        if left.is_empty() {
            return Err(no_place::unlabelled(drain, mover, &fitting, &term.topology).map(Box::new));
        }
    }
    for aversion in neighbours.aversions_of(mover) {
        is_vague |= aversion.party.is_vague && left.meets(&aversion.barred);
        left = left.without(&aversion.barred);
        if left.is_empty() {
            return Err(no_place::shunned(drain, mover, &fitting, &aversion.label, is_vague).map(Box::new));
        }
    }
    let open = left.clone();
    for slots in slots.of(mover) {
        left = left.without(&slots.too_full(mover, &left));
        if left.is_empty() {
            let most = if is_vague { Confidence::Possible } else { Confidence::Confirmed };
            return Err(no_place::full(drain, mover, &open, slots).map(|it| Box::new(it.at_most(most))));
        }
    }
    Ok(left)
}

fn doubts<'c, 'i>(
    drain: &'c Drain<'c, 'i>,
    options: &'c [Places],
    neighbours: &'c Neighbours<'i>,
    slots: &'c Slots,
) -> Vec<Option<Doubt<'c>>> {
    let (mut contest, mut followers) = (Contest::new(drain, options, neighbours, slots), Vec::new());
    let (sought, mut spreads) = (neighbours.all_sought(), Spreads::default());
    let doubt = |mover: &'c Mover<'i>| {
        (!mover.volumes.is_empty() || sought.contains(&mover.position)).then_some(())?;
        let own = Some(&options[mover.position]).filter(|it| mover.fate == Fate::Replaced && !it.is_empty())?;
        let threat: Option<Threat> = match neighbours.lead(drain, options, mover) {
            Lead::Anchored(nodes) => contest.threat(mover, &nodes),
            Lead::Follows(topology) => {
                followers.push(mover);
                let sought = neighbours.sought(mover).map_or(&[][..], |it| &it.moving);
                // Whichever Pod it follows has brought its volumes along, so it needs no slot of its own there.
                if neighbours.aversions_of(mover).next().is_none()
                    && topology.is_by_node()
                    && slots.of(mover).all(|it| it.is_shared_with(mover, sought))
                {
                    contest.threat(mover, own)
                } else {
                    topology.domains(own).find_map(|domain| contest.threat(mover, &domain.and(own)))
                }
            }
            Lead::Strays => return Some(Doubt::Sought),
        };
        threat.or_else(|| spreads.capping(drain, options, mover).map(Threat::Spread)).map(Doubt::Threat)
    };
    let mut doubts = Vec::from_iter(drain.movers.iter().map(doubt));
    // A Pod is no safer than the safest of those that it may follow.
    while let Some(at) = followers.iter().position(|follower| {
        let mut sought = neighbours.sought(follower).into_iter().flat_map(|it| &it.moving);
        doubts[follower.position].is_none() && sought.all(|it| doubts[*it].is_some() || options[*it].is_empty())
    }) {
        doubts[followers.swap_remove(at).position] = Some(Doubt::Sought);
    }
    doubts
}

/// For a finding that takes the replacement to go to another node, which a cordon does not make every Pod do.
pub fn unless_it_returns(drain: &Drain, mover: &Mover, finding: Finding) -> Finding {
    let is_open = |node: &Name| drain.map.position(node).is_some_and(|it| drain.drained.has(it));
    if Taint::cordon().repels(&mover.placement().tolerations)
        || !nodes::suiting(drain.view, &mover.reaches, mover.placement()).iter().any(is_open)
    {
        return finding;
    }
    let fact = "tolerates a cordon, so it may return to a drained node, and is stuck only once that goes down";
    finding.at_most(Confidence::Possible).fact(Kind::Pod, mover.pod().meta.name(), fact)
}

/// A dump may lack some nodes, and a PV that an ephemeral volume gives up may be offered again.
fn as_sure_as_seen(drain: &Drain, mover: &Mover, finding: Finding) -> Finding {
    let mut volumes = mover.volumes.iter().zip(&mover.reaches);
    match drain.view.all::<Node>(Kind::Node).completeness {
        _ if volumes.clone().any(|(it, reach)| !is_made_anew(it) && reach.is_node_local()) => finding,
        _ if volumes.any(|(it, reach)| is_made_anew(it) && !reach.is_empty()) => finding.at_most(Confidence::Likely),
        completeness => finding.at_most(completeness.unwrap_or(Confidence::Possible)),
    }
}
