//! Decides the one write that brings a diagnosis closer to its verdict. It does no I/O.

use super::{
    notify,
    state::{Ripeness, State, Stored},
};
use crate::{
    api::{Approval, CAUSE_LABEL, DiagnosisStatus},
    cause::Stage,
    cluster::{Request, Resource},
    engine::Examined,
    index::Lookup,
    kind::Kind,
    model::Key,
    time::Time,
    walk::{Subject, Verdict},
};
use serde_json::{Value, json};
use std::time::Duration;

pub const SOON: Duration = Duration::from_millis(25);
/// A Pod that starts within this gets no Warning Event, which would outlive the fault by an hour.
const QUIET: Duration = Duration::from_secs(20);

pub enum Next {
    Nothing,
    Later(Duration),
    Write(Box<Write>),
    /// Send this Event.
    Announce(Box<Request>),
}

pub struct Write {
    pub request: Request,
    /// It gives the diagnosis another cause.
    pub is_news: bool,
    pub names_incident: bool,
}

pub fn decide(state: &mut State, key: &Key, now: Time) -> Next {
    if state.verdicts.is_behind() {
        return Next::Later(SOON);
    }
    let tracked = state.verdicts.tracked().get(key).map(|tracked| tracked.subject.clone());
    let subject = tracked.clone().or_else(|| state.diagnoses.stored().get(key)?.subject.clone());
    // Afresh, since only the conclusion was kept. So a write is never older than what we know, however long it queued.
    let examined = subject.as_ref().map(|it| state.verdicts.examine(it, now, &mut state.backlog)).unwrap_or_default();
    match subject {
        Some(_) if is_undecided(state, key, &examined) => return Next::Later(SOON),
        Some(subject) if is_hidden(state, key, &subject, &examined) => return Next::Nothing,
        _ => {}
    }
    // A diagnosis under another name than its subject's is none of ours to keep.
    let verdict = examined.verdict.filter(|_| state.verdicts.tracked().contains_key(key));
    match (verdict, state.diagnoses.stored().get(key)) {
        (None, None) => Next::Nothing,
        (None, Some(stored)) => delete(key, stored),
        (Some(verdict), Some(stored)) if !stored.is_about(&verdict.subject, &verdict.uid) => delete(key, stored),
        (Some(verdict), _) => create_or_update(state, key, &verdict, now).unwrap_or(Next::Nothing),
    }
}

/// Whether an answer that could change the diagnosis is about to arrive.
fn is_undecided(state: &State, key: &Key, examined: &Examined) -> bool {
    examined.reads.iter().filter_map(Lookup::object).any(|read| state.answers.is_awaited(read))
        || state.verdicts.repairable().contains(key) && !state.answers.covers(state.policies.all())
}

/// Whether we cannot see the subject, or something that it depends on. Its diagnosis then stays as it is.
fn is_hidden(state: &State, key: &Key, subject: &Subject, Examined { verdict, reads, .. }: &Examined) -> bool {
    let is_undecodable = |(kind, key): (Kind, &Key)| state.health.is_undecodable(kind, key);
    let sees = |kind| state.index().coverage.has(kind, &key.namespace);
    // Our own namespace may hold the diagnoses of Pods that another installation watches.
    let is_unwatched = subject.key.namespace == key.namespace && !sees(Kind::Pod);
    // Without Events a failing mount shows nothing at all, and that is no recovery.
    let stage = state.diagnoses.stored().get(key).and_then(|stored| stored.stage_and_outlook).map(|(stage, _)| stage);
    let lacks_events = verdict.is_none()
        && stage == Some(Stage::Mount)
        && !sees(Kind::Event)
        && reads.iter().any(|it| it.kind() == Kind::Event);
    is_unwatched
        || lacks_events
        || is_undecodable((subject.kind, &subject.key))
        || reads.iter().filter_map(Lookup::object).any(is_undecodable)
}

