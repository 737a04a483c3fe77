//! What would get stuck on a volume if some nodes were drained together. Like the rules, it does no I/O.
//!
//! Each evicted Pod's options are narrowed by what is certain: its volumes, its demands, and the Pods that stay. With
//! none left, it is stuck. Where the other evicted Pods could take them all, or the scheduler could choose a bad one,
//! it is Possible.

mod blind_spots;
mod contest;
mod drain;
mod drivers;
mod holders;
mod leaving;
mod neighbours;
mod no_place;
mod places;
mod placing;
mod remarks;
mod selection;
mod slots;
mod spreads;

#[cfg(test)]
mod tests;

pub use remarks::Remarks;

use crate::{
    model::Occupants,
    walk::{self, Verdict},
    wording::prelude::*,
};
use drain::{Drain, Fate, Mover};
use std::collections::{BTreeSet, HashSet};

pub struct Forecast {
    /// The surest first.
    pub verdicts: Vec<Verdict>,
    /// How many Pods with volumes would be made anew.
    pub judged: usize,
    /// Some Pod will find no slot, though it is open which.
    pub is_short_of_slots: bool,
    pub remarks: Remarks,
    /// What a judgement needed, and could not be seen.
    pub unseen: BTreeSet<String>,
}

pub fn foresee<'i>(view: &View<'i>, occupants: &'i Occupants, nodes: &BTreeSet<Name>) -> Forecast {
    let drain = Drain::new(view, occupants, nodes);
    let mut verdicts = Vec::new();
    let placed = placing::findings(&drain);
    for (mover, mut findings) in drain.movers.iter().zip(placed.findings).filter(|(it, _)| !it.volumes.is_empty()) {
        findings.extend(holders::check(&drain, &placed.options, &placed.neighbours, mover));
        findings = findings.into_iter().map(|it| placing::unless_it_returns(&drain, mover, it)).collect();
        findings.extend(leaving::check(view, mover));
        if findings.is_empty() {
            findings.extend(leaving::stuck_already(view, mover));
        }
        verdicts.extend(verdict(view, mover, findings));
    }
    verdicts.sort_by_key(|verdict| verdict.main.published.confidence);
    Forecast {
        is_short_of_slots: placed.is_short_of_slots,
        remarks: Remarks::on(&drain, &verdicts),
        verdicts,
        judged: drain.movers.iter().filter(|it| it.fate == Fate::Replaced && !it.volumes.is_empty()).count(),
        unseen: blind_spots::of(&drain),
    }
}

fn verdict(view: &View, mover: &Mover, mut findings: Vec<Finding>) -> Option<Verdict> {
    let pod = mover.pod();
    data::keep_all_first(view, &mover.volumes, &mut findings);
    let mut verdict = Verdict::new(Kind::Pod, &pod.meta, None, findings)?;
    // What will happen goes before what may, whatever its stage.
    verdict.others.insert(0, verdict.main);
    verdict.others.sort_by_key(|finding| finding.published.confidence);
    for finding in &mut verdict.others {
        // It verifies a recovery, and nothing has happened yet.
        finding.published.steps.pop();
    }
    verdict.main = verdict.others.remove(0);
    // A Pod names its workload well enough, and lists of them all would double the time.
    let view = &view.at_hand();
    let (workload, owner) = (workload::reference(view, pod), workload::lasting_owner(view, pod));
    Some(walk::settle_roots(Verdict { node: pod.node.clone(), workload, owner, ..verdict }))
}

/// Those that can bear on some drain: by their data, or as either side of an affinity or a spread constraint.
pub fn pods_that_matter(occupants: &Occupants) -> HashSet<&Key> {
    let (all, mut asked, mut pods) = (selection::Selection::new(occupants), HashSet::new(), HashSet::new());
    for Occupant { pod, placement, scratch, host_paths, .. } in occupants.iter() {
        let spreads = placement.spreads.iter().map(|(term, _)| term);
        let terms = Vec::from_iter(placement.seeks.iter().chain(&placement.demand.shuns).chain(spreads));
        let home = &pod.meta.key.namespace;
        if terms.len() + pod.volumes.len() + scratch.len() + host_paths.len() > 0 {
            pods.insert(&pod.meta.key);
        }
        for term in terms.into_iter().filter(|term| asked.insert((home, *term))) {
            pods.extend(all.matching(home, term).map(|it| &it.pod.meta.key));
        }
    }
    pods
}
