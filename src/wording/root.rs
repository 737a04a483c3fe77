//! The object where a fix goes.

use crate::{
    api::ObjectRef,
    facts::ResolvedVolume,
    kind::Kind,
    model::{Key, Name, Source},
};
use std::fmt;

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

    pub fn of(reference: &ObjectRef) -> Self {
        Self { kind: Name::new(&reference.kind), key: reference.key() }
    }

    /// The claim, or the PV once it has lost that. An ephemeral volume's claim goes with its Pod, and is no root.
    pub fn of_volume(volume: &ResolvedVolume) -> Option<Self> {
        if volume.entry.is_some_and(|entry| matches!(entry.source, Source::Ephemeral(_))) {
            return None;
        }
        let is_left_over = volume.pod.is_none()
            && volume.claim.present().is_none()
            && volume.pv.is_present_and(|pv| pv.offer.is_some());
        let claim = Self::new(Kind::PersistentVolumeClaim.name(), volume.claim_key.clone()).filter(|_| !is_left_over);
        claim.or_else(|| Self::global(Kind::PersistentVolume, &volume.pv_name))
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kind == kind.name()
    }

    /// `Node/node-2` or `Deployment/shop/web`.
    pub fn path(&self) -> String {
        format!("{}/{}", self.kind, self.key)
    }

    pub fn reference(&self) -> ObjectRef {
        let (namespace, name) = (self.key.published_namespace(), self.key.name.to_string());
        ObjectRef { kind: self.kind.to_string(), namespace, name, ..ObjectRef::default() }
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.key)
    }
}
