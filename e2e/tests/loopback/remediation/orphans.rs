//! The orphan actions, and the halt during a node outage.

use anyhow::{Result, ensure};
use e2e::manifests::warning;
use e2e::played::{Attacher, finalizer};
use e2e::{Cluster, Group, Object, Suite, merged, scenarios};
use serde_json::{Value, json};

use super::*;

/// Enough for every scene to lose one.
const AMPLE_NODES: usize = 48;

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::armed)
            .steps(scenarios![
                one_lost_node_of_two_is_no_outage,
                an_orderly_scale_down_is_no_outage,
                a_second_lost_node_is_an_outage
            ])
            .set_up(async |cluster| grow_to(cluster, AMPLE_NODES).await)
            .together(scenarios![
                a_detach_waits_for_approval_even_under_auto,
                the_finalizer_goes_once_the_detach_keeps_failing,
                the_finalizer_stays_while_no_detach_has_failed,
                approval_is_waived_only_for_data_that_is_to_be_deleted,
                a_detach_has_not_worked_while_the_pod_is_stuck,
                a_pod_on_the_lost_node,
                the_wait_counts_from_the_loss_of_the_node,
                an_opted_out_workload,
            ]),
    );
}

async fn one_lost_node_of_two_is_no_outage(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("floor").await?;
    let orphan = scene.orphan_with_deleting_volume("data").await?;
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    scene.gone("PersistentVolume", &orphan.volume).await?;
    recorded(&scene, &["Effective"]).await?;
    wrote(&scene, &orphan.attachment, &["delete volumeattachments 200"])
}

async fn an_orderly_scale_down_is_no_outage(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "scale-down").await?;
    for number in 3..6 {
        let node = scene.node(number);
        cluster.played.add_node(&scene.new_node(number)).await?;
        let taint = json!({"key": "ToBeDeletedByClusterAutoscaler", "effect": "NoSchedule"});
        scene.api.patch("Node", "", &node, json!({"spec": {"unschedulable": true, "taints": [taint]}})).await?;
        cluster.played.stop_node(&node).await?;
        cluster.played.delete_node(&node).await?;
    }
    cluster.caught_up(&scene.name).await?;
    allow(&scene, &[SWITCH], json!({})).await?;
    heals(&scene, &pod).await
}

async fn a_second_lost_node_is_an_outage(Watched { cluster, controller }: &Watched) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "outage").await?;
    cluster.played.add_node(&scene.new_node(3)).await?;
    cluster.played.stop_node(&scene.node(3)).await?;
    allow(&scene, &[SWITCH], json!({})).await?;
    condition(&scene, "Halted", "True", "NodesUnhealthy").await?;
    stays(&scene, &pod, "Refused", "more than a fifth of the nodes").await?;
    controller.shows("remediation_halted", &[("policy", "outage")], 1.0).await?;

    grow_to(cluster, AMPLE_NODES).await?;
    condition(&scene, "Halted", "False", "Running").await?;
    heals(&scene, &pod).await
}

async fn a_detach_waits_for_approval_even_under_auto(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("detach").await?;
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    let (orphan, pod) = scene.orphan_with_pod("db").await?;
    let diagnosis = stays(&scene, &orphan.attachment, "AwaitingApproval", "verify that the machine is off").await?;
    approve(cluster, &diagnosis).await?;
    heals(&scene, &pod).await?;
    recorded(&scene, &["Effective"]).await?;
    ensure!(event(&scene, orphan.attachment.name(), "RemediationApplied").await?.contains("cannot be undone"));
    wrote(&scene, &orphan.attachment, &["delete volumeattachments 200"])
}

async fn approval_is_waived_only_for_data_that_is_to_be_deleted(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("waiver").await?;
    let orphan = scene.orphan_without_pod("data").await?;
    let reclaim = async |policy| {
        let patch = json!({"spec": {"persistentVolumeReclaimPolicy": policy}});
        scene.api.patch("PersistentVolume", "", &orphan.volume, patch).await
    };
    reclaim("Delete").await?;
    scene.api.delete("PersistentVolume", "", &orphan.volume).await?;
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    stays(&scene, &orphan.attachment, "AwaitingApproval", "").await?;

    reclaim("Retain").await?;
    cluster.caught_up(&scene.name).await?;
    scene.api.delete("PersistentVolumeClaim", &scene.name, "data").await?;
    scene.until("PersistentVolume", &orphan.volume, "be released", |it| it["status"]["phase"] == "Released").await?;
    stays(&scene, &orphan.attachment, "AwaitingApproval", "").await?;

    reclaim("Delete").await?;
    recorded(&scene, &["Effective"]).await?;
    wrote(&scene, &orphan.attachment, &["delete volumeattachments 200"])
}

