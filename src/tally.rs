//! A set that many can add the same value to, and that loses it with the last of them.

use std::collections::BTreeMap;

pub struct Tally<T>(BTreeMap<T, usize>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Tally<T> {
    pub fn add(&mut self, value: T) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn remove(&mut self, value: &T) {
        match self.0.get_mut(value) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.0.remove(value),
        }
    }

    /// Each value once, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.0.keys()
    }
}
