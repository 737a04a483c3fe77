//! Faults that hide behind one another, or come together.

use super::{expect, expect_nothing};
use crate::{
    cause::{Cause, Cause::*, Confidence, Outlook},
    kind::Kind,
    testing::*,
    walk::Verdict,
};
use serde_json::{Value, json};

const ZONE: &str = "topology.kubernetes.io/zone";
const THROTTLED: &str = "RequestLimitExceeded: Request limit exceeded";

fn causes(verdict: &Verdict) -> Vec<Cause> {
    verdict.findings().map(|finding| finding.published.cause).collect()
}

fn sidecar(name: &str) -> Value {
    driver_pod("controller", "node-2", name)
}

fn throttled_at(seconds: u64) -> World {
    let error = json!({"status": {"attached": false, "attachError": {"message": THROTTLED, "time": at(seconds)}}});
    World::attached().with(pod("app", "node-1")).edit("VolumeAttachment", "data-node-1", error).at(3000)
}

#[test]
fn an_attacher_that_has_died_is_the_cause_and_not_its_last_error() {
    let dead = merged(sidecar("csi-attacher"), crashing("plugin"));
    let verdict =
        expect(&throttled_at(2800).with(dead.clone()), "app", AttacherNotResponding, &["last answer", "-c plugin"]);
    assert_eq!(verdict.main.outlook, Outlook::NeedsAction);
    expect(&throttled_at(2990).with(dead), "app", ProviderThrottled, &[]);
    expect(&throttled_at(2800).with(sidecar("csi-attacher")), "app", ProviderThrottled, &[]);
}

#[test]
fn an_error_that_nobody_rewrites_is_not_trusted() {
    expect(&throttled_at(2800), "app", ProviderThrottled, &[]);
    expect(&throttled_at(600), "app", AttacherNotResponding, &["stopped retrying"]);
    let alive =
        expect(&throttled_at(600).with(sidecar("csi-attacher")), "app", ProviderThrottled, &["may no longer hold"]);
    assert_eq!(alive.main.published.confidence, Confidence::Possible);
    let skewed = json!({"metadata": {"creationTimestamp": at(2900)}});
    let skewed = throttled_at(600).edit("VolumeAttachment", "data-node-1", skewed);
    assert_eq!(expect(&skewed, "app", ProviderThrottled, &[]).main.published.confidence, Confidence::Possible);
    // A dump may merely be old, unless its own Events go on.
    let dump = throttled_at(600).dumped();
    expect(&dump, "app", ProviderThrottled, &[]);
    let echo = merged(event("app", "FailedAttachVolume", THROTTLED), json!({"lastTimestamp": at(2990)}));
    expect(&dump.with(echo), "app", AttacherNotResponding, &[]);
}

#[test]
fn a_provisioner_that_has_died_is_the_cause_and_not_its_last_error() {
    let failed = event_about("PersistentVolumeClaim", "data", "ProvisioningFailed", THROTTLED);
    let objects = [class("fast", DRIVER, "Immediate"), pending_claim("data"), failed, sidecar("csi-provisioner")];
    let world = objects.into_iter().fold(World::new(), World::with).with(node("node-2"));
    expect(&world, "data", ProviderThrottled, &[]);
    expect(&world.clone().at(5000), "data", ProviderThrottled, &[]);
    let removed = world.clone().without("Pod", "controller");
    expect(&removed, "data", ProviderThrottled, &[]);
    expect(&removed.at(5000), "data", ProvisionerNotResponding, &["Likely", "last answer"]);
    expect(
        &world.edit("Node", "node-2", unready()),
        "data",
        ProvisionerNotResponding,
        &["is on node-2, which is not Ready"],
    );
}

#[test]
fn nothing_clears_by_itself_while_the_attacher_is_down() {
    let waiting = |world: World| world.with(pod("app", "node-2")).with(sidecar("csi-attacher")).at(100);
    let unreachable = World::attached().edit("Node", "node-1", unready());
    let detaching = World::orphan().edit("VolumeAttachment", "data-node-1", deleted_at(90));
    for (world, cause) in [
        (unreachable, VolumeHeldByUnreachableNode),
        (World::orphan(), OrphanedAttachment),
        (detaching, OrphanedAttachment),
    ] {
        let alone = expect(&waiting(world.clone()), "app", cause, &[]);
        assert_eq!((alone.main.outlook, causes(&alone)), (Outlook::ClearsByItself, vec![cause]));
        let both = expect(&waiting(world).edit("Pod", "controller", crashing("plugin")), "app", cause, &[]);
        assert_eq!((both.main.outlook, causes(&both)), (Outlook::NeedsAction, vec![cause, AttacherNotResponding]));
    }
}

