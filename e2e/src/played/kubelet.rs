//! Kubelets that run no containers, but report Pods and volumes as real ones do.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::join_all;
use serde_json::{Value, json};

use super::script::{BrokenPlugin, Script};
use super::world::{Volume, World};
use crate::api::Api;
use crate::json::{Object, merged, now, now_micro};
use crate::manifests;

/// A Pod with this image mounts its volumes and then stays in ImagePullBackOff.
pub const BAD_IMAGE: &str = "registry.example/app:missing";

const HEARTBEAT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Kubelets(BTreeMap<String, Kubelet>);

impl Kubelets {
    pub async fn round(&mut self, api: &Api, world: &World, script: &Script) {
        self.0.retain(|name, _| script.running_nodes.contains(name));
        for name in &script.running_nodes {
            self.0.entry(name.clone()).or_default();
        }
        let mut rounds = Vec::new();
        for (name, kubelet) in &mut self.0 {
            if let Some(node) = world.get("Node", "", name) {
                rounds.push(kubelet.round(api, world, script, node));
            }
        }
        join_all(rounds).await;
    }
}

#[derive(Default)]
struct Kubelet {
    last_heartbeat: Option<Instant>,
    /// Entries of `volumesInUse`, each with its volume's name. A stuck mount stays after its Pod has gone.
    in_use: BTreeMap<String, String>,
    /// The Pod UID and message of each event sent.
    reported: BTreeSet<(String, String)>,
}

impl Kubelet {
    async fn round(&mut self, api: &Api, world: &World, script: &Script, node: &Value) {
        let mut pods = Vec::new();
        for pod in world.all("Pod").filter(|pod| pod["spec"]["nodeName"] == node.name()) {
            pods.push((pod, world.volumes(pod)));
        }
        self.in_use.retain(|_, name| script.stuck_mounts.contains(name));
        for (_, volumes) in pods.iter().filter(|(pod, _)| !has_stopped(pod)) {
            for volume in volumes.iter().flatten() {
                self.in_use.extend(volume.attachable.clone().map(|entry| (entry, volume.name.clone())));
            }
        }
        let _ = self.report_node(api, node).await;
        for (pod, volumes) in &pods {
            let _ = match pod.is_deleting() {
                true => stop_pod(api, script, pod, volumes.as_deref().unwrap_or_default()).await,
                false => self.start_pod(api, script, node, pod, volumes.as_deref()).await,
            };
        }
    }

    async fn report_node(&mut self, api: &Api, node: &Value) -> Result<()> {
        if self.last_heartbeat.is_none_or(|last| last.elapsed() > HEARTBEAT) {
            let metadata = json!({"name": node.name(), "namespace": "kube-node-lease"});
            let spec = json!({"holderIdentity": node.name(), "leaseDurationSeconds": 40, "renewTime": now_micro()});
            api.apply(json!({"kind": "Lease", "metadata": metadata, "spec": spec})).await?;
            self.last_heartbeat = Some(Instant::now());
        }
        let in_use: Vec<Value> = self.in_use.keys().map(|entry| entry.as_str().into()).collect();
        if in_use != node.items("/status/volumesInUse") {
            api.patch_seen(node, "status", json!({"status": {"volumesInUse": in_use}})).await?;
        }
        Ok(())
    }

    async fn start_pod(
        &mut self,
        api: &Api,
        script: &Script,
        node: &Value,
        pod: &Value,
        volumes: Option<&[Volume]>,
    ) -> Result<()> {
        if has_stopped(pod) {
            return Ok(());
        }
        if pod["status"]["phase"] == "Running" {
            if let Some(containers) = script.crashing_containers.get(pod.name()) {
                return crash(api, pod, containers).await;
            }
            let crashes = script.crashing_pods.contains(pod.name());
            return set_state(api, pod, if crashes { State::Crashing } else { State::Running }).await;
        }
        let Some(volumes) = volumes else { return set_state(api, pod, State::Creating).await };
        let (usable, awaited): (Vec<_>, Vec<_>) = volumes.iter().partition(|volume| is_usable(node, volume));
        let failures: Vec<_> = usable.iter().filter_map(|volume| mount_failure(script, node, volume)).collect();
        if !awaited.is_empty() || !failures.is_empty() {
            set_state(api, pod, State::Creating).await?;
            for message in failures {
                self.warn(api, pod, message).await?;
            }
            return Ok(());
        }
        let pulls = pod.items("/spec/containers").iter().all(|container| container["image"] != BAD_IMAGE);
        set_state(api, pod, if pulls { State::Running } else { State::PullFailing }).await
    }

    async fn warn(&mut self, api: &Api, pod: &Value, message: String) -> Result<()> {
        let key = (pod.text("/metadata/uid").to_owned(), message);
        if !self.reported.contains(&key) {
            api.create(manifests::warning(pod, "kubelet", "FailedMount", &key.1)).await?;
            self.reported.insert(key);
        }
        Ok(())
    }
}

