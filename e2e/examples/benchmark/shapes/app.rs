//! The names of one Pod and of all that belongs to it, from which any template can be filled.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::templates::{digest, uid};

pub const DRIVER: &str = "block.csi.example.org";
pub const NAMESPACES: usize = 50;

#[derive(Clone)]
pub struct App(HashMap<&'static str, String>);

impl App {
    /// A StatefulSet's one Pod, with a ReadWriteOnce disk, on no Node.
    pub fn new(namespace: usize, name: &str) -> Self {
        let defaults = [("access", "ReadWriteOnce"), ("class", "dynamic"), ("node", ""), ("revision", "1")];
        let app = Self(defaults.map(|(key, value)| (key, value.to_owned())).into());
        let app = app.with("namespace", namespace_name(namespace)).with("app", name).with("replicas", 1);
        let app = app.with("app_uid", uid("Deployment", name)).with("pods", 1).with("ready", 0);
        app.owned_by("StatefulSet", name).replica(0).with_claim(&format!("data-{name}-0"))
    }

    /// One of many unrelated ones, which are spread over the namespaces.
    pub fn numbered(number: usize) -> Self {
        Self::new(number, &format!("store-{number}"))
    }

    /// A Pod of the StatefulSet that this one is of, with a disk of its own.
    pub fn shard(&self, ordinal: usize) -> Self {
        self.replica(ordinal).with_claim(&format!("data-{}-{ordinal}", self.get("owner")))
    }

    /// Another Pod of the same owner, on the same volume.
    pub fn replica(&self, number: usize) -> Self {
        let pod = format!("{}-{number}", self.get("owner"));
        self.clone().with("pod_uid", uid("Pod", &pod)).with("pod", pod)
    }

    pub fn owned_by(self, kind: &str, name: &str) -> Self {
        let api = if kind == "Job" { "batch/v1" } else { "apps/v1" };
        self.with("owner_api", api).with("owner_kind", kind).with("owner_uid", uid(kind, name)).with("owner", name)
    }

    /// As the first Pod of one of its Deployment's ReplicaSets.
    pub fn revision(&self, revision: usize) -> Self {
        let set = format!("{}-r{revision}", self.get("app"));
        self.clone().with("revision", revision).owned_by("ReplicaSet", &set).replica(0)
    }

    fn with_claim(self, claim: &str) -> Self {
        let uid = uid("PersistentVolumeClaim", claim);
        let app = self.with("volume", format!("pvc-{uid}")).with("handle", format!("vol-{}", &digest(claim)[..17]));
        app.with("claim_uid", uid).with("claim", claim)
    }

    pub fn on(&self, node: &str) -> Self {
        self.clone().with("node", node)
    }

    /// The value is escaped for a JSON string.
    pub fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.0.insert(key, value.to_string().replace('"', "\\\"").replace('\n', "\\n"));
        self
    }

    /// Empty if it has none.
    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    /// What its object of this kind is called.
    pub fn name_of(&self, kind: &str) -> String {
        match kind {
            "Pod" => self.get("pod").into(),
            "PersistentVolumeClaim" => self.get("claim").into(),
            "PersistentVolume" => self.get("volume").into(),
            "VolumeAttachment" => format!("csi-{}", digest(&[self.get("handle"), DRIVER, self.get("node")].concat())),
            "Event" => format!("{}.{}", self.get("pod"), &digest(self.get("message"))[..16]),
            "Deployment" => self.get("app").into(),
            _ => self.get("owner").into(),
        }
    }

    /// A `sidecar` makes it a Pod of the driver. Otherwise it mounts its `config_map`, or else its claim.
    pub fn pod_spec(&self) -> Value {
        let mounts = json!([{"name": "data", "mountPath": "/var/lib/data"}]);
        let mut containers = vec![json!({"name": "main", "image": "example.org/main:3", "volumeMounts": mounts})];
        let volume = match (self.get("sidecar"), self.get("config_map")) {
            ("", "") => json!({"name": "data", "persistentVolumeClaim": {"claimName": self.get("claim")}}),
            ("", name) => json!({"name": "data", "configMap": {"name": name}}),
            (sidecar, _) => {
                containers.push(json!({"name": sidecar, "image": format!("example.org/{sidecar}:4")}));
                json!({"name": "data", "hostPath": {"path": format!("/var/lib/kubelet/plugins/{DRIVER}")}})
            }
        };
        if !self.get("gpus").is_empty() {
            containers[0]["resources"] = json!({"requests": {"nvidia.com/gpu": self.get("gpus")}});
        }
        json!({"containers": containers, "volumes": [volume]})
    }
}

pub fn namespace_name(number: usize) -> String {
    format!("tenant-{}", number % NAMESPACES)
}
