//! What policies, their records and the time make of a situation that no guard refuses.

use super::{super::ledger::MOST_RECORDS, *};

fn plan_id(case: &Case) -> Option<String> {
    case.decision().unwrap().remediation.plan_id
}

#[test]
fn only_auto_acts_by_itself() {
    let under = |spec| Case::deadlock().under("main", spec);
    assert!(Case { policies: Policies::default(), ..Case::deadlock() }.decision().is_none());
    under(json!({"mode": "DryRun"})).holds_back(State::DryRun, "Would switch");
    under(json!({"mode": "Approve"})).holds_back(State::AwaitingApproval, "volume-doctor approve");
    under(json!({"paused": true})).refuses("policy main is paused");
    Case { enabled: false, ..Case::deadlock() }.refuses("--no-remediation");
    Case { forbidden: Some(SwitchToRecreate), ..Case::deadlock() }.plans(ScaleDownOldReplicaSet);
}

#[test]
fn every_selector_must_match() {
    let cases = [
        ("namespaceSelector", json!({"matchLabels": {"tier": "dev"}}), json!({"matchLabels": {"tier": "prod"}})),
        ("workloadSelector", json!({"matchLabels": {"app": "web"}}), json!({"matchLabels": {"app": "db"}})),
        ("storageClasses", json!(["slow", "fast"]), json!(["slow"])),
        ("drivers", json!([DRIVER]), json!(["other"])),
    ];
    for (field, hit, miss) in cases {
        Case::deadlock().under("main", json!({field: hit})).plans(SwitchToRecreate);
        assert!(Case::deadlock().under("main", json!({field: miss})).decision().is_none(), "{field}");
        assert!(Case::orphan().under("main", json!({field: miss})).decision().is_none(), "{field}");
    }
}

#[test]
fn the_most_restrictive_policy_wins() {
    let beside = |spec| Case::deadlock().under("other", spec);
    beside(json!({"mode": "DryRun"})).holds_back(State::DryRun, "");
    beside(json!({"mode": "Approve"})).holds_back(State::AwaitingApproval, "");
    beside(json!({"paused": true})).refuses("policy other is paused");
    beside(json!({"budget": {"maxActions": 0}})).refuses("budget of policy other");
    beside(json!({"actions": [{"type": SwitchToRecreate, "after": "1h"}]})).holds_back(State::Waiting, "1h after");
    beside(only(ScaleDownOldReplicaSet)).plans(ScaleDownOldReplicaSet);
    beside(merged(only(DetachOrphanedAttachment), json!({"paused": true}))).plans(SwitchToRecreate);
}

#[test]
fn a_policy_that_cannot_be_understood_blocks_its_namespaces() {
    let faults =
        [json!({"mode": "Later"}), json!({"window": "night"}), json!({"namespaceSelector": {"matchLabel": {}}})];
    for fault in faults {
        Case::deadlock().under("other", fault).refuses("policy other cannot be understood");
    }
    let far_off = json!({"mode": "Later", "namespaceSelector": {"matchLabels": {"tier": "prod"}}});
    Case::deadlock().under("other", far_off).plans(SwitchToRecreate);
}

#[test]
fn the_wait_runs_from_the_stall_or_from_our_own_sight_of_the_loss() {
    let early = Case::deadlock().change(|world| world.at(119));
    assert_eq!(early.holds_back(State::Waiting, "2m after").wake, Some(at(120)));
    early.change(|world| world.at(120)).plans(SwitchToRecreate);
    let said = event_about("Node", "node-1", "RemovingNode", "");
    let case = Case::orphan().change(|world| world.with(merged(said, json!({"lastTimestamp": at(10)}))));
    Case { gone_since: Some(at(600)), ..case.clone() }.plans(DetachOrphanedAttachment);
    Case { gone_since: Some(at(601)), ..case.clone() }.holds_back(State::Waiting, "10m after the Node was seen gone");
    Case { gone_since: None, ..case }.holds_back(State::Waiting, "");
}

#[test]
fn an_orphan_whose_volume_lives_on_needs_approval() {
    let case = Case::new(World::orphan(), "data-node-1");
    case.holds_back(State::AwaitingApproval, "verify that the machine is off");
    let approved = Case { approval: plan_id(&case), ..case };
    approved.plans(DetachOrphanedAttachment);
    let failing = approved.after(Outcome::Applied).edit("VolumeAttachment", "data-node-1", failing_detach());
    failing.holds_back(State::AwaitingApproval, "remove the attacher's finalizer");
}

