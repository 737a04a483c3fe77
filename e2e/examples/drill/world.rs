//! One world, from an empty control plane to the checks.

use anyhow::Result;
use e2e::cluster::Options;
use e2e::controller::ALL_ACTIONS;
use e2e::{Cluster, Controller};
use futures::future::try_join_all;
use jiff::Timestamp;

use crate::checks::{self, Outcome, STUCK_AFTER};
use crate::drivers::{Sidecars, SnapshotApi, Snapshotter};
use crate::plan::Plan;
use crate::{pod_collector, setup, stage};

/// With these, a dead node's Pods are evicted in two seconds instead of five minutes.
const API_SERVER_FLAGS: &[&str] = &["--default-unreachable-toleration-seconds=1"];
const CONTROLLER_MANAGER_FLAGS: &[&str] = &["--node-monitor-period=500ms", "--node-eviction-rate=100"];

pub async fn run(plan: &Plan) -> Result<Outcome> {
    let api_server_flags = API_SERVER_FLAGS.iter().map(|&flag| flag.into()).collect();
    let options = Options { api_server_flags, ..Options::default() };
    let cluster = &Cluster::start_tuned(options, CONTROLLER_MANAGER_FLAGS).await?;
    let layout = &plan.layout;
    let sidecars = &Sidecars::new(cluster, &layout.installations, &layout.zones[0]);
    let drill = async {
        let _controller = build(cluster, sidecars, plan).await?;
        let built = next_second().await?;
        try_join_all(plan.victims.iter().map(|victim| stage::block(cluster, sidecars, layout, victim))).await?;
        setup::until_ready(cluster, &layout.apps).await?;
        checks::run(cluster, plan, built).await
    };
    tokio::select! {
        outcome = drill => outcome,
        never = sidecars.play() => match never {},
        never = pod_collector::play(cluster) => match never {},
    }
}

async fn build(cluster: &Cluster, sidecars: &Sidecars<'_>, plan: &Plan) -> Result<Controller> {
    let build = setup::build(cluster, sidecars, &plan.layout, &plan.victims);
    match plan.layout.snapshot_api {
        SnapshotApi::Absent => {}
        SnapshotApi::Present => Snapshotter::add_crds(cluster).await?,
        SnapshotApi::AddedLater => {
            let controller = start_controller(cluster).await?;
            Snapshotter::add_crds(cluster).await?;
            return build.await.map(|()| controller);
        }
    }
    Ok(tokio::try_join!(start_controller(cluster), build)?.0)
}

/// Waits for it. Stored times are whole seconds, and this one parts the set-up from the faults.
async fn next_second() -> Result<Timestamp> {
    let now = Timestamp::now();
    let next = Timestamp::from_second(now.as_second() + 1)?;
    tokio::time::sleep(next.duration_since(now).unsigned_abs()).await;
    Ok(next)
}

async fn start_controller(cluster: &Cluster) -> Result<Controller> {
    cluster.install(ALL_ACTIONS).await?;
    Controller::start(cluster, &[STUCK_AFTER]).await
}
