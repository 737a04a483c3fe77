//! The series of each open incident, which the alerts run on.

use super::metrics::{opts, register};
use crate::{
    incidents::{Journal, Record},
    kind::Kind,
    text,
    wording::Root,
};
use prometheus::{IntGaugeVec, Registry, Result};
use std::collections::HashSet;

/// Prometheus can be set to refuse a whole scrape for one long label.
const LONGEST_TEXT: usize = 500;

pub fn add(registry: &Registry, journal: &Journal) -> Result<()> {
    let gauge = |name, help, labels: &[&str]| register(registry, IntGaugeVec::new(opts(name, help), labels));
    let labels = ["incident", "cause", "outlook", "root"];
    let since = gauge("incident_since_timestamp_seconds", "When an open incident began.", &labels)?;
    let labels = ["incident", "kind", "namespace", "workload", "node", "driver", "scope"];
    let subjects = gauge("incident_subjects", "What is stuck now in an open incident.", &labels)?;
    let info = gauge("incident_info", "Always 1, for an open incident.", &["incident", "summary", "step"])?;
    for (name, record) in journal.records().iter().filter(|(_, record)| record.is_open()) {
        let Record { incident, status, .. } = &**record;
        let outlook = status.outlook.map_or("", |outlook| outlook.code());
        since
            .with_label_values(&[name, &*status.cause, outlook, &incident.root.path()])
            .set(status.started_at.seconds());
        info.with_label_values(&[&**name, &text::shorten(&status.summary, LONGEST_TEXT), &first_step(record)]).set(1);

        let Some(workload) = leading_workload(journal, record) else { continue };
        let (namespace, workload) = (&*workload.key.namespace, format!("{}/{}", workload.kind, workload.key.name));
        let node = if incident.root.is(Kind::Node) { &*incident.root.key.name } else { "" };
        let scope = status.affected.scope.map(|scope| scope.code().to_lowercase()).unwrap_or_default();
        let scope = if record.is_catch_all() { "cluster" } else { &scope };
        for sighting in journal.sightings(record) {
            let kind = sighting.subject.kind.name();
            subjects.with_label_values(&[name, kind, namespace, &workload, node, &sighting.driver, scope]).inc();
        }
    }
    Ok(())
}

/// The first of its workloads that is still stuck. An attachment or a claim stands in only where no Pod is.
fn leading_workload(journal: &Journal, record: &Record) -> Option<Root> {
    let first = journal.sightings(record).min_by_key(|it| it.subject.kind != Kind::Pod)?;
    let alike = journal.sightings(record).filter(|it| it.subject.kind == first.subject.kind);
    let stuck: HashSet<&Root> = alike.map(|it| &it.workload).collect();
    let listed = record.status.affected.workloads.iter().map(Root::of).find(|it| stuck.contains(it));
    Some(listed.unwrap_or_else(|| first.workload.clone()))
}

/// A command that does not fit is left out: half of one is worse than none.
fn first_step(record: &Record) -> String {
    let Some(step) = &record.status.first_step else { return String::new() };
    let description = format!("{}{}", step.risk.mark(), text::shorten(&step.description, LONGEST_TEXT));
    match step.command.as_ref().filter(|command| command.len() <= LONGEST_TEXT) {
        Some(command) => format!("{description} Run: {command}"),
        None => description,
    }
}