#[test]
fn a_held_volume_that_the_attacher_could_not_report_on_names_both() {
    let world =
        World::attached().edit("Node", "node-1", unready()).with(pod("app", "node-2")).with(sidecar("csi-attacher"));
    let with = |allowed| {
        causes(&expect(&world.clone().with(super::attach::review(allowed)), "app", VolumeHeldByUnreachableNode, &[]))
    };
    assert_eq!(with(true), [VolumeHeldByUnreachableNode]);
    assert_eq!(with(false), [VolumeHeldByUnreachableNode, DriverForbidden]);
}

#[test]
fn a_deadlock_onto_a_node_without_the_driver_names_both() {
    assert_eq!(causes(&expect(&World::deadlock(), "new", RollingUpdateDeadlock, &[])), [RollingUpdateDeadlock]);
    let world = World::deadlock().edit("CSINode", "node-2", json!({"spec": {"drivers": []}}));
    let verdict = expect(&world, "new", RollingUpdateDeadlock, &["Do not stop the old Pod"]);
    assert_eq!(causes(&verdict), [RollingUpdateDeadlock, DriverNotOnNode]);
}

/// The volume is in zone a with node-1, and each node has one slot.
fn zoned(refusal: &str) -> World {
    let one_slot = json!({"spec": {"drivers": [{"name": DRIVER, "allocatable": {"count": 1}}]}});
    let world = World::with_volume().with(unscheduled("app", refusal)).edit(
        "PersistentVolume",
        "pv-data",
        only_where(ZONE, "a"),
    );
    [("node-1", "a"), ("node-2", "b")].into_iter().fold(world, |world, (node, zone)| {
        world.edit("Node", node, json!({"metadata": {"labels": {ZONE: zone}}})).edit("CSINode", node, one_slot.clone())
    })
}

fn cordoned() -> Value {
    json!({"spec": {"unschedulable": true}})
}

#[test]
fn a_full_node_counts_only_where_the_volume_can_go() {
    let full_here = zoned("1 node(s) exceed max volume count, 1 node(s) didn't match PersistentVolume's node affinity");
    expect(&full_here.with(attachment("logs", "node-1")), "app", AttachLimitReached, &["Confirmed", "node-1"]);

    let elsewhere = |reason: &str| {
        zoned(&format!("1 node(s) exceed max volume count, 1 {reason}")).with(attachment("logs", "node-2"))
    };
    let closed = elsewhere("node(s) were unschedulable").edit("Node", "node-1", cordoned());
    expect(&closed, "app", TopologyConflict, &["node-1 is cordoned", "kubectl uncordon node-1"]);
    expect(&elsewhere("Insufficient cpu"), "app", TopologyConflict, &["Insufficient cpu"]);
    for kind in [Kind::PersistentVolume, Kind::PersistentVolumeClaim, Kind::Node] {
        let blind = expect(&closed.clone().blind_to(kind), "app", AttachLimitReached, &["not checked"]);
        assert_eq!(blind.main.published.confidence, Confidence::Possible);
    }
    expect(&closed.clone().dumped(), "app", TopologyConflict, &["Confirmed"]);
    expect(&closed.dumped().without("Node", "node-2"), "app", TopologyConflict, &["Possible"]);
    let everywhere = zoned("2 node(s) exceed max volume count").blind_to(Kind::PersistentVolume);
    expect(&everywhere, "app", AttachLimitReached, &["Confirmed"]);
}

#[test]
fn a_missing_claim_does_not_hide_that_another_volume_has_no_node() {
    let world = zoned("persistentvolumeclaim \"logs\" not found").with_second_volume(&["app"], "logs", "node-2");
    let world = world.without("PersistentVolumeClaim", "logs").without("VolumeAttachment", "logs-node-2");
    assert_eq!(causes(&expect(&world, "app", ClaimNotFound, &[])), [ClaimNotFound]);
    let both = expect(&world.edit("Node", "node-1", cordoned()), "app", ClaimNotFound, &[]);
    assert_eq!(causes(&both), [ClaimNotFound, TopologyConflict]);
}

#[test]
fn a_device_is_no_volume() {
    let affinity = "1 node(s) didn't match PersistentVolume's node affinity";
    expect(&zoned(&format!("1 Insufficient cpu, {affinity}")), "app", TopologyConflict, &[]);
    expect_nothing(&zoned(&format!("1 cannot allocate all claims, {affinity}")));
    let mounting = World::attached().with(pod("app", "node-1"));
    expect(&mounting, "app", Unknown, &[]);
    expect_nothing(&mounting.with(event("app", "FailedPrepareDynamicResources", "driver is not registered")));
}

