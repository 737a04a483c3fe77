//! Reads a process's memory and CPU time from /proc.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::process::Process;

/// Long enough for the largest cluster on a small machine.
pub const PATIENCE: Duration = Duration::from_mins(15);

/// The most that was ever resident, in MiB, with the program's own code.
pub fn peak_memory(pid: u32) -> Result<f64> {
    mebibytes(&format!("/proc/{pid}/status"), "VmHWM:")
}

fn mebibytes(file: &str, field: &str) -> Result<f64> {
    let text = fs::read_to_string(file)?;
    let line =
        text.lines().find_map(|line| line.strip_prefix(field)).with_context(|| format!("{file} lacks {field}"))?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

/// Fails before the kernel has to kill something.
pub fn ensure_room() -> Result<()> {
    let available = mebibytes("/proc/meminfo", "MemAvailable:")?;
    ensure!(available > 1024.0, "the machine is running out of memory; pass fewer --pods, or --rows without `startup`");
    Ok(())
}

/// User and system time of its threads.
pub fn cpu_time(pid: u32) -> Result<Duration> {
    let mut total = Duration::ZERO;
    for thread in fs::read_dir(format!("/proc/{pid}/task"))? {
        let counters = fs::read_to_string(thread?.path().join("schedstat"))?;
        total += Duration::from_nanos(counters.split(' ').next().unwrap_or_default().parse()?);
    }
    Ok(total)
}

/// Polls a condition. Unlike the tests' `eventually`, an error ends the wait.
pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !holds().await.with_context(|| format!("while waiting for {what}"))? {
        ensure!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        ensure_room()?;
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
    Ok(())
}

/// Waits until a process has had next to nothing to do for two seconds.
pub async fn until_quiet(process: &Process) -> Result<()> {
    until("the controller to be quiet", async || {
        let before = cpu_time(process.pid())?;
        tokio::time::sleep(Duration::from_secs(2)).await;
        Ok(cpu_time(process.pid())?.saturating_sub(before) < Duration::from_millis(20))
    })
    .await
}

/// A command that has run to its end.
pub struct Run {
    pub took: Duration,
    pub cpu: Duration,
    /// As last seen, at most a few milliseconds before the end.
    pub peak_memory: f64,
}

pub async fn run(command: &mut Command, expected_code: i32) -> Result<Run> {
    run_within(PATIENCE, command, expected_code).await?.context("a command did not finish")
}

/// `None` if it had to be killed.
pub async fn run_within(limit: Duration, command: &mut Command, expected_code: i32) -> Result<Option<Run>> {
    let start = Instant::now();
    let mut child = command.stdin(Stdio::null()).spawn()?;
    let mut peak = 0.0;
    let cpu = loop {
        let cpu = final_cpu_time(child.id());
        if !matches!(cpu, Ok(None)) || start.elapsed() > limit {
            break cpu;
        }
        peak = peak_memory(child.id()).unwrap_or(peak);
        tokio::time::sleep(Duration::from_millis(2)).await;
    };
    let took = start.elapsed();
    child.kill()?;
    let status = child.wait()?;
    let Some(cpu) = cpu? else { return Ok(None) };
    ensure!(status.code() == Some(expected_code), "{:?} ended with {status}", command.get_args().collect::<Vec<_>>());
    Ok(Some(Run { took, cpu, peak_memory: peak }))
}

/// Of a child that has ended and was not yet waited for; `None` while it runs.
fn final_cpu_time(pid: u32) -> Result<Option<Duration>> {
    const TICK: Duration = Duration::from_millis(10);
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let fields: Vec<_> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
    let (state, user, system, threads) = (fields[0], fields[11], fields[12], fields[17]);
    if (state, threads) != ("Z", "1") {
        return Ok(None);
    }
    // schedstat is exact but forgets the threads that have ended. The ticks include them, and are rounded down.
    Ok(Some(cpu_time(pid)?.max(TICK * (user.parse::<u32>()? + system.parse::<u32>()?))))
}
