//! Policies and their actions. Each scene has its own policy, which bears the scene's name.

mod aftermath;
mod approval;
mod disruptions;
mod guards;
mod handover;
mod healing;
mod helm;
mod interruptions;
mod modes;
mod orphans;
mod policies;
mod proxied;
mod races;
mod released;
mod restored;
mod upgrade;

use anyhow::{Result, ensure};
use e2e::cluster::Request;
use e2e::played::Node;
use e2e::{Cluster, Object, Scene, Suite, manifests, merged};
use futures::future::try_join_all;
use serde_json::{Value, json};

use crate::support::Watched;

const SWITCH: &str = "SwitchToRecreate";
const SCALE_DOWN: &str = "ScaleDownOldReplicaSet";
const DETACH: &str = "DetachOrphanedAttachment";
const REMOVE_FINALIZER: &str = "RemoveOrphanFinalizer";
const DEADLOCK_ACTIONS: &[&str] = &[SWITCH, SCALE_DOWN];
const ORPHAN_ACTIONS: &[&str] = &[DETACH, REMOVE_FINALIZER];
const POLICY: &str = "VolumeRemediationPolicy";

pub fn register(suite: &mut Suite) {
    policies::register(suite);
    races::register(suite);
    interruptions::register(suite);
    orphans::register(suite);
    aftermath::register(suite);
    healing::register(suite);
    guards::register(suite);
    handover::register(suite);
    helm::register(suite);
    disruptions::register(suite);
    upgrade::register(suite);
    released::register(suite);
}

/// Adds Ready nodes until the cluster has `count`, so that the few that scenes lose are no outage.
async fn grow_to(cluster: &Cluster, count: usize) -> Result<()> {
    let present = cluster.api.list("Node", "").await?.len();
    let spare = |_| Node::new(&format!("spare-{:08x}", fastrand::u32(..)));
    let spares: Vec<_> = (present..count).map(spare).collect();
    try_join_all(spares.iter().map(|node| cluster.played.add_node(node))).await.map(drop)
}

/// A scene whose Deployment `web` is deadlocked, and the Pod that waits.
async fn deadlocked<'c>(cluster: &'c Cluster, name: &str) -> Result<(Scene<'c>, Value)> {
    let scene = cluster.scene(name).await?;
    let pod = scene.deadlock("web", "ReadWriteOnce").await?.new_pod;
    Ok((scene, pod))
}

/// Creates the scene's policy: Auto, and content with a second of readiness, unless `spec` says otherwise.
async fn allow(scene: &Scene<'_>, actions: &[&str], spec: Value) -> Result<()> {
    let policy = manifests::policy(&scene.name, "Auto", &scene.name, actions);
    let policy = merged(policy, json!({"spec": {"readyFor": "1s"}}));
    scene.api.create(merged(policy, json!({"spec": spec}))).await.map(drop)
}

async fn amend(scene: &Scene<'_>, spec: Value) -> Result<()> {
    scene.api.patch(POLICY, "", &scene.name, json!({"spec": spec})).await.map(drop)
}

fn opt_out(value: Option<&str>) -> Value {
    json!({"metadata": {"annotations": {"volumedoctor.dev/remediation": value}}})
}

/// Waits until the subject's remediation is in `state`, with `phrase` in its message. Returns the diagnosis.
async fn reaches(scene: &Scene<'_>, subject: &Value, state: &str, phrase: &str) -> Result<Value> {
    let test = |diagnosis: &Value| {
        let remediation = &diagnosis["status"]["remediation"];
        remediation["state"] == state && remediation.text("/message").contains(phrase)
    };
    scene.cluster.diagnosis_that(subject, &format!("is {state} with {phrase:?}"), test).await
}

/// Checks that the subject stays in `state`, and that nothing in the scene has been written to.
async fn stays(scene: &Scene<'_>, subject: &Value, state: &str, phrase: &str) -> Result<Value> {
    reaches(scene, subject, state, phrase).await?;
    untouched(scene, subject).await?;
    reaches(scene, subject, state, phrase).await
}

