//! Whether one node can let a volume go, and whether another can take it.

use super::{Handover, obstacle::*};
use crate::{
    cause::Confidence,
    facts::{ResolvedVolume, Seen, View, driver, slots},
    index::Lookup,
    kind::Kind,
    model::{Attachment, CsiNode, Name, NodeTraits, Role},
};

pub fn can_release(view: &View, volume: &ResolvedVolume, node: &Name) -> Check {
    let driver = &volume.driver;
    let fails = slots::attachments(view, node, driver).present().iter().any(|it| it.detach_error.is_some());
    all([
        ready(view, node, "old").map(drop),
        plugin_works(view, driver, node),
        require(!fails, || format!("{driver} fails to detach another volume from {node}")),
    ])
}

/// All but room, for which the scheduler answers once it has chosen the node.
pub fn can_receive(view: &View, handover: &Handover, node: &Name) -> Check {
    let fit = ready(view, node, "new").and_then(|traits| {
        require(!traits.is_leaving, || format!("the new Pod's node {node} is being removed"))?;
        all(handover.storage().filter_map(|volume| {
            let reach = &volume.pv.present()?.affinity;
            let outside = || format!("{volume} can be used only where {reach}, and {node} is not there");
            Some(require(reach.admits(node, &traits.labels), outside))
        }))
    });
    let served = handover.storage().flat_map(|ResolvedVolume { driver, .. }| {
        let fails = slots::attachments(view, node, driver).present().iter().any(|it| fails_to_attach(view, it));
        [
            plugin_works(view, driver, node),
            require(!fails, || format!("{driver} fails to attach another volume to {node}")),
        ]
    });
    all([fit].into_iter().chain(served).chain([has_slots(view, handover, node)]))
}

pub fn fails_to_attach(view: &View, attachment: &Attachment) -> bool {
    attachment.is_pending() && (attachment.attach_error.is_some() || view.has_lasted(attachment.meta.created))
}

pub fn has_slots<'i>(view: &View<'i>, handover: &Handover<'_, 'i>, node: &Name) -> Check {
    let is_to_come = |volume: &&ResolvedVolume<'i>| {
        volume.disk.is_some()
            && volume.may_need_attaching(view)
            && volume.attachments_on(view, node).present().is_empty()
    };
    let to_come: Vec<&Name> = handover.storage().filter(is_to_come).map(|volume| &volume.driver).collect();
    all(to_come.iter().filter_map(|driver| {
        let limit = slots::limit(view, node, driver)?;
        let taken = slots::attachments(view, node, driver).present().len();
        let wanted = taken + to_come.iter().filter(|it| *it == driver).count();
        Some(require(wanted <= limit, || format!("{node} can attach no more volumes of {driver}")))
    }))
}

pub fn attacher_works(view: &View, driver: &Name) -> Check {
    let health = driver::controller(view, driver, Role::Attacher);
    require(!health.is_failing(), || format!("the attacher of {driver} is failing"))?;
    let may_report = health.may_report(view) != Some(false);
    require(may_report, || format!("the attacher of {driver} may not patch volumeattachments/status"))?;
    // An attacher that has no Pod and keeps no Lease shows its absence only in the work that it leaves.
    let ignores = !health.shows_a_sign()
        && *view.shared(driver.clone(), |view, driver| {
            let is_ignored = |it: &Attachment| it.driver == *driver && !it.taken && fails_to_attach(view, it);
            view.list(Lookup::PendingAttachments).present().any(is_ignored)
        });
    require(!ignores, || format!("no attacher of {driver} picks up its other attachments"))?;
    require_sight(!health.is_in_doubt, &format!("whether the attacher of {driver} is one of the Pods that are down"))?;
    sees_pods(view, driver, &health)
}

/// `whose` is "old" or "new".
fn ready<'i>(view: &View<'i>, node: &Name, whose: &str) -> Result<&'i NodeTraits, Obstacle> {
    match view.node(node) {
        Seen::Present(found) if !found.traits.unready => Ok(&found.traits),
        Seen::Present(_) | Seen::Absent(Confidence::Confirmed) => {
            Err(Obstacle::Blocked(format!("the {whose} Pod's node {node} is not Ready")))
        }
        Seen::Absent(_) | Seen::Unknown => Err(unseen("the nodes")),
    }
}

fn plugin_works(view: &View, driver: &Name, node: &Name) -> Check {
    if driver.is_empty() {
        return Ok(());
    }
    let is_registered = match view.named::<CsiNode>(Kind::CSINode, node) {
        Seen::Present(registry) => Some(registry.has(driver)),
        Seen::Absent(Confidence::Confirmed) => Some(false),
        Seen::Absent(_) | Seen::Unknown => None,
    };
    require(is_registered != Some(false), || format!("driver {driver} is not registered on {node}"))?;
    let health = driver::plugin(view, driver, node);
    require(!health.is_failing(), || format!("the plugin of {driver} is failing on {node}"))?;
    all([require_sight(is_registered.is_some(), "the CSINodes"), sees_pods(view, driver, &health)])
}

/// A plugin that has died stays registered. Where every Pod is in sight and none is the driver's, it runs outside them.
fn sees_pods(view: &View, driver: &Name, health: &driver::DriverHealth) -> Check {
    require_sight(!health.accounts.is_empty() || view.knows_all(Kind::Pod), &format!("the Pods of driver {driver}"))
}
