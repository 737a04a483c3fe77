//! The row `shapes`: what ten times the size costs `diagnose -f`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::binary;
use e2e::process::Scratch;
use serde::Deserialize;

use crate::gauge::{self, Run};
use crate::shapes::Shape;

const LIMIT: Duration = Duration::from_secs(30);
const MOST_RUNS: usize = 15;
/// No further run of a dump begins after this long.
const ENOUGH: Duration = Duration::from_secs(2);

pub async fn measure(shapes: impl Iterator<Item = &Shape>, small: usize) -> Result<()> {
    let (scratch, large) = (Scratch::new()?, small * 10);
    println!("\n| Shape | CPU at {small} | CPU at {large} | Ratio | Peak memory at {large} |\n|---|---|---|---|---|");
    for shape in shapes {
        let cheapest = async |size| {
            cheapest_run(shape, size, scratch.path()).await.with_context(|| format!("{} at {size}", shape.name))
        };
        let small = cheapest(small).await?;
        let large = if small.is_some() { cheapest(large).await? } else { None };
        let [at_small, at_large] = [&small, &large].map(|run| match run {
            Some(run) => format!("{:.1} ms", run.cpu.as_secs_f64() * 1000.0),
            None => format!("did not finish in {LIMIT:?}"),
        });
        let growth = small.zip(large).map_or("|".into(), |(small, large)| {
            format!("{:.1} | {:.1} MiB", large.cpu.div_duration_f64(small.cpu), large.peak_memory)
        });
        println!("| {} | {at_small} | {at_large} | {growth} |", shape.name);
    }
    Ok(())
}

/// Whatever else the machine does can only add to a run's CPU time.
async fn cheapest_run(shape: &Shape, size: usize, folder: &Path) -> Result<Option<Run>> {
    let (dump, output, expected) = (folder.join("dump.json"), folder.join("output.json"), (shape.diagnoses)(size));
    write_dump(shape, size, &dump)?;
    let (start, mut runs) = (Instant::now(), Vec::new());
    while runs.is_empty() || (runs.len() < MOST_RUNS && start.elapsed() < ENOUGH) {
        let mut command = Command::new(binary::path().await?);
        command.env_clear().args(["diagnose", "-A", "-o", "json", "-f"]).arg(&dump).stdout(File::create(&output)?);
        let Some(run) = gauge::run_within(LIMIT, &mut command, i32::from(expected > 0)).await? else { return Ok(None) };
        runs.push(run);
    }
    check(&output, expected, shape.causes)?;
    Ok(runs.into_iter().min_by_key(|run| run.cpu))
}

fn write_dump(shape: &Shape, size: usize, path: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write!(file, r#"{{"apiVersion":"v1","kind":"List","items":["#)?;
    for (number, object) in shape.sketch(size)?.finish()?.iter().enumerate() {
        write!(file, "{}{}", if number == 0 { "" } else { "," }, object.json)?;
    }
    write!(file, "]}}")?;
    Ok(file.flush()?)
}

/// A fast wrong answer does not count.
fn check(output: &Path, expected: usize, causes: &[&str]) -> Result<()> {
    #[derive(Deserialize)]
    struct List {
        items: Vec<Diagnosis>,
    }
    #[derive(Deserialize)]
    struct Diagnosis {
        status: Status,
    }
    #[derive(Deserialize)]
    struct Status {
        cause: String,
    }

    let List { items } = serde_json::from_slice(&fs::read(output)?).context("the output is no list of diagnoses")?;
    ensure!(items.len() == expected, "there are {} diagnoses, and should be {expected}", items.len());
    let found: BTreeSet<_> = items.iter().map(|item| item.status.cause.as_str()).collect();
    ensure!(found.iter().all(|cause| causes.contains(cause)), "the causes are {found:?}, and should be of {causes:?}");
    Ok(())
}
