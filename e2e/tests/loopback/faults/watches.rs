//! Faults in what the controller reads.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use e2e::manifests::warning;
use e2e::proxy::{Gate, Proxy, Seen, Verdict};
use e2e::{Cluster, Object};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use super::lab::{Lab, claimless};
use super::replica::Replica;

const EXPIRED: &str = r#"{"type":"ERROR","object":{"kind":"Status","code":410,"message":"too old resource version"}}"#;

fn watches_pods(request: &Seen) -> bool {
    request.is("watch", "pods")
}

/// Every connection breaks, and every request gets this verdict for a while.
pub async fn an_outage(cluster: &Cluster, name: &str, verdict: Verdict) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, name).await?;
    let since = replica.answer(|_| true, verdict.clone());
    replica.proxy.cut(|request| request.time < since);
    replica.is_blind_to("Pod").await?;
    lab.move_on().await?;
    match verdict {
        Verdict::Hang => drop(replica.requests(since, 2, watches_pods).await?),
        Verdict::Throttle { seconds } => {
            let pause = replica.backs_off(since, watches_pods).await?;
            ensure!(pause >= Duration::from_secs(seconds.into()), "it ignored Retry-After, and paused {pause:?}");
        }
        _ => drop(replica.backs_off(since, watches_pods).await?),
    }
    replica.proxy.pass_all();
    lab.converged(&["passing", "new"]).await?;
    replica.controller.shows("watch_synced", &[("kind", "Pod")], 1.0).await?;
    replica.controller.logs("the watch works again").await
}

/// kube's client would wait for ever.
pub async fn a_hanging_list_is_given_up(cluster: &Cluster) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, "hanging-list").await?;
    let lists_pods = |request: &Seen| request.is("list", "pods");
    let since = replica.answer(lists_pods, Verdict::Hang);
    ensure!(replica.proxy.inject(watches_pods, EXPIRED) == 1, "no watch is open");
    replica.requests(since, 1, lists_pods).await?;
    replica.proxy.pass_all();
    lab.move_on().await?;
    replica.is_blind_to("Pod").await?;
    replica.requests(since, 2, lists_pods).await?;
    lab.converged(&["passing", "new"]).await
}

/// A list reports no deletions, and a Pod that is gone gets no event of its own.
pub async fn objects_go_while_the_watches_expire(cluster: &Cluster) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, "expired").await?;
    let (scene, gate) = (&lab.scene, Gate::default());
    replica.answer(|request| request.verb != "watch", Verdict::HoldRequest(gate.clone()));
    replica.proxy.inject(|_| true, EXPIRED);
    for kind in ["Pod", "VolumeDiagnosis"] {
        replica.is_blind_to(kind).await?;
    }
    // Without its owner, only the controller can remove this one.
    scene.api.patch("VolumeDiagnosis", &scene.name, "passing", json!({"metadata": {"ownerReferences": null}})).await?;
    scene.api.force_delete(&lab.passing).await?;
    claimless(scene, "new").await?;
    gate.release();
    lab.converged(&["passing", "new"]).await?;
    replica.controller.shows("cached_objects", &[("kind", "Pod")], 3.0).await?;
    replica.controller.shows("diagnoses", &[("cause", "ClaimNotFound")], 1.0).await
}

/// The Event behind the standing diagnosis is on the second page, which keeps failing.
pub async fn a_relist_breaks_halfway(cluster: &Cluster) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, "halfway").await?;
    let bystander = json!({"kind": "Pod", "metadata": {"name": "a-bystander", "namespace": lab.scene.name}});
    let noise = stream::iter(0..500).map(|_| cluster.api.create(warning(&bystander, "test", "Noise", "noise")));
    noise.buffer_unordered(8).try_collect::<Vec<_>>().await?;

    let not_a_list = Verdict::Answer(200, json!({"kind": "Status", "metadata": {}}));
    let mut breaks = [Verdict::Status(410), Verdict::LoseAnswer, not_a_list].into_iter().cycle();
    let continues = |request: &Seen| request.uri.contains("continue=");
    replica.proxy.set_rule(move |request| continues(request).then(|| breaks.next()).flatten().unwrap_or(Verdict::Pass));
    let since = Instant::now();
    ensure!(replica.proxy.inject(|request| request.resource == "events", EXPIRED) == 1, "no watch is open");
    replica.is_blind_to("Event").await?;
    lab.move_on().await?;
    // kube's watcher would take each first page for a success, and start its back-off anew.
    replica.backs_off(since, continues).await?;
    ensure!(replica.sent(since, |request| request.is("watch", "events")).is_empty(), "it took half a list for all");
    replica.proxy.pass_all();
    lab.converged(&["passing", "new"]).await
}

const SECRET: &str = "hunter2";

/// kube's client would fail the whole page, and log it.
pub async fn an_object_cannot_be_decoded(cluster: &Cluster) -> Result<()> {
    let (lab, first) = Lab::watched(cluster, "garbled").await?;
    drop(first);
    let proxy = Proxy::start(cluster).await?;
    proxy.set_rule(|request| match request.resource.as_str() {
        "persistentvolumeclaims" => spoil("standing", "accessModes"),
        "pods" => spoil("passing", "volumes"),
        _ => Verdict::Pass,
    });
    let flags = [&lab.flags()[..], &["--log-level=trace"]].concat();
    let replica = Replica::start_behind(cluster, proxy, &flags).await?;

    // It came in a list, and now it comes in a watch, with a sound object behind it.
    let touch = |mark: &str| json!({"metadata": {"labels": {"touched": mark}}});
    cluster.api.patch("Pod", &lab.scene.name, "passing", touch("once")).await?;
    claimless(&lab.scene, "new").await?;
    lab.converged(&["new"]).await?;
    replica.controller.logs("Pod garbled/passing cannot be decoded").await?;
    replica.controller.logs("PersistentVolumeClaim garbled/standing cannot be decoded").await?;

    // A line that is not even JSON.
    replica.proxy.pass_all();
    let since = Instant::now();
    ensure!(replica.proxy.inject(watches_pods, &format!("{{\"type\": {SECRET}")) == 1, "no watch is open");
    replica.requests(since, 1, |request| request.is("list", "pods")).await?;
    lab.scene.add_volume("passing", "ReadWriteOnce").await?;
    lab.scene.ready_pod("passing").await?;
    lab.converged(&["passing", "new"]).await?;
    let log = replica.controller.process.log();
    ensure!(!log.contains(SECRET), "the log holds an object's contents: {log}");
    Ok(())
}

/// Turns a list in the spec of one object into a secret string.
fn spoil(name: &'static str, field: &'static str) -> Verdict {
    Verdict::Rewrite(Arc::new(move |line| {
        let mut answer: Value = serde_json::from_str(line).ok()?;
        let objects = match answer.get_mut("items") {
            Some(items) => items.as_array_mut()?.iter_mut().collect(),
            None => vec![answer.get_mut("object")?],
        };
        objects.into_iter().filter(|it| it.name() == name).for_each(|it| it["spec"][field] = SECRET.into());
        Some(answer.to_string())
    }))
}
