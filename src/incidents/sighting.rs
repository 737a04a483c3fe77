//! What the journal is told of the present.

use crate::{
    api::Scope,
    cause::{Cause, Outlook},
    kind::Kind,
    model::{Key, Name, Uid},
    step::Step,
    time::Time,
    walk::{Incident, Subject},
    wording::Root,
};
use std::collections::HashSet;

/// One subject with a fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub subject: Subject,
    pub uid: Uid,
    pub incident: Incident,
    /// Or the subject itself.
    pub workload: Root,
    pub driver: Name,
    pub outlook: Outlook,
    /// `None` until it counts as stuck. Such a subject keeps an incident going, and opens none.
    pub stuck_since: Option<Time>,
    /// It is stuck on its way out, so that going is its recovery.
    pub is_leaving: bool,
    pub scope: Option<Scope>,
    /// Changes with its verdict's text.
    pub digest: u64,
}

impl Sighting {
    /// Least for the subject that speaks for its incident.
    pub(super) fn urgency(&self) -> impl Ord {
        let outlook = [Outlook::NeedsAction, Outlook::Unknown].iter().take_while(|it| **it != self.outlook).count();
        (outlook, self.subject.kind != Kind::Pod, self.stuck_since.is_none(), self.stuck_since, &self.subject)
    }
}

pub struct Words {
    pub summary: String,
    pub first_step: Option<Step>,
}

/// Subjects are known by the key of their diagnosis.
pub trait Witness {
    fn sighting(&self, diagnosis: &Key) -> Option<Sighting>;
    /// `None` where its present verdict is of another cause.
    fn words(&self, subject: &Subject, cause: Cause) -> Option<Words>;
    /// Whether it is seen to be on its way out, to have failed or to have been replaced.
    fn has_ended(&self, subject: &Subject, uid: &Uid) -> bool;
    /// Those of these workloads that are seen to have a ready Pod.
    fn serving(&self, workloads: HashSet<Root>) -> HashSet<Root>;
    /// Whether a stored incident has this name, and if so whether it is open.
    fn is_stored_open(&self, name: &Name) -> Option<bool>;
}
