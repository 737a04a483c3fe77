//! List and watch one resource, for ever.
//!
//! kube-runtime's watcher does not say when a broken watch is working again, which is what lets us stop judging while
//! blind. It also fails a whole page for one bad object, and logs that page.

use super::{ApiError, Client, Request};
use crate::model::ListMeta;
use http_body_util::BodyExt;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

/// A server sends a bookmark every minute, so a longer silence may be a dead connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(75);
/// A watch that lasted this long was working, and its end starts the back-off anew.
const PROVEN: Duration = Duration::from_secs(10);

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

    pub fn next(&mut self, error: &ApiError) -> Duration {
        let wait = (Duration::from_millis(500) * (1 << self.failures.min(16))).min(self.ceiling);
        self.failures = self.failures.saturating_add(1);
        wait.mul_f64(0.75 + fastrand::f64() / 4.0).max(error.retry_after())
    }
}

enum Position {
    Unlisted,
    /// It was forbidden or not served. Asking again with a watch spares the server a list each time.
    Denied,
    At(String),
}

/// `lists` bounds how many pages are in memory at once, across all watches.
pub async fn watch(client: Client, list: Request, lists: &Semaphore, mut store: impl Store) {
    let fresh = || Backoff::up_to(Duration::from_secs(15));
    let (mut position, mut backoff) = (Position::Unlisted, fresh());
    loop {
        let started = Instant::now();
        let outcome = match &mut position {
            Position::Denied => {
                client.open(&list.clone().watch().param("timeoutSeconds", "1")).await.map(|_| Some(Position::Unlisted))
            }
            Position::Unlisted => {
                let _permit = lists.acquire().await;
                store.begin_list();
                let version = client.pages(&list, |page| store.page(page)).await;
                version.inspect(|_| store.end_list()).map(|version| Some(Position::At(version)))
            }
            Position::At(version) => follow(&client, &list, version, &mut store).await.map(|()| None),
        };
        let was_watching = matches!(position, Position::At(_))
            && !matches!(outcome, Err(ApiError::TimedOut(_) | ApiError::Unreachable { .. }));
        let is_proven = was_watching && started.elapsed() >= PROVEN;
        if is_proven {
            backoff = fresh();
        }
        let error = match outcome {
            Ok(Some(next)) => {
                position = next;
                continue;
            }
            Ok(None) if is_proven => continue,
            Ok(None) => ApiError::Garbled,
            Err(error) => error,
        };
        match error.code() {
            Some(403 | 404) => position = Position::Denied,
            // 504 is how a server that was restored or lags says that it has not reached our resourceVersion.
            Some(410 | 504) => position = Position::Unlisted,
            _ => {}
        }
        store.down(&error);
        tokio::time::sleep(backoff.next(&error)).await;
    }
}

/// Follows one watch to its orderly end.
async fn follow(client: &Client, list: &Request, version: &mut String, store: &mut impl Store) -> Result<(), ApiError> {
    let seconds = fastrand::u64(240..300);
    let request = list.clone().watch().param("resourceVersion", version).param("allowWatchBookmarks", "true");
    let mut body = client.open(&request.param("timeoutSeconds", &seconds.to_string())).await?;
    store.up();
    let mut pending = Vec::new();
    while let Ok(Some(frame)) = tokio::time::timeout(LONGEST_SILENCE, body.frame()).await {
        let frame = frame.map_err(|_| ApiError::Garbled)?;
        let mut data = frame.data_ref().map_or(&[][..], |data| data);
        while let Some(end) = memchr::memchr(b'\n', data) {
            pending.extend_from_slice(&data[..end]);
            take(&pending, version, store)?;
            pending.clear();
            data = &data[end + 1..];
        }
        pending.extend_from_slice(data);
        // A backlog must not starve the Lease and the probes, which share this thread.
        tokio::task::yield_now().await;
    }
    Ok(())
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
