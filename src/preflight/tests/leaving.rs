//! Which Pods leave, and whether their volumes can.

use super::*;

const HELD: &[&str] = &["db VolumeHeldByOtherPod Confirmed"];
const MAY_BE_HELD: &[&str] = &["db VolumeHeldByOtherPod Possible"];

#[test]
fn only_pods_that_are_made_anew_can_get_stuck() {
    let local = |owner| world().pin("db", HOST, "node-1").user("db", "node-1", "db", owner);
    for owner in ["ReplicaSet", "Job", "Cluster"] {
        local(owner).foresees(&["db TopologyConflict Confirmed"]);
    }
    local("DaemonSet").foresees(&[]);
    local("Node").foresees(&[]);
    local("Job").edit("Pod", "db", json!({"status": {"phase": "Succeeded"}})).foresees(&[]);
    local("ReplicaSet").edit("Pod", "db", deleted_at(1190)).foresees(&[]);
    local("StatefulSet").edit("Pod", "db", deleted_at(1190)).foresees(&["db TopologyConflict Confirmed"]);
    let bare = local("Job").edit("Pod", "db", json!({"metadata": {"ownerReferences": null}}));
    bare.foresees(&[]);
    assert!(bare.remarks().contains("--force for them: shop/db."));
    let mirror = json!({"metadata": {"annotations": {"kubernetes.io/config.mirror": "5f2a"}}});
    assert!(!bare.edit("Pod", "db", mirror).remarks().contains("--force"));
}

#[test]
fn a_pod_that_stays_keeps_an_exclusive_volume() {
    let shared = world().user("agent", "node-1", "db", "DaemonSet");
    shared.foresees(HELD);
    shared.clone().modes("db", "ReadWriteMany").foresees(&[]);
    shared.clone().spec("CSIDriver", DRIVER, json!({"attachRequired": false})).foresees(&[]);
    shared.clone().spec("PersistentVolume", "pv-db", json!({"csi": null, "nfs": {"server": "nas"}})).foresees(&[]);
    shared.edit("Pod", "agent", json!({"status": {"phase": "Failed"}})).foresees(&[]);

    let elsewhere = world().user("web", "node-2", "db", "ReplicaSet");
    elsewhere.foresees(&[]);
    elsewhere.clone().and_node("node-3").foresees(MAY_BE_HELD);
    elsewhere.modes("db", "ReadWriteOncePod").foresees(HELD);
}

#[test]
fn evicted_pods_that_share_a_volume_must_land_together() {
    let shared = world().user("web", "node-1", "db", "ReplicaSet");
    shared.foresees(&[]);
    let roomy = shared.and_node("node-3");
    roomy.foresees(&["db VolumeHeldByOtherPod Possible", "web VolumeHeldByOtherPod Possible"]);
    roomy.rule("web", "podAffinity", "db", HOST).foresees(&[]);
}

#[test]
fn a_waiting_pod_may_take_a_single_pod_claim() {
    let waiting =
        merged(unscheduled("next", "in use"), mounting(json!({"persistentVolumeClaim": {"claimName": "db"}})));
    world().modes("db", "ReadWriteOncePod").foresees(&[]);
    world().modes("db", "ReadWriteOncePod").with(waiting).foresees(MAY_BE_HELD);
}

#[test]
fn a_detach_that_fails_already_keeps_the_volume() {
    let failing = world().edit("VolumeAttachment", "db-node-1", failing_detach());
    failing.foresees(&["db DetachStuck Confirmed"]);
    failing.modes("db", "ReadWriteMany").foresees(&[]);
    let another = |node| world().with(merged(attachment("data", node), failing_detach()));
    another("node-1").foresees(&["db DetachStuck Possible"]);
    assert!(another("node-1").remarks().contains("data-node-1 (node-1)"));
    another("node-2").foresees(&[]);
    let attacher = world().with(driver_pod("controller", "node-2", "csi-attacher"));
    attacher.foresees(&[]);
    attacher.edit("Pod", "controller", crashing("csi-attacher")).foresees(&["db DetachStuck Likely"]);
}

#[test]
fn another_disks_own_fault_is_only_mentioned() {
    let failing = |message: &str| {
        let error =
            json!({"status": {"detachError": {"message": format!("rpc error: code = Internal desc = {message}")}}});
        world().with(merged(merged(attachment("data", "node-1"), failing_detach()), error))
    };
    let gone = failing("volume vol-1 does not exist");
    gone.foresees(&[]);
    assert!(gone.remarks().contains("data-node-1 (node-1)"));
    for message in ["could not find the volume", "authentication failed", "instance i-1 not found"] {
        failing(message).foresees(&["db DetachStuck Possible"]);
    }
}

