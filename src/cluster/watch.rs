//! List and watch one resource, for ever.
//!
//! kube-runtime's watcher does not say when a broken watch is working again, which is what lets us stop judging while
//! blind. It also fails a whole page for one bad object, and logs that page.

use super::{
    ApiError, Backoff, Client, Lookout, Request,
    history::{Trail, Witness},
    stale::Stale,
    watch_body::{Event, Events},
};
use crate::model::ListMeta;
use http_body_util::BodyExt;
use kube::client::Body;
use std::{
    cell::RefCell,
    ops::Range,
    rc::Rc,
    time::{Duration, Instant},
};
use tokio::sync::Semaphore;

/// We ask the server to end each watch this soon. On a quiet resource, that end is the only sure sign of life.
const SECONDS: Range<u64> = 50..60;
/// After one that did not end, a watch of this length must get through before another is believed.
const TRIAL_SECONDS: u64 = 2;
/// How long a watch may be silent past its end.
const GRACE: Duration = Duration::from_secs(10);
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

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Unlisted,
    /// It was forbidden or not served. Asking again with a watch spares the server a list each time.
    Denied,
    /// etcd was restored, and the server's cache may not know that.
    Restored,
    /// At the trail's version.
    Following,
    /// The same, after a break in which etcd could have been restored.
    Resuming,
    /// The same, after a watch that never ended.
    OnTrial,
}

/// `lists` bounds how many pages are in memory at once, across all watches.
pub async fn watch(client: Client, list: Request, lookout: &Lookout, lists: &Semaphore, store: impl Store) {
    let (trail, backoff) = (Rc::new(RefCell::new(Trail::new(list.clone()))), Backoff::up_to(LONGEST_WAIT));
    let (position, was_listing) = (Position::Unlisted, false);
    let mut watcher = Watcher { client, list, store, backoff, lookout, lists, trail, position, was_listing };
    let mut known = lookout.alarm();
    loop {
        let alarm = lookout.alarm();
        if watcher.position != Position::Denied {
            if alarm.restores != known.restores {
                (watcher.position, watcher.backoff) = (Position::Restored, Backoff::up_to(LONGEST_WAIT));
                watcher.store.down(&ApiError::Stale(Stale::Restored));
            }
            if alarm.is_buffered {
                watcher.store.down(&ApiError::Stale(Stale::Buffered));
            }
        }
        known = alarm;
        tokio::select! {
            biased;
            () = lookout.differs_from(known) => {}
            () = watcher.step(), if !alarm.is_buffered => {}
        }
    }
}

/// Where to go on from, at once or after an error.
type Outcome = Result<Position, (ApiError, Position)>;

struct Watcher<'w, S> {
    client: Client,
    list: Request,
    store: S,
    backoff: Backoff,
    lookout: &'w Lookout,
    lists: &'w Semaphore,
    trail: Rc<RefCell<Trail>>,
    position: Position,
    was_listing: bool,
}

