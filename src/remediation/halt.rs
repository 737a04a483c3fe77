//! What an action that did not help halts: its workload, and with two more like it the policy.

use super::{Policies, Policy, stall};
use crate::{
    api::{ActionRecord, RESUME_ANNOTATION},
    model::Key,
    text,
    time::brief,
};
use std::collections::{BTreeMap, BTreeSet};

const FAILURES_THAT_HALT: usize = 3;

impl Policies {
    pub fn halts<'p>(&'p self, policy: &'p Policy) -> Halts<'p> {
        let mut failures: Vec<_> = self.records_of(policy).filter(|record| record.is_harmful()).collect();
        failures.sort_by_key(|record| record.time);
        let latest = failures.into_iter().filter_map(|record| Some((stall::deployment(record)?, record)));
        let (mut workloads, resumed): (BTreeMap<_, _>, _) = (latest.collect(), self.resumed());
        workloads.retain(|_, record| !resumed.contains(&record.plan_id));
        Halts { policy, workloads }
    }
}

pub struct Halts<'p> {
    policy: &'p Policy,
    /// Each halted Deployment, and its last failure.
    workloads: BTreeMap<Key, &'p ActionRecord>,
}

impl Halts<'_> {
    /// Why the whole policy is halted. It names no workload, since other tenants read it.
    pub fn of_policy(&self) -> Option<String> {
        let per = self.policy.terms.as_ref().ok()?.per;
        let mut failures: Vec<_> = self.workloads.values().collect();
        failures.sort_by_key(|record| record.time);
        let close =
            failures.windows(FAILURES_THAT_HALT).filter(|run| run.iter().all(|it| it.time <= run[0].time + per));
        let plans: BTreeSet<&str> = close.flatten().map(|record| &*record.plan_id).collect();
        (!plans.is_empty()).then(|| {
            let (name, count, resume) = (&self.policy.name, plans.len(), self.resume(&Vec::from_iter(plans).join(",")));
            format!(
                "policy {name} is halted, since its actions failed for {count} workloads within {}. {resume}",
                brief(per)
            )
        })
    }

    pub fn of_workload(&self, deployment: &Key) -> Option<String> {
        let ActionRecord { action, plan_id, .. } = self.workloads.get(deployment)?;
        Some(format!(
            "this Deployment is halted, since a {action} did not bring its new Pod up. {}",
            self.resume(plan_id)
        ))
    }

    /// For the policy's own condition.
    pub fn of_workloads(&self) -> Option<String> {
        let (_, first) = self.workloads.first_key_value()?;
        let names = self.workloads.iter().map(|(key, record)| format!("{key} (plan {})", record.plan_id));
        Some(format!("It runs, but not for these Deployments: {}. {}", text::list(names), self.resume(&first.plan_id)))
    }

    fn resume(&self, plans: &str) -> String {
        format!("To resume: kubectl annotate vrp {} {RESUME_ANNOTATION}={plans} --overwrite", self.policy.name)
    }
}
