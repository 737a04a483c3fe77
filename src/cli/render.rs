//! The terminal's output: the verdict, the chain with its broken link, whether waiting helps, then the steps.

use super::{explain, page::*};
use crate::{
    api::{Evidence, SharedFate},
    cause::Outlook,
    text,
    time::{Time, brief},
    walk::{Subject, Verdict},
    wording::{Finding, Link, Part},
};
use anstyle::Style;
use std::{collections::HashMap, fmt::Display};

pub type Entry<'e> = (&'e Verdict, Option<&'e SharedFate>);

impl Page {
    fn chain(&mut self, links: &[Link]) {
        let name = |link: &Link| text::shorten(&abridged(&link.name), 60).into_owned();
        let width = links.iter().map(|link| name(link).chars().count()).max().unwrap_or(0);
        for (position, link) in links.iter().enumerate() {
            let arrow = if position == 0 { " " } else { "→" };
            let arrow = if link.broken { "✗" } else { arrow };
            let row = format!("{arrow} {:11}{:width$}  ", noun(link.part), name(link));
            self.line(match link.broken {
                true => format!("    {}", paint(RED, format!("{row}{}", link.state).trim_end())),
                false if link.state.is_empty() => format!("    {row}"),
                false => format!("    {row}{}", paint(DIM, &link.state)),
            });
        }
    }

    fn finding(&mut self, finding: &Finding, fate: Option<&SharedFate>, now: Time) {
        self.paragraph("  ", BOLD, &finding.published.summary);
        self.line("");
        self.chain(&finding.chain);
        self.line("");
        let (style, outlook) = match (finding.outlook, finding.expected_by) {
            (Outlook::NeedsAction, _) => (RED, "Waiting will not help.".into()),
            (Outlook::ClearsByItself, Some(by)) => {
                (GREEN, format!("It should clear by itself within {} (by {by}).", brief(by.since(now))))
            }
            (Outlook::ClearsByItself, None) => (GREEN, "It should clear by itself.".into()),
            (Outlook::Unknown, _) => (YELLOW, "Whether waiting helps is not known.".into()),
        };
        self.paragraph("  ", style, &outlook);
        if let Some(fate) = fate {
            self.paragraph("  ", YELLOW, &fate.message);
        }
        let evidence = finding.published.evidence.iter().enumerate();
        let untold: Vec<_> = evidence.filter(|(at, _)| Some(*at) != finding.drawn_evidence).collect();
        if !untold.is_empty() {
            self.heading("Evidence");
        }
        for (_, Evidence { object, fact }) in untold {
            self.paragraph("    - ", Style::new(), &format!("{}: {fact}", title(&object.kind, &object.name)));
        }
        self.heading("What to do");
        self.steps(&finding.published.steps);
    }

    fn entry(&mut self, (verdict, fate): Entry, alike: &[Entry], now: Time) {
        let main = &verdict.main.published;
        let age = verdict.since.map(|since| now.since(since)).filter(|age| age.as_secs() > 0);
        let age = age.map(|age| format!(", stuck for {}", brief(age))).unwrap_or_default();
        let detail = paint(DIM, format!("({}; at {}{age})", main.confidence.code().to_lowercase(), main.stage));
        let Subject { kind, key } = &verdict.subject;
        self.line(format!("{}  {kind} {}  {detail}", paint(RED, main.cause), paint(BOLD, key)));
        if !alike.is_empty() {
            let names = text::list(alike.iter().map(|(verdict, _)| title(verdict.subject.kind, &verdict.subject.key)));
            let root = title(&verdict.main.root.kind, &verdict.main.root.key);
            self.paragraph("  ", DIM, &format!("The same fault, at {root}, holds {} more: {names}", alike.len()));
        }
        self.line("");
        self.finding(&verdict.main, fate, now);
        if !verdict.others.is_empty() {
            self.heading("Also blocked (-o yaml has the evidence and steps)");
        }
        for other in &verdict.others {
            self.paragraph("    - ", Style::new(), &format!("{}: {}", other.published.cause, other.published.summary));
        }
        self.line("");
    }
}

fn noun(part: Part) -> &'static str {
    match part {
        Part::Pod => "Pod",
        Part::Claim => "claim",
        Part::Volume => "volume",
        Part::Pv => "PV",
        Part::Attachment => "attachment",
        Part::Node => "node",
        Part::Holder => "holder",
    }
}

/// `Pod shop/web-0`. An attachment's name is a hash, of which the start will do.
fn title(kind: impl Display, name: impl Display) -> String {
    format!("{kind} {}", abridged(&name.to_string()))
}

fn abridged(name: &str) -> String {
    match name.strip_prefix("csi-").filter(|hash| hash.len() == 64 && hash.is_ascii()) {
        Some(hash) => format!("csi-{}…", &hash[..12]),
        None => name.to_owned(),
    }
}

/// `stuck` counts the entries and any that were printed before.
pub fn diagnoses(entries: &[Entry], stuck: usize, now: Time) -> String {
    let (mut groups, mut positions) = (Vec::<Vec<Entry>>::new(), HashMap::new());
    for entry in entries {
        let position = *positions.entry(entry.0.incident()).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(*entry);
    }
    // The entry that stands for an incident is its most pressing one.
    groups.iter_mut().for_each(|group| group.sort_by_key(|(verdict, _)| verdict.main.outlook != Outlook::NeedsAction));
    groups.sort_by_key(|group| (group[0].0.main.outlook == Outlook::ClearsByItself, std::cmp::Reverse(group.len())));
    let mut page = Page::default();
    for (first, alike) in groups.iter().filter_map(|group| group.split_first()) {
        page.entry(*first, alike, now);
    }
    let cause = if let [only] = &groups[..] { only[0].0.cause().code() } else { "CAUSE" };
    let count = text::count(stuck, "object");
    page.line(paint(DIM, format!("{count} stuck. More: {} {cause}", explain::COMMAND)));
    page.0
}
