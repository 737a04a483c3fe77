//! etcd goes back to a snapshot. The cluster is bare, since a restore would mislead its other controllers too.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use e2e::cluster::Options;
use e2e::manifests::{IMAGE, container};
use e2e::proxy::{Seen, Verdict};
use e2e::{Cluster, Object, eventually};
use serde_json::{Value, json};

use super::replica::Replica;

/// More revisions than a start of the API server and the rest of a scenario take.
const LOST_REVISIONS: u64 = 300;
const RESTORED: &str = "as when etcd is restored";

pub async fn bare_cluster() -> Result<Cluster> {
    let cluster = Cluster::start_with(Options { bare: true, ..Options::default() }).await?;
    cluster.install(&[]).await?;
    Ok(cluster)
}

/// The look-alike: every watch breaks, and the past is as it was.
pub async fn a_restart_alone_is_no_restore(cluster: &Cluster) -> Result<()> {
    let story = Story::begin(cluster, "restart").await?;
    story.cut_off().await?;
    cluster.restart_api_server().await?;
    story.add_stuck_pod("new").await?;
    story.replica.proxy.pass_all();
    story.diagnoses_are(&["vanishes", "new"]).await?;
    let log = story.replica.controller.process.log();
    ensure!(!log.contains(RESTORED), "it took a restart for a restore:\n{log}");
    Ok(())
}

/// The server accepts each watch from its old version, and has nothing to send until it gets there again.
pub async fn the_api_server_is_restarted(cluster: &Cluster) -> Result<()> {
    let story = Story::begin(cluster, "restored").await?;
    story.restore_unseen().await?;
    story.replica.proxy.pass_all();
    story.is_right_again().await
}

/// The watches resume without an error and deliver at once, but skip all that the new past did up to their version.
pub async fn the_old_revision_is_passed_unseen(cluster: &Cluster) -> Result<()> {
    let story = Story::begin(cluster, "overtaken").await?;
    let old_revision = story.revision().await?;
    story.restore_unseen().await?;
    story.raise_revision_to(old_revision + 1).await?;
    story.replica.proxy.pass_all();
    story.is_right_again().await
}

/// No watch breaks, and the server's cache keeps the lost changes. No watch can be right until it is restarted.
pub async fn the_api_server_runs_on(cluster: &Cluster) -> Result<()> {
    let story = Story::begin(cluster, "running").await?;
    let Replica { controller, proxy } = &story.replica;
    cluster.restore_etcd(&story.snapshot).await?;
    // A kind that lost nothing still shows its changes, and they must not pass for proof that all is well.
    let class =
        json!({"kind": "StorageClass", "metadata": {"generateName": "later-"}, "provisioner": "example.com/none"});
    eventually("the API server to reach etcd again", async || cluster.api.create(class.clone()).await).await?;
    controller.logs("Restart every API server").await?;
    story.replica.is_blind_to("Pod").await?;

    let since = Instant::now();
    let asks_the_cache = |it: &Seen| it.resource == "pods" && it.uri.contains("resourceVersion=0");
    story.replica.requests(since, 1, asks_the_cache).await?;
    let needless = story.replica.sent(since, |request| request.is_write() || request.is("list", "pods"));
    ensure!(needless.is_empty(), "it did not wait for the restart: {needless:#?}");
    story.cut_off().await?;
    cluster.restart_api_server().await?;
    proxy.pass_all();
    story.add_stuck_pod("new").await?;
    story.is_right_again().await
}

/// Before the next check, newer changes arrive and the revision has caught up. Lists come from this etcd and not from
/// the server's cache, so listing again is enough. The cache stays wrong, so this comes last.
pub async fn the_old_revision_is_passed_and_no_watch_breaks(cluster: &Cluster) -> Result<()> {
    let story = Story::begin(cluster, "unbroken").await?;
    // A snapshot is older than one round of checks. The first may still be of the incident as it was before.
    let is_of_a_lost_change = |it: &Seen| it.name == "vanishes" || it.name.starts_with("never-created-");
    story.replica.requests(Instant::now(), 2, |it| it.verb == "check" && is_of_a_lost_change(it)).await?;
    let old_revision = story.revision().await?;
    cluster.restore_etcd(&story.snapshot).await?;
    eventually("the old revision", async || story.raise_revision_to(old_revision + 1).await).await?;
    story.add_stuck_pod("new").await?;
    story.is_right_again().await
}

