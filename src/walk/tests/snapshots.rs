//! VolumeSnapshots, and the restores that wait for them.

use super::*;
use crate::{
    cause::{Cause::*, Confidence, Outlook},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

const SNAPSHOT: &str = "VolumeSnapshot";
const CONTENT: &str = "VolumeSnapshotContent";
const CLASS: &str = "VolumeSnapshotClass";
const CONFLICT: &str = "snapshot controller failed to update c-1 on API server: Operation cannot be fulfilled on \
    volumesnapshotcontents.snapshot.storage.k8s.io \"c-1\": the object has been modified; please apply your changes";

fn snapshot_class(name: &str, driver: &str, is_default: bool) -> Value {
    let annotations = json!({"snapshot.storage.kubernetes.io/is-default-class": is_default.to_string()});
    object(CLASS, name, json!({"driver": driver, "metadata": {"annotations": annotations}}))
}

/// Snapshot `nightly` of claim `data`, with class `daily` and no status.
fn asked() -> World {
    let spec = json!({"source": {"persistentVolumeClaimName": "data"}, "volumeSnapshotClassName": "daily"});
    World::with_volume().with(snapshot_class("daily", DRIVER, false)).with(object(
        SNAPSHOT,
        "nightly",
        json!({"spec": spec}),
    ))
}

/// It has content `c-1`, which has no status.
fn handed_over() -> World {
    let reference = json!({"namespace": "shop", "name": "nightly", "uid": "VolumeSnapshot-nightly"});
    let content = object(CONTENT, "c-1", json!({"spec": {"driver": DRIVER, "volumeSnapshotRef": reference}}));
    asked().with(content).edit(SNAPSHOT, "nightly", json!({"status": {"boundVolumeSnapshotContentName": "c-1"}}))
}

fn cut() -> World {
    let world = handed_over().edit(CONTENT, "c-1", json!({"status": {"snapshotHandle": "snap-1"}}));
    world.edit(SNAPSHOT, "nightly", json!({"status": {"creationTime": at(2)}}))
}

fn error(message: &str) -> Value {
    json!({"status": {"error": {"message": message, "time": at(2)}}})
}

fn reporting(world: World, message: &str) -> World {
    world.edit(SNAPSHOT, "nightly", error(message))
}

fn refused(world: World, answer: &str) -> World {
    let message =
        format!("Failed to check and update snapshot content: failed to take snapshot of the volume v-1: {answer:?}");
    reporting(world, &message).edit(CONTENT, "c-1", error(&message))
}

fn lease(name: &str, holder: &str, renewed: u64) -> Value {
    let spec = json!({"holderIdentity": holder, "renewTime": at(renewed), "leaseDurationSeconds": 15});
    object("Lease", name, json!({"metadata": {"namespace": "kube-system"}, "spec": spec}))
}

fn controller_pod() -> Value {
    let containers = json!([{"name": "controller", "image": "sig-storage/snapshot-controller:v8"}]);
    merged(driver_pod("snap-0", "node-1", "snapshot-controller"), json!({"spec": {"containers": containers}}))
}

fn with_controller(world: World) -> World {
    world.with(controller_pod())
}

fn sureness(verdict: Verdict) -> Confidence {
    verdict.main.published.confidence
}

#[test]
fn one_that_is_ready_new_going_or_only_declared_is_no_fault() {
    let stale = reporting(asked(), "Failed to get snapshot class with error volumesnapshotclass \"daily\" not found");
    let classless = stale.without(CLASS, "daily");
    expect_nothing(&classless.clone().edit(SNAPSHOT, "nightly", json!({"status": {"readyToUse": true}})));
    expect_nothing(&classless.edit(SNAPSHOT, "nightly", deleted_at(5)));
    expect_nothing(&asked().at(30));
    expect_nothing(&handed_over().at(30));
    expect_nothing(&asked().edit(SNAPSHOT, "nightly", json!({"metadata": {"uid": null, "creationTimestamp": null}})));
    expect_nothing(&asked().edit(SNAPSHOT, "nightly", json!({"spec": null})));
}

#[test]
fn a_slow_one_is_no_fault_unless_its_sidecar_is_down() {
    let timeout = "rpc error: code = DeadlineExceeded desc = context deadline exceeded";
    expect_nothing(&cut().at(90_000));
    expect_nothing(&cut().edit(CONTENT, "c-1", json!({"spec": {"volumeSnapshotRef": null}})));
    expect_nothing(&cut().blind_to(Kind::VolumeSnapshotContent));
    expect_nothing(&refused(cut(), timeout));
    expect_nothing(&refused(cut(), "rpc error: code = Internal desc = snapshot s-1 is not ready"));
    expect_nothing(&refused(handed_over(), timeout).at(30));
    assert_eq!(
        expect(&refused(handed_over(), timeout), "nightly", OperationTimedOut, &[]).main.outlook,
        Outlook::Unknown
    );
    let sidecar = driver_pod("ebs-0", "node-1", "csi-snapshotter");
    expect_nothing(&cut().with(sidecar.clone()));
    let down = cut().with(merged(sidecar, crashing("csi-snapshotter")));
    expect(&down, "nightly", SnapshotterNotResponding, &["csi-snapshotter is in CrashLoopBackOff"]);
}

#[test]
fn a_conflict_passes_and_so_does_the_copy_of_an_error_that_is_over() {
    expect_nothing(&refused(cut(), CONFLICT));
    expect_nothing(&refused(handed_over(), CONFLICT).at(300));
    expect_nothing(&reporting(asked(), CONFLICT).at(300));
    expect(&reporting(asked(), CONFLICT), "nightly", SnapshotterNotResponding, &["has not tried it again"]);
    expect_nothing(&refused(cut(), "it broke").edit(CONTENT, "c-1", json!({"status": {"error": null}})));
}

#[test]
fn with_no_status_it_waits_for_the_snapshot_controller() {
    let silent = |world: &World, says| sureness(expect(world, "nightly", SnapshotterNotResponding, says));
    assert_eq!(silent(&asked(), &["cluster's snapshot-controller", "is installed"]), Confidence::Likely);
    assert_eq!(silent(&with_controller(asked()), &["-l app=snapshot-controller -c controller"]), Confidence::Likely);
    let crashed = asked().with(merged(controller_pod(), crashing("controller")));
    assert_eq!(silent(&crashed, &["CrashLoopBackOff"]), Confidence::Confirmed);
    let expired = asked().with(lease("snapshot-controller-leader", "snap-0", 0));
    assert_eq!(silent(&expired, &["stopped renewing"]), Confidence::Confirmed);
    silent(&asked().without(CLASS, "daily"), &["second fault", "daily, which does not exist"]);
    let finished = cut().edit(CONTENT, "c-1", json!({"status": {"readyToUse": true}}));
    assert!(finished.index().keys(Kind::VolumeSnapshotContent).next().is_none(), "a finished content is kept");
    assert!(expect(&finished, "nightly", SnapshotterNotResponding, &["has stopped updating it"]).main.provisional);
}

#[test]
fn with_a_silent_content_it_waits_for_the_sidecar() {
    let silent = |world: &World, says| sureness(expect(world, "nightly", SnapshotterNotResponding, says));
    assert_eq!(silent(&handed_over().at(90), &["csi-snapshotter sidecar of driver ebs"]), Confidence::Likely);
    let left_out = handed_over().with(driver_pod("ebs-0", "node-1", "csi-provisioner"));
    silent(&left_out, &["No Pod of the driver was found to run one"]);
    assert!(!text(&left_out.dumped().verdict("nightly").unwrap()).contains("No Pod"));
    let expired = handed_over().with(lease("external-snapshotter-leader-ebs-csi-aws-com", "ebs-0", 0));
    assert_eq!(silent(&expired, &["stopped renewing"]), Confidence::Confirmed);

    let mark = json!({"snapshot.storage.kubernetes.io/volumesnapshot-being-created": "yes"});
    let called = handed_over().edit(CONTENT, "c-1", json!({"metadata": {"annotations": mark}}));
    for world in [called, handed_over().blind_to(Kind::VolumeSnapshotContent)] {
        expect_nothing(&world.clone().at(300));
        assert_eq!(silent(&world, &[]), Confidence::Possible);
    }
}

#[test]
fn a_named_class_must_exist() {
    let message =
        "Failed to get snapshot class with error volumesnapshotclass.snapshot.storage.k8s.io \"daily\" not found";
    let world = reporting(asked(), message).with(snapshot_class("hourly", DRIVER, true));
    expect_nothing(&world);
    let verdict =
        expect(&world.clone().without(CLASS, "daily").at(5), "nightly", SnapshotClassNotFound, &["has hourly"]);
    assert_eq!(verdict.main.root.path(), "VolumeSnapshotClass/daily");
    let unseen = world.blind_to(Kind::VolumeSnapshotClass);
    assert_eq!(sureness(expect(&unseen, "nightly", SnapshotClassNotFound, &[])), Confidence::Likely);
    expect_nothing(&cut().without(CLASS, "daily"));
}

#[test]
fn defaults_count_per_driver() {
    let unnamed = asked().edit(SNAPSHOT, "nightly", json!({"spec": {"volumeSnapshotClassName": null}}));
    let none = reporting(
        unnamed.clone(),
        "Failed to set default snapshot class with error cannot find default snapshot class",
    );
    let none = none.with(snapshot_class("files", "nfs.csi.k8s.io", true));
    expect(&none, "nightly", SnapshotClassNotFound, &["no default", "annotate volumesnapshotclass daily"]);
    let one = none.with(snapshot_class("daily", DRIVER, true));
    expect_nothing(&one);
    expect(&one.with(snapshot_class("tool", DRIVER, true)), "nightly", SnapshotClassNotFound, &["daily and tool"]);
    let group = json!({"metadata": {"ownerReferences": [{"kind": "VolumeGroupSnapshot", "name": "all"}]}});
    expect_nothing(&with_controller(unnamed).edit(SNAPSHOT, "nightly", group));
}

#[test]
fn the_source_must_be_a_bound_claim_of_the_classs_driver() {
    let world = || with_controller(asked());
    let gone = reporting(
        world(),
        "snapshot controller failed to update nightly on API server: cannot get claim from snapshot",
    );
    expect_nothing(&gone);
    expect_nothing(&gone.clone().without("PersistentVolumeClaim", "data").at(5));
    expect(&gone.clone().without("PersistentVolumeClaim", "data"), "nightly", ClaimNotFound, &["claim data"]);
    expect(&gone.blind_to(Kind::PersistentVolumeClaim), "nightly", ClaimNotFound, &[]);
    expect(&world().with(pending_claim("data")), "nightly", DataSourceNotReady, &["is not bound"]);
    let nfs = json!({"spec": {"csi": null, "nfs": {"server": "files"}}});
    expect(&world().edit("PersistentVolume", "pv-data", nfs), "nightly", InvalidVolumeConfig, &["not on a CSI volume"]);
    let going = reporting(world(), "cannot add finalizer on claim because it is being deleted");
    expect(&going.edit("PersistentVolumeClaim", "data", deleted_at(1)), "nightly", ClaimTerminating, &[]);
    let anothers = handed_over().with(snapshot_class("daily", "nfs.csi.k8s.io", false));
    expect(&anothers, "nightly", InvalidVolumeConfig, &["which is for nfs.csi.k8s.io"]);
    expect_nothing(&cut().without("PersistentVolumeClaim", "data"));
}

#[test]
fn a_pre_provisioned_content_must_exist_and_name_its_snapshot() {
    let source = json!({"persistentVolumeClaimName": null, "volumeSnapshotContentName": "c-1"});
    let spec = json!({"source": source, "volumeSnapshotClassName": null});
    let content = json!({"spec": {"source": {"snapshotHandle": "snap-1"}}});
    let world = with_controller(cut()).edit(SNAPSHOT, "nightly", json!({"spec": spec})).edit(CONTENT, "c-1", content);
    expect_nothing(&world);
    let answer = refused(world.clone(), "can not find snapshot for snapshotID snap-1");
    expect(&answer, "nightly", DataSourceNotReady, &["does not have the snapshot"]);
    let world = world.edit(SNAPSHOT, "nightly", json!({"status": null}));
    let missing = reporting(world.clone(), "VolumeSnapshotContent is missing").without(CONTENT, "c-1");
    expect(&missing, "nightly", DataSourceNotReady, &["c-1, which does not exist"]);
    let naming = |it: Value| world.clone().edit(CONTENT, "c-1", json!({"spec": {"volumeSnapshotRef": it}}));
    expect(&naming(json!({"uid": "old"})), "nightly", SnapshotFailed, &["an earlier snapshot"]);
    let verdict = expect(&naming(json!({"namespace": "secret"})), "nightly", SnapshotFailed, &["another snapshot"]);
    assert!(!text(&verdict).contains("secret"));
}

#[test]
fn the_drivers_answer_gives_its_cause_in_words_for_a_snapshot() {
    for (answer, cause) in [
        ("Could not create snapshot \"s-1\": api error SnapshotLimitExceeded: too many", QuotaExceeded),
        (
            "Could not create snapshot \"s-1\": api error UnauthorizedOperation: You are not authorized",
            ProviderUnauthorized,
        ),
        ("api error SnapshotCreationPerVolumeRateExceeded: slow down", ProviderThrottled),
        ("api error InvalidVolume.NotFound: The volume 'vol-1' does not exist.", DiskNotFound),
        ("write /snapshots/a.tar.gz: no space left on device", CapacityExhausted),
        ("failed to copy the files: name too long", SnapshotFailed),
        ("the flux capacitor declined", SnapshotFailed),
    ] {
        let world = refused(handed_over(), &format!("rpc error: code = Internal desc = {answer}"));
        for world in [world.clone().at(5), world.blind_to(Kind::VolumeSnapshotContent).dumped()] {
            let text = text(&expect(&world, "nightly", cause, &["Snapshot nightly of claim data"]));
            assert!(!text.contains("provisioned") && !text.contains("storageclass"), "{text}");
        }
    }
}

#[test]
fn a_restore_says_why_and_shares_the_snapshots_incident() {
    let restoring = |world: World, namespace| {
        let source = json!({"kind": SNAPSHOT, "name": "nightly", "namespace": "shop"});
        let patch = json!({"metadata": {"namespace": namespace}, "spec": {"dataSourceRef": source}});
        world.with(class("fast", DRIVER, "Immediate")).with(merged(pending_claim("copy"), patch))
    };
    let full = refused(handed_over(), "api error SnapshotLimitExceeded");
    for world in [full.clone(), asked(), refused(handed_over(), "it broke")] {
        let world = restoring(world, "shop");
        let snapshot = world.verdict("nightly").unwrap();
        let restore = expect(&world, "copy", DataSourceNotReady, &[&snapshot.main.published.summary]);
        assert_eq!((restore.incident(), restore.main.outlook), (snapshot.incident(), snapshot.main.outlook));
    }
    let slow = expect(&restoring(cut(), "shop"), "copy", DataSourceNotReady, &["still being stored", "Wait:"]);
    assert_eq!(slow.main.outlook, Outlook::Unknown);
    assert!(!text(&expect(&restoring(full, "other"), "copy", DataSourceNotReady, &[])).contains("Limit"));
}
