//! The object where a fix goes.

use crate::{
    api::ObjectRef,
    facts::ResolvedVolume,
    kind::Kind,
    model::{Key, Name},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Root {
    pub kind: Name,
    pub key: Key,
}

impl Root {
    /// `None` without a name.
    pub fn new(kind: &str, key: Key) -> Option<Self> {
        (!key.name.is_empty()).then(|| Self { kind: Name::new(kind), key })
    }

    pub fn global(kind: Kind, name: &Name) -> Option<Self> {
        Self::new(kind.name(), Key::global(name))
    }

    /// The claim, or the PV once it has lost that.
    pub fn of_volume(volume: &ResolvedVolume) -> Option<Self> {
        let is_left_over = volume.pod.is_none()
            && volume.claim.present().is_none()
            && volume.pv.is_present_and(|pv| pv.offer.is_some());
        let claim = Self::new(Kind::PersistentVolumeClaim.name(), volume.claim_key.clone()).filter(|_| !is_left_over);
        claim.or_else(|| Self::global(Kind::PersistentVolume, &volume.pv_name))
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kind == kind.name()
    }

    pub fn reference(&self) -> ObjectRef {
        let (namespace, name) = (self.key.namespace.non_empty(), self.key.name.to_string());
        ObjectRef { kind: self.kind.to_string(), namespace, name, ..ObjectRef::default() }
    }
}
