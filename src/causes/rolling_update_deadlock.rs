use crate::{
    handover::{Handover, Obstacle},
    wording::prelude::*,
};
use {rollout::Basis, rollout_steps::NO_SURGE};

/// No error message names it.
pub use super::unknown::advice;

pub const ENTRY: Entry = Entry {
    meaning: "A rollout's new Pod waits for a volume that the old Pod keeps until the new one is ready.",
    shows: "A Deployment with a ReadWriteOnce claim stalls in mid-rollout: the new Pod is on another node, in
        ContainerCreating, often with a Multi-Attach warning. With ReadWriteOncePod it stays Pending instead. With one
        replica the default maxUnavailable of 25% rounds down to 0, so the old Pod may not stop first.",
    waiting: "No. The rollout passes its progress deadline and stays as it is.",
    remedy:
        "First make sure that no other Pod uses the volume and that the new Pod can start; `diagnose` checks. To end
        only this stall, scale the old ReplicaSet to 0. For good, make the Deployment stop the old Pod first, where it
        is declared: maxSurge: 0 with maxUnavailable: 1. On one node the new Pod then starts while the old one is still
        terminating; type: Recreate waits, but server-side apply, as in Helm 4, takes it only as a second change. Each
        costs a short outage. With ReadWriteOnce, a required podAffinity to its own Pods costs none, at the price of two
        writers for a moment and room for both. Several replicas need a StatefulSet or a ReadWriteMany volume; no
        strategy cures that.",
    avoid: "Deleting the old Pod does not help, as its ReplicaSet makes another. Stopping it while a worker or a backup
        shares the claim leaves the app down. Never delete the VolumeAttachment while the old Pod writes to the disk.",
    blame: Blame::Workload,
};

/// It has no steps until `advise` has seen all of the Pod's volumes.
pub fn finding(volume: &ResolvedVolume, hold: &Hold, old: &Pod, basis: Basis) -> Finding {
    let (who, node) = (PodNames(&[old], volume.namespace()).to_string(), &hold.node);
    let summary = match hold.stage {
        Stage::Schedule => format!(
            "Old {who} keeps ReadWriteOncePod {volume} on {node} until this Pod is ready, which it cannot be without it."
        ),
        _ => format!("Old {who} keeps {volume} on {node} until this Pod is ready on {}.", volume.node()),
    };
    let (confidence, old_set, evidence) = match basis {
        Basis::Arithmetic { rollout, old_set, kept } => (
            hold.confidence(),
            Some(old_set.key.clone()),
            evidence(Kind::Deployment, &rollout.key.name, arithmetic(rollout, kept)),
        ),
        Basis::Strategy(owner) => {
            let fact = "keeps an old Pod until a new one is ready; its ReplicaSets were not checked";
            (Confidence::Likely, None, evidence(owner.kind, owner.name, fact))
        }
        Basis::Time(owner) => {
            let fact = "runs two revisions at once, and has not stopped the old one; its strategy was not checked";
            (Confidence::Likely, None, evidence(owner.kind, owner.name, fact))
        }
    };
    let finding = Finding::new(volume, Cause::RollingUpdateDeadlock, hold.stage, confidence, summary)
        .held_on(hold, "")
        .held_by(volume, &[old], "old revision, kept until the new Pod is ready")
        .facts([evidence]);
    Finding { deadlock: Some(Deadlock { holder: old.meta.key.clone(), old_set, obstacle: None }), ..finding }
}

fn arithmetic(rollout: &Rollout, kept: u64) -> String {
    let (surge, unavailable) = rollout.fenceposts(rollout.replicas);
    format!(
        "has {}; maxSurge {} and maxUnavailable {} come to {surge} and {unavailable}, so it keeps {} until a new one \
         is ready",
        text::count(rollout.replicas as usize, "replica"),
        rollout.max_surge,
        rollout.max_unavailable,
        text::count(kept as usize, "old Pod"),
    )
}

