use super::{expect, expect_nothing, text};
use crate::{
    cause::{Cause::*, Confidence, Outlook, Risk, Stage},
    kind::Kind,
    model::{Decoder, Extra},
    testing::*,
    walk::Verdict,
};
use serde_json::{Value, json};

const CLAIM: &str = "PersistentVolumeClaim";
const TOO_LARGE: &str =
    "rpc error: code = OutOfRange desc = required (20Gi) can not exceed maximum supported volume size";
const RESIZE2FS: &str = "rpc error: code = Internal desc = resize2fs: Permission denied to resize filesystem";
const IN_USE: &str = "rpc error: code = FailedPrecondition desc = volume is attached";

/// Pod `app` of Deployment `web` runs on claim `data`, which has 10Gi and has asked for 20Gi since 100 s.
fn asked() -> World {
    let request = json!({"time": at(100), "fieldsV1": {"f:spec": {"f:resources": {"f:requests": {"f:storage": {}}}}}});
    let status = json!({"time": at(1199), "fieldsV1": {"f:status": {"f:capacity": {"f:storage": {}}}}});
    let growing = json!({
        "metadata": {"managedFields": [request, status]},
        "spec": {"resources": {"requests": {"storage": "20Gi"}}},
        "status": {"capacity": {"storage": "10Gi"}},
    });
    World::attached()
        .with(merged(class("fast", DRIVER, "Immediate"), json!({"allowVolumeExpansion": true})))
        .with(owned(running("app", "node-1"), "ReplicaSet", "web-1"))
        .with(replica_set(1, 1))
        .edit(CLAIM, "data", growing)
}

fn in_state(state: &str, conditions: &[(&str, &str)]) -> World {
    let condition = |(kind, message): &(&str, &str)| json!({"type": kind, "status": "True", "message": message, "lastTransitionTime": at(110)});
    let status = json!({
        "allocatedResources": {"storage": "20Gi"},
        "allocatedResourceStatuses": (!state.is_empty()).then(|| json!({"storage": state})),
        "conditions": Vec::from_iter([("Resizing", "")].iter().chain(conditions).map(condition)),
    });
    asked().edit(CLAIM, "data", json!({"status": status}))
}

fn refused(error: &str) -> World {
    in_state("ControllerResizeInProgress", &[("ControllerResizeError", &format!("failed to expand pvc with {error}"))])
}

fn grown() -> World {
    in_state("NodeResizePending", &[("FileSystemResizePending", "")])
}

fn failed_on_node(error: &str) -> World {
    in_state("NodeResizeInProgress", &[("FileSystemResizePending", ""), ("NodeResizeError", error)])
}