impl<S: Store> Watcher<'_, S> {
    /// An alarm may drop it at any await.
    async fn step(&mut self) {
        let follows_a_list = std::mem::replace(&mut self.was_listing, self.position == Position::Unlisted);
        let outcome = match self.position {
            Position::Denied => self.probe().await,
            Position::Restored => self.await_cache().await,
            Position::Unlisted => self.list().await,
            Position::Following | Position::Resuming | Position::OnTrial => self.follow().await,
        };
        match outcome {
            Ok(next) => self.position = next,
            Err((error, retry_from)) => {
                self.position = if error.is_denial() { Position::Denied } else { retry_from };
                self.store.down(&error);
                // An old version that has expired says nothing of the server's health. A new one would.
                if error.code() != Some(410) || self.was_listing || follows_a_list {
                    tokio::time::sleep(self.backoff.next(&error)).await;
                }
            }
        }
    }

    async fn probe(&mut self) -> Outcome {
        // It would be from before any restore that happened meanwhile, and report that a second time.
        self.trail.borrow_mut().witness = None;
        let answer = self.client.open(&self.list.clone().watch().param("timeoutSeconds", "1")).await;
        answer.map(|_| Position::Unlisted).map_err(|error| (error, Position::Denied))
    }

    async fn await_cache(&mut self) -> Outcome {
        let trail = self.trail.borrow().clone();
        match trail.is_cache_ahead(&self.client).await {
            Ok(true) => return Err((ApiError::Stale(Stale::CacheAhead), Position::Restored)),
            Err(error) if !error.is_denial() => return Err((error, Position::Restored)),
            _ => self.trail.replace(Trail::new(trail.list)),
        };
        Ok(Position::Unlisted)
    }

    async fn list(&mut self) -> Outcome {
        let _permit = self.lists.acquire().await;
        self.store.begin_list();
        let version = self.client.pages(&self.list, |page| self.store.page(page)).await;
        self.trail.borrow_mut().version = version.map_err(|error| (error, Position::Unlisted))?;
        self.store.end_list();
        self.lookout.note_list(&self.trail);
        Ok(Position::Following)
    }

    /// Follows one watch to its end.
    async fn follow(&mut self) -> Outcome {
        let (trail, restores) = (self.trail.borrow().clone(), self.lookout.alarm().restores);
        let is_trial = self.position == Position::OnTrial;
        let retry_from = if is_trial { Position::OnTrial } else { Position::Resuming };
        let seconds = if is_trial { TRIAL_SECONDS } else { fastrand::u64(SECONDS) };
        let request = self.list.clone().watch().param("resourceVersion", &trail.version);
        let request = request.param("allowWatchBookmarks", "true").param("timeoutSeconds", &seconds.to_string());
        let body = match self.client.open(&request).await {
            Ok(body) => body,
            // 504 is how some servers say that they have not reached our resourceVersion.
            Err(error) if matches!(error.code(), Some(410 | 504)) => return Err((error, Position::Unlisted)),
            Err(error) => return Err((error, retry_from)),
        };
        let opened = Instant::now();
        // A check that fails must not keep us blind. The lookout goes on asking.
        if self.position != Position::Following && trail.is_lost(&self.client).await.unwrap_or(false) {
            self.lookout.report_restore(restores);
            return Ok(Position::Restored);
        }
        let end = self.read(body, opened + Duration::from_secs(seconds)).await;
        let is_proven = opened.elapsed() >= PROVEN && !matches!(end, Err(ApiError::Stale(_)));
        if is_proven {
            self.backoff = Backoff::up_to(LONGEST_WAIT);
        }
        match end {
            Ok(()) if is_proven || is_trial => Ok(Position::Following),
            Ok(()) | Err(ApiError::Interrupted) => Err((ApiError::Interrupted, retry_from)),
            Err(error @ ApiError::Stale(_)) => Err((error, Position::OnTrial)),
            Err(error) if error.code() == Some(429) => Err((error, retry_from)),
            // Watching from the same version would only bring the same line again.
            Err(error) => Err((error, Position::Unlisted)),
        }
    }

    async fn read(&mut self, mut body: Body, ends: Instant) -> Result<(), ApiError> {
        let (opened, mut events) = (Instant::now(), Events::default());
        let mut is_replaying = self.position != Position::OnTrial;
        loop {
            let patience = if is_replaying { LULL } else { ends.saturating_duration_since(Instant::now()) + GRACE };
            let next = tokio::time::timeout(patience, body.frame()).await;
            let is_lull = next.is_err();
            match next {
                Ok(Some(Ok(frame))) => events.feed(frame.data_ref().map_or(&[], |data| data), |it| self.take(it))?,
                Ok(Some(Err(_))) => return Err(ApiError::Interrupted),
                Ok(None) => return Ok(()),
                Err(_) if is_replaying => {}
                Err(_) => return Err(ApiError::Stale(Stale::Overdue)),
            }
            if is_replaying && (is_lull || opened.elapsed() > LONGEST_REPLAY) {
                is_replaying = false;
                self.store.up();
            }
            // A backlog must not starve the Lease and the probes, which share this thread.
            tokio::task::yield_now().await;
        }
    }

    fn take(&mut self, Event { json, stamp, is_change, is_deletion }: Event) {
        if is_change {
            self.store.change(json, is_deletion);
        }
        if stamp.resource_version.is_empty() {
            return;
        }
        self.trail.borrow_mut().version.clone_from(&stamp.resource_version);
        if is_change {
            self.trail.borrow_mut().witness = Some(Witness { stamp, is_deleted: is_deletion });
            self.lookout.note_change(&self.trail);
        }
    }
}
