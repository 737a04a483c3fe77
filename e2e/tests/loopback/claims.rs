//! Claims and placement, as the real scheduler and volume controllers report them.

use anyhow::Result;
use e2e::manifests::{IMAGE, container};
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios, standalone};
use serde_json::{Value, json};

use crate::support::{Watched, diagnosed, has, wrote_only_its_own};

const CLAIM: &str = "PersistentVolumeClaim";
const RWO: &str = "ReadWriteOnce";
const ZONE: &str = "topology.kubernetes.io/zone";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .together(scenarios![
                claim_not_found,
                ephemeral_claim_of_someone_else,
                claim_terminating,
                volume_lost,
                storage_class_not_found,
                no_matching_volume,
                silent_provisioner,
                clone_of_a_missing_claim,
                gpu_in_another_zone,
                attach_limit,
            ])
            .check(scenarios![wrote_only_its_own]),
    );
    suite.add_each(standalone![a_snapshot_source_must_exist_and_be_ready]);
}

/// The scheduler may leave a refused Pod alone for five minutes after its claim is mended. A change to it is seen at once.
async fn starts_and_clears(scene: &Scene<'_>, pod: &Value) -> Result<()> {
    scene.api.patch("Pod", &scene.name, pod.name(), json!({"metadata": {"labels": {"retry": "now"}}})).await?;
    scene.ready_pod(pod.name()).await?;
    scene.cluster.cleared(pod).await
}

fn of_class(object: Value, class: &str) -> Value {
    merged(object, json!({"spec": {"storageClassName": class}}))
}

async fn add_class(scene: &Scene<'_>, name: &str, binding: &str) -> Result<Value> {
    let class = json!({"kind": "StorageClass", "metadata": {"name": name}, "provisioner": scene.driver, "volumeBindingMode": binding});
    scene.api.create(class).await
}

async fn claim_not_found(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("missing").await?;
    let pod = scene.api.create(scene.pod("web", "uploads")).await?;
    let fields = [("stage", "Claim"), ("confidence", "Confirmed"), ("findings/0/claim", "uploads")];
    diagnosed(cluster, &pod, "ClaimNotFound", &fields, &[]).await?;

    scene.add_volume("uploads", RWO).await?;
    starts_and_clears(&scene, &pod).await
}

async fn ephemeral_claim_of_someone_else(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("ephemeral").await?;
    let squatter = merged(scene.persistent_volume("web-data", RWO), json!({"metadata": {"name": "squatter"}}));
    scene
        .bind(merged(squatter, json!({"spec": {"csi": {"volumeHandle": "squatter"}}})), scene.claim("web-data", RWO))
        .await?;
    let template = json!({"volumeClaimTemplate": {"spec": scene.claim("", RWO)["spec"]}});
    let volumes = json!({"spec": {"volumes": [{"name": "data", "ephemeral": template}]}});
    let pod = scene.api.create(merged(scene.pod("web", ""), volumes)).await?;
    diagnosed(cluster, &pod, "ClaimNotFound", &[("stage", "Claim"), ("findings/0/claim", "web-data")], &[]).await?;

    scene.api.delete(CLAIM, &scene.name, "web-data").await?;
    scene
        .until(CLAIM, "web-data", "belong to the Pod", |claim| claim["metadata"]["ownerReferences"].is_array())
        .await?;
    scene.api.create(scene.persistent_volume("web-data", RWO)).await?;
    scene.until(CLAIM, "web-data", "be bound", |claim| claim["status"]["phase"] == "Bound").await?;
    starts_and_clears(&scene, &pod).await
}

