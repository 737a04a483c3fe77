//! `diagnose` reads a driver's logs, through the API server, where the objects name no cause.

pub mod kubelet;

use std::time::Duration;

use anyhow::{Result, ensure};
use e2e::json::now_micro;
use e2e::manifests::IMAGE;
use e2e::played::Attacher;
use e2e::process::{Output, Process};
use e2e::{Cluster, Group, Object, Scene, Suite, binary, merged, scenarios};
use serde_json::{Value, json};

use crate::support::{Watched, diagnosed, has, mentions, wrote_only_its_own};
use kubelet::LogServer;

const TIMEOUT: &str = "rpc error: code = DeadlineExceeded desc = context deadline exceeded";
const REFUSED: &str = "E utils.go GRPC error: rpc error: code = Internal desc = mount -o password=hunter2,vers=3: \
    mount.nfs: access denied by server while mounting 192.0.2.1:/data";
const CORRUPT: &str =
    "E utils.go GRPC error: rpc error: code = Internal desc = UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.";
const BOUNDS: &str = "limitBytes=4194304&tailLines=3000&timestamps=true";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(Watched::start)
            .together(scenarios![
                the_plugin_on_the_pods_node_explains_a_timeout,
                a_log_that_cannot_be_had_is_a_note,
                the_leader_explains_a_silent_attachment,
                a_provisioner_that_may_not_list_says_so,
                the_plugin_explains_an_unmount,
                following_reads_a_log_seldom,
            ])
            .check(scenarios![wrote_only_its_own, the_controller_reads_no_log]),
    );
}

/// Two nodes whose logs one server has, each with the driver's plugin.
struct Lab<'a> {
    scene: Scene<'a>,
    logs: LogServer,
}

impl<'a> Lab<'a> {
    async fn start(cluster: &'a Cluster, name: &str) -> Result<Self> {
        let lab = Self { scene: cluster.empty_scene(name).await?, logs: LogServer::start(cluster).await? };
        cluster.add_namespace(&lab.system()).await?;
        for number in [1, 2] {
            cluster.played.add_node(&lab.scene.new_node(number).with(lab.logs.address())).await?;
            lab.add_driver_pod(&format!("node-{number}"), number, &["node-driver-registrar", "liveness-probe"]).await?;
        }
        Ok(lab)
    }

    fn system(&self) -> String {
        format!("{}-system", self.scene.name)
    }

    async fn add_driver_pod(&self, name: &str, node: u32, sidecars: &[&str]) -> Result<()> {
        let plugin = json!({"name": "plugin", "image": IMAGE, "args": [format!("--drivername={}", self.scene.driver)]});
        let containers =
            Vec::from_iter(sidecars.iter().map(|name| json!({"name": name, "image": IMAGE})).chain([plugin]));
        let spec = json!({"nodeName": self.scene.node(node), "containers": containers});
        let (api, system) = (self.scene.api, self.system());
        api.create(json!({"kind": "Pod", "metadata": {"name": name, "namespace": system}, "spec": spec})).await?;
        let runs = async || {
            ensure!(api.get("Pod", &system, name).await?.is_ready(), "it is not ready");
            Ok(())
        };
        self.scene.eventually("the driver's Pod to run", runs).await
    }

    /// Two replicas, of which the second holds this Lease.
    async fn add_controller(&self, lease: &str) -> Result<()> {
        for number in [1, 2] {
            self.add_driver_pod(&format!("controller-{number}"), number, &["csi-attacher", "csi-provisioner"]).await?;
        }
        let metadata =
            json!({"name": format!("{lease}{}", self.scene.driver.replace('.', "-")), "namespace": self.system()});
        let spec = json!({"holderIdentity": "controller-2", "leaseDurationSeconds": 3600, "renewTime": now_micro()});
        self.scene.api.apply(json!({"kind": "Lease", "metadata": metadata, "spec": spec})).await.map(drop)
    }

    /// Two Pods on the second node whose mounts time out. The plugin there knows why.
    async fn time_out(&self) -> Result<()> {
        let scene = &self.scene;
        let volume = scene.add_volume("data", "ReadWriteMany").await?;
        scene.cluster.played.set_mount_error(&volume, Some(TIMEOUT));
        for name in ["web", "worker"] {
            let pod = scene.api.create(scene.pod_on(name, "data", &scene.node(2))).await?;
            diagnosed(scene.cluster, &pod, "OperationTimedOut", &[], &[]).await?;
        }
        self.log_calls("node-1/plugin", "NodeStageVolume", &[(&volume, CORRUPT)]);
        self.log_calls("node-2/plugin", "NodeStageVolume", &[(&volume, REFUSED), ("another-disk", CORRUPT)]);
        Ok(())
    }

