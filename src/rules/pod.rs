//! Walks a stuck Pod's volumes, and gives each to the rules of the stage that the Pod has reached.

use super::{
    Finding, Site, Verdict, View, claim, data, deadlock, history, holder, limit, mounting, placement,
    story::{self, Report},
    terminating, workload,
};
use crate::{
    cause::Stage,
    kind::Kind,
    model::{Pod, Progress, Source},
};

pub fn examine(view: &View, pod: &Pod) -> Option<Verdict> {
    let since = match (&pod.meta.deletion, &pod.startup) {
        (Some(deletion), _) => deletion.due,
        (None, Some(startup)) => view.plausible(startup.since, pod.meta.created),
        (None, None) => return None,
    };
    let whole = Site::of_pod(pod, since);
    let sites: Vec<Site> = pod.volumes.iter().map(|entry| whole.entry(view, entry)).collect();
    let mut findings = match pod.startup.as_deref() {
        None => terminating::examine(view, pod, &sites),
        Some(startup) => match &startup.progress {
            Progress::Unscheduled(refusal) => unscheduled(view, &whole, &sites, refusal),
            Progress::Mounting => mounting::examine(view, pod, startup, &whole, &sites),
            Progress::ContainerFailed(message) => container_failed(view, pod, &whole, &sites, message),
            Progress::OverAttachLimit => limit::rejected_by_kubelet(&whole, &sites).into_iter().collect(),
        },
    };
    deadlock::advise(view, pod, &sites, &mut findings);
    data::keep_all_first(view, &sites, &mut findings);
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
    let is_suspect = |site: &&Site| match site.source() {
        _ if message.to_lowercase().contains("subpath") => site.entry.is_some_and(|entry| entry.has_sub_path),
        Source::HostPath(path) => message.contains(&format!("\"{path}\"")),
        _ => false,
    };
    let site = match (history::owner_of(&report, sites), &sites.iter().filter(is_suspect).collect::<Vec<_>>()[..]) {
        (Some(position), _) => &sites[position],
        (None, [only]) => only,
        (None, _) => whole,
    };
    story::tell(site, [report]).map(|story| story.finding(view, site)).into_iter().collect()
}
