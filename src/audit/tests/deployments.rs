use super::{told, warnings};
use crate::{
    cause::Cause::{self, *},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

fn risk(world: &World) -> Option<Cause> {
    warnings(world).first().map(|warning| warning.cause)
}

fn with_spec(spec: Value) -> World {
    World::with_volume().with(merged(deployment(), json!({"spec": spec})))
}

#[test]
fn one_replica_on_an_exclusive_volume_will_deadlock_unless_the_strategy_stops_it_first() {
    assert_eq!(risk(&with_spec(json!({}))), Some(RollingUpdateDeadlock));
    assert_eq!(risk(&with_spec(json!({"strategy": {"type": "Recreate"}}))), None);
    assert_eq!(risk(&with_spec(json!({"strategy": {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}}))), None);
    assert_eq!(risk(&with_spec(json!({"replicas": 0}))), None);
}

#[test]
fn several_replicas_or_an_autoscaler_are_at_risk_under_any_strategy() {
    let recreate = json!({"strategy": {"type": "Recreate"}});
    assert_eq!(risk(&with_spec(merged(recreate.clone(), json!({"replicas": 2})))), Some(VolumeHeldByOtherPod));
    let scaler = |name| json!({"spec": {"maxReplicas": 3, "scaleTargetRef": {"kind": "Deployment", "name": name}}});
    let scaled = |name| with_spec(recreate.clone()).with(object("HorizontalPodAutoscaler", "scaler", scaler(name)));
    assert_eq!((risk(&scaled("web")), risk(&scaled("other"))), (Some(VolumeHeldByOtherPod), None));
}

#[test]
fn a_volume_that_strands_no_pod_is_safe_unless_it_is_for_one_pod() {
    let world = with_spec(json!({}));
    let pinned = with_spec(json!({"template": {"spec": {"nodeSelector": {"kubernetes.io/hostname": "node-1"}}}}));
    for safe in [
        world.clone().edit("PersistentVolume", "pv-data", json!({"spec": {"accessModes": ["ReadWriteMany"]}})),
        world.clone().edit("PersistentVolume", "pv-data", json!({"spec": {"csi": null, "nfs": {"server": "files"}}})),
        world.clone().edit("CSIDriver", DRIVER, json!({"spec": {"attachRequired": false}})),
        world.with(pending_claim("data")).with(class("fast", "rancher.io/local-path", "Immediate")),
        pinned,
    ] {
        assert_eq!(risk(&safe), None);
        let single = safe.edit("PersistentVolumeClaim", "data", json!({"spec": {"accessModes": ["ReadWriteOncePod"]}}));
        assert_eq!(risk(&single), Some(RollingUpdateDeadlock));
    }
}

fn advice(world: &World) -> String {
    told(world, "Deployment web").steps
}

#[test]
fn no_strategy_is_advised_where_the_claim_has_another_user() {
    let alone =
        with_spec(json!({})).with(replica_set(2, 1)).with(owned(running("own", "node-1"), "ReplicaSet", "web-2"));
    let other = |kind: &str, replicas: u32| {
        merged(deployment(), json!({"kind": kind, "metadata": {"name": "worker"}, "spec": {"replicas": replicas}}))
    };
    let done = merged(running("worker", "node-1"), json!({"status": {"phase": "Succeeded"}}));
    for harmless in [alone.clone(), alone.clone().with(done), alone.clone().with(other("Deployment", 0))] {
        assert!(advice(&harmless).contains("kubectl patch deployment/web"), "{}", advice(&harmless));
    }
    for (user, named) in [
        (running("worker", "node-1"), "Pod worker"),
        (other("Deployment", 1), "Deployment worker"),
        (other("StatefulSet", 1), "StatefulSet worker"),
    ] {
        let advice = advice(&alone.clone().with(user));
        assert!(advice.contains(named) && !advice.contains("Recreate") && !advice.contains("maxSurge"), "{advice}");
    }
    assert!(advice(&alone.blind_to(Kind::Pod)).contains("not seen here: the other users of claim data"));
}

#[test]
fn another_user_counts_for_an_inline_disk_but_not_for_a_claim_that_nodes_can_share() {
    let disk = |id: &str| mounting(json!({"awsElasticBlockStore": {"volumeID": id}}));
    let beside = |id| with_spec(json!({"template": disk("vol-9")})).with(merged(running("worker", "node-1"), disk(id)));
    assert!(advice(&beside("vol-8")).contains("Recreate"));
    let shared = advice(&beside("vol-9"));
    assert!(shared.contains("Pod worker") && !shared.contains("Recreate"), "{shared}");

    let beside = |mode: &str| {
        let volumes = ["data", "logs"].map(|name| json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
        with_spec(json!({"template": {"spec": {"volumes": volumes}}}))
            .with(claim("logs"))
            .with(merged(volume("logs"), json!({"spec": {"accessModes": [mode]}})))
            .with(merged(running("worker", "node-1"), json!({"spec": {"volumes": [volumes[1]]}})))
    };
    assert!(advice(&beside("ReadWriteMany")).contains("Recreate"));
    assert!(!advice(&beside("ReadWriteOnce")).contains("Recreate"));
}

#[test]
fn a_deployment_that_has_stalled_gets_its_pods_answer() {
    assert!(advice(&World::deadlock()).contains("Recreate"));
    let advice = advice(&World::deadlock().edit("Node", "node-2", unready()));
    assert!(advice.contains("node-2 is not Ready") && !advice.contains("Recreate"), "{advice}");
}

#[test]
fn no_strategy_is_advised_while_a_rollout_waits_for_something_else() {
    let of = |pod, set| {
        merged(owned(pod, "ReplicaSet", set), json!({"metadata": {"labels": {"pod-template-hash": &set[4..]}}}))
    };
    let settled = with_spec(json!({})).with(of(running("old", "node-1"), "web-1"));
    let done = merged(of(running("older", "node-1"), "web-0"), json!({"status": {"phase": "Failed"}}));
    assert!(advice(&settled.clone().with(replica_set(1, 1)).with(done)).contains("Recreate"));
    for rolling in [
        settled.clone().with(of(unscheduled("new", "2 Insufficient cpu"), "web-2")),
        settled.with(replica_set(1, 1)).with(replica_set(2, 0)),
        with_spec(json!({})).edit("Deployment", "web", json!({"status": {"replicas": 2}})).blind_to(Kind::Pod),
    ] {
        let advice = advice(&rolling);
        assert!(advice.contains("a rollout is under way") && !advice.contains("Recreate"), "{advice}");
    }
}

#[test]
fn a_manifest_gets_a_change_that_any_applier_takes() {
    let advice = advice(&with_spec(json!({})).edit("Deployment", "web", json!({"metadata": {"uid": null}})));
    assert!(
        advice.contains("maxSurge: 0 and maxUnavailable: 1 in this manifest") && !advice.contains("kubectl"),
        "{advice}"
    );
}
