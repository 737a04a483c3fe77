//! `volume-doctor approve`.

use super::{options::Scope, output::note};
use crate::{
    api::{Remediation, RemediationState, UPGRADE_CRDS},
    cluster::{Client, Connection, Request, Resource, who_am_i},
    model::{Key, Name},
    text,
};
use anyhow::{Context, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{IsTerminal, Write};

#[derive(clap::Args)]
pub struct Options {
    /// The VolumeDiagnosis. That of an attachment is in the controller's namespace
    name: String,
    /// Approve only if this is still the plan, as status.remediation.planID showed it
    #[arg(long, value_name = "ID")]
    plan: Option<String>,
    /// Do not ask first. It asks only at a terminal
    #[arg(short, long)]
    yes: bool,
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<String> {
    if scope.all_namespaces {
        bail!("an approval is for one diagnosis; give its namespace with -n");
    }
    let client = Client::connect(connection).await?;
    let key = Key::new(&scope.in_cluster(&client), &Name::new(options.name.rsplit('/').next().unwrap_or("")));
    let (uid, plan) = read_plan(&client, &key, options.plan.as_deref()).await?;
    let Remediation { action, policy, plan_id, message, .. } = &plan;
    let (id, policy) = (text::name(plan_id.as_deref().unwrap_or("")), text::name(policy));
    let message = message.lines().map(text::message).collect::<Vec<_>>().join("\n");
    let asks = !options.yes && std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    if asks {
        confirm(&format!("Plan {id} ({action}) of policy {policy} for {key}:\n\n{message}\n"))?;
        // A person can take long, and the answer is for the plan that they read.
        read_plan(&client, &key, plan_id.as_deref()).await?;
    }
    let approver = match who_am_i(&client).await {
        Ok(name) => Some(name),
        Err(error) => {
            note(format!("note: the record will not name you, since the API server does not say who you are: {error}"));
            None
        }
    };
    let patch = json!({"metadata": {"uid": uid}, "spec": {"approval": {"planID": plan_id, "approvedBy": approver}}});
    let written = client.json(&Request::patch(Resource::DIAGNOSES, &key, patch)).await;
    let written = written.context("cannot approve; that takes the permission to patch volumediagnoses")?;
    if written["spec"]["approval"]["approvedBy"].as_str() != approver.as_deref() {
        note(format!("note: the record will not name you, since the CRD is an older one. {UPGRADE_CRDS}"));
    }
    let plan = if asks { String::new() } else { format!("The plan: {message}\n") };
    Ok(format!(
        "Approved plan {id} ({action}) of policy {policy} for {key}.\n{plan}Follow it with: kubectl describe vrp {policy}\n"
    ))
}

/// The diagnosis's UID and its plan, which awaits approval and is the wanted one.
async fn read_plan(client: &Client, key: &Key, wanted: Option<&str>) -> anyhow::Result<(Value, Remediation)> {
    let diagnosis = client.json(&Request::get(Resource::DIAGNOSES, key)).await;
    let diagnosis = diagnosis
        .with_context(|| format!("cannot read diagnosis {key}; find it with `kubectl get volumediagnoses -A`"))?;
    let Ok(plan) = Remediation::deserialize(&diagnosis["status"]["remediation"]) else {
        bail!("diagnosis {key} proposes no plan, since no VolumeRemediationPolicy covers it");
    };
    let (state, message) = (plan.state, text::message(&plan.message));
    let Some(id) = plan.plan_id.as_deref().filter(|_| state == RemediationState::AwaitingApproval) else {
        bail!("diagnosis {key} awaits no approval; its remediation is {state}: {message}");
    };
    if wanted.is_some_and(|wanted| wanted != id) {
        bail!("the plan has changed to {}; read it first: {message}", text::name(id));
    }
    Ok((diagnosis["metadata"]["uid"].clone(), plan))
}

fn confirm(plan: &str) -> anyhow::Result<()> {
    write!(std::io::stdout(), "{plan}\nApprove it? [y/N] ").and_then(|()| std::io::stdout().flush())?;
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer).context("cannot read the answer; --yes approves without asking")?;
    if !["y", "yes"].contains(&&*answer.trim().to_lowercase()) {
        bail!("not approved, and nothing was changed");
    }
    Ok(())
}
