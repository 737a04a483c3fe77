//! Faults in what the controller writes, and in its process.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::proxy::{Gate, Seen, Verdict};
use e2e::{Cluster, Object};
use serde_json::json;

use super::lab::{Lab, claimless};
use super::replica::{Replica, writes_diagnosis};

pub async fn writes_fail_in_every_way(cluster: &Cluster) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, "writes").await?;
    // kube's client would itself retry these two at once, for minutes.
    refused(&lab, &replica, "unavailable", Verdict::Status(503)).await?;
    let pause = refused(&lab, &replica, "throttled", Verdict::Throttle { seconds: 2 }).await?;
    ensure!(pause >= Duration::from_secs(2), "it ignored Retry-After, and paused {pause:?}");

    replica.answer(writes_diagnosis, Verdict::LoseAnswer);
    claimless(&lab.scene, "unanswered").await?;
    lab.converged(&["unanswered"]).await?;
    lab.settle().await?;

    let since = replica.answer(writes_diagnosis, Verdict::Hang);
    claimless(&lab.scene, "hanging").await?;
    replica.requests(since, 1, writes_diagnosis).await?;
    replica.proxy.pass_all();
    lab.converged(&["hanging"]).await?;
    lab.settle().await?;

    an_answer_comes_after_a_deletion(&lab, &replica).await?;
    lab.settle().await?;
    a_deletion_names_what_it_deletes(&lab, &replica).await
}

/// Returns the shortest pause between two attempts.
async fn refused(lab: &Lab<'_>, replica: &Replica, name: &str, verdict: Verdict) -> Result<Duration> {
    let since = replica.answer(writes_diagnosis, verdict);
    claimless(&lab.scene, name).await?;
    let pause = replica.backs_off(since, writes_diagnosis).await?;
    replica.proxy.pass_all();
    lab.converged(&[name]).await?;
    lab.settle().await?;
    Ok(pause)
}

/// The late answer describes a diagnosis that no longer exists, and must not pass for it.
async fn an_answer_comes_after_a_deletion(lab: &Lab<'_>, replica: &Replica) -> Result<()> {
    let (scene, gate) = (&lab.scene, Gate::default());
    let count = scene.api.list("VolumeDiagnosis", &scene.name).await?.len() as f64;
    replica.answer(|request| request.is("update", "volumediagnoses"), Verdict::HoldAnswer(gate.clone()));
    claimless(scene, "overtaken").await?;
    gate.reached().await?;
    scene.api.delete("VolumeDiagnosis", &scene.name, "overtaken").await?;
    replica.controller.shows("cached_objects", &[("kind", "VolumeDiagnosis")], count).await?;
    gate.release();
    lab.converged(&["overtaken"]).await
}

/// Otherwise one that lands late could remove the diagnosis of the Pod's successor.
async fn a_deletion_names_what_it_deletes(lab: &Lab<'_>, replica: &Replica) -> Result<()> {
    let (since, old) = (Instant::now(), lab.scene.api.get("VolumeDiagnosis", &lab.scene.name, "passing").await?);
    lab.move_on().await?;
    let deletes = |request: &Seen| request.verb == "delete" && request.name == "passing";
    let options = replica.requests(since, 1, deletes).await?.remove(0).body;
    ensure!(options["preconditions"]["uid"] == old["metadata"]["uid"], "it has no precondition: {options}");
    lab.converged(&["passing", "new"]).await
}

pub async fn the_controller_is_killed_and_paused(cluster: &Cluster) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, "killed").await?;
    let gate = Gate::default();
    replica.answer(|request| request.is("create", "volumediagnoses"), Verdict::HoldAnswer(gate.clone()));
    let pod = claimless(&lab.scene, "new").await?;
    gate.reached().await?;
    replica.controller.stop("KILL").await?;
    let half = cluster.find_diagnosis(&pod).await?.context("the write did not land")?;
    ensure!(half["status"].is_null(), "it was not killed between its two writes: {half}");

    let replica = lab.replica(&["--stuck-after=5s"]).await?;
    lab.converged(&["new"]).await?;
    let whole = cluster.diagnosis(&pod, "ClaimNotFound").await?;
    ensure!(whole["metadata"]["uid"] == half["metadata"]["uid"], "it was replaced, not completed");
    a_fault_passes_during_a_pause(&lab, &replica).await
}

/// On waking, its cache says that the Pod has been stuck for long enough, while the news waits in a socket.
async fn a_fault_passes_during_a_pause(lab: &Lab<'_>, replica: &Replica) -> Result<()> {
    let scene = &lab.scene;
    let pod = claimless(scene, "fleeting").await?;
    replica.controller.shows("cached_objects", &[("kind", "Pod")], 5.0).await?;
    replica.controller.process.signal("STOP")?;
    // A backlog, so that the deletion is not the first thing that it reads.
    let paused = Instant::now();
    while paused.elapsed() < Duration::from_secs(6) {
        let mark = json!({"metadata": {"annotations": {"at": format!("{:?}", paused.elapsed())}}});
        scene.api.patch("Pod", &scene.name, pod.name(), mark).await?;
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
    scene.api.force_delete(&pod).await?;
    claimless(scene, "later").await?;
    let woken = Instant::now();
    replica.controller.process.signal("CONT")?;
    lab.converged(&["new", "fleeting", "later"]).await?;
    let invents = |request: &Seen| request.is("create", "volumediagnoses") && request.body.name() == pod.name();
    ensure!(replica.sent(woken, invents).is_empty(), "it diagnosed a Pod that had gone");
    Ok(())
}
