//! One world, from an empty control plane to the checks.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Result, ensure};
use e2e::cluster::Options;
use e2e::controller::ALL_ACTIONS;
use e2e::played::World;
use e2e::{Cluster, Controller, Object};
use futures::future::try_join_all;
use serde_json::{Value, json};

use crate::checks::{self, Outcome, STUCK_AFTER};
use crate::drivers::{self, Installation, Sidecar, Sidecars};
use crate::plan::{App, Crash, GENERAL, Layout, NAMESPACES, Plan, Victim};
use crate::stage::{self, pods_of, serves, until};

/// With these, a dead node's Pods are evicted in two seconds instead of five minutes.
const API_SERVER_FLAGS: &[&str] = &["--default-unreachable-toleration-seconds=1"];
const CONTROLLER_MANAGER_FLAGS: &[&str] = &["--node-monitor-period=500ms", "--node-eviction-rate=100"];

pub async fn run(plan: &Plan) -> Result<Outcome> {
    let api_server_flags = API_SERVER_FLAGS.iter().map(|&flag| flag.into()).collect();
    let options = Options { api_server_flags, ..Options::default() };
    let cluster = &Cluster::start_tuned(options, CONTROLLER_MANAGER_FLAGS).await?;
    let layout = &plan.layout;
    let sidecars = &Sidecars::new(cluster, &layout.installations, &layout.zones[0]);
    let drill = async {
        let (_controller, ()) = tokio::try_join!(start_controller(cluster), build(cluster, sidecars, plan))?;
        try_join_all(plan.victims.iter().map(|victim| stage::block(cluster, sidecars, layout, victim))).await?;
        until_ready(cluster, &layout.apps).await?;
        checks::run(cluster, plan).await
    };
    tokio::select! {
        outcome = drill => outcome,
        never = sidecars.play() => match never {},
        never = collect_fenced_pods(cluster) => match never {},
    }
}

async fn start_controller(cluster: &Cluster) -> Result<Controller> {
    cluster.install(ALL_ACTIONS).await?;
    Controller::start(cluster, &[STUCK_AFTER]).await
}

/// Returns once all that can run does, and the noise has set in.
async fn build(cluster: &Cluster, sidecars: &Sidecars<'_>, plan: &Plan) -> Result<()> {
    let layout = &plan.layout;
    let nodes: Vec<_> = layout.machines.iter().map(|machine| layout.node(machine)).collect();
    try_join_all(NAMESPACES.iter().chain([&drivers::NAMESPACE]).map(|name| cluster.add_namespace(name))).await?;
    tokio::try_join!(try_join_all(nodes.iter().map(|node| cluster.played.add_node(node))), bind(cluster, layout))?;

    let apps: Vec<_> = layout.apps.iter().cloned().chain(plan.victims.iter().filter_map(Victim::at_home)).collect();
    let drivers = layout.installations.iter().flat_map(Installation::manifests);
    let workloads = apps.iter().chain(&layout.ailing_apps).map(App::manifest);
    for object in drivers.chain(layout.objects.iter().cloned()).chain(workloads) {
        cluster.api.create(object).await?;
    }
    until_ready(cluster, &apps).await?;
    until(cluster, "the drivers to run", |world| {
        layout.installations.iter().try_for_each(|installation| is_installed(world, sidecars, layout, installation))
    })
    .await?;
    until(cluster, "the ailing workloads to get as far as they can", |world| {
        layout.ailing_apps.iter().try_for_each(|app| is_past_its_volumes(world, app))
    })
    .await?;
    try_join_all(layout.crashes.iter().map(|crash| start_crashing(cluster, sidecars, crash))).await.map(drop)
}

async fn bind(cluster: &Cluster, layout: &Layout) -> Result<()> {
    for volume in &layout.volumes {
        cluster.api.create(volume.persistent_volume()).await?;
        cluster.api.create(volume.bound_claim()).await?;
    }
    until(cluster, "the claims to be bound", |world| {
        for volume in &layout.volumes {
            let claim = world.get("PersistentVolumeClaim", &volume.namespace, &volume.claim);
            ensure!(claim.is_some_and(|it| it["status"]["phase"] == "Bound"), "{} is not", volume.claim);
        }
        Ok(())
    })
    .await
}

/// Until each has all its replicas ready on nodes that will keep them.
async fn until_ready(cluster: &Cluster, apps: &[App]) -> Result<()> {
    until(cluster, "the healthy workloads to be ready", |world| {
        for app in apps {
            let ready = pods_of(world, &app.name).filter(|pod| serves(world, pod)).count();
            ensure!(ready == app.replicas as usize, "{} has {ready} of {}", app.name, app.replicas);
        }
        Ok(())
    })
    .await
}

/// Replicas of a controller keep apart, so those beyond the number of general nodes stay Pending.
fn is_installed(world: &World, sidecars: &Sidecars, layout: &Layout, installation: &Installation) -> Result<()> {
    let driver = installation.driver;
    let ready = |app| pods_of(world, app).filter(|pod| pod.is_ready()).count();
    let general_nodes = layout.machines.iter().filter(|machine| machine.pool == GENERAL).count();
    let nodes_with_plugin = layout.machines.iter().filter(|it| !installation.nodes_without_plugin.contains(&it.name));
    ensure!(
        ready(driver.controller) == general_nodes.min(installation.replicas as usize),
        "{} does not",
        driver.controller
    );
    ensure!(ready(driver.node_plugin) == nodes_with_plugin.count(), "{} does not", driver.node_plugin);
    ensure!(sidecars.leader(driver, Sidecar::Provisioner).is_some(), "{} has no leader", driver.name);
    Ok(())
}

fn is_past_its_volumes(world: &World, app: &App) -> Result<()> {
    let (condition, status) =
        if app.cpus.is_some() { ("PodScheduled", "False") } else { ("PodReadyToStartContainers", "True") };
    let is_there = |pod: &Value| pod.condition(condition).is_some_and(|it| it["status"] == status);
    ensure!(pods_of(world, &app.name).any(is_there), "no Pod of {} has {condition}={status}", app.name);
    Ok(())
}

async fn start_crashing(cluster: &Cluster, sidecars: &Sidecars<'_>, crash: &Crash) -> Result<()> {
    let leaders = [Sidecar::Attacher, Sidecar::Provisioner].map(|sidecar| sidecars.leader(crash.standbys_of?, sidecar));
    let is_chosen = |pod: &Value| !leaders.iter().flatten().any(|leader| leader == pod.name());
    stage::crash(cluster, crash.app, &crash.containers, is_chosen).await
}

/// Does at once what the Pod garbage collector does every 20 s: it removes the Terminating Pods of a node that is
/// unready and marked out of service.
async fn collect_fenced_pods(cluster: &Cluster) -> Infallible {
    loop {
        let world = cluster.played.seen();
        let is_fence = |taint: &Value| taint["key"] == "node.kubernetes.io/out-of-service";
        let is_fenced = |node: &Value| !node.is_ready() && node.items("/spec/taints").iter().any(is_fence);
        for pod in world.all("Pod").filter(|pod| pod.is_deleting()) {
            if world.get("Node", "", pod.text("/spec/nodeName")).is_some_and(is_fenced) {
                let _ = collect(cluster, pod).await;
            }
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

async fn collect(cluster: &Cluster, pod: &Value) -> Result<()> {
    let failed = json!({"metadata": {"uid": pod["metadata"]["uid"]}, "status": {"phase": "Failed"}});
    cluster.api.patch("Pod", pod.namespace(), &format!("{}/status", pod.name()), failed).await?;
    cluster.api.force_delete(pod).await
}
