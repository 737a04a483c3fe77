//! A Pod that has no node: its claims, the holder of a ReadWriteOncePod one, and then the scheduler's refusal.

use super::{claim, from_error, holder};
use crate::{causes::*, wording::prelude::*};

const TOPOLOGY: [&str; 6] = [
    "volume node affinity conflict",
    "didn't match PersistentVolume's node affinity",
    "no available volume zone",
    "didn't find available persistent volumes",
    "plugin(s) [VolumeBinding]",
    "node affinity doesn't match node",
];
const DEVICES: [&str; 2] = ["cannot allocate all claims", "resourceclaim not available on the node"];
/// The scheduler's other words for a volume. None of them can be part of a taint or a resource's name.
const OTHER: [&str; 9] = [
    "persistentvolumeclaim \"",
    "persistentvolume \"",
    "PersistentVolumeClaim",
    "persistent volume",
    "enough free storage",
    "non-existent pv",
    "no available disk",
    "CSI driver",
    "VolumeBinding",
];

pub fn examine(view: &View, any: &ResolvedVolume, volumes: &[ResolvedVolume], refusal: &str) -> Vec<Finding> {
    let blocked = |volume| claim::blocking(view, volume, refusal).or_else(|| holder::of_single_pod_claim(view, volume));
    let findings: Vec<_> = volumes.iter().filter_map(blocked).collect();
    if findings.is_empty() { Vec::from_iter(refused(view, any, volumes, refusal)) } else { findings }
}

fn refused(view: &View, any: &ResolvedVolume, volumes: &[ResolvedVolume], refusal: &str) -> Option<Finding> {
    let pod = any.pod?;
    let refusal = refusal.split(" preemption:").next().unwrap_or(refusal);
    let refusal = refusal.trim_end_matches(" no new claims to deallocate,");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| refusal.contains(phrase));
    // Node counts change as the cluster does, and are no part of the fault.
    let reasons = refusal.split_once("nodes are available: ").map_or(refusal, |(_, reasons)| reasons);
    let uncounted = reasons.split(", ").map(|reason| reason.trim_start_matches(|c: char| c.is_ascii_digit()).trim());
    let reasons = uncounted.collect::<Vec<_>>().join(", ");
    let quote = format!("the scheduler says: {}", text::shorten(&reasons, 700));
    let demands = &pod.startup.as_ref()?.placement;
    let storage: Vec<_> = volumes.iter().filter(|it| it.source().is_storage() || it.pv.present().is_some()).collect();
    let only = if let [only] = storage[..] { only } else { any };
    // The scheduler weighs devices last, so a node that lacks only those has no objection to the volumes.
    if says(&DEVICES) {
        return None;
    }
    if says(&[attach_limit_reached::REFUSAL]) {
        let limit = attach_limit_reached::of_scheduler(view, only, &storage, demands, &reasons);
        let conflict = || {
            let conflict = topology_conflict::check(view, volumes, demands, &reasons)?;
            Some(if lacks_nodes(view, refusal) { conflict.at_most(Confidence::Possible) } else { conflict })
        };
        let finding = limit.or_else(conflict)?;
        return Some(finding.fact(Kind::Pod, pod.meta.name(), quote));
    }
    // Older schedulers pass over the nodes that a local volume rules out without saying so.
    let is_unsaid = || {
        says(&["node affinity/selector", "taint", "unschedulable"])
            && !says(&["Insufficient"])
            && nodes::is_cornered(view, volumes, demands, Affinity::names_one_node)
    };
    if (says(&TOPOLOGY) || is_unsaid())
        && let Some(conflict) = topology_conflict::check(view, volumes, demands, &reasons)
    {
        return Some(conflict.fact(Kind::Pod, pod.meta.name(), quote));
    }
    // The scheduler's verdict on unbound claims outlives their binding until its next attempt.
    let awaits_binding = says(&["unbound immediate", "unbound PersistentVolumeClaims", "waiting for ephemeral volume"]);
    if !(says(&TOPOLOGY) || says(&OTHER)) || awaits_binding && !pod.meta.is_pasted() && !view.has_lasted(any.since) {
        return None;
    }
    let is_about_claim = awaits_binding || says(&["persistentvolumeclaim \"", "persistentvolume \"", "non-existent"]);
    let stage = if is_about_claim { Stage::Claim } else { Stage::Schedule };
    let errors = ErrorHistory::read(only, [ErrorMessage::new(Kind::Pod, pod.meta.name(), stage, &reasons, any.since)])?;
    Some(Finding { provisional: awaits_binding, ..from_error::finding(view, only, &errors) })
}

/// Whether the scheduler has counted more nodes than a dump holds. One that it lacks may be the full one.
fn lacks_nodes(view: &View, refusal: &str) -> bool {
    let counted = refusal.strip_prefix("0/").and_then(|rest| rest.split(' ').next()?.parse().ok());
    !view.is_whole() && counted > Some(nodes::all(view).len())
}
