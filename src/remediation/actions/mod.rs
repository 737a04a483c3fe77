//! The actions, a file each: when it applies, its own guards, its write, its undo and how its outcome is judged.
//!
//! What the two actions for one fault share is in `stall.rs` and `orphan.rs`.

mod detach_orphan;
mod remove_finalizer;
mod repair;
mod scale_down;
mod switch_to_recreate;

pub use {
    repair::{Candidate, Fault, Repair},
    switch_to_recreate::{owes_fields, release_fields},
};

use crate::api::Action;

pub fn of(action: Action) -> &'static dyn Repair {
    match action {
        Action::SwitchToRecreate => &switch_to_recreate::SwitchToRecreate,
        Action::ScaleDownOldReplicaSet => &scale_down::ScaleDownOldReplicaSet,
        Action::DetachOrphanedAttachment => &detach_orphan::DetachOrphanedAttachment,
        Action::RemoveOrphanFinalizer => &remove_finalizer::RemoveOrphanFinalizer,
    }
}
