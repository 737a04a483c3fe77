//! For each kind of subject, which cause is asked first. Like the facts and the causes, it does no I/O.

mod attach;
mod attachment;
mod claim;
mod crash_loop;
mod expansion;
mod from_error;
mod from_log;
mod holder;
mod logs_alone;
mod logs_wanted;
mod mounting;
mod next_in_line;
mod pod;
mod root;
mod scheduling;
mod snapshot;
mod snapshot_error;
mod stateful_set;
mod terminating;
mod verdict;

#[cfg(test)]
mod tests;

pub use logs_alone::verdicts as verdicts_of_logs;
pub use logs_wanted::containers as logs_worth_reading;
pub use root::settle as settle_roots;
pub use verdict::{Incident, Subject, Verdict, short_hash};

use crate::{
    causes::deletion_blocked,
    facts::{ResolvedVolume, View},
    index::Index,
    kind::Kind,
    model::PersistentVolume,
};

/// The kinds whose objects can be stuck.
pub const SUBJECT_KINDS: [Kind; 6] = [
    Kind::Pod,
    Kind::PersistentVolumeClaim,
    Kind::PersistentVolume,
    Kind::VolumeAttachment,
    Kind::StatefulSet,
    Kind::VolumeSnapshot,
];

/// Those that show the state of a volume. An input of workloads alone cannot show that nothing is stuck.
pub fn telling_kinds() -> impl Iterator<Item = Kind> {
    SUBJECT_KINDS.into_iter().filter(|kind| *kind != Kind::StatefulSet)
}

/// Why the subject is stuck on a volume, if it is.
pub fn examine(view: &View, subject: &Subject) -> Option<Verdict> {
    let Subject { kind, key } = subject;
    let verdict = match kind {
        Kind::Pod => pod::examine(view, view.get(*kind, key).present()?),
        Kind::PersistentVolumeClaim => claim::examine(view, view.get(*kind, key).present()?),
        Kind::PersistentVolume => examine_pv(view, view.get(*kind, key).present()?),
        Kind::VolumeAttachment => attachment::examine(view, view.get(*kind, key).present()?),
        Kind::VolumeSnapshot => snapshot::examine(view, view.get(*kind, key).present()?),
        Kind::StatefulSet => stateful_set::examine(view, view.get(*kind, key).present()?),
        _ => None,
    };
    verdict.map(root::settle)
}

fn examine_pv(view: &View, pv: &PersistentVolume) -> Option<Verdict> {
    let released = pv.offer.as_ref().filter(|it| it.awaits_reclaim).map(|it| it.since.unwrap_or(pv.meta.created));
    let since = pv.meta.deletion.as_ref().map(|deletion| deletion.due).or(released)?;
    let mut finding = deletion_blocked::of_pv(view, pv, since)?;
    let volume = ResolvedVolume { since, ..Default::default() }.with_pv(view, pv.meta.name());
    from_log::sharpen(view, &volume, &mut finding);
    Verdict::new(Kind::PersistentVolume, &pv.meta, Some(since), [finding])
}

/// Every subject that could be stuck, in order.
pub fn candidates(index: &Index) -> Vec<Subject> {
    let of_kind = |kind| {
        index
            .keys(kind)
            .filter(move |key| index.may_be_stuck(kind, key))
            .map(move |key| Subject { kind, key: key.clone() })
    };
    let mut subjects: Vec<_> = SUBJECT_KINDS.into_iter().flat_map(of_kind).collect();
    subjects.sort();
    subjects
}
