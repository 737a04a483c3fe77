//! A bound claim's request for more room, for as long as it is not met.

use super::{Failure, Name, amount};
use crate::{time::Time, wire};
use serde_json::{Value, json};

#[derive(Debug, PartialEq)]
pub struct Growth {
    /// Empty in pasted text, which does not show it.
    pub wanted: Name,
    /// The size that the resizer works on. It lags behind a request that has changed.
    pub tried: Name,
    pub phase: GrowthPhase,
    /// When whoever owns the request last wrote to the claim. The request is no younger.
    pub edited: Option<Time>,
    /// The resizer's latest try, or once the disk has grown, when it had.
    pub reached: Option<Time>,
    /// That of the present phase.
    pub error: Option<Box<Failure>>,
    /// RecoverVolumeExpansionFailure is on: errors stand on the claim, and the request can be lowered.
    pub is_recoverable: bool,
    /// The driver has said that no retry can succeed.
    pub is_infeasible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GrowthPhase {
    /// No resizer has taken it up.
    Asked,
    Disk,
    /// The disk has grown, and a kubelet is to do the rest.
    Node,
}

impl Growth {
    pub fn new(claim: &wire::Claim) -> Option<Self> {
        let status = &claim.status;
        let condition = |kind| wire::condition(&status.conditions, kind).filter(|it| it.status != "False");
        let (has, wanted) = (status.capacity.get("storage"), claim.spec.resources.requests.get("storage"));
        let is_unmet = match has.and_then(amount).zip(wanted.and_then(amount)) {
            Some((has, wanted)) => wanted - has >= 1.0,
            None => {
                status.conditions.iter().any(|it| it.r#type == "Resizing" || it.r#type == "FileSystemResizePending")
            }
        };
        (status.phase == "Bound" && is_unmet).then_some(())?;
        let state = status.allocated_resource_statuses.get("storage").unwrap_or("");
        // Conditions pile up, so they count only where there is no state.
        let (phase, began, failed) = match state {
            _ if state.starts_with("Node") || state.is_empty() && condition("FileSystemResizePending").is_some() => {
                (GrowthPhase::Node, condition("FileSystemResizePending"), condition("NodeResizeError"))
            }
            "" if condition("Resizing").is_none() => (GrowthPhase::Asked, None, None),
            _ => (GrowthPhase::Disk, condition("Resizing"), condition("ControllerResizeError")),
        };
        let error = failed.map(|it| Failure {
            message: it.message.cleaned(),
            at: it.last_transition_time.time(),
            grpc_code: 0,
        });
        Some(Self {
            wanted: Name::new(wanted.unwrap_or("")),
            tried: Name::new(status.allocated_resources.get("storage").unwrap_or("")),
            phase,
            edited: edited(&claim.metadata),
            reached: began.and_then(|it| it.last_transition_time.time()),
            error: error.filter(|it| !it.message.is_empty()).map(Box::new),
            is_recoverable: !state.is_empty(),
            is_infeasible: state.ends_with("Infeasible") || state.ends_with("Failed"),
        })
    }
}

fn edited(meta: &wire::Meta) -> Option<Time> {
    let entries: Vec<Value> = meta.managed_fields.parse()?;
    let owners = entries.iter().filter(|it| it.pointer("/fieldsV1/f:spec/f:resources/f:requests/f:storage").is_some());
    // One that came to own it later, by applying the same size, did not make the request.
    owners.filter_map(|it| Time::parse(it["time"].as_str()?)).min()
}

impl wire::Claim<'_> {
    /// A snapshot has no managedFields, save the entry that dates an open request.
    pub fn complete(&self, redacted: &mut Value) {
        if let Some(time) = Growth::new(self).and_then(|growth| growth.edited) {
            let fields = json!({"f:spec": {"f:resources": {"f:requests": {"f:storage": {}}}}});
            redacted["metadata"]["managedFields"] = json!([{"time": time, "fieldsV1": fields}]);
        }
    }
}
