//! All that the controller knows. Each part has an owner of its own, and here is only what spans several.

mod answers;
mod archive;
mod backlog;
mod diagnoses;
mod expired;
mod health;
mod policies;
mod retries;
mod ripeness;
mod stored;
mod verdicts;
mod version;
mod witness;

pub use self::{
    answers::editions,
    health::{HEARTBEAT, Status},
    ripeness::Ripeness,
    stored::Stored,
    verdicts::Tracked,
    version::Origin,
};

use super::{
    feeds::{Feed, Watched},
    options::Options,
};
use crate::{
    api::DiagnosisStatus,
    cause::{Cause, Outlook, Stage},
    incidents::Journal,
    index::Index,
    kind::Kind,
    model::{Key, Name, Record},
    remediation::{self, Context, Decision, Policy},
    time::Time,
    walk::{SUBJECT_KINDS, Subject, Verdict},
};
use serde_json::Value;
use std::{collections::HashSet, time::Duration};

pub struct State {
    pub health: health::WatchHealth,
    pub verdicts: verdicts::Verdicts,
    pub diagnoses: diagnoses::Diagnoses,
    pub retries: retries::Retries,
    pub policies: policies::PolicyCache,
    pub answers: answers::Answers,
    pub backlog: backlog::Backlog,
    pub journal: Journal,
    pub archive: archive::Archive,
    stuck_after: Duration,
    may_remediate: bool,
}

impl State {
    pub fn new(options: &Options, own_namespace: &Name, feeds: &[Feed]) -> Self {
        let (stuck_after, may_remediate) = (options.stuck_after, !options.no_remediation);
        let journal = Journal::new(stuck_after, options.resolve_after);
        let archive = archive::Archive::new(own_namespace.clone(), options.keep_incidents);
        let (health, verdicts) =
            (health::WatchHealth::new(feeds), verdicts::Verdicts::new(stuck_after, own_namespace.clone()));
        let (diagnoses, retries, policies, answers, backlog) = Default::default();
        Self {
            health,
            verdicts,
            diagnoses,
            retries,
            policies,
            answers,
            backlog,
            journal,
            archive,
            stuck_after,
            may_remediate,
        }
    }

    pub fn index(&self) -> &Index {
        self.verdicts.engine().index()
    }

    /// False under `--no-remediation`.
    pub fn may_remediate(&self) -> bool {
        self.may_remediate
    }

    pub fn apply(&mut self, record: Record, now: Time) {
        if self.health.note_decoded(record.kind, &record.key) {
            self.reconsider_all();
        }
        self.verdicts.apply(record, now);
    }

    pub fn delete(&mut self, kind: Kind, key: Key, now: Time) {
        if SUBJECT_KINDS.contains(&kind) {
            self.journal.note_deletion(&self.verdicts.diagnosis_key(&Subject { kind, key: key.clone() }));
        }
        self.apply(Record::gone(kind, key), now);
    }

    /// What remains to be done after some subjects have been examined.
    pub fn settle(&mut self, now: Time) {
        if self.verdicts.settle(now, &mut self.backlog) {
            self.terms_changed();
        }
        if self.verdicts.engine().questions().any(|question| self.answers.is_awaited(question)) {
            self.backlog.review();
        }
    }

    /// Whether what we hold is current and fully judged, as any action requires.
    pub fn is_settled(&mut self) -> bool {
        self.health.blind_for().is_none()
            && self.health.is_up(Watched::Policies)
            && self.verdicts.engine().oldest_pending().is_none()
            && !self.verdicts.nodes().has_news
    }

    /// After a watch broke or came back, or on becoming the leader, anything could need a write.
    pub fn start_over(&mut self) {
        self.verdicts.fall_behind();
        self.diagnoses.start_over();
        self.retries = Default::default();
        self.reconsider_all();
    }

    fn reconsider_all(&mut self) {
        self.backlog.publish_all(self.verdicts.tracked().keys().chain(self.diagnoses.stored().keys()).cloned());
        self.backlog.remediate();
    }

