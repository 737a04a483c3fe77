//! Each fault is one incident, and each diagnosis names its own.

use std::collections::BTreeSet;

use anyhow::Result;
use e2e::controller::NAMESPACE;
use e2e::{Cluster, Object};
use jiff::Timestamp;
use serde_json::Value;

use super::answer::Answer;
use crate::plan::{Plan, Victim};
use crate::truth::{Truth, subject};

/// A diagnosis with the first cause may be part of an incident with the second, since one fix ends both.
const FOLLOWS_FROM: [(&str, &str); 2] =
    [("DeletionBlocked", "ClaimTerminating"), ("DataSourceNotReady", "SnapshotFailed")];

pub async fn check(cluster: &Cluster, plan: &Plan, truth: &Truth<'_>, built: Timestamp) -> Result<Vec<String>> {
    let (published, incidents) =
        tokio::try_join!(Answer::published(cluster), cluster.api.list("VolumeIncident", NAMESPACE))?;
    let (mut failures, mut named) = (Vec::new(), BTreeSet::new());
    for (subject, diagnosis) in published.by_subject() {
        let status = &diagnosis["status"];
        let is_its_own = |incident: &&Value| {
            let causes = (status.text("/cause"), incident.text("/status/cause"));
            incident["metadata"]["name"] == status["incident"]
                && is_live(incident)
                && incident["spec"]["root"] == status["root"]
                && (causes.0 == causes.1 || FOLLOWS_FROM.contains(&causes))
        };
        match incidents.iter().find(is_its_own) {
            Some(incident) => _ = named.insert(incident.name()),
            None => failures.push(format!("{subject}: no open incident {} has its cause and root", status["incident"])),
        }
    }
    for incident in incidents.iter().filter(|it| is_live(it) && !named.contains(it.name())) {
        failures.push(format!("no diagnosis names the open incident {}", described(incident)));
    }
    for victim in &plan.victims {
        // Those that are over count too: one fault must not leave a trail of records as it unfolds.
        let own: Vec<_> = incidents.iter().filter(|it| concerns(it, victim, truth, &published, built)).collect();
        // A Pod is in one incident at a time, so a fault behind another need not have one yet.
        if !(1..=victim.hits.len()).contains(&own.len()) {
            let (name, faults) = (&victim.app.name, victim.hits.len());
            let seen = own.into_iter().map(described).collect::<Vec<_>>().join("; ");
            failures.push(format!("{name}: expected one incident for each of its {faults} faults, saw: {seen}"));
        }
    }
    Ok(failures)
}

fn is_live(incident: &Value) -> bool {
    incident["status"]["state"] == "Open" && incident["status"]["clearing"].is_null()
}

fn concerns(incident: &Value, victim: &Victim, truth: &Truth, published: &Answer, built: Timestamp) -> bool {
    let is_victims = |subject: &str| truth.0.get(subject).is_some_and(|stuck| std::ptr::eq(stuck.victim, victim));
    let is_listed = incident.items("/status/affected/workloads").iter().any(|it| {
        it["name"] == victim.app.name || is_victims(&subject(it.text("/kind"), it.text("/namespace"), it.text("/name")))
    });
    let mut diagnoses = published.by_subject().filter(|(subject, _)| is_victims(subject));
    // With so short a --stuck-after, a Pod that starts before its driver has an incident too.
    let is_of_set_up = incident.text("/status/startedAt").parse().is_ok_and(|started: Timestamp| started < built);
    is_listed && !is_of_set_up
        || diagnoses.any(|(_, diagnosis)| diagnosis["status"]["incident"] == incident["metadata"]["name"])
}

fn described(incident: &Value) -> String {
    let (root, over) = (&incident["spec"]["root"], if is_live(incident) { "" } else { ", over" });
    let blocked: Vec<_> = incident.items("/status/affected/workloads").iter().map(|it| it.text("/kind")).collect();
    let cause = incident.text("/status/cause");
    format!("{cause} at {} {} (blocks {}{over})", root.text("/kind"), root.text("/name"), blocked.join(", "))
}
