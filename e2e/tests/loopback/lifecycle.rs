//! The controller as a process: starting, serving, keeping quiet, stopping.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use e2e::cluster::{Options, Request};
use e2e::controller::NAMESPACE;
use e2e::diagnoses::SENTINEL;
use e2e::manifests::warning;
use e2e::played::Attacher;
use e2e::process::free_port;
use e2e::{Cluster, Controller, Object, Scene, Suite, standalone};
use serde_json::{Value, json};

use crate::support::{diagnosed, installed, mentions, warnings, wrote_only_its_own};

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![
        an_unchanged_fault_costs_no_write_even_across_a_restart,
        a_start_that_cannot_work_says_why,
        a_holder_outside_the_watched_namespaces_is_unknown_and_not_absent
    ]);
}

async fn an_unchanged_fault_costs_no_write_even_across_a_restart() -> Result<()> {
    let cluster = installed(&[]).await?;
    let (shop, bank) = tokio::try_join!(cluster.scene("shop"), cluster.scene("bank"))?;
    // A controller that saw the rollout begin might publish a passing cause first, with an Event of its own.
    let pod = shop.deadlock("web", "ReadWriteOnce").await?.new_pod;
    let controller = Controller::start(&cluster, &[]).await?;
    let attachment = failing_detach(&bank).await?;
    let diagnosis = cluster.diagnosis(&pod, "RollingUpdateDeadlock").await?;
    shop.eventually("the Multi-Attach event", async || {
        events_on(&cluster, &pod).await?.into_iter().find(|it| it["reason"] == "FailedAttachVolume").context("none")
    })
    .await?;
    shop.eventually("its own Event", async || warnings(&cluster, &pod).await?.pop().context("none")).await?;
    cluster.caught_up("sentinel").await?;
    let settled = writes(&cluster)?;
    exports(&controller, &diagnosis).await?;

    churn(&bank, &pod, &attachment).await?;
    assert_eq!(writes(&cluster)?, settled);

    assert_eq!(controller.stop("TERM").await?.code(), Some(0));
    let controller = Controller::start(&cluster, &[]).await?;
    churn(&bank, &pod, &attachment).await?;
    assert_eq!(writes(&cluster)?, settled);
    exports(&controller, &diagnosis).await?;
    let own_events = warnings(&cluster, &pod).await?;
    let reasons: Vec<_> = own_events.iter().map(|event| (event.text("/type"), event.text("/reason"))).collect();
    assert_eq!(reasons, [("Warning", "RollingUpdateDeadlock")]);

    clears_what_healed_while_it_was_down(&shop, controller, &pod).await?;
    wrote_only_its_own(&cluster).await
}

/// Returns an attachment whose `detachError.time` changes every second.
async fn failing_detach(scene: &Scene<'_>) -> Result<Value> {
    let volume = scene.add_volume("db", "ReadWriteOnce").await?;
    let pod = scene.run(scene.pod("db", "db")).await?;
    let attachment = scene.attachment(&volume, pod.text("/spec/nodeName")).await?;
    scene.cluster.played.set_attacher(&volume, Attacher::DetachError("the backend declined".into()));
    scene.api.delete("Pod", &scene.name, "db").await?;
    scene.cluster.diagnosis_that(&attachment, "quotes the error", |it| mentions(it, &["declined"]).is_ok()).await?;
    Ok(attachment)
}

/// Changes that leave the faults as they are: a retry, a heartbeat, an annotation, an event about something else.
async fn churn(scene: &Scene<'_>, pod: &Value, attachment: &Value) -> Result<()> {
    let retried = |it: &Value| it.text("/status/detachError/time").to_owned();
    let before = retried(&scene.api.get("VolumeAttachment", "", attachment.name()).await?);
    scene.until("VolumeAttachment", attachment.name(), "be retried", |it| retried(it) != before).await?;
    scene.cluster.played.start_node(&scene.node(1)).await?;
    scene.api.patch("Pod", pod.namespace(), pod.name(), json!({"metadata": {"annotations": {"seen": before}}})).await?;
    scene.api.create(warning(pod, "auditor", "PolicyViolation", "the image is not signed")).await?;
    scene.cluster.caught_up("sentinel").await
}

