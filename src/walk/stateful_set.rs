//! A StatefulSet that lacks a Pod. It makes a Pod's claims first, so a missing claim is what holds the Pod up.

use super::Verdict;
use crate::{
    api::WorkloadRef,
    causes::claim_not_created::{self, Refusal},
    wording::prelude::*,
};
use std::collections::BTreeSet;

pub fn examine(view: &View, workload: &Workload) -> Option<Verdict> {
    let set = workload.shortfall.as_deref()?;
    let events = view.events(Kind::StatefulSet, &set.meta).present();
    let got_further = events.iter().filter(|it| it.signal == Signal::PastVolumes).map(|it| it.last).max();
    let refusals = claim_not_created::refusals(&events);
    let refused: BTreeSet<u64> = refusals.iter().filter_map(|it| set.ordinal_of(it.claim)).collect();
    let told = refused.into_iter().find_map(|ordinal| of_refusals(view, set, ordinal, &refusals, got_further));
    let (since, findings) = told.or_else(|| of_silence(view, set, got_further))?;
    let verdict = Verdict::new(Kind::StatefulSet, &set.meta, since, findings)?;
    let managed_by = workload.manager.as_ref().map(|manager| manager.code().to_owned());
    let workload = WorkloadRef { kind: Kind::StatefulSet.to_string(), name: workload.name.to_string(), managed_by };
    Some(Verdict { workload: Some(workload), ..verdict })
}

/// Since when, where that is known.
type Found = (Option<Time>, Vec<Finding>);

fn claim<'i>(view: &View<'i>, set: &Shortfall, template: &Name, ordinal: u64) -> ResolvedVolume<'i> {
    ResolvedVolume::default().with_claim(view, set.claim(template, ordinal))
}

fn of_refusals(
    view: &View,
    set: &Shortfall,
    ordinal: u64,
    all: &[Refusal],
    got_further: Option<Time>,
) -> Option<Found> {
    match view.get::<Pod>(Kind::Pod, &set.pod(ordinal)) {
        Seen::Present(_) => return None,
        // The status counts so many Pods, and they are made from the lowest ordinal up.
        Seen::Unknown if ordinal < set.ordinals.start + set.pods => return None,
        Seen::Absent(_) | Seen::Unknown => {}
    }
    let found = set.templates.iter().filter_map(|template| {
        let volume = claim(view, set, template, ordinal);
        let refusal = Refusal::latest(all, &volume.claim_key.name)?;
        let confidence = match volume.claim {
            Seen::Present(_) => return None,
            Seen::Absent(Confidence::Confirmed) => Confidence::Confirmed,
            Seen::Absent(_) | Seen::Unknown if got_further > Some(refusal.last) => return None,
            Seen::Absent(_) | Seen::Unknown => Confidence::Likely,
        };
        let finding = claim_not_created::of_stateful_set(&volume, set, template, ordinal, Some(&refusal));
        // The Event may be of an earlier attempt at this size, and the controller has yet to try again.
        Some((refusal.first, Finding { provisional: !set.is_observed, ..finding.at_most(confidence) }))
    });
    let (times, findings): (Vec<_>, Vec<_>) = found.unzip();
    Some((Some(times.into_iter().min()?), findings))
}

/// Events expire. The objects still show that the controller has come to a Pod, and has not made its claim.
fn of_silence(view: &View, set: &Shortfall, got_further: Option<Time>) -> Option<Found> {
    let is_due = set.is_observed && !set.awaits_a_pod && set.pods < set.ordinals.end - set.ordinals.start;
    (is_due && view.has_lasted(set.meta.created)).then_some(())?;
    let next = set.ordinals.start + set.pods;
    let pod = |ordinal| (ordinal, view.get::<Pod>(Kind::Pod, &set.pod(ordinal)));
    let ordinal = match (set.ordinals.start..=next).map(pod).find(|(_, pod)| pod.present().is_none())? {
        (ordinal, Seen::Absent(Confidence::Confirmed)) => ordinal,
        (ordinal, _) => (ordinal == next).then_some(next)?,
    };
    let findings = set.templates.iter().filter_map(|template| {
        let volume = claim(view, set, template, ordinal);
        let confidence = match volume.claim {
            Seen::Absent(Confidence::Confirmed) => Confidence::Likely,
            Seen::Absent(_) if got_further.is_none() => Confidence::Possible,
            Seen::Absent(_) | Seen::Present(_) | Seen::Unknown => return None,
        };
        Some(
            claim_not_created::of_stateful_set(&volume, set, template, ordinal, None).at_most(confidence).provisional(),
        )
    });
    Some((None, findings.collect()))
}
