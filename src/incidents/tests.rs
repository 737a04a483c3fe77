use super::{journal::MOST_OPEN, *};
use crate::{
    api::{Action, ActionRecord, IncidentStatus, Outcome, Resolution, Scope},
    cause::{Cause, Cause::*, Outlook},
    kind::Kind,
    model::{Key, Name, Uid},
    testing::at,
    time::Time,
    walk::{Incident, Subject},
    wording::Root,
};
use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

const QUIET: i64 = 75;
const NODE: (Cause, &str) = (VolumeHeldByUnreachableNode, "Node/n1");
const CLAIM: (Cause, &str) = (ClaimNotFound, "PersistentVolumeClaim/data");

#[derive(Default)]
struct Present {
    stuck: BTreeMap<Key, Sighting>,
    serving: HashSet<Root>,
    ended: HashSet<Key>,
}

impl Witness for Present {
    fn sighting(&self, key: &Key) -> Option<Sighting> {
        self.stuck.get(key).cloned()
    }

    fn words(&self, _: &Subject, cause: Cause) -> Option<Words> {
        Some(Words { summary: format!("It is {cause}."), first_step: None })
    }

    fn has_ended(&self, subject: &Subject, _: &Uid) -> bool {
        self.ended.contains(&subject.key)
    }

    fn serving(&self, workloads: HashSet<Root>) -> HashSet<Root> {
        &self.serving & &workloads
    }

    fn is_stored_open(&self, _: &Name) -> Option<bool> {
        None
    }
}

struct Bench {
    journal: Journal,
    present: Present,
    now: Time,
}

fn key(name: &str) -> Key {
    Key::new(&Name::new("shop"), &Name::new(name))
}

fn root(path: &str) -> Root {
    let (kind, name) = path.split_once('/').unwrap();
    Root::new(kind, key(name)).unwrap()
}

impl Bench {
    fn new() -> Self {
        Self {
            journal: Journal::new(Duration::ZERO, Duration::from_secs(QUIET as u64)),
            present: Present::default(),
            now: at(0),
        }
    }

    /// Pod `web-1` is of Deployment `web`. One that is stuck already keeps its clock.
    fn stick(&mut self, pod: &str, (cause, at): (Cause, &str)) -> &mut Sighting {
        let since = self.present.stuck.get(&key(pod)).and_then(|old| old.stuck_since).unwrap_or(self.now);
        let sighting = Sighting {
            subject: Subject { kind: Kind::Pod, key: key(pod) },
            uid: Uid::new(pod),
            incident: Incident { cause, root: root(at) },
            workload: root(&format!("Deployment/{}", pod.split('-').next().unwrap())),
            driver: Name::default(),
            outlook: Outlook::NeedsAction,
            stuck_since: Some(since),
            is_leaving: false,
            scope: None,
            digest: fastrand::u64(..),
        };
        self.present.stuck.entry(key(pod)).insert_entry(sighting).into_mut()
    }

    fn with(pods: &[&str], fault: (Cause, &str)) -> Self {
        let mut bench = Self::new();
        pods.iter().for_each(|pod| _ = bench.stick(pod, fault));
        bench.after(1);
        bench
    }

    fn recover(&mut self, pod: &str) -> &mut Self {
        self.present.stuck.remove(&key(pod));
        self
    }

    fn delete(&mut self, pod: &str) -> &mut Self {
        self.journal.note_deletion(&key(pod));
        self.recover(pod)
    }

    fn after(&mut self, seconds: i64) -> &mut Self {
        self.now = self.now.shifted(seconds * 1000);
        self.journal.review(self.present.stuck.keys(), &self.present, self.now);
        assert_eq!(self.journal.open, self.journal.records.values().filter(|it| it.is_open()).count());
        self
    }

    fn until_quiet(&mut self) -> &mut Self {
        self.after(1).after(QUIET)
    }

    fn only(&self) -> &IncidentStatus {
        assert_eq!(self.count(), 1, "{:?}", self.journal.records.keys());
        &self.journal.records.values().next().unwrap().status
    }

    fn count(&self) -> usize {
        self.journal.records.len()
    }

    fn name(&self, pod: &str) -> Name {
        self.journal.incident_of(&key(pod)).unwrap().clone()
    }

    fn status(&self, name: &Name) -> &IncidentStatus {
        &self.journal.records[name].status
    }

    /// Another leader, which finds all stored.
    fn fail_over(&mut self) -> &mut Self {
        let old = std::mem::replace(&mut self.journal, Self::new().journal);
        for (name, record) in &old.records {
            let named = record.members.iter().map(|key| (key.clone(), old.members[key].sighting.clone())).collect();
            self.journal.inherit(name, record.incident.root.clone(), record.status.clone(), named, self.now);
        }
        self
    }

    fn act(&mut self, pod: &str, state: Outcome) -> &mut Self {
        let subject = Subject { kind: Kind::Pod, key: key(pod) }.reference(&Uid::new(pod));
        let record = serde_json::json!({
            "planID": "p", "action": Action::SwitchToRecreate, "target": root("Deployment/web").reference(),
            "subject": subject, "time": self.now, "state": state, "message": state, "undo": "", "approvedBy": "oncall",
        });
        let record: ActionRecord = serde_json::from_value(record).unwrap();
        self.journal.note_actions([("deadlocks", &record, key(pod))].into_iter(), self.now);
        self
    }
}

fn tells(status: &IncidentStatus, phrase: &str) -> bool {
    status.timeline.iter().any(|entry| entry.message.contains(phrase))
}

mod causes;
mod endings;
mod limits;
