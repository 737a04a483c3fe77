//! What the product must do in every world. Each check returns its failures as sentences.

mod agreement;
mod answer;
mod baseline;
mod command;
mod correctness;
mod hiding;
mod policy;
mod repair;
mod steps;

use std::time::{Duration, Instant};

use anyhow::Result;
use e2e::Cluster;
use serde_json::Value;

pub use repair::must_heal;

use crate::plan::Plan;
use crate::truth::Truth;
use answer::Answer;

pub const STUCK_AFTER: &str = "--stuck-after=1s";
/// By then the product may conclude from silence: `STUCK_AFTER`, and the second that a timestamp is rounded by.
const RIPENING: Duration = Duration::from_secs(2);
/// How long a failure must last. Until then the controller or Kubernetes may just be slow.
const PATIENCE: Duration = Duration::from_secs(15);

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
}

pub async fn run(cluster: &Cluster, plan: &Plan) -> Result<Outcome> {
    tokio::time::sleep(RIPENING).await;
    let start = Instant::now();
    let Reading { truth, live, snapshot, mut failures } = loop {
        let is_last = start.elapsed() > PATIENCE;
        let reading = read(cluster, plan).await?;
        if reading.failures.is_empty() || is_last {
            break reading;
        }
        tokio::time::sleep((start.elapsed() / 3).max(Duration::from_millis(300))).await;
    };
    let (hiding, repair) =
        tokio::try_join!(hiding::check(cluster, &truth, &snapshot), repair::check(cluster, plan, &live))?;
    failures.extend(hiding.into_iter().chain(repair));
    Ok(Outcome { failures, snapshot })
}

async fn read<'a>(cluster: &Cluster, plan: &'a Plan) -> Result<Reading<'a>> {
    let truth = Truth::of(&plan.victims, &cluster.played.seen())?;
    let (live, snapshot) = tokio::try_join!(Answer::live(cluster), answer::snapshot(cluster))?;
    let (offline, published) = tokio::join!(Answer::offline(cluster, &snapshot), Answer::published(cluster));
    let mut failures = correctness::check(&truth, &plan.layout.decoys, &live);
    failures.extend(agreement::check(&live, "diagnose -f", offline));
    failures.extend(agreement::check(&live, "the controller", published));
    Ok(Reading { truth, live, snapshot, failures })
}
