//! Where a replacement can go.

use super::*;

const CONFLICT: &[&str] = &["db TopologyConflict Confirmed"];
const MAY_CONFLICT: &[&str] = &["db TopologyConflict Possible"];

/// node-1 and node-2 are in the volume's zone, and node-3 is not.
fn zonal() -> World {
    let zones = [("node-1", "a"), ("node-2", "a"), ("node-3", "b")].into_iter();
    zones
        .fold(world().and_node("node-3"), |world, (node, zone)| world.label("Node", node, ZONE, zone))
        .pin("db", ZONE, "a")
}

#[test]
fn a_volume_needs_a_node_within_its_reach() {
    world().foresees(&[]);
    world().pin("db", HOST, "node-1").foresees(CONFLICT);
    zonal().foresees(&[]);
    zonal().label("Node", "node-2", ZONE, "b").foresees(CONFLICT);
    zonal().label("Node", "node-2", ZONE, "b").dumped().foresees(&["db TopologyConflict Likely"]);
    assert_eq!(zonal().drain(&["node-1", "node-2"]).verdicts.len(), 1);
}

#[test]
fn the_node_that_remains_must_suit_the_pod() {
    let tainted = zonal().spec("Node", "node-2", json!({"taints": [{"key": "gpu", "effect": "NoSchedule"}]}));
    tainted.foresees(CONFLICT);
    tainted.spec("Pod", "db", json!({"tolerations": [{"key": "gpu", "operator": "Exists"}]})).foresees(&[]);
    zonal().spec("Node", "node-2", json!({"unschedulable": true})).foresees(CONFLICT);
    zonal().spec("Node", "node-1", json!({"unschedulable": true})).foresees(&[]);
    zonal().edit("Node", "node-2", unready()).foresees(CONFLICT);
    zonal()
        .label("Node", "node-3", "pool", "db")
        .spec("Pod", "db", json!({"nodeSelector": {"pool": "db"}}))
        .foresees(CONFLICT);
}

#[test]
fn a_pod_that_tolerates_the_cordon_may_return() {
    let tolerant = world().spec("Pod", "db", json!({"tolerations": [{"operator": "Exists"}]}));
    tolerant.foresees(&[]);
    tolerant.clone().pin("db", HOST, "node-1").foresees(MAY_CONFLICT);
    tolerant.limit("node-2", 0).foresees(&["db AttachLimitReached Possible"]);
}

#[test]
fn an_old_zone_label_binds_only_nodes_that_have_a_zone() {
    let old = world().label("PersistentVolume", "pv-db", "failure-domain.beta.kubernetes.io/zone", "a");
    let old = old.label("Node", "node-1", ZONE, "a");
    old.foresees(MAY_CONFLICT);
    old.clone().label("Node", "node-2", ZONE, "a").foresees(&[]);
    old.label("Node", "node-2", ZONE, "b").foresees(CONFLICT);
}

#[test]
fn the_beta_label_of_a_migrated_pv_is_translated() {
    let old = zonal().pin("db", "failure-domain.beta.kubernetes.io/zone", "a");
    old.foresees(CONFLICT);
    let in_tree =
        old.spec("PersistentVolume", "pv-db", json!({"csi": null, "awsElasticBlockStore": {"volumeID": "v"}}));
    in_tree.foresees(&[]);
    in_tree.label("Node", "node-2", ZONE, "b").foresees(CONFLICT);
}

fn steps(world: &World) -> String {
    serde_json::to_string(&world.drain(&["node-1"]).verdicts[0].main.published.steps).unwrap()
}

#[test]
fn a_drivers_own_label_for_a_node_makes_a_volume_local() {
    for key in ["topology.topolvm.io/node", "openebs.io/nodename", "openebs.io/nodeid"] {
        let local = world().label("Node", "node-1", key, "n1").pin("db", key, "n1");
        assert!(steps(&local).contains("goes with it") && !steps(&local).contains("add a node"), "{key}");
    }
    assert!(!steps(&zonal().label("Node", "node-2", ZONE, "b")).contains("goes with it"));
}

