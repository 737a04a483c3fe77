//! Policies as we understand them, their record, and what halts them.

use super::Situation;
use crate::{
    api::{Action, ActionRecord, LabelSelector, Mode, Outcome, PolicySpec, PolicyStatus, RESUME_ANNOTATION},
    model::{Labels, Name, Requirement, Selector},
    text,
    time::{Time, parse_duration},
};
use serde::Deserialize;
use serde_json::Value;
use std::{collections::BTreeMap, time::Duration};

/// Records are kept beyond this only while a budget or a halt needs them.
const RECORDS_KEPT: usize = 50;
/// A record of a switch is how we know of a revert that also removed the annotation, so those are kept for longer.
const SWITCHES_KEPT: usize = 250;
/// An object can only be so large, and no action goes unrecorded.
pub const MOST_RECORDS: usize = 400;

#[derive(Clone, Debug)]
pub struct Policy {
    pub name: String,
    pub uid: String,
    pub generation: i64,
    pub resource_version: String,
    resumed: String,
    /// Everything, if it cannot be read: a policy that was meant to restrict must not be lost.
    namespaces: Selector,
    pub terms: Result<Terms, String>,
    pub status: PolicyStatus,
    /// Writing its status would lose actions that we cannot read.
    pub record_is_unreadable: bool,
}

#[derive(Clone, Debug)]
pub struct Terms {
    pub mode: Mode,
    pub paused: bool,
    workloads: Option<Selector>,
    classes: Option<Vec<String>>,
    drivers: Option<Vec<String>>,
    pub actions: Vec<(Action, Duration)>,
    pub max_actions: usize,
    pub per: Duration,
    pub verify_within: Duration,
}

fn selector(selector: &LabelSelector) -> Selector {
    let labels = selector.match_labels.iter().map(|(key, value)| Requirement::new(key, "In", [&**value]));
    let expressions = selector
        .match_expressions
        .iter()
        .map(|e| Requirement::new(&e.key, e.operator.code(), e.values.iter().map(|v| &**v)));
    Selector(labels.chain(expressions).collect())
}

