//! Faults of a driver: silence, a missing permission, and errors that it reports.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use e2e::json::now_micro;
use e2e::manifests::{IMAGE, warning};
use e2e::played::Attacher;
use e2e::scene::POOL;
use e2e::{Cluster, Group, Object, Scene, Suite, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, commands, diagnosed, has, mentions, warnings, wrote_only_its_own};

const STATUS_RULE: &str = "volumeattachments/status";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .together(scenarios![
                attacher_that_never_comes_and_then_falls_silent,
                silent_attacher_of_a_migrated_inline_volume,
                attacher_that_may_not_report_back,
                unknown_attach_error,
                mount_error_that_changes,
                hostile_event_stays_text,
            ])
            .check(scenarios![wrote_only_its_own]),
    );
}

async fn attacher_that_never_comes_and_then_falls_silent(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("quiet").await?;
    let pod = scene.unattached("web", Attacher::Absent).await?;
    let fields = [("stage", "Attach"), ("driver", &scene.driver)];
    let absent = diagnosed(cluster, &pod, "AttacherNotResponding", &fields, &[]).await?;

    cluster.played.set_attacher(&scene.volume_name("web"), Attacher::Silent);
    let differs =
        |it: &Value| it["status"]["summary"] != absent["status"]["summary"] && mentions(it, &[STATUS_RULE]).is_ok();
    let silent = cluster.diagnosis_that(&pod, "tells the two apart", differs).await?;
    has(&silent, &[("cause", "AttacherNotResponding"), ("stuckSince", absent.text("/status/stuckSince"))])?;

    cluster.played.set_attacher(&scene.volume_name("web"), Attacher::Working);
    scene.ready_pod("web").await?;
    cluster.cleared(&pod).await
}

async fn silent_attacher_of_a_migrated_inline_volume(cluster: &Cluster) -> Result<()> {
    const CINDER: &str = "cinder.csi.openstack.org";
    let scene = cluster.empty_scene("inline").await?;
    cluster.played.add_node(&scene.new_node(1).driver(CINDER, None)).await?;
    cluster.played.set_attacher(CINDER, Attacher::Silent);
    let inline = json!({"spec": {"volumes": [{"name": "data", "cinder": {"volumeID": "5f0c1a7e", "fsType": "ext4"}}]}});
    let pod = scene.api.create(merged(scene.pod("web", ""), inline)).await?;
    let fields = [("driver", CINDER), ("findings/0/volume", "data")];
    diagnosed(cluster, &pod, "AttacherNotResponding", &fields, &[STATUS_RULE]).await?;

    cluster.played.set_attacher(CINDER, Attacher::Working);
    scene.ready_pod("web").await?;
    cluster.cleared(&pod).await
}

async fn attacher_that_may_not_report_back(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("granite").await?;
    let attacher = install_attacher(&scene).await?;
    let story = async {
        let pod = scene.unattached("web", Attacher::Silent).await?;
        let fields = [("stage", "Attach"), ("confidence", "Confirmed"), ("outlook", "NeedsAction")];
        diagnosed(cluster, &pod, "DriverForbidden", &fields, &["granite-attacher", "patch", STATUS_RULE]).await?;
        let live = cluster.doctor(&["diagnose", "-n", &scene.name, "--stuck-after=1s", "-o", "json"], "").await?;
        let live: Value = serde_json::from_str(&live.expect_code(1)?)?;
        has(&live["items"][0], &[("cause", "DriverForbidden")])?;

        // With the permission, the same silence is no longer put down to RBAC.
        grant(&scene, &["volumeattachments", STATUS_RULE]).await?;
        cluster.diagnosis(&pod, "AttacherNotResponding").await?;

        cluster.played.set_attacher(&scene.volume_name("web"), Attacher::Working);
        scene.ready_pod("web").await?;
        cluster.cleared(&pod).await
    };
    tokio::select! {
        outcome = story => outcome,
        outcome = keep_leading(&scene, &attacher) => outcome,
    }
}

/// A driver's controller Pod, whose role dates from before attachments had a status subresource.
async fn install_attacher(scene: &Scene<'_>) -> Result<Value> {
    let (name, namespace) = ("granite-attacher", format!("{}-system", scene.name));
    scene.cluster.add_namespace(&namespace).await?;
    scene.api.create(json!({"kind": "ServiceAccount", "metadata": {"name": name, "namespace": namespace}})).await?;
    grant(scene, &["volumeattachments"]).await?;
    let binding = json!({
        "kind": "ClusterRoleBinding", "metadata": {"name": name},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": name},
        "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": namespace}],
    });
    scene.api.create(binding).await?;
    let pod = json!({
        "kind": "Pod", "metadata": {"name": "controller-0", "namespace": namespace},
        "spec": {
            "serviceAccountName": name, "nodeSelector": {POOL: scene.name},
            "containers": [
                {"name": "plugin", "image": IMAGE},
                {"name": "csi-attacher", "image": "registry.example/csi-attacher:v4.8.0"},
            ],
        },
    });
    scene.eventually("the service account to be usable", async || scene.api.create(pod.clone()).await).await
}

