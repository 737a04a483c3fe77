//! A Pod that has a node and waits for its volumes.

use super::{
    Finding, Site, View, attach, claim, driver, history,
    story::{self, Report},
};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    kind::Kind,
    messages::Weight,
    model::{Pod, Signal, Startup},
    step::{Step, command},
};

pub fn examine<'i>(
    view: &View<'i>,
    pod: &Pod,
    startup: &Startup,
    whole: &Site<'i>,
    sites: &[Site<'i>],
) -> Vec<Finding> {
    let mut events = view.events(Kind::Pod, &pod.meta);
    events.retain(|event| !startup.restarting || event.last >= whole.since);
    let threads = history::threads(&events, sites);
    let all: Vec<Report> = threads.iter().flat_map(|thread| thread.reports.iter().cloned()).collect();
    let (mut findings, mut current) = (Vec::new(), Vec::new());
    for thread in threads {
        let site = thread.site.map_or(whole, |position| &sites[position]);
        let finding = of_volume(view, startup, site, &thread.reports).map(|finding| {
            let faded = finding.published.stage >= Stage::Mount
                && history::has_faded(view, site, finding.published.cause, &thread.reports, &all);
            Finding { faded, ..finding }
        });
        if !finding.as_ref().is_some_and(|finding| finding.faded) {
            current.extend(thread.reports);
        }
        findings.extend(finding);
    }
    let has_moved_on = current.is_empty() && events.iter().any(|event| event.signal == Signal::PastVolumes);
    if findings.iter().any(|finding| !finding.provisional && !finding.faded) {
        findings.retain(|finding| !finding.provisional);
    } else if findings.iter().all(|finding| finding.faded) && !has_moved_on {
        findings.extend(unexplained(view, startup, whole, sites, current));
    }
    findings
}

fn of_volume<'i>(view: &View<'i>, startup: &Startup, site: &Site<'i>, reports: &[Report]) -> Option<Finding> {
    let Some(entry) = site.entry else {
        let story = story::tell(site, story::latest_stage(site, reports.to_vec()));
        return story.filter(|story| story.weight() > Weight::Noise).map(|story| story.finding(view, site));
    };
    entry.mounted.then_some(())?;
    let from_claim = if startup.restarting { None } else { claim::blocking(view, site, "") };
    from_claim.or_else(|| attach::examine(view, site, reports))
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
                "On {}, read the kubelet's log: a mount that hangs, or a slow change of ownership, shows only there.",
                pod.node
            ))
            .run(command!("journalctl -u kubelet --since -30min")),
        )
}
