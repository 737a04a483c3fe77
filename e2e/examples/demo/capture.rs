//! Writes the dumps in `examples/`, each from a cluster that holds only its incident.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use e2e::{Cluster, Scene};
use serde_json::Value;

const KINDS: &str =
    "pods,pvc,pv,volumeattachments,nodes,csinodes,csidrivers,storageclasses,deployments,replicasets,events";

pub async fn all(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let (first, second) = tokio::try_join!(Cluster::start(), Cluster::start())?;

    let shop = first.scene("shop").await?;
    let rollout = shop.deadlock("web", "ReadWriteOnce").await?;
    dump(&shop, &rollout.new_pod, &folder.join("rollout-deadlock.yaml")).await?;

    let bank = second.scene("bank").await?;
    let (_, waiter) = super::lose_a_node(&bank).await?;
    dump(&bank, &waiter, &folder.join("orphaned-attachment.yaml")).await
}

async fn dump(scene: &Scene<'_>, stuck: &Value, file: &Path) -> Result<()> {
    scene
        .eventually("Kubernetes' own warning", async || {
            let mut events = scene.api.list("Event", &scene.name).await?.into_iter();
            events
                .find(|it| {
                    it["reason"] == "FailedAttachVolume" && it["involvedObject"]["uid"] == stuck["metadata"]["uid"]
                })
                .context("there is none")
        })
        .await?;
    let dump = scene.cluster.kubectl(&["get", KINDS, "-n", &scene.name, "-o", "yaml"]).await?;
    // The scheduler signs its events with this machine's name.
    let lines = dump.split_inclusive('\n').filter(|line| !line.contains("reportingInstance: default-scheduler-"));
    fs::write(file, lines.collect::<String>()).with_context(|| format!("cannot write {}", file.display()))?;
    println!("Wrote {}", file.display());
    Ok(())
}
