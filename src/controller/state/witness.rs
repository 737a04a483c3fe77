//! Shows the journal of incidents what the controller sees.

use super::{State, Stored};
use crate::{
    api::IncidentState,
    cause::{Cause, Outlook, Stage},
    controller::feeds::Watched,
    facts::{View, workload::lasting_owner},
    incidents::{Journal, Sighting, Witness, Words},
    kind::Kind,
    model::{Key, Name, Pod, Uid},
    time::Time,
    walk::{Incident, Subject},
    wording::Root,
};
use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

struct Present<'s> {
    state: &'s State,
    now: Time,
}

impl State {
    /// For a diagnosis that is about to be written, and so cannot wait for the next review.
    pub fn place_in_incident(&mut self, key: &Key, now: Time) {
        self.with_journal(now, |journal, present| journal.place(key, present, now));
    }

    /// Returns whether a diagnosis must name another incident.
    pub fn review_incidents(&mut self, now: Time) -> bool {
        self.note_actions(now);
        self.with_journal(now, |journal, it| journal.review(it.state.verdicts.tracked().keys(), it, now));
        let mut moved = std::mem::take(&mut self.journal.moved);
        let names_another = |key: &Key, stored: &Stored| self.incident_of(key).is_some_and(|it| *it != stored.incident);
        moved.retain(|key| self.diagnoses.stored().get(key).is_some_and(|stored| names_another(key, stored)));
        let has_moved = !moved.is_empty();
        self.backlog.publish(moved);
        has_moved
    }

    /// `None` where incidents cannot be stored, since the name would lead nowhere.
    pub(super) fn incident_of(&self, key: &Key) -> Option<&Name> {
        self.journal.incident_of(key).filter(|_| !self.health.does_without(Watched::Incidents))
    }

    /// For when no write of an incident is in flight.
    pub fn tidy_journal(&mut self) {
        self.journal.file(|name, record| self.archive.has(name, record));
        self.journal.merged.retain(|name| self.archive.stored().contains_key(name));
    }

    /// An action that works takes its subject out of the incident at once, so this must come before it.
    pub fn note_action_on(&mut self, key: &Key, now: Time) {
        self.place_in_incident(key, now);
        self.note_actions(now);
    }

    fn note_actions(&mut self, now: Time) {
        self.with_journal(now, |journal, Present { state, .. }| {
            let actions = state.policies.all().records().filter_map(|(policy, record)| {
                Some((&*policy.name, record, state.verdicts.diagnosis_key(&Subject::from_reference(&record.subject)?)))
            });
            journal.note_actions(actions, now);
        });
    }

    fn with_journal(&mut self, now: Time, change: impl FnOnce(&mut Journal, &Present)) {
        let (mut journal, mut unread) = (std::mem::take(&mut self.journal), std::mem::take(&mut self.archive.unread));
        unread.retain(|name| !journal.knows(name));
        if !unread.is_empty() {
            self.inherit(&mut journal, unread, now);
        }
        change(&mut journal, &Present { state: self, now });
        self.journal = journal;
    }

    fn inherit(&self, journal: &mut Journal, names: HashSet<Name>, now: Time) {
        let mut named: HashMap<&Name, Vec<(Key, Sighting)>> = HashMap::new();
        for (key, stored) in self.diagnoses.stored().iter().filter(|(_, it)| names.contains(&it.incident)) {
            named.entry(&stored.incident).or_default().extend(as_stored(stored).map(|it| (key.clone(), it)));
        }
        for (name, stored) in names.iter().filter_map(|name| self.archive.stored().get_key_value(name)) {
            if let Some(status) = stored.status.clone() {
                journal.inherit(name, Root::of(&stored.spec.root), status, named.remove(name).unwrap_or_default(), now);
            }
        }
    }
}

/// What a stored diagnosis tells by itself.
fn as_stored(stored: &Stored) -> Option<Sighting> {
    let (subject, (stage, outlook)) = (stored.subject.clone()?, stored.stage_and_outlook?);
    Some(Sighting {
        uid: stored.subject_uid.clone(),
        incident: Incident { cause: stored.cause?, root: stored.root.clone()? },
        workload: Root::new(subject.kind.name(), subject.key.clone())?,
        driver: Name::default(),
        outlook,
        stuck_since: stored.stuck_since,
        is_leaving: stage == Stage::Release,
        scope: None,
        digest: 0,
        subject,
    })
}

