//! A cluster that changes between plan and write, and an API server that fails. The controller carries out one plan
//! at a time, so these take turns.

use std::sync::Arc;

use anyhow::{Result, ensure};
use e2e::proxy::{Gate, Proxy, Seen, Verdict};
use e2e::{Group, Object, Scene, Suite, scenarios};
use serde_json::{Value, json};
use tokio::sync::{Mutex, MutexGuard};

use super::interruptions::Step;
use super::proxied::Proxied;
use super::*;

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Track::start)
            .together(scenarios![
                an_edit_after_the_intent_drops_the_plan,
                an_opt_out_after_the_intent_drops_the_plan,
                a_policy_withdrawn_after_the_intent_drops_the_plan,
                an_edit_at_the_last_moment_fails_the_precondition,
                a_new_status_is_no_edit,
                a_rejected_write_is_not_retried,
                a_lost_answer_is_settled_by_looking,
                a_status_that_lags,
                nothing_acts_while_a_watch_is_down
            ])
            .in_turn(scenarios![a_node_comes_back_unseen_by_the_watch]),
    );
}

struct Track {
    cluster: Proxied,
    turn: Mutex<()>,
}

impl Track {
    async fn start() -> Result<Self> {
        Ok(Self { cluster: Proxied::start(|_| Verdict::Pass).await?, turn: Mutex::default() })
    }

    /// Stages a deadlock while it waits for its turn at the proxy. Turns go in the order of asking.
    async fn enter(&self, name: &str) -> Result<(MutexGuard<'_, ()>, &Proxy, Scene<'_>, Value)> {
        let (turn, staged) = tokio::join!(self.turn.lock(), deadlocked(&self.cluster, name));
        staged.map(|(scene, pod)| (turn, &self.cluster.proxy, scene, pod))
    }
}

/// Lets the scene's action get as far as `step`, and makes `change` while it waits there.
async fn race(
    proxy: &Proxy,
    scene: &Scene<'_>,
    (action, step): (&str, Step),
    change: impl Future<Output = Result<()>>,
) -> Result<Value> {
    let gate = Gate::default();
    let hold = if matches!(step, Step::Intent) { Verdict::HoldAnswer } else { Verdict::HoldRequest };
    proxy.set_rule(step.gets(scene, hold(gate.clone())));
    // A budget of one leaves no room for the next plan, which would be sound.
    allow(scene, &[action], json!({"budget": {"maxActions": 1}})).await?;
    gate.reached().await?;
    change.await?;
    gate.release();
    recorded(scene, &["Abandoned"]).await
}

async fn dropped_after_the_intent(
    track: &Track,
    name: &str,
    change: impl AsyncFn(&Scene<'_>) -> Result<()>,
) -> Result<()> {
    let (_turn, proxy, scene, pod) = &track.enter(name).await?;
    let record = race(proxy, scene, (SCALE_DOWN, Step::Intent), change(scene)).await?;
    ensure!(record.text("/message").contains("the plan no longer holds"), "{record}");
    wrote(scene, pod, &[])
}

async fn an_edit_after_the_intent_drops_the_plan(track: &Track) -> Result<()> {
    let edit = async |scene: &Scene<'_>| scene.edit_deployment("web", json!({"spec": {"minReadySeconds": 1}})).await;
    dropped_after_the_intent(track, "edited", edit).await
}

async fn an_opt_out_after_the_intent_drops_the_plan(track: &Track) -> Result<()> {
    let annotate = async |scene: &Scene<'_>| {
        scene.api.patch("Namespace", "", &scene.name, opt_out(Some("disabled"))).await.map(drop)
    };
    dropped_after_the_intent(track, "opted-out", annotate).await
}

async fn a_policy_withdrawn_after_the_intent_drops_the_plan(track: &Track) -> Result<()> {
    dropped_after_the_intent(track, "withdrawn", async |scene| amend(scene, json!({"mode": "DryRun"})).await).await
}

async fn an_edit_at_the_last_moment_fails_the_precondition(track: &Track) -> Result<()> {
    let (_turn, proxy, scene, pod) = &track.enter("edited-late").await?;
    race(proxy, scene, (SWITCH, Step::Target), scene.edit_deployment("web", json!({"spec": {"replicas": 2}}))).await?;
    scene.cluster.caught_up(&scene.name).await?;
    ensure!(scene.api.get("Deployment", &scene.name, "web").await?["spec"]["strategy"]["type"] == "RollingUpdate");
    wrote(scene, pod, &["patch deployments 409"])
}

async fn a_new_status_is_no_edit(track: &Track) -> Result<()> {
    let (_turn, proxy, scene, _) = &track.enter("reported").await?;
    let gate = Gate::default();
    let hold = Verdict::HoldRequest(gate.clone());
    // The confirmation's last read.
    proxy.set_rule(move |it| if it.is("list", "volumeremediationpolicies") { hold.clone() } else { Verdict::Pass });
    allow(scene, &[SWITCH], json!({})).await?;
    gate.reached().await?;
    scene.api.patch("Deployment", &scene.name, "web/status", json!({"status": {"collisionCount": 0}})).await?;
    gate.release();
    recorded(scene, &["Effective"]).await.map(drop)
}

