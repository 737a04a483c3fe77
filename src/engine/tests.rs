//! Properties, on seeded random clusters.

use super::*;
use crate::{
    shared_fate,
    testing::{self, STUCK_AFTER, World, at, random_object},
};
use fastrand::Rng;
use serde_json::json;
use std::collections::BTreeMap;

type Findings = BTreeMap<Subject, (String, Option<SharedFate>, Option<String>)>;

fn engine_of(world: &World) -> Engine {
    let mut engine = Engine::new(STUCK_AFTER);
    Kind::ALL.iter().for_each(|kind| engine.set_synced(*kind, &Name::default(), true));
    world.objects.iter().for_each(|object| _ = engine.apply(testing::record(object)));
    engine
}

/// Settles the engine, and returns how many subjects it examined for that.
fn settle(engine: &mut Engine, now: Time) -> usize {
    let examined = std::iter::from_fn(|| engine.next(now).map(|subject| engine.examine(&subject, now))).count();
    engine.settle_fates();
    examined
}

fn findings(engine: &Engine) -> Findings {
    let entry = |subject: &Subject| {
        let situation = engine.situation(subject).map(|situation| format!("{situation:?}"));
        Some((
            subject.clone(),
            (format!("{:?}", engine.conclusion(subject)?), engine.fate(subject).cloned(), situation),
        ))
    };
    engine.cases.keys().filter_map(entry).collect()
}

fn from_scratch(world: &World) -> Findings {
    let (index, verdicts) = (world.index(), world.verdicts());
    let fates = shared_fate::among(&index, &verdicts);
    let situation =
        |verdict| Situation::of(&View::new(&index, world.now, STUCK_AFTER), verdict).map(|s| format!("{s:?}"));
    let concluded = |verdict| format!("{:?}", Conclusion::of(verdict));
    verdicts.iter().map(|v| (v.subject.clone(), (concluded(v), fates.get(&v.subject).cloned(), situation(v)))).collect()
}

#[test]
fn after_any_events_the_incremental_result_is_the_one_from_scratch() {
    let mut causes = BTreeSet::new();
    for seed in 0..25 {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::deadlock().at(0));
        let mut engine = engine_of(&world);
        for step in 0..80 {
            if rng.u8(..5) == 0 && !world.objects.is_empty() {
                let gone = testing::record(&world.objects.remove(rng.usize(..world.objects.len())));
                engine.apply(Record::gone(gone.kind, gone.key));
            } else {
                let object = random_object(&mut rng);
                engine.apply(testing::record(&object));
                world = world.with(object);
            }
            world.now = world.now + Duration::from_secs(rng.u64(..45));
            if rng.u8(..4) == 0 {
                settle(&mut engine, world.now);
                let incremental = findings(&engine);
                assert_eq!(incremental, from_scratch(&world), "seed {seed}, step {step}");
                causes.extend(incremental.keys().filter_map(|subject| Some(engine.conclusion(subject)?.cause)));
            }
        }
    }
    assert!(causes.len() >= 12, "the random clusters are too tame to prove much: {causes:?}");
}

#[test]
fn the_order_of_input_does_not_matter() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut world = (0..30).fold(World::deadlock(), |world, _| world.with(random_object(&mut rng)));
        let expected = from_scratch(&world);
        rng.shuffle(&mut world.objects);
        assert_eq!(from_scratch(&world), expected, "seed {seed}");
    }
}

/// Each claim is attached where its Pods run. Old warnings linger, as they do.
fn healthy(rng: &mut Rng, claims: usize) -> World {
    let mut world = World::with_volume();
    for number in 0..claims {
        let (claim, node) = (format!("c{number}"), format!("node-{}", rng.u8(1..3)));
        world.objects.extend([testing::claim(&claim), testing::volume(&claim), testing::attachment(&claim, &node)]);
        for pod in (0..rng.u8(1..3)).map(|replica| format!("{claim}-{replica}")) {
            let mount = testing::mounting(json!({"persistentVolumeClaim": {"claimName": claim}}));
            world.objects.push(testing::merged(testing::running(&pod, &node), mount));
            world.objects.extend(rng.bool().then(|| testing::event(&pod, "FailedMount", "no space left on device")));
        }
    }
    world
}

#[test]
fn a_healthy_cluster_has_no_findings_and_no_cases() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut world = healthy(&mut rng, 10);
        rng.shuffle(&mut world.objects);
        let mut engine = engine_of(&world);
        settle(&mut engine, at(rng.u64(..100_000)));
        assert!(engine.cases.is_empty() && engine.readers.is_empty() && engine.alarms.is_empty(), "seed {seed}");
    }
}

#[test]
fn a_change_examines_as_few_subjects_in_a_large_cluster_as_in_a_small_one() {
    let examined = [2, 200].map(|claims| {
        let mut world = healthy(&mut Rng::with_seed(0), claims);
        world.objects.extend(World::deadlock().objects);
        let mut engine = engine_of(&world);
        settle(&mut engine, at(1200));
        engine.apply(testing::record(&testing::merged(testing::running("old", "node-1"), testing::deleted_at(1230))));
        settle(&mut engine, at(1200))
    });
    assert_eq!(examined, [2, 2]);
}

/// So many Pods on node-2 wait for the claim that `db` holds on node-1.
fn crowded(waiters: usize) -> Engine {
    let mut world = World::attached().with(testing::running("db", "node-1"));
    world.objects.extend((0..waiters).map(|number| testing::pod(&format!("waiter-{number}"), "node-2")));
    let mut engine = engine_of(&world);
    assert_eq!(settle(&mut engine, at(1200)), waiters);
    engine
}

#[test]
fn one_more_pod_that_waits_for_a_claim_disturbs_none_of_the_others() {
    let mut engine = crowded(50);
    engine.apply(testing::record(&testing::pod("another", "node-2")));
    assert_eq!(settle(&mut engine, at(1200)), 1);
}

#[test]
fn a_new_subject_goes_before_those_to_examine_again_which_still_get_their_turn() {
    let mut engine = crowded(50);
    engine.apply(testing::record(&testing::merged(testing::running("db", "node-1"), testing::deleted_at(1230))));
    let mut served = Vec::new();
    for number in 0..30 {
        ["a", "b"]
            .iter()
            .for_each(|it| _ = engine.apply(testing::record(&testing::pod(&format!("new-{it}{number}"), "node-2"))));
        served.extend(engine.next(at(1200)).map(|subject| subject.key.name.starts_with("waiter")));
    }
    assert_eq!(served.iter().filter(|is_again| **is_again).count(), 10);
}

#[test]
fn a_fact_that_rests_on_very_many_objects_follows_each_of_them() {
    let limit = |node: &str, count: u32| {
        let drivers = json!([{"name": testing::DRIVER, "allocatable": {"count": count}}]);
        testing::merged(testing::csi_node(node), json!({"spec": {"drivers": drivers}}))
    };
    let refused = testing::unscheduled("app", "1 Insufficient cpu, 1 node(s) exceed max volume count");
    let mut world = World::with_volume().with(refused);
    for name in (50..200).map(|number| format!("node-{number}")) {
        world.objects.extend([testing::node(&name), limit(&name, 5)]);
    }
    let mut engine = engine_of(&world);
    settle(&mut engine, world.now);
    let before = findings(&engine);
    engine.apply(testing::record(&limit("node-199", 0)));
    settle(&mut engine, world.now);
    assert_ne!(findings(&engine), before);
    assert_eq!(findings(&engine), from_scratch(&world.with(limit("node-199", 0))));
}
