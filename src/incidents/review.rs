//! The periodic look at every incident: how wide it is, what speaks for it, what was done, and whether it is over.

use super::{Journal, News, Notice, Record, Sighting, Witness, journal::REMEMBERED};
use crate::{
    api::{ActionRecord, Resolution, Scope},
    kind::Kind,
    model::{Key, Name},
    time::Time,
    wording::Root,
};
use std::collections::{HashMap, HashSet};

impl Journal {
    /// Takes every diagnosis whose subject has a verdict.
    pub fn review<'k>(&mut self, diagnoses: impl Iterator<Item = &'k Key>, witness: &impl Witness, now: Time) {
        let newcomers: Vec<&Key> = diagnoses.filter(|key| !self.members.contains_key(key)).collect();
        // Members first, so that an incident has taken its new cause before a newcomer can open another for it.
        let members: Vec<Key> = self.records.values().flat_map(|record| &record.members).cloned().collect();
        members.iter().chain(newcomers).for_each(|key| self.place(key, witness, now));
        for record in self.records.values_mut().filter(|record| record.is_open()) {
            let sightings = record.members.iter().filter_map(|key| Some(&self.members.get(key)?.sighting));
            let stuck = sightings.clone().filter(|it| it.stuck_since.is_some()).count();
            match sightings.min_by_key(|it| it.urgency()) {
                Some(worst) => describe(record, worst, stuck, witness),
                None if record.status.clearing.is_none() => record.begin_clearing(now),
                None => {}
            }
            record.is_inherited = false;
        }
        self.resolve_quiet(witness, now);
        let remembered = REMEMBERED.saturating_add(self.resolve_after);
        self.records.retain(|name, record| {
            let is_recent = record.status.resolved_at.is_none_or(|resolved| now.since(resolved) <= remembered);
            is_recent || witness.is_stored_open(name) == Some(true)
        });
        self.names.retain(|_, name| self.records.contains_key(name));
    }

    fn resolve_quiet(&mut self, witness: &impl Witness, now: Time) {
        let is_due = |record: &Record| record.status.clearing.filter(|it| now.since(it.since) >= self.resolve_after);
        let due: Vec<_> = self.records.iter_mut().filter_map(|(name, it)| Some((is_due(it)?, name, it))).collect();
        let doubtful = due.iter().filter(|(clearing, ..)| clearing.resolution == Resolution::Removed);
        let asked: HashSet<Root> = doubtful.flat_map(|(.., record)| record.workloads().map(Root::of)).collect();
        let serving = if asked.is_empty() { asked } else { witness.serving(asked) };
        for (clearing, name, record) in due {
            let is_serving = record.workloads().any(|workload| serving.contains(&Root::of(workload)));
            record.resolve(clearing, is_serving);
            self.open -= 1;
            self.notices.push(Notice { name: name.clone(), news: News::Resolved });
        }
    }

    /// Takes each policy's name with an action, and the diagnosis of the action's subject.
    pub fn note_actions<'a>(&mut self, actions: impl Iterator<Item = (&'a str, &'a ActionRecord, Key)>, now: Time) {
        let plans = |(name, record): (&Name, &Record)| {
            Vec::from_iter(record.status.actions.iter().map(|action| (action.plan_id.clone(), name.clone())))
        };
        let known: HashMap<String, Name> = self.records.iter().flat_map(|(name, it)| plans((name, it))).collect();
        for (policy, action, diagnosis) in actions {
            let is_subject = |uid: String| action.subject.uid.as_ref() == Some(&uid);
            let member = self.members.get(&diagnosis).filter(|member| is_subject(member.sighting.uid.to_string()));
            let name = known.get(&action.plan_id).or(member.map(|member| &member.record));
            let Some(record) = name.and_then(|name| self.records.get_mut(name)) else { continue };
            // An action that has made way for later ones must not come back.
            let is_under_way = action.is_in_flight() && action.time >= record.status.started_at;
            if known.contains_key(&action.plan_id) || is_under_way {
                record.note_action(policy, action, now);
            }
        }
    }
}

fn describe(record: &mut Record, worst: &Sighting, stuck: usize, witness: &impl Witness) {
    record.status.outlook = Some(worst.outlook);
    if record.worded.replace(worst.digest) != Some(worst.digest) {
        record.word(&worst.subject, witness.words(&worst.subject, record.incident.cause));
    }
    let (root, is_shared) = (&record.incident.root, record.workloads().nth(1).is_some());
    let scope = match [Kind::Node, Kind::CSIDriver, Kind::StorageClass].into_iter().find(|kind| root.is(*kind)) {
        Some(Kind::Node) => Some(Scope::Node),
        Some(_) => worst.scope.or(Some(Scope::Driver)),
        None => None,
    };
    let (affected, stuck) = (&mut record.status.affected, u32::try_from(stuck).unwrap_or(u32::MAX));
    // Its alert goes by this, and must not turn into another as subjects recover.
    if is_shared && (affected.scope.is_none() || stuck > affected.subjects) {
        affected.scope = scope;
    }
    affected.subjects = affected.subjects.max(stuck);
}