async fn claim_terminating(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("terminating").await?;
    scene.add_volume("data", RWO).await?;
    scene.run(scene.pod("keeper", "data")).await?;
    scene.api.delete(CLAIM, &scene.name, "data").await?;
    let claim = scene.api.get(CLAIM, &scene.name, "data").await?;
    diagnosed(cluster, &claim, "DeletionBlocked", &[], &["kubernetes.io/pvc-protection", "keeper"]).await?;
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    diagnosed(cluster, &pod, "ClaimTerminating", &[("stage", "Claim")], &[]).await?;

    scene.api.delete("Pod", &scene.name, "keeper").await?;
    cluster.cleared(&claim).await?;
    cluster.diagnosis(&pod, "ClaimNotFound").await?;
    scene.api.delete("Pod", &scene.name, "web").await?;
    cluster.cleared(&pod).await
}

async fn volume_lost(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("lost").await?;
    let volume = scene.add_volume("data", RWO).await?;
    scene.api.delete("PersistentVolume", "", &volume).await?;
    scene.api.patch("PersistentVolume", "", &volume, json!({"metadata": {"finalizers": null}})).await?;
    scene.until(CLAIM, "data", "be lost", |claim| claim["status"]["phase"] == "Lost").await?;
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    diagnosed(cluster, &pod, "VolumeLost", &[("stage", "Claim")], &[&volume]).await?;

    let claim = scene.api.get(CLAIM, &scene.name, "data").await?;
    let same_claim = json!({"spec": {"claimRef": {"uid": claim["metadata"]["uid"]}}});
    scene.api.create(merged(scene.persistent_volume("data", RWO), same_claim)).await?;
    scene.until(CLAIM, "data", "be bound", |claim| claim["status"]["phase"] == "Bound").await?;
    starts_and_clears(&scene, &pod).await
}

async fn storage_class_not_found(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("typo").await?;
    add_class(&scene, "fast-ssd", "Immediate").await?;
    let claim = scene.api.create(of_class(scene.claim("data", RWO), "fast-sdd")).await?;
    cluster.diagnosis(&claim, "StorageClassNotFound").await?;
    // Once a Pod names the claim, the diagnosis is the Pod's.
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    diagnosed(cluster, &pod, "StorageClassNotFound", &[], &["fast-sdd", "fast-ssd"]).await?;
    cluster.cleared(&claim).await?;

    scene.api.create(of_class(scene.persistent_volume("data", RWO), "fast-sdd")).await?;
    starts_and_clears(&scene, &pod).await
}

async fn no_matching_volume(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("unmatched").await?;
    let class =
        json!({"kind": "StorageClass", "metadata": {"name": "by-hand"}, "provisioner": "kubernetes.io/no-provisioner"});
    scene.api.create(class).await?;
    let free = |name, mode, size| {
        let spec = json!({"storageClassName": "by-hand", "claimRef": null, "capacity": {"storage": size}});
        merged(scene.persistent_volume(name, mode), json!({"spec": spec}))
    };
    let small = scene.api.create(free("small", RWO, "100Mi")).await?;
    let read_only = scene.api.create(free("archive", "ReadOnlyMany", "5Gi")).await?;
    scene.api.create(of_class(scene.claim("data", RWO), "by-hand")).await?;
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    let misfits = [small.name(), "100Mi", read_only.name()];
    diagnosed(cluster, &pod, "NoMatchingVolume", &[("stage", "Claim")], &misfits).await?;

    scene.api.create(free("fitting", RWO, "2Gi")).await?;
    starts_and_clears(&scene, &pod).await
}

async fn silent_provisioner(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("unprovisioned").await?;
    add_class(&scene, "on-demand", "WaitForFirstConsumer").await?;
    scene.api.create(of_class(scene.claim("data", RWO), "on-demand")).await?;
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    diagnosed(cluster, &pod, "ProvisionerNotResponding", &[("stage", "Claim"), ("driver", &scene.driver)], &[]).await?;

    scene.api.create(of_class(scene.persistent_volume("data", RWO), "on-demand")).await?;
    starts_and_clears(&scene, &pod).await
}

