//! Stores equal values once. Replicas have the same labels, and the volumes of a zone the same affinity.

use arcstr::ArcStr;
use std::{
    borrow::Borrow,
    collections::HashSet,
    hash::Hash,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

pub trait Counted: Clone + Eq + Hash {
    fn is_last_copy(&self) -> bool;
}

impl Counted for ArcStr {
    fn is_last_copy(&self) -> bool {
        Self::strong_count(self) == Some(1)
    }
}

impl<T: Eq + Hash + ?Sized> Counted for Arc<T> {
    fn is_last_copy(&self) -> bool {
        Self::strong_count(self) == 1
    }
}

pub struct Pool<C>(LazyLock<Mutex<Contents<C>>>);

struct Contents<C> {
    values: HashSet<C>,
    sweep_at: usize,
}

impl<C: Counted> Pool<C> {
    pub const fn new() -> Self {
        Self(LazyLock::new(|| Mutex::new(Contents { values: HashSet::new(), sweep_at: 0 })))
    }

    /// The pool's copy of a value. `copy` makes one if there is none.
    pub fn find_or<V: Eq + Hash + ?Sized>(&self, value: &V, copy: impl FnOnce() -> C) -> C
    where
        C: Borrow<V>,
    {
        let Contents { values, sweep_at } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = values.get(value) {
            return shared.clone();
        }
        // Sweeping only after growth by a fixed share keeps the cost for each value constant.
        if values.len() >= *sweep_at {
            values.retain(|shared| !shared.is_last_copy());
            *sweep_at = values.len() + values.len() / 16 + 1024;
        }
        let shared = copy();
        values.insert(shared.clone());
        shared
    }

    pub fn share(&self, value: impl Into<C>) -> C {
        let value = value.into();
        self.find_or(&value, || value.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unused_values_are_swept_and_used_ones_keep_their_identity() {
        let pool = Pool::<ArcStr>::new();
        let kept = pool.share("kept");
        for number in 0..100_000 {
            pool.share(number.to_string());
        }
        assert!(pool.0.lock().unwrap().values.len() < 2000);
        assert!(ArcStr::ptr_eq(&kept, &pool.share("kept")));
    }
}
