//! One look at a cluster or at files, and how it is told.

use super::{
    all_clear,
    examination::Examination,
    grouping::Entry,
    options::Format,
    output::{self, Reader},
    overview::{self, Layout},
    stored::Told,
    target::Target,
};
use crate::{index::Index, model::Name, shared_fate, time::Time, walk::Verdict};

pub struct Survey {
    pub index: Index,
    pub examination: Examination,
    pub told: Told,
    pub layout: Layout,
    pub now: Time,
    /// Empty for all.
    pub namespace: Name,
    pub target: Option<Target>,
    /// For stderr.
    pub notes: Vec<String>,
    /// It found nothing, and was not allowed to read what could have shown something.
    pub is_inconclusive: bool,
    /// What to say without a finding, where the input is too little for an all-clear.
    pub instead_of_all_clear: Option<String>,
}

impl Survey {
    pub fn has_findings(&self) -> bool {
        !self.examination.verdicts.is_empty()
    }

    /// Being unable to look is an error, not a clean bill of health.
    pub fn require_conclusion(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            !self.is_inconclusive,
            "found nothing, but could not see enough to rule a volume out. Run this with the permission to read those kinds"
        );
        Ok(())
    }

    /// What goes to stderr. The doubts are among it unless the text for a terminal has them.
    pub fn notes(&self, format: Option<Format>) -> Vec<String> {
        let doubts = (format.is_some() || self.has_findings()).then(|| all_clear::doubts(&self.examination));
        self.notes.iter().cloned().chain(doubts.into_iter().flatten().map(|doubt| format!("note: {doubt}"))).collect()
    }

    pub fn print(&self, format: Option<Format>) -> anyhow::Result<Reader> {
        let Self { index, examination, namespace, target, .. } = self;
        match format {
            Some(format) => self.with_entries(|entries| {
                let items = entries.iter().map(|Entry { verdict, fate, .. }| {
                    self.told.annotate(&verdict.subject, verdict.diagnosis(verdict.status(*fate)))
                });
                output::print_list(format, items)
            }),
            None if self.has_findings() => output::print(&self.describe(|_| true)),
            None => match &self.instead_of_all_clear {
                Some(text) => output::print(text),
                None => output::print(&all_clear::text(index, examination, namespace, target.as_ref())),
            },
        }
    }

    /// The terminal's text for some of the verdicts, and the count of all.
    pub fn describe(&self, is_wanted: impl Fn(&Verdict) -> bool) -> String {
        self.with_entries(|mut entries| {
            let stuck = entries.len();
            entries.retain(|entry| is_wanted(entry.verdict));
            overview::text(&entries, stuck, &self.layout, self.now)
        })
    }

    fn with_entries<T>(&self, take: impl FnOnce(Vec<Entry>) -> T) -> T {
        let verdicts = &self.examination.verdicts;
        // A part of the cluster cannot show that the rest is healthy.
        let fates = if self.target.is_none() { shared_fate::among(&self.index, verdicts) } else { Default::default() };
        let entries = verdicts.iter().map(|verdict| {
            let (source, plan) = (self.told.sources.get(&verdict.subject), self.told.plans.get(&verdict.subject));
            let fate = fates.get(&verdict.subject).or(source.and_then(|source| source.fate.as_ref()));
            Entry { verdict, fate, source, plan }
        });
        take(entries.collect())
    }
}
