//! The row `shapes`: what ten times the size costs `diagnose -f`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use e2e::binary;
use e2e::process::Scratch;
use serde::Deserialize;

use crate::gauge::{self, Run};
use crate::shapes::Shape;

const LIMIT: Duration = Duration::from_secs(30);
const ROUNDS: usize = 5;
const FACTOR: u32 = 10;

pub async fn measure(shapes: impl Iterator<Item = &Shape>, small: usize) -> Result<()> {
    let (scratch, large) = (Scratch::new()?, small * FACTOR as usize);
    println!("\n| Shape | CPU at {small} | CPU at {large} | Ratio | Peak memory at {large} |\n|---|---|---|---|---|");
    for shape in shapes {
        let round = median_round(shape, [small, large], scratch.path()).await.context(shape.name)?;
        let figures = round.map_or(format!("did not finish in {LIMIT:?} | | |"), |round| {
            let [small, large] = [round.small, round.large.cpu].map(|cpu| cpu.as_secs_f64() * 1000.0);
            format!("{small:.0} ms | {large:.0} ms | {:.1} | {:.1} MiB", round.ratio(), round.large.peak_memory)
        });
        println!("| {} | {figures} |", shape.name);
    }
    Ok(())
}

/// Ten small runs around one large one. They take as long in all, so a busy machine slows both sides alike.
struct Round {
    /// The mean.
    small: Duration,
    large: Run,
}

impl Round {
    fn ratio(&self) -> f64 {
        self.large.cpu.div_duration_f64(self.small)
    }
}

async fn median_round(shape: &Shape, sizes: [usize; 2], folder: &Path) -> Result<Option<Round>> {
    let file = |what: &str, size: usize| folder.join(format!("{what}-{size}.json"));
    let run = async |size| {
        let mut command = Command::new(binary::path().await?);
        command.env_clear().args(["diagnose", "-A", "-o", "json", "-f"]).arg(file("dump", size));
        command.stdout(File::create(file("output", size))?);
        gauge::run_within(LIMIT, &mut command, i32::from((shape.diagnoses)(size) > 0)).await
    };
    sizes.iter().try_for_each(|size| write_dump(shape, *size, &file("dump", *size)))?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let mut runs = Vec::new();
        for turn in 0..=FACTOR {
            let Some(run) = run(sizes[usize::from(turn == FACTOR / 2)]).await? else { return Ok(None) };
            runs.push(run);
        }
        let large = runs.remove(FACTOR as usize / 2);
        rounds.push(Round { small: runs.iter().map(|run| run.cpu).sum::<Duration>() / FACTOR, large });
    }
    sizes.iter().try_for_each(|size| check(&file("output", *size), (shape.diagnoses)(*size), shape.causes))?;
    rounds.sort_by(|one, other| one.ratio().total_cmp(&other.ratio()));
    Ok(rounds.into_iter().nth(ROUNDS / 2))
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
