//! Printed steps, pasted in the order given.

use anyhow::{Result, ensure};
use e2e::incidents::NEXT_IMAGE;
use e2e::manifests::IMAGE;
use e2e::played::BAD_IMAGE;
use e2e::{Cluster, Group, Object, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, commands};

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Watched::start).together(scenarios![
        a_deadlock_ends_in_a_pod_that_serves("good-image", NEXT_IMAGE, NEXT_IMAGE),
        a_deadlock_ends_in_a_pod_that_serves("bad-image", BAD_IMAGE, IMAGE),
        a_deleted_claim_gets_its_disk_back,
        affinity_to_its_own_pods_ends_the_deadlocks,
        a_dead_node_is_left_without_its_taint,
    ]));
}

async fn paste(cluster: &Cluster, diagnosis: &Value) -> Result<()> {
    for command in commands(diagnosis) {
        cluster.shell(&command.replace("--timeout=5m", "--timeout=40s")).await?;
    }
    Ok(())
}

async fn a_deadlock_ends_in_a_pod_that_serves(cluster: &Cluster, name: &str, next: &str, served: &str) -> Result<()> {
    let scene = cluster.scene(name).await?;
    let rollout = scene.deadlock_on("web", next).await?;
    paste(cluster, &cluster.diagnosis(&rollout.new_pod, "RollingUpdateDeadlock").await?).await?;
    ensure!(scene.ready_pod("web").await?.text("/spec/containers/0/image") == served);
    Ok(())
}

async fn a_deleted_claim_gets_its_disk_back(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("rebind").await?;
    let doomed = json!({"spec": {"persistentVolumeReclaimPolicy": "Delete"}});
    let volume = merged(scene.persistent_volume("db", "ReadWriteOnce"), doomed);
    let volume = scene.bind(volume, scene.claim("db", "ReadWriteOnce")).await?;
    let old = scene.run(scene.deployment("db", "db")).await?;
    let claim = scene.api.get("PersistentVolumeClaim", &scene.name, "db").await?;
    scene.api.delete("PersistentVolumeClaim", &scene.name, "db").await?;
    paste(cluster, &cluster.diagnosis(&claim, "DeletionBlocked").await?).await?;

    scene.api.delete("Pod", &scene.name, old.name()).await?;
    let pod = scene.successor(&old).await?;
    let names_volume = |it: &Value| it["status"]["cause"] == "ClaimNotFound" && it.to_string().contains("is Released");
    paste(cluster, &cluster.diagnosis_that(&pod, "names the Released PV", names_volume).await?).await?;
    scene.ready_pod("db").await?;
    ensure!(scene.api.get("PersistentVolumeClaim", &scene.name, "db").await?["spec"]["volumeName"] == volume);
    Ok(())
}

async fn affinity_to_its_own_pods_ends_the_deadlocks(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("together").await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    let audit = async || cluster.doctor(&["audit", "-n", &scene.name, "-o", "json"], "").await;
    ensure!(audit().await?.expect_code(1)?.contains("podAffinity to app=web with topologyKey kubernetes.io/hostname"));

    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}});
    let affinity = json!({"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}});
    scene.edit_deployment("web", json!({"spec": {"template": {"spec": {"affinity": affinity}}}})).await?;
    let new = scene.pod_that("web", "has taken over", |pod| pod.is_ready() && pod.name() != old.name()).await?;
    ensure!(new["spec"]["nodeName"] == old["spec"]["nodeName"]);
    audit().await?.expect_code(0).map(drop)
}

async fn a_dead_node_is_left_without_its_taint(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("dead").await?;
    scene.add_volume("db", "ReadWriteOnce").await?;
    let pod = scene.run(scene.stateful_set("db", "db")).await?;
    let node = pod.text("/spec/nodeName");
    cluster.played.stop_node(node).await?;
    scene.api.delete("Pod", &scene.name, pod.name()).await?;
    let is_tainted =
        async || anyhow::Ok(scene.api.get("Node", "", node).await?["spec"].to_string().contains("out-of-service"));
    for command in commands(&cluster.diagnosis(&pod, "VolumeHeldByUnreachableNode").await?) {
        // The taint's removal waits for the node to come back.
        if command.starts_with("kubectl wait node/") {
            ensure!(is_tainted().await?);
            cluster.played.start_node(node).await?;
        }
        cluster.shell(command).await?;
    }
    ensure!(!is_tainted().await?);
    Ok(())
}
