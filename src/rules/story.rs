//! Reads a volume's history of errors as one story: the latest specific error decides, and the rest is a timeline.

use super::{Finding, Site, View, driver, finding::evidence};
use crate::{
    api::Evidence,
    catalog::{self, Facts},
    cause::{Cause, Confidence, Risk, Stage},
    kind::Kind,
    messages::{self, Context, Reading, Weight},
    model::{Event, Name, Role, Signal, Source},
    text,
    time::Time,
};

const TIMELINE_LENGTH: usize = 4;
const SUPERSEDED_AFTER: std::time::Duration = std::time::Duration::from_secs(120);

/// One error message, from an Event or an object's status.
#[derive(Clone)]
pub struct Report<'m> {
    kind: Kind,
    name: Name,
    pub stage: Stage,
    pub message: &'m str,
    pub first: Time,
    pub last: Time,
}

impl<'m> Report<'m> {
    pub fn new(kind: Kind, name: &Name, stage: Stage, message: &'m str, at: Time) -> Self {
        Self { kind, name: name.clone(), stage, message, first: at, last: at }
    }

    pub fn of_event(event: &'m Event) -> Option<Self> {
        let Signal::Failure(stage) = event.signal else { return None };
        Some(Self { first: event.first, ..Self::new(event.kind, &event.about.name, stage, &event.message, event.last) })
    }

    /// The message without its wrappers, nor anything that changes from one retry to the next.
    fn gist(&self, bytes: usize) -> String {
        text::shorten(&messages::normalize(messages::innermost(self.message)), bytes).into_owned()
    }

    pub fn quoted(&self, lead: &str) -> Evidence {
        evidence(self.kind, &self.name, format!("{lead}: {}", self.gist(900)))
    }

    pub fn read(&self, site: &Site) -> Reading {
        let class = site.class();
        let pod = site.pod.into_iter().flat_map(|pod| [&pod.meta.key.name, &pod.node]);
        let names = pod.chain(site.entry.map(|entry| &entry.name));
        let names = names.chain([site.namespace(), &site.claim_key.name, &site.volume_name, &class]);
        let names = names.map(|name| &**name).chain(messages::volume_named(self.message));
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        let source = match site.source() {
            Source::Nfs(_) => messages::Source::Nfs,
            Source::Iscsi => messages::Source::Iscsi,
            Source::Local(_) => messages::Source::Local,
            Source::HostPath(_) => messages::Source::HostPath,
            Source::ConfigMap(_) => messages::Source::ConfigMap,
            Source::Secret(_) => messages::Source::Secret,
            Source::Projected => messages::Source::Projected,
            _ if site.driver.is_empty() => messages::Source::Other,
            _ => messages::Source::Csi,
        };
        let driver = (!site.driver.is_empty()).then_some(&*site.driver);
        messages::classify(self.message, &Context { stage: self.stage, source, driver, names: &names })
    }
}

pub struct Story<'m> {
    pub reading: Reading,
    pub decisive: Report<'m>,
    rest: Vec<Report<'m>>,
}

pub fn tell<'m>(site: &Site, reports: impl IntoIterator<Item = Report<'m>>) -> Option<Story<'m>> {
    let mut read: Vec<_> = reports.into_iter().map(|report| (report.read(site), report)).collect();
    // An error that stopped when another began is history, even if we do not know what the new one means.
    let unknown = read.iter().filter(|(reading, _)| reading.weight == Weight::Vague && reading.cause == Cause::Unknown);
    let successors: Vec<_> = unknown.map(|(_, report)| (report.first, report.last)).collect();
    let is_over = |report: &Report| {
        successors.iter().any(|(first, last)| *first > report.last && *last > report.last + SUPERSEDED_AFTER)
    };
    read.sort_by_key(|(reading, report)| {
        (!is_over(report), reading.weight, reading.cause != Cause::Unknown, report.last, report.message)
    });
    let (reading, mut decisive) = read.pop()?;
    let mut rest: Vec<_> = read.into_iter().map(|(_, report)| report).collect();
    // An object's error and the Event that repeats it take turns at being the latest. Always cite the object.
    let is_original = |report: &&mut Report| report.kind != decisive.kind && report.kind == Kind::VolumeAttachment;
    if let Some(original) = rest.iter_mut().find(is_original).filter(|report| report.gist(300) == decisive.gist(300)) {
        std::mem::swap(original, &mut decisive);
    }
    rest.sort_by_key(|report| (report.first, report.message));
    Some(Story { reading, decisive, rest })
}

