//! Manifests of a scene's own objects. Adjust them with [`merged`](crate::json::merged).

use serde_json::{Value, json};

use super::{POOL, Scene};
use crate::manifests::{IMAGE, container};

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
