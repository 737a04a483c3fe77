//! The breaker that halts all remediation while many nodes are failing.

use crate::{
    index::{Index, Lookup},
    kind::Kind,
    model::{Event, Key, Name, Node},
    time::Time,
};
use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

/// How long a deleted Node counts as having just vanished.
const MEMORY: Duration = Duration::from_secs(600);

/// How many nodes are in trouble, of how many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outage {
    pub unready_or_vanished: usize,
    pub nodes: usize,
}

impl Outage {
    pub const MESSAGE: &str =
        "all remediation is halted while more than a fifth of the nodes are unready or have just vanished";

    /// One node alone never halts anything, or a small cluster could not be helped with the loss of one.
    pub fn halts(self) -> bool {
        self.unready_or_vanished > 1 && self.unready_or_vanished * 5 > self.nodes
    }
}

struct Absence {
    seen: Time,
    /// When it vanished, if we or an Event saw that. A Node that was gone when we started may have been for months.
    vanished: Option<Time>,
}

/// What the Node objects no longer show: which have gone, and which were meant to.
#[derive(Default)]
pub struct NodeWatch {
    /// Cordoned or marked for removal while they were still Ready. One that is marked after it fails has still failed.
    retiring: HashSet<Name>,
    absent: HashMap<Name, Absence>,
    pub has_news: bool,
    pub outage: Outage,
}

impl NodeWatch {
    /// After a Node has come, changed or gone.
    pub fn see(&mut self, index: &Index, name: &Name, now: Time) {
        self.has_news = true;
        let was_retiring = self.retiring.remove(name);
        let Some(Node { traits, .. }) = index.get(Kind::Node, &Key::global(name)) else {
            self.absent.insert(name.clone(), Absence { seen: now, vanished: (!was_retiring).then_some(now) });
            return;
        };
        self.absent.remove(name);
        if (traits.cordoned || traits.is_leaving) && (was_retiring || !traits.unready) {
            self.retiring.insert(name.clone());
        }
    }

    /// For a Node that an attachment names, and that may have gone before we started.
    pub fn miss(&mut self, index: &Index, name: &Name, now: Time) {
        self.absent.entry(name.clone()).or_insert_with(|| {
            self.has_news = true;
            let events = index.linked(Lookup::EventsAbout(Kind::Node, Key::global(name)));
            let events = events.filter_map(|key| index.get::<Event>(Kind::Event, key));
            Absence { seen: now, vanished: events.map(|event| event.last.min(now)).max() }
        });
    }

    pub fn gone_since(&self, name: &Name) -> Option<Time> {
        self.absent.get(name).map(|absence| absence.seen)
    }

    /// When time alone next changes the count.
    pub fn next_forgetting(&self) -> Option<Time> {
        self.absent.values().filter_map(|absence| absence.vanished).min().map(|vanished| vanished + MEMORY)
    }

    /// Brings `outage` up to date, and returns whether that began or ended a halt.
    pub fn recount(&mut self, index: &Index, now: Time) -> bool {
        if !std::mem::take(&mut self.has_news) && self.next_forgetting().is_none_or(|due| due > now) {
            return false;
        }
        self.absent.retain(|node, absence| {
            absence.vanished = absence.vanished.filter(|vanished| *vanished + MEMORY > now);
            absence.vanished.is_some() || index.linked(Lookup::AttachmentsOnNode(node.clone())).next().is_some()
        });
        let vanished = self.absent.values().filter(|absence| absence.vanished.is_some()).count();
        let is_retired = |node: &&Node| node.traits.unready && self.retiring.contains(&node.traits.name);
        let nodes = || index.all::<Node>(Kind::Node).filter(|node| !is_retired(node));
        let unready = nodes().filter(|node| node.traits.unready).count();
        let outage = Outage { unready_or_vanished: unready + vanished, nodes: nodes().count() + vanished };
        std::mem::replace(&mut self.outage, outage).halts() != outage.halts()
    }
}
