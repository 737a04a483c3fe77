//! Ways to break things and to move a victim.

use anyhow::{Context, Result, ensure};
use e2e::incidents::NEXT_IMAGE;
use e2e::played::Attacher;
use e2e::{Cluster, Object, merged};
use serde_json::{Value, json};

use super::{Stage, pods_of, until};
use crate::drivers::{GROWN, Sidecar};
use crate::plan::{App, Volume};

impl Stage<'_> {
    /// Starts a rollout whose Pod has all the victim's volumes and prefers `away`.
    pub async fn roll_out(&self) -> Result<()> {
        let next = App { image: NEXT_IMAGE, ..self.victim.app.clone() };
        let patch = json!({"spec": {"template": next.manifest()["spec"]["template"]}});
        self.cluster.api.patch("Deployment", &next.namespace, &next.name, patch).await.map(drop)
    }

    pub async fn delete_pods(&self) -> Result<()> {
        for pod in pods_of(&self.cluster.played.seen(), &self.victim.app.name) {
            self.cluster.api.delete("Pod", pod.namespace(), pod.name()).await?;
        }
        Ok(())
    }

    /// Runs `start`, which brings about a new Pod, so that the Pod lands on `away`.
    pub async fn with_home_cordoned(&self, start: impl Future<Output = Result<()>>) -> Result<()> {
        cordon(self.cluster, &self.victim.home).await?;
        start.await?;
        self.until_pod("is on its next node", |pod| pod["spec"]["nodeName"] == self.victim.away).await?;
        self.cluster.api.patch("Node", "", &self.victim.home, json!({"spec": {"unschedulable": false}})).await.map(drop)
    }

    /// Creates the claim with `spec` merged in.
    pub async fn create_claim(&self, spec: Value) -> Result<()> {
        self.cluster.api.create(merged(self.volume().open_claim(), json!({"spec": spec}))).await.map(drop)
    }

    pub async fn delete_claim(&self) -> Result<()> {
        self.cluster.api.delete("PersistentVolumeClaim", &self.volume().namespace, &self.volume().claim).await
    }

    pub async fn fail_attach(&self, error: &str) -> Result<()> {
        self.cluster.played.set_attacher(&self.volume().name, Attacher::AttachError(error.into()));
        Ok(())
    }

    pub async fn fail_mount(&self, error: &str) -> Result<()> {
        self.cluster.played.set_mount_error(&self.volume().name, Some(error));
        Ok(())
    }

    /// Crashes containers in every replica of the driver's controller, and waits until that has stopped `sidecar`.
    pub async fn crash_controller(&self, containers: &[&str], sidecar: Sidecar) -> Result<()> {
        crash(self.cluster, self.volume().driver.controller, containers, |_| true).await?;
        self.until_stopped(sidecar).await
    }
}

/// Returns once the control plane has taken it in.
pub async fn cordon(cluster: &Cluster, node: &str) -> Result<()> {
    cluster.api.patch("Node", "", node, json!({"spec": {"unschedulable": true}})).await?;
    let is_cordon = |taint: &Value| taint["key"] == "node.kubernetes.io/unschedulable";
    until(cluster, &format!("{node} to be cordoned"), |world| {
        let taints = world.get("Node", "", node).context("it does not exist")?.items("/spec/taints");
        ensure!(taints.iter().any(is_cordon), "its taints are {taints:?}");
        Ok(())
    })
    .await
}

/// Asks for [`GROWN`].
pub async fn grow(cluster: &Cluster, volume: &Volume) -> Result<()> {
    let patch = json!({"spec": {"resources": {"requests": {"storage": GROWN}}}});
    cluster.api.patch("PersistentVolumeClaim", &volume.namespace, &volume.claim, patch).await.map(drop)
}

/// Gives the crashed first container of each Pod of `app` a termination message.
pub async fn leave_message(cluster: &Cluster, app: &str, message: &str) -> Result<()> {
    for pod in pods_of(&cluster.played.seen(), app) {
        let mut statuses = pod["status"]["containerStatuses"].clone();
        *statuses.pointer_mut("/0/lastState/terminated").context("the container has not crashed")? =
            merged(statuses[0]["lastState"]["terminated"].clone(), json!({"message": message}));
        let patch = json!({"status": {"containerStatuses": statuses}});
        cluster.api.patch("Pod", pod.namespace(), &format!("{}/status", pod.name()), patch).await?;
    }
    Ok(())
}

/// Crashes containers in the `chosen` Pods of `app` that have a node, and waits until they report it.
pub async fn crash(cluster: &Cluster, app: &str, containers: &[&str], chosen: impl Fn(&Value) -> bool) -> Result<()> {
    until(cluster, &format!("{containers:?} of {app} to crash"), |world| {
        let placed: Vec<_> = pods_of(world, app).filter(|pod| pod["spec"]["nodeName"].is_string()).collect();
        ensure!(!placed.is_empty(), "it has no Pod on a node");
        let chosen: Vec<_> = placed.into_iter().filter(|pod| chosen(pod)).collect();
        chosen.iter().for_each(|pod| cluster.played.crash_containers(pod.name(), containers));
        for pod in chosen {
            let statuses = pod.items("/status/containerStatuses");
            let crashes = |name: &&str| statuses.iter().any(|it| it["name"] == *name && it["restartCount"] != 0);
            ensure!(containers.iter().all(crashes), "they do not in {}", pod.name());
        }
        Ok(())
    })
    .await
}
