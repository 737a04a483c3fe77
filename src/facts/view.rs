//! The rules' only window on the index and the clock. It notes what they read, so that we know when to look again.

use super::{Listing, Seen};
use crate::{
    cause::Confidence,
    index::{Index, Lookup},
    kind::Kind,
    model::{Event, Key, Meta, Name, Node, Slim},
    time::Time,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    time::Duration,
};

pub struct View<'i> {
    index: &'i Index,
    now: Time,
    stuck_after: Duration,
    reads: RefCell<BTreeSet<Lookup>>,
    wake: Cell<Option<Time>>,
}

/// What an answer depends on.
#[derive(Default)]
pub struct Dependencies {
    pub reads: Vec<Lookup>,
    /// The next moment at which time alone could change it.
    pub wake: Option<Time>,
}

impl<'i> View<'i> {
    pub fn new(index: &'i Index, now: Time, stuck_after: Duration) -> Self {
        Self { index, now, stuck_after, reads: RefCell::default(), wake: Cell::default() }
    }

    pub fn finish(self) -> Dependencies {
        Dependencies { reads: self.reads.into_inner().into_iter().collect(), wake: self.wake.get() }
    }

    fn note(&self, lookup: Lookup) {
        self.reads.borrow_mut().insert(lookup);
    }

    pub fn get<T: Slim>(&self, kind: Kind, key: &Key) -> Seen<&'i T> {
        if key.name.is_empty() {
            return Seen::Unknown;
        }
        self.note(Lookup::Object(kind, key.clone()));
        let lack = || self.completeness(kind, &key.namespace).map_or(Seen::Unknown, Seen::Absent);
        self.index.get(kind, key).map_or_else(lack, Seen::Present)
    }

    /// An object of a cluster-scoped kind.
    pub fn named<T: Slim>(&self, kind: Kind, name: &Name) -> Seen<&'i T> {
        self.get(kind, &Key::global(name))
    }

    pub fn node(&self, name: &Name) -> Seen<&'i Node> {
        self.named(Kind::Node, name)
    }

    /// In the order of their names.
    pub fn list<T: Slim + 'i>(&self, lookup: Lookup) -> Listing<impl Iterator<Item = &'i T> + use<'i, T>> {
        self.note(lookup.clone());
        let (index, kind) = (self.index, lookup.kind());
        let completeness = self.completeness(kind, &lookup.namespace());
        Listing { items: index.linked(lookup).filter_map(move |key| index.get(kind, key)), completeness }
    }

    /// In no particular order. Of Nodes, use only their traits.
    pub fn all<T: Slim + 'i>(&self, kind: Kind) -> Listing<impl Iterator<Item = &'i T> + use<'i, T>> {
        self.note(Lookup::All(kind));
        Listing { items: self.index.all(kind), completeness: self.completeness(kind, &Name::default()) }
    }

    /// The Events about this very object, and not an earlier one of its name.
    pub fn events(&self, kind: Kind, meta: &Meta) -> Listing<Vec<&'i Event>> {
        self.list::<Event>(Lookup::EventsAbout(kind, meta.key.clone())).filter(|it| !it.uid.contradicts(&meta.uid))
    }

    /// The namespace is empty for the whole cluster.
    pub(super) fn completeness(&self, kind: Kind, namespace: &Name) -> Option<Confidence> {
        let confidence = if self.index.coverage.is_whole { Confidence::Confirmed } else { Confidence::Likely };
        self.knows(kind, namespace).then_some(confidence)
    }

    /// Whether the kind is read there at all. Unlike a look-up, it has nothing fetched.
    pub fn knows(&self, kind: Kind, namespace: &Name) -> bool {
        self.index.coverage.has(kind, namespace)
    }

    /// Whether the objects came whole from an API server, at the time of this look.
    pub fn is_whole(&self) -> bool {
        self.index.coverage.is_whole
    }

    pub fn knows_all(&self, kind: Kind) -> bool {
        self.knows(kind, &Name::default())
    }

    pub fn knows_any(&self, kind: Kind) -> bool {
        self.index.coverage.has_any(kind)
    }

    pub fn has_passed(&self, moment: Time) -> bool {
        if self.now < moment {
            self.wake.set(Some(self.wake.get().map_or(moment, |wake| wake.min(moment))));
        }
        self.now >= moment
    }

    /// Whether silence since then has gone on for long enough to mean something.
    pub fn has_lasted(&self, since: Time) -> bool {
        self.has_passed(since + self.stuck_after)
    }

    /// A time from another machine's clock, or the fallback where it lies in our future.
    pub fn plausible(&self, time: Time, fallback: Time) -> Time {
        if self.has_passed(time) { time } else { fallback }
    }
}
