//! Each risk beside its healthy look-alikes.

mod argo;
mod barriers;
mod batch;
mod deployments;
mod sharing;

use super::{PodSpecs, WORKLOAD_KINDS, by_namespace, examine};
use crate::{
    cause::Cause,
    facts::View,
    kind::Kind,
    model::{HOSTNAME, Name},
    testing::*,
};
use serde_json::{Value, json};

const ZONE: &str = "topology.kubernetes.io/zone";
const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

struct Warning {
    workload: String,
    cause: Cause,
    summary: String,
    steps: String,
}

fn warnings(world: &World) -> Vec<Warning> {
    let (index, mut specs) = (world.index(), PodSpecs::default());
    world.objects.iter().for_each(|object| specs.note(&record(object), &object.to_string()));
    let view = View::new(&index, world.now, STUCK_AFTER);
    let objects = by_namespace(&index, &[&WORKLOAD_KINDS[..], &[Kind::Pod]].concat(), &Name::default());
    let exposures = objects.values().flat_map(|objects| examine(&view, objects, &specs).exposures);
    let warning = |it: super::Exposure| Warning {
        workload: it.user.to_string(),
        cause: it.cause(),
        summary: it.summary(),
        steps: serde_json::to_string(&it.steps(&view)).unwrap(),
    };
    exposures.map(warning).collect()
}

/// The workloads that get a warning, in the order of their names.
fn warned(world: &World) -> String {
    warnings(world).into_iter().map(|it| it.workload).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn told(world: &World, workload: &str) -> Warning {
    warnings(world).into_iter().find(|it| it.workload == workload).expect("it has no warning")
}

fn world(objects: impl IntoIterator<Item = Value>) -> World {
    objects.into_iter().fold(World::with_volume(), World::with)
}

fn for_one_pod(world: World) -> World {
    world.edit("PersistentVolumeClaim", "data", json!({"spec": {"accessModes": ["ReadWriteOncePod"]}}))
}

fn local(world: World) -> World {
    let source = json!({"spec": {"csi": null, "local": {"path": "/mnt/data"}}});
    world.edit("PersistentVolume", "pv-data", merged(only_where(HOSTNAME, "node-1"), source))
}

/// A workload on claim `data` that is safe on its own. Its Pods have `app=NAME`, `volume=data` and this in their spec.
fn app(kind: &str, name: &str, pod_spec: Value) -> Value {
    let spec = merged(merged(pod("", "")["spec"].take(), json!({"nodeName": null})), pod_spec);
    let template = json!({"metadata": {"labels": {"app": name, "volume": "data"}}, "spec": spec});
    let body = match kind {
        "Pod" => template,
        "CronJob" => json!({"spec": {"concurrencyPolicy": "Forbid", "jobTemplate": {"spec": {"template": template}}}}),
        "DaemonSet" => json!({"spec": {"template": template}, "status": {"desiredNumberScheduled": 1}}),
        "Deployment" => json!({"spec": {"template": template, "strategy": {"type": "Recreate"}}}),
        "Rollout" => json!({"spec": {"template": template, "strategy": {"canary": {"maxSurge": 0}}}}),
        _ => json!({"spec": {"template": template}}),
    };
    let status = json!({"status": {"phase": "Pending"}});
    object(kind, name, if kind == "Pod" { merged(body, status) } else { body })
}

fn free(kind: &str, name: &str) -> Value {
    app(kind, name, json!({}))
}

fn with_spec(object: Value, spec: Value) -> Value {
    merged(object, json!({"spec": spec}))
}

fn rolling(object: Value) -> Value {
    with_spec(object, json!({"strategy": null}))
}

fn term(topology: &str, label: &str, value: &str) -> Value {
    json!({"topologyKey": topology, "labelSelector": {"matchLabels": {label: value}}})
}

fn seeking(term: Value) -> Value {
    json!({"affinity": {"podAffinity": {REQUIRED: [term]}}})
}

fn beside(app: &str) -> Value {
    seeking(term(HOSTNAME, "app", app))
}

fn on(node: &str) -> Value {
    json!({"nodeSelector": {HOSTNAME: node}})
}
