//! List and watch one resource, for ever.
//!
//! kube-runtime's watcher does not say when a broken watch is working again, which is what lets us stop judging while
//! blind. It also fails a whole page for one bad object, and logs that page.

use super::{ApiError, Client, Request};
use crate::model::ListMeta;
use http_body_util::BodyExt;
use kube::client::Body;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

/// A server sends a bookmark every minute, so a longer silence may be a dead connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(75);
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// A watch that lasted this long was working, and its end starts the back-off anew.
const PROVEN: Duration = Duration::from_secs(10);
/// A watch first replays what we missed. That is over at its first lull, or after this long on a busy resource.
const LULL: Duration = Duration::from_millis(25);
const LONGEST_REPLAY: Duration = Duration::from_secs(3);

pub trait Store {
    /// A list begins, perhaps after another that broke off.
    fn begin_list(&mut self);
    fn page(&mut self, json: &str) -> serde_json::Result<ListMeta>;
    /// Whatever the list did not name is gone.
    fn end_list(&mut self);
    fn change(&mut self, json: &str, deleted: bool);
    /// The store is current, and a watch keeps it so.
    fn up(&mut self);
    fn down(&mut self, error: &ApiError);
}

/// Doubles with jitter, up to a ceiling.
pub struct Backoff {
    failures: u32,
    ceiling: Duration,
}

impl Backoff {
    pub fn up_to(ceiling: Duration) -> Self {
        Self { failures: 0, ceiling }
    }

    pub fn step(&mut self) -> Duration {
        let wait = (Duration::from_millis(500) * (1 << self.failures.min(16))).min(self.ceiling);
        self.failures = self.failures.saturating_add(1);
        wait.mul_f64(0.75 + fastrand::f64() / 4.0)
    }

    /// A step, or longer if the server asked for that.
    pub fn next(&mut self, error: &ApiError) -> Duration {
        self.step().max(error.retry_after())
    }
}

enum Position {
    Unlisted,
    /// It was forbidden or not served. Asking again with a watch spares the server a list each time.
    Denied,
    At(String),
}

/// `lists` bounds how many pages are in memory at once, across all watches.
pub async fn watch(client: Client, list: Request, lists: &Semaphore, store: impl Store) {
    let mut watcher = Watcher { client, list, store, backoff: Backoff::up_to(LONGEST_WAIT) };
    let mut position = Position::Unlisted;
    let mut was_listing = false;
    loop {
        let follows_a_list = std::mem::replace(&mut was_listing, matches!(position, Position::Unlisted));
        let outcome = match position {
            Position::Denied => watcher.probe().await,
            Position::Unlisted => watcher.list(lists).await,
            Position::At(version) => watcher.follow(version).await,
        };
        position = match outcome {
            Ok(next) => next,
            Err((error, retry_from)) => {
                watcher.store.down(&error);
                // An old version that has expired says nothing of the server's health. A new one would.
                if error.code() != Some(410) || was_listing || follows_a_list {
                    tokio::time::sleep(watcher.backoff.next(&error)).await;
                }
                if error.is_denial() { Position::Denied } else { retry_from }
            }
        };
    }
}

/// Where to go on from, at once or after an error.
type Outcome = Result<Position, (ApiError, Position)>;

struct Watcher<S> {
    client: Client,
    list: Request,
    store: S,
    backoff: Backoff,
}

impl<S: Store> Watcher<S> {
    async fn probe(&mut self) -> Outcome {
        let answer = self.client.open(&self.list.clone().watch().param("timeoutSeconds", "1")).await;
        answer.map(|_| Position::Unlisted).map_err(|error| (error, Position::Denied))
    }

    async fn list(&mut self, lists: &Semaphore) -> Outcome {
        let _permit = lists.acquire().await;
        self.store.begin_list();
        let version = self.client.pages(&self.list, |page| self.store.page(page)).await;
        let version = version.map_err(|error| (error, Position::Unlisted))?;
        self.store.end_list();
        Ok(Position::At(version))
    }

