//! Keeps a flood of Events from growing memory. Anyone who can create a Pod can cause one.

use super::{Index, Lookup};
use crate::{
    kind::Kind,
    model::{Event, Key, Object},
};

const MOST_FOR_ONE_OBJECT: usize = 32;
pub(super) const MOST_BYTES: usize = 8 << 20;
/// The struct, its name and its entries in the index.
const OVERHEAD: usize = 320;

pub(super) fn cost(object: &Object) -> usize {
    if let Object::Event(event) = object { OVERHEAD + event.message.len() } else { 0 }
}

impl Index {
    /// For files, which end, and whose Events may all come before their Pods.
    pub fn with_room_for_events() -> Self {
        Self { event_budget: 32 * MOST_BYTES, ..Self::default() }
    }

    pub(super) fn trim_events(&mut self, touched: &mut Vec<Lookup>) {
        if let Some(about @ Lookup::EventsAbout(..)) = touched.last().cloned() {
            let keys: Vec<&Key> = self.linked(about).collect();
            if keys.len() > MOST_FOR_ONE_OBJECT {
                let last_seen = |key: &&Key| self.get::<Event>(Kind::Event, key).map(|event| event.last);
                let oldest = keys.into_iter().min_by_key(last_seen).cloned().unwrap_or_default();
                self.replace(Kind::Event, oldest, None);
            }
        }
        if self.event_bytes > self.event_budget {
            self.evict_events(touched);
        }
    }

    /// Frees a quarter of the budget: first the Events of healthy objects, then those of the noisiest namespace.
    fn evict_events(&mut self, touched: &mut Vec<Lookup>) {
        let mut noise = std::collections::HashMap::new();
        for key in self.keys(Kind::Event) {
            *noise.entry(&key.namespace).or_insert(0_usize) += self.object(Kind::Event, key).map_or(0, cost);
        }
        let rank = |key: &Key| {
            let event = self.get::<Event>(Kind::Event, key)?;
            let needed = event.kind == Kind::Node || self.is_troubled(event.kind, &event.about);
            let noise = noise.get(&key.namespace).copied();
            // Events can be listed before their Pods, when every Pod looks healthy. Failures then matter most.
            let rank = if needed { 2 } else { u8::from(!event.message.is_empty()) };
            Some((rank, std::cmp::Reverse(noise), event.last, key.clone()))
        };
        let mut ranked: Vec<_> = self.keys(Kind::Event).filter_map(rank).collect();
        ranked.sort_unstable();
        for (.., key) in ranked {
            if self.event_bytes <= self.event_budget / 4 * 3 {
                break;
            }
            touched.extend(self.replace(Kind::Event, key, None));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cause::Stage,
        model::{Name, Record, Signal},
        testing::{World, at, event, pod},
    };

    #[test]
    fn a_flood_stays_bounded_and_spares_a_stuck_pod_elsewhere() {
        let mut index = World::new().with(pod("app", "node-1")).with(event("app", "FailedMount", "the one")).index();
        for number in 0..10_000 {
            let key = |name: String| Key::new(&Name::new("noisy"), &Name::new(&name));
            let flood = Event {
                kind: Kind::Pod,
                about: key(format!("p{}", number / 2)),
                uid: Default::default(),
                signal: Signal::Failure(Stage::Mount),
                message: "x".repeat(2000).into(),
                first: at(2000),
                last: at(2000),
            };
            index.apply(Record { object: Some(flood.into()), ..Record::gone(Kind::Event, key(format!("e{number}"))) });
            assert!(index.event_bytes <= MOST_BYTES);
        }
        assert!(index.all::<Event>(Kind::Event).any(|event| &*event.message == "the one"));
    }

    #[test]
    fn one_object_keeps_only_its_latest_events() {
        let events = (0..100).map(|number| event("app", "FailedMount", &number.to_string()));
        let index = events.fold(World::new(), World::with).index();
        assert_eq!(index.keys(Kind::Event).len(), MOST_FOR_ONE_OBJECT);
    }
}
