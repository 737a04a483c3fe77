//! Gathers what the sections say about each object, and writes the objects and their Events.

use std::collections::HashMap;

use jiff::Timestamp;
use regex::regex;
use serde_json::{Value, json};

use super::clock::{self, Moment};
use super::find::group;
use super::row::{Row, is_about_claim};
use super::sections::Section;
use super::stateful_set::{self, stateful_set};
use super::subject::{Event, Subject};
use super::{growth, pod, storage};
use crate::{input::sink::Age, kind::Kind, unshown};

#[derive(Default)]
struct Subjects<'a> {
    all: Vec<Subject<'a>>,
    /// The first of each kind and name, under no namespace, and each under its own.
    places: HashMap<(Kind, String, Option<String>), usize>,
    unnamed: HashMap<Kind, usize>,
}

pub fn objects(sections: Vec<Section<'_>>, now: Timestamp) -> Vec<(Kind, Value)> {
    let mut subjects = Subjects::default();
    for section in sections {
        subjects.add(section, now);
    }
    let mut objects = Vec::new();
    for mut subject in subjects.all {
        subject.events.sort_by_key(|event| event.last);
        let mut object = match subject.kind {
            Kind::Pod => pod::pod(&subject, now),
            Kind::PersistentVolume => storage::volume(&subject, now),
            Kind::VolumeAttachment => storage::attachment(&subject, now),
            Kind::StatefulSet => match stateful_set(&mut subject, now) {
                Some(set) => set,
                None => continue,
            },
            _ => storage::claim(&subject, now),
        };
        object["age"] = json!(Some(subject.age()).filter(|age| *age != Age::Shown));
        objects.push((subject.kind, object));
        for event in &subject.events {
            objects.push((Kind::Event, subject.event(event, objects.len())));
        }
    }
    objects
}

impl<'a> Subjects<'a> {
    fn add(&mut self, section: Section<'a>, now: Timestamp) {
        let Section { command, mut description, rows, .. } = section;
        let (mut own, mut claims, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let shown = description.kind().or(command.kind.map(Some));
        let (of_sets, events): (Vec<_>, Vec<_>) =
            timed(rows, now).into_iter().partition(|event| stateful_set::named_in(&event.row).is_some());
        let described_in = description.get("Namespace").or(command.namespace);
        for event in of_sets {
            let (name, namespace) = (stateful_set::named_in(&event.row), event.row.namespace.as_deref());
            let subject = self.find(Kind::StatefulSet, namespace.or(described_in), name);
            if shown == Some(None) && description.name() == name {
                subject.description = std::mem::take(&mut description);
            }
            subject.events.push(event);
        }
        for event in events {
            let is_claims = is_about_claim(&event.row.reason) || growth::is_resizers(&event.row);
            match (&event.row.name, event.row.kind) {
                (Some(_), _) => others.push(event),
                _ if is_claims && shown != Some(Some(Kind::PersistentVolumeClaim)) => claims.push(event),
                (None, None | Some(Some(Kind::Pod))) => own.push(event),
                _ => {}
            }
        }
        // The one FailedBinding that is a Pod's.
        own.extend(claims.extract_if(.., |event| event.row.message.starts_with("ephemeral volume ")));
        let is_claim_described = shown.is_none() && own.is_empty() && !claims.is_empty();
        let kind =
            if is_claim_described { Some(Kind::PersistentVolumeClaim) } else { shown.unwrap_or(Some(Kind::Pod)) };
        if is_claim_described {
            own.append(&mut claims);
        }
        let has_substance =
            !own.is_empty() || (shown.is_some() && description.get("Status").or(description.get("Attacher")).is_some());
        if let Some(kind) = kind.filter(|_| has_substance) {
            let (namespace, name) = named_in(&own);
            let name = description.name().or(name).or(command.name);
            let subject = self.find(kind, description.get("Namespace").or(namespace).or(command.namespace), name);
            if subject.description.is_empty() {
                subject.description = description;
            }
            subject.events.append(&mut own);
        }
        if !claims.is_empty() {
            let (namespace, name) = named_in(&claims);
            self.find(Kind::PersistentVolumeClaim, namespace.or(command.namespace), name).events.append(&mut claims);
        }
        others.into_iter().for_each(|event| self.add_named(event, command.namespace));
    }

    fn add_named(&mut self, event: Event, namespace: Option<&str>) {
        let Some(kind) = event.row.kind.flatten() else { return };
        let namespace = named_in(std::slice::from_ref(&event)).0.or(namespace);
        self.find(kind, namespace, event.row.name.as_deref()).events.push(event);
    }

    /// A table without namespaces still belongs with the description of the same name, in whichever order they come.
    fn find(&mut self, kind: Kind, namespace: Option<&str>, name: Option<&str>) -> &mut Subject<'a> {
        let name = name.filter(|name| !name.is_empty()).map_or_else(|| self.next_unnamed(kind), str::to_owned);
        let namespace = namespace.filter(|namespace| !namespace.is_empty()).map(str::to_owned);
        let first = *self.places.entry((kind, name.clone(), None)).or_insert(self.all.len());
        let fits = self.all.get(first).is_none_or(|subject| subject.namespace.is_none());
        let vacant = if fits { first } else { self.all.len() };
        let place = *self.places.entry((kind, name.clone(), namespace.clone())).or_insert(vacant);
        if place == self.all.len() {
            self.all.push(Subject { kind, name, namespace: None, description: Default::default(), events: Vec::new() });
        }
        let subject = &mut self.all[place];
        subject.namespace = subject.namespace.take().or(namespace);
        subject
    }

