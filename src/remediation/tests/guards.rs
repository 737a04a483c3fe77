//! Each guard, beside the look-alike that it must let through.

use super::*;
use crate::kind::Kind;

fn with_deployment(patch: Value) -> Case {
    Case::deadlock().edit("Deployment", "web", patch)
}

fn with_object(kind: &str, body: Value) -> Case {
    Case::deadlock().change(|world| world.with(object(kind, "guard", body)))
}

fn annotated(value: &str) -> Value {
    json!({"metadata": {"annotations": {"volumedoctor.dev/remediation": value}}})
}

#[test]
fn one_replica_only() {
    with_deployment(json!({"spec": {"replicas": 2}})).refuses("more than one replica");
    with_deployment(json!({"spec": {"replicas": 1}})).plans(SwitchToRecreate);
}

#[test]
fn an_autoscaler_that_could_add_a_replica() {
    let scaling = |name: &str, most: u32| {
        let spec = json!({"maxReplicas": most, "scaleTargetRef": {"kind": "Deployment", "name": name}});
        with_object("HorizontalPodAutoscaler", json!({"spec": spec}))
    };
    scaling("web", 2).refuses("autoscaler guard could add a replica");
    scaling("web", 1).plans(SwitchToRecreate);
    scaling("other", 2).plans(SwitchToRecreate);
}

#[test]
fn a_deployment_that_is_paused_or_lags() {
    with_deployment(json!({"spec": {"paused": true}})).refuses("is paused");
    with_deployment(json!({"metadata": {"generation": 2}})).refuses("lags its generation");
    with_deployment(json!({"metadata": {"generation": 2}, "status": {"observedGeneration": 2}}))
        .plans(SwitchToRecreate);
}

#[test]
fn a_disruption_budget_with_no_room() {
    let budget = |app: &str, allowed: u32, observed: u32| {
        let status = json!({"disruptionsAllowed": allowed, "observedGeneration": observed});
        with_object(
            "PodDisruptionBudget",
            json!({"spec": {"selector": {"matchLabels": {"app": app}}}, "status": status}),
        )
    };
    budget("web", 0, 1).refuses("PodDisruptionBudget guard covers the old Pod");
    budget("web", 1, 0).refuses("PodDisruptionBudget guard covers the old Pod");
    budget("web", 1, 1).plans(SwitchToRecreate);
    budget("other", 0, 1).plans(SwitchToRecreate);
}

#[test]
fn a_guard_that_cannot_be_checked_refuses() {
    for kind in [Kind::HorizontalPodAutoscaler, Kind::PodDisruptionBudget, Kind::Namespace] {
        Case::deadlock().change(|world| world.blind_to(kind)).refuses("cannot be read");
    }
    Case::deadlock().change(|world| world.blind_to(Kind::VolumeSnapshot)).plans(SwitchToRecreate);
}

#[test]
fn a_deadlock_that_is_only_likely() {
    let said = event(
        "new",
        "FailedAttachVolume",
        r#"Multi-Attach error for volume "pv-data" Volume is already used by pod(s) old"#,
    );
    Case::deadlock().change(|world| world.with(said.clone())).plans(SwitchToRecreate);
    Case::deadlock().change(|world| world.with(said).blind_to(Kind::VolumeAttachment)).refuses("not confirmed");
}

#[test]
fn both_nodes_must_be_ready() {
    assert!(Case::deadlock().edit("Node", "node-1", unready()).decision().is_none());
    Case::deadlock().edit("Node", "node-2", unready()).refuses("its node node-2 is not Ready");
    Case::deadlock().change(|world| world.with(merged(node("node-3"), unready()))).plans(SwitchToRecreate);
}

fn single_pod_deadlock(reasons: &str) -> Case {
    let modes = json!({"spec": {"accessModes": ["ReadWriteOncePod"]}});
    let case = Case::deadlock().edit("PersistentVolumeClaim", "data", modes);
    case.change(|world| world.with(owned(unscheduled("new", reasons), "ReplicaSet", "web-2")))
}

#[test]
fn an_unscheduled_pod_needs_a_node_to_go_to() {
    let held = single_pod_deadlock(
        "2 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode",
    );
    held.plans(SwitchToRecreate);
    held.clone().edit("Pod", "new", json!({"spec": {"nodeSelector": {"gpu": "yes"}}})).refuses("no node suits");
    held.change(|world| world.without("Node", "node-1")).refuses("the old Pod's node node-1 is not Ready");
    single_pod_deadlock("2 Insufficient cpu").refuses("the scheduler refuses it for another reason");
}

