//! The only code that changes anything but our own resources.

use super::shared::Controller;
use crate::{
    api::{ActionRecord, Approval},
    cluster::{ApiError, Client, Loader, Request, Resource},
    facts::View,
    index::Lookup,
    kind::Kind,
    model::{Key, Name, for_each_item},
    remediation::{self, CONFIRM_WITHIN, Context, Decision, Plan, Policies, Policy, Situation, actions},
    time::Time,
    walk::{self, Subject},
};
use serde_json::Value;

#[derive(Debug)]
pub enum ActionError {
    /// The plan no longer holds, or could not be confirmed.
    NotWritten(String),
    Rejected(ApiError),
    /// The write was sent, and we do not know what became of it.
    Uncertain(ApiError),
}

fn changed(what: &str) -> ActionError {
    ActionError::NotWritten(what.into())
}

fn unconfirmed(error: ApiError) -> ActionError {
    ActionError::NotWritten(format!("the plan could not be confirmed: {error}"))
}

pub async fn confirm_and_write(
    controller: &Controller,
    key: &Key,
    plan: &Plan,
    approval: Option<&Approval>,
) -> Result<(), ActionError> {
    let record = &plan.record;
    let target =
        Subject::from_reference(&record.target).ok_or_else(|| changed("the target is of no kind that we know"))?;
    let read = async || controller.client.json(&Request::get(target.kind, &target.key)).await.map_err(unconfirmed);
    let before = read().await?;
    confirm(controller, key, plan, approval).await?;
    let object = read().await?;
    if let Some(node) = object["spec"]["nodeName"].as_str() {
        is_gone(controller.client.text(&Request::get(Kind::Node, &Key::global(&Name::new(node)))).await)?;
    }
    is_as_confirmed(record, &before, &object, controller.client.now())?;
    controller.write(actions::of(record.action).write(&target.key, &object)).await.map(drop).map_err(of_failed_write)
}

/// Takes the answer to a read of an orphan's Node.
fn is_gone(answer: Result<String, ApiError>) -> Result<(), ActionError> {
    match answer {
        Err(error) if error.is_not_found() => Ok(()),
        Err(error) => Err(unconfirmed(error)),
        Ok(_) => Err(changed("the Node has come back")),
    }
}

/// Takes the target as it was read before and after the confirmation.
fn is_as_confirmed(record: &ActionRecord, before: &Value, after: &Value, now: Time) -> Result<(), ActionError> {
    if before["metadata"]["uid"].as_str() != record.target.uid.as_deref() {
        return Err(changed("the target has been replaced"));
    }
    // Its controller may have reported on it meanwhile, which is no reason to fail the precondition. An edit is.
    if declared(after) != declared(before) {
        return Err(changed("the target changed while the plan was being confirmed"));
    }
    if now.since(record.time) > CONFIRM_WITHIN {
        return Err(changed("the API server took too long to confirm the plan"));
    }
    Ok(())
}

fn of_failed_write(error: ApiError) -> ActionError {
    match (&error, error.code()) {
        (ApiError::NotLeader, _) => changed("this replica is no longer the leader"),
        (_, Some(404 | 409)) => changed("the target changed just before the write"),
        (_, Some(429)) => ActionError::NotWritten(error.to_string()),
        (_, Some(400..500)) => ActionError::Rejected(error),
        _ => ActionError::Uncertain(error),
    }
}

/// Decides again, on objects and policies read afresh. The same plan must come out.
async fn confirm(
    controller: &Controller,
    key: &Key,
    plan: &Plan,
    approval: Option<&Approval>,
) -> Result<(), ActionError> {
    let (client, record) = (&controller.client, &plan.record);
    let subject = Subject::from_reference(&record.subject).ok_or_else(|| changed("the subject is unknown"))?;
    let hints = |lookup: &Lookup| controller.state.borrow().index().linked(lookup.clone()).cloned().collect();
    let mut loader = Loader::confirming(client, &hints);
    // It may claim no more than the cache, whose hints it relies on.
    loader.index.coverage = controller.state.borrow().index().coverage.clone();
    let situation = |view: &View| Situation::of(view, &walk::examine(view, &subject)?);
    let situation = loader.resolve(controller.options.stuck_after, situation).await.map_err(unconfirmed)?;
    let listed = read_policies(client).await.map_err(unconfirmed)?;

    let mut state = controller.state.borrow_mut();
    sees_all(state.health.blind_for().is_some(), loader.undecodable.len())?;
    let policies = without_plan(listed.into_iter().map(|policy| state.policies.with_details(policy)), &record.plan_id);
    let decide = |context: Context| {
        remediation::decide(&record.subject, situation.as_ref(), Context { policies: &policies, approval, ..context })
    };
    is_same_plan(record, state.in_context(key, client.now(), decide))
}

fn sees_all(is_blind: bool, undecodable: usize) -> Result<(), ActionError> {
    if is_blind || undecodable > 0 {
        Err(changed("not everything that the plan rests on could be read"))
    } else {
        Ok(())
    }
}

/// As they were before its intent was recorded.
fn without_plan(policies: impl Iterator<Item = Policy>, plan_id: &str) -> Policies {
    let mut policies = Policies(policies.map(|policy| (policy.name.clone(), policy)).collect());
    policies.0.values_mut().for_each(|policy| policy.status.recent_actions.retain(|own| own.plan_id != plan_id));
    policies
}

fn is_same_plan(record: &ActionRecord, fresh: Option<Decision>) -> Result<(), ActionError> {
    let terms = |it: &ActionRecord| (it.plan_id.clone(), it.subject.clone(), it.details.clone());
    match fresh {
        Some(Decision { plan: Some(fresh), .. }) if terms(&fresh.record) == terms(record) => Ok(()),
        Some(Decision { plan: None, remediation, .. }) => {
            Err(changed(&format!("the plan no longer holds, and now reads \"{}\"", remediation.message)))
        }
        _ => Err(changed("the plan no longer holds, as the objects or the policy have changed")),
    }
}

async fn read_policies(client: &Client) -> Result<Vec<Policy>, ApiError> {
    let mut policies = Vec::new();
    let page = |json: &str| for_each_item(json, |policy: Value| policies.push(Policy::new(&policy)));
    client.pages(&Request::list(Resource::POLICIES, ""), page).await?;
    Ok(policies)
}

/// All of an object that a write to its status leaves alone.
fn declared(object: &Value) -> (&Value, Vec<(&String, &Value)>) {
    let metadata = object["metadata"].as_object().into_iter().flatten();
    (
        &object["spec"],
        metadata.filter(|(field, _)| !["resourceVersion", "managedFields"].contains(&field.as_str())).collect(),
    )
}

/// What follows a switch where the Deployment has a server-side applier.
pub async fn release_fields(controller: &Controller, deployment: &Key) -> Result<(), ApiError> {
    let object = controller.client.json(&Request::get(Kind::Deployment, deployment)).await?;
    if let Some(release) = actions::release_fields(deployment, &object) {
        controller.write(release).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
