//! When a write that failed may be tried again.
//!
//! Each diagnosis backs off by itself. A namespace that fails a kind of write also gets only one such write at a time,
//! so that its admission policy, quota or slow webhook cannot use up what the other namespaces need.

use crate::{
    cluster::{ApiError, Backoff, Verb},
    model::{Key, Name},
};
use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// Between a failure in a namespace and its next write.
const REST: Duration = Duration::from_secs(1);

struct Retry {
    verb: Verb,
    backoff: Backoff,
    due: Instant,
    is_reported: bool,
}

#[derive(Default)]
pub struct Retries {
    diagnoses: HashMap<Key, Retry>,
    /// Until when each failing namespace rests. Each verb counts apart: a quota that stops creation must not delay a
    /// deletion.
    namespaces: HashMap<(Name, Verb), Instant>,
}

impl Retries {
    /// `None` if the write may go now; otherwise when to ask again.
    pub fn wait(&mut self, key: &Key, verb: Verb, now: Instant) -> Option<Duration> {
        if let Some(retry) = self.diagnoses.get(key).filter(|retry| retry.verb == verb && retry.due > now) {
            return Some(retry.due - now);
        }
        let rests = self.namespaces.get(&(key.namespace.clone(), verb)).is_some_and(|until| *until > now);
        rests.then(|| self.put_off(key, verb, Duration::ZERO, now))
    }

    pub fn begin(&mut self, key: &Key, verb: Verb, now: Instant) {
        self.namespaces.entry((key.namespace.clone(), verb)).and_modify(|until| *until = now + LONGEST_WAIT);
    }

    /// The namespace has taken a write, even if only to say that it conflicts.
    pub fn accepted(&mut self, key: &Key, verb: Verb) {
        self.namespaces.remove(&(key.namespace.clone(), verb));
    }

    /// Returns whether the failure is worth a line in the log.
    pub fn failed(&mut self, key: &Key, verb: Verb, error: &ApiError, now: Instant) -> bool {
        self.put_off(key, verb, error.retry_after(), now);
        if error.code() == Some(409) {
            self.accepted(key, verb);
            return false;
        }
        self.namespaces.retain(|_, until| now < *until + 2 * LONGEST_WAIT);
        self.namespaces.insert((key.namespace.clone(), verb), now + REST);
        self.diagnoses.get_mut(key).is_some_and(|retry| !std::mem::replace(&mut retry.is_reported, true))
    }

    /// The diagnosis is as it should be.
    pub fn settled(&mut self, key: &Key) {
        self.diagnoses.remove(key);
    }

    fn put_off(&mut self, key: &Key, verb: Verb, at_least: Duration, now: Instant) -> Duration {
        let first = || Retry { verb, backoff: Backoff::up_to(LONGEST_WAIT), due: now, is_reported: false };
        let retry = self.diagnoses.entry(key.clone()).or_insert_with(first);
        let wait = retry.backoff.step().max(at_least);
        (retry.verb, retry.due) = (verb, now + wait);
        wait
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(namespace: &str, name: &str) -> Key {
        Key::new(&Name::new(namespace), &Name::new(name))
    }

    #[test]
    fn a_failing_namespace_gets_one_write_at_a_time_and_holds_up_no_other() {
        let (mut retries, now) = (Retries::default(), Instant::now());
        retries.failed(&key("strict", "a"), Verb::Create, &ApiError::refused(403, "over quota", None), now);
        assert!(retries.wait(&key("strict", "b"), Verb::Create, now).is_some());
        assert_eq!(retries.wait(&key("strict", "a"), Verb::Delete, now), None);
        assert_eq!(retries.wait(&key("other", "a"), Verb::Create, now), None);

        let later = now + 2 * REST;
        assert_eq!(retries.wait(&key("strict", "b"), Verb::Create, later), None);
        retries.begin(&key("strict", "b"), Verb::Create, later);
        assert!(retries.wait(&key("strict", "c"), Verb::Create, later + 5 * REST).is_some());
        retries.accepted(&key("strict", "b"), Verb::Create);
        assert_eq!(retries.wait(&key("strict", "d"), Verb::Create, later + 5 * REST), None);
    }

    #[test]
    fn a_conflict_delays_only_its_own_diagnosis_and_a_failure_is_reported_once() {
        let (mut retries, now, a) = (Retries::default(), Instant::now(), key("shop", "a"));
        assert!(!retries.failed(&a, Verb::Update, &ApiError::refused(409, "", None), now));
        assert!(retries.wait(&a, Verb::Update, now).is_some());
        assert_eq!(retries.wait(&key("shop", "b"), Verb::Update, now), None);
        assert_eq!([(); 2].map(|()| retries.failed(&a, Verb::Update, &ApiError::Garbled, now)), [true, false]);
    }
}
