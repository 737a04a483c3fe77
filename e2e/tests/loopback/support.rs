//! Set-up and assertions that the topics share.

use std::ops::Deref;

use anyhow::{Result, ensure};
use e2e::cluster::Request;
use e2e::controller::ALL_ACTIONS;
use e2e::{Cluster, Controller, Object, Scene};
use serde_json::Value;

/// A cluster with one controller for all of it.
pub struct Watched {
    pub controller: Controller,
    pub cluster: Cluster,
}

impl Watched {
    /// With a default install.
    pub async fn start() -> Result<Self> {
        Self::with(&[], &[]).await
    }

    /// With the rights for every action.
    pub async fn armed() -> Result<Self> {
        Self::with(ALL_ACTIONS, &[]).await
    }

    /// With these chart values and controller flags.
    pub async fn with(values: &[&str], flags: &[&str]) -> Result<Self> {
        let cluster = installed(values).await?;
        Ok(Self { controller: Controller::start(&cluster, flags).await?, cluster })
    }
}

impl Deref for Watched {
    type Target = Cluster;

    fn deref(&self) -> &Cluster {
        &self.cluster
    }
}

/// A cluster with the CRDs and the permissions that these chart values give, but no controller.
pub async fn installed(values: &[&str]) -> Result<Cluster> {
    let cluster = Cluster::start().await?;
    cluster.install(values).await?;
    Ok(cluster)
}

/// The node controller looks every five seconds, and reports the removal only of a Node that it has seen.
pub async fn known_to_the_node_controller(scene: &Scene<'_>) -> Result<()> {
    scene
        .eventually("the node controller to see both nodes", async || {
            let mut events = scene.api.list("Event", "default").await?;
            events.retain(|it| {
                it["reason"] == "RegisteredNode" && it.text("/involvedObject/name").starts_with(&scene.name)
            });
            ensure!(events.len() == 2, "it has seen {}", events.len());
            Ok(())
        })
        .await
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

/// Waits until the subject's diagnosis has this cause, these fields and these phrases. They rest on several watches,
/// so the cause may be published before the rest is known.
pub async fn diagnosed(
    cluster: &Cluster,
    subject: &Value,
    cause: &str,
    fields: &[(&str, &str)],
    phrases: &[&str],
) -> Result<Value> {
    let test = |it: &Value| it["status"]["cause"] == cause && has(it, fields).is_ok() && mentions(it, phrases).is_ok();
    cluster.diagnosis_that(subject, &format!("names {cause}, has {fields:?} and mentions {phrases:?}"), test).await
}

/// The commands of the main finding's steps.
pub fn commands(diagnosis: &Value) -> impl Iterator<Item = &str> {
    diagnosis.items("/status/findings/0/steps").iter().filter_map(|step| step["command"].as_str())
}

/// The Events in which the controller has told of a Pod's causes.
pub async fn warnings(cluster: &Cluster, pod: &Value) -> Result<Vec<Value>> {
    let mut events = cluster.api.list("Event", pod.namespace()).await?;
    events.retain(|event| event["involvedObject"]["uid"] == pod["metadata"]["uid"] && event["action"] == "Diagnose");
    Ok(events)
}

/// Checks that the controller wrote, and only to its own resources and Events.
pub async fn wrote_only_its_own(cluster: &Cluster) -> Result<()> {
    let writes = cluster.writes()?;
    ensure!(writes.iter().any(|write| write.resource == "volumediagnoses"), "the audit log misses the controller");
    let is_foreign =
        |write: &&Request| !matches!(write.resource.as_str(), "volumediagnoses" | "volumeincidents" | "events");
    let foreign: Vec<_> = writes.iter().filter(is_foreign).collect();
    ensure!(foreign.is_empty(), "it tried to write to other objects: {foreign:#?}");
    let denied: Vec<_> = cluster.requests()?.into_iter().filter(|request| request.code == 403).collect();
    ensure!(denied.is_empty(), "the chart does not allow what it asked for: {denied:#?}");
    Ok(())
}