#[test]
fn approval_is_waived_only_where_no_claim_is_bound_and_the_disk_is_to_be_deleted() {
    let volume = |patch| Case::orphan().edit("PersistentVolume", "pv-data", patch);
    let bound = json!({"status": {"phase": "Bound"}});
    let twin = merged(super::volume("data"), json!({"metadata": {"name": "twin"}}));
    for wanted in [
        volume(released("Retain")),
        volume(merged(released("Retain"), deleted_at(10))),
        volume(bound.clone()),
        volume(merged(bound, deleted_at(10))).change(|world| world.with(claim("data"))),
        Case::orphan().change(|world| world.with(claim("data"))),
        Case::orphan().change(|world| world.with(twin)),
        Case::orphan().change(|world| world.without("PersistentVolume", "pv-data")),
    ] {
        wanted.holds_back(State::AwaitingApproval, "verify that the machine is off");
    }
    let successor = merged(claim("data"), json!({"spec": {"volumeName": "pv-new"}}));
    for unwanted in [Case::orphan(), volume(deleted_at(10)), Case::orphan().change(|world| world.with(successor))] {
        assert_eq!(unwanted.plan().record.details.approved_by, None);
    }
}

#[test]
fn a_plan_that_awaits_approval_gives_its_risk_and_undo_and_its_record_the_approver() {
    let lines = |case: &Case| -> Vec<String> {
        case.holds_back(State::AwaitingApproval, "").remediation.message.lines().skip(1).map(Into::into).collect()
    };
    let back = "kubectl rollout undo deployment/web -n shop --to-revision=1 && kubectl scale replicaset/web-2 -n shop --replicas=0";
    let switch = Case::deadlock().under("main", json!({"mode": "Approve"}));
    let [risk, undo, roll_back] = &lines(&switch)[..] else { panic!("{:?}", lines(&switch)) };
    assert!(risk.starts_with("Risk: The app is down") && undo.starts_with("Undo: kubectl patch deployment/web"));
    assert!(undo.contains(r#""maxSurge":"25%""#) && *roll_back == format!("To roll back: {back}"));
    let scale = switch.clone().under("main", merged(only(ScaleDownOldReplicaSet), json!({"mode": "Approve"})));
    assert_eq!(lines(&scale)[1..], [format!("Undo: {back}")]);
    let unready = lines(&scale.edit("Pod", "old", unready_since(0)));
    assert!(
        unready[0].contains("not ready") && unready[1].contains("`kubectl rollout history deployment/web -n shop`")
    );
    assert!(lines(&Case::new(World::orphan(), "data-node-1"))[0].starts_with("Risk: Data loss"));

    let approved = Case { approval: plan_id(&switch), ..switch };
    assert_eq!(approved.plan().record.details.approved_by.as_deref(), Some("kim"));
}

#[test]
fn a_refusal_is_a_sentence_unless_it_ends_in_a_command() {
    let paused = Case::deadlock().under("main", json!({"paused": true})).decision().unwrap();
    assert_eq!(paused.remediation.message, "Refused: policy main is paused.");
}

#[test]
fn a_dry_run_needs_no_permission() {
    let case = Case { forbidden: Some(SwitchToRecreate), ..Case::deadlock() }.under("main", json!({"mode": "DryRun"}));
    case.holds_back(State::DryRun, "Would switch");
}

#[test]
fn every_blocked_volume_must_be_covered() {
    let slow = json!({"spec": {"storageClassName": "slow"}});
    let two = |held_on| {
        let world = World::deadlock().with_second_volume(&["old", "new"], "logs", held_on);
        Case::new(world.edit("PersistentVolume", "pv-logs", slow.clone()), "new")
    };
    let fast = json!({"storageClasses": ["fast"]});
    two("node-1").plans(SwitchToRecreate);
    two("node-1").under("main", fast.clone()).refuses("another of its volumes");
    two("node-2").under("main", fast).plans(SwitchToRecreate);
}

#[test]
fn a_past_action_is_shown_until_another_is_due() {
    let detached = Case::orphan().after(Outcome::Applied).edit("VolumeAttachment", "data-node-1", deleted_at(1200));
    detached.holds_back(State::Applied, "About to delete");
    let spent = failing_orphan().under("main", json!({"budget": {"maxActions": 1}}));
    let spent = Case {
        policies: Case::orphan().under("main", json!({"budget": {"maxActions": 1}})).after(Outcome::Applied).policies,
        ..spent
    };
    assert_eq!(spent.holds_back(State::Applied, "").wake, Some(at(4801)));

    let edited = json!({"metadata": {"generation": 2}, "status": {"observedGeneration": 2}});
    Case::deadlock().after(Outcome::Failed).edit("Deployment", "web", edited.clone()).plans(SwitchToRecreate);
    Case::deadlock()
        .after(Outcome::Intended)
        .edit("Deployment", "web", edited.clone())
        .holds_back(State::Waiting, "About");
    scaling_down().after(Outcome::Applied).edit("Deployment", "web", edited).holds_back(State::Applied, "");
}

#[test]
fn a_finalizer_stays_while_the_outcome_of_the_deletion_is_in_doubt() {
    let after = |outcome| Case { policies: Case::orphan().after(outcome).policies, ..failing_orphan() };
    after(Outcome::Intended).holds_back(State::Waiting, "About to delete");
    after(Outcome::Applied).plans(RemoveOrphanFinalizer);
}

#[test]
fn a_paused_policy_speaks_for_all_that_match() {
    let case = Case::deadlock().under("main", json!({"mode": "DryRun"})).under("stop", json!({"paused": true}));
    assert_eq!(case.holds_back(State::Refused, "policy stop is paused").remediation.policy, "stop");
}

#[test]
fn an_approval_is_for_one_attempt_at_one_plan() {
    let case = Case::deadlock().under("main", json!({"mode": "Approve"}));
    let approved = Case { approval: plan_id(&case), ..case };
    approved.plans(SwitchToRecreate);
    let edited = json!({"metadata": {"generation": 2}, "status": {"observedGeneration": 2}});
    let mut amended = approved.clone();
    amended.policies.0.get_mut("main").unwrap().generation += 1;
    let outdated = [
        approved.clone().edit("Deployment", "web", edited),
        approved.clone().edit("Deployment", "web", json!({"metadata": {"uid": "successor"}})),
        approved.clone().under("other", json!({})),
        approved.after(Outcome::Abandoned).change(|world| world.at(2000)),
        amended,
    ];
    for case in outdated {
        case.holds_back(State::AwaitingApproval, "");
    }
}

#[test]
fn a_plan_is_carried_out_once() {
    let states = [
        (Outcome::Intended, State::Waiting),
        (Outcome::Failed, State::Failed),
        (Outcome::Applied, State::Applied),
        (Outcome::Ineffective, State::Ineffective),
    ];
    for (outcome, state) in states {
        for case in [Case::deadlock(), Case::orphan()] {
            case.after(outcome).change(|world| world.at(100_000)).holds_back(state, "");
        }
    }
    let dropped = Case::deadlock().after(Outcome::Abandoned);
    assert_eq!(dropped.holds_back(State::Waiting, "anew").wake, Some(at(1202)));
    let twice = dropped.change(|world| world.at(1202)).after(Outcome::Abandoned);
    assert_eq!(twice.holds_back(State::Waiting, "anew").wake, Some(at(1232)));
    twice.change(|world| world.at(1232)).plans(SwitchToRecreate);
}

#[test]
fn the_record_of_a_switch_prevents_another() {
    let next_rollout = json!({"metadata": {"generation": 3}, "status": {"observedGeneration": 3}});
    let again = |outcome| {
        let case = Case::deadlock().after(outcome).edit("Pod", "new", json!({"metadata": {"uid": "next"}}));
        case.edit("Deployment", "web", next_rollout.clone())
    };
    again(Outcome::Effective).plans(ScaleDownOldReplicaSet);
    again(Outcome::Failed).plans(SwitchToRecreate);
    let mut other = Case::deadlock();
    other.records("main").push(ActionRecord { action: SwitchToRecreate, ..elsewhere(1, at(0), Outcome::Effective) });
    other.plans(SwitchToRecreate);
}

#[test]
fn the_budget_counts_every_attempt_within_its_period() {
    let mut case = Case::deadlock().under("main", json!({"budget": {"maxActions": 2, "per": "10m"}}));
    case.records("main").extend([elsewhere(1, at(500), Outcome::Effective), elsewhere(2, at(700), Outcome::Failed)]);
    case.plans(SwitchToRecreate);
    case.records("main").push(elsewhere(3, at(900), Outcome::Abandoned));
    assert_eq!(case.holds_back(State::Refused, "(2 in 10m) is used up").wake, Some(at(1301)));
    case.change(|world| world.at(1301)).plans(SwitchToRecreate);
}

#[test]
fn an_action_counts_against_every_policy_that_matched() {
    let one = json!({"budget": {"maxActions": 1}});
    let mut case = Case::deadlock().under("main", one.clone()).under("other", one);
    let Plan { policy, record, .. } = case.plan();
    assert_eq!((&*policy, &record.other_policies[..]), ("main", &["other".to_owned()][..]));
    case = case.under("main", json!({"drivers": ["other"]}));
    case.records("main")
        .push(ActionRecord { other_policies: record.other_policies, ..elsewhere(1, at(900), Outcome::Applied) });
    case.refuses("budget of policy other");
}

#[test]
fn an_outage_halts_above_a_fifth_and_a_floor() {
    let with = |unready_or_vanished, nodes| Case { outage: Outage { unready_or_vanished, nodes }, ..Case::orphan() };
    with(2, 9).refuses("more than a fifth");
    with(2, 10).plans(DetachOrphanedAttachment);
    with(1, 2).plans(DetachOrphanedAttachment);
    with(3, 14).refuses("more than a fifth");
}

#[test]
fn a_full_record_refuses_until_its_entries_age() {
    let mut case = Case::deadlock().under("main", json!({"budget": {"per": "1s"}}));
    case = case.under("slow", json!({"drivers": ["other"], "budget": {"per": "1h"}}));
    *case.records("main") = (0..MOST_RECORDS).map(|number| elsewhere(number, at(0), Outcome::Effective)).collect();
    case.refuses("is full");
    case.change(|world| world.at(4000)).plans(SwitchToRecreate);
}
