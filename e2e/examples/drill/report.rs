//! What a run prints and saves.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use e2e::binary::repository;
use serde_json::Value;

use crate::checks::{Outcome, must_heal};
use crate::faults;
use crate::plan::Plan;

pub struct Report {
    start: Instant,
    worlds: u32,
    failed_seeds: Vec<u64>,
    injected: BTreeMap<&'static str, u32>,
}

impl Report {
    pub fn start() -> Self {
        let injected = faults::all().map(|fault| (fault.name, 0)).collect();
        Self { start: Instant::now(), worlds: 0, failed_seeds: Vec::new(), injected }
    }

    /// An error means that the world could not be built or examined to its end.
    pub fn add(&mut self, plan: &Plan, outcome: Result<Outcome>, time: Duration) {
        self.worlds += 1;
        for fault in plan.faults() {
            *self.injected.entry(fault.name).or_default() += 1;
        }
        let line = format!("{plan}  {:.0} s", time.as_secs_f64());
        match outcome {
            Ok(outcome) if outcome.failures.is_empty() => {
                let has_healed = plan.victims.iter().any(|victim| must_heal(plan, victim));
                return println!("{line}  {}", if has_healed { "ok, healed" } else { "ok" });
            }
            Ok(outcome) => {
                println!("{line}  FAILED");
                outcome.failures.iter().for_each(|failure| print_indented(failure));
                match save(plan.seed, &outcome.snapshot) {
                    Ok(path) => print_indented(&format!("snapshot: {}", path.display())),
                    Err(error) => print_indented(&format!("{error:#}")),
                }
            }
            Err(error) => {
                println!("{line}  ERROR");
                print_indented(&format!("{error:#}"));
            }
        }
        print_indented(&format!("again: cargo drill --seed {} --worlds 1", plan.seed));
        self.failed_seeds.push(plan.seed);
    }

    pub fn finish(mut self) -> ExitCode {
        let kinds = self.injected.len();
        self.injected.retain(|_, count| *count > 0);
        println!("\n{} of {kinds} kinds of fault:", self.injected.len());
        for (name, count) in &self.injected {
            println!("{count:>5}  {name}");
        }
        let passed = self.worlds as usize - self.failed_seeds.len();
        println!("\n{passed} of {} worlds passed in {} s.", self.worlds, self.start.elapsed().as_secs());
        if self.failed_seeds.is_empty() {
            return ExitCode::SUCCESS;
        }
        self.failed_seeds.sort_unstable();
        println!("Failed seeds: {:?}", self.failed_seeds);
        ExitCode::FAILURE
    }
}

fn print_indented(text: &str) {
    text.lines().for_each(|line| println!("    {line}"));
}

/// The name is that of a case which is read alone.
fn save(seed: u64, snapshot: &Value) -> Result<PathBuf> {
    let folder = repository().join("target/drill");
    let path = folder.join(format!("faulty-seed-{seed}.dump.yaml"));
    let text = serde_saphyr::to_string(snapshot)?;
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(&path, text))
        .with_context(|| format!("cannot save the snapshot as {}", path.display()))?;
    Ok(path)
}