#[test]
fn a_step_says_how_to_open_a_node_that_remains() {
    let tainted = |key| zonal().spec("Node", "node-2", json!({"taints": [{"key": key, "effect": "NoSchedule"}]}));
    assert!(steps(&tainted("gpu")).contains("a toleration for the taint of node-2"));
    assert!(!steps(&tainted("ToBeDeletedByClusterAutoscaler")).contains("toleration"));
    assert!(steps(&zonal().edit("Node", "node-2", unready())).contains("bring node-2 back"));
    assert!(steps(&zonal().spec("Pod", "db", json!({"nodeSelector": {"pool": "old"}}))).contains("nodeSelector"));
}

#[test]
fn local_data_that_no_finding_names_gets_a_remark() {
    let on = |node| world().label("Node", node, HOST, node).pin("db", HOST, node);
    assert!(on("node-1").without("Pod", "db").remarks().contains("if the node is replaced: shop/db."));
    let bare = on("node-1").edit("Pod", "db", json!({"metadata": {"ownerReferences": null}}));
    assert!(bare.remarks().contains("if the node is replaced: shop/db."));
    assert_eq!([on("node-1").remarks(), on("node-2").without("Pod", "db").remarks()], [""; 2]);
}

#[test]
fn an_inline_disk_is_said_to_be_unjudged() {
    let inline = world().edit("Pod", "db", mounting(json!({"awsElasticBlockStore": {"volumeID": "vol-1"}})));
    assert!(inline.remarks().contains("inline disk was not judged"));
}

#[test]
fn of_pods_that_seek_only_each_other_none_can_be_first() {
    let led = |node| world().app("web", node).rule("db", "podAffinity", "web", HOST);
    led("node-1").foresees(&[]);
    led("node-2").rule("web", "podAffinity", "db", HOST).foresees(&[]);
    led("node-1").rule("web", "podAffinity", "db", HOST).foresees(&[CONFLICT[0], "web TopologyConflict Confirmed"]);
}

