//! A world's second cluster, which is healthy until some of its nodes are drained. `preflight` is asked first, and
//! the real scheduler and attach-detach controller then show whether it was right.

mod comparison;
mod fates;
pub mod hazards;
mod plan;
mod prelude;
mod site;

use anyhow::{Context, Result, ensure};
use e2e::Cluster;
use futures::future::try_join_all;

pub use comparison::Tally;
pub use plan::Drain;

use crate::checks::answer::{self, Answer};
use crate::checks::{Outcome, agreement};
use crate::drivers::Sidecars;
use crate::setup;

pub async fn run(drain: &Drain) -> Result<(Outcome, Tally)> {
    let cluster = &Cluster::start().await?;
    let sidecars = &Sidecars::new(cluster, &drain.layout.installations, &drain.layout.zones[0]);
    tokio::select! {
        outcome = ask_and_drain(cluster, sidecars, drain) => outcome,
        never = sidecars.play() => match never {},
    }
}

async fn ask_and_drain(cluster: &Cluster, sidecars: &Sidecars<'_>, drain: &Drain) -> Result<(Outcome, Tally)> {
    setup::build(cluster, sidecars, &drain.layout, &[]).await?;
    try_join_all(drain.preludes.iter().map(|prelude| prelude.play(cluster))).await?;
    let before = cluster.played.seen();
    let snapshot = answer::snapshot(cluster).await?;
    let live = preflight(cluster, drain, &[], "").await?;
    let offline = preflight(cluster, drain, &["-f", "-"], &snapshot.to_string()).await;
    let mut failures = agreement::check(&live, "preflight -f", offline);

    let flags = ["--ignore-daemonsets", "--delete-emptydir-data"];
    cluster.kubectl(&[&["drain"], &drain.arguments()[..], &flags].concat()).await?;
    let stuck = fates::stuck_workloads(cluster, drain).await?;
    let (wrong, tally) = comparison::compare(&drain.stakes, &comparison::predictions(&before, &live)?, &stuck);
    failures.extend(wrong);
    if !failures.is_empty() {
        failures.push(format!("drained: {}", drain.arguments().join(" ")));
    }
    Ok((Outcome { failures, snapshot }, tally))
}

async fn preflight(cluster: &Cluster, drain: &Drain, flags: &[&str], input: &str) -> Result<Answer> {
    let arguments = [&["preflight", "-o", "json"], &drain.arguments()[..], flags].concat();
    let output = cluster.doctor(&arguments, input).await?;
    let code = output.code;
    let answer = Answer::parse(output).with_context(|| arguments.join(" "))?;
    let found = answer.0.len();
    ensure!(code == Some(i32::from(found > 0)), "preflight listed {found} Pods and ended with {code:?}");
    Ok(answer)
}
