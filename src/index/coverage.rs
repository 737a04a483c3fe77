//! Which kinds are synced. Nothing may be concluded from absence in any other.

use crate::{kind::Kind, model::Name};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    /// An empty namespace stands for all of them.
    synced: BTreeSet<(Kind, Name)>,
    /// The lists came whole from an API server. A hand-made dump may hold only some objects of a kind.
    pub is_whole: bool,
}

impl Coverage {
    /// Returns whether that changed anything.
    pub fn set(&mut self, kind: Kind, namespace: &Name, synced: bool) -> bool {
        let entry = (kind, namespace.clone());
        if synced { self.synced.insert(entry) } else { self.synced.remove(&entry) }
    }

    /// With an empty namespace: throughout the cluster.
    pub fn has(&self, kind: Kind, namespace: &Name) -> bool {
        self.synced.contains(&(kind, Name::default())) || self.synced.contains(&(kind, namespace.clone()))
    }

    pub fn has_any(&self, kind: Kind) -> bool {
        self.synced.range((kind, Name::default())..).next().is_some_and(|(found, _)| *found == kind)
    }

    /// Whether it has the kind in this namespace, or with an empty one in any.
    pub fn reaches(&self, kind: Kind, namespace: &Name) -> bool {
        if namespace.is_empty() { self.has_any(kind) } else { kind.is_namespaced() && self.has(kind, namespace) }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Kind, Name)> {
        self.synced.iter()
    }
}
