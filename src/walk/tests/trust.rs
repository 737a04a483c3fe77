use super::{assert_conduct, expect, expect_nothing, text};
use crate::{cause::Cause::*, kind::Kind, model::Key, testing::*, walk::Subject};
use serde_json::json;

#[test]
fn a_message_is_evidence_and_never_part_of_a_command() {
    let message = format!(
        "MountVolume.SetUp failed for volume \"data\" : configmap \"$(reboot)\" not found \u{1b}[2J password=hunter2 {}",
        "x".repeat(1 << 20)
    );
    let world = World::new().with(merged(pod("app", "node-1"), mounting(json!({"configMap": {"name": "it's"}}))));
    let verdict = expect(&world.with(event("app", "FailedMount", &message)), "app", ConfigMapNotFound, &["$(reboot)"]);
    let commands: Vec<_> = verdict.main.published.steps.iter().filter_map(|step| step.command.clone()).collect();
    assert!(commands.iter().all(|command| !command.contains("reboot") && !command.contains("it's")), "{commands:?}");
    let text = text(&verdict);
    assert!(text.len() < 8000 && !text.contains("hunter2") && !text.contains("u001b"), "{text}");
}

#[test]
fn a_name_does_not_sway_the_cause() {
    let named = mounting(json!({"name": "quota-exceeded", "csi": {"driver": DRIVER}}));
    let containers = json!({"spec": {"containers": [{"name": "app", "volumeMounts": [{"name": "quota-exceeded"}]}]}});
    let world = World::new().with(merged(merged(pod("app", "node-1"), named), containers));
    let message = "MountVolume.SetUp failed for volume \"quota-exceeded\" : quota-exceeded is askew";
    expect(&world.with(event("app", "FailedMount", message)), "app", Unknown, &[]);
}

#[test]
fn an_event_speaks_only_of_its_own_namespace() {
    let forged =
        merged(event("app", "FailedMount", "no space left on device"), json!({"metadata": {"namespace": "tenant"}}));
    expect_nothing(&World::attached().with(pod("app", "node-1")).with(forged).at(30));
    let removal =
        merged(event_about("Node", "node-1", "RemovingNode", ""), json!({"metadata": {"namespace": "tenant"}}));
    assert_eq!(World::orphan().with(removal).verdict("data-node-1").unwrap().since, None);
}

#[test]
fn any_subject_gets_a_valid_name_of_its_own() {
    let name = |kind, name: &str| Subject { kind, key: Key::global(&crate::model::Name::new(name)) }.diagnosis_name();
    let long = "a".repeat(253);
    let names = [
        name(Kind::Pod, &long),
        name(Kind::PersistentVolume, &long),
        name(Kind::PersistentVolumeClaim, &long),
        name(Kind::PersistentVolume, &long[1..]),
        name(Kind::VolumeAttachment, "_"),
    ];
    let is_label = |label: &str| !label.is_empty() && !label.starts_with('-') && !label.ends_with('-');
    assert!(names.iter().all(|name| name.len() <= 253 && name.split('.').all(is_label)), "{names:?}");
    assert_eq!(names.iter().collect::<std::collections::BTreeSet<_>>().len(), names.len());
}

#[test]
fn every_verdict_on_a_random_cluster_keeps_the_rules_of_conduct() {
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let world = (0..30).fold(World::deadlock(), |world, _| world.with(random_object(&mut rng)));
        world.verdicts().iter().for_each(assert_conduct);
    }
}
