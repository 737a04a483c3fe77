//! A namespace with a lasting fault, a passing one and a healthy Pod, and the checks that follow every scenario.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use e2e::cluster::Request;
use e2e::{Cluster, Object, Scene, merged};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::replica::Replica;

pub const CORRUPT: &str =
    "rpc error: code = Internal desc = 'fsck' found errors on device /dev/sdb but could not correct them";

pub struct Lab<'c> {
    pub scene: Scene<'c>,
    /// Stuck throughout. Its diagnosis rests on a Pod, a claim, a PV and an Event, so losing any would show.
    pub standing: Value,
    /// Waits for its claim, until [`Lab::move_on`].
    pub passing: Value,
    pub settled: RefCell<Settled>,
}

impl<'c> Lab<'c> {
    pub async fn new(cluster: &'c Cluster, name: &str) -> Result<Self> {
        let scene = cluster.empty_scene(name).await?;
        cluster.allow_as_home(name).await?;
        cluster.played.add_node(&scene.new_node(1)).await?;
        let healthy = async {
            scene.add_volume("healthy", "ReadWriteOnce").await?;
            scene.run(scene.pod("healthy", "healthy")).await
        };
        let (standing, passing, _) =
            tokio::try_join!(unmountable(&scene, "standing"), claimless(&scene, "passing"), healthy)?;
        Ok(Self { scene, standing, passing, settled: RefCell::default() })
    }

    /// A lab that the cluster's controller has diagnosed.
    pub async fn diagnosed(cluster: &'c Cluster, name: &str) -> Result<Self> {
        let lab = Self::new(cluster, name).await?;
        lab.settle().await?;
        Ok(lab)
    }

    /// A lab whose own controller has diagnosed it.
    pub async fn watched(cluster: &'c Cluster, name: &str) -> Result<(Self, Replica)> {
        let lab = Self::new(cluster, name).await?;
        let replica = lab.replica(&[]).await?;
        lab.settle().await?;
        Ok((lab, replica))
    }

    /// A controller that keeps to this namespace.
    pub async fn replica(&self, flags: &[&str]) -> Result<Replica> {
        Replica::start(self.scene.cluster, &[&self.flags(), flags].concat()).await
    }

    pub fn flags(&self) -> [&str; 4] {
        ["--watch-namespace", &self.scene.name, "--controller-namespace", &self.scene.name]
    }

    /// Waits for the diagnoses to be right, and makes that the state that [`Lab::converged`] compares with.
    pub async fn settle(&self) -> Result<()> {
        let Self { scene, standing, .. } = self;
        scene.cluster.diagnosis(standing, "FilesystemCorrupt").await?;
        agrees_with_diagnose(scene).await?;
        // After a slow attach it stays in that incident for a while, and is written again when it leaves.
        let in_its_own = async || {
            let diagnosis = scene.api.get("VolumeDiagnosis", &scene.name, standing.name()).await?;
            let is_its_own = |it: &Value| {
                it["metadata"]["name"] == diagnosis["status"]["incident"]
                    && it["status"]["cause"] == "FilesystemCorrupt"
            };
            ensure!(scene.api.list("VolumeIncident", "").await?.iter().any(is_its_own), "it is {diagnosis}");
            Ok(diagnosis)
        };
        let standing = scene.eventually("the standing diagnosis to name an incident of its cause", in_its_own).await?;
        self.settled.replace(Settled { since: Timestamp::now(), standing });
        Ok(())
    }

    /// The passing fault ends, and a Pod named `new` gets stuck.
    pub async fn move_on(&self) -> Result<()> {
        self.scene.add_volume("passing", "ReadWriteOnce").await?;
        self.scene.ready_pod("passing").await?;
        claimless(&self.scene, "new").await?;
        Ok(())
    }

    /// Waits for the diagnoses to be right, and checks that only those named were written since all was settled.
    pub async fn converged(&self, changed: &[&str]) -> Result<()> {
        let settled = self.settled.borrow().clone();
        settled.holds(&self.scene, changed).await
    }
}

/// When all was last settled, and the standing diagnosis as it was then.
#[derive(Clone, Default)]
pub struct Settled {
    since: Timestamp,
    standing: Value,
}

