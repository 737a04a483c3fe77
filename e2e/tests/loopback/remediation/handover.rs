//! An action needs evidence that the new Pod would start. Each refusal is followed by its near twin, which is healed.

use anyhow::{Result, ensure};
use e2e::incidents::NEXT_IMAGE;
use e2e::manifests::{IMAGE, container};
use e2e::played::Attacher;
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use super::*;
use crate::support::commands;

const ZONE: &str = "topology.kubernetes.io/zone";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Watched::armed).together(scenarios![
        a_worker_on_the_old_node,
        a_backup_job_on_the_old_node,
        a_new_node_outside_the_volumes_zone,
        a_new_node_that_is_being_deleted,
        a_new_node_that_fails_its_other_attaches,
        an_old_node_without_its_plugin,
        a_single_pod_claim_with_no_cpu_for_the_new_pod,
        a_single_pod_claim_with_an_unmet_affinity,
    ]));
}

/// Neither the policy nor a printed step stops the old Pod.
async fn is_left_alone(scene: &Scene<'_>, pod: &Value, reason: &str) -> Result<()> {
    scene.cluster.caught_up(&scene.name).await?;
    allow(scene, DEADLOCK_ACTIONS, json!({})).await?;
    let diagnosis = stays(scene, pod, "Refused", reason).await?;
    let stops = |command: &str| command.contains("scale") || command.contains("patch");
    ensure!(!commands(&diagnosis).any(stops), "a step stops the old Pod: {diagnosis:#}");
    let audit = scene.cluster.doctor(&["audit", "-n", &scene.name], "").await?.expect_code(1)?;
    ensure!(audit.contains("Do not stop the old Pod") && !audit.contains("kubectl patch"), "{audit}");
    Ok(())
}

async fn is_healed(scene: &Scene<'_>, pod: &Value) -> Result<()> {
    heals(scene, pod).await?;
    wrote(scene, pod, &["patch deployments 200"])
}

/// A deadlock in which `user`, given a Pod's manifest, makes another user of the claim on the old node.
async fn shared<'c>(cluster: &'c Cluster, name: &str, user: fn(Value) -> Value) -> Result<(Scene<'c>, Value, Value)> {
    let scene = cluster.scene(name).await?;
    let rollout = scene.deadlock("web", "ReadWriteOnce").await?;
    let other = scene.run(user(scene.pod_on("other", "web", rollout.old_pod.text("/spec/nodeName")))).await?;
    Ok((scene, rollout.new_pod, other))
}

async fn a_worker_on_the_old_node(cluster: &Cluster) -> Result<()> {
    let (scene, pod, _) = shared(cluster, "worker", |pod| pod).await?;
    is_left_alone(&scene, &pod, "claim web is also used by Pod other").await?;
    scene.api.delete("Pod", &scene.name, "other").await?;
    is_healed(&scene, &pod).await
}

async fn a_backup_job_on_the_old_node(cluster: &Cluster) -> Result<()> {
    let job = |pod: Value| {
        let spec = merged(pod["spec"].clone(), json!({"restartPolicy": "Never"}));
        let template = json!({"metadata": {"labels": pod["metadata"]["labels"]}, "spec": spec});
        json!({"kind": "Job", "metadata": pod["metadata"], "spec": {"template": template}})
    };
    let (scene, pod, backup) = shared(cluster, "backup", job).await?;
    is_left_alone(&scene, &pod, &format!("also used by Pod {}", backup.name())).await?;
    let done = json!({"status": {"phase": "Succeeded"}});
    scene.api.patch("Pod", &scene.name, &format!("{}/status", backup.name()), done).await?;
    is_healed(&scene, &pod).await
}

async fn patch_node(scene: &Scene<'_>, node: &str, patch: Value) -> Result<()> {
    scene.api.patch("Node", "", node, patch).await.map(drop)
}

async fn a_new_node_outside_the_volumes_zone(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("zone").await?;
    let zone = |zone| json!({"metadata": {"labels": {ZONE: zone}}});
    for node in [1, 2] {
        patch_node(&scene, &scene.node(node), zone("a")).await?;
    }
    let term = json!({"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["a"]}]});
    let pinned = json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}});
    scene
        .bind(merged(scene.persistent_volume("web", "ReadWriteOnce"), pinned), scene.claim("web", "ReadWriteOnce"))
        .await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    let pod = scene.roll_away(old, scene.set_image("web", NEXT_IMAGE)).await?.new_pod;
    patch_node(&scene, pod.text("/spec/nodeName"), zone("b")).await?;
    is_left_alone(&scene, &pod, "is not there").await?;
    patch_node(&scene, pod.text("/spec/nodeName"), zone("a")).await?;
    is_healed(&scene, &pod).await
}

async fn a_new_node_that_is_being_deleted(cluster: &Cluster) -> Result<()> {
    let delete = async |scene: &Scene<'_>, node: &str| {
        patch_node(scene, node, json!({"metadata": {"finalizers": ["karpenter.sh/termination"]}})).await?;
        scene.api.delete("Node", "", node).await
    };
    let (scene, pod) = deadlocked(cluster, "leaving").await?;
    delete(&scene, pod.text("/spec/nodeName")).await?;
    is_left_alone(&scene, &pod, "is being removed").await?;

    let twin = cluster.scene("left-behind").await?;
    let rollout = twin.deadlock("web", "ReadWriteOnce").await?;
    delete(&twin, rollout.old_pod.text("/spec/nodeName")).await?;
    allow(&twin, DEADLOCK_ACTIONS, json!({})).await?;
    is_healed(&twin, &rollout.new_pod).await
}