    fn log_calls(&self, container: &str, method: &str, outcomes: &[(&str, &str)]) {
        let call = |(volume, outcome): &(&str, &str)| {
            let request = format!("I utils.go GRPC request: {}", json!({"volume_id": volume, "token": "t0ps3cret"}));
            [format!("I utils.go GRPC call: /csi.v1.Node/{method}"), request, outcome.to_string()]
        };
        let lines: Vec<String> = outcomes.iter().flat_map(call).collect();
        self.logs.write(container, &Vec::from_iter(lines.iter().map(String::as_str)));
    }

    async fn run(&self, flags: &[&str]) -> Result<Output> {
        let command = ["diagnose", "-n", &self.scene.name, "--stuck-after=1s", "-o", "json"];
        self.scene.cluster.doctor(&[&command, flags].concat(), "").await
    }

    /// The first diagnosis, which must have this cause, and stderr.
    async fn finds(&self, flags: &[&str], cause: &str) -> Result<(Value, String)> {
        let output = self.run(flags).await?;
        let stderr = output.stderr.clone();
        let first = serde_json::from_str::<Value>(&output.expect_code(1)?)?["items"][0].take();
        has(&first, &[("cause", cause)]).map_err(|error| error.context(stderr.clone()))?;
        Ok((first, stderr))
    }

    fn was_asked_for(&self, expected: &[String]) -> Result<()> {
        let asked = self.logs.take_requests();
        ensure!(asked == expected, "it asked for {asked:#?}");
        Ok(())
    }
}

async fn the_plugin_on_the_pods_node_explains_a_timeout(cluster: &Cluster) -> Result<()> {
    let lab = Lab::start(cluster, "hung").await?;
    lab.time_out().await?;
    let (diagnosis, _) = lab.finds(&[], "ShareAccessDenied").await?;
    mentions(&diagnosis, &["\"Log\"", "access denied by server", "password=***"])?;
    let told = diagnosis.to_string();
    ensure!(["hunter2", "t0ps3cret", "fsck"].iter().all(|word| !told.contains(word)), "{told}");
    lab.was_asked_for(&[format!("node-2/plugin?{BOUNDS}")])?;

    lab.finds(&["--no-logs"], "OperationTimedOut").await?;
    ensure!(!cluster.doctor(&["snapshot", "-n", "hung"], "").await?.expect_code(0)?.contains("access denied"));
    lab.was_asked_for(&[])?;

    // An error that the next call has put behind it, then an Event that names the cause.
    let volume = lab.scene.volume_name("data");
    lab.log_calls("node-2/plugin", "NodeStageVolume", &[(&volume, REFUSED), (&volume, "I utils.go GRPC response: {}")]);
    lab.finds(&[], "OperationTimedOut").await?;
    cluster.played.set_mount_error(&volume, Some("UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY."));
    for name in ["web", "worker"] {
        cluster.diagnosis(&lab.scene.api.get("Pod", "hung", name).await?, "FilesystemCorrupt").await?;
    }
    lab.logs.take_requests();
    lab.finds(&[], "FilesystemCorrupt").await?;
    lab.was_asked_for(&[])
}

async fn a_log_that_cannot_be_had_is_a_note(cluster: &Cluster) -> Result<()> {
    let lab = Lab::start(cluster, "barred").await?;
    lab.time_out().await?;
    let rule = json!({"apiGroups": ["", "apps", "storage.k8s.io", "coordination.k8s.io"], "verbs": ["get", "list"], "resources": [
        "pods", "persistentvolumeclaims", "persistentvolumes", "events", "nodes", "volumeattachments", "csinodes", "csidrivers",
    ]});
    cluster.api.create(json!({"kind": "ClusterRole", "metadata": {"name": "no-logs"}, "rules": [rule]})).await?;
    cluster.kubectl(&["create", "clusterrolebinding", "no-logs", "--clusterrole=no-logs", "--user=viewer"]).await?;
    let refused = async || lab.finds(&["--as=viewer"], "OperationTimedOut").await;
    let (_, notes) = lab.scene.eventually("the role to hold", refused).await?;
    ensure!(notes.contains("note: you may not read logs in namespace barred-system"), "{notes}");

    lab.logs.hang("node-2/plugin");
    let (_, notes) = lab.finds(&[], "OperationTimedOut").await?;
    ensure!(notes.contains("note: the log of container plugin of Pod barred-system/node-2 did not come"), "{notes}");
    Ok(())
}