/// Checks, once the controller has had time to act, that it has not tried to.
async fn untouched(scene: &Scene<'_>, subject: &Value) -> Result<()> {
    scene.cluster.caught_up(&scene.name).await?;
    wrote(scene, subject, &[])
}

/// Checks the controller's writes to the scene's objects and to the subject, each given as `VERB RESOURCE CODE`.
fn wrote(scene: &Scene<'_>, subject: &Value, expected: &[&str]) -> Result<()> {
    let writes = writes(scene, subject)?;
    ensure!(writes == expected, "in {} it wrote {writes:?}, not {expected:?}", scene.name);
    Ok(())
}

fn writes(scene: &Scene<'_>, subject: &Value) -> Result<Vec<String>> {
    let is_to_target = |write: &Request| {
        (write.namespace == scene.name || write.name == subject.name())
            && !matches!(write.resource.as_str(), "volumediagnoses" | "events")
    };
    let describe = |Request { verb, resource, subresource, code, .. }| {
        format!("{verb} {} {code}", format!("{resource}/{subresource}").trim_end_matches('/'))
    };
    Ok(scene.cluster.writes()?.into_iter().filter(is_to_target).map(describe).collect())
}

/// Waits until the scene's policy has records in just these states, and returns the last.
async fn recorded(scene: &Scene<'_>, states: &[&str]) -> Result<Value> {
    let test = |policy: &Value| {
        policy.items("/status/recentActions").iter().map(|record| record.text("/state")).eq(states.iter().copied())
    };
    let policy = scene.until(POLICY, &scene.name, &format!("record {states:?}"), test).await?;
    Ok(policy.items("/status/recentActions").last().cloned().unwrap_or_default())
}

/// Waits for a condition of the scene's policy, and returns its message.
async fn condition(scene: &Scene<'_>, kind: &str, status: &str, reason: &str) -> Result<String> {
    let test =
        |policy: &Value| policy.condition(kind).is_some_and(|it| it["status"] == status && it["reason"] == reason);
    let policy = scene.until(POLICY, &scene.name, &format!("have {kind}={status} for {reason}"), test).await?;
    Ok(policy.condition(kind).map_or("", |it| it.text("/message")).to_owned())
}

async fn heals(scene: &Scene<'_>, pod: &Value) -> Result<()> {
    scene.until("Pod", pod.name(), "be ready", Object::is_ready).await?;
    scene.cluster.cleared(pod).await
}

/// Waits for an Event on the object called `name`, and returns its message.
async fn event(scene: &Scene<'_>, name: &str, reason: &str) -> Result<String> {
    let check = async || {
        let is_wanted = |event: &&Value| {
            let about = &event["involvedObject"];
            about["name"] == name && event["reason"] == reason && ["", &scene.name].contains(&about.text("/namespace"))
        };
        let events = [scene.api.list("Event", &scene.name).await?, scene.api.list("Event", "default").await?].concat();
        let found = events.iter().find(is_wanted).map(|event| event.text("/message").to_owned());
        found.ok_or_else(|| anyhow::anyhow!("there is none"))
    };
    scene.eventually(&format!("a {reason} Event on {name}"), check).await
}

/// What follows `marker` in a message: a command for the user to paste.
fn command_after<'m>(message: &'m str, marker: &str) -> Result<&'m str> {
    message
        .split_once(marker)
        .map(|(_, command)| command)
        .ok_or_else(|| anyhow::anyhow!("no {marker:?} in {message:?}"))
}

/// Approves a diagnosis with the command, as an administrator.
async fn approve(cluster: &Cluster, diagnosis: &Value) -> Result<()> {
    cluster.doctor(&["approve", diagnosis.name(), "-n", diagnosis.namespace()], "").await?.expect_code(0).map(drop)
}
