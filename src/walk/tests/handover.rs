//! Whether stopping the old Pod ends a stall. Each obstacle stands beside a near twin that has none.

use super::{expect, text};
use crate::{cause::Cause::RollingUpdateDeadlock, handover::Obstacle, kind::Kind, testing::*};
use serde_json::{Value, json};

const HOST: &str = "kubernetes.io/hostname";
const ZONE: &str = "topology.kubernetes.io/zone";

/// The obstacle, and whether any step stops the old Pod.
#[track_caller]
fn judge(world: &World) -> (Option<Obstacle>, bool) {
    let verdict = world.verdict("new").unwrap();
    let finding = verdict.findings().find(|it| it.deadlock.is_some()).unwrap_or_else(|| panic!("{}", text(&verdict)));
    let steps = serde_json::to_string(&finding.published.steps).unwrap();
    let stops = ["kubectl scale", "Recreate", "maxSurge"].iter().any(|way| steps.contains(way));
    (finding.deadlock.clone().unwrap().obstacle, stops)
}

#[track_caller]
fn clear(world: &World) {
    assert_eq!(judge(world), (None, true));
}

#[track_caller]
fn blocked(world: &World, phrase: &str) {
    let (obstacle, stops) = judge(world);
    let known = obstacle.clone().filter(|it| !matches!(it, Obstacle::Unseen(_)));
    assert!(known.is_some_and(|it| it.to_string().contains(phrase)) && !stops, "{obstacle:?}");
}

#[track_caller]
fn unseen(world: &World, thing: &str) {
    let (obstacle, _) = judge(world);
    assert!(matches!(&obstacle, Some(Obstacle::Unseen(things)) if things.contains(thing)), "{obstacle:?}");
    assert!(
        world.verdict("new").unwrap().main.published.steps[0].description.starts_with("First check what was not seen")
    );
}

fn labelled(key: &str, value: &str) -> Value {
    json!({"metadata": {"labels": {key: value}}})
}

/// A Pod with no volume, which only a census shows.
fn bystander(name: &str, node: &str) -> Value {
    merged(running(name, node), json!({"metadata": {"labels": {"app": name}}, "spec": {"volumes": []}}))
}

#[test]
fn another_user_on_any_other_node_keeps_the_volume() {
    let world = World::deadlock;
    blocked(&world().with(running("worker", "node-1")), "claim data is also used by Pod worker");
    blocked(&world().with(pod("rival", "node-3")), "Pod rival");
    blocked(&world().with(owned(running("third", "node-1"), "ReplicaSet", "web-0")), "Pod third");
    clear(&world().with(pod("worker", "node-2")));
    clear(&world().with(unscheduled("worker", "2 Insufficient cpu")));
    clear(&world().with(merged(running("worker", "node-1"), json!({"status": {"phase": "Succeeded"}}))));

    let backup = world().with(owned(running("backup-1", "node-1"), "Job", "backup"));
    expect(&backup, "new", RollingUpdateDeadlock, &["Let Pod backup-1 finish", "not safe to stop"]);
    expect(&world().with(running("worker", "node-1")), "new", RollingUpdateDeadlock, &["podAffinity"]);
    blocked(&World::single_pod_deadlock().with(unscheduled("rival", "2 ReadWriteOncePod")), "Pod rival");
    let twin = owned(unscheduled("twin", "2 ReadWriteOncePod"), "ReplicaSet", "web-2");
    clear(&World::single_pod_deadlock().with(twin));
}

#[test]
fn a_stopping_user_is_waited_for_until_it_is_overdue() {
    let ends = |due| {
        let (obstacle, _) = judge(&World::deadlock().with(merged(running("worker", "node-1"), deleted_at(due))));
        let Some(Obstacle::Shared(sharing)) = obstacle else { panic!("{obstacle:?}") };
        sharing.ends
    };
    assert!(ends(1210) && !ends(100));
}

#[test]
fn a_volume_that_is_never_attached_needs_no_attachment() {
    let with_driver = |attaches: bool| {
        let drivers = json!({"spec": {"drivers": [{"name": DRIVER}, {"name": "files.example.com"}]}});
        World::deadlock()
            .with_second_volume(&["new"], "logs", "node-2")
            .without("VolumeAttachment", "logs-node-2")
            .edit("PersistentVolume", "pv-logs", json!({"spec": {"csi": {"driver": "files.example.com"}}}))
            .with(object("CSIDriver", "files.example.com", json!({"spec": {"attachRequired": attaches}})))
            .edit("CSINode", "node-2", drivers)
            .at(5)
    };
    clear(&with_driver(false));
    blocked(&with_driver(true), "claim logs is not attached to node-2 yet");
}

