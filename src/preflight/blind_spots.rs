//! What the evicted Pods' volumes needed looked at, and was not in sight.

use super::{
    drain::{Drain, is_kept_to_one_node, is_made_anew},
    drivers::needs_plugin,
};
use crate::wording::prelude::*;
use std::collections::BTreeSet;

pub fn of(drain: &Drain) -> BTreeSet<String> {
    let (view, mut unseen) = (drain.view, BTreeSet::new());
    let mut needs = |kind: Kind, is_needed: bool| {
        unseen.extend((is_needed && !view.knows_any(kind)).then(|| format!("the {}", kind.plural())));
    };
    let mut missing = Vec::new();
    for volume in drain.replaced().flat_map(|mover| &mover.volumes) {
        let is_unbound = volume.claim.is_present_and(|claim| claim.request.is_some());
        needs(Kind::PersistentVolumeClaim, volume.has_claim());
        needs(Kind::PersistentVolume, volume.has_claim() && !is_unbound);
        needs(Kind::StorageClass, is_unbound || is_made_anew(volume));
        needs(Kind::CSINode, needs_plugin(volume));
        needs(Kind::VolumeAttachment, volume.disk.is_some() && is_kept_to_one_node(view, volume));
        if volume.has_claim() && is_out_of_sight(volume.claim) && view.knows_any(Kind::PersistentVolumeClaim) {
            missing.push(format!("claim {}", volume.claim_key));
        } else if !volume.pv_name.is_empty() && is_out_of_sight(volume.pv) && view.knows_any(Kind::PersistentVolume) {
            missing.push(format!("PV {}", volume.pv_name));
        }
    }
    // A Pod that cannot be decoded may be one that is evicted.
    missing.extend((view.is_whole() && !view.knows_all(Kind::Pod)).then(|| "some Pods".to_owned()));
    unseen.into_iter().chain(missing).collect()
}

fn is_out_of_sight<T>(object: Seen<T>) -> bool {
    !matches!(object, Seen::Present(_) | Seen::Absent(Confidence::Confirmed))
}
