//! Builds a plan's cluster as it is before the faults.

use anyhow::{Result, ensure};
use e2e::played::{BrokenPlugin, World};
use e2e::{Cluster, Object};
use futures::future::try_join_all;
use serde_json::Value;

use crate::drivers::{self, Cut, GROWN, Installation, Sidecar, Sidecars, Snapshotter};
use crate::plan::{App, Chore, Crash, GENERAL, Layout, Victim};
use crate::stage::{self, pods_of, serves, until, until_event};

/// Returns once all that can run does, and the noise has set in.
pub async fn build(cluster: &Cluster, sidecars: &Sidecars<'_>, layout: &Layout, victims: &[Victim]) -> Result<()> {
    let nodes: Vec<_> = layout.machines.iter().map(|machine| layout.node(machine)).collect();
    try_join_all(layout.namespaces.iter().chain([&drivers::NAMESPACE]).map(|name| cluster.add_namespace(name))).await?;
    tokio::try_join!(try_join_all(nodes.iter().map(|node| cluster.played.add_node(node))), bind(cluster, layout))?;

    for Installation { driver, nodes_without_plugin, .. } in &layout.installations {
        for node in nodes_without_plugin {
            cluster.played.break_plugin(node, driver.name, BrokenPlugin::Unregistered);
        }
    }
    let apps: Vec<_> = layout.apps.iter().cloned().chain(victims.iter().filter_map(Victim::at_home)).collect();
    let drivers = layout.installations.iter().flat_map(Installation::manifests);
    let drivers = drivers.chain(layout.has_snapshot_controller.then(Snapshotter::controller));
    let workloads = apps.iter().chain(&layout.ailing_apps).map(App::manifest);
    for object in drivers.chain(layout.objects.iter().cloned()).chain(workloads) {
        cluster.api.create(object).await?;
    }
    until_ready(cluster, &apps).await?;
    until(cluster, "the drivers to run", |world| {
        layout.installations.iter().try_for_each(|installation| is_installed(world, sidecars, layout, installation))?;
        ensure!(
            sidecars.snapshotter.has_controller() == layout.has_snapshot_controller,
            "snapshots have no controller"
        );
        Ok(())
    })
    .await?;
    until(cluster, "the ailing workloads to get as far as they can", |world| {
        layout.ailing_apps.iter().try_for_each(|app| is_past_its_volumes(world, app))
    })
    .await?;
    try_join_all(layout.chores.iter().map(|chore| do_chore(cluster, sidecars, chore))).await?;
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
pub async fn until_ready(cluster: &Cluster, apps: &[App]) -> Result<()> {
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

async fn do_chore(cluster: &Cluster, sidecars: &Sidecars<'_>, chore: &Chore) -> Result<()> {
    match chore {
        Chore::Grow { volume, has_pod } => {
            stage::grow(cluster, volume).await?;
            let (field, value) =
                if *has_pod { ("capacity", GROWN) } else { ("allocatedResourceStatuses", "NodeResizePending") };
            until(cluster, &format!("{} to grow", volume.claim), |world| {
                let claim = world.get("PersistentVolumeClaim", &volume.namespace, &volume.claim);
                ensure!(claim.is_some_and(|it| it["status"][field]["storage"] == value), "it is {claim:?}");
                Ok(())
            })
            .await
        }
        Chore::Snapshot { volume, is_slow } => {
            let cut = if *is_slow { Cut::Uploading } else { Cut::Ready };
            sidecars.snapshotter.take(volume, Some(volume.driver.class), cut).await
        }
        Chore::ExceedCpuQuota(app) => {
            cluster.api.create(app.manifest()).await?;
            until_event(cluster, &app.namespace, "FailedCreate", "exceeded quota").await
        }
    }
}

async fn start_crashing(cluster: &Cluster, sidecars: &Sidecars<'_>, crash: &Crash) -> Result<()> {
    let leaders = Sidecar::ALL.map(|sidecar| sidecars.leader(crash.standbys_of?, sidecar));
    let is_chosen = |pod: &Value| !leaders.iter().flatten().any(|leader| leader == pod.name());
    stage::crash(cluster, crash.app, &crash.containers, is_chosen).await?;
    match crash.message {
        Some(message) => stage::leave_message(cluster, crash.app, message).await,
        None => Ok(()),
    }
}
