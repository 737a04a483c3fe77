//! Pieces objects together from what people paste: `kubectl describe`, tables of events, lone messages.
//!
//! Tickets lose indentation and columns, so words and their order decide, not their positions.

mod clock;
mod describe;
mod dumped;
mod find;
mod gather;
mod growth;
mod message;
mod pod;
mod row;
mod sections;
mod stateful_set;
mod storage;
mod subject;
#[cfg(test)]
mod tests;
mod tidy;
mod unread;
mod volumes;

use std::borrow::Cow;

use jiff::Timestamp;
use serde_json::Value;

pub use self::{dumped::DumpedEvents, message::reason_for, row::is_about_claim, tidy::lines};
use crate::kind::Kind;

/// A kind and an object of it as JSON.
pub type Object = (Kind, String);

#[derive(Default)]
pub struct Found {
    pub objects: Vec<Object>,
    pub notes: Vec<String>,
    pub has_unread_fault: bool,
}

/// Whether this line is surely pasted output.
pub fn begins(line: &str) -> bool {
    sections::begins(line)
}

/// Whether it begins a description or a table of events. A message or a ruler may as well be part of a longer error.
pub fn begins_section(line: &str) -> bool {
    describe::is_landmark(line) || row::is_heading(line) && !line.starts_with('-') || row::parse(line).is_some()
}

pub fn is_row(line: &str) -> bool {
    row::parse(line).is_some()
}

/// Whether one of Kubernetes' messages about a volume begins in this line.
pub fn has_message(line: &str) -> bool {
    message::parse(line).is_some()
}

/// Whether it is an age or a time as kubectl prints one.
pub fn is_moment(word: &str) -> bool {
    clock::Moment::parse(word).is_some()
}

/// None if nothing is recognised. `beside_pods` is whether the same source holds real Pods, which lone messages
/// are then taken to be about.
pub fn read(lines: &[Cow<'_, str>], now: Timestamp, beside_pods: bool) -> Option<Found> {
    let sections = sections::split(lines, beside_pods);
    let has_events = sections.iter().flat_map(|section| &section.rows).any(|row| row.kind.is_some());
    let has_unread_fault = unread::has_fault(lines, &sections);

    let objects = gather::objects(sections, now);
    let note = match (objects.is_empty(), has_events) {
        (false, _) => None,
        (true, true) => Some("none of these events is about a Pod or a claim"),
        (true, false) => return None,
    };
    let objects = objects.into_iter().map(|(kind, object)| (kind, finished(kind, object))).collect();
    Some(Found { objects, notes: note.map(str::to_owned).into_iter().collect(), has_unread_fault })
}

fn finished(kind: Kind, mut object: Value) -> String {
    object["apiVersion"] = kind.api_version().into();
    object["kind"] = kind.name().into();
    drop_nulls(&mut object);
    object.to_string()
}

/// The builders write what the text does not show as null, and the API leaves it out.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