impl Settled {
    /// See [`Lab::converged`].
    pub async fn holds(&self, scene: &Scene<'_>, changed: &[&str]) -> Result<()> {
        agrees_with_diagnose(scene).await?;
        let Self { since, standing } = self;
        let mut writes = diagnosis_writes(scene)?;
        // A Pod's claim has its name, and a diagnosis of its own while a loaded machine is slow to bind it.
        let has_changed = |write: &Request| changed.iter().any(|name| write.name.contains(name));
        writes.retain(|write| write.time > *since && write.code < 300 && !has_changed(write));
        let now = scene.api.get("VolumeDiagnosis", &scene.name, standing.name()).await?;
        ensure!(now == *standing, "the standing diagnosis changed from {standing} to {now}");
        ensure!(writes.is_empty(), "it wrote diagnoses that had no reason to change: {writes:#?}");
        Ok(())
    }
}

/// What the API server has logged of the controller's writes to this scene's diagnoses.
pub fn diagnosis_writes(scene: &Scene) -> Result<Vec<Request>> {
    let mut writes = scene.cluster.writes()?;
    writes.retain(|write| write.resource == "volumediagnoses" && write.namespace == scene.name);
    Ok(writes)
}

/// A Pod whose claim, of the same name, does not exist. Returns once the scheduler has said so.
pub async fn claimless(scene: &Scene<'_>, name: &str) -> Result<Value> {
    scene.api.create(scene.pod(name, name)).await?;
    scene.until("Pod", name, "be refused", |pod| pod.condition("PodScheduled").is_some()).await
}

/// A Pod whose file system is corrupt. Returns once its kubelet has said so.
pub async fn unmountable(scene: &Scene<'_>, name: &str) -> Result<Value> {
    failing_to_mount(scene, name, CORRUPT).await
}

pub async fn failing_to_mount(scene: &Scene<'_>, name: &str, error: &str) -> Result<Value> {
    let volume = scene.add_volume(name, "ReadWriteOnce").await?;
    scene.cluster.played.set_mount_error(&volume, Some(error));
    let pod = scene.api.create(scene.pod(name, name)).await?;
    event(scene, &pod, "FailedMount").await?;
    Ok(pod)
}

pub async fn event(scene: &Scene<'_>, pod: &Value, reason: &str) -> Result<Value> {
    let is_wanted = |it: &Value| it["reason"] == reason && it["involvedObject"]["uid"] == pod["metadata"]["uid"];
    let find =
        async || scene.api.list("Event", &scene.name).await?.into_iter().find(is_wanted).context("there is none");
    scene.eventually(&format!("a {reason} event on {}", pod.name()), find).await
}

/// Waits until the stored diagnoses are those that `diagnose` prints.
pub async fn agrees_with_diagnose(scene: &Scene<'_>) -> Result<()> {
    let (mut fresh, mut rounds) = (BTreeMap::new(), 0);
    let compare = async || {
        // The command is dear, and what it says seldom changes.
        if rounds % 10 == 0 {
            let arguments = ["diagnose", "-n", &scene.name, "-o", "json", "--stuck-after", "1s"];
            let output = scene.cluster.doctor(&arguments, "").await?;
            let list: Value = serde_json::from_str(&output.stdout).context(output.stderr)?;
            fresh = essentials(list.items("/items"));
        }
        let stored = essentials(&scene.api.list("VolumeDiagnosis", &scene.name).await?);
        rounds += 1;
        ensure!(stored == fresh, "stored: {}\nfresh: {}", json!(stored), json!(fresh));
        Ok(())
    };
    scene.eventually("the diagnoses to be what `diagnose` says", compare).await
}

/// Without what takes a memory, a policy or the whole cluster to know.
fn essentials(diagnoses: &[Value]) -> BTreeMap<String, Value> {
    let essence = |it: &Value| {
        let remembered = json!({"stuckSince": null, "incident": null, "remediation": null, "sharedFate": null});
        let status = merged(it["status"].clone(), remembered);
        (it.name().to_owned(), json!({"labels": it["metadata"]["labels"], "spec": it["spec"], "status": status}))
    };
    diagnoses.iter().map(essence).collect()
}
