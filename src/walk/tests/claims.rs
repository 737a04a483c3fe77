use super::{expect, expect_nothing};
use crate::{
    cause::{Cause::*, Stage},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

const UNBOUND: &str = "pod has unbound immediate PersistentVolumeClaims";
const STATIC: &str = "kubernetes.io/no-provisioner";

fn pending(provisioner: &str, mode: &str) -> World {
    let world = World::with_volume().without("PersistentVolume", "pv-data").with(pending_claim("data"));
    world.with(class("fast", provisioner, mode)).with(unscheduled("app", UNBOUND))
}

fn about_claim(reason: &str, message: &str) -> Value {
    event_about("PersistentVolumeClaim", "data", reason, message)
}

fn available(name: &str, spec: Value) -> Value {
    merged(
        merged(volume(name), json!({"spec": {"claimRef": null}, "status": {"phase": "Available"}})),
        json!({"spec": spec}),
    )
}

#[test]
fn a_claim_is_missing_only_if_we_or_the_scheduler_would_have_seen_it() {
    let world = |reasons| World::new().with(unscheduled("app", reasons));
    expect(&world("reworded"), "app", ClaimNotFound, &["namespace shop"]);
    expect(
        &world("persistentvolumeclaim \"data\" not found").blind_to(Kind::PersistentVolumeClaim),
        "app",
        ClaimNotFound,
        &[],
    );
    expect_nothing(&world("2 Insufficient cpu").blind_to(Kind::PersistentVolumeClaim));
    expect_nothing(&world("2 Insufficient cpu").dumped());
}

#[test]
fn an_ephemeral_claim_must_exist_and_be_the_pods_own() {
    let world = World::new().with(merged(unscheduled("app", "2 Insufficient cpu"), mounting(json!({"ephemeral": {}}))));
    expect_nothing(&world.clone().at(5));
    expect(&world, "app", ClaimNotCreated, &["app-data", "no Event says why"]);
    let quota = "ephemeral volume data: create PVC app-data: persistentvolumeclaims \"app-data\" is forbidden: exceeded quota: q";
    expect(
        &world.clone().with(event("app", "FailedBinding", quota)),
        "app",
        ClaimNotCreated,
        &["exceeded quota: q", "Confirmed"],
    );
    let bound = world.with(volume("app-data"));
    expect(
        &bound.clone().with(owned(claim("app-data"), "Pod", "other")),
        "app",
        ClaimNotFound,
        &["not made for this Pod"],
    );
    expect_nothing(&bound.with(owned(claim("app-data"), "Pod", "app")));
}

#[test]
fn a_claim_can_be_going_or_have_lost_its_volume() {
    let world = World::with_volume().with(unscheduled("app", "2 Insufficient cpu"));
    expect_nothing(&world);
    expect(&world.clone().edit("PersistentVolumeClaim", "data", deleted_at(100)), "app", ClaimTerminating, &["Retain"]);
    let lost = world.without("PersistentVolume", "pv-data");
    expect(&lost, "app", VolumeLost, &["pv-data"]);
    expect_nothing(&lost.dumped());
}

#[test]
fn a_missing_class_gets_the_near_name() {
    let named = |name| {
        pending(DRIVER, "Immediate").edit("PersistentVolumeClaim", "data", json!({"spec": {"storageClassName": name}}))
    };
    expect(&named("fsat"), "app", StorageClassNotFound, &["did you mean fast?"]);
    assert!(
        !super::text(&expect(&named("archive"), "app", StorageClassNotFound, &["the cluster has fast"]))
            .contains("did you mean")
    );
    // PVs made by hand need no class object.
    expect_nothing(&named("manual").with(available("spare", json!({"storageClassName": "manual"}))).at(5));
}

#[test]
fn each_near_miss_says_why_it_misses() {
    let released = merged(volume("old"), json!({"status": {"phase": "Released"}}));
    let world = pending(STATIC, "Immediate")
        .with(released)
        .with(available("small", json!({"capacity": {"storage": "10G"}})))
        .with(available("slow", json!({"storageClassName": "slow"})))
        .with(available("block", json!({"volumeMode": "Block"})))
        .with(available("shared", json!({"accessModes": ["ReadOnlyMany"]})));
    let reasons = [
        "claimRef still names claim old",
        "holds 10G, less than the 10Gi",
        "class slow, not",
        "volumeMode Block",
        "offers ReadOnlyMany",
    ];
    expect(&world, "app", NoMatchingVolume, &reasons);
    expect_nothing(&world.with(available("fits", json!({}))).at(5));
}

#[test]
fn a_provisioner_is_silent_only_after_a_while_and_without_a_word() {
    let world = pending(DRIVER, "Immediate");
    expect_nothing(&world.clone().at(5));
    assert_eq!(expect(&world, "app", ProvisionerNotResponding, &[DRIVER]).main.published.stage, Stage::Claim);
    expect(&world.clone().with(about_claim("Provisioning", "")), "app", Unknown, &["has begun"]);
    expect(
        &world.with(about_claim(
            "ProvisioningFailed",
            "VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit",
        )),
        "app",
        QuotaExceeded,
        &[],
    );
}

#[test]
fn a_claim_that_waits_for_a_pod_that_lacks_cpu_is_no_fault() {
    let world = pending(DRIVER, "WaitForFirstConsumer").with(unscheduled("app", "2 Insufficient cpu"));
    expect_nothing(&world);
    expect_nothing(&world.clone().without("Pod", "app"));
    let selected = json!({"metadata": {"annotations": {"volume.kubernetes.io/selected-node": "node-1"}}});
    expect(&world.edit("PersistentVolumeClaim", "data", selected), "app", ProvisionerNotResponding, &[]);
}

#[test]
fn a_claim_has_its_own_diagnosis_only_without_a_pod() {
    assert_eq!(pending(DRIVER, "Immediate").verdict("data"), None);
    expect(&pending(DRIVER, "Immediate").without("Pod", "app"), "data", ProvisionerNotResponding, &[]);
}

#[test]
fn a_data_source_must_exist_and_be_ready() {
    let source = json!({"spec": {"dataSource": {"kind": "VolumeSnapshot", "name": "nightly"}}});
    let world = pending(DRIVER, "Immediate").edit("PersistentVolumeClaim", "data", source).at(5);
    let snapshot = |ready| object("VolumeSnapshot", "nightly", json!({"status": {"readyToUse": ready}}));
    expect(&world, "app", DataSourceNotReady, &["nightly, which does not exist"]);
    expect(&world.clone().with(snapshot(false)), "app", DataSourceNotReady, &["is not ready"]);
    expect_nothing(&world.clone().with(snapshot(true)));
    expect_nothing(&world.blind_to(Kind::VolumeSnapshot));
}
