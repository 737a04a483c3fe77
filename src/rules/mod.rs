//! The rules: from the index and a time to a verdict. They do no I/O and never read a clock.

mod attach;
mod attacher;
pub mod audit;
mod claim;
mod data;
mod deadlock;
mod deletion;
mod detach;
mod driver;
pub mod fate;
mod finding;
mod handover;
mod history;
mod holder;
mod limit;
mod matching;
mod mounting;
pub mod orphan;
mod placement;
mod pod;
mod provisioning;
mod rollout_fix;
mod sharing;
mod site;
mod story;
mod terminating;
mod unreachable;
mod verdict;
mod view;
mod workload;

#[cfg(test)]
mod tests;

pub use {
    finding::{Deadlock, Finding, Link},
    handover::Obstacle,
    rollout_fix::way_back,
    site::Site,
    verdict::{Subject, Verdict, short_hash},
    view::{Dependencies, View},
    workload::{autoscaler_of, workload_of},
};

use crate::{index::Index, kind::Kind};

/// The kinds whose objects can be stuck.
pub const SUBJECT_KINDS: [Kind; 4] =
    [Kind::Pod, Kind::PersistentVolumeClaim, Kind::PersistentVolume, Kind::VolumeAttachment];

/// Why the subject is stuck on a volume, if it is.
pub fn examine(view: &View, subject: &Subject) -> Option<Verdict> {
    let Subject { kind, key } = subject;
    match kind {
        Kind::Pod => pod::examine(view, view.get(*kind, key)?),
        Kind::PersistentVolumeClaim => claim::examine(view, view.get(*kind, key)?),
        Kind::PersistentVolume => deletion::examine_volume(view, view.get(*kind, key)?),
        Kind::VolumeAttachment => detach::examine(view, view.get(*kind, key)?),
        _ => None,
    }
}

/// Every subject that could be stuck, in order.
pub fn troubled(index: &Index) -> Vec<Subject> {
    let of_kind = |kind| {
        index
            .keys(kind)
            .filter(move |key| index.is_troubled(kind, key))
            .map(move |key| Subject { kind, key: key.clone() })
    };
    let mut subjects: Vec<_> = SUBJECT_KINDS.into_iter().flat_map(of_kind).collect();
    subjects.sort();
    subjects
}
