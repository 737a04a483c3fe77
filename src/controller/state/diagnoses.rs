//! The VolumeDiagnoses in the cluster, and our writes to them.

use super::{
    backlog::Backlog,
    stored::Stored,
    version::{Origin, version},
};
use crate::model::Key;
use serde_json::Value;
use std::collections::HashMap;

#[derive(Default)]
pub struct Diagnoses {
    stored: HashMap<Key, Box<Stored>>,
    /// Those with a write in flight. An answer up to this version has been overtaken by a deletion or a list.
    writing: HashMap<Key, Option<u128>>,
    /// The last status that we wrote came back without its incident, as it does from an older CRD.
    pub drops_incidents: bool,
}

impl Diagnoses {
    pub fn stored(&self) -> &HashMap<Key, Box<Stored>> {
        &self.stored
    }

    pub fn is_inherited(&self, key: &Key) -> bool {
        self.stored.get(key).is_some_and(|stored| stored.is_inherited)
    }

    pub fn see(&mut self, key: &Key, object: &Value, origin: Origin, backlog: &mut Backlog) {
        if self.stored.get(key).is_some_and(|held| origin.is_overtaken(object, &held.resource_version)) {
            return;
        }
        if origin == Origin::Deletion {
            self.writing.entry(key.clone()).and_modify(|overtaken| *overtaken = version(object).max(*overtaken));
            return self.forget(key, backlog);
        }
        let mut stored = Stored::new(object);
        stored.is_inherited = self.stored.get(key).map_or(stored.cause.is_some(), |held| held.is_inherited);
        if stored.approval.is_some() {
            backlog.remediate();
        }
        let version = stored.resource_version.clone();
        let old = self.stored.insert(key.clone(), Box::new(stored));
        // The watch repeats the answer to each of our writes.
        let is_echo = origin == Origin::Change && old.is_some_and(|old| old.resource_version == version);
        backlog.publish((!is_echo).then(|| key.clone()));
    }

    pub fn forget(&mut self, key: &Key, backlog: &mut Backlog) {
        self.stored.remove(key);
        backlog.publish([key.clone()]);
    }

    /// Drops the answers to the writes in flight.
    pub fn start_over(&mut self) {
        self.writing.values_mut().for_each(|overtaken| *overtaken = Some(u128::MAX));
    }

    pub fn begin_write(&mut self, key: &Key) {
        self.writing.insert(key.clone(), None);
    }

    /// Takes the answer to a write: what remains of the diagnosis, if anything.
    pub fn end_write(&mut self, key: &Key, remains: Option<&Value>, backlog: &mut Backlog) {
        let overtaken = self.writing.remove(key).flatten();
        match remains {
            Some(object) if overtaken < version(object) || overtaken.is_none() => {
                self.see(key, object, Origin::Change, backlog);
            }
            None if overtaken.is_none() => self.forget(key, backlog),
            _ => {}
        }
    }

    pub fn fail_write(&mut self, key: &Key) {
        self.writing.remove(key);
    }
}
