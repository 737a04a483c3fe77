use std::sync::Arc;

use anyhow::{Result, bail};
use tokio::sync::Barrier;

use super::*;
use crate::scenarios;

/// What has happened, in order.
#[derive(Clone, Default)]
struct Diary(Arc<Mutex<Vec<&'static str>>>);

struct Fixture {
    diary: Diary,
    meeting: Barrier,
}

impl Fixture {
    fn note(&self, what: &'static str) {
        self.diary.0.lock().unwrap().push(what);
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        self.note("drop");
    }
}

async fn pass(fixture: &Fixture, name: &'static str) -> Result<()> {
    fixture.note(name);
    Ok(())
}

async fn fail(fixture: &Fixture, name: &'static str) -> Result<()> {
    fixture.note(name);
    bail!("no luck")
}

async fn panic(_: &Fixture) -> Result<()> {
    panic!("no luck")
}

async fn meet(fixture: &Fixture, _: &str) -> Result<()> {
    Ok(tokio::time::timeout(crate::wait::PATIENCE, fixture.meeting.wait()).await.map(drop)?)
}

/// What happened, how many passed and failed, and what was printed.
fn run(stages: fn(Group<Fixture>) -> Group<Fixture>, arguments: &str) -> (String, [u64; 2], String) {
    let (diary, log) = (Diary::default(), tempfile::NamedTempFile::new().unwrap());
    let mut suite = Suite::default();
    let shared = diary.clone();
    suite.add(stages(Group::on(async || Ok(Fixture { diary: shared, meeting: Barrier::new(2) }))));
    let words = ["test", "--logfile", log.path().to_str().unwrap()].into_iter().chain(arguments.split_whitespace());
    let conclusion = suite.run(&Selection::parse(words));
    let happened = diary.0.lock().unwrap().join(" ");
    (happened, [conclusion.num_passed, conclusion.num_failed], std::fs::read_to_string(log).unwrap())
}

fn every_stage(group: Group<Fixture>) -> Group<Fixture> {
    group
        .together(scenarios![pass("red"), pass("dark-red")])
        .check(scenarios![pass("verify")])
        .set_up(async |fixture| pass(fixture, "prepare").await)
        .steps(scenarios![pass("one"), pass("two"), pass("three")])
}

#[test]
fn only_what_the_selected_scenarios_need_runs() {
    for (arguments, happened, passed) in [
        ("", "red dark-red verify prepare one two three drop", 6),
        ("red", "red dark-red drop", 2),
        ("--exact suite::tests::pass::red", "red drop", 1),
        ("red --skip dark", "red drop", 1),
        ("dark_red verify", "dark-red verify drop", 2),
        ("verify", "red dark-red verify drop", 1),
        ("two", "prepare one two drop", 1),
        ("--exact red", "", 0),
        ("nothing", "", 0),
        ("--ignored", "", 0),
        ("--list", "", 0),
    ] {
        let (seen, counts, _) = run(every_stage, arguments);
        assert_eq!((&*seen, counts), (happened, [passed, 0]), "{arguments}");
    }
}

#[test]
fn a_list_is_filtered_too() {
    let (.., listed) = run(every_stage, "--list dark two");
    assert_eq!(listed, "suite::tests::pass::dark_red: test\nsuite::tests::pass::two: test\n");
}

#[test]
fn scenarios_run_together_even_with_one_test_thread() {
    assert_eq!(run(|group| group.together(scenarios![meet("a"), meet("b")]), "--test-threads=1").1, [2, 0]);
}

#[test]
fn a_failure_or_a_panic_stops_no_other_scenario() {
    let stages =
        |group: Group<Fixture>| group.in_turn(scenarios![fail("a"), panic, pass("b")]).check(scenarios![pass("c")]);
    let (happened, counts, printed) = run(stages, "");
    assert_eq!((&*happened, counts), ("a b c drop", [2, 2]));
    assert!(printed.contains("it panicked: no luck"), "{printed}");
}

#[test]
fn what_builds_on_a_failure_fails_with_it() {
    let steps = |group: Group<Fixture>| group.steps(scenarios![pass("a"), fail("b"), pass("c")]);
    let check = |group: Group<Fixture>| group.together(scenarios![fail("a")]).check(scenarios![pass("c")]);
    let set_up = |group: Group<Fixture>| group.set_up(async |it| fail(it, "a").await).in_turn(scenarios![pass("c")]);
    assert_eq!(run(steps, "").1, [1, 2]);
    for stages in [steps, check, set_up] {
        let (happened, counts, printed) = run(stages, "pass::c");
        assert!(!happened.contains('c') && counts == [0, 1] && printed.contains("no luck"), "{happened}: {printed}");
    }
}
