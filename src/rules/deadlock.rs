//! RollingUpdateDeadlock: the rollout keeps the old Pod until the new one is ready, and the new one needs its volume.

use super::{
    Deadlock, Finding, Site, View,
    holder::{self, Hold},
    workload,
};
use crate::{
    cause::{Cause, Confidence, Risk, Stage},
    index::Lookup,
    kind::Kind,
    model::{self, Key, Manager, Owner, Pod, ReplicaSet},
    step::{Step, command},
    text,
};

pub const SEVERAL_REPLICAS: &str = "No rollout strategy cures this, since replicas on different nodes can never \
    share the volume. Run one replica, or give each its own claim with a StatefulSet, or move the data to \
    ReadWriteMany storage.";
const DO_NOT_DELETE: &str =
    "Do not delete the old Pod: it is replaced at once, and its replacement takes the volume again.";
const RECREATE_PATCH: &str = r#"{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}"#;

pub enum Rollout {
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
    let manager = details.and_then(|workload| workload.manager.as_ref());
    match (rollout, workload::replica_set_of(view, pod)) {
        (Some(rollout), Some(new_set)) => {
            of_deployment(view, site, hold, &Parties { rollout, manager, new_set, old }, confidence)
        }
        _ if first.meta.created > pod.meta.created => Rollout::Unrelated,
        (Some(rollout), None) if rollout.old_pods_kept(rollout.replicas) == 0 => Rollout::Proceeding,
        (Some(rollout), None) if !view.knows(Kind::ReplicaSet, site.namespace()) => {
            let finding = deadlocked(site, hold, &old, Confidence::Likely)
                .fact(
                    Kind::Deployment,
                    &owner.name,
                    "keeps an old Pod until a new one is ready; its ReplicaSets were not checked",
                )
                .steps(lasting_fix(&rollout.key, manager, rollout.replicas));
            Rollout::Deadlocked(Box::new(finding))
        }
        // Without the arithmetic, only time shows that the old Pod is there to stay.
        _ if view.has_lasted(site.since) => Rollout::Deadlocked(Box::new(presumed(site, hold, &owner, &old))),
        _ => Rollout::Undecided,
    }
}

struct Parties<'i> {
    rollout: &'i model::Rollout,
    manager: Option<&'i Manager>,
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
    // Our copy of the Deployment may predate the very edit that began this rollout, and so its strategy too.
    let is_stale = rollout.revision != 0 && rollout.revision < new_set.revision;
    let Some((holder, old_set)) = parties.old.iter().find_map(kept).filter(|_| !is_stale && new_set.replicas > 0)
    else {
        return Rollout::Proceeding;
    };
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
    let finding = deadlocked(site, hold, &[holder], confidence)
        .fact(Kind::Deployment, &rollout.key.name, arithmetic)
        .steps(steps_for_now(rollout, old_set))
        .steps(lasting_fix(&rollout.key, parties.manager, rollout.replicas));
    let deadlock =
        Deadlock { deployment: rollout.key.clone(), old_set: old_set.key.clone(), holder: holder.meta.key.clone() };
    Rollout::Deadlocked(Box::new(Finding { deadlock: Some(deadlock), ..finding }))
}

fn deadlocked(site: &Site, hold: &Hold, old: &[&Pod], confidence: Confidence) -> Finding {
    let (who, label, node) =
        (holder::name_pods(old.get(..1).unwrap_or(old), site.namespace()), site.label(), &hold.node);
    let summary = match hold.stage {
        Stage::Schedule => format!(
            "Old {who} keeps ReadWriteOncePod {label} on {node} until this Pod is ready, which it cannot be without it."
        ),
        _ => format!("Old {who} keeps {label} on {node} until this Pod is ready on {}.", site.node()),
    };
    let finding = hold.draw(site.finding(Cause::RollingUpdateDeadlock, hold.stage, confidence, summary), "");
    holder::with_holders(finding, site, old, "old revision, kept until the new Pod is ready")
        .step(Step::new(DO_NOT_DELETE))
}

fn steps_for_now(rollout: &model::Rollout, old_set: &ReplicaSet) -> Vec<Step> {
    let Key { namespace, name } = &rollout.key;
    let resume = Step::new("The Deployment is paused. Resume it, or no fix takes effect.").run(command!(
        "kubectl rollout resume deployment/{} -n {}",
        name,
        namespace
    ));
    let description = match rollout.replicas {
        1 => {
            "For now, scale the old ReplicaSet to zero. The app is down until the new \
             Pod is ready, so check the new image first."
        }
        _ => {
            "For now, scale the old ReplicaSet to zero. The app is down for a moment, \
             and then only the replicas on one node start."
        }
    };
    let scale = command!("kubectl scale replicaset/{} -n {} --replicas=0", old_set.key.name, namespace);
    let scale = Step::new(description).run(scale).risking(Risk::Downtime);
    if rollout.paused { vec![resume, scale] } else { vec![scale] }
}

/// The change that prevents the next deadlock, worded for whoever declares the Deployment.
pub fn lasting_fix(deployment: &Key, manager: Option<&Manager>, replicas: u32) -> Vec<Step> {
    const SETTING: &str = "the strategy to type: RollingUpdate with maxSurge: 0 and maxUnavailable: 1";
    const WHY_NOT_RECREATE: &str =
        "It acts like type: Recreate, which server-side apply rejects on a live RollingUpdate Deployment.";
    if replicas > 1 {
        return vec![Step::new(SEVERAL_REPLICAS)];
    }
    let step = match manager {
        None => Step::new(
            "For good, switch the strategy to Recreate, here and in the Deployment's manifest. This also ends a stall.",
        )
        .run(command!(
            "kubectl patch deployment/{} -n {} --type=merge -p {}",
            deployment.name,
            deployment.namespace,
            RECREATE_PATCH
        )),
        Some(Manager::Helm(release)) => Step::new(format!(
            "For good, set {SETTING} in the values or chart of Helm release {release}, and upgrade. \
             {WHY_NOT_RECREATE} A live patch can fail the next upgrade."
        )),
        Some(Manager::ArgoCd(application)) => Step::new(format!(
            "For good, set {SETTING} in the Git source of Argo CD application {application}, and \
             sync. {WHY_NOT_RECREATE} A sync can revert a live patch."
        )),
        Some(Manager::Flux(name)) => Step::new(format!(
            "For good, set {SETTING} in the Git source that Flux applies as {name}. \
             {WHY_NOT_RECREATE} Flux reverts a live patch."
        )),
        Some(Manager::Operator(kind)) => Step::new(format!(
            "For good, set the strategy to Recreate in the {kind} that owns this \
             Deployment. Its operator would overwrite a live patch."
        )),
    };
    vec![step.risking(Risk::Downtime)]
}

fn presumed(site: &Site, hold: &Hold, owner: &Owner, old: &[&Pod]) -> Finding {
    let setting = match &*owner.kind {
        "DaemonSet" => "set updateStrategy.rollingUpdate to maxSurge: 0 and maxUnavailable: 1",
        "Rollout" => {
            "use the canary strategy with maxSurge: 0 and maxUnavailable: 1, since Argo Rollouts has no Recreate"
        }
        _ => "switch the strategy to Recreate",
    };
    deadlocked(site, hold, old, Confidence::Likely)
        .fact(
            &owner.kind,
            &owner.name,
            "runs two revisions at once, and has not stopped the old one; its strategy was not checked",
        )
        .step(
            Step::new(format!("Make {owner} stop the old Pod first: {setting}. That cures one replica only."))
                .risking(Risk::Downtime),
        )
}
