//! The slim model: our own small structs, in place of API objects.
//!
//! ```text
//! Deployment ─ ReplicaSet ─ Pod ─ claim ─ PV ─ attachment ─ Node
//!                            └── inline disk ──────┘
//! ```

mod decode;
mod driver;
mod event;
mod list;
mod meta;
mod name;
mod node;
mod placement;
mod pod;
mod pool;
mod quantity;
mod selector;
mod source;
mod storage;
mod workload;

pub use {
    decode::*, driver::*, event::*, list::*, meta::*, name::Name, node::*, placement::*, pod::*, quantity::amount,
    selector::*, source::*, storage::*, workload::*,
};

/// A struct that the index can hold.
pub trait Slim: Sized {
    fn within(object: &Object) -> Option<&Self>;
}

macro_rules! objects {
    ($($slim:ident),+) => {
        #[derive(Debug, PartialEq)]
        pub enum Object { $($slim(Box<$slim>)),+ }

        $(
            impl From<$slim> for Object {
                fn from(slim: $slim) -> Self {
                    Self::$slim(Box::new(slim))
                }
            }

            impl Slim for $slim {
                fn within(object: &Object) -> Option<&Self> {
                    match object {
                        Object::$slim(slim) => Some(slim),
                        _ => None,
                    }
                }
            }
        )+
    };
}

objects!(
    Pod,
    Claim,
    PersistentVolume,
    Attachment,
    Node,
    CsiNode,
    CsiDriver,
    StorageClass,
    Workload,
    ReplicaSet,
    Event,
    Lease,
    Snapshot,
    Autoscaler,
    Budget,
    Namespace,
    Review,
    Census
);
