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

/// It covers the old Pod and allows one disruption, unless `patch` says otherwise.
fn budgeted(patch: Value) -> Case {
    let status = json!({"disruptionsAllowed": 1, "observedGeneration": 1, "currentHealthy": 2, "desiredHealthy": 1});
    let budget = json!({"spec": {"selector": {"matchLabels": {"app": "web"}}}, "status": status});
    with_object("PodDisruptionBudget", merged(budget, patch))
}

const NO_DISRUPTION: &str = "PodDisruptionBudget guard covers the old Pod and allows no disruption.";

#[test]
fn a_disruption_budget_with_no_room() {
    let none = json!({"status": {"disruptionsAllowed": 0}});
    budgeted(none.clone()).refuses(NO_DISRUPTION);
    budgeted(json!({"status": {"observedGeneration": 0}})).refuses(NO_DISRUPTION);
    budgeted(json!({})).plans(SwitchToRecreate);
    budgeted(merged(none, json!({"spec": {"selector": {"matchLabels": {"app": "other"}}}}))).plans(SwitchToRecreate);
    let second = json!({"spec": {"selector": {}}, "status": {"disruptionsAllowed": 1, "observedGeneration": 1}});
    budgeted(json!({})).change(|world| world.with(object("PodDisruptionBudget", "all", second))).refuses("several");
}

#[test]
fn an_unready_pod_goes_by_the_eviction_apis_rules() {
    let with = |policy: Option<&str>, healthy: u32, desired: u32| {
        let status = json!({"disruptionsAllowed": 0, "currentHealthy": healthy, "desiredHealthy": desired});
        budgeted(json!({"spec": {"unhealthyPodEvictionPolicy": policy}, "status": status}))
    };
    let unready = |case: Case| case.edit("Pod", "old", unready_since(0));
    for allowing in [with(Some("AlwaysAllow"), 0, 1), with(None, 1, 1), with(Some("IfHealthyBudget"), 1, 1)] {
        allowing.refuses(NO_DISRUPTION);
        assert_eq!(unready(allowing).plan().record.details.disruption_budget, None);
    }
    for refusing in [with(None, 0, 1), with(None, 0, 0), with(Some("SomethingNew"), 1, 1)] {
        unready(refusing.clone()).refuses(NO_DISRUPTION);
        refusing.change(|world| world.with(owned(pod("old", "node-1"), "ReplicaSet", "web-1"))).plans(SwitchToRecreate);
    }
}

#[test]
fn our_own_disruptions_count_until_their_workloads_have_stayed_ready() {
    let drawn = budgeted(json!({})).plan().record.details;
    let after = |allowed: u32, record: ActionRecord| {
        let mut case = budgeted(json!({"status": {"disruptionsAllowed": allowed}}));
        case.records("main").push(record);
        case
    };
    let ours = |state| ActionRecord { details: drawn.clone(), ..elsewhere(1, at(1100), state) };
    for state in [Outcome::Intended, Outcome::Applied, Outcome::Ineffective] {
        after(1, ours(state)).refuses("beyond those of our own actions");
        after(1, pruned(ours(state))).refuses("beyond those of our own actions");
        after(2, ours(state)).plans(SwitchToRecreate);
    }
    let (mut recovered, mut far_off) = (ours(Outcome::Ineffective), ours(Outcome::Applied));
    (recovered.details.recovered, far_off.target.namespace) = (true, Some("bank".into()));
    let uncovered = elsewhere(1, at(1100), Outcome::Applied);
    for harmless in [ours(Outcome::Effective), ours(Outcome::Abandoned), recovered, far_off, uncovered] {
        after(1, harmless).plans(SwitchToRecreate);
    }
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
    let unsure = event("new", "FailedMount", "it broke");
    Case::deadlock()
        .change(|world| world.with_second_volume(&["new"], "logs", "node-2").with(unsure))
        .refuses("also has");
    Case::deadlock().change(|world| world.with(said).blind_to(Kind::VolumeAttachment)).refuses("not confirmed");
}

/// `walk::tests::handover` has the obstacles.
#[test]
fn a_handover_that_is_blocked_or_cannot_be_seen() {
    let shared = Case::deadlock().change(|world| world.with(running("worker", "node-1")));
    shared.refuses("the stall would not end: claim data is also used by Pod worker");
    Case::deadlock().change(|world| world.blind_to(Kind::Event)).refuses("the new Pod's Events could not be checked");
    let blind = Case::deadlock().change(|world| world.blind_to(Kind::CSINode));
    blind.refuses("nothing shows that the new Pod would start: the CSINodes could not be checked");
    Case::new(World::single_pod_deadlock(), "new").plans(SwitchToRecreate);
    assert!(Case::deadlock().edit("Node", "node-1", unready()).decision().is_none());
}

#[test]
fn an_opt_out_on_a_pod_or_its_template() {
    let template = |value| json!({"spec": {"template": annotated(value)}});
    with_deployment(template("disabled")).refuses("its Pod template");
    with_deployment(template("enabled")).plans(SwitchToRecreate);
    for pod in ["old", "new"] {
        Case::deadlock().edit("Pod", pod, annotated("disabled")).refuses("one of its Pods has the annotation");
    }
    let orphan = Case::orphan().change(|world| world.with(merged(pod("new", "node-2"), annotated("disabled"))));
    orphan.refuses("remediation: disabled");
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
    assert!(detaching(json!({})).plan().record.undo.contains("disk vol-data"));
    assert_eq!(detaching(json!({})).plan().record.volume_handle.as_deref(), Some("vol-data"));
    detaching(json!({"status": {"detachError": null}})).refuses("has not kept failing");
    detaching(json!({"status": {"detachError": {"time": at(101)}}})).refuses("has not kept failing");
    detaching(json!({"status": {"detachError": {"time": at(110)}}})).plans(RemoveOrphanFinalizer);
    detaching(json!({"metadata": {"finalizers": ["example.com/backup"]}})).refuses("not what keeps the attachment");
    Case::orphan().under("main", only(RemoveOrphanFinalizer)).refuses("only DetachOrphanedAttachment applies");
}
