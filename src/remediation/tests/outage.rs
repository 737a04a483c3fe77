//! Which nodes the breaker counts.

use super::*;
use crate::{
    index::Index,
    kind::Kind,
    model::{Key, Name, Record},
};

struct Fleet {
    index: Index,
    watch: NodeWatch,
}

impl Fleet {
    /// Ready nodes `n0` to `n5`.
    fn new() -> Self {
        let mut fleet = Self { index: Index::default(), watch: NodeWatch::default() };
        (0..6).for_each(|number| _ = fleet.sees(&format!("n{number}"), json!({})));
        fleet
    }

    fn sees(&mut self, name: &str, patch: Value) -> &mut Self {
        self.apply(record(&merged(node(name), patch)))
    }

    fn loses(&mut self, name: &str) -> &mut Self {
        self.apply(Record::gone(Kind::Node, Key::global(&Name::new(name))))
    }

    fn apply(&mut self, record: Record) -> &mut Self {
        let name = record.key.name.clone();
        self.index.apply(record);
        self.watch.see(&self.index, &name, at(100));
        self
    }

    /// How many are in trouble, of how many.
    fn count(&mut self, seconds: u64) -> (usize, usize) {
        self.watch.recount(&self.index, at(seconds));
        (self.watch.outage.unready_or_vanished, self.watch.outage.nodes)
    }
}

#[test]
fn a_node_that_fails_or_vanishes_counts_and_is_forgotten_after_ten_minutes() {
    let mut fleet = Fleet::new();
    fleet.sees("n0", unready()).loses("n1").loses("n2");
    assert!(fleet.watch.has_news && fleet.watch.recount(&fleet.index, at(100)));
    assert_eq!((fleet.count(699), fleet.watch.next_forgetting()), ((3, 6), Some(at(700))));
    assert_eq!(fleet.watch.gone_since(&Name::new("n1")), Some(at(100)));
    fleet.sees("n2", json!({}));
    assert!(!fleet.watch.recount(&fleet.index, at(699)) && fleet.watch.recount(&fleet.index, at(700)));
    assert_eq!((fleet.count(700), fleet.watch.gone_since(&Name::new("n1"))), ((1, 5), None));
}

#[test]
fn a_late_recount_still_forgets() {
    let mut fleet = Fleet::new();
    assert_eq!(fleet.loses("n0").loses("n1").count(100), (2, 6));
    assert_eq!(fleet.count(900), (0, 4));
}

#[test]
fn an_orderly_removal_does_not_count() {
    let tainted = |key| json!({"spec": {"taints": [{"key": key, "effect": "NoSchedule"}]}});
    let marks = [
        json!({"spec": {"unschedulable": true}}),
        tainted("ToBeDeletedByClusterAutoscaler"),
        tainted("karpenter.sh/disrupted"),
        deleted_at(50),
    ];
    for mark in marks {
        let down = merged(mark.clone(), unready());
        let mut fleet = Fleet::new();
        assert_eq!(fleet.sees("n0", mark.clone()).count(100), (0, 6));
        assert_eq!(fleet.sees("n0", down.clone()).count(100), (0, 5));
        assert_eq!(fleet.loses("n0").count(100), (0, 5));

        // Marked only once it had failed, or no longer marked.
        assert_eq!(Fleet::new().sees("n0", unready()).sees("n0", down).loses("n0").count(100), (1, 6));
        assert_eq!(Fleet::new().sees("n0", mark).sees("n0", json!({})).loses("n0").count(100), (1, 6));
    }
    assert_eq!(Fleet::new().sees("n0", tainted("gpu")).loses("n0").count(100), (1, 6));
}

#[test]
fn a_node_that_went_before_we_started_counts_only_by_its_event() {
    let missed = |event: Option<Value>| {
        let (mut fleet, name) = (Fleet::new(), Name::new("gone"));
        [attachment("data", "gone")].iter().chain(&event).for_each(|object| _ = fleet.index.apply(record(object)));
        fleet.count(1200);
        fleet.watch.miss(&fleet.index, &name, at(1200));
        fleet.watch.miss(&fleet.index, &name, at(1300));
        (fleet.count(1300), fleet.watch.gone_since(&name))
    };
    assert_eq!(missed(None), ((0, 6), Some(at(1200))));
    assert_eq!(missed(Some(event_about("Node", "gone", "RemovingNode", ""))), ((1, 7), Some(at(1200))));
}
