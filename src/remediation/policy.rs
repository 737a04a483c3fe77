//! A policy as we understand it.

use crate::{
    api::{Action, LabelSelector, Mode, PolicySpec, PolicyStatus, RESUME_ANNOTATION},
    model::{Name, Requirement, Selector},
    text,
    time::parse_duration,
};
use serde::Deserialize;
use serde_json::Value;
use std::time::Duration;

/// Longer than a liveness probe with the default settings takes to kill a container.
pub const READY_FOR: Duration = Duration::from_secs(45);

#[derive(Clone, Debug)]
pub struct Policy {
    pub name: String,
    pub uid: String,
    pub generation: i64,
    pub resource_version: String,
    /// The plans that its resume annotation names.
    pub(super) resumed: Vec<String>,
    /// Everything, if it cannot be read: a policy that was meant to restrict must not be lost.
    pub(super) namespaces: Selector,
    pub terms: Result<Terms, String>,
    pub status: PolicyStatus,
    /// Writing its status would lose actions that we cannot read.
    pub record_is_unreadable: bool,
}

#[derive(Clone, Debug)]
pub struct Terms {
    pub mode: Mode,
    pub paused: bool,
    pub(super) workloads: Option<Selector>,
    classes: Option<Vec<String>>,
    drivers: Option<Vec<String>>,
    pub actions: Vec<(Action, Duration)>,
    pub max_actions: usize,
    pub per: Duration,
    pub verify_within: Duration,
    pub ready_for: Duration,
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
            workloads: spec.workload_selector.as_ref().map(selector),
            actions: spec.actions.iter().map(action).collect::<Result<_, _>>()?,
            max_actions: spec.budget.max_actions.try_into().map_err(|_| "budget.maxActions is negative")?,
            per: Some(per).filter(|per| !per.is_zero()).ok_or("budget.per is zero")?,
            verify_within: duration("verifyWithin", &spec.verify_within)?,
            ready_for: spec.ready_for.map_or(Ok(READY_FOR), |text| duration("readyFor", &text))?,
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
            resumed: text(&metadata["annotations"][RESUME_ANNOTATION]).split(',').map(|id| id.trim().into()).collect(),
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
}
