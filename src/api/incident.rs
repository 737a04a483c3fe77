//! VolumeIncident.

use super::{Action, ObjectRef, Outcome, Scope};
use crate::{
    cause::{Outlook, codes},
    step::Step,
    time::Time,
};
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What has to be fixed.
#[derive(Clone, Debug, Default, PartialEq, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "volumedoctor.dev",
    version = "v1alpha1",
    kind = "VolumeIncident",
    plural = "volumeincidents",
    shortname = "vinc",
    namespaced,
    status = "IncidentStatus",
    doc = "One thing that a person has to fix, however many Pods it blocks. It outlives the fault, as its record.",
    printcolumn = r#"{"name": "Cause", "type": "string", "jsonPath": ".status.cause"}"#,
    printcolumn = r#"{"name": "Root", "type": "string", "jsonPath": ".spec.root.name"}"#,
    printcolumn = r#"{"name": "State", "type": "string", "jsonPath": ".status.state"}"#,
    printcolumn = r#"{"name": "Affected", "type": "integer", "jsonPath": ".status.affected.subjects"}"#,
    printcolumn = r#"{"name": "Started", "type": "date", "jsonPath": ".status.startedAt"}"#,
    printcolumn = r#"{"name": "Lasted", "type": "string", "jsonPath": ".status.lasted"}"#,
    printcolumn = r#"{"name": "Resolution", "type": "string", "jsonPath": ".status.resolution", "priority": 1}"#,
    printcolumn = r#"{"name": "Summary", "type": "string", "jsonPath": ".status.summary", "priority": 1}"#
)]
pub struct IncidentSpec {
    /// Where the fix goes: a workload, claim, PV, Node, CSIDriver or StorageClass. It follows a change of cause.
    pub root: ObjectRef,
}

codes! {
    /// Whether it is over.
    IncidentState { Open, Resolved }
}

codes! {
    /// How an incident ended.
    Resolution { Recovered, Repaired, Removed }
}

/// What happened, and how it ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct IncidentStatus {
    /// Open or Resolved.
    pub state: IncidentState,
    /// The code of its latest cause. `volume-doctor explain CODE` describes it; later versions may add codes.
    pub cause: String,
    /// Whether waiting helps its most pressing subject: NeedsAction, ClearsByItself or Unknown. Absent once it is resolved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outlook: Option<Outlook>,
    /// The verdict on its most pressing subject.
    #[serde(default)]
    pub summary: String,
    /// The first step of that subject's diagnosis, which has the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_step: Option<Step>,
    /// The earliest stuckSince of its subjects.
    pub started_at: Time,
    /// Set while nothing is stuck, and it waits to see whether the fault comes back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clearing: Option<Clearing>,
    /// When its last subject cleared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolved_at: Option<Time>,
    /// Recovered, Repaired (by an action of a policy) or Removed (what was stuck was deleted).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
    /// From startedAt to resolvedAt, such as 12m.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasted: Option<String>,
    /// What it has blocked.
    #[serde(default)]
    pub affected: Affected,
    /// The time that it spent under other causes. The rest belongs to the latest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_causes: Vec<EarlierCause>,
    /// The latest 10 actions of policies on its subjects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<IncidentAction>,
    /// Oldest first. Past 40 entries, some from the middle make way.
    #[serde(default)]
    pub timeline: Vec<TimelineEntry>,
    /// How many entries have made way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omitted_entries: Option<u32>,
}

impl IncidentStatus {
    /// `None` while it is open.
    pub fn duration(&self) -> Option<std::time::Duration> {
        Some(self.resolved_at?.since(self.started_at))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Clearing {
    /// When its last subject cleared.
    pub since: Time,
    /// How it will have ended, unless a repair or a replacement is seen to work.
    pub resolution: Resolution,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Affected {
    /// The most Pods, claims, PVs and attachments that were stuck at one time.
    pub subjects: u32,
    /// The first 20 workloads that it blocked. A subject that has no workload stands for itself.
    pub workloads: Vec<ObjectRef>,
    /// Whether it blocked more workloads than that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub more_workloads: bool,
    /// The first 500 namespaces that it touched.
    pub namespaces: Vec<String>,
    /// Set where a node, driver or class has blocked several workloads: Node, Zone, Image or Driver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EarlierCause {
    /// The cause's code.
    pub cause: String,
    /// For how long it was the cause.
    pub seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct IncidentAction {
    /// The plan, as in the policy's recentActions.
    #[serde(rename = "planID")]
    pub plan_id: String,
    /// The action.
    #[schemars(with = "String")]
    pub action: Action,
    /// What came of it: Intended, Abandoned, Failed, Applied, Effective or Ineffective.
    pub state: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TimelineEntry {
    /// When it happened.
    pub time: Time,
    /// What happened. It can quote drivers and Events.
    pub message: String,
}
