//! A stored incident, made safe to print.

use crate::{
    api::{Affected, EarlierCause, IncidentState, IncidentStatus, ObjectRef, Resolution},
    cause::Outlook,
    text,
    time::Time,
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::{collections::BTreeMap, fmt, time::Duration};

pub struct Record {
    pub name: String,
    /// Where it is stored.
    pub home: String,
    pub root: Object,
    pub cause: String,
    pub state: State,
    pub started: Time,
    pub subjects: u32,
    pub workloads: Vec<Object>,
    pub has_more_workloads: bool,
    pub namespaces: Vec<String>,
    earlier_causes: Vec<EarlierCause>,
    /// The whole object, for -o. Text takes a fraction of a `Value`'s memory.
    pub stored: Option<Box<RawValue>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Open(Option<Outlook>),
    /// Open, but nothing has been stuck since then.
    Clearing(Time),
    Resolved(Time, Option<Resolution>),
    /// The controller creates the object first, and writes its status next.
    Unwritten,
    Unreadable,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Object {
    pub kind: String,
    /// Empty if it has none.
    pub namespace: String,
    pub name: String,
}

impl From<&ObjectRef> for Object {
    fn from(stored: &ObjectRef) -> Self {
        let namespace = word(stored.namespace.as_deref().unwrap_or(""));
        Self { kind: word(&stored.kind), namespace, name: word(&stored.name) }
    }
}

impl Object {
    /// With a kind that leaves room in a table.
    pub fn brief(&self) -> String {
        let kind = match &*self.kind {
            "PersistentVolumeClaim" => "PVC",
            "PersistentVolume" => "PV",
            "VolumeAttachment" => "VA",
            kind => kind,
        };
        Self { kind: kind.into(), ..self.clone() }.to_string()
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}{}", self.kind, self.namespace, if self.namespace.is_empty() { "" } else { "/" }, self.name)
    }
}

/// Marks whatever no name or code has, so that a word is neither markup nor wider than it counts.
pub fn word(raw: &str) -> String {
    text::name(raw).replace(|c: char| !c.is_ascii_alphanumeric() && !"-_./:…".contains(c), "\u{fffd}")
}

/// Leaves out the actions, which the timeline tells: a later version may know more of them.
pub fn status(object: &Value) -> Option<IncidentStatus> {
    let fields = object["status"].as_object()?.iter().filter(|(name, _)| *name != "actions");
    let fields = serde::de::value::MapDeserializer::new(fields.map(|(name, value)| (name.as_str(), value)));
    IncidentStatus::deserialize(fields).ok()
}

impl Record {
    pub fn read(object: &Value, keeps_stored: bool) -> Self {
        let metadata = &object["metadata"];
        let word_at = |value: &Value| value.as_str().map_or("?".into(), word);
        let has_status = object["status"].as_object().is_some_and(|fields| !fields.is_empty());
        let bare = Self {
            name: word_at(&metadata["name"]),
            home: word_at(&metadata["namespace"]),
            root: Object::from(&ObjectRef::deserialize(&object["spec"]["root"]).unwrap_or_default()),
            cause: word_at(&metadata["labels"]["volumedoctor.dev/cause"]),
            state: if has_status { State::Unreadable } else { State::Unwritten },
            started: Time::deserialize(&metadata["creationTimestamp"]).unwrap_or_default(),
            subjects: 0,
            workloads: Vec::new(),
            has_more_workloads: false,
            namespaces: Vec::new(),
            earlier_causes: Vec::new(),
            stored: keeps_stored.then(|| serde_json::value::to_raw_value(object).ok()).flatten(),
        };
        let Some(status) = status(object) else { return bare };
        let Affected { subjects, workloads, more_workloads, namespaces, .. } = &status.affected;
        let earlier = |it: &EarlierCause| EarlierCause { cause: word(&it.cause), seconds: it.seconds };
        Self {
            cause: word(&status.cause),
            state: State::of(&status),
            started: status.started_at,
            subjects: *subjects,
            workloads: workloads.iter().map(Object::from).collect(),
            has_more_workloads: *more_workloads,
            namespaces: namespaces.iter().map(|namespace| word(namespace)).collect(),
            earlier_causes: status.earlier_causes.iter().map(earlier).collect(),
            ..bare
        }
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        std::iter::once(&self.root).chain(&self.workloads)
    }

    /// `None` without a status.
    pub fn lasted(&self, now: Time) -> Option<Duration> {
        match self.state {
            State::Open(_) => Some(now.since(self.started)),
            State::Clearing(end) | State::Resolved(end, _) => Some(end.since(self.started)),
            State::Unwritten | State::Unreadable => None,
        }
    }

    /// Each cause once, the latest first, with shares that add up to its duration.
    pub fn time_by_cause(&self, now: Time) -> Vec<(&str, Duration)> {
        let Some(mut rest) = self.lasted(now) else { return Vec::new() };
        let mut earlier = BTreeMap::<&str, Duration>::new();
        for EarlierCause { cause, seconds } in self.earlier_causes.iter().filter(|it| it.cause != self.cause) {
            let share = Duration::from_secs((*seconds).into()).min(rest);
            *earlier.entry(cause).or_default() += share;
            rest -= share;
        }
        std::iter::once((&*self.cause, rest)).chain(earlier).collect()
    }
}

impl State {
    fn of(status: &IncidentStatus) -> Self {
        match (status.state, status.clearing, status.resolved_at) {
            (IncidentState::Open, None, _) => Self::Open(status.outlook),
            (IncidentState::Open, Some(clearing), _) => Self::Clearing(clearing.since),
            (IncidentState::Resolved, _, Some(time)) => Self::Resolved(time, status.resolution),
            (IncidentState::Resolved, _, None) => Self::Unreadable,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Open(_) => "Open",
            Self::Clearing(_) => "Clearing",
            Self::Resolved(_, resolution) => resolution.map_or("Resolved", Resolution::code),
            Self::Unwritten | Self::Unreadable => "?",
        }
    }
}
