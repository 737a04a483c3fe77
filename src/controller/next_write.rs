//! Decides the one write that brings a diagnosis closer to its verdict. It does no I/O.

use super::{
    Options, notify,
    state::{State, Tracked},
    stored::{Stored, digest},
};
use crate::{
    api::{CAUSE_LABEL, DiagnosisStatus},
    cause::Cause,
    cluster::{Request, Resource},
    index::Lookup,
    kind::Kind,
    model::Key,
    rules::{Subject, Verdict},
    time::Time,
};
use serde_json::{Value, json};
use std::time::Duration;

pub const SOON: Duration = Duration::from_millis(25);

pub enum Next {
    Nothing,
    Later(Duration),
    Write(Box<Write>),
}

pub struct Write {
    pub request: Request,
    /// To be sent once the write has succeeded.
    pub event: Option<Request>,
}

pub fn decide(state: &mut State, key: &Key, options: &Options, now: Time) -> Next {
    let (tracked, stored) = (state.tracked.get(key), state.stored.get(key));
    let subject = tracked.map(|tracked| tracked.subject.clone()).or_else(|| Subject::from_reference(&stored?.subject));
    match subject {
        Some(subject) if is_undecided(state, key, &subject) => return Next::Later(SOON),
        Some(subject) if is_hidden(state, key, &subject) => return Next::Nothing,
        _ => {}
    }
    match (tracked.and_then(|tracked| state.engine.verdict(&tracked.subject)), stored) {
        (None, None) => Next::Nothing,
        (None, Some(stored)) => delete(key, stored),
        (Some(verdict), Some(stored)) if stored.subject != verdict.subject.reference(&verdict.uid) => {
            delete(key, stored)
        }
        (Some(_), _) => create_or_update(state, key, options, now).unwrap_or(Next::Nothing),
    }
}

/// The objects that the subject's verdict, or its lack of one, rests on.
fn objects_read<'s>(state: &'s State, subject: &Subject) -> impl Iterator<Item = (Kind, &'s Key)> + use<'s> {
    let reads = state.engine.case(subject).into_iter().flat_map(|case| &case.dependencies.reads);
    reads.filter_map(|lookup| if let Lookup::Object(kind, key) = lookup { Some((*kind, key)) } else { None })
}

/// Whether an answer that could change the diagnosis is about to arrive.
fn is_undecided(state: &State, key: &Key, subject: &Subject) -> bool {
    let is_unanswered = |(kind, account)| kind == Kind::SubjectAccessReview && !state.answers.has_account(account);
    state.is_behind
        || state.engine.is_dirty(subject)
        || objects_read(state, subject).any(is_unanswered)
        || state.repairable.contains(key) && !state.answers.covers(&state.policies)
}

/// Whether we cannot see the subject, or something that it depends on. Its diagnosis then stays as it is.
fn is_hidden(state: &State, key: &Key, subject: &Subject) -> bool {
    let is_undecodable = |(kind, key): (Kind, &Key)| state.undecodable.contains(&(kind, key.clone()));
    // Our own namespace may hold the diagnoses of Pods that another installation watches.
    let is_unwatched =
        subject.key.namespace == key.namespace && !state.engine.index().coverage.has(Kind::Pod, &key.namespace);
    is_unwatched || is_undecodable((subject.kind, &subject.key)) || objects_read(state, subject).any(is_undecodable)
}

fn create_or_update(state: &mut State, key: &Key, options: &Options, now: Time) -> Option<Next> {
    let (tracked, stored) = (state.tracked.get_mut(key)?, state.stored.get(key));
    let verdict = state.engine.verdict(&tracked.subject)?;
    let since = verdict.since.unwrap_or(tracked.first_seen).min(tracked.first_seen);
    let due = waits_from(tracked, verdict, stored, since).map_or(now, |from| from + options.stuck_after);
    if stored.is_some() || due <= now {
        let remembered = stored.and_then(|stored| stored.stuck_since).filter(|remembered| *remembered <= now);
        tracked.stuck_since.get_or_insert(remembered.unwrap_or(since));
    }
    if now < due {
        return Some(Next::Later(due.since(now)));
    }
    let (status, wake) = state.status(key, !options.no_remediation, now)?;
    let Some(stored) = stored else { return create(key, verdict, status) };
    if stored.digest != Some(digest(&status)) {
        return update_status(key, verdict, stored, status, now);
    }
    let is_spent = |id: &String| state.policies.records().any(|(_, record)| record.plan_id == *id);
    let rest = wake.map_or(Next::Nothing, |wake| Next::Later(wake.since(now)));
    Some(tidy(key, verdict, stored, stored.approval.as_ref().is_some_and(is_spent)).unwrap_or(rest))
}

/// From when `--stuck-after` must pass before the verdict is published. `None` if it need not wait.
fn waits_from(tracked: &Tracked, verdict: &Verdict, stored: Option<&Stored>, since: Time) -> Option<Time> {
    match stored {
        None => (verdict.cause() != Cause::RollingUpdateDeadlock).then_some(since),
        // A volume on its way to recovery passes through provisional states, which must not replace the real cause.
        Some(stored) => tracked.provisional_since.filter(|_| stored.cause.is_some_and(|old| old != verdict.cause())),
    }
}

fn write(request: Request, event: Option<Request>) -> Next {
    Next::Write(Box::new(Write { request, event }))
}

/// Without its status, which only the subresource takes.
fn create(key: &Key, verdict: &Verdict, status: DiagnosisStatus) -> Option<Next> {
    let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
    object.as_object_mut()?.remove("status");
    object["metadata"]["ownerReferences"] = owners(verdict);
    Some(write(Request::create(Resource::DIAGNOSES, &key.namespace, object), None))
}

fn update_status(key: &Key, verdict: &Verdict, stored: &Stored, status: DiagnosisStatus, now: Time) -> Option<Next> {
    let is_news = stored.cause != Some(status.cause) && verdict.subject.kind == Kind::Pod;
    let event = is_news.then(|| {
        notify::event(&stored.subject, notify::WARNING, status.cause.code(), "Diagnose", &status.summary, now)
    });
    let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
    object["metadata"] = json!({"name": &*key.name, "uid": stored.uid, "resourceVersion": stored.resource_version});
    Some(write(Request::update(Resource::DIAGNOSES, key, object).subresource("status"), event))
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
    Some(write(Request::patch(Resource::DIAGNOSES, key, json!({"metadata": metadata, "spec": spec})), None))
}

fn delete(key: &Key, stored: &Stored) -> Next {
    match stored.is_deleting {
        true => Next::Nothing,
        false => write(Request::delete(Resource::DIAGNOSES, key, json!({"uid": stored.uid})), None),
    }
}

/// The subject owns its diagnosis, so that the diagnosis goes with it even while we are down.
fn owners(verdict: &Verdict) -> Value {
    let Subject { kind, key } = &verdict.subject;
    json!([{"apiVersion": kind.api_version(), "kind": kind.name(), "name": &*key.name, "uid": verdict.uid.to_string()}])
}
