use super::{record::Stored, *};
use crate::{
    cause::{Cause, Outlook},
    cli::examination::{Candidates, Examination, examine},
    facts::View,
    index::Lookup,
    kind::Kind,
    model::{Key, Name},
    testing::*,
    walk::Verdict,
};
use serde_json::{Value, json};

const CORRUPT: &str =
    "MountVolume.MountDevice failed for volume \"pv-data\" : UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY";

/// What a controller would store in this world.
fn stored(world: &World, name: &str) -> Value {
    let verdict = world.verdict(name).unwrap();
    let mut diagnosis = verdict.diagnosis(verdict.status(None));
    diagnosis.metadata.namespace.get_or_insert("volume-doctor".into());
    json!(diagnosis)
}

/// With a patch for its main finding.
fn saying(mut diagnosis: Value, patch: Value) -> Value {
    diagnosis["status"]["findings"][0] = merged(diagnosis["status"]["findings"][0].take(), patch);
    diagnosis
}

fn planned(diagnosis: Value) -> Value {
    let plan = json!({"action": "SwitchToRecreate", "state": "AwaitingApproval", "policy": "p", "planID": "1", "message": "m"});
    merged(diagnosis, json!({"status": {"remediation": plan}}))
}

fn tenant(world: World) -> World {
    let hidden = [
        Kind::Node,
        Kind::PersistentVolume,
        Kind::VolumeAttachment,
        Kind::CSINode,
        Kind::CSIDriver,
        Kind::StorageClass,
    ];
    hidden.into_iter().fold(world, World::blind_to)
}

/// The examination, what was told, and how many diagnoses were asked for.
fn consult(world: &World, diagnoses: &[Value]) -> (Examination, Told, usize) {
    let index = world.index();
    let view = View::new(&index, world.now, STUCK_AFTER);
    let mut examination = examine(&view, &Candidates::of(&index), &Name::default(), None);
    let enquiry = Enquiry::new(&index, world.now, STUCK_AFTER, &examination);
    let asked = enquiry.wanted.len();
    let told = enquiry.apply(&Shelf::of(diagnoses.iter().filter_map(Stored::new)), &mut examination);
    (examination, told, asked)
}

fn borrowed(world: &World, diagnosis: &Value) -> Option<Verdict> {
    let (examination, told, _) = consult(world, std::slice::from_ref(diagnosis));
    examination.verdicts.into_iter().find(|verdict| told.sources.contains_key(&verdict.subject))
}

fn waiting() -> World {
    World::attached().with(pod("web", "node-1"))
}

fn dead_node() -> World {
    World::attached().edit("Node", "node-1", unready()).with(running("old", "node-1")).with(pod("web", "node-2"))
}

fn corrupt() -> Value {
    stored(&waiting().with(event("web", "FailedMount", CORRUPT)), "web")
}

fn classless() -> World {
    World::with_volume().with(merged(pending_claim("data"), json!({"spec": {"storageClassName": "gone"}})))
}

#[test]
fn a_tenant_gets_the_controllers_cause_and_root_and_it_is_marked() {
    let diagnosis = merged(stored(&dead_node(), "web"), json!({"status": {"incident": "node-1-x"}}));
    let (examination, told, _) = consult(&tenant(dead_node()), &[diagnosis]);
    let [verdict] = &examination.verdicts[..] else { panic!() };
    assert_eq!(verdict.incident(), dead_node().verdict("web").unwrap().incident());
    let printed = json!(told.annotate(&verdict.subject, verdict.diagnosis(verdict.status(None))));
    assert_eq!(printed["metadata"]["annotations"], json!({"volumedoctor.dev/source": "controller"}));
    assert_eq!(printed["status"]["incident"], "node-1-x");
}

#[test]
fn a_subject_with_no_answer_gets_one_and_is_no_longer_in_doubt() {
    let terminating = dead_node().without("Pod", "web").edit("Pod", "old", deleted_at(100));
    for (world, name) in [(terminating, "old"), (dead_node().at(5), "web")] {
        let (examination, ..) = consult(&tenant(world.clone()), &[stored(&world, name)]);
        assert_eq!(examination.verdicts[0].cause(), Cause::VolumeHeldByUnreachableNode);
        assert!(examination.unexplained.is_empty() && !examination.is_too_early);
    }
    let claim = borrowed(&tenant(classless()), &stored(&classless(), "data"));
    assert_eq!(claim.unwrap().cause(), Cause::StorageClassNotFound);
}

