//! Faults, staged so that the real controllers produce them. `app` names the workload and its claim.

use anyhow::Result;
use serde_json::Value;

use crate::json::Object;
use crate::played::Attacher;
use crate::scene::Scene;

pub const NEXT_IMAGE: &str = "registry.example/app:2";

/// A rollout whose new Pod waits for the old one's volume.
pub struct Rollout {
    pub old_pod: Value,
    pub new_pod: Value,
}

/// An attachment whose Node has been deleted.
pub struct Orphan {
    /// The PV's name.
    pub volume: String,
    /// The deleted Node's name.
    pub node: String,
    pub attachment: Value,
}

impl Scene<'_> {
    /// A one-replica Deployment in mid-rollout. It is deadlocked for `ReadWriteOnce` and `ReadWriteOncePod`.
    pub async fn deadlock(&self, app: &str, access_mode: &str) -> Result<Rollout> {
        self.roll_out(app, access_mode, NEXT_IMAGE).await
    }

    /// A `ReadWriteOnce` deadlock whose new Pod has this image.
    pub async fn deadlock_on(&self, app: &str, image: &str) -> Result<Rollout> {
        self.roll_out(app, "ReadWriteOnce", image).await
    }

    async fn roll_out(&self, app: &str, access_mode: &str, image: &str) -> Result<Rollout> {
        self.add_volume(app, access_mode).await?;
        let old_pod = self.run(self.deployment(app, app)).await?;
        self.roll_away(old_pod, self.set_image(app, image)).await
    }

    /// Runs `start`, which begins a rollout, so that the new Pod lands on another node than `old_pod`.
    pub async fn roll_away(&self, old_pod: Value, start: impl Future<Output = Result<()>>) -> Result<Rollout> {
        let node = old_pod.text("/spec/nodeName");
        self.cordon(node, true).await?;
        start.await?;
        let new_pod = self.successor(&old_pod).await?;
        self.cordon(node, false).await?;
        Ok(Rollout { old_pod, new_pod })
    }

    /// A Deployment's node vanishes. Also returns the replacement Pod, which waits on the other node.
    pub async fn orphan_with_pod(&self, app: &str) -> Result<(Orphan, Value)> {
        let volume = self.add_volume(app, "ReadWriteOnce").await?;
        let old_pod = self.run(self.deployment(app, app)).await?;
        // Otherwise the scheduler might still choose the vanished node.
        self.cordon(old_pod.text("/spec/nodeName"), true).await?;
        let orphan = self.lose_node(volume, &old_pod).await?;
        Ok((orphan, self.successor(&old_pod).await?))
    }

    /// A bare Pod's node vanishes, and nothing wants the volume any more.
    pub async fn orphan_without_pod(&self, app: &str) -> Result<Orphan> {
        let volume = self.add_volume(app, "ReadWriteOnce").await?;
        let pod = self.run(self.pod(app, app)).await?;
        self.lose_node(volume, &pod).await
    }

    /// [`Scene::orphan_without_pod`], after which claim, PV and disk are to go. The attachment holds them back.
    pub async fn orphan_with_deleting_volume(&self, app: &str) -> Result<Orphan> {
        let orphan = self.orphan_without_pod(app).await?;
        let unwanted = serde_json::json!({"spec": {"persistentVolumeReclaimPolicy": "Delete"}});
        self.api.patch("PersistentVolume", "", &orphan.volume, unwanted).await?;
        self.api.delete("PersistentVolumeClaim", &self.name, app).await?;
        self.api.delete("PersistentVolume", "", &orphan.volume).await?;
        let attacher_only = |volume: &Value| volume.items("/metadata/finalizers").len() == 1;
        self.until("PersistentVolume", &orphan.volume, "wait for its attacher alone", attacher_only).await?;
        Ok(orphan)
    }

    /// A Deployment whose volume meets an attacher that does not work. Returns the Pod once its attachment exists.
    pub async fn unattached(&self, app: &str, attacher: Attacher) -> Result<Value> {
        let volume = self.add_volume(app, "ReadWriteOnce").await?;
        self.cluster.played.set_attacher(&volume, attacher);
        self.api.create(self.deployment(app, app)).await?;
        let pod = self.pod_that(app, "is scheduled", |pod| pod["spec"]["nodeName"].is_string()).await?;
        self.attachment(&volume, pod.text("/spec/nodeName")).await?;
        Ok(pod)
    }

    async fn lose_node(&self, volume: String, pod: &Value) -> Result<Orphan> {
        let node = pod.text("/spec/nodeName").to_owned();
        let attachment = self.attachment(&volume, &node).await?;
        self.cluster.played.delete_node(&node).await?;
        Ok(Orphan { volume, node, attachment })
    }
}
