//! Breaks random clusters in ways whose truth it knows, and checks volume-doctor's answers from outside.
//!
//! A seed gives a [`plan`]: a layout of nodes, [`drivers`] and workloads, and one or two [`faults`] with their victims.
//! A [`world`] builds it on a control plane of its own, reads off the [`truth`] and runs the [`checks`].
//! Nothing here shares code with the product.

mod checks;
mod drivers;
mod faults;
mod plan;
mod pod_collector;
mod report;
mod setup;
mod stage;
mod truth;
mod world;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use e2e::binary;
use futures::{StreamExt, stream};

use plan::Plan;
use report::Report;

/// Breaks random Kubernetes clusters on loopback, and checks what volume-doctor says and does about them.
#[derive(Parser)]
#[command(bin_name = "cargo drill")]
struct Arguments {
    /// The first world's seed; each further world takes the next [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How many worlds to run
    #[arg(long, value_name = "N", default_value_t = 10)]
    worlds: u32,
    /// Print each world's faults, and run nothing
    #[arg(long)]
    list: bool,
}

/// Much of a world's time goes to Kubernetes' own timers, so two fit on two cores.
const WORLDS_AT_ONCE: usize = 2;

#[tokio::main]
async fn main() -> Result<ExitCode> {
    let Arguments { seed, worlds, list } = Arguments::parse();
    let first = u64::from(seed.unwrap_or_else(|| fastrand::u32(..1_000_000_000)));
    let plans = (first..first + u64::from(worlds)).map(Plan::draw);
    if list {
        plans.for_each(|plan| println!("{plan}"));
        return Ok(ExitCode::SUCCESS);
    }
    binary::path().await?;
    println!("cargo drill --seed {first} --worlds {worlds}");

    let mut report = Report::start();
    let timed = stream::iter(plans).map(async |plan| {
        let start = Instant::now();
        let outcome = world::run(&plan).await;
        (plan, outcome, start.elapsed())
    });
    let mut finished = timed.buffer_unordered(WORLDS_AT_ONCE);
    while let Some((plan, outcome, time)) = finished.next().await {
        report.add(&plan, outcome, time);
    }
    Ok(report.finish())
}
