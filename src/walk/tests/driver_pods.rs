//! Whose Pods are the driver's, and when it is failing.

use super::expect;
use crate::{
    cause::Cause::*,
    facts::{View, driver},
    kind::Kind,
    model::{Name, Role},
    testing::*,
};
use serde_json::{Value, json};

/// Nothing about it is well known.
const GRANITE: &str = "granite.csi.example.com";

fn controller(name: &str, node: &str, plugin: Value) -> Value {
    let plugin = merged(json!({"name": "plugin", "image": "example.com:5000/granite:2"}), plugin);
    let containers = json!([{"name": "csi-attacher"}, {"name": "syncer"}, plugin]);
    merged(
        owned(driver_pod(name, node, "csi-attacher"), "ReplicaSet", "controller"),
        json!({"spec": {"containers": containers}}),
    )
}

fn stating(driver: &str) -> Value {
    json!({"args": [format!("--drivername={driver}")]})
}

fn node_plugin(node: &str, driver: &str, image: &str) -> Value {
    let containers = json!([{"name": "plugin", "image": image}, {"name": "node-driver-registrar"}]);
    let volumes = json!([{"name": "socket", "hostPath": {"path": format!("/var/lib/kubelet/plugins/{driver}/")}}]);
    merged(
        driver_pod(driver, node, "node-driver-registrar"),
        json!({"spec": {"containers": containers, "volumes": volumes}}),
    )
}

fn lease(holder: &str, renewed: u64) -> Value {
    let spec = json!({"holderIdentity": holder, "renewTime": at(renewed), "leaseDurationSeconds": 15});
    let body = json!({"metadata": {"namespace": "kube-system"}, "spec": spec});
    object("Lease", "external-attacher-leader-granite-csi-example-com", body)
}

/// These containers crash, and the others run.
fn down(pod: Value, names: &[&str]) -> Value {
    let status = |container: &Value| match names.iter().any(|name| container["name"] == *name) {
        true => json!({"name": container["name"], "state": {"waiting": {"reason": "CrashLoopBackOff"}}}),
        false => json!({"name": container["name"], "state": {"running": {}}}),
    };
    let statuses: Vec<_> = pod["spec"]["containers"].as_array().unwrap().iter().map(status).collect();
    merged(pod, json!({"status": {"containerStatuses": statuses}}))
}

fn world(objects: impl IntoIterator<Item = Value>) -> World {
    objects.into_iter().fold(World::with_volume(), World::with)
}

/// Whether the attacher is failing, and the container to look at.
fn attacher(world: &World) -> (bool, Option<String>) {
    let index = world.index();
    let health = driver::controller(&View::new(&index, world.now, STUCK_AFTER), &Name::new(GRANITE), Role::Attacher);
    (health.is_failing(), health.focus.as_ref().map(|it| format!("{}/{}", it.pod.name, it.container)))
}

fn failing(focus: &str) -> (bool, Option<String>) {
    (true, Some(focus.into()))
}

fn well(focus: &str) -> (bool, Option<String>) {
    (false, Some(focus.into()))
}

#[test]
fn a_flag_or_a_variable_ties_a_pod_to_the_driver_that_it_names_and_to_no_other() {
    let forms = |name: &str| {
        [
            stating(name),
            json!({"command": ["/driver", "--provisioner-name", name]}),
            json!({"args": ["-driver-name=$(DRIVER_NAME)"], "env": [{"name": "DRIVER_NAME", "value": name}]}),
            json!({"env": [{"name": "TOKEN", "valueFrom": {}}, {"name": "PROVISIONER_NAME", "value": name}]}),
        ]
    };
    for (own, other) in forms(GRANITE).into_iter().zip(forms("granite.example.org")) {
        assert_eq!(attacher(&world([controller("a", "node-1", own)])), well("a/csi-attacher"));
        assert_eq!(attacher(&world([controller("a", "node-1", other), lease("a", 1199)])), (false, None));
    }
}

#[test]
fn a_word_of_its_name_or_being_alone_ties_no_pod_to_a_driver() {
    let crashing = down(controller("granite-controller", "node-1", json!({})), &["plugin"]);
    let alone = world([crashing, object("CSIDriver", GRANITE, json!({}))]).without("CSIDriver", DRIVER);
    assert_eq!(attacher(&alone), (false, None));
}

#[test]
fn a_controller_has_its_node_plugins_image_unless_another_driver_has_it_too() {
    let served =
        world([controller("a", "node-1", json!({})), node_plugin("node-1", GRANITE, "example.com:5000/granite:1")]);
    assert_eq!(attacher(&served), well("a/csi-attacher"));
    let shared = served.with(node_plugin("node-1", "basalt.csi.example.com", "example.com:5000/granite:1"));
    assert_eq!(attacher(&shared), (false, None));
}

#[test]
fn a_lease_names_a_node_only_for_one_controller_on_the_hosts_network() {
    let on_host = |pod| merged(pod, json!({"spec": {"hostNetwork": true}}));
    let (own, held) = (controller("a", "node-1", json!({})), lease("node-1", 1199));
    assert_eq!(attacher(&world([own.clone(), held.clone()])), (false, None));
    assert_eq!(attacher(&world([on_host(own.clone()), held.clone()])), well("a/csi-attacher"));
    let neighbour = owned(controller("b", "node-1", json!({})), "ReplicaSet", "other");
    assert_eq!(attacher(&world([on_host(own), on_host(neighbour), held])), (false, None));
}

