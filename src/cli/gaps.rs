//! Tells what a partial dump or pasted text left unchecked.

use super::{examination::Examination, output::note};
use crate::{
    cause::{Cause, Stage},
    index::Index,
    invocation::Spelled,
    kind::Kind,
    walk::Verdict,
};

pub fn note_missing_kinds(index: &Index, examination: &Examination, is_pasted: bool) {
    use Kind::*;
    let (snapshots, others): (Vec<_>, Vec<_>) =
        examination.verdicts.iter().partition(|verdict| verdict.subject.kind == VolumeSnapshot);
    let findings = || others.iter().copied().flat_map(Verdict::findings).map(|finding| &finding.published);
    let is_storage = !examination.unexplained.is_empty()
        || findings().any(|f| f.claim.is_some() || f.driver.is_some() || f.volume.is_none());
    let is_deployment =
        examination.verdicts.iter().any(|verdict| verdict.workload.as_ref().is_some_and(|w| w.kind == "Deployment"));
    let at = |stages: &[Stage]| findings().any(|finding| stages.contains(&finding.stage));
    let has = |cause| findings().any(|finding| finding.cause == cause);
    let is_on_node = !examination.unexplained.is_empty() || at(&[Stage::Attach, Stage::Mount, Stage::Release]);
    let matters = |kind: &Kind| match kind {
        VolumeSnapshotContent | VolumeSnapshotClass => !snapshots.is_empty(),
        Pod | PersistentVolumeClaim | PersistentVolume if !snapshots.is_empty() => true,
        Pod | Event => !others.is_empty() || !examination.unexplained.is_empty(),
        Deployment | ReplicaSet => is_storage && is_deployment,
        VolumeAttachment | CSINode => is_storage && (is_on_node || has(Cause::AttachLimitReached)),
        PersistentVolume => {
            is_storage
                && (is_on_node || at(&[Stage::Schedule]) || has(Cause::NoMatchingVolume) || has(Cause::VolumeLost))
        }
        PersistentVolumeClaim | Node => is_storage && !has(Cause::ClaimNotFound),
        StorageClass => at(&[Stage::Claim]),
        _ => false,
    };
    let missing =
        Kind::CORE.iter().chain(Kind::OPTIONAL).filter(|kind| matters(kind) && !index.coverage.has_any(**kind));
    let missing: Vec<_> = missing.map(|kind| kind.plural()).collect();
    if !examination.unexplained.is_empty() && !missing.is_empty() {
        note("note: the input does not show what the waiting Pods wait for, so a volume is not ruled out");
    }
    if is_pasted && is_storage && !missing.is_empty() {
        note(
            "note: read from text, so who holds the volume, the attachment's state and \
             the health of nodes and driver were not checked",
        );
    }
    if !missing.is_empty() && (is_storage || !is_pasted) {
        note(format!(
            "note: the input has none of these kinds. If the cluster has some, they \
             would sharpen the answer: {} {} -A -o yaml",
            Spelled("kubectl get"),
            missing.join(",")
        ));
    }
}
