//! The table that opens the output for many incidents. However many there are, it takes half a screen at most.

use super::{
    grouping::{Group, Toll},
    page::*,
};
use crate::{
    cause::{Cause, Outlook},
    kind::Kind,
    text,
    time::{Time, brief},
    wording::Root,
};

/// The incidents that get a row each. The rest are folded by cause.
pub const MOST_ROWS: usize = 10;
const MOST_FOLDED_ROWS: usize = 5;
const HEADER: [&str; 6] = ["#", "CAUSE", "ROOT", "STUCK", "SINCE", "WILL CLEAR"];
const ROOT: usize = 2;

type Row = ([String; 6], anstyle::Style);

/// The groups come worst first.
pub fn draw(page: &mut Page, groups: &[Group], now: Time) {
    let numbered = groups.iter().take(MOST_ROWS).zip(1..).map(|(group, number): (_, usize)| {
        let verdict = group.first.verdict;
        row([number.to_string(), verdict.incident().cause.to_string(), root(&verdict.main.root)], &[group], now)
    });
    let rest = folded(groups.get(MOST_ROWS..).unwrap_or_default(), now);
    let rows: Vec<Row> = [(HEADER.map(String::from), DIM)].into_iter().chain(numbered).chain(rest).collect();
    let widest = |column: usize| rows.iter().map(|(cells, _)| cells[column].chars().count()).max().unwrap_or(0);
    let mut widths: [usize; 6] = std::array::from_fn(widest);
    let taken = widths.iter().map(|width| width + 2).sum::<usize>() - 2 - widths[ROOT];
    widths[ROOT] = widths[ROOT].min(WIDTH.saturating_sub(taken));
    for ([number, cause, root, stuck, since, clears], style) in &rows {
        let root = clipped(root, widths[ROOT]);
        let cells = [number, cause, &root, stuck, since].into_iter().zip(widths);
        let start: String = cells.map(|(cell, width)| format!("{cell:width$}  ")).collect();
        page.line(if *style == DIM { paint(DIM, start + clears) } else { start + &paint(*style, clears) });
    }
    if Toll::of(&Vec::from_iter(groups)).awaits_approval {
        page.line(paint(YELLOW, "* A plan awaits approval."));
    }
}

fn folded(groups: &[Group], now: Time) -> Vec<Row> {
    let mut causes: Vec<(Cause, Vec<&Group>)> = Vec::new();
    for group in groups {
        let cause = group.first.verdict.incident().cause;
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, members)) => members.push(group),
            None => causes.push((cause, vec![group])),
        }
    }
    let fold = |cause: String, members: &[&Group]| {
        let roots = match members {
            [only] => root(&only.first.verdict.main.root),
            _ => format!("{} more incidents", members.len()),
        };
        row(["+".into(), cause, roots], members, now)
    };
    let rest = if causes.len() > MOST_FOLDED_ROWS { causes.split_off(MOST_FOLDED_ROWS - 1) } else { Vec::new() };
    let members: Vec<&Group> = rest.iter().flat_map(|(_, members)| members).copied().collect();
    let last = (!rest.is_empty()).then(|| fold(format!("{} other causes", rest.len()), &members));
    causes.iter().map(|(cause, members)| fold(cause.to_string(), members)).chain(last).collect()
}

fn row([number, cause, root]: [String; 3], groups: &[&Group], now: Time) -> Row {
    let toll = Toll::of(groups);
    let stuck = match (toll.pods, toll.others) {
        (pods, 0) => text::count(pods, "Pod"),
        (0, others) => text::count(others, noun(groups)),
        (pods, others) => format!("{} +{others}", text::count(pods, "Pod")),
    };
    let since = toll.since.map_or("?".into(), |since| brief(now.since(since)));
    let is_mixed = groups.iter().any(|group| group.first.verdict.main.outlook != toll.outlook);
    let (style, clears) = match (toll.outlook, toll.expected_by) {
        (Outlook::NeedsAction, _) => (RED, if is_mixed { "not all" } else { "no" }.into()),
        (Outlook::Unknown, _) => (YELLOW, "not known".into()),
        (Outlook::ClearsByItself, Some(by)) => (GREEN, format!("within {}", brief(by.since(now)))),
        (Outlook::ClearsByItself, None) => (GREEN, "yes".into()),
    };
    let clears = clears + if toll.awaits_approval { " *" } else { "" };
    ([number, cause, root, stuck, since, clears], style)
}

fn noun(groups: &[&Group]) -> &'static str {
    let mut kinds = groups.iter().flat_map(|group| group.entries()).map(|entry| entry.verdict.subject.kind);
    match kinds.next().filter(|first| kinds.all(|kind| kind == *first)) {
        Some(Kind::PersistentVolumeClaim) => "claim",
        Some(Kind::PersistentVolume) => "PV",
        Some(Kind::VolumeAttachment) => "attachment",
        Some(Kind::VolumeSnapshot) => "snapshot",
        Some(Kind::StatefulSet) => "StatefulSet",
        _ => "object",
    }
}

pub fn root(root: &Root) -> String {
    match Kind::identify(&root.kind, None) {
        Some(Kind::PersistentVolumeClaim) => format!("claim {}", root.key),
        Some(Kind::PersistentVolume) => format!("PV {}", root.key),
        _ => format!("{} {}", root.kind, root.key),
    }
}

/// Keeps both ends, since the names of one workload's claims differ only in their last characters.
fn clipped(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return text.into();
    }
    let tail = width / 3;
    text.chars().take(width.saturating_sub(tail + 1)).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}
