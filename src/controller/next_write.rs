//! Decides the one write that brings a diagnosis closer to its verdict. It does no I/O.

use super::{
    notify,
    state::{State, Stored, Tracked},
};
use crate::{
    api::{Approval, CAUSE_LABEL, DiagnosisStatus},
    cause::Cause,
    cluster::{Request, Resource},
    index::Lookup,
    kind::Kind,
    model::Key,
    time::Time,
    walk::{Subject, Verdict},
};
use serde_json::{Value, json};
use std::time::Duration;

pub const SOON: Duration = Duration::from_millis(25);
/// A provisional finding that is gone again within this was no fault.
const TRANSIENT: Duration = Duration::from_secs(20);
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
}

pub fn decide(state: &mut State, key: &Key, stuck_after: Duration, now: Time) -> Next {
    let (tracked, stored) = (state.verdicts.tracked().get(key), state.diagnoses.stored().get(key));
    let subject = tracked.map(|tracked| tracked.subject.clone()).or_else(|| Subject::from_reference(&stored?.subject));
    match subject {
        Some(subject) if is_undecided(state, key, &subject) => return Next::Later(SOON),
        Some(subject) if is_hidden(state, key, &subject) => return Next::Nothing,
        _ => {}
    }
    match (tracked.and_then(|tracked| state.verdicts.engine().verdict(&tracked.subject)), stored) {
        (None, None) => Next::Nothing,
        (None, Some(stored)) => delete(key, stored),
        (Some(verdict), Some(stored)) if stored.subject != verdict.subject.reference(&verdict.uid) => {
            delete(key, stored)
        }
        (Some(_), _) => create_or_update(state, key, stuck_after, now).unwrap_or(Next::Nothing),
    }
}

/// The objects that the subject's verdict, or its lack of one, rests on.
fn objects_read<'s>(state: &'s State, subject: &Subject) -> impl Iterator<Item = (Kind, &'s Key)> + use<'s> {
    let reads = state.verdicts.engine().case(subject).into_iter().flat_map(|case| &case.dependencies.reads);
    reads.filter_map(|lookup| if let Lookup::Object(kind, key) = lookup { Some((*kind, key)) } else { None })
}

/// Whether an answer that could change the diagnosis is about to arrive.
fn is_undecided(state: &State, key: &Key, subject: &Subject) -> bool {
    state.verdicts.is_behind()
        || state.verdicts.engine().is_dirty(subject)
        || objects_read(state, subject).any(|read| state.answers.is_awaited(read))
        || state.verdicts.repairable().contains(key) && !state.answers.covers(state.policies.all())
}

/// Whether we cannot see the subject, or something that it depends on. Its diagnosis then stays as it is.
fn is_hidden(state: &State, key: &Key, subject: &Subject) -> bool {
    let is_undecodable = |(kind, key): (Kind, &Key)| state.health.is_undecodable(kind, key);
    // Our own namespace may hold the diagnoses of Pods that another installation watches.
    let is_unwatched = subject.key.namespace == key.namespace && !state.index().coverage.has(Kind::Pod, &key.namespace);
    is_unwatched || is_undecodable((subject.kind, &subject.key)) || objects_read(state, subject).any(is_undecodable)
}

fn create_or_update(state: &mut State, key: &Key, stuck_after: Duration, now: Time) -> Option<Next> {
    let (tracked, stored) = (state.verdicts.tracked().get(key)?, state.diagnoses.stored().get(key));
    let verdict = state.verdicts.engine().verdict(&tracked.subject)?;
    let since = verdict.since.unwrap_or(tracked.first_seen).min(tracked.first_seen);
    let due = due(tracked, verdict, stored, since, stuck_after).unwrap_or(now);
    if stored.is_some() || due <= now {
        let remembered = stored.and_then(|stored| stored.stuck_since).filter(|remembered| *remembered <= now);
        state.verdicts.fix_stuck_since(key, remembered.unwrap_or(since));
    }
    if now < due {
        return Some(Next::Later(due.since(now)));
    }
    if state.earlier_cause(key).is_some() {
        return None;
    }
    let quiet = state.verdicts.tracked().get(key)?.stuck_since.map(|since| since + QUIET).filter(|end| now < *end);
    // Nobody can have sent it yet, not even an earlier leader.
    if quiet.is_some() {
        state.verdicts.set_owes_event(key, true);
    }
    let tracked = state.verdicts.tracked().get(key)?;
    let verdict = state.verdicts.engine().verdict(&tracked.subject)?;
    let (status, wake) = state.status(key, now)?;
    let Some(stored) = stored else { return create(key, verdict, status) };
    let owes_event = tracked.owes_event && verdict.subject.kind == Kind::Pod;
    if owes_event && quiet.is_none() && stored.cause == Some(status.cause) {
        let event =
            notify::event(&stored.subject, notify::WARNING, status.cause.code(), "Diagnose", &status.summary, now);
        return Some(Next::Announce(Box::new(event)));
    }
    if !stored.has(&status) {
        return update_status(key, verdict, stored, status);
    }
    let is_spent =
        |approval: &Approval| state.policies.all().records().any(|(_, record)| record.plan_id == approval.plan_id);
    let wake = wake.into_iter().chain(quiet.filter(|_| owes_event)).min();
    let rest = wake.map_or(Next::Nothing, |wake| Next::Later(wake.since(now)));
    Some(tidy(key, verdict, stored, stored.approval.as_ref().is_some_and(is_spent)).unwrap_or(rest))
}

/// When the verdict may be published. `None` if it need not wait.
fn due(
    tracked: &Tracked,
    verdict: &Verdict,
    stored: Option<&Stored>,
    since: Time,
    stuck_after: Duration,
) -> Option<Time> {
    let provisional = tracked.provisional_since;
    match stored {
        None if verdict.cause() == Cause::RollingUpdateDeadlock => None,
        // A Pod that waited long for something else may only just have got to its volume.
        None => Some(since + stuck_after).max(provisional.map(|began| began + stuck_after.min(TRANSIENT))),
        // A volume on its way to recovery passes through provisional states, which must not replace the real cause.
        Some(stored) => provisional
            .filter(|_| stored.cause.is_some_and(|old| old != verdict.cause()))
            .map(|began| began + stuck_after),
    }
}

fn write(request: Request) -> Next {
    Next::Write(Box::new(Write { request, is_news: false }))
}

/// Without its status, which only the subresource takes.
fn create(key: &Key, verdict: &Verdict, status: DiagnosisStatus) -> Option<Next> {
    let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
    object.as_object_mut()?.remove("status");
    object["metadata"]["ownerReferences"] = owners(verdict);
    Some(write(Request::create(Resource::DIAGNOSES, &key.namespace, object)))
}

fn update_status(key: &Key, verdict: &Verdict, stored: &Stored, status: DiagnosisStatus) -> Option<Next> {
    let is_news = stored.cause != Some(status.cause);
    let mut object = serde_json::to_value(verdict.diagnosis(status)).ok()?;
    object["metadata"] = json!({"name": &*key.name, "uid": stored.uid, "resourceVersion": stored.resource_version});
    let request = Request::update(Resource::DIAGNOSES, key, object).subresource("status");
    Some(Next::Write(Box::new(Write { request, is_news })))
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
        false => write(Request::delete(Resource::DIAGNOSES, key, json!({"uid": stored.uid}))),
    }
}

