//! A loaded cluster. Objects go straight into etcd, which is many times faster than through the API server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::cluster::Options;
use e2e::{Cluster, Controller, Object, api};
use futures::{AsyncBufReadExt, TryStreamExt};
use http::{Method, Request};
use k8s_openapi::ByteString;
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use crate::gauge::{ensure_room, until};
use crate::population::Population;
use crate::templates::Stored;

/// Beyond this, the API server's watch cache leaves no room for the stock reflectors. Clients get the same answers.
const MOST_CACHED_PODS: usize = 50_000;
/// etcd takes 128 operations and 1.5 MiB at once.
const BATCH: usize = 100;

pub struct Lab {
    pub cluster: Cluster,
    pub population: Population,
    etcd: kube::Client,
}

impl Lab {
    pub async fn load(pods: usize) -> Result<Self> {
        let api_server_flags =
            vec![format!("--watch-cache={}", pods <= MOST_CACHED_PODS), "--etcd-compaction-interval=0".into()];
        let cluster = Cluster::start_with(Options { bare: true, api_server_flags }).await?;
        cluster.install(&[]).await?;
        let mut config = kube::Config::new(cluster.etcd_url().parse()?);
        config.proxy_url = None;
        let lab = Self { cluster, population: Population::new(pods)?, etcd: config.try_into()? };
        lab.put(lab.population.driver()?).await?;
        for group in 0..lab.population.nodes {
            lab.put(lab.population.group(group)?).await?;
            ensure_room()?;
        }
        let last = lab.population.pod(lab.population.nodes - 1, 0);
        let cached = format!("{}?resourceVersion=0", api::path("Pod", &last.namespace, &last.name)?);
        let has_it = async || Ok(lab.cluster.api.call(Method::GET, &cached, &Value::Null).await.is_ok());
        until("the API server to catch up", has_it).await?;
        Ok(lab)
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

    pub async fn watch_diagnoses(&self) -> Result<Sightings> {
        let path =
            format!("{}?watch=true&resourceVersion=0&timeoutSeconds=3600", api::path("VolumeDiagnosis", "", "")?);
        let mut lines = self.cluster.api.client().request_stream(Request::get(path).body(Vec::new())?).await?.lines();
        let seen = Arc::new(Mutex::new(HashMap::new()));
        let record = Arc::clone(&seen);
        let task = tokio::spawn(async move {
            while let Ok(Some(line)) = lines.try_next().await {
                let (now, event) = (Instant::now(), serde_json::from_str::<Value>(&line).unwrap_or_default());
                if !matches!(event.text("/object/status/cause"), "" | "Unknown") {
                    let mut seen = record.lock().unwrap_or_else(PoisonError::into_inner);
                    seen.entry(event["object"].name().to_owned()).or_insert(now);
                }
            }
        });
        Ok(Sightings { seen, task })
    }
}

/// When each diagnosis first named a cause, as a watcher of the API server sees it.
pub struct Sightings {
    seen: Arc<Mutex<HashMap<String, Instant>>>,
    task: JoinHandle<()>,
}

impl Sightings {
    /// Waits for the diagnoses of all these Pods, and returns how long after its change each came, shortest first.
    pub async fn delays(&self, changes: &[(String, Instant)]) -> Result<Vec<Duration>> {
        let delays = || -> Vec<_> {
            let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            changes.iter().filter_map(|(pod, changed)| Some(seen.get(pod)?.duration_since(*changed))).collect()
        };
        let all = until("the diagnoses", async || {
            ensure!(!self.task.is_finished(), "the watch has ended");
            Ok(delays().len() == changes.len())
        })
        .await;
        let mut delays = delays();
        all.with_context(|| format!("{} of {} Pods have a diagnosis", delays.len(), changes.len()))?;
        delays.sort();
        Ok(delays)
    }
}

impl Drop for Sightings {
    fn drop(&mut self) {
        self.task.abort();
    }
}
