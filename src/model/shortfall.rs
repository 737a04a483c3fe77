//! A StatefulSet that makes claims, and may lack a Pod. Nothing of this is kept for one that has all its Pods.

use super::{Key, Meta, Name};
use crate::wire;
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub struct Shortfall {
    pub meta: Meta,
    /// Of the Pods that it should have.
    pub ordinals: Range<u64>,
    /// The names of its volumeClaimTemplates.
    pub templates: Box<[Name]>,
    /// How many Pods it has.
    pub pods: u64,
    /// Its status is of its present spec.
    pub is_observed: bool,
    /// It makes its Pods in order, and one that it has is not available yet.
    pub awaits_a_pod: bool,
}

impl Shortfall {
    pub fn new(key: &Key, set: &wire::Workload) -> Option<Self> {
        let wire::Workload { metadata, spec, status } = set;
        let number = |number: i64| u64::try_from(number).unwrap_or(0);
        let (start, wanted) = (number(spec.ordinals.start), number(spec.replicas.unwrap_or(1)));
        let pods = number(status.replicas);
        // After a change of its first ordinal, the status counts Pods that are no longer wanted.
        let may_lack = pods < wanted || start > 0 && wanted > 0;
        (may_lack && !spec.volume_claim_templates.is_empty() && metadata.deletion_timestamp.is_empty()).then(|| Self {
            meta: Meta::new(key, metadata),
            ordinals: start..start + wanted,
            templates: spec.volume_claim_templates.iter().map(|template| template.metadata.name.name()).collect(),
            pods,
            is_observed: status.observed_generation >= metadata.generation.max(1),
            awaits_a_pod: spec.pod_management_policy != "Parallel" && status.available_replicas < status.replicas,
        })
    }

    pub fn pod(&self, ordinal: u64) -> Key {
        self.meta.key.beside(&Name::new(&format!("{}-{ordinal}", self.meta.name())))
    }

    pub fn claim(&self, template: &Name, ordinal: u64) -> Key {
        self.meta.key.beside(&Name::new(&format!("{template}-{}-{ordinal}", self.meta.name())))
    }

    /// That of the Pod which needs this claim, if the set wants such a Pod.
    pub fn ordinal_of(&self, claim: &str) -> Option<u64> {
        let ordinal = claim.rsplit_once('-')?.1.parse().ok().filter(|ordinal| self.ordinals.contains(ordinal))?;
        self.templates.iter().any(|template| self.claim(template, ordinal).name == claim).then_some(ordinal)
    }
}
