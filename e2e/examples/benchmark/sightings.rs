//! When diagnoses appear: to a watcher of the API server, and to a scraper of the metrics.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::{Cluster, Controller, api};
use futures::{AsyncBufReadExt, TryStreamExt};
use http::Request;
use serde::Deserialize;
use tokio::task::JoinHandle;

use crate::gauge::{PATIENCE, until};

pub const UNKNOWN: &str = "Unknown";

/// Every diagnosis that has had a status, by name.
pub struct Sightings {
    seen: Arc<Mutex<HashMap<String, Sighting>>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
pub struct Sighting {
    /// The latest.
    pub cause: String,
    /// When it first had another cause than Unknown.
    pub named: Option<Instant>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    object: Diagnosis,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Diagnosis {
    metadata: Fields,
    status: Fields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    name: String,
    cause: String,
}

impl Sightings {
    pub async fn start(cluster: &Cluster) -> Result<Self> {
        let path =
            format!("{}?watch=true&resourceVersion=0&timeoutSeconds=3600", api::path("VolumeDiagnosis", "", "")?);
        let mut lines = cluster.api.client().request_stream(Request::get(path).body(Vec::new())?).await?.lines();
        let seen = Arc::new(Mutex::new(HashMap::<_, Sighting>::new()));
        let record = Arc::clone(&seen);
        let task = tokio::spawn(async move {
            while let Ok(Some(line)) = lines.try_next().await {
                let now = Instant::now();
                let Diagnosis { metadata, status } = serde_json::from_str::<Line>(&line).unwrap_or_default().object;
                if !status.cause.is_empty() {
                    let mut seen = record.lock().unwrap_or_else(PoisonError::into_inner);
                    let sighting = seen.entry(metadata.name).or_default();
                    sighting.named = sighting.named.or((status.cause != UNKNOWN).then_some(now));
                    sighting.cause = status.cause;
                }
            }
        });
        Ok(Self { seen, task })
    }

    pub fn so_far(&self) -> Result<MutexGuard<'_, HashMap<String, Sighting>>> {
        ensure!(!self.task.is_finished(), "the benchmark's own watch has ended");
        Ok(self.seen.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// How long after its change each of these Pods had a cause named, shortest first. Those without are left out.
    pub fn delays_so_far(&self, changes: &[(String, Instant)]) -> Result<Vec<Duration>> {
        let seen = self.so_far()?;
        let delay = |(pod, changed): &(String, Instant)| Some(seen.get(pod)?.named?.duration_since(*changed));
        let mut delays: Vec<_> = changes.iter().filter_map(delay).collect();
        delays.sort();
        Ok(delays)
    }

    /// [`Sightings::delays_so_far`], once none is left out.
    pub async fn delays(&self, changes: &[(String, Instant)]) -> Result<Vec<Duration>> {
        let all = until("the diagnoses", async || Ok(self.delays_so_far(changes)?.len() == changes.len())).await;
        let delays = self.delays_so_far(changes)?;
        all.with_context(|| format!("{} of {} Pods have a diagnosis", delays.len(), changes.len()))?;
        Ok(delays)
    }
}

impl Drop for Sightings {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Scrapes until each of these Pods has a series. A scrape costs the controller time, so they grow rarer.
pub async fn until_exported(controller: &Controller, pods: &[String]) -> Result<()> {
    let start = Instant::now();
    loop {
        let metrics = controller.metrics().await?;
        let series = metrics.lines().filter(|line| line.starts_with("volume_doctor_stuck_since_timestamp_seconds{"));
        let names: HashSet<_> = series.filter_map(|line| line.split_once(",name=\"")?.1.split('"').next()).collect();
        let missing = pods.iter().filter(|pod| !names.contains(pod.as_str())).count();
        if missing == 0 {
            return Ok(());
        }
        ensure!(start.elapsed() < PATIENCE, "{missing} of {} Pods are not in the metrics", pods.len());
        tokio::time::sleep((start.elapsed() / 10).clamp(Duration::from_millis(100), Duration::from_secs(5))).await;
    }
}