#[test]
fn a_node_name_keeps_a_claim_that_waits_for_its_consumer_from_binding() {
    let world = World::with_volume().with(class("fast", DRIVER, "WaitForFirstConsumer")).with(pending_claim("data"));
    let verdict = expect(&world.clone().with(pod("app", "node-1")), "app", NoMatchingVolume, &["nodeSelector"]);
    assert!(verdict.main.root.is(Kind::Pod));
    expect_nothing(&world.clone().with(pod("app", "node-1")).at(10));
    expect_nothing(&world.with(unscheduled("app", "2 Insufficient cpu")));
}

#[test]
fn a_pv_must_have_the_claims_attributes_class() {
    let gold = json!({"spec": {"volumeAttributesClassName": "gold"}});
    let free = merged(volume("data"), json!({"spec": {"claimRef": null}, "status": {"phase": "Available"}}));
    let with = |claim, pv| World::new().with(merged(pending_claim("data"), claim)).with(merged(free.clone(), pv));
    expect(&with(gold.clone(), json!({})), "data", NoMatchingVolume, &["none, and the claim asks for gold"]);
    expect(&with(json!({}), gold.clone()), "data", NoMatchingVolume, &["gold, and the claim asks for none"]);
    expect_nothing(&with(gold.clone(), gold));
}

#[test]
fn the_newest_of_several_default_classes_is_named_as_such() {
    let default = |name, provisioner, created| {
        let annotations = json!({"storageclass.kubernetes.io/is-default-class": "true"});
        merged(
            class(name, provisioner, "Immediate"),
            json!({"metadata": {"annotations": annotations, "creationTimestamp": at(created)}}),
        )
    };
    let beside = |created| {
        World::with_volume()
            .with(pending_claim("data"))
            .with(default("fast", DRIVER, 5))
            .with(default("local", "local", created))
    };
    let verdict = expect(&beside(1), "data", ProvisionerNotResponding, &["beside local", "is-default-class-"]);
    assert!(verdict.main.root.is(Kind::StorageClass));
    let installed =
        expect(&beside(1).with(sidecar("csi-provisioner")), "data", ProvisionerNotResponding, &["beside local"]);
    assert!(!super::text(&installed).contains("is-default-class-"));
    assert!(!super::text(&expect(&beside(9), "data", ProvisionerNotResponding, &[])).contains("default"));
}

#[test]
fn notices_that_a_call_still_runs_come_later_and_hide_nothing() {
    let failed = |error: &str, first, last| {
        let event =
            event("app", "FailedMount", &format!("MountVolume.MountDevice failed for volume \"pv-data\" : {error}"));
        merged(event, json!({"firstTimestamp": at(first), "lastTimestamp": at(last)}))
    };
    let world = World::attached().with(pod("app", "node-1")).with(failed(
        "UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY",
        10,
        20,
    ));
    expect(
        &world.clone().with(failed("rpc error: code = Aborted desc = try again", 30, 1100)),
        "app",
        FilesystemCorrupt,
        &["later: "],
    );
    expect(
        &world.with(failed("rpc error: code = Internal desc = try again", 30, 1100)),
        "app",
        Unknown,
        &["earlier: "],
    );
}

#[test]
fn provider_commands_take_the_machine_and_the_region_from_the_provider_id() {
    let azure = "azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute";
    for (id, command) in [
        ("aws:///us-west-2-lax-1a/i-0a", "aws ec2 describe-instances --instance-ids i-0a --region us-west-2\""),
        ("aws:///us-gov-west-1b/i-0a", "--region us-gov-west-1\""),
        ("gce://p/z/vm", "gcloud compute instances describe vm --zone z --project p"),
        (
            &format!("{azure}/virtualMachineScaleSets/set/virtualMachines/2"),
            "--subscription s -g g -n set --instance-id 2",
        ),
        (&format!("{azure}/virtualMachines/vm"), "az vm get-instance-view --ids /subscriptions/s/"),
        ("openstack:///5f0c", "openstack server show 5f0c"),
        ("hcloud://$(reboot)", "hcloud server describe '$(reboot)'"),
    ] {
        let dead = World::deadlock().edit("Node", "node-1", merged(unready(), json!({"spec": {"providerID": id}})));
        expect(&dead, "new", VolumeHeldByUnreachableNode, &[command]);
    }
    let lost = json!({"status": {"attachError": {"message": "InvalidVolume.NotFound: The volume does not exist"}}});
    let world = throttled_at(2990).edit("VolumeAttachment", "data-node-1", lost);
    expect(&world, "app", DiskNotFound, &["--volume-ids vol-data\""]);
    let world = world.edit("Node", "node-2", json!({"spec": {"providerID": "aws:///eu-west-1a/i-0b"}}));
    expect(&world, "app", DiskNotFound, &["--volume-ids vol-data --region eu-west-1\""]);
}