/// Without the attach errors, if the kubelet has since got as far as a real mount error.
pub fn latest_stage<'m>(site: &Site, mut reports: Vec<Report<'m>>) -> Vec<Report<'m>> {
    let telling = |report: &&Report| report.stage > Stage::Attach && report.read(site).weight > Weight::Noise;
    let mounting = reports.iter().filter(telling).map(|report| report.last).max();
    reports.retain(|report| report.stage > Stage::Attach || Some(report.last) > mounting);
    reports
}

impl Story<'_> {
    pub fn weight(&self) -> Weight {
        self.reading.weight
    }

    /// The deciding message, then the others that say something else, oldest first.
    pub fn evidence(&self) -> Vec<Evidence> {
        let mut seen = vec![self.decisive.gist(300)];
        let mut timeline = Vec::new();
        for report in &self.rest {
            let gist = report.gist(300);
            if !seen.contains(&gist) {
                timeline.push(evidence(
                    report.kind,
                    &report.name,
                    format!("{}: {gist}", if report.stage > self.decisive.stage { "also" } else { "earlier" }),
                ));
                seen.push(gist);
            }
        }
        let recent = timeline.split_off(timeline.len().saturating_sub(TIMELINE_LENGTH));
        std::iter::once(self.decisive.quoted("reports")).chain(recent).collect()
    }

    pub fn finding<'i>(&self, view: &View<'i>, site: &Site<'i>) -> Finding {
        self.finding_as(view, site, self.reading.cause, self.reading.confidence)
    }

    pub fn finding_as<'i>(&self, view: &View<'i>, site: &Site<'i>, cause: Cause, confidence: Confidence) -> Finding {
        let (stage, node) = (self.decisive.stage, site.node());
        let advice = self.advice(site, cause);
        let health = match (stage, cause) {
            (_, Cause::DriverNotOnNode) | (Stage::Mount, _) => driver::plugin(view, &site.driver, &node),
            (Stage::Claim, _) => driver::controller(view, &site.driver, Role::Provisioner),
            (Stage::Attach, _) => driver::controller(view, &site.driver, Role::Attacher),
            _ => driver::Health::default(),
        };
        let denial = messages::forbidden(self.decisive.message).filter(|_| cause == Cause::DriverForbidden);
        let denial = denial.map(|denied| {
            let messages::Forbidden { account, verb, resource, group } = denied;
            let fact = format!("{account} may not {verb} {resource} in API group \"{group}\"");
            evidence(self.decisive.kind, &self.decisive.name, text::shorten(&fact, 600))
        });
        let mut finding = site.finding(cause, stage, confidence, advice.summary).outlook(advice.outlook);
        if let Some(name) =
            messages::volume_named(self.decisive.message).filter(|_| site.entry.is_none() && site.pod.is_some())
        {
            finding = finding.link("volume", text::shorten(name, 253), "named in the error");
        }
        let is_on_node = stage == Stage::Mount && site.source().is_storage() && !node.is_empty();
        if is_on_node {
            finding = finding.link("node", &node, "cannot mount it");
        }
        let finding = finding.broken_at("").facts(self.evidence()).facts(denial).facts(health.facts);
        // A working driver's log adds little to an error that names its cause, so it comes first only before a risk.
        let is_safe = advice.steps.iter().all(|step| step.risk == Risk::None);
        match self.weight() == Weight::Specific && !health.is_failing && is_safe {
            true => finding.steps(advice.steps).steps(health.logs),
            false => finding.steps(health.logs).steps(advice.steps),
        }
    }

    fn advice(&self, site: &Site, cause: Cause) -> catalog::Advice {
        let (node, class) = (site.node(), site.class());
        let object = match site.source() {
            Source::ConfigMap(name)
            | Source::Secret(name)
            | Source::HostPath(name)
            | Source::Local(name)
            | Source::Nfs(name) => &**name,
            _ => "",
        };
        let facts = Facts {
            namespace: site.namespace(),
            pod: site.pod.map_or("", |pod| pod.meta.name()),
            owner_kind: site.pod.and_then(|pod| pod.owner.as_ref()).map_or("", |owner| &owner.kind),
            node: &node,
            volume: site.entry.map_or("", |entry| &entry.name),
            claim: &site.claim_key.name,
            persistent_volume: &site.volume_name,
            storage_class: &class,
            driver: &site.driver,
            handle: site.disk.as_ref().map_or("", |disk| &disk.handle),
            object,
            object_kind: match site.source() {
                Source::ConfigMap(_) => "ConfigMap",
                Source::Secret(_) => "Secret",
                _ => "",
            },
            tanzu_guest: self.rest.iter().chain([&self.decisive]).any(|report| catalog::is_tanzu_guest(report.message)),
        };
        catalog::advise(cause, self.decisive.stage, &facts)
    }
}