#[test]
fn an_expired_event_is_made_up_for_but_only_by_what_an_event_told() {
    assert_eq!(borrowed(&waiting(), &corrupt()).unwrap().cause(), Cause::FilesystemCorrupt);
    let other_stage = json!({"stage": "Claim", "claim": null});
    for patch in [json!({"cause": "DriverNotOnNode"}), json!({"cause": "Unknown"}), other_stage] {
        assert_eq!(borrowed(&waiting(), &saying(corrupt(), patch.clone())), None, "{patch}");
    }
    // Silence about a ConfigMap gives no verdict at all.
    let world = waiting().edit("Pod", "web", mounting(json!({"configMap": {"name": "settings"}})));
    let missing = saying(corrupt(), json!({"cause": "ConfigMapNotFound"}));
    assert!(world.verdicts().is_empty() && borrowed(&world, &missing).is_some());
    assert_eq!(borrowed(&world, &saying(missing.clone(), json!({"stage": "Attach"}))), None);
    assert_eq!(borrowed(&world.at(5), &missing), None);
}

#[test]
fn an_answer_that_was_checked_stands_and_costs_no_request() {
    let failing = |error: &str| waiting().with(event("web", "FailedMount", error));
    let likely = World::with_volume().with(pod("web", "node-1"));
    let likely = likely.with(merged(attachment("data", "node-1"), json!({"status": {"attached": false}})));
    let confirmed = tenant(World::with_volume().without("PersistentVolumeClaim", "data").with(pod("web", "node-1")));
    for world in [failing(CORRUPT), likely, confirmed, World::attached().with(running("web", "node-1"))] {
        let (_, told, asked) = consult(&world, &[stored(&dead_node(), "web")]);
        assert_eq!((told.sources.len(), asked), (0, 0), "{:?}", world.verdicts());
    }
}

#[test]
fn a_tenants_own_cause_yields_only_to_one_that_tells_more() {
    let multi = "Multi-Attach error for volume \"pv-data\" Volume is already used by pod(s) old";
    let world = World::deadlock().with(event("new", "FailedAttachVolume", multi));
    let (own, theirs) = (tenant(world.clone()), stored(&world, "new"));
    assert_eq!(borrowed(&own, &stored(&own, "new")), None);
    assert_eq!(borrowed(&own, &saying(theirs.clone(), json!({"cause": "Unknown"}))), None);
    // Only surer, so the steps stay ours.
    let surer = borrowed(&own, &saying(stored(&own, "new"), json!({"confidence": "Confirmed"}))).unwrap();
    assert_eq!(surer.main.published.steps, own.verdict("new").unwrap().main.published.steps);
    assert!(borrowed(&own, &theirs).is_some());

    let timeout = "MountVolume.MountDevice failed for volume \"pv-data\" : rpc error: code = DeadlineExceeded desc = context deadline exceeded";
    let pv_name = json!({"spec": {"volumeName": "pv-data"}});
    let mounting =
        tenant(waiting().edit("PersistentVolumeClaim", "data", pv_name).with(event("web", "FailedMount", timeout)));
    assert_eq!(consult(&mounting, &[]).2, 1);
    assert_eq!(borrowed(&mounting, &stored(&dead_node(), "web")), None);
}

#[test]
fn a_stale_diagnosis_is_not_used() {
    let held = stored(&dead_node(), "web");
    let of_pod = |pod: Value| tenant(dead_node().with(pod));
    let restarting = json!({"status": {"phase": "Running", "conditions": [
        {"type": "PodReadyToStartContainers", "status": "False", "lastTransitionTime": at(600)},
        {"type": "Ready", "status": "False", "lastTransitionTime": at(600)},
    ]}});
    let cases = [
        ("it runs", of_pod(running("web", "node-2"))),
        ("it is another Pod", of_pod(merged(pod("web", "node-2"), json!({"metadata": {"uid": "other"}})))),
        ("it has no node", of_pod(unscheduled("web", "2 node(s) had volume node affinity conflict"))),
        ("it is going", of_pod(merged(pod("web", "node-2"), deleted_at(100)))),
        ("it has run since", of_pod(merged(pod("web", "node-2"), restarting))),
        ("it is past its volumes", tenant(dead_node().with(event("web", "FailedCreatePodSandBox", "no network")))),
    ];
    assert!(borrowed(&tenant(dead_node()), &held).is_some());
    for (case, world) in cases {
        assert_eq!(borrowed(&world, &held), None, "{case}");
        assert!(case == "it runs" || consult(&world, &[]).2 == 1, "{case} is not even in doubt");
    }
    let in_grace = of_pod(merged(pod("web", "node-2"), deleted_at(1300)));
    assert_eq!(borrowed(&in_grace, &saying(held, json!({"stage": "Release"}))), None);
}

