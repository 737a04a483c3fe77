//! VolumeRemediationPolicy.

use super::ObjectRef;
use crate::{cause::codes, time::Time};
use kube::{CustomResource, KubeSchema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// On a policy, with the IDs of plans that failed, between commas: a person has looked, and it may act again.
pub const RESUME_ANNOTATION: &str = "volumedoctor.dev/resume";
pub const PREVIOUS_STRATEGY_ANNOTATION: &str = "volumedoctor.dev/previous-strategy";

/// What volume-doctor may repair, where, and how often.
#[derive(Clone, Debug, PartialEq, CustomResource, Serialize, Deserialize, KubeSchema)]
#[kube(
    group = "volumedoctor.dev",
    version = "v1alpha1",
    kind = "VolumeRemediationPolicy",
    plural = "volumeremediationpolicies",
    shortname = "vrp",
    status = "PolicyStatus",
    doc = "Allows volume-doctor to repair rollout deadlocks or orphaned attachments. Where several policies match, the most restrictive wins.",
    printcolumn = r#"{"name": "Mode", "type": "string", "jsonPath": ".spec.mode"}"#,
    printcolumn = r#"{"name": "Paused", "type": "boolean", "jsonPath": ".spec.paused"}"#,
    printcolumn = r#"{"name": "Ready", "type": "string", "jsonPath": ".status.conditions[?(@.type==\"Ready\")].status"}"#,
    printcolumn = r#"{"name": "Halted", "type": "string", "jsonPath": ".status.conditions[?(@.type==\"Halted\")].status"}"#,
    printcolumn = r#"{"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"}"#
)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct PolicySpec {
    /// DryRun only says what it would do, Approve waits for `volume-doctor approve`, and Auto acts.
    #[serde(default = "dry_run")]
    pub mode: Mode,
    /// While true, nothing that this policy matches is repaired, by it or by any other policy.
    #[serde(default)]
    pub paused: bool,
    /// The namespaces that it covers; {} is every namespace. An orphaned attachment's is that of its PV's claim.
    pub namespace_selector: LabelSelector,
    /// Limits it to Deployments with these labels. An attachment has no workload, so it then matches none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workload_selector: Option<LabelSelector>,
    /// Limits it to volumes of these StorageClasses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 64))]
    pub storage_classes: Option<Vec<String>>,
    /// Limits it to volumes of these CSI drivers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 64))]
    pub drivers: Option<Vec<String>>,
    /// The first of these that applies and is not refused is taken.
    #[schemars(length(min = 1, max = 4))]
    #[x_kube(validation = Rule::new("self.all(a, self.exists_one(b, b.type == a.type))").message("list each action type once"))]
    pub actions: Vec<ActionSpec>,
    /// How many actions it may take. Every attempt counts.
    #[serde(default)]
    pub budget: BudgetSpec,
    /// How long after an action its workload must be ready. If it is not, a deadlock action halts for that workload.
    #[serde(default = "five_minutes")]
    #[x_kube(validation = Rule::new("duration(self) >= duration('1s')").message("must be at least 1s"))]
    #[schemars(regex(pattern = DURATION), length(max = 16))]
    pub verify_within: String,
    /// How long the workload must then stay ready for the action to count as Effective: 1s to 1m, by default 45s.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[x_kube(validation = Rule::new("duration(self) >= duration('1s') && duration(self) <= duration('1m')").message("must be from 1s to 1m"))]
    #[schemars(regex(pattern = DURATION), length(max = 16))]
    pub ready_for: Option<String>,
}

const DURATION: &str = "^([0-9]{1,5}h)?([0-9]{1,5}m)?([0-9]{1,5}s)?$";

fn dry_run() -> Mode {
    Mode::DryRun
}

fn three() -> i32 {
    3
}

fn one_hour() -> String {
    "1h".into()
}

fn five_minutes() -> String {
    "5m".into()
}

codes! {
    /// How far a policy goes, most restrictive first.
    Mode { DryRun, Approve, Auto }
}

codes! {
    /// A repair.
    Action { SwitchToRecreate, ScaleDownOldReplicaSet, DetachOrphanedAttachment, RemoveOrphanFinalizer }
}

