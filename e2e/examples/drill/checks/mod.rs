//! What the product must do in every world. Each check returns its failures as sentences.

pub mod agreement;
pub mod answer;
mod baseline;
mod command;
mod correctness;
mod hiding;
mod incidents;
mod policy;
mod repair;
mod steps;

use std::time::{Duration, Instant};

use anyhow::Result;
use e2e::Cluster;
use jiff::Timestamp;
use serde_json::Value;

pub use repair::must_heal;

use crate::faults::PRIVATE_WORDS;
use crate::plan::Plan;
use crate::truth::Truth;
use answer::Answer;

pub const STUCK_AFTER: &str = "--stuck-after=1s";
/// By then the product may conclude from silence: `STUCK_AFTER`, and the second that a timestamp is rounded by.
const RIPENING: Duration = Duration::from_secs(2);
/// How long a failure must last. Until then the controller or Kubernetes may just be slow.
const PATIENCE: Duration = Duration::from_secs(15);
/// The controller cannot watch permissions, and asks about them again only every 30 s.
const PATIENCE_WITH_CONTROLLER: Duration = Duration::from_secs(45);

pub struct Outcome {
    pub failures: Vec<String>,
    /// Taken before any repair.
    pub snapshot: Value,
}

/// One look at the cluster and the product's answers.
struct Reading<'a> {
    truth: Truth<'a>,
    live: Answer,
    snapshot: Value,
    failures: Vec<String>,
    /// How long these failures must last.
    patience: Duration,
}

/// The faults struck after `built`.
pub async fn run(cluster: &Cluster, plan: &Plan, built: Timestamp) -> Result<Outcome> {
    tokio::time::sleep(RIPENING).await;
    let start = Instant::now();
    let Reading { truth, live, snapshot, mut failures, .. } = loop {
        let waited = start.elapsed();
        let reading = read(cluster, plan, built).await?;
        if reading.failures.is_empty() || waited > reading.patience {
            break reading;
        }
        tokio::time::sleep((waited / 3).clamp(Duration::from_millis(300), Duration::from_secs(3))).await;
    };
    let (hiding, repair) =
        tokio::try_join!(hiding::check(cluster, &truth, &snapshot), repair::check(cluster, plan, &live))?;
    failures.extend(hiding.into_iter().chain(repair));
    Ok(Outcome { failures, snapshot })
}

async fn read<'a>(cluster: &Cluster, plan: &'a Plan, built: Timestamp) -> Result<Reading<'a>> {
    let truth = Truth::of(&plan.victims, &cluster.played.seen())?;
    let (live, snapshot) = tokio::try_join!(Answer::live(cluster), answer::snapshot(cluster))?;
    let (offline, published) = tokio::join!(Answer::offline(cluster, &snapshot), Answer::published(cluster));
    let mut failures = correctness::check(&truth, &plan.layout.decoys, &live);
    failures.extend(agreement::check(&live, "diagnose -f", offline));
    if live.0.iter().chain([&snapshot]).any(|it| it.to_string().contains(PRIVATE_WORDS)) {
        failures.push("a diagnosis or the snapshot keeps a line of a termination message that names no volume".into());
    }
    let patience = if failures.is_empty() { PATIENCE_WITH_CONTROLLER } else { PATIENCE };
    failures.extend(agreement::check(&live, "the controller", published));
    if failures.is_empty() {
        failures = incidents::check(cluster, plan, &truth, built).await?;
    }
    Ok(Reading { truth, live, snapshot, failures, patience })
}
