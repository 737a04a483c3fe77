//! The slim model: our own small structs, in place of API objects.
//!
//! ```text
//! Deployment ─ ReplicaSet ─ Pod ─ claim ─ PV ─ attachment ─ Node
//!                            └── inline disk ──────┘
//! ```

mod decode;
mod driver;
mod driver_pod;
mod event;
mod list;
mod meta;
mod name;
mod node;
mod object;
mod placement;
mod pod;
mod pool;
mod quantity;
mod selector;
mod source;
mod storage;
mod workload;

pub use {
    decode::*, driver::*, driver_pod::*, event::*, list::*, meta::*, name::Name, node::*, object::*, placement::*,
    pod::*, quantity::amount, selector::*, source::*, storage::*, workload::*,
};
