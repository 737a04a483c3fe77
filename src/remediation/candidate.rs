//! The four actions: what each would do, how to undo it, and what refuses it alone.

use super::guards::first_of;
use crate::{
    api::{Action, ObjectRef, PREVIOUS_STRATEGY_ANNOTATION},
    kind::Kind,
    model::{Attachment, Key, Manager, Name, ReplicaSet, Rollout, Workload},
    rules::{Site, Subject},
    step::command,
};
use std::time::Duration;

/// A detach has "kept failing" once its retries span at least this long.
const RETRIED_FOR: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub action: Action,
    pub target: ObjectRef,
    /// Changes with any edit that the plan should not survive.
    pub version: String,
    /// What it does, to follow "would" or "will".
    pub effect: String,
    pub undo: String,
    pub refusal: Option<String>,
    pub deployment: Option<String>,
    pub volume_handle: Option<String>,
}

pub fn switch_to_recreate(workload: &Workload, rollout: &Rollout) -> Candidate {
    let Key { namespace, name } = &rollout.key;
    let fence = |value: &Name| value.parse::<i64>().map_or_else(|_| serde_json::Value::from(&**value), Into::into);
    let previous = serde_json::json!({"spec": {"strategy": {"type": "RollingUpdate", "rollingUpdate": {
        "maxSurge": fence(&rollout.max_surge), "maxUnavailable": fence(&rollout.max_unavailable),
    }}}});
    let refusal = first_of([
        (
            matches!(workload.manager, Some(Manager::Operator(_))),
            "an operator owns the Deployment and would overwrite it".into(),
        ),
        (
            !rollout.strategy_applier.is_empty(),
            format!(
                "{} declares the strategy by server-side apply, and its next apply would fail or revert it",
                rollout.strategy_applier
            ),
        ),
        (
            rollout.was_switched,
            format!(
                "an earlier switch was reverted (the Deployment has the annotation {PREVIOUS_STRATEGY_ANNOTATION})"
            ),
        ),
    ]);
    Candidate {
        action: Action::SwitchToRecreate,
        target: Subject { kind: Kind::Deployment, key: rollout.key.clone() }.reference(&rollout.uid),
        version: rollout.generation.to_string(),
        effect: format!("switch Deployment {name} to the Recreate strategy, which stops the old Pod"),
        undo: command!("kubectl patch deployment/{} -n {} --type=merge -p {}", name, namespace, previous.to_string())
            .unwrap_or_default(),
        refusal,
        deployment: Some(name.to_string()),
        volume_handle: None,
    }
}

pub fn scale_down(rollout: &Rollout, old_set: &ReplicaSet, new_set: &Name) -> Candidate {
    let Key { namespace, name } = &rollout.key;
    Candidate {
        action: Action::ScaleDownOldReplicaSet,
        target: Subject { kind: Kind::ReplicaSet, key: old_set.key.clone() }.reference(&old_set.uid),
        version: format!("{}/{}", old_set.generation, rollout.generation),
        effect: format!("scale old ReplicaSet {} to zero, which stops the old Pod", old_set.key.name),
        // The strategy is unchanged, so a rollback alone would deadlock on the new Pod.
        undo: command!(
            "kubectl rollout undo deployment/{} -n {} && kubectl scale replicaset/{} -n {} --replicas=0",
            name,
            namespace,
            new_set,
            namespace
        )
        .unwrap_or_default(),
        refusal: None,
        deployment: Some(name.to_string()),
        volume_handle: None,
    }
}

/// Deleting the attachment comes first. Only one that is already being deleted can lose its finalizer.
pub fn for_orphan(target: &ObjectRef, attachment: &Attachment, site: &Site) -> Candidate {
    let handle = site.disk.as_ref().and_then(|disk| disk.handle.non_empty());
    let (disk, node) = (handle.as_ref().map_or("the disk".into(), |handle| format!("disk {handle}")), &attachment.node);
    let detach = Candidate {
        action: Action::DetachOrphanedAttachment,
        target: target.clone(),
        version: String::new(),
        effect: format!("delete the attachment, so that the driver detaches {disk} from {node}"),
        undo: "A detach cannot be undone. Kubernetes attaches the disk again wherever a Pod needs it.".into(),
        refusal: None,
        deployment: None,
        volume_handle: handle,
    };
    let Some(deletion) = &attachment.meta.deletion else { return detach };
    let last_failure = attachment.detach_error.as_ref().and_then(|error| error.at);
    let refusal = first_of([
        (
            !deletion.finalizers.iter().any(|finalizer| *finalizer == &*attachment.finalizer()),
            "the attacher's finalizer is not what keeps the attachment".into(),
        ),
        (last_failure.is_none_or(|at| at < deletion.due + RETRIED_FOR), "the detach has not kept failing".into()),
    ]);
    Candidate {
        action: Action::RemoveOrphanFinalizer,
        effect: format!("remove the attacher's finalizer, which gives up on detaching {disk} from {node}"),
        undo: format!("It cannot be undone. The provider may still hold {disk} attached: check, and detach it there."),
        refusal,
        ..detach
    }
}
