//! Set-up and assertions that the topics share.

use anyhow::{Result, ensure};
use e2e::cluster::Request;
use e2e::{Cluster, Controller, Object};
use serde_json::Value;

/// A cluster with a default install of the controller.
pub async fn watched_cluster() -> Result<(Cluster, Controller)> {
    let cluster = Cluster::start().await?;
    cluster.install(&[]).await?;
    let controller = Controller::start(&cluster, &[]).await?;
    Ok((cluster, controller))
}

/// Checks fields of a diagnosis's status.
pub fn has(diagnosis: &Value, fields: &[(&str, &str)]) -> Result<()> {
    let status = &diagnosis["status"];
    for (field, expected) in fields {
        ensure!(status.text(&format!("/{field}")) == *expected, "{field} is not {expected}: {status:#}");
    }
    Ok(())
}

/// Checks that each phrase appears somewhere in a diagnosis's status.
pub fn mentions(diagnosis: &Value, phrases: &[&str]) -> Result<()> {
    let text = format!("{:#}", diagnosis["status"]);
    for phrase in phrases {
        ensure!(text.contains(phrase), "{phrase:?} is not mentioned: {text}");
    }
    Ok(())
}

/// The commands of the main finding's steps.
pub fn commands(diagnosis: &Value) -> impl Iterator<Item = &str> {
    diagnosis.items("/status/findings/0/steps").iter().filter_map(|step| step["command"].as_str())
}

/// Checks that the controller wrote, and only to its own resources and Events.
pub fn wrote_only_its_own(cluster: &Cluster) -> Result<()> {
    let writes = cluster.writes()?;
    ensure!(writes.iter().any(|write| write.resource == "volumediagnoses"), "the audit log misses the controller");
    let is_foreign = |write: &&Request| !matches!(write.resource.as_str(), "volumediagnoses" | "events");
    let foreign: Vec<_> = writes.iter().filter(is_foreign).collect();
    ensure!(foreign.is_empty(), "it tried to write to other objects: {foreign:#?}");
    let denied: Vec<_> = cluster.requests()?.into_iter().filter(|request| request.code == 403).collect();
    ensure!(denied.is_empty(), "the chart does not allow what it asked for: {denied:#?}");
    Ok(())
}
