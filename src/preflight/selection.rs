//! The Pods that a term selects, without a walk over all of them for each term.

use crate::model::{Name, Occupant, Occupants, PodTerm};
use std::collections::HashMap;

pub struct Selection<'i> {
    /// By a label and its value. Two empty names lead to every Pod.
    by_label: HashMap<(Name, Name), Vec<&'i Occupant>>,
}

impl<'i> Selection<'i> {
    pub fn new(occupants: &'i Occupants) -> Self {
        let mut by_label: HashMap<_, Vec<_>> = HashMap::new();
        for occupant in occupants.iter() {
            for label in occupant.pod.labels.iter().cloned().chain([Default::default()]) {
                by_label.entry(label).or_default().push(occupant);
            }
        }
        Self { by_label }
    }

    /// `home` is the namespace of the term's own Pod.
    pub fn matching(&self, home: &Name, term: &PodTerm) -> impl Iterator<Item = &'i Occupant> {
        let with = |label| self.by_label.get(&label).map_or(&[][..], Vec::as_slice);
        let lists = term.selector.iter().flat_map(|it| it.0.iter()).filter(|it| it.operator == "In");
        let narrowed =
            lists.map(|it| Vec::from_iter(it.values.iter().map(|value| with((it.key.clone(), value.clone())))));
        let fewest = narrowed.min_by_key(|lists| lists.iter().map(|it| it.len()).sum::<usize>());
        let candidates = fewest.unwrap_or_else(|| vec![with(Default::default())]).into_iter().flatten().copied();
        candidates.filter(|it| term.selects(home, &it.pod.meta.key.namespace, &it.pod.labels))
    }
}
