//! Fills an index from files, and works out what they can be trusted to be complete about.

use super::{
    grounds::Grounds,
    output::note,
    snapshot_scope::SnapshotScope,
    target::Target,
    unplaced::{Unplaced, Waiting},
};
use crate::{
    audit::PodSpecs,
    index::{Index, Logs},
    input::{self, Age, Aside, DumpedEvents, Sink, logs::Ledger},
    kind::Kind,
    model::{Decoder, Extra, Key, Name, Object, Occupants, Record},
    time::Time,
    unshown::NOT_SHOWN,
    walk::{Subject, telling_kinds},
};
use serde::de::IgnoredAny;
use std::{
    collections::{BTreeMap, HashSet},
    io::{IsTerminal, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

pub struct Files<'a> {
    pub index: Index,
    pub redacted: BTreeMap<(Kind, Key), String>,
    pub occupants: Occupants,
    pub newest: Option<Time>,
    pub has_pasted_text: bool,
    ledger: Ledger,
    /// The objects that the target names, or whose labels it selects.
    pub targeted: HashSet<Subject>,
    /// The one namespace that a snapshot was taken for.
    pub only_namespace: Name,
    /// Pasted objects whose times say nothing of how long they have waited.
    pub ageless: HashSet<Subject>,
    pub grounds: Grounds,
    /// Filled only for an audit.
    pub specs: PodSpecs,
    /// A diagnosis falls back on these, until a dump shows anything that could be stuck.
    events: Option<DumpedEvents>,
    /// Manifests that name no namespace, and were filed under `default` for want of one.
    unplaced: HashSet<(Kind, Key)>,
    /// A diagnosis names no namespace that its input does not show. None once they have been placed.
    held: Option<Unplaced>,
    /// Whether `--now` or a dump says when the input was captured.
    knows_now: bool,
    snapshots: Vec<SnapshotScope>,
    namespace: Option<Name>,
    extra: Extra,
    target: Option<&'a Target>,
    next_progress: Option<Instant>,
    shows_progress: bool,
}

impl<'a> Files<'a> {
    pub fn read(
        paths: &[PathBuf],
        namespace: Option<&'a str>,
        now: Option<Time>,
        extra: Extra,
        target: Option<&'a Target>,
    ) -> anyhow::Result<Self> {
        let mut files = Self {
            index: Index::for_files(),
            redacted: BTreeMap::new(),
            occupants: Occupants::default(),
            newest: None,
            has_pasted_text: false,
            ledger: Ledger::default(),
            targeted: HashSet::new(),
            only_namespace: Name::default(),
            snapshots: Vec::new(),
            unplaced: HashSet::new(),
            ageless: HashSet::new(),
            held: (extra == Extra::Newest && namespace.is_none()).then(Unplaced::default),
            grounds: Grounds::default(),
            specs: PodSpecs::default(),
            events: (extra == Extra::Newest).then(DumpedEvents::default),
            knows_now: now.is_some(),
            namespace: namespace.map(Name::new),
            extra,
            target,
            next_progress: std::io::stderr().is_terminal().then(|| Instant::now() + Duration::from_millis(500)),
            shows_progress: false,
        };
        // Pasted text has ages, not times. Beside dumps that were read before it, they count back from those.
        let started = Time::local_now();
        for path in paths {
            let paste_time = now.or(files.newest).unwrap_or(started);
            let had_pasted_text = std::mem::take(&mut files.has_pasted_text);
            let notes = input::read(path, paste_time.timestamp(), &mut files);
            if std::mem::take(&mut files.shows_progress) {
                let _ = write!(std::io::stderr(), "\r\x1b[K");
            }
            notes?.iter().for_each(|line| note(format!("note: {line}")));
            files.newest = files.newest.max(files.has_pasted_text.then_some(paste_time));
            files.has_pasted_text |= had_pasted_text;
        }
        files.place_held().map_err(anyhow::Error::msg)?;
        files.adopt_snapshot_scope();
        files.fall_back_on_events(now.or(files.newest).unwrap_or(started)).map_err(anyhow::Error::msg)?;
        files.adopt_logs(now, started);
        Ok(files)
    }

    fn fall_back_on_events(&mut self, now: Time) -> Result<(), String> {
        let shows_subjects = telling_kinds().any(|kind| shows_volumes(kind) && self.index.coverage.has_any(kind));
        let is_dumped = |kind, namespace: &str, name: &str| {
            self.index.object(kind, &Key::new(&Name::new(namespace), &Name::new(name))).is_some()
        };
        let adds = |events: &DumpedEvents| !shows_subjects && !self.has_pasted_text && !events.are_all_about(is_dumped);
        let Some(events) = self.events.take().filter(adds) else {
            return Ok(());
        };
        // They come back as the rows of a table do, without those about a Pod's predecessors.
        for key in Vec::from_iter(self.index.keys(Kind::Event).cloned()) {
            self.index.apply(Record::gone(Kind::Event, key));
        }
        events.objects(now.timestamp()).iter().try_for_each(|(kind, json)| self.pasted(*kind, json))
    }

    /// Only now is it known which year the dump is of. Where there is none, the logs say what time it is.
    fn adopt_logs(&mut self, now: Option<Time>, started: Time) {
        let ledger = std::mem::take(&mut self.ledger);
        if !ledger.has_logs {
            return;
        }
        if ledger.has_overflowed {
            note("note: the logs have too many errors, so the oldest are left out");
        }
        let unread = ledger.unread();
        let troubles = ledger.finish(now.or(self.newest).unwrap_or(started));
        self.newest = self.newest.or(troubles.iter().filter(|it| it.is_dated).map(|it| it.last()).max());
        self.index.logs = Logs::new(troubles);
        self.index.logs.unread = unread;
    }

    fn place_held(&mut self) -> Result<(), String> {
        let Some(held) = self.held.take().filter(|held| !held.waiting.is_empty()) else { return Ok(()) };
        let namespace = held.namespace_in(&self.index);
        if let Some(namespace) = &namespace {
            note(format!(
                "note: part of the input names no namespace. It is taken to be {namespace}, where the rest has a Pod or \
                 claim of the same name; -n names another"
            ));
        }
        self.namespace = Some(namespace.unwrap_or_else(|| Name::new(NOT_SHOWN)));
        // What names its namespace came from the cluster, and a manifest must not replace it.
        let is_taken = |it: &Waiting| {
            self.decoder(it.kind)
                .object(&it.json)
                .is_ok_and(|record| it.kind != Kind::Event && self.index.object(it.kind, &record.key).is_some())
        };
        let waiting: Vec<_> = held.waiting.into_iter().filter(|it| !is_taken(it)).collect();
        waiting.iter().try_for_each(|Waiting { kind, json, is_pasted }| match is_pasted {
            true => self.pasted(*kind, json),
            false => self.object(*kind, json),
        })
    }

    /// Whether its namespace is our guess, which must not get into a command.
    pub fn is_unplaced(&self, kind: Kind, key: &Key) -> bool {
        self.unplaced.contains(&(kind, key.clone()))
    }

    /// Whether some objects name no namespace, and were so parted from others that name one.
    pub fn is_split(&self) -> bool {
        let is_named = |(_, namespace): &(Kind, Name)| !namespace.is_empty() && *namespace != "default";
        !self.unplaced.is_empty() && self.index.coverage.iter().any(is_named)
    }

    /// A snapshot says what it is complete about. Several together are no more than a dump.
    fn adopt_snapshot_scope(&mut self) {
        self.newest = self.newest.max(self.snapshots.iter().filter_map(|scope| scope.taken_at).max());
        if let [scope] = &self.snapshots[..] {
            self.newest = scope.taken_at.or(self.newest);
            self.index.coverage = scope.coverage();
            self.only_namespace = Name::new(&scope.namespace);
        }
    }

    /// A diagnosis or preflight has no use for these, so they must not set its clock or fail it.
    fn passes_over(&self, kind: Kind) -> bool {
        matches!(self.extra, Extra::Newest | Extra::Occupant) && Kind::AUDITED.contains(&kind)
    }

    fn decoder(&self, kind: Kind) -> Decoder<'_> {
        let fallback = if self.held.is_some() { NOT_SHOWN } else { "default" };
        Decoder { kind, default_namespace: self.namespace.as_deref().unwrap_or(fallback), extra: self.extra }
    }

    /// None for an object that must wait for a namespace.
    fn decode(&mut self, kind: Kind, json: &str, is_pasted: bool) -> Result<Option<Record>, String> {
        let mut record = self.decoder(kind).object(json).map_err(|error| error.to_string())?;
        // It could not be examined, and would pass for healthy. A manifest may lack a name, but it has no status either.
        if record.key.name.is_empty() && matches!(&record.object, Some(Object::Pod(pod)) if pod.startup.is_some()) {
            return Err("this Pod has not started, and has no `metadata.name`; put the name back".into());
        }
        self.newest = self.newest.max(record.newest);
        self.knows_now |= !is_pasted && record.newest.is_some();
        if let Some(held) = self.held.as_mut().filter(|_| record.lacks_namespace) {
            held.hold(&record, json, is_pasted);
            return Ok(None);
        }
        if record.key.name.is_empty() && kind == Kind::Event {
            record.key.name = Name::new(&format!("unnamed-{}", self.index.keys(kind).len()));
        }
        let object = (kind, record.key.clone());
        if !record.lacks_namespace {
            self.unplaced.remove(&object);
        } else if self.namespace.is_none() && kind != Kind::Event && self.index.object(kind, &record.key).is_none() {
            self.unplaced.insert(object);
        }
        let is_targeted = self.target.is_some_and(|target| match target {
            Target::Named(named) => named.kind() == Some(kind) && named.name == record.key.name,
            Target::Labelled(labelled) => labelled.kinds.contains(&kind) && labelled.query.matches(json),
        });
        self.targeted.extend(is_targeted.then(|| Subject { kind, key: record.key.clone() }));
        self.redacted.extend(record.redacted.take().map(|value| ((kind, record.key.clone()), value.to_string())));
        self.occupants.take_from(&mut record);
        Ok(Some(record))
    }
}

