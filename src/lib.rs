//! volume-doctor names the cause when a Kubernetes Pod is stuck on a volume.
//!
//! This library exists only so that two binaries can share one program. `docs/architecture.md` has the code map.

mod api;
mod audit;
mod cause;
mod causes;
mod cli;
mod cluster;
mod controller;
mod engine;
mod facts;
mod grouped;
mod handover;
mod incidents;
mod index;
mod input;
mod invocation;
mod kind;
mod logged;
mod manual;
mod messages;
mod model;
mod only;
mod preflight;
mod refused_claim;
mod remediation;
mod runtime_error;
mod shared_fate;
mod step;
mod tally;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod turns;
mod unshown;
mod walk;
mod wire;
mod wording;

pub use cli::main;

/// The name under which the API server tracks the fields that we write.
const FIELD_MANAGER: &str = "volume-doctor";
