//! What became of each workload after the drain, read from the objects alone.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::played::World;
use e2e::{Cluster, Object};
use serde_json::Value;

use super::Drain;
use super::prelude::holding_attachment;
use crate::plan::{App, Kind, Layout};
use crate::stage::{pods_of, serves};

/// How long nothing may change. The scheduler's first retries come sooner.
const QUIET: Duration = Duration::from_secs(3);

/// By name, with what stops each.
pub type Stuck = BTreeMap<String, String>;

/// Waits until each workload is back, or is stopped by something that will not pass. It is an error if a hazard then
/// costs more or less than it was built to, since it would test nothing.
pub async fn stuck_workloads(cluster: &Cluster, drain: &Drain) -> Result<Stuck> {
    let mut last: Option<(Stuck, Instant)> = None;
    let settle = async || {
        let earlier = last.take();
        let stuck = look(&cluster.played.seen(), drain)?;
        let since = earlier.filter(|(earlier, _)| *earlier == stuck).map_or_else(Instant::now, |(_, since)| since);
        last = Some((stuck.clone(), since));
        ensure!(since.elapsed() > QUIET, "it has only just");
        Ok(stuck)
    };
    cluster.eventually("the cluster to settle after the drain", settle).await
}

fn look(world: &World, drain: &Drain) -> Result<Stuck> {
    let mut stuck = Stuck::new();
    for app in &drain.layout.apps {
        stuck.extend(obstacle(world, drain, app)?.map(|obstacle| (app.name.clone(), obstacle)));
    }
    for stake in &drain.stakes {
        let lost = stake.workloads.iter().filter(|name| stuck.contains_key(*name)).count();
        let name = stake.hazard.name;
        ensure!(stake.losses.is_none_or(|losses| losses == lost), "{name} costs {lost} workloads; mend its staging");
    }
    Ok(stuck)
}

/// An error while the workload is on its way.
fn obstacle(world: &World, drain: &Drain, app: &App) -> Result<Option<String>> {
    let pods: Vec<_> = pods_of(world, &app.name).collect();
    let [pod] = pods[..] else {
        ensure!(pods.is_empty() && drain.finishes(app), "{} has {} Pods", app.name, pods.len());
        return Ok(None);
    };
    let node = pod.text("/spec/nodeName");
    ensure!(app.kind == Kind::DaemonSet || !drain.nodes.iter().any(|it| it == node), "{} has not left", app.name);
    if serves(world, pod) {
        return Ok(None);
    }
    let obstacle = match pod.condition("PodScheduled").filter(|it| it["status"] == "False") {
        Some(refusal) => Some(refusal.text("/message").into()),
        None if node.is_empty() => None,
        None => claims(pod).find_map(|claim| obstacle_on_node(world, &drain.layout, pod, claim)),
    };
    obstacle.map(Some).with_context(|| format!("{} is on its way", app.name))
}

fn obstacle_on_node(world: &World, layout: &Layout, pod: &Value, claim: &str) -> Option<String> {
    let node = pod.text("/spec/nodeName");
    let volume = layout.volumes.iter().find(|volume| volume.claim == claim)?;
    if layout.installation(volume.driver).ok()?.nodes_without_plugin.iter().any(|it| it == node) {
        return Some(format!("{node} lacks {}", volume.driver.name));
    }
    let attachment = holding_attachment(world, &volume.name).filter(|it| it["spec"]["nodeName"] != node)?;
    let holder = attachment.text("/spec/nodeName");
    if attachment["status"]["detachError"].is_object() {
        return Some(format!("{claim} cannot be detached from {holder}"));
    }
    let holds = |other: &&Value| serves(world, other) && claims(other).any(|it| it == claim);
    world.all("Pod").find(holds).map(|other| format!("{} keeps {claim} on {holder}", other.name()))
}

fn claims(pod: &Value) -> impl Iterator<Item = &str> {
    pod.items("/spec/volumes").iter().filter_map(|volume| volume["persistentVolumeClaim"]["claimName"].as_str())
}
