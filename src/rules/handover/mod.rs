//! Would stopping a workload's old Pods let its new one start? Actions, printed steps and `audit` all ask here.
//!
//! Only positive evidence makes a yes: nothing else holds a volume, the old node can release each, and the new Pod can
//! be placed and attached.

mod nodes;
mod room;

use super::{Site, View, holder::name_pods, workload};
use crate::{
    cause::Cause,
    index::Lookup,
    kind::Kind,
    model::{Name, Owner, Pod, Progress, Workload},
    text,
};
use std::{collections::BTreeSet, fmt};

pub struct Handover<'h, 'i> {
    pub workload: &'h Owner,
    /// The new Pod's volumes.
    pub sites: &'h [Site<'i>],
    /// `None` before a rollout has begun, when only the volumes' other users can be judged.
    pub new: Option<&'i Pod>,
    /// Which Pods of the new one's namespace would be stopped.
    pub stops: &'h dyn Fn(&Pod) -> bool,
    /// What else the new Pod has been found to wait for.
    pub other_fault: Option<Cause>,
}

/// Why not, the most telling first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    Shared(Sharing),
    /// A clause that says what stands in the way.
    Blocked(String),
    /// Nothing is known to, but these things could not be seen.
    Unseen(BTreeSet<String>),
}

/// Something besides the old Pod uses an exclusive volume.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sharing {
    pub volume: String,
    pub users: String,
    pub is_single_pod: bool,
    /// Every user is on its way to an end.
    pub ends: bool,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shared(Sharing { volume, users, .. }) => write!(f, "{volume} is also used by {users}"),
            Self::Blocked(reason) => f.write_str(reason),
            Self::Unseen(things) => write!(f, "{} could not be checked", text::list(things)),
        }
    }
}

type Check = Result<(), Obstacle>;

fn unseen(thing: impl Into<String>) -> Obstacle {
    Obstacle::Unseen([thing.into()].into())
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(Obstacle::Blocked(otherwise())) }
}

fn require_sight(sees: bool, thing: &str) -> Check {
    if sees { Ok(()) } else { Err(unseen(thing)) }
}

/// The first known obstacle, or else all that went unseen. So a blind spot never hides a fault.
fn all(checks: impl IntoIterator<Item = Check>) -> Check {
    let mut blind_spots = BTreeSet::new();
    for obstacle in checks.into_iter().filter_map(Result::err) {
        match obstacle {
            Obstacle::Unseen(things) => blind_spots.extend(things),
            known => return Err(known),
        }
    }
    if blind_spots.is_empty() { Ok(()) } else { Err(Obstacle::Unseen(blind_spots)) }
}

