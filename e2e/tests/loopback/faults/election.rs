//! Leader election. It prints how long each takeover took.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::proxy::{Gate, Proxy, Seen, Verdict};
use e2e::{Cluster, Controller, eventually, merged};
use futures::future::try_join_all;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::lab::{Lab, claimless, event, failing_to_mount};
use super::replica::{Replica, writes_diagnosis};

const LEASE: &str = "volume-doctor";
const ELECT: &[&str] = &["--leader-elect"];

/// A leader that has diagnosed the lab, and a standby.
async fn pair(lab: &Lab<'_>) -> Result<(Replica, Replica)> {
    let leader = lab.replica(ELECT).await?;
    lab.settle().await?;
    Ok((leader, lab.replica(ELECT).await?))
}

fn writes_lease(request: &Seen) -> bool {
    request.is_write() && request.resource == "leases"
}

fn reads_lease(request: &Seen) -> bool {
    request.is("get", "leases")
}

/// Waits until it leads, and returns when it first tried to.
async fn takes_over(standby: &Replica) -> Result<Instant> {
    standby.controller.shows("leader", &[], 1.0).await?;
    Ok(standby.proxy.requests().into_iter().find(writes_lease).context("it leads without the Lease")?.time)
}

async fn stands_by(replica: &Replica) -> Result<()> {
    replica.controller.shows("leader", &[], 0.0).await?;
    ensure!(replica.controller.get("/readyz").await?.0 == 200, "a standby is not ready");
    for name in ["stuck_since_timestamp_seconds", "diagnoses"] {
        replica.controller.shows(name, &[], None).await?;
    }
    Ok(())
}

pub async fn one_replica_takes_over_and_rewrites_nothing(cluster: &Cluster) -> Result<()> {
    let lab = Lab::new(cluster, "takeover").await?;
    // A shared fate is part of a diagnosis, and is known only once every Pod has been judged.
    cluster.played.add_node(&lab.scene.new_node(2)).await?;
    let names: Vec<_> = (0..12).map(|number| format!("pod-{number}")).collect();
    let pods =
        try_join_all(names.iter().map(|name| failing_to_mount(&lab.scene, name, "RequestLimitExceeded"))).await?;
    let mut leader = lab.replica(ELECT).await?;
    let others = [(&lab.standing, "FilesystemCorrupt"), (&lab.passing, "ClaimNotFound")];
    for pod in &pods {
        cluster.diagnosis_that(pod, "has a shared fate", |it| it["status"]["sharedFate"].is_object()).await?;
    }
    // An Event that is still due would rightly come from the next leader.
    for (pod, cause) in pods.iter().map(|pod| (pod, "ProviderThrottled")).chain(others) {
        event(&lab.scene, pod, cause).await?;
    }
    lab.settle().await?;

    for signal in ["TERM", "KILL"] {
        let born = Instant::now();
        let standby = lab.replica(ELECT).await?;
        standby.requests(Instant::now(), 2, reads_lease).await?;
        stands_by(&standby).await?;
        standby.controller.shows("cached_objects", &[("kind", "VolumeDiagnosis")], 14.0).await?;
        let stopped = Instant::now();
        let status = leader.controller.stop(signal).await?;
        if signal == "TERM" {
            ensure!(status.success() && !leader.sent(stopped, releases).is_empty(), "it kept the Lease: {status}");
        }
        eprintln!("takeover after SIG{signal}: {:.1?}", takes_over(&standby).await? - stopped);
        standby.controller.shows("diagnoses", &[], 14.0).await?;
        lab.converged(&[]).await?;
        let needless = standby.sent(born, |it| it.is_write() && !writes_lease(it));
        ensure!(needless.is_empty(), "the new leader wrote {needless:#?}");
        ensure!(standby.sent(stopped, |it| it.verb == "list").is_empty(), "its caches were not warm");
        leader = standby;
    }

    // With no election, a replica may write from the moment that it begins to judge.
    drop(leader);
    let _alone = lab.replica(&[]).await?;
    claimless(&lab.scene, "new").await?;
    lab.converged(&["new"]).await
}

fn releases(request: &Seen) -> bool {
    writes_lease(request) && request.body["spec"]["holderIdentity"] == ""
}

/// Only its Lease is out of reach, and it has a reason to write all the while.
pub async fn a_leader_that_cannot_renew_stops_first(cluster: &Cluster) -> Result<()> {
    let lab = Lab::new(cluster, "unrenewed").await?;
    let (leader, standby) = pair(&lab).await?;
    let since = leader.answer(|request| request.name == LEASE, Verdict::Hang);
    let provoke = async || {
        cluster.api.delete("VolumeDiagnosis", &lab.scene.name, "passing").await?;
        ensure!(standby.controller.metric("leader", &[]).await? == Some(1.0), "it does not lead");
        Ok(())
    };
    eventually("the standby to lead", provoke).await?;
    let began = takes_over(&standby).await?;
    cluster.api.delete("VolumeDiagnosis", &lab.scene.name, "passing").await?;
    lab.converged(&["passing"]).await?;
    let last = leader.sent(since, writes_diagnosis).pop().context("the old leader had no reason to write")?;
    ensure!(last.time < began, "it wrote {:?} after its successor began", last.time - began);
    stands_by(&leader).await?;

    // Back in touch, it leaves the Lease to its successor.
    leader.proxy.pass_all();
    leader.requests(Instant::now(), 3, reads_lease).await?;
    ensure!(leader.sent(began, Seen::is_write).is_empty(), "it wrote as a standby");
    Ok(())
}

