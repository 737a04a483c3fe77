//! Keeps a flood of Events from growing memory. Anyone who can create a Pod can cause one.
//!
//! The few that decide a stuck subject's cause are outside the budget, so no flood turns that cause into Unknown.

use crate::{
    messages::{self, Context, Source},
    model::{Event, Key, Object, Signal},
};
use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

const MOST_FOR_ONE_OBJECT: usize = 32;
const MOST_DECIDING: usize = 6;
const MOST_BYTES: usize = 8 << 20;
/// The struct, its name and its entries in the index.
const OVERHEAD: usize = 320;

type Kept<'i> = (&'i Key, &'i Event);

pub struct EventBudget {
    used: usize,
    limit: usize,
    /// What the deciding Events took when it was last overspent.
    spared: usize,
}

impl EventBudget {
    pub const FOR_A_CLUSTER: Self = Self { used: 0, limit: MOST_BYTES, spared: 0 };
    /// Files end, and their Events may all come before their Pods.
    pub const FOR_FILES: Self = Self { used: 0, limit: 32 * MOST_BYTES, spared: 0 };

    pub fn replace(&mut self, old: Option<&Object>, new: Option<&Object>) {
        let of = |object: Option<&Object>| if let Some(Object::Event(event)) = object { cost(event) } else { 0 };
        self.used = self.used + of(new) - of(old);
    }

    pub fn is_overspent(&self) -> bool {
        self.used > self.limit + self.spared
    }

    /// The Events that free a quarter: first those about what is not stuck, then those of the noisiest namespace.
    /// Also returns the budget that holds from then on.
    pub fn surplus<'i>(
        &self,
        events: impl Iterator<Item = Kept<'i>>,
        is_stuck: impl Fn(&Event) -> bool,
    ) -> (Vec<Key>, Self) {
        let (mut of_stuck, mut spare): (Vec<Kept>, Vec<Kept>) = events.partition(|(_, event)| is_stuck(event));
        of_stuck.sort_unstable_by_key(|&(key, event)| (event.kind, &event.about, Reverse(event.last), key));
        for own in of_stuck.chunk_by(|(_, a), (_, b)| (a.kind, &a.about) == (b.kind, &b.about)) {
            let deciding = deciding(own);
            spare.extend(own.iter().filter(|(key, _)| !deciding.contains(key)));
        }
        let mut noise = HashMap::new();
        spare.iter().for_each(|(key, event)| *noise.entry(&key.namespace).or_insert(0) += cost(event));
        spare.sort_by_cached_key(|&(key, event)| {
            // An Event can come just before its Pod. A failure then matters most.
            let rank = (is_stuck(event) || event.signal == Signal::NodeRemoved, !event.message.is_empty());
            (rank, Reverse(noise.get(&key.namespace)), event.last, key)
        });
        let free = |left: &mut usize, (key, event): Kept| {
            (*left > self.limit / 4 * 3).then(|| *left -= cost(event)).map(|()| key.clone())
        };
        let spent = noise.values().sum();
        (spare.into_iter().scan(spent, free).collect(), Self { spared: self.used - spent, ..*self })
    }
}

/// Of one object's Events, the newest first: for each signal and volume the most telling, and then the latest.
fn deciding<'i>(own: &[Kept<'i>]) -> Vec<&'i Key> {
    if let [(only, _)] = own {
        return vec![only];
    }
    let firsts = |events: &[Kept<'i>]| {
        let mut topics = HashSet::new();
        let firsts = events.iter().filter(|(_, it)| topics.insert((it.signal, messages::volume_named(&it.message))));
        Vec::from_iter(firsts.map(|(key, _)| *key))
    };
    let mut by_weight = own.to_vec();
    by_weight.sort_by_cached_key(|(_, event)| {
        // One without a message says that the subject has moved on, and so sets all errors before it aside.
        let Signal::Failure(stage) = event.signal else { return None };
        let context = Context { stage, source: Source::Csi, driver: None, names: &[] };
        Some(Reverse(messages::classify(&event.message, &context).weight))
    });
    let mut seen = HashSet::new();
    firsts(&by_weight).into_iter().chain(firsts(own)).filter(|key| seen.insert(*key)).take(MOST_DECIDING).collect()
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
        index::{DroppedEvents, Index},
        kind::Kind,
        model::{Name, Record},
        testing::{World, at, event, merged, pod, record},
    };
    use serde_json::json;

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
            assert!(index.event_budget.used <= MOST_BYTES + 1000);
        }
        let dropped = DroppedEvents { of_stuck: 0, of_others: 10_001 - index.keys(Kind::Event).len() as u64 };
        assert_eq!(index.dropped_events, dropped);
        assert!(index.all::<Event>(Kind::Event).any(|event| &*event.message == "the one"));
    }

    #[test]
    fn beyond_the_budget_every_stuck_pod_keeps_the_event_that_names_its_cause() {
        let mut world = World::with_volume();
        for name in (0..40).map(|number| format!("app-{number}")) {
            world.objects.push(pod(&name, "node-1"));
            let errors = ["no space left on device", "context deadline exceeded 1", "context deadline exceeded 2"];
            for (number, error) in (0..).zip(errors) {
                let time = json!({"firstTimestamp": at(1100 + number), "lastTimestamp": at(1100 + number)});
                let name_and_time = merged(json!({"metadata": {"name": format!("{name}.{number}")}}), time);
                world.objects.push(merged(event(&name, "FailedMount", error), name_and_time));
            }
        }
        let mut index =
            Index { event_budget: EventBudget { limit: 1000, ..EventBudget::FOR_A_CLUSTER }, ..Index::default() };
        world.objects.iter().for_each(|object| _ = index.apply(record(object)));
        let count = |text| index.all::<Event>(Kind::Event).filter(|event| event.message.contains(text)).count();
        assert_eq!([count("no space"), count("exceeded 2")], [40, 40]);
        assert!(count("exceeded 1") <= 3, "the repeats are within the budget");
        assert_eq!(index.dropped_events, DroppedEvents { of_stuck: 40 - count("exceeded 1") as u64, of_others: 0 });
    }

    #[test]
    fn one_object_keeps_only_its_latest_events() {
        let events = (0..100).map(|number| event("app", "FailedMount", &number.to_string()));
        let index = events.fold(World::new(), World::with).index();
        assert_eq!(index.keys(Kind::Event).len(), MOST_FOR_ONE_OBJECT);
    }
}
