//! A loaded cluster. Objects go straight into etcd, which is many times faster than through the API server.

use std::ops::Deref;

use anyhow::{Context, Result, ensure};
use e2e::cluster::Options;
use e2e::{Cluster, Controller, api};
use http::{Method, Request};
use k8s_openapi::ByteString;
use serde_json::{Value, json};

use crate::gauge::{ensure_room, until};
use crate::population::Population;
use crate::templates::Stored;

/// Beyond this, the API server's watch cache leaves no room for the stock reflectors. Clients get the same answers.
const MOST_CACHED_PODS: usize = 50_000;
/// A cap that leaves the pace of writes to the API server.
pub const HURRY: &str = "--max-writes-per-second=5000";
/// etcd takes 128 operations and 1.5 MiB at once.
const BATCH: usize = 100;

/// A [`Stage`] with the healthy, even cluster that most rows share.
pub struct Lab {
    stage: Stage,
    pub population: Population,
}

impl Lab {
    pub async fn load(pods: usize) -> Result<Self> {
        let lab = Self { stage: Stage::empty(pods <= MOST_CACHED_PODS).await?, population: Population::new(pods)? };
        lab.put(lab.population.driver()?).await?;
        for group in 0..lab.population.nodes {
            lab.put(lab.population.group(group)?).await?;
            ensure_room()?;
        }
        let last = lab.population.pod(lab.population.nodes - 1, 0);
        lab.until_cached(&last.namespace, &last.name).await?;
        Ok(lab)
    }
}

impl Deref for Lab {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

/// etcd and an API server, with the CRDs and the chart's permissions.
pub struct Stage {
    pub cluster: Cluster,
    etcd: kube::Client,
}

impl Stage {
    pub async fn empty(has_watch_cache: bool) -> Result<Self> {
        let api_server_flags = vec![format!("--watch-cache={has_watch_cache}"), "--etcd-compaction-interval=0".into()];
        let cluster = Cluster::start_with(Options { bare: true, api_server_flags }).await?;
        cluster.install(&[]).await?;
        let mut config = kube::Config::new(cluster.etcd_url().parse()?);
        config.proxy_url = None;
        Ok(Self { cluster, etcd: config.try_into()? })
    }

    /// Waits until the API server's watch cache has this Pod.
    pub async fn until_cached(&self, namespace: &str, pod: &str) -> Result<()> {
        let cached = format!("{}?resourceVersion=0", api::path("Pod", namespace, pod)?);
        let has_it = async || Ok(self.cluster.api.call(Method::GET, &cached, &Value::Null).await.is_ok());
        until("the API server to catch up", has_it).await
    }

    pub async fn put(&self, objects: Vec<Stored>) -> Result<()> {
        for batch in objects.chunks(BATCH) {
            let bytes = |text: &str| ByteString(text.into());
            let put =
                |object: &Stored| json!({"requestPut": {"key": bytes(&object.key), "value": bytes(&object.json)}});
            let body = serde_json::to_vec(&json!({"success": batch.iter().map(put).collect::<Value>()}))?;
            self.etcd.request_text(Request::post("/v3/kv/txn").body(body)?).await.context("cannot write to etcd")?;
        }
        Ok(())
    }

    /// A ready controller, with the chart's permissions and flags. `server` is the cluster's URL or a proxy's.
    pub async fn controller(&self, server: &str, flags: &[&str]) -> Result<Controller> {
        let kubeconfig = self.cluster.controller_kubeconfig(server).await?;
        let controller =
            Controller::spawn(&self.cluster, &kubeconfig, &[&["--stuck-after=60s"], flags].concat()).await?;
        until("the controller to be ready", async || {
            ensure!(controller.process.exit_status().is_none(), "it ended:\n{}", controller.process.log_tail());
            Ok(controller.get("/readyz").await.is_ok_and(|(code, _)| code == 200))
        })
        .await?;
        Ok(controller)
    }
}
