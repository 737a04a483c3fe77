//! How many volumes a node can attach, and has.

use super::{
    Listing, View,
    nodes::{self, Demands},
    reach::Reach,
};
use crate::{
    cause::Confidence,
    index::Lookup,
    kind::Kind,
    model::{Attachment, CsiNode, Name, Placement},
};
use std::{rc::Rc, sync::Arc};

pub fn limit(view: &View, node: &Name, driver: &Name) -> Option<usize> {
    view.named::<CsiNode>(Kind::CSINode, node).present()?.limit(driver)
}

/// The driver's attachments on the node, whether or not they have succeeded.
pub fn attachments<'i>(view: &View<'i>, node: &Name, driver: &Name) -> Listing<Vec<&'i Attachment>> {
    view.list::<Attachment>(Lookup::AttachmentsOnNode(node.clone())).filter(|it| it.driver == *driver)
}

/// The node's limit for a driver, and how many it has attached if that was seen in full or reaches the limit.
pub fn of(view: &View, node: &Name, driver: &Name) -> Option<(usize, Option<usize>)> {
    let limit = limit(view, node, driver)?;
    let attachments = attachments(view, node, driver);
    let listed = view.node(node).present().map(|it| it.attached.iter().filter(|disk| disk.driver == *driver).count());
    let (is_whole, attached) = (attachments.completeness == Some(Confidence::Confirmed), attachments.present().len());
    let attached = attached.max(listed.unwrap_or(0));
    Some((limit, (is_whole || attached >= limit).then_some(attached)))
}

/// Whether the node lacks a slot for one volume of each of these drivers. `None` where that was not seen.
fn is_full(view: &View, node: &Name, drivers: &[Name]) -> Option<bool> {
    view.named::<CsiNode>(Kind::CSINode, node).present()?;
    let lacks_one = |driver: &Name| match of(view, node, driver) {
        Some((limit, attached)) => Some(attached? + drivers.iter().filter(|it| *it == driver).count() > limit),
        None => Some(false),
    };
    let answers: Vec<_> = drivers.iter().map(lacks_one).collect();
    if answers.contains(&Some(true)) { Some(true) } else { (!answers.contains(&None)).then_some(false) }
}

/// Of the nodes that suit a Pod and its volumes.
pub struct Crowding {
    /// Those that were not seen to have the slots for it.
    pub may_be_full: Vec<Name>,
    pub any_is_full: bool,
}

pub fn crowding(view: &View, reaches: &[Reach], placement: &Arc<Placement>, drivers: &[Name]) -> Rc<Crowding> {
    let question = (reaches.to_vec(), Demands(placement.clone()), drivers.to_vec());
    view.shared(question, |view, (reaches, Demands(placement), drivers)| {
        let suitable = nodes::suiting(view, reaches, placement);
        let answers = Vec::from_iter(suitable.iter().map(|node| (node, is_full(view, node, drivers))));
        Crowding {
            may_be_full: answers
                .iter()
                .filter(|(_, it)| *it != Some(false))
                .map(|(node, _)| Name::clone(node))
                .collect(),
            any_is_full: answers.iter().any(|(_, it)| *it == Some(true)),
        }
    })
}
