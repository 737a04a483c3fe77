//! A cluster as the release left it, rebuilt from the files in `tests/released`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use e2e::binary::repository;
use e2e::controller::ALL_ACTIONS;
use e2e::{Cluster, Object, merged};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::deadlocked;
use crate::support::known_to_the_node_controller;

pub fn folder() -> PathBuf {
    repository().join("e2e/tests/released")
}

/// The items of a stored List.
pub fn stored(file: &str) -> Result<Vec<Value>> {
    let list: Value = serde_saphyr::from_str(&std::fs::read_to_string(folder().join(file))?)?;
    Ok(list.items("/items").to_vec())
}

/// The released CRDs with nothing in them, and the rights for every action.
pub async fn released_cluster() -> Result<Cluster> {
    let cluster = Cluster::start().await?;
    cluster.install_crds_from(&folder()).await?;
    cluster.install_permissions(ALL_ACTIONS).await?;
    Ok(cluster)
}

/// What the API server held before the new controller first ran.
pub struct Restored {
    pub policies: Vec<Value>,
    pub diagnoses: Vec<Value>,
}

impl Restored {
    /// Stages the same faults again, and stores the files' objects as if they had been written ten minutes ago.
    pub async fn onto(cluster: &Cluster) -> Result<Self> {
        let faults = stage_faults(cluster).await?;
        let taken: Timestamp = stored("snapshot.yaml")?[0].text("/takenAt").parse()?;
        let age = SignedDuration::from_secs(Timestamp::now().duration_since(taken).as_secs() - 600);
        let mut restored = Self { policies: Vec::new(), diagnoses: Vec::new() };
        for policy in stored("policies.yaml")? {
            restored.policies.push(store(cluster, policy, age).await?);
        }
        for diagnosis in stored("diagnoses.yaml")? {
            restored.diagnoses.push(store(cluster, repointed(&diagnosis, &faults)?, age).await?);
        }
        Ok(restored)
    }

    /// The diagnosis in a namespace. None has more than one.
    pub fn diagnosis(&self, namespace: &str) -> Result<&Value> {
        self.diagnoses.iter().find(|it| it.namespace() == namespace).context("none was stored there")
    }
}

/// Returns the subjects.
async fn stage_faults(cluster: &Cluster) -> Result<[Value; 5]> {
    let deadlock = async |name| anyhow::Ok(deadlocked(cluster, name).await?.1);
    let claimless = async {
        let scene = cluster.empty_scene("missing").await?;
        scene.api.create(scene.pod("web", "data")).await?;
        scene.until("Pod", "web", "be refused", |pod| pod.condition("PodScheduled").is_some()).await
    };
    Ok(tokio::try_join!(deadlock("spent"), deadlock("halted"), deadlock("approved"), stage_orphan(cluster), claimless)?
        .into())
}

/// The stored orphan has no Event of its Node's removal, which would change its outlook whenever it came.
async fn stage_orphan(cluster: &Cluster) -> Result<Value> {
    let scene = cluster.scene("orphan").await?;
    // An attachment's name follows from its node's.
    scene.cordon(&scene.node(1), true).await?;
    known_to_the_node_controller(&scene).await?;
    let orphan = scene.orphan_without_pod("data").await?;
    let find = async || {
        let mut events = cluster.api.list("Event", "default").await?.into_iter();
        events.find(|it| it["reason"] == "RemovingNode").context("there is none")
    };
    let removal = scene.eventually("the Event of the Node's removal", find).await?;
    cluster.api.delete("Event", "default", removal.name()).await?;
    Ok(orphan.attachment)
}

/// The API server chooses UIDs and the names of Pods, so a diagnosis must be given those of its new subject.
fn repointed(diagnosis: &Value, subjects: &[Value]) -> Result<Value> {
    let old = &diagnosis["spec"]["subject"];
    let new = subjects.iter().find(|it| it.namespace() == old.text("/namespace")).context("its fault is not staged")?;
    let text = diagnosis.to_string().replace(old.text("/uid"), new.text("/metadata/uid"));
    Ok(serde_json::from_str(&text.replace(old.text("/name"), new.name()))?)
}

async fn store(cluster: &Cluster, mut object: Value, later_by: SignedDuration) -> Result<Value> {
    postpone(&mut object, later_by);
    let assigned = json!({"uid": null, "resourceVersion": null, "creationTimestamp": null, "generation": null});
    let status = json!({"status": object["status"]});
    let created = cluster.api.create(merged(object, json!({"metadata": assigned, "status": null}))).await?;
    cluster.api.patch(created.text("/kind"), created.namespace(), &format!("{}/status", created.name()), status).await
}

fn postpone(value: &mut Value, by: SignedDuration) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| postpone(field, by)),
        Value::Array(items) => items.iter_mut().for_each(|item| postpone(item, by)),
        Value::String(text) => {
            if let Ok(time) = text.parse::<Timestamp>() {
                *text = (time + by).to_string();
            }
        }
        _ => {}
    }
}
