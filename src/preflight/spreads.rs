//! Hard spread constraints. A domain that takes no Pods, as a drained one, still counts as the emptiest, and so caps
//! how many each other one may have.

use super::{
    drain::{Drain, Mover},
    neighbours::Party,
    places::Places,
};
use crate::model::{Name, NodeTraits, Placement, PodTerm};
use std::collections::HashMap;

/// Replicas share their answer.
#[derive(Default)]
pub struct Spreads<'s>(HashMap<(&'s Name, &'s Placement, &'s Places), Option<Name>>);

impl<'s> Spreads<'s> {
    /// The topology of a constraint that could leave the Pod no place.
    pub fn capping(&mut self, drain: &Drain, options: &'s [Places], mover: &Mover<'s>) -> Option<Name> {
        let placement = mover.placement();
        placement.spreads.first()?;
        let work_out = || {
            let capping = placement.spreads.iter().find(|(term, skew)| is_capped(drain, options, mover, term, *skew));
            capping.map(|(term, _)| term.topology.clone())
        };
        self.0.entry((mover.home(), placement, &options[mover.position])).or_insert_with(work_out).clone()
    }
}

fn is_capped(drain: &Drain, options: &[Places], mover: &Mover, term: &PodTerm, skew: usize) -> bool {
    let (Placement { selector, affinity, .. }, own) = (&**mover.placement(), &options[mover.position]);
    let is_eligible = |node: &usize| {
        drain.view.traits(&drain.map.names[*node]).is_some_and(|NodeTraits { name, labels, .. }| {
            selector.unmet_by(name, labels).is_none() && affinity.admits(name, labels)
        })
    };
    let topology = drain.topology(&term.topology);
    let eligible: Places = topology.labelled.iter().filter(is_eligible).collect();
    let party = Party::new(drain, None, drain.selection.matching(mover.home(), term));
    let mut on_node = vec![0; drain.map.names.len()];
    party.staying.iter().filter(|node| eligible.has(**node)).for_each(|node| on_node[*node] += 1);
    let count = |domain: &Places| domain.iter().map(|node| on_node[node]).sum::<usize>();

    let (around, mut open) = (topology.around(own), own.clone());
    party.moving.iter().for_each(|it| open.add(&options[*it]));
    let Some(floor) = topology.domains(&eligible.without(&topology.around(&open))).map(count).min() else {
        return false;
    };
    let room = topology.domains(own).map(|it| floor.saturating_add(skew).saturating_sub(count(it)));
    let rivals = party.moving.iter().filter(|it| **it != mover.position && options[**it].meets(&around));
    room.fold(0, usize::saturating_add) <= rivals.count()
}
