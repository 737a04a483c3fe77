//! Users of a volume that is tied to one node or zone, which an anti-affinity keeps from being there together.

use super::{
    reach::{self, Barrier, Rule},
    user::{Habit, MOST_RIVALS, User, holders},
};
use crate::{
    facts::{ResolvedVolume, View},
    grouped::grouped,
    model::{LabelIndex, Term},
};
use std::{cell::LazyCell, collections::BTreeSet, rc::Rc};

/// For each user, the positions of some that keep it out. The scheduler heeds the rule of a Pod that runs as it does
/// that of the Pod to place, so it does not matter whose it is.
pub fn rivals(view: &View, users: &[&Rc<User>], volume: &ResolvedVolume) -> Vec<BTreeSet<usize>> {
    let (claim, holders) = (&volume.claim_key.name, holders(users));
    let is_holder = |at: &usize| holders.binary_search(at).is_ok();
    let index = LazyCell::new(|| LabelIndex::new(users.iter().map(|user| user.labels_on(claim)).enumerate()));
    let mut rivals = vec![BTreeSet::new(); users.len()];
    let terms = users.iter().enumerate().flat_map(|(at, user)| user.template.shuns.iter().map(move |term| (term, at)));
    for (term, owners) in grouped(terms).into_iter().filter(|(term, _)| barrier(view, volume, term).is_some()) {
        let lists = index.candidates(&term.requirements);
        let is_selected = |at: &usize| users[*at].is_selected_on(claim, term);
        let reached = || lists.iter().copied().flatten().copied();
        // One more than is kept, since a user is not its own rival.
        let shunned = Vec::from_iter(reached().filter(is_holder).filter(is_selected).take(MOST_RIVALS + 1));
        let shunning = Vec::from_iter(owners.iter().copied().filter(is_holder).take(MOST_RIVALS + 1));
        let add = |known: &mut BTreeSet<usize>, at: usize, others: &[usize]| {
            for other in others {
                if *other != at && known.len() < MOST_RIVALS {
                    known.insert(*other);
                }
            }
        };
        owners.iter().for_each(|at| add(&mut rivals[*at], *at, &shunned));
        for at in reached() {
            if rivals[at].len() < MOST_RIVALS && is_selected(&at) {
                add(&mut rivals[at], at, &shunning);
            }
        }
    }
    let settled = users.iter().zip(&mut rivals).filter(|(user, _)| matches!(user.habit, Habit::Settled));
    settled.for_each(|(_, rivals)| rivals.clear());
    rivals
}

/// Set if a rule of `user` keeps it and `other` from being at the volume together.
pub fn by_rule_of(view: &View, user: &User, other: &User, volume: &ResolvedVolume) -> Option<Barrier> {
    let mut terms = user.template.shuns.iter().filter(|term| other.is_selected_on(&volume.claim_key.name, term));
    terms.find_map(|term| barrier(view, volume, term))
}

fn barrier(view: &View, volume: &ResolvedVolume, term: &Term) -> Option<Barrier> {
    reach::barrier(view, volume, &[(Rule::AntiAffinity, term.topology.clone())])
}
