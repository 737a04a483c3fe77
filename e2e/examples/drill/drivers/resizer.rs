//! An external-resizer, and the kubelets' part in growing a volume.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use e2e::api::Api;
use e2e::json::now;
use e2e::played::World;
use e2e::{Object, manifests, merged};
use serde_json::{Value, json};

use super::Driver;

/// What a claim asks for when it grows.
pub const GROWN: &str = "50Gi";

/// How a claim's growth fails.
#[derive(Clone, Copy)]
pub enum Growth {
    /// The provider answers with this error, and the resizer knows that asking again is of no use.
    Infeasible(&'static str),
    Refused(&'static str),
    FailsOnNode(&'static str),
    /// The filesystem grows only as it is mounted.
    Offline,
}

pub struct Resizer<'a> {
    api: &'a Api,
    /// By the claim's name.
    failures: RefCell<BTreeMap<String, Growth>>,
    /// The UIDs of the Pods that had mounted a claim when its disk grew.
    early_pods: RefCell<BTreeSet<String>>,
}

impl<'a> Resizer<'a> {
    pub(super) fn new(api: &'a Api) -> Self {
        Self { api, failures: RefCell::default(), early_pods: RefCell::default() }
    }

    pub fn fail(&self, claim: &str, how: Growth) {
        self.failures.borrow_mut().insert(claim.into(), how);
    }

    pub(super) async fn round(&self, world: &World, driver: &Driver) -> Result<()> {
        for claim in growing(world) {
            let volume = world.get("PersistentVolume", "", claim.text("/spec/volumeName"));
            if volume.is_some_and(|it| it["spec"]["csi"]["driver"] == driver.name) {
                self.grow_disk(world, driver, claim).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn round_of_kubelets(&self, world: &World) -> Result<()> {
        for claim in growing(world).filter(|claim| progress(claim) == "NodeResizePending") {
            for pod in users(world, claim) {
                self.grow_filesystem(claim, pod).await?;
            }
        }
        Ok(())
    }

    async fn grow_disk(&self, world: &World, driver: &Driver, claim: &Value) -> Result<()> {
        let (volume, size) = (claim.text("/spec/volumeName"), &claim["spec"]["resources"]["requests"]);
        let source = format!("external-resizer {}", driver.name);
        let event = |reason, message: &str| manifests::warning(claim, &source, reason, message);
        let normal = |reason, message: &str| merged(event(reason, message), json!({"type": "Normal"}));
        let event = match (progress(claim), self.failure(claim)) {
            ("", _) => {
                self.advance(claim, "ControllerResizeInProgress", "Resizing", "").await?;
                normal("Resizing", &format!("External resizer is resizing volume {volume}"))
            }
            ("ControllerResizeInProgress", _) if claim.condition("ControllerResizeError").is_some() => return Ok(()),
            ("ControllerResizeInProgress", Some(how @ (Growth::Infeasible(error) | Growth::Refused(error)))) => {
                let next = if let Growth::Infeasible(_) = how { "ControllerResizeInfeasible" } else { progress(claim) };
                self.advance(claim, next, "ControllerResizeError", &format!("failed to expand pvc with {error}"))
                    .await?;
                let message = format!("resize volume \"{volume}\" by resizer \"{}\" failed: {error}", driver.name);
                event("VolumeResizeFailed", &message)
            }
            ("ControllerResizeInProgress", _) => {
                self.early_pods.borrow_mut().extend(users(world, claim).map(|pod| pod.text("/metadata/uid").into()));
                self.api.patch("PersistentVolume", "", volume, json!({"spec": {"capacity": size}})).await?;
                let message = "Waiting for user to (re-)start a pod to finish file system resize of volume on node.";
                self.advance(claim, "NodeResizePending", "FileSystemResizePending", message).await?;
                normal("FileSystemResizeRequired", "Require file system resize of volume on node")
            }
            _ => return Ok(()),
        };
        self.api.create(event).await.map(drop)
    }

    async fn grow_filesystem(&self, claim: &Value, pod: &Value) -> Result<()> {
        match self.failure(claim) {
            Some(Growth::Offline) if self.early_pods.borrow().contains(pod.text("/metadata/uid")) => Ok(()),
            Some(Growth::FailsOnNode(error)) => {
                let message = format!("failed to expand pvc with {error}");
                self.advance(claim, "NodeResizeInProgress", "NodeResizeError", &message).await?;
                let message = format!(
                    "NodeExpandVolume.NodeExpandVolume failed for volume \"{}\" : \
                     Expander.NodeExpand failed to expand the volume : {error}",
                    claim.text("/spec/volumeName")
                );
                self.api.create(manifests::warning(pod, "kubelet", "VolumeResizeFailed", &message)).await.map(drop)
            }
            _ => {
                let size = &claim["status"]["allocatedResources"];
                let status = json!({"capacity": size, "allocatedResourceStatuses": null, "conditions": null});
                self.api.patch_seen(claim, "status", json!({"status": status})).await
            }
        }
    }

    /// Conditions pile up.
    async fn advance(&self, claim: &Value, progress: &str, condition: &str, message: &str) -> Result<()> {
        let added = json!({"type": condition, "status": "True", "lastTransitionTime": now(), "message": message});
        let conditions = [claim.items("/status/conditions"), &[added]].concat();
        let status = json!({
            "allocatedResources": claim["spec"]["resources"]["requests"],
            "allocatedResourceStatuses": {"storage": progress},
            "conditions": conditions,
        });
        self.api.patch_seen(claim, "status", json!({"status": status})).await
    }

    fn failure(&self, claim: &Value) -> Option<Growth> {
        self.failures.borrow().get(claim.name()).copied()
    }
}

fn growing(world: &World) -> impl Iterator<Item = &Value> {
    world.all("PersistentVolumeClaim").filter(|claim| {
        claim["status"]["phase"] == "Bound" && claim["spec"]["resources"]["requests"] != claim["status"]["capacity"]
    })
}

fn progress(claim: &Value) -> &str {
    claim.text("/status/allocatedResourceStatuses/storage")
}

fn users<'a>(world: &'a World, claim: &'a Value) -> impl Iterator<Item = &'a Value> {
    let is_ours = |volume: &Value| volume["persistentVolumeClaim"]["claimName"] == claim.name();
    let runs = |pod: &&Value| pod.namespace() == claim.namespace() && pod["status"]["phase"] == "Running";
    world.all("Pod").filter(runs).filter(move |pod| pod.items("/spec/volumes").iter().any(is_ours))
}
