use crate::{api::Scope, shared_fate, testing::*};
use serde_json::json;

/// Nodes 1 to 6: zone `a` has the first three, and image `new` the even ones. A Pod fails to mount on each given node.
fn failing_on(nodes: &[u32]) -> World {
    let mut world = World::new();
    for number in 1..=6 {
        let (zone, image) = (if number <= 3 { "a" } else { "b" }, if number % 2 == 0 { "new" } else { "old" });
        let traits = json!({"metadata": {"labels": {"topology.kubernetes.io/zone": zone}}, "status": {"nodeInfo": {"osImage": image}}});
        world = world.with(merged(node(&format!("node-{number}")), traits));
    }
    for (position, node) in nodes.iter().enumerate() {
        let name = format!("app-{position}");
        world = world.with(merged(pod(&name, &format!("node-{node}")), mounting(json!({"csi": {"driver": DRIVER}}))));
        world = world.with(event(&name, "FailedMount", "context deadline exceeded"));
    }
    world
}

fn fate(world: &World) -> Option<(Scope, String)> {
    let verdicts = world.verdicts();
    let fates = shared_fate::among(&world.index(), &verdicts);
    fates.get(&verdicts[0].subject).map(|fate| (fate.scope, fate.name.clone()))
}

#[test]
fn failures_are_traced_to_the_line_that_they_follow() {
    assert_eq!(fate(&failing_on(&[1, 1, 1])), Some((Scope::Node, "node-1".into())));
    assert_eq!(fate(&failing_on(&[1, 2, 3])), Some((Scope::Zone, "a".into())));
    assert_eq!(fate(&failing_on(&[2, 4, 6])), Some((Scope::Image, "new".into())));
    assert_eq!(fate(&failing_on(&[1, 2, 5])), Some((Scope::Driver, DRIVER.into())));
    assert_eq!(fate(&failing_on(&[1, 1, 1, 4, 4, 4])), Some((Scope::Node, "node-1".into())));
}

#[test]
fn few_pods_one_workload_or_no_healthy_peer_show_no_shared_fate() {
    assert_eq!(fate(&failing_on(&[1, 1])), None);
    let replicas = (0..3).fold(failing_on(&[1, 1, 1]), |world, n| {
        world.edit("Pod", &format!("app-{n}"), owned(json!({}), "StatefulSet", "db"))
    });
    assert_eq!(fate(&replicas), None);
    let alone = (2..=6).fold(failing_on(&[1, 1, 1]), |world, n| world.without("Node", &format!("node-{n}")));
    assert_eq!(fate(&alone), None);
}