/// Judges the handover, once for all of the Pod's volumes, and gives each deadlock among its findings the steps.
pub fn advise(view: &View, new: &Pod, volumes: &[ResolvedVolume], findings: &mut [Finding]) -> Option<()> {
    let deadlock = findings.iter().find_map(|finding| finding.deadlock.as_ref())?;
    let (owner, holder) = (workload::workload_of(view, new)?, view.get::<Pod>(Kind::Pod, &deadlock.holder).present()?);
    let old_set = deadlock.old_set.as_ref().and_then(|key| view.get::<ReplicaSet>(Kind::ReplicaSet, key).present());
    let handover = Handover {
        workload: &owner,
        volumes,
        new: Some(new),
        stops: &|other| other.owner == holder.owner && workload::revision(other) == workload::revision(holder),
        other_fault: findings.iter().find(|it| it.deadlock.is_none()).map(|other| other.published.cause),
    };
    let obstacle = handover.obstacle(view);
    let mut fix = vec![Step::new(
        "Do not delete the old Pod: it is replaced at once, and its replacement takes the volume again.",
    )];
    match workload::details(view, &new.meta.key.namespace, &owner).and_then(|it| Some((it, it.rollout.as_deref()?))) {
        Some((workload, rollout)) => {
            fix.extend(old_set.into_iter().flat_map(|old_set| for_now(workload, rollout, old_set, holder, new)));
            fix.extend(rollout_steps::lasting(
                view,
                workload,
                rollout,
                volumes,
                workload::is_scaled_out(view, rollout),
            ));
        }
        None => fix.push(for_unseen_workload(&owner)),
    }
    let steps = rollout_steps::guarded(obstacle.as_ref(), fix);
    for Finding { deadlock, published, .. } in findings {
        let Some(deadlock) = deadlock else { continue };
        if matches!(obstacle, Some(Obstacle::Shared(_) | Obstacle::Blocked(_))) {
            published.summary += " It is not safe to stop the old Pod.";
        }
        (deadlock.obstacle, published.steps) = (obstacle.clone(), steps.clone());
    }
    Some(())
}

fn for_now(workload: &Workload, rollout: &Rollout, old_set: &ReplicaSet, holder: &Pod, new: &Pod) -> Vec<Step> {
    let Key { namespace, name } = &rollout.key;
    let resume = command!("kubectl rollout resume deployment/{} -n {}", name, namespace);
    let resume = Step::new("The Deployment is paused. Resume it, or no fix takes effect.").run(resume);
    let price = match rollout.replicas {
        _ if !holder.ready => "The old Pod is not ready, so it serves nothing now.",
        1 => "The app is down until the new Pod is ready, so check the new image first.",
        _ => "The app is down for a moment, and then only the replicas on one node start.",
    };
    let scale = Step::new(format!("For now, scale the old ReplicaSet to zero. {price}"))
        .run(rollout_steps::scale_to_zero(namespace, &old_set.key.name))
        .risking(Risk::Downtime);
    let back = rollout_steps::way_back(rollout, old_set, holder, new).map(|back| {
        let wait = command!("kubectl wait pod/{} -n {} --for=condition=Ready --timeout=5m", new.meta.name(), namespace);
        let too = if workload.manager.is_some() { " Then revert it at its source too." } else { "" };
        Step::new(format!("If it is not ready in five minutes, go back to revision {}.{too}", old_set.revision))
            .run(wait.map(|wait| format!("{wait} || {{ {back}; }}")))
            .risking(Risk::Downtime)
    });
    rollout.paused.then_some(resume).into_iter().chain([scale]).chain(back).collect()
}

fn for_unseen_workload(owner: &Owner) -> Step {
    let setting = match &*owner.kind {
        "DaemonSet" => format!("set updateStrategy.rollingUpdate to {NO_SURGE}"),
        "Rollout" => format!("use the canary strategy with {NO_SURGE}, since Argo Rollouts has no Recreate"),
        _ => format!("set its strategy to {NO_SURGE} where it is declared"),
    };
    Step::new(format!("Make {owner} stop the old Pod first: {setting}. That cures one replica only."))
        .risking(Risk::Downtime)
}
