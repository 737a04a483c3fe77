use super::{expect, expect_nothing, text};
use crate::{
    cause::{Cause::*, Stage},
    facts::View,
    kind::Kind,
    model::{Decoder, Extra},
    remediation::Situation,
    testing::*,
};
use serde_json::{Value, json};

const FULL: &str = "token=hunter2 write /data/hunter2.db: no space left on device";
const READ_ONLY: &str = "open /data/x: read-only file system";
const DENIED: &str = "mkdir /data/x: permission denied";

fn ended(message: &str) -> Value {
    json!({"terminated": {"reason": "Error", "exitCode": 1, "message": message, "startedAt": at(898), "finishedAt": at(900)}})
}

fn backing_off(message: &str) -> Value {
    json!({"name": "app", "restartCount": 5, "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": ended(message)})
}

fn with_status(container: Value) -> World {
    let spec = json!({"containers": [{"name": "app", "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]});
    let ready = if container["ready"] == true { "True" } else { "False" };
    let conditions =
        json!([{"type": "Ready", "status": ready}, {"type": "PodReadyToStartContainers", "status": "True"}]);
    let status = json!({"conditions": conditions, "containerStatuses": [container]});
    World::attached().with(merged(running("app", "node-1"), json!({"spec": spec, "status": status})))
}

fn crashing(message: &str) -> World {
    with_status(backing_off(message))
}

fn running_since(seconds: u64, message: &str) -> Value {
    merged(
        backing_off(message),
        json!({"ready": true, "state": {"waiting": null, "running": {"startedAt": at(seconds)}}}),
    )
}

fn with_spec(world: &World, spec: Value) -> World {
    world.clone().edit("Pod", "app", json!({"spec": spec}))
}

#[test]
fn a_full_volume_is_to_be_grown_and_never_by_us() {
    let world =
        crashing(FULL).edit("PersistentVolumeClaim", "data", json!({"status": {"capacity": {"storage": "10Gi"}}}));
    let fixed = world.clone().with(class("fast", DRIVER, "Immediate"));
    expect(&fixed, "app", FilesystemFull, &["does not allow expansion"]);
    let growable = fixed.edit("StorageClass", "fast", json!({"allowVolumeExpansion": true}));
    let verdict = expect(&growable, "app", FilesystemFull, &["patch pvc/data", "15Gi", "mounted at /data"]);
    assert!(verdict.main.published.stage == Stage::Container && !text(&verdict).contains("does not allow"));
    assert_eq!(Situation::of(&View::new(&growable.index(), at(1200), STUCK_AFTER), &verdict), None);
    let growing = growable.edit("PersistentVolumeClaim", "data", json!({"status": {"capacity": {"storage": "5Gi"}}}));
    assert!(!text(&expect(&growing, "app", FilesystemFull, &["already asks"])).contains("patch"));
    expect(&world, "app", FilesystemFull, &["no StorageClass to grow it"]);
    expect(
        &with_spec(&world, mounting(json!({"hostPath": {"path": "/srv"}}))["spec"].take()),
        "app",
        FilesystemFull,
        &["df -h"],
    );
}

#[test]
fn a_full_folder_on_a_server_is_not_to_be_grown() {
    let shared = json!({"spec": {"csi": {"driver": "nfs.csi.k8s.io"}}});
    let world = crashing("/data/a: no space left on device").edit("PersistentVolume", "pv-data", shared);
    assert!(!text(&expect(&world, "app", FilesystemFull, &["On the file server"])).contains("patch"));
}

#[test]
fn the_path_must_lie_on_storage_that_this_container_mounts() {
    let volumes =
        json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}, {"name": "tmp", "emptyDir": {}}]);
    let mounts = json!([{"name": "tmp", "mountPath": "/data/tmp/"}, {"name": "data", "mountPath": "/data/"}]);
    let nested = json!({"volumes": volumes, "containers": [{"name": "app", "volumeMounts": mounts}]});
    expect_nothing(&with_spec(&crashing("write /data/tmp/x: no space left on device"), nested.clone()));
    expect(&with_spec(&crashing("write /data/tmp2/x: no space left on device"), nested), "app", FilesystemFull, &[]);
    expect_nothing(&crashing("write /data2/x: no space left on device"));
    let of_another =
        json!([{"name": "app"}, {"name": "other", "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]);
    expect_nothing(&with_spec(&crashing(FULL), json!({"containers": of_another})));
    for source in
        [json!({"configMap": {}}), json!({"csi": {"readOnly": true}}), json!({"hostPath": {"path": "/sys/fs"}})]
    {
        expect_nothing(&crashing(READ_ONLY).edit("Pod", "app", mounting(source)));
    }
}

#[test]
fn an_init_container_counts_until_it_has_succeeded() {
    let init = |status: Value| {
        let containers = json!([{"name": "app", "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]);
        let status = json!({"phase": "Pending", "initContainerStatuses": [status], "containerStatuses": []});
        crashing("").edit(
            "Pod",
            "app",
            json!({"spec": {"initContainers": containers, "containers": [{"name": "main"}]}, "status": status}),
        )
    };
    expect(&init(backing_off(DENIED)), "app", OwnershipNotApplied, &[]);
    let done = merged(ended(DENIED), json!({"waiting": null, "terminated": {"exitCode": 0}}));
    expect_nothing(&init(merged(backing_off(DENIED), json!({"state": done}))));
}

#[test]
fn it_reads_the_same_all_round_the_loop_and_ends_with_a_run_that_lasts() {
    let just_ended = with_status(json!({"name": "app", "restartCount": 6, "state": ended(FULL)}));
    let on_old_kubernetes = just_ended.clone().edit("Pod", "app", json!({"status": {"conditions": []}}));
    let again = with_status(running_since(1195, FULL));
    for world in [&just_ended, &on_old_kubernetes, &again] {
        assert_eq!(world.verdict("app").map(|it| text(&it)), Some(text(&crashing(FULL).verdict("app").unwrap())));
    }
    assert!(again.verdict("app").unwrap().main.provisional);
    expect_nothing(&again.clone().at(1230));
    expect_nothing(&again.dumped());
    expect_nothing(&with_status(merged(running_since(1195, FULL), json!({"restartCount": 1}))));
    expect_nothing(&with_status(merged(
        running_since(1195, FULL),
        json!({"lastState": {"terminated": {"startedAt": at(0)}}}),
    )));
}

#[test]
fn another_reason_or_no_loop_gives_nothing() {
    for end in
        [json!({"reason": "OOMKilled"}), json!({"exitCode": 137}), json!({"exitCode": 126}), json!({"message": "bye"})]
    {
        expect_nothing(&with_status(merged(backing_off(FULL), json!({"lastState": {"terminated": end}}))));
    }
    expect_nothing(&with_status(merged(
        backing_off(FULL),
        json!({"state": {"waiting": {"reason": "ImagePullBackOff"}}}),
    )));
    expect_nothing(&with_status(
        json!({"name": "app", "restartCount": 6, "state": ended("bye"), "lastState": ended(FULL)}),
    ));
    expect_nothing(&with_status(json!({"name": "app", "state": ended(FULL)})));
    expect_nothing(&crashing(FULL).edit("Pod", "app", json!({"status": {"phase": "Failed"}})));
    expect_nothing(&crashing(FULL).edit("Node", "node-1", unready()));
}

#[test]
fn a_pod_that_was_once_restarted_costs_no_more_than_another() {
    assert!(!with_status(running_since(1000, "bye")).index().may_be_stuck(Kind::Pod, &record(&pod("app", "")).key));
}

#[test]
fn a_declared_read_only_volume_has_another_fix_than_one_that_went_so() {
    let world = crashing(READ_ONLY);
    expect(&world, "app", FilesystemReadOnly, &["mounts it for writing", "journalctl -k"]);
    let mount = json!({"containers": [{"name": "app", "volumeMounts": [{"name": "data", "mountPath": "/data", "readOnly": true}]}]});
    let pv = |spec: Value| world.clone().edit("PersistentVolume", "pv-data", json!({"spec": spec}));
    for declared in [
        with_spec(&world, mount.clone()),
        with_spec(&crashing("'/data' is not writable"), mount),
        world.clone().edit(
            "Pod",
            "app",
            mounting(json!({"persistentVolumeClaim": {"claimName": "data", "readOnly": true}})),
        ),
        pv(json!({"csi": {"readOnly": true}})),
        pv(json!({"mountOptions": ["noatime", "ro"]})),
        pv(json!({"accessModes": ["ReadOnlyMany"]})),
    ] {
        assert!(!text(&expect(&declared, "app", FilesystemReadOnly, &["declared read-only"])).contains("journalctl"));
    }
}

#[test]
fn fs_group_is_advised_only_where_it_would_help() {
    let world = with_spec(&crashing(DENIED), json!({"securityContext": {"runAsUser": 472}}));
    expect(&world, "app", OwnershipNotApplied, &["set fsGroup: 472", "as user 472, with no fsGroup"]);
    let policy = |policy: &str| world.clone().edit("CSIDriver", DRIVER, json!({"spec": {"fsGroupPolicy": policy}}));
    let shared =
        |world: World| world.edit("PersistentVolume", "pv-data", json!({"spec": {"accessModes": ["ReadWriteMany"]}}));
    expect(&shared(policy("File")), "app", OwnershipNotApplied, &["set fsGroup: 472"]);
    let as_root = json!([{"name": "app", "securityContext": {"runAsUser": 0}, "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]);
    for (world, mention) in [
        (with_spec(&world, json!({"securityContext": {"fsGroup": 9}})), "already has fsGroup 9"),
        (with_spec(&world, json!({"containers": as_root})), "runs as root"),
        (world.clone().edit("Pod", "app", mounting(json!({"hostPath": {"path": "/srv"}}))), "/srv on the node"),
        (world.clone().edit("PersistentVolume", "pv-data", json!({"spec": {"csi": null, "nfs": {}}})), "NFS server"),
        (policy("None"), "fsGroupPolicy is None"),
        (shared(policy("ReadWriteOnceWithFSType")), "ReadWriteMany volumes"),
    ] {
        assert!(!text(&expect(&world, "app", OwnershipNotApplied, &[mention])).contains("set fsGroup"), "{mention}");
    }
}

#[test]
fn nothing_of_the_message_is_kept_and_a_snapshot_still_reads_the_same() {
    let ended = json!({"name": "app", "restartCount": 6, "state": ended(FULL), "lastState": ended(FULL)});
    for world in [crashing(FULL), with_status(running_since(1195, FULL)), with_status(ended)] {
        let pod = world.objects.last().unwrap().to_string();
        let record = Decoder { extra: Extra::Redacted, ..Decoder::new(Kind::Pod) }.object(&pod).unwrap();
        let verdict = world.verdict("app").unwrap();
        assert!(!format!("{record:?} {verdict:?}").contains("hunter2"));
        assert_eq!(world.with(merged(record.redacted.unwrap(), json!({"kind": "Pod"}))).verdict("app"), Some(verdict));
    }
}
