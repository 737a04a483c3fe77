//! Lays out all that is stuck: a few incidents in full, or else a table, the worst in full and the next briefly.

use super::{
    explain,
    grouping::{self, Entry, Group, Toll},
    page::*,
    rerun::Rerun,
    table::{self, MOST_ROWS},
};
use crate::{cause::Outlook, invocation::Spelled, text, time::Time, walk::Verdict};
use anstyle::Style;
use std::cmp::Reverse;

/// With more incidents than this, the output opens with a table.
const MOST_WITHOUT_TABLE: usize = 3;

#[derive(Clone, Default)]
pub struct Layout {
    /// Every incident in full, however many there are.
    pub is_full: bool,
    pub rerun: Rerun,
}

/// `stuck` counts the entries and any that were printed before.
pub fn text(entries: &[Entry], stuck: usize, layout: &Layout, now: Time) -> String {
    let (mut groups, mut page) = (grouping::by_incident(entries), Page::default());
    if groups.len() > MOST_WITHOUT_TABLE {
        grouping::sort_worst_first(&mut groups);
        let is_all = entries.len() == stuck;
        let which = if is_all { "" } else { " are new or have changed" };
        page.line(paint(BOLD, format!("{} incidents{which}, worst first.", groups.len())));
        page.line("");
        table::draw(&mut page, &groups, now);
        page.line("");
        details(&mut page, &groups, layout, now);
        if is_all {
            page.paragraph("", BOLD, &where_to_start(groups[0].first.verdict));
        }
    } else {
        groups.sort_by_key(|it| (it.first.verdict.main.outlook == Outlook::ClearsByItself, Reverse(it.alike.len())));
        groups.iter().for_each(|group| page.in_full("", group, now));
    }
    let cause = if let [only] = &groups[..] { only.first.verdict.cause().code() } else { "CAUSE" };
    let count = text::count(stuck, "object");
    page.line(paint(DIM, format!("{count} stuck. More: {} {cause}", explain::COMMAND)));
    page.0
}

fn details(page: &mut Page, groups: &[Group], layout: &Layout, now: Time) {
    let shown = if layout.is_full { groups.len() } else { MOST_ROWS };
    for (group, number) in groups.iter().take(shown).zip(1..) {
        match number == 1 || layout.is_full {
            true => page.in_full(&format!("{number}. "), group, now),
            false => {
                page.briefly(&format!("{number}. "), group, layout.rerun.command(&group.first.verdict.subject), now)
            }
        }
    }
    let mut say = |text: &str| page.paragraph("", Style::new(), text);
    let folded: Vec<_> = groups.iter().skip(shown).collect();
    if !folded.is_empty() {
        say(&format!("Only in the table's + rows: {}.", text::count(folded.len(), "more incident")));
    }
    if Toll::of(&folded).awaits_approval {
        say(&format!("Plans await approval there too: {}", Spelled("kubectl get volumediagnoses -A")));
    }
    if !layout.is_full {
        let pipe = if layout.rerun.reads_pipe() { " Give it the same input again." } else { "" };
        say(&format!("The command under an incident shows it in full, and --full shows them all.{pipe}"));
    }
}

/// The table's answer once more, since a terminal is left showing the end.
fn where_to_start(worst: &Verdict) -> String {
    match worst.main.outlook {
        Outlook::ClearsByItself => "Each of these should clear by itself.".into(),
        _ => format!("Start with 1: {} at {}.", worst.incident().cause, table::root(&worst.main.root)),
    }
}

#[cfg(test)]
mod tests;
