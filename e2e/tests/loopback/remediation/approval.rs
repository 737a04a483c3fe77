//! `volume-doctor approve`, and approvals that must count for nothing.

use anyhow::{Result, ensure};
use e2e::{Cluster, Object, Scene};
use serde_json::{Value, json};

use super::*;

const PLAN: &str = "/status/remediation/planID";

/// Writes an approval without the command's checks.
async fn write_approval(scene: &Scene<'_>, pod: &Value, plan: &str) -> Result<()> {
    let patch = json!({"spec": {"approval": {"planID": plan}}});
    scene.api.patch("VolumeDiagnosis", &scene.name, pod.name(), patch).await.map(drop)
}

async fn approve_fails(cluster: &Cluster, arguments: &[&str], phrase: &str) -> Result<()> {
    let output = cluster.doctor(&[&["approve"], arguments].concat(), "").await?;
    ensure!(output.code == Some(2) && output.stderr.contains(phrase), "expected {phrase:?}: {output:?}");
    Ok(())
}

/// Gives the scene's service account `default` one of the chart's roles for users.
async fn grant(scene: &Scene<'_>, role: &str, verb: &str) -> Result<()> {
    let binding = json!({
        "kind": "RoleBinding", "metadata": {"name": role, "namespace": scene.name},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role},
        "subjects": [{"kind": "ServiceAccount", "name": "default", "namespace": scene.name}],
    });
    scene.api.create(binding).await?;
    let right =
        json!({"verb": verb, "group": "volumedoctor.dev", "resource": "volumediagnoses", "namespace": scene.name});
    scene.cluster.until_allowed(&scene.name, "default", right).await
}

pub async fn a_plan_waits_for_a_person_who_may_approve(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "approve").await?;
    let user = cluster.kubeconfig_for(&scene.name, "default", &cluster.url()).await?;
    let as_user = [pod.name(), "--kubeconfig", &user.to_string_lossy()];
    grant(&scene, "volume-doctor-view", "get").await?;
    cluster.diagnosis(&pod, "RollingUpdateDeadlock").await?;
    approve_fails(cluster, &as_user, "no VolumeRemediationPolicy covers it").await?;
    approve_fails(cluster, &["absent", "-n", &scene.name], "kubectl get volumediagnoses -A").await?;

    allow(&scene, &[SCALE_DOWN], json!({"mode": "Approve"})).await?;
    let diagnosis = stays(&scene, &pod, "AwaitingApproval", "volume-doctor approve").await?;
    let plan = diagnosis.text(PLAN);
    approve_fails(cluster, &as_user, "the permission to patch volumediagnoses").await?;
    grant(&scene, "volume-doctor-approver", "patch").await?;
    approve_fails(cluster, &[&as_user[..], &["--plan", "another"]].concat(), "the plan has changed").await?;
    let said = cluster.doctor(&[&["approve"], &as_user[..], &["--plan", plan]].concat(), "").await?.expect_code(0)?;
    ensure!(said.contains(plan) && said.contains(SCALE_DOWN), "it said: {said}");
    heals(&scene, &pod).await?;

    // The same approval, on the Deployment's next deadlock.
    let next = scene.roll_away(scene.ready_pod("web").await?, scene.set_image("web", "app:3")).await?.new_pod;
    reaches(&scene, &next, "AwaitingApproval", "").await?;
    write_approval(&scene, &next, plan).await?;
    cluster.caught_up(&scene.name).await?;
    reaches(&scene, &next, "AwaitingApproval", "").await?;
    wrote(&scene, &pod, &["patch replicasets/scale 200"])
}

pub async fn a_stale_approval_does_nothing(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "stale").await?;
    allow(&scene, &[SWITCH], json!({"mode": "Approve"})).await?;
    is_outdated_by(&scene, &pod, edit_deployment(&scene, json!({"spec": {"minReadySeconds": 1}}))).await?;
    is_outdated_by(&scene, &pod, amend(&scene, json!({"verifyWithin": "6m"}))).await?;
    approve(cluster, &reaches(&scene, &pod, "AwaitingApproval", "").await?).await?;
    heals(&scene, &pod).await
}

async fn is_outdated_by(scene: &Scene<'_>, pod: &Value, edit: impl Future<Output = Result<()>>) -> Result<()> {
    let before = reaches(scene, pod, "AwaitingApproval", "").await?;
    edit.await?;
    let has_new_plan = |now: &Value| ![before.text(PLAN), ""].contains(&now.text(PLAN));
    scene.cluster.diagnosis_that(pod, "has a new plan", has_new_plan).await?;
    write_approval(scene, pod, before.text(PLAN)).await?;
    stays(scene, pod, "AwaitingApproval", "").await.map(drop)
}
