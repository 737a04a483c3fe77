//! Where the command's own answer is in doubt, and whether a stored one may stand in for it.

use super::record::Stored;
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    facts::View,
    index::{Index, Lookup},
    kind::Kind,
    logged::LOG,
    model::{Claim, GrowthPhase, Pod, Progress, Signal},
    walk::{Subject, Verdict},
};

/// Why the controller may know more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// The rules looked for something that the user may not read.
    Forbidden,
    /// Only an Event could tell, and none does.
    NoEvent,
}

/// The objects would still show these, so no lost Event explains that the command does not find them.
const SHOWN_BY_OBJECTS: [Cause; 10] = [
    Cause::ClaimNotFound,
    Cause::ClaimTerminating,
    Cause::VolumeLost,
    Cause::StorageClassNotFound,
    Cause::NoMatchingVolume,
    Cause::DataSourceNotReady,
    Cause::ProvisionerNotResponding,
    Cause::ResizerNotResponding,
    Cause::ResizeNeedsRestart,
    Cause::DriverNotOnNode,
];

/// `reads` gives the look-ups that led to the `own` answer.
pub fn gap(index: &Index, reads: impl FnOnce() -> Vec<Lookup>, own: Option<&Verdict>) -> Option<Gap> {
    let is_unseen = |lookup: &Lookup| {
        let is_there = matches!(lookup, Lookup::Object(kind, key) if index.object(*kind, key).is_some());
        Kind::CORE.contains(&lookup.kind()) && !is_there && !index.coverage.has(lookup.kind(), &lookup.namespace())
    };
    match own.map(|verdict| &verdict.main.published) {
        // The rules withhold Confirmed wherever something unseen could change the cause.
        Some(own) if own.confidence == Confidence::Confirmed => None,
        // The controller reads no logs, and has only the silence or timeout that this one explains.
        Some(own) if own.cause != Cause::Unknown && own.evidence.first().is_some_and(|it| it.object.kind == LOG) => {
            None
        }
        _ if reads().iter().any(is_unseen) => Some(Gap::Forbidden),
        Some(own) if own.cause != Cause::Unknown => None,
        _ => Some(Gap::NoEvent),
    }
}

/// Every healthy Pod waits a little, and has lost no Event in that time.
pub fn is_ripe(view: &View, subject: &Subject, gap: Gap, own: Option<&Verdict>) -> bool {
    let startup = pod(view, subject).and_then(|pod| pod.startup.as_deref());
    gap == Gap::Forbidden || own.is_some() || startup.is_none_or(|startup| view.has_lasted(startup.since))
}

/// Whether the stored diagnosis tells more than the command's own, and nothing in sight shows it to be stale.
pub fn may_stand_in(view: &View, gap: Gap, own: Option<&Verdict>, stored: &Stored) -> bool {
    let adds = match gap {
        Gap::Forbidden => own.is_none_or(|own| tells_more(own, stored)),
        Gap::NoEvent => was_an_event(own, stored),
    };
    adds && is_still_there(view, stored) && !claim_has_moved_on(view, stored)
}

fn tells_more(own: &Verdict, stored: &Stored) -> bool {
    let (ours, theirs) = (&own.main.published, &stored.main);
    if ours.cause == Cause::Unknown || !theirs.names_cause() {
        return theirs.names_cause();
    }
    if ours.cause == theirs.cause {
        let knows_outlook = own.main.outlook == Outlook::Unknown && stored.outlook != Outlook::Unknown;
        return theirs.confidence < ours.confidence || knows_outlook;
    }
    // A mount's error is in the Pod's own Events, which the command has just read.
    !(matches!(ours.stage, Stage::Mount | Stage::Container) && ours.volume == theirs.volume.non_empty())
}

fn was_an_event(own: Option<&Verdict>, Stored { main: theirs, .. }: &Stored) -> bool {
    theirs.names_cause()
        && matches!(theirs.stage, Stage::Claim | Stage::Mount)
        && !SHOWN_BY_OBJECTS.contains(&theirs.cause)
        && own.is_none_or(|own| own.main.published.stage == theirs.stage)
}

fn pod<'i>(view: &View<'i>, subject: &Subject) -> Option<&'i Pod> {
    (subject.kind == Kind::Pod).then(|| view.get(Kind::Pod, &subject.key).present())?
}

/// Whether this very object still waits at the stored stage.
fn is_still_there(view: &View, Stored { subject, uid, main, since, .. }: &Stored) -> bool {
    let Some(pod) = pod(view, subject) else {
        return view.get::<Claim>(Kind::PersistentVolumeClaim, &subject.key).is_present_and(|claim| {
            let stage = match claim.growth.as_deref() {
                _ if claim.meta.is_deleting() => Stage::Release,
                Some(growth) if growth.phase == GrowthPhase::Node => Stage::Mount,
                _ => Stage::Claim,
            };
            claim.meta.uid == *uid && main.stage == stage
        });
    };
    let is_at_stage = match (&pod.meta.deletion, pod.startup.as_deref()) {
        (Some(deletion), _) => main.stage == Stage::Release && view.has_passed(deletion.due),
        // It has run since the diagnosis was made.
        (None, Some(startup)) if startup.restarting && *since < Some(startup.since) => false,
        (None, Some(startup)) => match startup.progress {
            Progress::Unscheduled(_) => matches!(main.stage, Stage::Claim | Stage::Schedule),
            Progress::Mounting => {
                let mut events = view.events(Kind::Pod, &pod.meta).present().into_iter();
                let has_moved_on = events.any(|it| it.signal == Signal::PastVolumes && it.last >= startup.since);
                matches!(main.stage, Stage::Claim | Stage::Attach | Stage::Mount) && !has_moved_on
            }
            Progress::ContainerFailed(_) => matches!(main.stage, Stage::Mount | Stage::Container),
            Progress::OverAttachLimit | Progress::Crashing(_) => false,
        },
        (None, None) => false,
    };
    pod.meta.uid == *uid && is_at_stage
}

/// A tenant can see that much.
fn claim_has_moved_on(view: &View, Stored { subject, main, .. }: &Stored) -> bool {
    let claim = view.get::<Claim>(Kind::PersistentVolumeClaim, &subject.key.beside(&main.claim));
    main.stage == Stage::Claim
        && claim.is_present_and(|claim| match main.cause {
            Cause::ClaimNotFound | Cause::ClaimNotCreated => true,
            Cause::ClaimTerminating => !claim.meta.is_deleting(),
            Cause::VolumeLost => false,
            _ => claim.request.is_none() && (subject.kind == Kind::Pod || claim.growth.is_none()),
        })
}