#[test]
fn every_volume_of_the_new_pod_counts() {
    let both = World::deadlock().with_second_volume(&["old", "new"], "logs", "node-1");
    let shipper =
        merged(running("shipper", "node-1"), mounting(json!({"persistentVolumeClaim": {"claimName": "logs"}})));
    clear(&both);
    blocked(&both.clone().with(shipper.clone()), "claim logs is also used by Pod shipper");
    let shareable =
        both.with(shipper).edit("PersistentVolume", "pv-logs", json!({"spec": {"accessModes": ["ReadWriteMany"]}}));
    blocked(&shareable.clone().at(5), "claim logs is not attached to node-2 yet");
    clear(&shareable.with(attachment("logs", "node-2")));

    let own = World::deadlock().with_second_volume(&["new"], "logs", "node-2").at(5);
    clear(&own);
    blocked(
        &own.clone().edit("VolumeAttachment", "logs-node-2", json!({"status": {"attached": false}})),
        "not attached",
    );
    blocked(&own.clone().without("PersistentVolumeClaim", "logs"), "also has ClaimNotFound");
    blocked(&own.clone().edit("PersistentVolume", "pv-logs", deleted_at(1)), "PV of claim logs is being deleted");
    let lost = own.clone().edit("PersistentVolumeClaim", "logs", json!({"status": {"phase": "Lost"}}));
    blocked(&lost, "also has VolumeLost");
    blocked(&lost.blind_to(Kind::PersistentVolume), "also has VolumeLost");
    let unmounted = json!({"spec": {"containers": [{"name": "app", "volumeMounts": [{"name": "data"}]}]}});
    clear(&own.without("VolumeAttachment", "logs-node-2").edit("Pod", "new", unmounted));

    let single = World::single_pod_deadlock().with_second_volume(&["new"], "logs", "node-2");
    blocked(&single, "claim logs is also attached to node-2");
    let single = single.without("VolumeAttachment", "logs-node-2");
    clear(&single);
    let single = single.with(class("fast", DRIVER, "WaitForFirstConsumer")).with(pending_claim("logs"));
    blocked(&single, "claim logs is not bound yet");
}

#[test]
fn an_inline_volume_needs_its_driver_too() {
    let with = |source: Value| {
        let volumes = [pod("", "")["spec"]["volumes"][0].take(), merged(json!({"name": "keys"}), source)];
        let containers = json!([{"name": "app", "volumeMounts": [{"name": "data"}, {"name": "keys"}]}]);
        World::deadlock().edit("Pod", "new", json!({"spec": {"volumes": volumes, "containers": containers}})).at(5)
    };
    let broken = with(json!({"csi": {"driver": "keys.example.com"}}));
    blocked(&broken, "driver keys.example.com is not registered on node-2");
    let drivers = json!({"spec": {"drivers": [{"name": DRIVER}, {"name": "keys.example.com"}]}});
    clear(&broken.edit("CSINode", "node-2", drivers));
    clear(&with(json!({"emptyDir": {}})));
}

#[test]
fn an_old_pod_that_has_ended_has_nothing_to_release() {
    let on_gone_node = World::deadlock().with(owned(running("other", "node-3"), "ReplicaSet", "web-1"));
    clear(&on_gone_node.edit("Pod", "other", json!({"status": {"phase": "Failed"}})));
}

#[test]
fn the_new_node_must_be_able_to_take_the_volume() {
    let zoned = |zone| {
        let world = World::deadlock().edit("PersistentVolume", "pv-data", only_where(ZONE, "a"));
        world.edit("Node", "node-2", labelled(ZONE, zone))
    };
    blocked(&zoned("b"), "only where topology.kubernetes.io/zone=a, and node-2 is not there");
    clear(&zoned("a"));

    let node = |patch| World::deadlock().edit("Node", "node-2", patch);
    blocked(&node(unready()), "the new Pod's node node-2 is not Ready");
    blocked(&World::deadlock().without("Node", "node-2"), "node-2 is not Ready");
    blocked(&node(deleted_at(5)), "node-2 is being removed");
    blocked(&node(json!({"spec": {"taints": [{"key": "ToBeDeletedByClusterAutoscaler"}]}})), "being removed");
    clear(&node(json!({"spec": {"unschedulable": true}})));

    let other = |on, patch| World::deadlock().with(merged(attachment("logs", on), patch));
    let failing = json!({"status": {"attached": false, "attachError": {"message": "no"}}});
    let silent = json!({"status": {"attached": false}});
    blocked(&other("node-2", failing.clone()).at(5), "fails to attach another volume to node-2");
    blocked(&other("node-2", silent.clone()), "fails to attach another");
    clear(&other("node-2", silent).at(5));
    clear(&other("node-1", failing.clone()));
    clear(&other("node-2", merged(failing, json!({"spec": {"attacher": "other"}}))));

    let limited = |count| {
        let drivers = json!({"spec": {"drivers": [{"name": DRIVER, "allocatable": {"count": count}}]}});
        other("node-2", json!({})).edit("CSINode", "node-2", drivers)
    };
    blocked(&limited(1), "node-2 can attach no more");
    clear(&limited(2));
    clear(&limited(2).with_second_volume(&["new"], "logs", "node-2").at(5));
}

