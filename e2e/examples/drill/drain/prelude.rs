//! What happens once all workloads run, before `preflight` is asked.

use anyhow::{Context, Result, ensure};
use e2e::played::{Attacher, World};
use e2e::{Cluster, Object};
use serde_json::{Value, json};

use crate::plan::Volume;
use crate::stage::{cordon, pods_of, serves, until};

pub enum Prelude {
    Cordon(String),
    Stop(String),
    /// Lets a Job's Pod succeed.
    Finish(String),
    /// Deletes the volume's attachment to a node, which it makes first if no Pod has. If the failure `spreads`,
    /// its driver can detach no other volume either.
    FailDetach {
        volume: Volume,
        node: String,
        spreads: bool,
    },
    /// Cordons a node and deletes the workload's Pod there. The PV that `stays` cannot be detached.
    Move {
        app: String,
        from: String,
        stays: Option<String>,
    },
}

impl Prelude {
    /// Returns once it shows in the objects.
    pub async fn play(&self, cluster: &Cluster) -> Result<()> {
        match self {
            Self::Cordon(node) => cordon(cluster, node).await,
            Self::Stop(node) => stop(cluster, node).await,
            Self::Finish(app) => finish(cluster, app).await,
            Self::FailDetach { volume, node, spreads } => fail_detach(cluster, volume, node, *spreads).await,
            Self::Move { app, from, stays } => move_pod(cluster, app, from, stays.as_deref()).await,
        }
    }
}

async fn stop(cluster: &Cluster, node: &str) -> Result<()> {
    cluster.played.stop_node(node).await?;
    until(cluster, &format!("{node} to be tainted"), |world| {
        let taints = world.get("Node", "", node).context("it does not exist")?.items("/spec/taints");
        ensure!(taints.iter().any(|taint| taint["effect"] == "NoSchedule"), "it is not");
        Ok(())
    })
    .await
}

async fn finish(cluster: &Cluster, app: &str) -> Result<()> {
    for pod in pods_of(&cluster.played.seen(), app) {
        let mut container = pod["status"]["containerStatuses"][0].clone();
        container["state"] = json!({"terminated": {"exitCode": 0, "reason": "Completed"}});
        (container["ready"], container["started"]) = (false.into(), false.into());
        let conditions = json!([{"type": "Ready", "status": "False", "reason": "PodCompleted"}]);
        let status = json!({"phase": "Succeeded", "containerStatuses": [container], "conditions": conditions});
        cluster.api.patch("Pod", pod.namespace(), &format!("{}/status", pod.name()), json!({"status": status})).await?;
    }
    until(cluster, &format!("{app} to finish"), |world| {
        ensure!(pods_of(world, app).all(|pod| pod["status"]["phase"] == "Succeeded"), "it has not");
        Ok(())
    })
    .await
}

async fn fail_detach(cluster: &Cluster, volume: &Volume, node: &str, spreads: bool) -> Result<()> {
    if attachments(&cluster.played.seen(), &volume.name).next().is_none() {
        let source = json!({"persistentVolumeName": volume.name});
        let spec = json!({"attacher": volume.driver.name, "nodeName": node, "source": source});
        let metadata = json!({"name": format!("csi-{}", volume.name)});
        cluster.api.create(json!({"kind": "VolumeAttachment", "metadata": metadata, "spec": spec})).await?;
    }
    let attached = until_attachment_has(cluster, &volume.name, "attached").await?;
    refuse_detach(cluster, if spreads { volume.driver.name } else { &volume.name });
    cluster.api.delete("VolumeAttachment", "", attached.name()).await?;
    until_attachment_has(cluster, &volume.name, "detachError").await.map(drop)
}

async fn move_pod(cluster: &Cluster, app: &str, from: &str, stays: Option<&str>) -> Result<()> {
    cordon(cluster, from).await?;
    stays.inspect(|volume| refuse_detach(cluster, volume));
    for pod in pods_of(&cluster.played.seen(), app) {
        cluster.api.delete("Pod", pod.namespace(), pod.name()).await?;
    }
    until(cluster, &format!("{app} to leave {from}"), |world| {
        let has_moved = |pod: &Value| {
            let is_taken_up = pod["status"]["containerStatuses"].is_array();
            pod["spec"]["nodeName"] != from && if stays.is_some() { is_taken_up } else { serves(world, pod) }
        };
        ensure!(pods_of(world, app).map(has_moved).eq([true]), "it has not");
        Ok(())
    })
    .await?;
    match stays {
        Some(volume) => until_attachment_has(cluster, volume, "detachError").await.map(drop),
        None => Ok(()),
    }
}

fn refuse_detach(cluster: &Cluster, driver_or_volume: &str) {
    let error = "rpc error: code = Internal desc = the disk could not be detached from its instance";
    cluster.played.set_attacher(driver_or_volume, Attacher::DetachError(error.into()));
}

/// The one that has the disk. A refused attach leaves others of the same volume.
pub fn holding_attachment<'a>(world: &'a World, volume: &str) -> Option<&'a Value> {
    attachments(world, volume).find(|it| it["status"]["attached"] == true)
}

fn attachments<'a>(world: &'a World, volume: &str) -> impl Iterator<Item = &'a Value> {
    world.all("VolumeAttachment").filter(move |it| it["spec"]["source"]["persistentVolumeName"] == volume)
}

async fn until_attachment_has(cluster: &Cluster, volume: &str, field: &str) -> Result<Value> {
    until(cluster, &format!("the attachment of {volume} to have {field}"), |world| {
        let has_field = |it: &&Value| !it["status"][field].is_null();
        holding_attachment(world, volume).filter(has_field).cloned().context("it has not")
    })
    .await
}
