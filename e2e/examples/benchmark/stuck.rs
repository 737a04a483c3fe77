//! The row `stuck`: every Pod is stuck, each on its own volume and with its own Event.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use e2e::Controller;

use crate::gauge::{cpu_time, peak_memory, until, until_quiet};
use crate::lab::{HURRY, Stage};
use crate::report;
use crate::shapes::OUTAGE;
use crate::sightings::{Sightings, UNKNOWN, until_exported};

const SCRAPE_EVERY: Duration = Duration::from_secs(5);

pub async fn measure(pods: usize) -> Result<()> {
    let stage = Stage::empty(true).await?;
    let names = OUTAGE.sketch(pods)?.load(&stage).await?;
    let (sightings, start) = (Sightings::start(&stage.cluster).await?, Instant::now());
    let controller = stage.controller(&stage.cluster.url(), &[HURRY]).await?;
    let (ready, pid) = (start.elapsed(), controller.process.pid());
    until_exported(&controller, &names).await?;
    let figures = format!("{:.1?} after the controller's start, of which {ready:.1?} to ready", start.elapsed());
    report(&format!("{pods} stuck Pods: all in the metrics"), figures);

    scrape_until(&controller, || Ok(sightings.so_far()?.len() >= pods)).await?;
    let written = start.elapsed();
    until_quiet(&controller.process).await?;
    controller.metrics().await?;
    let seen = sightings.so_far()?;
    let causes = || seen.values().map(|sighting| sighting.cause.as_str());
    let wrong = causes().find(|cause| *cause != UNKNOWN && !OUTAGE.causes.contains(cause));
    ensure!(wrong.is_none() && seen.len() == pods, "there are {} diagnoses, and this cause: {wrong:?}", seen.len());
    let (unknown, peak) = (causes().filter(|cause| *cause == UNKNOWN).count(), peak_memory(pid)?);
    let figures = format!("peak {peak:.1} MiB, {unknown} Unknown; {written:.0?}, {:.1?} of CPU", cpu_time(pid)?);
    report(&format!("{pods} stuck Pods: all written, with the cap lifted"), figures);
    Ok(())
}

async fn scrape_until(controller: &Controller, is_done: impl Fn() -> Result<bool>) -> Result<()> {
    let mut scraped = Instant::now();
    until("all to be written", async || {
        if scraped.elapsed() > SCRAPE_EVERY {
            controller.metrics().await?;
            scraped = Instant::now();
        }
        is_done()
    })
    .await
}
