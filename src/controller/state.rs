//! All that the controller knows, and what each change leaves for its workers to do.

use super::{
    feeds::{Feed, Source, Stream},
    retries::Retries,
    reviews::Answers,
    sight::Sight,
    stored::{Stored, is_older, version},
};
use crate::{
    api::DiagnosisStatus,
    engine::Engine,
    index::Lookup,
    kind::Kind,
    model::{Key, Name, Record, Uid},
    remediation::{self, Context, Decision, NodeWatch, Policies, Policy, Unstored, WaitsFrom},
    rules::Subject,
    time::Time,
};
use serde_json::Value;
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    time::{Duration, Instant},
};

/// A subject with a verdict, and what the objects alone cannot tell about it.
pub struct Tracked {
    pub subject: Subject,
    uid: Uid,
    pub first_seen: Time,
    /// Since when its main finding has been a provisional one.
    pub provisional_since: Option<Time>,
    /// Fixed when it is first published.
    pub stuck_since: Option<Time>,
}

pub struct State {
    pub engine: Engine,
    pub sight: Sight,
    /// By the key of the diagnosis.
    pub tracked: HashMap<Key, Tracked>,
    pub stored: HashMap<Key, Stored>,
    /// The diagnoses with a write in flight. An answer up to this version has been overtaken by a deletion or a list.
    pub writing: HashMap<Key, Option<u128>>,
    pub retries: Retries,
    /// Objects that exist, but of which we know nothing current.
    pub undecodable: HashSet<(Kind, Key)>,
    /// Not everything has been judged since a blind spell, so shared fates may be incomplete.
    pub is_behind: bool,
    pub policies: Policies,
    pub unstored: Unstored,
    pub answers: Answers,
    /// The diagnoses whose subjects some action could repair.
    pub repairable: BTreeSet<Key>,
    pub nodes: NodeWatch,
    /// Diagnoses that may need a write.
    pub outdated: Vec<Key>,
    pub queued: HashSet<Key>,
    pub remedies_changed: bool,
    pub has_questions: bool,
}

impl State {
    pub fn new(stuck_after: Duration, feeds: &[Feed]) -> Self {
        Self {
            engine: Engine::new(stuck_after),
            sight: Sight::new(feeds),
            tracked: HashMap::new(),
            stored: HashMap::new(),
            writing: HashMap::new(),
            retries: Retries::default(),
            undecodable: HashSet::new(),
            is_behind: true,
            policies: Policies::default(),
            unstored: Unstored::default(),
            answers: Answers::default(),
            repairable: BTreeSet::new(),
            nodes: NodeWatch::default(),
            outdated: Vec::new(),
            queued: HashSet::new(),
            remedies_changed: false,
            has_questions: false,
        }
    }

    pub fn apply(&mut self, record: Record, now: Time) {
        if !self.undecodable.is_empty() && self.undecodable.remove(&(record.kind, record.key.clone())) {
            self.review_all();
        }
        let name = record.key.name.clone();
        if self.engine.apply(record).contains(&Lookup::All(Kind::Node)) {
            self.nodes.see(self.engine.index(), &name, now);
        }
    }

    /// Takes note of a subject's new verdict, or that it has none any more.
    pub fn track(&mut self, subject: &Subject, own_namespace: &Name, now: Time) {
        let key = diagnosis_key(subject, own_namespace);
        self.outdated.push(key.clone());
        self.remedies_changed |= self.repairable.remove(&key);
        let earlier = self.tracked.remove(&key);
        let Some((case, verdict)) = self.engine.case(subject).zip(self.engine.verdict(subject)) else { return };
        let fresh = || Tracked {
            subject: subject.clone(),
            uid: verdict.uid.clone(),
            first_seen: now,
            provisional_since: None,
            stuck_since: None,
        };
        let mut tracked = earlier.filter(|earlier| earlier.uid == verdict.uid).unwrap_or_else(fresh);
        tracked.provisional_since = verdict.main.provisional.then(|| tracked.provisional_since.unwrap_or(now));
        if let Some(situation) = &case.situation {
            self.remedies_changed |= self.repairable.insert(key.clone());
            if let WaitsFrom::NodeGone(node) = &situation.waits_from {
                self.nodes.miss(self.engine.index(), node, now);
            }
        }
        self.tracked.insert(key, tracked);
    }

    /// What remains to be done once every subject has been examined.
    pub fn settle(&mut self, own_namespace: &Name, now: Time) {
        self.is_behind = false;
        let changed = self.engine.settle_fates();
        self.outdated.extend(changed.iter().map(|subject| diagnosis_key(subject, own_namespace)));
        self.has_questions |= self.engine.questions().any(|question| self.answers.is_awaited(question));
        if self.nodes.recount(self.engine.index(), now) {
            self.terms_changed();
        }
    }

    pub fn next_alarm(&self) -> Option<Time> {
        self.engine.next_alarm().into_iter().chain(self.nodes.next_forgetting()).min()
    }

    /// Whether what we hold is current and fully judged, as any action requires.
    pub fn is_settled(&mut self) -> bool {
        self.sight.blind_for().is_none()
            && self.sight.is_up(Stream::Policies)
            && !self.engine.has_work()
            && !self.nodes.has_news
    }

