//! Faults that touch every namespace, and so run one at a time.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use e2e::controller::NAMESPACE;
use e2e::manifests::policy;
use e2e::proxy::{Seen, Verdict};
use e2e::{Controller, Object, merged};
use serde_json::{Value, json};

use super::lab::{Lab, agrees_with_diagnose, claimless};
use super::shared::Shared;

pub async fn no_action_runs_on_stale_data(Shared { cluster, replica, .. }: &Shared) -> Result<()> {
    const KIND: &str = "VolumeRemediationPolicy";
    let scene = cluster.scene("stale").await?;
    let rollout = scene.deadlock("web", "ReadWriteOnce").await?;
    let paused = merged(policy("stale", "Auto", &scene.name, &["SwitchToRecreate"]), json!({"spec": {"paused": true}}));
    scene.api.create(paused).await?;
    cluster.diagnosis_that(&rollout.new_pod, "has a plan", |it| it["status"]["remediation"].is_object()).await?;

    // While it knows that it is blind, it does not even begin.
    let watches_nodes = |request: &Seen| request.is("watch", "nodes");
    replica.answer(watches_nodes, Verdict::Status(500));
    replica.cut_watch("nodes").await?;
    replica.is_blind_to("Node").await?;
    scene.api.patch(KIND, "", "stale", json!({"spec": {"paused": false}})).await?;
    let since = Instant::now();
    replica.requests(since, 3, watches_nodes).await?;
    let writes = replica.sent(since, |request| request.is_write() && request.resource != "events");
    ensure!(writes.is_empty(), "it wrote while blind: {writes:#?}");

    // Where it does not know, reading afresh before the action shows it.
    let mut silence = Some(Verdict::Rewrite(Arc::new(|_| None)));
    replica.proxy.set_rule(move |request| match request.resource.as_str() {
        "deployments" => silence.take_if(|_| request.verb == "watch").unwrap_or(Verdict::Pass),
        "nodes" => Verdict::Status(500),
        _ => Verdict::Pass,
    });
    let cut = replica.cut_watch("deployments").await?;
    replica.requests(cut, 1, |request| request.is("watch", "deployments")).await?;
    let opt_out = json!({"metadata": {"annotations": {"volumedoctor.dev/remediation": "disabled"}}});
    scene.edit_deployment("web", opt_out).await?;
    replica.proxy.pass_all();
    let is_abandoned = |it: &Value| it.items("/status/recentActions").iter().any(|it| it["state"] == "Abandoned");
    scene.until(KIND, "stale", "record an abandoned action", is_abandoned).await?;

    replica.cut_watch("deployments").await?;
    let is_refused = |it: &Value| it.text("/status/remediation/message").contains("annotation");
    cluster.diagnosis_that(&rollout.new_pod, "honours the annotation", is_refused).await?;
    let actions = replica.sent(since, |request| request.is_write() && request.resource == "deployments");
    ensure!(actions.is_empty(), "it acted: {actions:#?}");
    scene.api.delete(KIND, "", "stale").await?;
    agrees_with_diagnose(&scene).await
}

/// A list that is forbidden is not an empty one: without claims, every Pod would seem to lack its own.
pub async fn a_permission_is_withdrawn(Shared { cluster, replica, .. }: &Shared) -> Result<()> {
    const CLAIMS: &str = "persistentvolumeclaims";
    let (lab, role) = (Lab::diagnosed(cluster, "withdrawn").await?, "volume-doctor-workloads");
    let rules = cluster.api.get("ClusterRole", "", role).await?["rules"].take();
    let fewer: Value = serde_json::from_str(&rules.to_string().replace(CLAIMS, "nothing"))?;
    cluster.api.patch("ClusterRole", "", role, json!({"rules": fewer})).await?;
    let is_denied = async || {
        let account = format!("--as=system:serviceaccount:{NAMESPACE}:{NAMESPACE}");
        cluster.kubectl(&["auth", "can-i", "watch", CLAIMS, &account]).await.err().context("it is still allowed")
    };
    cluster.eventually("the permission to go", is_denied).await?;

    // A watch that is open outlives its permission.
    let since = replica.cut_watch(CLAIMS).await?;
    replica.is_blind_to("PersistentVolumeClaim").await?;
    replica.controller.logs("no permission to list and watch persistentvolumeclaims").await?;
    lab.move_on().await?;
    replica.backs_off(since, |request| request.resource == CLAIMS).await?;
    cluster.api.patch("ClusterRole", "", role, json!({"rules": rules})).await?;
    lab.converged(&["passing", "new"]).await
}

/// The diagnoses go with their CRD, and come back as they were.
pub async fn the_crd_is_reinstalled(Shared { cluster, replica, .. }: &Shared) -> Result<()> {
    let lab = Lab::diagnosed(cluster, "reinstalled").await?;
    let before = cluster.diagnosis(&lab.standing, "FilesystemCorrupt").await?;
    let corrupt = [("cause", "FilesystemCorrupt")];
    let stored = cluster.api.list("VolumeDiagnosis", "").await?;
    let count = stored.iter().filter(|it| it["status"]["cause"] == corrupt[0].1).count() as f64;
    cluster.api.delete("CustomResourceDefinition", "", "volumediagnoses.volumedoctor.dev").await?;
    replica.controller.logs("volume-doctor crds").await?;
    replica.is_blind_to("VolumeDiagnosis").await?;
    replica.controller.shows("diagnoses", &corrupt, count).await?;
    cluster.install_crds().await?;
    lab.settle().await?;
    let after = cluster.diagnosis(&lab.standing, "FilesystemCorrupt").await?;
    ensure!(after["status"] == before["status"], "it was {}, and is {}", before["status"], after["status"]);
    Ok(())
}

/// With no proxy, so that connections are really refused. It ends the shared controller, and so comes last.
pub async fn the_api_server_restarts(Shared { cluster, replica, .. }: &Shared) -> Result<()> {
    let lab = Lab::diagnosed(cluster, "restarted").await?;
    replica.controller.stop("KILL").await?;
    let controller = Controller::start(cluster, &[]).await?;
    cluster.stop_api_server();
    let stopped = Instant::now();
    let failures = async || {
        let labels = [("verb", "watch"), ("resource", "pods"), ("code", "error")];
        let count = controller.metric("api_requests_total", &labels).await?;
        ensure!(count >= Some(3.0), "there were {count:?}");
        Ok(())
    };
    e2e::eventually("three attempts to reconnect", failures).await?;
    ensure!(stopped.elapsed().as_secs() >= 2, "it did not back off");
    controller.shows("watch_synced", &[], 0.0).await?;

    cluster.restart_api_server().await?;
    cluster.api.force_delete(&lab.passing).await?;
    claimless(&lab.scene, "new").await?;
    lab.converged(&["passing", "new"]).await
}
