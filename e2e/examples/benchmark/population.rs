//! The shape of the cluster. For each Node there is one group of 30 Pods, spread over 30 Nodes.

use std::ops::Range;

use anyhow::Result;
use serde_json::{Value, json};

use crate::templates::{Stored, Templates, Values, digest, uid};

pub const PODS_PER_NODE: usize = 30;
const GROUPS_PER_NAMESPACE: usize = 5;
const DRIVER: &str = "ebs.csi.aws.com";
const PLUGIN: &str = "ebs-csi-node";

/// A group's workloads, and which of its Pods each has. The last Pod is the driver's node plugin.
const APPS: [(&str, Range<usize>); 5] =
    [("postgres", 0..5), ("wiki", 5..6), ("frontend", 6..16), ("checkout", 16..24), ("worker", 24..29)];
const STATEFUL: Range<usize> = 0..5;
const WITH_VOLUME: Range<usize> = 0..6;

pub struct Population {
    pub nodes: usize,
    templates: Templates,
}

/// One Pod's names.
pub struct Pod {
    pub namespace: String,
    pub name: String,
    pub node: usize,
    slot: usize,
    app: String,
    owner: String,
    hash: String,
    claim: String,
}

impl Population {
    pub fn new(pods: usize) -> Result<Self> {
        Ok(Self { nodes: pods / PODS_PER_NODE, templates: Templates::managed(include_str!("objects.yaml"))? })
    }

    pub fn pod(&self, group: usize, slot: usize) -> Pod {
        let role = APPS.iter().find(|(_, slots)| slots.contains(&slot));
        let app = role.map_or(PLUGIN.into(), |(role, _)| format!("{role}-{group:04}"));
        let namespace = role.map_or("kube-system".into(), |_| format!("team-{:04}", group / GROUPS_PER_NAMESPACE));
        let hash = digest(&app)[..10].to_owned();
        let owner = if role.is_none() || STATEFUL.contains(&slot) { app.clone() } else { format!("{app}-{hash}") };
        let (name, claim) = match STATEFUL.contains(&slot) {
            true => (format!("{app}-{slot}"), format!("data-{app}-{slot}")),
            false => (format!("{owner}-{}", &digest(&format!("{group}/{slot}"))[..8]), format!("{app}-data")),
        };
        Pod { namespace, name, node: (group + slot) % self.nodes, slot, app, owner, hash, claim }
    }

    /// The Pods with a volume that run on a Node.
    pub fn holders_on(&self, node: usize) -> impl Iterator<Item = Pod> {
        WITH_VOLUME.map(move |slot| self.pod((node + self.nodes - slot) % self.nodes, slot))
    }

    /// Any template, filled in with the names of a Pod and of what belongs to it.
    pub fn object(&self, template: &str, name: &str, pod: &Pod, extra: &Values) -> Result<Stored> {
        let owner_kind = if pod.is_stateful() { "StatefulSet" } else { "ReplicaSet" };
        let values: &Values = &[
            ("namespace", &pod.namespace),
            ("pod", &pod.name),
            ("pod_uid", &uid("Pod", &pod.name)),
            ("ordinal", &pod.slot.to_string()),
            ("ready", "True"),
            ("app", &pod.app),
            ("app_uid", &uid("Deployment", &pod.app)),
            ("owner", &pod.owner),
            ("owner_uid", &uid(if pod.app == PLUGIN { "DaemonSet" } else { owner_kind }, &pod.owner)),
            ("hash", &pod.hash),
            ("node", &node_name(pod.node)),
            ("zone", zone(pod.node)),
            ("claim", &pod.claim),
            ("claim_uid", &uid("PersistentVolumeClaim", &pod.claim)),
            ("volume", &pod.volume()),
            ("handle", &pod.handle()),
        ];
        self.templates.fill(template, name, &[extra, values].concat())
    }

    pub fn running(&self, pod: &Pod, ready: bool) -> Result<Stored> {
        let template = match pod.slot {
            _ if pod.is_stateful() => "StatefulPod",
            slot if WITH_VOLUME.contains(&slot) => "ClaimPod",
            _ if pod.app == PLUGIN => "PluginPod",
            _ => "Pod",
        };
        self.object(template, &pod.name, pod, &[("ready", if ready { "True" } else { "False" })])
    }

