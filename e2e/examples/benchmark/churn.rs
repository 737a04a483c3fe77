//! The row `churn`: how long a new fault waits while thousands of old ones are examined again and again.

use std::cell::Cell;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::time::{interval, sleep};

use crate::gauge::{until, until_quiet};
use crate::lab::{HURRY, Stage};
use crate::report;
use crate::shapes::{Shape, Sketch};
use crate::sightings::Sightings;

const JOIN_EVERY: Duration = Duration::from_secs(2);
/// Out of step with the joins, so that faults land at every point between two.
const FAULT_EVERY: Duration = Duration::from_millis(1300);
const FAULTS: usize = 11;
const LONGEST_WAIT: Duration = Duration::from_secs(40);

pub async fn measure(shape: &Shape, pods: usize, write_cap: &str) -> Result<()> {
    let stage = Stage::empty(true).await?;
    let waiting = shape.sketch(pods)?.load(&stage).await?;
    let churn = Churn { sightings: Sightings::start(&stage.cluster).await?, stage, serial: Cell::new(0) };
    let start = async |flag| churn.stage.controller(&churn.stage.cluster.url(), &[flag]).await;
    let written = || {
        let seen = churn.sightings.so_far()?;
        anyhow::Ok(waiting.iter().filter(|pod| seen.contains_key(*pod)).count())
    };
    let row = format!("A new fault is published, while Nodes join and {pods} Pods wait ({})", shape.name);

    let controller = start(write_cap).await?;
    let figures = churn.sample().await?;
    report(&format!("{row}: during their first writes"), format!("{figures}; {} were written by the end", written()?));
    drop(controller);

    // At the usual cap, the rest would take minutes.
    let controller = start(HURRY).await?;
    until("all to be written", async || Ok(written()? == pods)).await?;
    until_quiet(&controller.process).await?;
    drop(controller);

    let controller = start(write_cap).await?;
    until_quiet(&controller.process).await?;
    report(&format!("{row}: after those"), churn.sample().await?);
    Ok(())
}

struct Churn {
    stage: Stage,
    sightings: Sightings,
    /// Makes names new.
    serial: Cell<usize>,
}

impl Churn {
    async fn sample(&self) -> Result<String> {
        let delays = tokio::select! {
            failed = self.join_nodes() => match failed? {},
            delays = self.time_faults() => delays?,
        };
        let [median, worst] = [FAULTS / 2, FAULTS - 1]
            .map(|rank| delays.get(rank).map_or(format!("over {LONGEST_WAIT:?}"), |delay| format!("{delay:.2?}")));
        Ok(format!("median {median}, worst {worst}, of {FAULTS}"))
    }

    async fn join_nodes(&self) -> Result<Infallible> {
        let mut ticks = interval(JOIN_EVERY);
        loop {
            ticks.tick().await;
            let mut sketch = Sketch::blank()?;
            let _ = sketch.nodes("TaintedNode", &format!("joined-{}", self.next()), 1);
            self.stage.put(sketch.finish()?).await?;
        }
    }

    /// Each fault is a Pod whose claim does not exist, and which is older than `--stuck-after`.
    async fn time_faults(&self) -> Result<Vec<Duration>> {
        let mut faults = Vec::new();
        for _ in 0..FAULTS {
            sleep(FAULT_EVERY).await;
            let mut sketch = Sketch::blank()?;
            let pod = sketch.claimless_pod(&format!("unrelated-{}", self.next()))?;
            faults.push((pod, Instant::now()));
            self.stage.put(sketch.finish()?).await?;
        }
        let (last, delays) = (Instant::now(), || self.sightings.delays_so_far(&faults));
        until("the new faults", async || Ok(delays()?.len() == FAULTS || last.elapsed() > LONGEST_WAIT)).await?;
        delays()
    }

    fn next(&self) -> usize {
        self.serial.replace(self.serial.get() + 1)
    }
}