/// Beside snapshots alone, Events are still all that tells of Pods and claims.
fn shows_volumes(subject: Kind) -> bool {
    subject != Kind::VolumeSnapshot
}

impl Sink for Files<'_> {
    fn object(&mut self, kind: Kind, json: &str) -> Result<(), String> {
        if kind == Kind::SnapshotScope {
            self.snapshots.push(serde_json::from_str(json).map_err(|_| "the snapshot's first item is damaged")?);
            return Ok(());
        }
        if self.passes_over(kind) {
            self.aside(Aside::OtherKind);
            return serde_json::from_str(json).map(|IgnoredAny| ()).map_err(|_| "it is not well-formed".into());
        }
        let Some(record) = self.decode(kind, json, false)? else { return Ok(()) };
        if self.extra == Extra::Nothing {
            self.specs.note(&record, json);
        }
        if !self.ageless.is_empty() {
            self.ageless.remove(&Subject { kind, key: record.key.clone() });
        }
        if telling_kinds().any(|it| it == kind) {
            self.events.take_if(|_| shows_volumes(kind));
            self.grounds.note_subject(json);
        } else if let (Kind::Event, Some(events)) = (kind, &mut self.events) {
            events.add(json);
        }
        self.index.coverage.set(kind, &record.key.namespace, true);
        self.index.apply(record);
        Ok(())
    }

    fn listed(&mut self, kind: Kind, namespace: Option<&str>) {
        if kind.is_namespaced() == namespace.is_some() && !self.passes_over(kind) {
            self.grounds.has_live_subject |= telling_kinds().any(|it| it == kind);
            self.index.coverage.set(kind, &Name::new(namespace.unwrap_or("")), true);
        }
    }

    fn pasted(&mut self, kind: Kind, json: &str) -> Result<(), String> {
        self.has_pasted_text = true;
        let Some(record) = self.decode(kind, json, true)? else { return Ok(()) };
        // An object from a dump says more than one pieced together from text.
        if kind == Kind::Event || self.index.object(kind, &record.key).is_none() {
            let subject = Subject { kind, key: record.key.clone() };
            self.grounds.pasted.extend((kind != Kind::Event).then(|| subject.clone()));
            let age = Age::of(json);
            if age == Age::NotShown || age == Age::OnlyDates && !self.knows_now {
                self.ageless.insert(subject);
            }
            self.index.apply(record);
        }
        Ok(())
    }

    fn aside(&mut self, aside: Aside) {
        self.grounds.asides.insert(aside);
    }

    fn ledger(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    fn progress(&mut self, source: &str, read: u64, size: Option<u64>) {
        if self.next_progress.is_some_and(|due| Instant::now() >= due) {
            let of = size.map(|size| format!(" of {}", size >> 20)).unwrap_or_default();
            let _ = write!(
                std::io::stderr(),
                "\r\x1b[KReading {}: {}{of} MiB",
                crate::text::shorten(&crate::text::name(source), 50),
                read >> 20
            );
            (self.next_progress, self.shows_progress) = (Some(Instant::now() + Duration::from_millis(100)), true);
        }
    }
}
