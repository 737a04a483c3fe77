use super::*;
use crate::{
    api::{Action, Remediation, RemediationState},
    cause::Cause,
    cli::stored::Plan,
    kind::Kind,
    model::{Key, Name},
    testing::{World, at},
    wording::Root,
};
use Outlook::{ClearsByItself, NeedsAction, Unknown};

/// `width` subjects behind node `root`, stuck since that second.
fn incident(root: &str, kind: Kind, width: usize, outlook: Outlook, since: u64) -> Vec<Verdict> {
    thread_local!(static PATTERN: Verdict = World::deadlock().verdict("new").unwrap());
    let subject = |number| {
        let mut verdict = PATTERN.with(Verdict::clone);
        (verdict.subject.kind, verdict.subject.key.name) = (kind, Name::new(&format!("{root}-{number}")));
        verdict.main.root = Root::new("Node", Key::global(&Name::new(root))).unwrap();
        (verdict.main.outlook, verdict.since) = (outlook, Some(at(since)));
        verdict
    };
    (0..width).map(subject).collect()
}

fn alike(count: usize) -> Vec<Verdict> {
    (0..count).flat_map(|number| incident(&format!("n{number}"), Kind::Pod, 1, NeedsAction, 0)).collect()
}

fn entries(verdicts: &[Verdict]) -> Vec<Entry<'_>> {
    verdicts.iter().map(|verdict| Entry { verdict, fate: None, source: None, plan: None }).collect()
}

fn plain(entries: &[Entry], stuck: usize, is_full: bool) -> String {
    let text = text(entries, stuck, &Layout { is_full, ..Layout::default() }, at(1200));
    anstream::adapter::strip_str(&text).to_string()
}

fn shown(verdicts: &[Verdict]) -> String {
    plain(&entries(verdicts), verdicts.len(), false)
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    let table = text.lines().skip(3).take_while(|line| !line.is_empty());
    table.map(|row| row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()).collect()
}

#[test]
fn three_incidents_are_told_in_full_and_four_get_a_table() {
    let (three, four) = (shown(&alike(3)), shown(&alike(4)));
    assert!(three.starts_with("RollingUpdateDeadlock  Pod") && three.matches("What to do").count() == 3, "{three}");
    assert!(four.starts_with("4 incidents, worst first.") && four.matches("What to do").count() == 1, "{four}");
    assert_eq!(plain(&entries(&alike(14)), 14, true).matches("What to do").count(), 14);
}

#[test]
fn the_worst_comes_first_in_the_table_and_below_it() {
    let worst_first = [
        incident("wide", Kind::Pod, 2, NeedsAction, 900),
        incident("old", Kind::Pod, 1, NeedsAction, 0),
        incident("young", Kind::Pod, 1, NeedsAction, 600),
        incident("unknown", Kind::Pod, 5, Unknown, 0),
        incident("left-over", Kind::VolumeAttachment, 9, NeedsAction, 0),
        incident("passing", Kind::Pod, 20, ClearsByItself, 0),
    ];
    let text = shown(&worst_first.iter().rev().flatten().cloned().collect::<Vec<_>>());
    for ((incident, row), number) in worst_first.iter().zip(rows(&text)).zip(1..) {
        let Verdict { subject, main, .. } = &incident[0];
        assert_eq!((row[0], row[2]), (&*number.to_string(), &*format!("Node {}", main.root.key)), "{text}");
        assert!(
            text.contains(&format!("\n{number}. RollingUpdateDeadlock  {} {} ", subject.kind, subject.key)),
            "{text}"
        );
    }
    assert!(text.contains("Start with 1: RollingUpdateDeadlock at Node wide."), "{text}");
}

#[test]
fn an_incident_is_as_bad_as_its_worst_subject() {
    let mixed = [incident("mixed", Kind::Pod, 1, ClearsByItself, 0), incident("mixed", Kind::Pod, 1, Unknown, 600)];
    let passing = |name| incident(name, Kind::Pod, 3, ClearsByItself, 0);
    let text = shown(&[["a", "b", "c"].map(passing).concat(), mixed.concat()].concat());
    assert_eq!(rows(&text)[0][2..], ["Node mixed", "2 Pods", "20m", "not known"]);
    assert!(text.contains("Whether waiting helps is not known."), "{text}");
    assert!(shown(&["a", "b", "c", "d"].map(passing).concat()).contains("Each of these should clear by itself."));
}

#[test]
fn thousands_of_incidents_fit_one_screen_and_are_all_counted() {
    let mut verdicts = alike(3000);
    for (verdict, cause) in verdicts.iter_mut().zip(Cause::ALL.iter().cycle()) {
        verdict.main.published.cause = *cause;
        verdict.main.root.key.name = Name::new(&format!("{}-{}", "é".repeat(200), verdict.main.root.key.name));
    }
    let text = shown(&verdicts);
    let counted: usize =
        rows(&text).iter().map(|row| row[3].split(' ').next().unwrap().parse::<usize>().unwrap()).sum();
    assert_eq!((rows(&text).len(), counted), (15, 3000));
    assert!(text.lines().take(18).all(|line| line.chars().count() <= WIDTH), "{text}");
    assert!(text.lines().take(40).any(|line| line.contains("Waiting will not help")), "{text}");
    assert!(text.contains("2990 more incidents") && text.lines().count() < 120, "{text}");
}

#[test]
fn a_part_of_what_is_stuck_does_not_say_where_to_start() {
    let text = plain(&entries(&alike(4)), 9, false);
    assert!(text.starts_with("4 incidents are new or have changed") && !text.contains("Start with"), "{text}");
}

#[test]
fn a_pending_plan_is_marked_wherever_its_incident_stands() {
    let (verdicts, diagnosis) = (alike(12), Key::new(&Name::new("shop"), &Name::new("web")));
    let with_plan = |position: usize, state| {
        let (policy, plan_id, message) = ("main".into(), Some("abc".into()), "Will do.\nUndo: reboot".into());
        let remediation = Remediation { action: Action::SwitchToRecreate, state, policy, plan_id, message };
        let (plan, mut entries) = (Plan { diagnosis: diagnosis.clone(), remediation }, entries(&verdicts));
        entries[position].plan = Some(&plan);
        plain(&entries, 12, false)
    };
    let approve = "volume-doctor approve web -n shop --plan abc\n";
    for (position, phrase) in [(0, approve), (5, approve), (11, "Plans await approval there too")] {
        let text = with_plan(position, RemediationState::AwaitingApproval);
        assert_eq!(rows(&text)[position.min(10)][5], "no *");
        assert!(text.contains(phrase) && !text.contains("reboot"), "{text}");
    }
    let text = with_plan(0, RemediationState::Refused);
    assert!(text.contains("of policy main is refused") && !text.contains("approv"), "{text}");
}
