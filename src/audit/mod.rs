//! Workloads that run now, and will stall on a volume at their next rollout, run or scale-up.

mod advice;
mod guard;
mod parted;
mod reach;
mod risk;
mod sharing;
mod specs;
#[cfg(test)]
mod tests;
mod user;
mod users;

pub use {
    risk::Exposure,
    specs::PodSpecs,
    users::{WORKLOAD_KINDS, by_namespace},
};

use crate::{facts::View, kind::Kind, model::Key};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Audit<'i> {
    /// At most one for a workload, in the order of their names.
    pub exposures: Vec<Exposure<'i>>,
    /// The claims that a workload names and the input lacks, so that they could not be checked.
    pub unseen_claims: BTreeSet<Key>,
    /// The Rollouts whose `workloadRef` leads to no Pod template that we know.
    pub unseen_templates: Vec<Key>,
}

/// `objects` are one namespace's, as `by_namespace` gives them.
pub fn examine<'i>(view: &View<'i>, objects: &[(Kind, Key)], specs: &PodSpecs) -> Audit<'i> {
    let (users, unseen_templates) = users::gather(view, objects, specs);
    let mut audit = Audit { unseen_templates, ..Audit::default() };
    for (user, company) in users.iter().zip(sharing::company(view, &users)) {
        let volumes = user.volumes(view);
        let unseen = volumes.iter().filter(|volume| volume.claim.present().is_none() && volume.disk.is_none());
        let is_unseen = |volume: &&_| !company.is_made_by_template(volume);
        audit.unseen_claims.extend(unseen.filter(is_unseen).map(|volume| volume.claim_key.clone()));
        audit.exposures.extend(Exposure::of(view, user, volumes, company));
    }
    audit.exposures.sort_by(|a, b| a.user.key.cmp(&b.user.key));
    audit
}