    /// Something that every decision depends on has changed.
    pub fn terms_changed(&mut self) {
        let recorded: HashSet<_> =
            self.policies.all().records().filter_map(|(_, record)| Subject::from_reference(&record.subject)).collect();
        let tracked = self.verdicts.tracked().iter();
        let affected =
            tracked.filter(|(key, it)| self.verdicts.repairable().contains(*key) || recorded.contains(&it.subject));
        self.backlog.publish(affected.map(|(key, _)| key.clone()));
        self.backlog.remediate();
        self.backlog.review();
    }

    pub fn see_policy(&mut self, name: &str, object: &Value, origin: Origin) {
        if self.policies.all().0.get(name).is_some_and(|held| origin.is_overtaken(object, &held.resource_version)) {
            return;
        }
        if origin == Origin::Deletion {
            return self.retain_policies(|held| held != name);
        }
        self.policies.insert(name, Policy::new(object));
        self.terms_changed();
    }

    pub fn retain_policies(&mut self, keep: impl Fn(&str) -> bool) {
        // First, while the records still say which diagnoses they show in.
        self.terms_changed();
        self.policies.retain(keep);
    }

    /// The stored diagnosis, unless it is of an earlier object of the subject's name.
    fn stored_of_tracked(&self, key: &Key) -> Option<&Stored> {
        let (tracked, stored) = (self.verdicts.tracked().get(key)?, self.diagnoses.stored().get(key)?);
        stored.is_about(&tracked.subject, &tracked.uid).then_some(stored)
    }

    /// It follows from the conclusion alone, so the metrics need not wait for a write.
    pub fn ripeness(&self, key: &Key, now: Time) -> Option<Ripeness> {
        let (tracked, conclusion) = self.verdicts.concluded(key)?;
        Some(Ripeness::of(tracked, conclusion, self.stored_of_tracked(key), self.stuck_after, now))
    }

    /// Calls `decide` with everything that a decision on this diagnosis depends on.
    pub fn in_context<T>(&self, key: &Key, now: Time, decide: impl FnOnce(Context) -> T) -> T {
        decide(Context {
            policies: self.policies.all(),
            now,
            enabled: self.may_remediate,
            outage: self.verdicts.nodes().outage,
            may: &|action, namespace| self.answers.may(action, namespace),
            gone_since: &|node| self.verdicts.nodes().gone_since(node),
            approval: self.stored_of_tracked(key).and_then(|stored| stored.approval.as_ref()),
        })
    }

    pub fn decision(&self, key: &Key, now: Time) -> Option<Decision> {
        let (Tracked { subject, uid, .. }, _) =
            self.verdicts.concluded(key).filter(|_| !self.policies.all().0.is_empty())?;
        let situation = self.verdicts.engine().situation(subject);
        self.in_context(key, now, |context| remediation::decide(&subject.reference(uid), situation, context))
    }

    /// What the stored diagnosis says, where only an Event told of it and that expired before this process began.
    pub fn earlier_cause(&self, key: &Key) -> Option<(Cause, Outlook)> {
        let (_, conclusion) = self.verdicts.concluded(key)?;
        let stored = self.stored_of_tracked(key).filter(|_| conclusion.rests_on_silence)?;
        match (stored.cause?, stored.stage_and_outlook?) {
            // The objects would still show a missing driver.
            (Cause::Unknown | Cause::DriverNotOnNode, _) => None,
            (cause, (stage, outlook)) => (stage == Stage::Mount).then_some((cause, outlook)),
        }
    }

    /// The status that a diagnosis should have, and when its remediation could next change.
    pub fn status(&self, key: &Key, verdict: &Verdict, now: Time) -> Option<(DiagnosisStatus, Option<Time>)> {
        let (tracked, engine) = (self.verdicts.tracked().get(key)?, self.verdicts.engine());
        let status = verdict.status(engine.fate(&tracked.subject));
        let (remediation, wake) = self.decision(key, now).map_or((None, None), |d| (Some(d.remediation), d.wake));
        let incident = self.incident_of(key).map(Name::to_string);
        Some((DiagnosisStatus { stuck_since: tracked.stuck_since, incident, remediation, ..status }, wake))
    }
}
