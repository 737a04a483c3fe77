//! Events that have expired while their subject is still stuck. They are all that tells of a mount's cause.

use crate::{
    index::Index,
    kind::Kind,
    model::{Event, Key, Record},
    walk::Subject,
};
use std::collections::HashMap;

/// They stay in the index, under its cap on Events.
#[derive(Default)]
pub struct ExpiredEvents(HashMap<Subject, Vec<Key>>);

impl ExpiredEvents {
    /// Whether the record removes an Event that should stay.
    pub fn keeps(&mut self, index: &Index, record: &Record) -> bool {
        let is_removal = record.kind == Kind::Event && record.object.is_none();
        let event = is_removal.then(|| index.get::<Event>(Kind::Event, &record.key)).flatten();
        let Some(event) = event.filter(|event| index.is_about_stuck(event)) else { return false };
        let kept = self.0.entry(Subject { kind: event.kind, key: event.about.clone() }).or_default();
        kept.retain(|key| *key != record.key && index.object(Kind::Event, key).is_some());
        kept.push(record.key.clone());
        true
    }

    /// The Events that can go, if this subject has recovered or gone.
    pub fn release(&mut self, index: &Index, subject: &Subject) -> Vec<Key> {
        let is_over = self.0.contains_key(subject) && !index.may_be_stuck(subject.kind, &subject.key);
        is_over.then(|| self.0.remove(subject)).flatten().unwrap_or_default()
    }
}
