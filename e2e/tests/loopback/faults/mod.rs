//! The controller stays right through faults. After each, its diagnoses converge to what a fresh `diagnose` says, it
//! has deleted or invented none meanwhile, and its retries have backed off.

mod clocks;
mod cluster_wide;
mod election;
mod lab;
mod replica;
mod tenants;
mod watches;
mod writes;

use anyhow::Result;
use e2e::controller::ALL_ACTIONS;
use e2e::proxy::Verdict;
use e2e::{Cluster, together};

use lab::Lab;
use replica::Replica;

/// Each scenario has its own namespace, controller and proxy.
#[tokio::test(flavor = "multi_thread")]
async fn broken_connections_lose_and_invent_nothing() -> Result<()> {
    let cluster = &Cluster::start().await?;
    cluster.install(&[]).await?;
    together!(
        watches::a_silent_watch_is_replaced(cluster),
        watches::a_hanging_list_is_given_up(cluster),
        watches::an_outage(cluster, "hang", Verdict::Hang),
        watches::an_outage(cluster, "cut-off", Verdict::Disconnect),
        watches::an_outage(cluster, "error", Verdict::Status(500)),
        watches::an_outage(cluster, "busy", Verdict::Throttle { seconds: 2 }),
        watches::objects_go_while_the_watches_expire(cluster),
        watches::a_relist_breaks_halfway(cluster),
        watches::an_object_cannot_be_decoded(cluster),
        writes::writes_fail_in_every_way(cluster),
        writes::the_controller_is_killed_and_paused(cluster),
        clocks::other_clocks_are_an_hour_off(cluster, "behind", -1),
        clocks::other_clocks_are_an_hour_off(cluster, "ahead", 1),
    )
    .await
}

/// One controller watches the whole cluster.
#[tokio::test(flavor = "multi_thread")]
async fn what_people_do_to_a_cluster_loses_and_invents_nothing() -> Result<()> {
    let cluster = &Cluster::start().await?;
    cluster.install(ALL_ACTIONS).await?;
    let lab = Lab::new(cluster, "lab").await?;
    let replica = Replica::start(cluster, &[]).await?;
    lab.settle().await?;
    together!(
        tenants::a_namespace_is_terminating(cluster),
        tenants::a_quota_rejects_diagnoses(cluster, &replica),
        tenants::an_admission_webhook_rejects_statuses(cluster),
        tenants::a_user_edits_and_deletes_a_diagnosis(cluster),
        tenants::a_pod_is_replaced_under_its_name(cluster),
        tenants::names_and_messages_are_as_long_as_can_be(cluster),
    )
    .await?;
    lab.converged(&[]).await?;
    cluster_wide::no_action_runs_on_stale_data(cluster, &replica).await?;
    cluster_wide::a_permission_is_withdrawn(&lab, &replica).await?;
    cluster_wide::the_crd_is_reinstalled(&lab, &replica).await?;
    drop(replica);
    cluster_wide::the_api_server_restarts(&lab).await
}

/// Each scenario has its own namespace and Lease.
#[tokio::test(flavor = "multi_thread")]
async fn one_replica_leads_at_a_time() -> Result<()> {
    let cluster = &Cluster::start().await?;
    cluster.install(&[]).await?;
    together!(
        election::a_takeover_rewrites_nothing(cluster),
        election::a_leader_that_cannot_renew_stops_first(cluster),
        election::a_leader_paused_past_its_lease_writes_no_more(cluster),
        election::a_holders_clock_is_not_trusted(cluster),
        election::a_replica_leads_only_once_synced_and_overwrites_no_holder(cluster),
    )
    .await
}
