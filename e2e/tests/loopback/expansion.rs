//! A claim that grows, from the request to the new capacity. The tests play the resizer and the kubelet's part.

use anyhow::{Context, Result, ensure};
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, commands, diagnosed, wrote_only_its_own};

const CLAIM: &str = "PersistentVolumeClaim";
const RWO: &str = "ReadWriteOnce";
const TOO_LARGE: &str = "failed to expand pvc with rpc error: code = OutOfRange desc = the largest size is 10 GiB";
const IN_USE: &str = "failed to expand pvc with rpc error: code = FailedPrecondition desc = the volume is attached";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .together(scenarios![
                from_no_resizer_to_a_refusal_to_a_lower_request,
                the_printed_step_frees_a_filesystem_that_waits,
                a_claim_on_a_smaller_pv_is_not_growing,
            ])
            .check(scenarios![wrote_only_its_own]),
    );
}

/// Deployment `web` runs on claim `data`, which has 1Gi and asks for `size`.
async fn growing(scene: &Scene<'_>, size: &str) -> Result<Value> {
    let class = json!({"kind": "StorageClass", "metadata": {"name": scene.name}, "provisioner": scene.driver, "allowVolumeExpansion": true});
    scene.api.create(class).await?;
    let of_class = |object| merged(object, json!({"spec": {"storageClassName": scene.name}}));
    scene.bind(of_class(scene.persistent_volume("data", RWO)), of_class(scene.claim("data", RWO))).await?;
    scene.run(scene.deployment("web", "data")).await?;
    scene.eventually("the API server to know the class", async || request(scene, size).await).await
}

async fn request(scene: &Scene<'_>, size: &str) -> Result<Value> {
    scene.api.patch(CLAIM, &scene.name, "data", json!({"spec": {"resources": {"requests": {"storage": size}}}})).await
}

async fn report(scene: &Scene<'_>, size: &str, state: &str, conditions: &[(&str, &str)]) -> Result<()> {
    let condition = |(kind, message): &(&str, &str)| json!({"type": kind, "status": "True", "message": message});
    let status = json!({
        "allocatedResources": {"storage": size},
        "allocatedResourceStatuses": {"storage": state},
        "conditions": Vec::from_iter(conditions.iter().map(condition)),
    });
    scene.api.patch(CLAIM, &scene.name, "data/status", json!({"status": status})).await.map(drop)
}

async fn finish(scene: &Scene<'_>, size: &str) -> Result<()> {
    let status = json!({"capacity": {"storage": size}, "allocatedResourceStatuses": null, "conditions": null});
    scene.api.patch(CLAIM, &scene.name, "data/status", json!({"status": status})).await.map(drop)
}

async fn from_no_resizer_to_a_refusal_to_a_lower_request(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("grow").await?;
    let claim = growing(&scene, "1Ti").await?;
    let fields = [("stage", "Claim"), ("root/kind", "CSIDriver")];
    diagnosed(cluster, &claim, "ResizerNotResponding", &fields, &["has 1Gi and asks for 1Ti"]).await?;

    let snapshot = cluster.doctor(&["snapshot", "-n", &scene.name], "").await?.expect_code(0)?;
    let pod = scene.ready_pod("web").await?;
    for (target, input) in [(&["deployment/web"][..], ""), (&[pod.name()], ""), (&["-f", "-"], &snapshot)] {
        let arguments = [&["diagnose", "-n", &scene.name, "--stuck-after", "0s"], target].concat();
        let said = cluster.doctor(&arguments, input).await?.expect_code(1)?;
        ensure!(said.starts_with("ResizerNotResponding  PersistentVolumeClaim grow/data"), "{target:?}: {said}");
    }

    report(&scene, "1Ti", "ControllerResizeInfeasible", &[("Resizing", ""), ("ControllerResizeError", TOO_LARGE)])
        .await?;
    diagnosed(cluster, &claim, "ResizeFailed", &[("outlook", "NeedsAction")], &["only to more than 1Gi"]).await?;
    ensure!(request(&scene, "1Gi").await.is_err(), "the API server takes the request back further than is said");
    request(&scene, "2Gi").await?;
    finish(&scene, "2Gi").await?;
    cluster.cleared(&claim).await
}

async fn the_printed_step_frees_a_filesystem_that_waits(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("remount").await?;
    let claim = growing(&scene, "2Gi").await?;
    report(&scene, "2Gi", "NodeResizeInProgress", &[("FileSystemResizePending", ""), ("NodeResizeError", IN_USE)])
        .await?;
    let pod = scene.ready_pod("web").await?;
    let fields = [("stage", "Mount"), ("node", pod.text("/spec/nodeName"))];
    let diagnosis = diagnosed(cluster, &claim, "ResizeNeedsRestart", &fields, &["deployment/web"]).await?;

    cluster.shell(commands(&diagnosis).find(|it| it.contains(" scale ")).context("no step scales it")?).await?;
    scene.gone("Pod", pod.name()).await?;
    cluster.cleared(&claim).await
}

async fn a_claim_on_a_smaller_pv_is_not_growing(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("by-hand").await?;
    scene.add_volume("data", RWO).await?;
    let smaller = json!({"status": {"capacity": {"storage": "1Mi"}}});
    let claim = scene.api.patch(CLAIM, &scene.name, "data/status", smaller).await?;
    cluster.caught_up(&scene.name).await?;
    ensure!(cluster.find_diagnosis(&claim).await?.is_none(), "it has a diagnosis");
    Ok(())
}
