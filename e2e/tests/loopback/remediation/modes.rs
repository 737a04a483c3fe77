//! What a policy's own fields hold back, and what tenants can write that must have no say.

use anyhow::{Result, ensure};
use e2e::manifests::{policy, warning};
use e2e::{Cluster, Object, merged};
use serde_json::{Value, json};

use super::*;

pub async fn dry_run_is_the_default(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "dry-run").await?;
    allow(&scene, &[SWITCH], json!({"mode": null})).await?;
    stays(&scene, &pod, "DryRun", "Would switch Deployment web").await?;
    recorded(&scene, &[]).await?;
    amend(&scene, json!({"mode": "Auto"})).await?;
    heals(&scene, &pod).await
}

pub async fn a_paused_policy(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "paused").await?;
    allow(&scene, &[SWITCH], json!({"paused": true})).await?;
    stays(&scene, &pod, "Refused", "policy paused is paused").await?;
    amend(&scene, json!({"paused": false})).await?;
    heals(&scene, &pod).await
}

pub async fn selectors_must_all_match(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("selectors").await?;
    let class = json!({"spec": {"storageClassName": "fast"}});
    let volume = merged(scene.persistent_volume("web", "ReadWriteOnce"), class.clone());
    scene.bind(volume, merged(scene.claim("web", "ReadWriteOnce"), class)).await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    let pod = scene.roll_away(old, scene.set_image("web", "app:2")).await?.new_pod;
    let right = json!({"workloadSelector": {"matchLabels": {"app": "web"}}, "storageClasses": ["fast"], "drivers": [scene.driver]});
    let misses = [
        json!({"namespaceSelector": {"matchExpressions": [{"key": "tier", "operator": "Exists"}]}}),
        json!({"workloadSelector": {"matchLabels": {"app": "other"}}}),
        json!({"storageClasses": ["slow"]}),
        json!({"drivers": ["other.csi.example.com"]}),
    ];
    for (number, miss) in misses.into_iter().enumerate() {
        let near_miss = policy(&format!("near-miss-{number}"), "Auto", &scene.name, &[SWITCH]);
        scene.api.create(merged(near_miss, json!({"spec": merged(right.clone(), miss)}))).await?;
    }
    untouched(&scene, &pod).await?;
    ensure!(cluster.diagnosis(&pod, "RollingUpdateDeadlock").await?["status"]["remediation"].is_null());
    allow(&scene, &[SWITCH], right).await?;
    heals(&scene, &pod).await
}

pub async fn the_most_restrictive_policy_wins(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "strict").await?;
    allow(&scene, &[SCALE_DOWN], json!({"mode": "DryRun"})).await?;
    scene.api.create(policy("lenient", "Auto", &scene.name, &[SWITCH, SCALE_DOWN])).await?;
    stays(&scene, &pod, "DryRun", "Would scale").await?;
    amend(&scene, json!({"mode": "Auto", "actions": [{"type": SCALE_DOWN, "after": "1h"}]})).await?;
    stays(&scene, &pod, "Waiting", "1h after the Pod became stuck").await?;
    amend(&scene, json!({"actions": [{"type": SCALE_DOWN, "after": "1s"}]})).await?;
    heals(&scene, &pod).await?;
    wrote(&scene, &pod, &["patch replicasets/scale 200"])
}

pub async fn a_budget_runs_out_and_comes_back(cluster: &Cluster) -> Result<()> {
    let (scene, first) = deadlocked(cluster, "budget").await?;
    allow(&scene, &[SWITCH], json!({"budget": {"maxActions": 1}})).await?;
    heals(&scene, &first).await?;
    let second = scene.deadlock("other", "ReadWriteOnce").await?.new_pod;
    cluster.caught_up(&scene.name).await?;
    reaches(&scene, &second, "Refused", "the budget of policy budget (1 in 1h) is used up until").await?;
    wrote(&scene, &first, &["patch deployments 200"])?;
    amend(&scene, json!({"budget": {"per": "20s"}})).await?;
    heals(&scene, &second).await
}

pub async fn an_edited_diagnosis(cluster: &Cluster) -> Result<()> {
    let (scene, pod) = deadlocked(cluster, "edited").await?;
    allow(&scene, &[], json!({"actions": [{"type": SWITCH, "after": "1h"}]})).await?;
    let plan = &reaches(&scene, &pod, "Waiting", "").await?["status"]["remediation"]["planID"];
    let status = json!({"stuckSince": "2020-01-01T00:00:00Z", "remediation": {"state": "AwaitingApproval"}});
    let edit = async |path: &str, patch| scene.api.patch("VolumeDiagnosis", &scene.name, path, patch).await;
    edit(&format!("{}/status", pod.name()), json!({"status": status})).await?;
    edit(pod.name(), json!({"spec": {"approval": {"planID": plan}}})).await?;
    stays(&scene, &pod, "Waiting", "1h after the Pod became stuck").await.map(drop)
}

/// Events claim a deadlock and a deleted Node, where a new Pod only waits for its attacher.
pub async fn a_forged_event(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("forged").await?;
    allow(&scene, &[SWITCH, SCALE_DOWN, DETACH, REMOVE_FINALIZER], json!({})).await?;
    let pod = scene.unattached("web", e2e::played::Attacher::Silent).await?;
    let (node, volume) = (pod.text("/spec/nodeName"), scene.volume_name("web"));
    let attachment = scene.attachment(&volume, node).await?;
    let held =
        format!(r#"Multi-Attach error for volume "{volume}" Volume is already used by pod(s) web-0123456789-abcde"#);
    scene.api.create(warning(&pod, "attachdetach-controller", "FailedAttachVolume", &held)).await?;
    let about: Value = json!({"kind": "Node", "metadata": {"name": node, "namespace": "default"}});
    let removed = warning(&about, "node-controller", "RemovingNode", &format!("Removing Node {node} from Controller"));
    scene.api.create(merged(removed, json!({"type": "Normal", "involvedObject": {"namespace": null}}))).await?;
    untouched(&scene, &attachment).await?;
    recorded(&scene, &[]).await.map(drop)
}
