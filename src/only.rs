//! The one answer among several candidates.

/// `None` if there is no item, or if two differ.
pub fn only<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|first| items.all(|other| other == *first))
}
