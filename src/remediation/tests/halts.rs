//! What an action that did not help halts, and what resumes it.

use super::*;

/// With these failures of other workloads, by their times.
fn after_failures(case: Case, times: &[u64]) -> Case {
    let mut case = case.under("main", json!({"budget": {"maxActions": 100}})).change(|world| world.at(9000));
    let failures = times.iter().zip(1..).map(|(time, number)| elsewhere(number, at(*time), Outcome::Ineffective));
    case.records("main").extend(failures);
    case
}

/// With one failure of its own Deployment, `plan-1`.
fn halted() -> Case {
    let mut case = after_failures(Case::deadlock(), &[0]);
    case.records("main")[0].deployment = Some("web".into());
    case
}

fn annotated(mut case: Case, plans: &str) -> Case {
    let annotations = json!({"volumedoctor.dev/resume": plans});
    case.policies.0.get_mut("main").unwrap().resumed =
        Policy::new(&json!({"metadata": {"annotations": annotations}})).resumed;
    case
}

#[test]
fn one_failure_halts_its_workload_alone() {
    let refusal = halted().holds_back(State::Refused, "this Deployment is halted").remediation.message;
    assert!(refusal.ends_with("To resume: kubectl annotate vrp main volumedoctor.dev/resume=plan-1 --overwrite"));
    after_failures(Case::deadlock(), &[0, 1]).plans(SwitchToRecreate);
    let mut namesake = halted();
    namesake.records("main")[0].target.namespace = Some("bank".into());
    namesake.plans(SwitchToRecreate);

    let case = halted();
    let halts = case.policies.halts(&case.policies.0["main"]);
    assert!(halts.of_policy().is_none() && halts.of_workloads().unwrap().contains("shop/web (plan plan-1)"));
    let case = annotated(case.clone(), "plan-1");
    assert_eq!(case.policies.halts(&case.policies.0["main"]).of_workloads(), None);
}

#[test]
fn three_workloads_within_the_budgets_period_halt_the_policy() {
    for case in [Case::deadlock(), Case::orphan()] {
        let three = after_failures(case.clone(), &[3600, 0, 1800]);
        let refusal = three.holds_back(State::Refused, "policy main is halted").remediation.message;
        assert!(refusal.contains("resume=plan-1,plan-2,plan-3 ") && !refusal.contains("app-"), "{refusal}");
        annotated(three, "plan-1, plan-2,plan-3").plan();
        after_failures(case, &[0, 1800, 3601]).plan();
    }
    let mut one_thrice = after_failures(Case::deadlock(), &[0, 1, 2]);
    one_thrice.records("main").iter_mut().for_each(|record| record.deployment = Some("app".into()));
    one_thrice.plans(SwitchToRecreate);
    let mut orphans = after_failures(Case::deadlock(), &[0, 1, 2]);
    orphans.records("main").iter_mut().for_each(|record| record.action = DetachOrphanedAttachment);
    orphans.plans(SwitchToRecreate);
}

#[test]
fn a_halt_does_not_keep_us_from_helping_where_nothing_serves() {
    for case in [halted(), after_failures(Case::deadlock(), &[0, 1, 2])] {
        case.clone().edit("Pod", "old", unready_since(8940)).plans(SwitchToRecreate);
        case.edit("Pod", "old", unready_since(8941)).refuses("is halted");
    }
}

#[test]
fn a_resume_lifts_the_halt_that_it_names_and_outlives_its_annotation() {
    annotated(halted(), "yes").refuses("is halted");
    let mut resumed = annotated(halted(), "plan-1");
    resumed.plans(SwitchToRecreate);
    assert!(resumed.policies.is_untidy(&resumed.policies.0["main"], at(9000)));
    *resumed.records("main") = resumed.policies.tidied(&resumed.policies.0["main"], at(9000));
    let mut replaced = annotated(resumed, "");
    replaced.plans(SwitchToRecreate);

    let again = ActionRecord { deployment: Some("web".into()), ..elsewhere(2, at(50), Outcome::Ineffective) };
    replaced.records("main").push(again);
    replaced.refuses("resume=plan-2");
}

#[test]
fn a_later_resume_covers_only_a_record_that_cannot_show_its_own() {
    let mut case = halted();
    case.records("main").push(elsewhere(2, at(10), Outcome::Ineffective));
    annotated(case.clone(), "plan-2").refuses("resume=plan-1");
    case.records("main")[0].details = Default::default();
    case.refuses("resume=plan-1");
    annotated(case, "plan-2").plans(SwitchToRecreate);
}

#[test]
fn a_halt_outlasts_the_pruning_of_the_record() {
    let mut case = halted();
    case.records("main").extend((2..102).map(|number| elsewhere(number, at(0), Outcome::Effective)));
    *case.records("main") = case.policies.tidied(&case.policies.0["main"], case.world.now);
    assert_eq!(case.records("main").len(), 51);
    case.refuses("resume=plan-1");
}
