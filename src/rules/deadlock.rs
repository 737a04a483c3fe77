//! RollingUpdateDeadlock: the rollout keeps the old Pod until the new one is ready, and the new one needs its volume.

use super::{
    Deadlock, Finding, Obstacle, Site, View,
    handover::Handover,
    holder::{self, Hold},
    rollout_fix, workload,
};
use crate::{
    cause::{Cause, Confidence, Stage},
    index::Lookup,
    kind::Kind,
    model::{self, Owner, Pod, ReplicaSet},
    text,
};

pub enum Rollout {
    /// It has no steps until `advise` has seen all of the Pod's volumes.
    Deadlocked(Box<Finding>),
    /// It stops the holder without waiting for the new Pod.
    Proceeding,
    /// We cannot see its strategy, and it is too early to tell from time alone.
    Undecided,
    /// The holder is not an older revision of the waiting Pod.
    Unrelated,
}

pub fn examine<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>, confidence: Confidence) -> Rollout {
    let Some((pod, owner)) = site.pod.and_then(|pod| Some((pod, workload::workload_of(view, pod)?))) else {
        return Rollout::Unrelated;
    };
    let is_other_revision = |holder: &&Pod| {
        holder.meta.key.namespace == pod.meta.key.namespace
            && !holder.meta.is_deleting()
            && workload::revision(holder) != workload::revision(pod)
            && workload::workload_of(view, holder).as_ref() == Some(&owner)
    };
    let old: Vec<&Pod> = hold.holders().into_iter().filter(is_other_revision).collect();
    let Some(first) = old.first() else { return Rollout::Unrelated };
    let details = workload::details(view, site.namespace(), &owner);
    let rollout = details.and_then(|workload| workload.rollout.as_deref());
    match (rollout, workload::replica_set_of(view, pod)) {
        (Some(rollout), Some(new_set)) => {
            of_deployment(view, site, hold, &Parties { rollout, new_set, old }, confidence)
        }
        _ if first.meta.created > pod.meta.created => Rollout::Unrelated,
        (Some(rollout), None) if rollout.old_pods_kept(rollout.replicas) == 0 => Rollout::Proceeding,
        (Some(_), None) if !view.knows(Kind::ReplicaSet, site.namespace()) => {
            let finding = deadlocked(site, hold, first, None, Confidence::Likely).fact(
                Kind::Deployment,
                &owner.name,
                "keeps an old Pod until a new one is ready; its ReplicaSets were not checked",
            );
            Rollout::Deadlocked(Box::new(finding))
        }
        // Without the arithmetic, only time shows that the old Pod is there to stay.
        _ if view.has_lasted(site.since) => Rollout::Deadlocked(Box::new(presumed(site, hold, &owner, first))),
        _ => Rollout::Undecided,
    }
}

struct Parties<'i> {
    rollout: &'i model::Rollout,
    new_set: &'i ReplicaSet,
    old: Vec<&'i Pod>,
}