#[test]
fn a_claim_that_has_moved_on_outdates_its_cause() {
    let unbound = classless().with(pod("web", "node-1"));
    let diagnosis = stored(&unbound, "web");
    assert!(borrowed(&tenant(unbound.clone()), &diagnosis).is_some());
    assert_eq!(borrowed(&tenant(waiting()), &diagnosis), None);
    for cause in ["ClaimNotFound", "ClaimTerminating"] {
        assert_eq!(borrowed(&tenant(unbound.clone()), &saying(diagnosis.clone(), json!({"cause": cause}))), None);
    }
    let successor = classless().edit("PersistentVolumeClaim", "data", json!({"metadata": {"uid": "other"}}));
    assert_eq!(borrowed(&tenant(successor), &stored(&classless(), "data")), None);
}

#[test]
fn no_cause_is_taken_for_an_attachment() {
    let world = World::attached().edit("VolumeAttachment", "data-node-1", deleted_at(1190)).blind_to(Kind::Node);
    let (examination, _, asked) = consult(&world, &[]);
    assert_eq!((examination.verdicts.len() + examination.unsettled.len(), asked), (1, 0));
}

#[test]
fn a_stage_that_the_subject_is_not_at_does_not_count() {
    let at_stage = |world: &World, diagnosis: &Value, stage| {
        borrowed(&tenant(world.clone()), &saying(diagnosis.clone(), json!({"stage": stage}))).is_some()
    };
    let (claim, held) = (stored(&classless(), "data"), stored(&dead_node(), "web"));
    assert_eq!(["Claim", "Release"].map(|stage| at_stage(&classless(), &claim, stage)), [true, false]);
    assert_eq!(["Attach", "Schedule"].map(|stage| at_stage(&dead_node(), &held, stage)), [true, false]);
    let state = json!({"waiting": {"reason": "CreateContainerConfigError", "message": "failed to prepare subPath for volumeMount \"data\""}});
    let failed =
        waiting().edit("Pod", "web", json!({"status": {"containerStatuses": [{"name": "app", "state": state}]}}));
    let index = failed.index();
    let view = View::new(&index, failed.now, STUCK_AFTER);
    let stands = |stage| {
        let stored = Stored::new(&saying(held.clone(), json!({"stage": stage}))).unwrap();
        doubt::may_stand_in(&view, Gap::Forbidden, None, &stored)
    };
    assert_eq!(["Container", "Attach"].map(stands), [true, false]);
}

#[test]
fn only_an_unseen_object_that_the_rules_depend_on_is_a_gap_in_rights() {
    let index = waiting()
        .blind_to(Kind::Lease)
        .seeing_only_own_pods()
        .with(driver_pod("csi", "node-1", "csi-attacher"))
        .index();
    let gap = |kind, name| {
        let key = Key::new(&Name::new("kube-system"), &Name::new(name));
        doubt::gap(&index, || vec![Lookup::Object(kind, key)], None).unwrap()
    };
    let gaps = [gap(Kind::Pod, "other"), gap(Kind::Pod, "csi"), gap(Kind::Lease, "csi")];
    assert_eq!(gaps, [Gap::Forbidden, Gap::NoEvent, Gap::NoEvent]);
}

#[test]
fn the_outlook_alone_can_be_news_and_a_checked_second_finding_stays() {
    let multi = "Multi-Attach error for volume \"pv-data\" Volume is already used by pod(s) old";
    let world = tenant(dead_node().with(event("web", "FailedAttachVolume", multi)));
    let mut own = world.verdict("web").unwrap();
    own.main.outlook = Outlook::Unknown;
    own.others.push(waiting().without("PersistentVolumeClaim", "data").verdict("web").unwrap().main);
    let (index, diagnosis) =
        (world.index(), merged(stored(&world, "web"), json!({"status": {"outlook": "NeedsAction"}})));
    let mut examination = Examination { verdicts: vec![own.clone()], ..Default::default() };
    Enquiry::new(&index, world.now, STUCK_AFTER, &examination)
        .apply(&Shelf::of(Stored::new(&diagnosis)), &mut examination);
    assert_eq!(
        (examination.verdicts[0].main.outlook, &examination.verdicts[0].others),
        (Outlook::NeedsAction, &own.others)
    );
}

