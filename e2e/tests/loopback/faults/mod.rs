//! The controller stays right through faults. After each, its diagnoses converge to what a fresh `diagnose` says, it
//! has deleted or invented none meanwhile, and its retries have backed off.

mod clocks;
mod cluster_wide;
mod election;
mod lab;
mod overload;
mod replica;
mod restores;
mod shared;
mod silence;
mod tenants;
mod watches;
mod writes;

use e2e::proxy::Verdict;
use e2e::{Group, Suite, scenarios, standalone};

use crate::support::installed;
use shared::Shared;

pub fn register(suite: &mut Suite) {
    // These resume a watch after more than a minute. Among others' changes to Pods, the server may let it expire.
    suite.add(Group::on(async || installed(&[]).await).together(scenarios![
        silence::one_watch_is_held_back,
        silence::a_proxy_buffers("holding", Verdict::HoldBody),
        silence::a_proxy_buffers("flushing", Verdict::FlushAtEnd),
    ]));
    // Each has its own namespace, controller and proxy.
    suite.add(Group::on(async || installed(&[]).await).together(scenarios![
        silence::a_quiet_namespace_is_no_fault,
        watches::a_hanging_list_is_given_up,
        watches::an_outage("hang", Verdict::Hang),
        watches::an_outage("cut-off", Verdict::Disconnect),
        watches::an_outage("error", Verdict::Status(500)),
        watches::an_outage("busy", Verdict::Throttle { seconds: 2 }),
        watches::objects_go_while_the_watches_expire,
        watches::a_relist_breaks_halfway,
        watches::an_object_cannot_be_decoded,
        overload::events_are_forbidden,
        writes::writes_fail_in_every_way,
        writes::the_controller_is_killed_and_paused,
        clocks::other_clocks_are_an_hour_off("behind", -1),
        clocks::other_clocks_are_an_hour_off("ahead", 1),
    ]));
    suite.add(
        Group::on(Shared::start)
            .together(scenarios![
                tenants::a_namespace_is_terminating,
                tenants::a_quota_rejects_diagnoses,
                tenants::an_admission_webhook_rejects_statuses,
                tenants::a_user_edits_and_deletes_a_diagnosis,
                tenants::a_pod_is_replaced_under_its_name,
                tenants::names_and_messages_are_as_long_as_can_be,
            ])
            .check(scenarios![tenants::a_bystander_was_left_alone])
            .in_turn(scenarios![
                cluster_wide::no_action_runs_on_stale_data,
                cluster_wide::a_permission_is_withdrawn,
                cluster_wide::the_crd_is_reinstalled,
                cluster_wide::the_api_server_restarts
            ]),
    );
    suite.add_each(standalone![
        overload::a_backlog_delays_neither_the_metrics_nor_a_new_fault,
        overload::a_flood_of_events_costs_no_cause
    ]);
    suite.add(Group::on(restores::bare_cluster).in_turn(scenarios![
        restores::a_restart_alone_is_no_restore,
        restores::the_api_server_is_restarted,
        restores::the_old_revision_is_passed_unseen,
        restores::the_api_server_runs_on,
        restores::the_old_revision_is_passed_and_no_watch_breaks,
    ]));
    // Each has its own namespace and Lease.
    suite.add(Group::on(async || installed(&[]).await).together(scenarios![
        election::one_replica_takes_over_and_rewrites_nothing,
        election::a_leader_that_cannot_renew_stops_first,
        election::a_leader_paused_past_its_lease_writes_no_more,
        election::a_holders_clock_is_not_trusted,
        election::a_replica_leads_only_once_synced_and_overwrites_no_holder,
    ]));
}
