//! What a platform team does with the chart, and the faults that only a real kubelet reports.

use anyhow::{Context, Result, ensure};
use e2e::binary::repository;
use e2e::controller::NAMESPACE;
use e2e::manifests::policy;
use e2e::{Cluster, Object, Scene, merged};
use serde_json::{Value, json};

use crate::images::DOCTOR_REPOSITORY;
use crate::lab::{Lab, SCENE};

pub async fn run(lab: &Lab) -> Result<()> {
    let cluster = &lab.cluster;
    let scene = cluster.empty_scene(SCENE).await?;
    let mut passed = 0;
    let mut report = |name: &str, outcome: Result<()>| {
        outcome.with_context(|| format!("{}\nFAILED: {name}", lab.node_logs()))?;
        println!("ok: {name}");
        passed += 1;
        anyhow::Ok(())
    };
    report("helm install starts two restricted replicas, apart", install(cluster).await)?;
    report("a missing ConfigMap is diagnosed, and cleared once it exists", missing_config_map(&scene).await)?;
    report("a bad hostPath is diagnosed", bad_host_path(&scene).await)?;
    report("a bad subPath is diagnosed, and a good one is not", bad_sub_path(&scene).await)?;
    report("the standby takes over", failover(cluster).await)?;
    report("a policy heals a deadlock, and the data follows", deadlock(&scene).await)?;
    report("neither replica has restarted or been refused anything", nothing_refused(cluster).await)?;
    report("helm uninstall leaves the CRDs and their objects", uninstall(cluster).await)?;
    println!("kubelets: {passed} passed, 0 failed");
    Ok(())
}

async fn install(cluster: &Cluster) -> Result<()> {
    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    cluster.api.create(json!({"kind": "Namespace", "metadata": {"name": NAMESPACE, "labels": labels}})).await?;
    let chart = repository().join("charts/volume-doctor").to_string_lossy().into_owned();
    let values =
        format!("image.repository={DOCTOR_REPOSITORY},stuckAfter=2s,remediation.actions.switchToRecreate=true");
    cluster.helm(&["install", NAMESPACE, &chart, "--namespace", NAMESPACE, "--set", &values]).await?;

    let [first, second] = replicas(cluster).await?;
    ensure!(first["spec"]["serviceAccountName"] == NAMESPACE, "it runs as {}", first["spec"]["serviceAccountName"]);
    ensure!(first["spec"]["nodeName"] != second["spec"]["nodeName"], "both run on {}", first["spec"]["nodeName"]);
    Ok(())
}

/// Waits until two replicas are ready, neither of which has restarted.
async fn replicas(cluster: &Cluster) -> Result<[Value; 2]> {
    let ready = cluster.eventually("two ready replicas", async || {
        let mut pods = cluster.api.list("Pod", NAMESPACE).await?;
        pods.retain(|pod| pod.is_ready() && !pod.is_deleting());
        <[Value; 2]>::try_from(pods).ok().context("there are not two")
    });
    let selector = "--selector=app.kubernetes.io/name=volume-doctor";
    let pods = match ready.await {
        Ok(pods) => pods,
        Err(error) => return Err(error.context(cluster.kubectl(&["logs", "-n", NAMESPACE, selector]).await?)),
    };
    for container in pods.iter().flat_map(|pod| pod.items("/status/containerStatuses")) {
        ensure!(container["restartCount"] == 0, "a replica has restarted: {}", container["lastState"]);
    }
    Ok(pods)
}

/// A Pod whose volume `data` comes from `source`.
fn pod_with(scene: &Scene<'_>, name: &str, source: Value) -> Value {
    merged(scene.pod(name, ""), json!({"spec": {"volumes": [merged(source, json!({"name": "data"}))]}}))
}

async fn missing_config_map(scene: &Scene<'_>) -> Result<()> {
    let pod = scene.api.create(pod_with(scene, "config", json!({"configMap": {"name": "settings"}}))).await?;
    let diagnosis = scene.cluster.diagnosis(&pod, "ConfigMapNotFound").await?;
    ensure!(diagnosis.text("/status/summary").contains("settings"), "it does not name it: {}", diagnosis["status"]);

    scene.api.create(json!({"kind": "ConfigMap", "metadata": {"name": "settings", "namespace": SCENE}})).await?;
    scene.ready_pod("config").await?;
    scene.cluster.cleared(&pod).await
}

async fn bad_host_path(scene: &Scene<'_>) -> Result<()> {
    let source = json!({"hostPath": {"path": "/var/lib/absent", "type": "Directory"}});
    let pod = scene.api.create(pod_with(scene, "host-path", source)).await?;
    scene.cluster.diagnosis(&pod, "HostPathInvalid").await.map(drop)
}

