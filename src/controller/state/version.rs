//! Which of two copies of one of our own resources is the later.

use serde_json::Value;

/// Within one resource, a later change has a greater one.
pub fn version(object: &Value) -> Option<u128> {
    object["metadata"]["resourceVersion"].as_str()?.parse().ok()
}

/// How we came to see one of our own resources.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Authoritative, even where its resourceVersion went back with a restore of etcd.
    List,
    /// A watch or the answer to a write, either of which can overtake the other.
    Change,
    Deletion,
}

impl Origin {
    /// Whether an object that came this way is older than the version that we hold, and so of no use.
    pub fn is_overtaken(self, object: &Value, held: &str) -> bool {
        self != Self::List && version(object).zip(held.parse::<u128>().ok()).is_some_and(|(seen, held)| seen < held)
    }
}
