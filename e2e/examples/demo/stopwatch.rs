//! Times a diagnosis by watches, since the objects' own timestamps have only whole seconds.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use e2e::incidents::{NEXT_IMAGE, Rollout};
use e2e::wait::PATIENCE;
use e2e::{Object, Scene, api};
use futures::{AsyncBufReadExt, TryStreamExt};
use serde_json::Value;

/// Stages a deadlock, and returns the time from the new Pod's scheduling to its diagnosis.
pub async fn time_deadlock(scene: &Scene<'_>) -> Result<(Rollout, Duration)> {
    let is_scheduled =
        |pod: &Value| pod.text("/spec/containers/0/image") == NEXT_IMAGE && pod["spec"]["nodeName"].is_string();
    let (rollout, scheduled, diagnosed) = tokio::try_join!(
        scene.deadlock("web", "ReadWriteOnce"),
        first_seen(scene, "Pod", is_scheduled),
        first_seen(scene, "VolumeDiagnosis", |diagnosis| diagnosis["status"]["cause"] == "RollingUpdateDeadlock"),
    )?;
    Ok((rollout, diagnosed.saturating_duration_since(scheduled)))
}

async fn first_seen(scene: &Scene<'_>, kind: &str, test: impl Fn(&Value) -> bool) -> Result<Instant> {
    let collection = api::path(kind, &scene.name, "")?;
    let path = format!("{collection}?watch=true&resourceVersion=0&timeoutSeconds={}", PATIENCE.as_secs());
    let request = http::Request::get(path).body(Vec::new())?;
    let mut lines = Box::pin(scene.api.client().request_stream(request).await?.lines());
    while let Some(line) = lines.try_next().await? {
        let event: Value = serde_json::from_str(&line).context("a watch sent no JSON")?;
        if test(&event["object"]) {
            return Ok(Instant::now());
        }
    }
    bail!("the awaited {kind} did not come:\n{}", scene.cluster.report(&scene.name).await)
}
