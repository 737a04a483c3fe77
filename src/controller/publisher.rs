//! Makes the VolumeDiagnoses in the cluster agree with the verdicts, one write at a time, under a cap.

use super::{
    next_write::{self, Next, SOON, Write},
    notify,
    shared::Controller,
};
use crate::{
    cluster::{ApiError, Verb},
    model::Key,
    turns::Lane,
};
use futures::{
    StreamExt,
    channel::mpsc::UnboundedReceiver,
    future::{join, join_all},
};
use kube::runtime::scheduler::{ScheduleRequest, scheduler};
use std::{
    cell::RefCell,
    collections::HashSet,
    time::{Duration, Instant},
};

const CONCURRENCY: usize = 12;
/// Replacing a diagnosis takes three writes. Many more mean that something rewrites them, such as a webhook.
const MOST_WRITES_IN_A_ROW: usize = 5;

struct Publisher<'c> {
    controller: &'c Controller,
    in_hand: RefCell<HashSet<Key>>,
}

pub async fn run(controller: &Controller, delayed: UnboundedReceiver<ScheduleRequest<Key>>) {
    let publisher = Publisher { controller, in_hand: RefCell::default() };
    let due = scheduler(delayed).for_each(async |key| controller.publish(&mut controller.state.borrow_mut(), key));
    join(due, join_all((0..CONCURRENCY).map(|_| publisher.work()))).await;
}

impl Publisher<'_> {
    async fn work(&self) {
        loop {
            let next = self.controller.state.borrow_mut().backlog.queue.pop();
            let Some((key, lane)) = next else {
                self.controller.publisher.notified().await;
                continue;
            };
            // Whoever has it in hand decides once more before letting go.
            if self.in_hand.borrow_mut().insert(key.clone()) {
                if let Some(delay) = self.publish(&key, lane).await {
                    self.controller.publish_in(key.clone(), delay);
                }
                self.in_hand.borrow_mut().remove(&key);
            }
            tokio::task::yield_now().await;
        }
    }

    /// Writes until the diagnosis is right. Returns when to look at it again.
    async fn publish(&self, key: &Key, lane: Lane) -> Option<Duration> {
        let mut written = 0;
        loop {
            let mut next = self.next(key);
            match next {
                // An Event tells nothing that its diagnosis does not, so every diagnosis goes first.
                Next::Announce(_) if lane != Lane::Last => {
                    self.controller.state.borrow_mut().backlog.queue.push(key.clone(), Lane::Last);
                    return None;
                }
                Next::Write(_) if written == 0 => self.controller.state.borrow_mut().backlog.queue.spend_turn(),
                _ => {}
            }
            // The world may change while we wait for a slot, so decide again after it.
            if matches!(next, Next::Write(_) | Next::Announce(_)) && self.controller.pace.wait_for_slot().await {
                next = self.next(key);
            }
            let write = match next {
                Next::Nothing => return None,
                Next::Later(delay) => return Some(delay),
                Next::Write(write) => *write,
                Next::Announce(event) => {
                    self.controller.state.borrow_mut().verdicts.set_owes_event(key, false);
                    notify::send(self.controller, *event).await;
                    continue;
                }
            };
            let verb = write.request.verb;
            let outcome = match written {
                MOST_WRITES_IN_A_ROW => Err(ApiError::Rewritten),
                _ => self.send(key, write).await,
            };
            if let Err(error) = outcome {
                // The wait is for this kind of write, and another may have become due meanwhile.
                self.back_off(key, verb, &error);
                return Some(SOON);
            }
            written += 1;
        }
    }

    fn next(&self, key: &Key) -> Next {
        let (controller, mut state) = (self.controller, self.controller.state.borrow_mut());
        // Becoming the leader queues everything again.
        if !controller.leadership.is_held() {
            return Next::Nothing;
        }
        if let Some(wait) = state.health.blind_for() {
            return Next::Later(wait);
        }
        let next = next_write::decide(&mut state, key, controller.client.now());
        let Next::Write(write) = &next else {
            if !matches!(next, Next::Later(SOON) | Next::Announce(_)) {
                state.retries.settled(key);
            }
            return next;
        };
        state.retries.wait(key, write.request.verb, Instant::now()).map_or(next, Next::Later)
    }

    async fn send(&self, key: &Key, Write { request, is_news, names_incident }: Write) -> Result<(), ApiError> {
        let (controller, verb) = (self.controller, request.verb);
        controller.state.borrow_mut().diagnoses.begin_write(key);
        controller.state.borrow_mut().retries.begin(key, verb, Instant::now());
        let outcome = controller.write(request).await;
        controller.metrics.wrote(&outcome);
        let remains = match outcome {
            Ok(object) if verb == Verb::Delete && !object["metadata"]["finalizers"].is_array() => None,
            Ok(object) => Some(object),
            Err(error) if error.is_not_found() && verb != Verb::Create => None,
            Err(error) => return Err(error),
        };
        let state = &mut *controller.state.borrow_mut();
        state.retries.accepted(key, verb);
        state.diagnoses.end_write(key, remains.as_ref(), &mut state.backlog);
        if let Some(object) = remains.as_ref().filter(|_| names_incident) {
            state.diagnoses.drops_incidents = object["status"]["incident"].is_null();
        }
        if is_news && remains.is_some() {
            state.verdicts.set_owes_event(key, true);
        }
        Ok(())
    }

    fn back_off(&self, key: &Key, verb: Verb, error: &ApiError) {
        let now = Instant::now();
        self.controller.pace.heed(error);
        let mut state = self.controller.state.borrow_mut();
        state.diagnoses.fail_write(key);
        if state.retries.failed(key, verb, error, now) {
            tracing::warn!(diagnosis = %key, "cannot {} the diagnosis; will retry: {error}", verb.name());
        }
    }
}
