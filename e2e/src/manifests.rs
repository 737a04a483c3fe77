//! Builders of manifests. Adjust what they return with [`merged`](crate::json::merged).

use serde_json::{Value, json};

use crate::json::{Object, now};
use crate::scene::{POOL, Scene};

pub const IMAGE: &str = "registry.example/app:1";

impl Scene<'_> {
    /// The name of the PV behind a claim from [`Scene::add_volume`]. It is also the volume's handle.
    pub fn volume_name(&self, claim: &str) -> String {
        format!("pv-{}-{claim}", self.name)
    }

    /// A 1 GiB PV of this scene's driver, with no class, kept for `claim`.
    pub fn persistent_volume(&self, claim: &str, access_mode: &str) -> Value {
        json!({
            "kind": "PersistentVolume",
            "metadata": {"name": self.volume_name(claim)},
            "spec": {
                "capacity": {"storage": "1Gi"},
                "accessModes": [access_mode],
                "claimRef": {"namespace": self.name, "name": claim},
                "csi": {"driver": self.driver, "volumeHandle": self.volume_name(claim)},
            },
        })
    }

    /// A 1 GiB claim with no class.
    pub fn claim(&self, name: &str, access_mode: &str) -> Value {
        json!({
            "kind": "PersistentVolumeClaim",
            "metadata": {"name": name, "namespace": self.name},
            "spec": {"accessModes": [access_mode], "storageClassName": "", "resources": {"requests": {"storage": "1Gi"}}},
        })
    }

    /// A Pod labelled `app=NAME` that mounts `claim` as the volume `data`, on any of this scene's nodes.
    pub fn pod(&self, name: &str, claim: &str) -> Value {
        let mut pod = self.template(name, claim);
        pod["kind"] = "Pod".into();
        pod["metadata"]["name"] = name.into();
        pod["metadata"]["namespace"] = self.name.clone().into();
        pod
    }

    /// [`Scene::pod`], which the scheduler may only put on `node`.
    pub fn pod_on(&self, name: &str, claim: &str, node: &str) -> Value {
        let mut pod = self.pod(name, claim);
        pod["spec"]["nodeSelector"]["kubernetes.io/hostname"] = node.into();
        pod
    }

    /// One replica of [`Scene::pod`], with the default strategy.
    pub fn deployment(&self, name: &str, claim: &str) -> Value {
        json!({
            "apiVersion": "apps/v1", "kind": "Deployment",
            "metadata": {"name": name, "namespace": self.name, "labels": {"app": name}},
            "spec": {"replicas": 1, "selector": {"matchLabels": {"app": name}}, "template": self.template(name, claim)},
        })
    }

    /// One replica of [`Scene::pod`].
    pub fn stateful_set(&self, name: &str, claim: &str) -> Value {
        let mut set = self.deployment(name, claim);
        set["kind"] = "StatefulSet".into();
        set["spec"]["serviceName"] = name.into();
        set
    }

    fn template(&self, app: &str, claim: &str) -> Value {
        json!({
            "metadata": {"labels": {"app": app}},
            "spec": {
                "nodeSelector": {POOL: self.name},
                "terminationGracePeriodSeconds": 1,
                "containers": [container(IMAGE)],
                "volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}],
            },
        })
    }
}

/// The container of [`Scene::pod`].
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