/// The subject owns its diagnosis, so that the diagnosis goes with it even while we are down.
fn owners(verdict: &Verdict) -> Value {
    let Subject { kind, key } = &verdict.subject;
    json!([{"apiVersion": kind.api_version(), "kind": kind.name(), "name": &*key.name, "uid": verdict.uid.to_string()}])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{controller::state::State, model::Name, testing::*};

    /// When a controller that first sees the world at 1200 s would publish Pod `app`.
    fn first_write(world: &World) -> Option<Time> {
        let mut state = State::new(STUCK_AFTER, true, &Name::default(), &[]);
        Kind::ALL.iter().for_each(|kind| state.verdicts.set_synced(*kind, &Name::default(), true));
        world.objects.iter().for_each(|object| state.apply(record(object), world.now));
        while state.verdicts.step(world.now, &mut state.backlog) {}
        let tracked = state.verdicts.tracked().values().find(|tracked| tracked.subject.key.name == "app")?;
        due(tracked, state.verdicts.engine().verdict(&tracked.subject)?, None, at(0), STUCK_AFTER)
    }

    #[test]
    fn a_pod_that_has_only_just_been_given_a_node_does_not_blame_the_provisioner() {
        let selected = json!({"metadata": {"annotations": {"volume.kubernetes.io/selected-node": "node-1"}}});
        let world = World::new()
            .with(class("fast", DRIVER, "WaitForFirstConsumer"))
            .with(merged(pending_claim("data"), selected))
            .with(unscheduled("app", "2 Insufficient cpu"));
        assert_eq!(first_write(&world), Some(at(1220)));
        let asked_long_ago = event_about("PersistentVolumeClaim", "data", "ExternalProvisioning", "");
        assert_eq!(first_write(&world.with(asked_long_ago)), Some(at(60)));
    }
}
