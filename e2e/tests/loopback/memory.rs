//! What the controller knew stays known, and what passes at once leaves no trace.

use anyhow::{Context, Result, ensure};
use e2e::{Cluster, Controller, Group, Object, Scene, Suite, scenarios, standalone};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::support::{Watched, diagnosed, installed, warnings};

const CORRUPT: &str = "rpc error: code = Internal desc = UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.";
const SINCE: &str = "stuck_since_timestamp_seconds";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Watched::start).together(scenarios![
        a_cause_outlives_its_event_while_timeouts_go_on,
        a_pod_that_starts_soon_gets_no_warning,
        a_pod_in_a_terminating_namespace_is_still_counted,
        one_node_that_blocks_three_workloads_is_their_root,
    ]));
    suite.add_each(standalone![a_cause_outlives_its_event_and_a_restart]);
}

/// A Pod whose filesystem is corrupt, as its diagnosis says. Also returns its PV's name.
async fn corrupt(scene: &Scene<'_>) -> Result<(Value, String)> {
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    scene.cluster.played.set_mount_error(&volume, Some(CORRUPT));
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    scene.cluster.diagnosis(&pod, "FilesystemCorrupt").await?;
    Ok((pod, volume))
}

async fn expire_the_event(scene: &Scene<'_>) -> Result<()> {
    let is_wanted = |it: &Value| it["reason"] == "FailedMount" && it.text("/message").contains(CORRUPT);
    let event = scene.api.list("Event", &scene.name).await?.into_iter().find(is_wanted).context("it has no Event")?;
    scene.api.delete("Event", &scene.name, event.name()).await
}

async fn a_cause_outlives_its_event_while_timeouts_go_on(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("expiry").await?;
    let (pod, volume) = corrupt(&scene).await?;
    // One watch brings both, so a diagnosis that quotes the timeout has seen the expiry.
    expire_the_event(&scene).await?;
    cluster.played.set_mount_error(&volume, Some("context deadline exceeded"));
    diagnosed(cluster, &pod, "FilesystemCorrupt", &[], &["context deadline exceeded"]).await?;

    cluster.played.set_mount_error(&volume, None);
    cluster.cleared(&pod).await
}

async fn a_cause_outlives_its_event_and_a_restart() -> Result<()> {
    let cluster = installed(&[]).await?;
    let (scene, controller) = (cluster.scene("restart").await?, Controller::start(&cluster, &[]).await?);
    let (pod, volume) = corrupt(&scene).await?;
    controller.stop("TERM").await?;
    let before = cluster.diagnosis(&pod, "FilesystemCorrupt").await?;
    expire_the_event(&scene).await?;

    let controller = Controller::start(&cluster, &[]).await?;
    // Silence replaces a cause only once it has lasted, so wait that out too.
    cluster.caught_up("sentinel").await?;
    cluster.caught_up("sentinel").await?;
    ensure!(cluster.find_diagnosis(&pod).await?.is_some_and(|it| it["status"] == before["status"]), "it has changed");
    let since = before.text("/status/stuckSince").parse::<Timestamp>()?.as_second() as f64;
    controller.shows(SINCE, &[("cause", "FilesystemCorrupt"), ("outlook", "NeedsAction")], since).await?;

    // A new error is news all the same.
    cluster.played.set_mount_error(&volume, Some("the elves said no"));
    diagnosed(&cluster, &pod, "Unknown", &[], &["the elves said no"]).await.map(drop)
}

async fn a_pod_that_starts_soon_gets_no_warning(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("brief").await?;
    let brief = scene.api.create(scene.pod("brief", "late")).await?;
    let lasting = scene.api.create(scene.pod("lasting", "never")).await?;
    cluster.diagnosis(&brief, "ClaimNotFound").await?;
    scene.add_volume("late", "ReadWriteOnce").await?;
    scene.ready_pod("brief").await?;

    let warned = async || warnings(cluster, &lasting).await?.pop().context("it has none");
    let warning = scene.eventually("the lasting fault's Event", warned).await?;
    cluster.caught_up("beside-brief").await?;
    // A loaded machine can make the brief fault last too, so it is the Events' times that are checked.
    let others = warnings(cluster, &brief).await?.into_iter().map(|event| (&brief, event));
    for (pod, event) in others.chain([(&lasting, warning)]) {
        let time = |object: &Value, field| object.text(field).parse::<Timestamp>().map(Timestamp::as_second);
        let waited = time(&event, "/eventTime")? - time(pod, "/metadata/creationTimestamp")?;
        ensure!(waited >= 20, "{} was warned of after {waited} s", pod.name());
    }
    Ok(())
}

async fn a_pod_in_a_terminating_namespace_is_still_counted(Watched { cluster, controller }: &Watched) -> Result<()> {
    let scene = cluster.scene("closing").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    cluster.played.set_unmount_stuck(&volume, true);
    let pod = scene.run(scene.pod("web", "data")).await?;
    cluster.api.delete("Namespace", "", &scene.name).await?;
    controller.has_counted(SINCE, &[("namespace", "closing"), ("name", "web"), ("cause", "UnmountStuck")]).await?;
    ensure!(cluster.find_diagnosis(&pod).await?.is_none(), "the namespace took a diagnosis after all");

    cluster.played.set_unmount_stuck(&volume, false);
    controller.shows(SINCE, &[("namespace", "closing"), ("kind", "Pod")], None).await
}

async fn one_node_that_blocks_three_workloads_is_their_root(Watched { cluster, controller }: &Watched) -> Result<()> {
    let scene = cluster.scene("fate").await?;
    let (node, mut pods) = (scene.node(1), Vec::new());
    for name in ["a", "b", "c"] {
        let volume = scene.add_volume(name, "ReadWriteOnce").await?;
        cluster.played.set_mount_error(&volume, Some("context deadline exceeded"));
        pods.push(scene.api.create(scene.pod_on(name, name, &node)).await?);
    }
    for pod in &pods {
        let fields = [("root/name", &*node), ("findings/0/root/kind", "Node"), ("sharedFate/name", &node)];
        diagnosed(cluster, pod, "OperationTimedOut", &fields, &[]).await?;
        controller.has_counted(SINCE, &[("name", pod.name()), ("scope", "node"), ("node", &node)]).await?;
    }
    let terminal = cluster.doctor(&["diagnose", "-n", &scene.name], "").await?.expect_code(1)?;
    ensure!(terminal.matches("OperationTimedOut  Pod").count() == 1, "it is not one entry: {terminal}");

    scene.api.force_delete(&pods[0]).await?;
    let is_alone = |it: &Value| it["status"]["sharedFate"] == json!(null) && it["status"]["root"]["name"] == node;
    cluster.diagnosis_that(&pods[1], "keeps its root and loses its shared fate", is_alone).await.map(drop)
}