fn of_deployment<'i>(
    view: &View<'i>,
    site: &Site<'i>,
    hold: &Hold<'i>,
    parties: &Parties<'i>,
    confidence: Confidence,
) -> Rollout {
    let Parties { rollout, new_set, .. } = *parties;
    let newest = view.find::<ReplicaSet>(Lookup::ReplicaSetsOf(rollout.key.clone())).map(|set| set.revision).max();
    if newest.max(Some(rollout.revision)) > Some(new_set.revision) {
        return Rollout::Unrelated;
    }
    let kept = |pod: &&'i Pod| Some((*pod, workload::replica_set_of(view, pod).filter(|set| set.replicas > 0)?));
    let Some((holder, old_set)) = parties.old.iter().find_map(kept).filter(|_| new_set.replicas > 0) else {
        return Rollout::Proceeding;
    };
    // Our copy of the Deployment may predate the very edit that began this rollout, and so its strategy too.
    if rollout.revision != 0 && rollout.revision < new_set.revision {
        return Rollout::Undecided;
    }
    // New Pods that landed beside the holder start normally, and each lets one more old Pod go.
    let beside = hold.holders().iter().filter(|pod| workload::revision(pod) == Some(&new_set.key.name)).count();
    let available = u64::from(new_set.available).max(beside as u64);
    if rollout.old_pods_kept(rollout.replicas) <= available {
        return if rollout.replicas > 1 || rollout.paused { Rollout::Unrelated } else { Rollout::Proceeding };
    }
    let (surge, unavailable) = rollout.fenceposts(rollout.replicas);
    let arithmetic = format!(
        "has {}; maxSurge {} and maxUnavailable {} come to {surge} and \
         {unavailable}, so it keeps {} until a new one is ready",
        text::count(rollout.replicas as usize, "replica"),
        rollout.max_surge,
        rollout.max_unavailable,
        text::count((rollout.old_pods_kept(rollout.replicas) - available) as usize, "old Pod"),
    );
    let finding = deadlocked(site, hold, holder, Some(old_set), confidence);
    Rollout::Deadlocked(Box::new(finding.fact(Kind::Deployment, &rollout.key.name, arithmetic)))
}

fn deadlocked(site: &Site, hold: &Hold, old: &Pod, old_set: Option<&ReplicaSet>, confidence: Confidence) -> Finding {
    let (who, label, node) = (holder::name_pods(&[old], site.namespace()), site.label(), &hold.node);
    let summary = match hold.stage {
        Stage::Schedule => format!(
            "Old {who} keeps ReadWriteOncePod {label} on {node} until this Pod is ready, which it cannot be without it."
        ),
        _ => format!("Old {who} keeps {label} on {node} until this Pod is ready on {}.", site.node()),
    };
    let finding = hold.draw(site.finding(Cause::RollingUpdateDeadlock, hold.stage, confidence, summary), "");
    let finding = holder::with_holders(finding, site, &[old], "old revision, kept until the new Pod is ready");
    let deadlock =
        Deadlock { holder: old.meta.key.clone(), old_set: old_set.map(|set| set.key.clone()), obstacle: None };
    Finding { deadlock: Some(deadlock), ..finding }
}

fn presumed(site: &Site, hold: &Hold, owner: &Owner, old: &Pod) -> Finding {
    deadlocked(site, hold, old, None, Confidence::Likely).fact(
        &owner.kind,
        &owner.name,
        "runs two revisions at once, and has not stopped the old one; its strategy was not checked",
    )
}

/// Judges the handover, once for all of the Pod's volumes, and gives each deadlock among its findings the steps.
pub fn advise<'i>(view: &View<'i>, pod: &'i Pod, sites: &[Site<'i>], findings: &mut [Finding]) -> Option<()> {
    let deadlock = findings.iter().find_map(|finding| finding.deadlock.as_ref())?;
    let (owner, holder) = (workload::workload_of(view, pod)?, view.get::<Pod>(Kind::Pod, &deadlock.holder)?);
    let old_set = deadlock.old_set.as_ref().and_then(|key| view.get::<ReplicaSet>(Kind::ReplicaSet, key));
    let handover = Handover {
        workload: &owner,
        sites,
        new: Some(pod),
        stops: &|other| other.owner == holder.owner && workload::revision(other) == workload::revision(holder),
        other_fault: findings.iter().find(|it| it.deadlock.is_none()).map(|other| other.published.cause),
    };
    let obstacle = handover.obstacle(view);
    let fix = rollout_fix::for_stall(view, (pod, sites), &owner, holder, old_set);
    let steps = rollout_fix::guarded(obstacle.as_ref(), fix);
    for Finding { deadlock, published, .. } in findings {
        let Some(deadlock) = deadlock else { continue };
        if matches!(obstacle, Some(Obstacle::Shared(_) | Obstacle::Blocked(_))) {
            published.summary += " It is not safe to stop the old Pod.";
        }
        (deadlock.obstacle, published.steps) = (obstacle.clone(), steps.clone());
    }
    Some(())
}
