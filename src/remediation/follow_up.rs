//! What became of a recorded action, judged from the cluster as it is now.

use super::Policies;
use crate::{
    api::{Action, ActionRecord, ObjectRef, Outcome},
    index::{Index, Lookup},
    kind::Kind,
    model::{Attachment, Key, Name, Pod, ReplicaSet, Rollout, Workload},
    rules::Subject,
    step::command,
    time::{Time, brief},
};
use std::time::Duration;

/// A plan that has not been confirmed this soon after its record is dropped.
pub const CONFIRM_WITHIN: Duration = Duration::from_secs(15);
/// That, and a write's deadline. By then a write whose sender died has landed or never will.
const WRITE_LANDS_WITHIN: Duration = Duration::from_secs(30);

#[derive(Debug, PartialEq)]
pub enum FollowUp {
    Done,
    Pending,
    Becomes(Outcome, String),
}

pub fn follow_up(
    index: &Index,
    policies: &Policies,
    record: &ActionRecord,
    verify_within: Duration,
    now: Time,
) -> FollowUp {
    let age = now.since(record.time);
    // The record may be that of an installation that watches other namespaces.
    if record.action.is_for_deadlock() && !index.coverage.has(Kind::Deployment, &key(&record.target).namespace) {
        return FollowUp::Done;
    }
    match record.state {
        Outcome::Intended if has_landed(index, record) => FollowUp::Becomes(Outcome::Applied, "Applied, as the target shows.".into()),
        Outcome::Intended if age >= WRITE_LANDS_WITHIN => FollowUp::Becomes(
            Outcome::Failed,
            "The action was interrupted, and the target does not show it. It is not retried unless the policy or the target is edited.".into(),
        ),
        Outcome::Applied if was_given_up(policies, record) => FollowUp::Becomes(Outcome::Ineffective, "The detach kept failing, and RemoveOrphanFinalizer followed.".into()),
        Outcome::Applied if has_helped(index, record) => FollowUp::Becomes(Outcome::Effective, "It worked: nothing waits any more.".into()),
        Outcome::Applied if age >= verify_within => FollowUp::Becomes(Outcome::Ineffective, ineffective(record, verify_within)),
        Outcome::Intended | Outcome::Applied => FollowUp::Pending,
        _ => FollowUp::Done,
    }
}

fn key(reference: &ObjectRef) -> Key {
    Subject::from_reference(reference).map(|subject| subject.key).unwrap_or_default()
}

fn rollout<'i>(index: &'i Index, record: &ActionRecord) -> Option<&'i Rollout> {
    let deployment = key(&record.target).beside(&Name::new(record.deployment.as_deref()?));
    index.get::<Workload>(Kind::Deployment, &deployment)?.rollout.as_deref()
}

fn attachment<'i>(index: &'i Index, record: &ActionRecord) -> Option<&'i Attachment> {
    let found = index.get::<Attachment>(Kind::VolumeAttachment, &key(&record.target));
    found.filter(|attachment| Some(attachment.meta.uid.to_string()) == record.target.uid)
}

fn has_landed(index: &Index, record: &ActionRecord) -> bool {
    match record.action {
        Action::SwitchToRecreate => rollout(index, record).is_some_and(|rollout| rollout.was_switched),
        Action::ScaleDownOldReplicaSet => {
            index.get::<ReplicaSet>(Kind::ReplicaSet, &key(&record.target)).is_none_or(|set| set.replicas == 0)
        }
        Action::DetachOrphanedAttachment => {
            attachment(index, record).is_none_or(|attachment| attachment.meta.is_deleting())
        }
        Action::RemoveOrphanFinalizer => attachment(index, record).is_none_or(|attachment| {
            let finalizers = attachment.meta.deletion.iter().flat_map(|deletion| &deletion.finalizers);
            finalizers.filter(|finalizer| **finalizer == &*attachment.finalizer()).count() == 0
        }),
    }
}

/// An attachment that goes because it lost its finalizer was never detached.
fn was_given_up(policies: &Policies, detach: &ActionRecord) -> bool {
    let gives_up = |later: &ActionRecord| {
        later.action == Action::RemoveOrphanFinalizer
            && later.target == detach.target
            && !matches!(later.state, Outcome::Abandoned | Outcome::Failed)
    };
    detach.action == Action::DetachOrphanedAttachment && policies.records().any(|(_, later)| gives_up(later))
}

fn has_helped(index: &Index, record: &ActionRecord) -> bool {
    if !record.action.is_for_deadlock() {
        return attachment(index, record).is_none();
    }
    let Some(rollout) = rollout(index, record).filter(|rollout| rollout.replicas > 0) else { return true };
    let sets = index
        .linked(Lookup::ReplicaSetsOf(rollout.key.clone()))
        .filter_map(|key| index.get::<ReplicaSet>(Kind::ReplicaSet, key));
    let newest = sets.max_by_key(|set| set.revision).filter(|set| set.revision >= rollout.revision);
    index.get::<Pod>(Kind::Pod, &key(&record.subject)).is_some_and(|pod| pod.ready)
        || newest.is_some_and(|set| set.available > 0)
}

fn ineffective(record: &ActionRecord, verify_within: Duration) -> String {
    let (within, namespace) = (brief(verify_within), key(&record.target).namespace);
    let roll_back = match (record.action, &record.deployment) {
        (Action::ScaleDownOldReplicaSet, _) => record.undo.clone(),
        (_, Some(name)) => command!("kubectl rollout undo deployment/{} -n {}", name, namespace).unwrap_or_default(),
        (_, None) => return format!("The attachment was still there {within} later. Read its detach error."),
    };
    format!(
        "The old Pod was stopped, and the new one was not ready within {within}, so the workload is down. The policy is halted. To roll back: {roll_back}"
    )
}
