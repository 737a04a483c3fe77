//! The VolumeIncidents in the cluster, and the next write that makes them agree with the journal.

use super::version::Origin;
use crate::{
    api::{CAUSE_LABEL, IncidentSpec, IncidentState, IncidentStatus, VolumeIncident},
    cluster::{Request, Resource},
    incidents::{Journal, Record},
    model::{Key, Name},
    time::Time,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

const MOST_RESOLVED: usize = 1000;
/// One that has had no status for this long was left by a leader that died.
const UNFINISHED: Duration = Duration::from_secs(60);
/// An incident's first writes are this far apart. Later pauses double, so that a fault that flaps costs little.
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const QUICK_WRITES: u32 = 6;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct StoredIncident {
    pub spec: IncidentSpec,
    pub status: Option<IncidentStatus>,
    uid: String,
    resource_version: String,
    cause_label: String,
    /// Set where it has no status at all, rather than one that we cannot read.
    unfinished_since: Option<Time>,
    is_deleting: bool,
    /// How often we have written its status, and when last.
    writes: (u32, Time),
}

#[derive(Default)]
pub struct Archive {
    namespace: Name,
    keep: Duration,
    stored: HashMap<Name, Box<StoredIncident>>,
    /// Those that have changed since the journal last looked.
    pub unread: HashSet<Name>,
    /// The one whose write is in flight, unless a deletion has overtaken the answer.
    writing: Option<Name>,
}

impl Archive {
    pub fn new(namespace: Name, keep: Duration) -> Self {
        Self { namespace, keep, ..Self::default() }
    }

    pub fn stored(&self) -> &HashMap<Name, Box<StoredIncident>> {
        &self.stored
    }

    pub fn see(&mut self, name: &Name, object: &Value, origin: Origin) {
        let held = self.stored.get(name);
        if held.is_some_and(|held| origin.is_overtaken(object, &held.resource_version)) {
            return;
        }
        if origin == Origin::Deletion {
            return self.forget(name);
        }
        let text = |pointer| object.pointer(pointer).and_then(Value::as_str).unwrap_or("").to_owned();
        let stored = StoredIncident {
            spec: IncidentSpec::deserialize(&object["spec"]).unwrap_or_default(),
            status: IncidentStatus::deserialize(&object["status"]).ok(),
            uid: text("/metadata/uid"),
            resource_version: text("/metadata/resourceVersion"),
            cause_label: object["metadata"]["labels"][CAUSE_LABEL].as_str().unwrap_or("").to_owned(),
            unfinished_since: Time::parse(&text("/metadata/creationTimestamp")).filter(|_| object["status"].is_null()),
            is_deleting: object["metadata"]["deletionTimestamp"].is_string(),
            writes: held.map(|held| held.writes).unwrap_or_default(),
        };
        self.stored.insert(name.clone(), Box::new(stored));
        self.unread.insert(name.clone());
    }

    fn forget(&mut self, name: &Name) {
        self.stored.remove(name);
        self.unread.remove(name);
        self.writing.take_if(|writing| writing == name);
    }

    /// After a whole list.
    pub fn retain(&mut self, is_listed: impl Fn(&Name) -> bool) {
        self.stored.retain(|name, _| is_listed(name));
    }

    pub fn begin_write(&mut self, name: &Name) {
        self.writing = Some(name.clone());
    }

    /// Takes the answer to a write: what remains of the incident, if anything.
    pub fn end_write(&mut self, name: &Name, remains: Option<&Value>) {
        match (self.writing.take(), remains) {
            (Some(_), Some(object)) => self.see(name, object, Origin::Change),
            (Some(_), None) => self.forget(name),
            (None, _) => {}
        }
    }

    pub fn read_again(&mut self) {
        self.unread.extend(self.stored.keys().cloned());
    }

    /// Those that may need a write, open ones first.
    pub fn outdated(&self, journal: &Journal) -> Vec<Name> {
        let mut records: Vec<_> = journal.records().iter().filter(|(name, it)| !self.has(name, it)).collect();
        records.sort_by_key(|(name, record)| (!record.is_open(), self.stored.contains_key(*name)));
        records.into_iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn has(&self, name: &Name, record: &Record) -> bool {
        let is_same = |it: &StoredIncident| it.status.as_ref() == Some(&record.status) && it.is_labelled(record);
        record.is_filed || self.stored.get(name).is_some_and(|stored| is_same(stored))
    }

    pub fn next_write(&mut self, name: &Name, record: &Record, now: Time) -> Option<Request> {
        let mut object = VolumeIncident::new(name, IncidentSpec { root: record.incident.root.reference() });
        object.metadata.labels = Some([(CAUSE_LABEL.to_owned(), record.status.cause.clone())].into());
        let (key, mut object) = (Key::new(&self.namespace, name), serde_json::to_value(object).ok()?);
        let Some(stored) = self.stored.get_mut(name) else {
            return Some(Request::create(Resource::INCIDENTS, &self.namespace, object));
        };
        let is_turning_point =
            |old: &IncidentStatus| (old.state, &old.actions) != (record.status.state, &record.status.actions);
        let (count, last) = stored.writes;
        let pause = (FIRST_PAUSE * (1 << count.saturating_sub(QUICK_WRITES).min(8))).min(LONGEST_PAUSE);
        if now < last + pause && !stored.status.as_ref().is_none_or(is_turning_point) {
            return None;
        }
        object["metadata"]["resourceVersion"] = json!(stored.resource_version);
        if !stored.is_labelled(record) {
            // A merge patch would otherwise leave the old root's namespace on a root that has none.
            object["spec"]["root"]["namespace"] = json!(record.incident.root.key.namespace.non_empty());
            return Some(Request::patch(Resource::INCIDENTS, &key, object));
        }
        stored.writes = (count.saturating_add(1), now);
        object["status"] = json!(record.status);
        Some(Request::update(Resource::INCIDENTS, &key, object).subresource("status"))
    }

    /// Those that are too old or too many, merged into others, or were never finished.
    pub fn surplus(&self, journal: &Journal, now: Time) -> Vec<Name> {
        let is_ours_to_write = |name: &Name| journal.records().get(name).is_some_and(|record| !record.is_filed);
        let settled = || self.stored.iter().filter(|(name, stored)| !stored.is_deleting && !is_ours_to_write(name));
        let mut resolved: Vec<_> = settled().filter_map(|(name, it)| Some((it.resolved_at()?, name))).collect();
        resolved.sort_by(|a, b| b.cmp(a));
        let is_old = |(rank, (at, _)): &(usize, (Time, _))| *rank >= MOST_RESOLVED || now.since(*at) > self.keep;
        let old = resolved.into_iter().enumerate().filter(is_old).map(|(_, (_, name))| name);
        let stray = settled().filter(|(name, stored)| {
            journal.merged.contains(*name) || stored.unfinished_since.is_some_and(|it| now.since(it) > UNFINISHED)
        });
        stray.map(|(name, _)| name).chain(old).cloned().collect()
    }

    /// Only as it was when it was found to be surplus.
    pub fn deletion(&self, name: &Name) -> Option<Request> {
        let stored = self.stored.get(name)?;
        let preconditions = json!({"uid": stored.uid, "resourceVersion": stored.resource_version});
        Some(Request::delete(Resource::INCIDENTS, &Key::new(&self.namespace, name), preconditions))
    }
}

impl StoredIncident {
    fn is_labelled(&self, record: &Record) -> bool {
        self.cause_label == record.status.cause && self.spec.root == record.incident.root.reference()
    }

    fn resolved_at(&self) -> Option<Time> {
        let status = self.status.as_ref().filter(|status| status.state == IncidentState::Resolved)?;
        Some(status.resolved_at.unwrap_or(status.started_at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{cluster::Verb, testing::at, wording::Root};

    fn stored(state: &str, summary: &str) -> Value {
        json!({
            "metadata": {"labels": {CAUSE_LABEL: "Unknown"}, "creationTimestamp": at(0)},
            "spec": {"root": {"kind": "Node", "name": "n"}},
            "status": {"state": state, "cause": "Unknown", "summary": summary, "startedAt": at(0)},
        })
    }

    fn journal_of(name: &Name, object: &Value) -> Journal {
        let (mut journal, incident) = (Journal::default(), VolumeIncident::deserialize(object).unwrap());
        journal.inherit(name, Root::of(&incident.spec.root), incident.status.unwrap(), Vec::new(), at(0));
        journal
    }

    #[test]
    fn an_incident_that_never_rests_is_written_once_a_minute_and_its_end_at_once() {
        let (mut archive, name) = (Archive::default(), Name::new("a"));
        archive.see(&name, &stored("Open", "old"), Origin::List);
        let mut write = |object, second| {
            let journal = journal_of(&name, &object);
            archive.next_write(&name, &journal.records()[&name], at(second)).map(|request| request.verb)
        };
        let writes = (0..3600).filter_map(|second| write(stored("Open", "new"), second)).count();
        assert!((60..=70).contains(&writes), "{writes}");
        assert_eq!([(); 2].map(|()| write(stored("Open", "new"), 3660)), [Some(Verb::Update), None]);
        assert_eq!(write(stored("Resolved", "new"), 3660), Some(Verb::Update));
    }

    #[test]
    fn one_without_a_status_is_cleared_away_and_one_that_we_cannot_read_is_not() {
        let (mut archive, journal) = (Archive::default(), Journal::default());
        let mut unfinished = stored("Open", "");
        unfinished["status"].take();
        archive.see(&Name::new("unfinished"), &unfinished, Origin::List);
        archive.see(&Name::new("later"), &stored("Acknowledged", ""), Origin::List);
        assert!(archive.surplus(&journal, at(30)).is_empty());
        assert_eq!(archive.surplus(&journal, at(90)), ["unfinished"]);
    }

    #[test]
    fn the_answer_to_a_write_does_not_bring_back_what_was_deleted_meanwhile() {
        let (mut archive, name, object) = (Archive::default(), Name::new("a"), stored("Open", ""));
        archive.begin_write(&name);
        archive.see(&name, &object, Origin::Deletion);
        archive.end_write(&name, Some(&object));
        assert!(archive.stored().is_empty());
    }
}
