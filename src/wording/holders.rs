//! Continues a finding to the node and the Pods that hold its volume.

use super::{Finding, Part, data, finding::evidence};
use crate::{
    cause::Confidence,
    facts::{ErrorMessage, Hold, PodNames, ResolvedVolume, Seen, View},
    kind::Kind,
    model::{Attachment, Pod},
};
use std::time::Duration;

/// Kubernetes' six minutes before it forces a detach from a node that is not Ready, and one to detach and attach.
pub const FORCE_DETACH: Duration = Duration::from_secs(7 * 60);

pub fn attachment_state(attachment: &Attachment) -> String {
    match (attachment.meta.is_deleting(), attachment.attached) {
        (true, _) => format!("detaching from {}", attachment.node),
        (false, true) => format!("attached to {}", attachment.node),
        (false, false) => format!("attaching to {}", attachment.node),
    }
}

impl Finding {
    /// Through the attachment to the node.
    pub fn held_on(mut self, hold: &Hold, node_state: &str) -> Self {
        if let Some(attachment) = hold.attachment {
            let (name, state) = (attachment.meta.name(), attachment_state(attachment));
            self.drawn_evidence = Some(self.published.evidence.len());
            self = self.link(Part::Attachment, name, &state).fact(Kind::VolumeAttachment, name, state);
        }
        Self { at_node: Some(hold.node.clone()), ..self }.link(Part::Node, &hold.node, node_state)
    }

    /// On to the Pods, as the broken link.
    pub fn held_by(self, volume: &ResolvedVolume, holders: &[&Pod], state: &str) -> Self {
        let who = PodNames(holders, volume.namespace());
        let mode = match (volume.is_single_pod(), volume.modes().names().next()) {
            (true, _) => "is ReadWriteOncePod, for one Pod at a time".to_owned(),
            (false, None) => "is an inline disk, for one node at a time".to_owned(),
            (false, Some(_)) => format!("is {}, for one node at a time", volume.modes()),
        };
        let finding = match volume.claim {
            Seen::Present(claim) => self.fact(Kind::PersistentVolumeClaim, claim.meta.name(), mode),
            Seen::Absent(_) | Seen::Unknown => self.fact("Volume", volume.entry.map_or("", |it| &it.name), mode),
        };
        Self { freed_claims: data::other_claims(volume, holders), ..finding }
            .fact(Kind::Node, holders.first().map_or("", |pod| &pod.node), format!("has the holder, {who}"))
            .broken_link(Part::Holder, who.bare(), state)
    }

    pub fn unless_node_is_in_doubt(self, view: &View, hold: &Hold) -> Self {
        if !hold.node_is_in_doubt(view) {
            return self;
        }
        let fact = "was not seen; if it is down or gone, that is the cause";
        self.at_most(Confidence::Possible)
            .facts((!hold.node.is_empty()).then(|| evidence(Kind::Node, &hold.node, fact)))
    }

    pub fn detach_error(self, hold: &Hold) -> Self {
        self.facts(hold.attachment.and_then(ErrorMessage::of_detach).map(|error| error.quoted("the detach fails")))
    }
}
