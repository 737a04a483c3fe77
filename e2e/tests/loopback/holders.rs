//! Causes that follow from who holds a volume. Each appears, and clears once the fault is mended.

use anyhow::{Context, Result};
use e2e::controller::NAMESPACE;
use e2e::played::{Attacher, finalizer};
use e2e::{Cluster, Group, Object, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, commands, diagnosed, wrote_only_its_own};

const DETACH_ERROR: &str = "rpc error: code = Internal desc = the backend declined";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .together(scenarios![
                deadlock("rwo", "ReadWriteOnce", "Attach"),
                deadlock("rwop", "ReadWriteOncePod", "Schedule"),
                orphan_with_a_waiting_pod,
                orphan_with_no_pod,
                orphan_that_blocks_a_deletion,
                held_by_another_pod,
                a_backup_beside_the_holder_costs_no_write,
                held_by_an_unreachable_node,
                stateful_set_on_an_unreachable_node,
                detach_stuck,
                unmount_stuck,
            ])
            .check(scenarios![wrote_only_its_own]),
    );
}

async fn deadlock(cluster: &Cluster, name: &str, access_mode: &str, stage: &str) -> Result<()> {
    let scene = cluster.scene(name).await?;
    let rollout = scene.deadlock("web", access_mode).await?;
    let verdict = [("stage", stage), ("confidence", "Confirmed"), ("outlook", "NeedsAction")];
    let place = [("workload/kind", "Deployment"), ("workload/name", "web"), ("findings/0/claim", "web")];
    let fields = [verdict, place].concat();
    let diagnosis =
        diagnosed(cluster, &rollout.new_pod, "RollingUpdateDeadlock", &fields, &[rollout.old_pod.name()]).await?;
    assert_eq!(diagnosis.name(), rollout.new_pod.name());
    assert_eq!(diagnosis["metadata"]["ownerReferences"][0]["uid"], rollout.new_pod["metadata"]["uid"]);
    // Where a cause has changed, its label follows the status by one write.
    let is_labelled = |it: &Value| it["metadata"]["labels"]["volumedoctor.dev/cause"] == "RollingUpdateDeadlock";
    cluster.diagnosis_that(&rollout.new_pod, "is labelled with its cause", is_labelled).await?;
    cluster.cleared(&rollout.old_pod).await?;

    let fix = commands(&diagnosis).find(|command| command.contains(" patch ") || command.contains(" scale "));
    cluster.shell(fix.context("no step has a command that changes the rollout")?).await?;
    scene.until("Pod", rollout.new_pod.name(), "be ready", Object::is_ready).await?;
    cluster.cleared(&rollout.new_pod).await
}

async fn orphan_with_a_waiting_pod(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("orphan").await?;
    let (orphan, pod) = scene.orphan_with_pod("db").await?;
    let fields = [("stage", "Attach"), ("driver", &scene.driver)];
    diagnosed(cluster, &pod, "OrphanedAttachment", &fields, &[&orphan.node, orphan.attachment.name()]).await?;
    cluster.diagnosis(&orphan.attachment, "OrphanedAttachment").await?;

    scene.api.delete("VolumeAttachment", "", orphan.attachment.name()).await?;
    scene.ready_pod("db").await?;
    cluster.cleared(&pod).await?;
    cluster.cleared(&orphan.attachment).await
}

async fn orphan_with_no_pod(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("lonely").await?;
    let orphan = scene.orphan_without_pod("db").await?;
    let diagnosis =
        diagnosed(cluster, &orphan.attachment, "OrphanedAttachment", &[("stage", "Release")], &[&orphan.node]).await?;
    assert_eq!(diagnosis.namespace(), NAMESPACE);

    scene.api.delete("VolumeAttachment", "", orphan.attachment.name()).await?;
    cluster.cleared(&orphan.attachment).await
}

async fn orphan_that_blocks_a_deletion(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("blocked").await?;
    let orphan = scene.orphan_with_deleting_volume("db").await?;
    cluster.played.set_attacher(&orphan.volume, Attacher::DetachError(DETACH_ERROR.into()));
    scene.api.delete("VolumeAttachment", "", orphan.attachment.name()).await?;
    let volume = scene.api.get("PersistentVolume", "", &orphan.volume).await?;
    // Until its claim has gone, the PV rightly blames that.
    diagnosed(cluster, &volume, "DeletionBlocked", &[], &[&finalizer(&scene.driver), orphan.attachment.name()]).await?;
    // The deleted Node is the root, and wins over the failing detach that follows from it.
    let outlook = [("outlook", "NeedsAction")];
    diagnosed(cluster, &orphan.attachment, "OrphanedAttachment", &outlook, &["the backend declined"]).await?;

    cluster.played.set_attacher(&orphan.volume, Attacher::Working);
    scene.gone("PersistentVolume", &orphan.volume).await?;
    cluster.cleared(&volume).await?;
    cluster.cleared(&orphan.attachment).await
}

