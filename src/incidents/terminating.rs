//! A claim that cannot finish deleting and the Pods that wait for it have two causes, but one fix.
//!
//! So they are one incident, under the Pods' cause for as long as one waits.

use super::{Journal, Sighting, Witness};
use crate::{cause::Cause, kind::Kind, time::Time, walk::Incident};

impl Journal {
    /// Gives a claim the incident of the Pods that wait for it.
    pub(super) fn with_waiters(&self, claim: Sighting) -> Sighting {
        if claim.incident.cause != Cause::DeletionBlocked {
            return claim;
        }
        let incident = Incident { cause: Cause::ClaimTerminating, root: claim.incident.root.clone() };
        let record = self.open_name(&incident).and_then(|name| self.records.get(&name));
        let has_waiters = record.is_some_and(|record| self.sightings(record).any(|it| it.subject.kind == Kind::Pod));
        if has_waiters { Sighting { incident, ..claim } } else { claim }
    }

    /// The first Pod to be stuck on such a claim takes over the claim's incident.
    pub(super) fn take_over_for(&mut self, pod: &Sighting, witness: &impl Witness, now: Time) {
        let is_waiter = pod.incident.cause == Cause::ClaimTerminating && pod.stuck_since.is_some();
        if !is_waiter || self.open_name(&pod.incident).is_some() {
            return;
        }
        let of_claim = Incident { cause: Cause::DeletionBlocked, root: pod.incident.root.clone() };
        if let Some(name) = self.open_name(&of_claim) {
            self.change_cause(&name, pod, witness, now);
        }
    }
}