async fn a_detach_has_not_worked_while_the_pod_is_stuck(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("still-stuck").await?;
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    let (orphan, pod) = scene.orphan_with_pod("db").await?;
    cluster.played.set_mount_error(&orphan.volume, Some("no space left on device"));
    approve(cluster, &reaches(&scene, &orphan.attachment, "AwaitingApproval", "").await?).await?;
    cluster.diagnosis(&pod, "FilesystemFull").await?;
    cluster.caught_up(&scene.name).await?;
    recorded(&scene, &["Applied"]).await?;
    amend(&scene, json!({"verifyWithin": "1s"})).await?;
    ensure!(recorded(&scene, &["Ineffective"]).await?.text("/message").contains("is not ready"));
    Ok(())
}

async fn the_finalizer_goes_once_the_detach_keeps_failing(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("finalizer").await?;
    let orphan = scene.orphan_without_pod("data").await?;
    let (attachment, name) = (&orphan.attachment, orphan.attachment.name());
    let finalizers = json!({"metadata": {"finalizers": [finalizer(&scene.driver), "example.com/backup"]}});
    scene.api.patch("VolumeAttachment", "", name, finalizers).await?;
    cluster.played.set_attacher(&orphan.volume, Attacher::DetachError("rpc error: code = Internal desc = no".into()));
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    approve(cluster, &reaches(&scene, attachment, "AwaitingApproval", "delete the attachment").await?).await?;

    // The first approval does not carry over.
    let diagnosis = reaches(&scene, attachment, "AwaitingApproval", "remove the attacher's finalizer").await?;
    // A real attacher has backed off by now, where the played one would rewrite its error under our precondition.
    cluster.played.set_attacher(&orphan.volume, Attacher::Absent);
    cluster.caught_up(&scene.name).await?;
    wrote(&scene, attachment, &["delete volumeattachments 200"])?;
    approve(cluster, &diagnosis).await?;
    let keeps_the_other = |it: &Value| it["metadata"]["finalizers"] == json!(["example.com/backup"]);
    scene.until("VolumeAttachment", name, "keep only the other finalizer", keeps_the_other).await?;

    scene.api.patch("VolumeAttachment", "", name, json!({"metadata": {"finalizers": null}})).await?;
    let record = recorded(&scene, &["Ineffective", "Effective"]).await?;
    ensure!(record["volumeHandle"] == orphan.volume && record.text("/undo").contains(&orphan.volume), "{record}");
    condition(&scene, "Halted", "False", "Running").await?;
    wrote(&scene, attachment, &["delete volumeattachments 200", "patch volumeattachments 200"])
}

async fn the_finalizer_stays_while_no_detach_has_failed(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("unfailed").await?;
    let orphan = scene.orphan_with_deleting_volume("data").await?;
    cluster.played.set_attacher(&orphan.volume, Attacher::Absent);
    allow(&scene, &[REMOVE_FINALIZER], json!({})).await?;
    stays(&scene, &orphan.attachment, "Refused", "only DetachOrphanedAttachment applies now").await?;
    scene.api.delete("VolumeAttachment", "", orphan.attachment.name()).await?;
    stays(&scene, &orphan.attachment, "Refused", "the detach has not kept failing").await.map(drop)
}

/// The garbage collector leaves it for the best part of a minute.
async fn a_pod_on_the_lost_node(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("held").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    let pod = scene.run(scene.pod("data", "data")).await?;
    let attachment = scene.attachment(&volume, pod.text("/spec/nodeName")).await?;
    scene.api.delete("Node", "", pod.text("/spec/nodeName")).await?;
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    stays(&scene, &attachment, "Refused", "still holds the volume").await?;
    scene.api.force_delete(&pod).await?;
    reaches(&scene, &attachment, "AwaitingApproval", "").await.map(drop)
}

async fn the_wait_counts_from_the_loss_of_the_node(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("wait").await?;
    allow(&scene, &[], json!({"actions": [{"type": DETACH, "after": "1h"}]})).await?;
    let orphan = scene.orphan_with_deleting_volume("data").await?;
    let about = json!({"kind": "Node", "metadata": {"name": orphan.node, "namespace": "default"}});
    let removed = warning(&about, "node-controller", "RemovingNode", "Removing Node from Controller");
    let long_ago = "2020-01-01T00:00:00Z";
    let forged = json!({"involvedObject": {"namespace": null}, "firstTimestamp": long_ago, "lastTimestamp": long_ago});
    scene.api.create(merged(removed, forged)).await?;
    stays(&scene, &orphan.attachment, "Waiting", "1h after the Node was seen gone").await.map(drop)
}

async fn an_opted_out_workload(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("opted-out").await?;
    let (orphan, _) = scene.orphan_with_pod("web").await?;
    scene.edit_deployment("web", opt_out(Some("disabled"))).await?;
    allow(&scene, ORPHAN_ACTIONS, json!({})).await?;
    stays(&scene, &orphan.attachment, "Refused", "a workload that uses the volume has the annotation").await.map(drop)
}
