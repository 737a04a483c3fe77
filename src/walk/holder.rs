//! Who keeps an exclusive volume from a waiting Pod. The root wins: a deleted node, an unreachable one,
//! a failing detach or unmount, and only then a live Pod.

use crate::{causes::*, wording::prelude::*};
use {rollout::Course, volume_held_by_other_pod::Held};

/// Where several nodes have the volume.
pub const ROOTS_FIRST: [Cause; 6] = [
    Cause::OrphanedAttachment,
    Cause::VolumeHeldByUnreachableNode,
    Cause::DetachStuck,
    Cause::UnmountStuck,
    Cause::RollingUpdateDeadlock,
    Cause::VolumeHeldByOtherPod,
];

pub fn examine(view: &View, volume: &ResolvedVolume, errors: &[ErrorMessage]) -> Option<Finding> {
    let is_reported = || errors.iter().any(|error| error.read(volume).cause == Cause::VolumeHeldByOtherPod);
    let holds = Hold::elsewhere(view, volume, is_reported);
    let rank = |it: &Finding| ROOTS_FIRST.iter().take_while(|cause| **cause != it.published.cause).count();
    let root = holds.iter().filter_map(|hold| judge(view, volume, hold)).min_by_key(rank)?;
    Some(root.at_most(volume.confidence_in_modes()))
}

pub fn of_single_pod_claim(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let hold = Hold::of_single_pod_claim(view, volume)?;
    let has_stopped = !hold.pods.iter().present().any(|pod| pod.holds_volumes());
    volume_held_by_unreachable_node::check(view, volume, &hold)
        .or_else(|| has_stopped.then(|| not_released(view, volume, &hold))?.filter(|finding| !finding.provisional))
        .or_else(|| Some(live(view, volume, &hold).unless_node_is_in_doubt(view, &hold)))
}

fn judge(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Option<Finding> {
    let of_node = orphaned_attachment::check(view, volume, hold);
    of_node.or_else(|| volume_held_by_unreachable_node::check(view, volume, hold)).or_else(|| {
        match (hold.attachment.filter(|it| it.meta.is_deleting()), hold.holders().first()) {
            (Some(going), _) => {
                detach_stuck::check(view, volume, hold).or_else(|| unknown::under_way(view, volume, going))
            }
            (None, Seen::Present(_)) => Some(live(view, volume, hold).unless_node_is_in_doubt(view, hold)),
            (None, Seen::Absent(_)) => not_released(view, volume, hold),
            (None, Seen::Unknown) => Some(volume_held_by_other_pod::by_unseen_pod(volume, hold)),
        }
    })
}

fn live(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Finding {
    let held = Held { view, volume, hold, holders: &hold.lasting_holders(view) };
    held.until_stopped().unwrap_or_else(|| match rollout::course(view, volume, hold) {
        Course::Keeps(old, basis) => rolling_update_deadlock::finding(volume, hold, old, basis),
        Course::Proceeds => held.until_replaced(),
        Course::Undecided => held.by_old_revision(),
        Course::Unrelated => held.in_use(),
    })
}

/// No Pod holds the volume there any more, yet the node has it.
fn not_released(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Option<Finding> {
    view.has_lasted(volume.since).then(|| match (view.node(&hold.node), &volume.disk) {
        (Seen::Present(node), Some(disk)) if disk.is_among(&node.in_use) => {
            unmount_stuck::of_waiting_pod(view, volume, hold)
        }
        (Seen::Present(_), Some(_)) => detach_stuck::not_begun(volume, hold, true),
        (Seen::Absent(_) | Seen::Unknown, _) | (_, None) => detach_stuck::not_begun(volume, hold, false),
    })
}
