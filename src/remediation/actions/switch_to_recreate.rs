//! Sets a deadlocked Deployment's strategy to Recreate, which ends this stall and prevents the next.

use super::repair::*;
use crate::{
    FIELD_MANAGER,
    api::PREVIOUS_STRATEGY_ANNOTATION,
    model::{Manager, Name},
    remediation::stall,
    step::merge_patch,
};

pub struct SwitchToRecreate;

impl Repair for SwitchToRecreate {
    fn right(&self) -> [&'static str; 4] {
        ["patch", "apps", "deployments", ""]
    }

    fn candidate(&self, fault: &Fault) -> Option<Candidate> {
        let Fault::Stall(stall) = fault else { return None };
        let rollout = stall.rollout;
        let Key { namespace, name } = &rollout.key;
        let fence = |value: &Name| value.parse::<i64>().map_or_else(|_| Value::from(&**value), Into::into);
        let previous = json!({"spec": {"strategy": {"type": "RollingUpdate", "rollingUpdate": {
            "maxSurge": fence(&rollout.max_surge), "maxUnavailable": fence(&rollout.max_unavailable),
        }}}});
        let refusal = first_of([
            (
                matches!(stall.workload.manager, Some(Manager::Operator(_))),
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
        Some(Candidate {
            action: Action::SwitchToRecreate,
            target: Subject { kind: Kind::Deployment, key: rollout.key.clone() }.reference(&rollout.uid),
            version: rollout.generation.to_string(),
            effect: format!("switch Deployment {name} to the Recreate strategy, which stops the old Pod"),
            risk: format!("{} Every later rollout stops the old Pod first too, with no guard.", stall.risk()),
            undo: merge_patch("deployment", namespace, name, &previous.to_string()).unwrap_or_default(),
            refusal,
            deployment: Some(name.to_string()),
            volume_handle: None,
            details: stall.details(),
        })
    }

    /// Replacing the whole Deployment takes our annotation with it.
    fn refusal_on_record(&self, candidate: &Candidate, policies: &Policies) -> Option<String> {
        let was_switched = policies.records().any(|(_, record)| {
            let was_written = matches!(record.state, Outcome::Applied | Outcome::Effective | Outcome::Ineffective);
            record.target.uid == candidate.target.uid && was_written
        });
        was_switched.then(|| "an earlier switch was reverted".to_owned())
    }

    fn write(&self, key: &Key, object: &Value) -> Request {
        let mut metadata = preconditions(object);
        metadata["annotations"] = json!({PREVIOUS_STRATEGY_ANNOTATION: object["spec"]["strategy"].to_string()});
        let spec = json!({"strategy": {"type": "Recreate", "rollingUpdate": null}});
        Request::patch(Kind::Deployment, key, json!({"metadata": metadata, "spec": spec}))
    }

    fn has_landed(&self, view: &View, record: &ActionRecord) -> bool {
        stall::rollout(view, record).is_some_and(|rollout| rollout.was_switched)
    }

    fn standing(&self, view: &View, record: &ActionRecord, _: &Policies) -> Standing {
        stall::standing(view, record)
    }
}

/// The Deployment of a switch, while we own fields of it that its server-side applier could come to want.
pub fn owes_fields(view: &View, record: &ActionRecord) -> Option<Key> {
    let rollout = stall::rollout(view, record).filter(|_| record.action == Action::SwitchToRecreate)?;
    rollout.shares_with_applier.then(|| rollout.key.clone())
}

/// Gives those fields up, or an apply that comes to declare a strategy would fail on a conflict. It changes no value.
pub fn release_fields(key: &Key, deployment: &Value) -> Option<Request> {
    let entries = deployment["metadata"]["managedFields"].as_array()?;
    let (ours, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry["manager"] == FIELD_MANAGER);
    ours.first()?;
    let mut metadata = preconditions(deployment);
    metadata["managedFields"] = json!(others);
    Some(Request::patch(Kind::Deployment, key, json!({"metadata": metadata})))
}