async fn the_leader_explains_a_silent_attachment(cluster: &Cluster) -> Result<()> {
    let lab = Lab::start(cluster, "mute").await?;
    lab.add_controller("external-attacher-leader-").await?;
    let pod = lab.scene.unattached("web", Attacher::Absent).await?;
    cluster.diagnosis(&pod, "AttacherNotResponding").await?;
    let attachment = lab.scene.attachment(&lab.scene.volume_name("web"), pod.text("/spec/nodeName")).await?;
    let error =
        |name: &str, text: &str| format!("I csi_handler.go Error processing \"{name}\": failed to attach: {text}");
    let own = error(attachment.name(), "UnauthorizedOperation: You are not authorized to perform this operation.");
    lab.logs.write("controller-2/csi-attacher", &[&own, &error("csi-1", "the disk does not exist")]);
    lab.finds(&[], "ProviderUnauthorized").await?;
    lab.was_asked_for(&["csi-attacher", "plugin"].map(|name| format!("controller-2/{name}?{BOUNDS}")))?;

    cluster.played.crash_containers("controller-2", &["plugin"]);
    let reads_last_run = async || {
        lab.run(&[]).await?;
        let asked = lab.logs.take_requests();
        ensure!(
            asked.iter().any(|it| it.starts_with("controller-2/plugin") && it.contains("previous=true")),
            "{asked:?}"
        );
        Ok(())
    };
    lab.scene.eventually("the log of the run that crashed to be read", reads_last_run).await
}

async fn a_provisioner_that_may_not_list_says_so(cluster: &Cluster) -> Result<()> {
    let lab = Lab::start(cluster, "blind").await?;
    lab.add_controller("").await?;
    let scene = &lab.scene;
    scene
        .api
        .create(json!({"kind": "StorageClass", "metadata": {"name": "blind"}, "provisioner": scene.driver}))
        .await?;
    let claim = merged(scene.claim("data", "ReadWriteOnce"), json!({"spec": {"storageClassName": "blind"}}));
    cluster.diagnosis(&scene.api.create(claim).await?, "ProvisionerNotResponding").await?;
    let refusal = "E reflector.go Failed to watch *v1.CSINode: csinodes.storage.k8s.io is forbidden: User \
        \"system:serviceaccount:blind-system:default\" cannot list resource \"csinodes\" in API group \"storage.k8s.io\"";
    lab.logs.write("controller-2/csi-provisioner", &[refusal]);
    mentions(&lab.finds(&[], "DriverForbidden").await?.0, &["may not list csinodes"])
}

async fn the_plugin_explains_an_unmount(cluster: &Cluster) -> Result<()> {
    let lab = Lab::start(cluster, "held").await?;
    let scene = &lab.scene;
    let volume = scene.add_volume("data", "ReadWriteOnce").await?;
    let pod = scene.run(scene.pod_on("web", "data", &scene.node(1))).await?;
    cluster.played.set_unmount_stuck(&volume, true);
    scene.api.delete("Pod", "held", "web").await?;
    cluster.diagnosis(&pod, "UnmountStuck").await?;
    let busy = "E utils.go GRPC error: rpc error: code = Internal desc = umount: target is busy";
    lab.log_calls("node-1/plugin", "NodeUnstageVolume", &[(&volume, busy)]);
    mentions(&lab.finds(&[], "UnmountStuck").await?.0, &["target is busy"])
}

async fn following_reads_a_log_seldom(cluster: &Cluster) -> Result<()> {
    let lab = Lab::start(cluster, "follow").await?;
    lab.time_out().await?;
    let mut command = cluster.command(binary::path().await?)?;
    let follower =
        Process::spawn(command.args(["diagnose", "-w", "-n", "follow"]), &cluster.folder().join("follow.log"))?;
    let has_cause = async || {
        ensure!(follower.log().contains("ShareAccessDenied"), "{}", follower.log());
        Ok(())
    };
    lab.scene.eventually("the first look", has_cause).await?;
    tokio::time::sleep(Duration::from_secs(8)).await;
    ensure!(!follower.log().contains("OperationTimedOut"), "{}", follower.log());
    lab.was_asked_for(&[format!("node-2/plugin?{BOUNDS}")])
}

async fn the_controller_reads_no_log(cluster: &Cluster) -> Result<()> {
    ensure!(cluster.requests()?.iter().all(|request| request.subresource != "log"));
    Ok(())
}
