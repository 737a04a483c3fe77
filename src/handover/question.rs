//! The handover that is asked about.

use crate::{
    cause::Cause,
    facts::{ResolvedVolume, View},
    model::{Owner, Pod},
};

pub struct Handover<'h, 'i> {
    pub workload: &'h Owner,
    /// The new Pod's volumes.
    pub volumes: &'h [ResolvedVolume<'i>],
    /// `None` before a rollout has begun, when only the volumes' other users can be judged.
    pub new: Option<&'i Pod>,
    /// Which Pods of the new one's namespace would be stopped.
    pub stops: &'h dyn Fn(&Pod) -> bool,
    /// What else the new Pod has been found to wait for.
    pub other_fault: Option<Cause>,
}

impl<'i> Handover<'_, 'i> {
    /// The kubelet does not wait for a volume that no container mounts, but the scheduler does.
    pub(super) fn storage(&self) -> impl Iterator<Item = &ResolvedVolume<'i>> {
        let is_awaited =
            |volume: &&ResolvedVolume| volume.node().is_empty() || volume.entry.is_some_and(|entry| entry.mounted);
        let is_storage =
            |volume: &&ResolvedVolume| volume.has_claim() || volume.source().is_storage() || volume.disk.is_some();
        self.volumes.iter().filter(is_storage).filter(is_awaited)
    }

    pub(super) fn is_old(&self, volume: &ResolvedVolume, pod: &Pod) -> bool {
        pod.meta.key.namespace == *volume.namespace() && (self.stops)(pod)
    }

    pub(super) fn old_pods(&self, view: &View<'i>, volume: &ResolvedVolume<'i>) -> Vec<&'i Pod> {
        volume.users(view).filter(|pod| pod.holds_volumes() && self.is_old(volume, pod)).present()
    }
}
