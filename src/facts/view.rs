//! The rules' only window on the index and the clock. It notes what they read, so that we know when to look again.

use super::{Dependencies, Listing, Seen, SharedFacts};
use crate::{
    cause::Confidence,
    index::{Index, Logs, Lookup},
    kind::Kind,
    model::{Event, Key, Meta, Name, Node, NodeTraits, Slim},
    time::Time,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    hash::Hash,
    rc::Rc,
    time::Duration,
};

pub struct View<'i> {
    index: &'i Index,
    now: Time,
    stuck_after: Duration,
    reads: RefCell<BTreeSet<Lookup>>,
    wake: Cell<Option<Time>>,
    shared: Rc<SharedFacts>,
}

impl<'i> View<'i> {
    pub fn new(index: &'i Index, now: Time, stuck_after: Duration) -> Self {
        Self::sharing(index, now, stuck_after, Rc::default())
    }

    /// With facts that earlier views worked out. The caller answers for their being current.
    pub fn sharing(index: &'i Index, now: Time, stuck_after: Duration, shared: Rc<SharedFacts>) -> Self {
        Self { index, now, stuck_after, reads: RefCell::default(), wake: Cell::default(), shared }
    }

    /// For what is not worth a request: its look-ups go unnoted.
    pub fn at_hand(&self) -> Self {
        Self::new(self.index, self.now, self.stuck_after)
    }

    /// Every look-up that was made, also those that a shared fact hands on only as `Any`.
    pub fn into_lookups(self) -> Vec<Lookup> {
        let own = self.reads.into_inner().into_iter().filter(|it| !matches!(it, Lookup::Any(_)));
        own.chain(self.shared.reads.take()).collect()
    }

    pub fn finish(self) -> Dependencies {
        Dependencies { reads: self.reads.into_inner().into_iter().collect(), wake: self.wake.get() }
    }

    fn note(&self, lookup: Lookup) {
        self.reads.borrow_mut().insert(lookup);
    }

    fn wake_at(&self, moment: Time) {
        self.wake.set(Some(self.wake.get().map_or(moment, |wake| wake.min(moment))));
    }

    /// The answer to a question that many subjects ask. `work_out` can capture nothing, so that the question is all
    /// that the answer depends on, besides what it looks up.
    pub fn shared<Q: Hash + Eq + 'static, V: 'static>(&self, question: Q, work_out: fn(&View, &Q) -> V) -> Rc<V> {
        let fact = self.shared.find(work_out as usize, &question).unwrap_or_else(|| {
            let view = Self::sharing(self.index, self.now, self.stuck_after, self.shared.clone());
            let value = work_out(&view, &question);
            self.shared.keep(work_out as usize, question, value, view.finish())
        });
        self.reads.borrow_mut().extend(fact.dependencies.reads.iter().cloned());
        fact.dependencies.wake.into_iter().for_each(|moment| self.wake_at(moment));
        fact.value.clone()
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

    /// For a node that a walk over all of them has found.
    pub fn traits(&self, name: &Name) -> Option<&'i NodeTraits> {
        self.note(Lookup::All(Kind::Node));
        self.index.get::<Node>(Kind::Node, &Key::global(name)).map(|node| &node.traits)
    }

    /// In the order of their names.
    pub fn list<T: Slim + 'i>(&self, lookup: Lookup) -> Listing<impl Iterator<Item = &'i T> + use<'i, T>> {
        self.note(lookup.clone());
        let (index, kind) = (self.index, lookup.kind());
        let completeness = self.completeness(kind, &lookup.namespace());
        Listing { items: index.linked(lookup).filter_map(move |key| index.get(kind, key)), completeness }
    }

    /// The few that pass a test, of a list that may be long and that many subjects go through.
    pub fn pick<T: Slim + 'static>(
        &self,
        lookup: Lookup,
        test: fn(&T) -> bool,
    ) -> impl Iterator<Item = &'i T> + use<'i, T> {
        let (index, kind) = (self.index, lookup.kind());
        let keys = self.shared((lookup, test), |view, (lookup, test)| {
            view.note(lookup.clone());
            let passes = |key: &&Key| view.index.get(lookup.kind(), key).is_some_and(test);
            Vec::from_iter(view.index.linked(lookup.clone()).filter(passes).cloned())
        });
        (0..keys.len()).filter_map(move |at| index.get(kind, &keys[at]))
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

    /// They are read once, before the rules run, so there is no change to look out for.
    pub fn logs(&self) -> &'i Logs {
        &self.index.logs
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
            self.wake_at(moment);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{STUCK_AFTER, World, at};

    #[test]
    fn answers_about_thousands_of_nodes_are_kept_unless_each_could_be_as_large_as_the_cluster() {
        let index = World::with_volume().index();
        let view = View::new(&index, at(0), STUCK_AFTER);
        let is_kept = |work_out: fn(&View, &u32) -> bool| {
            let first = view.shared(0, work_out);
            (1..5000).for_each(|number| _ = view.shared(number, work_out));
            Rc::ptr_eq(&first, &view.shared(0, work_out))
        };
        assert!(is_kept(|view, _| view.node(&Name::new("node-1")).present().is_some()));
        assert!(!is_kept(|view, _| view.all::<Node>(Kind::Node).completeness.is_some()));
    }

    #[test]
    fn a_shared_fact_is_worked_out_once_and_hands_on_what_it_rests_on() {
        let (index, shared) = (World::with_volume().index(), Rc::<SharedFacts>::default());
        let ask = |node: &str| {
            let view = View::sharing(&index, at(0), STUCK_AFTER, shared.clone());
            let answer =
                view.shared(Name::new(node), |view, node| view.node(node).is_present_and(|_| !view.has_passed(at(9))));
            (answer, view.finish())
        };
        let [(first, _), (second, dependencies), (other, _)] = ["node-1", "node-1", "node-9"].map(ask);
        assert!(Rc::ptr_eq(&first, &second) && *second && !*other);
        let read = Lookup::Object(Kind::Node, Key::global(&Name::new("node-1")));
        assert!(shared.rest_on(&read) && !shared.have_expired(at(8)) && shared.have_expired(at(9)));
        assert_eq!((dependencies.reads, dependencies.wake), (vec![read], Some(at(9))));
    }
}
