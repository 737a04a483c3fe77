//! The ways in which a drain strands a workload. To add one, declare a [`Hazard`] in the list of its family.

mod drivers;
mod holders;
mod placement;

pub use drivers::FULL;

use super::site::Site;

pub fn all() -> impl Iterator<Item = &'static Hazard> {
    [placement::ALL, drivers::ALL, holders::ALL].into_iter().flatten()
}

pub struct Hazard {
    pub name: &'static str,
    /// The causes that are true of a workload that it strands.
    pub causes: &'static [&'static str],
    /// Adds nodes and workloads, and returns [`Stake::losses`](super::plan::Stake::losses).
    pub shape: fn(&mut Site) -> Option<usize>,
}
