//! More is stuck than the controller can write at once, or there are more Events than it keeps, or none at all.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use e2e::manifests::warning;
use e2e::proxy::{Proxy, Seen, Verdict};
use e2e::{Cluster, Controller, Object, Scene, merged};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use super::lab::{CORRUPT, Lab, claimless, unmountable};
use super::replica::Replica;
use crate::support::installed;

const WAITING: usize = 100;

async fn create_all(scene: &Scene<'_>, objects: impl Iterator<Item = Value>) -> Result<Vec<Value>> {
    stream::iter(objects).map(|object| scene.api.create(object)).buffered(8).try_collect().await
}

/// Pods that share the claim `data`.
async fn crowd(scene: &Scene<'_>) -> Result<Vec<Value>> {
    create_all(scene, (0..WAITING).map(|number| scene.pod(&format!("waiting-{number}"), "data"))).await
}

pub async fn a_backlog_delays_neither_the_metrics_nor_a_new_fault() -> Result<()> {
    let cluster = &installed(&[]).await?;
    let scene = cluster.scene("backlog").await?;
    let home = json!({"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": ["gone"]}]});
    let local = json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [home]}}}});
    let volume = merged(scene.persistent_volume("data", "ReadWriteMany"), local);
    scene.bind(volume, scene.claim("data", "ReadWriteMany")).await?;
    for pod in crowd(&scene).await? {
        scene.until("Pod", pod.name(), "be refused", |pod| pod.condition("PodScheduled").is_some()).await?;
    }

    // At this pace the backlog takes over a minute.
    let slow = Replica::start(cluster, &["--max-writes-per-second=3"]).await?;
    let created = || {
        let creations = slow.proxy.requests().into_iter().filter(|it| it.is("create", "volumediagnoses"));
        Vec::from_iter(creations.map(|it| it.body.name().to_owned()))
    };
    slow.controller.shows("diagnoses", &[("cause", "TopologyConflict")], WAITING as f64).await?;
    ensure!(created().len() < WAITING, "the metrics waited for the writes");
    let admits_it = async || {
        let waited = slow.controller.metric("oldest_pending_seconds", &[]).await?;
        waited.filter(|seconds| *seconds > 2.0).with_context(|| format!("it says {waited:?}"))
    };
    scene.eventually("the backlog to show", admits_it).await?;

    // Each Node that joins has all of them examined again.
    cluster.played.add_node(&scene.new_node(3)).await?;
    let new = claimless(&scene, "new").await?;
    slow.controller.has_counted("stuck_since_timestamp_seconds", &[("name", "new")]).await?;
    let before = created().len();
    cluster.played.add_node(&scene.new_node(4)).await?;
    cluster.diagnosis(&new, "ClaimNotFound").await?;
    let ahead = created().iter().position(|name| name == "new").context("who wrote it?")?.saturating_sub(before);
    ensure!(ahead <= 20, "{ahead} of the backlog went first");
    ensure!(slow.proxy.requests().iter().all(|it| !it.is("create", "events")), "an Event went before a diagnosis");

    slow.controller.stop("TERM").await?;
    let fast = Controller::start(cluster, &[]).await?;
    let is_written = async || {
        let all = scene.api.list("VolumeDiagnosis", &scene.name).await?;
        let written = all.iter().filter(|it| it["status"]["cause"] == "TopologyConflict").count();
        ensure!(written == WAITING, "{written} are");
        Ok(())
    };
    scene.eventually("all to be written", is_written).await?;
    fast.shows("oldest_pending_seconds", &[], 0.0).await
}

pub async fn events_are_forbidden(cluster: &Cluster) -> Result<()> {
    let (lab, first) = Lab::watched(cluster, "no-events").await?;
    let mended = unmountable(&lab.scene, "mended").await?;
    cluster.diagnosis(&mended, "FilesystemCorrupt").await?;
    first.controller.stop("TERM").await?;
    let proxy = Proxy::start(cluster).await?;
    let reads_events = |request: &Seen| request.resource == "events" && !request.is_write();
    proxy.set_rule(move |request| if reads_events(request) { Verdict::Status(403) } else { Verdict::Pass });
    let replica = Replica::start_behind(cluster, proxy, &lab.flags()).await?;
    replica.is_blind_to("Event").await?;
    replica.controller.shows("optional_watch_synced", &[("kind", "Event")], 0.0).await?;
    replica.controller.logs("no permission to list and watch events").await?;

    lab.move_on().await?;
    cluster.diagnosis(&lab.scene.api.get("Pod", &lab.scene.name, "new").await?, "ClaimNotFound").await?;
    cluster.cleared(&lab.passing).await?;
    // A Pod that starts shows its recovery without any Event.
    cluster.played.set_mount_error(&lab.scene.volume_name("mended"), None);
    cluster.cleared(&mended).await?;
    replica.proxy.pass_all();
    replica.controller.has_counted("diagnoses", &[("cause", "FilesystemCorrupt")]).await?;
    // Only an Event tells of the standing fault, and losing sight of that was no recovery.
    lab.converged(&["passing", "new", "mended"]).await
}

/// Each Pod's oldest Event names its cause, and the others together are more than the controller keeps.
pub async fn a_flood_of_events_costs_no_cause() -> Result<()> {
    let cluster = installed(&[]).await?;
    let scene = cluster.scene("flood").await?;
    let volume = scene.add_volume("data", "ReadWriteMany").await?;
    cluster.played.set_mount_error(&volume, Some("context deadline exceeded"));
    let pods = crowd(&scene).await?;
    let failure = |pod, error: &str| {
        let message = format!("MountVolume.MountDevice failed for volume \"{volume}\" : {error}");
        warning(pod, "kubelet", "FailedMount", &message)
    };
    create_all(&scene, pods.iter().map(|pod| failure(pod, CORRUPT))).await?;
    let timeout = format!("{} context deadline exceeded", "-".repeat(2900));
    create_all(&scene, (0..27).flat_map(|_| &pods).map(|pod| failure(pod, &timeout))).await?;

    let (started, replica) = (Instant::now(), Replica::start(&cluster, &[]).await?);
    replica.controller.shows("diagnoses", &[("cause", "FilesystemCorrupt")], WAITING as f64).await?;
    replica.controller.has_counted("events_dropped_total", &[("about", "stuck")]).await?;
    let order = replica.sent(started, |it| it.is("watch", "pods") || it.is("list", "events"));
    ensure!(order[0].resource == "pods", "it read Events before it knew what is stuck");
    Ok(())
}
