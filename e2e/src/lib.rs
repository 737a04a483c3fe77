//! A real control plane on loopback, for volume-doctor's tests, demo and benchmark.
//!
//! A test starts a [`Cluster`], [installs](Cluster::install) the CRDs and the chart's permissions, starts a
//! [`Controller`], and stages [`incidents`] in [`Scene`]s, several at once in a [`Group`].
//! The program is a black box here, and every API object is a JSON value, read through [`Object`].

pub mod api;
pub mod binary;
pub mod cluster;
pub mod controller;
pub mod diagnoses;
pub mod incidents;
pub mod json;
pub mod manifests;
pub mod played;
pub mod process;
pub mod proxy;
pub mod scene;
pub mod suite;
pub mod terminal;
pub mod tools;
pub mod wait;

pub use cluster::Cluster;
pub use controller::Controller;
pub use json::{Object, merged};
pub use scene::Scene;
pub use suite::{Group, Suite};
pub use wait::eventually;
