//! A snapshot's first item.

use crate::{index::Coverage, kind::Kind, model::Name, time::Time};
use serde::{Deserialize, Serialize};

/// A dump cannot otherwise say that a kind has no objects, or when it was taken.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SnapshotScope {
    pub taken_at: Option<Time>,
    /// The namespace to diagnose, if not all.
    pub namespace: String,
    /// It came from an API server, not from another dump.
    whole: bool,
    /// Each kind that could be read, as `Kind` or `Kind/namespace`.
    synced: Vec<String>,
}

impl SnapshotScope {
    pub fn new(coverage: &Coverage, namespace: &Name, taken_at: Option<Time>) -> Self {
        let synced =
            coverage.iter().map(|(kind, namespace)| format!("{kind}/{namespace}").trim_end_matches('/').to_owned());
        Self { taken_at, namespace: namespace.to_string(), whole: coverage.is_whole, synced: synced.collect() }
    }

    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        coverage.is_whole = self.whole;
        for (kind, namespace) in self.synced.iter().map(|entry| entry.split_once('/').unwrap_or((entry, ""))) {
            Kind::identify(kind, None).map(|kind| coverage.set(kind, &Name::new(namespace), true));
        }
        coverage
    }
}