#[test]
fn a_second_volume_must_be_ready() {
    let volumes = ["data", "logs"].map(|name| json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
    let containers = json!([{"name": "app", "volumeMounts": [{"name": "data"}, {"name": "logs"}]}]);
    let case = Case::deadlock().edit("Pod", "new", json!({"spec": {"volumes": volumes, "containers": containers}}));
    case.refuses("it also has ClaimNotFound");
    let case = case.change(|world| world.with(claim("logs")).with(volume("logs")).with(attachment("logs", "node-2")));
    case.plans(SwitchToRecreate);
    let attaching = json!({"metadata": {"creationTimestamp": at(1199)}, "status": {"attached": false}});
    case.clone().edit("VolumeAttachment", "logs-node-2", attaching).refuses("could not start anyway");

    let case = case.edit("PersistentVolume", "pv-data", deleted_at(10));
    case.refuses("claim data is not usable");
}

#[test]
fn the_driver_must_be_able_to_serve_the_new_pod() {
    let unregistered = json!({"spec": {"drivers": []}});
    Case::deadlock().edit("CSINode", "node-2", unregistered.clone()).refuses("could not start anyway");
    Case::deadlock().edit("CSINode", "node-1", unregistered).plans(SwitchToRecreate);
    for sidecar in ["node-driver-registrar", "csi-attacher"] {
        let case = Case::deadlock().change(|world| world.with(driver_pod("csi", "node-2", sidecar)));
        case.plans(SwitchToRecreate);
        let crashing = json!({"name": sidecar, "state": {"waiting": {"reason": "CrashLoopBackOff"}}});
        let status = json!({"conditions": [{"type": "Ready", "status": "False"}], "containerStatuses": [crashing]});
        case.edit("Pod", "csi", json!({"status": status})).refuses("is failing");
    }
}

#[test]
fn an_opt_out_overrides_every_policy() {
    for (kind, name) in [("Deployment", "web"), ("Namespace", "shop")] {
        Case::deadlock().edit(kind, name, annotated("disabled")).refuses("remediation: disabled");
        Case::deadlock().edit(kind, name, annotated("enabled")).plans(SwitchToRecreate);
        let waiting = [deployment(), replica_set(2, 0), owned(pod("new", "node-2"), "ReplicaSet", "web-2")];
        let orphan = Case::orphan().change(|world| waiting.into_iter().fold(world, World::with));
        orphan.plans(DetachOrphanedAttachment);
        orphan.edit(kind, name, annotated("disabled")).refuses("remediation: disabled");
    }
}

#[test]
fn a_switch_yields_to_whoever_declares_the_strategy() {
    let managed = |operation: &str, field: &str| {
        let entry = json!({"manager": "helm", "operation": operation, "fieldsV1": {"f:spec": {field: {"f:type": {}}}}});
        with_deployment(json!({"metadata": {"managedFields": [entry]}}))
    };
    managed("Update", "f:strategy").plans(SwitchToRecreate);
    managed("Apply", "f:template").plans(SwitchToRecreate);
    let operated = Case::deadlock().change(|world| world.with(owned(deployment(), "Grafana", "main")));
    let reverted = with_deployment(json!({"metadata": {"annotations": {"volumedoctor.dev/previous-strategy": "{}"}}}));
    for (case, reason) in
        [(managed("Apply", "f:strategy"), "helm declares"), (operated, "operator"), (reverted, "reverted")]
    {
        case.plans(ScaleDownOldReplicaSet);
        case.under("main", only(SwitchToRecreate)).refuses(reason);
    }
}

#[test]
fn an_orphan_needs_its_node_and_its_pods_gone() {
    Case::orphan().plans(DetachOrphanedAttachment);
    assert!(Case::orphan().change(|world| world.with(node("node-1"))).decision().is_none());
    Case::orphan().change(|world| world.with(running("old", "node-1"))).refuses("a Pod on node-1 still holds");
    Case::orphan().change(|world| world.with(pod("new", "node-2"))).plans(DetachOrphanedAttachment);
    Case::orphan().change(|world| world.blind_to(Kind::Pod)).refuses("out of our sight");
}

#[test]
fn a_drivers_word_that_the_node_is_gone_counts_for_nothing() {
    let said = json!({"status": {"detachError": {"message": r#"node "node-1" not found"#}}});
    let case = Case::orphan().edit("VolumeAttachment", "data-node-1", merged(failing_detach(), said));
    case.plans(RemoveOrphanFinalizer);
    case.change(|world| world.blind_to(Kind::Node)).refuses("Node node-1 may still exist");
}

#[test]
fn the_finalizer_needs_a_detach_that_has_kept_failing() {
    let detaching = |patch| Case::orphan().edit("VolumeAttachment", "data-node-1", merged(failing_detach(), patch));
    assert_eq!(detaching(json!({})).plan().record.volume_handle.as_deref(), Some("vol-data"));
    detaching(json!({"status": {"detachError": null}})).refuses("has not kept failing");
    detaching(json!({"status": {"detachError": {"time": at(101)}}})).refuses("has not kept failing");
    detaching(json!({"metadata": {"finalizers": ["example.com/backup"]}})).refuses("not what keeps the attachment");
    Case::orphan().under("main", only(RemoveOrphanFinalizer)).refuses("only DetachOrphanedAttachment applies");
}