impl Terms {
    fn new(spec: &Value) -> Result<Self, String> {
        let spec = PolicySpec::deserialize(spec).map_err(|error| text::message(&error.to_string()))?;
        let duration = |field: &str, text: &str| parse_duration(text).map_err(|error| format!("{field}: {error}"));
        let action = |action: &crate::api::ActionSpec| {
            let default = if action.r#type.is_for_deadlock() { "2m" } else { "10m" };
            Ok::<_, String>((action.r#type, duration("after", action.after.as_deref().unwrap_or(default))?))
        };
        let per = duration("budget.per", &spec.budget.per)?;
        Ok(Self {
            mode: spec.mode,
            paused: spec.paused,
            workloads: spec.workload_selector.as_ref().map(selector).filter(|selector| !selector.0.is_empty()),
            actions: spec.actions.iter().map(action).collect::<Result<_, _>>()?,
            max_actions: spec.budget.max_actions.try_into().map_err(|_| "budget.maxActions is negative")?,
            per: Some(per).filter(|per| !per.is_zero()).ok_or("budget.per is zero")?,
            verify_within: duration("verifyWithin", &spec.verify_within)?,
            classes: spec.storage_classes,
            drivers: spec.drivers,
        })
    }

    pub fn after(&self, action: Action) -> Option<Duration> {
        self.actions.iter().find(|(listed, _)| *listed == action).map(|(_, after)| *after)
    }

    /// Whether its classes and drivers include this volume.
    pub fn covers(&self, (class, driver): &(Name, Name)) -> bool {
        let lists = |list: &Option<Vec<String>>, name: &Name| {
            list.as_ref().is_none_or(|list| list.iter().any(|item| *name == &**item))
        };
        lists(&self.classes, class) && lists(&self.drivers, driver)
    }
}

impl Policy {
    pub fn new(object: &Value) -> Self {
        let metadata = &object["metadata"];
        let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
        let status = Option::<PolicyStatus>::deserialize(&object["status"]).map(Option::unwrap_or_default);
        let terms = match status {
            Ok(_) => Terms::new(&object["spec"]),
            Err(_) => Err("its status.recentActions cannot be read, so its budget is unknown".into()),
        };
        Self {
            name: text(&metadata["name"]),
            uid: text(&metadata["uid"]),
            generation: metadata["generation"].as_i64().unwrap_or(0),
            resource_version: text(&metadata["resourceVersion"]),
            resumed: text(&metadata["annotations"][RESUME_ANNOTATION]),
            namespaces: LabelSelector::deserialize(&object["spec"]["namespaceSelector"])
                .map(|s| selector(&s))
                .unwrap_or_default(),
            terms,
            record_is_unreadable: status.is_err(),
            status: status.unwrap_or_else(|_| PolicyStatus {
                conditions: Vec::deserialize(&object["status"]["conditions"]).unwrap_or_default(),
                recent_actions: Vec::new(),
            }),
        }
    }

    pub fn matches(&self, situation: &Situation) -> bool {
        // Without a namespace to test, only "every namespace" can be meant.
        let selects = |selector: &Selector, labels: &Option<Labels>| {
            labels.as_ref().map_or(selector.0.is_empty(), |labels| selector.matches(labels))
        };
        let is_deadlock = situation.workload_labels.is_some();
        let applies = |terms: &Terms| {
            terms.actions.iter().any(|(action, _)| action.is_for_deadlock() == is_deadlock)
                && terms.workloads.as_ref().is_none_or(|workloads| selects(workloads, &situation.workload_labels))
                && situation.volumes.iter().any(|volume| terms.covers(volume))
        };
        selects(&self.namespaces, &situation.namespace_labels) && self.terms.as_ref().map_or(true, applies)
    }

    /// The deadlock action that did not help, until a person has resumed the policy after it.
    pub fn halted_by(&self) -> Option<&ActionRecord> {
        self.status.recent_actions.iter().rfind(|record| is_harmful(record)).filter(|last| last.plan_id != self.resumed)
    }

    pub fn halt_message(&self) -> Option<String> {
        let ActionRecord { action, plan_id, .. } = self.halted_by()?;
        let name = &self.name;
        Some(format!(
            "policy {name} is halted, since a {action} did not bring its new Pod up. To resume: kubectl annotate vrp {name} {RESUME_ANNOTATION}={plan_id} --overwrite"
        ))
    }
}

#[derive(Clone, Default)]
pub struct Policies(pub BTreeMap<String, Policy>);

impl Policies {
    pub fn records(&self) -> impl Iterator<Item = (&Policy, &ActionRecord)> {
        self.0.values().flat_map(|policy| policy.status.recent_actions.iter().map(move |record| (policy, record)))
    }

    /// When the policy's budget has room again, if it has none now. `Some(None)` is never.
    pub fn exhausted_until(&self, policy: &Policy, terms: &Terms, now: Time) -> Option<Option<Time>> {
        let counts = |(holder, record): &(&Policy, &ActionRecord)| {
            holder.name == policy.name || record.other_policies.contains(&policy.name)
        };
        // A record's time is rounded down to the second.
        let expiries =
            self.records().filter(counts).map(|(_, record)| record.time + terms.per + Duration::from_secs(1));
        let mut expiries: Vec<Time> = expiries.filter(|expiry| *expiry > now).collect();
        expiries.sort();
        expiries.len().checked_sub(terms.max_actions).map(|excess| expiries.get(excess).copied())
    }

    /// The policy's record without what nothing needs any more.
    pub fn needed<'p>(&self, policy: &'p Policy, now: Time) -> impl Iterator<Item = &'p ActionRecord> + use<'p> {
        let longest = self.0.values().filter_map(|policy| policy.terms.as_ref().ok()).map(|terms| terms.per).max();
        let records = &policy.status.recent_actions;
        // Without the last one, an earlier halt that was resumed under another ID would come back.
        let last_harmful = records.iter().rposition(is_harmful);
        let is_needed = move |(position, record): &(usize, &ActionRecord)| {
            let kept = if record.action == Action::SwitchToRecreate { SWITCHES_KEPT } else { RECORDS_KEPT };
            records.len() - position <= kept
                || now.since(record.time) <= longest.unwrap_or_default() + Duration::from_secs(1)
                || matches!(record.state, Outcome::Intended | Outcome::Applied)
                || Some(*position) == last_harmful
        };
        records.iter().enumerate().filter(is_needed).map(|(_, record)| record)
    }
}

/// It stopped a Pod, and no other took over.
fn is_harmful(record: &ActionRecord) -> bool {
    record.state == Outcome::Ineffective && record.action.is_for_deadlock()
}

/// How many nodes are in trouble, of how many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outage {
    pub unready_or_vanished: usize,
    pub nodes: usize,
}

impl Outage {
    /// How long a deleted Node counts as having just vanished.
    pub const MEMORY: Duration = Duration::from_secs(600);
    pub const MESSAGE: &str =
        "all remediation is halted while more than a fifth of the nodes are unready or have just vanished";

    /// One node alone never halts anything, or a small cluster could not be helped with the loss of one.
    pub fn halts(self) -> bool {
        self.unready_or_vanished > 1 && self.unready_or_vanished * 5 > self.nodes
    }
}
