//! All that pasted text says about one object.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::clock::{self, Moment};
use super::describe::Description;
use super::find::between;
use super::row::Row;
use crate::input::sink::Age;
use crate::kind::Kind;

pub struct Subject<'a> {
    pub kind: Kind,
    pub name: String,
    pub namespace: Option<String>,
    pub description: Description<'a>,
    /// Oldest first, once all are gathered.
    pub events: Vec<Event>,
}

pub struct Event {
    pub row: Row,
    pub first: Timestamp,
    pub last: Timestamp,
}

impl Subject<'_> {
    fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref().filter(|_| self.kind.is_namespaced())
    }

    /// Dates in a description are on the cluster's clock and ages on ours, so a date counts only without events.
    pub fn metadata(&self, now: Timestamp) -> Value {
        let date = |key| self.description.get(key).and_then(clock::described);
        let status = self.description.get("Status").unwrap_or_default();
        let lasted = between(status, "(lasts ", ')').and_then(Moment::parse).and_then(|moment| moment.time(now));
        let deleted = lasted.or(status.starts_with("Terminating").then_some(now)).or(date("Deletion Timestamp"));
        let oldest = self.events.iter().map(|event| event.first).min();
        let created = oldest.or(date("Start Time")).or(date("Creation Timestamp")).into_iter().chain(deleted).min();
        let finalizers =
            self.description.get("Finalizers").map(|list| list.trim_matches(['[', ']']).split_ascii_whitespace());
        json!({
            "name": self.name,
            "namespace": self.namespace(),
            "creationTimestamp": created.map(clock::written),
            "deletionTimestamp": deleted.map(clock::written),
            "finalizers": finalizers.map(Vec::from_iter),
        })
    }

    pub fn age(&self) -> Age {
        let moments = || self.events.iter().flat_map(|event| [event.row.first, event.row.last]).flatten();
        let status = self.description.get("Status").unwrap_or_default();
        let has_date = |key| self.description.get(key).and_then(clock::described).is_some();
        if status.starts_with("Terminating") {
            return if status.contains("(lasts ") { Age::Shown } else { Age::NotShown };
        }
        if moments().any(|moment| matches!(moment, Moment::SecondsAgo(_))) {
            Age::Shown
        } else if moments().any(|moment| matches!(moment, Moment::At(_)))
            || self.events.is_empty() && ["Start Time", "Creation Timestamp"].into_iter().any(has_date)
        {
            Age::OnlyDates
        } else {
            Age::NotShown
        }
    }

    pub fn event(&self, event: &Event, number: usize) -> Value {
        let row = &event.row;
        let namespace = if self.kind.is_namespaced() { self.namespace() } else { Some("default") };
        json!({
            "metadata": { "name": format!("{}.{number:06}", self.name), "namespace": namespace },
            "involvedObject": { "kind": self.kind.name(), "namespace": self.namespace(), "name": self.name },
            "type": if row.is_warning { "Warning" } else { "Normal" },
            "reason": row.reason,
            "message": row.message,
            "count": row.count.unwrap_or(1).min(i32::MAX.unsigned_abs()),
            "firstTimestamp": clock::written(event.first),
            "lastTimestamp": clock::written(event.last),
            "source": { "component": row.source, "host": row.host },
        })
    }
}
