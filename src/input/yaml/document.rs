//! One YAML document, fed by the line. A list's items are converted and handed on one by one, so its size is no matter.

use std::collections::HashSet;

use serde_json::Value;

use super::block;
use super::full::{self, Style};
use crate::input::error::{Error, Fault};
use crate::input::objects::{Head, List, Objects};
use crate::input::terminal::indent_of;
use crate::input::text::Text;
use crate::input::{json, limits};

#[derive(Default)]
pub struct Document {
    start: u64,
    keys: HashSet<String>,
    head: Head,
    /// Everything but the items that were handed on.
    rest: Chunk,
    item: Chunk,
    place: Place,
    /// Present once a list was found to split.
    list: Option<List>,
    /// How it began, if not with a key.
    opening: Option<Opening>,
    last_key_is_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Sequence,
    Flow,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Outside,
    BeforeItems,
    InItems {
        indent: usize,
    },
}

impl Document {
    pub fn new(start: u64) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    pub fn takes_keys(&self) -> bool {
        self.opening != Some(Opening::Sequence)
    }

    pub fn takes_entries(&self) -> bool {
        self.last_key_is_open || self.opening == Some(Opening::Sequence)
    }

    pub fn is_about_kubernetes(&self) -> bool {
        self.opening.is_some()
            || ["apiVersion", "kind", "items", "metadata", "spec", "object"].iter().any(|key| self.has(key))
    }

    pub fn lines(&self) -> impl Iterator<Item = (&str, u64)> {
        self.rest.text.lines().zip(self.rest.numbers.iter().copied())
    }

    /// Takes a line at the document's own indentation.
    pub fn push_outer(
        &mut self,
        line: &str,
        key: Option<&str>,
        number: u64,
        objects: &mut Objects<'_>,
    ) -> Result<(), Error> {
        let Some(key) = key else {
            if number == self.start && line.starts_with('-') {
                (self.opening, self.place, self.list) =
                    (Some(Opening::Sequence), Place::BeforeItems, Some(List::default()));
            } else if number == self.start {
                self.opening = Some(Opening::Flow);
            }
            return self.push_inner(line, number, objects);
        };
        self.hand_on_item(objects)?;
        self.place = Place::Outside;
        let value = line.split_once(':').map_or("", |(_, value)| value.split('#').next().unwrap_or_default().trim());
        let word = || Some(value.trim_matches(['"', '\'']).to_owned());
        match key {
            "kind" => self.head.kind = word(),
            "apiVersion" => self.head.api_version = word(),
            "items" if value.is_empty() && self.opening.is_none() => {
                let list = self.list.insert(List::default());
                (list.item_kind, self.place) = (self.head.item_kind(), Place::BeforeItems);
            }
            _ => {}
        }
        self.last_key_is_open = value.is_empty();
        self.keys.insert(key.to_owned());
        self.rest.push(line, number)
    }

    /// Takes any other line.
    pub fn push_inner(&mut self, line: &str, number: u64, objects: &mut Objects<'_>) -> Result<(), Error> {
        let indent = indent_of(line);
        let content = &line[indent..];
        let is_entry = content == "-" || content.starts_with("- ");
        match self.place {
            Place::BeforeItems if is_entry => self.place = Place::InItems { indent },
            Place::BeforeItems if !content.trim().is_empty() && !content.starts_with('#') => {
                self.place = Place::Outside
            }
            Place::InItems { indent: entries } if is_entry && indent == entries => self.hand_on_item(objects)?,
            _ => {}
        }
        if matches!(self.place, Place::InItems { .. }) { &mut self.item } else { &mut self.rest }.push(line, number)
    }

    pub fn finish(mut self, objects: &mut Objects<'_>) -> Result<(), Error> {
        self.hand_on_item(objects)?;
        let is_sequence = self.opening == Some(Opening::Sequence);
        let mut outermost = if is_sequence { self.list.take().unwrap_or_default() } else { List::default() };
        if !self.rest.text.is_empty() {
            let json = self.rest.to_json(Style::Document)?;
            if self.head.kind.as_deref() == Some("Pod") && is_cut_pod(&json) {
                return Err(Fault::Lacks("status.phase").at(self.start));
            }
            json::read_into(&mut Text::whole(json, self.start), objects, &mut outermost, self.list)?;
        }
        objects.close_outermost(&outermost)
    }

    fn hand_on_item(&mut self, objects: &mut Objects<'_>) -> Result<(), Error> {
        let (Some(&line), Some(list)) = (self.item.numbers.first(), &mut self.list) else { return Ok(()) };
        match self.item.to_json(Style::Item) {
            Ok(json) => json::read_into(&mut Text::whole(json, line), objects, list, None)?,
            // An anchor can be used by any later item, so from here on the list is read in one piece.
            Err(Error { fault: Fault::TooManyAliases, .. }) => {
                self.place = Place::Outside;
                self.rest.text.push_str(&self.item.text);
                self.rest.numbers.append(&mut self.item.numbers);
            }
            Err(error) => return Err(error),
        }
        self.item.text.clear();
        self.item.numbers.clear();
        Ok(())
    }
}

/// YAML has no closing bracket, but a Pod that the API server gave out always has a phase, near its end.
fn is_cut_pod(json: &[u8]) -> bool {
    let Ok(pod) = serde_json::from_slice::<Value>(json) else { return false };
    let metadata = &pod["metadata"];
    let is_stored =
        metadata["creationTimestamp"].is_string() && (metadata["resourceVersion"].is_string() || pod["spec"].is_null());
    is_stored
        && !["Pending", "Running", "Succeeded", "Failed", "Unknown"]
            .iter()
            .any(|phase| pod["status"]["phase"] == *phase)
}

/// Lines, and the number of each in the source.
#[derive(Default)]
struct Chunk {
    text: String,
    numbers: Vec<u64>,
}

impl Chunk {
    fn push(&mut self, line: &str, number: u64) -> Result<(), Error> {
        self.numbers.push(number);
        if self.text.len() + line.len() > limits::OBJECT_BYTES || self.numbers.len() > limits::YAML_NODES {
            return Err(Fault::ObjectTooLarge.at(self.numbers[0]));
        }
        self.text.push_str(line);
        self.text.push('\n');
        Ok(())
    }

    fn to_json(&self, style: Style) -> Result<Vec<u8>, Error> {
        if let Some(json) = block::to_json(&self.text) {
            return Ok(json);
        }
        full::to_json(&self.text, style).map_err(|(fault, line)| {
            fault.at(self.numbers.get(line.saturating_sub(1)).or(self.numbers.last()).copied().unwrap_or_default())
        })
    }
}