async fn held_by_another_pod(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("held").await?;
    scene.add_volume("data", "ReadWriteOnce").await?;
    scene.run(scene.pod_on("holder", "data", &scene.node(1))).await?;
    let waiter = scene.api.create(scene.pod_on("waiter", "data", &scene.node(2))).await?;
    let fields = [("stage", "Attach"), ("outlook", "NeedsAction"), ("node", &scene.node(2))];
    diagnosed(cluster, &waiter, "VolumeHeldByOtherPod", &fields, &["holder", &scene.node(1)]).await?;

    scene.api.delete("Pod", &scene.name, "holder").await?;
    scene.ready_pod("waiter").await?;
    cluster.cleared(&waiter).await
}

async fn a_backup_beside_the_holder_costs_no_write(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("backup").await?;
    scene.add_volume("data", "ReadWriteOnce").await?;
    let holder = scene.run(scene.deployment("db", "data")).await?;
    let home = holder.text("/spec/nodeName");
    let away = if home == scene.node(1) { scene.node(2) } else { scene.node(1) };
    let waiter = scene.api.create(scene.pod_on("report", "data", &away)).await?;
    let before = diagnosed(cluster, &waiter, "VolumeHeldByOtherPod", &[], &[holder.name()]).await?;

    let backup = scene.run(scene.pod_on("backup", "data", home)).await?;
    cluster.caught_up(&scene.name).await?;
    assert_eq!(cluster.diagnosis(&waiter, "VolumeHeldByOtherPod").await?["status"], before["status"]);

    // Alone, it is the one to wait for.
    scene.api.delete("Deployment", &scene.name, "db").await?;
    diagnosed(cluster, &waiter, "VolumeHeldByOtherPod", &[], &[&format!("Pod {}", backup.name())]).await.map(drop)
}

async fn held_by_an_unreachable_node(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("dead").await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    let old_pod = scene.run(scene.deployment("web", "web")).await?;
    let node = old_pod.text("/spec/nodeName");
    scene.cordon(node, true).await?;
    cluster.played.stop_node(node).await?;
    scene.api.delete("Pod", &scene.name, old_pod.name()).await?;
    let new_pod = scene.successor(&old_pod).await?;
    let fields = [("stage", "Attach"), ("outlook", "NeedsAction")];
    diagnosed(cluster, &new_pod, "VolumeHeldByUnreachableNode", &fields, &[node, "out-of-service"]).await?;

    cluster.played.start_node(node).await?;
    scene.until("Pod", new_pod.name(), "be ready", Object::is_ready).await?;
    cluster.cleared(&new_pod).await
}

/// No replacement is made, so there is no Pending Pod and no event.
async fn stateful_set_on_an_unreachable_node(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("stateful").await?;
    let template = json!({"spec": {"volumeClaimTemplates": [
        merged(scene.claim("data", "ReadWriteOnce"), json!({"kind": null, "metadata": {"namespace": null}})),
    ]}});
    scene.add_volume("data-db-0", "ReadWriteOnce").await?;
    let pod = scene.run(merged(scene.stateful_set("db", "data-db-0"), template)).await?;
    let node = pod.text("/spec/nodeName");
    cluster.played.stop_node(node).await?;
    scene.api.delete("Pod", &scene.name, pod.name()).await?;
    diagnosed(cluster, &pod, "VolumeHeldByUnreachableNode", &[("workload/kind", "StatefulSet")], &[node]).await?;

    cluster.played.start_node(node).await?;
    scene.successor(&pod).await?;
    let successor = scene.ready_pod("db").await?;
    cluster.cleared(&pod).await?;
    cluster.cleared(&successor).await
}

async fn detach_stuck(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("detach").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    scene.run(scene.pod_on("old", "data", &scene.node(1))).await?;
    let attachment = scene.attachment(&volume, &scene.node(1)).await?;
    cluster.played.set_attacher(&volume, Attacher::DetachError(DETACH_ERROR.into()));
    scene.api.delete("Pod", &scene.name, "old").await?;
    diagnosed(cluster, &attachment, "DetachStuck", &[("stage", "Release")], &[]).await?;

    let pod = scene.api.create(scene.pod_on("new", "data", &scene.node(2))).await?;
    diagnosed(cluster, &pod, "DetachStuck", &[("stage", "Attach")], &[&scene.node(1), "the backend declined"]).await?;

    cluster.played.set_attacher(&volume, Attacher::Working);
    scene.ready_pod("new").await?;
    cluster.cleared(&pod).await?;
    cluster.cleared(&attachment).await
}

async fn unmount_stuck(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("unmount").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    let old_pod = scene.run(scene.pod_on("old", "data", &scene.node(1))).await?;
    cluster.played.set_unmount_stuck(&volume, true);
    scene.api.delete("Pod", &scene.name, "old").await?;
    diagnosed(cluster, &old_pod, "UnmountStuck", &[("stage", "Release")], &[]).await?;

    // Force-deleting the Pod hides it, but the node still keeps the volume.
    scene.api.force_delete(&old_pod).await?;
    cluster.cleared(&old_pod).await?;
    let new_pod = scene.api.create(scene.pod_on("new", "data", &scene.node(2))).await?;
    diagnosed(cluster, &new_pod, "UnmountStuck", &[], &[&scene.node(1)]).await?;

    cluster.played.set_unmount_stuck(&volume, false);
    scene.ready_pod("new").await?;
    cluster.cleared(&new_pod).await
}
