//! The VolumeDiagnoses in the cluster, and our writes to them.

use super::{
    backlog::Backlog,
    retries::Retries,
    stored::Stored,
    version::{Origin, version},
};
use crate::{
    cluster::{ApiError, Verb},
    model::Key,
};
use serde_json::Value;
use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

#[derive(Default)]
pub struct Diagnoses {
    stored: HashMap<Key, Stored>,
    /// Those with a write in flight. An answer up to this version has been overtaken by a deletion or a list.
    writing: HashMap<Key, Option<u128>>,
    retries: Retries,
}

impl Diagnoses {
    pub fn stored(&self) -> &HashMap<Key, Stored> {
        &self.stored
    }

    pub fn retries(&mut self) -> &mut Retries {
        &mut self.retries
    }

    pub fn see(&mut self, key: &Key, object: &Value, origin: Origin, backlog: &mut Backlog) {
        if self.stored.get(key).is_some_and(|held| origin.is_overtaken(object, &held.resource_version)) {
            return;
        }
        if origin == Origin::Deletion {
            self.writing.entry(key.clone()).and_modify(|overtaken| *overtaken = version(object).max(*overtaken));
            return self.forget(key, backlog);
        }
        let stored = Stored::new(object);
        if stored.approval.is_some() {
            backlog.remediate();
        }
        self.stored.insert(key.clone(), stored);
        backlog.publish([key.clone()]);
    }

    pub fn forget(&mut self, key: &Key, backlog: &mut Backlog) {
        self.stored.remove(key);
        backlog.publish([key.clone()]);
    }

    /// Drops the answers to the writes in flight, and every back-off.
    pub fn start_over(&mut self) {
        self.writing.values_mut().for_each(|overtaken| *overtaken = Some(u128::MAX));
        self.retries = Retries::default();
    }

    pub fn begin_write(&mut self, key: &Key, verb: Verb) {
        self.writing.insert(key.clone(), None);
        self.retries.begin(key, verb, Instant::now());
    }

    /// Takes the answer to a write: what remains of the diagnosis, if anything.
    pub fn end_write(&mut self, key: &Key, verb: Verb, remains: Option<&Value>, backlog: &mut Backlog) {
        self.retries.accepted(key, verb);
        let overtaken = self.writing.remove(key).flatten();
        match remains {
            Some(object) if overtaken < version(object) || overtaken.is_none() => {
                self.see(key, object, Origin::Change, backlog);
            }
            None if overtaken.is_none() => self.forget(key, backlog),
            _ => {}
        }
    }

    /// Returns when to try again, and whether the failure is worth a line in the log.
    pub fn fail_write(&mut self, key: &Key, verb: Verb, error: &ApiError, now: Instant) -> (Duration, bool) {
        self.writing.remove(key);
        self.retries.failed(key, verb, error, now)
    }
}
