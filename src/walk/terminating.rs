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
    if !kubelet_reports || pod.has_running_container || !view.has_lasted(deletion.due) || sandbox_is_stuck() {
        return Vec::new();
    }
    volumes.iter().filter_map(|volume| unmount_stuck::of_stopped_pod(view, volume, pod)).collect()
}

fn on_unreachable_node(view: &View, volume: &ResolvedVolume, pod: &Pod) -> Option<Finding> {
    // These have made a replacement, which gets the diagnosis if it must wait.
    let is_replaced =
        pod.owner.as_ref().is_some_and(|it| matches!(&*it.kind, "ReplicaSet" | "ReplicationController" | "Job"));
    (!is_replaced && pod.holds_volumes()).then_some(())?;
    let is_unseen =
        volume.has_claim() && !matches!(volume.claim, Seen::Present(_) | Seen::Absent(Confidence::Confirmed));
    (volume.is_exclusive() && volume.may_need_attaching(view) || is_unseen).then_some(())?;
    let finding = volume_held_by_unreachable_node::check(view, volume, &Hold::of_terminating(view, volume, pod))?;
    Some(finding.at_most(volume.confidence_in_modes()))
}
