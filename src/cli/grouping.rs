//! The verdicts of each incident, and which incident is the worst.

use super::stored::{Plan, Source};
use crate::{api::SharedFate, cause::Outlook, grouped::grouped, kind::Kind, time::Time, walk::Verdict};
use std::{cmp::Reverse, collections::HashSet};

#[derive(Clone, Copy)]
pub struct Entry<'e> {
    pub verdict: &'e Verdict,
    pub fate: Option<&'e SharedFate>,
    pub source: Option<&'e Source>,
    pub plan: Option<&'e Plan>,
}

/// The entries of one incident.
pub struct Group<'e> {
    /// The most pressing, which stands for all.
    pub first: Entry<'e>,
    pub alike: Vec<Entry<'e>>,
}

impl<'e> Group<'e> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry<'e>> {
        std::iter::once(&self.first).chain(&self.alike)
    }

    /// Each once, and first those that await approval.
    pub fn plans(&self) -> Vec<&'e Plan> {
        let mut seen = HashSet::new();
        let mut plans: Vec<_> =
            self.entries().filter_map(|it| it.plan).filter(|it| seen.insert(&it.diagnosis)).collect();
        plans.sort_by_key(|plan| !plan.is_pending());
        plans
    }
}

/// What some entries come to together.
pub struct Toll {
    pub pods: usize,
    pub others: usize,
    pub since: Option<Time>,
    /// The worst.
    pub outlook: Outlook,
    /// When the last should have cleared, if each has such a time.
    pub expected_by: Option<Time>,
    pub awaits_approval: bool,
}

impl Toll {
    pub fn of(groups: &[&Group]) -> Self {
        let entries = || groups.iter().flat_map(|group| group.entries());
        let verdicts = || entries().map(|entry| entry.verdict);
        let pods = verdicts().filter(|it| it.subject.kind == Kind::Pod).count();
        let deadlines = || verdicts().map(|it| it.main.expected_by);
        Self {
            pods,
            others: entries().count() - pods,
            since: verdicts().filter_map(|it| it.since).min(),
            outlook: verdicts().map(|it| it.main.outlook).min_by_key(|it| urgency(*it)).unwrap_or(Outlook::Unknown),
            expected_by: deadlines().max().flatten().filter(|_| deadlines().all(|it| it.is_some())),
            awaits_approval: entries().any(|entry| entry.plan.is_some_and(Plan::is_pending)),
        }
    }
}

fn urgency(outlook: Outlook) -> u8 {
    match outlook {
        Outlook::NeedsAction => 0,
        Outlook::Unknown => 1,
        Outlook::ClearsByItself => 2,
    }
}

/// In the order of their first entries.
pub fn by_incident<'e>(entries: &[Entry<'e>]) -> Vec<Group<'e>> {
    let lists = grouped(entries.iter().map(|entry| (entry.verdict.incident(), *entry)));
    let group = |mut list: Vec<Entry<'e>>| {
        list.sort_by_key(|entry| entry.verdict.main.outlook != Outlook::NeedsAction);
        let mut list = list.into_iter();
        Some(Group { first: list.next()?, alike: list.collect() })
    };
    lists.into_iter().filter_map(|(_, list)| group(list)).collect()
}

/// A Pod that may be down comes before any left-over PV, of which a cluster can have hundreds.
pub fn sort_worst_first(groups: &mut [Group]) {
    // The entry that stands for an incident should bear out its row.
    let rank = |Entry { verdict, .. }: &Entry| {
        let (main, since) = (&verdict.main, verdict.since);
        (urgency(main.outlook), verdict.subject.kind != Kind::Pod, main.published.confidence, since.is_none(), since)
    };
    for Group { first, alike } in groups.iter_mut() {
        if let Some(best) = alike.iter_mut().min_by_key(|it| rank(it)).filter(|best| rank(best) < rank(first)) {
            std::mem::swap(first, best);
        }
    }
    groups.sort_by_cached_key(|group| {
        let Toll { pods, others, since, outlook, .. } = Toll::of(&[group]);
        let (clears, width) = (outlook == Outlook::ClearsByItself, Reverse((pods, others)));
        (clears, pods == 0, urgency(outlook), width, since.is_none(), since)
    });
}
