use crate::{
    cause::Cause::{self, *},
    kind::Kind,
    rules::{View, audit},
    testing::*,
};
use serde_json::{Value, json};

fn risk(world: &World) -> Option<Cause> {
    let index = world.index();
    let workload = index.all(Kind::Deployment).next()?;
    audit::examine(&View::new(&index, world.now, STUCK_AFTER), workload).map(|exposure| exposure.cause)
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