impl Action {
    pub fn is_for_deadlock(self) -> bool {
        matches!(self, Self::SwitchToRecreate | Self::ScaleDownOldReplicaSet)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct ActionSpec {
    /// SwitchToRecreate or ScaleDownOldReplicaSet for a deadlock; DetachOrphanedAttachment or RemoveOrphanFinalizer for an orphan.
    pub r#type: Action,
    /// How long to wait first, like 90s or 2m: from when the Pod became stuck (default 2m) or the Node was seen gone (default 10m).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(regex(pattern = DURATION), length(min = 2, max = 16))]
    pub after: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, KubeSchema)]
#[serde(rename_all = "camelCase")]
pub struct BudgetSpec {
    /// The most actions within any one period.
    #[serde(default = "three")]
    #[schemars(range(min = 0, max = 100))]
    pub max_actions: i32,
    /// The period, like 30m or 24h.
    #[serde(default = "one_hour")]
    #[x_kube(validation = Rule::new("duration(self) >= duration('1s')").message("must be at least 1s"))]
    #[schemars(regex(pattern = DURATION), length(max = 16))]
    pub per: String,
}

impl Default for BudgetSpec {
    fn default() -> Self {
        Self { max_actions: three(), per: one_hour() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct LabelSelector {
    /// Labels that must all be there, with these values.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub match_labels: BTreeMap<String, String>,
    /// Requirements that must all hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub match_expressions: Vec<LabelRequirement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, KubeSchema)]
#[x_kube(validation = Rule::new("(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)")
    .message("In and NotIn need values; Exists and DoesNotExist take none"))]
pub struct LabelRequirement {
    /// The label's key.
    #[schemars(length(min = 1, max = 317))]
    pub key: String,
    /// In, NotIn, Exists or DoesNotExist.
    pub operator: Operator,
    /// The values, for In and NotIn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
}

codes! {
    /// How a label is tested.
    Operator { In, NotIn, Exists, DoesNotExist }
}

/// Whether the policy can act, and what it has done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct PolicyStatus {
    /// Ready: it is understood and has the rights for its actions. Halted: it has stopped itself.
    pub conditions: Vec<Condition>,
    /// Each action, written before it is taken: the audit trail, and the budget's memory.
    pub recent_actions: Vec<ActionRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// Ready or Halted.
    pub r#type: String,
    /// True or False.
    pub status: String,
    /// Why, as a code.
    pub reason: String,
    /// Why, and what to do.
    pub message: String,
    /// The generation of the policy that it speaks of.
    #[serde(default)]
    pub observed_generation: i64,
    /// When the status last changed.
    pub last_transition_time: Time,
}

codes! {
    /// What came of an action.
    Outcome { Intended, Abandoned, Failed, Applied, Effective, Ineffective }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActionRecord {
    /// The plan. No plan is carried out twice.
    #[serde(rename = "planID")]
    pub plan_id: String,
    /// The action.
    pub action: Action,
    /// The object that it changes.
    pub target: ObjectRef,
    /// The stuck object that it is meant to free.
    pub subject: ObjectRef,
    /// For a deadlock, the Deployment whose new Pod must become ready.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deployment: Option<String>,
    /// The other policies that matched. It counts against their budgets too, and each keeps a copy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_policies: Vec<String>,
    /// When the intent was recorded.
    pub time: Time,
    /// Intended, then Abandoned (nothing was written), Failed or Applied; after Applied, Effective or Ineffective.
    pub state: Outcome,
    /// What happened.
    pub message: String,
    /// How to undo it, or why that is not possible.
    pub undo: String,
    /// For an orphan, the provider's ID of the disk, which the provider may still hold attached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volume_handle: Option<String>,
    #[serde(flatten)]
    pub details: RecordDetails,
}

// The first CRD has none of these, and the API server then prunes them. Whatever reads one must be safe without it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RecordDetails {
    /// Who approved the plan, as the approval names them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approved_by: Option<String>,
    /// For a deadlock, how to return to the revision that was serving.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub way_back: Option<String>,
    /// For a deadlock, the PodDisruptionBudget that stopping the old Pod drew on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disruption_budget: Option<String>,
    /// For an orphan, the driver whose handle volumeHandle is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<String>,
    /// It was Ineffective, and halts nothing any more.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
    /// It was Ineffective, and its workload has since stayed ready or been removed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recovered: bool,
}

impl ActionRecord {
    pub fn is_in_flight(&self) -> bool {
        matches!(self.state, Outcome::Intended | Outcome::Applied)
    }

    /// It stopped a Pod, and no other took over.
    pub fn is_harmful(&self) -> bool {
        self.state == Outcome::Ineffective && self.action.is_for_deadlock()
    }

    pub fn awaits_recovery(&self) -> bool {
        self.is_harmful() && !self.details.recovered
    }

    /// For a deadlock action, which otherwise always has a way back.
    pub fn lacks_details(&self) -> bool {
        self.details.way_back.is_none()
    }
}