    /// Follows one watch to its end.
    async fn follow(&mut self, mut version: String) -> Outcome {
        let request = self.list.clone().watch().param("resourceVersion", &version).param("allowWatchBookmarks", "true");
        let request = request.param("timeoutSeconds", &fastrand::u64(240..300).to_string());
        let body = match self.client.open(&request).await {
            Ok(body) => body,
            // 504 is how a server that was restored or lags says that it has not reached our resourceVersion.
            Err(error) if matches!(error.code(), Some(410 | 504)) => return Err((error, Position::Unlisted)),
            Err(error) => return Err((error, Position::At(version))),
        };
        let opened = Instant::now();
        let end = self.read(body, &mut version).await;
        let is_proven = opened.elapsed() >= PROVEN;
        if is_proven {
            self.backoff = Backoff::up_to(LONGEST_WAIT);
        }
        match end {
            Ok(()) if is_proven => Ok(Position::At(version)),
            Ok(()) | Err(ApiError::Interrupted) => Err((ApiError::Interrupted, Position::At(version))),
            Err(error) if error.code() == Some(429) => Err((error, Position::At(version))),
            // Watching from the same version would only bring the same line again.
            Err(error) => Err((error, Position::Unlisted)),
        }
    }

    async fn read(&mut self, mut body: Body, version: &mut String) -> Result<(), ApiError> {
        let (opened, mut is_replaying, mut pending) = (Instant::now(), true, Vec::new());
        loop {
            let next = tokio::time::timeout(if is_replaying { LULL } else { LONGEST_SILENCE }, body.frame()).await;
            let is_lull = next.is_err();
            match next {
                Ok(Some(Ok(frame))) => {
                    self.take_lines(frame.data_ref().map_or(&[], |data| data), &mut pending, version)?
                }
                Ok(Some(Err(_))) => return Err(ApiError::Interrupted),
                Err(_) if is_replaying => {}
                Ok(None) | Err(_) => return Ok(()),
            }
            if is_replaying && (is_lull || opened.elapsed() > LONGEST_REPLAY) {
                is_replaying = false;
                self.store.up();
            }
            // A backlog must not starve the Lease and the probes, which share this thread.
            tokio::task::yield_now().await;
        }
    }

    /// `pending` holds the start of a line whose end is yet to come.
    fn take_lines(&mut self, mut data: &[u8], pending: &mut Vec<u8>, version: &mut String) -> Result<(), ApiError> {
        while let Some(end) = memchr::memchr(b'\n', data) {
            pending.extend_from_slice(&data[..end]);
            take(pending, version, &mut self.store)?;
            pending.clear();
            data = &data[end + 1..];
        }
        pending.extend_from_slice(data);
        Ok(())
    }
}

fn take(line: &[u8], version: &mut String, store: &mut impl Store) -> Result<(), ApiError> {
    #[derive(Deserialize)]
    struct Line<'a> {
        r#type: &'a str,
        #[serde(borrow)]
        object: &'a RawValue,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Head {
        metadata: ListMeta,
        code: u16,
    }

    if line.trim_ascii().is_empty() {
        return Ok(());
    }
    let Line { r#type, object } = serde_json::from_slice(line).map_err(|_| ApiError::Garbled)?;
    let head: Head = serde_json::from_str(object.get()).unwrap_or_default();
    match r#type {
        "ERROR" => return Err(ApiError::refused(head.code, object.get(), None)),
        "ADDED" | "MODIFIED" | "DELETED" => store.change(object.get(), r#type == "DELETED"),
        _ => {}
    }
    if !head.metadata.resource_version.is_empty() {
        *version = head.metadata.resource_version;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn back_off_grows_to_its_ceiling_and_honours_retry_after() {
        let mut backoff = Backoff::up_to(Duration::from_secs(15));
        let waits: Vec<_> = (0..100).map(|_| backoff.next(&ApiError::Garbled)).collect();
        assert!(waits[..5].is_sorted() && waits[0] >= Duration::from_millis(375));
        assert!(waits[5..].iter().all(|wait| (11..=15).contains(&wait.as_secs())));
        let busy = ApiError::refused(429, "Too many requests", Some(Duration::from_secs(40)));
        assert_eq!(backoff.next(&busy), Duration::from_secs(40));
    }
}
