//! Keeps conclusions current as objects change, by re-examining only the subjects that read what changed.

mod conclusion;
mod readers;

pub use conclusion::Conclusion;

use crate::{
    api::SharedFate,
    facts::{Dependencies, SharedFacts, View},
    index::{Index, Lookup},
    kind::Kind,
    model::{Key, Name, Record},
    remediation::Situation,
    shared_fate::Fates,
    tally::Tally,
    time::Time,
    turns::{Lane, Turns},
    walk::{self, SUBJECT_KINDS, Subject, Verdict},
};
use readers::{Readers, Reading};
use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
    time::{Duration, Instant},
};

/// A subject that could be stuck. Healthy subjects have no case, and so cost nothing.
struct Case {
    conclusion: Option<Conclusion>,
    /// Set where some action could repair it.
    situation: Option<Box<Situation>>,
    reading: Reading,
    questions: Box<[(Kind, Key)]>,
    wake: Option<Time>,
}

/// All that an examination found, of which the engine keeps little.
#[derive(Default)]
pub struct Examined {
    pub verdict: Option<Verdict>,
    pub reads: Vec<Lookup>,
    /// What we would publish has changed, or it can no longer be stuck.
    pub is_news: bool,
}

pub struct Engine {
    index: Index,
    stuck_after: Duration,
    shared: Rc<SharedFacts>,
    cases: HashMap<Subject, Box<Case>>,
    readers: Readers,
    questions: Tally<(Kind, Key)>,
    alarms: BTreeSet<(Time, Subject)>,
    pending: Turns<Subject>,
    fates: Fates,
}

