//! What a change of cause does to incidents.

use super::*;

const DRIVER: (Cause, &str) = (ProviderUnauthorized, "CSIDriver/ebs");

#[test]
fn an_incident_follows_when_all_its_subjects_move_at_once_or_one_by_one() {
    for pause in [None, Some(400)] {
        let mut bench = Bench::with(&["a-1", "b-1"], NODE);
        let name = bench.name("a-1");
        bench.after(589).stick("a-1", DRIVER);
        pause.inspect(|seconds| assert_eq!(bench.after(0).after(10).after(seconds - 10).count(), 2));
        bench.stick("b-1", DRIVER);
        let status = bench.after(0).after(10).only();
        assert_eq!((&*status.cause, status.started_at), ("ProviderUnauthorized", at(0)));
        assert_eq!(i64::from(status.earlier_causes[0].seconds), 600 + pause.unwrap_or(0));
        assert!(tells(status, "changed from VolumeHeldByUnreachableNode at Node"));
        assert_eq!([bench.name("a-1"), bench.name("b-1")], [name.clone(), name]);
    }
}

#[test]
fn unknown_faults_that_turn_out_to_be_one_become_one() {
    let mut bench = Bench::new();
    for pod in ["a-1", "b-1", "c-1"] {
        bench.stick(pod, (Unknown, &format!("PersistentVolumeClaim/{pod}")));
    }
    assert_eq!(bench.after(1).count(), 3);
    for pod in ["a-1", "b-1", "c-1"] {
        bench.stick(pod, DRIVER);
        bench.after(600);
    }
    assert_eq!((bench.only().affected.workloads.len(), bench.only().earlier_causes.len()), (3, 0));
    assert_eq!(bench.journal.merged.len(), 2);
}

#[test]
fn a_mended_fault_keeps_its_record_when_its_subject_meets_an_old_incident() {
    let mut bench = Bench::with(&["a-1"], DRIVER);
    bench.stick("b-1", CLAIM);
    let claim = bench.after(600).name("b-1");
    bench.stick("b-1", DRIVER);
    bench.after(0).after(10).until_quiet();
    assert!(tells(bench.status(&claim), &format!("still stuck, in incident {}", bench.name("a-1"))));
    assert_eq!(bench.status(&claim).cause, "ClaimNotFound");
}

#[test]
fn what_is_left_after_others_recovered_or_went_elsewhere_is_another_incident() {
    for first_leaves in [|it: &mut Bench| _ = it.recover("a-1"), |it: &mut Bench| _ = it.stick("a-1", DRIVER)] {
        let mut bench = Bench::with(&["a-1", "b-1"], NODE);
        let node = bench.name("a-1");
        first_leaves(&mut bench);
        bench.after(0).after(10).stick("b-1", CLAIM);
        let status = bench.after(0).after(10).until_quiet().status(&node);
        assert_eq!((&*status.cause, status.resolution), ("VolumeHeldByUnreachableNode", Some(Resolution::Recovered)));
        assert_ne!(bench.name("b-1"), node);
    }
}

#[test]
fn a_cause_that_changed_while_nobody_led_is_followed_too() {
    let mut bench = Bench::with(&["a-1"], NODE);
    bench.fail_over().stick("a-1", DRIVER);
    assert_eq!(bench.after(0).after(10).only().cause, "ProviderUnauthorized");
}

#[test]
fn the_most_pressing_subject_speaks_and_the_scope_does_not_shrink() {
    let mut bench = Bench::new();
    bench.stick("a-1", NODE).outlook = Outlook::ClearsByItself;
    assert_eq!(bench.after(1).only().affected.scope, None);
    bench.stick("b-1", NODE);
    let status = bench.after(1).only();
    assert!(status.summary.starts_with("Pod shop/b-1: ") && status.outlook == Some(Outlook::NeedsAction));
    let status = bench.recover("b-1").after(1).only();
    assert_eq!((status.outlook, status.affected.scope), (Some(Outlook::ClearsByItself), Some(Scope::Node)));
}

#[test]
fn a_cause_that_passes_on_the_way_to_recovery_is_not_followed() {
    let cause_after = |from, to, seconds| {
        let journal = Journal::new(Duration::from_secs(60), Duration::from_secs(QUIET as u64));
        let mut bench = Bench { journal, ..Bench::new() };
        bench.stick("a-1", from);
        bench.after(600).stick("a-1", to);
        bench.after(0).after(seconds).recover("a-1").until_quiet().only().cause.clone()
    };
    let unknown = (Unknown, CLAIM.1);
    assert_eq!([59, 60].map(|seconds| cause_after(CLAIM, DRIVER, seconds)), ["ClaimNotFound", "ProviderUnauthorized"]);
    assert_eq!([74, 75].map(|seconds| cause_after(CLAIM, unknown, seconds)), ["ClaimNotFound", "Unknown"]);
    assert_eq!(cause_after(unknown, CLAIM, 0), "ClaimNotFound");
}

const WAITER: (Cause, &str) = (ClaimTerminating, "PersistentVolumeClaim/data");

fn block_deletion(bench: &mut Bench, claim: &str) {
    bench.stick(claim, (DeletionBlocked, &format!("PersistentVolumeClaim/{claim}"))).subject.kind =
        Kind::PersistentVolumeClaim;
}

#[test]
fn a_terminating_claim_and_its_waiters_are_one_incident_whichever_comes_first() {
    for is_claim_first in [true, false] {
        let mut bench = Bench::new();
        for is_claim in [is_claim_first, !is_claim_first] {
            match is_claim {
                true => block_deletion(&mut bench, "data"),
                false => _ = bench.stick("web-1", WAITER),
            }
            assert_eq!(bench.after(60).after(60).count(), 1);
        }
        let status = bench.fail_over().after(1).after(60).only();
        assert_eq!((&*status.cause, status.affected.subjects), ("ClaimTerminating", 2));
        assert_eq!(bench.delete("web-1").after(1).after(1).after(10).only().cause, "DeletionBlocked");
        assert!(bench.journal.merged.is_empty());
    }
}

#[test]
fn another_terminating_claim_is_another_incident() {
    let mut bench = Bench::with(&["web-1"], WAITER);
    block_deletion(&mut bench, "logs");
    assert_eq!(bench.after(1).after(60).count(), 2);
}