async fn a_new_node_that_fails_its_other_attaches(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "attaches").await?;
    let volume = scene.add_volume("other", "ReadWriteOnce").await?;
    cluster.played.set_attacher(&volume, Attacher::AttachError("rpc error: code = Internal desc = no".into()));
    let other = scene.api.create(scene.pod_on("other", "other", pod.text("/spec/nodeName"))).await?;
    cluster.diagnosis_that(&other, "is at its attach", |it| it["status"]["stage"] == "Attach").await?;
    is_left_alone(&scene, &pod, "fails to attach another volume").await?;
    cluster.played.set_attacher(&volume, Attacher::Working);
    is_healed(&scene, &pod).await
}

async fn an_old_node_without_its_plugin(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("plugin").await?;
    let rollout = scene.deadlock("web", "ReadWriteOnce").await?;
    let node = rollout.old_pod.text("/spec/nodeName");
    let registered = scene.api.get("CSINode", "", node).await?["spec"].take();
    scene.api.patch("CSINode", "", node, json!({"spec": {"drivers": []}})).await?;
    is_left_alone(&scene, &rollout.new_pod, &format!("is not registered on {node}")).await?;
    scene.api.patch("CSINode", "", node, json!({"spec": registered})).await?;
    is_healed(&scene, &rollout.new_pod).await
}

fn wanting(cpu: &str, image: &str) -> Value {
    json!({"containers": [merged(container(image), json!({"resources": {"requests": {"cpu": cpu}}}))]})
}

/// A Pod with no volume, which the controller does not keep.
async fn bystander(scene: &Scene<'_>, name: &str, node: &str, cpu: &str) -> Result<()> {
    let containers = json!([{"name": "app", "image": IMAGE, "resources": {"requests": {"cpu": cpu}}}]);
    let pod = merged(scene.pod_on(name, "", node), json!({"spec": {"volumes": null, "containers": containers}}));
    scene.run(pod).await.map(drop)
}

/// The old Pod takes 3 of its node's 8 CPUs, and `prepare` is given that node. The next revision has this Pod spec.
async fn single_pod_deadlock<'c>(
    cluster: &'c Cluster,
    name: &str,
    prepare: impl AsyncFnOnce(&Scene<'c>, &str) -> Result<()>,
    next: Value,
) -> Result<(Scene<'c>, Value)> {
    let scene = cluster.scene(name).await?;
    scene.add_volume("web", "ReadWriteOncePod").await?;
    let template = |spec| json!({"spec": {"template": {"spec": spec}}});
    let old = scene.run(merged(scene.deployment("web", "web"), template(wanting("3", IMAGE)))).await?;
    prepare(&scene, old.text("/spec/nodeName")).await?;
    scene.edit_deployment("web", template(next)).await?;
    let pod = scene.successor(&old).await?;
    Ok((scene, pod))
}

async fn a_single_pod_claim_with_no_cpu_for_the_new_pod(cluster: &Cluster) -> Result<()> {
    let fill = async |scene: &Scene<'_>, _: &str| {
        bystander(scene, "hog-1", &scene.node(1), "4").await?;
        bystander(scene, "hog-2", &scene.node(2), "4").await
    };
    let (scene, pod) = single_pod_deadlock(cluster, "no-cpu", fill, wanting("5", NEXT_IMAGE)).await?;
    is_left_alone(&scene, &pod, "too little free cpu").await?;

    let only_there = async |scene: &Scene<'_>, node: &str| {
        bystander(scene, "hog", node, "4").await?;
        bystander(scene, "big-hog", &scene.node(if node == scene.node(1) { 2 } else { 1 }), "8").await
    };
    let (twin, pod) = single_pod_deadlock(cluster, "just-cpu", only_there, wanting("4", NEXT_IMAGE)).await?;
    allow(&twin, DEADLOCK_ACTIONS, json!({})).await?;
    is_healed(&twin, &pod).await
}

async fn a_single_pod_claim_with_an_unmet_affinity(cluster: &Cluster) -> Result<()> {
    let term = json!({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "cache"}}});
    let next = json!({"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}});
    let (scene, pod) = single_pod_deadlock(cluster, "affinity", async |_, _| Ok(()), next).await?;
    is_left_alone(&scene, &pod, "does not meet its required podAffinity").await?;
    // A snapshot has to carry the Pods that the answer rests on.
    let snapshot = cluster.doctor(&["snapshot", "-n", &scene.name], "").await?.expect_code(0)?;
    let replayed = cluster.doctor(&["diagnose", "-f", "-", "-o", "json"], &snapshot).await?.expect_code(1)?;
    ensure!(replayed.contains("required podAffinity"), "{replayed}");
    bystander(&scene, "cache", &scene.node(2), "0").await?;
    is_healed(&scene, &pod).await
}
