//! A VolumeSnapshot that is not ready: what the snapshot-controller needs of it, then the driver's answer.

use super::{Verdict, snapshot_error};
use crate::{causes::*, wording::prelude::*};
use std::time::Duration;

/// A component that was alive has tried again within this: retries are up to five minutes apart, and resyncs fifteen.
const NEXT_TRY: Duration = Duration::from_secs(15 * 60);

pub fn examine(view: &View, snapshot: &Snapshot) -> Option<Verdict> {
    let own = snapshot.awaited()?;
    let snapshot = ResolvedSnapshot::new(view, own);
    let finding = blocking(view, &snapshot)?;
    // It may have been ready for months before it lost its content.
    let lost = snapshot.error.as_ref().filter(|it| own.cut.is_some() && it.complaint == Complaint::ContentMissing);
    Verdict::new(Kind::VolumeSnapshot, &own.meta, Some(lost.map_or(own.meta.created, |it| it.at)), [finding])
}

fn blocking(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let own = snapshot.own;
    // A snapshot is often applied together with its claim or its content.
    let is_telling = |it| {
        use Complaint::*;
        ![Conflict, ClaimMissing, ClaimUnbound, ContentMissing].contains(&it)
    };
    (snapshot.complaint().is_some_and(is_telling) || view.has_lasted(own.meta.created)).then_some(())?;
    let unfit = snapshot_failed::of_content(snapshot)
        .or_else(|| snapshot_failed::of_source(view, snapshot))
        .or_else(|| snapshot_class_not_found::check(view, snapshot));
    match unfit {
        // A snapshot-controller at work would have reported it.
        Some(next) if !own.has_status() && !is_at_work(&snapshotter_not_responding::controller_health(view)) => {
            let is_sure = next.published.confidence == Confidence::Confirmed;
            let next = is_sure.then_some(next.published).map(|it| format!("has a second fault. {}", it.summary));
            let next = next.map(|fact| evidence(Kind::VolumeSnapshot, own.meta.name(), fact));
            Some(snapshotter_not_responding::of_controller(view, snapshot).facts(next))
        }
        Some(finding) => Some(finding),
        None if snapshot.content_is_done().is_some() => with_controller(view, snapshot),
        None if snapshot.is_handed_over() || snapshot.complaint() == Some(Complaint::Sidecar) => {
            snapshot_failed::of_anothers_class(view, snapshot).or_else(|| with_driver(view, snapshot))
        }
        None => with_controller(view, snapshot),
    }
}

fn is_at_work(health: &DriverHealth) -> bool {
    health.shows_a_sign() && !health.is_failing()
}

fn with_controller(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let own = snapshot.own;
    let silent = || snapshotter_not_responding::of_controller(view, snapshot);
    match &snapshot.error {
        Some(error) if error.complaint == Complaint::Other => snapshot_error::finding(view, snapshot, error),
        // The objects show that it is mended, and nothing says since when.
        Some(error) => {
            let is_down = snapshotter_not_responding::controller_health(view).is_failing();
            let is_overdue = is_down || error.complaint == Complaint::Conflict && view.has_passed(error.at + NEXT_TRY);
            (is_overdue && view.has_lasted(error.at)).then(silent)
        }
        // Without its source it is from a dump that kept only its status. A group's member waits for the group.
        None if own.claim.is_empty() && !own.is_pre_provisioned() || own.is_in_group && !own.has_status() => None,
        None => view.has_lasted(own.meta.created).then(silent),
    }
}

fn with_driver(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let (own, content) = (snapshot.own, snapshot.own_content());
    // Only the snapshot-controller binds a pre-provisioned content.
    if own.is_pre_provisioned() && !own.has_status() && snapshot.error.is_none() {
        return with_controller(view, snapshot);
    }
    let health = driver::controller(view, snapshot.driver(), Role::Snapshotter);
    let silent = || snapshotter_not_responding::of_sidecar(view, snapshot, &health);
    let began = content.map_or(own.meta.created, |it| it.created.max(own.meta.created));
    let last_word = snapshot.error.as_ref().map_or(began, |error| error.at.max(began));
    if health.is_failing() && view.has_lasted(last_word) {
        return Some(silent());
    }
    match &snapshot.error {
        Some(error) if matches!(error.complaint, Complaint::Sidecar | Complaint::Other) => {
            snapshot_error::finding(view, snapshot, error)
        }
        _ if snapshot.is_cut() || own.is_in_group => None,
        // A driver may hold the call for as long as it copies.
        None if content.is_some_and(|it| !it.is_being_created) => view.has_lasted(began).then(silent),
        _ => (view.has_lasted(last_word) && view.has_passed(last_word + NEXT_TRY)).then(silent),
    }
}