async fn clears_what_healed_while_it_was_down(scene: &Scene<'_>, controller: Controller, pod: &Value) -> Result<()> {
    assert_eq!(controller.stop("INT").await?.code(), Some(0));
    let recreate = json!({"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null}}});
    scene.edit_deployment("web", recreate).await?;
    scene.until("Pod", pod.name(), "be ready", Object::is_ready).await?;
    ensure!(scene.cluster.find_diagnosis(pod).await?.is_some(), "something else removed the diagnosis");

    let controller = Controller::start(scene.cluster, &[]).await?;
    scene.cluster.cleared(pod).await?;
    scene.cluster.caught_up("sentinel").await?;
    controller.shows("stuck_since_timestamp_seconds", &[("name", pod.name())], None).await?;
    Ok(())
}

fn writes(cluster: &Cluster) -> Result<Vec<Request>> {
    Ok(cluster.writes()?.into_iter().filter(|write| !write.name.starts_with(SENTINEL)).collect())
}

async fn events_on(cluster: &Cluster, object: &Value) -> Result<Vec<Value>> {
    let mut events = cluster.api.list("Event", object.namespace()).await?;
    events.retain(|event| event["involvedObject"]["uid"] == object["metadata"]["uid"]);
    Ok(events)
}

async fn exports(controller: &Controller, deadlock: &Value) -> Result<()> {
    assert_eq!(controller.get("/healthz").await?.0, 200);
    assert_eq!(controller.get("/readyz").await?.0, 200);
    assert_eq!(controller.get("/nothing").await?.0, 404);
    let labels = [
        ("namespace", "shop"),
        ("kind", "Pod"),
        ("name", deadlock.name()),
        ("workload", "Deployment/web"),
        ("cause", "RollingUpdateDeadlock"),
        ("stage", "Attach"),
        ("outlook", "NeedsAction"),
        ("driver", "shop.csi.example.com"),
        ("node", deadlock.text("/status/node")),
    ];
    let since = deadlock.text("/status/stuckSince").parse::<jiff::Timestamp>()?.as_second() as f64;
    controller.shows("stuck_since_timestamp_seconds", &labels, since).await?;
    controller.shows("diagnoses", &[("cause", "DetachStuck"), ("stage", "Release")], 1.0).await?;
    controller.shows("watch_synced", &[("kind", "Pod")], 1.0).await?;
    controller.shows("leader", &[], 1.0).await?;
    for line in controller.process.log().lines() {
        serde_json::from_str::<Value>(line).with_context(|| format!("this log line is not JSON: {line}"))?;
    }
    Ok(())
}

async fn a_start_that_cannot_work_says_why() -> Result<()> {
    let cluster = Cluster::start_with(Options { bare: true, ..Options::default() }).await?;
    cluster.install_permissions(&[]).await?;

    let closed = format!("127.0.0.1:{}", free_port()?);
    let nowhere = cluster.controller_kubeconfig(&format!("https://{closed}")).await?;
    refuses(&cluster, &nowhere, &[&closed, "kubeconfig"]).await?;
    cannot_look(&cluster, &nowhere).await?;

    refuses(&cluster, &cluster.controller_kubeconfig(&cluster.url()).await?, &["volume-doctor crds"]).await?;

    cluster.install_crds().await?;
    let powerless = cluster.kubeconfig_for(NAMESPACE, "default", &cluster.url()).await?;
    refuses(&cluster, &powerless, &["list", "pods"]).await?;
    cannot_look(&cluster, &powerless).await?;

    Controller::start(&cluster, &[]).await?;
    Ok(())
}

async fn refuses(cluster: &Cluster, kubeconfig: &Path, phrases: &[&str]) -> Result<()> {
    let controller = Controller::spawn(cluster, kubeconfig, &["--log-format=text"]).await?;
    let (status, log) = (controller.exited().await?, controller.process.log());
    ensure!(status.code() == Some(2), "it ended with {status}: {log}");
    ensure!(phrases.iter().all(|phrase| log.contains(phrase)), "it does not say {phrases:?}: {log}");
    Ok(())
}

/// Being unable to look is an error, never a clean bill of health.
async fn cannot_look(cluster: &Cluster, kubeconfig: &Path) -> Result<()> {
    for command in ["diagnose", "audit", "snapshot"] {
        let output = cluster.doctor(&[command, "-A", "--kubeconfig", &kubeconfig.to_string_lossy()], "").await?;
        assert_eq!(output.expect_code(2)?, "");
    }
    Ok(())
}

async fn a_holder_outside_the_watched_namespaces_is_unknown_and_not_absent() -> Result<()> {
    let cluster = Cluster::start().await?;
    let (ours, theirs) = tokio::try_join!(cluster.scene("ours"), cluster.scene("theirs"))?;
    cluster.install(&["watchNamespaces={ours}"]).await?;
    cluster
        .until_allowed(NAMESPACE, NAMESPACE, json!({"verb": "list", "resource": "pods", "namespace": "ours"}))
        .await?;
    let _controller = Controller::start(&cluster, &["--watch-namespace=ours"]).await?;

    // Two PVs with one handle are one disk.
    let same_disk = json!({"spec": {"csi": {"driver": ours.driver, "volumeHandle": ours.volume_name("data")}}});
    let their_volume = e2e::merged(theirs.persistent_volume("data", "ReadWriteOnce"), same_disk);
    theirs.bind(their_volume, theirs.claim("data", "ReadWriteOnce")).await?;
    theirs.run(theirs.pod_on("secretive", "data", &theirs.node(1))).await?;
    let unwatched = theirs.api.create(theirs.pod("stuck", "missing")).await?;
    ours.add_volume("data", "ReadWriteOnce").await?;
    let waiter = ours.api.create(ours.pod("waiter", "data")).await?;

    cluster.diagnosis_that(&waiter, "names the holding node", |it| mentions(it, &[&theirs.node(1)]).is_ok()).await?;
    cluster.caught_up("ours").await?;
    let diagnosis = cluster.find_diagnosis(&waiter).await?.context("the diagnosis has gone")?;
    // With no holder at all, the same objects would mean UnmountStuck.
    ensure!(matches!(diagnosis.text("/status/cause"), "VolumeHeldByOtherPod" | "Unknown"), "{diagnosis:#}");
    ensure!(mentions(&diagnosis, &["secretive"]).is_err(), "{diagnosis:#}");
    assert_eq!(cluster.find_diagnosis(&unwatched).await?, None);

    let rollout = ours.deadlock("web", "ReadWriteOnce").await?;
    diagnosed(&cluster, &rollout.new_pod, "RollingUpdateDeadlock", &[("confidence", "Confirmed")], &[]).await?;
    let asked: BTreeSet<_> =
        cluster.requests()?.into_iter().filter(|it| it.resource == "pods").map(|it| it.namespace).collect();
    assert_eq!(asked, BTreeSet::from(["ours".to_owned()]));
    wrote_only_its_own(&cluster).await
}
