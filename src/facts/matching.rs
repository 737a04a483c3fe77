//! Which PVs a claim could bind to, and why not the others.

use super::{Listing, View};
use crate::{
    index::Lookup,
    model::{Claim, PersistentVolume, Request, amount},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Mismatch {
    Bound,
    Deleting,
    /// Its claimRef names another claim, or an earlier one of this name.
    Reserved,
    Class,
    Size,
    AccessModes,
    VolumeMode,
    AttributesClass,
    Labels,
}

/// Empty if the PV can serve the claim.
pub fn mismatches(claim: &Claim, request: &Request, pv: &PersistentVolume) -> Vec<Mismatch> {
    let Some(offer) = &pv.offer else { return vec![Mismatch::Bound] };
    let is_anothers = pv.claim != claim.meta.key || offer.claim_uid.contradicts(&claim.meta.uid);
    let tests = [
        (Mismatch::Deleting, pv.meta.is_deleting()),
        (Mismatch::Reserved, !pv.claim.name.is_empty() && is_anothers),
        (Mismatch::Class, pv.class != claim.class.clone().unwrap_or_default()),
        (Mismatch::Size, amount(&offer.size) < amount(&request.size)),
        (Mismatch::AccessModes, !pv.modes.covers(claim.modes)),
        (Mismatch::VolumeMode, offer.block != request.block),
        (Mismatch::AttributesClass, offer.attributes_class != request.attributes_class),
        (Mismatch::Labels, !request.selector.matches(&offer.labels)),
    ];
    tests.into_iter().filter_map(|(mismatch, applies)| applies.then_some(mismatch)).collect()
}

pub fn fitting<'i>(view: &View<'i>, claim: &Claim, request: &Request) -> Listing<Vec<&'i PersistentVolume>> {
    view.list::<PersistentVolume>(Lookup::UnboundVolumes).filter(|pv| mismatches(claim, request, pv).is_empty())
}
