//! What happens in one namespace, while one controller serves them all.

use std::net::TcpListener;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use e2e::proxy::Seen;
use e2e::{Cluster, Object, Scene, merged};
use futures::future::try_join_all;
use http::Method;
use serde_json::{Value, json};

use super::lab::{agrees_with_diagnose, claimless, diagnosis_writes, event};
use super::replica::writes_diagnosis;
use super::shared::{BYSTANDER, Shared};

/// Waits until the API server has refused a write to this scene's diagnoses.
async fn refusal(scene: &Scene<'_>) -> Result<()> {
    let find = async || diagnosis_writes(scene)?.into_iter().find(|it| it.code == 403).context("none");
    scene.eventually("a write to be refused", find).await.map(drop)
}

pub async fn a_namespace_is_terminating(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("ending").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    cluster.played.set_unmount_stuck(&volume, true);
    scene.run(scene.pod("web", "data")).await?;
    cluster.api.delete("Namespace", "", &scene.name).await?;
    refusal(&scene).await?;
    cluster.caught_up("beside-ending").await?;

    // Nothing of ours holds the namespace back.
    cluster.played.set_unmount_stuck(&volume, false);
    let is_gone = async || {
        ensure!(cluster.api.find("Namespace", "", &scene.name).await?.is_none(), "it is still there");
        Ok(())
    };
    scene.eventually("the namespace to go", is_gone).await
}

pub async fn a_quota_rejects_diagnoses(Shared { cluster, replica, .. }: &Shared) -> Result<()> {
    let scene = cluster.empty_scene("quota").await?;
    let hard = json!({"count/volumediagnoses.volumedoctor.dev": "0"});
    let path = "/api/v1/namespaces/quota/resourcequotas";
    let mut quota =
        cluster.api.call(Method::POST, path, &json!({"metadata": {"name": "none"}, "spec": {"hard": hard}})).await?;
    // The quota controller would take half a minute to discover the CRD.
    quota = merged(quota, json!({"metadata": {"resourceVersion": null}, "status": {"hard": hard, "used": hard}}));
    cluster.api.call(Method::PUT, &format!("{path}/none/status"), &quota).await?;

    let names: Vec<_> = (0..20).map(|number| format!("pod-{number}")).collect();
    try_join_all(names.iter().map(|name| claimless(&scene, name))).await?;
    refusal(&scene).await?;
    cluster.caught_up("beside-quota").await?;
    // They are stuck all the same, so they must still alert.
    let exported = async || {
        let metrics = replica.controller.metrics().await?;
        for series in ["volume_doctor_stuck_since_timestamp_seconds", "volume_doctor_incident_subjects"] {
            let is_here = |line: &&str| line.starts_with(series) && line.contains("namespace=\"quota\"");
            ensure!(metrics.lines().filter(is_here).count() == names.len(), "{metrics}");
        }
        Ok(())
    };
    scene.eventually("every stuck Pod to be exported", exported).await?;

    // However many diagnoses it refuses, the namespace is asked once a second.
    let here = |request: &Seen| writes_diagnosis(request) && request.namespace == "quota";
    let attempts = replica.requests(Instant::now(), 3, here).await?;
    ensure!((attempts[2].time - attempts[0].time).as_secs() >= 2, "it does not back off: {attempts:#?}");
    replica.controller.logs("exceeded quota").await?;
    cluster.api.call(Method::DELETE, &format!("{path}/none"), &Value::Null).await?;
    agrees_with_diagnose(&scene).await
}

/// The webhook never answers, so each write that it rejects is slow too.
pub async fn an_admission_webhook_rejects_statuses(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("strict").await?;
    let deaf = TcpListener::bind("127.0.0.1:0")?;
    let webhook = json!({
        "name": "strict.example.com", "clientConfig": {"url": format!("https://{}", deaf.local_addr()?)},
        "admissionReviewVersions": ["v1"], "sideEffects": "None", "failurePolicy": "Fail", "timeoutSeconds": 2,
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": scene.name}},
        "rules": [{
            "apiGroups": ["volumedoctor.dev"], "apiVersions": ["*"], "operations": ["UPDATE"],
            "resources": ["volumediagnoses/status"],
        }],
    });
    let path = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations";
    cluster.api.call(Method::POST, path, &json!({"metadata": {"name": "strict"}, "webhooks": [webhook]})).await?;

    // It takes a moment to come into force.
    let mut number = 0;
    let provoke = async || {
        number += 1;
        claimless(&scene, &format!("pod-{number}")).await?;
        cluster.caught_up("beside-strict").await?;
        diagnosis_writes(&scene)?.into_iter().find(|write| write.code == 500).context("none was refused")
    };
    scene.eventually("the webhook to refuse a write", provoke).await?;
    cluster.caught_up("beside-strict").await?;
    cluster.api.call(Method::DELETE, &format!("{path}/strict"), &Value::Null).await?;
    agrees_with_diagnose(&scene).await
}

