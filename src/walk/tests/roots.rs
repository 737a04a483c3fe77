use crate::{api::Scope, shared_fate, testing::*};
use serde_json::{Value, json};
use std::collections::HashSet;

const OF_NODE: &str = "context deadline exceeded";
const OF_DRIVER: &str = "RequestLimitExceeded: Request limit exceeded";
const OF_WORKLOAD: &str = "hostPath type check failed: /srv is not a directory";

/// Nodes 1 to 6: zone `a` has the first three, and image `new` the even ones. A Pod fails to mount on each given node.
fn failing_on(nodes: &[u32], error: &str) -> World {
    let mut world = World::new();
    for number in 1..=6 {
        let (zone, image) = (if number <= 3 { "a" } else { "b" }, if number % 2 == 0 { "new" } else { "old" });
        let traits = json!({"metadata": {"labels": {"topology.kubernetes.io/zone": zone}}, "status": {"nodeInfo": {"osImage": image}}});
        world = world.with(merged(node(&format!("node-{number}")), traits));
    }
    let source =
        if error == OF_WORKLOAD { json!({"hostPath": {"path": "/srv"}}) } else { json!({"csi": {"driver": DRIVER}}) };
    for (position, node) in nodes.iter().enumerate() {
        let name = format!("app-{position}");
        world = world.with(merged(pod(&name, &format!("node-{node}")), mounting(source.clone())));
        world = world.with(event(&name, "FailedMount", error));
    }
    world
}

fn fate(world: &World) -> Option<(Scope, String)> {
    let verdicts = world.verdicts();
    let fates = shared_fate::among(&world.index(), &verdicts);
    fates.get(&verdicts[0].subject).map(|fate| (fate.scope, fate.name.clone()))
}

fn incidents(world: &World) -> usize {
    world.verdicts().iter().map(|verdict| verdict.incident()).collect::<HashSet<_>>().len()
}

fn root(world: &World, subject: &str) -> String {
    let status = world.verdict(subject).unwrap().status(None);
    assert_eq!(status.root, status.findings[0].root);
    let root = status.root.unwrap();
    format!("{} {}", root.kind, root.key())
}

#[test]
fn each_finding_names_where_its_fix_goes() {
    assert_eq!(root(&World::deadlock(), "new"), "Deployment shop/web");
    assert_eq!(root(&World::deadlock().edit("Node", "node-1", unready()), "new"), "Node node-1");
    assert_eq!(root(&World::orphan(), "data-node-1"), "Node node-1");
    assert_eq!(root(&World::new().with(unscheduled("app", "")), "app"), "PersistentVolumeClaim shop/data");
    assert_eq!(root(&failing_on(&[1], OF_WORKLOAD), "app-0"), "Pod shop/app-0");
    let full = |world: World| {
        world.with(event("app", "FailedMount", "mkdir /var/lib/kubelet/pods/x: no space left on device"))
    };
    let mounting_claim = World::attached().with(pod("app", "node-1"));
    assert_eq!(root(&full(mounting_claim.clone()), "app"), "PersistentVolumeClaim shop/data");
    assert_eq!(root(&full(mounting_claim.edit("Pod", "app", mounting(json!({"emptyDir": {}})))), "app"), "Node node-1");
    let pending = World::new().with(pending_claim("data"));
    assert_eq!(root(&pending, "data"), "StorageClass fast");
    assert_eq!(root(&pending.clone().with(class("fast", DRIVER, "Immediate")), "data"), format!("CSIDriver {DRIVER}"));
    assert_eq!(root(&pending.with(class("fast", "rancher.io/local-path", "Immediate")), "data"), "StorageClass fast");
    let left_over = World::new().with(merged(volume("data"), released("Delete")));
    assert_eq!(root(&left_over, "pv-data"), "PersistentVolume pv-data");
}

#[test]
fn a_driver_that_no_node_has_is_the_root_and_not_each_node() {
    let lacking = |world: World, node| world.edit("CSINode", node, json!({"spec": {"drivers": []}}));
    let world = lacking(World::attached().with(pod("app", "node-1")), "node-1");
    assert_eq!(root(&world, "app"), "Node node-1");
    assert_eq!(root(&lacking(world, "node-2"), "app"), format!("CSIDriver {DRIVER}"));
}

#[test]
fn an_attachment_and_the_pod_that_waits_for_it_are_one_incident() {
    let world = World::attached().with(pod("app", "node-2")).edit("VolumeAttachment", "data-node-1", failing_detach());
    assert_eq!((world.verdicts().len(), incidents(&world)), (2, 1));
    let world = World::orphan().with(pod("app", "node-2"));
    assert_eq!((world.verdicts().len(), incidents(&world)), (2, 1));
}

#[test]
fn like_faults_with_different_roots_stay_apart_whatever_their_nodes_share() {
    for error in [OF_NODE, OF_WORKLOAD] {
        let world = failing_on(&[1, 2, 3], error);
        assert_eq!((incidents(&world), fate(&world)), (3, None));
    }
    assert_eq!(fate(&failing_on(&[1, 1, 1], OF_WORKLOAD)), None);
    assert_eq!(incidents(&failing_on(&[1, 1, 1, 4, 4, 4], OF_NODE)), 2);
}

#[test]
fn a_shared_fate_follows_from_the_incident() {
    assert_eq!(fate(&failing_on(&[1, 1, 1], OF_NODE)), Some((Scope::Node, "node-1".into())));
    assert_eq!(fate(&failing_on(&[1, 1, 1, 4, 4, 4], OF_NODE)), Some((Scope::Node, "node-1".into())));
    assert_eq!(fate(&failing_on(&[1, 2, 5], OF_DRIVER)), Some((Scope::Driver, DRIVER.into())));
    assert_eq!(fate(&failing_on(&[1, 1, 1], OF_DRIVER)), Some((Scope::Driver, DRIVER.into())));
    assert_eq!(fate(&failing_on(&[1, 2, 3], OF_DRIVER)), Some((Scope::Zone, "a".into())));
    assert_eq!(fate(&failing_on(&[2, 4, 6], OF_DRIVER)), Some((Scope::Image, "new".into())));
}

#[test]
fn a_zone_is_named_only_beside_another_that_is_well() {
    let down = |world: World, number| world.edit("Node", &format!("node-{number}"), unready());
    assert_eq!(fate(&(4..=6).fold(failing_on(&[1, 2, 3], OF_DRIVER), down)), Some((Scope::Driver, DRIVER.into())));
}

#[test]
fn few_pods_or_one_workload_show_no_shared_fate() {
    assert_eq!(fate(&failing_on(&[1, 1], OF_NODE)), None);
    let replica: Value = owned(json!({}), "StatefulSet", "db");
    let replicas =
        (0..3).fold(failing_on(&[1, 1, 1], OF_NODE), |it, n| it.edit("Pod", &format!("app-{n}"), replica.clone()));
    assert_eq!((incidents(&replicas), fate(&replicas)), (1, None));
}