#[test]
fn the_driver_must_work_on_both_nodes_and_between_them() {
    let plugin = |node: &str| driver_pod(&format!("csi-{node}"), node, "node-driver-registrar");
    let served = World::deadlock().with(plugin("node-1")).with(plugin("node-2")).at(5);
    clear(&served);
    for node in ["node-1", "node-2"] {
        let (unregistered, name) = (json!({"spec": {"drivers": []}}), format!("csi-{node}"));
        blocked(&served.clone().edit("CSINode", node, unregistered), &format!("not registered on {node}"));
        blocked(&served.clone().without("CSINode", node), &format!("not registered on {node}"));
        blocked(&served.clone().edit("Pod", &name, crashing("plugin")), &format!("is failing on {node}"));
        blocked(&served.clone().without("Pod", &name), &format!("is failing on {node}"));
    }
    let attacher = served.clone().with(driver_pod("attacher", "node-2", "csi-attacher"));
    clear(&attacher);
    clear(&attacher.clone().with(super::attach::review(true)));
    blocked(&attacher.clone().with(super::attach::review(false)), "may not patch volumeattachments/status");
    let ignored =
        merged(attachment("logs", "node-3"), json!({"metadata": {"finalizers": null}, "status": {"attached": false}}));
    clear(&attacher.clone().with(ignored.clone()).at(100));
    blocked(&served.clone().with(ignored).at(100), "picks up its other attachments");
    blocked(&attacher.edit("Pod", "attacher", crashing("csi-attacher")), "the attacher");
    blocked(&served.clone().with(merged(attachment("logs", "node-1"), failing_detach())), "fails to detach another");
    clear(&served.with(merged(attachment("logs", "node-2"), failing_detach())));
}

#[test]
fn what_cannot_be_seen_is_named_and_hides_no_fault() {
    let blind = |kind| World::deadlock().blind_to(kind);
    unseen(&blind(Kind::CSINode), "the CSINodes");
    unseen(&blind(Kind::Node), "the nodes");
    unseen(&blind(Kind::PersistentVolume), "the PVs");
    unseen(&World::deadlock().without("CSINode", "node-2").dumped(), "the CSINodes");
    unseen(&blind(Kind::Event), "the new Pod's Events");
    unseen(&World::single_pod_deadlock().blind_to(Kind::VolumeAttachment), "the attachments");
    unseen(&World::single_pod_deadlock().blind_to(Kind::PodCensus), "the room for the new Pod");
    blocked(&blind(Kind::CSINode).edit("Node", "node-2", deleted_at(5)), "being removed");

    let confined = World::deadlock().seeing_only_own_pods();
    unseen(&confined, &format!("the Pods of driver {DRIVER}"));
    let driver = [
        ("a", "node-1", "node-driver-registrar"),
        ("b", "node-2", "node-driver-registrar"),
        ("c", "node-2", "csi-attacher"),
    ];
    clear(&driver.into_iter().fold(confined, |world, (name, node, part)| world.with(driver_pod(name, node, part))));

    let refused = |reasons| {
        let new = owned(unscheduled("new", reasons), "ReplicaSet", "web-2");
        World::single_pod_deadlock().blind_to(Kind::PodCensus).with(new)
    };
    blocked(&refused("2 Insufficient cpu"), "finds no room");
    unseen(&refused("1 Insufficient cpu, 1 ReadWriteOncePod"), "the room for the new Pod");
}

/// A ReadWriteOncePod deadlock in which the new Pod, which has this patch, can only go to node-1.
fn cornered(patch: Value) -> World {
    let world = World::single_pod_deadlock().edit("PersistentVolume", "pv-data", only_where(HOST, "node-1"));
    world.edit("Pod", "new", patch)
}

