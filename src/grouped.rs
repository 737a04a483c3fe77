//! Values gathered under their keys.

use std::{collections::HashMap, hash::Hash};

/// In the order in which the keys first come.
pub fn grouped<K: Clone + Eq + Hash, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut positions) = (Vec::<(K, Vec<V>)>::new(), HashMap::new());
    for (key, value) in pairs {
        let position = *positions.entry(key).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(value);
    }
    groups
}
