use super::{expect, expect_nothing};
use crate::{
    cause::{Cause::*, Outlook, Stage},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

const FULL: &str = "MountVolume.SetUp failed for volume \"pv-data\" : no space left on device";
const NO_MAP: &str = "MountVolume.SetUp failed for volume \"config\" : configmap \"settings\" not found";

fn attached() -> World {
    World::attached().with(pod("app", "node-1"))
}

fn with_config(world: World) -> World {
    let volumes = json!([pod("", "")["spec"]["volumes"][0], {"name": "config", "configMap": {"name": "settings"}}]);
    let containers = json!([{"name": "app", "volumeMounts": [{"name": "data"}, {"name": "config"}]}]);
    world.edit("Pod", "app", json!({"spec": {"volumes": volumes, "containers": containers}}))
}

fn container(state: &str, reason: &str, message: &str) -> Value {
    let status = json!({"name": "app", "state": {state: {"reason": reason, "message": message}}});
    json!({"status": {"containerStatuses": [status], "conditions": [{"type": "PodReadyToStartContainers", "status": "True"}]}})
}

#[test]
fn a_message_is_tied_to_its_own_volume() {
    let verdict = expect(
        &with_config(attached()).with(event("app", "FailedMount", NO_MAP)),
        "app",
        ConfigMapNotFound,
        &["settings"],
    );
    assert_eq!((verdict.main.published.volume.as_deref(), &verdict.main.published.driver), (Some("config"), &None));
    assert!(verdict.others.is_empty());
}

#[test]
fn among_volumes_the_earliest_stage_is_the_main_finding() {
    let world = with_config(World::attached().with(pod("app", "node-2")).with(running("other", "node-1")));
    let verdict = expect(&world.with(event("app", "FailedMount", NO_MAP)), "app", VolumeHeldByOtherPod, &[]);
    assert_eq!(verdict.others.iter().map(|other| other.published.cause).collect::<Vec<_>>(), [ConfigMapNotFound]);
}

#[test]
fn a_volume_whose_errors_stopped_long_ago_gives_way() {
    let once = merged(event("app", "FailedMount", FULL), json!({"lastTimestamp": at(10)}));
    expect(
        &with_config(attached()).with(once).with(event("app", "FailedMount", NO_MAP)),
        "app",
        ConfigMapNotFound,
        &[],
    );
}

#[test]
fn an_old_event_does_not_make_a_pod_stuck() {
    let failed = attached().with(event("app", "FailedMount", FULL));
    expect(&failed, "app", FilesystemFull, &[]);
    expect_nothing(&failed.clone().with(running("app", "node-1")));
    expect_nothing(&failed.clone().with(event("app", "Pulling", "")));
    expect_nothing(&failed.clone().edit("Pod", "app", container("waiting", "ImagePullBackOff", "")));
    expect_nothing(&failed.edit("Pod", "app", json!({"metadata": {"uid": "a later Pod of that name"}})).at(30));
    expect_nothing(&attached().with(event("app", "FailedAttachVolume", "RequestLimitExceeded")).at(30));
}

#[test]
fn a_silent_mount_is_unknown_but_only_where_events_would_have_shown_otherwise() {
    assert_eq!(expect(&attached(), "app", Unknown, &["kubelet's log"]).main.outlook, Outlook::Unknown);
    expect_nothing(&attached().at(30));
    expect_nothing(&attached().blind_to(Kind::Event));
    expect_nothing(&attached().with(event("app", "FailedCreatePodSandBox", "no network")));
    expect_nothing(&attached().edit("Node", "node-1", unready()));
    expect_nothing(&attached().edit("Pod", "app", mounting(json!({"emptyDir": {}}))));
}

#[test]
fn a_pod_that_cannot_remount_after_a_reboot_is_stuck_though_running() {
    let conditions = json!([
        {"type": "Ready", "status": "False", "lastTransitionTime": at(1000)},
        {"type": "PodReadyToStartContainers", "status": "False"},
    ]);
    let rebooted = attached().edit("Pod", "app", json!({"status": {"phase": "Running", "conditions": conditions}}));
    assert_eq!(
        expect(&rebooted.clone().with(event("app", "FailedMount", FULL)), "app", FilesystemFull, &[]).since,
        Some(at(1000))
    );
    expect_nothing(&rebooted.with(merged(event("app", "FailedMount", FULL), json!({"lastTimestamp": at(500)}))));
}

#[test]
fn a_sub_path_is_a_volume_fault_and_an_environment_secret_is_not() {
    let failing = |state, reason, message| attached().edit("Pod", "app", container(state, reason, message));
    let sub_path = "failed to prepare subPath for volumeMount \"data\" of container \"app\"";
    let verdict = expect(&failing("waiting", "CreateContainerConfigError", sub_path), "app", SubPathInvalid, &[]);
    assert_eq!(verdict.main.published.stage, Stage::Container);
    let unshared = "failed to generate spec: path \"/sys/fs/bpf\" is mounted on \"/sys\" but it is not a shared mount";
    expect(&failing("waiting", "CreateContainerError", unshared), "app", DriverMisconfigured, &[]);
    expect_nothing(&failing("waiting", "RunContainerError", "exec: \"/app\": stat /app: no such file or directory"));
    expect_nothing(&failing("waiting", "CreateContainerConfigError", "secret \"volume-subpaths\" not found"));
    expect_nothing(&failing("terminated", "Error", sub_path));
}

#[test]
fn a_host_path_that_the_runtime_cannot_create_is_a_volume_fault() {
    let message = "failed to generate spec: failed to mkdir \"/opt/x\": mkdir /opt/x: read-only file system";
    let world = attached().edit("Pod", "app", mounting(json!({"hostPath": {"path": "/opt/x"}})));
    expect(
        &world.edit("Pod", "app", container("waiting", "CreateContainerError", message)),
        "app",
        HostPathInvalid,
        &[],
    );
}

#[test]
fn a_kubelet_whose_clock_is_ahead_delays_nothing() {
    let conditions = json!([{"type": "PodScheduled", "status": "True", "lastTransitionTime": at(90_000)}]);
    let world = attached().edit("Pod", "app", json!({"status": {"conditions": conditions}}));
    assert_eq!(expect(&world, "app", Unknown, &[]).since, Some(at(0)));
}

fn once(event: Value, seconds: u64) -> Value {
    merged(event, json!({"firstTimestamp": at(seconds), "lastTimestamp": at(seconds)}))
}

#[test]
fn one_failed_look_up_gives_way_but_a_lasting_one_is_the_cause() {
    let blip = event(
        "app",
        "FailedMount",
        "MountVolume.SetUp failed for volume \"config\" : failed to sync configmap cache: timed out",
    );
    let world = with_config(attached());
    expect(&world.clone().with(blip.clone()), "app", KubeletLookupFailed, &[]);
    expect(&world.clone().with(once(blip.clone(), 2)), "app", Unknown, &[]);
    expect(
        &world.with(once(blip, 2)).with(once(event("app", "FailedMount", FULL), 1)).at(5),
        "app",
        FilesystemFull,
        &[],
    );
}

#[test]
fn a_volume_that_the_kubelets_summary_omits_has_recovered() {
    let summary = |unmounted| {
        let message = format!(
            "Unable to attach or mount volumes: unmounted volumes=[{unmounted}], \
             unattached volumes=[]: timed out waiting for the condition"
        );
        with_config(attached())
            .with(event("app", "FailedMount", NO_MAP))
            .with(once(event("app", "FailedMount", &message), 1150))
    };
    expect(&summary("data"), "app", Unknown, &[]);
    expect(&summary("config data"), "app", ConfigMapNotFound, &[]);
}

#[test]
fn in_pasted_text_a_successful_attach_ends_the_attach_errors() {
    let pasted = |reason, message, seconds| {
        merged(once(event("app", reason, message), seconds), json!({"involvedObject": {"uid": null}}))
    };
    let failed =
        pasted("FailedAttachVolume", "AttachVolume.Attach failed for volume \"pv-data\" : RequestLimitExceeded", 10);
    let world = attached().blind_to(Kind::VolumeAttachment).with(failed).at(30);
    let succeeded = |name| format!("AttachVolume.Attach succeeded for volume \"{name}\"");
    let (own, other) = (succeeded("pv-data"), succeeded("pv-logs"));
    expect(&world.clone().with(pasted("SuccessfulAttachVolume", &other, 20)), "app", ProviderThrottled, &[]);
    expect_nothing(&world.with(pasted("SuccessfulAttachVolume", &own, 20)));
}

#[test]
fn an_error_that_stopped_when_an_unknown_one_began_is_history() {
    let askew = merged(event("app", "FailedMount", "the flux is askew"), json!({"firstTimestamp": at(200)}));
    expect(
        &attached().with(askew.clone()).with(once(event("app", "FailedMount", FULL), 100)),
        "app",
        Unknown,
        &["earlier: no space"],
    );
    expect(&attached().with(askew).with(once(event("app", "FailedMount", FULL), 300)), "app", FilesystemFull, &[]);
}
