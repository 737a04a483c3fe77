//! The only code that changes anything but our own resources.

use super::Controller;
use crate::{
    FIELD_MANAGER,
    api::{Action, PREVIOUS_STRATEGY_ANNOTATION},
    cluster::{ApiError, Client, Loader, Request, Resource},
    index::Lookup,
    kind::Kind,
    model::{Key, List, Name, attacher_finalizer},
    remediation::{self, CONFIRM_WITHIN, Context, Plan, Policies, Policy, Situation},
    rules::{self, Subject},
};
use serde_json::{Value, json};

pub enum Setback {
    /// The plan no longer holds, or could not be confirmed.
    NotWritten(String),
    Rejected(ApiError),
    /// The write was sent, and we do not know what became of it.
    Uncertain(ApiError),
}

fn unconfirmed(error: ApiError) -> Setback {
    Setback::NotWritten(format!("the plan could not be confirmed: {error}"))
}

pub async fn confirm_and_write(
    controller: &Controller,
    key: &Key,
    plan: &Plan,
    approval: Option<&str>,
) -> Result<(), Setback> {
    let record = &plan.record;
    let changed = |what: &str| Setback::NotWritten(what.into());
    let target =
        Subject::from_reference(&record.target).ok_or_else(|| changed("the target is of no kind that we know"))?;
    let read = async || controller.client.json(&Request::get(target.kind, &target.key)).await.map_err(unconfirmed);
    let before = read().await?;
    if before["metadata"]["uid"].as_str() != record.target.uid.as_deref() {
        return Err(changed("the target has been replaced"));
    }
    confirm(controller, key, plan, approval).await?;
    // Its controller may have reported on it meanwhile, which is no reason to fail the precondition. An edit is.
    let object = read().await?;
    if declared(&object) != declared(&before) {
        return Err(changed("the target changed while the plan was being confirmed"));
    }
    if let Some(node) = object["spec"]["nodeName"].as_str().filter(|_| !record.action.is_for_deadlock()) {
        match controller.client.text(&Request::get(Kind::Node, &Key::global(&Name::new(node)))).await {
            Err(error) if error.is_not_found() => {}
            Err(error) => return Err(unconfirmed(error)),
            Ok(_) => return Err(changed("the Node has come back")),
        }
    }
    if controller.client.now().since(record.time) > CONFIRM_WITHIN {
        return Err(changed("the API server took too long to confirm the plan"));
    }
    match controller.write(change(record.action, &target.key, &object)).await {
        Ok(_) => Ok(()),
        Err(ApiError::NotLeader) => Err(changed("this replica is no longer the leader")),
        Err(error) => Err(match error.code() {
            Some(404 | 409) => changed("the target changed just before the write"),
            Some(429) => Setback::NotWritten(error.to_string()),
            Some(400..500) => Setback::Rejected(error),
            _ => Setback::Uncertain(error),
        }),
    }
}

/// Decides again, on objects and policies read afresh. The same plan must come out.
async fn confirm(controller: &Controller, key: &Key, plan: &Plan, approval: Option<&str>) -> Result<(), Setback> {
    let (client, record) = (&controller.client, &plan.record);
    let subject =
        Subject::from_reference(&record.subject).ok_or_else(|| Setback::NotWritten("the subject is unknown".into()))?;
    let hints = |lookup: &Lookup| controller.state.borrow().engine.index().linked(lookup.clone()).cloned().collect();
    let mut loader = Loader::confirming(client, &hints);
    // It may claim no more than the cache, whose hints it relies on.
    loader.index.coverage = controller.state.borrow().engine.index().coverage.clone();
    let situation = |view: &rules::View| Situation::of(view, &rules::examine(view, &subject)?);
    let situation = loader.resolve(controller.options.stuck_after, situation).await.map_err(unconfirmed)?;
    let mut policies = read_policies(client).await.map_err(unconfirmed)?;
    policies.0.values_mut().for_each(|policy| policy.status.recent_actions.retain(|own| own.plan_id != record.plan_id));

    let mut state = controller.state.borrow_mut();
    if state.sight.blind_for().is_some() || !loader.undecodable.is_empty() {
        return Err(Setback::NotWritten("not everything that the plan rests on could be read".into()));
    }
    let decide = |context: Context| {
        remediation::decide(&record.subject, situation.as_ref(), Context { policies: &policies, approval, ..context })
    };
    match state.in_context(key, !controller.options.no_remediation, client.now(), decide) {
        Some(remediation::Decision { plan: Some(fresh), .. })
            if (&fresh.record.plan_id, &fresh.record.subject) == (&record.plan_id, &record.subject) =>
        {
            Ok(())
        }
        Some(remediation::Decision { plan: None, remediation, .. }) => Err(Setback::NotWritten(format!(
            "the plan no longer holds ({})",
            remediation.message.trim_end_matches('.')
        ))),
        _ => Err(Setback::NotWritten("the plan no longer holds, as the objects or the policy have changed".into())),
    }
}

async fn read_policies(client: &Client) -> Result<Policies, ApiError> {
    let mut policies = Policies::default();
    let page = |json: &str| {
        let List::<Value> { items, metadata } = serde_json::from_str(json)?;
        policies.0.extend(items.iter().flatten().map(Policy::new).map(|policy| (policy.name.clone(), policy)));
        Ok(metadata)
    };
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

fn preconditions(object: &Value) -> Value {
    json!({"uid": object["metadata"]["uid"], "resourceVersion": object["metadata"]["resourceVersion"]})
}

fn change(action: Action, key: &Key, object: &Value) -> Request {
    let mut metadata = preconditions(object);
    match action {
        Action::SwitchToRecreate => {
            metadata["annotations"] = json!({PREVIOUS_STRATEGY_ANNOTATION: object["spec"]["strategy"].to_string()});
            let spec = json!({"strategy": {"type": "Recreate", "rollingUpdate": null}});
            Request::patch(Kind::Deployment, key, json!({"metadata": metadata, "spec": spec}))
        }
        Action::ScaleDownOldReplicaSet => {
            Request::patch(Kind::ReplicaSet, key, json!({"metadata": metadata, "spec": {"replicas": 0}}))
                .subresource("scale")
        }
        Action::DetachOrphanedAttachment => Request::delete(Kind::VolumeAttachment, key, metadata),
        Action::RemoveOrphanFinalizer => {
            let own = attacher_finalizer(object["spec"]["attacher"].as_str().unwrap_or(""));
            let finalizers = object["metadata"]["finalizers"].as_array().into_iter().flatten();
            metadata["finalizers"] = finalizers.filter(|finalizer| **finalizer != *own).cloned().collect();
            Request::patch(Kind::VolumeAttachment, key, json!({"metadata": metadata}))
        }
    }
}

/// Gives up our ownership of the fields that a switch set. Otherwise a server-side apply that comes to declare a
/// strategy would fail on a conflict with us. It changes no value.
pub async fn release_fields(controller: &Controller, deployment: &Key) -> Result<(), ApiError> {
    let object = controller.client.json(&Request::get(Kind::Deployment, deployment)).await?;
    let entries = object["metadata"]["managedFields"].as_array().map_or(&[][..], Vec::as_slice);
    let others: Vec<&Value> = entries.iter().filter(|entry| entry["manager"] != FIELD_MANAGER).collect();
    if others.len() < entries.len() {
        let mut metadata = preconditions(&object);
        metadata["managedFields"] = json!(others);
        controller.write(Request::patch(Kind::Deployment, deployment, json!({"metadata": metadata}))).await?;
    }
    Ok(())
}
