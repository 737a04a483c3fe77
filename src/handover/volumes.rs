//! The answer, and the checks on each volume: no other user, nothing going or lost, and free to move.

use super::{Handover, nodes, obstacle::*, room};
use crate::{
    cause::Confidence,
    facts::{PodNames, ResolvedVolume, Seen, View, workload},
    index::Lookup,
    kind::Kind,
    model::{Name, Owner, Pod, Progress, Workload},
    text,
};
use std::collections::BTreeSet;

impl<'i> Handover<'_, 'i> {
    /// `None` where everything shows that it would work.
    pub fn obstacle(&self, view: &View<'i>) -> Option<Obstacle> {
        let shared = self.storage().map(|volume| self.has_no_other_user(view, volume));
        let Some(new) = self.new else { return all(shared).err() };
        let alone = self.other_fault.map(|cause| Err(Obstacle::Blocked(format!("the new Pod also has {cause}"))));
        let volumes = self.storage().map(|volume| all([is_usable(volume), self.can_move(view, volume, new)]));
        let start = std::iter::once_with(|| match new.startup.as_deref().map(|it| (&it.progress, &it.placement)) {
            Some((Progress::Unscheduled(refusal), placement)) => room::find(view, self, new, placement, refusal),
            _ => nodes::can_receive(view, self, &new.node),
        });
        // Only they would tell of a mount that fails, such as that of a missing ConfigMap.
        let events = require_sight(view.knows(Kind::Event, &new.meta.key.namespace), "the new Pod's Events");
        all(shared.chain(alone).chain(volumes).chain(start).chain([events])).err()
    }

    fn has_no_other_user(&self, view: &View<'i>, volume: &ResolvedVolume<'i>) -> Check {
        let is_inline = !volume.has_claim() && volume.entry.is_none();
        if !(volume.is_single_pod() || (volume.is_exclusive() || is_inline) && volume.may_need_attaching(view)) {
            return Ok(());
        }
        let here = volume.node();
        let is_twin = |pod: &Pod| {
            self.new.is_some_and(|new| pod.owner == new.owner && pod.meta.key.namespace == new.meta.key.namespace)
        };
        // Once the new Pod has a node, only a Pod that has another can keep the volume from it.
        let contends =
            |pod: &Pod| if here.is_empty() { !pod.finished } else { pod.holds_volumes() && pod.node != here };
        let rivals = volume.users(view).filter(|pod| contends(pod) && !self.is_old(volume, pod) && !is_twin(pod));
        let (sees_all, rivals) = (rivals.completeness.is_some(), rivals.present());
        let users = match self.new {
            None if rivals.is_empty() => text::list(self.other_workloads(view, volume)),
            _ => PodNames(&rivals, volume.namespace()).to_string(),
        };
        if users.is_empty() {
            return require_sight(sees_all, &format!("the other users of {volume}"));
        }
        let is_stopping = |pod: &Pod| pod.meta.deletion.as_ref().is_some_and(|it| !view.has_lasted(it.due));
        let ends =
            !rivals.is_empty() && rivals.iter().all(|pod| is_stopping(pod) || workload::is_job_under_way(view, pod));
        Err(Obstacle::Shared(Sharing {
            volume: volume.to_string(),
            users,
            is_single_pod: volume.is_single_pod(),
            ends,
        }))
    }

    /// Manifests have no Pods.
    fn other_workloads(&self, view: &View<'i>, volume: &ResolvedVolume<'i>) -> Vec<Owner> {
        let of_kind = |kind: Kind| {
            let found = view.list::<Workload>(Lookup::WorkloadsOfClaim(kind, volume.claim_key.clone())).present();
            found.map(move |workload| Owner { kind: Name::new(kind.name()), name: workload.name.clone() })
        };
        let owners = [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet].into_iter().flat_map(of_kind);
        owners.filter(|owner| owner != self.workload).collect()
    }

    /// The old Pods' nodes can let it go, and it waits for nothing else.
    fn can_move(&self, view: &View<'i>, volume: &ResolvedVolume<'i>, new: &Pod) -> Check {
        let from: BTreeSet<&Name> = self.old_pods(view, volume).into_iter().map(|pod| &pod.node).collect();
        let releases = from.iter().map(|node| nodes::can_release(view, volume, node));
        if volume.disk.is_none() || !volume.may_need_attaching(view) {
            return all(releases);
        }
        let attachments = volume.attachments(view);
        let (sees_all, attachments) = (attachments.completeness.is_some(), attachments.present());
        let stray =
            attachments.iter().find(|it| volume.is_exclusive() && it.node != new.node && !from.contains(&it.node));
        let is_there = attachments.iter().any(|it| it.node == new.node && it.attached && !it.meta.is_deleting());
        let is_due = !new.node.is_empty() && (from.is_empty() || !volume.is_exclusive());
        let attached = || {
            require_sight(sees_all, "the attachments")?;
            stray.map_or(Ok(()), |it| Err(Obstacle::Blocked(format!("{volume} is also attached to {}", it.node))))?;
            require(is_there || !is_due, || format!("{volume} is not attached to {} yet", new.node))
        };
        all(releases.chain([attached(), nodes::attacher_works(view, &volume.driver)]))
    }
}

fn is_usable(volume: &ResolvedVolume) -> Check {
    if !volume.has_claim() {
        return Ok(());
    }
    let claim = volume.claim.present().ok_or_else(|| unseen(volume.to_string()))?;
    require(!claim.meta.is_deleting(), || format!("{volume} is being deleted"))?;
    require(claim.request.is_none(), || format!("{volume} is not bound yet"))?;
    match volume.pv {
        Seen::Present(pv) if !claim.lost => {
            require(!pv.meta.is_deleting(), || format!("the PV of {volume} is being deleted"))
        }
        Seen::Absent(Confidence::Likely | Confidence::Possible) | Seen::Unknown if !claim.lost => {
            Err(unseen("the PVs"))
        }
        _ => Err(Obstacle::Blocked(format!("{volume} has lost its PV"))),
    }
}
