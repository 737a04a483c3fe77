//! Which PVs a claim could bind to, and why not the others. Claims that ask for the same share the search.

use super::{Seen, View};
use crate::{
    index::Lookup,
    kind::Kind,
    model::{AccessModes, Affinity, Claim, Name, PersistentVolume, Request, Selector, amount},
};
use std::{collections::HashSet, sync::Arc};

const NEAREST: usize = 5;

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

/// What a claim asks for, without whose it is.
#[derive(PartialEq, Eq, Hash)]
struct Wish {
    class: Option<Name>,
    modes: AccessModes,
    size: Name,
    block: bool,
    attributes_class: Name,
    selector: Selector,
}

impl Wish {
    fn of(claim: &Claim, request: &Request) -> Self {
        Self {
            class: claim.class.clone(),
            modes: claim.modes,
            size: request.size.clone(),
            block: request.block,
            attributes_class: request.attributes_class.clone(),
            selector: request.selector.clone(),
        }
    }

    /// `is_own` if the PV is kept for the claim that wishes.
    fn mismatches(&self, pv: &PersistentVolume, is_own: bool) -> Vec<Mismatch> {
        let Some(offer) = &pv.offer else { return vec![Mismatch::Bound] };
        let tests = [
            (Mismatch::Deleting, pv.meta.is_deleting()),
            (Mismatch::Reserved, !pv.claim.name.is_empty() && !is_own),
            (Mismatch::Class, pv.class != self.class.clone().unwrap_or_default()),
            (Mismatch::Size, amount(&offer.size) < amount(&self.size)),
            (Mismatch::AccessModes, !pv.modes.covers(self.modes)),
            (Mismatch::VolumeMode, offer.block != self.block),
            (Mismatch::AttributesClass, offer.attributes_class != self.attributes_class),
            (Mismatch::Labels, !self.selector.matches(&offer.labels)),
        ];
        tests.into_iter().filter_map(|(mismatch, applies)| applies.then_some(mismatch)).collect()
    }
}

/// Empty if the PV can serve the claim.
pub fn mismatches(claim: &Claim, request: &Request, pv: &PersistentVolume) -> Vec<Mismatch> {
    let is_earlier = pv.offer.as_ref().is_some_and(|offer| offer.claim_uid.contradicts(&claim.meta.uid));
    Wish::of(claim, request).mismatches(pv, pv.claim == claim.meta.key && !is_earlier)
}

fn unbound<'i>(view: &View<'i>) -> impl Iterator<Item = &'i PersistentVolume> + use<'i> {
    view.list(Lookup::UnboundVolumes).present()
}

fn kept_for<'i>(view: &View<'i>, claim: &Claim) -> impl Iterator<Item = &'i PersistentVolume> + use<'i> {
    view.list(Lookup::VolumesKeptFor(claim.meta.key.clone())).present()
}

fn pv<'i>(view: &View<'i>, name: &Name) -> Option<&'i PersistentVolume> {
    view.named(Kind::PersistentVolume, name).present()
}

/// The few unbound PVs that come closest to the claim, the best first.
pub fn nearest<'i>(view: &View<'i>, claim: &Claim, request: &Request) -> Vec<&'i PersistentVolume> {
    let for_anyone = view.shared(Wish::of(claim, request), |view, wish| {
        let mut all = Vec::from_iter(unbound(view));
        all.sort_by_cached_key(|pv| (wish.mismatches(pv, false).len(), Some(&pv.class) != wish.class.as_ref()));
        Vec::from_iter(all.iter().take(NEAREST).map(|pv| pv.meta.name().clone()))
    });
    let others = for_anyone.iter().filter_map(|name| pv(view, name)).filter(|pv| pv.claim != claim.meta.key);
    let mut nearest = Vec::from_iter(kept_for(view, claim).chain(others));
    nearest.sort_by_cached_key(|pv| {
        (mismatches(claim, request, pv).len(), pv.claim != claim.meta.key, Some(&pv.class) != claim.class.as_ref())
    });
    nearest.truncate(NEAREST);
    nearest
}

/// Where the PVs are that fit the claim.
pub fn places(view: &View, claim: &Claim, request: &Request) -> Arc<Affinity> {
    let own = kept_for(view, claim).filter(|pv| mismatches(claim, request, pv).is_empty());
    let question = (Wish::of(claim, request), Vec::from_iter(own.map(|pv| pv.meta.name().clone())));
    Arc::clone(&view.shared(question, |view, (wish, own)| {
        let fitting = unbound(view).filter(|pv| wish.mismatches(pv, own.contains(pv.meta.name())).is_empty());
        let mut seen = HashSet::new();
        let terms = fitting.flat_map(|pv| pv.affinity.0.iter()).filter(|term| seen.insert(*term));
        Arc::new(Affinity(terms.cloned().collect()))
    }))
}

/// Whether any unbound PV carries the name of this class.
pub fn any_of_class(view: &View, class: &Name) -> Seen<()> {
    *view.shared(class.clone(), |view, class| {
        view.list::<PersistentVolume>(Lookup::UnboundVolumes).find(|pv| pv.class == *class).map(drop)
    })
}
