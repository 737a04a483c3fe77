//! The Pods that a term selects.

use crate::model::{LabelIndex, Name, Occupant, Occupants, PodTerm};

pub struct Selection<'i>(LabelIndex<&'i Occupant>);

impl<'i> Selection<'i> {
    pub fn new(occupants: &'i Occupants) -> Self {
        Self(LabelIndex::new(occupants.iter().map(|it| (it, it.pod.labels.iter().cloned()))))
    }

    /// `home` is the namespace of the term's own Pod.
    pub fn matching(&self, home: &Name, term: &PodTerm) -> impl Iterator<Item = &'i Occupant> {
        let candidates = self.0.candidates(term.selector.as_ref().map_or(&[], |it| &it.0));
        let candidates = candidates.into_iter().flatten().copied();
        candidates.filter(|it| term.selects(home, &it.pod.meta.key.namespace, &it.pod.labels))
    }
}
