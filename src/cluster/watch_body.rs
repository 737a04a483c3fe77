//! Splits the body of a watch into its events.

use super::{ApiError, history::Stamp};
use serde::Deserialize;
use serde_json::value::RawValue;

pub struct Event<'a> {
    pub json: &'a str,
    pub stamp: Stamp,
    /// False for a bookmark, which has only a version.
    pub is_change: bool,
    pub is_deletion: bool,
}

#[derive(Default)]
pub struct Events {
    /// The start of a line whose end is yet to come.
    pending: Vec<u8>,
}

impl Events {
    /// Hands each event that `data` completes to `take`. An error event ends that.
    pub fn feed(&mut self, mut data: &[u8], mut take: impl FnMut(Event)) -> Result<(), ApiError> {
        while let Some(end) = memchr::memchr(b'\n', data) {
            self.pending.extend_from_slice(&data[..end]);
            if !self.pending.trim_ascii().is_empty() {
                take(parse(&self.pending)?);
            }
            self.pending.clear();
            data = &data[end + 1..];
        }
        self.pending.extend_from_slice(data);
        Ok(())
    }
}

fn parse(line: &[u8]) -> Result<Event<'_>, ApiError> {
    #[derive(Deserialize)]
    struct Line<'a> {
        r#type: &'a str,
        #[serde(borrow)]
        object: &'a RawValue,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Head {
        metadata: Stamp,
        code: u16,
    }

    let Line { r#type, object } = serde_json::from_slice(line).map_err(|_| ApiError::Garbled)?;
    let (json, is_deletion) = (object.get(), r#type == "DELETED");
    let head: Head = serde_json::from_str(json).unwrap_or_default();
    if r#type == "ERROR" {
        return Err(ApiError::refused(head.code, json, None));
    }
    Ok(Event {
        json,
        stamp: head.metadata,
        is_change: is_deletion || matches!(r#type, "ADDED" | "MODIFIED"),
        is_deletion,
    })
}
