//! A policy's status: its conditions, and the record of its actions.

use super::{Controller, feeds::Source, state::State};
use crate::{
    api::{API_VERSION, Action, ActionRecord, Condition, Mode, PolicyStatus, UPGRADE_CRDS},
    cluster::{ApiError, Request, Resource},
    model::{Key, Name},
    remediation::{Outage, Policy, actions},
    text,
    time::Time,
};
use serde_json::json;

pub fn conditions(state: &State, policy: &Policy, enabled: bool, now: Time) -> Vec<Condition> {
    let lacking = policy
        .terms
        .iter()
        .flat_map(|terms| &terms.actions)
        .map(|(action, _)| *action)
        .filter(|action| state.answers.lacks(*action));
    let lacking: Vec<_> = lacking.map(describe_right).collect();
    let ready = match &policy.terms {
        Err(reason) => (
            false,
            "Invalid",
            format!("It allows nothing, because it cannot be understood: {}", text::shorten(reason, 500)),
        ),
        Ok(_) if !enabled => (false, "RemediationDisabled", "The controller runs with --no-remediation.".into()),
        Ok(terms) if terms.mode == Mode::DryRun && !lacking.is_empty() => (
            true,
            "Valid",
            format!(
                "It is understood. To leave DryRun, the controller needs the permission for {}.",
                text::list(lacking)
            ),
        ),
        Ok(_) if !lacking.is_empty() => (
            false,
            "MissingPermissions",
            format!(
                "The controller lacks the permission for {}. Opt in with the chart's remediation.actions values.",
                text::list(lacking)
            ),
        ),
        Ok(_) => (true, "Valid", "It is understood, and the controller has the permissions for its actions.".into()),
    };
    let halts = state.policies.halts(policy);
    let halted = match (halts.of_policy(), halts.of_workloads()) {
        (Some(message), _) => (true, "ActionIneffective", message),
        _ if state.nodes.outage.halts() => (true, "NodesUnhealthy", Outage::MESSAGE.into()),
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
        let policy = state.policies.0.get(name).ok_or_else(deleted)?;
        let mut records = state.policies.tidied(policy, now);
        edit(&mut records);
        let conditions = conditions(&state, policy, !controller.options.no_remediation, now);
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
    if state.unstored.note(&records, &Policy::new(&object)) {
        tracing::warn!(
            "the policy CRD is an older one, so a restart loses some of each action's record. {UPGRADE_CRDS}"
        );
    }
    state.see_policy(name, &object, Source::Change);
    state.restore_details(name);
    controller.judge.notify_one();
    Ok(())
}
