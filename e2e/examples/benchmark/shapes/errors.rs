//! Shapes in which attaching or mounting fails.

use anyhow::Result;

use super::app::{App, DRIVER};
use super::sketch::Sketch;
use crate::templates::uid;

/// One ReadWriteMany volume fails to attach to any Node, and four replicas wait on each.
pub fn shared_volume(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size / 4);
    let app = deployment("encoder", size).with("access", "ReadWriteMany").with("error", throttled("any"));
    sketch.add(&app, &["Claim", "Volume", "Deployment", "ReplicaSet"])?;
    (0..size / 4).try_for_each(|number| sketch.add(&app.on(&node(number)), &["FailingAttachment"]))?;
    (0..size).try_for_each(|number| {
        let replica = app.replica(number).on(&node(number));
        sketch.add(&replica, &["WaitingPod"])?;
        warn_of_attach(sketch, &replica, &throttled("any"))
    })
}

/// Every replica mounts the same missing ConfigMap.
pub fn one_configmap(sketch: &mut Sketch, size: usize) -> Result<()> {
    let (node, app) = (sketch.nodes("Node", "worker", size / 20), deployment("api", size).with("config_map", "routes"));
    sketch.add(&app, &["Deployment", "ReplicaSet"])?;
    (0..size).try_for_each(|number| {
        let replica = app.replica(number).on(&node(number));
        sketch.add(&replica, &["WaitingPod"])?;
        sketch.warn(&replica, r#"MountVolume.SetUp failed for volume "data" : configmap "routes" not found"#)
    })
}

/// One Pod has an Event for each attempt, since no two errors read the same.
pub fn noisy_pod(sketch: &mut Sketch, size: usize) -> Result<()> {
    let app = App::numbered(0).on(&sketch.nodes("Node", "worker", 1)(0)).with("error", throttled("latest"));
    sketch.add(&app, &["Claim", "Volume", "FailingAttachment", "StatefulSet", "WaitingPod"])?;
    (0..size).try_for_each(|attempt| warn_of_attach(sketch, &app, &throttled(&attempt.to_string())))
}

/// On every Node the driver's plugin crashes, and a Pod waits for it.
pub fn node_plugins(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size);
    let plugin = App::new(0, "block-csi-node").with("sidecar", "csi-node-driver-registrar");
    let plugin = plugin.owned_by("DaemonSet", "block-csi-node");
    sketch.add(&plugin, &["DaemonSet"])?;
    (0..size).try_for_each(|number| {
        let app = App::numbered(number).on(&node(number));
        sketch.add(&plugin.replica(number).on(&node(number)), &["CrashingPod"])?;
        sketch.add(&app, &["Claim", "Volume", "Attachment", "StatefulSet", "WaitingPod"])?;
        let error = format!("driver name {DRIVER} not found in the list of registered CSI drivers");
        warn_of_mount(sketch, &app, &format!("kubernetes.io/csi: attacher.MountDevice failed: {error}"))
    })
}

/// The driver's controller has left as many evicted Pods behind as there are attachments that wait for it.
pub fn evicted_attachers(sketch: &mut Sketch, size: usize) -> Result<()> {
    let node = sketch.nodes("Node", "worker", size / 20);
    let attacher = deployment("block-csi-controller", 1).with("sidecar", "csi-attacher").on(&node(0));
    sketch.add(&attacher, &["Deployment", "ReplicaSet", "CrashingPod"])?;
    (1..=size).try_for_each(|number| {
        sketch.add(&attacher.replica(number).on(&node(1)), &["EvictedPod"])?;
        let app = App::numbered(number).on(&node(number));
        sketch.add(&app, &["Claim", "Volume", "UnansweredAttachment", "StatefulSet", "WaitingPod"])
    })
}

/// Every Pod has its own volume and error. A quarter fail to attach; of the other failures only an Event tells.
pub fn outage(sketch: &mut Sketch, size: usize) -> Result<()> {
    const REPLICAS: usize = 10;
    let node = sketch.nodes("Node", "worker", size / 30);
    (0..size).try_for_each(|number| {
        let app = App::numbered(number / REPLICAS).with("replicas", REPLICAS);
        let app = app.shard(number % REPLICAS).on(&node(number));
        if number % REPLICAS == 0 {
            sketch.add(&app, &["ShardedStatefulSet"])?;
        }
        sketch.add(&app, &["Claim", "Volume", "WaitingPod"])?;
        let [handle, pod, volume, node] = ["handle", "pod_uid", "volume", "node"].map(|key| app.get(key));
        if number % 4 == 0 {
            let error = format!("{}, attaching {handle} to {node}", throttled(handle));
            sketch.add(&app.clone().with("error", &error), &["FailingAttachment"])?;
            return warn_of_attach(sketch, &app, &error);
        }
        sketch.add(&app, &["Attachment"])?;
        let error = format!(
            "rpc error: code = Internal desc = mount failed: exit status 32\nMounting command: mount\n\
             Mounting arguments: -t nfs -o vers=4.2 nas.example.org:/shares/{handle} \
             /var/lib/kubelet/pods/{pod}/volumes/kubernetes.io~csi/{volume}/mount\n\
             Output: mount.nfs: Connection timed out"
        );
        warn_of_mount(sketch, &app, &error)
    })
}

fn deployment(name: &str, replicas: usize) -> App {
    App::new(0, name).with("replicas", replicas).with("pods", replicas).revision(1)
}

/// Each `attempt` has its own request ID.
fn throttled(attempt: &str) -> String {
    let id = uid("Request", attempt);
    format!("rpc error: code = Internal desc = RequestLimitExceeded: Request limit exceeded. request id: {id}")
}

fn warn_of_attach(sketch: &mut Sketch, app: &App, error: &str) -> Result<()> {
    sketch.warn(app, &format!("AttachVolume.Attach failed for volume \"{}\" : {error}", app.get("volume")))
}

fn warn_of_mount(sketch: &mut Sketch, app: &App, error: &str) -> Result<()> {
    sketch.warn(app, &format!("MountVolume.MountDevice failed for volume \"{}\" : {error}", app.get("volume")))
}
