//! How things stand with what an action was meant to free.

use crate::model::Pod;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Debug, PartialEq)]
pub enum Standing {
    /// `spell` changes if that lapsed in between. `claim` is a clause that says what holds.
    Well { spell: u64, claim: String },
    /// With a clause that says what does not hold.
    Unwell(String),
    /// It will never have helped, for the reason in this sentence.
    GivenUp(String),
    /// There is nothing left to judge by.
    Moot,
    /// It is another installation's to judge, which watches other namespaces.
    OutOfSight,
}

/// Stays the same for as long as these very Pods stay ready.
pub fn spell_of(pods: &[&Pod]) -> u64 {
    let mut hasher = DefaultHasher::new();
    pods.iter().for_each(|pod| (pod.meta.uid.to_string(), pod.ready_changed, pod.restarts).hash(&mut hasher));
    hasher.finish()
}
