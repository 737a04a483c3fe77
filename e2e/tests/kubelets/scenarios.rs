//! What a platform team does with the chart, and the faults that only a real kubelet reports.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use e2e::binary::repository;
use e2e::controller::NAMESPACE;
use e2e::manifests::{IMAGE, policy};
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::csi::DRIVER;
use crate::images::DOCTOR_REPOSITORY;
use crate::lab::{Lab, SCENE};

pub fn suite(images: PathBuf, cgroup: String) -> Suite {
    let mut suite = Suite::default();
    suite.add(
        Group::on(async move || Lab::start(&images, &cgroup).await)
            .explained_by(Lab::node_logs)
            .set_up(async |lab| install(lab).await.with_context(|| lab.node_logs()))
            .in_turn(scenarios![
                two_restricted_replicas_run_apart,
                a_missing_config_map_is_diagnosed_until_it_exists,
                a_bad_host_path_is_diagnosed,
                a_bad_sub_path_is_diagnosed_and_a_good_one_is_not,
                the_logs_of_a_kubelet_and_a_plugin_are_read,
                the_standby_takes_over,
                a_policy_heals_a_deadlock_and_the_data_follows
            ])
            .check(scenarios![no_replica_has_restarted_or_been_refused])
            .in_turn(scenarios![uninstalling_leaves_the_crds_and_their_objects]),
    );
    suite
}

async fn install(cluster: &Cluster) -> Result<()> {
    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    cluster.api.create(json!({"kind": "Namespace", "metadata": {"name": NAMESPACE, "labels": labels}})).await?;
    let chart = repository().join("charts/volume-doctor").to_string_lossy().into_owned();
    let values =
        format!("image.repository={DOCTOR_REPOSITORY},stuckAfter=2s,remediation.actions.switchToRecreate=true");
    cluster.helm(&["install", NAMESPACE, &chart, "--namespace", NAMESPACE, "--set", &values]).await?;
    replicas(cluster).await.map(drop)
}

