//! `volume-doctor approve`.

use super::{options::Scope, output::note, source};
use crate::{
    api::{Remediation, RemediationState, UPGRADE_CRDS},
    cluster::{Client, Connection, Request, Resource, who_am_i},
    invocation::Spelled,
    model::{Key, Name},
    step::command,
    text,
};
use anyhow::{Context, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{IsTerminal, Write};

#[derive(clap::Args)]
pub struct Options {
    /// The VolumeDiagnosis. That of an attachment is in the controller's namespace
    #[arg(value_name = "NAME | KIND/NAME | KIND")]
    target: String,
    /// The name, after the KIND vdiag or pod
    name: Option<String>,
    /// Approve only if this is still the plan, as status.remediation.planID showed it
    #[arg(long, value_name = "ID")]
    plan: Option<String>,
    /// Do not ask first. It asks only at a terminal
    #[arg(short, long)]
    yes: bool,
}

impl Options {
    fn diagnosis(&self) -> anyhow::Result<&str> {
        const KINDS: [&str; 6] = ["vdiag", "volumediagnosis", "volumediagnoses", "po", "pod", "pods"];
        let kind = self.target.split('.').next().unwrap_or("").to_lowercase();
        match &self.name {
            None => Ok(self.target.rsplit('/').next().unwrap_or("")),
            Some(name) if KINDS.contains(&&*kind) => Ok(name),
            Some(_) => bail!("an approval is for one diagnosis; give it as NAME, vdiag/NAME or vdiag NAME"),
        }
    }
}

pub async fn run(connection: &Connection, scope: &Scope, options: &Options) -> anyhow::Result<String> {
    if scope.all_namespaces {
        bail!("an approval is for one diagnosis; give its namespace with -n");
    }
    let name = options.diagnosis()?;
    let client = source::connect(connection).await?;
    let key = Key::new(&scope.in_cluster(&client), &Name::new(name));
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
    let follow = command!("kubectl describe vrp {}", policy).map(|command| format!("Follow it with: {command}\n"));
    Ok(format!("Approved plan {id} ({action}) of policy {policy} for {key}.\n{plan}{}", follow.unwrap_or_default()))
}

/// The diagnosis's UID and its plan, which awaits approval and is the wanted one.
async fn read_plan(client: &Client, key: &Key, wanted: Option<&str>) -> anyhow::Result<(Value, Remediation)> {
    let diagnosis = client.json(&Request::get(Resource::DIAGNOSES, key)).await;
    let list = Spelled("kubectl get volumediagnoses -A");
    let diagnosis = diagnosis.with_context(|| format!("cannot read diagnosis {key}; find it with `{list}`"))?;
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
