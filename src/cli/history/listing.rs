//! The list of incidents, and what it leaves out.

use super::{
    query::Filter,
    record::{Record, State},
    selection::Selection,
    table, totals,
};
use crate::{
    cli::page::{Page, RED, YELLOW},
    invocation::Spelled,
    kind::Kind,
    step::command,
    text::{self, count, place},
    time::{Time, brief},
};
use anstyle::Style;
use std::time::Duration;

/// `home` is --controller-namespace.
pub fn page(selection: &Selection, now: Time, home: Option<&str>) -> String {
    let (Selection { filter, shown, .. }, mut page) = (selection, Page::default());
    let home = home.unwrap_or("");
    let mut closing = asides(selection);
    if shown.is_empty() {
        page.paragraph("", Style::new(), &format!("No incident is recorded {}.", extent(filter)));
        closing.extend(selection.homes.is_empty().then(|| format!("None is stored{} at all.", place(home))));
        closing.push("Incidents are recorded only while the controller runs, and old ones are deleted.".into());
    } else {
        let open = shown.iter().filter(|it| matches!(it.state, State::Open(_) | State::Clearing(_))).count();
        page.paragraph(
            "",
            Style::new(),
            &format!("{} {}; {open} open.", count(shown.len(), "incident"), extent(filter)),
        );
        page.line("");
        let rows: Vec<_> = shown.iter().map(|record| row(record, now)).collect();
        table::print(
            &mut page,
            ["STARTED UTC", "LASTED", "STATE", "CAUSE", "ROOT", "STUCK", "NAME"],
            (4, Some(5)),
            &rows,
        );
        totals::time_lost(&mut page, shown, now);
        totals::recurring(&mut page, shown, filter, now);
    }
    page.line("");
    closing.iter().for_each(|sentence| page.paragraph("", Style::new(), sentence));
    let timeline = shown.first().and_then(|newest| match home {
        "" => command!("volume-doctor history {}", newest.name),
        _ => command!("volume-doctor history {} --controller-namespace {}", newest.name, home),
    });
    match timeline {
        Some(command) => page.line(format!("For a timeline: {command}")),
        None => page.line(format!("For what is stuck now: {}", Spelled("volume-doctor diagnose -A"))),
    }
    page.0
}

fn extent(Filter { namespace, target, since }: &Filter) -> String {
    match (target, &**namespace) {
        (Some(target), _) => format!("for {} {}{} in the last {since}", target.kind, target.name, place(namespace)),
        (None, "") => format!("in the last {since}"),
        (None, _) => format!("for namespace {namespace} in the last {since}"),
    }
}

fn row(record: &Record, now: Time) -> (Style, [String; 7]) {
    let style = match record.state {
        State::Open(_) => RED,
        State::Clearing(_) => YELLOW,
        _ => Style::new(),
    };
    let lasted = record.lasted(now);
    let cells = [
        record.started.timestamp().strftime("%b %d %H:%M").to_string(),
        lasted.map_or("?".into(), brief),
        record.state.word().into(),
        record.cause.clone(),
        record.root.brief(),
        lasted.map_or("?".into(), |_| record.subjects.to_string()),
        record.name.clone(),
    ];
    (style, cells)
}

/// What a reader would otherwise take to be absent, or misread.
pub fn asides(selection: &Selection) -> Vec<String> {
    let Selection { filter, shown, perhaps, elsewhere, older, older_elsewhere, homes, .. } = selection;
    let in_state = |state| shown.iter().filter(move |it| it.state == state).map(|it| &it.name);
    let unwritten = text::list(in_state(State::Unwritten));
    let unreadable = text::list(in_state(State::Unreadable).chain(&selection.unreadable));
    let outside = format!("outside namespace {}", filter.namespace);
    let mut asides = Vec::new();
    if *elsewhere > 0 {
        asides.push(format!("Not shown: {} {outside}. Add -A.", count(*elsewhere, "incident")));
    }
    if let Some(since) = reaching(older) {
        asides.push(format!("Not shown: {}. Use --since {since}.", count(older.len(), "older incident")));
    }
    if let Some(since) = reaching(older_elsewhere).filter(|_| asides.is_empty()) {
        let number = count(older_elsewhere.len(), "older incident");
        asides.push(format!("Not shown: {number} {outside}. Use -A --since {since}."));
    }
    if !perhaps.is_empty() {
        let names = text::list(perhaps);
        asides.push(format!("Not shown: {names}, which blocked more than is recorded by name, and perhaps this too."));
    }
    if !unwritten.is_empty() {
        asides.push(format!("The controller has not yet written the status of {unwritten}."));
    }
    if !unreadable.is_empty() {
        asides.push(format!("This version cannot read the status of {unreadable}; -o yaml prints it as stored."));
    }
    if homes.len() > 1 {
        let homes = text::list(homes);
        asides.push(format!("Namespaces {homes} each hold incidents; --controller-namespace reads only one."));
    }
    match filter.target.as_ref().filter(|_| shown.is_empty()) {
        Some(target) if !target.is_known && !selection.has_seen_kind => {
            asides.push(format!("No incident names anything of kind {}; check its spelling.", target.kind));
        }
        Some(target) if target.built_in().is_some_and(|kind| PARTS.contains(&kind)) => {
            asides
                .push("An incident names only its root and the workloads that it blocked, so try the workload.".into());
        }
        _ => {}
    }
    asides
}

/// Kinds that an incident seldom names, however stuck they were.
const PARTS: [Kind; 4] = [Kind::Pod, Kind::ReplicaSet, Kind::PersistentVolumeClaim, Kind::PersistentVolume];

/// A --since that takes in all of these ages, and still will in an hour.
fn reaching(ages: &[Duration]) -> Option<String> {
    ages.iter().max().map(|age| format!("{}d", (age.as_secs() + 3600).div_ceil(86_400)))
}
