//! The actions, a file each: when it applies, its own guards, its write, its undo and how its outcome is judged.
//!
//! What the two actions for one fault share is in `stall.rs` and `orphan.rs`.

mod detach_orphan;
mod remove_finalizer;
mod scale_down;
mod switch_to_recreate;

pub use switch_to_recreate::{owes_fields, release_fields};

use super::{Policies, orphan::Orphan, stall::Stall};
use crate::{
    api::{Action, ActionRecord, ObjectRef, RecordDetails},
    cluster::Request,
    model::Key,
    rules::{Subject, View},
};
use serde_json::{Value, json};

pub enum Fault<'i> {
    Stall(Stall<'i>),
    Orphan(Orphan<'i>),
}

pub trait Repair {
    /// The verb, group, resource and subresource that its write needs.
    fn right(&self) -> [&'static str; 4];

    /// `None` where it does not apply.
    fn candidate(&self, fault: &Fault) -> Option<Candidate>;

    /// A reason against it in what has been done before.
    fn refusal_on_record(&self, _: &Candidate, _: &Policies) -> Option<String> {
        None
    }

    /// Its one write, on the condition that the target is still this object.
    fn write(&self, key: &Key, object: &Value) -> Request;

    /// Whether the target shows the write, for when the answer was lost.
    fn has_landed(&self, view: &View, record: &ActionRecord) -> bool;

    fn standing(&self, view: &View, record: &ActionRecord, policies: &Policies) -> Standing;
}

pub fn of(action: Action) -> &'static dyn Repair {
    match action {
        Action::SwitchToRecreate => &switch_to_recreate::SwitchToRecreate,
        Action::ScaleDownOldReplicaSet => &scale_down::ScaleDownOldReplicaSet,
        Action::DetachOrphanedAttachment => &detach_orphan::DetachOrphanedAttachment,
        Action::RemoveOrphanFinalizer => &remove_finalizer::RemoveOrphanFinalizer,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub action: Action,
    pub target: ObjectRef,
    /// Changes with any edit that the plan should not survive.
    pub version: String,
    /// What it does, to follow "would" or "will".
    pub effect: String,
    pub risk: String,
    pub undo: String,
    pub refusal: Option<String>,
    pub deployment: Option<String>,
    pub volume_handle: Option<String>,
    pub details: RecordDetails,
}

/// How things stand with what an action was meant to free.
#[derive(Debug, PartialEq)]
pub enum Standing {
    /// `spell` changes if that lapsed in between. `claim` is a clause that says what holds.
    Well { spell: u64, claim: String },
    /// With a clause that says what does not hold.
    Unwell(String),
    /// It will never have helped, for the reason in this sentence.
    GivenUp(String),
    /// There is nothing left to judge by.
    Moot,
    /// It is another installation's to judge, which watches other namespaces.
    OutOfSight,
}

pub fn key(reference: &ObjectRef) -> Key {
    Subject::from_reference(reference).map(|subject| subject.key).unwrap_or_default()
}

fn preconditions(object: &Value) -> Value {
    json!({"uid": object["metadata"]["uid"], "resourceVersion": object["metadata"]["resourceVersion"]})
}
