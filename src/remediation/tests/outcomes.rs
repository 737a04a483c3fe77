//! What becomes of a record.

use super::*;
use crate::{facts::View, kind::Kind};
use std::time::Duration;

/// Follows the first record of a case through time, as the remediator does.
struct Follower {
    case: Case,
    spells: Spells,
}

impl Follower {
    fn of(case: Case) -> Self {
        Self { case, spells: Spells::new() }
    }

    fn sees(&mut self, change: impl FnOnce(World) -> World) -> &mut Self {
        self.case.world = change(self.case.world.clone());
        self
    }

    /// So many seconds after the record was written.
    fn at(&mut self, seconds: u64) -> FollowUp {
        let (index, entry) = (self.case.world.index(), self.case.policies.records().next().unwrap());
        let now = entry.1.time + Duration::from_secs(seconds);
        follow_up(&View::new(&index, now, STUCK_AFTER), &self.case.policies, entry, &mut self.spells, now)
    }

    #[track_caller]
    fn waits(&mut self, seconds: u64) -> &mut Self {
        assert_eq!(self.at(seconds), FollowUp::Pending);
        self
    }

    #[track_caller]
    fn becomes(&mut self, seconds: u64, state: Outcome, phrase: &str) -> ActionRecord {
        match self.at(seconds) {
            FollowUp::Becomes(record) if record.state == state && record.message.contains(phrase) => {
                self.case.records("main")[0] = *record.clone();
                *record
            }
            other => panic!("expected {state} with {phrase:?}: {other:?}"),
        }
    }

    fn left_down(&self) -> Option<String> {
        let (index, (_, record)) = (self.case.world.index(), self.case.policies.records().next().unwrap());
        left_down(&View::new(&index, at(0), STUCK_AFTER), record).map(|(key, back)| format!("{key}: {back}"))
    }
}

const BACK: &str = "kubectl rollout undo deployment/web -n shop --to-revision=1 && kubectl scale replicaset/web-2 -n shop --replicas=0";

/// The old Pod has gone, and the new one is not ready.
fn stopped(case: Case) -> Follower {
    Follower::of(case.after(Outcome::Applied).change(|world| world.without("Pod", "old")))
}

fn started(world: World) -> World {
    world.with(owned(running("new", "node-2"), "ReplicaSet", "web-2"))
}

fn crashed(world: World) -> World {
    world.edit("Pod", "new", unready_since(1202))
}

#[test]
fn the_target_tells_whether_an_interrupted_write_landed() {
    let annotated = json!({"metadata": {"annotations": {"volumedoctor.dev/previous-strategy": "{}"}}});
    let cases = [
        (Case::deadlock(), "Deployment", "web", annotated),
        (scaling_down(), "ReplicaSet", "web-1", json!({"spec": {"replicas": 0}})),
        (Case::orphan(), "VolumeAttachment", "data-node-1", deleted_at(1200)),
        (Case::orphan(), "VolumeAttachment", "data-node-1", json!({"metadata": {"uid": "successor"}})),
        (failing_orphan(), "VolumeAttachment", "data-node-1", json!({"metadata": {"finalizers": ["example.com/a"]}})),
    ];
    for (case, kind, name, write) in cases {
        let case = case.after(Outcome::Intended);
        Follower::of(case.clone()).waits(29).becomes(30, Outcome::Failed, "interrupted");
        Follower::of(case.edit(kind, name, write)).becomes(30, Outcome::Applied, "as the target shows");
    }
}

#[test]
fn a_deadlock_action_has_worked_once_the_workload_has_stayed_ready() {
    for case in [Case::deadlock(), scaling_down()] {
        let mut follower = stopped(case);
        follower.waits(5).sees(started).waits(10).waits(54);
        follower.becomes(55, Outcome::Effective, "Deployment web has been ready for 45s");
        assert_eq!((follower.at(56), follower.left_down()), (FollowUp::Done, None));
    }
    let mut quick = stopped(Case::deadlock().under("main", json!({"readyFor": "2s"})));
    quick.sees(started).waits(0).becomes(2, Outcome::Effective, "for 2s");
}

#[test]
fn a_pod_that_is_ready_just_in_time_gets_to_prove_itself() {
    stopped(scaling_down()).sees(started).waits(299).waits(320).becomes(344, Outcome::Effective, "");
    // As after a restart of the controller.
    stopped(scaling_down()).sees(started).waits(9000).becomes(9045, Outcome::Effective, "");
}

#[test]
fn a_moment_of_readiness_is_not_enough() {
    let mut follower = stopped(scaling_down());
    follower.sees(started).waits(5).sees(crashed).waits(7).sees(started).waits(50).sees(crashed).waits(299);
    follower.becomes(300, Outcome::Ineffective, &format!("within 5m: Deployment web is down. To roll back: {BACK}"));

    // Between two looks it was unready, or restarted, or was replaced.
    let ready_again =
        json!({"status": {"conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": at(1230)}]}});
    let restarted = json!({"status": {"containerStatuses": [{"restartCount": 1, "state": {"running": {}}}]}});
    for lapse in [ready_again, restarted, json!({"metadata": {"uid": "successor"}})] {
        let lapsed = |world: World| world.edit("Pod", "new", lapse.clone());
        stopped(scaling_down()).sees(started).waits(5).sees(lapsed).waits(50).becomes(95, Outcome::Effective, "");
        stopped(scaling_down()).sees(started).waits(299).sees(lapsed).becomes(
            301,
            Outcome::Ineffective,
            "not stay ready",
        );
    }
}

