//! Deployments that run now and will stall at their next rollout or scale-up.

use crate::{
    cause::Cause,
    facts::{ResolvedVolume, View, workload},
    handover::{Handover, Obstacle},
    index::Lookup,
    kind::Kind,
    model::{Autoscaler, CsiDriver, Key, Name, Owner, Pod, ReplicaSet, Rollout, Source, StorageClass, Workload},
    step::Step,
    walk::{self, Subject},
    wording::{data, rollout_steps},
};
use std::collections::BTreeSet;

/// Provisioners whose volumes live on one node, where the scheduler then sends every Pod that uses them.
const NODE_LOCAL: [&str; 6] = [
    "kubernetes.io/no-provisioner",
    "rancher.io/local-path",
    "openebs.io/local",
    "k8s.io/minikube-hostpath",
    "microk8s.io/hostpath",
    "topolvm.io",
];

pub struct Exposure<'i> {
    /// The diagnosis that its next Pod would get.
    pub cause: Cause,
    pub workload: &'i Workload,
    pub rollout: &'i Rollout,
    pub volume: ResolvedVolume<'i>,
    autoscaler: Option<&'i Autoscaler>,
}

pub fn examine<'i>(view: &View<'i>, workload: &'i Workload) -> Option<Exposure<'i>> {
    let rollout = workload.rollout.as_deref().filter(|rollout| rollout.replicas > 0)?;
    let volume = volumes(view, rollout)
        .find(|volume| volume.is_single_pod() || !rollout.on_one_node && can_strand(view, volume))?;
    let autoscaler = workload::autoscaler_of(view, rollout).present();
    let cause = match rollout.replicas > 1 || autoscaler.is_some() {
        true => Cause::VolumeHeldByOtherPod,
        false => (rollout.old_pods_kept(1) > 0).then_some(Cause::RollingUpdateDeadlock)?,
    };
    Some(Exposure { cause, workload, rollout, volume, autoscaler })
}

fn volumes<'i>(view: &View<'i>, rollout: &'i Rollout) -> impl Iterator<Item = ResolvedVolume<'i>> {
    rollout.volumes.iter().filter_map(|source| match source {
        Source::Claim(claim) => Some(ResolvedVolume::default().with_claim(view, rollout.key.beside(claim))),
        Source::Disk(disk) => {
            let claim_key = rollout.key.beside(&Name::default());
            Some(ResolvedVolume { disk: Some(disk.clone()), claim_key, ..ResolvedVolume::default() })
        }
        _ => None,
    })
}

/// The claims that a Deployment names and the input lacks, so that they could not be checked.
pub fn unseen_claims(view: &View, rollout: &Rollout) -> Vec<Key> {
    volumes(view, rollout)
        .filter(|volume| volume.claim.present().is_none() && volume.disk.is_none())
        .map(|volume| volume.claim_key)
        .collect()
}

/// Whether a Pod can be sent to a node that must then wait for the volume.
fn can_strand(view: &View, volume: &ResolvedVolume) -> bool {
    let Some(claim) = volume.claim.present() else { return volume.disk.is_some() };
    if let Some(pv) = volume.pv.present() {
        return volume.is_exclusive()
            && volume.may_need_attaching(view)
            && !pv.affinity.names_one_node()
            && !is_node_local(&volume.driver);
    }
    let class = match &claim.class {
        Some(name) => view.named::<StorageClass>(Kind::StorageClass, name).present(),
        None => {
            view.all::<StorageClass>(Kind::StorageClass).present().filter(|it| it.is_default).min_by_key(|it| &it.name)
        }
    };
    let never_attaches = |class: &StorageClass| {
        view.named::<CsiDriver>(Kind::CSIDriver, &class.provisioner).is_present_and(|d| !d.attach_required)
    };
    volume.is_exclusive() && !class.is_some_and(|class| is_node_local(&class.provisioner) || never_attaches(class))
}

fn is_node_local(provisioner: &Name) -> bool {
    NODE_LOCAL.contains(&&**provisioner)
}

impl<'i> Exposure<'i> {
    pub fn summary(&self) -> String {
        let (label, single) = (&self.volume, self.volume.is_single_pod());
        let limit = if single { "Pod" } else { "node" };
        match (self.cause, self.autoscaler.filter(|_| self.rollout.replicas == 1)) {
            (Cause::RollingUpdateDeadlock, _) => {
                let when = if single { "" } else { " if the new Pod lands on another node" };
                format!("Its next rollout will deadlock{when}: the old Pod keeps {label} until the new one is ready.")
            }
            (_, Some(scaler)) => format!(
                "Autoscaler {} can add replicas, which would share {label}; only one {limit} can use it.",
                scaler.name
            ),
            (_, None) => {
                format!("Its {} replicas share {label}, which only one {limit} can use.", self.rollout.replicas)
            }
        }
    }

    pub fn steps(&self, view: &View<'i>) -> Vec<Step> {
        let volumes: Vec<ResolvedVolume> = volumes(view, self.rollout).collect();
        let mut steps = rollout_steps::lasting(
            view,
            self.workload,
            self.rollout,
            &volumes,
            self.cause != Cause::RollingUpdateDeadlock,
        );
        if self.cause == Cause::RollingUpdateDeadlock {
            steps = rollout_steps::guarded(self.obstacle(view, &volumes).as_ref(), steps);
        }
        data::keep_first(&volumes, &mut steps);
        steps
    }

    fn obstacle(&self, view: &View<'i>, volumes: &[ResolvedVolume<'i>]) -> Option<Obstacle> {
        let owner = Owner { kind: Name::new(Kind::Deployment.name()), name: self.rollout.key.name.clone() };
        let is_own = |pod: &Pod| workload::workload_of(view, pod).as_ref() == Some(&owner);
        let is_here = |pod: &Pod| pod.meta.key.namespace == self.rollout.key.namespace;
        let own = self.volume.users(view).filter(|pod| is_here(pod) && is_own(pod)).present();
        // In mid-rollout a change of strategy stops the old Pod at once, so the stalled Pod's answer holds.
        let mut verdicts =
            own.iter().filter_map(|pod| walk::examine(view, &Subject { kind: Kind::Pod, key: pod.meta.key.clone() }));
        if let Some(stall) = verdicts.find_map(|verdict| verdict.findings().find_map(|it| it.deadlock.clone())) {
            return stall.obstacle;
        }
        let under_way = "a rollout is under way, and nothing shows that its new Pod would start";
        let under_way = is_under_way(view, self.rollout, &own).then(|| Obstacle::Blocked(under_way.into()));
        let handover = Handover { workload: &owner, volumes, new: None, stops: &is_own, other_fault: None };
        handover.obstacle(view).into_iter().chain(under_way).min()
    }
}

/// By whichever of the Deployment, its ReplicaSets and its Pods the input has.
fn is_under_way(view: &View, rollout: &Rollout, pods: &[&Pod]) -> bool {
    let sets =
        view.list::<ReplicaSet>(Lookup::ReplicaSetsOf(rollout.key.clone())).present().filter(|set| set.replicas > 0);
    let staying = pods.iter().filter(|pod| !pod.finished && !pod.meta.is_deleting());
    let revisions: BTreeSet<&Name> =
        sets.map(|set| &set.key.name).chain(staying.filter_map(|pod| workload::revision(pod))).collect();
    rollout.is_surging || revisions.len() > 1
}
