//! The leader's loops over incidents: keep the journal current, and store it.

use super::{announcer::Announcer, feeds::Watched, shared::Controller};
use crate::{
    cluster::{ApiError, Request, Verb},
    model::Name,
};
use futures::future::join3;
use std::time::Duration;
use tokio::sync::Notify;

const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// After a write that was refused. They all go to one namespace, so the next would fare no better.
const REST: Duration = Duration::from_secs(5);
/// Create, label, status.
const MOST_WRITES_IN_A_ROW: usize = 3;

pub async fn run(controller: &Controller) {
    let (announcer, reviewed) = (Announcer::new(controller), Notify::new());
    let reviews = async {
        loop {
            if review(controller, &announcer) {
                reviewed.notify_one();
            }
            tokio::time::sleep(pause(controller)).await;
        }
    };
    let writes = async {
        let mut writer = Writer { controller, is_failing: false };
        loop {
            reviewed.notified().await;
            writer.store_all().await;
        }
    };
    join3(reviews, writes, announcer.send()).await;
}

/// A review takes a few microseconds for each subject and incident, so a millisecond each keeps it to a small share.
fn pause(controller: &Controller) -> Duration {
    let state = controller.state.borrow();
    let reviewed = state.verdicts.tracked().len() + state.journal.records().len();
    Duration::from_millis(reviewed as u64).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
}

/// Returns whether it could.
fn review(controller: &Controller, announcer: &Announcer) -> bool {
    let mut state = controller.state.borrow_mut();
    if !controller.leadership.is_held() {
        state.journal.forget_all();
        state.archive.read_again();
        return false;
    }
    if state.health.blind_for().is_some() || state.verdicts.is_behind() {
        return false;
    }
    let has_moved = state.review_incidents(controller.client.now());
    announcer.tell(&mut state);
    has_moved.then(|| controller.judge.notify_one());
    true
}

struct Writer<'c> {
    controller: &'c Controller,
    is_failing: bool,
}

impl Writer<'_> {
    async fn store_all(&mut self) {
        let (controller, state) = (self.controller, &self.controller.state);
        let outdated = state.borrow().archive.outdated(&state.borrow().journal);
        for name in outdated {
            self.store(&name).await;
        }
        // A few at a time, so that a clear-out does not hold up a new incident.
        for _ in 0..20 {
            let surplus = state.borrow().archive.surplus(&state.borrow().journal, controller.client.now());
            let deletion = surplus.first().and_then(|name| Some((name, state.borrow().archive.deletion(name)?)));
            let Some((name, request)) = deletion.filter(|_| self.may_write()) else { break };
            if !self.send(name, request).await {
                break;
            }
        }
        state.borrow_mut().tidy_journal();
    }

    fn may_write(&self) -> bool {
        let health = &mut self.controller.state.borrow_mut().health;
        self.controller.leadership.is_held() && health.is_up(Watched::Incidents) && health.blind_for().is_none()
    }

    async fn store(&mut self, name: &Name) {
        for _ in 0..MOST_WRITES_IN_A_ROW {
            let request = self.may_write().then(|| {
                let state = &mut *self.controller.state.borrow_mut();
                let record = state.journal.records().get(name).filter(|it| !state.archive.has(name, it))?;
                state.archive.next_write(name, record, self.controller.client.now())
            });
            let Some(request) = request.flatten() else { return };
            if !self.send(name, request).await {
                return;
            }
        }
    }

    /// Returns whether it was written.
    async fn send(&mut self, name: &Name, request: Request) -> bool {
        let (controller, verb) = (self.controller, request.verb);
        controller.pace.wait_for_slot().await;
        controller.state.borrow_mut().archive.begin_write(name);
        let outcome = controller.write(request).await;
        controller.metrics.wrote_incident(&outcome);
        let remains = match outcome {
            Ok(object) => Some(object).filter(|it| verb != Verb::Delete || it["metadata"]["finalizers"].is_array()),
            Err(error) if error.is_not_found() && verb != Verb::Create => None,
            Err(error) => return self.back_off(name, verb, &error).await,
        };
        self.is_failing = false;
        controller.state.borrow_mut().archive.end_write(name, remains.as_ref());
        true
    }

    async fn back_off(&mut self, name: &Name, verb: Verb, error: &ApiError) -> bool {
        self.controller.pace.heed(error);
        // The watch is about to bring what conflicts.
        if error.code() != Some(409) && !matches!(error, ApiError::NotLeader) {
            if !std::mem::replace(&mut self.is_failing, true) {
                tracing::warn!(incident = %name, "cannot {} the incident; will retry: {error}", verb.name());
            }
            tokio::time::sleep(REST).await;
        }
        false
    }
}