/// A subPath that names no key becomes a folder, which cannot be mounted over a file of the image.
async fn bad_sub_path(scene: &Scene<'_>) -> Result<()> {
    let metadata = json!({"name": "files", "namespace": SCENE});
    scene.api.create(json!({"kind": "ConfigMap", "metadata": metadata, "data": {"app.conf": "x"}})).await?;
    let mounting = |name: &str, sub_path: &str| {
        let mut pod = pod_with(scene, name, json!({"configMap": {"name": "files"}}));
        pod["spec"]["containers"][0]["volumeMounts"] =
            json!([{"name": "data", "mountPath": "/etc/app.conf", "subPath": sub_path}]);
        pod
    };
    let good = scene.run(mounting("good-sub-path", "app.conf")).await?;
    let bad = scene.api.create(mounting("bad-sub-path", "ap.conf")).await?;
    scene.cluster.diagnosis(&bad, "SubPathInvalid").await?;
    ensure!(scene.cluster.find_diagnosis(&good).await?.is_none(), "the Pod that runs has a diagnosis");
    Ok(())
}

async fn failover(cluster: &Cluster) -> Result<()> {
    let holder =
        async || anyhow::Ok(cluster.api.get("Lease", NAMESPACE, NAMESPACE).await?["spec"]["holderIdentity"].take());
    let (pods, first) = (replicas(cluster).await?, holder().await?);
    let leader = pods.iter().find(|pod| first.text("").starts_with(pod.name())).context("no Pod holds the Lease")?;
    cluster.api.delete("Pod", NAMESPACE, leader.name()).await?;
    cluster
        .eventually("a new leader", async || {
            let now = holder().await?;
            ensure!(!now.text("").is_empty() && now != first, "the holder is {now}");
            Ok(())
        })
        .await?;
    replicas(cluster).await.map(drop)
}

async fn deadlock(scene: &Scene<'_>) -> Result<()> {
    let cluster = scene.cluster;
    scene.add_volume("web", "ReadWriteOnce").await?;
    let script = "echo $HOSTNAME >>/data/visitors; cat /data/visitors; trap exit TERM; sleep 86400 & wait";
    let mut deployment = scene.deployment("web", "web");
    deployment["spec"]["template"]["spec"]["containers"][0]["command"] = json!(["/bin/sh", "-c", script]);
    let old = scene.run(deployment).await?;

    scene.cordon(old.text("/spec/nodeName"), true).await?;
    cluster.kubectl(&["rollout", "restart", "deployment/web", "-n", SCENE]).await?;
    let new = scene.successor(&old).await?;
    cluster.diagnosis(&new, "RollingUpdateDeadlock").await?;

    scene.api.apply(policy("deadlocks", "DryRun", SCENE, &["SwitchToRecreate"])).await?;
    cluster.diagnosis_that(&new, "is a dry run", |it| it["status"]["remediation"]["state"] == "DryRun").await?;
    ensure!(scene.ready_pod("web").await?.name() == old.name(), "the deadlock ended without a policy that may act");

    scene.api.apply(policy("deadlocks", "Auto", SCENE, &["SwitchToRecreate"])).await?;
    let healed = scene.pod_that("web", "has taken over", |pod| pod.is_ready() && pod.name() != old.name()).await?;
    ensure!(healed["spec"]["nodeName"] != old["spec"]["nodeName"], "the disk did not have to move");
    scene
        .eventually("the new Pod to read what the old one wrote", async || {
            let visitors = cluster.kubectl(&["logs", healed.name(), "-n", SCENE]).await?;
            ensure!(visitors.lines().eq([old.name(), healed.name()]), "it read {visitors:?}");
            Ok(())
        })
        .await?;
    cluster.cleared(&new).await
}

async fn nothing_refused(cluster: &Cluster) -> Result<()> {
    for pod in replicas(cluster).await? {
        let metrics = format!("/api/v1/namespaces/{NAMESPACE}/pods/{}:8080/proxy/metrics", pod.name());
        let metrics = cluster.kubectl(&["get", "--raw", &metrics]).await?;
        let requests: Vec<_> = metrics.lines().filter(|line| line.starts_with("volume_doctor_api_requests")).collect();
        ensure!(!requests.is_empty() && !requests.concat().contains(r#"code="403""#), "{requests:#?}");
    }
    Ok(())
}

async fn uninstall(cluster: &Cluster) -> Result<()> {
    cluster.helm(&["uninstall", NAMESPACE, "--namespace", NAMESPACE]).await?;
    cluster
        .eventually("the replicas to stop", async || {
            ensure!(cluster.api.list("Pod", NAMESPACE).await?.is_empty(), "some remain");
            Ok(())
        })
        .await?;
    let roles = cluster.kubectl(&["get", "clusterroles,clusterrolebindings", "-o", "name"]).await?;
    ensure!(!roles.contains(NAMESPACE), "permissions remain:\n{roles}");
    cluster.api.get("VolumeRemediationPolicy", "", "deadlocks").await?;
    cluster.api.get("VolumeDiagnosis", SCENE, "host-path").await.map(drop)
}
