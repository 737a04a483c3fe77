//! Examines the subjects that a command was asked about.

use super::target::Target;
use crate::{
    facts::{View, expansion::Expansion},
    index::{Index, Lookup},
    kind::Kind,
    model::{Attachment, Claim, Key, Name, Node, Pod, Progress, Request, Snapshot, StorageClass},
    shared_fate,
    time::Time,
    walk::{self, Subject, Verdict},
};
use std::collections::{BTreeMap, HashSet};

/// What comes into question, taken from the index before the rules have more fetched.
pub struct Candidates {
    subjects: Vec<Subject>,
    /// Running Pods with volumes, and attachments, whose node may be down.
    holders: Vec<(Subject, Name)>,
}

impl Candidates {
    pub fn of(index: &Index) -> Self {
        let is_down =
            |node: &Name| index.get::<Node>(Kind::Node, &Key::global(node)).is_some_and(|it| it.traits.unready);
        // The Pods of a node that is down are marked as not ready, which spares us the Nodes of all others.
        let pods = index.all::<Pod>(Kind::Pod).filter(|pod| {
            pod.holds_volumes()
                && pod.volumes.iter().any(|volume| volume.source.is_storage())
                && (!pod.ready && pod.has_running_container || is_down(&pod.node))
        });
        let attachments = index.all::<Attachment>(Kind::VolumeAttachment).filter(|it| it.attached && is_down(&it.node));
        let holder = |kind, key: &Key, node: &Name| (Subject { kind, key: key.clone() }, node.clone());
        let pods = pods.map(|pod| holder(Kind::Pod, &pod.meta.key, &pod.node));
        let mut holders: Vec<_> =
            pods.chain(attachments.map(|it| holder(Kind::VolumeAttachment, &it.meta.key, &it.node))).collect();
        holders.sort();
        Self { subjects: walk::candidates(index), holders }
    }
}

#[derive(Default)]
pub struct Examination {
    pub verdicts: Vec<Verdict>,
    /// Pods that wait for their volumes or their node, with no verdict.
    pub unexplained: Vec<Subject>,
    /// Pods that crash-loop, with no verdict.
    pub crashing: Vec<Subject>,
    /// Claims, PVs and attachments that are on their way somewhere, with no verdict.
    pub unsettled: Vec<Subject>,
    /// Claims that ask for more room and snapshots that are being stored, with no verdict.
    pub under_way: Vec<Subject>,
    /// By node: what has volumes on one that is not Ready, and that no verdict names as its root.
    pub stranded: BTreeMap<Name, Vec<Subject>>,
    /// Whether any subject came into question at all.
    pub has_subjects: bool,
    pub is_too_early: bool,
}

impl Examination {
    /// Drops the doubts about subjects that have got a verdict from elsewhere.
    pub fn explain(&mut self, view: &View, has_verdict: impl Fn(&Subject) -> bool) {
        self.unexplained.retain(|subject| !has_verdict(subject));
        self.unsettled.retain(|subject| !has_verdict(subject));
        self.under_way.retain(|subject| !has_verdict(subject));
        self.is_too_early &=
            self.unexplained.iter().filter_map(|it| waits_since(view, it)).any(|it| !view.has_lasted(it));
    }
}