#[test]
fn a_node_that_is_down_lets_nothing_go() {
    const DOWN: &[&str] = &["db VolumeHeldByUnreachableNode Likely"];
    let down = world().edit("Node", "node-1", unready());
    down.foresees(DOWN);
    down.clone().modes("db", "ReadWriteMany").foresees(DOWN);
    let replica = down.clone().user("db", "node-1", "db", "ReplicaSet");
    replica.clone().edit("Pod", "db", deleted_at(100)).foresees(DOWN);
    replica.modes("db", "ReadWriteMany").foresees(&[]);
    let taint = json!({"key": crate::model::OUT_OF_SERVICE, "effect": "NoExecute"});
    down.spec("Node", "node-1", json!({"taints": [taint]})).foresees(&[]);
}

#[test]
fn a_claim_that_only_its_pod_keeps_is_saved_first() {
    let doomed = world().edit("PersistentVolumeClaim", "db", deleted_at(100));
    doomed.foresees(&["db ClaimTerminating Confirmed"]);
    let first = doomed.drain(&["node-1"]).verdicts[0].main.published.steps[0].command.clone();
    assert!(first.unwrap().contains("Retain"));
    world().edit("PersistentVolume", "pv-db", deleted_at(100)).foresees(&["db ClaimTerminating Likely"]);
    world().without("PersistentVolume", "pv-db").foresees(&["db VolumeLost Confirmed"]);
    world().user("db", "node-1", "gone", "ReplicaSet").foresees(&["db ClaimNotFound Confirmed"]);
}

#[test]
fn data_on_the_node_is_a_finding_only_behind_a_claim() {
    let on_host = json!({"csi": null, "hostPath": {"path": "/srv/db"}});
    world().spec("PersistentVolume", "pv-db", on_host).foresees(&["db TopologyConflict Possible"]);
    let remarks = |source| {
        let world = world().edit("Pod", "db", mounting(source));
        world.foresees(&[]);
        world.remarks()
    };
    assert!(remarks(json!({"hostPath": {"path": "/library"}})).contains("shop/db (/library)"));
    assert!(remarks(json!({"emptyDir": {}})).contains("shop/db (data)"));
    assert_eq!(remarks(json!({"hostPath": {"path": "/var/log/pods"}})), "");
    assert_eq!(remarks(json!({"emptyDir": {"medium": "Memory"}})), "");
}

#[test]
fn a_pod_that_is_stuck_today_may_stay_so_unless_its_node_is_why() {
    let stuck = |error| {
        let error = format!("AttachVolume.Attach failed for volume \"pv-data\" : {error}");
        let world = World::with_volume().with(owned(pod("db", "node-1"), "StatefulSet", "db"));
        world.with(event("db", "FailedAttachVolume", &error))
    };
    stuck("InvalidVolume.NotFound: The volume 'vol-data' does not exist").foresees(&["db DiskNotFound Possible"]);
    stuck("CSINode node-1 does not contain driver ebs.csi.aws.com").foresees(&[]);
}

#[test]
fn later_pods_of_a_stateful_set_wait_for_a_stuck_one() {
    let member =
        |world: World, name| world.app(name, "node-1").edit("Pod", name, owned(json!({}), "StatefulSet", "db"));
    let world = ["db-0", "db-1", "db-2"].into_iter().fold(World::with_volume(), member);
    assert_eq!(world.remarks(), "");
    assert!(world.pin("db-1", HOST, "node-1").remarks().ends_with("is stuck: shop/db-2."));
}

#[test]
fn what_was_needed_and_not_seen_is_owned_up_to() {
    let unseen = |world: World| Vec::from_iter(world.drain(&["node-1"]).unseen).join(", ");
    for kind in [Kind::PersistentVolume, Kind::CSINode, Kind::VolumeAttachment] {
        assert_eq!(unseen(world().blind_to(kind)), format!("the {}", kind.plural()));
    }
    assert_eq!(unseen(world().without("PersistentVolumeClaim", "db").dumped()), "claim shop/db");
    let nfs = world().spec("PersistentVolume", "pv-db", json!({"csi": null, "nfs": {"server": "nas"}}));
    nfs.blind_to(Kind::CSINode).blind_to(Kind::VolumeAttachment).foresees(&[]);
}
