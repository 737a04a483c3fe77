//! Small clusters for unit tests, as the JSON that an API server would send.

mod objects;
mod random;

pub use {objects::*, random::random_object};

use crate::{
    facts::View,
    index::Index,
    kind::Kind,
    model::{Decoder, Name, Record},
    time::Time,
    walk::{self, Verdict},
};
use serde_json::Value;
use std::{path::Path, time::Duration};

pub const STUCK_AFTER: Duration = Duration::from_secs(60);

/// So many seconds after every object was created.
pub fn at(seconds: u64) -> Time {
    Time::parse("2026-12-01T10:00:00Z").unwrap() + Duration::from_secs(seconds)
}

pub fn record(object: &Value) -> Record {
    let kind = Kind::identify(object["kind"].as_str().unwrap(), None).unwrap();
    Decoder::new(kind).object(&object.to_string()).unwrap()
}

/// Applies a JSON merge patch.
pub fn merged(mut object: Value, patch: Value) -> Value {
    let Value::Object(fields) = patch else { return patch };
    if !object.is_object() {
        object = Value::Object(Default::default());
    }
    for (name, value) in fields {
        object[&name] = merged(object[&name].take(), value);
    }
    object
}

/// Every kind is synced unless said otherwise, and it is twenty minutes after every object was created.
#[derive(Clone)]
pub struct World {
    pub objects: Vec<Value>,
    pub now: Time,
    unknown: Vec<Kind>,
    is_whole: bool,
    sees_own_pods: bool,
}

impl World {
    pub fn new() -> Self {
        Self { objects: Vec::new(), now: at(1200), unknown: Vec::new(), is_whole: true, sees_own_pods: false }
    }

    /// Ready nodes node-1 and node-2 with the driver, and claim `data` bound to ReadWriteOnce PV `pv-data`.
    pub fn with_volume() -> Self {
        let nodes = ["node-1", "node-2"].into_iter().flat_map(|name| [node(name), csi_node(name)]);
        nodes.chain([namespace(), csi_driver(), claim("data"), volume("data")]).fold(Self::new(), Self::with)
    }

    /// The volume is attached to node-1 (attachment `data-node-1`) and in use there.
    pub fn attached() -> Self {
        let status = serde_json::json!({"status": {"volumesInUse": [format!("kubernetes.io/csi/{DRIVER}^vol-data")]}});
        Self::with_volume().with(attachment("data", "node-1")).edit("Node", "node-1", status)
    }

    /// Pod `old` of ReplicaSet `web-1` runs on node-1, and Pod `new` of `web-2` waits on node-2.
    pub fn deadlock() -> Self {
        let pods = [
            owned(running("old", "node-1"), "ReplicaSet", "web-1"),
            owned(pod("new", "node-2"), "ReplicaSet", "web-2"),
        ];
        pods.into_iter().chain([deployment(), replica_set(1, 1), replica_set(2, 0)]).fold(Self::attached(), Self::with)
    }

    /// The same on a ReadWriteOncePod claim, so that `new` has no node. The old Pod is the only one there is.
    pub fn single_pod_deadlock() -> Self {
        let modes = serde_json::json!({"spec": {"accessModes": ["ReadWriteOncePod"]}});
        let new = owned(unscheduled("new", "2 ReadWriteOncePod"), "ReplicaSet", "web-2");
        Self::deadlock().edit("PersistentVolumeClaim", "data", modes).with(new).counted()
    }

    /// With a census of each node and namespace, as its Pods are now.
    pub fn counted(self) -> Self {
        let names = |kind| self.objects.iter().filter(move |it| it["kind"] == kind).map(|it| &it["metadata"]["name"]);
        let of = |scope: &str, field: &str, name: &Value| {
            let is_there = |it: &&Value| it["kind"] == "Pod" && it.pointer(field) == Some(name);
            let pods: Vec<_> = self.objects.iter().filter(is_there).cloned().collect();
            census(&format!("{scope}/{}", name.as_str().unwrap()), &pods)
        };
        let nodes = names("Node").map(|name| of("node", "/spec/nodeName", name));
        let all: Vec<_> =
            nodes.chain(names("Namespace").map(|name| of("namespace", "/metadata/namespace", name))).collect();
        all.into_iter().fold(self, Self::with)
    }

