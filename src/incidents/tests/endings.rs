//! When an incident opens and ends, and how.

use super::*;

#[test]
fn it_ends_when_its_last_subject_cleared_but_only_after_a_quiet_time() {
    let mut bench = Bench::with(&["a-1", "b-1"], NODE);
    bench.recover("a-1").after(600).recover("b-1").after(99).after(QUIET - 1);
    assert_eq!(bench.only().resolved_at, None);
    let status = bench.after(1).only();
    assert_eq!((status.resolved_at, status.resolution), (Some(at(700)), Some(Resolution::Recovered)));
    assert_eq!((status.lasted.as_deref(), status.affected.subjects), (Some("11m"), 2));
}

#[test]
fn a_subject_that_is_not_stuck_yet_opens_none_but_keeps_one_going() {
    let mut bench = Bench::new();
    bench.stick("web-1", CLAIM).stuck_since = None;
    assert_eq!(bench.after(1).count(), 0);
    bench.stick("web-1", CLAIM);
    bench.after(1).delete("web-1").stick("web-2", CLAIM).stuck_since = None;
    let status = bench.until_quiet().only();
    assert_eq!((status.resolved_at, status.clearing, status.affected.subjects), (None, None, 1));
}

#[test]
fn a_deletion_is_no_recovery_unless_a_replacement_serves_or_going_was_the_aim() {
    let ending = |end: fn(&mut Bench)| {
        let mut bench = Bench::with(&["web-1"], CLAIM);
        end(&mut bench);
        bench.until_quiet().only().resolution.unwrap()
    };
    assert_eq!(ending(|it| _ = it.delete("web-1")), Resolution::Removed);
    assert_eq!(ending(|it| _ = it.recover("web-1").present.ended.insert(key("web-1"))), Resolution::Removed);
    assert_eq!(
        ending(|it| _ = it.delete("web-1").present.serving.insert(root("Deployment/web"))),
        Resolution::Recovered
    );
    let leave = |bench: &mut Bench| {
        bench.stick("web-1", CLAIM).is_leaving = true;
        bench.after(1).delete("web-1");
    };
    assert_eq!(ending(leave), Resolution::Recovered);
}

#[test]
fn a_pod_that_is_replaced_under_its_name_has_not_recovered() {
    let mut bench = Bench::with(&["db-0"], CLAIM);
    let first = bench.name("db-0");
    bench.delete("db-0").stick("db-0", NODE).uid = Uid::new("another");
    assert_eq!(bench.until_quiet().status(&first).resolution, Some(Resolution::Removed));
}

#[test]
fn only_an_action_that_was_followed_by_recovery_is_a_repair() {
    let ending = |last, end: for<'b> fn(&'b mut Bench, &str) -> &'b mut Bench| {
        let mut bench = Bench::with(&["web-1"], CLAIM);
        end(bench.act("web-1", Outcome::Intended), "web-1").after(1).act("web-1", last).until_quiet();
        assert!(tells(bench.only(), "by oncall") && tells(bench.only(), &format!("SwitchToRecreate: {last}")));
        bench.only().resolution.unwrap()
    };
    assert_eq!(ending(Outcome::Applied, Bench::recover), Resolution::Repaired);
    assert_eq!(ending(Outcome::Effective, Bench::delete), Resolution::Repaired);
    assert_eq!(ending(Outcome::Applied, Bench::delete), Resolution::Removed);
    for failure in [Outcome::Failed, Outcome::Abandoned, Outcome::Ineffective] {
        assert_eq!(ending(failure, Bench::recover), Resolution::Recovered);
    }
    assert_eq!(Bench::with(&["web-1"], CLAIM).act("other-1", Outcome::Applied).only().actions, []);
}

#[test]
fn a_node_or_cron_job_that_comes_back_is_the_same_incident_and_a_later_deploy_is_not() {
    let count = |fault, workload, pause| {
        let mut bench = Bench::with(&["web-1"], fault);
        bench.delete("web-1").until_quiet().after(pause).stick("web-2", fault).workload = root(workload);
        bench.after(1).journal.notices.iter().filter(|it| matches!(it.news, News::Opened)).count()
    };
    assert_eq!(count(NODE, "Deployment/web", 300), 1);
    assert_eq!(count(CLAIM, "CronJob/web", 300), 1);
    assert_eq!(count(CLAIM, "Deployment/web", 1), 2);
    assert_eq!(count(NODE, "Deployment/web", 900), 2);
}

#[test]
fn a_replacement_whose_fault_shows_late_opens_it_again() {
    let mut bench = Bench::with(&["web-1"], CLAIM);
    bench.delete("web-1").until_quiet().after(45).stick("web-2", CLAIM).stuck_since = Some(at(3));
    let status = bench.after(1).only();
    assert_eq!((status.started_at, status.resolved_at, status.resolution, &status.lasted), (at(0), None, None, &None));
}

#[test]
fn another_leader_changes_nothing_and_tells_nothing_again() {
    let mut bench = Bench::with(&["a-1", "b-1"], NODE);
    let before = bench.only().clone();
    assert_eq!(*bench.fail_over().after(20).only(), before);
    assert!(bench.journal.notices.is_empty());
    let status = bench.recover("a-1").recover("b-1").after(9).fail_over().after(QUIET).only();
    assert_eq!((status.resolved_at, status.resolution), (Some(at(30)), Some(Resolution::Recovered)));
    assert!(!tells(status, "may have ended earlier"));
}

#[test]
fn what_ended_while_nobody_led_says_so() {
    assert!(tells(
        Bench::with(&["a-1"], NODE).fail_over().recover("a-1").until_quiet().only(),
        "may have ended earlier"
    ));
}

#[test]
fn a_stored_incident_takes_in_its_twin_from_while_it_could_not_be_read() {
    let (stored, mut bench) = (Bench::with(&["a-1"], NODE), Bench::new());
    bench.after(500).stick("a-2", NODE);
    bench.after(1).journal.inherit(&stored.name("a-1"), root(NODE.1), stored.only().clone(), Vec::new(), at(501));
    assert_eq!((bench.after(1).only().started_at, bench.name("a-2")), (at(0), stored.name("a-1")));
}
