//! What is true of a cluster, as values. Nothing here words a finding, does I/O or reads a clock.

pub mod driver;
mod driver_pods;
mod errors;
mod holders;
pub mod machine;
pub mod matching;
pub mod placement;
pub mod pod_errors;
pub mod rollout;
mod seen;
pub mod slots;
mod view;
mod volume;
pub mod workload;

pub use {
    driver::DriverHealth,
    driver_pods::Host,
    errors::{ErrorHistory, ErrorMessage},
    holders::{Hold, PodNames, removed_at},
    seen::{Listing, Seen},
    view::{Dependencies, View},
    volume::ResolvedVolume,
};