fn attempts(proxy: &Proxy, scene: &Scene<'_>) -> usize {
    proxy.requests().iter().filter(|it| it.is("patch", "deployments") && it.namespace == scene.name).count()
}

async fn a_rejected_write_is_not_retried(track: &Track) -> Result<()> {
    let (_turn, proxy, scene, pod) = &track.enter("rejected").await?;
    proxy.set_rule(Step::Target.gets(scene, Verdict::Status(403)));
    allow(scene, &[SWITCH], json!({})).await?;
    event(scene, "web", "RemediationFailed").await?;
    proxy.pass_all();
    stays(scene, pod, "Failed", "rejected").await?;
    ensure!(attempts(proxy, scene) == 1);
    Ok(())
}

async fn a_lost_answer_is_settled_by_looking(track: &Track) -> Result<()> {
    let (_turn, proxy, scene, _) = &track.enter("lost-answer").await?;
    proxy.set_rule(Step::Target.gets(scene, Verdict::LoseAnswer));
    allow(scene, &[SWITCH], json!({})).await?;
    event(scene, "web", "RemediationApplied").await?;
    ensure!(attempts(proxy, scene) == 1);
    Ok(())
}

/// Rewrites what the controller's next watch of `resource` shows, and waits until that has begun.
async fn rewrite_watch(
    proxy: &Proxy,
    resource: &'static str,
    rewrite: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
) -> Result<()> {
    let is_watch = move |request: &Seen| request.is("watch", resource);
    let count = || proxy.requests().iter().filter(|request| is_watch(request)).count();
    let (before, verdict) = (count(), Verdict::Rewrite(Arc::new(rewrite)));
    proxy.set_rule(move |request| if is_watch(request) { verdict.clone() } else { Verdict::Pass });
    proxy.cut(is_watch);
    e2e::eventually("a new watch", async || {
        ensure!(count() > before, "there is none");
        Ok(())
    })
    .await
}

/// The real deployment controller catches up at once, so the watch withholds its answer to an edit.
async fn a_status_that_lags(track: &Track) -> Result<()> {
    let (_turn, proxy, scene, pod) = &track.enter("lagging").await?;
    let is_answer =
        |line: &str| line.contains(r#""namespace":"lagging""#) && line.contains(r#""observedGeneration":3"#);
    rewrite_watch(proxy, "deployments", move |line| (!is_answer(line)).then(|| line.into())).await?;
    scene.edit_deployment("web", json!({"spec": {"minReadySeconds": 1}})).await?;
    scene.cluster.caught_up(&scene.name).await?;
    allow(scene, &[SWITCH], json!({})).await?;
    stays(scene, pod, "Refused", "status lags its generation").await.map(drop)
}

async fn nothing_acts_while_a_watch_is_down(track: &Track) -> Result<()> {
    let (_turn, proxy, scene, pod) = &track.enter("blind").await?;
    // Nothing in a deadlock's plan is read from this kind.
    let is_feed = |request: &Seen| request.resource == "statefulsets";
    let tries = || proxy.requests().iter().filter(|request| is_feed(request)).count();
    proxy.set_rule(move |request| if is_feed(request) { Verdict::Status(503) } else { Verdict::Pass });
    proxy.cut(is_feed);
    track.cluster.controller.shows("watch_synced", &[("kind", "StatefulSet")], 0.0).await?;
    allow(scene, &[SWITCH], json!({})).await?;
    let before = tries();
    let has_retried = async || {
        ensure!(tries() >= before + 2, "it has not");
        Ok(())
    };
    scene.eventually("the controller to retry its watch", has_retried).await?;
    recorded(scene, &[]).await?;
    wrote(scene, pod, &[])?;
    proxy.pass_all();
    heals(scene, pod).await
}

async fn a_node_comes_back_unseen_by_the_watch(track: &Track) -> Result<()> {
    let Proxied { cluster, proxy, .. } = &track.cluster;
    let scene = cluster.scene("returns").await?;
    let orphan = scene.orphan_with_deleting_volume("data").await?;
    cluster.diagnosis(&orphan.attachment, "OrphanedAttachment").await?;
    let name = format!(r#""name":"{}""#, orphan.node);
    rewrite_watch(proxy, "nodes", move |line| (!line.contains(&name)).then(|| line.into())).await?;
    let node = json!({"kind": "Node", "metadata": {"name": orphan.node}});
    race(proxy, &scene, (DETACH, Step::Intent), async { cluster.api.create(node).await.map(drop) }).await?;
    untouched(&scene, &orphan.attachment).await
}
