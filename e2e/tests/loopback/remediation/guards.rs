//! The guards of the deadlock actions. Where a guard can be lifted, the action then follows.

use anyhow::Result;
use e2e::incidents::NEXT_IMAGE;
use e2e::manifests::{container, warning};
use e2e::played::Attacher;
use e2e::{Cluster, Group, Object, Suite, merged, scenarios};
use serde_json::{Value, json};

use super::*;

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::armed)
            .together(scenarios![
                two_replicas,
                an_autoscaler,
                a_paused_deployment,
                a_disruption_budget,
                a_missing_secret,
                a_second_volume_that_does_not_attach,
                an_operator,
                a_server_side_applier,
                an_opted_out_workload,
                an_opted_out_pod_template,
                an_opted_out_namespace,
            ])
            .set_up(async |cluster| grow_to(cluster, 12).await)
            .together(scenarios![an_unready_holder, an_unready_new_node]),
    );
}

async fn two_replicas(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("replicas").await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    scene.cordon(&scene.node(2), true).await?;
    scene.run(merged(scene.deployment("web", "web"), json!({"spec": {"replicas": 2}}))).await?;
    scene.until("Deployment", "web", "have two replicas", |it| it["status"]["availableReplicas"] == 2).await?;
    scene.cordon(&scene.node(2), false).await?;
    scene.cordon(&scene.node(1), true).await?;
    scene.set_image("web", NEXT_IMAGE).await?;
    let pod = scene.pod_that("web", "is new", |pod| pod["spec"]["nodeName"] == scene.node(2)).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "more than one replica").await.map(drop)
}

async fn an_autoscaler(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "autoscaler").await?;
    let target = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
    let (metadata, kind) = (json!({"name": "web", "namespace": scene.name}), "HorizontalPodAutoscaler");
    let spec = json!({"scaleTargetRef": target, "maxReplicas": 2});
    scene.api.create(json!({"kind": kind, "metadata": metadata, "spec": spec})).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "autoscaler web could add a replica").await?;
    scene.api.patch(kind, &scene.name, "web", json!({"spec": {"maxReplicas": 1}})).await?;
    heals(&scene, &pod).await
}

async fn a_paused_deployment(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "paused").await?;
    scene.edit_deployment("web", json!({"spec": {"paused": true}})).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "the Deployment is paused").await?;
    scene.edit_deployment("web", json!({"spec": {"paused": false}})).await?;
    heals(&scene, &pod).await
}

async fn a_disruption_budget(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "disruption").await?;
    let (metadata, kind) = (json!({"name": "web", "namespace": scene.name}), "PodDisruptionBudget");
    let spec = json!({"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}});
    scene.api.create(json!({"kind": kind, "metadata": metadata, "spec": spec})).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "PodDisruptionBudget web covers the old Pod").await?;
    scene.api.patch(kind, &scene.name, "web", json!({"spec": {"minAvailable": 0}})).await?;
    heals(&scene, &pod).await
}

/// A deadlock whose new revision also mounts `volume`, which is called `extra`.
async fn deadlock_with(scene: &Scene<'_>, volume: Value) -> Result<Value> {
    scene.add_volume("web", "ReadWriteOnce").await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    let mounts = json!([{"name": "data", "mountPath": "/data"}, {"name": "extra", "mountPath": "/extra"}]);
    let spec = json!({
        "containers": [merged(container(NEXT_IMAGE), json!({"volumeMounts": mounts}))],
        "volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "web"}}, merged(volume, json!({"name": "extra"}))],
    });
    Ok(scene.roll_away(old, scene.edit_deployment("web", json!({"spec": {"template": {"spec": spec}}}))).await?.new_pod)
}

async fn a_missing_secret(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("secret").await?;
    let pod = deadlock_with(&scene, json!({"secret": {"secretName": "tls"}})).await?;
    let message = r#"MountVolume.SetUp failed for volume "extra" : secret "tls" not found"#;
    scene.api.create(warning(&pod, "kubelet", "FailedMount", message)).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "the stall would not end").await.map(drop)
}

