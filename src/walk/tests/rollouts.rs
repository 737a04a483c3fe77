use super::{expect, expect_nothing};
use crate::{
    cause::{Cause::*, Confidence, Outlook, Stage},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

fn rolling(replicas: u32, surge: Value, unavailable: Value) -> World {
    let strategy = json!({"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}});
    World::deadlock().edit("Deployment", "web", json!({"spec": {"replicas": replicas, "strategy": strategy}}))
}

fn single_pod() -> World {
    World::deadlock()
        .edit("PersistentVolumeClaim", "data", json!({"spec": {"accessModes": ["ReadWriteOncePod"]}}))
        .with(owned(unscheduled("new", "2 reworded in a later release"), "ReplicaSet", "web-2"))
}

#[test]
fn a_deadlock_is_certain_at_once_and_without_events() {
    let mentions = [
        "Old Pod old keeps claim data on node-1",
        "Do not delete the old Pod",
        "replicaset/web-1 -n shop --replicas=0",
        "Recreate",
    ];
    let verdict = expect(&World::deadlock().at(0), "new", RollingUpdateDeadlock, &mentions);
    assert_eq!(
        (verdict.main.published.confidence, verdict.main.outlook),
        (Confidence::Confirmed, Outlook::NeedsAction)
    );
    assert_eq!(verdict.workload.unwrap().name, "web");
}

#[test]
fn read_write_once_pod_deadlocks_before_scheduling() {
    let verdict = expect(&single_pod(), "new", RollingUpdateDeadlock, &["ReadWriteOncePod"]);
    assert_eq!(verdict.main.published.stage, Stage::Schedule);
    expect_nothing(&single_pod().edit("Pod", "old", json!({"status": {"phase": "Succeeded"}})));
}

#[test]
fn the_arithmetic_decides() {
    let default = || json!("25%");
    for (replicas, surge, unavailable, kept) in [
        (1, default(), default(), Some("1 old Pod ")),
        (3, default(), default(), Some("3 old Pods")),
        (4, default(), default(), Some("3 old Pods")),
        (8, default(), default(), Some("6 old Pods")),
        (2, json!(0), json!(1), Some("1 old Pod ")),
        (1, json!(1), json!(1), None),
        (1, json!(0), default(), None),
        (1, default(), json!("100%"), None),
        (3, default(), json!(7), None),
    ] {
        let world = rolling(replicas, surge, unavailable);
        match kept {
            Some(kept) => expect(&world, "new", RollingUpdateDeadlock, &[&format!("keeps {kept}")]),
            None => expect(&world, "new", VolumeHeldByOtherPod, &[]),
        };
    }
}

#[test]
fn a_rollout_that_will_finish_is_no_deadlock() {
    for world in [
        rolling(1, json!(1), json!(1)),
        World::deadlock().edit("Deployment", "web", json!({"spec": {"strategy": {"type": "Recreate"}}})),
        World::deadlock().edit("ReplicaSet", "web-1", json!({"spec": {"replicas": 0}})),
        World::deadlock().edit("Pod", "old", deleted_at(30)),
    ] {
        assert_eq!(
            expect(&world.clone().at(5), "new", VolumeHeldByOtherPod, &[]).main.outlook,
            Outlook::ClearsByItself
        );
        assert_eq!(expect(&world, "new", VolumeHeldByOtherPod, &[]).main.outlook, Outlook::NeedsAction);
    }
}

#[test]
fn a_deployment_from_before_the_rollout_says_nothing_of_its_strategy() {
    let earlier = json!({"metadata": {"annotations": {"deployment.kubernetes.io/revision": "1"}}});
    let world = World::deadlock().edit("Deployment", "web", earlier);
    assert_eq!(expect(&world, "new", VolumeHeldByOtherPod, &["Check the rollout"]).main.outlook, Outlook::Unknown);
}

#[test]
fn a_shareable_volume_or_one_node_holds_nobody_up() {
    let world = || World::deadlock().at(5);
    expect_nothing(&world().edit("PersistentVolume", "pv-data", json!({"spec": {"accessModes": ["ReadWriteMany"]}})));
    expect_nothing(&world().edit("CSIDriver", DRIVER, json!({"spec": {"attachRequired": false}})));
    expect_nothing(&world().edit("Pod", "new", json!({"spec": {"nodeName": "node-1"}})));
    expect_nothing(&world().edit("Pod", "new", json!({"spec": {"containers": [{"name": "mounts-nothing"}]}})));
}

#[test]
fn a_new_pod_beside_the_holder_lets_the_rollout_go_on() {
    let beside = owned(pod("lucky", "node-1"), "ReplicaSet", "web-2");
    expect(
        &rolling(2, json!(1), json!(1)).with(beside).at(5),
        "new",
        VolumeHeldByOtherPod,
        &["replicas of Deployment web"],
    );
}

#[test]
fn an_old_pod_that_waits_for_the_new_one_is_no_deadlock() {
    let world = World::deadlock().with(owned(running("new", "node-1"), "ReplicaSet", "web-2")).with(owned(
        pod("old", "node-2"),
        "ReplicaSet",
        "web-1",
    ));
    expect(&world, "old", VolumeHeldByOtherPod, &["Two revisions"]);
}

#[test]
fn several_replicas_are_told_that_no_strategy_helps() {
    let verdict = expect(
        &rolling(3, json!(1), json!(0)),
        "new",
        RollingUpdateDeadlock,
        &["No rollout strategy cures", "StatefulSet"],
    );
    assert!(!super::text(&verdict).contains("Recreate"));
}

#[test]
fn the_lasting_fix_is_worded_for_the_owner() {
    let helm = json!({"meta.helm.sh/release-name": "store"});
    let argo = |object: &str| {
        merged(helm.clone(), json!({"argocd.argoproj.io/tracking-id": format!("front:apps/Deployment:{object}")}))
    };
    for (metadata, manager, words) in [
        (json!({"labels": {"app.kubernetes.io/managed-by": "Helm"}}), None, "kubectl patch deployment/web"),
        (json!({"annotations": helm}), Some("Helm"), "Helm release store"),
        (json!({"annotations": argo("shop/web")}), Some("ArgoCD"), "Argo CD application front"),
        (json!({"annotations": argo("shop/other")}), Some("Helm"), "Helm release store"),
        (
            json!({"annotations": helm, "labels": {"helm.toolkit.fluxcd.io/name": "apps"}}),
            Some("Flux"),
            "Flux applies as apps",
        ),
        (owned(json!({}), "Grafana", "main")["metadata"].take(), Some("Operator"), "the Grafana that owns"),
    ] {
        let world = World::deadlock().edit("Deployment", "web", json!({"metadata": metadata}));
        let verdict = expect(&world, "new", RollingUpdateDeadlock, &[words]);
        assert_eq!(super::text(&verdict).contains("kubectl patch"), manager.is_none());
        assert_eq!(verdict.workload.unwrap().managed_by.as_deref(), manager);
    }
}

#[test]
fn a_paused_deployment_must_be_resumed() {
    let world = World::deadlock().edit("Deployment", "web", json!({"spec": {"paused": true}}));
    expect(&world, "new", RollingUpdateDeadlock, &["kubectl rollout resume deployment/web"]);
}

#[test]
fn without_the_deployment_only_time_shows_a_deadlock() {
    let world = World::deadlock().blind_to(Kind::Deployment);
    assert_eq!(expect(&world.clone().at(5), "new", VolumeHeldByOtherPod, &[]).main.outlook, Outlook::Unknown);
    let verdict = expect(&world, "new", RollingUpdateDeadlock, &["not checked"]);
    assert_eq!((verdict.main.published.confidence, verdict.main.deadlock.unwrap().old_set), (Confidence::Likely, None));
}

#[test]
fn a_surging_daemon_set_deadlocks_on_read_write_once_pod() {
    let revision =
        |hash| owned(json!({"metadata": {"labels": {"controller-revision-hash": hash}}}), "DaemonSet", "agent");
    let world = single_pod().edit("Pod", "old", revision("1"));
    expect(&world.clone().edit("Pod", "new", revision("2")), "new", RollingUpdateDeadlock, &["updateStrategy"]);
    expect(&world.edit("Pod", "new", revision("1")), "new", VolumeHeldByOtherPod, &[]);
}

#[test]
fn without_the_replica_sets_the_strategy_still_decides() {
    let unseen = |world: World| {
        let revision = |hash| json!({"metadata": {"labels": {"pod-template-hash": hash}}});
        world.blind_to(Kind::ReplicaSet).edit("Pod", "old", revision("1")).edit("Pod", "new", revision("2"))
    };
    expect(&unseen(World::deadlock()).at(5), "new", RollingUpdateDeadlock, &["Recreate"]);
    expect(&unseen(rolling(1, json!(1), json!(1))), "new", VolumeHeldByOtherPod, &[]);
}
