//! A corner of a cluster with its own namespace, nodes and driver, so that scenarios can share one control plane.

mod objects;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::api::Api;
use crate::cluster::Cluster;
use crate::json::Object;
use crate::manifests::container;
use crate::played::Node;
use crate::wait::eventually;

/// The node label that keeps a scene's Pods on its own nodes.
pub const POOL: &str = "example.com/pool";

pub struct Scene<'a> {
    pub cluster: &'a Cluster,
    pub api: &'a Api,
    /// Also its namespace.
    pub name: String,
    /// `NAME.csi.example.com`.
    pub driver: String,
}

impl Cluster {
    /// A scene with the Ready nodes `NAME-1` and `NAME-2`.
    pub async fn scene(&self, name: &str) -> Result<Scene<'_>> {
        let scene = self.empty_scene(name).await?;
        let (first, second) = (scene.new_node(1), scene.new_node(2));
        tokio::try_join!(self.played.add_node(&first), self.played.add_node(&second))?;
        Ok(scene)
    }

    /// A scene with no nodes yet.
    pub async fn empty_scene(&self, name: &str) -> Result<Scene<'_>> {
        let driver = format!("{name}.csi.example.com");
        self.add_namespace(name).await?;
        self.api
            .apply(json!({"kind": "CSIDriver", "metadata": {"name": driver}, "spec": {"attachRequired": true}}))
            .await?;
        Ok(Scene { cluster: self, api: &self.api, name: name.into(), driver })
    }
}

impl Scene<'_> {
    /// The name of this scene's node `number`.
    pub fn node(&self, number: u32) -> String {
        format!("{}-{number}", self.name)
    }

    /// A node in this scene's pool, with its driver, for [`Played::add_node`](crate::played::Played::add_node).
    pub fn new_node(&self, number: u32) -> Node {
        Node::new(&self.node(number)).label(POOL, &self.name).driver(&self.driver, None)
    }

    /// Creates a PV and its claim, and waits until they are bound. Returns the PV's name.
    pub async fn add_volume(&self, claim: &str, access_mode: &str) -> Result<String> {
        self.bind(self.persistent_volume(claim, access_mode), self.claim(claim, access_mode)).await
    }

    /// [`Scene::add_volume`] for adjusted manifests.
    pub async fn bind(&self, volume: Value, claim: Value) -> Result<String> {
        let (volume, claim) = (self.api.create(volume).await?, self.api.create(claim).await?);
        self.until("PersistentVolumeClaim", claim.name(), "be bound", |claim| claim["status"]["phase"] == "Bound")
            .await?;
        Ok(volume.name().into())
    }

    /// Creates a Pod, Deployment or StatefulSet and returns its first ready Pod.
    pub async fn run(&self, workload: Value) -> Result<Value> {
        let workload = self.api.create(workload).await?;
        self.ready_pod(workload.name()).await
    }

    /// The Pods labelled `app=APP`.
    pub async fn pods(&self, app: &str) -> Result<Vec<Value>> {
        let mut pods = self.api.list("Pod", &self.name).await?;
        pods.retain(|pod| pod["metadata"]["labels"]["app"] == app);
        Ok(pods)
    }

    /// Waits for a Pod labelled `app=APP` that passes `test`.
    pub async fn pod_that(&self, app: &str, what: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        self.eventually(&format!("a Pod of {app} that {what}"), async || {
            self.pods(app).await?.into_iter().find(&test).context("there is none")
        })
        .await
    }

    pub async fn ready_pod(&self, app: &str) -> Result<Value> {
        self.pod_that(app, "is ready", |pod| pod.is_ready() && !pod.is_deleting()).await
    }

    /// Waits for the Pod that follows `old`, until the scheduler has placed or refused it.
    pub async fn successor(&self, old: &Value) -> Result<Value> {
        self.pod_that(old.text("/metadata/labels/app"), "is new", |pod| {
            pod["metadata"]["uid"] != old["metadata"]["uid"] && pod.condition("PodScheduled").is_some()
        })
        .await
    }

    /// Starts a rollout of a Deployment.
    pub async fn set_image(&self, deployment: &str, image: &str) -> Result<()> {
        let patch = json!({"spec": {"template": {"spec": {"containers": [container(image)]}}}});
        self.edit_deployment(deployment, patch).await
    }

    /// Sends a JSON merge patch.
    pub async fn edit_deployment(&self, name: &str, patch: Value) -> Result<()> {
        self.api.patch("Deployment", &self.name, name, patch).await.map(drop)
    }

    /// Cordons or uncordons a node, and waits until the control plane has taken that in.
    pub async fn cordon(&self, node: &str, cordoned: bool) -> Result<()> {
        self.api.patch("Node", "", node, json!({"spec": {"unschedulable": cordoned}})).await?;
        let is_cordon = |taint: &Value| taint["key"] == "node.kubernetes.io/unschedulable";
        self.until("Node", node, "follow its cordon", |node| {
            node.items("/spec/taints").iter().any(is_cordon) == cordoned
        })
        .await?;
        Ok(())
    }

    /// Waits for the attachment of a PV to a node.
    pub async fn attachment(&self, volume: &str, node: &str) -> Result<Value> {
        self.eventually(&format!("an attachment of {volume} to {node}"), async || {
            let mut attachments = self.api.list("VolumeAttachment", "").await?.into_iter();
            attachments
                .find(|it| it["spec"]["source"]["persistentVolumeName"] == volume && it["spec"]["nodeName"] == node)
                .context("there is none")
        })
        .await
    }

    /// Waits until an object of this namespace, or a cluster-scoped one, passes `test`.
    pub async fn until(&self, kind: &str, name: &str, what: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        self.eventually(&format!("{kind} {name} to {what}"), async || {
            let object = self.api.get(kind, self.namespace_of(kind), name).await?;
            ensure!(test(&object), "its status is {}", object["status"]);
            Ok(object)
        })
        .await
    }

    /// Waits until an object of this namespace, or a cluster-scoped one, does not exist.
    pub async fn gone(&self, kind: &str, name: &str) -> Result<()> {
        self.eventually(&format!("{kind} {name} to go"), async || {
            let object = self.api.find(kind, self.namespace_of(kind), name).await?;
            object.map_or(Ok(()), |it| Err(anyhow::anyhow!("it has the finalizers {}", it["metadata"]["finalizers"])))
        })
        .await
    }

    /// [`eventually`], with this scene's state in the error.
    pub async fn eventually<T>(&self, what: &str, check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
        self.cluster.explain(&self.name, eventually(what, check).await).await
    }

    fn namespace_of(&self, kind: &str) -> &str {
        match kind {
            "Node" | "PersistentVolume" | "VolumeAttachment" | "StorageClass" | "VolumeRemediationPolicy" => "",
            _ => &self.name,
        }
    }
}
