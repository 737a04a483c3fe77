use super::{expect, expect_nothing, text};
use crate::{
    cause::{Cause::ClaimNotCreated, Confidence},
    kind::Kind,
    testing::*,
};
use serde_json::{Value, json};

const QUOTA: &str = "persistentvolumeclaims \"x\" is forbidden: exceeded quota: team, requested: requests.storage=50Gi";

/// StatefulSet `db` has so many of the Pods that it wants, all available.
fn set(has: u32, wants: u32) -> World {
    let spec = json!({"replicas": wants, "volumeClaimTemplates": [{"metadata": {"name": "data"}}]});
    let status = json!({"observedGeneration": 1, "replicas": has, "availableReplicas": has});
    let members = (0..has).flat_map(|n| [running(&format!("db-{n}"), "node-1"), claim(&format!("data-db-{n}"))]);
    members.fold(World::new().with(object("StatefulSet", "db", json!({"spec": spec, "status": status}))), World::with)
}

fn edited(world: &World, patch: Value) -> World {
    world.clone().edit("StatefulSet", "db", patch)
}

fn failed(pod: &str, error: &str) -> Value {
    event_about(
        "StatefulSet",
        "db",
        "FailedCreate",
        &format!("create Pod {pod} in StatefulSet db failed error: {error}"),
    )
}

fn refused(ordinal: u32, reason: &str) -> Value {
    failed(&format!("db-{ordinal}"), &format!("failed to create PVC data-db-{ordinal}: {reason}"))
}

#[test]
fn each_refuser_has_its_own_fix() {
    for (reason, mention) in [
        (QUOTA, "describe resourcequota"),
        ("is forbidden: maximum storage usage per PersistentVolumeClaim is 1Gi", "describe limitrange"),
        ("admission webhook \"a.b\" denied the request: exceeded quota", "webhook refuses"),
        ("Internal error occurred: failed calling webhook \"a.b\": timeout", "does not answer"),
        ("is forbidden: ValidatingAdmissionPolicy 'p' with binding 'b' denied request", "validatingadmissionpolicies"),
        (
            "PersistentVolumeClaim \"x\" is invalid: spec.accessModes: Required value",
            "template of claim data-db-0 is invalid",
        ),
        ("something new", "does not accept"),
    ] {
        let verdict = expect(&set(0, 1).with(refused(0, reason)), "db", ClaimNotCreated, &[mention, "Confirmed"]);
        assert!(
            verdict.main.root.is(Kind::StatefulSet) && verdict.subject.diagnosis_name().starts_with("statefulset-db--")
        );
    }
}

#[test]
fn an_old_event_counts_only_while_the_set_lacks_that_pod_and_claim() {
    let world = set(2, 3).with(refused(2, QUOTA));
    expect(&world, "db", ClaimNotCreated, &["Pod db-2", "data-db-2", "exceeded quota: team"]);
    expect_nothing(&world.clone().with(claim("data-db-2")));
    expect_nothing(&edited(&world, json!({"status": {"availableReplicas": 1}})).with(running("db-2", "node-1")));
    expect_nothing(&edited(&world, json!({"spec": {"replicas": 2}})));
    expect_nothing(&edited(&world, deleted_at(1100)));
    let waits_in_turn = json!({"status": {"availableReplicas": 0}});
    let beyond = edited(&set(1, 2), waits_in_turn.clone()).with(refused(2, QUOTA));
    expect_nothing(&beyond);
    expect_nothing(&edited(&world, waits_in_turn).edit("StatefulSet", "db", json!({"metadata": {"uid": "anew"}})));
}

#[test]
fn a_refused_pod_is_no_volume_fault() {
    let world = set(0, 1).with(failed("db-0", "pods \"db-0\" is forbidden: exceeded quota: cpu"));
    expect_nothing(&world.clone().with(claim("data-db-0")));
    expect_nothing(&world.clone().dumped());
    let earlier = merged(refused(0, QUOTA), json!({"lastTimestamp": at(100)}));
    expect_nothing(&world.with(earlier).blind_to(Kind::PersistentVolumeClaim));
}

#[test]
fn ordinals_can_start_anywhere_and_templates_be_several() {
    let templates = ["data", "wal", "logs"].map(|name| json!({"metadata": {"name": name}}));
    let world = edited(&set(1, 1), json!({"spec": {"ordinals": {"start": 5}, "volumeClaimTemplates": templates}}));
    let both = failed("db-5", &format!("[failed to create PVC data-db-5: {QUOTA}, failed to create PVC wal-db-5: no]"));
    let verdict = expect(&world.clone().with(both).with(claim("logs-db-5")), "db", ClaimNotCreated, &["Pod db-5"]);
    assert_eq!(
        Vec::from_iter(verdict.findings().filter_map(|it| it.published.claim.as_deref())),
        ["data-db-5", "wal-db-5"]
    );
    expect_nothing(&world.with(refused(4, QUOTA)));
}

#[test]
fn the_text_does_not_follow_whichever_event_came_last() {
    let of_claim = format!("create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: {QUOTA}");
    let world = set(0, 3).with(refused(0, QUOTA));
    let later = [event_about("StatefulSet", "db", "FailedCreate", &of_claim), refused(1, "no")];
    let more =
        later.into_iter().map(|it| merged(it, json!({"lastTimestamp": at(1150)}))).fold(world.clone(), World::with);
    assert_eq!(text(&more.verdict("db").unwrap()), text(&world.verdict("db").unwrap()));
}

#[test]
fn without_events_the_objects_still_show_a_claim_that_is_due() {
    let world = set(1, 2);
    let verdict = expect(&world, "db", ClaimNotCreated, &["data-db-1", "no Event says why"]);
    assert!(verdict.main.provisional && verdict.main.published.confidence == Confidence::Likely);
    expect_nothing(&world.clone().at(5));
    expect_nothing(&world.clone().blind_to(Kind::PersistentVolumeClaim));
    expect_nothing(&edited(&world, json!({"metadata": {"generation": 2}})));
    let starting = edited(&world, json!({"status": {"availableReplicas": 0}}));
    expect_nothing(&starting);
    expect(&edited(&starting, json!({"spec": {"podManagementPolicy": "Parallel"}})), "db", ClaimNotCreated, &[]);
    expect_nothing(
        &set(2, 3)
            .with(claim("data-db-2"))
            .without("Pod", "db-0")
            .without("PersistentVolumeClaim", "data-db-0")
            .dumped(),
    );
}

#[test]
fn without_pods_in_sight_the_status_counts_them() {
    let blind = |world: World| world.blind_to(Kind::Pod).blind_to(Kind::PersistentVolumeClaim);
    expect(&blind(set(2, 3)).with(refused(2, QUOTA)), "db", ClaimNotCreated, &["Likely"]);
    expect_nothing(&blind(set(2, 3)).with(refused(1, QUOTA)));
}

#[test]
fn a_full_set_is_not_examined_and_other_kinds_failures_are_not_kept() {
    assert!(crate::walk::candidates(&set(2, 2).index()).is_empty());
    assert!(record(&event_about("ReplicaSet", "web", "FailedCreate", QUOTA)).object.is_none());
}
