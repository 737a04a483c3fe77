//! `volume-doctor approve`.

use super::Scope;
use crate::{
    api::{Remediation, RemediationState},
    cluster::{Client, Connection, Request, Resource},
    model::{Key, Name},
    text,
};
use anyhow::{Context, bail};
use serde::Deserialize;
use serde_json::json;

#[derive(clap::Args)]
pub struct Options {
    /// The VolumeDiagnosis. That of an attachment is in the controller's namespace
    name: String,
    /// Approve only if this is still the plan, as status.remediation.planID showed it
    #[arg(long, value_name = "ID")]
    plan: Option<String>,
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<String> {
    if scope.all_namespaces {
        bail!("an approval is for one diagnosis; give its namespace with -n");
    }
    let client = Client::connect(connection).await?;
    let key = Key::new(&scope.in_cluster(&client), &Name::new(options.name.rsplit('/').next().unwrap_or("")));
    let diagnosis = client.json(&Request::get(Resource::DIAGNOSES, &key)).await;
    let diagnosis = diagnosis
        .with_context(|| format!("cannot read diagnosis {key}; find it with `kubectl get volumediagnoses -A`"))?;
    let Ok(Remediation { action, state, policy, plan_id, message }) =
        Remediation::deserialize(&diagnosis["status"]["remediation"])
    else {
        bail!("diagnosis {key} proposes no plan, since no VolumeRemediationPolicy covers it");
    };
    let (policy, message) = (text::name(&policy), text::message(&message));
    let Some(plan_id) = plan_id.filter(|_| state == RemediationState::AwaitingApproval) else {
        bail!("diagnosis {key} awaits no approval; its remediation is {state}: {message}");
    };
    if options.plan.as_ref().is_some_and(|wanted| *wanted != plan_id) {
        bail!("the plan has changed to {}; read it first: {message}", text::name(&plan_id));
    }
    let patch = json!({"metadata": {"uid": diagnosis["metadata"]["uid"]}, "spec": {"approval": {"planID": plan_id}}});
    let written = client.json(&Request::patch(Resource::DIAGNOSES, &key, patch)).await;
    written.context("cannot approve; that takes the permission to patch volumediagnoses")?;
    Ok(format!(
        "Approved plan {} ({action}) of policy {policy} for {key}.\nThe plan: {message}\nFollow it with: kubectl describe vrp {policy}\n",
        text::name(&plan_id)
    ))
}
