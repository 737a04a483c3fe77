//! What changes have left for the workers to do.

use crate::{model::Key, turns::Turns};
use std::mem::take;
use tokio::sync::Notify;

#[derive(Default)]
pub struct Backlog {
    /// Diagnoses that may need a write.
    outdated: Vec<Key>,
    /// Those that have been handed to the publisher.
    pub queue: Turns<Key>,
    needs_remediator: bool,
    needs_reviews: bool,
}

impl Backlog {
    pub fn publish(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.outdated.extend(keys);
    }

    /// Takes every diagnosis, in place of those noted so far.
    pub fn publish_all(&mut self, keys: impl Iterator<Item = Key>) {
        self.outdated = keys.collect();
    }

    pub fn remediate(&mut self) {
        self.needs_remediator = true;
    }

    pub fn review(&mut self) {
        self.needs_reviews = true;
    }

    /// Wakes those two tasks if they have work, and returns the publisher's.
    pub fn hand_out(&mut self, remediator: &Notify, reviews: &Notify) -> Vec<Key> {
        take(&mut self.needs_remediator).then(|| remediator.notify_one());
        take(&mut self.needs_reviews).then(|| reviews.notify_one());
        take(&mut self.outdated)
    }
}
