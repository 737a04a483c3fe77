//! Scales a deadlocked Deployment's old ReplicaSet to zero, and leaves the Deployment as its owner declared it.

use super::repair::*;
use crate::{model::ReplicaSet, remediation::stall};

pub struct ScaleDownOldReplicaSet;

impl Repair for ScaleDownOldReplicaSet {
    fn right(&self) -> [&'static str; 4] {
        ["patch", "apps", "replicasets", "scale"]
    }

    fn candidate(&self, fault: &Fault) -> Option<Candidate> {
        let Fault::Stall(stall) = fault else { return None };
        let (rollout, old_set, details) = (stall.rollout, stall.old_set, stall.details());
        Some(Candidate {
            action: Action::ScaleDownOldReplicaSet,
            target: Subject { kind: Kind::ReplicaSet, key: old_set.key.clone() }.reference(&old_set.uid),
            version: format!("{}/{}", old_set.generation, rollout.generation),
            effect: format!("scale old ReplicaSet {} to zero, which stops the old Pod", old_set.key.name),
            risk: format!("{} The next rollout can stall again.", stall.risk()),
            undo: details.way_back.clone().unwrap_or_default(),
            refusal: None,
            deployment: Some(rollout.key.name.to_string()),
            volume_handle: None,
            details,
        })
    }

    fn write(&self, key: &Key, object: &Value) -> Request {
        let patch = json!({"metadata": preconditions(object), "spec": {"replicas": 0}});
        Request::patch(Kind::ReplicaSet, key, patch).subresource("scale")
    }

    fn has_landed(&self, view: &View, record: &ActionRecord) -> bool {
        view.get::<ReplicaSet>(Kind::ReplicaSet, &record.target.key()).present().is_none_or(|set| set.replicas == 0)
    }

    fn standing(&self, view: &View, record: &ActionRecord, _: &Policies) -> Standing {
        stall::standing(view, record)
    }
}
