//! The row `restore`: etcd goes back to a snapshot, and the API server is restarted on it.

use std::time::{Duration, Instant};

use anyhow::Result;
use e2e::{Controller, Object};

use crate::controller::add_rival;
use crate::gauge::{until, until_quiet};
use crate::lab::Lab;
use crate::population::Pod;
use crate::report;
use crate::templates::Stored;

const LONGEST_WAIT: Duration = Duration::from_mins(2);
/// How many revisions the restore loses.
const LOST: usize = 500;

pub async fn measure(lab: &Lab, controller: &Controller) -> Result<()> {
    for (situation, writes_since) in [("a quiet cluster", 0), ("one that passes its old revision at once", 2 * LOST)] {
        let took = restore(lab, controller, writes_since).await?;
        let figures = took.map_or(format!("not within {LONGEST_WAIT:?}"), |took| format!("{took:.1?}"));
        report(&format!("Right again after etcd is restored: {situation}"), figures);
    }
    Ok(())
}

/// The restore brings back a stuck Pod that had gone, and takes away one that had come. It is right again once the
/// metrics say so, and a Pod that gets stuck afterwards has a diagnosis.
async fn restore(lab: &Lab, controller: &Controller, writes_since: usize) -> Result<Option<Duration>> {
    let [returns, vanishes, new] = ["returns", "vanishes", "new"].map(|role| format!("{role}-{writes_since}"));
    let holder = lab.population.pod(2, 0);
    let is_exported = async |pod: &str| {
        anyhow::Ok(controller.metric("stuck_since_timestamp_seconds", &[("name", pod)]).await?.is_some())
    };
    add_rival(lab, &holder, &returns).await?;
    if !holds_in_time(async || is_written(lab, &holder, &returns).await).await? {
        return Ok(None);
    }
    let snapshot = lab.cluster.save_etcd().await?;

    write_noise(lab, LOST).await?;
    lab.cluster.api.force_delete(&lab.cluster.api.get("Pod", &holder.namespace, &returns).await?).await?;
    add_rival(lab, &holder, &vanishes).await?;
    until("the later state", async || Ok(is_exported(&vanishes).await? && !is_exported(&returns).await?)).await?;
    until_quiet(&controller.process).await?;

    lab.cluster.stop_api_server();
    lab.cluster.restore_etcd(&snapshot).await?;
    write_noise(lab, writes_since).await?;
    lab.cluster.restart_api_server().await?;
    let back = Instant::now();
    add_rival(lab, &holder, &new).await?;
    let is_right = async || {
        Ok(is_written(lab, &holder, &new).await? && is_exported(&returns).await? && !is_exported(&vanishes).await?)
    };
    Ok(holds_in_time(is_right).await?.then(|| back.elapsed()))
}

/// An API server that has just started may refuse to say.
async fn is_written(lab: &Lab, holder: &Pod, name: &str) -> Result<bool> {
    let diagnosis = lab.cluster.api.get("VolumeDiagnosis", &holder.namespace, name).await.unwrap_or_default();
    Ok(!diagnosis.text("/status/cause").is_empty())
}

async fn holds_in_time(mut holds: impl AsyncFnMut() -> Result<bool>) -> Result<bool> {
    let start = Instant::now();
    until("the diagnoses to be right", async || Ok(start.elapsed() > LONGEST_WAIT || holds().await?)).await?;
    Ok(start.elapsed() <= LONGEST_WAIT)
}

/// Raises the revision, and changes nothing that the controller watches.
async fn write_noise(lab: &Lab, revisions: usize) -> Result<()> {
    for _ in 0..revisions {
        lab.put(vec![Stored { key: "/noise".into(), json: "{}".into() }]).await?;
    }
    Ok(())
}
