//! Builders of manifests. Adjust what they return with [`merged`](crate::json::merged).

use serde_json::{Value, json};

use crate::json::{Object, now};

pub const IMAGE: &str = "registry.example/app:1";

/// The container of a scene's Pods.
pub fn container(image: &str) -> Value {
    json!({"name": "app", "image": image, "volumeMounts": [{"name": "data", "mountPath": "/data"}]})
}

/// A Warning event on a stored, namespaced object.
pub fn warning(object: &Value, component: &str, reason: &str, message: &str) -> Value {
    json!({
        "kind": "Event",
        "metadata": {"name": format!("{}.{:016x}", object.name(), fastrand::u64(..)), "namespace": object.namespace()},
        "involvedObject": {
            "apiVersion": "v1", "kind": object["kind"],
            "namespace": object.namespace(), "name": object.name(), "uid": object["metadata"]["uid"],
        },
        "type": "Warning", "reason": reason, "message": message, "source": {"component": component},
        "firstTimestamp": now(), "lastTimestamp": now(), "count": 1,
    })
}

/// A VolumeRemediationPolicy for one namespace, whose actions each wait a second.
pub fn policy(name: &str, mode: &str, namespace: &str, actions: &[&str]) -> Value {
    json!({
        "apiVersion": "volumedoctor.dev/v1alpha1", "kind": "VolumeRemediationPolicy",
        "metadata": {"name": name},
        "spec": {
            "mode": mode,
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
            "actions": actions.iter().map(|action| json!({"type": action, "after": "1s"})).collect::<Vec<_>>(),
        },
    })
}

/// The CRD of VolumeSnapshot, its content or its class. It has the real one's names, and takes any field.
pub fn snapshot_crd(kind: &str) -> Value {
    let plural = kind.to_lowercase() + if kind.ends_with('s') { "es" } else { "s" };
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": format!("{plural}.snapshot.storage.k8s.io"),
            "annotations": {"api-approved.kubernetes.io": "unapproved, for tests only"},
        },
        "spec": {
            "group": "snapshot.storage.k8s.io", "scope": if kind == "VolumeSnapshot" { "Namespaced" } else { "Cluster" },
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}
