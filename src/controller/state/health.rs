//! Whether the caches are current enough to judge by.

use crate::{
    controller::feeds::{Feed, Watched},
    kind::Kind,
    model::Key,
};
use std::{
    collections::{BTreeMap, HashSet},
    time::{Duration, Instant},
};

/// Watches that resume replay what they missed, each at its own pace.
const CATCH_UP: Duration = Duration::from_millis(500);
/// How long we wait for an optional watch. Longer than its back-off, so that a break does not hide its kind.
const PATIENCE: Duration = Duration::from_secs(20);
/// An optional watch that broke sooner than this is flapping, and is not waited for again.
const STEADY: Duration = Duration::from_secs(10);
/// The judge asks at least this often.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// Nobody asking for this long means that the process was paused, and that its watches hold a backlog.
const PAUSE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Down,
    /// Forbidden or not served, which waiting does not mend.
    Denied,
    Up,
}

pub struct WatchHealth {
    /// Each one's status, and since when.
    feeds: BTreeMap<Feed, (Status, Instant)>,
    caught_up: Instant,
    patience_ends: Instant,
    last_asked: Instant,
    was_ever_synced: bool,
    /// Objects that exist, but of which we know nothing current.
    undecodable: HashSet<(Kind, Key)>,
}

impl WatchHealth {
    pub fn new(feeds: &[Feed]) -> Self {
        let now = Instant::now();
        let feeds = feeds.iter().map(|feed| (feed.clone(), (Status::Down, now))).collect();
        let (was_ever_synced, undecodable) = Default::default();
        Self { feeds, caught_up: now, patience_ends: now, last_asked: now, was_ever_synced, undecodable }
    }

    /// Returns whether that is news.
    pub fn set(&mut self, feed: &Feed, status: Status, now: Instant) -> bool {
        let Some(entry) = self.feeds.get_mut(feed).filter(|(old, _)| *old != status) else { return false };
        let (old, since) = std::mem::replace(entry, (status, now));
        let was_steady = old == Status::Up && now - since >= STEADY;
        if was_steady || feed.watched.is_required() {
            self.patience_ends = now + PATIENCE;
        }
        if status == Status::Up && now < self.patience_ends {
            self.caught_up = now + CATCH_UP;
        }
        true
    }

    /// `None` if we may judge; otherwise how long to wait before asking again.
    pub fn blind_for(&mut self) -> Option<Duration> {
        self.blind_at(Instant::now())
    }

    fn blind_at(&mut self, now: Instant) -> Option<Duration> {
        if now - std::mem::replace(&mut self.last_asked, now) > PAUSE {
            self.caught_up = now + CATCH_UP;
        }
        let is_awaited = |(feed, (status, _)): (&Feed, &(Status, Instant))| match status {
            Status::Up => false,
            Status::Denied => feed.watched.must_be_allowed(),
            Status::Down => feed.watched.is_required() || now < self.patience_ends,
        };
        if self.feeds.iter().any(is_awaited) {
            return Some(HEARTBEAT);
        }
        self.was_ever_synced |= now >= self.caught_up;
        (now < self.caught_up).then(|| self.caught_up - now)
    }

    pub fn is_up(&self, watched: Watched) -> bool {
        self.feeds.iter().all(|(feed, (status, _))| feed.watched != watched || *status == Status::Up)
    }

    /// Whether it is denied, and we go on all the same.
    pub fn does_without(&self, watched: Watched) -> bool {
        let mut statuses = self.feeds.iter().filter(|(feed, _)| feed.watched == watched).map(|(_, (status, _))| status);
        !watched.must_be_allowed() && statuses.any(|status| *status == Status::Denied)
    }

    pub fn watched(&self) -> impl Iterator<Item = Watched> {
        self.feeds.keys().map(|feed| feed.watched)
    }

    pub fn was_ever_synced(&self) -> bool {
        self.was_ever_synced
    }

    pub fn is_undecodable(&self, kind: Kind, key: &Key) -> bool {
        self.undecodable.contains(&(kind, key.clone()))
    }

    /// Returns whether that is news.
    pub fn note_undecodable(&mut self, kind: Kind, key: &Key) -> bool {
        self.undecodable.insert((kind, key.clone()))
    }

    /// Returns whether it was undecodable until now.
    pub fn note_decoded(&mut self, kind: Kind, key: &Key) -> bool {
        !self.undecodable.is_empty() && self.undecodable.remove(&(kind, key.clone()))
    }

    /// The list will name again whatever is still undecodable.
    pub fn begin_list(&mut self, feed: &Feed) {
        self.undecodable.retain(|(kind, key)| feed.watched != Watched::Of(*kind) || !feed.covers(key));
    }
}

#[cfg(test)]
mod tests {
    use super::{Status::*, *};
    use crate::model::Name;

    const REQUIRED: Kind = Kind::Pod;
    const OPTIONAL: Kind = Kind::Lease;

    struct Bench {
        health: WatchHealth,
        now: Instant,
    }

    fn feed(kind: Kind) -> Feed {
        Feed { watched: Watched::Of(kind), namespace: Name::default() }
    }

    impl Bench {
        fn steady() -> Self {
            let mut bench = Self { health: WatchHealth::new(&[feed(REQUIRED), feed(OPTIONAL)]), now: Instant::now() };
            bench.set(REQUIRED, Up).set(OPTIONAL, Up);
            assert_eq!(bench.blind_seconds(60), 1);
            bench
        }

        fn set(&mut self, kind: Kind, status: Status) -> &mut Self {
            self.health.set(&feed(kind), status, self.now);
            self
        }

        /// Asks once a second, and counts the answers that said to wait.
        fn blind_seconds(&mut self, out_of: usize) -> usize {
            let mut ask = || {
                self.now += HEARTBEAT;
                self.health.blind_at(self.now - HEARTBEAT)
            };
            (0..out_of).filter_map(|_| ask()).count()
        }
    }

    #[test]
    fn a_required_watch_is_awaited_for_ever() {
        for status in [Down, Denied] {
            let mut bench = Bench::steady();
            assert_eq!(bench.set(REQUIRED, status).blind_seconds(600), 600);
            assert_eq!(bench.set(REQUIRED, Up).blind_seconds(60), 1);
        }
    }

    #[test]
    fn an_optional_watch_is_awaited_for_a_while_unless_it_is_denied_or_flaps() {
        assert_eq!(Bench::steady().set(OPTIONAL, Denied).blind_seconds(60), 0);
        let mut bench = Bench::steady();
        assert_eq!(bench.set(OPTIONAL, Down).blind_seconds(60), 20);
        assert_eq!(bench.set(OPTIONAL, Up).blind_seconds(2), 0);
        assert_eq!(bench.set(OPTIONAL, Down).blind_seconds(60), 0);
    }

    #[test]
    fn events_are_awaited_unless_they_are_denied() {
        for (status, seconds) in [(Down, 600), (Denied, 0)] {
            let mut bench = Bench::steady();
            bench.health.feeds.insert(feed(Kind::Event), (Up, bench.now));
            assert_eq!(bench.set(Kind::Event, status).blind_seconds(600), seconds);
            assert_eq!(bench.health.does_without(Watched::Of(Kind::Event)), status == Denied);
        }
    }

    #[test]
    fn after_a_pause_the_backlog_comes_first() {
        let mut bench = Bench::steady();
        bench.now += Duration::from_secs(30);
        assert_eq!(bench.blind_seconds(60), 1);
    }
}
