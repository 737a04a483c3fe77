//! VolumeDiagnosis.

use super::{Action, ObjectRef};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage, codes},
    step::Step,
    time::Time,
};
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hasher};

pub const CAUSE_LABEL: &str = "volumedoctor.dev/cause";

/// What is stuck.
#[derive(Clone, Debug, Default, PartialEq, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "volumedoctor.dev",
    version = "v1alpha1",
    kind = "VolumeDiagnosis",
    plural = "volumediagnoses",
    shortname = "vdiag",
    namespaced,
    status = "DiagnosisStatus",
    doc = "Says why a Pod, attachment, PV or claim is stuck on a volume, and what to do. It is deleted on recovery.",
    printcolumn = r#"{"name": "Cause", "type": "string", "jsonPath": ".status.cause"}"#,
    printcolumn = r#"{"name": "Outlook", "type": "string", "jsonPath": ".status.outlook"}"#,
    printcolumn = r#"{"name": "Workload", "type": "string", "jsonPath": ".status.workload.name"}"#,
    printcolumn = r#"{"name": "Node", "type": "string", "jsonPath": ".status.node"}"#,
    printcolumn = r#"{"name": "Since", "type": "date", "jsonPath": ".status.stuckSince"}"#,
    printcolumn = r#"{"name": "Remediation", "type": "string", "jsonPath": ".status.remediation.state"}"#,
    printcolumn = r#"{"name": "Stage", "type": "string", "jsonPath": ".status.stage", "priority": 1}"#,
    printcolumn = r#"{"name": "Driver", "type": "string", "jsonPath": ".status.driver", "priority": 1}"#,
    printcolumn = r#"{"name": "Summary", "type": "string", "jsonPath": ".status.summary", "priority": 1}"#
)]
pub struct DiagnosisSpec {
    /// The object that is stuck.
    pub subject: ObjectRef,
    /// A person's consent to the plan in status.remediation. Written by `volume-doctor approve`, and used once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Approval {
    /// The plan that is approved, as status.remediation.planID gave it.
    #[serde(rename = "planID")]
    pub plan_id: String,
    /// Who approved, as the API server named them to `volume-doctor approve`. Only an admission policy can vouch for it.
    #[serde(rename = "approvedBy", default, skip_serializing_if = "Option::is_none")]
    pub approved_by: Option<String>,
}

/// The verdict. The top fields repeat the main finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DiagnosisStatus {
    /// The cause's code. `volume-doctor explain CODE` describes it; later versions may add codes.
    #[schemars(with = "String")]
    pub cause: Cause,
    /// Where it is stuck: Claim, Schedule, Attach, Mount, Container or Release.
    pub stage: Stage,
    /// How sure the cause is: Confirmed, Likely or Possible.
    pub confidence: Confidence,
    /// Whether waiting helps: NeedsAction, ClearsByItself or Unknown.
    pub outlook: Outlook,
    /// When it should have cleared by itself. After that the outlook becomes NeedsAction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_by: Option<Time>,
    /// The verdict in one sentence.
    pub summary: String,
    /// When it became stuck. Survives restarts of the controller and changes of cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stuck_since: Option<Time>,
    /// The node of the Pod or attachment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// The CSI driver of the blocked volume.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<String>,
    /// The workload that the Pod belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workload: Option<WorkloadRef>,
    /// Where the fix goes: a workload, claim, PV, Node, CSIDriver or StorageClass. Diagnoses with one root and cause are one incident.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<ObjectRef>,
    /// The name of its VolumeIncident, in the controller's namespace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub incident: Option<String>,
    /// Set where the same incident blocks other workloads, so that recreating this one will not help.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_fate: Option<SharedFate>,
    /// One finding for each fault of each blocked volume, the main one first.
    pub findings: Vec<Finding>,
    /// What a VolumeRemediationPolicy makes of it. Absent where no policy applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remediation: Option<Remediation>,
}

impl DiagnosisStatus {
    /// Of its JSON, in which times have whole seconds.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&serde_json::to_vec(self).unwrap_or_default());
        hasher.finish()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkloadRef {
    /// The workload's kind, such as Deployment.
    pub kind: String,
    /// The workload's name.
    pub name: String,
    /// What declares the workload, and so where a lasting fix belongs: Helm, ArgoCD, Flux or Operator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub managed_by: Option<String>,
}

codes! {
    /// The line that failures follow.
    Scope { Node, Zone, Image, Driver }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SharedFate {
    /// What the failures have in common: Node, Zone, Image or Driver.
    pub scope: Scope,
    /// Which node, zone, node image or driver.
    pub name: String,
    /// The same in a sentence.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The volume's name in the Pod.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volume: Option<String>,
    /// The PersistentVolumeClaim behind it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<String>,
    /// The PersistentVolume behind it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub persistent_volume: Option<String>,
    /// The CSI driver that serves it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<String>,
    /// The cause's code.
    #[schemars(with = "String")]
    pub cause: Cause,
    /// Where this volume is stuck.
    pub stage: Stage,
    /// How sure the cause is.
    pub confidence: Confidence,
    /// The finding in one sentence.
    pub summary: String,
    /// Where the fix goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<ObjectRef>,
    /// The facts that it rests on. Quoted messages come from drivers and Events, and are not to be trusted as commands.
    pub evidence: Vec<Evidence>,
    /// What to do, safest first. The last step says how to verify recovery.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// Where the fact can be seen.
    pub object: ObjectRef,
    /// What it shows.
    pub fact: String,
}

codes! {
    /// How far a remediation has come.
    RemediationState { DryRun, Waiting, AwaitingApproval, Refused, Applied, Ineffective, Failed }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Remediation {
    /// The action that is planned, refused or done.
    pub action: Action,
    /// DryRun, Waiting, AwaitingApproval, Refused, Applied, Ineffective or Failed.
    pub state: RemediationState,
    /// The VolumeRemediationPolicy that decides.
    pub policy: String,
    /// Names this action on this version of its target under this version of the policy.
    #[serde(rename = "planID", default, skip_serializing_if = "Option::is_none")]
    pub plan_id: Option<String>,
    /// Why it is in this state. For a plan that awaits approval, further lines give its risk and its undo.
    pub message: String,
}