impl Engine {
    pub fn new(stuck_after: Duration) -> Self {
        let mut index = Index::default();
        index.coverage.is_whole = true;
        let (shared, cases, readers, questions, alarms, pending, fates) = Default::default();
        Self { index, stuck_after, shared, cases, readers, questions, alarms, pending, fates }
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Returns the look-ups that the change touched.
    pub fn apply(&mut self, record: Record) -> Vec<Lookup> {
        let had_node = record.kind == Kind::Node && self.index.object(Kind::Node, &record.key).is_some();
        let node_came_or_went = record.kind == Kind::Node && had_node != record.object.is_some();
        let touched = self.index.apply(record);
        for lookup in &touched {
            if self.shared.rest_on(lookup) {
                self.shared = Rc::default();
            }
            self.readers.take(lookup).into_iter().for_each(|reader| self.consider(reader));
            match lookup {
                Lookup::Object(kind, key) if SUBJECT_KINDS.contains(kind) => {
                    self.consider(Subject { kind: *kind, key: key.clone() })
                }
                Lookup::Object(Kind::Node, node) if node_came_or_went => {
                    let attachments: Vec<_> =
                        self.index.linked(Lookup::AttachmentsOnNode(node.name.clone())).cloned().collect();
                    attachments
                        .into_iter()
                        .for_each(|key| self.consider(Subject { kind: Kind::VolumeAttachment, key }));
                }
                Lookup::All(Kind::Node) => self.fates.note_node_change(),
                _ => {}
            }
        }
        touched
    }

    fn consider(&mut self, subject: Subject) {
        match self.cases.get(&subject) {
            Some(case) if case.conclusion.is_some() => self.pending.push(subject, Lane::Again),
            None if !self.index.may_be_stuck(subject.kind, &subject.key) => _ = self.pending.remove(&subject),
            _ => self.pending.push(subject, Lane::New),
        }
    }

    pub fn set_synced(&mut self, kind: Kind, namespace: &Name, synced: bool) {
        if self.index.coverage.set(kind, namespace, synced) {
            self.shared = Rc::default();
            Vec::from_iter(self.cases.keys().cloned()).into_iter().for_each(|subject| self.consider(subject));
        }
    }

    /// The subject whose turn it is to be examined. `None` when all is settled.
    pub fn next(&mut self, now: Time) -> Option<Subject> {
        while let Some((_, subject)) = self.alarms.first().filter(|(due, _)| *due <= now).cloned() {
            self.alarms.pop_first();
            self.consider(subject);
        }
        let (subject, _) = self.pending.pop()?;
        self.pending.spend_turn();
        Some(subject)
    }

    /// In or out of its turn.
    pub fn examine(&mut self, subject: &Subject, now: Time) -> Examined {
        self.pending.remove(subject);
        let had_case = self.cases.contains_key(subject);
        let (old, old_situation) = self.close(subject).map_or((None, None), |case| (case.conclusion, case.situation));
        let old_footprint = old.as_ref().and_then(|it| it.footprint.as_ref());
        if !self.index.may_be_stuck(subject.kind, &subject.key) {
            self.fates.replace(&subject.key, old_footprint, None);
            return Examined { is_news: had_case, ..Examined::default() };
        }
        if self.shared.have_expired(now) {
            self.shared = Rc::default();
        }
        let view = View::sharing(&self.index, now, self.stuck_after, self.shared.clone());
        let verdict = walk::examine(&view, subject);
        let situation = verdict.as_ref().and_then(|verdict| Situation::of(&view, verdict)).map(Box::new);
        let (dependencies, conclusion) = (view.finish(), verdict.as_ref().map(Conclusion::of));
        self.fates.replace(&subject.key, old_footprint, conclusion.as_ref().and_then(|it| it.footprint.as_ref()));
        let is_news = conclusion != old || situation != old_situation;
        self.open(subject, conclusion, situation, &dependencies);
        Examined { verdict, reads: dependencies.reads, is_news }
    }

    /// The text of a subject's verdict. It changes nothing.
    pub fn word(&self, subject: &Subject, now: Time) -> Option<Verdict> {
        let shared = if self.shared.have_expired(now) { Rc::default() } else { self.shared.clone() };
        walk::examine(&View::sharing(&self.index, now, self.stuck_after, shared), subject)
    }

    fn open(
        &mut self,
        subject: &Subject,
        conclusion: Option<Conclusion>,
        situation: Option<Box<Situation>>,
        Dependencies { reads, wake }: &Dependencies,
    ) {
        let asked = reads.iter().filter_map(Lookup::object).filter(|(kind, _)| Kind::ASKED.contains(kind));
        let questions: Box<[_]> = asked.map(|(kind, key)| (kind, key.clone())).collect();
        questions.iter().for_each(|question| self.questions.add(question.clone()));
        self.alarms.extend(wake.map(|wake| (wake, subject.clone())));
        let case = Case { conclusion, situation, reading: self.readers.add(subject, reads), questions, wake: *wake };
        self.cases.insert(subject.clone(), Box::new(case));
    }

    fn close(&mut self, subject: &Subject) -> Option<Box<Case>> {
        let case = self.cases.remove(subject)?;
        self.readers.remove(&case.reading);
        case.questions.iter().for_each(|question| self.questions.remove(question));
        if let Some(wake) = case.wake {
            self.alarms.remove(&(wake, subject.clone()));
        }
        Some(case)
    }

    /// Brings shared fates up to date, and returns the subjects whose fate changed.
    pub fn settle_fates(&mut self) -> Vec<Subject> {
        self.fates.settle(&self.index)
    }

    pub fn conclusion(&self, subject: &Subject) -> Option<&Conclusion> {
        self.cases.get(subject)?.conclusion.as_ref()
    }

    pub fn situation(&self, subject: &Subject) -> Option<&Situation> {
        self.cases.get(subject)?.situation.as_deref()
    }

    pub fn fate(&self, subject: &Subject) -> Option<&SharedFate> {
        self.fates.of(self.conclusion(subject)?.footprint.as_ref()?)
    }

    /// Since when the subject has waited that is longest overdue for an examination.
    pub fn oldest_pending(&self) -> Option<Instant> {
        self.pending.oldest()
    }

    /// The objects of `Kind::ASKED` that some rule has looked for.
    pub fn questions(&self) -> impl Iterator<Item = (Kind, &Key)> {
        self.questions.values().map(|(kind, key)| (*kind, key))
    }

    pub fn next_alarm(&self) -> Option<Time> {
        self.alarms.first().map(|(due, _)| *due)
    }
}

#[cfg(test)]
mod tests;
