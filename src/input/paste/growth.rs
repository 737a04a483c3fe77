//! How far a described claim's expansion has got, by its table of conditions or else by its events.

use regex::regex;
use serde_json::{Value, json};

use super::{row::Row, subject::Subject};

/// The kubelet gives its own failures the same reason, on the Pod.
pub fn is_resizers(row: &Row) -> bool {
    row.reason == "VolumeResizeFailed" && regex!("^(?:resize volume |Unable to expand )").is_match(&row.message)
}

/// Empty unless the claim is growing. Their dates are left out: they are on another clock than the events' ages.
pub fn conditions(Subject { description, events, .. }: &Subject<'_>) -> Vec<Value> {
    let row = regex!(
        r"(?x) ^ (Resizing | FileSystemResizePending | ControllerResizeError | NodeResizeError) \ +True
          (?: \ + [A-Z][a-z]{2}, [^+-]+ [+-][0-9]{4} )* \ * (.*)"
    );
    let rows = description.after("Conditions").iter().filter_map(|field| row.captures(field.line));
    let mut conditions: Vec<_> = rows.map(|it| json!({"type": it[1], "status": "True", "message": it[2]})).collect();
    let latest = events.iter().rev().find_map(|event| match event.row.reason.as_str() {
        "VolumeResizeSuccessful" | "FileSystemResizeSuccessful" => Some(None),
        "FileSystemResizeRequired" => Some(Some("FileSystemResizePending")),
        "Resizing" | "VolumeResizeFailed" => Some(Some("Resizing")),
        _ => None,
    });
    let is_asked = events.iter().any(|event| event.row.reason == "ExternalExpanding");
    match latest {
        _ if !conditions.is_empty() => {}
        Some(Some(kind)) => conditions.push(json!({"type": kind, "status": "True"})),
        None if is_asked => conditions.push(json!({"type": "Resizing", "status": "False"})),
        _ => {}
    }
    conditions
}
