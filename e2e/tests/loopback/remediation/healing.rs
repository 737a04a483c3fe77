//! The deadlock actions at work, and what follows them.

use anyhow::{Result, ensure};
use e2e::played::BAD_IMAGE;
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
        a_bad_image_halts_the_policy_until_it_is_resumed(&cluster, "bad-switch", SWITCH),
        a_bad_image_halts_the_policy_until_it_is_resumed(&cluster, "bad-scale", SCALE_DOWN),
        approval::a_plan_waits_for_a_person_who_may_approve(&cluster),
        approval::a_stale_approval_does_nothing(&cluster),
    )
    .await?;
    let ineffective = controller.metric("remediations_total", &[("action", SWITCH), ("result", "Ineffective")]).await?;
    ensure!(ineffective == Some(1.0), "it counted {ineffective:?} ineffective switches");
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

async fn a_bad_image_halts_the_policy_until_it_is_resumed(cluster: &Cluster, name: &str, action: &str) -> Result<()> {
    let scene = cluster.scene(name).await?;
    scene.add_volume("web", "ReadWriteOnce").await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    let bad = scene.roll_away(old, scene.set_image("web", BAD_IMAGE)).await?.new_pod;
    allow(&scene, &[action], json!({"verifyWithin": "2s"})).await?;
    let record = recorded(&scene, &["Ineffective"]).await?;
    let halt = condition(&scene, "Halted", "True", "ActionIneffective").await?;

    // The rollback must work even where its Pod lands away from the failed one, which holds the volume by now.
    let pulls = |pod: &Value| pod["status"]["containerStatuses"][0]["state"]["waiting"]["reason"] == "ImagePullBackOff";
    scene.until("Pod", bad.name(), "fail to pull", pulls).await?;
    let warning = event(&scene, record.text("/target/name"), "RemediationIneffective").await?;
    scene.cordon(bad.text("/spec/nodeName"), true).await?;
    cluster.shell(command_after(&warning, "To roll back: ")?).await?;
    scene.ready_pod("web").await?;
    scene.cordon(bad.text("/spec/nodeName"), false).await?;

    let other = scene.deadlock("other", "ReadWriteOnce").await?.new_pod;
    amend(&scene, json!({"verifyWithin": "5m"})).await?;
    let wrong = json!({"metadata": {"annotations": {"volumedoctor.dev/resume": "yes"}}});
    scene.api.patch(POLICY, "", name, wrong).await?;
    cluster.caught_up(name).await?;
    reaches(&scene, &other, "Refused", "is halted").await?;
    ensure!(writes(&scene, &other)?.len() == 1, "it acted while halted");

    cluster.shell(command_after(&halt, "To resume: ")?).await?;
    heals(&scene, &other).await?;
    recorded(&scene, &["Ineffective", "Effective"]).await?;
    condition(&scene, "Halted", "False", "Running").await.map(drop)
}
