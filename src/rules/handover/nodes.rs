//! Whether one node can let a volume go, and whether another can take it.

use super::{Check, Handover, Obstacle, all, require, require_sight, unseen};
use crate::{
    index::Lookup,
    kind::Kind,
    model::{Attachment, CsiNode, Name, NodeTraits, Role},
    rules::{Site, View, driver},
};

pub fn can_release<'i>(view: &View<'i>, site: &Site<'i>, node: &Name) -> Check {
    let driver = &site.driver;
    let fails = attachments(view, driver, node).any(|it| it.detach_error.is_some());
    all([
        ready(view, node, "old").map(drop),
        plugin_works(view, driver, node),
        require(!fails, || format!("{driver} fails to detach another volume from {node}")),
    ])
}

/// All but room, for which the scheduler answers once it has chosen the node.
pub fn can_receive<'i>(view: &View<'i>, handover: &Handover<'_, 'i>, node: &Name) -> Check {
    let fit = ready(view, node, "new").and_then(|traits| {
        require(!traits.is_leaving, || format!("the new Pod's node {node} is being removed"))?;
        all(handover.storage().filter_map(|site| {
            let reach = &site.volume?.affinity;
            let outside = || format!("{} can be used only where {reach}, and {node} is not there", site.label());
            Some(require(reach.admits(node, &traits.labels), outside))
        }))
    });
    let served = handover.storage().flat_map(|Site { driver, .. }| {
        let fails = attachments(view, driver, node).any(|it| fails_to_attach(view, it));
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
    let is_to_come = |site: &&Site<'i>| {
        site.disk.is_some() && site.may_need_attaching(view) && site.attachments(view).iter().all(|it| it.node != *node)
    };
    let to_come: Vec<&Name> = handover.storage().filter(is_to_come).map(|site| &site.driver).collect();
    all(to_come.iter().filter_map(|driver| {
        let limit = view.named::<CsiNode>(Kind::CSINode, node)?.limit(driver)?;
        let wanted = attachments(view, driver, node).count() + to_come.iter().filter(|it| *it == driver).count();
        Some(require(wanted <= limit, || format!("{node} can attach no more volumes of {driver}")))
    }))
}

pub fn attacher_works(view: &View, driver: &Name) -> Check {
    let health = driver::controller(view, driver, Role::Attacher);
    require(!health.is_failing, || format!("the attacher of {driver} is failing"))?;
    sees_pods(view, driver, &health)
}

fn attachments<'i>(view: &View<'i>, driver: &Name, node: &Name) -> impl Iterator<Item = &'i Attachment> {
    view.find::<Attachment>(Lookup::AttachmentsOnNode(node.clone())).filter(move |it| it.driver == *driver)
}

/// `whose` is "old" or "new".
fn ready<'i>(view: &View<'i>, node: &Name, whose: &str) -> Result<&'i NodeTraits, Obstacle> {
    let found = view.node(node).map(|node| &node.traits);
    let is_gone = found.is_none() && view.is_whole() && view.knows_all(Kind::Node);
    require(!is_gone && !found.is_some_and(|it| it.unready), || format!("the {whose} Pod's node {node} is not Ready"))?;
    found.ok_or_else(|| unseen("the nodes"))
}

fn plugin_works(view: &View, driver: &Name, node: &Name) -> Check {
    if driver.is_empty() {
        return Ok(());
    }
    let registry = view.named::<CsiNode>(Kind::CSINode, node);
    let is_known = registry.is_some() || view.is_whole() && view.knows_all(Kind::CSINode);
    let is_missing = is_known && !registry.is_some_and(|registry| registry.has(driver));
    require(!is_missing, || format!("driver {driver} is not registered on {node}"))?;
    let health = driver::plugin(view, driver, node);
    require(!health.is_failing, || format!("the plugin of {driver} is failing on {node}"))?;
    all([require_sight(is_known, "the CSINodes"), sees_pods(view, driver, &health)])
}

/// A plugin that has died stays registered. Where every Pod is in sight and none is the driver's, it runs outside them.
fn sees_pods(view: &View, driver: &Name, health: &driver::Health) -> Check {
    require_sight(!health.accounts.is_empty() || view.knows_all(Kind::Pod), &format!("the Pods of driver {driver}"))
}
