//! The checks between a plan and its write. The end-to-end tests show that they are made.

use super::*;
use crate::testing::{at, merged};
use serde_json::json;

fn record(plan_id: &str) -> ActionRecord {
    let target = json!({"kind": "Deployment", "name": "web", "uid": "u"});
    let record = json!({
        "planID": plan_id, "action": "SwitchToRecreate", "target": target, "subject": {"kind": "Pod", "name": "new"},
        "time": at(0), "state": "Intended", "message": "", "undo": "",
    });
    serde_json::from_value(record).unwrap()
}

#[track_caller]
fn drops(outcome: Result<(), ActionError>, phrase: &str) {
    assert!(matches!(&outcome, Err(ActionError::NotWritten(reason)) if reason.contains(phrase)), "{outcome:?}");
}

fn refused(code: u16) -> ApiError {
    ApiError::refused(code, r#"{"details": {"name": "it"}}"#, None)
}

#[test]
fn only_the_api_servers_own_404_shows_that_a_node_is_gone() {
    assert!(is_gone(Err(refused(404))).is_ok());
    drops(is_gone(Err(ApiError::refused(404, "a proxy's page", None))), "could not be confirmed");
    drops(is_gone(Ok(String::new())), "come back");
}

#[test]
fn the_target_may_get_a_new_status_but_no_edit_and_not_too_late() {
    let before = json!({"metadata": {"uid": "u", "resourceVersion": "1"}, "spec": {"replicas": 1}});
    let check = |patch, seconds| is_as_confirmed(&record("p"), &before, &merged(before.clone(), patch), at(seconds));
    assert!(
        check(json!({"metadata": {"resourceVersion": "2", "managedFields": []}, "status": {"replicas": 2}}), 15)
            .is_ok()
    );
    drops(check(json!({"spec": {"replicas": 2}}), 0), "target changed");
    drops(check(json!({"metadata": {"annotations": {"a": "b"}}}), 0), "target changed");
    drops(check(json!({}), 16), "too long");
    let successor = json!({"metadata": {"uid": "v"}});
    drops(is_as_confirmed(&record("p"), &successor, &successor, at(0)), "replaced");
}

#[test]
fn a_failed_write_is_dropped_rejected_or_in_doubt() {
    for error in [ApiError::NotLeader, refused(404), refused(409), refused(429)] {
        assert!(matches!(of_failed_write(error), ActionError::NotWritten(_)));
    }
    assert!(matches!(of_failed_write(refused(403)), ActionError::Rejected(_)));
    assert!(
        [refused(500), ApiError::Interrupted]
            .map(of_failed_write)
            .iter()
            .all(|it| matches!(it, ActionError::Uncertain(_)))
    );
}

#[test]
fn nothing_is_confirmed_on_a_part_of_the_facts() {
    assert!(sees_all(false, 0).is_ok());
    drops(sees_all(true, 0), "could be read");
    drops(sees_all(false, 1), "could be read");
}

#[test]
fn the_plan_is_decided_anew_without_its_own_record_and_must_come_out_the_same() {
    let policy = json!({"metadata": {"name": "main"}, "status": {"recentActions": [record("p"), record("q")]}});
    assert_eq!(without_plan([Policy::new(&policy)].into_iter(), "p").0["main"].status.recent_actions, [record("q")]);

    let fresh = |record: Option<ActionRecord>| {
        let remediation = json!({"action": "SwitchToRecreate", "state": "Refused", "policy": "", "message": "Why."});
        let plan = record.map(|record| Box::new(Plan { policy: String::new(), effect: String::new(), record }));
        Some(Decision { remediation: serde_json::from_value(remediation).unwrap(), wake: None, plan })
    };
    assert!(is_same_plan(&record("p"), fresh(Some(ActionRecord { time: at(1), ..record("p") }))).is_ok());
    drops(is_same_plan(&record("p"), fresh(None)), r#"no longer holds, and now reads "Why.""#);
    let mut drawing = record("p");
    drawing.details.disruption_budget = Some("web".into());
    for other in [fresh(Some(record("q"))), fresh(Some(drawing)), None] {
        drops(is_same_plan(&record("p"), other), "have changed");
    }
}