    pub fn node(&self, template: &str, node: usize) -> Result<Stored> {
        let disks = || self.holders_on(node).map(|pod| format!("kubernetes.io/csi/{DRIVER}^{}", pod.handle()));
        let in_use = disks().collect::<Value>().to_string();
        let attached = disks().map(|name| json!({"name": name, "devicePath": ""})).collect::<Value>().to_string();
        let values = [("zone", zone(node)), ("in_use", &in_use), ("attached", &attached)];
        self.templates.fill(template, &node_name(node), &values)
    }

    /// What the cluster has only once.
    pub fn driver(&self) -> Result<Vec<Stored>> {
        let plugin = self.pod(0, PODS_PER_NODE - 1);
        let objects = [("CSIDriver", DRIVER), ("StorageClass", "gp3"), ("DaemonSet", PLUGIN)];
        objects.into_iter().map(|(kind, name)| self.object(kind, name, &plugin, &[])).collect()
    }

    /// A Node and a group of Pods, with their workloads, storage and Events.
    pub fn group(&self, group: usize) -> Result<Vec<Stored>> {
        let pods: Vec<_> = (0..PODS_PER_NODE).map(|slot| self.pod(group, slot)).collect();
        let node = node_name(group);
        let mut objects =
            vec![self.node("Node", group), self.templates.fill("CSINode", &node, &[("node_uid", &uid("Node", &node))])];
        if group.is_multiple_of(GROUPS_PER_NAMESPACE) {
            objects.push(self.templates.fill("Namespace", &pods[0].namespace, &[]));
        }
        objects.extend(APPS.iter().flat_map(|(_, slots)| self.workload(&pods[slots.start], slots.len())));
        objects.extend(pods.iter().map(|pod| self.running(pod, true)));
        objects.extend(pods[WITH_VOLUME].iter().flat_map(|pod| self.storage(pod)));
        objects.extend(pods[WITH_VOLUME.end - 1..][..2].iter().flat_map(|pod| self.start_events(pod)));
        objects.into_iter().collect()
    }

    /// A Deployment comes with its ReplicaSet and that of its last revision.
    fn workload(&self, pod: &Pod, replicas: usize) -> Vec<Result<Stored>> {
        let replicas = replicas.to_string();
        if pod.is_stateful() {
            return vec![self.object("StatefulSet", &pod.app, pod, &[("replicas", &replicas)])];
        }
        let prefix = if WITH_VOLUME.contains(&pod.slot) { "Claim" } else { "" };
        let (set, old) = (format!("{prefix}ReplicaSet"), format!("{}-{}", pod.app, &digest(&pod.hash)[..10]));
        vec![
            self.object(&format!("{prefix}Deployment"), &pod.app, pod, &[("replicas", &replicas)]),
            self.object(&set, &pod.owner, pod, &[("replicas", &replicas), ("revision", "2")]),
            self.object(&set, &old, pod, &[("replicas", "0"), ("revision", "1")]),
        ]
    }

    fn storage(&self, pod: &Pod) -> [Result<Stored>; 3] {
        let attachment = format!("csi-{}", digest(&format!("{}{DRIVER}{}", pod.handle(), node_name(pod.node))));
        [("PersistentVolumeClaim", &pod.claim), ("PersistentVolume", &pod.volume()), ("VolumeAttachment", &attachment)]
            .map(|(kind, name)| self.object(kind, name, pod, &[]))
    }

    fn start_events(&self, pod: &Pod) -> [Result<Stored>; 5] {
        ["Scheduled", "Pulling", "Pulled", "Created", "Started"].map(|reason| {
            let name = format!("{}.{}", pod.name, &digest(reason)[..16]);
            let message = format!("{reason}: registry.example.com/{}:2.14.1", pod.app);
            self.object("Event", &name, pod, &[("type", "Normal"), ("reason", reason), ("message", &message)])
        })
    }
}

impl Pod {
    pub fn is_stateful(&self) -> bool {
        STATEFUL.contains(&self.slot)
    }

    fn volume(&self) -> String {
        format!("pvc-{}", uid("PersistentVolumeClaim", &self.claim))
    }

    fn handle(&self) -> String {
        format!("vol-{}", &digest(&self.claim)[..17])
    }
}

pub fn node_name(node: usize) -> String {
    format!("ip-10-0-{}-{}.eu-west-1.compute.internal", node / 250, node % 250)
}

/// Two Nodes in three are in the zone that fails, so that it holds 2,000 volumes in a cluster of 15,000 Pods.
pub fn is_in_failing_zone(node: usize) -> bool {
    node % 3 != 2
}

fn zone(node: usize) -> &'static str {
    if is_in_failing_zone(node) { "eu-west-1a" } else { "eu-west-1b" }
}
