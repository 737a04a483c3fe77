//! The cluster's objects, and the verdicts on them by the key of their diagnosis.

use super::{backlog::Backlog, expired::ExpiredEvents};
use crate::{
    engine::{Conclusion, Engine, Examined},
    index::Lookup,
    kind::Kind,
    model::{Key, Name, Record, Uid},
    remediation::{NodeWatch, WaitsFrom},
    time::Time,
    walk::Subject,
};
use std::{
    collections::{BTreeSet, HashMap},
    time::{Duration, Instant},
};

/// A subject with a verdict, and what the objects alone cannot tell about it.
pub struct Tracked {
    pub subject: Subject,
    pub uid: Uid,
    pub first_seen: Time,
    /// Since when its main finding has been a provisional one.
    pub provisional_since: Option<Time>,
    /// Fixed when it is first published.
    pub stuck_since: Option<Time>,
    /// Its cause has yet to be told in an Event.
    pub owes_event: bool,
}

pub struct Verdicts {
    engine: Engine,
    nodes: NodeWatch,
    expired: ExpiredEvents,
    /// Holds the diagnoses of cluster-scoped subjects.
    own_namespace: Name,
    tracked: HashMap<Key, Box<Tracked>>,
    /// The diagnoses whose subjects some action could repair.
    repairable: BTreeSet<Key>,
    /// Until all that was pending at this moment has been judged, shared fates may be incomplete.
    behind: Option<Instant>,
}

impl Verdicts {
    pub fn new(stuck_after: Duration, own_namespace: Name) -> Self {
        let (nodes, expired, tracked, repairable) = Default::default();
        let (engine, behind) = (Engine::new(stuck_after), Some(Instant::now()));
        Self { engine, nodes, expired, own_namespace, tracked, repairable, behind }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn nodes(&self) -> &NodeWatch {
        &self.nodes
    }

    pub fn tracked(&self) -> &HashMap<Key, Box<Tracked>> {
        &self.tracked
    }

    pub fn concluded(&self, key: &Key) -> Option<(&Tracked, &Conclusion)> {
        let tracked = self.tracked.get(key)?;
        Some((tracked, self.engine.conclusion(&tracked.subject)?))
    }

    pub fn repairable(&self) -> &BTreeSet<Key> {
        &self.repairable
    }

    pub fn is_behind(&self) -> bool {
        self.behind.is_some()
    }

    pub fn fall_behind(&mut self) {
        self.behind = Some(Instant::now());
    }

    pub fn set_synced(&mut self, kind: Kind, namespace: &Name, synced: bool) {
        self.engine.set_synced(kind, namespace, synced);
    }

    pub fn apply(&mut self, record: Record, now: Time) {
        if self.expired.keeps(self.engine.index(), &record) {
            return;
        }
        let subject = Subject { kind: record.kind, key: record.key.clone() };
        if self.engine.apply(record).contains(&Lookup::All(Kind::Node)) {
            self.nodes.see(self.engine.index(), &subject.key.name, now);
        }
        for event in self.expired.release(self.engine.index(), &subject) {
            self.engine.apply(Record::gone(Kind::Event, event));
        }
    }

    /// Examines one subject. Returns false if none needed it.
    pub fn step(&mut self, now: Time, backlog: &mut Backlog) -> bool {
        self.engine.next(now).map(|subject| self.examine(&subject, now, backlog)).is_some()
    }

    pub fn examine(&mut self, subject: &Subject, now: Time, backlog: &mut Backlog) -> Examined {
        let examined = self.engine.examine(subject, now);
        if examined.is_news {
            self.track(subject, now, backlog);
        }
        examined
    }

    /// Takes note of a subject's new verdict, or that it has none any more.
    fn track(&mut self, subject: &Subject, now: Time, backlog: &mut Backlog) {
        let key = self.diagnosis_key(subject);
        backlog.publish([key.clone()]);
        if self.repairable.remove(&key) {
            backlog.remediate();
        }
        let earlier = self.tracked.remove(&key);
        let Some(conclusion) = self.engine.conclusion(subject) else { return };
        let fresh = || {
            Box::new(Tracked {
                subject: subject.clone(),
                uid: conclusion.uid.clone(),
                first_seen: now,
                provisional_since: None,
                stuck_since: None,
                owes_event: false,
            })
        };
        let mut tracked = earlier.filter(|earlier| earlier.uid == conclusion.uid).unwrap_or_else(fresh);
        tracked.provisional_since = conclusion.provisional.then(|| tracked.provisional_since.unwrap_or(now));
        if let Some(situation) = self.engine.situation(subject) {
            self.repairable.insert(key.clone());
            backlog.remediate();
            if let WaitsFrom::NodeGone(node) = &situation.waits_from {
                self.nodes.miss(self.engine.index(), node, now);
            }
        }
        self.tracked.insert(key, tracked);
    }

    /// For after some examinations, since under churn they may never end. Returns whether what is known of the nodes has changed.
    pub fn settle(&mut self, now: Time, backlog: &mut Backlog) -> bool {
        self.behind = self.behind.filter(|fell| self.engine.oldest_pending().is_some_and(|oldest| oldest <= *fell));
        if self.is_behind() {
            return false;
        }
        backlog.publish(self.engine.settle_fates().iter().map(|subject| self.diagnosis_key(subject)));
        self.nodes.recount(self.engine.index(), now)
    }

    pub fn next_alarm(&self) -> Option<Time> {
        self.engine.next_alarm().into_iter().chain(self.nodes.next_forgetting()).min()
    }

    /// Only the first call for a subject counts.
    pub fn fix_stuck_since(&mut self, key: &Key, since: Time) {
        self.tracked.entry(key.clone()).and_modify(|tracked| _ = tracked.stuck_since.get_or_insert(since));
    }

    pub fn set_owes_event(&mut self, key: &Key, owes: bool) {
        self.tracked.entry(key.clone()).and_modify(|tracked| tracked.owes_event = owes);
    }

    pub fn diagnosis_key(&self, subject: &Subject) -> Key {
        let namespace = if subject.kind.is_namespaced() { &subject.key.namespace } else { &self.own_namespace };
        Key::new(namespace, &Name::new(&subject.diagnosis_name()))
    }
}
