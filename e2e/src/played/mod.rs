//! The two parts of a cluster that are played: kubelets and CSI attachers. One task plays them all.

mod attacher;
mod kubelet;
mod node;
mod script;
mod world;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::StreamExt;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::task::JoinHandle;

pub use attacher::finalizer;
pub use kubelet::BAD_IMAGE;
pub use node::Node;
use script::Script;
pub use script::{Attacher, BrokenPlugin};
pub use world::World;

use crate::api::Api;
use crate::json::{Object, now};
use crate::wait::eventually;

pub struct Played {
    api: Api,
    script: Arc<Mutex<Script>>,
    seen: watch::Sender<World>,
    task: Option<JoinHandle<()>>,
}

impl Played {
    pub(crate) fn new(api: Api) -> Self {
        Self { api, script: Arc::default(), seen: watch::Sender::default(), task: None }
    }

    pub(crate) fn start(&mut self) -> Result<()> {
        let changes = world::changes(&self.api)?;
        self.task = Some(tokio::spawn(play(self.api.clone(), Arc::clone(&self.script), changes, self.seen.clone())));
        Ok(())
    }

    /// What the played parts saw in their last round. It costs no request, and may lag a write.
    pub fn seen(&self) -> World {
        self.seen.borrow().clone()
    }

    /// Registers a Ready node with its CSINode, and waits until Pods can be scheduled on it.
    pub async fn add_node(&self, node: &Node) -> Result<()> {
        let created = self.api.create(node.manifest()).await?;
        self.api.apply(node.csi_node(&created)).await?;
        self.start_node(&node.name).await
    }

    /// Lets a stopped node's kubelet run again.
    pub async fn start_node(&self, name: &str) -> Result<()> {
        self.api
            .patch("Node", "", &format!("{name}/status"), json!({"status": {"conditions": [node::ready()]}}))
            .await?;
        self.script().running_nodes.insert(name.into());
        if self.task.is_none() {
            return Ok(());
        }
        eventually(&format!("the controller manager to see that {name} is Ready"), async || {
            let node = self.api.get("Node", "", name).await?;
            let unready =
                |taint: &Value| ["/not-ready", "/unreachable"].iter().any(|key| taint.text("/key").ends_with(key));
            ensure!(!node.items("/spec/taints").iter().any(unready), "it has the taints {}", node["spec"]["taints"]);
            Ok(())
        })
        .await
    }

    /// Stops a node's kubelet, and writes at once what the node controller would write a minute later.
    pub async fn stop_node(&self, name: &str) -> Result<()> {
        self.script().running_nodes.remove(name);
        let unknown = json!({"status": {"conditions": [node::unreachable()]}});
        self.api.patch("Node", "", &format!("{name}/status"), unknown).await?;
        for pod in
            self.api.list("Pod", "").await?.iter().filter(|pod| pod["spec"]["nodeName"] == name && pod.is_ready())
        {
            let mut conditions = pod.items("/status/conditions").to_vec();
            for condition in conditions.iter_mut().filter(|condition| condition["type"] == "Ready") {
                *condition = json!({"type": "Ready", "status": "False", "lastTransitionTime": now()});
            }
            let patch = json!({"status": {"conditions": conditions}});
            self.api.patch("Pod", pod.namespace(), &format!("{}/status", pod.name()), patch).await?;
        }
        Ok(())
    }

    /// Deletes a Node with no draining, as a cloud does when its machine vanishes, and then its Pods, as the Pod
    /// garbage collector would a minute later. Its attachments stay for six minutes.
    pub async fn delete_node(&self, name: &str) -> Result<()> {
        self.script().running_nodes.remove(name);
        self.api.delete("Node", "", name).await?;
        for pod in self.api.list("Pod", "").await?.iter().filter(|pod| pod["spec"]["nodeName"] == name) {
            self.api.force_delete(pod).await?;
        }
        Ok(())
    }

    /// Sets how the attacher treats a driver or one volume; the volume's setting wins. The default is `Working`.
    pub fn set_attacher(&self, driver_or_volume: &str, attacher: Attacher) {
        self.script().attachers.insert(driver_or_volume.into(), attacher);
    }

    /// While a driver's attacher is paused it touches nothing, whatever [`Played::set_attacher`] says.
    pub fn pause_attacher(&self, driver: &str, paused: bool) {
        match paused {
            true => self.script().paused_attachers.insert(driver.into()),
            false => self.script().paused_attachers.remove(driver),
        };
    }

    /// Makes a driver's new attaches or mounts fail on one node. Its Pod and the CSINode are the caller's to match.
    pub fn break_plugin(&self, node: &str, driver: &str, how: BrokenPlugin) {
        self.script().broken_plugins.insert((node.into(), driver.into()), how);
    }

    /// Makes mounts of a volume fail, with a FailedMount event that wraps `error`. `None` mends them.
    pub fn set_mount_error(&self, volume: &str, error: Option<&str>) {
        match error {
            Some(error) => self.script().mount_errors.insert(volume.into(), error.into()),
            None => self.script().mount_errors.remove(volume),
        };
    }

    /// Makes unmounts of a volume fail: its Pod stops but stays Terminating, and the node keeps the volume in use.
    pub fn set_unmount_stuck(&self, volume: &str, stuck: bool) {
        match stuck {
            true => self.script().stuck_mounts.insert(volume.into()),
            false => self.script().stuck_mounts.remove(volume),
        };
    }

    /// Puts a running Pod, by its name, into a crash loop, or lets it be ready again.
    pub fn set_crashing(&self, pod: &str, crashing: bool) {
        match crashing {
            true => self.script().crashing_pods.insert(pod.into()),
            false => self.script().crashing_pods.remove(pod),
        };
    }

    /// Puts some containers of a Pod, by its name, into a crash loop for good.
    pub fn crash_containers(&self, pod: &str, containers: &[&str]) {
        let names = containers.iter().map(|&name| name.to_owned());
        self.script().crashing_containers.entry(pod.into()).or_default().extend(names);
    }

    fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Played {
    fn drop(&mut self) {
        if let Some(task) = &self.task {
            task.abort();
        }
    }
}

/// Each round starts afresh from the watched state, so a write that fails is simply made again.
async fn play(api: Api, script: Arc<Mutex<Script>>, mut changes: world::Changes, seen: watch::Sender<World>) {
    let mut world = World::default();
    let mut kubelets = kubelet::Kubelets::default();
    loop {
        let mut batch = std::pin::pin!(changes.by_ref().take_until(tokio::time::sleep(Duration::from_millis(100))));
        while let Some(change) = batch.next().await {
            world.apply(change);
        }
        if world.is_synced() {
            seen.send_replace(world.clone());
            let script = script.lock().unwrap_or_else(PoisonError::into_inner).clone();
            tokio::join!(kubelets.round(&api, &world, &script), attacher::round(&api, &world, &script));
        }
    }
}
