//! The snapshot CRDs, the cluster's snapshot-controller, and what it and a csi-snapshotter write about a snapshot.

use std::cell::RefCell;
use std::time::Instant;

use anyhow::Result;
use e2e::api::Api;
use e2e::json::now;
use e2e::played::World;
use e2e::{Cluster, Object, manifests, merged};
use futures::future::try_join_all;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::NAMESPACE;
use super::sidecars::{LAPSE, RENEWAL, lease};
use crate::plan::{App, Place, Volume};
use crate::stage::{pods_of, serves};

pub const SNAPSHOT_CONTROLLER: &str = "snapshot-controller";

/// Whether a cluster has the CRDs.
#[derive(Clone, Copy, PartialEq)]
pub enum SnapshotApi {
    Absent,
    Present,
    /// While volume-doctor's controller runs.
    AddedLater,
}

/// How far a snapshot gets.
#[derive(Clone, Copy)]
pub enum Cut {
    /// No snapshot-controller sees it.
    Unseen,
    /// The snapshot-controller finds no class, and gives this reason and message.
    NoClass(&'static str, &'static str),
    /// It gets a content, which no sidecar sees.
    Unanswered,
    Refused(&'static str),
    Uploading,
    Ready,
}

pub fn snapshot_name(volume: &Volume) -> String {
    format!("{}-nightly", volume.claim)
}

pub struct Snapshotter<'a> {
    api: &'a Api,
    /// The snapshot-controller's Pod, and when it renewed its Lease.
    leader: RefCell<Option<(String, Instant)>>,
}

impl<'a> Snapshotter<'a> {
    pub(super) fn new(api: &'a Api) -> Self {
        Self { api, leader: RefCell::default() }
    }

    pub async fn add_crds(cluster: &Cluster) -> Result<()> {
        let crds = ["VolumeSnapshot", "VolumeSnapshotContent", "VolumeSnapshotClass"].map(|kind| {
            let mut crd = manifests::snapshot_crd(kind);
            crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});
            crd
        });
        try_join_all(crds.map(|crd| cluster.add_crd(crd))).await.map(drop)
    }

    pub fn controller() -> Value {
        let mut deployment = App::new(NAMESPACE, SNAPSHOT_CONTROLLER, &[], Place::General).manifest();
        deployment["spec"]["template"]["spec"]["containers"] = json!([{
            "name": SNAPSHOT_CONTROLLER, "image": "registry.k8s.io/sig-storage/snapshot-controller:v8.3.0",
            "args": ["--leader-election=true"],
        }]);
        deployment
    }

    pub fn has_controller(&self) -> bool {
        self.leader.borrow().is_some()
    }

    pub(super) async fn elect(&self, world: &World) -> Result<()> {
        let former = self.leader.borrow().clone();
        let able = pods_of(world, SNAPSHOT_CONTROLLER).find(|pod| serves(world, pod)).map(Object::name);
        let (holder, renewed) = match (able, &former) {
            (Some(pod), _) if former.as_ref().is_none_or(|(_, at)| at.elapsed() > RENEWAL) => (pod, Timestamp::now()),
            (None, Some((pod, _))) => (pod.as_str(), Timestamp::now() - LAPSE),
            _ => return Ok(()),
        };
        self.api.apply(lease("snapshot-controller-leader", holder, 15, renewed)).await?;
        self.leader.replace(able.map(|pod| (pod.into(), Instant::now())));
        Ok(())
    }

    /// Asks for a snapshot, and writes all that follows, in the real order.
    pub async fn take(&self, volume: &Volume, class: Option<&str>, cut: Cut) -> Result<()> {
        let snapshot = json!({
            "kind": "VolumeSnapshot", "metadata": {"name": snapshot_name(volume), "namespace": volume.namespace},
            "spec": {"source": {"persistentVolumeClaimName": volume.claim}, "volumeSnapshotClassName": class},
        });
        let snapshot = &self.api.create(merged(json!({}), snapshot)).await?;
        let failed = |message: &str| json!({"readyToUse": false, "error": {"message": message, "time": now()}});
        let (of_content, of_snapshot) = match cut {
            Cut::Unseen => return Ok(()),
            Cut::NoClass(reason, message) => {
                self.set_status(snapshot, failed(message)).await?;
                let event = manifests::warning(snapshot, SNAPSHOT_CONTROLLER, reason, message);
                let event = merged(event, json!({"involvedObject": {"apiVersion": snapshot["apiVersion"]}}));
                return self.api.create(event).await.map(drop);
            }
            Cut::Unanswered => return self.bind(snapshot, volume).await.map(drop),
            Cut::Refused(error) => {
                let status = failed(&format!(
                    "Failed to check and update snapshot content: failed to take snapshot of the volume disk-{}: {error:?}",
                    volume.name
                ));
                (status.clone(), status)
            }
            Cut::Uploading | Cut::Ready => {
                let (is_ready, nanoseconds) = (matches!(cut, Cut::Ready), Timestamp::now().as_second() * 1_000_000_000);
                let handle = format!("snap-{}", volume.name);
                (
                    json!({"readyToUse": is_ready, "creationTime": nanoseconds, "snapshotHandle": handle}),
                    json!({"readyToUse": is_ready, "creationTime": now(), "restoreSize": "10Gi"}),
                )
            }
        };
        self.set_status(&self.bind(snapshot, volume).await?, of_content).await?;
        self.set_status(snapshot, of_snapshot).await
    }

    /// Makes the snapshot's content.
    async fn bind(&self, snapshot: &Value, volume: &Volume) -> Result<Value> {
        let uid = snapshot.text("/metadata/uid");
        let reference = json!({
            "apiVersion": snapshot["apiVersion"], "kind": "VolumeSnapshot",
            "namespace": snapshot.namespace(), "name": snapshot.name(), "uid": uid,
        });
        let content = json!({
            "kind": "VolumeSnapshotContent", "metadata": {"name": format!("snapcontent-{uid}")},
            "spec": {
                "driver": volume.driver.name, "deletionPolicy": "Delete", "volumeSnapshotRef": reference,
                "volumeSnapshotClassName": snapshot["spec"]["volumeSnapshotClassName"],
                "source": {"volumeHandle": format!("disk-{}", volume.name)},
            },
        });
        let content = self.api.create(content).await?;
        self.set_status(snapshot, json!({"boundVolumeSnapshotContentName": content.name(), "readyToUse": false}))
            .await?;
        Ok(content)
    }

    async fn set_status(&self, object: &Value, status: Value) -> Result<()> {
        let name = format!("{}/status", object.name());
        self.api.patch(object.text("/kind"), object.namespace(), &name, json!({"status": status})).await.map(drop)
    }
}
