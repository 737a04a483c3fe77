//! Walks a stuck Pod's volumes, and gives each to the rules of the stage that the Pod has reached.

use super::{
    Finding, Site, Verdict, View, attach, claim, driver, holder, limit, placement,
    story::{self, Report},
    terminating, workload,
};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    kind::Kind,
    messages::{self, Weight},
    model::{Event, Pod, Progress, Signal, Startup},
    step::{Step, command},
};
use std::{collections::BTreeMap, time::Duration};

pub fn examine(view: &View, pod: &Pod) -> Option<Verdict> {
    let since = match (&pod.meta.deletion, &pod.startup) {
        (Some(deletion), _) => deletion.due,
        (None, Some(startup)) => view.plausible(startup.since, pod.meta.created),
        (None, None) => return None,
    };
    let whole = Site::of_pod(pod, since);
    let sites: Vec<Site> = pod.volumes.iter().map(|entry| whole.entry(view, entry)).collect();
    let findings = match pod.startup.as_deref() {
        None => terminating::examine(view, pod, &sites),
        Some(startup) => match &startup.progress {
            Progress::Unscheduled(refusal) => unscheduled(view, &whole, &sites, refusal),
            Progress::Mounting => mounting(view, pod, startup, &whole, &sites),
            Progress::ContainerFailed(message) => container_failed(view, pod, &whole, &sites, message),
            Progress::OverAttachLimit => limit::rejected_by_kubelet(&whole, &sites).into_iter().collect(),
        },
    };
    let verdict = Verdict::new(Kind::Pod, &pod.meta, Some(since), findings)?;
    Some(Verdict { node: pod.node.clone(), workload: workload::reference(view, pod), ..verdict })
}

fn unscheduled<'i>(view: &View<'i>, whole: &Site<'i>, sites: &[Site<'i>], refusal: &str) -> Vec<Finding> {
    let blocked = |site| claim::blocking(view, site, refusal).or_else(|| holder::of_single_pod_claim(view, site));
    let findings: Vec<_> = sites.iter().filter_map(blocked).collect();
    if findings.is_empty() { placement::examine(view, whole, sites, refusal).into_iter().collect() } else { findings }
}

fn container_failed<'i>(
    view: &View<'i>,
    pod: &Pod,
    whole: &Site<'i>,
    sites: &[Site<'i>],
    message: &str,
) -> Vec<Finding> {
    let report = Report::new(Kind::Pod, pod.meta.name(), Stage::Container, message, whole.since);
    let with_sub_path: Vec<_> = sites.iter().filter(|site| site.entry.is_some_and(|e| e.has_sub_path)).collect();
    let site = match (owner_of(&report, sites), &with_sub_path[..]) {
        (Some(position), _) => &sites[position],
        (None, [only]) => only,
        (None, _) => whole,
    };
    story::tell(site, [report]).map(|story| story.finding(view, site)).into_iter().collect()
}

fn mounting<'i>(view: &View<'i>, pod: &Pod, startup: &Startup, whole: &Site<'i>, sites: &[Site<'i>]) -> Vec<Finding> {
    let mut events = view.events(Kind::Pod, &pod.meta);
    events.retain(|event| !startup.restarting || event.last >= whole.since);
    let moved_on = events.iter().filter(|event| event.signal == Signal::PastVolumes).map(|event| event.last).max();
    // Pulling an image precedes a subPath failure, but follows every other.
    let is_current = |event: &&Event| Some(event.last) > moved_on || event.signal == Signal::Failure(Stage::Container);
    let reports: Vec<Report> = events.into_iter().filter(is_current).filter_map(Report::of_event).collect();

    let mut tied = vec![Vec::new(); sites.len()];
    let mut loose: BTreeMap<Option<&str>, Vec<Report>> = BTreeMap::new();
    for report in &reports {
        match owner_of(report, sites) {
            Some(position) => tied[position].push(report.clone()),
            None => loose.entry(messages::volume_named(report.message)).or_default().push(report.clone()),
        }
    }
    let examine = |(site, own): (&Site<'i>, &Vec<Report>)| {
        site.entry.filter(|entry| entry.mounted)?;
        let from_claim = if startup.restarting { None } else { claim::blocking(view, site, "") };
        let finding = from_claim.or_else(|| attach::examine(view, site, own))?;
        Some(Finding { faded: finding.faded && has_faded(own, &reports), ..finding })
    };
    let mut findings: Vec<_> = sites.iter().zip(&tied).filter_map(examine).collect();
    for own in loose.into_values() {
        let faded = has_faded(&own, &reports);
        let story = story::tell(whole, story::latest_stage(whole, own)).filter(|story| story.weight() > Weight::Noise);
        findings.extend(story.map(|story| Finding { faded, ..story.finding(view, whole) }));
    }
    if findings.iter().any(|finding| !finding.provisional) {
        findings.retain(|finding| !finding.provisional);
    } else if findings.is_empty() && (moved_on.is_none() || !reports.is_empty()) {
        findings.extend(unexplained(view, startup, whole, sites, reports));
    }
    findings
}

