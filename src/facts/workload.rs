//! Which workload a Pod belongs to.

use super::{Seen, View};
use crate::{
    api::WorkloadRef,
    index::Lookup,
    kind::Kind,
    model::{Autoscaler, Key, Name, Owner, Pod, ReplicaSet, Rollout, Workload},
};
use std::collections::HashMap;

pub fn replica_set_of<'i>(view: &View<'i>, pod: &Pod) -> Option<&'i ReplicaSet> {
    let owner = pod.owner.as_ref().filter(|owner| owner.kind == "ReplicaSet")?;
    view.get(Kind::ReplicaSet, &pod.meta.key.beside(&owner.name)).present()
}

/// The Pod's controller, or that controller's own where it stands for one revision.
pub fn workload_of(view: &View, pod: &Pod) -> Option<Owner> {
    let owner = pod.owner.as_ref()?;
    if let Some(set) = replica_set_of(view, pod) {
        return set.owner.clone().or_else(|| Some(owner.clone()));
    }
    // The index keeps few ReplicaSets, but each is named after its owner and the template's hash.
    let by_hash = |label, kind| {
        let name = owner.name.strip_suffix(&**pod.labels.get(label)?)?.strip_suffix('-')?;
        Some(Owner { kind: Name::new(kind), name: Name::new(name) })
    };
    let parent = match &*owner.kind {
        "ReplicaSet" => {
            by_hash("pod-template-hash", "Deployment").or_else(|| by_hash("rollouts-pod-template-hash", "Rollout"))
        }
        "ReplicationController" => pod
            .labels
            .get("deploymentconfig")
            .map(|name| Owner { kind: Name::new("DeploymentConfig"), name: name.clone() }),
        _ => None,
    };
    parent.or_else(|| Some(owner.clone()))
}

/// The workload, or the CronJob behind a Job.
pub fn lasting_owner(view: &View, pod: &Pod) -> Option<Owner> {
    let cron_job = cron_job_of(pod).map(|name| Owner { kind: Name::new("CronJob"), name: Name::new(name) });
    cron_job.or_else(|| workload_of(view, pod))
}

pub fn details<'i>(view: &View<'i>, namespace: &Name, owner: &Owner) -> Option<&'i Workload> {
    let kind =
        [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet].into_iter().find(|kind| owner.kind == kind.name())?;
    view.get(kind, &Key::new(namespace, &owner.name)).present()
}

pub fn reference(view: &View, pod: &Pod) -> Option<WorkloadRef> {
    let owner = workload_of(view, pod)?;
    let manager = details(view, &pod.meta.key.namespace, &owner).and_then(|workload| workload.manager.as_ref());
    let managed_by = manager.map(|manager| manager.code().to_owned());
    Some(WorkloadRef { kind: owner.kind.to_string(), name: owner.name.to_string(), managed_by })
}

/// One that could give the Deployment a second replica.
pub fn autoscaler_of<'i>(view: &View<'i>, rollout: &Rollout) -> Seen<&'i Autoscaler> {
    autoscaler_for(view, Kind::Deployment, &rollout.key)
}

pub fn autoscaler_for<'i>(view: &View<'i>, kind: Kind, key: &Key) -> Seen<&'i Autoscaler> {
    const KIND: Kind = Kind::HorizontalPodAutoscaler;
    let Key { namespace, name } = key;
    let by_target = view.shared(namespace.clone(), |view, namespace| {
        let all = view.list::<Autoscaler>(Lookup::InNamespace(KIND, namespace.clone()));
        let able = all.filter(|scaler| scaler.max_replicas > 1).present().into_iter().rev();
        HashMap::<_, Name>::from_iter(able.map(|scaler| (scaler.target.clone(), scaler.name.clone())))
    });
    match by_target.get(&(kind, name.clone())) {
        Some(scaler) => view.get(KIND, &key.beside(scaler)),
        None => view.completeness(KIND, namespace).map_or(Seen::Unknown, Seen::Absent),
    }
}

/// Whether it is seen to have several replicas, or an autoscaler that could add one.
pub fn is_scaled_out(view: &View, rollout: &Rollout) -> bool {
    rollout.replicas > 1 || autoscaler_of(view, rollout).present().is_some()
}

/// A Job's Pod that is not stuck itself, and so can be waited for.
pub fn is_job_under_way(view: &View, pod: &Pod) -> bool {
    pod.owner.as_ref().is_some_and(|owner| owner.kind == "Job")
        && pod.startup.as_ref().is_none_or(|startup| !pod.crashes().is_empty() || !view.has_lasted(startup.since))
}

/// Tells the revisions of one workload apart.
pub fn revision(pod: &Pod) -> Option<&Name> {
    let owner = pod.owner.as_ref()?;
    match &*owner.kind {
        "ReplicaSet" | "ReplicationController" => Some(&owner.name),
        "DaemonSet" => pod.labels.get("controller-revision-hash"),
        _ => None,
    }
}

/// The CronJob behind a Job's Pod. We read no Jobs, but each run is named after the minute for which it was due.
pub fn cron_job_of(pod: &Pod) -> Option<&str> {
    const LONGEST_DELAY_MINUTES: i64 = 7 * 24 * 60;
    let (name, due) = pod.owner.as_ref().filter(|owner| owner.kind == "Job")?.name.rsplit_once('-')?;
    let delay = pod.meta.created.seconds() / 60 - i64::from(due.parse::<u32>().ok()?);
    (-1..=LONGEST_DELAY_MINUTES).contains(&delay).then_some(name)
}