impl<'i> Handover<'_, 'i> {
    /// `None` where everything shows that it would work.
    pub fn obstacle(&self, view: &View<'i>) -> Option<Obstacle> {
        let shared = self.storage().map(|site| self.has_no_other_user(view, site));
        let Some(new) = self.new else { return all(shared).err() };
        let alone = self.other_fault.map(|cause| Err(Obstacle::Blocked(format!("the new Pod also has {cause}"))));
        let volumes = self.storage().map(|site| all([is_usable(view, site), self.can_move(view, site, new)]));
        let start = std::iter::once_with(|| match new.startup.as_deref().map(|it| (&it.progress, &it.placement)) {
            Some((Progress::Unscheduled(refusal), placement)) => room::find(view, self, new, placement, refusal),
            _ => nodes::can_receive(view, self, &new.node),
        });
        all(shared.chain(alone).chain(volumes).chain(start)).err()
    }

    /// The kubelet does not wait for a volume that no container mounts, but the scheduler does.
    fn storage(&self) -> impl Iterator<Item = &Site<'i>> {
        let is_awaited = |site: &&Site| site.node().is_empty() || site.entry.is_some_and(|entry| entry.mounted);
        let is_storage =
            |site: &&Site| !site.claim_key.name.is_empty() || site.source().is_storage() || site.disk.is_some();
        self.sites.iter().filter(is_storage).filter(is_awaited)
    }

    fn is_old(&self, site: &Site, pod: &Pod) -> bool {
        pod.meta.key.namespace == *site.namespace() && (self.stops)(pod)
    }

    fn old_pods(&self, view: &View<'i>, site: &Site<'i>) -> Vec<&'i Pod> {
        site.users(view).into_iter().filter(|pod| pod.holds_volumes() && self.is_old(site, pod)).collect()
    }

    fn has_no_other_user(&self, view: &View<'i>, site: &Site<'i>) -> Check {
        let is_inline = site.claim_key.name.is_empty() && site.entry.is_none();
        if !(site.is_single_pod() || (site.is_exclusive() || is_inline) && site.may_need_attaching(view)) {
            return Ok(());
        }
        let here = site.node();
        let is_twin = |pod: &Pod| {
            self.new.is_some_and(|new| pod.owner == new.owner && pod.meta.key.namespace == new.meta.key.namespace)
        };
        // Once the new Pod has a node, only a Pod that has another can keep the volume from it.
        let contends =
            |pod: &Pod| if here.is_empty() { !pod.finished } else { pod.holds_volumes() && pod.node != here };
        let mut rivals = site.users(view);
        rivals.retain(|pod| contends(pod) && !self.is_old(site, pod) && !is_twin(pod));
        let users = match self.new {
            None if rivals.is_empty() => text::list(self.other_workloads(view, site)),
            _ => name_pods(&rivals, site.namespace()),
        };
        if users.is_empty() {
            return require_sight(site.sees_all_users(view), &format!("the other users of {}", site.label()));
        }
        let is_stopping = |pod: &Pod| pod.meta.deletion.as_ref().is_some_and(|it| !view.has_lasted(it.due));
        let ends =
            !rivals.is_empty() && rivals.iter().all(|pod| is_stopping(pod) || workload::is_job_under_way(view, pod));
        Err(Obstacle::Shared(Sharing { volume: site.label(), users, is_single_pod: site.is_single_pod(), ends }))
    }

    /// Manifests have no Pods.
    fn other_workloads(&self, view: &View<'i>, site: &Site<'i>) -> Vec<Owner> {
        let of_kind = |kind: Kind| {
            let found = view.find::<Workload>(Lookup::WorkloadsOfClaim(kind, site.claim_key.clone()));
            found.map(move |workload| Owner { kind: Name::new(kind.name()), name: workload.name.clone() })
        };
        let owners = [Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet].into_iter().flat_map(of_kind);
        owners.filter(|owner| owner != self.workload).collect()
    }

    /// The old Pods' nodes can let it go, and it waits for nothing else.
    fn can_move(&self, view: &View<'i>, site: &Site<'i>, new: &Pod) -> Check {
        let from: BTreeSet<&Name> = self.old_pods(view, site).into_iter().map(|pod| &pod.node).collect();
        let releases = from.iter().map(|node| nodes::can_release(view, site, node));
        if site.disk.is_none() || !site.may_need_attaching(view) {
            return all(releases);
        }
        let (attachments, label) = (site.attachments(view), site.label());
        let stray =
            attachments.iter().find(|it| site.is_exclusive() && it.node != new.node && !from.contains(&it.node));
        let is_there = attachments.iter().any(|it| it.node == new.node && it.attached && !it.meta.is_deleting());
        let is_due = !new.node.is_empty() && (from.is_empty() || !site.is_exclusive());
        let attached = || {
            require_sight(view.knows_all(Kind::VolumeAttachment), "the attachments")?;
            stray.map_or(Ok(()), |it| Err(Obstacle::Blocked(format!("{label} is also attached to {}", it.node))))?;
            require(is_there || !is_due, || format!("{label} is not attached to {} yet", new.node))
        };
        all(releases.chain([attached(), nodes::attacher_works(view, &site.driver)]))
    }
}

fn is_usable(view: &View, site: &Site) -> Check {
    if site.claim_key.name.is_empty() {
        return Ok(());
    }
    let label = site.label();
    let claim = site.claim.ok_or_else(|| unseen(&label))?;
    require(!claim.meta.is_deleting(), || format!("{label} is being deleted"))?;
    require(claim.request.is_none(), || format!("{label} is not bound yet"))?;
    let is_lost = claim.lost || site.volume.is_none() && view.is_whole() && view.knows_all(Kind::PersistentVolume);
    require(!is_lost, || format!("{label} has lost its PV"))?;
    let volume = site.volume.ok_or_else(|| unseen("the PVs"))?;
    require(!volume.meta.is_deleting(), || format!("the PV of {label} is being deleted"))
}