/// A namespace with its own controller. Since the snapshot, the Pod `returns` has gone and `vanishes` has come.
struct Story<'c> {
    cluster: &'c Cluster,
    name: &'static str,
    replica: Replica,
    snapshot: PathBuf,
}

impl<'c> Story<'c> {
    async fn begin(cluster: &'c Cluster, name: &'static str) -> Result<Self> {
        cluster.add_namespace(name).await?;
        cluster.allow_as_home(name).await?;
        let replica = Replica::start(cluster, &["--watch-namespace", name, "--controller-namespace", name]).await?;
        let mut story = Self { cluster, name, replica, snapshot: PathBuf::new() };
        let returns = story.add_stuck_pod("returns").await?;
        story.diagnoses_are(&["returns"]).await?;
        story.snapshot = cluster.save_etcd().await?;

        story.raise_revision_to(story.revision().await? + LOST_REVISIONS).await?;
        cluster.api.force_delete(&returns).await?;
        story.add_stuck_pod("vanishes").await?;
        story.diagnoses_are(&["vanishes"]).await?;
        Ok(story)
    }

    /// As a load balancer does until the server is ready. One that is starting refuses watches with 403, and the list
    /// that follows would mend all by luck.
    async fn cut_off(&self) -> Result<()> {
        self.replica.answer(|_| true, Verdict::Disconnect);
        self.replica.proxy.cut(|_| true);
        self.replica.is_blind_to("Pod").await
    }

    /// Restores etcd under a stopped API server, and adds the Pod `new`. The controller is left cut off.
    async fn restore_unseen(&self) -> Result<()> {
        self.cut_off().await?;
        self.cluster.stop_api_server();
        self.cluster.restore_etcd(&self.snapshot).await?;
        self.cluster.restart_api_server().await?;
        self.add_stuck_pod("new").await.map(drop)
    }

    async fn is_right_again(&self) -> Result<()> {
        self.diagnoses_are(&["returns", "new"]).await?;
        self.replica.controller.shows("watch_synced", &[("kind", "Pod")], 1.0).await?;
        self.replica.controller.logs(RESTORED).await
    }

    /// Both the stored ones and those in the metrics.
    async fn diagnoses_are(&self, pods: &[&str]) -> Result<()> {
        let (expected, controller) = (BTreeSet::from_iter(pods.iter().copied()), &self.replica.controller);
        eventually(&format!("diagnoses of {pods:?} alone"), async || {
            let stored = self.cluster.api.list("VolumeDiagnosis", self.name).await?;
            let named = stored.iter().filter(|it| it["status"]["cause"] == "ClaimNotFound").map(Object::name);
            let named: BTreeSet<_> = named.collect();
            ensure!(named == expected, "it has written {named:?}:\n{}", controller.process.log_tail());
            for pod in ["returns", "vanishes", "new"] {
                let series = controller.metric("stuck_since_timestamp_seconds", &[("name", pod)]).await?;
                ensure!(series.is_some() == expected.contains(pod), "the metric of {pod} is {series:?}");
            }
            Ok(())
        })
        .await
    }

    async fn add_stuck_pod(&self, name: &str) -> Result<Value> {
        let volume = json!({"name": "data", "persistentVolumeClaim": {"claimName": "never-created"}});
        let spec = json!({"containers": [container(IMAGE)], "volumes": [volume]});
        let pod = json!({"kind": "Pod", "metadata": {"name": name, "namespace": self.name}, "spec": spec});
        self.cluster.api.create(pod).await
    }

    /// Writes to a kind that the controller does not watch, and returns the revision of that.
    async fn revision(&self) -> Result<u64> {
        let metadata = json!({"generateName": "noise-", "namespace": self.name});
        let noise = self.cluster.api.create(json!({"kind": "ConfigMap", "metadata": metadata})).await?;
        Ok(noise.text("/metadata/resourceVersion").parse()?)
    }

    async fn raise_revision_to(&self, revision: u64) -> Result<()> {
        while self.revision().await? < revision {}
        Ok(())
    }
}
