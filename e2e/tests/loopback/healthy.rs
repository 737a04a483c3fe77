//! Look-alikes of faults. The audit log shows that none was diagnosed, not even for a moment.

use anyhow::{Context, Result};
use e2e::diagnoses::SENTINEL;
use e2e::incidents::NEXT_IMAGE;
use e2e::manifests::{IMAGE, container, warning};
use e2e::played::BAD_IMAGE;
use e2e::{Cluster, Controller, Group, Object, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::support::Watched;

const RWO: &str = "ReadWriteOnce";

pub fn register(suite: &mut Suite) {
    // Healthy Pods wait for their volumes too. This leaves them time on a loaded machine.
    let group = Group::on(async || Watched::with(&[], &["--stuck-after=30s"]).await);
    suite.add(
        group
            .together(scenarios![
                rollout("recreate", RWO, json!({"type": "Recreate"})),
                rollout("unavailable", RWO, json!({"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 1}})),
                rollout("no-surge", "ReadWriteOncePod", json!({"rollingUpdate": {"maxSurge": 0}})),
                rollout("shared", "ReadWriteMany", json!({})),
                rollout_on_one_node,
                two_pods_on_one_node,
                pod_that_waits_for_its_image,
                pod_that_lacks_cpu,
                running_pod_with_an_old_event,
            ])
            .check(scenarios![no_look_alike_was_diagnosed]),
    );
}

async fn no_look_alike_was_diagnosed(Watched { cluster, controller }: &Watched) -> Result<()> {
    // What still waits must also pass with no grace period to speak of.
    controller.stop("TERM").await?;
    let _controller = Controller::start(cluster, &[]).await?;
    cluster.caught_up("sentinel").await?;

    let writes: Vec<_> = cluster.writes()?.into_iter().filter(|write| !write.name.starts_with(SENTINEL)).collect();
    assert_eq!(writes, []);
    cluster.doctor(&["diagnose", "-A", "--stuck-after=0s"], "").await?.expect_code(0)?;
    Ok(())
}

async fn rollout(cluster: &Cluster, name: &str, access_mode: &str, strategy: Value) -> Result<()> {
    let scene = cluster.scene(name).await?;
    scene.add_volume("web", access_mode).await?;
    let old_pod = scene.run(merged(scene.deployment("web", "web"), json!({"spec": {"strategy": strategy}}))).await?;
    let rollout = scene.roll_away(old_pod, scene.set_image("web", NEXT_IMAGE)).await?;
    scene.until("Pod", rollout.new_pod.name(), "be ready", Object::is_ready).await?;
    scene.gone("Pod", rollout.old_pod.name()).await
}

async fn rollout_on_one_node(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("single").await?;
    cluster.played.add_node(&scene.new_node(1)).await?;
    scene.add_volume("web", RWO).await?;
    let old_pod = scene.run(scene.deployment("web", "web")).await?;
    scene.set_image("web", NEXT_IMAGE).await?;
    scene.gone("Pod", old_pod.name()).await
}

async fn two_pods_on_one_node(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("neighbours").await?;
    scene.add_volume("data", RWO).await?;
    scene.run(scene.pod_on("writer", "data", &scene.node(1))).await?;
    scene.run(scene.pod_on("reader", "data", &scene.node(1))).await?;
    Ok(())
}

async fn pod_that_waits_for_its_image(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("image").await?;
    scene.add_volume("data", RWO).await?;
    scene.api.create(merged(scene.pod("web", "data"), json!({"spec": {"containers": [container(BAD_IMAGE)]}}))).await?;
    let reason = "/status/containerStatuses/0/state/waiting/reason";
    scene.until("Pod", "web", "fail to pull", |pod| pod.text(reason) == "ImagePullBackOff").await?;
    Ok(())
}

/// Its WaitForFirstConsumer claim stays Pending, which is an effect and not the cause.
async fn pod_that_lacks_cpu(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("cpu").await?;
    let class = json!({
        "kind": "StorageClass", "metadata": {"name": "late"},
        "provisioner": scene.driver, "volumeBindingMode": "WaitForFirstConsumer",
    });
    scene.api.create(class).await?;
    scene.api.create(merged(scene.claim("data", RWO), json!({"spec": {"storageClassName": "late"}}))).await?;
    scene.api.create(merged(scene.claim("unused", RWO), json!({"spec": {"storageClassName": "late"}}))).await?;
    scene
        .eventually("the control plane to know the claim", async || {
            let events = scene.api.list("Event", &scene.name).await?;
            events.into_iter().find(|event| event["involvedObject"]["name"] == "data").context("it has no event")
        })
        .await?;
    let greedy = merged(container(IMAGE), json!({"resources": {"requests": {"cpu": "500"}}}));
    scene.api.create(merged(scene.pod("web", "data"), json!({"spec": {"containers": [greedy]}}))).await?;
    scene
        .until("Pod", "web", "lack CPU", |pod| pod.text("/status/conditions/0/message").contains("Insufficient cpu"))
        .await?;
    Ok(())
}

async fn running_pod_with_an_old_event(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("recovered").await?;
    let volume = scene.add_volume("data", RWO).await?;
    let pod = scene.run(scene.pod("web", "data")).await?;
    let message = format!("MountVolume.SetUp failed for volume \"{volume}\" : secret \"keys\" not found");
    scene.api.create(warning(&pod, "kubelet", "FailedMount", &message)).await?;
    Ok(())
}
