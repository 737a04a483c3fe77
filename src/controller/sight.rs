//! Whether the caches are current enough to judge by.

use super::feeds::{Feed, Stream};
use std::{
    collections::BTreeMap,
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
pub enum Health {
    Down,
    /// Forbidden or not served, which waiting does not mend.
    Denied,
    Up,
}

pub struct Sight {
    /// Each one's health, and since when.
    feeds: BTreeMap<Feed, (Health, Instant)>,
    caught_up: Instant,
    patience_ends: Instant,
    last_asked: Instant,
    pub was_ever_synced: bool,
}

impl Sight {
    pub fn new(feeds: &[Feed]) -> Self {
        let now = Instant::now();
        let feeds = feeds.iter().map(|feed| (feed.clone(), (Health::Down, now))).collect();
        Self { feeds, caught_up: now, patience_ends: now, last_asked: now, was_ever_synced: false }
    }

    /// Returns whether that is news.
    pub fn set(&mut self, feed: &Feed, health: Health, now: Instant) -> bool {
        let Some(entry) = self.feeds.get_mut(feed).filter(|(old, _)| *old != health) else { return false };
        let (old, since) = std::mem::replace(entry, (health, now));
        let was_steady = old == Health::Up && now - since >= STEADY;
        if was_steady || feed.stream.is_required() {
            self.patience_ends = now + PATIENCE;
        }
        if health == Health::Up && now < self.patience_ends {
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
        let is_awaited = |(feed, (health, _)): (&Feed, &(Health, Instant))| match health {
            Health::Up => false,
            Health::Denied => feed.stream.is_required(),
            Health::Down => feed.stream.is_required() || now < self.patience_ends,
        };
        if self.feeds.iter().any(is_awaited) {
            return Some(HEARTBEAT);
        }
        self.was_ever_synced |= now >= self.caught_up;
        (now < self.caught_up).then(|| self.caught_up - now)
    }

    pub fn is_up(&self, stream: Stream) -> bool {
        self.feeds.iter().all(|(feed, (health, _))| feed.stream != stream || *health == Health::Up)
    }

    pub fn streams(&self) -> impl Iterator<Item = Stream> {
        self.feeds.keys().map(|feed| feed.stream)
    }
}

#[cfg(test)]
mod tests {
    use super::{Health::*, *};
    use crate::{kind::Kind, model::Name};

    const REQUIRED: Kind = Kind::Pod;
    const OPTIONAL: Kind = Kind::Lease;

    struct Bench {
        sight: Sight,
        now: Instant,
    }

    fn feed(kind: Kind) -> Feed {
        Feed { stream: Stream::Of(kind), namespace: Name::default() }
    }

    impl Bench {
        fn steady() -> Self {
            let mut bench = Self { sight: Sight::new(&[feed(REQUIRED), feed(OPTIONAL)]), now: Instant::now() };
            bench.set(REQUIRED, Up).set(OPTIONAL, Up);
            assert_eq!(bench.blind_seconds(60), 1);
            bench
        }

        fn set(&mut self, kind: Kind, health: Health) -> &mut Self {
            self.sight.set(&feed(kind), health, self.now);
            self
        }

        /// Asks once a second, and counts the answers that said to wait.
        fn blind_seconds(&mut self, out_of: usize) -> usize {
            let mut ask = || {
                self.now += HEARTBEAT;
                self.sight.blind_at(self.now - HEARTBEAT)
            };
            (0..out_of).filter_map(|_| ask()).count()
        }
    }

    #[test]
    fn a_required_watch_is_awaited_for_ever() {
        for health in [Down, Denied] {
            let mut bench = Bench::steady();
            assert_eq!(bench.set(REQUIRED, health).blind_seconds(600), 600);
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
    fn after_a_pause_the_backlog_comes_first() {
        let mut bench = Bench::steady();
        bench.now += Duration::from_secs(30);
        assert_eq!(bench.blind_seconds(60), 1);
    }
}