/// The volume that a message is about.
fn owner_of(report: &Report, sites: &[Site]) -> Option<usize> {
    let message = report.message;
    let only = |test: &dyn Fn(&Site) -> bool| {
        let mut matching = sites.iter().enumerate().filter(|(_, site)| test(site)).map(|(position, _)| position);
        matching.next().filter(|_| matching.next().is_none())
    };
    let has_handle = |site: &Site, text: &str| {
        site.disk.as_ref().is_some_and(|d| !d.handle.is_empty() && text.ends_with(&*d.handle))
    };
    let is_entry = |site: &Site, name: &str| site.entry.is_some_and(|entry| entry.name == name);
    if let Some(name) = messages::volume_named(message) {
        return only(&|site| site.volume_name == name)
            .or_else(|| only(&|site| is_entry(site, name)))
            .or_else(|| only(&|site| has_handle(site, name)))
            .or_else(|| only(&|site| !site.claim_key.name.is_empty() && site.volume_name.is_empty()));
    }
    let unmounted = messages::unmounted_volumes(message);
    let in_path =
        |site: &Site, name: &str| !name.is_empty() && site.entry.is_some() && message.contains(&format!("/{name}/"));
    only(&|site| !site.claim_key.name.is_empty() && message.contains(&format!("PVC {}:", site.claim_key)))
        .or_else(|| only(&|site| unmounted.iter().any(|name| is_entry(site, name))))
        .or_else(|| only(&|site| unmounted.iter().any(|name| is_entry(site, name)) && site.source().is_storage()))
        .or_else(|| {
            only(&|site| in_path(site, &site.volume_name) || site.entry.is_some_and(|e| in_path(site, &e.name)))
        })
        .or_else(|| only(&|_| true))
}

/// A successful mount leaves no Event, so a volume whose errors stopped long before another's has probably recovered.
fn has_faded(own: &[Report], all: &[Report]) -> bool {
    let (Some(last), Some(newest)) = (own.iter().map(|r| r.last).max(), all.iter().map(|r| r.last).max()) else {
        return false;
    };
    // Retries come every two minutes, but throttled Events only every five.
    let repeated = own.iter().any(|report| report.first < last);
    newest.since(last) > Duration::from_secs(if repeated { 660 } else { 150 })
}

/// No volume has a telling error. What is left is the kubelet's summary, or silence.
fn unexplained<'i>(
    view: &View<'i>,
    startup: &Startup,
    whole: &Site<'i>,
    sites: &[Site<'i>],
    mut reports: Vec<Report>,
) -> Option<Finding> {
    let storage: Vec<_> =
        sites.iter().filter(|site| site.entry.is_some_and(|e| e.mounted && e.source.is_storage())).collect();
    let site = if let [only] = storage[..] { only } else { whole };
    let attach_is_over = !storage.is_empty() && storage.iter().all(|site| attach::is_done(view, site));
    reports.retain(|report| report.stage != Stage::Attach || !attach_is_over);
    let unregistered = storage.iter().find_map(|site| driver::missing_from_node(view, site));
    if let Some(story) = story::tell(site, reports) {
        return unregistered.or_else(|| Some(story.finding(view, site)));
    }
    let pod = whole.pod?;
    let node_is_up = view.node(&pod.node).map_or(!view.knows_all(Kind::Node), |node| !node.traits.unready);
    let silent = view.knows(Kind::Event, &pod.meta.key.namespace) && !startup.restarting && node_is_up;
    if storage.is_empty() || !silent || !view.has_lasted(whole.since) {
        return None;
    }
    unregistered.or_else(|| Some(silent_mount(view, site, pod)))
}

fn silent_mount<'i>(view: &View<'i>, site: &Site<'i>, pod: &Pod) -> Finding {
    let summary = format!("The Pod waits for {} to be mounted on {}, and nothing reports why.", site.label(), pod.node);
    let plugin = driver::plugin(view, &site.driver, &pod.node);
    site.finding(Cause::Unknown, Stage::Mount, Confidence::Possible, summary)
        .outlook(Outlook::Unknown)
        .provisional()
        .link("node", &pod.node, "no mount, and no error")
        .broken_at("node")
        .fact(
            Kind::Pod,
            pod.meta.name(),
            "has no sandbox yet, and no Event of a failed mount, a network error or an image pull",
        )
        .facts(plugin.facts)
        .steps(plugin.logs)
        .step(
            Step::new(format!(
                "Read the kubelet's log on {}: a mount that hangs, or a slow change of ownership, shows only there.",
                pod.node
            ))
            .run(command!("kubectl describe node {}", pod.node)),
        )
}
