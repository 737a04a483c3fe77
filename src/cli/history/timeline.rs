//! One incident, as plain text that is also Markdown.
//!
//! Stored sentences quote drivers and Events. They go into indented blocks, where Markdown takes nothing for markup.

use super::{
    query::MOST_NAMESPACES,
    record::{self, Record, State},
};
use crate::{
    api::{IncidentStatus, Resolution, TimelineEntry},
    cause::Outlook,
    cli::page::Page,
    text::{self, count},
    time::{Time, brief},
};
use anstyle::Style;
use serde_json::Value;

const BLOCK: &str = "    ";
/// The controller omits the entries that follow these.
const FIRST_ENTRIES: usize = 10;
/// Of any list. Well over what the controller writes of entries and workloads.
const MOST_SHOWN: usize = 100;

pub fn page(record: &Record, object: &Value, now: Time) -> String {
    let mut page = Page::default();
    page.line(format!("# Volume incident {}", record.name));
    page.line("");
    fact(&mut page, "Root", &record.root.to_string());
    fact(&mut page, "Cause", &causes(record, now));
    let (Some(status), Some(lasted)) = (record::status(object), record.lasted(now)) else {
        fact(&mut page, "Created", &utc(record.started));
        fact(&mut page, "State", &state(record.state, now));
        return page.0;
    };
    fact(&mut page, "Started", &utc(record.started));
    fact(&mut page, "State", &state(record.state, now));
    let so_far = if matches!(record.state, State::Open(_)) { " so far" } else { "" };
    fact(&mut page, "Duration", &format!("{}{so_far}", brief(lasted)));
    affected(&mut page, record);
    let summary = text::message(&status.summary);
    if !summary.is_empty() {
        heading(&mut page, "Summary");
        page.paragraph(BLOCK, Style::new(), &summary);
    }
    heading(&mut page, "Timeline (UTC)");
    entries(&mut page, &status);
    page.0
}

fn heading(page: &mut Page, title: &str) {
    page.0 += &format!("\n## {title}\n\n");
}

fn fact(page: &mut Page, label: &str, value: &str) {
    page.paragraph("- ", Style::new(), &format!("{label}: {value}"));
}

fn date_and_time(time: Time) -> String {
    time.timestamp().strftime("%Y-%m-%d %H:%M:%S").to_string()
}

fn utc(time: Time) -> String {
    date_and_time(time) + " UTC"
}

fn causes(record: &Record, now: Time) -> String {
    match &record.time_by_cause(now)[..] {
        [(latest, time), earlier @ ..] if !earlier.is_empty() => {
            let earlier = earlier.iter().map(|(cause, time)| format!("{cause} for {}", brief(*time)));
            format!("{latest} for {}; earlier {}", brief(*time), joined(earlier, false))
        }
        _ => record.cause.clone(),
    }
}

fn state(state: State, now: Time) -> String {
    match state {
        State::Open(outlook) => {
            let outlook = match outlook {
                Some(Outlook::NeedsAction) => "; waiting will not help",
                Some(Outlook::ClearsByItself) => "; it should clear by itself",
                Some(Outlook::Unknown) | None => "",
            };
            format!("Open as of {}{outlook}", utc(now))
        }
        State::Clearing(since) => format!("Open in case it comes back; nothing has been stuck since {}", utc(since)),
        State::Resolved(time, resolution) => {
            let how = match resolution {
                Some(Resolution::Recovered) => "; Recovered by itself or by hand",
                Some(Resolution::Repaired) => "; Repaired by an action of a policy",
                Some(Resolution::Removed) => "; Removed: what was stuck was deleted",
                None => "",
            };
            format!("Resolved at {}{how}", utc(time))
        }
        State::Unwritten => "Not known, since the controller has not yet written its status".into(),
        State::Unreadable => "Not known, since this version cannot read its status; -o yaml prints it as stored".into(),
    }
}

fn affected(page: &mut Page, record: &Record) {
    let objects = count(record.subjects.try_into().unwrap_or(usize::MAX), "object");
    fact(page, "Affected", &format!("{objects} stuck at its widest"));
    if !record.namespaces.is_empty() {
        fact(
            page,
            "Namespaces",
            &joined(record.namespaces.iter().cloned(), record.namespaces.len() >= MOST_NAMESPACES),
        );
    }
    if !record.workloads.is_empty() {
        page.line("- Workloads:");
        record.workloads.iter().take(MOST_SHOWN).for_each(|workload| page.line(format!("  - {workload}")));
        if record.has_more_workloads || record.workloads.len() > MOST_SHOWN {
            page.line("  - and more, not named");
        }
    }
}

fn joined(words: impl ExactSizeIterator<Item = String>, is_capped: bool) -> String {
    let more = match words.len().saturating_sub(MOST_SHOWN) {
        0 => String::new(),
        more => format!(" and {}{more} more", if is_capped { "at least " } else { "" }),
    };
    words.take(MOST_SHOWN).collect::<Vec<_>>().join(", ") + &more
}

fn entries(page: &mut Page, status: &IncidentStatus) {
    let (first, rest) = status.timeline.split_at(status.timeline.len().min(FIRST_ENTRIES));
    let (skipped, last) = rest.split_at(rest.len().saturating_sub(MOST_SHOWN));
    let omitted = u64::from(status.omitted_entries.unwrap_or(0)) + skipped.len() as u64;
    let width = first.iter().chain(last).map(|it| offset(it.time, status.started_at).len()).max().unwrap_or(0);
    let print = |page: &mut Page, entries: &[TimelineEntry]| {
        for entry in entries {
            let (time, offset) = (date_and_time(entry.time), offset(entry.time, status.started_at));
            page.paragraph(&format!("{BLOCK}{time}  {offset:>width$}  "), Style::new(), &text::message(&entry.message));
        }
    };
    print(page, first);
    match omitted {
        0 if first.is_empty() => page.line("No entries are recorded."),
        0 => {}
        1 => page.line(format!("{BLOCK}[1 entry is omitted here]")),
        _ => page.line(format!("{BLOCK}[{omitted} entries are omitted here]")),
    }
    print(page, last);
}

/// `+1:02:03`.
fn offset(time: Time, start: Time) -> String {
    let millis = time.millis_after(start);
    let seconds = millis.unsigned_abs() / 1000;
    format!("{}{}:{:02}:{:02}", if millis < 0 { '-' } else { '+' }, seconds / 3600, seconds / 60 % 60, seconds % 60)
}