#[test]
fn a_deadline_that_has_passed_needs_action() {
    let outlook = |by| {
        let diagnosis = merged(corrupt(), json!({"status": {"outlook": "ClearsByItself", "expectedBy": at(by)}}));
        borrowed(&waiting(), &diagnosis).unwrap().main.outlook
    };
    assert_eq!([1300, 1100].map(outlook), [Outlook::ClearsByItself, Outlook::NeedsAction]);
}

#[test]
fn a_diagnosis_in_another_place_does_not_count() {
    for metadata in [json!({"namespace": "other"}), json!({"name": "other"})] {
        assert_eq!(borrowed(&waiting(), &merged(corrupt(), json!({"metadata": metadata}))), None);
    }
}

#[test]
fn stored_text_is_made_safe_and_no_stored_command_is_printed() {
    let hostile = format!("\u{1b}[2J\u{202e}password=hunter2 {}", "x".repeat(100_000));
    let object = json!({"kind": hostile.replace("pass", ""), "name": "\u{1b}"});
    let finding = json!({
        "cause": "Later\u{1b}Cause", "summary": hostile, "root": object, "driver": "\u{1b}",
        "evidence": vec![json!({"object": object, "fact": hostile}); 50],
        "steps": vec![json!({"description": hostile, "command": "planted", "risk": "Later"}); 50],
    });
    let (examination, told, _) = consult(&waiting(), &[saying(corrupt(), finding)]);
    let verdict = &examination.verdicts[0];
    let printed = json!(verdict.status(None)).to_string();
    assert!(
        printed.len() < 60_000
            && printed.contains("DataLoss")
            && printed.contains("kubectl get volumediagnosis web -n shop -o yaml")
    );
    for bad in ["\\u001b", "\u{202e}", "password=hunter2", "planted"] {
        assert!(!printed.contains(bad), "{bad}");
    }
    assert_eq!(verdict.cause(), Cause::Unknown);
    assert_eq!(told.sources[&verdict.subject].newer_code.as_deref(), Some("Later\u{fffd}Cause"));
    for status in [json!(null), json!(7), json!({"findings": [[]]})] {
        assert!(Stored::new(&merged(corrupt(), json!({"status": status}))).is_none());
    }
}

fn approvals(world: &World, diagnoses: &[Value]) -> Vec<String> {
    consult(world, diagnoses).1.plans.values().filter_map(Plan::approve_command).collect()
}

#[test]
fn a_plan_is_shown_only_for_this_very_fault() {
    let (world, diagnosis) = (World::deadlock(), planned(stored(&World::deadlock(), "new")));
    assert_eq!(approvals(&world, std::slice::from_ref(&diagnosis)), ["volume-doctor approve new -n shop --plan 1"]);
    let with_plan = |plan| merged(diagnosis.clone(), json!({"status": {"remediation": plan}}));
    for other in [
        merged(diagnosis.clone(), json!({"spec": {"subject": {"uid": "other"}}})),
        saying(diagnosis.clone(), json!({"cause": "DetachStuck"})),
        with_plan(json!({"state": "Applied"})),
        with_plan(json!({"action": "OfALaterVersion"})),
        with_plan(json!({"planID": "--yes"})),
        with_plan(json!({"planID": "1\nreboot"})),
    ] {
        assert!(approvals(&world, &[other]).is_empty());
    }
}

#[test]
fn a_pod_behind_an_orphan_shows_the_attachments_plan_unless_two_diagnoses_claim_it() {
    let world = World::orphan().with(pod("web", "node-2"));
    let diagnosis = planned(stored(&world, "data-node-1"));
    let name = diagnosis["metadata"]["name"].as_str().unwrap();
    let expected = format!("volume-doctor approve {name} -n volume-doctor --plan 1");
    assert_eq!(approvals(&world, std::slice::from_ref(&diagnosis)), [&*expected, &*expected]);
    let forged = merged(diagnosis.clone(), json!({"metadata": {"namespace": "shop"}}));
    assert!(approvals(&world, &[diagnosis.clone(), forged]).is_empty());
}

#[test]
fn a_cause_from_a_log_is_not_in_doubt_for_what_the_user_may_not_read() {
    let world = tenant(waiting().with(event("web", "FailedMount", CORRUPT)));
    let mut own = world.verdict("web").unwrap();
    let gap = |own: &Verdict| doubt::gap(&world.index(), || vec![Lookup::All(Kind::Node)], Some(own));
    assert_eq!(gap(&own), Some(doubt::Gap::Forbidden));
    own.main.published.evidence[0].object.kind = crate::logged::LOG.into();
    assert_eq!(gap(&own), None);
}