async fn a_second_volume_that_does_not_attach(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("second").await?;
    let volume = scene.add_volume("extra", "ReadWriteOnce").await?;
    cluster.played.set_attacher(&volume, Attacher::Silent);
    let pod = deadlock_with(&scene, json!({"persistentVolumeClaim": {"claimName": "extra"}})).await?;
    scene.attachment(&volume, pod.text("/spec/nodeName")).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "the stall would not end").await?;
    cluster.played.set_attacher(&volume, Attacher::Working);
    heals(&scene, &pod).await
}

/// The switch is refused for `reason`, and the next action is taken once the policy lists one.
async fn only_scales_down(scene: &Scene<'_>, pod: &Value, reason: &str) -> Result<()> {
    allow(scene, &[SWITCH], json!({})).await?;
    stays(scene, pod, "Refused", reason).await?;
    amend(scene, json!({"actions": [{"type": SWITCH, "after": "1s"}, {"type": SCALE_DOWN, "after": "1s"}]})).await?;
    heals(scene, pod).await?;
    wrote(scene, pod, &["patch replicasets/scale 200"])
}

async fn an_operator(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "operator").await?;
    let owner =
        scene.api.create(json!({"kind": "ConfigMap", "metadata": {"name": "app", "namespace": scene.name}})).await?;
    let uid = &owner["metadata"]["uid"];
    let reference = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "app", "uid": uid, "controller": true});
    scene.edit_deployment("web", json!({"metadata": {"ownerReferences": [reference]}})).await?;
    only_scales_down(&scene, &pod, "an operator owns the Deployment").await
}

async fn a_server_side_applier(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "applier").await?;
    let (metadata, spec) =
        (json!({"name": "web", "namespace": scene.name}), json!({"strategy": {"type": "RollingUpdate"}}));
    scene.api.apply(json!({"kind": "Deployment", "metadata": metadata, "spec": spec})).await?;
    only_scales_down(&scene, &pod, "e2e declares the strategy by server-side apply").await
}

async fn an_opted_out_workload(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "workload-out").await?;
    scene.edit_deployment("web", opt_out(Some("disabled"))).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "the Deployment has the annotation").await?;
    scene.edit_deployment("web", opt_out(None)).await?;
    heals(&scene, &pod).await
}

async fn an_opted_out_pod_template(cluster: &Cluster) -> Result<()> {
    let annotated = async |name, value| {
        let scene = cluster.scene(name).await?;
        scene.add_volume("web", "ReadWriteOnce").await?;
        let old = scene.run(scene.deployment("web", "web")).await?;
        let edit = scene.edit_deployment("web", json!({"spec": {"template": opt_out(Some(value))}}));
        let pod = scene.roll_away(old, edit).await?.new_pod;
        allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
        anyhow::Ok((scene, pod))
    };
    let (scene, pod) = annotated("template-out", "disabled").await?;
    stays(&scene, &pod, "Refused", "its Pod template").await?;
    let (twin, pod) = annotated("template-in", "enabled").await?;
    heals(&twin, &pod).await
}

async fn an_opted_out_namespace(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "namespace-out").await?;
    scene.api.patch("Namespace", "", &scene.name, opt_out(Some("disabled"))).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", "namespace namespace-out has the annotation").await?;
    scene.api.patch("Namespace", "", &scene.name, opt_out(None)).await?;
    heals(&scene, &pod).await
}

/// It is then no deadlock at all, and no action is for it.
async fn an_unready_holder(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("holder").await?;
    let rollout = scene.deadlock("web", "ReadWriteOnce").await?;
    cluster.played.stop_node(rollout.old_pod.text("/spec/nodeName")).await?;
    cluster.diagnosis(&rollout.new_pod, "VolumeHeldByUnreachableNode").await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    condition(&scene, "Halted", "False", "Running").await?;
    untouched(&scene, &rollout.new_pod).await
}

async fn an_unready_new_node(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "new-node").await?;
    let node = pod.text("/spec/nodeName");
    cluster.played.stop_node(node).await?;
    allow(&scene, DEADLOCK_ACTIONS, json!({})).await?;
    stays(&scene, &pod, "Refused", &format!("the new Pod's node {node} is not Ready")).await?;
    cluster.played.start_node(node).await?;
    heals(&scene, &pod).await
}