#[test]
fn an_unscheduled_pod_needs_room_once_the_old_one_is_gone() {
    let filled = |cpu| {
        let world = cornered(requesting("2")).edit("Pod", "old", requesting("2"));
        world.with(merged(bystander("hog", "node-1"), requesting(cpu))).counted()
    };
    clear(&filled("2"));
    blocked(&filled("2001m"), "even without the old one: node-1 has too little free cpu");
    clear(&filled("3").with(volume("data")));
    blocked(&cornered(json!({"spec": {"nodeSelector": {"gpu": "yes"}}})), "no node suits");

    let most = |pods| filled("0").edit("Node", "node-1", json!({"status": {"allocatable": {"pods": pods}}}));
    blocked(&most("1"), "as many Pods as it may");
    clear(&most("2"));
    let port = |port| json!({"spec": {"initContainers": [{"name": "proxy", "ports": [{"hostPort": port}]}]}});
    let beside =
        |other| cornered(port(80)).edit("Pod", "old", port(80)).with(merged(bystander("proxy", "node-1"), port(other)));
    blocked(&beside(80).counted(), "hostPort");
    clear(&beside(81).counted());

    unseen(&cornered(json!({"spec": {"resourceClaims": [{"name": "gpu"}]}})), "the devices that the new Pod claims");
    unseen(&cornered(json!({"status": {"conditions": []}})), "the scheduler's verdict");
}

fn required(kind: &str, app: &str, topology: &str) -> Value {
    let term = json!({"topologyKey": topology, "labelSelector": {"matchLabels": {"app": app}}});
    json!({"spec": {"affinity": {kind: {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}})
}

#[test]
fn an_unscheduled_pod_needs_the_neighbours_that_it_asks_for() {
    let near = |patch, cache: Value| {
        let zone = |world: World, node| world.edit("Node", node, labelled(ZONE, "a"));
        ["node-1", "node-2"].into_iter().fold(cornered(patch), zone).with(cache).counted()
    };
    let (here, there) = (|| bystander("cache", "node-1"), || bystander("cache", "node-2"));
    let seeks = |app, topology| required("podAffinity", app, topology);
    clear(&near(seeks("cache", HOST), here()));
    clear(&near(seeks("cache", ZONE), there()));
    blocked(&near(seeks("cache", HOST), there()), "does not meet its required podAffinity");
    blocked(&near(seeks("db", HOST), here()), "podAffinity");
    blocked(&near(seeks("cache", HOST), merged(here(), deleted_at(5))), "podAffinity");
    clear(&near(seeks("web", HOST), here()));
    blocked(&near(seeks("web", "rack"), here()), "podAffinity");
    blocked(&near(seeks("web", HOST), merged(there(), labelled("app", "web"))), "podAffinity");
    let mut anywhere = seeks("cache", HOST);
    anywhere["spec"]["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"][0]["namespaceSelector"] =
        json!({});
    unseen(&near(anywhere, here()), "an affinity with a namespaceSelector");

    let shuns = |app, topology| required("podAntiAffinity", app, topology);
    blocked(&near(shuns("cache", ZONE), there()), "does not meet its required podAntiAffinity");
    clear(&near(shuns("cache", HOST), there()));
    clear(&near(shuns("web", HOST), here()));
    blocked(&near(json!({}), merged(there(), shuns("web", ZONE))), "keeps it off node-1");
    clear(&near(json!({}), merged(there(), shuns("web", HOST))));

    let spreads = |app: &str, topology: &str| {
        let constraint = json!({"maxSkew": 1, "topologyKey": topology, "labelSelector": {"matchLabels": {"app": app}}});
        json!({"spec": {"topologySpreadConstraints": [constraint]}})
    };
    clear(&near(spreads("web", ZONE), here()));
    blocked(&near(spreads("cache", ZONE), here()), "topologySpreadConstraints");
    blocked(&near(spreads("web", "rack"), here()), "topologySpreadConstraints");
}

#[test]
fn every_node_that_the_scheduler_may_choose_must_be_good() {
    let names: Vec<_> = (1..=20).map(|number| format!("node-{number}")).collect();
    let add = |world: World, name: &String| {
        world.with(node(name)).with(csi_node(name)).with(driver_pod(name, name, "node-driver-registrar"))
    };
    let large = names.iter().fold(World::single_pod_deadlock(), add).counted().at(5);
    clear(&large);
    // In the order of their names, it is the last.
    let failing = json!({"status": {"attached": false, "attachError": {"message": "no"}}});
    for bad in [
        large.clone().edit("Node", "node-9", deleted_at(1)),
        large.clone().edit("CSINode", "node-9", json!({"spec": {"drivers": []}})),
        large.clone().edit("Pod", "node-9", crashing("plugin")),
        large.clone().with(merged(attachment("logs", "node-9"), failing)),
    ] {
        blocked(&bad, "the scheduler may choose node-9");
        clear(&bad.edit("Node", "node-9", json!({"spec": {"unschedulable": true}})));
    }
    let hog =
        |world: World, name: &String| world.with(merged(bystander(&format!("hog-{name}"), name), requesting("4")));
    let full = names.iter().fold(large, hog).edit("Pod", "new", requesting("1")).counted();
    blocked(&full, "no node of the first 8 has a place for the new Pod even without the old one: node-1 ");
    blocked(&names[8..].iter().fold(full, |world, name| world.without("Node", name)), "no node has a place");
}
