//! Measures the release binary on a real API server full of realistic objects. `docs/performance.md` has the method.

mod churn;
mod command;
mod controller;
mod gauge;
mod lab;
mod population;
mod restore;
mod scaling;
mod shapes;
mod sightings;
mod stock;
mod stuck;
mod templates;

use std::time::Instant;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use e2e::binary;

use crate::lab::Lab;
use crate::shapes::Shape;

/// Loads a real API server on loopback, measures volume-doctor on it, and prints a table. Linux only.
#[derive(Parser)]
#[command(bin_name = "cargo benchmark")]
struct Arguments {
    /// The sizes of cluster to measure
    #[arg(long, value_delimiter = ',', default_value = "15000,150000", value_parser = clap::value_parser!(u32).range(900..=150_000))]
    pods: Vec<u32>,
    /// What to measure [default: everything, but above 50,000 Pods only memory, startup and change]
    #[arg(long, value_delimiter = ',')]
    rows: Vec<Row>,
    /// The controller's cap on writes
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_writes_per_second: u32,
    /// For the rows `shapes` and `churn`: only these shapes
    #[arg(long, value_delimiter = ',', value_parser = shapes::ALL.map(|shape| shape.name))]
    shapes: Vec<String>,
    /// For the rows `shapes`, `churn` and `stuck`: divide their sizes by this, for a quick look
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=50))]
    shrink: u16,
    /// Keep each cluster up afterwards, for a profiler, until Ctrl-C
    #[arg(long)]
    keep: bool,
    #[arg(long, hide = true)]
    be_stock_reflectors: bool,
}

/// In the order in which they run: those that need a healthy cluster come first.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Row {
    /// Peak memory, with a relist of every kind
    Memory,
    /// CPU time to ready, beside kube's stock reflectors
    Startup,
    /// `diagnose POD`
    Pod,
    /// `preflight` of a third of the Nodes
    Preflight,
    /// `diagnose -f` on a JSON dump
    Json,
    /// `diagnose -f` on a YAML dump
    Yaml,
    /// The cost of a Pod update, and the time from a change to its diagnosis
    Change,
    /// A zone fails
    Zone,
    /// Requests while nothing changes
    Idle,
    /// Memory under a flood of Events
    Flood,
    /// The time to be right again after etcd is restored from a snapshot
    Restore,
    /// How the CPU time of `diagnose -f` grows with 16 lopsided kinds of cluster
    Shapes,
    /// The time to publish a new fault, while 4,000 Pods wait and Nodes join
    Churn,
    /// Memory with 15,000 stuck Pods
    Stuck,
}

impl Arguments {
    fn wants(&self, row: Row) -> bool {
        self.rows.is_empty() || self.rows.contains(&row)
    }

    /// Those that run on the even cluster of this size. The others make their own.
    fn rows(&self, pods: u32) -> impl Iterator<Item = Row> {
        let suits = move |row| pods <= 50_000 || matches!(row, Row::Memory | Row::Startup | Row::Change);
        let all = Row::value_variants().iter().copied().take_while(|row| *row != Row::Shapes);
        all.filter(move |row| self.wants(*row) && (suits(*row) || !self.rows.is_empty()))
    }

    fn shapes(&self) -> impl Iterator<Item = &'static Shape> {
        shapes::ALL.iter().filter(|shape| self.shapes.is_empty() || self.shapes.iter().any(|name| name == shape.name))
    }

    fn write_cap(&self) -> String {
        format!("--max-writes-per-second={}", self.max_writes_per_second)
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.be_stock_reflectors {
        return tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(stock::run());
    }
    tokio::runtime::Runtime::new()?.block_on(async {
        eprintln!("Measuring {}", binary::path().await?.display());
        for pods in arguments.pods.iter().filter(|pods| arguments.rows(**pods).next().is_some()) {
            measure(&arguments, *pods).await?;
        }
        measure_lopsided(&arguments).await
    })
}

async fn measure_lopsided(arguments: &Arguments) -> Result<()> {
    let shrunk = |size| size / usize::from(arguments.shrink);
    if arguments.wants(Row::Shapes) {
        scaling::measure(arguments.shapes(), shrunk(1000)).await?;
    }
    if arguments.wants(Row::Churn) || arguments.wants(Row::Stuck) {
        println!("\n| On a bad day | |\n|---|---|");
    }
    if arguments.wants(Row::Churn) {
        for shape in arguments.shapes().filter(|shape| shape.name.starts_with("local-")) {
            churn::measure(shape, shrunk(4000), &arguments.write_cap()).await?;
        }
    }
    if arguments.wants(Row::Stuck) {
        stuck::measure(shrunk(15_000)).await?;
    }
    Ok(())
}

async fn measure(arguments: &Arguments, pods: u32) -> Result<()> {
    let start = Instant::now();
    let lab = Lab::load(pods as usize).await?;
    eprintln!("Loaded in {:.0?}", start.elapsed());
    println!("\n| {pods} Pods, {} Nodes | |\n|---|---|", lab.population.nodes);
    let cap = arguments.write_cap();
    // The later rows share one controller, which keeps what the earlier ones did to it.
    let shared = tokio::sync::OnceCell::new();
    let start_shared = async || lab.controller(&lab.cluster.url(), &["--leader-elect", &cap]).await;
    let running = async || shared.get_or_try_init(start_shared).await;
    for row in arguments.rows(pods) {
        match row {
            Row::Memory => controller::memory(&lab).await?,
            Row::Startup => controller::startup(&lab).await?,
            Row::Pod => command::pod(&lab).await?,
            Row::Preflight => command::preflight(&lab).await?,
            Row::Json => command::dump(&lab, "json").await?,
            Row::Yaml => command::dump(&lab, "yaml").await?,
            Row::Change => controller::change(&lab, running().await?).await?,
            Row::Zone => controller::zone(&lab, running().await?).await?,
            Row::Idle => controller::idle(&lab, running().await?).await?,
            Row::Flood => controller::flood(&lab, running().await?).await?,
            Row::Restore => restore::measure(&lab, running().await?).await?,
            Row::Shapes | Row::Churn | Row::Stuck => {}
        }
    }
    drop(shared);
    eprintln!("Done in {:.0?}", start.elapsed());
    if arguments.keep {
        eprintln!("Up until Ctrl-C: export KUBECONFIG='{}'", lab.cluster.kubeconfig().display());
        tokio::signal::ctrl_c().await?;
    }
    Ok(())
}

fn report(row: &str, figures: String) {
    println!("| {row} | {figures} |");
}
