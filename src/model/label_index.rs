//! What a selector can match, without a walk over everything for each selector.

use super::{Name, Requirement};
use std::collections::HashMap;

/// Every list is in the order given.
pub struct LabelIndex<T> {
    all: Vec<T>,
    /// With no value, all that have the key.
    by_label: HashMap<(Name, Option<Name>), Vec<T>>,
}

impl<T: Copy> LabelIndex<T> {
    pub fn new(items: impl Iterator<Item = (T, impl IntoIterator<Item = (Name, Name)>)>) -> Self {
        let (mut all, mut by_label) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (item, labels) in items {
            all.push(item);
            for (key, value) in labels {
                by_label.entry((key.clone(), None)).or_default().push(item);
                by_label.entry((key, Some(value))).or_default().push(item);
            }
        }
        Self { all, by_label }
    }

    /// Those that meet the narrowest requirement, so they may yet fail another.
    pub fn candidates(&self, requirements: &[Requirement]) -> Vec<&[T]> {
        let narrowed = requirements.iter().filter_map(|it| self.meeting(it));
        narrowed.min_by_key(|lists| lists.iter().map(|it| it.len()).sum::<usize>()).unwrap_or_else(|| vec![&self.all])
    }

    fn meeting(&self, requirement: &Requirement) -> Option<Vec<&[T]>> {
        let with = |value| self.by_label.get(&(requirement.key.clone(), value)).map_or(&[][..], Vec::as_slice);
        match &*requirement.operator {
            "In" => Some(requirement.values.iter().map(|value| with(Some(value.clone()))).collect()),
            "Exists" => Some(vec![with(None)]),
            _ => None,
        }
    }
}
