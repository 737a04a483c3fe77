//! The terminal's output: the verdict, the chain with its broken link, whether waiting helps, then the steps.

use super::{
    grouping::{Entry, Group},
    hearsay,
    page::*,
};
use crate::{
    api::{Evidence, RemediationState, SharedFate},
    cause::Outlook,
    logged::LOG,
    model::Uid,
    text,
    time::{Time, brief},
    walk::Subject,
    wording::{Finding, Link, Part},
};
use anstyle::Style;
use std::fmt::Display;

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

    pub fn evidence(&mut self, Evidence { object, fact }: &Evidence) {
        self.paragraph("    - ", Style::new(), &format!("{}: {fact}", title(&object.kind, &object.name)));
    }

    fn finding(&mut self, finding: &Finding, fate: Option<&SharedFate>, now: Time) {
        self.paragraph("  ", BOLD, &finding.published.summary);
        self.line("");
        if !finding.chain.is_empty() {
            self.chain(&finding.chain);
            self.line("");
        }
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
        untold.into_iter().for_each(|(_, evidence)| self.evidence(evidence));
        if let Some(id) = &finding.request_id {
            self.line(format!("    - Request ID, for the provider's support: {id}"));
        }
        self.heading("What to do");
        self.steps(&finding.published.steps);
    }

    fn headline(&mut self, number: &str, Entry { verdict, source, .. }: Entry, now: Time) {
        let main = &verdict.main.published;
        let age = verdict.since.map(|since| now.since(since)).filter(|age| age.as_secs() > 0);
        // Text shows how old its oldest event is, and older ones may have expired or been left out.
        let bound = if verdict.uid == Uid::Unknown { "at least " } else { "" };
        let age = age.map(|age| format!(", stuck for {bound}{}", brief(age))).unwrap_or_default();
        let by = if source.is_some() { ", says the controller" } else { "" };
        let detail = paint(DIM, format!("({}{by}; at {}{age})", main.confidence.code().to_lowercase(), main.stage));
        let Subject { kind, key } = &verdict.subject;
        self.line(format!("{number}{}  {kind} {}  {detail}", paint(RED, main.cause), paint(BOLD, key)));
    }

    fn alike(&mut self, Group { first, alike }: &Group) {
        if !alike.is_empty() {
            let names = names(alike);
            let root = title(&first.verdict.main.root.kind, &first.verdict.main.root.key);
            self.paragraph("  ", DIM, &format!("The same fault, at {root}, holds {} more: {names}", alike.len()));
        }
    }

    pub fn in_full(&mut self, number: &str, group: &Group, now: Time) {
        let Entry { verdict, fate, source, .. } = group.first;
        self.headline(number, group.first, now);
        self.alike(group);
        if let Some(source) = source {
            self.paragraph("  ", YELLOW, &hearsay::provenance(source));
        }
        self.line("");
        self.finding(&verdict.main, fate, now);
        if !verdict.others.is_empty() {
            self.heading("Also blocked (-o yaml has the evidence and steps)");
        }
        for other in &verdict.others {
            self.paragraph("    - ", Style::new(), &format!("{}: {}", other.published.cause, other.published.summary));
        }
        let plans = group.plans();
        if !plans.is_empty() {
            self.heading("Remediation, as the controller has it");
            hearsay::plans(self, "    ", &plans);
        }
        self.line("");
    }

    /// `command` shows it in full.
    pub fn briefly(&mut self, number: &str, group: &Group, command: Option<String>, now: Time) {
        self.headline(number, group.first, now);
        self.paragraph("  ", Style::new(), &group.first.verdict.main.published.summary);
        if !group.alike.is_empty() {
            self.paragraph("  ", DIM, &format!("Also {}", names(&group.alike)));
        }
        command.inspect(|command| self.command(4, command));
        // A refusal or a dry run changes nobody's next step.
        let mut plans = group.plans();
        plans.retain(|plan| !matches!(plan.remediation.state, RemediationState::DryRun | RemediationState::Refused));
        hearsay::plans(self, "  ", &plans);
        self.line("");
    }
}

fn names(entries: &[Entry]) -> String {
    text::list(entries.iter().map(|entry| title(entry.verdict.subject.kind, &entry.verdict.subject.key)))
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
        Part::Snapshot => "snapshot",
        Part::Content => "content",
    }
}

/// `Pod shop/web-0`. An attachment's name is a hash, of which the start will do.
fn title(kind: impl Display, name: impl Display) -> String {
    let of = if kind.to_string() == LOG { " of the" } else { "" };
    format!("{kind}{of} {}", abridged(&name.to_string()))
}

fn abridged(name: &str) -> String {
    match name.strip_prefix("csi-").filter(|hash| hash.len() == 64 && hash.is_ascii()) {
        Some(hash) => format!("csi-{}…", &hash[..12]),
        None => name.to_owned(),
    }
}