/// A kubelet mounts a volume only once its Node lists it as both in use and attached.
fn is_usable(node: &Value, volume: &Volume) -> bool {
    volume.attachable.as_deref().is_none_or(|entry| {
        node.items("/status/volumesInUse").iter().any(|used| used == entry)
            && node.items("/status/volumesAttached").iter().any(|attached| attached["name"] == entry)
    })
}

fn mount_failure(script: &Script, node: &Value, Volume { name, driver, .. }: &Volume) -> Option<String> {
    let error = match script.broken_plugin(node.name(), driver) {
        Some(BrokenPlugin::Unregistered) => format!(
            "kubernetes.io/csi: attacher.MountDevice failed to create newCsiDriverClient: \
             driver name {driver} not found in the list of registered CSI drivers"
        ),
        Some(BrokenPlugin::DeadSocket) => format!(
            "rpc error: code = Unavailable desc = connection error: desc = \"transport: Error while dialing: \
             dial unix /var/lib/kubelet/plugins/{driver}/csi.sock: connect: connection refused\""
        ),
        None => script.mount_errors.get(name)?.clone(),
    };
    Some(format!("MountVolume.MountDevice failed for volume \"{name}\" : {error}"))
}

fn has_stopped(pod: &Value) -> bool {
    matches!(pod.text("/status/phase"), "Succeeded" | "Failed")
}

async fn stop_pod(api: &Api, script: &Script, pod: &Value, volumes: &[Volume]) -> Result<()> {
    if !has_stopped(pod) {
        set_state(api, pod, State::Stopped).await
    } else if pod["status"]["containerStatuses"][0]["state"]["terminated"]["startedAt"].is_string()
        && volumes.iter().any(|volume| script.stuck_mounts.contains(&volume.name))
    {
        Ok(())
    } else {
        api.force_delete(pod).await
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Creating,
    PullFailing,
    Running,
    Crashing,
    Stopped,
}

async fn set_state(api: &Api, pod: &Value, state: State) -> Result<()> {
    let current = &pod["status"]["containerStatuses"][0]["state"];
    let (phase, container_state) = match state {
        State::Creating => ("Pending", json!({"waiting": {"reason": "ContainerCreating"}})),
        State::PullFailing => {
            let message = format!("Back-off pulling image \"{BAD_IMAGE}\"");
            ("Pending", json!({"waiting": {"reason": "ImagePullBackOff", "message": message}}))
        }
        State::Running if pod.is_ready() => return Ok(()),
        State::Running => ("Running", json!({"running": {"startedAt": now()}})),
        State::Crashing => ("Running", json!({"waiting": {"reason": "CrashLoopBackOff"}})),
        State::Stopped => {
            let started = &current["running"]["startedAt"];
            (
                "Failed",
                json!({"terminated": {"exitCode": 143, "reason": "Error", "startedAt": started, "finishedAt": now()}}),
            )
        }
    };
    if *current == container_state && state != State::Running {
        return Ok(());
    }
    let running = state == State::Running;
    let container = |container: &Value| {
        json!({
            "name": container["name"], "image": container["image"], "imageID": "",
            "ready": running, "started": running, "restartCount": 0, "state": container_state,
        })
    };
    let status = json!({
        "phase": phase,
        "startTime": pod["status"].get("startTime").cloned().unwrap_or(now().into()),
        "conditions": conditions(pod, state),
        "containerStatuses": pod.items("/spec/containers").iter().map(container).collect::<Vec<_>>(),
    });
    api.patch_seen(pod, "status", json!({"status": status})).await
}

/// Reports a crash loop of some containers, and leaves the others as they are.
async fn crash(api: &Api, pod: &Value, containers: &BTreeSet<String>) -> Result<()> {
    let mut statuses = pod.items("/status/containerStatuses").to_vec();
    for status in statuses.iter_mut().filter(|it| it["ready"] == true && containers.contains(it.text("/name"))) {
        let crashed = json!({
            "ready": false, "started": false, "restartCount": 7,
            "state": {"running": null, "waiting": {"reason": "CrashLoopBackOff"}},
            "lastState": {"terminated": {"exitCode": 1, "reason": "Error", "startedAt": now(), "finishedAt": now()}},
        });
        *status = merged(status.take(), crashed);
    }
    if statuses == pod.items("/status/containerStatuses") {
        return Ok(());
    }
    let status = json!({"conditions": conditions(pod, State::Crashing), "containerStatuses": statuses});
    api.patch_seen(pod, "status", json!({"status": status})).await
}

fn conditions(pod: &Value, state: State) -> [Value; 5] {
    let running = state == State::Running;
    [
        ("PodReadyToStartContainers", !matches!(state, State::Creating | State::Stopped)),
        ("Initialized", true),
        ("Ready", running),
        ("ContainersReady", running),
        ("PodScheduled", true),
    ]
    .map(|(kind, holds)| {
        let status = if holds { "True" } else { "False" };
        let unchanged = pod.condition(kind).filter(|old| old["status"] == status).cloned();
        unchanged.unwrap_or_else(|| json!({"type": kind, "status": status, "lastTransitionTime": now()}))
    })
}
