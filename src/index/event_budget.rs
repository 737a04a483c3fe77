//! Keeps a flood of Events from growing memory. Anyone who can create a Pod can cause one.

use crate::model::{Event, Key, Object};
use std::{cmp::Reverse, collections::HashMap};

const MOST_FOR_ONE_OBJECT: usize = 32;
const MOST_BYTES: usize = 8 << 20;
/// The struct, its name and its entries in the index.
const OVERHEAD: usize = 320;

type Kept<'i> = (&'i Key, &'i Event);

pub struct EventBudget {
    used: usize,
    limit: usize,
}

impl EventBudget {
    pub const FOR_A_CLUSTER: Self = Self { used: 0, limit: MOST_BYTES };
    /// Files end, and their Events may all come before their Pods.
    pub const FOR_FILES: Self = Self { used: 0, limit: 32 * MOST_BYTES };

    pub fn replace(&mut self, old: Option<&Object>, new: Option<&Object>) {
        let of = |object: Option<&Object>| if let Some(Object::Event(event)) = object { cost(event) } else { 0 };
        self.used = self.used + of(new) - of(old);
    }

    /// Once it is overspent, the Events that free a quarter: first those that are not needed, then those of the
    /// noisiest namespace.
    pub fn surplus<'i>(&self, events: impl Iterator<Item = Kept<'i>>, is_needed: impl Fn(&Event) -> bool) -> Vec<Key> {
        if self.used <= self.limit {
            return Vec::new();
        }
        let (mut events, mut noise) = (Vec::from_iter(events), HashMap::new());
        events.iter().for_each(|(key, event)| *noise.entry(&key.namespace).or_insert(0) += cost(event));
        events.sort_by_cached_key(|&(key, event)| {
            // Events can be listed before their Pods, when every Pod looks healthy. Failures then matter most.
            let rank = if is_needed(event) { 2 } else { u8::from(!event.message.is_empty()) };
            (rank, Reverse(noise.get(&key.namespace)), event.last, key)
        });
        let free = |left: &mut usize, (key, event): Kept| {
            (*left > self.limit / 4 * 3).then(|| *left -= cost(event)).map(|()| key.clone())
        };
        events.into_iter().scan(self.used, free).collect()
    }
}

fn cost(event: &Event) -> usize {
    OVERHEAD + event.message.len()
}

/// Of one object's Events, the oldest if there are too many.
pub fn one_too_many(events: &[Kept]) -> Option<Key> {
    (events.len() > MOST_FOR_ONE_OBJECT).then_some(())?;
    events.iter().min_by_key(|(_, event)| event.last).map(|(key, _)| Key::clone(key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cause::Stage,
        kind::Kind,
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
            assert!(index.event_budget.used <= MOST_BYTES);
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
