//! A policy's status: its conditions, and the record of its actions.

use super::{
    shared::Controller,
    state::{Origin, State},
};
use crate::{
    api::{API_VERSION, Action, ActionRecord, Condition, Mode, PolicyStatus, UPGRADE_CRDS},
    cluster::{ApiError, Request, Resource},
    model::{Key, Name},
    remediation::{Outage, Policy, actions},
    text,
    time::Time,
};
use serde_json::json;

pub fn conditions(state: &State, policy: &Policy, now: Time) -> Vec<Condition> {
    let actions = policy.terms.iter().flat_map(|terms| &terms.actions).map(|(action, _)| *action);
    let lacking = text::list(actions.filter(|action| state.answers.lacks(*action)).map(describe_right));
    let ready = match &policy.terms {
        Err(reason) => {
            let reason = text::shorten(reason, 500);
            (false, "Invalid", format!("It allows nothing, because it cannot be understood: {reason}"))
        }
        Ok(_) if !state.may_remediate() => {
            (false, "RemediationDisabled", "The controller runs with --no-remediation.".into())
        }
        Ok(_) if lacking.is_empty() => {
            (true, "Valid", "It is understood, and the controller has the permissions for its actions.".into())
        }
        Ok(terms) if terms.mode == Mode::DryRun => (
            true,
            "Valid",
            format!("It is understood. To leave DryRun, the controller needs the permission for {lacking}."),
        ),
        Ok(_) => {
            let remedy = "Opt in with the chart's remediation.actions values";
            (false, "MissingPermissions", format!("The controller lacks the permission for {lacking}. {remedy}."))
        }
    };
    let halts = state.policies.all().halts(policy);
    let halted = match (halts.of_policy(), halts.of_workloads()) {
        (Some(message), _) => (true, "ActionIneffective", message),
        _ if state.verdicts.nodes().outage.halts() => (true, "NodesUnhealthy", Outage::MESSAGE.into()),
        (_, Some(message)) => (false, "WorkloadsHalted", message),
        _ => (false, "Running", "Nothing has halted it.".into()),
    };
    let condition = |(kind, (holds, reason, message)): (&str, (bool, &str, String))| {
        let status = if holds { "True" } else { "False" };
        let unchanged = policy.status.conditions.iter().find(|old| old.r#type == kind && old.status == status);
        let last_transition_time = unchanged.map_or(now, |old| old.last_transition_time);
        Condition {
            r#type: kind.into(),
            status: status.into(),
            reason: reason.into(),
            message,
            observed_generation: policy.generation,
            last_transition_time,
        }
    };
    [("Ready", ready), ("Halted", halted)].into_iter().map(condition).collect()
}

fn describe_right(action: Action) -> String {
    let [verb, _, resource, subresource] = actions::of(action).right();
    format!("{action} ({verb} {})", format!("{resource}/{subresource}").trim_end_matches('/'))
}

/// Writes the conditions and the record, on the condition that the policy is still the version that we hold.
pub async fn write(
    controller: &Controller,
    name: &str,
    edit: impl FnOnce(&mut Vec<ActionRecord>),
) -> Result<(), ApiError> {
    let (body, records) = {
        let (state, now) = (controller.state.borrow(), controller.client.now());
        let deleted = || ApiError::refused(409, "the policy has been deleted", None);
        let policy = state.policies.all().0.get(name).ok_or_else(deleted)?;
        let mut records = state.policies.all().tidied(policy, now);
        edit(&mut records);
        let conditions = conditions(&state, policy, now);
        let status = match policy.record_is_unreadable {
            true => json!({"conditions": conditions}),
            false => json!(PolicyStatus { conditions, recent_actions: records.clone() }),
        };
        let metadata = json!({"uid": policy.uid, "resourceVersion": policy.resource_version});
        (json!({"apiVersion": API_VERSION, "metadata": metadata, "status": status}), records)
    };
    let object = controller
        .write(Request::patch(Resource::POLICIES, &Key::global(&Name::new(name)), body).subresource("status"))
        .await?;
    let mut state = controller.state.borrow_mut();
    if state.policies.note_write(&records, &Policy::new(&object)) {
        tracing::warn!(
            "the policy CRD is an older one, so a restart loses some of each action's record. {UPGRADE_CRDS}"
        );
    }
    state.see_policy(name, &object, Origin::Change);
    state.policies.restore_details(name);
    controller.judge.notify_one();
    Ok(())
}