#[test]
fn only_the_leader_and_the_containers_that_it_needs_are_judged() {
    let replica = |name, names: &[&str]| down(controller(name, "node-1", stating(GRANITE)), names);
    let pair = |first: &[&str], second: &[&str]| world([replica("a", first), replica("b", second), lease("b", 1199)]);
    let all = ["csi-attacher", "syncer", "plugin"];
    assert_eq!(attacher(&pair(&all, &["syncer"])), well("b/csi-attacher"));
    // Its sidecar keeps the Lease, so the standby never takes over.
    assert_eq!(attacher(&pair(&[], &["plugin"])), failing("b/plugin"));
    assert_eq!(attacher(&pair(&[], &all)), well("a/csi-attacher"));
    assert_eq!(attacher(&pair(&all, &all)), failing("a/plugin"));
    assert_eq!(attacher(&pair(&["csi-attacher"], &["csi-attacher"])), failing("a/csi-attacher"));
}

#[test]
fn a_pending_standby_says_nothing_while_someone_leads() {
    let pending = json!({"spec": {"nodeName": null}, "status": {"phase": "Pending", "containerStatuses": null}});
    let standby = merged(controller("a", "", stating(GRANITE)), pending);
    assert_eq!(
        attacher(&world([standby.clone(), controller("b", "node-1", stating(GRANITE))])),
        well("b/csi-attacher")
    );
    assert_eq!(attacher(&world([standby.clone(), lease("b", 1199)]).dumped()), (false, None));
    assert_eq!(attacher(&world([standby, lease("b", 100)]).dumped()), failing("a/plugin"));
}

#[test]
fn a_controller_on_a_dead_node_is_down_whatever_it_last_reported() {
    let dead = world([controller("a", "node-1", stating(GRANITE))]).edit("Node", "node-1", unready());
    assert!(attacher(&dead).0);
    assert!(!attacher(&dead.clone().blind_to(Kind::Node)).0);
    assert_eq!(attacher(&dead.with(controller("b", "node-2", stating(GRANITE)))), well("b/csi-attacher"));
}

#[test]
fn a_sidecar_with_no_driver_beside_it_depends_on_its_nodes_plugin() {
    let sidecar =
        merged(controller("a", "node-1", json!({})), json!({"spec": {"containers": [{"name": "csi-attacher"}]}}));
    let with_plugin = |plugin| world([sidecar.clone(), lease("a", 1199), plugin]);
    let plugin = node_plugin("node-1", GRANITE, "granite");
    assert_eq!(attacher(&with_plugin(plugin.clone())), well("a/csi-attacher"));
    assert_eq!(attacher(&with_plugin(down(plugin, &["plugin"]))), failing(&format!("{GRANITE}/plugin")));
}

#[test]
fn a_registered_plugin_needs_its_driver_and_not_its_registrar() {
    let waiting = World::attached().with(pod("app", "node-1"));
    let with_down = |name| waiting.clone().with(down(node_plugin("node-1", DRIVER, "ebs"), &[name]));
    expect(&with_down("plugin"), "app", DriverNotOnNode, &["is not running", "-c plugin"]);
    expect(&with_down("node-driver-registrar"), "app", Unknown, &[]);
    let anothers =
        waiting.clone().with(down(node_plugin("node-1", "ebs.example.com", "aws-ebs-csi-driver"), &["plugin"]));
    assert!(!super::text(&expect(&anothers, "app", Unknown, &[])).contains("CrashLoopBackOff"));
}

#[test]
fn a_controller_that_the_provider_runs_is_not_searched_for() {
    for (driver, label, host) in [
        ("disk.csi.azure.com", "kubernetes.azure.com/cluster", "AKS"),
        ("pd.csi.storage.gke.io", "cloud.google.com/gke-nodepool", "GKE"),
    ] {
        let silent = json!({"spec": {"attacher": driver}, "status": {"attached": false}});
        let own = World::attached().with(pod("app", "node-1")).edit("VolumeAttachment", "data-node-1", silent);
        expect(&own, "app", AttacherNotResponding, &["grep", "volumeattachments/status"]);
        let hosted = own.edit("Node", "node-2", json!({"metadata": {"labels": {label: "one"}}}));
        let text = super::text(&expect(&hosted, "app", AttacherNotResponding, &[&format!("run by {host}")]));
        assert!(!text.contains("grep") && !text.contains("volumeattachments/status"), "{text}");
        let installed = hosted.with(controller("a", "node-1", stating(driver)));
        expect(&installed, "app", AttacherNotResponding, &["kubectl logs"]);
    }
}

#[test]
fn a_standby_does_not_stand_in_a_repairs_way_but_a_pod_that_may_be_the_leader_does() {
    let obstacle = |objects: &[Value]| {
        let world = objects.iter().cloned().fold(World::deadlock(), World::with);
        world.verdict("new").unwrap().main.deadlock.unwrap().obstacle.map(|it| it.to_string())
    };
    let replica = |name, names: &[&str]| down(controller(name, "node-1", stating(DRIVER)), names);
    assert_eq!(obstacle(&[replica("a", &["syncer"]), replica("b", &["csi-attacher", "plugin"])]), None);
    assert!(obstacle(&[replica("a", &[]), replica("b", &["plugin"])]).unwrap().contains("could not be checked"));
    let stray = controller("c", "node-1", json!({}));
    assert_eq!(obstacle(std::slice::from_ref(&stray)), None);
    assert!(obstacle(&[down(stray, &["plugin"])]).unwrap().contains("could not be checked"));
}
