//! Which risk a workload runs, if any.

use super::{
    reach::{self, Barrier},
    sharing::{Company, Rivalry},
    user::{Habit, User},
};
use crate::{
    cause::Cause,
    facts::{ResolvedVolume, View, workload},
    model::Autoscaler,
};
use std::rc::Rc;

pub struct Exposure<'i> {
    pub user: Rc<User<'i>>,
    pub volume: ResolvedVolume<'i>,
    pub(super) risk: Risk<'i>,
    /// Set where the Pod would find no node, rather than wait on one.
    pub(super) barrier: Option<Barrier>,
    /// Other workloads that can keep the volume from it.
    pub(super) rivals: Vec<Rc<User<'i>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Risk<'i> {
    /// It runs several Pods at once, or an autoscaler can make it.
    SeveralPods(Option<&'i Autoscaler>),
    /// A rollout keeps the old Pod until the new one is ready.
    Surge,
    /// A run can start before the last has ended.
    Overlap,
    /// Another workload uses the volume.
    Shared,
}

impl<'i> Exposure<'i> {
    pub(super) fn of(
        view: &View<'i>,
        user: &Rc<User<'i>>,
        volumes: Vec<ResolvedVolume<'i>>,
        company: Company<'i>,
    ) -> Option<Self> {
        let own = own_risks(view, user, !volumes.is_empty()).find_map(|risk| {
            let (volume, barrier) = parts_its_pods(view, user, &volumes, company.is_led, risk != Risk::Surge)?;
            Some(Self { user: Rc::clone(user), volume: volume.clone(), risk, barrier, rivals: Vec::new() })
        });
        let Some(Rivalry { volume, rivals, barrier }) = company.rivalry else { return own };
        // The affinity that sends a Job to another user also keeps its own Pods together. Behind a barrier, not
        // even one Pod starts.
        match own.filter(|_| !user.is_batch() && barrier.is_none()) {
            Some(own) if (&own.volume.claim_key, &own.volume.disk) == (&volume.claim_key, &volume.disk) => {
                Some(Self { rivals, ..own })
            }
            Some(own) if own.risk != Risk::Surge => Some(own),
            _ => Some(Self { user: Rc::clone(user), volume, risk: Risk::Shared, barrier, rivals }),
        }
    }

    pub fn cause(&self) -> Cause {
        match (self.risk, &self.barrier) {
            (Risk::Surge, _) => Cause::RollingUpdateDeadlock,
            (_, Some(_)) => Cause::TopologyConflict,
            (_, None) => Cause::VolumeHeldByOtherPod,
        }
    }
}

/// The ways in which it comes to have two Pods at once.
fn own_risks<'i>(view: &View<'i>, user: &User<'i>, has_volumes: bool) -> impl Iterator<Item = Risk<'i>> {
    let can_scale = has_volumes && user.count == 1 && !user.is_batch();
    let autoscaler = can_scale.then(|| workload::autoscaler_for(view, user.kind, &user.key).present()).flatten();
    let several = (user.count > 1 || autoscaler.is_some()).then_some(Risk::SeveralPods(autoscaler));
    let successor = match user.habit {
        Habit::Deployment(_, rollout) => (rollout.old_pods_kept(user.count) > 0).then_some(Risk::Surge),
        Habit::Argo(rollout) => rollout.surge.map(|_| Risk::Surge),
        Habit::Batch { may_overlap } => may_overlap.then_some(Risk::Overlap),
        Habit::InTurn | Habit::Settled => None,
    };
    several.into_iter().chain(successor)
}

/// A volume that two of its Pods cannot count on having at once.
fn parts_its_pods<'v, 'i>(
    view: &View<'i>,
    user: &User<'i>,
    volumes: &'v [ResolvedVolume<'i>],
    is_led: bool,
    is_same_revision: bool,
) -> Option<(&'v ResolvedVolume<'i>, Option<Barrier>)> {
    let partings = reach::partings(user, is_same_revision);
    let gathers = (is_led || user.follows_itself(is_same_revision)) && partings.is_empty();
    let stays_together = user.template.pin.is_some() || gathers;
    volumes.iter().find_map(|volume| {
        if volume.is_single_pod() {
            return Some((volume, None));
        }
        let barrier = reach::barrier(view, volume, &partings);
        (barrier.is_some() || !stays_together && reach::is_contested(view, volume)).then_some((volume, barrier))
    })
}