async fn grant(scene: &Scene<'_>, resources: &[&str]) -> Result<Value> {
    let rule =
        json!({"apiGroups": ["storage.k8s.io"], "resources": resources, "verbs": ["get", "list", "watch", "patch"]});
    scene.api.apply(json!({"kind": "ClusterRole", "metadata": {"name": "granite-attacher"}, "rules": [rule]})).await
}

/// Renews the attacher's Lease for ever.
async fn keep_leading(scene: &Scene<'_>, pod: &Value) -> Result<()> {
    let name = format!("external-attacher-leader-{}", scene.driver.replace('.', "-"));
    loop {
        let spec = json!({"holderIdentity": pod.name(), "leaseDurationSeconds": 15, "renewTime": now_micro()});
        let metadata = json!({"name": name, "namespace": pod.namespace()});
        scene.api.apply(json!({"kind": "Lease", "metadata": metadata, "spec": spec})).await?;
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}

async fn unknown_attach_error(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("riddle").await?;
    let error = "rpc error: code = Internal desc = the gnomes said no";
    let pod = scene.unattached("web", Attacher::AttachError(error.into())).await?;
    diagnosed(cluster, &pod, "Unknown", &[("stage", "Attach")], &["the gnomes said no"]).await?;

    cluster.played.set_attacher(&scene.volume_name("web"), Attacher::Working);
    scene.ready_pod("web").await?;
    cluster.cleared(&pod).await
}

async fn mount_error_that_changes(cluster: &Cluster) -> Result<()> {
    let scene = cluster.scene("mount").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    cluster.played.set_mount_error(&volume, Some("rpc error: code = Internal desc = the elves said no"));
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    let unknown = diagnosed(cluster, &pod, "Unknown", &[("stage", "Mount")], &["the elves said no"]).await?;

    let fsck = "'fsck' found errors on device /dev/sdb but could not correct them: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.";
    cluster.played.set_mount_error(&volume, Some(&format!("rpc error: code = Internal desc = {fsck}")));
    let fields = [("stage", "Mount"), ("stuckSince", unknown.text("/status/stuckSince"))];
    diagnosed(cluster, &pod, "FilesystemCorrupt", &fields, &[]).await?;
    let relabelled = |it: &Value| it["metadata"]["labels"]["volumedoctor.dev/cause"] == "FilesystemCorrupt";
    cluster.diagnosis_that(&pod, "has the new cause as its label", relabelled).await?;

    // Both events stay, and must not keep the diagnosis alive.
    cluster.played.set_mount_error(&volume, None);
    scene.ready_pod("web").await?;
    cluster.cleared(&pod).await
}

/// Any tenant can write such an Event.
async fn hostile_event_stays_text(Watched { cluster, controller }: &Watched) -> Result<()> {
    let scene = cluster.scene("hostile").await?;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    cluster.played.set_mount_error(&volume, Some("rpc error: code = Internal desc = no"));
    let pod = scene.api.create(scene.pod("web", "data")).await?;
    cluster.diagnosis_that(&pod, "is at the mount", |it| it["status"]["stage"] == "Mount").await?;

    let attack =
        "payload \u{1b}[2J\u{1b}]0;title\u{7}\u{202e}\r\n\"} 1\n'; $(touch pwned) `touch pwned` password=hunter2 ";
    let message = format!("MountVolume.SetUp failed for volume \"{volume}\" : {attack}{}", "é".repeat(500_000));
    scene.api.create(warning(&pod, "kubelet", "FailedMount", &message)).await?;
    let diagnosis = cluster.diagnosis_that(&pod, "quotes the event", |it| mentions(it, &["payload"]).is_ok()).await?;
    ensure!(commands(&diagnosis).all(|command| !command.contains("pwned")), "{diagnosis:#}");

    let terminal = cluster.doctor(&["diagnose", "-n", &scene.name], "").await?.expect_code(1)?;
    ensure!(terminal.contains("payload"), "{terminal}");
    let warned = async || Some(warnings(cluster, &pod).await?).filter(|it| !it.is_empty()).context("there is none");
    let own_events = scene.eventually("the controller's Event on the Pod", warned).await?;
    let metrics = controller.metrics().await?;
    ensure!(!metrics.contains("payload"), "event text has reached the metrics");
    for (place, text) in [
        ("diagnosis", strings(&diagnosis)),
        ("terminal", terminal),
        ("events", own_events.iter().map(strings).collect()),
        ("log", controller.process.log()),
    ] {
        ensure!(text.len() < 100_000, "the {place} has {} bytes", text.len());
        ensure!(!text.contains(['\u{1b}', '\u{7}', '\r', '\u{202e}']), "the {place} has control characters: {text:?}");
        ensure!(!text.contains("hunter2"), "the {place} has the password: {text}");
    }
    Ok(())
}

/// Every string of a value, unescaped.
fn strings(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(strings).collect(),
        Value::Object(fields) => fields.values().map(strings).collect(),
        other => format!("{}\n", other.text("")),
    }
}
