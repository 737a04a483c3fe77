//! What follows an action that did not help: the verdict, the way back, the halt and its resume.

use anyhow::{Result, ensure};
use e2e::incidents::NEXT_IMAGE;
use e2e::manifests::{IMAGE, policy};
use e2e::played::BAD_IMAGE;
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use super::*;

const IMAGE_OF: &str = "/spec/containers/0/image";

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(Watched::armed).together(scenarios![
        a_pod_that_crashes_after_a_moment_has_not_been_healed,
        the_way_back_leads_to_the_revision_that_served("back-switch", SWITCH),
        the_way_back_leads_to_the_revision_that_served("back-scale", SCALE_DOWN),
        a_rollback_that_deadlocks_is_helped_in_spite_of_the_halt,
        a_failure_halts_its_workload_and_three_halt_the_policy,
        deleting_one_policy_refunds_no_other,
    ]));
}

async fn cannot_pull(scene: &Scene<'_>, pod: &Value) -> Result<()> {
    let pulls = |pod: &Value| pod["status"]["containerStatuses"][0]["state"]["waiting"]["reason"] == "ImagePullBackOff";
    scene.until("Pod", pod.name(), "fail to pull", pulls).await.map(drop)
}

async fn a_pod_that_crashes_after_a_moment_has_not_been_healed(
    Watched { cluster, controller }: &Watched,
) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "crash").await?;
    allow(&scene, &[SWITCH], json!({"readyFor": "1m"})).await?;
    heals(&scene, &pod).await?;
    cluster.caught_up(&scene.name).await?;
    recorded(&scene, &["Applied"]).await?;
    cluster.played.set_crashing(pod.name(), true);
    scene.until("Pod", pod.name(), "crash", |pod| !pod.is_ready()).await?;
    cluster.caught_up(&scene.name).await?;
    amend(&scene, json!({"verifyWithin": "1s", "readyFor": "1s"})).await?;
    let record = recorded(&scene, &["Ineffective"]).await?;
    let labels = [("namespace", "crash"), ("workload", "Deployment/web"), ("way_back", record.text("/wayBack"))];
    controller.shows("remediation_left_down", &labels, 1.0).await?;
    controller.has_counted("remediations_total", &[("action", SWITCH), ("result", "Ineffective")]).await?;

    cluster.played.set_crashing(pod.name(), false);
    scene
        .until(POLICY, "crash", "note the recovery", |it| it["status"]["recentActions"][0]["recovered"] == true)
        .await?;
    // A later outage is not the action's doing.
    cluster.played.set_crashing(pod.name(), true);
    scene.until("Pod", pod.name(), "crash again", |pod| !pod.is_ready()).await?;
    cluster.caught_up(&scene.name).await?;
    ensure!(controller.metric("remediation_left_down", &labels[..1]).await?.is_none());
    wrote(&scene, &pod, &["patch deployments 200"])
}

/// Revisions 2 and 3 are both bad, so a plain undo would go to 2.
async fn the_way_back_leads_to_the_revision_that_served(cluster: &Cluster, name: &str, action: &str) -> Result<()> {
    let scene = cluster.scene(name).await?;
    let second = scene.deadlock_on("web", BAD_IMAGE).await?;
    let old_node = second.old_pod.text("/spec/nodeName");
    scene.cordon(old_node, true).await?;
    scene.edit_deployment("web", json!({"spec": {"template": {"metadata": {"labels": {"try": "again"}}}}})).await?;
    let is_third = |pod: &Value| pod["metadata"]["labels"]["try"] == "again" && pod["spec"]["nodeName"].is_string();
    let bad = scene.pod_that("web", "is of the third revision", is_third).await?;
    scene.cordon(old_node, false).await?;
    allow(&scene, &[action], json!({"verifyWithin": "2s"})).await?;
    let record = recorded(&scene, &["Ineffective"]).await?;

    // It must work even where its Pod lands away from the failed one, which holds the volume by now.
    cannot_pull(&scene, &bad).await?;
    let warning = event(&scene, record.text("/target/name"), "RemediationIneffective").await?;
    scene.cordon(bad.text("/spec/nodeName"), true).await?;
    amend(&scene, json!({"paused": true})).await?;
    cluster.shell(command_after(&warning, "To roll back: ")?).await?;
    ensure!(scene.ready_pod("web").await?.text(IMAGE_OF) == IMAGE);
    Ok(())
}

