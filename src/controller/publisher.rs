//! Makes the VolumeDiagnoses in the cluster agree with the verdicts, one write at a time, under a cap.

use super::{
    Controller,
    feeds::Source,
    notify,
    state::State,
    stored::{Stored, digest},
};
use crate::{
    api::{CAUSE_LABEL, DiagnosisStatus},
    cause::Cause,
    cluster::{ApiError, Backoff, Request, Resource},
    index::Lookup,
    kind::Kind,
    model::Key,
    rules::{Subject, Verdict},
    time::Time,
};
use futures::{StreamExt, channel::mpsc::UnboundedReceiver};
use kube::runtime::scheduler::{ScheduleRequest, scheduler};
use serde_json::{Value, json};
use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    time::Duration,
};
use tokio::time::Instant;

const CONCURRENCY: usize = 12;
const SOON: Duration = Duration::from_millis(25);

enum Next {
    Nothing,
    Later(Duration),
    Write(Box<Write>),
}

struct Write {
    request: Request,
    /// To be sent once the write has succeeded.
    event: Option<Request>,
}

struct Publisher<'c> {
    controller: &'c Controller,
    in_flight: RefCell<HashSet<Key>>,
    /// Each failing diagnosis backs off by itself, so that one namespace's admission policy holds up no other.
    failing: RefCell<HashMap<Key, (Backoff, Instant)>>,
    next_slot: Cell<Instant>,
}

pub async fn run(controller: &Controller, requests: UnboundedReceiver<ScheduleRequest<Key>>) {
    let publisher = Publisher {
        controller,
        in_flight: RefCell::default(),
        failing: RefCell::default(),
        next_slot: Cell::new(Instant::now()),
    };
    let publish = async |key: Key| {
        controller.state.borrow_mut().queued.remove(&key);
        let is_free = publisher.in_flight.borrow_mut().insert(key.clone());
        let again = if is_free { publisher.publish(&key).await } else { Some(SOON) };
        if is_free {
            publisher.in_flight.borrow_mut().remove(&key);
        }
        if let Some(delay) = again {
            controller.publish_in(&mut controller.state.borrow_mut(), key, delay.max(Duration::from_millis(1)));
        }
    };
    scheduler(requests).for_each_concurrent(CONCURRENCY, |key| publish(key)).await;
}

impl Publisher<'_> {
    /// Writes until the diagnosis is right. Returns when to look at it again.
    async fn publish(&self, key: &Key) -> Option<Duration> {
        let mut has_slot = false;
        // Replacing a diagnosis takes three writes. More means that something rewrites them, such as a webhook.
        for _ in 0..8 {
            let next = self.next(&mut self.controller.state.borrow_mut(), key);
            let write = match next {
                Next::Write(write) => write,
                Next::Later(delay) => return Some(delay),
                Next::Nothing => {
                    self.failing.borrow_mut().remove(key);
                    return None;
                }
            };
            if let Some((_, until)) = self.failing.borrow().get(key).filter(|(_, until)| *until > Instant::now()) {
                return Some(*until - Instant::now());
            }
            // The world may change while we wait for a slot, so decide again after it.
            if !std::mem::replace(&mut has_slot, true) && self.wait_for_slot().await {
                continue;
            }
            has_slot = false;
            if let Err(error) = self.send(key, *write).await {
                return Some(self.back_off(key, &error));
            }
        }
        Some(self.back_off(key, &ApiError::refused(409, "what is stored differs from what was written", None)))
    }

    /// Returns whether it had to wait.
    async fn wait_for_slot(&self) -> bool {
        let interval = Duration::from_secs(1) / self.controller.options.max_writes_per_second.get();
        let now = Instant::now();
        // A tenth of a second's worth may go at once, which lets a lone diagnosis through without a pause.
        let slot = self.next_slot.get().max(now.checked_sub(Duration::from_millis(100)).unwrap_or(now));
        self.next_slot.set(slot + interval);
        if slot > now {
            tokio::time::sleep_until(slot).await;
        }
        slot > now
    }

    async fn send(&self, key: &Key, write: Write) -> Result<(), ApiError> {
        let (controller, deletes) = (self.controller, write.request.verb == "delete");
        let creates = write.request.verb == "create";
        let outcome = controller.write(write.request).await;
        controller.metrics.wrote(&outcome);
        match outcome {
            Ok(object)
                if object["kind"] == "VolumeDiagnosis" && (!deletes || object["metadata"]["finalizers"].is_array()) =>
            {
                controller.state.borrow_mut().see_diagnosis(key, &object, Source::Change);
            }
            Ok(_) => controller.state.borrow_mut().forget_diagnosis(key),
            Err(error) if error.is_not_found() && !creates => {
                controller.state.borrow_mut().forget_diagnosis(key);
                return Ok(());
            }
            Err(error) => return Err(error),
        }
        if let Some(event) = write.event {
            self.wait_for_slot().await;
            notify::send(controller, event).await;
        }
        Ok(())
    }

    fn back_off(&self, key: &Key, error: &ApiError) -> Duration {
        let mut failing = self.failing.borrow_mut();
        if !failing.contains_key(key) && !matches!(error.code(), Some(409)) {
            tracing::warn!(diagnosis = %key, "cannot write the diagnosis; will retry: {error}");
        }
        let (backoff, until) =
            failing.entry(key.clone()).or_insert_with(|| (Backoff::up_to(Duration::from_secs(60)), Instant::now()));
        let delay = backoff.next(error);
        *until = Instant::now() + delay;
        delay
    }

    fn next(&self, state: &mut State, key: &Key) -> Next {
        let controller = self.controller;
        // Regaining either one queues everything again.
        if !controller.leadership.is_held() {
            return Next::Nothing;
        }
        if let Some(wait) = state.sight.blind_for() {
            return Next::Later(wait);
        }
        let stored = state.stored.get(key);
        let subject = state
            .tracked
            .get(key)
            .map(|tracked| tracked.subject.clone())
            .or_else(|| Subject::from_reference(&stored?.subject));
        if subject.as_ref().is_some_and(|subject| is_undecided(state, key, subject)) {
            return Next::Later(SOON);
        }
        let verdict = state.tracked.get(key).and_then(|tracked| state.engine.verdict(&tracked.subject));
        match (verdict, stored) {
            (None, None) => Next::Nothing,
            // Our own namespace may hold the diagnoses of Pods that another installation watches.
            (None, Some(_))
                if subject.is_some_and(|s| {
                    s.kind.is_namespaced()
                        && !state.engine.index().coverage.has(Kind::Pod, &s.key.namespace)
                        && s.key.namespace == key.namespace
                }) =>
            {
                Next::Nothing
            }
            (None, Some(stored)) => delete(key, stored),
            (Some(verdict), Some(stored)) if stored.subject != verdict.subject.reference(&verdict.uid) => {
                delete(key, stored)
            }
            (Some(_), _) => self.create_or_update(state, key, controller.client.now()).unwrap_or(Next::Nothing),
        }
    }

    fn create_or_update(&self, state: &mut State, key: &Key, now: Time) -> Option<Next> {
        let options = &self.controller.options;
        let (tracked, stored) = (state.tracked.get_mut(key)?, state.stored.get(key));
        let verdict = state.engine.verdict(&tracked.subject)?;
        let since = verdict.since.unwrap_or(tracked.first_seen).min(tracked.first_seen);
        let is_certain = verdict.cause() == Cause::RollingUpdateDeadlock;
        let due = match (stored.and_then(|stored| stored.cause), tracked.provisional_since) {
            (None, _) if stored.is_none() && !is_certain => since + options.stuck_after,
            // A volume on its way to recovery passes through such states, which must not replace the real cause.
            (Some(cause), Some(provisional)) if cause != verdict.cause() => provisional + options.stuck_after,
            _ => now,
        };
        if now < due {
            return Some(Next::Later(due.since(now)));
        }
        let remembered = || stored.and_then(|stored| stored.stuck_since).filter(|stored| *stored <= now);
        tracked.stuck_since = tracked.stuck_since.or_else(remembered).or(Some(since));
        let (status, wake) = state.status(key, !options.no_remediation, now)?;
        let verdict = state.engine.verdict(&state.tracked.get(key)?.subject)?;
        let Some(stored) = state.stored.get(key) else {
            let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
            object.as_object_mut()?.remove("status");
            object["metadata"]["ownerReferences"] = owners(verdict);
            return Some(write(Request::create(Resource::DIAGNOSES, &key.namespace, object), None));
        };
        let approval_is_spent = stored
            .approval
            .as_ref()
            .is_some_and(|id| state.policies.records().any(|(_, record)| record.plan_id == *id));
        Some(
            update(key, verdict, stored, status, approval_is_spent, now)
                .unwrap_or(wake.map_or(Next::Nothing, |wake| Next::Later(wake.since(now)))),
        )
    }
}

