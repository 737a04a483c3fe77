//! The policies in the cluster, with the details of their records that an older CRD drops.

use crate::{
    api::ActionRecord,
    remediation::{Policies, Policy, Unstored},
};

#[derive(Default)]
pub struct PolicyCache {
    policies: Policies,
    unstored: Unstored,
}

impl PolicyCache {
    pub fn all(&self) -> &Policies {
        &self.policies
    }

    pub fn with_details(&self, policy: Policy) -> Policy {
        self.unstored.restore(policy)
    }

    pub fn insert(&mut self, name: &str, policy: Policy) {
        self.policies.0.insert(name.to_owned(), self.with_details(policy));
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.policies.0.retain(|name, _| keep(name));
    }

    /// Compares what we wrote with what the server stored. Returns whether to warn of a loss.
    pub fn note_write(&mut self, written: &[ActionRecord], stored: &Policy) -> bool {
        self.unstored.note(written, stored)
    }

    /// For when the watch has overtaken the answer to a write, and brought the policy in without them.
    pub fn restore_details(&mut self, name: &str) {
        if let Some(policy) = self.policies.0.remove(name) {
            self.insert(name, policy);
        }
    }
}