async fn a_rollback_that_deadlocks_is_helped_in_spite_of_the_halt(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("rescue").await?;
    let bad = scene.deadlock_on("web", BAD_IMAGE).await?.new_pod;
    allow(&scene, &[SCALE_DOWN], json!({"verifyWithin": "2s"})).await?;
    recorded(&scene, &["Ineffective"]).await?;
    amend(&scene, json!({"verifyWithin": "5m"})).await?;
    cannot_pull(&scene, &bad).await?;
    scene.cordon(bad.text("/spec/nodeName"), true).await?;
    cluster.kubectl(&["rollout", "undo", "deployment/web", "-n", &scene.name]).await?;
    let served = scene.ready_pod("web").await?;
    let rescue = recorded(&scene, &["Ineffective", "Effective"]).await?;
    ensure!(!rescue.text("/undo").contains("--to-revision"), "it offers the bad revision: {rescue}");

    // Now that it serves again, the halt holds.
    scene.cordon(bad.text("/spec/nodeName"), false).await?;
    let next = scene.roll_away(served, scene.set_image("web", NEXT_IMAGE)).await?.new_pod;
    cluster.caught_up(&scene.name).await?;
    reaches(&scene, &next, "Refused", "this Deployment is halted").await?;
    wrote(&scene, &next, &["patch replicasets/scale 200"; 2])
}

async fn a_failure_halts_its_workload_and_three_halt_the_policy(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("tenants").await?;
    let within = async |time| amend(&scene, json!({"verifyWithin": time})).await;
    scene.deadlock_on("bad-1", BAD_IMAGE).await?;
    allow(&scene, &[SWITCH], json!({"verifyWithin": "2s", "budget": {"maxActions": 10}})).await?;
    ensure!(condition(&scene, "Halted", "False", "WorkloadsHalted").await?.contains("tenants/bad-1"));
    within("5m").await?;
    let good = scene.deadlock("good", "ReadWriteOnce").await?.new_pod;
    heals(&scene, &good).await?;
    recorded(&scene, &["Ineffective", "Effective"]).await?;

    within("2s").await?;
    scene.deadlock_on("bad-2", BAD_IMAGE).await?;
    scene.deadlock_on("bad-3", BAD_IMAGE).await?;
    let halt = condition(&scene, "Halted", "True", "ActionIneffective").await?;
    within("5m").await?;
    let waiting = scene.deadlock("web", "ReadWriteOnce").await?.new_pod;
    scene
        .api
        .patch(POLICY, "", &scene.name, json!({"metadata": {"annotations": {"volumedoctor.dev/resume": "yes"}}}))
        .await?;
    cluster.caught_up(&scene.name).await?;
    reaches(&scene, &waiting, "Refused", "policy tenants is halted").await?;
    wrote(&scene, &waiting, &["patch deployments 200"; 4])?;

    cluster.shell(command_after(&halt, "To resume: ")?).await?;
    heals(&scene, &waiting).await?;
    a_resume_outlives_a_replacement(&scene).await
}

async fn a_resume_outlives_a_replacement(scene: &Scene<'_>) -> Result<()> {
    condition(scene, "Halted", "False", "Running").await?;
    let file = scene.cluster.folder().join("replacement.json");
    let spec = json!({"spec": {"budget": {"maxActions": 10}}});
    std::fs::write(&file, merged(policy(&scene.name, "Auto", &scene.name, &[SWITCH]), spec).to_string())?;
    scene
        .eventually("a replace", async || scene.cluster.kubectl(&["replace", "-f", &file.to_string_lossy()]).await)
        .await?;
    ensure!(scene.api.get(POLICY, "", &scene.name).await?["metadata"]["annotations"].is_null());
    heals(scene, &scene.deadlock("later", "ReadWriteOnce").await?.new_pod).await
}

async fn deleting_one_policy_refunds_no_other(cluster: &Cluster) -> Result<()> {
    let (scene, first) = deadlocked(cluster, "refund").await?;
    // The one with the smaller budget decides, or else the first by name.
    let one = json!({"budget": {"maxActions": 1}});
    allow(&scene, &[SWITCH], merged(one.clone(), json!({"paused": true}))).await?;
    scene.api.create(merged(policy("decides", "Auto", &scene.name, &[SWITCH]), json!({"spec": one}))).await?;
    cluster.caught_up(&scene.name).await?;
    amend(&scene, json!({"paused": false})).await?;
    heals(&scene, &first).await?;
    let names_the_other = |it: &Value| it["status"]["recentActions"][0]["otherPolicies"][0] == "refund";
    scene.until(POLICY, "decides", "record the other policy", names_the_other).await?;
    scene.api.delete(POLICY, "", "decides").await?;
    recorded(&scene, &["Effective"]).await?;

    let second = scene.deadlock("other", "ReadWriteOnce").await?.new_pod;
    cluster.caught_up(&scene.name).await?;
    reaches(&scene, &second, "Refused", "the budget of policy refund").await?;
    wrote(&scene, &second, &["patch deployments 200"])?;
    amend(&scene, json!({"budget": {"maxActions": 2}})).await?;
    heals(&scene, &second).await
}
