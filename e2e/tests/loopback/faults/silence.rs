//! Watches that stay open and deliver nothing, and the quiet that looks the same.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use e2e::Cluster;
use e2e::proxy::{Seen, Verdict};
use e2e::wait::{PATIENCE, within};

use super::lab::{Lab, claimless};
use super::replica::Replica;

const PERIOD: Duration = Duration::from_secs(30);

fn watches_pods(request: &Seen) -> bool {
    request.is("watch", "pods")
}

/// A watch takes over a minute to be overdue, which on a loaded machine is too close to the patience of one wait.
async fn until_replaced(replica: &Replica, since: Instant, matches: impl Fn(&Seen) -> bool) -> Result<()> {
    within(2 * PATIENCE, "the watch to be replaced", async || {
        ensure!(replica.sent(since, &matches).len() >= 2, "it is not:\n{}", replica.controller.process.log_tail());
        Ok(())
    })
    .await
}

fn did_not_list_again(replica: &Replica, since: Instant) -> Result<()> {
    let lists = replica.sent(since, |request| request.is("list", "pods"));
    ensure!(lists.is_empty(), "it had no need to list again: {lists:?}\n{}", replica.controller.process.log_tail());
    Ok(())
}

/// As when a load balancer forgets the connection, and then the next one.
pub async fn one_watch_is_held_back(cluster: &Cluster) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, "silent").await?;
    let since = replica.answer(watches_pods, Verdict::HoldBody);
    replica.cut_watch("pods").await?;
    claimless(&lab.scene, "new").await?;
    until_replaced(&replica, since, watches_pods).await?;
    replica.is_blind_to("Pod").await?;
    replica.controller.logs("the watch fell silent").await?;

    // That the next one opens is no reason to believe it.
    replica.proxy.pass_all();
    let is_believed = replica.controller.metric("watch_synced", &[("kind", "Pod")]).await? == Some(1.0);
    ensure!(!is_believed || replica.sent(since, watches_pods).len() > 2, "it believes a watch that is held back");
    lab.converged(&["new"]).await?;
    replica.controller.shows("watch_synced", &[("kind", "Pod")], 1.0).await?;
    did_not_list_again(&replica, since)
}

/// Every watch gets its headers, and then nothing in time.
pub async fn a_proxy_buffers(cluster: &Cluster, name: &str, verdict: Verdict) -> Result<()> {
    let (lab, replica) = Lab::watched(cluster, name).await?;
    let since = replica.answer(|request| request.streams, verdict);
    replica.proxy.cut(|request| request.streams);
    replica.controller.logs("Turn off response buffering").await?;
    replica.controller.shows("watch_synced", &[], 0.0).await?;

    let blind = Instant::now();
    lab.move_on().await?;
    replica.requests(blind, 2, |request| request.streams).await?;
    ensure!(replica.controller.metric("watch_synced", &[]).await? == Some(0.0), "it believes a watch again");
    replica.proxy.pass_all();
    lab.converged(&["passing", "new"]).await?;
    replica.controller.shows("watch_synced", &[("kind", "Pod")], 1.0).await?;
    did_not_list_again(&replica, since)
}

/// Nothing happens in it, while the cluster's revision moves on. Its Events get no bookmarks.
pub async fn a_quiet_namespace_is_no_fault(cluster: &Cluster) -> Result<()> {
    let lab = Lab::new(cluster, "quiet").await?;
    let start = Instant::now();
    let replica = lab.replica(&[]).await?;
    lab.settle().await?;
    let settled = Instant::now();
    for kind in ["events", "pods", "storageclasses"] {
        until_replaced(&replica, start, |request| request.is("watch", kind)).await?;
    }
    let log = replica.controller.process.log();
    ensure!(!log.contains("the watch works again") && !log.contains("WARN"), "a watch was down:\n{log}");
    let lists = replica.sent(settled, |request| request.verb == "list");
    ensure!(lists.is_empty(), "it listed again: {lists:#?}");
    // In any 30 s: three rounds of up to three reads, and two to try a watch.
    let (checks, periods) = (replica.sent(start, |it| it.verb == "check"), start.elapsed().div_duration_f64(PERIOD));
    ensure!((1..=11 * periods.ceil() as usize).contains(&checks.len()), "it made these checks: {checks:#?}");
    lab.converged(&[]).await
}