fn create_or_update(state: &mut State, key: &Key, verdict: &Verdict, now: Time) -> Option<Next> {
    let Ripeness { stuck_since, due } = state.ripeness(key, now)?;
    if let Some(since) = stuck_since {
        state.verdicts.fix_stuck_since(key, since);
    }
    if now < due {
        return Some(Next::Later(due.since(now)));
    }
    state.place_in_incident(key, now);
    if state.earlier_cause(key).is_some() {
        return None;
    }
    let quiet = stuck_since.map(|since| since + QUIET).filter(|end| now < *end);
    // Nobody can have sent it yet, not even an earlier leader.
    if quiet.is_some() {
        state.verdicts.set_owes_event(key, true);
    }
    let (tracked, stored) = (state.verdicts.tracked().get(key)?, state.diagnoses.stored().get(key));
    let (status, wake) = state.status(key, verdict, now)?;
    let Some(stored) = stored else { return create(key, verdict, status) };
    let owes_event = tracked.owes_event && verdict.subject.kind == Kind::Pod;
    if owes_event && quiet.is_none() && stored.cause == Some(status.cause) {
        let about = verdict.subject.reference(&verdict.uid);
        let event = notify::event(&about, notify::WARNING, status.cause.code(), "Diagnose", &status.summary, now);
        return Some(Next::Announce(Box::new(event)));
    }
    if !stored.has(&status, state.diagnoses.drops_incidents) {
        return update_status(key, verdict, stored, status);
    }
    let is_spent =
        |approval: &Approval| state.policies.all().records().any(|(_, record)| record.plan_id == approval.plan_id);
    let wake = wake.into_iter().chain(quiet.filter(|_| owes_event)).min();
    let rest = wake.map_or(Next::Nothing, |wake| Next::Later(wake.since(now)));
    Some(tidy(key, verdict, stored, stored.approval.as_ref().is_some_and(is_spent)).unwrap_or(rest))
}

fn write(request: Request) -> Next {
    Next::Write(Box::new(Write { request, is_news: false, names_incident: false }))
}

/// Without its status, which only the subresource takes.
fn create(key: &Key, verdict: &Verdict, status: DiagnosisStatus) -> Option<Next> {
    let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
    object.as_object_mut()?.remove("status");
    object["metadata"]["ownerReferences"] = owners(verdict);
    Some(write(Request::create(Resource::DIAGNOSES, &key.namespace, object)))
}

fn update_status(key: &Key, verdict: &Verdict, stored: &Stored, status: DiagnosisStatus) -> Option<Next> {
    let (is_news, names_incident) = (stored.cause != Some(status.cause), status.incident.is_some());
    let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
    object["metadata"] =
        json!({"name": &*key.name, "uid": stored.uid.to_string(), "resourceVersion": stored.resource_version});
    let request = Request::update(Resource::DIAGNOSES, key, object).subresource("status");
    Some(Next::Write(Box::new(Write { request, is_news, names_incident })))
}

/// Mends the label and the owner, and takes away an approval that has been used.
fn tidy(key: &Key, verdict: &Verdict, stored: &Stored, approval_is_spent: bool) -> Option<Next> {
    if stored.cause_label == verdict.cause().code() && stored.is_owned && !approval_is_spent {
        return None;
    }
    let metadata = json!({
        "resourceVersion": stored.resource_version,
        "labels": {CAUSE_LABEL: verdict.cause()},
        "ownerReferences": owners(verdict),
    });
    let spec = if approval_is_spent { json!({"approval": null}) } else { json!({}) };
    Some(write(Request::patch(Resource::DIAGNOSES, key, json!({"metadata": metadata, "spec": spec}))))
}

fn delete(key: &Key, stored: &Stored) -> Next {
    match stored.is_deleting {
        true => Next::Nothing,
        false => write(Request::delete(Resource::DIAGNOSES, key, json!({"uid": stored.uid.to_string()}))),
    }
}

/// The subject owns its diagnosis, so that the diagnosis goes with it even while we are down.
fn owners(verdict: &Verdict) -> Value {
    let Subject { kind, key } = &verdict.subject;
    json!([{"apiVersion": kind.api_version(), "kind": kind.name(), "name": &*key.name, "uid": verdict.uid.to_string()}])
}
