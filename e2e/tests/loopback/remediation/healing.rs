//! The deadlock actions at work, and what follows them.

use anyhow::{Result, ensure};
use e2e::{Cluster, Group, Object, Suite, scenarios};
use serde_json::{Value, json};

use super::*;

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::armed)
            .together(scenarios![
                a_switch_heals_and_is_not_repeated_after_its_undo,
                a_scale_down_heals_and_leaves_the_deployment_alone("scale", "ReadWriteOnce"),
                a_scale_down_heals_and_leaves_the_deployment_alone("single-pod", "ReadWriteOncePod"),
                approval::a_plan_waits_for_a_person_who_may_approve,
                approval::a_stale_approval_does_nothing,
                approval::a_person_at_a_terminal_is_shown_the_plan_and_asked,
            ])
            .in_turn(scenarios![approval::an_admission_policy_vouches_for_the_approver])
            .check(scenarios![every_action_was_counted]),
    );
}

async fn every_action_was_counted(Watched { cluster, controller }: &Watched) -> Result<()> {
    let written = cluster.writes()?.iter().filter(|it| ["deployments", "replicasets"].contains(&&*it.resource)).count();
    controller.shows("remediations_total", &[("result", "Applied")], written as f64).await
}

async fn a_switch_heals_and_is_not_repeated_after_its_undo(Watched { cluster, controller }: &Watched) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "switch").await?;
    allow(&scene, &[SWITCH], json!({})).await?;
    heals(&scene, &pod).await?;
    let record = recorded(&scene, &["Effective"]).await?;
    controller.has_counted("remediations_total", &[("action", SWITCH), ("result", "Effective")]).await?;
    let deployment = scene.api.get("Deployment", &scene.name, "web").await?;
    ensure!(deployment["spec"]["strategy"] == json!({"type": "Recreate"}));
    let previous = deployment.text("/metadata/annotations/volumedoctor.dev~1previous-strategy");
    let previous: Value = serde_json::from_str(previous)?;

    let told = event(&scene, "web", "RemediationApplied").await?;
    ensure!(command_after(&told, "Undo: ")? == record["undo"]);
    cluster.shell(record.text("/undo")).await?;
    ensure!(scene.api.get("Deployment", &scene.name, "web").await?["spec"]["strategy"] == previous);

    let next = scene.roll_away(scene.ready_pod("web").await?, scene.set_image("web", "app:3")).await?.new_pod;
    reaches(&scene, &next, "Refused", "reverted (the Deployment has the annotation").await?;
    // A replacement of the whole object takes our annotation with it, and then only the record tells.
    scene
        .edit_deployment("web", json!({"metadata": {"annotations": {"volumedoctor.dev/previous-strategy": null}}}))
        .await?;
    reaches(&scene, &next, "Refused", "an earlier switch was reverted.").await?;
    cluster.caught_up(&scene.name).await?;
    wrote(&scene, &pod, &["patch deployments 200"])
}

async fn a_scale_down_heals_and_leaves_the_deployment_alone(cluster: &Cluster, name: &str, mode: &str) -> Result<()> {
    let scene = cluster.scene(name).await?;
    let pod = scene.deadlock("web", mode).await?.new_pod;
    let before = scene.api.get("Deployment", name, "web").await?;
    allow(&scene, &[SCALE_DOWN], json!({})).await?;
    heals(&scene, &pod).await?;
    let record = recorded(&scene, &["Effective"]).await?;
    event(&scene, record.text("/target/name"), "RemediationApplied").await?;
    let after = scene.api.get("Deployment", name, "web").await?;
    ensure!(after["metadata"]["generation"] == before["metadata"]["generation"]);
    wrote(&scene, &pod, &["patch replicasets/scale 200"])
}
