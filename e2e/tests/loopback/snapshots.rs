//! VolumeSnapshots, whose CRDs come and go. The scenarios write what the snapshotter would.

use anyhow::{Context, Result, ensure};
use e2e::controller::NAMESPACE;
use e2e::manifests::snapshot_crd;
use e2e::proxy::{Proxy, Verdict};
use e2e::{Cluster, Controller, Object, Scene, Suite, merged, standalone};
use serde_json::{Value, json};

use crate::support::{Watched, diagnosed, installed, wrote_only_its_own};

const SNAPSHOT: &str = "VolumeSnapshot";
const CONTENT: &str = "VolumeSnapshotContent";
const CLASS: &str = "VolumeSnapshotClass";
const OVER_QUOTA: &str = "Failed to check and update snapshot content: failed to take snapshot of the volume v-1: \
    \"rpc error: code = ResourceExhausted desc = googleapi: Error 403: Quota 'SNAPSHOTS' exceeded., quotaExceeded\"";

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![
        the_crds_come_and_go_while_the_controller_runs,
        a_restore_shares_the_incident_of_its_snapshot,
        all_else_works_where_snapshots_may_not_be_read,
    ]);
}

async fn add_crds(cluster: &Cluster) -> Result<()> {
    for kind in [SNAPSHOT, CONTENT, CLASS] {
        cluster.add_crd(snapshot_crd(kind)).await?;
    }
    Ok(())
}

/// Snapshot `nightly` of a new claim `data`, with class `daily`. Returns it and the claim's driver.
async fn add_snapshot(scene: &Scene<'_>) -> Result<(Value, String)> {
    scene.add_volume("data", "ReadWriteOnce").await?;
    let volume = scene.api.get("PersistentVolume", "", &scene.volume_name("data")).await?;
    let spec = json!({"source": {"persistentVolumeClaimName": "data"}, "volumeSnapshotClassName": "daily"});
    let snapshot = json!({"kind": SNAPSHOT, "metadata": {"name": "nightly", "namespace": scene.name}, "spec": spec});
    Ok((scene.api.create(snapshot).await?, volume.text("/spec/csi/driver").into()))
}

async fn set_status(scene: &Scene<'_>, status: Value) -> Result<Value> {
    scene.api.patch(SNAPSHOT, &scene.name, "nightly", json!({"status": status})).await
}

async fn watches_snapshots(controller: &Controller, value: f64) -> Result<()> {
    for kind in [SNAPSHOT, CONTENT, CLASS] {
        controller.shows("optional_watch_synced", &[("kind", kind)], value).await?;
        controller.shows("watch_synced", &[("kind", kind)], None).await?;
    }
    controller.shows("watch_synced", &[("kind", "Event")], 1.0).await
}

async fn is_all_clear(cluster: &Cluster, flags: &[&str]) -> Result<()> {
    let output = cluster.doctor(&[&["diagnose", "-A"], flags].concat(), "").await?;
    ensure!(output.code == Some(0) && output.stderr.is_empty(), "{}{}", output.stderr, output.stdout);
    ensure!(output.stdout.starts_with("Nothing is stuck") && !output.stdout.contains("Not seen"), "{}", output.stdout);
    Ok(())
}

