//! What is true of a cluster, as values. Nothing here words a finding, does I/O or reads a clock.

pub mod crashes;
mod dependencies;
pub mod driver;
mod driver_pods;
mod errors;
pub mod expansion;
mod holders;
pub mod log_sources;
pub mod logged;
pub mod machine;
pub mod matching;
pub mod nodes;
pub mod placement;
pub mod pod_errors;
pub mod reach;
pub mod rollout;
mod seen;
mod shared;
mod shown_source;
pub mod slots;
mod snapshot;
pub mod stories;
mod view;
mod volume;
pub mod workload;

pub use {
    dependencies::Dependencies,
    driver::DriverHealth,
    driver_pods::Host,
    errors::{ErrorHistory, ErrorMessage},
    holders::{Hold, PodNames, removed_at},
    seen::{Listing, Seen},
    shared::SharedFacts,
    snapshot::{Complaint, ResolvedSnapshot, SnapshotError},
    view::View,
    volume::ResolvedVolume,
};
