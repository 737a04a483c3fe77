//! `volume-doctor approve`, and approvals that must count for nothing.

use anyhow::{Result, ensure};
use e2e::tools::kubernetes_version;
use e2e::{Cluster, Object, Scene, binary, terminal};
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
    let (record, approver) = (recorded(&scene, &["Effective"]).await?, "system:serviceaccount:approve:default");
    ensure!(record["approvedBy"] == approver, "{record}");
    ensure!(event(&scene, record.text("/target/name"), "RemediationApplied").await?.contains(approver));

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
    is_outdated_by(&scene, &pod, scene.edit_deployment("web", json!({"spec": {"minReadySeconds": 1}}))).await?;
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

pub async fn a_person_at_a_terminal_is_shown_the_plan_and_asked(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "terminal").await?;
    allow(&scene, &[SCALE_DOWN], json!({"mode": "Approve"})).await?;
    let approve = async |pod: &Value, flags: &[&str], typed| {
        reaches(&scene, pod, "AwaitingApproval", "").await?;
        let mut command = cluster.command(binary::path().await?)?;
        command.args(["approve", pod.name(), "-n", &scene.name]).args(flags);
        terminal::run(command, typed).await
    };
    for no in ["n\n", "\n"] {
        let screen = approve(&pod, &[], no).await?.expect_code(2)?;
        let shown = ["Will scale old ReplicaSet", "Risk: The app is down", "Undo: kubectl rollout undo", "[y/N]"];
        ensure!(shown.iter().all(|phrase| screen.contains(phrase)), "{screen}");
    }
    ensure!(stays(&scene, &pod, "AwaitingApproval", "").await?["spec"]["approval"].is_null());
    approve(&pod, &[], "y\n").await?.expect_code(0)?;
    heals(&scene, &pod).await?;
    ensure!(recorded(&scene, &["Effective"]).await?["approvedBy"] == "admin");

    let next = scene.roll_away(scene.ready_pod("web").await?, scene.set_image("web", "app:3")).await?.new_pod;
    ensure!(!approve(&next, &["--yes"], "").await?.expect_code(0)?.contains("[y/N]"));
    heals(&scene, &next).await
}

pub async fn an_admission_policy_vouches_for_the_approver(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "vouched").await?;
    allow(&scene, &[SCALE_DOWN], json!({"mode": "Approve"})).await?;
    let diagnosis = reaches(&scene, &pod, "AwaitingApproval", "").await?;
    let forge = async || {
        let approval = json!({"planID": fastrand::u64(..).to_string(), "approvedBy": "someone-else"});
        scene.api.patch("VolumeDiagnosis", &scene.name, pod.name(), json!({"spec": {"approval": approval}})).await
    };
    forge().await?;
    let example = binary::repository().join("examples/verify-approver.yaml");
    let applied = cluster.kubectl(&["apply", "-f", &example.to_string_lossy()]).await;
    if kubernetes_version().starts_with("1.29.") {
        ensure!(applied.is_err(), "the example says that it needs 1.30");
    } else {
        applied?;
        let is_refused = async || {
            ensure!(forge().await.is_err_and(|error| error.to_string().contains("your own user name")), "it passes");
            Ok(())
        };
        scene.eventually("a forged name to be refused", is_refused).await?;
    }
    approve(cluster, &diagnosis).await?;
    heals(&scene, &pod).await
}