async fn clone_of_a_missing_claim(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("clone").await?;
    add_class(&scene, "cloning", "Immediate").await?;
    let source = json!({"spec": {"dataSource": {"kind": CLAIM, "name": "golden"}}});
    scene.api.create(merged(of_class(scene.claim("data", RWO), "cloning"), source)).await?;
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    diagnosed(cluster, &pod, "DataSourceNotReady", &[], &["golden"]).await?;

    scene
        .bind(
            of_class(scene.persistent_volume("golden", RWO), "cloning"),
            of_class(scene.claim("golden", RWO), "cloning"),
        )
        .await?;
    cluster.diagnosis(&pod, "ProvisionerNotResponding").await?;
    scene.api.create(of_class(scene.persistent_volume("data", RWO), "cloning")).await?;
    starts_and_clears(&scene, &pod).await
}

async fn a_snapshot_source_must_exist_and_be_ready() -> Result<()> {
    let cluster = Cluster::start().await?;
    cluster.add_crd(e2e::manifests::snapshot_crd("VolumeSnapshot")).await?;
    cluster.install(&[]).await?;
    let _controller = e2e::Controller::start(&cluster, &[]).await?;
    let scene = cluster.scene("restore").await?;
    add_class(&scene, "restoring", "Immediate").await?;
    let source = json!({"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "nightly"});
    let claim = merged(of_class(scene.claim("data", RWO), "restoring"), json!({"spec": {"dataSource": source}}));
    scene.api.create(claim).await?;
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    let missing = diagnosed(&cluster, &pod, "DataSourceNotReady", &[], &["nightly"]).await?;

    let metadata = json!({"name": "nightly", "namespace": scene.name});
    scene.api.create(json!({"kind": "VolumeSnapshot", "metadata": metadata, "status": {"readyToUse": false}})).await?;
    let differs = |it: &Value| it["status"]["summary"] != missing["status"]["summary"];
    has(&cluster.diagnosis_that(&pod, "sees the snapshot", differs).await?, &[("cause", "DataSourceNotReady")])?;

    scene.api.patch("VolumeSnapshot", &scene.name, "nightly", json!({"status": {"readyToUse": true}})).await?;
    cluster.diagnosis(&pod, "ProvisionerNotResponding").await?;
    Ok(())
}

async fn gpu_in_another_zone(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("zones").await?;
    let gpu = json!({"nvidia.com/gpu": "1"});
    let gpu_node = |number, zone| {
        scene.new_node(number).label(ZONE, zone).with(json!({"status": {"capacity": gpu, "allocatable": gpu}}))
    };
    cluster.played.add_node(&scene.new_node(1).label(ZONE, "zone-a")).await?;
    cluster.played.add_node(&gpu_node(2, "zone-b")).await?;
    let terms = json!([{"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["zone-a"]}]}]);
    let zonal = json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": terms}}}});
    scene.bind(merged(scene.persistent_volume("data", RWO), zonal), scene.claim("data", RWO)).await?;
    let trainer = merged(container(IMAGE), json!({"resources": {"limits": gpu}}));
    let pod = scene.api.create(merged(scene.pod("train", "data"), json!({"spec": {"containers": [trainer]}}))).await?;
    diagnosed(cluster, &pod, "TopologyConflict", &[("stage", "Schedule")], &["zone-a", "nvidia.com/gpu"]).await?;

    cluster.played.add_node(&gpu_node(3, "zone-a")).await?;
    starts_and_clears(&scene, &pod).await
}

async fn attach_limit(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("full").await?;
    cluster.played.add_node(&scene.new_node(1).driver(&scene.driver, Some(1))).await?;
    tokio::try_join!(scene.add_volume("first", RWO), scene.add_volume("second", RWO))?;
    scene.run(scene.pod("first", "first")).await?;
    let pod = scene.api.create(scene.pod("second", "second")).await?;
    diagnosed(cluster, &pod, "AttachLimitReached", &[("stage", "Schedule")], &[&scene.node(1)]).await?;

    cluster.played.add_node(&scene.new_node(2)).await?;
    starts_and_clears(&scene, &pod).await
}
