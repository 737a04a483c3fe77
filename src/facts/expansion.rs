//! A claim that is to grow: since when, who has it mounted, and what has failed.

use super::{ErrorHistory, ErrorMessage, Listing, ResolvedVolume, Seen, View};
use crate::{
    cause::Stage,
    kind::Kind,
    messages,
    model::{Claim, Event, Growth, GrowthPhase, Name, Pod, PodVolume, Progress, Signal, StorageClass},
    only::only,
    time::Time,
};
use regex::regex;

/// Every kubelet reports the same error of a volume that many share.
const MOST_PODS_HEARD: usize = 5;

pub struct Expansion<'i> {
    pub volume: ResolvedVolume<'i>,
    pub claim: &'i Claim,
    pub growth: &'i Growth,
    /// When the request was last made or changed, where anything shows it.
    pub asked: Option<Time>,
    pub events: Listing<Vec<&'i Event>>,
    /// The Pods that have a node and have not finished.
    pub users: Listing<Vec<&'i Pod>>,
}

impl<'i> Expansion<'i> {
    pub fn of(view: &View<'i>, claim: &'i Claim) -> Option<Self> {
        let growth = claim.growth.as_deref()?;
        if growth.phase == GrowthPhase::Asked && was_never_expandable(view, claim) {
            return None;
        }
        let events = view.events(Kind::PersistentVolumeClaim, &claim.meta);
        let announced = events.iter().present().filter(|it| it.signal == Signal::GrowthAsked).map(|it| it.last).max();
        let asked = announced.max(growth.edited);
        let since = asked.into_iter().chain(growth.reached).min().unwrap_or_default();
        let volume = ResolvedVolume { since, ..Default::default() }.with_claim(view, claim.meta.key.clone());
        let told = events
            .iter()
            .present()
            .map(|it| ErrorMessage::new(it.kind, &it.about.name, Stage::Claim, &it.message, it.last));
        let volume = volume.with_source_shown_in(&Vec::from_iter(told));
        let users = volume.users(view).filter(|pod| !pod.node.is_empty() && !pod.finished);
        Some(Self { volume, claim, growth, asked, events, users })
    }

    pub fn stage(&self) -> Stage {
        if self.growth.phase == GrowthPhase::Node { Stage::Mount } else { Stage::Claim }
    }

    /// Those of its users whose kubelet is up and has got past their volumes.
    pub fn mounters(&self, view: &View) -> Vec<&'i Pod> {
        let is_down = |pod: &Pod| view.node(&pod.node).is_present_and(|node| node.traits.unready);
        let waits = |pod: &Pod| pod.startup.as_ref().is_some_and(|it| it.progress == Progress::Mounting);
        let is_it = |entry: &PodVolume| entry.mounted && entry.source.claim() == Some(self.claim.meta.name());
        let has_it = |pod: &&Pod| !waits(pod) && !pod.meta.is_deleting() && pod.volumes.iter().any(is_it);
        self.users.iter().present().filter(has_it).filter(|pod| !is_down(pod)).collect()
    }

    /// The node that is to grow the filesystem, if it can only be one.
    pub fn node(&self) -> Name {
        let nodes = self.users.iter().present().map(|pod| &pod.node);
        only(nodes).filter(|_| self.stage() == Stage::Mount).cloned().unwrap_or_default()
    }

    /// Those of the present phase of this request.
    pub fn errors(&self, view: &View<'i>) -> Option<ErrorHistory<'i>> {
        let (stage, name) = (self.stage(), self.claim.meta.name());
        let stated = self.growth.error.as_ref().map(|error| {
            ErrorMessage::new(Kind::PersistentVolumeClaim, name, stage, &error.message, error.at.unwrap_or_default())
        });
        let reported = |event: &'i Event| ErrorMessage {
            first: event.first,
            ..ErrorMessage::new(event.kind, &event.about.name, stage, &event.message, event.last)
        };
        let (events, began) = match self.growth.phase {
            GrowthPhase::Asked => (Vec::new(), None),
            GrowthPhase::Disk => {
                (self.events.clone().filter(|it| it.signal == Signal::GrowthFailed).present(), self.asked)
            }
            GrowthPhase::Node => (self.kubelet_errors(view), self.growth.reached),
        };
        // The resizer tries again at once after it lost a race to write the claim.
        let counts = |it: &&Event| Some(it.last) >= began && !it.message.contains("the object has been modified");
        ErrorHistory::read(&self.volume, stated.into_iter().chain(events.into_iter().filter(counts).map(reported)))
    }

    fn kubelet_errors(&self, view: &View<'i>) -> Vec<&'i Event> {
        let is_of_it = |event: &&Event| {
            event.signal == Signal::Failure(Stage::Mount)
                && messages::volume_named(&event.message) == Some(&self.volume.pv_name)
                && ["NodeExpand", "expanding volume", "resizeFileSystem"].iter().any(|it| event.message.contains(it))
        };
        let pods = self.users.iter().present().take(MOST_PODS_HEARD);
        pods.flat_map(|pod| view.events(Kind::Pod, &pod.meta).present()).filter(is_of_it).collect()
    }
}

/// A claim can be bound by hand to a PV that is smaller than it asks for. Only its class could let it ask for more.
fn was_never_expandable(view: &View, claim: &Claim) -> bool {
    let class = claim.class.clone().unwrap_or_default();
    match view.named::<StorageClass>(Kind::StorageClass, &class) {
        Seen::Present(class) => !class.allows_expansion,
        Seen::Absent(_) if view.is_whole() => true,
        Seen::Absent(_) | Seen::Unknown => class.is_empty() && !claim.meta.is_pasted(),
    }
}

/// Whether the driver has said that it cannot grow a volume that is in use.
pub fn is_offline_only(errors: &ErrorHistory) -> bool {
    let Some(latest) = errors.rest.iter().chain([&errors.decisive]).max_by_key(|error| error.last) else {
        return false;
    };
    let says_so = regex!(
        r"(?ix-u) only\ supports\ offline | while\ it\ is\ (?: attached | in\ use ) | only\ supported\ on\ unattached
        | online\ (?: resize | expansion )\ is\ not\ (?: available | supported )"
    );
    // The code means just that to a kubelet, but controllers also use it for a snapshot in the way, or a missing replica.
    let is_about_use = latest.stage == Stage::Mount
        || regex!(r"(?i-u)\b(?:in[- ]use|attached|o(?:n|ff)-?line|published|mounted|staged)\b")
            .is_match(latest.message);
    says_so.is_match(latest.message) || is_about_use && latest.message.contains("code = FailedPrecondition")
}

pub fn is_too_large(errors: &ErrorHistory) -> bool {
    regex!(r"(?i-u)code = OutOfRange|too (?:large|big)|max(?:imum)?\b[ -~]{0,30}\bsize|\bsize\b[ -~]{0,40}\bmaximum\b")
        .is_match(errors.decisive.message)
}
