use super::{expect, expect_nothing};
use crate::{
    cause::{Cause::*, Confidence, Outlook, Stage},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

fn waiting(world: World) -> World {
    world.with(pod("app", "node-2"))
}

fn stopped(name: &str, node: &str) -> Value {
    let status =
        json!({"status": {"phase": "Failed", "containerStatuses": [{"name": "app", "state": {"terminated": {}}}]}});
    merged(merged(running(name, node), deleted_at(100)), status)
}

#[test]
fn a_live_holder_is_named_unless_it_is_of_another_namespace() {
    expect(&waiting(World::attached()).with(running("backup", "node-1")), "app", VolumeHeldByOtherPod, &["Pod backup"]);

    // A second PV for the same disk, claimed elsewhere.
    let elsewhere = |object| merged(object, json!({"metadata": {"namespace": "bank"}}));
    let twin =
        merged(volume("data"), json!({"metadata": {"name": "twin"}, "spec": {"claimRef": {"namespace": "bank"}}}));
    let world = waiting(World::attached()).with(twin).with(elsewhere(running("ledger", "node-1")));
    let world =
        world.edit("VolumeAttachment", "data-node-1", json!({"spec": {"source": {"persistentVolumeName": "twin"}}}));
    let verdict = expect(&world, "app", VolumeHeldByOtherPod, &["1 Pod of another namespace"]);
    assert!(!super::text(&verdict).contains("ledger"));
}

#[test]
fn an_orphan_clears_after_six_minutes_or_needs_action() {
    let world = waiting(World::orphan());
    let early =
        expect(&world.clone().at(100), "app", OrphanedAttachment, &["node-1", "kubectl delete volumeattachment"]);
    assert_eq!((early.main.outlook, early.main.expected_by), (Outlook::ClearsByItself, Some(at(420))));
    assert_eq!(expect(&world, "app", OrphanedAttachment, &[]).main.outlook, Outlook::NeedsAction);
    assert_eq!(expect(&World::orphan(), "data-node-1", OrphanedAttachment, &[]).main.published.stage, Stage::Release);
    expect_nothing(&World::attached());
}

#[test]
fn a_node_that_we_cannot_see_is_not_gone() {
    expect_nothing(&World::attached().blind_to(Kind::Node));
    expect_nothing(&World::attached().without("Node", "node-1").dumped());
    expect_nothing(&World::orphan().with(running("app", "node-1")).dumped());
    assert_eq!(
        expect(&World::orphan().dumped(), "data-node-1", OrphanedAttachment, &[]).main.published.confidence,
        Confidence::Likely
    );
}

#[test]
fn the_root_wins_over_what_follows_from_it() {
    let follow_on = json!({"status": {"attached": false, "attachError": {"message": "VolumeInUse: already attached to an instance"}}});
    let world = waiting(World::attached()).with(merged(attachment("data", "node-2"), follow_on)).edit(
        "VolumeAttachment",
        "data-node-1",
        failing_detach(),
    );
    expect(&world, "app", DetachStuck, &["it will not let go", "as a result: VolumeInUse"]);
    expect(&world, "data-node-1", DetachStuck, &[]);
    expect(&world.clone().edit("Node", "node-1", unready()), "app", VolumeHeldByUnreachableNode, &[]);
    expect(&world.clone().without("Node", "node-1"), "app", OrphanedAttachment, &[FINALIZER]);
    expect(&world.without("VolumeAttachment", "data-node-1"), "app", DiskAttachedElsewhere, &[]);
}

#[test]
fn a_silent_detach_is_stuck_only_after_a_while() {
    let world = World::attached().edit("VolumeAttachment", "data-node-1", deleted_at(100));
    expect_nothing(&world.clone().at(110));
    expect(&world, "data-node-1", DetachStuck, &["no answer"]);
}

#[test]
fn an_unreachable_node_needs_a_person_while_a_pod_holds_on_there() {
    let world = waiting(World::attached()).edit("Node", "node-1", unready()).at(100);
    assert_eq!(expect(&world, "app", VolumeHeldByUnreachableNode, &[]).main.outlook, Outlook::ClearsByItself);
    let world = world.with(owned(merged(running("old", "node-1"), deleted_at(30)), "ReplicaSet", "web-1"));
    let world = world.edit("Pod", "app", owned(json!({}), "ReplicaSet", "web-1"));
    let verdict = expect(&world, "app", VolumeHeldByUnreachableNode, &["powered off", "out-of-service"]);
    assert_eq!((verdict.main.outlook, world.verdict("old")), (Outlook::NeedsAction, None));
}

#[test]
fn a_stateful_pod_on_a_dead_node_is_stuck_itself() {
    let world = World::attached().with(owned(merged(running("db-0", "node-1"), deleted_at(30)), "StatefulSet", "db"));
    expect_nothing(&world);
    expect(&world.edit("Node", "node-1", unready()), "db-0", VolumeHeldByUnreachableNode, &["no replacement"]);
}

#[test]
fn a_node_that_has_just_come_back_gets_time_to_unmount() {
    let back_at = |seconds| {
        let ready = json!({"type": "Ready", "status": "True", "lastTransitionTime": at(seconds)});
        let world = World::attached().with(stopped("old", "node-1"));
        world.edit("Node", "node-1", json!({"status": {"conditions": [ready]}})).at(1200)
    };
    expect_nothing(&back_at(1190));
    assert!(expect(&waiting(back_at(1190)), "app", UnmountStuck, &[]).main.provisional);
    // The second is from a clock that runs ahead, and excuses nothing.
    for world in [back_at(1100), back_at(5000)] {
        expect(&world, "old", UnmountStuck, &[]);
        assert!(!expect(&waiting(world), "app", UnmountStuck, &[]).main.provisional);
    }
}

#[test]
fn a_stopped_pod_whose_volume_stays_in_use_has_a_stuck_unmount() {
    let world = World::attached().with(stopped("old", "node-1"));
    expect(&world, "old", UnmountStuck, &["volumesInUse"]);
    assert!(!expect(&waiting(world.clone()), "app", UnmountStuck, &[]).main.provisional);
    assert!(expect(&waiting(World::attached()), "app", UnmountStuck, &[]).main.provisional);

    expect_nothing(&world.clone().at(110));
    expect_nothing(&world.clone().edit("Node", "node-1", json!({"status": {"volumesInUse": []}})));
    expect_nothing(&world.clone().edit("Pod", "old", json!({"metadata": {"deletionGracePeriodSeconds": 0}})));
    expect_nothing(&world.with(event("old", "FailedKillPod", "the network plugin is down")));
}

#[test]
fn a_volume_that_cannot_be_deleted_names_its_finalizer_and_what_that_awaits() {
    let going =
        merged(deleted_at(100), json!({"metadata": {"finalizers": [FINALIZER]}, "status": {"phase": "Released"}}));
    let world = World::orphan().edit("PersistentVolume", "pv-data", going);
    expect(&world, "pv-data", DeletionBlocked, &[FINALIZER, "node-1, a Node that no longer exists"]);
    assert_eq!(world.at(110).verdict("pv-data"), None);
    let bound = World::with_volume().edit("PersistentVolume", "pv-data", deleted_at(100));
    expect(&bound, "pv-data", DeletionBlocked, &["pv-protection", "shop/data"]);
}

#[test]
fn a_released_volume_is_stuck_only_if_it_should_have_been_deleted() {
    let released = |policy| World::with_volume().edit("PersistentVolume", "pv-data", released(policy));
    expect_nothing(&released("Retain"));
    let world =
        released("Delete").with(event_about("PersistentVolume", "pv-data", "VolumeFailedDelete", "it has snapshots"));
    expect(&world, "pv-data", DeletionBlocked, &["it has snapshots"]);
}

#[test]
fn a_claim_that_cannot_be_deleted_names_the_pods_that_keep_it() {
    let going = merged(deleted_at(100), json!({"metadata": {"finalizers": ["kubernetes.io/pvc-protection"]}}));
    let done = merged(running("report", "node-1"), json!({"status": {"phase": "Succeeded"}}));
    let world = World::with_volume().edit("PersistentVolumeClaim", "data", going).with(done);
    expect(&world, "data", DeletionBlocked, &["pvc-protection waits for Pod report"]);
    expect_nothing(&world.at(110));
}

#[test]
fn a_terminating_pod_on_a_dead_node_is_stuck_until_the_node_is_fenced() {
    let world =
        World::attached().edit("Node", "node-1", unready()).with(merged(running("app", "node-1"), deleted_at(30)));
    expect(&world.clone().at(5), "app", VolumeHeldByUnreachableNode, &[]);
    let taint = json!({"spec": {"taints": [{"key": "node.kubernetes.io/out-of-service"}]}});
    let fenced = expect(&world.edit("Node", "node-1", taint), "app", VolumeHeldByUnreachableNode, &["out-of-service-"]);
    assert_eq!(fenced.main.outlook, Outlook::Unknown);
}

#[test]
fn a_detach_under_a_running_pod_begins_with_stopping_that_pod() {
    let world = World::attached().edit("VolumeAttachment", "data-node-1", deleted_at(100));
    let first_step =
        |world: &World| expect(world, "data-node-1", DetachStuck, &[]).main.published.steps.remove(0).description;
    assert!(first_step(&world.clone().with(running("app", "node-1"))).starts_with("First stop 1 Pod"));
    assert!(!first_step(&world).contains("stop"));
}

#[test]
fn an_in_tree_block_volume_is_held_without_any_attachment() {
    let world = waiting(World::with_volume())
        .edit("PersistentVolume", "pv-data", json!({"spec": {"csi": null, "iscsi": {}}}))
        .at(5);
    expect(&world.clone().with(running("other", "node-1")), "app", VolumeHeldByOtherPod, &["Pod other"]);
    expect_nothing(&world.with(running("other", "node-2")));
}

#[test]
fn a_pod_that_waits_to_be_scheduled_behind_a_stuck_unmount_is_told_so() {
    let world = World::attached()
        .edit("PersistentVolumeClaim", "data", json!({"spec": {"accessModes": ["ReadWriteOncePod"]}}))
        .with(merged(stopped("old", "node-1"), json!({"status": {"phase": "Running"}})))
        .with(unscheduled("app", "2 ReadWriteOncePod"));
    expect(&world, "app", UnmountStuck, &[]);
    expect(&world.at(110), "app", VolumeHeldByOtherPod, &[]);
}

#[test]
fn a_terminating_pod_on_a_dead_node_is_stuck_unless_it_has_been_replaced() {
    for (kind, owner) in [("ReplicaSet", "web-1"), ("Job", "report")] {
        let old = owned(merged(running("old", "node-1"), deleted_at(30)), kind, owner);
        let world = World::attached().edit("Node", "node-1", unready()).with(old);
        expect(&world, "old", VolumeHeldByUnreachableNode, &["nothing has replaced it"]);
        let dumped = expect(&world.clone().dumped(), "old", VolumeHeldByUnreachableNode, &[]);
        assert_eq!(dumped.main.published.confidence, Confidence::Likely);
        assert_eq!(world.clone().with(owned(pod("new", "node-2"), kind, owner)).verdict("old"), None);
        let stranger = world.with(owned(pod("new", "node-2"), "Job", "backup"));
        expect(&stranger, "old", VolumeHeldByUnreachableNode, &[]);
    }
}

#[test]
fn a_replacement_with_another_claim_is_one_all_the_same_unless_the_rollout_recreates() {
    let other_claim = mounting(json!({"persistentVolumeClaim": {"claimName": "other"}}));
    let world = (World::deadlock().without("Pod", "new").edit("Pod", "old", deleted_at(30)))
        .edit("Node", "node-1", unready())
        .edit("Deployment", "web", json!({"spec": {"template": other_claim}}))
        .edit("ReplicaSet", "web-1", json!({"spec": {"replicas": 0}}));
    expect_nothing(&world);
    let recreating = world.edit("Deployment", "web", json!({"spec": {"strategy": {"type": "Recreate"}}}));
    expect(&recreating, "old", VolumeHeldByUnreachableNode, &[]);
}

#[test]
fn only_the_holders_that_stay_longest_are_named() {
    let late = |pod| merged(pod, json!({"metadata": {"creationTimestamp": at(900)}}));
    let from_longest = [
        late(owned(running("db", "node-1"), "StatefulSet", "db")),
        running("bare", "node-1"),
        late(running("debug", "node-1")),
        owned(running("backup", "node-1"), "Job", "backup"),
        merged(running("leaving", "node-1"), deleted_at(1190)),
    ];
    let verdict = |pods: &[Value]| pods.iter().cloned().fold(waiting(World::attached()), World::with).verdict("app");
    for first in 0..from_longest.len() {
        assert_eq!(verdict(&from_longest[first..]).unwrap(), verdict(&from_longest[first..=first]).unwrap());
    }
    // Stopping one of two workloads frees nothing.
    let both = [from_longest[0].clone(), owned(running("cache", "node-1"), "StatefulSet", "cache")];
    assert!(super::text(&verdict(&both).unwrap()).contains("Pods cache and db"));
}
