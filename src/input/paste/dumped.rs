//! Pods and claims from a dump that holds only Events, which shows as much as their table does.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde_json::Value;

use super::clock::Moment;
use super::row::{self, Row};
use super::sections::Section;
use super::{finished, gather};
use crate::kind::Kind;

#[derive(Default)]
pub struct DumpedEvents {
    /// By kind, namespace and name.
    rows: BTreeMap<(Kind, String, String), Vec<Dumped>>,
}

struct Dumped {
    last: Option<Timestamp>,
    uid: Option<String>,
    row: Row,
}

impl DumpedEvents {
    /// Takes an Event of either API.
    pub fn add(&mut self, json: &str) {
        let Ok(event) = serde_json::from_str::<Value>(json) else { return };
        let text = |paths: &[&str]| {
            paths
                .iter()
                .find_map(|path| event.pointer(path)?.as_str().filter(|text| !text.is_empty()))
                .map(str::to_owned)
        };
        let about = |field| text(&[&format!("/involvedObject/{field}"), &format!("/regarding/{field}")]);
        let kind_named = |kind: String| row::kind_named(&kind).or((kind == "StatefulSet").then_some(Kind::StatefulSet));
        let Some((kind, name)) = about("kind").and_then(kind_named).zip(about("name")) else {
            return;
        };
        let namespace = text(&["/metadata/namespace"]).or(about("namespace"));
        // As in a cluster, an Event speaks only of its own namespace.
        if about("namespace").is_some_and(|named| Some(named) != namespace) {
            return;
        }
        let time = |paths| text(paths).and_then(|time| time.parse::<Timestamp>().ok());
        let first =
            time(&["/eventTime", "/firstTimestamp", "/deprecatedFirstTimestamp", "/metadata/creationTimestamp"]);
        let last = time(&["/series/lastObservedTime", "/lastTimestamp", "/deprecatedLastTimestamp"]).or(first);
        let source = text(&["/source/component", "/reportingComponent", "/reportingController"]);
        let row = Row {
            is_warning: event["type"] == "Warning",
            reason: text(&["/reason"]).unwrap_or_default(),
            message: text(&["/message", "/note"]).unwrap_or_default(),
            first: first.map(Moment::At),
            last: last.map(Moment::At),
            namespace: namespace.clone(),
            kind: Some(Some(kind)),
            name: Some(name.clone()),
            host: text(&["/source/host", "/reportingInstance"]).filter(|_| source.as_deref() == Some("kubelet")),
            source,
            count: None,
        };
        let rows = self.rows.entry((kind, namespace.unwrap_or_default(), name)).or_default();
        rows.push(Dumped { last, uid: about("uid"), row });
    }

    /// There are some, and each is about a kind, namespace and name that pass the test.
    pub fn are_all_about(&self, test: impl Fn(Kind, &str, &str) -> bool) -> bool {
        !self.rows.is_empty() && self.rows.keys().all(|(kind, namespace, name)| test(*kind, namespace, name))
    }

    pub fn objects(self, now: Timestamp) -> Vec<super::Object> {
        let sections = self.rows.into_values().map(|mut rows| {
            rows.sort_by_key(|it| it.last);
            // A StatefulSet's new Pod has the name of the old one, and none of its troubles.
            let latest = rows.iter().rev().find_map(|it| it.uid.clone());
            rows.retain(|it| it.uid.is_none() || it.uid == latest);
            Section::of(rows.into_iter().map(|it| it.row).collect())
        });
        gather::objects(sections.collect(), now)
            .into_iter()
            .map(|(kind, object)| (kind, finished(kind, object)))
            .collect()
    }
}
