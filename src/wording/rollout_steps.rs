//! The steps on a rollout that its diagnosis, `audit` and the actions share. Each stops the old Pod.

use crate::{
    cause::Risk,
    facts::{ResolvedVolume, View},
    handover::{Obstacle, Sharing},
    model::{Key, Manager, Node, Pod, ReplicaSet, Rollout, Workload},
    step::{Step, command, merge_patch},
    text,
};

pub const SEVERAL_REPLICAS: &str = "No rollout strategy cures this, since replicas on different nodes can never \
    share the volume. Run one replica, or give each its own claim with a StatefulSet, or move the data to \
    ReadWriteMany storage.";
pub const NO_SURGE: &str = "maxSurge: 0 and maxUnavailable: 1";
const RECREATE_PATCH: &str = r#"{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}"#;

/// The fix where the handover is known to work, a check before it where it may, and none where it will not.
pub fn guarded(obstacle: Option<&Obstacle>, fix: Vec<Step>) -> Vec<Step> {
    match obstacle {
        None => fix,
        Some(Obstacle::Unseen(things)) => {
            let check = format!(
                "First check what was not seen here: {}. With a fault there, stopping the old Pod leaves the app down.",
                text::list(things)
            );
            [Step::new(check)].into_iter().chain(fix).collect()
        }
        Some(obstacle) => {
            let warning =
                format!("Do not stop the old Pod or change the strategy: {obstacle}. The app could stay down.");
            let next = match obstacle {
                Obstacle::Shared(sharing) => stop_sharing(sharing),
                _ => vec![Step::new("Mend that first. Then diagnose again, for the steps that end the stall.")],
            };
            [Step::new(warning)].into_iter().chain(next).collect()
        }
    }
}

fn stop_sharing(Sharing { volume, users, is_single_pod, ends }: &Sharing) -> Vec<Step> {
    let wait =
        ends.then(|| Step::new(format!("Let {users} finish. Then diagnose again, for the steps that end the stall.")));
    let together = (!is_single_pod && !ends).then(|| {
        Step::new(format!(
            "Keep all users of {volume} on one node: give each workload's Pods a shared label, the running ones \
             first, and a required podAffinity to it with topologyKey kubernetes.io/hostname. That node needs room \
             for them all, and in a rollout the old and the new Pod both write for a moment."
        ))
    });
    let apart = Step::new(
        "To be rid of the conflict, give each workload a claim of its own, or move the data to ReadWriteMany storage.",
    );
    wait.into_iter().chain(together).chain([apart.risking(Risk::Downtime)]).collect()
}

/// The command that returns to the revision that was serving, if one was. A plain undo goes to the last revision,
/// which may be a bad one, and deadlocks in its turn on the Pod that has taken the volume.
pub fn way_back(rollout: &Rollout, old_set: &ReplicaSet, holder: &Pod, new: &Pod) -> Option<String> {
    (holder.ready && old_set.revision > 0).then_some(())?;
    let (Key { namespace, name }, revision) = (&rollout.key, old_set.revision.to_string());
    let undo = command!("kubectl rollout undo deployment/{} -n {} --to-revision={}", name, namespace, revision)?;
    Some(format!("{undo} && {}", scale_to_zero(namespace, &new.owner.as_ref()?.name)?))
}

pub fn scale_to_zero(namespace: &str, replica_set: &str) -> Option<String> {
    command!("kubectl scale replicaset/{} -n {} --replicas=0", replica_set, namespace)
}

/// The changes that prevent the next deadlock, worded for whoever declares the Deployment.
pub fn lasting(
    view: &View,
    workload: &Workload,
    rollout: &Rollout,
    volumes: &[ResolvedVolume],
    is_scaled_out: bool,
) -> Vec<Step> {
    if is_scaled_out {
        return vec![Step::new(SEVERAL_REPLICAS)];
    }
    let is_single_pod = volumes.iter().any(ResolvedVolume::is_single_pod);
    let mut holders =
        volumes.iter().filter(|volume| volume.is_exclusive()).flat_map(|volume| volume.users(view).present());
    let is_closed = |node: &Node| node.traits.cordoned || node.traits.is_leaving;
    let must_move = holders.any(|pod| pod.holds_volumes() && view.node(&pod.node).is_present_and(is_closed));
    let can_join = rollout.can_share_node && !is_single_pod && !must_move;
    let together = rollout.selector.as_ref().filter(|_| can_join).map(|selector| {
        Step::new(format!(
            "Or, for later rollouts with no downtime, keep the strategy and give the Pod template a required \
             podAffinity to {selector} with topologyKey kubernetes.io/hostname. The price: two Pods write to the \
             volume for a moment, and their node must suit both and have room for both."
        ))
    });
    [stop_first(workload, rollout, is_single_pod).risking(Risk::Downtime)].into_iter().chain(together).collect()
}

/// Where a change goes, and a warning against a live patch. `None` where no tool is known to declare the workload.
pub fn declared_in(manager: Option<&Manager>, is_manifest: bool) -> Option<(String, &'static str)> {
    match manager {
        Some(Manager::Helm(release)) => Some((
            format!("the values or chart of Helm release {release}, and upgrade"),
            " A live patch can fail the next upgrade.",
        )),
        Some(Manager::ArgoCd(application)) => Some((
            format!("the Git source of Argo CD application {application}, and sync"),
            " A sync can revert a live patch.",
        )),
        Some(Manager::Flux(name)) => {
            Some((format!("the Git source that Flux applies as {name}"), " Flux reverts a live patch."))
        }
        None if is_manifest => Some(("this manifest, or the chart that renders it".into(), "")),
        None | Some(Manager::Operator(_)) => None,
    }
}

/// `never_overlap` is for Pods of which the new one cannot start while the old one is terminating.
pub fn stop_first(workload: &Workload, rollout: &Rollout, never_overlap: bool) -> Step {
    let Key { namespace, name } = &rollout.key;
    let (place, live_patch) = match (&workload.manager, declared_in(workload.manager.as_ref(), rollout.is_manifest())) {
        (Some(Manager::Operator(kind)), _) => {
            return Step::new(format!(
                "For good, set the strategy to Recreate in the {kind} that owns this \
                 Deployment. Its operator would overwrite a live patch."
            ));
        }
        (_, Some(declared)) => declared,
        _ if !rollout.strategy_applier.is_empty() => (
            format!("the manifest that {} applies", rollout.strategy_applier),
            " A live patch can fail its next apply.",
        ),
        _ => {
            return Step::new("For good, switch the strategy to Recreate, here and then in the Deployment's manifest.")
                .run(merge_patch("deployment", namespace, name, RECREATE_PATCH));
        }
    };
    let overlap = match never_overlap {
        true => "",
        false => {
            " On the same node the new Pod then starts while the old one is still terminating. If they must never \
             overlap, move on to type: Recreate in a second change: server-side apply, as in Helm 4, refuses it in one."
        }
    };
    Step::new(format!(
        "For good, set the strategy to type: RollingUpdate with {NO_SURGE} in {place}.{overlap}{live_patch}"
    ))
}
