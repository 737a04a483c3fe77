//! API objects in namespace `shop`, healthy unless their name says otherwise.

use super::{at, merged};
use serde_json::{Value, json};

pub const DRIVER: &str = "ebs.csi.aws.com";
pub const FINALIZER: &str = "external-attacher/ebs-csi-aws-com";

pub fn object(kind: &str, name: &str, body: Value) -> Value {
    let is_namespaced = crate::kind::Kind::identify(kind, None).unwrap().is_namespaced();
    let metadata = json!({
        "name": name, "namespace": is_namespaced.then_some("shop"), "uid": format!("{kind}-{name}"),
        "generation": 1, "creationTimestamp": at(0),
    });
    merged(json!({"kind": kind, "metadata": metadata}), body)
}

pub fn namespace() -> Value {
    object("Namespace", "shop", json!({"metadata": {"labels": {"tier": "dev"}}}))
}

pub fn node(name: &str) -> Value {
    let status = json!({"conditions": [{"type": "Ready", "status": "True"}], "allocatable": {"cpu": "4"}});
    object("Node", name, json!({"metadata": {"labels": {"kubernetes.io/hostname": name}}, "status": status}))
}

/// A patch for a Node.
pub fn unready() -> Value {
    json!({"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}})
}

pub fn csi_node(name: &str) -> Value {
    owned(object("CSINode", name, json!({"spec": {"drivers": [{"name": DRIVER}]}})), "Node", name)
}

pub fn csi_driver() -> Value {
    object("CSIDriver", DRIVER, json!({}))
}

pub fn class(name: &str, provisioner: &str, binding_mode: &str) -> Value {
    object("StorageClass", name, json!({"provisioner": provisioner, "volumeBindingMode": binding_mode}))
}

/// Bound to `volume(name)`.
pub fn claim(name: &str) -> Value {
    let spec = json!({
        "accessModes": ["ReadWriteOnce"], "storageClassName": "fast", "volumeName": format!("pv-{name}"),
        "resources": {"requests": {"storage": "10Gi"}},
    });
    object("PersistentVolumeClaim", name, json!({"spec": spec, "status": {"phase": "Bound"}}))
}

pub fn pending_claim(name: &str) -> Value {
    merged(claim(name), json!({"spec": {"volumeName": null}, "status": {"phase": "Pending"}}))
}

/// PV `pv-CLAIM`, with the handle `vol-CLAIM`.
pub fn volume(claim: &str) -> Value {
    let spec = json!({
        "accessModes": ["ReadWriteOnce"], "storageClassName": "fast", "capacity": {"storage": "10Gi"},
        "claimRef": {"namespace": "shop", "name": claim}, "csi": {"driver": DRIVER, "volumeHandle": format!("vol-{claim}")},
    });
    object("PersistentVolume", &format!("pv-{claim}"), json!({"spec": spec, "status": {"phase": "Bound"}}))
}

/// Named `CLAIM-NODE`, and attached.
pub fn attachment(claim: &str, node: &str) -> Value {
    let spec = json!({"attacher": DRIVER, "nodeName": node, "source": {"persistentVolumeName": format!("pv-{claim}")}});
    let body = json!({"metadata": {"finalizers": [FINALIZER]}, "spec": spec, "status": {"attached": true}});
    object("VolumeAttachment", &format!("{claim}-{node}"), body)
}

/// A patch for any object.
pub fn deleted_at(seconds: u64) -> Value {
    json!({"metadata": {"deletionTimestamp": at(seconds), "deletionGracePeriodSeconds": 30}})
}

/// A patch for an attachment.
pub fn failing_detach() -> Value {
    merged(deleted_at(100), json!({"status": {"detachError": {"message": "it will not let go", "time": at(1100)}}}))
}

/// Waits in ContainerCreating, with claim `data` as its volume `data`.
pub fn pod(name: &str, node: &str) -> Value {
    let spec = json!({
        "nodeName": node, "volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}],
        "containers": [{"name": "app", "image": "app:1", "volumeMounts": [{"name": "data"}]}],
    });
    let status = json!({
        "phase": "Pending", "containerStatuses": [{"name": "app", "state": {"waiting": {"reason": "ContainerCreating"}}}],
        "conditions": [{"type": "PodScheduled", "status": "True"}, {"type": "PodReadyToStartContainers", "status": "False"}],
    });
    object("Pod", name, json!({"metadata": {"labels": {"app": "web"}}, "spec": spec, "status": status}))
}

pub fn running(name: &str, node: &str) -> Value {
    let status = json!({
        "phase": "Running", "conditions": [{"type": "Ready", "status": "True"}],
        "containerStatuses": [{"name": "app", "state": {"running": {}}}],
    });
    merged(pod(name, node), json!({"status": status}))
}

pub fn unscheduled(name: &str, reasons: &str) -> Value {
    let message = format!("0/2 nodes are available: {reasons}. preemption: 0/2 nodes are available: 2 No victims.");
    let conditions =
        json!([{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}]);
    merged(pod(name, ""), json!({"status": {"conditions": conditions, "containerStatuses": null}}))
}

/// A patch for a Pod: its one volume, named `data`, has this source.
pub fn mounting(source: Value) -> Value {
    json!({"spec": {"volumes": [merged(json!({"name": "data"}), source)]}})
}

pub fn owned(object: Value, kind: &str, name: &str) -> Value {
    let owner = json!({"kind": kind, "name": name, "uid": format!("{kind}-{name}"), "controller": true});
    merged(object, json!({"metadata": {"ownerReferences": [owner]}}))
}

fn workload(kind: &str, name: &str, revision: u32, available: u32) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod("", "")["spec"]});
    object(
        kind,
        name,
        json!({
            "metadata": {"labels": {"app": "web"}, "annotations": {"deployment.kubernetes.io/revision": revision.to_string()}},
            "spec": {"replicas": 1, "selector": {"matchLabels": {"app": "web"}}, "template": template},
            "status": {"observedGeneration": 1, "replicas": 1, "availableReplicas": available},
        }),
    )
}

