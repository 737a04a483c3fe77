//! Decides what each JSON object of one source is (an object, a list, a watch event) and hands it to the sink.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::bundle::Member;
use super::error::{Error, Fault};
use super::limits::{self, MIB};
use super::sink::{Aside, Sink};
use crate::kind::Kind;

/// What an object's top-level keys say about it.
#[derive(Default)]
pub struct Head {
    pub kind: Option<String>,
    pub api_version: Option<String>,
    pub has_metadata: bool,
    pub has_items: bool,
    pub has_object: bool,
    pub looks_like_event: bool,
}

impl Head {
    /// The kind of a typed list's items; the inner None is a kind that we do not read.
    pub fn item_kind(&self) -> Option<Option<Kind>> {
        let name = self.kind.as_deref()?.strip_suffix("List").filter(|name| !name.is_empty())?;
        Some(Kind::identify(name, self.api_version.as_deref()))
    }
}

/// A list whose items are being read.
#[derive(Default)]
pub struct List {
    /// As [`Head::item_kind`], if that was known before the items.
    pub item_kind: Option<Option<Kind>>,
    /// Items without a kind and their lines, until the list's own kind comes.
    held: Vec<(String, u64)>,
}

pub struct Progress {
    source: String,
    size: Option<u64>,
    read: Rc<Cell<u64>>,
    reported: u64,
}

impl Progress {
    pub fn new(source: &str, size: Option<u64>) -> Self {
        Self { source: super::error::printable(source), size, read: Rc::default(), reported: 0 }
    }

    pub fn counter(&self) -> Rc<Cell<u64>> {
        Rc::clone(&self.read)
    }

    pub fn report(&mut self, sink: &mut dyn Sink) {
        if self.read.get() - self.reported >= MIB as u64 {
            self.reported = self.read.get();
            sink.progress(&self.source, self.reported, self.size);
        }
    }
}

pub struct Objects<'a> {
    sink: &'a mut dyn Sink,
    progress: &'a mut Progress,
    member: Option<Member>,
    /// The latest state of each watched object, since a later event may delete it.
    watched: BTreeMap<(Kind, String), (String, u64)>,
    held_bytes: usize,
    recognised: u64,
    has_pods: bool,
    is_one_page: bool,
}

impl<'a> Objects<'a> {
    pub fn new(sink: &'a mut dyn Sink, progress: &'a mut Progress, member: Option<Member>) -> Self {
        let watched = BTreeMap::new();
        Self { sink, progress, member, watched, held_bytes: 0, recognised: 0, has_pods: false, is_one_page: false }
    }

    pub fn recognised(&self) -> u64 {
        self.recognised
    }

    pub fn has_pods(&self) -> bool {
        self.has_pods
    }

    pub fn note_unread_fault(&mut self) {
        self.sink.aside(Aside::UnreadFault);
    }

    pub fn ledger(&mut self) -> &mut super::logs::Ledger {
        self.sink.ledger()
    }

    pub fn report_progress(&mut self) {
        self.progress.report(self.sink);
    }

    /// Takes one object of `parent`. If it is a list, `own` had its items, and `json` is without them.
    pub fn take(&mut self, head: &Head, json: &str, line: u64, parent: &mut List, own: List) -> Result<(), Error> {
        self.report_progress();
        let member_kind = self.member.as_ref().map(|member| Some(member.kind));
        let is_api_answer = matches!(head.api_version.as_deref(), None | Some("v1" | "meta.k8s.io/v1"));
        let kind = match head.kind.as_deref() {
            Some("Status") if is_api_answer => return Err(Fault::Refusal.at(line)),
            Some("Table") if is_api_answer => return Err(Fault::Table.at(line)),
            Some(name) if name.ends_with("List") => return self.close_list(head, json, line, own),
            Some(_) if head.has_items && !head.has_metadata => return Err(Fault::CutShort(UNENDED_LIST).at(line)),
            Some(name) if is_misspelt(name, head.api_version.as_deref()) => return Err(Fault::Misspelt.at(line)),
            Some(name) => Kind::identify(name, head.api_version.as_deref()),
            None if head.has_items && member_kind.is_some() => return self.close_list(head, json, line, own),
            None if head.has_items => return Err(Fault::CutShort(UNENDED_LIST).at(line)),
            None if head.has_object => return self.watch_event(json, line),
            None if head.looks_like_event && !head.has_metadata => return self.picked_event(json, line),
            None if !head.has_metadata => return Err(Fault::NotKubernetes.at(line)),
            None if head.looks_like_event => Some(Kind::Event),
            None => match parent.item_kind.or(member_kind) {
                Some(kind) => kind,
                None => {
                    check_syntax(json, line)?;
                    parent.held.push((json.to_owned(), line));
                    return self.count_held(json, line);
                }
            },
        };
        // A prefix of a kind's name is all that is left of an object cut off there.
        let is_cut_name = |name: &str| Kind::ALL.iter().any(|kind| kind.name().starts_with(name));
        // A review has no name, so a snapshot's has no metadata.
        if !head.has_metadata
            && head.kind.as_deref().is_some_and(is_cut_name)
            && kind != Some(Kind::SubjectAccessReview)
        {
            return Err(Fault::Lacks("metadata").at(line));
        }
        self.deliver(kind, json, line)
    }

    /// Ends what stands for the list around a top-level value.
    pub fn close_outermost(&mut self, list: &List) -> Result<(), Error> {
        self.recognised += u64::from(self.member.is_some());
        list.held.first().map_or(Ok(()), |(_, line)| Err(Fault::Lacks("kind").at(*line)))
    }