#[test]
fn every_volume_of_a_pod_counts() {
    let volumes = ["db", "data"].map(|name| json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
    let two = zonal().spec("Pod", "db", json!({"volumes": volumes})).pin("data", "rack", "r1");
    let two = two.label("Node", "node-1", "rack", "r1").label("Node", "node-3", "rack", "r1");
    two.foresees(CONFLICT);
    two.label("Node", "node-2", "rack", "r1").foresees(&[]);
}

#[test]
fn an_ephemeral_volume_is_made_anew_where_its_class_allows() {
    let world = World::with_volume().app("db-data", "node-1").without("Pod", "db-data").pin("db-data", HOST, "node-1");
    let world = world.user("db", "node-1", "", "ReplicaSet").edit("Pod", "db", mounting(json!({"ephemeral": {}})));
    let world = world.with(class("fast", DRIVER, "WaitForFirstConsumer"));
    world.foresees(&[]);
    assert!(world.remarks().contains("made anew empty: shop/db (data)"));
    world.clone().limit("node-2", 0).foresees(&["db AttachLimitReached Confirmed"]);
    let topologies = json!({"allowedTopologies": [{"matchLabelExpressions": [{"key": HOST, "values": ["node-1"]}]}]});
    world.edit("StorageClass", "fast", topologies).foresees(&["db TopologyConflict Likely"]);
}

#[test]
fn anti_affinity_holds_whichever_pod_declares_it() {
    let world = zonal().bystander("cache", "node-2", "ReplicaSet");
    world.foresees(&[]);
    world.clone().rule("db", "podAntiAffinity", "cache", HOST).foresees(CONFLICT);
    world.clone().rule("db", "podAntiAffinity", "other", HOST).foresees(&[]);
    let shunned = world.rule("cache", "podAntiAffinity", "db", HOST);
    shunned.foresees(CONFLICT);
    shunned.clone().edit("Pod", "cache", json!({"metadata": {"namespace": "bank"}})).foresees(&[]);
    shunned.edit("Pod", "cache", deleted_at(1190)).foresees(&[]);
}

#[test]
fn a_pod_follows_those_that_it_seeks() {
    let seeking = |node, owner| zonal().bystander("cache", node, owner).rule("db", "podAffinity", "cache", HOST);
    seeking("node-2", "ReplicaSet").foresees(&[]);
    seeking("node-1", "DaemonSet").foresees(CONFLICT);
    let moving = seeking("node-1", "ReplicaSet");
    moving.foresees(MAY_CONFLICT);
    moving.clone().spec("Pod", "cache", json!({"nodeSelector": {ZONE: "a"}})).foresees(&[]);
    moving.spec("Pod", "cache", json!({"nodeSelector": {ZONE: "b"}})).foresees(CONFLICT);
    zonal().rule("db", "podAffinity", "db", HOST).foresees(&[]);
    zonal().rule("db", "podAffinity", "unseen", HOST).foresees(MAY_CONFLICT);
}

#[test]
fn a_drained_node_caps_a_hard_spread() {
    let spread = |skew: u32| {
        let spread = json!({"topologyKey": HOST, "maxSkew": skew, "labelSelector": {"matchLabels": {"app": "db"}}});
        let world = world().bystander("twin", "node-2", "ReplicaSet").label("Pod", "twin", "app", "db");
        world.spec("Pod", "db", json!({"topologySpreadConstraints": [spread]}))
    };
    spread(1).foresees(MAY_CONFLICT);
    spread(2).foresees(&[]);
    spread(1).and_node("node-3").foresees(&[]);
}

#[test]
fn slots_are_counted_with_what_stays_and_all_that_moves() {
    let world = world().app("stays", "node-2");
    world.clone().limit("node-2", 1).foresees(&["db AttachLimitReached Confirmed"]);
    world.clone().limit("node-2", 1).edit("Pod", "stays", deleted_at(1190)).foresees(&[]);
    world.clone().limit("node-2", 1).without("Pod", "stays").foresees(&["db AttachLimitReached Confirmed"]);
    world.clone().limit("node-2", 2).foresees(&[]);
    let two = world.app("web", "node-1").limit("node-2", 2);
    two.foresees(&["db AttachLimitReached Possible", "web AttachLimitReached Possible"]);
    assert!(two.drain(&["node-1"]).is_short_of_slots);
    two.clone().and_node("node-3").limit("node-3", 1).foresees(&[]);
    two.edit("Pod", "web", json!({"metadata": {"ownerReferences": null}})).foresees(&[]);
}

#[test]
fn a_shared_volume_takes_one_slot() {
    let shared = world().modes("db", "ReadWriteMany").limit("node-2", 1);
    shared.clone().user("web", "node-1", "db", "ReplicaSet").foresees(&[]);
    shared.user("web", "node-2", "db", "ReplicaSet").foresees(&[]);
}

#[test]
fn a_follower_needs_a_slot_on_the_very_node_of_its_leader() {
    let world = world().and_node("node-3").limit("node-2", 1).limit("node-3", 5).app("other", "node-1");
    let follows = |world: World| world.rule("web", "podAffinity", "db", HOST);
    follows(world.clone().app("web", "node-1")).foresees(&["web AttachLimitReached Possible"]);
    follows(world.user("web", "node-1", "db", "ReplicaSet")).foresees(&[]);
}

#[test]
fn the_scheduler_does_not_look_for_the_driver() {
    let bare = world().spec("CSINode", "node-2", json!({"drivers": []}));
    bare.foresees(&["db DriverNotOnNode Confirmed"]);
    bare.clone().and_node("node-3").foresees(&["db DriverNotOnNode Possible"]);
    bare.clone().and_node("node-3").spec("Node", "node-2", json!({"unschedulable": true})).foresees(&[]);
    bare.clone().spec("PersistentVolume", "pv-db", json!({"csi": null, "nfs": {"server": "nas"}})).foresees(&[]);
    for inline in [json!({"csi": {"driver": DRIVER}}), json!({"awsElasticBlockStore": {"volumeID": "vol-1"}})] {
        bare.clone().edit("Pod", "db", mounting(inline)).foresees(&["db DriverNotOnNode Confirmed"]);
    }
    world().without("CSINode", "node-2").dumped().foresees(&["db DriverNotOnNode Likely"]);
    let plugin = world().with(driver_pod("plugin", "node-2", "node-driver-registrar"));
    plugin.foresees(&[]);
    plugin.edit("Pod", "plugin", crashing("plugin")).foresees(&["db DriverNotOnNode Likely"]);
}
