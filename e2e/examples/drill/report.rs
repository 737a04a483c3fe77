//! What a run prints and saves.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use e2e::binary::repository;
use serde_json::Value;

use crate::checks::{Outcome, must_heal};
use crate::drain::{Drain, Tally, hazards};
use crate::faults;
use crate::plan::Plan;

pub struct Report {
    start: Instant,
    worlds: u32,
    failed_seeds: BTreeSet<u64>,
    injected: BTreeMap<&'static str, u32>,
    /// How often each hazard was staged, and how often it was meant to cost nothing.
    staged: BTreeMap<&'static str, (u32, u32)>,
    tally: Tally,
}

impl Report {
    pub fn start(worlds: u32) -> Self {
        let (failed_seeds, injected, staged, tally) = Default::default();
        Self { start: Instant::now(), worlds, failed_seeds, injected, staged, tally }
    }

    pub fn add_faults(&mut self, plan: &Plan, outcome: Result<Outcome>, time: Duration) {
        for fault in plan.faults() {
            *self.injected.entry(fault.name).or_default() += 1;
        }
        let has_healed = plan.victims.iter().any(|victim| must_heal(plan, victim));
        print!("{plan}  {:.0} s  ", time.as_secs_f64());
        self.conclude(plan.seed, "faults", outcome, if has_healed { "ok, healed" } else { "ok" });
    }

    pub fn add_drain(&mut self, drain: &Drain, outcome: Result<(Outcome, Tally)>, time: Duration) {
        for stake in &drain.stakes {
            let (staged, avoided) = self.staged.entry(stake.hazard.name).or_default();
            *staged += 1;
            *avoided += u32::from(stake.losses == Some(0));
        }
        let outcome = outcome.inspect(|(_, tally)| self.tally += *tally).map(|(outcome, _)| outcome);
        print!("{drain}  {:.0} s  ", time.as_secs_f64());
        self.conclude(drain.seed, "drain", outcome, "ok");
    }

    /// An error means that the cluster could not be built or examined to its end.
    fn conclude(&mut self, seed: u64, half: &str, outcome: Result<Outcome>, if_passed: &str) {
        match outcome {
            Ok(outcome) if outcome.failures.is_empty() => return println!("{if_passed}"),
            Ok(outcome) => {
                println!("FAILED");
                outcome.failures.iter().for_each(|failure| print_indented(failure));
                match save(seed, half, &outcome.snapshot) {
                    Ok(path) => print_indented(&format!("snapshot: {}", path.display())),
                    Err(error) => print_indented(&format!("{error:#}")),
                }
            }
            Err(error) => {
                println!("ERROR");
                print_indented(&format!("{error:#}"));
            }
        }
        print_indented(&format!("again: cargo drill --seed {seed} --worlds 1 --only {half}"));
        self.failed_seeds.insert(seed);
    }

    pub fn finish(self) -> ExitCode {
        if !self.injected.is_empty() {
            println!("\n{} of {} kinds of fault:", self.injected.len(), faults::all().count());
            self.injected.iter().for_each(|(name, count)| println!("{count:>5}  {name}"));
        }
        if !self.staged.is_empty() {
            println!("\n{} of {} hazards of a drain:", self.staged.len(), hazards::all().count());
            self.staged.iter().for_each(|(name, (all, avoided))| println!("{all:>5}  {name} ({avoided} avoided)"));
            println!("\n{}", self.tally);
        }
        let passed = self.worlds as usize - self.failed_seeds.len();
        println!("\n{passed} of {} worlds passed in {} s.", self.worlds, self.start.elapsed().as_secs());
        if self.failed_seeds.is_empty() {
            return ExitCode::SUCCESS;
        }
        println!("Failed seeds: {:?}", Vec::from_iter(self.failed_seeds));
        ExitCode::FAILURE
    }
}

fn print_indented(text: &str) {
    text.lines().for_each(|line| println!("    {line}"));
}

/// The name is that of a case which is read alone.
fn save(seed: u64, half: &str, snapshot: &Value) -> Result<PathBuf> {
    let folder = repository().join("target/drill");
    let path = folder.join(format!("faulty-seed-{seed}-{half}.dump.yaml"));
    let text = serde_saphyr::to_string(snapshot)?;
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(&path, text))
        .with_context(|| format!("cannot save the snapshot as {}", path.display()))?;
    Ok(path)
}