#[test]
fn argo_cd_is_known_by_its_label_only_where_it_has_written() {
    let manager = |label: &str, writer: &str| {
        let metadata =
            json!({"labels": {label: "shop-prod"}, "managedFields": [{"manager": writer, "operation": "Update"}]});
        let world = World::deadlock().edit("Deployment", "web", json!({"metadata": metadata}));
        world.verdict("new").unwrap().workload.unwrap().managed_by
    };
    assert_eq!(manager("app.kubernetes.io/instance", "argocd-controller").as_deref(), Some("ArgoCD"));
    assert_eq!(manager("argocd.argoproj.io/instance", "kubectl").as_deref(), Some("ArgoCD"));
    assert_eq!(manager("app.kubernetes.io/instance", "kubectl"), None);
    assert_eq!(manager("app.kubernetes.io/name", "argocd-controller"), None);
}

#[test]
fn the_schedulers_word_alone_does_not_tell_a_deadlock_from_another_holder() {
    let refusal = "2 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode";
    let world = World::single_pod_deadlock().with(owned(unscheduled("new", refusal), "ReplicaSet", "web-2"));
    expect(&world, "new", RollingUpdateDeadlock, &["Confirmed"]);
    let blind = expect(&world.blind_to(Kind::PersistentVolumeClaim), "new", VolumeHeldByOtherPod, &[]);
    assert_eq!(blind.main.published.confidence, Confidence::Possible);
}

#[test]
fn hiding_a_kind_weakens_an_answer_and_does_not_change_it() {
    let echo = |error: &str| {
        event("app", "FailedAttachVolume", &format!("AttachVolume.Attach failed for volume \"pv-data\" : {error}"))
    };
    let elsewhere = json!({"status": {"attached": false, "attachError": {"message": "VolumeInUse: already attached to an instance"}}});
    let waiting = |world: World| {
        let refused = merged(attachment("data", "node-2"), elsewhere.clone());
        let world =
            world.edit("VolumeAttachment", "data-node-1", failing_detach()).with(refused).with(pod("app", "node-2"));
        world.with(echo("VolumeInUse: already attached to an instance"))
    };
    let evicted = owned(merged(merged(running("old", "node-1"), deleted_at(30)), unready_since(5)), "Job", "one");
    let dead = World::attached().edit("Node", "node-1", unready()).with(evicted).with(owned(
        pod("app", "node-2"),
        "Job",
        "one",
    ));
    let crashed = throttled_at(2000).with(merged(sidecar("csi-attacher"), crashing("plugin"))).with(echo(THROTTLED));
    for (world, cause) in [
        (waiting(World::orphan()), OrphanedAttachment),
        (waiting(World::attached()), DetachStuck),
        (dead, VolumeHeldByUnreachableNode),
        (crashed.clone().with_second_volume(&["app"], "logs", "node-1"), AttacherNotResponding),
        (crashed, AttacherNotResponding),
    ] {
        expect(&world, "app", cause, &[]);
        for kind in Kind::CORE.iter().filter(|kind| **kind != Kind::Pod) {
            for finding in world.clone().blind_to(*kind).verdicts().iter().flat_map(Verdict::findings) {
                let found = &finding.published;
                assert!(
                    found.cause == cause || found.confidence == Confidence::Possible,
                    "{cause} without {kind}: {found:?}"
                );
            }
        }
    }
    // With all in sight, the same errors are firm.
    let unknown_machine =
        World::with_volume().with(pod("app", "node-2")).with(merged(attachment("data", "node-2"), elsewhere));
    expect(&unknown_machine, "app", DiskAttachedElsewhere, &["Likely"]);
    let alive = throttled_at(2990).with(sidecar("csi-attacher")).with(echo(THROTTLED)).blind_to(Kind::VolumeAttachment);
    expect(&alive, "app", ProviderThrottled, &["Likely"]);
    expect(&World::deadlock().blind_to(Kind::Node), "new", RollingUpdateDeadlock, &["Confirmed"]);
}