pub async fn a_user_edits_and_deletes_a_diagnosis(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("edits").await?;
    let pod = claimless(&scene, "web").await?;
    cluster.diagnosis(&pod, "ClaimNotFound").await?;
    agrees_with_diagnose(&scene).await?;
    let original = cluster.diagnosis(&pod, "ClaimNotFound").await?;
    let edits = [
        ("web/status", json!({"status": {"summary": "All is well.", "stuckSince": "2001-01-01T00:00:00Z"}})),
        ("web/status", json!({"status": {"cause": "Gremlins", "findings": []}})),
        ("web", json!({"metadata": {"labels": {"volumedoctor.dev/cause": null}}})),
        ("web", json!({"metadata": {"ownerReferences": null}})),
        ("web", json!({"spec": {"subject": {"name": "other"}}})),
    ];
    let parts = ["/status", "/spec", "/metadata/labels", "/metadata/ownerReferences"];
    let is_restored = |it: &Value| parts.iter().all(|part| it.pointer(part) == original.pointer(part));
    for (name, edit) in edits {
        let edited = scene.api.patch("VolumeDiagnosis", &scene.name, name, edit.clone()).await?;
        ensure!(!is_restored(&edited), "{edit} changed nothing");
        cluster.diagnosis_that(&pod, &format!("undoes {edit}"), is_restored).await?;
    }
    scene.api.delete("VolumeDiagnosis", &scene.name, "web").await?;
    cluster.diagnosis_that(&pod, "is back", is_restored).await?;

    // A user's own notes stay, and a diagnosis that the user made up goes.
    let note = json!({"metadata": {"annotations": {"ticket": "OPS-1"}}});
    let noted = scene.api.patch("VolumeDiagnosis", &scene.name, "web", note).await?;
    let subject = json!({"kind": "Pod", "namespace": scene.name, "name": "nobody"});
    let metadata = json!({"name": "nobody", "namespace": scene.name});
    scene.api.create(json!({"kind": "VolumeDiagnosis", "metadata": metadata, "spec": {"subject": subject}})).await?;
    agrees_with_diagnose(&scene).await?;
    ensure!(scene.api.get("VolumeDiagnosis", &scene.name, "web").await? == noted, "the note did not last");
    Ok(())
}

pub async fn a_pod_is_replaced_under_its_name(cluster: &Cluster) -> Result<()> {
    let scene = cluster.empty_scene("stateful").await?;
    scene.api.create(scene.stateful_set("db", "missing")).await?;
    let old_pod = scene.pod_that("db", "exists", |_| true).await?;
    let old = cluster.diagnosis(&old_pod, "ClaimNotFound").await?;
    scene.api.force_delete(&old_pod).await?;
    let new_pod = scene.successor(&old_pod).await?;
    let new = cluster.diagnosis(&new_pod, "ClaimNotFound").await?;
    ensure!(new.name() == old.name() && new["metadata"]["uid"] != old["metadata"]["uid"], "it was reused: {new}");
    ensure!(new["metadata"]["ownerReferences"][0]["uid"] == new_pod["metadata"]["uid"], "its owner is wrong: {new}");
    let (since, born) = (new.text("/status/stuckSince"), new_pod.text("/metadata/creationTimestamp"));
    ensure!(since >= born, "stuck since {since}, but created at {born}");
    agrees_with_diagnose(&scene).await
}

/// kube's recorder would send an Event whose name is too long.
pub async fn names_and_messages_are_as_long_as_can_be(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene(&"n".repeat(40)).await?;
    // The Event's name is cut from the Pod's, just after a dot.
    let (name, claim) = (format!("{}.{}", "p".repeat(199), "q".repeat(53)), "c".repeat(253));
    let pod = scene.api.create(merged(scene.pod("long", &claim), json!({"metadata": {"name": name}}))).await?;
    ensure!(cluster.diagnosis(&pod, "ClaimNotFound").await?.name() == name, "it does not have the Pod's name");
    event(&scene, &pod, "ClaimNotFound").await?;

    let classless = merged(scene.claim(&"d".repeat(253), "ReadWriteOnce"), json!({"spec": {"storageClassName": name}}));
    cluster.diagnosis(&scene.api.create(classless).await?, "StorageClassNotFound").await?;

    let volume = scene.add_volume("wordy", "ReadWriteOnce").await?;
    cluster.played.set_mount_error(&volume, Some(&"the elves say nö ".repeat(500)));
    let wordy = scene.api.create(scene.pod("wordy", "wordy")).await?;
    event(&scene, &wordy, "Unknown").await?;
    agrees_with_diagnose(&scene).await
}

pub async fn a_bystander_was_left_alone(Shared { cluster, bystander, .. }: &Shared) -> Result<()> {
    bystander.holds(&cluster.empty_scene(BYSTANDER).await?, &[]).await
}
