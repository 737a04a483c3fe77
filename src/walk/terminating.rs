//! A Pod that cannot finish terminating: its node is unreachable, or does not unmount.

use crate::{causes::*, wording::prelude::*};

pub fn examine(view: &View, pod: &Pod, volumes: &[ResolvedVolume]) -> Vec<Finding> {
    // Once the grace period is zero the kubelet has finished, and only a finalizer keeps the Pod.
    let Some(deletion) = pod.meta.deletion.as_ref().filter(|deletion| !deletion.grace_is_over) else {
        return Vec::new();
    };
    let kubelet_reports = match view.node(&pod.node) {
        Seen::Present(node) if node.traits.unready => {
            return volumes.iter().filter_map(|volume| on_unreachable_node(view, volume, pod)).collect();
        }
        Seen::Present(_) => true,
        Seen::Absent(_) => false,
        Seen::Unknown => pod.finished && !pod.node.is_empty(),
    };
    let sandbox_is_stuck = || {
        let events = view.events(Kind::Pod, &pod.meta).present();
        events.iter().any(|event| event.signal == Signal::PastVolumes && event.last >= deletion.due)
    };
    let is_overdue = || unmount_stuck::is_overdue(view, &pod.node, deletion.due);
    if !kubelet_reports || pod.has_running_container || !is_overdue() || sandbox_is_stuck() {
        return Vec::new();
    }
    volumes.iter().filter_map(|volume| unmount_stuck::of_stopped_pod(view, volume, pod)).collect()
}

fn on_unreachable_node(view: &View, volume: &ResolvedVolume, pod: &Pod) -> Option<Finding> {
    pod.holds_volumes().then_some(())?;
    let is_unseen =
        volume.has_claim() && !matches!(volume.claim, Seen::Present(_) | Seen::Absent(Confidence::Confirmed));
    (volume.is_exclusive() && volume.may_need_attaching(view) || is_unseen).then_some(())?;
    let unreplaced = is_unreplaced(view, volume, pod)?;
    let finding = volume_held_by_unreachable_node::check(view, volume, &Hold::of_terminating(view, volume, pod))?;
    Some(finding.at_most(volume.confidence_in_modes()).at_most(unreplaced))
}

/// How sure it is that nothing has taken the Pod's place. A replacement gets the diagnosis, if it must wait.
fn is_unreplaced(view: &View, volume: &ResolvedVolume, pod: &Pod) -> Option<Confidence> {
    if !pod.owner.as_ref().is_some_and(|it| matches!(&*it.kind, "ReplicaSet" | "ReplicationController" | "Job")) {
        return Some(Confidence::Confirmed);
    }
    let (owner, source) = (workload::workload_of(view, pod)?, &volume.entry?.source);
    let rollout = workload::details(view, volume.namespace(), &owner).and_then(|it| it.rollout.as_deref());
    let recreates = rollout.is_some_and(|it| it.recreates);
    // A replacement with another volume is not among this one's users.
    let is_own = matches!(source, Source::Ephemeral(_)) || rollout.is_some_and(|it| !it.volumes.contains(source));
    let is_replacement = |other: &&Pod| {
        other.meta.key.namespace == pod.meta.key.namespace
            && !other.meta.is_deleting()
            && other.node != pod.node
            && (!other.finished || other.meta.created > pod.meta.created)
            && workload::workload_of(view, other).as_ref() == Some(&owner)
    };
    match volume.users(view).find(is_replacement) {
        Seen::Present(_) => None,
        _ if is_own && !(recreates && workload::replica_set_of(view, pod).is_none_or(|it| it.replicas == 0)) => None,
        Seen::Absent(_) if recreates => Some(Confidence::Confirmed),
        Seen::Absent(confidence) => Some(confidence),
        Seen::Unknown => Some(Confidence::Possible),
    }
}
