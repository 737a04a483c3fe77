//! Whether a strategy that stops the old Pod first is safe to advise.

use super::{Exposure, reach, user::Habit};
use crate::{
    facts::{ResolvedVolume, View, workload},
    handover::{Handover, Obstacle, Sharing},
    index::Lookup,
    kind::Kind,
    model::{Name, Owner, Pod, ReplicaSet},
    walk::{self, Subject},
};
use std::collections::BTreeSet;

impl<'i> Exposure<'i> {
    pub(super) fn obstacle(&self, view: &View<'i>, volumes: &[ResolvedVolume<'i>]) -> Option<Obstacle> {
        let key = &self.user.key;
        let owner = Owner { kind: Name::new(self.user.kind.name()), name: key.name.clone() };
        let is_own = |pod: &Pod| workload::workload_of(view, pod).as_ref() == Some(&owner);
        let own =
            self.volume.users(view).filter(|pod| pod.meta.key.namespace == key.namespace && is_own(pod)).present();
        // In mid-rollout a change of strategy stops the old Pod at once, so the stalled Pod's answer holds.
        let mut verdicts =
            own.iter().filter_map(|pod| walk::examine(view, &Subject { kind: Kind::Pod, key: pod.meta.key.clone() }));
        if let Some(stall) = verdicts.find_map(|verdict| verdict.findings().find_map(|it| it.deadlock.clone())) {
            return stall.obstacle.or_else(|| self.sharing());
        }
        let under_way = "a rollout is under way, and nothing shows that its new Pod would start";
        let under_way = self.is_under_way(view, &own).then(|| Obstacle::Blocked(under_way.into()));
        // Other users of a local volume are in nobody's way.
        let volumes = volumes.iter().filter(|volume| self.barrier.is_none() || reach::is_contested(view, volume));
        let volumes = &Vec::from_iter(volumes.cloned());
        let handover = Handover { workload: &owner, volumes, new: None, stops: &is_own, other_fault: None };
        self.sharing().or_else(|| handover.obstacle(view).into_iter().chain(under_way).min())
    }

    /// A handover knows of Pods and built-in workloads, but not of Rollouts or of claim templates.
    fn sharing(&self) -> Option<Obstacle> {
        let (volume, is_single_pod) = (self.volume.to_string(), self.volume.is_single_pod());
        let sharing = || Obstacle::Shared(Sharing { volume, users: self.rival_names(), is_single_pod, ends: false });
        (!self.rivals.is_empty()).then(sharing)
    }

    /// By whichever of the workload, its ReplicaSets and its Pods the input has.
    fn is_under_way(&self, view: &View, pods: &[&Pod]) -> bool {
        let sets = view.list::<ReplicaSet>(Lookup::ReplicaSetsOf(self.user.key.clone())).present();
        let is_own = |set: &&ReplicaSet| set.owner.as_ref().is_some_and(|owner| owner.kind == self.user.kind.name());
        let sets = sets.filter(is_own).filter(|set| set.replicas > 0);
        let staying = pods.iter().filter(|pod| !pod.finished && !pod.meta.is_deleting());
        let revisions: BTreeSet<&Name> =
            sets.map(|set| &set.key.name).chain(staying.filter_map(|pod| workload::revision(pod))).collect();
        let is_surging = match self.user.habit {
            Habit::Deployment(_, rollout) => rollout.is_surging,
            Habit::Argo(rollout) => rollout.is_surging,
            _ => false,
        };
        is_surging || revisions.len() > 1
    }
}
