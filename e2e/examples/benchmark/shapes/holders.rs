//! Shapes in which something holds the volumes.

use anyhow::Result;

use super::app::App;
use super::sketch::Sketch;

/// The control: running Pods, each with a disk.
pub fn healthy(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size / 20);
    (0..size).try_for_each(|number| hold(sketch, &App::numbered(number).on(&node(number)), &["StatefulSet"]))
}

/// A Job's Pods all want the claim of a database.
pub fn one_claim(sketch: &mut Sketch, size: usize) -> Result<()> {
    let holder = App::new(0, "ledger").on(&sketch.nodes("Node", "database", 1)(0));
    hold(sketch, &holder, &["StatefulSet"])?;
    crowd(sketch, &holder.clone().with("app", "export").owned_by("Job", "export"), &holder, size)
}

/// A Deployment with one ReadWriteOnce claim was scaled up.
pub fn one_deployment(sketch: &mut Sketch, size: usize) -> Result<()> {
    let app = App::new(0, "gallery").with("replicas", size + 1).with("pods", size + 1).with("ready", 1).revision(1);
    let holder = app.on(&sketch.nodes("Node", "first", 1)(0));
    hold(sketch, &holder, &["Deployment", "ReplicaSet"])?;
    crowd(sketch, &app, &holder, size)
}

/// Deployments of one namespace, each in the middle of a rollout.
pub fn deadlocks(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size / 20 + 2);
    (0..size).try_for_each(|number| {
        let app = App::new(0, &format!("blog-{number}")).with("pods", 2).with("ready", 1);
        let (old, new) = (app.revision(1).on(&node(number)), app.revision(2).on(&node(number + 1)));
        hold(sketch, &old, &["ReplicaSet"])?;
        sketch.add(&new, &["Deployment"])?;
        sketch.add(&new.clone().with("ready", 0), &["ReplicaSet"])?;
        wait(sketch, &new, &old)
    })
}

/// Every disk is still attached to one Node that has gone, and its Pod waits on another.
pub fn deleted_node(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size / 20);
    (0..size).try_for_each(|number| {
        let app = App::numbered(number).on(&node(number));
        sketch.add(&app.on("retired"), &["UndetachableAttachment"])?;
        sketch.add(&app, &["Claim", "Volume", "StatefulSet", "WaitingPod"])
    })
}

/// The Pods of one StatefulSet were evicted from Nodes that do not answer.
pub fn dead_zone(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("UnreachableNode", "lost", size / 10);
    let _ = sketch.nodes("SouthernNode", "worker", size / 10);
    let app = App::new(0, "broker").with("replicas", size);
    sketch.add(&app, &["ShardedStatefulSet"])?;
    (0..size).try_for_each(|number| {
        sketch.add(&app.shard(number).on(&node(number)), &["Claim", "Volume", "Attachment", "TerminatingPod"])
    })
}

fn hold(sketch: &mut Sketch, holder: &App, workloads: &[&str]) -> Result<()> {
    sketch.add(&holder.clone().with("ready", 1), workloads)?;
    sketch.add(holder, &["Claim", "Volume", "Attachment", "RunningPod"])
}

fn crowd(sketch: &mut Sketch, app: &App, holder: &App, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size / 20);
    (1..=size).try_for_each(|number| wait(sketch, &app.replica(number).on(&node(number)), holder))
}

fn wait(sketch: &mut Sketch, waiter: &App, holder: &App) -> Result<()> {
    let (volume, pod) = (holder.get("volume"), holder.get("pod"));
    sketch.add(waiter, &["WaitingPod"])?;
    sketch.warn(waiter, &format!("Multi-Attach error for volume \"{volume}\" Volume is already used by pod(s) {pod}"))
}
