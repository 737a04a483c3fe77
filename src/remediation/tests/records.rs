//! The record: its copies, its pruning, and what an older CRD drops of it.

use super::*;

fn tidied(case: &Case, policy: &str, seconds: u64) -> Vec<ActionRecord> {
    case.policies.tidied(&case.policies.0[policy], at(seconds))
}

fn is_untidy(case: &Case, policy: &str) -> bool {
    case.policies.is_untidy(&case.policies.0[policy], case.world.now)
}

/// Policy `main` has decided on an action that `aside` matched too. `third` did not.
fn shared(state: Outcome) -> Case {
    let one = json!({"budget": {"maxActions": 1}});
    let mut case = Case::deadlock().under("aside", one.clone()).under("third", merged(one, json!({"drivers": ["x"]})));
    case.records("main").push(ActionRecord { other_policies: vec!["aside".into()], ..elsewhere(1, at(1100), state) });
    case
}

#[test]
fn deleting_one_policy_refunds_no_other() {
    let mut case = shared(Outcome::Applied);
    assert_eq!(["main", "aside", "third"].map(|policy| is_untidy(&case, policy)), [false, true, false]);
    *case.records("aside") = tidied(&case, "aside", 1200);
    assert!(!is_untidy(&case, "aside"));
    let holders = |case: &Case| case.policies.records().map(|(policy, _)| policy.name.clone()).collect::<Vec<_>>();
    assert_eq!(holders(&case), ["main"]);

    case.policies.0.remove("main");
    assert_eq!(holders(&case), ["aside"]);
    case.refuses("budget of policy aside");
    case.policies.0.remove("aside");
    case.under("third", json!({"budget": {"maxActions": 1}})).plans(SwitchToRecreate);
}

#[test]
fn an_action_is_not_on_the_budget_of_a_policy_that_did_not_match() {
    let mut case =
        Case::deadlock().under("main", json!({"budget": {"maxActions": 1}})).under("far", json!({"drivers": ["x"]}));
    case.records("far").push(elsewhere(1, at(1100), Outcome::Applied));
    case.plans(SwitchToRecreate);
}

#[test]
fn a_copy_follows_its_original_and_an_old_one_is_not_made() {
    let mut case = shared(Outcome::Applied);
    case.records("aside").push(elsewhere(2, at(0), Outcome::Effective));
    *case.records("aside") = tidied(&case, "aside", 1200);
    case.records("main")[0].state = Outcome::Effective;
    let states = tidied(&case, "aside", 9000).into_iter().map(|record| (record.plan_id, record.state));
    assert!(states.eq([("plan-2".into(), Outcome::Effective), ("plan-1".into(), Outcome::Effective)]));

    assert_eq!(tidied(&shared(Outcome::Effective), "aside", 4701).len(), 1);
    assert_eq!(tidied(&shared(Outcome::Effective), "aside", 4702).len(), 0);
    assert_eq!(tidied(&shared(Outcome::Applied), "aside", 9000).len(), 1);
}

#[test]
fn a_record_that_cannot_be_read_is_left_alone() {
    let mut case = shared(Outcome::Applied);
    let later = json!({"metadata": {"name": "aside"}, "status": {"recentActions": [{"action": "SomethingNew"}]}});
    case.policies.0.insert("aside".into(), Policy::new(&later));
    assert!(!is_untidy(&case, "aside"));
    case.refuses("policy aside cannot be understood");
}

#[test]
fn a_switch_is_remembered_for_longer() {
    let old = elsewhere(0, at(0), Outcome::Effective);
    let kept = |action| {
        let mut case = Case::deadlock();
        *case.records("main") = vec![ActionRecord { action, ..old.clone() }; 300];
        tidied(&case, "main", 9000).len()
    };
    assert_eq!([SwitchToRecreate, ScaleDownOldReplicaSet].map(kept), [250, 50]);
}

#[test]
fn details_that_the_crd_prunes_serve_from_memory() {
    let written = [1, 2].map(|number| {
        let mut record = elsewhere(number, at(0), Outcome::Ineffective);
        record.details.recovered = number == 2;
        record
    });
    let stored = |name, records: Vec<ActionRecord>| {
        let mut policy = policy(name, json!({}));
        policy.status.recent_actions = records;
        policy
    };
    let (whole, bare) = (stored("main", written.to_vec()), stored("main", written.clone().map(pruned).to_vec()));
    let mut unstored = Unstored::default();
    assert!(!unstored.note(&written, &whole));
    assert_eq!([unstored.note(&written, &bare), unstored.note(&written, &bare)], [true, false]);
    assert_eq!(unstored.restore(bare.clone()).status, whole.status);

    unstored.note(&written, &whole);
    assert_eq!(unstored.restore(bare.clone()).status, bare.status);
}
