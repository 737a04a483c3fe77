use super::{expect, expect_nothing};
use crate::{cause::Cause::*, testing::*};
use serde_json::{Value, json};

const CONFLICT: &str = "1 node(s) didn't match PersistentVolume's node affinity";

fn requiring(key: &str, value: &str) -> Value {
    json!({"nodeSelectorTerms": [{"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}]})
}

/// The volume is in zone a with node-1, and node-2 is in zone b.
fn zonal(reasons: &str) -> World {
    let labels =
        |zone| json!({"metadata": {"labels": {"topology.kubernetes.io/zone": zone, "kubernetes.io/arch": "arm64"}}});
    World::with_volume()
        .edit("Node", "node-1", labels("a"))
        .edit("Node", "node-2", labels("b"))
        .edit(
            "PersistentVolume",
            "pv-data",
            json!({"spec": {"nodeAffinity": {"required": requiring("topology.kubernetes.io/zone", "a")}}}),
        )
        .with(unscheduled("app", reasons))
}

#[test]
fn a_conflict_names_the_volumes_side_and_what_keeps_the_pod_off() {
    let affinity = json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": requiring("pool", "db")}});
    let gpu = json!([{"name": "app", "resources": {"limits": {"nvidia.com/gpu": 1}}}]);
    for (kind, name, patch, why) in [
        ("Pod", "app", json!({"spec": {"containers": gpu}}), "has no nvidia.com/gpu"),
        (
            "Pod",
            "app",
            json!({"spec": {"nodeSelector": {"kubernetes.io/arch": "amd64"}}}),
            "has kubernetes.io/arch=arm64",
        ),
        ("Pod", "app", json!({"spec": {"affinity": affinity}}), "does not meet the Pod's pool=db"),
        (
            "Node",
            "node-1",
            json!({"spec": {"taints": [{"key": "spot", "effect": "NoSchedule"}]}}),
            "has the taint spot:NoSchedule",
        ),
        ("Node", "node-1", json!({"spec": {"unschedulable": true}}), "is cordoned"),
        ("Node", "node-1", unready(), "is not Ready"),
    ] {
        expect(
            &zonal(CONFLICT).edit(kind, name, patch),
            "app",
            TopologyConflict,
            &["zone=a", &format!("node-1 {why}")],
        );
    }
    expect(&zonal(CONFLICT).without("Node", "node-1"), "app", TopologyConflict, &["no node is there", "it is in b"]);
}

#[test]
fn a_tolerated_taint_is_not_blamed() {
    let world = zonal(&format!("1 Insufficient memory, {CONFLICT}"))
        .edit("Node", "node-1", json!({"spec": {"taints": [{"key": "spot", "effect": "NoSchedule"}]}}))
        .edit("Pod", "app", json!({"spec": {"tolerations": [{"key": "spot", "operator": "Exists"}]}}));
    expect(&world, "app", TopologyConflict, &["has no place for the Pod (Insufficient memory)"]);
}

#[test]
fn a_pod_that_no_node_would_take_anyway_has_no_volume_fault() {
    expect_nothing(&zonal("2 Insufficient cpu"));
    expect_nothing(&zonal("2 node(s) had untolerated taint {volume-team: true}"));
}

#[test]
fn node_counts_are_not_part_of_the_fault() {
    let status = |count| {
        super::text(&zonal(&format!("{count} node(s) had volume node affinity conflict")).verdict("app").unwrap())
    };
    assert_eq!(status(2), status(30));
}

#[test]
fn full_nodes_show_their_limit() {
    let world = zonal(&format!("1 node(s) exceed max volume count, {CONFLICT}"))
        .with(attachment("logs", "node-1"))
        .edit("CSINode", "node-1", json!({"spec": {"drivers": [{"name": DRIVER, "allocatable": {"count": 1}}]}}));
    expect(&world, "app", AttachLimitReached, &["allows 1 volume of ebs.csi.aws.com, and has 1 attached"]);
}

#[test]
fn a_local_volume_conflicts_even_where_the_scheduler_does_not_mention_it() {
    let local = json!({"spec": {"nodeAffinity": {"required": requiring("kubernetes.io/hostname", "node-1")}}});
    let world = zonal("1 node(s) didn't match Pod's node affinity/selector").edit("PersistentVolume", "pv-data", local);
    let selecting =
        |node| world.clone().edit("Pod", "app", json!({"spec": {"nodeSelector": {"kubernetes.io/hostname": node}}}));
    expect(&selecting("node-2"), "app", TopologyConflict, &[]);
    expect_nothing(&selecting("node-9"));
}
