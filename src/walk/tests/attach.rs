use super::{expect, expect_nothing};
use crate::{
    cause::{Cause::*, Confidence, Stage},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

fn attaching(patch: Value) -> World {
    let unattached = merged(attachment("data", "node-1"), json!({"status": {"attached": false}}));
    World::with_volume().with(pod("app", "node-1")).with(merged(unattached, patch))
}

fn with_attacher() -> World {
    attaching(json!({})).with(owned(driver_pod("controller-x", "node-2", "csi-attacher"), "StatefulSet", "controller"))
}

pub(super) fn review(allowed: bool) -> Value {
    let attributes = json!({"verb": "patch", "resource": "volumeattachments", "subresource": "status"});
    let spec = json!({"user": "system:serviceaccount:kube-system:ebs", "resourceAttributes": attributes});
    object("SubjectAccessReview", "", json!({"spec": spec, "status": {"allowed": allowed}}))
}

fn failed_attach(error: &str, last: u64) -> Value {
    let event =
        event("app", "FailedAttachVolume", &format!("AttachVolume.Attach failed for volume \"pv-data\" : {error}"));
    merged(event, json!({"firstTimestamp": at(last), "lastTimestamp": at(last)}))
}

#[test]
fn silence_tells_an_attacher_that_never_came_from_one_that_cannot_report() {
    let absent = attaching(json!({"metadata": {"finalizers": null}}));
    assert!(
        !super::text(&expect(&absent, "app", AttacherNotResponding, &["No attacher"]))
            .contains("volumeattachments/status")
    );
    expect(&attaching(json!({})), "app", AttacherNotResponding, &["never reported back", "volumeattachments/status"]);
    expect_nothing(&absent.at(30));
}

#[test]
fn an_inline_in_tree_disk_is_followed_through_migration() {
    let source =
        json!({"persistentVolumeName": null, "inlineVolumeSpec": {"csi": {"driver": DRIVER, "volumeHandle": "vol-9"}}});
    let inline = mounting(json!({"awsElasticBlockStore": {"volumeID": "aws://zone-a/vol-9"}}));
    let world = attaching(json!({"spec": {"source": source}})).edit("Pod", "app", inline);
    expect(&world, "app", AttacherNotResponding, &["volume data"]);
}

#[test]
fn only_the_api_server_can_confirm_a_missing_permission() {
    expect(
        &with_attacher(),
        "app",
        AttacherNotResponding,
        &["Possible", "kubectl auth can-i", "system:serviceaccount:kube-system:ebs"],
    );
    expect(&with_attacher().with(review(true)), "app", AttacherNotResponding, &["Likely", "may patch"]);
    let verdict = expect(
        &with_attacher().with(review(false)),
        "app",
        DriverForbidden,
        &["kube-system/ebs", "verbs: [\\\"patch\\\"]"],
    );
    assert_eq!(verdict.main.published.confidence, Confidence::Confirmed);
}

#[test]
fn another_drivers_attacher_is_left_out_of_it() {
    let containers = json!([{"name": "plugin", "image": "openebs/zfs:1"}, {"name": "csi-attacher"}]);
    let world = with_attacher().edit("Pod", "controller-x", json!({"spec": {"containers": containers}}));
    let world = world.with(object("CSIDriver", "zfs.csi.openebs.io", json!({}))).with(review(false));
    assert!(!super::text(&expect(&world, "app", AttacherNotResponding, &[])).contains("kubectl logs"));
}

#[test]
fn a_crashing_sidecar_and_a_stale_leader_are_reported_without_naming_the_pod() {
    let healthy = super::text(&expect(
        &with_attacher(),
        "app",
        AttacherNotResponding,
        &["-l app=csi-attacher -c csi-attacher --since=15m"],
    ));
    let lease = |renewed| {
        let body = json!({"metadata": {"namespace": "kube-system"}, "spec": {"renewTime": at(renewed), "leaseDurationSeconds": 15}});
        object("Lease", "external-attacher-leader-ebs-csi-aws-com", body)
    };
    assert_eq!(super::text(&with_attacher().with(lease(1195)).verdict("app").unwrap()), healthy);
    expect(&with_attacher().with(lease(300)), "app", AttacherNotResponding, &["stopped renewing"]);

    let crashing = json!({"status": {"containerStatuses": [{"name": "plugin", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}]}});
    let world = with_attacher().edit("Pod", "controller-x", crashing);
    let verdict =
        expect(&world, "app", AttacherNotResponding, &["container plugin is in CrashLoopBackOff", "-c plugin"]);
    assert!(!super::text(&verdict).contains("controller-x"));
}

#[test]
fn a_node_that_lacks_the_plugin_of_its_peers_is_told_so() {
    let plugin = owned(driver_pod("ebs-node-x", "node-2", "node-driver-registrar"), "DaemonSet", "ebs-node");
    let world = World::attached().with(pod("app", "node-1")).with(plugin).edit(
        "CSINode",
        "node-1",
        json!({"spec": {"drivers": []}}),
    );
    expect(
        &world,
        "app",
        DriverNotOnNode,
        &["which other nodes have", "has no Pod on node-1", "describe daemonset ebs-node"],
    );
    expect_nothing(&world.at(30));
}

#[test]
fn the_latest_specific_error_decides_and_the_others_are_a_timeline() {
    let multi_attach = event(
        "app",
        "FailedAttachVolume",
        "Multi-Attach error for volume \"pv-data\" Volume is already used by pod(s) x",
    );
    let world = attaching(json!({}))
        .with(multi_attach)
        .with(failed_attach("RequestLimitExceeded: Request limit exceeded", 100))
        .with(failed_attach("InvalidVolume.NotFound: The volume does not exist", 200))
        .with(failed_attach("rpc error: code = DeadlineExceeded desc = context deadline exceeded", 300));
    expect(&world, "app", DiskNotFound, &["earlier: RequestLimitExceeded"]);
    // An attachment made since has left those errors behind.
    let anew = world.edit("VolumeAttachment", "data-node-1", json!({"metadata": {"creationTimestamp": at(400)}}));
    expect(&anew, "app", AttacherNotResponding, &[]);
}

#[test]
fn an_error_that_nothing_explains_is_unknown_and_quoted() {
    let world = attaching(
        json!({"status": {"attachError": {"message": "rpc error: code = Internal desc = the flux is askew"}}}),
    );
    assert_eq!(expect(&world, "app", Unknown, &["the flux is askew"]).main.published.stage, Stage::Attach);
}

#[test]
fn an_error_that_hides_the_cause_is_still_an_answer() {
    let backoff = "ControllerPublish not permitted on node \"node-1\" due to backoff condition";
    let world = attaching(json!({"status": {"attachError": {"message": backoff}}}));
    expect(&world, "app", Unknown, &["backoff condition"]);
}

#[test]
fn retries_of_one_fault_give_one_status() {
    let status = |id: &str, time| {
        let error =
            json!({"message": format!("UnauthorizedOperation: status code: 403, request id: {id}"), "time": at(time)});
        super::text(&attaching(json!({"status": {"attachError": error}})).at(time).verdict("app").unwrap())
    };
    assert_eq!(
        status("0e357584-35d7-449c-a456-30c7f813d064", 100),
        status("d7524a55-c64f-46a4-9c70-cb484199db21", 900)
    );
}

#[test]
fn an_error_and_the_event_that_repeats_it_give_one_status_whichever_is_later() {
    let error = "rpc error: code = Internal desc = RequestLimitExceeded";
    let world = attaching(json!({"status": {"attachError": {"message": error, "time": at(500)}}}));
    let status = |world: World| super::text(&world.verdict("app").unwrap());
    assert_eq!(status(world.clone().with(failed_attach(error, 400))), status(world.clone()));
    assert_eq!(status(world.clone().with(failed_attach(error, 600))), status(world));
}

#[test]
fn a_vague_error_on_a_full_node_is_the_attach_limit() {
    let world = attaching(json!({"status": {"attachError": {"message": "the flux is askew"}}}))
        .with(attachment("logs", "node-1"));
    let limited = |count| {
        world.clone().edit(
            "CSINode",
            "node-1",
            json!({"spec": {"drivers": [{"name": DRIVER, "allocatable": {"count": count}}]}}),
        )
    };
    expect(&limited(1), "app", AttachLimitReached, &[]);
    expect(&limited(2), "app", Unknown, &[]);
}

#[test]
fn a_missing_attachment_means_nothing_where_attachments_are_unknown() {
    let world = World::with_volume().with(pod("app", "node-1"));
    expect(&world, "app", Unknown, &["has not asked"]);
    expect_nothing(&world.blind_to(Kind::VolumeAttachment).blind_to(Kind::Event));
}

#[test]
fn in_a_dump_a_multi_attach_error_that_is_newer_than_the_attachment_outweighs_its_silence() {
    let error = r#"Multi-Attach error for volume "pv-data" Volume is already used by pod(s) x"#;
    let untaken = attaching(json!({"metadata": {"finalizers": null}})).with(event("app", "FailedAttachVolume", error));
    let held = expect(&untaken.clone().dumped(), "app", VolumeHeldByOtherPod, &["Multi-Attach"]);
    assert_eq!(held.main.published.confidence, Confidence::Possible);
    let attachment =
        |patch| untaken.clone().dumped().edit("VolumeAttachment", "data-node-1", json!({"metadata": patch}));
    let down = merged(driver_pod("controller", "node-2", "csi-attacher"), crashing("csi-attacher"));
    for world in [
        untaken.clone(),
        untaken.clone().dumped().with(down),
        attachment(json!({"creationTimestamp": at(1110)})),
        attachment(json!({"finalizers": [FINALIZER]})),
    ] {
        expect(&world, "app", AttacherNotResponding, &[]);
    }
}