    /// Ends the source, and returns a note if there is one.
    pub fn finish(&mut self) -> Result<Option<String>, Error> {
        for ((kind, _), (json, line)) in std::mem::take(&mut self.watched) {
            self.deliver(Some(kind), &json, line)?;
        }
        if let Some(member) = self.member.as_ref().filter(|_| self.recognised > 0 && !self.is_one_page) {
            self.sink.listed(member.kind, member.namespace.as_deref());
        }
        Ok(self.is_one_page.then(|| "a list has `metadata.continue`, so it may be only one page of several".into()))
    }

    fn close_list(&mut self, head: &Head, json: &str, line: u64, list: List) -> Result<(), Error> {
        let envelope: Value = serde_json::from_str(json).map_err(|error| malformed(&error, line))?;
        if !head.has_items && head.api_version.is_none() {
            return Err(Fault::CutShort("this is the end of a List whose beginning is missing").at(line));
        }
        if !(envelope["items"].is_array() || envelope["items"].is_null()) {
            return Err(Fault::Undecodable("`items` is not a list".into()).at(line));
        }
        for (item, line) in &list.held {
            self.held_bytes -= item.len();
            self.deliver(head.item_kind().ok_or(Fault::Lacks("kind").at(*line))?, item, *line)?;
        }
        self.recognised += 1;
        self.sink.aside(Aside::List);
        if envelope["metadata"]["continue"].as_str().is_some_and(|token| !token.is_empty()) {
            self.is_one_page = true;
        } else if let (Some(Some(kind)), None, true) = (head.item_kind(), &self.member, head.has_items) {
            self.sink.listed(kind, None);
        }
        Ok(())
    }

    fn watch_event(&mut self, json: &str, line: u64) -> Result<(), Error> {
        let event: Value = serde_json::from_str(json).map_err(|error| malformed(&error, line))?;
        let object = &event["object"];
        let (Some(change), Some(name)) = (event["type"].as_str(), object["kind"].as_str()) else {
            return Err(Fault::NotKubernetes.at(line));
        };
        self.recognised += 1;
        let Some(kind) = Kind::identify(name, object["apiVersion"].as_str()).filter(|_| change != "BOOKMARK") else {
            return if change == "ERROR" { Err(Fault::Refusal.at(line)) } else { Ok(()) };
        };
        let key = (kind, name_of(object));
        self.held_bytes -= self.watched.remove(&key).map_or(0, |(earlier, _)| earlier.len());
        if change != "DELETED" {
            let json = object.to_string();
            self.count_held(&json, line)?;
            self.watched.insert(key, (json, line));
        }
        Ok(())
    }

    /// Some fields of an Event, as `jq` picks them. It gets a name that no other Event has, in its object's namespace.
    fn picked_event(&mut self, json: &str, line: u64) -> Result<(), Error> {
        let mut event: Value = serde_json::from_str(json).map_err(|error| malformed(&error, line))?;
        let either = |core: &str, newer: &str| if event[core].is_null() { &event[newer] } else { &event[core] };
        let about = either("involvedObject", "regarding");
        if ![&about["kind"], &about["name"], &event["reason"], either("message", "note")]
            .into_iter()
            .all(Value::is_string)
        {
            return Err(Fault::NotKubernetes.at(line));
        }
        let name = format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(json));
        let mut metadata = json!({ "name": name });
        if let Some(namespace) = about["namespace"].as_str() {
            metadata["namespace"] = namespace.into();
        }
        event["metadata"] = metadata;
        self.deliver(Some(Kind::Event), &event.to_string(), line)
    }

    fn count_held(&mut self, json: &str, line: u64) -> Result<(), Error> {
        self.held_bytes += json.len();
        if self.held_bytes > limits::HELD_BYTES { Err(Fault::TooMuchHeld.at(line)) } else { Ok(()) }
    }

    /// The sink's decoding is the syntax check for the objects that it takes.
    fn deliver(&mut self, kind: Option<Kind>, json: &str, line: u64) -> Result<(), Error> {
        self.recognised += 1;
        let Some(kind) = kind else {
            self.sink.aside(Aside::OtherKind);
            return check_syntax(json, line);
        };
        self.has_pods |= kind == Kind::Pod;
        self.sink.object(kind, json).or_else(|why| check_syntax(json, line).and(Err(Fault::Undecodable(why).at(line))))
    }
}

const UNENDED_LIST: &str = "the list that begins here lacks the `kind: List` that kubectl puts after its items";

/// Skipping `kind: pod` as a kind that we do not read would hide it.
fn is_misspelt(name: &str, api_version: Option<&str>) -> bool {
    let is_meant = |kind: &Kind| {
        kind.name() != name
            && kind.name().eq_ignore_ascii_case(name)
            && Kind::identify(kind.name(), api_version).is_some()
    };
    Kind::ALL.iter().any(is_meant) || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

fn name_of(object: &Value) -> String {
    let parts = ["namespace", "name"].map(|part| object["metadata"][part].as_str());
    parts.into_iter().flatten().collect::<Vec<_>>().join("/")
}

fn check_syntax(json: &str, line: u64) -> Result<(), Error> {
    serde_json::from_str(json).map(|IgnoredAny| ()).map_err(|error| malformed(&error, line))
}

/// A syntax error in JSON that began at `line`. serde_json's syntax errors quote nothing.
pub fn malformed(error: &serde_json::Error, line: u64) -> Error {
    let message = error.to_string();
    let what = message.split(" at line ").next().unwrap_or_default();
    Fault::Json(what.to_owned()).at(line + error.line().saturating_sub(1) as u64)
}