async fn the_crds_come_and_go_while_the_controller_runs() -> Result<()> {
    let Watched { controller, cluster } = &Watched::start().await?;
    let scene = cluster.scene("backups").await?;
    watches_snapshots(controller, 0.0).await?;
    is_all_clear(cluster, &[]).await?;
    let by_name = ["diagnose", "vs/nightly", "-n", &scene.name, "--stuck-after=0s"];
    let unserved = cluster.doctor(&by_name, "").await?;
    ensure!(unserved.code == Some(2) && unserved.stderr.contains("CRD is not installed"), "{}", unserved.stderr);

    add_crds(cluster).await?;
    watches_snapshots(controller, 1.0).await?;
    let (snapshot, driver) = add_snapshot(&scene).await?;
    let stored = diagnosed(cluster, &snapshot, "SnapshotterNotResponding", &[], &["snapshot-controller"]).await?;
    ensure!(
        stored.name() != "nightly" && stored["metadata"]["ownerReferences"][0]["uid"] == snapshot["metadata"]["uid"]
    );
    let labels = [("kind", SNAPSHOT), ("name", "nightly")];
    cluster
        .eventually("its metric", async || {
            controller.metric("stuck_since_timestamp_seconds", &labels).await?.context("none")
        })
        .await?;
    let is_on_it =
        |it: &Value| it["reason"] == "VolumeStuck" && it["involvedObject"]["uid"] == snapshot["metadata"]["uid"];
    let event = async || scene.api.list("Event", &scene.name).await?.into_iter().find(is_on_it).context("none");
    cluster.eventually("its Event", event).await?;

    let message =
        "Failed to get snapshot class with error volumesnapshotclass.snapshot.storage.k8s.io \"daily\" not found";
    set_status(&scene, json!({"error": {"message": message}})).await?;
    diagnosed(cluster, &snapshot, "SnapshotClassNotFound", &[("confidence", "Confirmed")], &[]).await?;
    let dump = cluster.doctor(&["snapshot", "-n", &scene.name], "").await?.expect_code(0)?;
    for (arguments, input) in [(&by_name[..], ""), (&["diagnose", "-A"], ""), (&["diagnose", "-f", "-"], &dump)] {
        let shown = cluster.doctor(arguments, input).await?.expect_code(1)?;
        ensure!(shown.contains("SnapshotClassNotFound  VolumeSnapshot") && shown.contains("(confirmed"), "{shown}");
    }

    scene.api.create(json!({"kind": CLASS, "metadata": {"name": "daily"}, "driver": driver})).await?;
    let spec = json!({"driver": driver, "volumeSnapshotRef": {"namespace": scene.name, "name": "nightly"}});
    scene.api.create(json!({"kind": CONTENT, "metadata": {"name": "c-1"}, "spec": spec})).await?;
    set_status(&scene, json!({"error": null, "boundVolumeSnapshotContentName": "c-1"})).await?;
    diagnosed(cluster, &snapshot, "SnapshotterNotResponding", &[], &["csi-snapshotter sidecar"]).await?;

    let follow = ["diagnose", "volumesnapshot", "nightly", "-n", &scene.name, "-w", "--stuck-after=1s"];
    let finish = async {
        cluster.caught_up(&scene.name).await?;
        scene.api.patch(CONTENT, "", "c-1", json!({"status": {"readyToUse": true}})).await?;
        set_status(&scene, json!({"readyToUse": true})).await
    };
    let (followed, _) = tokio::try_join!(cluster.doctor(&follow, ""), finish)?;
    ensure!(followed.expect_code(0)?.contains("VolumeSnapshot nightly is not stuck"));
    cluster.cleared(&snapshot).await?;
    controller.shows("cached_objects", &[("kind", CONTENT)], 0.0).await?;

    set_status(&scene, json!({"readyToUse": false, "error": {"message": "VolumeSnapshotContent is missing"}})).await?;
    cluster.diagnosis(&snapshot, "DataSourceNotReady").await?;
    for kind in [SNAPSHOT, CONTENT, CLASS] {
        cluster.api.delete("CustomResourceDefinition", "", snapshot_crd(kind).name()).await?;
    }
    cluster.cleared(&snapshot).await?;
    watches_snapshots(controller, 0.0).await?;
    cluster.caught_up(&scene.name).await?;
    wrote_only_its_own(cluster).await
}