    /// After a blind spell, or on becoming the leader, anything could need a write.
    pub fn sight_changed(&mut self) {
        self.is_behind = true;
        self.writing.values_mut().for_each(|overtaken| *overtaken = Some(u128::MAX));
        self.retries = Retries::default();
        self.review_all();
    }

    fn review_all(&mut self) {
        self.outdated.clear();
        self.outdated.extend(self.tracked.keys().chain(self.stored.keys()).cloned());
        self.remedies_changed = true;
    }

    /// Something that every decision depends on has changed.
    pub fn terms_changed(&mut self) {
        let recorded: HashSet<_> =
            self.policies.records().filter_map(|(_, record)| Subject::from_reference(&record.subject)).collect();
        let is_affected =
            |(key, tracked): &(&Key, &Tracked)| self.repairable.contains(*key) || recorded.contains(&tracked.subject);
        self.outdated.extend(self.tracked.iter().filter(is_affected).map(|(key, _)| key.clone()));
        self.remedies_changed = true;
        self.has_questions = true;
    }

    pub fn see_diagnosis(&mut self, key: &Key, object: &Value, source: Source) {
        if source != Source::List && self.stored.get(key).is_some_and(|held| is_older(object, &held.resource_version)) {
            return;
        }
        if source == Source::Deletion {
            self.writing.entry(key.clone()).and_modify(|overtaken| *overtaken = version(object).max(*overtaken));
            return self.forget_diagnosis(key);
        }
        let stored = Stored::new(object);
        self.remedies_changed |= stored.approval.is_some();
        self.stored.insert(key.clone(), stored);
        self.outdated.push(key.clone());
    }

    pub fn forget_diagnosis(&mut self, key: &Key) {
        self.stored.remove(key);
        self.outdated.push(key.clone());
    }

    pub fn begin_write(&mut self, key: &Key, verb: &'static str) {
        self.writing.insert(key.clone(), None);
        self.retries.begin(key, verb, Instant::now());
    }

    /// Takes the answer to a write: what remains of the diagnosis, if anything.
    pub fn end_write(&mut self, key: &Key, verb: &'static str, remains: Option<&Value>) {
        self.retries.accepted(key, verb);
        let overtaken = self.writing.remove(key).flatten();
        match remains {
            Some(object) if overtaken.is_none() || overtaken < version(object) => {
                self.see_diagnosis(key, object, Source::Change);
            }
            None if overtaken.is_none() => self.forget_diagnosis(key),
            _ => {}
        }
    }

    pub fn see_policy(&mut self, name: &str, object: &Value, source: Source) {
        if source != Source::List
            && self.policies.0.get(name).is_some_and(|held| is_older(object, &held.resource_version))
        {
            return;
        }
        if source == Source::Deletion {
            return self.retain_policies(|held| held != name);
        }
        self.policies.0.insert(name.to_owned(), self.unstored.restore(Policy::new(object)));
        self.terms_changed();
    }

    /// For when the watch has overtaken the answer to a write, and brought the policy in without them.
    pub fn restore_details(&mut self, name: &str) {
        let policy = self.policies.0.remove(name).map(|policy| self.unstored.restore(policy));
        self.policies.0.extend(policy.map(|policy| (name.to_owned(), policy)));
    }

    pub fn retain_policies(&mut self, keep: impl Fn(&str) -> bool) {
        // First, while the records still say which diagnoses they show in.
        self.terms_changed();
        self.policies.0.retain(|name, _| keep(name));
    }

    /// Calls `decide` with everything that a decision on this diagnosis depends on.
    pub fn in_context<T>(&self, key: &Key, enabled: bool, now: Time, decide: impl FnOnce(Context) -> T) -> T {
        let subject_uid = self.tracked.get(key).map(|tracked| tracked.uid.to_string());
        let stored = self.stored.get(key).filter(|stored| stored.subject.uid == subject_uid);
        decide(Context {
            policies: &self.policies,
            now,
            enabled,
            outage: self.nodes.outage,
            may: &|action, namespace| self.answers.may(action, namespace),
            gone_since: &|node| self.nodes.gone_since(node),
            approval: stored.and_then(|stored| stored.approval.as_ref()),
        })
    }

    pub fn decision(&self, key: &Key, enabled: bool, now: Time) -> Option<Decision> {
        let tracked = self.tracked.get(key).filter(|_| !self.policies.0.is_empty())?;
        let situation = self.engine.case(&tracked.subject)?.situation.as_deref();
        self.in_context(key, enabled, now, |context| {
            remediation::decide(&tracked.subject.reference(&tracked.uid), situation, context)
        })
    }

    /// The status that a diagnosis should have, and when its remediation could next change.
    pub fn status(&self, key: &Key, enabled: bool, now: Time) -> Option<(DiagnosisStatus, Option<Time>)> {
        let tracked = self.tracked.get(key)?;
        let status = self.engine.verdict(&tracked.subject)?.status(self.engine.fate(&tracked.subject));
        let (remediation, wake) =
            self.decision(key, enabled, now).map_or((None, None), |d| (Some(d.remediation), d.wake));
        Some((DiagnosisStatus { stuck_since: tracked.stuck_since, remediation, ..status }, wake))
    }
}

fn diagnosis_key(subject: &Subject, own_namespace: &Name) -> Key {
    let namespace = if subject.kind.is_namespaced() { &subject.key.namespace } else { own_namespace };
    Key::new(namespace, &Name::new(&subject.diagnosis_name()))
}
