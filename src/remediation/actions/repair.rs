//! What every action's file implements, and all that it usually needs for that.

pub use crate::{
    api::{Action, ActionRecord, ObjectRef, Outcome, RecordDetails},
    cluster::Request,
    facts::View,
    kind::Kind,
    model::Key,
    remediation::{Policies, guard::first_of, standing::Standing},
    walk::Subject,
};
pub use serde_json::{Value, json};

use crate::remediation::{orphan::Orphan, stall::Stall};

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

pub fn preconditions(object: &Value) -> Value {
    json!({"uid": object["metadata"]["uid"], "resourceVersion": object["metadata"]["resourceVersion"]})
}