/// `web`, with one replica and the default strategy, at revision 2.
pub fn deployment() -> Value {
    workload("Deployment", "web", 2, 1)
}

/// `web-REVISION`.
pub fn replica_set(revision: u32, available: u32) -> Value {
    owned(workload("ReplicaSet", &format!("web-{revision}"), revision, available), "Deployment", "web")
}

/// About a Pod, last seen at 1100 seconds.
pub fn event(pod: &str, reason: &str, message: &str) -> Value {
    event_about("Pod", pod, reason, message)
}

pub fn event_about(kind: &str, name: &str, reason: &str, message: &str) -> Value {
    let about = object(kind, name, json!({}))["metadata"].take();
    let body = json!({
        "metadata": {"namespace": about["namespace"].as_str().unwrap_or("default")},
        "involvedObject": merged(about, json!({"kind": kind})),
        "reason": reason, "message": message, "firstTimestamp": at(10), "lastTimestamp": at(1100),
    });
    object("Event", &crate::walk::short_hash(&format!("{name} {reason} {message}")), body)
}

/// A Pod of the driver in `kube-system`, with one of Kubernetes' sidecars beside the vendor's container `plugin`.
pub fn driver_pod(name: &str, node: &str, sidecar: &str) -> Value {
    let containers =
        json!([{"name": "plugin", "image": "aws-ebs-csi-driver:1"}, {"name": sidecar, "image": "sidecar:1"}]);
    merged(
        running(name, node),
        json!({
            "metadata": {"namespace": "kube-system", "labels": {"app": sidecar}},
            "spec": {"serviceAccountName": "ebs", "containers": containers, "volumes": []},
        }),
    )
}

/// What a list of the Pods of `scope`, such as `node/node-1`, gave.
pub fn census(scope: &str, pods: &[Value]) -> Value {
    object("PodCensus", scope, json!({"pods": pods}))
}

/// A patch for a Pod.
pub fn requesting(cpu: &str) -> Value {
    let container = json!({"name": "app", "volumeMounts": [{"name": "data"}], "resources": {"requests": {"cpu": cpu}}});
    json!({"spec": {"containers": [container]}})
}

/// A patch for a driver's Pod.
pub fn crashing(container: &str) -> Value {
    let crashing = json!({"name": container, "state": {"waiting": {"reason": "CrashLoopBackOff"}}});
    json!({"status": {"conditions": [{"type": "Ready", "status": "False"}], "containerStatuses": [crashing]}})
}

/// A patch for a Pod.
pub fn unready_since(seconds: u64) -> Value {
    json!({"status": {"conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": at(seconds)}]}})
}

/// A patch for a PV that nobody wants any more.
pub fn released(reclaim_policy: &str) -> Value {
    json!({"spec": {"persistentVolumeReclaimPolicy": reclaim_policy}, "status": {"phase": "Released"}})
}

/// A patch for a PV.
pub fn only_where(label: &str, value: &str) -> Value {
    let term = json!({"matchExpressions": [{"key": label, "operator": "In", "values": [value]}]});
    json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}})
}
