//! What a drain costs that is no finding: nothing gets stuck on a volume by it, and it is often meant.

use super::drain::{Drain, Fate, is_made_anew};
use crate::{facts::reach::Reach, walk::Verdict, wording::prelude::*};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Each names Pods, but for the last two.
#[derive(Default)]
pub struct Remarks {
    pub next_in_order: Vec<String>,
    pub without_controller: Vec<String>,
    pub host_paths: Vec<String>,
    pub ephemeral: Vec<String>,
    pub scratch: Vec<String>,
    pub inline_disks: Vec<String>,
    /// Claims on a drained node's own disks that no finding names.
    pub local_claims: Vec<String>,
    /// Attachments to the drained nodes whose detach fails today.
    pub failing_detaches: Vec<String>,
}

impl Remarks {
    pub(super) fn on(drain: &Drain, verdicts: &[Verdict]) -> Self {
        let mut remarks = Self { next_in_order: next_in_order(drain, verdicts), ..Self::default() };
        for mover in drain.movers.iter().filter(|it| it.fate != Fate::Going) {
            let (key, Occupant { scratch, host_paths, .. }) = (&mover.pod().meta.key, mover.occupant);
            let with = |names: &[Name]| (!names.is_empty()).then(|| format!("{key} ({})", text::list(names)));
            let ephemeral = mover.volumes.iter().filter(|it| is_made_anew(it)).filter_map(|it| it.entry);
            let has_data = mover.volumes.len() + scratch.len() + host_paths.len() > 0;
            remarks.without_controller.extend((mover.fate == Fate::Lost && has_data).then(|| key.to_string()));
            remarks.host_paths.extend(with(host_paths));
            remarks.ephemeral.extend(with(&Vec::from_iter(ephemeral.map(|entry| entry.name.clone()))));
            remarks.scratch.extend(with(scratch));
            let inline =
                mover.pod().volumes.iter().filter(|it| it.source.disk().is_some() && mover.fate == Fate::Replaced);
            remarks.inline_disks.extend(with(&Vec::from_iter(inline.map(|entry| entry.name.clone()))));
        }
        remarks.local_claims = local_claims(drain);
        for node in drain.drained.iter().map(|node| &drain.map.names[node]) {
            let attachments = drain.view.list::<Attachment>(Lookup::AttachmentsOnNode(node.clone())).present();
            let failing = attachments.filter(|it| it.detach_error.is_some());
            remarks.failing_detaches.extend(failing.map(|it| format!("{} ({node})", it.meta.name())));
        }
        remarks
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let all = [
            (
                "Unless its podManagementPolicy is Parallel, a StatefulSet makes none of these Pods again while an earlier one is stuck",
                &self.next_in_order,
            ),
            (
                "No controller makes these Pods again, and kubectl drain needs --force for them",
                &self.without_controller,
            ),
            ("What these Pods keep in a hostPath stays behind on the node", &self.host_paths),
            ("These Pods' ephemeral volumes are deleted, and made anew empty", &self.ephemeral),
            ("These Pods lose what is in an emptyDir, and kubectl drain needs --delete-emptydir-data", &self.scratch),
            (
                "The zone of an inline disk was not judged, and the scheduler ignores it. Check that these Pods can go only there",
                &self.inline_disks,
            ),
            ("These claims have their data on a drained node, and lose it if the node is replaced", &self.local_claims),
            (
                "These attachments fail to detach already, so see `diagnose -A` before their node goes",
                &self.failing_detaches,
            ),
        ];
        all.into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what}: {}.", text::list(names)))
    }
}

/// Those of no Pod, or of one that is not made again.
fn local_claims(drain: &Drain) -> Vec<String> {
    let judged: HashSet<&Key> = drain.replaced().flat_map(|it| &it.volumes).map(|it| &it.claim_key).collect();
    let is_drained = |pv: &&PersistentVolume| {
        let nodes = nodes::within(drain.view, &[Reach::new(&pv.affinity)]);
        !nodes.is_empty() && drain.map.places(nodes.iter()).is_within(&drain.drained)
    };
    let all = drain.view.all::<PersistentVolume>(Kind::PersistentVolume).present();
    let local = all.filter(|pv| pv.offer.is_none() && pv.affinity.is_node_local() && !judged.contains(&pv.claim));
    let claims = BTreeSet::from_iter(local.filter(is_drained).map(|pv| &pv.claim).filter(|it| !it.name.is_empty()));
    claims.into_iter().map(Key::to_string).collect()
}

/// The evicted Pods that are not at risk themselves, but come after one that is in their StatefulSet.
fn next_in_order(drain: &Drain, verdicts: &[Verdict]) -> Vec<String> {
    let at_risk: HashSet<&Key> = verdicts.iter().map(|it| &it.subject.key).collect();
    let members = drain.replaced().filter_map(|mover| {
        let Pod { meta, owner, .. } = mover.pod();
        let set = owner.as_ref().filter(|it| it.kind == "StatefulSet")?;
        Some((&meta.key, (mover.home(), set), meta.name().rsplit_once('-')?.1.parse::<u32>().ok()?))
    });
    let (stuck, rest): (Vec<_>, Vec<_>) = members.partition(|(key, ..)| at_risk.contains(key));
    let mut first = HashMap::new();
    for (_, set, ordinal) in stuck {
        first.entry(set).and_modify(|lowest: &mut u32| *lowest = ordinal.min(*lowest)).or_insert(ordinal);
    }
    let waiting = rest.into_iter().filter(|(_, set, ordinal)| first.get(set).is_some_and(|first| first < ordinal));
    waiting.map(|(key, ..)| key.to_string()).collect()
}