async fn two_restricted_replicas_run_apart(cluster: &Cluster) -> Result<()> {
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

async fn a_missing_config_map_is_diagnosed_until_it_exists(cluster: &Cluster) -> Result<()> {
    let scene = &cluster.empty_scene(SCENE).await?;
    let pod = scene.api.create(pod_with(scene, "config", json!({"configMap": {"name": "settings"}}))).await?;
    let diagnosis = cluster.diagnosis(&pod, "ConfigMapNotFound").await?;
    ensure!(diagnosis.text("/status/summary").contains("settings"), "it does not name it: {}", diagnosis["status"]);

    scene.api.create(json!({"kind": "ConfigMap", "metadata": {"name": "settings", "namespace": SCENE}})).await?;
    scene.ready_pod("config").await?;
    cluster.cleared(&pod).await
}

async fn a_bad_host_path_is_diagnosed(cluster: &Cluster) -> Result<()> {
    diagnose_a_bad_host_path(cluster, "host-path").await
}

async fn diagnose_a_bad_host_path(cluster: &Cluster, pod: &str) -> Result<()> {
    let scene = &cluster.empty_scene(SCENE).await?;
    let source = json!({"hostPath": {"path": "/var/lib/absent", "type": "Directory"}});
    let pod = scene.api.create(pod_with(scene, pod, source)).await?;
    cluster.diagnosis(&pod, "HostPathInvalid").await.map(drop)
}

/// A subPath that names no key becomes a folder, which cannot be mounted over a file of the image.
async fn a_bad_sub_path_is_diagnosed_and_a_good_one_is_not(cluster: &Cluster) -> Result<()> {
    let scene = &cluster.empty_scene(SCENE).await?;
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
    cluster.diagnosis(&bad, "SubPathInvalid").await?;
    cluster.cleared(&good).await
}

/// The plugin cannot make a folder with so long a name. A Pod that stands for it logs a better reason.
async fn the_logs_of_a_kubelet_and_a_plugin_are_read(lab: &Lab) -> Result<()> {
    let (scene, handle) = (&lab.empty_scene(SCENE).await?, "disk-1".repeat(50));
    let volume =
        merged(scene.persistent_volume("logged", "ReadWriteOnce"), json!({"spec": {"csi": {"volumeHandle": handle}}}));
    scene.bind(volume, scene.claim("logged", "ReadWriteOnce")).await?;
    let pod = scene.api.create(scene.pod_on("logged", "logged", &scene.node(1))).await?;
    let error = format!("NodePublishVolume: err: volume {handle}: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.");
    let script = format!("echo 'E0101 00:00:00.0 1 server.go:1] {error}'; trap exit TERM; sleep 86400 & wait");
    let plugin = json!({"name": "plugin", "image": IMAGE, "command": ["/bin/sh", "-c", script, format!("--drivername={DRIVER}")]});
    let spec = json!({"nodeName": scene.node(1), "containers": [plugin, {"name": "csi-registrar", "image": IMAGE}]});
    scene.api.create(json!({"kind": "Pod", "metadata": {"name": "plugin", "namespace": SCENE}, "spec": spec})).await?;

    let shows = async |flags: &[&str], phrases: [&str; 2]| {
        let told = lab.doctor(&[&["diagnose", "pod/logged", "-n", SCENE], flags].concat(), "").await?.expect_code(1)?;
        ensure!(phrases.iter().all(|phrase| told.contains(phrase)), "{told}");
        Ok(())
    };
    scene
        .eventually("the plugin's log to be read", async || {
            shows(&[], ["FilesystemCorrupt", "Log of the driver"]).await
        })
        .await?;
    let log = lab.folder().join(scene.node(1)).join("kubelet.log").display().to_string();
    let flags = ["-f", &log];
    scene
        .eventually("the kubelet's log to be read", async || {
            shows(&flags, ["pv-shop-logged", "Log of the kubelet"]).await
        })
        .await?;
    scene.api.force_delete(&pod).await?;
    scene.api.delete("Pod", SCENE, "plugin").await
}

async fn the_standby_takes_over(cluster: &Cluster) -> Result<()> {
    let holder =
        async || anyhow::Ok(cluster.api.get("Lease", NAMESPACE, NAMESPACE).await?["spec"]["holderIdentity"].take());
    let pods = replicas(cluster).await?;
    let elected = async || {
        let first = holder().await?;
        let leader = pods.iter().find(|pod| first.text("").starts_with(pod.name()));
        Ok((leader.context("no Pod holds the Lease")?, first))
    };
    let (leader, first) = cluster.eventually("a leader", elected).await?;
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

async fn a_policy_heals_a_deadlock_and_the_data_follows(cluster: &Cluster) -> Result<()> {
    let scene = &cluster.empty_scene(SCENE).await?;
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

async fn no_replica_has_restarted_or_been_refused(cluster: &Cluster) -> Result<()> {
    for pod in replicas(cluster).await? {
        let metrics = format!("/api/v1/namespaces/{NAMESPACE}/pods/{}:8080/proxy/metrics", pod.name());
        let metrics = cluster.kubectl(&["get", "--raw", &metrics]).await?;
        let requests: Vec<_> = metrics.lines().filter(|line| line.starts_with("volume_doctor_api_requests")).collect();
        ensure!(!requests.is_empty() && !requests.concat().contains(r#"code="403""#), "{requests:#?}");
    }
    Ok(())
}

async fn uninstalling_leaves_the_crds_and_their_objects(cluster: &Cluster) -> Result<()> {
    diagnose_a_bad_host_path(cluster, "kept").await?;
    cluster.api.apply(policy("kept", "DryRun", SCENE, &["SwitchToRecreate"])).await?;
    cluster.helm(&["uninstall", NAMESPACE, "--namespace", NAMESPACE]).await?;
    cluster
        .eventually("the replicas to stop", async || {
            ensure!(cluster.api.list("Pod", NAMESPACE).await?.is_empty(), "some remain");
            Ok(())
        })
        .await?;
    let roles = cluster.kubectl(&["get", "clusterroles,clusterrolebindings", "-o", "name"]).await?;
    ensure!(!roles.contains(NAMESPACE), "permissions remain:\n{roles}");
    cluster.api.get("VolumeRemediationPolicy", "", "kept").await?;
    cluster.api.get("VolumeDiagnosis", SCENE, "kept").await.map(drop)
}
