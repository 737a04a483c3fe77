//! The policies together, and their record of actions: what it has spent, and what of it must be kept.
//!
//! An action is recorded by the policy that decided, and copied to every other that matched. So deleting one policy
//! refunds no other.

use super::{Policy, policy::Terms};
use crate::{
    api::{Action, ActionRecord, RecordDetails},
    model::Name,
    time::Time,
};
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

/// Records are kept beyond this only while a budget needs them.
const RECORDS_KEPT: usize = 50;
/// For a switch, which is how we know of a revert that also removed the annotation, and for what halts a workload.
const WARNINGS_KEPT: usize = 250;
/// An object can only be so large, and no action goes unrecorded.
pub const MOST_RECORDS: usize = 400;
/// A record's time is rounded down to the second.
const ROUNDING: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct Policies(pub BTreeMap<String, Policy>);

fn is_copy(holder: &Policy, record: &ActionRecord) -> bool {
    record.other_policies.contains(&holder.name)
}

impl Policies {
    /// Every record, copies too.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Policy, &ActionRecord)> {
        self.0.values().flat_map(|policy| policy.status.recent_actions.iter().map(move |record| (policy, record)))
    }

    /// Each action once, with the policy that follows it up: the one that decided, or else the first with a copy.
    pub fn records(&self) -> impl Iterator<Item = (&Policy, &ActionRecord)> {
        let originals = self.entries().filter(|(holder, record)| !is_copy(holder, record));
        let mut seen = HashSet::new();
        originals.chain(self.entries()).filter(move |(_, record)| seen.insert(&record.plan_id))
    }

    /// The actions that a policy was party to.
    pub(super) fn records_of<'p>(&'p self, policy: &'p Policy) -> impl Iterator<Item = &'p ActionRecord> {
        let is_party =
            |(holder, record): &(&Policy, &ActionRecord)| holder.name == policy.name || is_copy(policy, record);
        self.records().filter(is_party).map(|(_, record)| record)
    }

    /// When the policy's budget has room again, if it has none now. `Some(None)` is never.
    pub(super) fn exhausted_until(&self, policy: &Policy, terms: &Terms, now: Time) -> Option<Option<Time>> {
        let expiries = self.records_of(policy).map(|record| record.time + terms.per + ROUNDING);
        let mut expiries: Vec<Time> = expiries.filter(|expiry| *expiry > now).collect();
        expiries.sort();
        expiries.len().checked_sub(terms.max_actions).map(|excess| expiries.get(excess).copied())
    }

    /// The Pods under a PodDisruptionBudget that we have stopped, and that no Pod has replaced for good. Its status may
    /// show them already, so at worst the next action waits longer than it must.
    pub(super) fn disruptions(&self, namespace: &Name, budget: &Name) -> usize {
        let draws_on_it = |record: &ActionRecord| {
            let is_named = record.details.disruption_budget.as_deref() == Some(budget);
            record.target.namespace.as_deref() == Some(namespace) && (is_named || record.lacks_details())
        };
        let open = self.records().filter(|(_, record)| record.is_in_flight() || record.awaits_recovery());
        open.filter(|(_, record)| draws_on_it(record)).count()
    }

    /// The plans whose failure a person has looked at.
    pub(super) fn resumed(&self) -> HashSet<&String> {
        let named: HashSet<&String> = self.0.values().flat_map(|policy| &policy.resumed).collect();
        let mut resumed = HashSet::new();
        for policy in self.0.values() {
            let mut has_later = false;
            for record in policy.status.recent_actions.iter().rev().filter(|record| record.is_harmful()) {
                // A record without details cannot show its own resume, so that of a later one stands for it.
                if record.details.resumed || named.contains(&record.plan_id) || has_later && record.lacks_details() {
                    has_later = true;
                    resumed.insert(&record.plan_id);
                }
            }
        }
        resumed
    }

    /// A policy's record as it should be: with current copies and its resumes, and without what nothing needs any more.
    pub fn tidied(&self, policy: &Policy, now: Time) -> Vec<ActionRecord> {
        let longest = self.0.values().filter_map(|policy| policy.terms.as_ref().ok()).map(|terms| terms.per).max();
        let is_live = |record: &ActionRecord| {
            record.is_in_flight() || now.since(record.time) <= longest.unwrap_or_default() + ROUNDING
        };
        let mut records = policy.status.recent_actions.clone();
        for original in self.records_of(policy).filter(|record| is_copy(policy, record)) {
            match records.iter_mut().find(|copy| copy.plan_id == original.plan_id) {
                Some(copy) => *copy = original.clone(),
                None => records.extend(is_live(original).then(|| original.clone())),
            }
        }
        let resumed = self.resumed();
        records.iter_mut().for_each(|record| record.details.resumed = resumed.contains(&record.plan_id));
        let is_needed = |(later, record): &(usize, ActionRecord)| {
            let is_warning = record.action == Action::SwitchToRecreate || record.is_harmful();
            *later < if is_warning { WARNINGS_KEPT } else { RECORDS_KEPT } || is_live(record)
        };
        (0..records.len()).rev().zip(records).filter(is_needed).map(|(_, record)| record).collect()
    }

    /// Whether its stored record lacks something. What it has too much of can wait for the next write.
    pub fn is_untidy(&self, policy: &Policy, now: Time) -> bool {
        let stored = &policy.status.recent_actions;
        !policy.record_is_unreadable && self.tidied(policy, now).iter().any(|record| !stored.contains(record))
    }
}

/// The details that an older CRD prunes from the records. They serve from memory for as long as this process lives.
#[derive(Default)]
pub struct Unstored(HashMap<String, HashMap<String, RecordDetails>>);

impl Unstored {
    /// Compares what was written with what came back. Returns whether this is the first loss.
    pub fn note(&mut self, written: &[ActionRecord], stored: &Policy) -> bool {
        let is_lost = |record: &&ActionRecord| {
            stored.status.recent_actions.iter().any(|it| it.plan_id == record.plan_id && it.details != record.details)
        };
        let lost: HashMap<_, _> =
            written.iter().filter(is_lost).map(|it| (it.plan_id.clone(), it.details.clone())).collect();
        let is_first = !lost.is_empty() && self.0.values().all(HashMap::is_empty);
        self.0.insert(stored.name.clone(), lost);
        is_first
    }

    pub fn restore(&self, mut policy: Policy) -> Policy {
        for record in &mut policy.status.recent_actions {
            if let Some(details) = self.0.get(&policy.name).and_then(|lost| lost.get(&record.plan_id)) {
                record.details = details.clone();
            }
        }
        policy
    }
}
