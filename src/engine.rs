//! Keeps verdicts current as objects change, by re-examining only the subjects that read what changed.

use crate::{
    api::SharedFate,
    facts::{Dependencies, View},
    index::{Index, Lookup},
    kind::Kind,
    model::{Key, Name, Record},
    remediation::Situation,
    shared_fate::{self, Footprint},
    time::Time,
    walk::{self, SUBJECT_KINDS, Subject, Verdict},
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    time::Duration,
};

/// A subject that could be stuck. Healthy subjects have no case, and so cost nothing.
pub struct Case {
    pub verdict: Option<Box<Verdict>>,
    /// Set where some action could repair it.
    pub situation: Option<Box<Situation>>,
    pub dependencies: Dependencies,
}

pub struct Engine {
    index: Index,
    stuck_after: Duration,
    cases: HashMap<Subject, Case>,
    readers: BTreeMap<Lookup, HashSet<Subject>>,
    alarms: BTreeSet<(Time, Subject)>,
    dirty: BTreeSet<Subject>,
    footprints: HashMap<Subject, Footprint>,
    fates: HashMap<Subject, SharedFate>,
    fates_are_stale: bool,
}

impl Engine {
    pub fn new(stuck_after: Duration) -> Self {
        let mut index = Index::default();
        index.coverage.is_whole = true;
        Self {
            index,
            stuck_after,
            cases: HashMap::new(),
            readers: BTreeMap::new(),
            alarms: BTreeSet::new(),
            dirty: BTreeSet::new(),
            footprints: HashMap::new(),
            fates: HashMap::new(),
            fates_are_stale: false,
        }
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
            self.dirty.extend(self.readers.get(lookup).into_iter().flatten().cloned());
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
                Lookup::All(Kind::Node) => self.fates_are_stale = true,
                _ => {}
            }
        }
        touched
    }

    fn consider(&mut self, subject: Subject) {
        if self.cases.contains_key(&subject) || self.index.may_be_stuck(subject.kind, &subject.key) {
            self.dirty.insert(subject);
        } else {
            self.dirty.remove(&subject);
        }
    }

    pub fn set_synced(&mut self, kind: Kind, namespace: &Name, synced: bool) {
        if self.index.coverage.set(kind, namespace, synced) {
            self.dirty.extend(self.cases.keys().cloned());
        }
    }

    /// Re-examines one subject that needs it, and says whether what we would publish changed. `None` when all is settled.
    pub fn step(&mut self, now: Time) -> Option<(Subject, bool)> {
        while let Some((_, subject)) = self.alarms.first().filter(|(due, _)| *due <= now).cloned() {
            self.alarms.pop_first();
            self.dirty.insert(subject);
        }
        let subject = self.dirty.pop_first()?;
        let old = self.close(&subject);
        let new = self.index.may_be_stuck(subject.kind, &subject.key).then(|| self.examine(&subject, now));
        let outcome = |case: Option<&Case>| case.and_then(|case| case.verdict.as_deref()).and_then(Footprint::of);
        let is_same = old.as_ref().map_or((&None, &None), |case| (&case.verdict, &case.situation))
            == new.as_ref().map_or((&None, &None), |case| (&case.verdict, &case.situation));
        let footprint = outcome(new.as_ref());
        if self.footprints.get(&subject) != footprint.as_ref() {
            self.fates_are_stale = true;
            self.footprints.remove(&subject);
            self.footprints.extend(footprint.map(|footprint| (subject.clone(), footprint)));
        }
        if let Some(case) = new {
            self.open(subject.clone(), case);
        }
        Some((subject, !is_same))
    }

    fn examine(&self, subject: &Subject, now: Time) -> Case {
        let view = View::new(&self.index, now, self.stuck_after);
        let verdict = walk::examine(&view, subject);
        let situation = verdict.as_ref().and_then(|verdict| Situation::of(&view, verdict));
        Case { verdict: verdict.map(Box::new), situation: situation.map(Box::new), dependencies: view.finish() }
    }

    fn open(&mut self, subject: Subject, case: Case) {
        for lookup in &case.dependencies.reads {
            self.readers.entry(lookup.clone()).or_default().insert(subject.clone());
        }
        self.alarms.extend(case.dependencies.wake.map(|wake| (wake, subject.clone())));
        self.cases.insert(subject, case);
    }

    fn close(&mut self, subject: &Subject) -> Option<Case> {
        let case = self.cases.remove(subject)?;
        for lookup in &case.dependencies.reads {
            let is_unread =
                self.readers.get_mut(lookup).is_some_and(|readers| readers.remove(subject) && readers.is_empty());
            if is_unread {
                self.readers.remove(lookup);
            }
        }
        if let Some(wake) = case.dependencies.wake {
            self.alarms.remove(&(wake, subject.clone()));
        }
        Some(case)
    }

    /// Brings shared fates up to date, and returns the subjects whose fate changed. Call it once `step` is done.
    pub fn settle_fates(&mut self) -> Vec<Subject> {
        if !std::mem::take(&mut self.fates_are_stale) {
            return Vec::new();
        }
        let old = std::mem::replace(&mut self.fates, shared_fate::find(&self.index, &self.footprints));
        let changed =
            self.fates.iter().filter(|(subject, fate)| old.get(subject) != Some(fate)).map(|(subject, _)| subject);
        changed.chain(old.keys().filter(|subject| !self.fates.contains_key(subject))).cloned().collect()
    }

    pub fn case(&self, subject: &Subject) -> Option<&Case> {
        self.cases.get(subject)
    }

    pub fn verdict(&self, subject: &Subject) -> Option<&Verdict> {
        self.cases.get(subject)?.verdict.as_deref()
    }

    pub fn fate(&self, subject: &Subject) -> Option<&SharedFate> {
        self.fates.get(subject)
    }

    /// Whether its verdict, or the lack of one, may be out of date.
    pub fn is_dirty(&self, subject: &Subject) -> bool {
        self.dirty.contains(subject)
    }

    pub fn has_work(&self) -> bool {
        !self.dirty.is_empty()
    }

    /// The objects of `Kind::ASKED` that some rule has looked for.
    pub fn questions(&self) -> impl Iterator<Item = (Kind, &Key)> {
        Kind::ASKED.iter().flat_map(|asked| {
            self.readers.range(Lookup::Object(*asked, Key::default())..).map_while(move |(lookup, _)| match lookup {
                Lookup::Object(kind, key) if kind == asked => Some((*kind, key)),
                _ => None,
            })
        })
    }

    pub fn next_alarm(&self) -> Option<Time> {
        self.alarms.first().map(|(due, _)| *due)
    }
}

#[cfg(test)]
mod tests;