async fn a_restore_shares_the_incident_of_its_snapshot() -> Result<()> {
    let cluster = installed(&[]).await?;
    add_crds(&cluster).await?;
    let flags = ["--resolve-after=3s"];
    let first = Controller::start(&cluster, &flags).await?;
    let scene = cluster.scene("restore").await?;
    let (snapshot, driver) = add_snapshot(&scene).await?;
    scene.api.create(json!({"kind": CLASS, "metadata": {"name": "daily"}, "driver": driver})).await?;
    let spec = json!({"driver": driver, "volumeSnapshotRef": {"namespace": scene.name, "name": "nightly"}});
    let status = json!({"error": {"message": OVER_QUOTA}});
    scene.api.create(json!({"kind": CONTENT, "metadata": {"name": "c-1"}, "spec": spec, "status": status})).await?;
    scene.api.create(json!({"kind": "StorageClass", "metadata": {"name": "fast"}, "provisioner": driver})).await?;
    set_status(&scene, json!({"boundVolumeSnapshotContentName": "c-1"})).await?;
    cluster.diagnosis(&snapshot, "QuotaExceeded").await?;

    let source = json!({"apiGroup": "snapshot.storage.k8s.io", "kind": SNAPSHOT, "name": "nightly"});
    let spec = json!({"storageClassName": "fast", "volumeName": null, "dataSource": source});
    scene.api.create(merged(scene.claim("copy", "ReadWriteOnce"), json!({"spec": spec}))).await?;
    let pod = scene.api.create(scene.pod("web", "copy")).await?;
    diagnosed(&cluster, &pod, "DataSourceNotReady", &[("outlook", "NeedsAction")], &["SNAPSHOTS"]).await?;
    let is_shared = |it: &Value| it["status"]["cause"] == "QuotaExceeded" && it["status"]["affected"]["subjects"] == 2;
    let incident = cluster.incident_of(&pod, "holds both", is_shared).await?;
    ensure!(incident["spec"]["root"]["name"] == *driver, "{incident:#}");

    first.stop("TERM").await?;
    let _second = Controller::start(&cluster, &flags).await?;
    cluster.caught_up(&scene.name).await?;
    for subject in [&pod, &snapshot] {
        cluster.incident_of(subject, "is still the same", |it| it.name() == incident.name() && is_shared(it)).await?;
    }
    set_status(&scene, json!({"readyToUse": true})).await?;
    cluster.cleared(&snapshot).await?;
    cluster.diagnosis(&pod, "ProvisionerNotResponding").await.map(drop)
}

async fn all_else_works_where_snapshots_may_not_be_read() -> Result<()> {
    let cluster = installed(&[]).await?;
    for mut role in cluster.api.list("ClusterRole", "").await?.into_iter().filter(|it| it.name().starts_with(NAMESPACE))
    {
        if let Some(rules) = role["rules"].as_array_mut() {
            rules.retain(|rule| rule["apiGroups"][0] != "snapshot.storage.k8s.io");
        }
        cluster.api.patch("ClusterRole", "", role.name(), json!({"rules": role["rules"]})).await?;
    }
    let kubeconfig = cluster.controller_kubeconfig(&cluster.url()).await?;
    let limited = ["--kubeconfig", kubeconfig.to_str().context("the path is not text")?];
    let scene = cluster.scene("limited").await?;
    is_all_clear(&cluster, &limited).await?;

    // The group is served now, but still has no VolumeSnapshots that could have gone unread.
    cluster.add_crd(snapshot_crd(CLASS)).await?;
    is_all_clear(&cluster, &limited).await?;
    is_all_clear(&cluster, &[]).await?;

    for kind in [SNAPSHOT, CONTENT] {
        cluster.add_crd(snapshot_crd(kind)).await?;
    }
    let (snapshot, _) = add_snapshot(&scene).await?;
    let noted = async || {
        let output = cluster.doctor(&[&["diagnose", "-A"], &limited[..]].concat(), "").await?;
        ensure!(output.stderr.contains("may not read volumesnapshots"), "{}", output.stderr);
        output.expect_code(0)
    };
    cluster.eventually("a note on the snapshots", noted).await?;

    let proxy = Proxy::start(&cluster).await?;
    proxy.set_rule(|seen| if seen.is("list", "volumesnapshots") { Verdict::Status(500) } else { Verdict::Pass });
    let proxied = cluster.controller_kubeconfig(proxy.url()).await?;
    let output = cluster.doctor(&["diagnose", "-A", "--kubeconfig", &proxied.to_string_lossy()], "").await?;
    ensure!(output.code == Some(0) && output.stderr.contains("volumesnapshots cannot be read"), "{}", output.stderr);

    let controller = Controller::start(&cluster, &[]).await?;
    watches_snapshots(&controller, 0.0).await?;
    cluster.caught_up(&scene.name).await?;
    ensure!(cluster.find_diagnosis(&snapshot).await?.is_none());
    Ok(())
}
