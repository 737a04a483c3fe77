//! Waiting until a fault shows in the objects.

use anyhow::{Context, Result, ensure};
use e2e::played::World;
use e2e::{Cluster, Object};
use serde_json::Value;

use super::Stage;
use crate::drivers::Sidecar;

/// Waits until what the played parts see passes `check`.
pub async fn until<T>(cluster: &Cluster, what: &str, check: impl Fn(&World) -> Result<T>) -> Result<T> {
    cluster.eventually(what, async || check(&cluster.played.seen())).await
}

/// Waits for an Event that has `words` in its message or in its object's name.
pub async fn until_event(cluster: &Cluster, namespace: &str, reason: &str, words: &str) -> Result<()> {
    let reports = |event: &Value| {
        event["reason"] == reason
            && ["/message", "/involvedObject/name"].iter().any(|it| event.text(it).contains(words))
    };
    let check = async || {
        ensure!(cluster.api.list("Event", namespace).await?.iter().any(reports), "there is none");
        Ok(())
    };
    cluster.eventually(&format!("a {reason} event with {words:?}"), check).await
}

pub fn pods_of<'a>(world: &'a World, app: &'a str) -> impl Iterator<Item = &'a Value> {
    world.all("Pod").filter(move |pod| pod["metadata"]["labels"]["app"] == app)
}

/// A Pod on a dead node may still look ready.
pub fn serves(world: &World, pod: &Value) -> bool {
    let has_live_node = world.get("Node", "", pod.text("/spec/nodeName")).is_some_and(Object::is_ready);
    pod.is_ready() && !pod.is_deleting() && has_live_node
}

impl Stage<'_> {
    pub async fn until_pod(&self, what: &str, test: impl Fn(&Value) -> bool) -> Result<()> {
        let app = &self.victim.app.name;
        let check = |world: &World| pods_of(world, app).find(|pod| test(pod)).map(drop).context("there is none");
        until(self.cluster, &format!("a Pod of {app} that {what}"), check).await
    }

    /// Until the scheduler or a kubelet has taken up a new Pod.
    pub async fn until_pod_waits(&self) -> Result<()> {
        let Self { cluster, victim, .. } = self;
        // The scheduler reports nothing while it waits for a volume on the node that it has selected.
        let has_selected_node = || {
            let world = cluster.played.seen();
            let claim = world.get("PersistentVolumeClaim", &victim.app.namespace, &self.volume().claim);
            claim.is_some_and(|it| it["metadata"]["annotations"]["volume.kubernetes.io/selected-node"].is_string())
        };
        self.until_pod("waits", |pod| {
            let is_refused = pod.condition("PodScheduled").is_some_and(|it| it["status"] == "False");
            let is_taken_up = is_refused || pod["status"]["containerStatuses"].is_array() || has_selected_node();
            pod["status"]["phase"] == "Pending" && !pod.is_deleting() && is_taken_up
        })
        .await
    }

    /// Until all that is left of the victim is a Terminating Pod on `home`.
    pub async fn until_only_terminating(&self) -> Result<()> {
        let app = &self.victim.app.name;
        until(self.cluster, &format!("the Pod of {app} to be evicted"), |world| {
            let is_evicted = |pod: &Value| pod.is_deleting() && pod["spec"]["nodeName"] == self.victim.home;
            ensure!(pods_of(world, app).map(is_evicted).eq([true]), "it is not, or there is another");
            Ok(())
        })
        .await
    }

    pub async fn until_claim(&self, what: &str, test: impl Fn(&Value) -> bool) -> Result<()> {
        self.until_object("PersistentVolumeClaim", &self.volume().namespace, &self.volume().claim, what, test).await
    }

    pub async fn until_volume(&self, what: &str, test: impl Fn(&Value) -> bool) -> Result<()> {
        self.until_object("PersistentVolume", "", &self.volume().name, what, test).await
    }

    pub async fn until_attachment(&self, node: &str, what: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        let volume = &self.volume().name;
        until(self.cluster, &format!("an attachment of {volume} to {node} that {what}"), |world| {
            let is_ours =
                |it: &Value| it["spec"]["source"]["persistentVolumeName"] == *volume && it["spec"]["nodeName"] == node;
            world.all("VolumeAttachment").find(|it| is_ours(it) && test(it)).cloned().context("there is none")
        })
        .await
    }

    /// [`Stage::until_attachment`] to `away`.
    pub async fn until_attach(&self, what: &str, test: impl Fn(&Value) -> bool) -> Result<()> {
        self.until_attachment(&self.victim.away, what, test).await.map(drop)
    }

    pub async fn until_attach_fails(&self) -> Result<()> {
        self.until_attach("has an error", |attachment| attachment["status"]["attachError"].is_object()).await
    }

    pub async fn until_mount_fails(&self) -> Result<()> {
        until_event(self.cluster, &self.volume().namespace, "FailedMount", &self.volume().name).await
    }

    /// Until no Pod of the driver can do this sidecar's work.
    pub async fn until_stopped(&self, sidecar: Sidecar) -> Result<()> {
        let driver = self.volume().driver;
        until(self.cluster, &format!("{} of {} to stop", sidecar.container(), driver.name), |_| {
            self.sidecars.leader(driver, sidecar).map_or(Ok(()), |pod| Err(anyhow::anyhow!("it works in {pod}")))
        })
        .await
    }

    async fn until_object(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        what: &str,
        test: impl Fn(&Value) -> bool,
    ) -> Result<()> {
        until(self.cluster, &format!("{kind} {name} that {what}"), |world| {
            let object = world.get(kind, namespace, name).context("it does not exist")?;
            ensure!(test(object), "its status is {}", object["status"]);
            Ok(())
        })
        .await
    }
}
