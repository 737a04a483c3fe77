//! Which nodes have a volume, and which Pods keep it there.

use super::{Listing, ResolvedVolume, Seen, View, workload};
use crate::{
    cause::{Confidence, Stage},
    index::Lookup,
    kind::Kind,
    messages,
    model::{Attachment, CsiNode, Event, Key, Name, Pod, Source},
    text,
    time::Time,
};
use std::fmt;

/// A node that has the volume, and the Pods there that name it.
pub struct Hold<'i> {
    pub node: Name,
    pub attachment: Option<&'i Attachment>,
    pub pods: Listing<Vec<&'i Pod>>,
    /// Where it stops the subject.
    pub stage: Stage,
}

impl<'i> Hold<'i> {
    pub fn of_attachment(
        view: &View<'i>,
        volume: &ResolvedVolume<'i>,
        attachment: &'i Attachment,
        stage: Stage,
    ) -> Self {
        let pods = volume.users_on(view, &attachment.node);
        Self { node: attachment.node.clone(), attachment: Some(attachment), pods, stage }
    }

    /// A Terminating Pod's hold on its own volume.
    pub fn of_terminating(view: &View<'i>, volume: &ResolvedVolume<'i>, pod: &'i Pod) -> Self {
        let attachment = volume.attachments_on(view, &pod.node).first().present();
        let pods = Listing { items: vec![pod], completeness: None };
        Self { node: pod.node.clone(), attachment, pods, stage: Stage::Release }
    }

    /// The scheduler keeps a ReadWriteOncePod claim's second Pod off every node.
    pub fn of_single_pod_claim(view: &View<'i>, volume: &ResolvedVolume<'i>) -> Option<Self> {
        let own = &volume.pod.filter(|_| volume.is_single_pod())?.meta.key;
        let is_placed = |pod: &Pod| !pod.node.is_empty() && !pod.finished;
        let mut placed = view.pick(Lookup::PodsOfClaim(volume.claim_key.clone()), is_placed);
        let node = placed.find(|pod| pod.meta.key != *own)?.node.clone();
        let there = view.list::<Pod>(Lookup::PodsOfClaimOn(volume.claim_key.clone(), node.clone()));
        let pods = there.filter(|pod| pod.meta.key != *own && !pod.finished);
        Some(Self { pods, node, attachment: None, stage: Stage::Schedule })
    }

    /// The other nodes that keep an exclusive volume from its Pod's. `is_reported` if an error says that one does.
    pub fn elsewhere(view: &View<'i>, volume: &ResolvedVolume<'i>, is_reported: impl Fn() -> bool) -> Vec<Self> {
        let here = volume.node();
        if !volume.is_exclusive() || here.is_empty() {
            return Vec::new();
        }
        let attachments = volume.attachments(view);
        let is_in_tree = matches!(volume.source(), Source::Iscsi | Source::Block);
        match attachments.iter().first() {
            Seen::Absent(_) if !is_in_tree => Vec::new(),
            Seen::Present(_) => {
                let mut attachments = attachments.present();
                // Kubernetes attaches past another node's failed attempt, so that one holds nothing once ours exists.
                let has_own = attachments.iter().any(|attachment| attachment.node == here);
                attachments.retain(|it| it.node != here && (it.attached || it.meta.is_deleting() || !has_own));
                attachments.into_iter().map(|it| Self::of_attachment(view, volume, it, Stage::Attach)).collect()
            }
            Seen::Absent(_) | Seen::Unknown => {
                let any_will_do = is_in_tree || is_reported();
                let lists_it = |pod: &Pod| {
                    view.node(&pod.node).is_present_and(|node| volume.disk.iter().any(|it| it.is_among(&node.attached)))
                };
                let running = volume.users_that(view, |pod| pod.has_running_container).present().into_iter();
                let running = running.filter(|pod| pod.node != here && (any_will_do || lists_it(pod)));
                let on = |node: &Name| Self {
                    node: node.clone(),
                    attachment: None,
                    pods: volume.users_on(view, node),
                    stage: Stage::Attach,
                };
                running.map(|pod| on(&pod.node)).collect()
            }
        }
    }