impl Present<'_> {
    /// Without Events a failing mount shows nothing at all, and that is no recovery.
    fn unseen_mount(&self, key: &Key) -> Option<Sighting> {
        let (stored, index) = (self.state.diagnoses.stored().get(key)?, self.state.index());
        let is_unseen = stored.stage_and_outlook?.0 == Stage::Mount && !index.coverage.has(Kind::Event, &key.namespace);
        let pod = index.get::<Pod>(Kind::Pod, key).filter(|pod| pod.meta.uid == stored.subject_uid);
        let sighting = as_stored(stored).filter(|_| is_unseen && pod.is_some_and(|pod| pod.startup.is_some()))?;
        Some(Sighting { stuck_since: None, ..sighting })
    }
}

impl Witness for Present<'_> {
    fn sighting(&self, key: &Key) -> Option<Sighting> {
        let Self { state, now } = *self;
        let Some((tracked, conclusion)) = state.verdicts.concluded(key) else { return self.unseen_mount(key) };
        let ripeness = state.ripeness(key, now)?;
        // Healthy volumes pass through such states all day.
        if ripeness.stuck_since.is_none() && conclusion.provisional {
            return None;
        }
        let concluded = (Incident { cause: conclusion.root_cause, root: conclusion.root.clone() }, conclusion.outlook);
        // It goes by what its diagnosis says, which is not always the latest verdict.
        let standing =
            state.stored_of_tracked(key).filter(|_| now < ripeness.due || state.earlier_cause(key).is_some());
        let as_told = |stored: &Stored| -> Option<(Incident, Outlook)> {
            let root = stored.root.clone().unwrap_or_else(|| conclusion.root.clone());
            let is_as_concluded = stored.cause? == conclusion.cause && root == conclusion.root;
            let cause = if is_as_concluded { conclusion.root_cause } else { stored.cause? };
            Some((Incident { cause, root }, stored.stage_and_outlook?.1))
        };
        let (incident, outlook) = standing.and_then(as_told).unwrap_or(concluded);
        Some(Sighting {
            subject: tracked.subject.clone(),
            uid: tracked.uid.clone(),
            incident,
            workload: conclusion.owner(&tracked.subject),
            driver: conclusion.driver.clone(),
            outlook,
            stuck_since: ripeness.stuck_since,
            is_leaving: conclusion.stage == Stage::Release,
            scope: state.verdicts.engine().fate(&tracked.subject).map(|fate| fate.scope),
            digest: conclusion.digest,
        })
    }

    fn words(&self, subject: &Subject, cause: Cause) -> Option<Words> {
        let verdict = self.state.verdicts.engine().word(subject, self.now).filter(|it| it.incident().cause == cause)?;
        let main = verdict.main.published;
        Some(Words { summary: main.summary, first_step: main.steps.into_iter().next() })
    }

    fn has_ended(&self, subject: &Subject, uid: &Uid) -> bool {
        let pod = self.state.index().get::<Pod>(subject.kind, &subject.key);
        pod.is_some_and(|pod| pod.meta.is_deleting() || pod.failed || pod.meta.uid != *uid)
    }

    fn serving(&self, workloads: HashSet<Root>) -> HashSet<Root> {
        let index = self.state.index();
        let namespaces: HashSet<&Name> = workloads.iter().map(|it| &it.key.namespace).collect();
        let pods = index.all::<Pod>(Kind::Pod).filter(|pod| namespaces.contains(&pod.meta.key.namespace));
        let workload = |pod: &Pod| match lasting_owner(&View::new(index, self.now, Duration::ZERO), pod) {
            Some(owner) => Root::new(&owner.kind, pod.meta.key.beside(&owner.name)),
            None => Root::new(Kind::Pod.name(), pod.meta.key.clone()),
        };
        let ready = pods.filter(|pod| pod.ready && !pod.meta.is_deleting());
        ready.filter_map(workload).filter(|it| workloads.contains(it)).collect()
    }

    fn is_stored_open(&self, name: &Name) -> Option<bool> {
        Some(self.state.archive.stored().get(name)?.status.as_ref()?.state == IncidentState::Open)
    }
}
