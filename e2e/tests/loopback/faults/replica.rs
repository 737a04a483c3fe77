//! A controller behind a proxy of its own.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use e2e::proxy::{Proxy, Seen, Verdict};
use e2e::{Cluster, Controller, eventually};

pub struct Replica {
    pub controller: Controller,
    pub proxy: Proxy,
}

impl Replica {
    pub async fn start(cluster: &Cluster, flags: &[&str]) -> Result<Self> {
        Self::start_behind(cluster, Proxy::start(cluster).await?, flags).await
    }

    pub async fn start_behind(cluster: &Cluster, proxy: Proxy, flags: &[&str]) -> Result<Self> {
        Ok(Self { controller: Controller::start_via(cluster, proxy.url(), flags).await?, proxy })
    }

    /// Gives the matching requests this verdict from now on, and passes the others.
    pub fn answer(&self, matches: impl Fn(&Seen) -> bool + Send + 'static, verdict: Verdict) -> Instant {
        self.proxy.set_rule(move |request| if matches(request) { verdict.clone() } else { Verdict::Pass });
        Instant::now()
    }

    /// Waits until there have been `count` matching requests since `since`, and returns them.
    pub async fn requests(&self, since: Instant, count: usize, matches: impl Fn(&Seen) -> bool) -> Result<Vec<Seen>> {
        eventually(&format!("{count} requests"), async || {
            let requests = self.sent(since, &matches);
            ensure!(requests.len() >= count, "there were {}:\n{}", requests.len(), self.controller.process.log_tail());
            Ok(requests)
        })
        .await
    }

    pub fn sent(&self, since: Instant, matches: impl Fn(&Seen) -> bool) -> Vec<Seen> {
        self.proxy.requests().into_iter().filter(|request| request.time >= since && matches(request)).collect()
    }

    /// Waits for four attempts, checks that the pauses between them doubled, and returns the shortest.
    /// Load can only make a pause longer.
    pub async fn backs_off(&self, since: Instant, matches: impl Fn(&Seen) -> bool) -> Result<Duration> {
        let attempts = self.requests(since, 4, matches).await?;
        let pauses: Vec<_> = attempts.windows(2).map(|pair| pair[1].time - pair[0].time).collect();
        let least = [350, 700, 1400].map(Duration::from_millis);
        ensure!(pauses.iter().zip(least).all(|(pause, least)| *pause >= least), "{}: {pauses:?}", attempts[0].uri);
        pauses.into_iter().min().context("there was no pause")
    }

    /// Waits until it admits that it cannot see this kind. Its probes must still pass.
    pub async fn is_blind_to(&self, kind: &str) -> Result<()> {
        self.controller.shows("watch_synced", &[("kind", kind)], 0.0).await?;
        for probe in ["/healthz", "/readyz"] {
            ensure!(self.controller.get(probe).await?.0 == 200, "{probe} fails");
        }
        Ok(())
    }

    /// Breaks the open watch of a resource, once there is one.
    pub async fn cut_watch(&self, resource: &str) -> Result<Instant> {
        eventually(&format!("a watch of {resource}"), async || {
            let now = Instant::now();
            ensure!(self.proxy.cut(|request| request.is("watch", resource)) > 0, "none is open");
            Ok(now)
        })
        .await
    }
}

pub fn writes_diagnosis(request: &Seen) -> bool {
    request.is_write() && request.resource == "volumediagnoses"
}