    fn next_unnamed(&mut self, kind: Kind) -> String {
        unshown::numbered(*self.unnamed.entry(kind).and_modify(|count| *count += 1).or_insert(1))
    }
}

/// Ages are coarse or missing, but rows are printed oldest first: a row that its age does not set apart from the
/// next is put a second before it.
fn timed(rows: Vec<Row>, now: Timestamp) -> Vec<Event> {
    let mut events = Vec::new();
    let mut next: Option<(Option<Timestamp>, Timestamp)> = None;
    for row in rows.into_iter().rev() {
        let times = [row.first, row.last].map(|moment| moment.and_then(|moment: Moment| moment.time(now)));
        let shown = times.into_iter().flatten().max();
        let last = match next {
            Some((next_shown, next)) if shown.is_none() || shown == next_shown => clock::before(next, 1),
            _ => shown.unwrap_or(now),
        };
        next = Some((shown, last));
        events.push(Event { first: times.into_iter().flatten().fold(last, Timestamp::min), last, row });
    }
    events.reverse();
    // kubectl of 2019 and 2020 showed no age for the scheduler's events, which come before all that follows them.
    let mut oldest = now;
    for event in events.iter_mut().rev() {
        if event.row.last == Some(Moment::Unknown) && event.row.reason.contains("Schedul") {
            event.last = event.last.min(clock::before(oldest, 1));
            event.first = event.first.min(event.last);
        }
        oldest = oldest.min(event.first);
    }
    events
}

/// The namespace and name that events give for their own object.
fn named_in(events: &[Event]) -> (Option<&str>, Option<&str>) {
    let named = events.iter().find_map(|event| {
        let message = event.row.message.as_str();
        if let Some(found) = regex!(r#"volumes for pod "([^_(]*)_([^(]*)\("#).captures(message) {
            let (_, [name, namespace]) = found.extract();
            return Some((Some(namespace), name));
        }
        let path = group(message, regex!(r#"Successfully assigned +([^[:space:]]+)|volume for claim "([^"]*)""#))?;
        Some(path.split_once('/').map_or((None, path), |(namespace, name)| (Some(namespace), name)))
    });
    let (namespace, name) = named.unzip();
    let namespace = events.iter().find_map(|event| event.row.namespace.as_deref()).or(namespace.flatten());
    (namespace, name)
}