fn resizer_event(error: &str) -> Value {
    event_about(
        CLAIM,
        "data",
        "VolumeResizeFailed",
        &format!(r#"resize volume "pv-data" by resizer "{DRIVER}" failed: {error}"#),
    )
}

fn resizer() -> Value {
    owned(driver_pod("resizer", "node-2", "csi-resizer"), "StatefulSet", "ebs-resizer")
}

fn confidence(verdict: &Verdict) -> Confidence {
    verdict.main.published.confidence
}

#[test]
fn a_request_that_nobody_takes_up_is_a_fault_once_it_has_lasted() {
    let verdict = expect(&asked(), "data", ResizerNotResponding, &["has 10Gi and asks for 20Gi", "more than 10Gi"]);
    assert_eq!((verdict.since, verdict.main.root.path()), (Some(at(100)), format!("CSIDriver/{DRIVER}")));
    assert!(text(&verdict).contains("Verify that the claim shows its new capacity"));
    expect_nothing(&asked().at(130));
}

#[test]
fn sizes_compare_as_quantities() {
    for capacity in ["20Gi", "20480Mi", "21474836480", "1Ti"] {
        expect_nothing(&asked().edit(CLAIM, "data", json!({"status": {"capacity": {"storage": capacity}}})));
    }
    expect(
        &asked().edit(CLAIM, "data", json!({"status": {"capacity": {"storage": "20G"}}})),
        "data",
        ResizerNotResponding,
        &[],
    );
}

#[test]
fn without_managed_fields_the_event_dates_the_request_and_its_lack_shows_it_old() {
    let undated = asked().edit(CLAIM, "data", json!({"metadata": {"managedFields": null}}));
    expect_nothing(&undated.clone().with(event_about(CLAIM, "data", "ExternalExpanding", "")).at(1110));
    let old = expect(&undated, "data", ResizerNotResponding, &[]);
    assert_eq!((confidence(&old), old.since), (Confidence::Likely, None));
    assert_eq!(
        confidence(&expect(&undated.blind_to(Kind::Event), "data", ResizerNotResponding, &[])),
        Confidence::Possible
    );
}

#[test]
fn a_snapshot_still_dates_the_request() {
    let claim = asked().objects.into_iter().find(|it| it["kind"] == CLAIM).unwrap();
    let decoder = Decoder { extra: Extra::Redacted, ..Decoder::new(Kind::PersistentVolumeClaim) };
    let original = decoder.object(&claim.to_string()).unwrap();
    assert_eq!(decoder.object(&original.redacted.unwrap().to_string()).unwrap().object, original.object);
}

#[test]
fn a_claim_that_was_bound_by_hand_to_a_smaller_pv_is_not_growing() {
    expect_nothing(&asked().edit("StorageClass", "fast", json!({"allowVolumeExpansion": false})));
    expect_nothing(&asked().without("StorageClass", "fast"));
    expect_nothing(&asked().edit(CLAIM, "data", json!({"spec": {"storageClassName": ""}})));
    expect(&asked().without("StorageClass", "fast").dumped(), "data", ResizerNotResponding, &[]);
}

#[test]
fn it_says_what_is_known_of_the_resizer() {
    let provisioner = owned(driver_pod("controller", "node-2", "csi-provisioner"), "StatefulSet", "ebs");
    let lacking = asked().with(provisioner);
    expect(&lacking, "data", ResizerNotResponding, &["has no csi-resizer container"]);
    let well = expect(&lacking.clone().with(resizer()), "data", ResizerNotResponding, &["-c csi-resizer"]);
    assert!(!text(&well).contains("has no csi-resizer") && confidence(&well) == Confidence::Likely);
    let down = lacking.with(merged(resizer(), crashing("csi-resizer")));
    assert_eq!(confidence(&expect(&down, "data", ResizerNotResponding, &["CrashLoopBackOff"])), Confidence::Confirmed);
    let lease = json!({"spec": {"holderIdentity": "x", "renewTime": at(5), "leaseDurationSeconds": 15}});
    let expired = asked().with(object("Lease", "external-resizer-ebs-csi-aws-com", lease));
    expect(&expired, "data", ResizerNotResponding, &["stopped renewing"]);
}

#[test]
fn a_pv_that_is_no_csi_volume_blames_its_class() {
    let folder =
        asked().edit("PersistentVolume", "pv-data", json!({"spec": {"csi": null, "hostPath": {"path": "/a"}}}));
    assert_eq!(expect(&folder, "data", ResizerNotResponding, &["no CSI volume"]).main.root.path(), "StorageClass/fast");
}

#[test]
fn a_providers_refusal_is_named_and_says_how_far_the_request_can_be_taken_back() {
    let verdict = expect(&refused(TOO_LARGE), "data", ResizeFailed, &["maximum supported", "only to more than 10Gi"]);
    assert!(verdict.main.published.stage == Stage::Claim && !text(&verdict).contains("made anew"));
    assert!(!text(&verdict).contains("RecoverVolumeExpansionFailure"));
    let over_quota = refused("rpc error: code = Internal desc = VolumeModificationSizeLimitExceeded: too much");
    expect(&over_quota, "data", QuotaExceeded, &["cannot be expanded", "only to more than 10Gi"]);
    let slow =
        in_state("", &[]).with(resizer_event("rpc error: code = DeadlineExceeded desc = context deadline exceeded"));
    expect(&slow, "data", OperationTimedOut, &["cannot be expanded"]);
    let ungated = in_state("", &[]).with(resizer_event(TOO_LARGE));
    expect(&ungated, "data", ResizeFailed, &["RecoverVolumeExpansionFailure"]);
}

#[test]
fn errors_of_an_earlier_request_or_of_a_lost_race_do_not_count() {
    let under_way = in_state("ControllerResizeInProgress", &[]).at(300);
    let when = |seconds| json!({"lastTimestamp": at(seconds)});
    expect(&under_way.clone().with(merged(resizer_event(TOO_LARGE), when(200))), "data", ResizeFailed, &[]);
    expect_nothing(&under_way.clone().with(merged(resizer_event(TOO_LARGE), when(50))));
    expect_nothing(&under_way.with(merged(resizer_event("the object has been modified; please apply"), when(200))));
    let lowered =
        refused(TOO_LARGE).edit(CLAIM, "data", json!({"spec": {"resources": {"requests": {"storage": "15Gi"}}}}));
    expect_nothing(&lowered.clone().at(130));
    expect(&lowered, "data", ResizeFailed, &["the resizer still tries 20Gi"]);
}

#[test]
fn a_slow_disk_is_no_fault_for_ten_minutes_unless_its_resizer_is_down() {
    let under_way = in_state("ControllerResizeInProgress", &[]);
    expect_nothing(&under_way.clone().at(600));
    expect(&under_way, "data", Unknown, &["neither success nor an error"]);
    let down = merged(resizer(), crashing("csi-resizer"));
    expect_nothing(&under_way.clone().with(down.clone()).at(130));
    expect(&under_way.with(down.clone()).at(600), "data", ResizerNotResponding, &["has stopped"]);
    expect(&refused(TOO_LARGE).with(down), "data", ResizerNotResponding, &["may no longer hold"]);
}

#[test]
fn a_driver_that_grows_only_what_is_unused_needs_its_workload_scaled_down() {
    let scale = "kubectl scale deployment/web -n shop --replicas=0";
    expect(&refused(IN_USE), "data", ResizeFailed, &["while the volume is in use", scale]);
    let offline = "Unable to expand shop/data because CSI driver x only supports offline expansion and volume is currently in-use";
    let by_event = in_state("", &[]).with(event_about(CLAIM, "data", "VolumeResizeFailed", offline));
    expect(&by_event, "data", ResizeFailed, &[scale]);
    let stopped = expect(&refused(IN_USE).without("Pod", "app"), "data", ResizeFailed, &["No Pod uses it now"]);
    assert_eq!(stopped.main.outlook, Outlook::ClearsByItself);
}

#[test]
fn scaling_a_stateful_set_down_follows_a_check_that_its_claims_survive() {
    let world = refused(IN_USE).with(owned(running("app", "node-1"), "StatefulSet", "db"));
    let steps = expect(&world, "data", ResizeFailed, &[]).main.published.steps;
    let at = |text| steps.iter().position(|step| step.command.as_ref().is_some_and(|it| it.contains(text))).unwrap();
    assert!(at("whenScaled") < at("scale statefulset/db"));
    let scales = |answer: &str| {
        let command = steps[at("scale statefulset/db")].command.as_ref().unwrap();
        let script = format!("kubectl() {{ if [ $1 = get ]; then {answer}; else echo $1; fi; }}; {command}");
        std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout == b"scale\n"
    };
    assert_eq!(["printf Retain", "true", "printf Delete", "false"].map(scales), [true, true, false, false]);
}

#[test]
fn the_steps_bring_a_stopped_workload_back() {
    let three = merged(deployment(), json!({"spec": {"replicas": 3}}));
    for (world, cause, wait) in [
        (grown(), ResizeNeedsRestart, "wait pod/app -n shop --for=delete"),
        (refused(IN_USE), ResizeFailed, "wait pvc/data -n shop --for=condition=FileSystemResizePending"),
    ] {
        let steps = text(&expect(&world.clone().with(three.clone()), "data", cause, &[]));
        let order = ["--replicas=0", wait, "--replicas=3"].map(|it| steps.find(it).expect(it));
        assert!(order.is_sorted(), "{steps}");
        let unseen = expect(&world, "data", cause, &["back to the replicas that it had"]);
        assert_eq!(text(&unseen).matches("--replicas=").count(), 1);
    }
}

#[test]
fn only_a_refusal_that_speaks_of_use_stops_the_workload() {
    let stops = |error: &str| text(&expect(&refused(error), "data", ResizeFailed, &[])).contains("--replicas=0");
    assert!(stops("rpc error: code = Internal desc = Cannot resize disk d while it is attached to running VM v"));
    assert!(!stops("rpc error: code = FailedPrecondition desc = volume d with existing snapshots cannot be expanded"));
}

#[test]
fn asking_for_less_comes_first_only_where_the_size_is_refused() {
    let first = |error| expect(&refused(error), "data", ResizeFailed, &[]).main.published.steps.remove(0).description;
    for error in [TOO_LARGE, "rpc error: code = Internal desc = requested size exceeds the maximum of this disk type"] {
        assert!(first(error).starts_with("Lower the request"));
    }
    assert!(!first("rpc error: code = Internal desc = the array said no").contains("ower the request"));
}

#[test]
fn a_filesystem_waits_for_a_restart_only_under_a_pod_that_has_had_it_all_along() {
    let verdict = expect(&grown(), "data", ResizeNeedsRestart, &["scale deployment/web", "cannot be taken back"]);
    assert_eq!((verdict.main.published.stage, &*verdict.node), (Stage::Mount, "node-1"));
    expect(&in_state("", &[("FileSystemResizePending", "")]), "data", ResizeNeedsRestart, &[]);
    expect_nothing(&grown().at(200));
    expect_nothing(&grown().without("Pod", "app"));
    expect_nothing(&grown().edit("Pod", "app", json!({"status": {"phase": "Succeeded"}})));
    expect_nothing(&grown().edit("Pod", "app", json!({"spec": {"containers": [{"name": "app", "volumeMounts": []}]}})));
    expect_nothing(&grown().edit("Node", "node-1", unready()));
    assert!(grown().with(pod("app", "node-1")).verdict("data").is_none());
}

#[test]
fn a_restart_is_not_advised_again_after_one_or_while_the_plugin_is_down() {
    let restarted = grown().edit("Pod", "app", json!({"metadata": {"creationTimestamp": at(500)}}));
    expect_nothing(&restarted.clone().at(560));
    expect(&restarted, "data", Unknown, &["its Pods are newer"]);
    let plugin = merged(driver_pod("plugin", "node-1", "node-driver-registrar"), crashing("plugin"));
    expect(&grown().with(plugin), "data", DriverNotOnNode, &["CrashLoopBackOff"]);
}

#[test]
fn an_error_that_could_be_hidden_lowers_the_confidence() {
    let of = |world: World| confidence(&expect(&world.blind_to(Kind::Event), "data", ResizeNeedsRestart, &[]));
    assert_eq!(
        [of(grown()), of(in_state("", &[("FileSystemResizePending", "")]))],
        [Confidence::Likely, Confidence::Possible]
    );
}

#[test]
fn no_step_deletes_a_pod_that_nothing_makes_anew_or_that_takes_its_claim_along() {
    let of = |kind, name| grown().with(owned(running("app", "node-1"), kind, name));
    expect(&of("StatefulSet", "db"), "data", ResizeNeedsRestart, &["kubectl delete pod app -n shop"]);
    let ephemeral = of("StatefulSet", "db").edit(CLAIM, "data", owned(json!({}), "Pod", "app"));
    for world in [grown().with(running("app", "node-1")), of("Job", "import"), ephemeral] {
        let steps = expect(&world, "data", ResizeNeedsRestart, &[]).main.published.steps;
        assert!(steps.iter().all(|step| step.risk == Risk::None || step.command.is_none()), "{steps:?}");
    }
}

#[test]
fn a_restart_first_saves_the_disk_of_another_claim_that_is_being_deleted() {
    let world = grown().with_second_volume(&["app"], "logs", "node-1").edit(CLAIM, "logs", deleted_at(50));
    expect(&world, "data", ResizeNeedsRestart, &["set PV pv-logs to Retain"]);
}

#[test]
fn a_nodes_failure_is_read_from_the_claim_or_from_its_pods_events() {
    expect(&failed_on_node(RESIZE2FS), "data", ResizeFailed, &["resize2fs", "node-1", "cannot be taken back"]);
    expect(&failed_on_node(IN_USE), "data", ResizeNeedsRestart, &["volume is attached"]);
    expect_nothing(&failed_on_node(RESIZE2FS).without("Pod", "app"));
    let ungated = in_state("", &[("FileSystemResizePending", "")]);
    let of = |pv| format!(r#"NodeExpandVolume.NodeExpandVolume failed for volume "{pv}" : {RESIZE2FS}"#);
    let with = |message: &str| ungated.clone().with(event("app", "VolumeResizeFailed", message));
    expect(&with(&of("pv-data")), "data", ResizeFailed, &["resize2fs"]);
    expect(&with(&of("pv-other")), "data", ResizeNeedsRestart, &[]);
    expect(&with(r#"MountVolume.SetUp failed for volume "pv-data" : timeout"#), "data", ResizeNeedsRestart, &[]);
}

#[test]
fn the_resizers_old_error_is_over_once_the_disk_has_grown() {
    let piled_up =
        in_state("NodeResizePending", &[("ControllerResizeError", TOO_LARGE), ("FileSystemResizePending", "")]);
    expect(&piled_up.with(resizer_event(TOO_LARGE)), "data", ResizeNeedsRestart, &[]);
}
