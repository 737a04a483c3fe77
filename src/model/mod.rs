//! The slim model: our own small structs, in place of API objects.
//!
//! ```text
//! Deployment ─ ReplicaSet ─ Pod ─ claim ─ PV ─ attachment ─ Node
//!                            └── inline disk ──────┘
//! ```

mod audited;
mod complaint;
mod crash;
mod decode;
mod driver;
mod driver_pod;
mod event;
mod growth;
mod label_index;
mod list;
mod meta;
mod name;
mod node;
mod object;
mod occupant;
mod placement;
mod pod;
mod pool;
mod quantity;
mod selector;
mod shortfall;
mod snapshot;
mod source;
mod storage;
mod template;
mod workload;

pub use {
    audited::*, decode::*, driver::*, driver_pod::*, event::*, growth::*, label_index::*, list::*, meta::*, name::Name,
    node::*, object::*, occupant::*, placement::*, pod::*, quantity::amount, selector::*, snapshot::*, source::*,
    storage::*, template::*, workload::*,
};
pub use {
    complaint::{FileError, LAST_LINES},
    crash::*,
    shortfall::Shortfall,
};