    /// These Pods also mount claim `name`, which is attached to `node`.
    pub fn with_second_volume(self, pods: &[&str], name: &str, node: &str) -> Self {
        let volumes =
            ["data", name].map(|name| serde_json::json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
        let containers = serde_json::json!([{"name": "app", "volumeMounts": [{"name": "data"}, {"name": name}]}]);
        let patch = serde_json::json!({"spec": {"volumes": volumes, "containers": containers}});
        let world = self.with(claim(name)).with(volume(name)).with(attachment(name, node));
        pods.iter().fold(world, |world, pod| world.edit("Pod", pod, patch.clone()))
    }

    /// Attachment `data-node-1` names a Node that is gone.
    pub fn orphan() -> Self {
        Self::attached().without("Node", "node-1").without("CSINode", "node-1")
    }

    /// Adds an object, or replaces the one of its kind and name.
    pub fn with(mut self, object: Value) -> Self {
        let is_same = |other: &Value| {
            ["name", "namespace"].iter().all(|field| other["metadata"][field] == object["metadata"][field])
                && other["kind"] == object["kind"]
        };
        self.objects.retain(|other| !is_same(other));
        self.objects.push(object);
        self
    }

    fn position(&self, kind: &str, name: &str) -> usize {
        let found = self.objects.iter().position(|object| object["kind"] == kind && object["metadata"]["name"] == name);
        found.unwrap_or_else(|| panic!("the world has no {kind} {name}"))
    }

    pub fn without(mut self, kind: &str, name: &str) -> Self {
        self.objects.remove(self.position(kind, name));
        self
    }

    pub fn edit(mut self, kind: &str, name: &str, patch: Value) -> Self {
        let position = self.position(kind, name);
        self.objects[position] = merged(self.objects[position].take(), patch);
        self
    }

    pub fn at(self, seconds: u64) -> Self {
        Self { now: at(seconds), ..self }
    }

    /// As if we could not read this kind.
    pub fn blind_to(mut self, kind: Kind) -> Self {
        self.objects.retain(|object| object["kind"] != kind.name());
        self.unknown.push(kind);
        self
    }

    /// As if we could not read the Pods of other namespaces than `shop`, but for those that it has.
    pub fn seeing_only_own_pods(mut self) -> Self {
        self.unknown.push(Kind::Pod);
        Self { sees_own_pods: true, ..self }
    }

    /// As if someone had picked these objects by hand.
    pub fn dumped(self) -> Self {
        Self { is_whole: false, ..self }
    }

    pub fn index(&self) -> Index {
        let mut index = Index::default();
        index.coverage.is_whole = self.is_whole;
        for kind in Kind::ALL {
            index.coverage.set(*kind, &Name::default(), !self.unknown.contains(kind));
        }
        index.coverage.set(Kind::Pod, &Name::new("shop"), self.sees_own_pods);
        for object in &self.objects {
            index.apply(record(object));
        }
        index
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let index = self.index();
        let view = View::new(&index, self.now, STUCK_AFTER);
        walk::candidates(&index).iter().filter_map(|subject| walk::examine(&view, subject)).collect()
    }

    pub fn verdict(&self, name: &str) -> Option<Verdict> {
        self.verdicts().into_iter().find(|verdict| verdict.subject.key.name == name)
    }
}

/// Compares a committed file with what the code generates, or with UPDATE_GENERATED=1 rewrites it.
pub fn assert_generated(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let committed = std::fs::read_to_string(&file).unwrap_or_default();
    assert!(committed == expected, "{path} is stale. Rewrite it: UPDATE_GENERATED=1 cargo test --lib");
}