pub async fn a_leader_paused_past_its_lease_writes_no_more(cluster: &Cluster) -> Result<()> {
    let lab = Lab::new(cluster, "paused").await?;
    let (leader, standby) = pair(&lab).await?;
    leader.controller.process.signal("STOP")?;
    lab.move_on().await?;
    let began = takes_over(&standby).await?;
    lab.converged(&["passing", "new"]).await?;

    // It wakes to work that it believes undone, and cannot yet learn that it has been replaced.
    let gate = Gate::default();
    leader.answer(|request| request.name == LEASE, Verdict::HoldRequest(gate.clone()));
    standby.answer(writes_diagnosis, Verdict::Status(500));
    cluster.api.delete("VolumeDiagnosis", &lab.scene.name, "new").await?;
    leader.controller.process.signal("CONT")?;
    stands_by(&leader).await?;
    leader.requests(Instant::now(), 2, reads_lease).await?;
    gate.release();
    standby.proxy.pass_all();
    lab.converged(&["passing", "new"]).await?;
    let late = leader.sent(began, |request| request.is_write() && !writes_lease(request));
    ensure!(late.is_empty(), "it wrote after its successor began: {late:#?}");
    standby.controller.shows("leader", &[], 1.0).await
}

async fn hold_lease(lab: &Lab<'_>, offset: SignedDuration) -> Result<Value> {
    let renewed = format!("{:.6}", Timestamp::now() + offset);
    let spec = json!({"holderIdentity": "another", "leaseDurationSeconds": 15, "renewTime": renewed});
    let lease = json!({"kind": "Lease", "metadata": {"name": LEASE, "namespace": lab.scene.name}});
    lab.scene.api.apply(merged(lease, json!({"spec": spec}))).await
}

pub async fn a_holders_clock_is_not_trusted(cluster: &Cluster) -> Result<()> {
    let (lab, hour) = (Lab::new(cluster, "skewed").await?, SignedDuration::from_hours(1));
    // By its timestamps this holder expired long ago, but it keeps renewing.
    hold_lease(&lab, -hour).await?;
    let renew = async {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            hold_lease(&lab, -hour).await?;
        }
    };
    let observe = async {
        let standby = lab.replica(ELECT).await?;
        standby.requests(Instant::now(), 4, reads_lease).await?;
        anyhow::Ok(standby)
    };
    let standby = tokio::select! { failed = renew => return failed, standby = observe => standby? };
    stands_by(&standby).await?;

    // By its timestamps this one has an hour left, but it has stopped. Deleting its Lease does not cut that short.
    let renewed = Instant::now();
    hold_lease(&lab, hour).await?;
    standby.requests(Instant::now(), 2, reads_lease).await?;
    cluster.api.delete("Lease", &lab.scene.name, LEASE).await?;
    let waited = takes_over(&standby).await?.saturating_duration_since(renewed);
    ensure!(waited >= Duration::from_secs(15), "it took the Lease after {waited:?}");
    lab.settle().await
}

pub async fn a_replica_leads_only_once_synced_and_overwrites_no_holder(cluster: &Cluster) -> Result<()> {
    let lab = Lab::new(cluster, "rivals").await?;
    let proxy = Proxy::start(cluster).await?;
    proxy.set_rule(|request| if request.is("watch", "pods") { Verdict::Status(500) } else { Verdict::Pass });
    let (since, kubeconfig) = (Instant::now(), cluster.controller_kubeconfig(proxy.url()).await?);
    let controller = Controller::spawn(cluster, &kubeconfig, &[&lab.flags(), ELECT].concat()).await?;
    let replica = Replica { controller, proxy };
    replica.requests(since, 3, reads_lease).await?;
    ensure!(replica.controller.get("/readyz").await?.0 == 503, "it is ready without its caches");
    ensure!(replica.sent(since, Seen::is_write).is_empty(), "it wrote without its caches");
    replica.proxy.pass_all();
    takes_over(&replica).await?;

    // Another takes the Lease between this replica's reading and renewing it.
    let gate = Gate::default();
    replica.answer(writes_lease, Verdict::HoldRequest(gate.clone()));
    gate.reached().await?;
    let theirs = hold_lease(&lab, SignedDuration::ZERO).await?;
    gate.release();
    replica.controller.shows("leader", &[], 0.0).await?;
    ensure!(replica.controller.stop("TERM").await?.success(), "it did not stop cleanly");
    let lease = cluster.api.get("Lease", &lab.scene.name, LEASE).await?;
    ensure!(lease["spec"] == theirs["spec"], "it renewed or released another's Lease: {lease}");
    Ok(())
}
