//! Random objects from a small set of names, so that they often refer to each other.

use super::{at, merged, objects::*};
use fastrand::Rng;
use serde_json::{Value, json};

const NODES: [&str; 4] = ["node-1", "node-2", "node-3", "node-4"];
const CLAIMS: [&str; 2] = ["data", "logs"];
const PODS: [&str; 6] = ["old", "new", "a", "b", "c", "d"];
const ERRORS: [&str; 4] = ["RequestLimitExceeded", "context deadline exceeded", "no space left on device", "it broke"];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Applies each patch one time in four.
fn varied<const N: usize>(rng: &mut Rng, object: Value, patches: [Value; N]) -> Value {
    patches.into_iter().fold(object, |object, patch| if rng.u8(..4) == 0 { merged(object, patch) } else { object })
}

/// Its names are those of `World::deadlock`, and a few more.
pub fn random_object(rng: &mut Rng) -> Value {
    let (on, name, error) = (pick(rng, &NODES), pick(rng, &CLAIMS), pick(rng, &ERRORS));
    let deleted = deleted_at(rng.u64(..1500));
    let modes = json!({"spec": {"accessModes": [pick(rng, &["ReadWriteMany", "ReadWriteOncePod"])]}});
    let zone = json!({"topology.kubernetes.io/zone": pick(rng, &["a", "b"])});
    match rng.u8(..16) {
        0..4 => random_pod(rng, on, name, deleted),
        4 | 5 => {
            let in_use = json!({"status": {"volumesInUse": [format!("kubernetes.io/csi/{DRIVER}^vol-{name}")]}});
            varied(rng, node(on), [unready(), in_use, json!({"metadata": {"labels": zone}})])
        }
        6 | 7 => {
            let failing = json!({"status": {"attached": false, "attachError": {"message": error}}});
            varied(
                rng,
                attachment(name, on),
                [json!({"status": {"attached": false}}), failing, deleted, failing_detach()],
            )
        }
        8 => varied(rng, claim(name), [pending_claim(name), json!({"spec": {"volumeName": null}}), modes, deleted]),
        9 => {
            let term = json!({"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["a"]}]});
            let pinned = json!({"spec": {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}});
            varied(rng, volume(name), [modes, deleted, pinned, json!({"status": {"phase": "Released"}})])
        }
        10 => {
            let specs = [json!({"replicas": 2}), json!({"paused": true}), json!({"strategy": {"type": "Recreate"}})];
            varied(rng, deployment(), specs.map(|spec| json!({"spec": spec})))
        }
        11 => {
            let set = replica_set(rng.u32(1..3), rng.u32(..2));
            varied(rng, set, [json!({"spec": {"replicas": 0}})])
        }
        12 => event(pick(rng, &PODS), pick(rng, &["FailedMount", "FailedAttachVolume", "Pulling"]), error),
        13 => varied(rng, csi_node(on), [json!({"spec": {"drivers": []}})]),
        14 => {
            let sidecar = pick(rng, &["csi-attacher", "node-driver-registrar"]);
            let crashing = json!({"status": {"containerStatuses": [{"name": sidecar, "state": {"terminated": {}}}]}});
            varied(rng, driver_pod(sidecar, on, sidecar), [crashing])
        }
        _ => {
            let lease = json!({"spec": {"renewTime": at(rng.u64(..1500)), "leaseDurationSeconds": 15}});
            let others = [
                object("Lease", "external-attacher-leader-ebs-csi-aws-com", lease),
                object("PodDisruptionBudget", "web", json!({"spec": {"selector": {}}})),
                object(
                    "HorizontalPodAutoscaler",
                    "web",
                    json!({"spec": {"maxReplicas": 3, "scaleTargetRef": {"kind": "Deployment", "name": "web"}}}),
                ),
                event_about("Node", on, "RemovingNode", ""),
                class("fast", DRIVER, "Immediate"),
                csi_driver(),
                namespace(),
            ];
            pick(rng, &others)
        }
    }
}

fn random_pod(rng: &mut Rng, on: &str, claim: &str, deleted: Value) -> Value {
    let name = pick(rng, &PODS);
    let reasons =
        pick(rng, &["2 node(s) had volume node affinity conflict", "2 Insufficient cpu", "2 ReadWriteOncePod"]);
    let mut pod = pick(rng, &[pod(name, on), pod(name, on), running(name, on), unscheduled(name, reasons)]);
    if let Some((kind, owner)) =
        pick(rng, &[Some(("ReplicaSet", "web-1")), Some(("ReplicaSet", "web-2")), Some(("StatefulSet", "db")), None])
    {
        pod = owned(pod, kind, owner);
    }
    let other_claim = mounting(json!({"persistentVolumeClaim": {"claimName": claim}}));
    varied(rng, pod, [other_claim, deleted, json!({"metadata": {"uid": "successor"}})])
}
