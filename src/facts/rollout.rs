//! What a rollout will do with the old Pod that holds its new Pod's volume.

use super::{Hold, ResolvedVolume, View, workload};
use crate::{
    index::Lookup,
    kind::Kind,
    model::{Owner, Pod, ReplicaSet, Rollout},
};

pub enum Course<'i> {
    /// It keeps this old Pod until the new one is ready.
    Keeps(&'i Pod, Basis<'i>),
    /// It stops the holder without waiting for the new Pod.
    Proceeds,
    /// We cannot see its strategy, and time alone does not tell.
    Undecided,
    /// The holder is not an older revision of the waiting Pod.
    Unrelated,
}

/// What shows that the old Pod is there to stay.
pub enum Basis<'i> {
    Arithmetic {
        rollout: &'i Rollout,
        old_set: &'i ReplicaSet,
        kept: u64,
    },
    /// The ReplicaSets were not seen.
    Strategy(Owner),
    /// Nor was the strategy.
    Time(Owner),
}

pub fn course<'i>(view: &View<'i>, volume: &ResolvedVolume<'i>, hold: &Hold<'i>) -> Course<'i> {
    let Some((pod, owner)) = volume.pod.and_then(|pod| Some((pod, workload::workload_of(view, pod)?))) else {
        return Course::Unrelated;
    };
    let is_other_revision = |holder: &&Pod| {
        holder.meta.key.namespace == pod.meta.key.namespace
            && !holder.meta.is_deleting()
            && workload::revision(holder) != workload::revision(pod)
            && workload::workload_of(view, holder).as_ref() == Some(&owner)
    };
    let old = hold.holders().filter(is_other_revision).present();
    let Some(first) = old.first() else { return Course::Unrelated };
    let rollout = workload::details(view, volume.namespace(), &owner).and_then(|it| it.rollout.as_deref());
    match (rollout, workload::replica_set_of(view, pod)) {
        (Some(rollout), Some(new_set)) => of_deployment(view, hold, rollout, new_set, &old),
        _ if first.meta.created > pod.meta.created => Course::Unrelated,
        (Some(rollout), None) if rollout.old_pods_kept(rollout.replicas) == 0 => Course::Proceeds,
        (Some(_), None) if !view.knows(Kind::ReplicaSet, volume.namespace()) => {
            Course::Keeps(first, Basis::Strategy(owner))
        }
        _ if view.has_lasted(volume.since) => Course::Keeps(first, Basis::Time(owner)),
        _ => Course::Undecided,
    }
}

fn of_deployment<'i>(
    view: &View<'i>,
    hold: &Hold<'i>,
    rollout: &'i Rollout,
    new_set: &ReplicaSet,
    old: &[&'i Pod],
) -> Course<'i> {
    let sets = view.list::<ReplicaSet>(Lookup::ReplicaSetsOf(rollout.key.clone())).present();
    if sets.map(|set| set.revision).max().max(Some(rollout.revision)) > Some(new_set.revision) {
        return Course::Unrelated;
    }
    let is_kept = |pod: &&'i Pod| Some((*pod, workload::replica_set_of(view, pod).filter(|set| set.replicas > 0)?));
    let Some((holder, old_set)) = old.iter().find_map(is_kept).filter(|_| new_set.replicas > 0) else {
        return Course::Proceeds;
    };
    // Our copy of the Deployment may predate the very edit that began this rollout, and so its strategy too.
    if rollout.revision != 0 && rollout.revision < new_set.revision {
        return Course::Undecided;
    }
    // New Pods that landed beside the holder start normally, and each lets one more old Pod go.
    let beside = hold.holders().filter(|pod| workload::revision(pod) == Some(&new_set.key.name)).present().len();
    match rollout.old_pods_kept(rollout.replicas).saturating_sub(u64::from(new_set.available).max(beside as u64)) {
        0 if rollout.replicas > 1 || rollout.paused => Course::Unrelated,
        0 => Course::Proceeds,
        kept => Course::Keeps(holder, Basis::Arithmetic { rollout, old_set, kept }),
    }
}