    pub fn holders(&self) -> Listing<Vec<&'i Pod>> {
        // The scheduler counts a Pod until it has gone or finished, the attach/detach controller until it has stopped.
        self.pods.iter().filter(|pod| if self.stage == Stage::Schedule { !pod.finished } else { pod.holds_volumes() })
    }

    /// The holders that will keep the volume longest. One that comes and goes beside them, as a backup does, changes
    /// nothing for whoever waits.
    pub fn lasting_holders(&self, view: &View) -> Vec<&'i Pod> {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        enum Stay {
            /// Its workload would replace it.
            ForGood,
            /// Since its creation. Of such Pods the oldest stands for the rest.
            Open(Time),
            UntilDone(Time),
            UntilStopped,
        }
        const REPLACE: [&str; 4] = ["ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet"];
        let stay = |pod: &Pod| match &pod.owner {
            _ if pod.meta.is_deleting() => Stay::UntilStopped,
            Some(owner) if REPLACE.contains(&&*owner.kind) => Stay::ForGood,
            _ if workload::is_job_under_way(view, pod) => Stay::UntilDone(pod.meta.created),
            _ => Stay::Open(pod.meta.created),
        };
        let longest = self.holders().present().into_iter().map(stay).min();
        self.holders().filter(|pod| Some(stay(pod)) == longest).present()
    }

    /// Without an attachment or the scheduler's word, it is inferred from a running Pod.
    pub fn confidence(&self) -> Confidence {
        if self.attachment.is_some() || self.stage == Stage::Schedule {
            Confidence::Confirmed
        } else {
            Confidence::Likely
        }
    }

    /// How sure it is that the attachment's Node no longer exists, if anything says so.
    pub fn node_is_gone(&self, view: &View) -> Option<Confidence> {
        self.attachment?;
        // A dump may hold only some Nodes. A running Pod, or the CSINode that would have gone with it, vouches for another.
        let is_vouched_for = || {
            view.named::<CsiNode>(Kind::CSINode, &self.node).is_present_and(|node| node.owned_by_node)
                || self.pods.iter().present().any(|pod| pod.ready && !pod.meta.is_deleting())
        };
        match view.node(&self.node) {
            Seen::Present(_) => None,
            Seen::Absent(Confidence::Confirmed) => Some(Confidence::Confirmed),
            Seen::Absent(less) => (removed_at(view, &self.node).is_some() || !is_vouched_for()).then_some(less),
            Seen::Unknown => {
                let is_missed =
                    self.node_missed_by_attacher().is_some_and(|it| self.node.is_empty() || self.node == it);
                is_missed.then_some(Confidence::Likely)
            }
        }
    }

    /// Whether a node that we cannot see could be down or gone, which would be the root of whatever happens there.
    pub fn node_is_in_doubt(&self, view: &View) -> bool {
        // The Pods of a node that is down are marked as not ready, and their containers stay as they were.
        let is_suspect = |pod: &Pod| !pod.ready && pod.ready_changed != Time::default() && pod.has_running_container;
        let holders = self.holders().present();
        view.node(&self.node).present().is_none() && holders.into_iter().all(is_suspect)
    }

    pub fn node_missed_by_attacher(&self) -> Option<&'i str> {
        messages::missing_node(&self.attachment?.detach_error.as_ref()?.message)
    }
}

/// When the node controller saw the Node go. The Event expires after an hour.
pub fn removed_at(view: &View, node: &Name) -> Option<Time> {
    view.list::<Event>(Lookup::EventsAbout(Kind::Node, Key::global(node))).present().map(|event| event.last).max()
}

/// Pods as a reader in this namespace may know them: by name there, and otherwise by number.
pub struct PodNames<'p>(pub &'p [&'p Pod], pub &'p Name);

impl PodNames<'_> {
    /// The first that the reader may look at.
    pub fn first_visible(&self) -> Option<&Pod> {
        self.0.iter().copied().find(|pod| pod.meta.key.namespace == *self.1)
    }

    /// `a and b`, for where it is plain that they are Pods.
    pub fn bare(&self) -> String {
        self.with_noun(["", ""])
    }

    fn with_noun(&self, [one, several]: [&str; 2]) -> String {
        let (near, far): (Vec<&Pod>, Vec<&Pod>) = self.0.iter().partition(|pod| pod.meta.key.namespace == *self.1);
        let noun = if near.len() == 1 { one } else { several };
        let near = (!near.is_empty()).then(|| format!("{noun}{}", text::list(near.iter().map(|pod| pod.meta.name()))));
        let whose = if self.1.is_empty() { "" } else { " of another namespace" };
        let far = (!far.is_empty()).then(|| format!("{}{whose}", text::count(far.len(), "Pod")));
        text::list(near.into_iter().chain(far))
    }
}

/// `Pod a`, `Pods a and b`, `1 Pod of another namespace`.
impl fmt::Display for PodNames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_noun(["Pod ", "Pods "]))
    }
}
