//! What becomes of a record.

use super::*;
use crate::kind::Kind;
use std::time::Duration;

/// Of the first record, so many seconds after it was written.
fn follow(case: &Case, seconds: u64) -> FollowUp {
    let (_, record) = case.policies.records().next().unwrap();
    let now = record.time + Duration::from_secs(seconds);
    follow_up(&case.world.index(), &case.policies, record, Duration::from_secs(300), now)
}

#[track_caller]
fn becomes(case: &Case, seconds: u64, expected: Outcome) -> String {
    match follow(case, seconds) {
        FollowUp::Becomes(outcome, message) if outcome == expected => message,
        other => panic!("expected {expected}: {other:?}"),
    }
}

fn scaling_down() -> Case {
    Case::deadlock().under("main", only(ScaleDownOldReplicaSet))
}

fn failing_orphan() -> Case {
    Case::orphan().edit("VolumeAttachment", "data-node-1", failing_detach())
}

#[test]
fn the_target_tells_whether_an_interrupted_write_landed() {
    let annotated = json!({"metadata": {"annotations": {"volumedoctor.dev/previous-strategy": "{}"}}});
    let cases = [
        (Case::deadlock(), "Deployment", "web", annotated),
        (scaling_down(), "ReplicaSet", "web-1", json!({"spec": {"replicas": 0}})),
        (Case::orphan(), "VolumeAttachment", "data-node-1", deleted_at(1200)),
        (failing_orphan(), "VolumeAttachment", "data-node-1", json!({"metadata": {"finalizers": ["example.com/a"]}})),
    ];
    for (case, kind, name, write) in cases {
        let case = case.after(Outcome::Intended);
        assert_eq!(follow(&case, 29), FollowUp::Pending);
        becomes(&case, 30, Outcome::Failed);
        becomes(&case.edit(kind, name, write), 30, Outcome::Applied);
    }
}

#[test]
fn a_deadlock_action_has_helped_once_a_new_pod_is_ready() {
    for case in [Case::deadlock(), scaling_down()] {
        let case = case.after(Outcome::Applied);
        assert_eq!(follow(&case, 299), FollowUp::Pending);
        assert!(becomes(&case, 300, Outcome::Ineffective).contains("kubectl rollout undo deployment/web -n shop"));
        becomes(&case.clone().change(|world| world.with(running("new", "node-2"))), 300, Outcome::Effective);
        becomes(&case.change(|world| world.without("Pod", "new").with(replica_set(2, 1))), 300, Outcome::Effective);
    }
}

#[test]
fn a_detach_that_was_given_up_on_did_not_help() {
    let gone = |world: World| world.without("VolumeAttachment", "data-node-1");
    let detached = Case::orphan().after(Outcome::Applied);
    becomes(&detached.clone().change(gone), 1, Outcome::Effective);
    let forced = detached.edit("VolumeAttachment", "data-node-1", failing_detach()).after(Outcome::Applied);
    becomes(&forced.change(gone), 1, Outcome::Ineffective);
}

#[test]
fn nothing_is_concluded_about_a_namespace_that_we_do_not_watch() {
    let case = scaling_down().after(Outcome::Applied).change(|world| world.blind_to(Kind::Deployment));
    assert_eq!(follow(&case, 300), FollowUp::Done);
}
