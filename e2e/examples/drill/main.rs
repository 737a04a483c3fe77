//! Breaks random clusters in ways whose truth it knows, and checks volume-doctor's answers from outside.
//!
//! A seed gives a [`plan`]: a layout of nodes, [`drivers`] and workloads, and one or two [`faults`] with their victims.
//! A [`world`] builds it on a control plane of its own, reads off the [`truth`] and runs the [`checks`].
//! The seed also gives a [`drain`], on a second control plane.
//! Nothing here shares code with the product.

mod checks;
mod drain;
mod drivers;
mod faults;
mod plan;
mod pod_collector;
mod report;
mod setup;
mod stage;
mod truth;
mod world;

use std::cell::RefCell;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use e2e::binary;
use futures::{StreamExt, stream};

use drain::Drain;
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
    /// Run only this half of each world
    #[arg(long, value_name = "HALF")]
    only: Option<Half>,
    /// Print each world's faults and drain, and run nothing
    #[arg(long)]
    list: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Half {
    Faults,
    Drain,
}

/// Much of a world's time goes to Kubernetes' own timers, so two fit on two cores.
const CLUSTERS_AT_ONCE: usize = 2;

#[tokio::main]
async fn main() -> Result<ExitCode> {
    let Arguments { seed, worlds, only, list } = Arguments::parse();
    let first = u64::from(seed.unwrap_or_else(|| fastrand::u32(..1_000_000_000)));
    let halves = (first..first + u64::from(worlds)).flat_map(|seed| [(seed, Half::Faults), (seed, Half::Drain)]);
    let halves = halves.filter(|(_, half)| only.is_none_or(|only| only == *half));
    if list {
        for (seed, half) in halves {
            match half {
                Half::Faults => println!("{}", Plan::draw(seed)),
                Half::Drain => println!("{}", Drain::draw(seed)),
            }
        }
        return Ok(ExitCode::SUCCESS);
    }
    binary::path().await?;
    println!("cargo drill --seed {first} --worlds {worlds}");

    let report = RefCell::new(Report::start(worlds));
    stream::iter(halves).for_each_concurrent(CLUSTERS_AT_ONCE, |(seed, half)| run(seed, half, &report)).await;
    Ok(report.into_inner().finish())
}

async fn run(seed: u64, half: Half, report: &RefCell<Report>) {
    let start = Instant::now();
    match half {
        Half::Faults => {
            let plan = Plan::draw(seed);
            let outcome = world::run(&plan).await;
            report.borrow_mut().add_faults(&plan, outcome, start.elapsed());
        }
        Half::Drain => {
            let drain = Drain::draw(seed);
            let outcome = drain::run(&drain).await;
            report.borrow_mut().add_drain(&drain, outcome, start.elapsed());
        }
    }
}
