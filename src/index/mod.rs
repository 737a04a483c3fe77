//! The slim objects of a cluster, with reverse look-ups.

mod coverage;
mod event_budget;
mod logs;
mod lookup;
mod table;

pub use {coverage::Coverage, logs::Logs, lookup::Lookup};

use crate::{
    kind::Kind,
    model::{Event, Key, Object, Record, Slim},
};
use event_budget::EventBudget;
use table::Table;

pub struct Index {
    tables: Vec<Table>,
    event_budget: EventBudget,
    pub coverage: Coverage,
    pub dropped_events: DroppedEvents,
    pub logs: Logs,
}

/// How many there was no room for, by what they were about.
#[derive(Debug, Default, PartialEq)]
pub struct DroppedEvents {
    pub of_stuck: u64,
    pub of_others: u64,
}

impl Default for Index {
    fn default() -> Self {
        let tables = Kind::ALL.iter().map(|kind| Table::new(*kind)).collect();
        let (coverage, dropped_events, logs) = Default::default();
        Self { tables, event_budget: EventBudget::FOR_A_CLUSTER, coverage, dropped_events, logs }
    }
}

impl Index {
    pub fn for_files() -> Self {
        Self { event_budget: EventBudget::FOR_FILES, ..Self::default() }
    }

    /// Stores or removes an object, and returns the look-ups whose answers may have changed.
    pub fn apply(&mut self, record: Record) -> Vec<Lookup> {
        let mut touched = self.replace(record.kind, record.key, record.object);
        if record.kind == Kind::Event {
            self.trim_events(&mut touched);
        }
        touched
    }

    fn trim_events(&mut self, touched: &mut Vec<Lookup>) {
        if let Some(about @ Lookup::EventsAbout(..)) = touched.last().cloned()
            && let Some(oldest) = event_budget::one_too_many(&Vec::from_iter(self.events(self.linked(about))))
        {
            self.drop_event(oldest);
        }
        if self.event_budget.is_overspent() {
            let surplus;
            (surplus, self.event_budget) =
                self.event_budget.surplus(self.events(self.keys(Kind::Event)), |event| self.is_about_stuck(event));
            touched.extend(surplus.into_iter().flat_map(|key| self.drop_event(key)));
        }
    }

    fn drop_event(&mut self, key: Key) -> Vec<Lookup> {
        match self.get(Kind::Event, &key).is_some_and(|event| self.is_about_stuck(event)) {
            true => self.dropped_events.of_stuck += 1,
            false => self.dropped_events.of_others += 1,
        }
        self.replace(Kind::Event, key, None)
    }

    pub fn is_about_stuck(&self, event: &Event) -> bool {
        self.may_be_stuck(event.kind, &event.about)
    }

    fn events<'i>(&'i self, keys: impl Iterator<Item = &'i Key>) -> impl Iterator<Item = (&'i Key, &'i Event)> {
        keys.filter_map(|key| Some((key, self.get(Kind::Event, key)?)))
    }

    fn replace(&mut self, kind: Kind, key: Key, new: Option<Object>) -> Vec<Lookup> {
        let table = &mut self.tables[kind as usize];
        if table.get(&key) == new.as_ref() {
            return Vec::new();
        }
        let old = table.remove(&key);
        let mut touched = vec![Lookup::Any(kind), Lookup::Object(kind, key.clone())];
        if !matches!((&old, &new), (Some(Object::Node(old)), Some(Object::Node(new))) if old.traits == new.traits) {
            touched.push(Lookup::All(kind));
        }
        self.event_budget.replace(old.as_ref(), new.as_ref());
        touched.extend(old.iter().flat_map(|old| Lookup::leading_to(kind, &key, old)));
        if let Some(new) = new {
            touched.extend(Lookup::leading_to(kind, &key, &new));
            table.insert(key, new);
        }
        touched
    }

    pub fn object(&self, kind: Kind, key: &Key) -> Option<&Object> {
        self.tables[kind as usize].get(key)
    }

    pub fn get<T: Slim>(&self, kind: Kind, key: &Key) -> Option<&T> {
        self.object(kind, key).and_then(T::within)
    }

    /// In no particular order.
    pub fn keys(&self, kind: Kind) -> impl ExactSizeIterator<Item = &Key> {
        self.tables[kind as usize].rows().iter().map(|(key, _)| key)
    }

    /// In no particular order.
    pub fn all<'i, T: Slim + 'i>(&'i self, kind: Kind) -> impl Iterator<Item = &'i T> {
        self.tables[kind as usize].rows().iter().filter_map(|(_, object)| T::within(object))
    }

    /// The keys that a reverse look-up leads to, in order.
    pub fn linked(&self, lookup: Lookup) -> impl Iterator<Item = &Key> {
        self.tables[lookup.kind() as usize].linked(lookup)
    }

    /// Whether the object could be stuck at all. It depends on the object alone, and for an attachment on its Node.
    pub fn may_be_stuck(&self, kind: Kind, key: &Key) -> bool {
        match self.object(kind, key) {
            Some(Object::Pod(pod)) => pod.startup.is_some() || pod.meta.is_deleting(),
            Some(Object::Claim(claim)) => {
                claim.request.is_some() || claim.growth.is_some() || claim.lost || claim.meta.is_deleting()
            }
            Some(Object::PersistentVolume(volume)) => {
                volume.meta.is_deleting() || volume.offer.as_ref().is_some_and(|offer| offer.awaits_reclaim)
            }
            Some(Object::Workload(workload)) => workload.shortfall.is_some(),
            Some(Object::Attachment(attachment)) => {
                attachment.meta.is_deleting()
                    || attachment.attach_error.is_some()
                    || self.object(Kind::Node, &Key::global(&attachment.node)).is_none()
            }
            Some(Object::Snapshot(snapshot)) => snapshot.awaited().is_some(),
            _ => false,
        }
    }
}
