//! volume-doctor names the cause when a Kubernetes Pod is stuck on a volume.
//!
//! This library exists only so that two binaries can share one program. `docs/architecture.md` has the code map.

mod api;
mod catalog;
mod cause;
mod cli;
mod cluster;
mod controller;
mod engine;
mod index;
mod input;
mod kind;
mod messages;
mod model;
mod remediation;
mod rules;
mod step;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod wire;

pub use cli::main;

/// The name under which the API server tracks the fields that we write.
const FIELD_MANAGER: &str = "volume-doctor";
