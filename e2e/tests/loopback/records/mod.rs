//! VolumeIncidents, as the controller keeps them.

mod keeping;
mod life;

use anyhow::{Context, Result, ensure};
use e2e::controller::NAMESPACE;
use e2e::{Cluster, Group, Object, Scene, Suite, scenarios, standalone};
use serde_json::Value;

use crate::support::Watched;

const INCIDENT: &str = "VolumeIncident";
const QUICK: &str = "--resolve-after=3s";

pub fn register(suite: &mut Suite) {
    suite.add(
        Group::on(async || Watched::with(e2e::controller::ALL_ACTIONS, &["--resolve-after=10s"]).await).together(
            scenarios![
                life::a_dead_node_is_one_incident_and_another_fault_a_second,
                life::an_incident_follows_its_subject_to_another_cause,
                life::replaced_pods_stay_one_incident_that_ends_as_removed,
                life::a_repair_is_on_record_with_who_approved_it,
            ],
        ),
    );
    suite.add_each(standalone![
        keeping::an_incident_outlives_a_crash_and_a_change_of_leader,
        keeping::old_incidents_go_by_age_and_by_number,
        keeping::all_else_works_without_the_crd,
        keeping::refused_writes_of_incidents_hold_up_nothing,
    ]);
}

/// Those that touch a namespace.
async fn incidents_in(cluster: &Cluster, namespace: &str) -> Result<Vec<Value>> {
    let mut incidents = cluster.api.list(INCIDENT, NAMESPACE).await?;
    incidents.retain(|it| it.items("/status/affected/namespaces").iter().any(|touched| touched == namespace));
    Ok(incidents)
}

/// Waits for the workload's Event with this reason and phrase, under the UID by which `kubectl describe` looks for it.
async fn event_on(scene: &Scene<'_>, kind: &str, name: &str, reason: &str, phrase: &str) -> Result<Value> {
    let workload = scene.api.get(kind, &scene.name, name).await?;
    scene
        .eventually(&format!("{reason} on {kind} {name}"), async || {
            let mut events = scene.api.list("Event", &scene.name).await?;
            events.retain(|it| it["reason"] == reason && it["involvedObject"]["uid"] == workload["metadata"]["uid"]);
            events.retain(|it| it.text("/message").contains(phrase));
            ensure!(events.len() < 2, "there are several: {events:#?}");
            events.pop().context("there is none")
        })
        .await
}

/// The lines that a controller has logged about an incident.
fn logged(controller: &e2e::Controller, incident: &str) -> Vec<Value> {
    let log = controller.process.log();
    log.lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|it| it["incident"] == incident)
        .collect()
}

fn messages(lines: &[Value]) -> Vec<&str> {
    lines.iter().map(|line| line.text("/message")).collect()
}

fn is_resolved(incident: &Value) -> bool {
    incident["status"]["state"] == "Resolved"
}

fn tells(incident: &Value, phrase: &str) -> bool {
    messages(incident.items("/status/timeline")).iter().any(|message| message.contains(phrase))
}