pub fn examine(view: &View, candidates: &Candidates, namespace: &Name, target: Option<&Target>) -> Examination {
    let is_in_scope = |subject: &Subject| {
        (namespace.is_empty() || subject.key.namespace == *namespace || target.is_some_and(Target::is_cluster_scoped))
            && target.is_none_or(|target| target.covers(view, subject))
    };
    let mut examination = Examination::default();
    for subject in candidates.subjects.iter().filter(|subject| is_in_scope(subject)) {
        examination.has_subjects = true;
        match walk::examine(view, subject) {
            Some(verdict) => examination.verdicts.push(verdict),
            None if subject.kind == Kind::Pod => {
                let since = waits_since(view, subject);
                examination.is_too_early |= since.is_some_and(|since| !view.has_lasted(since));
                examination.unexplained.extend(since.map(|_| subject.clone()));
                let crashes = view.get::<Pod>(Kind::Pod, &subject.key).is_present_and(|pod| !pod.crashes().is_empty());
                examination.crashing.extend(crashes.then(|| subject.clone()));
            }
            None if is_under_way(view, subject) => examination.under_way.push(subject.clone()),
            None => examination.unsettled.extend(is_unsettled(view, subject).then(|| subject.clone())),
        }
    }
    let roots = examination.verdicts.iter().map(|verdict| &verdict.main.root).filter(|root| root.is(Kind::Node));
    let told: HashSet<&Name> = roots.map(|root| &root.key.name).collect();
    for (holder, node) in candidates.holders.iter().filter(|(holder, node)| !told.contains(node) && is_in_scope(holder))
    {
        if view.node(node).is_present_and(|node| node.traits.unready) {
            examination.stranded.entry(node.clone()).or_default().push(holder.clone());
        }
    }
    if target.is_none() && examination.verdicts.len() >= shared_fate::FEWEST_PODS {
        // Shared fate compares the failing nodes with all others, and looking is what has them fetched.
        drop(view.all::<Node>(Kind::Node));
    }
    examination
}

/// Since when a Pod has waited at a point where a volume could be the reason.
fn waits_since(view: &View, subject: &Subject) -> Option<Time> {
    let pod = view.get::<Pod>(subject.kind, &subject.key).present()?;
    let could_be_a_volume = |progress: &Progress| match progress {
        Progress::Unscheduled(refusal) => refusal.is_empty() || refusal.to_lowercase().contains("volume"),
        progress => *progress == Progress::Mounting,
    };
    match (&pod.meta.deletion, pod.startup.as_deref()) {
        (Some(_), _) if view.node(&pod.node).is_present_and(|node| node.traits.unready) => None,
        (Some(deletion), _) => pod.volumes.iter().any(|volume| volume.source.is_storage()).then_some(deletion.due),
        (None, startup) => startup.filter(|it| could_be_a_volume(&it.progress)).map(|it| it.since),
    }
}

fn is_under_way(view: &View, Subject { kind, key }: &Subject) -> bool {
    let is_growing = |claim| Expansion::of(view, claim).is_some_and(|it| !it.claim.meta.is_deleting());
    match kind {
        Kind::PersistentVolumeClaim => view.get::<Claim>(*kind, key).is_present_and(is_growing),
        Kind::VolumeSnapshot => {
            view.get::<Snapshot>(*kind, key).present().and_then(Snapshot::awaited).is_some_and(|it| it.cut.is_some())
        }
        _ => false,
    }
}

/// Not a claim that a Pod speaks for or that waits for its first, nor an attachment that is merely without its Node.
fn is_unsettled(view: &View, Subject { kind, key }: &Subject) -> bool {
    match kind {
        Kind::PersistentVolumeClaim => view.get::<Claim>(*kind, key).is_present_and(|claim| {
            let class = view.named::<StorageClass>(Kind::StorageClass, &claim.class.clone().unwrap_or_default());
            let is_idle = |it: &Request| {
                it.is_manifest || it.selected_node.is_empty() && class.is_present_and(|it| it.waits_for_consumer)
            };
            let has_pod = view.list::<Pod>(Lookup::PodsOfClaim(key.clone())).first().present().is_some();
            claim.meta.is_deleting()
                || !has_pod && claim.growth.is_none() && !claim.request.as_deref().is_some_and(is_idle)
        }),
        Kind::VolumeAttachment => view.get::<Attachment>(*kind, key).is_present_and(|it| it.meta.is_deleting()),
        // Any other is merely slow.
        Kind::VolumeSnapshot => (view.get::<Snapshot>(*kind, key).present().and_then(Snapshot::awaited))
            .is_some_and(|it| it.error.is_some() && it.cut.is_none()),
        Kind::StatefulSet => false,
        _ => true,
    }
}
