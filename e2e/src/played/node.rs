//! What a kubelet registers.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::json::{merged, now};

/// A node to add: Ready, with 8 CPUs and 32 GiB.
#[derive(Clone)]
pub struct Node {
    pub name: String,
    patch: Value,
    drivers: BTreeMap<String, Option<u32>>,
}

impl Node {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), patch: json!({}), drivers: BTreeMap::new() }
    }

    pub fn label(self, key: &str, value: &str) -> Self {
        self.with(json!({"metadata": {"labels": {key: value}}}))
    }

    /// Lists a driver in the CSINode, with the number of volumes that it can attach.
    pub fn driver(mut self, name: &str, limit: Option<u32>) -> Self {
        self.drivers.insert(name.into(), limit);
        self
    }

    /// Merges anything else into the Node, such as `spec.taints` or `status.allocatable`.
    pub fn with(mut self, patch: Value) -> Self {
        self.patch = merged(self.patch, patch);
        self
    }

    pub(super) fn manifest(&self) -> Value {
        let room = json!({"cpu": "8", "memory": "32Gi", "pods": "110"});
        let node = json!({
            "kind": "Node",
            "metadata": {
                "name": self.name,
                "labels": {"kubernetes.io/hostname": self.name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"},
                "annotations": {"volumes.kubernetes.io/controller-managed-attach-detach": "true"},
            },
            "status": {"capacity": room, "allocatable": room, "conditions": [ready()]},
        });
        merged(node, self.patch.clone())
    }

    pub(super) fn csi_node(&self, node: &Value) -> Value {
        let driver = |(name, limit): (&String, &Option<u32>)| {
            merged(
                json!({"name": name, "nodeID": self.name}),
                json!({"allocatable": limit.map(|n| json!({"count": n}))}),
            )
        };
        json!({
            "kind": "CSINode",
            "metadata": {
                "name": self.name,
                "annotations": {"storage.alpha.kubernetes.io/migrated-plugins": "kubernetes.io/cinder"},
                "ownerReferences": [{"apiVersion": "v1", "kind": "Node", "name": self.name, "uid": node["metadata"]["uid"]}],
            },
            "spec": {"drivers": self.drivers.iter().map(driver).collect::<Vec<_>>()},
        })
    }
}

pub(super) fn ready() -> Value {
    condition("True", "KubeletReady", "kubelet is posting ready status")
}

pub(super) fn unreachable() -> Value {
    condition("Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status.")
}

fn condition(status: &str, reason: &str, message: &str) -> Value {
    json!({
        "type": "Ready", "status": status, "reason": reason, "message": message,
        "lastHeartbeatTime": now(), "lastTransitionTime": now(),
    })
}
