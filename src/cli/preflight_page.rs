//! A forecast for the terminal: the answer, each workload at risk with what to do first, and what was not judged.

use super::page::*;
use crate::{
    api::Finding,
    cause::{Cause, Confidence, Stage},
    grouped::grouped,
    model::Name,
    preflight::Forecast,
    text,
    walk::Verdict,
};
use anstyle::Style;
use std::collections::{BTreeSet, HashSet};

/// Beyond so many entries, only the first of each cause has its evidence and steps.
const MOST_IN_FULL: usize = 5;
const MOST_ENTRIES: usize = 20;

const LIMITS: &str = "Free CPU and memory, disruption budgets and Pods without volumes were not judged. An autoscaler \
    may add nodes that are not there yet.";

/// What is worth knowing beside the findings.
pub fn asides(forecast: &Forecast) -> impl Iterator<Item = String> {
    forecast.remarks.sentences().chain([LIMITS.to_owned()])
}

pub fn render(nodes: &BTreeSet<Name>, forecast: &Forecast) -> String {
    let (mut page, entries) = (Page::default(), by_workload(&forecast.verdicts));
    let (style, answer) = answer(nodes, forecast);
    page.paragraph("", style, &answer);
    page.line("");
    let (mut explained, mut left_out) = (HashSet::new(), 0);
    for (number, entry) in entries.iter().enumerate() {
        let is_new = explained.insert(entry[0].cause());
        match is_new || number < MOST_ENTRIES {
            true => write_entry(&mut page, entry, is_new || entries.len() <= MOST_IN_FULL),
            false => left_out += entry.len(),
        }
    }
    if entries.len() > MOST_IN_FULL {
        let more = if left_out > 0 { format!("And {}. ", text::count(left_out, "more Pod")) } else { String::new() };
        page.paragraph("", Style::new(), &format!("{more}-o yaml has the evidence and steps for each Pod."));
        page.line("");
    }
    for remark in forecast.remarks.sentences() {
        page.paragraph("", Style::new(), &remark);
        page.line("");
    }
    page.paragraph("", DIM, LIMITS);
    page.0
}

fn answer(nodes: &BTreeSet<Name>, Forecast { verdicts, judged, is_short_of_slots, .. }: &Forecast) -> (Style, String) {
    let drain = format!("A drain of {}", text::list(nodes));
    let may = verdicts.iter().filter(|it| it.main.published.confidence == Confidence::Possible).count();
    let pods = |number| text::count(number, "Pod");
    // Only these let a replacement start, on an empty volume.
    let loses_data = |it: &Finding| {
        it.cause == Cause::ClaimTerminating || (it.cause, it.stage) == (Cause::TopologyConflict, Stage::Mount)
    };
    let fate = match verdicts.iter().flat_map(Verdict::findings).any(|it| loses_data(&it.published)) {
        true => "stuck or without data",
        false => "stuck",
    };
    match (verdicts.len() - may, may) {
        (0, 0) if *judged == 0 => (GREEN, format!("{drain} moves no Pod that has a volume to take along.")),
        (0, 0) => {
            (GREEN, format!("{drain} moves {} with volumes, and no volume keeps one from coming back.", pods(*judged)))
        }
        (0, _) if *is_short_of_slots => (RED, format!("{drain} would leave at least one of {} stuck.", pods(may))),
        (0, _) => (YELLOW, format!("{drain} may leave {} {fate}.", pods(may))),
        (will, 0) => (RED, format!("{drain} would leave {} {fate}.", pods(will))),
        (will, _) => (RED, format!("{drain} would leave {} {fate}, and perhaps {may} more.", pods(will))),
    }
}

/// The Pods of one workload that have one cause, and are equally sure to.
fn by_workload(verdicts: &[Verdict]) -> Vec<Vec<&Verdict>> {
    let keyed = verdicts.iter().map(|verdict| {
        let key = &verdict.subject.key;
        let whose = (&key.namespace, verdict.owner.as_ref().ok_or(&key.name));
        ((whose, verdict.cause(), verdict.main.published.confidence), verdict)
    });
    grouped(keyed).into_iter().map(|(_, entry)| entry).collect()
}

fn write_entry(page: &mut Page, entry: &[&Verdict], is_full: bool) {
    let [first, alike @ ..] = entry else { return };
    let (main, key) = (&first.main.published, &first.subject.key);
    let style = if main.confidence == Confidence::Possible { YELLOW } else { RED };
    let owner = first.owner.as_ref().map(|owner| format!("of {owner}, ")).unwrap_or_default();
    let detail = format!("({}; {owner}now on {})", main.confidence.code().to_lowercase(), first.node);
    page.line(format!("{}  Pod {}  {}", paint(style, main.cause), paint(BOLD, key), paint(DIM, detail)));
    page.paragraph("  ", if is_full { BOLD } else { Style::new() }, &main.summary);
    if !alike.is_empty() {
        let names = text::list(alike.iter().map(|it| &it.subject.key.name));
        page.paragraph("  ", Style::new(), &format!("The same cause holds for {names}."));
    }
    for other in first.others.iter().map(|it| &it.published) {
        page.paragraph("  ", Style::new(), &format!("Also {}: {}", other.cause, other.summary));
    }
    if is_full {
        page.heading("Evidence");
        for evidence in &main.evidence {
            page.evidence(evidence);
        }
        page.heading("What to do first");
        page.steps(&main.steps);
    }
    page.line("");
}
