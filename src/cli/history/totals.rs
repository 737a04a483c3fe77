//! What a list of incidents adds up to.

use super::{
    query::Filter,
    record::{Object, Record},
    table,
};
use crate::{
    cli::page::Page,
    time::{Time, brief},
};
use anstyle::Style;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

const MOST_WORKLOADS: usize = 10;

pub fn time_lost(page: &mut Page, records: &[Record], now: Time) {
    let mut causes = BTreeMap::<&str, (Duration, usize)>::new();
    for (cause, share) in records.iter().flat_map(|record| record.time_by_cause(now)) {
        let (time, incidents) = causes.entry(cause).or_default();
        (*time, *incidents) = (time.saturating_add(share), *incidents + 1);
    }
    let mut causes = Vec::from_iter(causes);
    causes.sort_by_key(|(_, total)| Reverse(*total));
    let row = |(cause, (time, incidents)): (&str, (Duration, usize))| {
        (Style::new(), [cause.into(), brief(time), incidents.to_string()])
    };
    let rows: Vec<_> = causes.into_iter().map(row).collect();
    if !rows.is_empty() {
        page.line("");
        table::print(page, ["CAUSE", "TIME LOST", "INCIDENTS"], (0, None), &rows);
    }
}

pub fn recurring(page: &mut Page, records: &[Record], filter: &Filter, now: Time) {
    let mut workloads = BTreeMap::<&Object, Vec<&Record>>::new();
    for record in records {
        for workload in BTreeSet::from_iter(&record.workloads).into_iter().filter(|it| filter.includes(&it.namespace)) {
            workloads.entry(workload).or_default().push(record);
        }
    }
    let mut workloads: Vec<_> = workloads.into_iter().filter(|(_, incidents)| incidents.len() > 1).collect();
    if workloads.is_empty() {
        return;
    }
    workloads.sort_by_key(|(_, incidents)| Reverse(incidents.len()));
    let row = |(workload, incidents): &(&Object, Vec<&Record>)| {
        let time = incidents.iter().filter_map(|it| it.lasted(now)).fold(Duration::ZERO, Duration::saturating_add);
        (Style::new(), [workload.brief(), incidents.len().to_string(), brief(time), commonest_cause(incidents)])
    };
    let rows: Vec<_> = workloads.iter().take(MOST_WORKLOADS).map(row).collect();
    page.line("");
    table::print(page, ["WORKLOAD THAT CAME BACK", "INCIDENTS", "THEY LASTED", "COMMONEST CAUSE"], (0, None), &rows);
    if workloads.len() > rows.len() {
        page.line(format!("and {} more", workloads.len() - rows.len()));
    }
    if records.iter().any(|record| record.has_more_workloads) {
        page.line("These are the least counts: a wide incident names only its first workloads.");
    }
}

fn commonest_cause(incidents: &[&Record]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    incidents.iter().for_each(|record| *counts.entry(&record.cause).or_default() += 1);
    let commonest = counts.into_iter().min_by_key(|(_, times)| Reverse(*times));
    commonest.map(|(cause, times)| format!("{cause} ({times} of {})", incidents.len())).unwrap_or_default()
}
