//! Pods that crash-loop on their volume. No container runs here, so the scenarios write what a kubelet would report.

use anyhow::{Result, ensure};
use e2e::json::now;
use e2e::manifests::IMAGE;
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::logs::kubelet::LogServer;
use crate::support::{Watched, diagnosed, has, wrote_only_its_own};

const FULL: &str = "password hunter2\nwrite /data/hunter2.db: no space left on device\n";
const LONG_AGO: &str = "2020-01-01T00:00:00Z";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::armed)
            .together(scenarios![a_full_volume_from_crash_to_recovery, only_the_command_reads_the_log])
            .check(scenarios![wrote_only_its_own]),
    );
}

/// A running Pod whose status the played kubelet leaves to us.
async fn start(scene: &Scene<'_>, name: &str) -> Result<Value> {
    scene.add_volume("data", "ReadWriteOnce").await?;
    let container = json!({"name": "app", "image": IMAGE, "volumeMounts": [{"name": "data", "mountPath": "/data"}]});
    let spec = json!({"containers": [container], "securityContext": {"runAsUser": 472}});
    let pod = scene.run(merged(scene.pod(name, "data"), json!({"spec": spec}))).await?;
    scene.cluster.played.crash_containers(name, &["no-such-container"]);
    Ok(pod)
}

fn ended(message: &str) -> Value {
    json!({"terminated": {"exitCode": 1, "reason": "Error", "message": message, "startedAt": now(), "finishedAt": now()}})
}

fn backing_off() -> Value {
    json!({"waiting": {"reason": "CrashLoopBackOff"}})
}

async fn report(scene: &Scene<'_>, pod: &Value, state: Value, message: &str) -> Result<()> {
    let runs = state["running"].is_object();
    let container = json!({
        "name": "app", "image": IMAGE, "imageID": "", "ready": runs, "restartCount": 5, "state": state, "lastState": ended(message),
    });
    let ready = json!({"type": "Ready", "status": if runs { "True" } else { "False" }, "lastTransitionTime": now()});
    let sandbox = json!({"type": "PodReadyToStartContainers", "status": "True"});
    let patch = json!({"status": {"conditions": [ready, sandbox], "containerStatuses": [container]}});
    scene.api.patch("Pod", &scene.name, &format!("{}/status", pod.name()), patch).await.map(drop)
}

async fn a_full_volume_from_crash_to_recovery(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("full").await?;
    let pod = start(&scene, "db").await?;
    report(&scene, &pod, backing_off(), FULL).await?;
    let first =
        diagnosed(cluster, &pod, "FilesystemFull", &[("stage", "Container"), ("root/name", "data")], &["/data"])
            .await?;

    let snapshot = cluster.doctor(&["snapshot", "-n", "full"], "").await?.expect_code(0)?;
    let offline = cluster.doctor(&["diagnose", "-f", "-", "-o", "json"], &snapshot).await?.expect_code(1)?;
    ensure!(
        serde_json::from_str::<Value>(&offline)?["items"][0]["status"]["findings"] == first["status"]["findings"],
        "{offline}"
    );
    ensure!(!format!("{first}{snapshot}{offline}").contains("hunter2"));

    for state in [json!({"running": {"startedAt": now()}}), ended(FULL), backing_off()] {
        report(&scene, &pod, state, FULL).await?;
        cluster.caught_up("full").await?;
        let later = cluster.diagnosis(&pod, "FilesystemFull").await?;
        ensure!(later["metadata"]["uid"] == first["metadata"]["uid"], "it was made anew");
        ensure!(["findings", "stuckSince"].iter().all(|it| later["status"][it] == first["status"][it]), "{later}");
    }

    report(&scene, &pod, json!({"running": {"startedAt": LONG_AGO}}), FULL).await?;
    cluster.cleared(&pod).await
}

async fn only_the_command_reads_the_log(cluster: &Cluster) -> Result<()> {
    let (scene, logs) = (cluster.empty_scene("silent").await?, LogServer::start(cluster).await?);
    cluster.played.add_node(&scene.new_node(1).with(logs.address())).await?;
    let pod = start(&scene, "grafana").await?;
    report(&scene, &pod, backing_off(), "").await?;
    logs.write(
        "grafana/app",
        &[
            "I main.go admin password hunter2",
            "E main.go mkdir: can't create directory '/data/hunter2': Permission denied",
        ],
    );
    let diagnose =
        async |flags: &[&str]| cluster.doctor(&[&["diagnose", "-n", "silent", "-o", "json"], flags].concat(), "").await;

    let found = diagnose(&[]).await?.expect_code(1)?;
    has(
        &serde_json::from_str::<Value>(&found)?["items"][0],
        &[("cause", "OwnershipNotApplied"), ("stage", "Container")],
    )?;
    ensure!(found.contains("fsGroup: 472") && !found.contains("hunter2"), "{found}");
    let asked = logs.take_requests();
    ensure!(
        matches!(&asked[..], [only] if only.contains("previous=true") && only.contains("tailLines=200")),
        "{asked:?}"
    );

    diagnose(&["--no-logs"]).await?.expect_code(0)?;
    cluster.caught_up("silent").await?;
    ensure!(cluster.find_diagnosis(&pod).await?.is_none() && logs.take_requests().is_empty());

    cluster.kubectl(&["create", "role", "pods", "-n", "silent", "--verb=get,list", "--resource=pods,pvc,sts"]).await?;
    cluster.kubectl(&["create", "rolebinding", "pods", "-n", "silent", "--role=pods", "--user=viewer"]).await?;
    let is_noted = async || {
        let output = diagnose(&["--as=viewer"]).await?;
        ensure!(output.stderr.contains("note: you may not read logs in namespace silent"), "{}", output.stderr);
        output.expect_code(0).map(drop)
    };
    scene.eventually("a refusal to be a note", is_noted).await?;

    logs.write("grafana/app", &["E main.go dial tcp 192.0.2.1:5432: connection refused"]);
    diagnose(&[]).await?.expect_code(0).map(drop)
}
