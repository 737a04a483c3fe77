//! Random clusters under random policies. What must hold is worked out here from the JSON, not by the code under test.

use super::*;
use crate::walk;
use fastrand::Rng;
use std::{collections::BTreeMap, time::Duration};

const SEEDS: u64 = 300;
const ACTIONS: [Action; 4] =
    [SwitchToRecreate, ScaleDownOldReplicaSet, DetachOrphanedAttachment, RemoveOrphanFinalizer];

/// One time in `odds`.
fn rarely(rng: &mut Rng, odds: u8) -> bool {
    rng.u8(..odds) == 0
}

fn random_spec(rng: &mut Rng) -> Value {
    let mut actions: Vec<_> = ACTIONS.into_iter().filter(|_| !rarely(rng, 4)).collect();
    rng.shuffle(&mut actions);
    json!({
        "mode": rng.choice(["Auto", "Auto", "Auto", "Auto", "Approve", "DryRun"]),
        "paused": rarely(rng, 10),
        "namespaceSelector": {"matchLabels": {"tier": if rarely(rng, 5) { "prod" } else { "dev" }}},
        "drivers": [if rarely(rng, 5) { "other" } else { DRIVER }],
        "actions": actions.iter().map(|action| json!({"type": action, "after": "1s"})).collect::<Vec<_>>(),
        "budget": {"maxActions": rng.u8(..4), "per": format!("{}s", rng.u64(1..600))},
    })
}

fn random_world(rng: &mut Rng, round: u64) -> World {
    let failing = |world: World| world.edit("VolumeAttachment", "data-node-1", failing_detach());
    let mut world = match rng.u8(..4) {
        0 => World::orphan(),
        1 => failing(World::orphan()),
        _ => World::deadlock(),
    };
    for _ in 0..rng.u8(..6) {
        world = world.with(random_object(rng));
    }
    // Each round is a new incident, so that budgets fill up.
    for object in &mut world.objects {
        object["metadata"]["uid"] = format!("{}-{round}", object["metadata"]["uid"].as_str().unwrap()).into();
    }
    world.at(1200 + round * 60)
}

struct Ledger {
    specs: BTreeMap<String, Value>,
    /// When each policy was party to an action.
    spent: BTreeMap<String, Vec<Time>>,
}

impl Ledger {
    fn check(&mut self, case: &Case, record: &ActionRecord) {
        let lists = |spec: &Value, test: &dyn Fn(Action) -> bool| {
            spec["actions"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| ACTIONS.into_iter().any(|a| it["type"] == a.code() && test(a)))
        };
        let matches = |spec: &Value| {
            spec["namespaceSelector"]["matchLabels"]["tier"] == "dev"
                && spec["drivers"][0] == DRIVER
                && lists(spec, &|action| action.is_for_deadlock() == record.action.is_for_deadlock())
        };
        let is_approved = case.approval.as_ref() == Some(&record.plan_id);
        assert!(case.enabled && self.specs.values().any(matches), "a plan without a policy");
        for (name, spec) in self.specs.iter().filter(|(_, spec)| matches(spec)) {
            let mode_allows = spec["mode"] == "Auto" || spec["mode"] == "Approve" && is_approved;
            assert!(
                mode_allows && spec["paused"] == false && lists(spec, &|a| a == record.action),
                "{name} forbids it"
            );
            let per =
                Duration::from_secs(spec["budget"]["per"].as_str().unwrap().trim_end_matches('s').parse().unwrap());
            let spent = self.spent.entry(name.clone()).or_default();
            spent.push(record.time);
            let recent = spent.iter().filter(|time| **time + per >= record.time).count();
            assert!(recent as u64 <= spec["budget"]["maxActions"].as_u64().unwrap(), "past the budget of {name}");
        }
        if record.action.is_for_deadlock() {
            let pods = || case.world.objects.iter().filter(|it| it["kind"] == "Pod");
            let new = &pods().find(|it| it["metadata"]["name"] == record.subject.name).unwrap()["spec"];
            let stays = |pod: &&Value| pod["metadata"]["ownerReferences"][0]["kind"] != "ReplicaSet";
            let mut others =
                pods().filter(stays).filter(|it| it["metadata"]["deletionTimestamp"].is_null()).map(|it| &it["spec"]);
            let holds = |it: &Value| {
                it["volumes"] == new["volumes"] && it["nodeName"] != "" && it["nodeName"] != new["nodeName"]
            };
            assert!(!others.any(holds), "another Pod keeps the volume");
        } else {
            let find = |kind: &str, name: &Value| {
                case.world.objects.iter().find(|it| it["kind"] == kind && it["metadata"]["name"] == *name)
            };
            let attachment = &find("VolumeAttachment", &json!(record.target.name)).unwrap()["spec"];
            assert!(find("Node", &attachment["nodeName"]).is_none(), "the Node exists");
            let volume = find("PersistentVolume", &attachment["source"]["persistentVolumeName"]);
            let is_unwanted = |it: &Value| {
                it["status"]["phase"] == "Released" && it["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
            };
            assert!(is_approved || volume.is_some_and(is_unwanted), "unapproved");
        }
    }
}

/// Returns the actions that were planned.
fn run(seed: u64) -> Vec<Action> {
    let rng = &mut Rng::with_seed(seed);
    let specs: BTreeMap<_, _> = (0..rng.u8(..4)).map(|number| (format!("policy-{number}"), random_spec(rng))).collect();
    let policies = Policies(specs.iter().map(|(name, spec)| (name.clone(), policy(name, spec.clone()))).collect());
    let mut case = Case { policies, enabled: !rarely(rng, 10), ..Case::deadlock() };
    let (mut ledger, mut planned) = (Ledger { specs, spent: BTreeMap::new() }, Vec::new());
    for round in 0..6 {
        case.world = random_world(rng, round);
        let index = case.world.index();
        let view = View::new(&index, case.world.now, STUCK_AFTER);
        for verdict in walk::candidates(&index).iter().filter_map(|subject| walk::examine(&view, subject)) {
            // Otherwise the last approval stays, as a stale one.
            if rng.bool() {
                case.approval = case.decision_on(&verdict, &view).and_then(|decision| decision.remediation.plan_id);
            }
            let Some(plan) = case.decision_on(&verdict, &view).and_then(|decision| decision.plan) else { continue };
            ledger.check(&case, &plan.record);
            planned.push(plan.record.action);
            let state =
                rng.choice([Outcome::Intended, Outcome::Abandoned, Outcome::Failed, Outcome::Effective]).unwrap();
            case.records(&plan.policy).push(ActionRecord { state, ..plan.record });
            assert!(
                case.decision_on(&verdict, &view).is_some_and(|decision| decision.plan.is_none()),
                "it plans again at once"
            );
        }
    }
    planned
}

#[test]
fn no_plan_without_a_policy_past_a_budget_or_for_a_node_that_exists() {
    let checked = |seed| std::panic::catch_unwind(|| run(seed)).unwrap_or_else(|_| panic!("with seed {seed}"));
    let planned: Vec<Action> = (0..SEEDS).flat_map(checked).collect();
    for action in ACTIONS {
        let count = planned.iter().filter(|planned| **planned == action).count();
        assert!(count >= 10, "only {count} plans to {action}, which proves little");
    }
}
