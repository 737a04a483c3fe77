//! What `diagnose` looked at, and what it saw and could not judge.

use super::{
    examination::Examination,
    target::{Labelled, Target},
};
use crate::{
    index::Index,
    kind::Kind,
    model::{Name, Pod},
    text::{self, place},
    walk::Subject,
};

/// For an examination with no verdict.
pub fn text(index: &Index, examination: &Examination, namespace: &Name, target: Option<&Target>) -> String {
    let doubts = doubts(examination);
    let verdict = match target {
        _ if !doubts.is_empty() => "Found no volume fault.".into(),
        Some(Target::Named(named)) => format!("{named} is not stuck on a volume."),
        Some(target @ Target::Labelled(labelled)) => {
            of_matches(labelled, if target.is_cluster_scoped() { "" } else { namespace })
        }
        None => format!("Nothing is stuck on a volume{}.", place(namespace)),
    };
    let extent = target.is_none().then(|| extent(index, namespace)).into_iter().flatten();
    [verdict].into_iter().chain(doubts).chain(extent).map(|line| line + "\n").collect()
}

/// A mistyped selector matches nothing, and must not read as a clean bill of health.
fn of_matches(Labelled { query, matches, .. }: &Labelled, namespace: &str) -> String {
    let is_in_scope = |subject: &&Subject| namespace.is_empty() || subject.key.namespace == namespace;
    let (selector, place) = (&query.text, place(namespace));
    match matches.iter().filter(is_in_scope).count() {
        0 => format!("Nothing{place} matches {selector}, so nothing was checked."),
        count => format!(
            "Nothing{place} that matches {selector} is stuck on a volume. Checked: {}.",
            text::count(count, "object")
        ),
    }
}

/// A sentence for each kind of thing that is not well, and has no verdict.
pub fn doubts(Examination { verdicts, unexplained, unsettled, under_way, stranded, .. }: &Examination) -> Vec<String> {
    const MOST_NODES: usize = 5;
    let names = |subjects: &[Subject]| text::list(subjects.iter().map(|it| format!("{} {}", it.kind, it.key)));
    let nodes = stranded.iter().take(MOST_NODES).map(|(node, holders)| {
        let pods: Vec<_> = holders.iter().filter(|it| it.kind == Kind::Pod).map(|it| &it.key).collect();
        let held = match pods.is_empty() {
            true => format!("{} attached", text::count(holders.len(), "volume")),
            false => format!("the volumes of {}", text::list(pods)),
        };
        format!(
            "Node {node} is not Ready, and has {held}. A volume for one node cannot move until {node} is back or \
             out of service."
        )
    });
    let more = text::list(stranded.keys().skip(MOST_NODES));
    let waiting = text::list(unexplained.iter().map(|subject| &subject.key));
    // Beside findings they are mostly the claims and attachments that those explain.
    let unsettled = if verdicts.is_empty() { &unsettled[..] } else { &[] };
    let (uploading, growing): (Vec<_>, Vec<_>) =
        under_way.iter().cloned().partition(|it| it.kind == Kind::VolumeSnapshot);
    let lists = [
        ("Also not Ready, and with volumes", more),
        ("Still waiting, for a reason that does not show as a volume fault", waiting),
        ("Not bound or not gone yet, and too little shows to say why", names(unsettled)),
        ("Not yet grown to the size asked for, with no fault in sight", names(&growing)),
        ("Taken, and still being stored, which can take hours", names(&uploading)),
    ];
    nodes
        .chain(lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(lead, list)| format!("{lead}: {list}")))
        .collect()
}

fn extent(index: &Index, namespace: &Name) -> Vec<String> {
    let kinds = [
        (Kind::Pod, "Pod"),
        (Kind::PersistentVolumeClaim, "claim"),
        (Kind::PersistentVolume, "PV"),
        (Kind::VolumeAttachment, "attachment"),
        (Kind::Node, "node"),
    ];
    let is_in_scope = |kind: Kind| namespace.is_empty() || kind.is_namespaced();
    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    for (kind, noun) in kinds.into_iter().filter(|(kind, _)| is_in_scope(*kind)) {
        // Of the Pods that run well, only those with volumes are kept, and a driver's.
        let counts = |key: &&_| index.get::<Pod>(kind, key).is_none_or(|pod| !pod.volumes.is_empty());
        let count =
            index.keys(kind).filter(|key| namespace.is_empty() || key.namespace == *namespace).filter(counts).count();
        match count > 0 || index.coverage.reaches(kind, namespace) {
            true => seen.push(text::count(count, noun) + if kind == Kind::Pod { " with volumes" } else { "" }),
            false => unseen.push(format!("{noun}s")),
        }
    }
    // Most clusters have none, and many not even the kind.
    let snapshots = index.keys(Kind::VolumeSnapshot).filter(|key| namespace.is_empty() || key.namespace == *namespace);
    seen.extend(Some(snapshots.count()).filter(|count| *count > 0).map(|count| text::count(count, "snapshot")));
    let checked = (!seen.is_empty()).then(|| format!("Checked: {}.", seen.join(", ")));
    let unseen = (!unseen.is_empty()).then(|| format!("Not seen, and so not checked: {}.", unseen.join(", ")));
    let beyond =
        (!namespace.is_empty()).then(|| "PVs and attachments that block no Pod here are checked with -A.".into());
    checked.into_iter().chain(unseen).chain(beyond).collect()
}