#[test]
fn only_the_deployments_own_new_pods_count() {
    let mut kept = Follower::of(scaling_down().after(Outcome::Applied));
    kept.waits(0).waits(299).becomes(300, Outcome::Ineffective, "still serves from an old Pod");
    assert_eq!(kept.left_down(), None);
    let not_yet_seen = |world: World| world.without("ReplicaSet", "web-2");
    Follower::of(scaling_down().after(Outcome::Applied)).sees(not_yet_seen).waits(0).waits(100);

    let other_set = |kind, name| owned(merged(replica_set(2, 1), json!({"metadata": {"name": "other-1"}})), kind, name);
    for (kind, name) in [("Deployment", "other"), ("Rollout", "web")] {
        let mut follower = stopped(scaling_down());
        follower.sees(|world| {
            world.with(other_set(kind, name)).with(owned(running("w", "node-2"), "ReplicaSet", "other-1"))
        });
        follower.waits(0).becomes(300, Outcome::Ineffective, "is down");
    }
    let leaving = |world: World| started(world).edit("Pod", "new", deleted_at(1200));
    stopped(scaling_down()).sees(leaving).waits(0).becomes(300, Outcome::Ineffective, "is down");
}

#[test]
fn a_workload_is_reported_down_until_it_is_up_and_then_never_again() {
    for case in [Case::deadlock(), scaling_down()] {
        let mut follower = stopped(case);
        assert_eq!(follower.left_down(), None);
        follower.becomes(300, Outcome::Ineffective, BACK);
        assert_eq!(follower.waits(400).left_down(), Some(format!("shop/web: {BACK}")));
        assert_eq!(follower.sees(started).waits(500).left_down(), None);
        assert!(follower.sees(crashed).waits(600).left_down().is_some());
        let record = follower.sees(started).waits(700).becomes(745, Outcome::Ineffective, BACK);
        assert!(record.details.recovered && !record.details.resumed);
        assert_eq!((follower.sees(crashed).at(800), follower.left_down()), (FollowUp::Done, None));
    }
}

#[test]
fn a_record_without_details_never_guesses_a_revision() {
    let mut follower = stopped(Case::deadlock());
    follower.case.records("main")[0].details = Default::default();
    follower.becomes(300, Outcome::Ineffective, "kubectl rollout history deployment/web -n shop");
    assert!(follower.left_down().unwrap().contains("rollout history"));
}

#[test]
fn a_deployment_that_was_removed_has_not_been_healed_and_halts_nothing() {
    let removals: [fn(World) -> World; 2] = [
        |world| world.without("Deployment", "web"),
        |world| world.edit("Deployment", "web", json!({"spec": {"replicas": 0}})),
    ];
    for removal in removals {
        let record = stopped(scaling_down()).sees(removal).waits(299).becomes(300, Outcome::Ineffective, "not known");
        assert!(record.details.resumed && record.details.recovered && record.details.way_back.is_some());

        let mut late = stopped(scaling_down());
        late.becomes(300, Outcome::Ineffective, "is down");
        assert_eq!(late.sees(removal).left_down(), None);
        let record = late.becomes(301, Outcome::Ineffective, "is down");
        assert!(record.details.recovered && record.details.way_back.is_some());
    }
}

fn detached(world: World) -> World {
    world.without("VolumeAttachment", "data-node-1")
}

#[test]
fn an_orphan_action_has_worked_once_the_volumes_pods_have_stayed_ready() {
    for (case, has_details) in [(Case::orphan(), true), (Case::orphan(), false), (failing_orphan(), true)] {
        let mut case = case.after(Outcome::Applied).change(|world| world.with(pod("new", "node-2")));
        if !has_details {
            case.records("main")[0].details = Default::default();
        }
        Follower::of(case.clone()).waits(299).becomes(300, Outcome::Ineffective, "still there");
        let mut stuck = Follower::of(case.clone());
        let record = stuck.sees(detached).waits(0).waits(299).becomes(300, Outcome::Ineffective, "is not ready.");
        assert!(!record.message.contains("roll back") && stuck.at(301) == FollowUp::Done);
        Follower::of(case).sees(detached).sees(started).waits(1).becomes(
            46,
            Outcome::Effective,
            "Pods have been ready",
        );
    }
    let done = merged(pod("done", "node-2"), json!({"status": {"phase": "Failed"}}));
    let mut unused = Follower::of(Case::orphan().after(Outcome::Applied));
    unused.sees(|world| detached(world).with(done).with(merged(pod("going", "node-2"), deleted_at(5))));
    unused.waits(1).becomes(46, Outcome::Effective, "no Pod has wanted the volume");

    // A driver needs no CSIDriver, so the record has to name it.
    let mut unlisted = Follower::of(Case::orphan().after(Outcome::Applied));
    unlisted.sees(|world| detached(world).without("CSIDriver", DRIVER).with(pod("new", "node-2"))).waits(1).waits(100);
}

#[test]
fn a_detach_that_was_given_up_on_did_not_help() {
    let forced = |state| {
        Case::orphan().after(Outcome::Applied).edit("VolumeAttachment", "data-node-1", failing_detach()).after(state)
    };
    Follower::of(forced(Outcome::Applied)).sees(detached).becomes(1, Outcome::Ineffective, "kept failing");
    Follower::of(forced(Outcome::Abandoned)).waits(1);
    let mut of_another = forced(Outcome::Applied);
    of_another.records("main")[1].target.name = "another".into();
    Follower::of(of_another).waits(1);
}

#[test]
fn nothing_is_concluded_about_a_namespace_that_we_do_not_watch() {
    assert_eq!(stopped(scaling_down()).sees(|world| world.blind_to(Kind::Deployment)).at(300), FollowUp::Done);
    let mut orphan = Follower::of(Case::orphan().after(Outcome::Applied));
    assert_eq!(orphan.sees(|world| detached(world).blind_to(Kind::Pod)).at(300), FollowUp::Done);
}
