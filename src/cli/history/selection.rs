//! Keeps the incidents that were asked for, and counts those that the reader could miss.

use super::{
    query::{Filter, Fit},
    record::{Record, State},
};
use crate::time::Time;
use std::{collections::BTreeSet, time::Duration};

pub struct Selection {
    pub filter: Filter,
    pub shown: Vec<Record>,
    /// The names of those in the period that may fit.
    pub perhaps: Vec<String>,
    /// How many in the period would fit with -A.
    pub elsewhere: usize,
    /// How long ago each ended that fits, or may, but for its age.
    pub older: Vec<Duration>,
    /// The same for those that would also need -A.
    pub older_elsewhere: Vec<Duration>,
    /// The names of those that are not shown, and whose status cannot be read.
    pub unreadable: Vec<String>,
    /// Every namespace that holds an incident.
    pub homes: BTreeSet<String>,
    /// Whether any incident names an object of the target's kind.
    pub has_seen_kind: bool,
}

impl Selection {
    pub fn new(filter: Filter) -> Self {
        let (shown, perhaps, elsewhere, older, older_elsewhere, unreadable, homes, has_seen_kind) = Default::default();
        Self { filter, shown, perhaps, elsewhere, older, older_elsewhere, unreadable, homes, has_seen_kind }
    }

    pub fn offer(&mut self, record: Record, now: Time) {
        self.homes.insert(record.home.clone());
        self.has_seen_kind |= self.filter.target.iter().any(|it| record.objects().any(|object| it.has_kind_of(object)));
        // One that is not known to be over counts as open.
        let age = if let State::Resolved(end, _) = record.state { now.since(end) } else { Duration::ZERO };
        match (self.filter.fit(&record), age > self.filter.since.period) {
            (Fit::Yes, false) => self.shown.push(record),
            _ if record.state == State::Unreadable => self.unreadable.push(record.name),
            (Fit::Perhaps, false) => self.perhaps.push(record.name),
            (Fit::Elsewhere, false) => self.elsewhere += 1,
            (Fit::Yes | Fit::Perhaps, true) => self.older.push(age),
            (Fit::Elsewhere, true) => self.older_elsewhere.push(age),
            (Fit::No, _) => {}
        }
    }

    /// Newest first.
    pub fn sort(&mut self) {
        self.shown.sort_by(|a, b| b.started.cmp(&a.started).then_with(|| a.name.cmp(&b.name)));
    }
}