/// Whether an answer that could change the diagnosis is about to arrive.
fn is_undecided(state: &State, key: &Key, subject: &Subject) -> bool {
    let reads = state.engine.case(subject).into_iter().flat_map(|case| &case.dependencies.reads);
    let mut accounts = reads.filter_map(|lookup| {
        if let Lookup::Object(Kind::SubjectAccessReview, account) = lookup { Some(account) } else { None }
    });
    state.engine.is_dirty(subject)
        || accounts.any(|account| !state.answers.has_account(account))
        || state.repairable.contains(key) && !state.answers.covers(&state.policies)
}

fn write(request: Request, event: Option<Request>) -> Next {
    Next::Write(Box::new(Write { request, event }))
}

fn delete(key: &Key, stored: &Stored) -> Next {
    if stored.is_deleting {
        Next::Nothing
    } else {
        write(Request::delete(Resource::DIAGNOSES, key, json!({"uid": stored.uid})), None)
    }
}

/// The subject owns its diagnosis, so that the diagnosis goes with it even while we are down.
fn owners(verdict: &Verdict) -> Value {
    let Subject { kind, key } = &verdict.subject;
    json!([{"apiVersion": kind.api_version(), "kind": kind.name(), "name": &*key.name, "uid": verdict.uid.to_string()}])
}

fn update(
    key: &Key,
    verdict: &Verdict,
    stored: &Stored,
    status: DiagnosisStatus,
    approval_is_spent: bool,
    now: Time,
) -> Option<Next> {
    let cause = status.cause;
    if stored.digest != Some(digest(&status)) {
        let is_news = stored.cause != Some(cause) && verdict.subject.kind == Kind::Pod;
        let event = is_news
            .then(|| notify::event(&stored.subject, notify::WARNING, cause.code(), "Diagnose", &status.summary, now));
        let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
        object["metadata"] = json!({"name": &*key.name, "uid": stored.uid, "resourceVersion": stored.resource_version});
        return Some(write(Request::update(Resource::DIAGNOSES, key, object).subresource("status"), event));
    }
    if stored.cause_label == cause.code() && stored.is_owned && !approval_is_spent {
        return None;
    }
    let metadata = json!({"resourceVersion": stored.resource_version, "labels": {CAUSE_LABEL: cause}, "ownerReferences": owners(verdict)});
    let spec = if approval_is_spent { json!({"approval": null}) } else { json!({}) };
    Some(write(Request::patch(Resource::DIAGNOSES, key, json!({"metadata": metadata, "spec": spec})), None))
}
