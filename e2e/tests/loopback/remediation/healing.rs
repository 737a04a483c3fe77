//! The deadlock actions at work, and what follows them.

use anyhow::{Result, ensure};
use e2e::{Cluster, Object, together};
use serde_json::{Value, json};

use super::*;

#[tokio::test]
async fn deadlocks_are_healed() -> Result<()> {
    let (cluster, controller) = armed_cluster().await?;
    together!(
        a_switch_heals_and_is_not_repeated_after_its_undo(&cluster),
        a_scale_down_heals_and_leaves_the_deployment_alone(&cluster, "scale", "ReadWriteOnce"),
        a_scale_down_heals_and_leaves_the_deployment_alone(&cluster, "single-pod", "ReadWriteOncePod"),
        approval::a_plan_waits_for_a_person_who_may_approve(&cluster),
        approval::a_stale_approval_does_nothing(&cluster),
        approval::a_person_at_a_terminal_is_shown_the_plan_and_asked(&cluster),
    )
    .await?;
    approval::an_admission_policy_vouches_for_the_approver(&cluster).await?;
    let effective = controller.metric("remediations_total", &[("action", SWITCH), ("result", "Effective")]).await?;
    ensure!(effective >= Some(1.0), "it counted {effective:?} effective switches");
    let applied = controller.metric("remediations_total", &[("result", "Applied")]).await?;
    let written = cluster.writes()?.iter().filter(|it| ["deployments", "replicasets"].contains(&&*it.resource)).count();
    ensure!(applied == Some(written as f64), "it counted {applied:?} of {written} actions");
    Ok(())
}

async fn a_switch_heals_and_is_not_repeated_after_its_undo(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "switch").await?;
    allow(&scene, &[SWITCH], json!({})).await?;
    heals(&scene, &pod).await?;
    let record = recorded(&scene, &["Effective"]).await?;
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
    edit_deployment(&scene, json!({"metadata": {"annotations": {"volumedoctor.dev/previous-strategy": null}}})).await?;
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
