//! What we remember of a VolumeDiagnosis in the cluster: enough to tell whether it needs a write.

use crate::{
    api::{Approval, CAUSE_LABEL, DiagnosisSpec, DiagnosisStatus, ObjectRef},
    cause::{Cause, Outlook, Stage},
    time::Time,
};
use serde::Deserialize;
use serde_json::Value;
use std::hash::{DefaultHasher, Hash, Hasher};

pub struct Stored {
    pub uid: String,
    pub resource_version: String,
    pub is_deleting: bool,
    pub subject: ObjectRef,
    pub approval: Option<Approval>,
    pub cause_label: String,
    pub is_owned: bool,
    pub cause: Option<Cause>,
    pub stage_and_outlook: Option<(Stage, Outlook)>,
    pub stuck_since: Option<Time>,
    /// Of its status, where that is one that we could have written.
    digest: Option<u64>,
    /// The first released CRD drops roots.
    has_roots: bool,
}

impl Stored {
    pub fn new(object: &Value) -> Self {
        let metadata = &object["metadata"];
        let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
        let spec = DiagnosisSpec::deserialize(&object["spec"]).unwrap_or_default();
        let status = DiagnosisStatus::deserialize(&object["status"]).ok();
        let mut owners = metadata["ownerReferences"].as_array().into_iter().flatten();
        Self {
            uid: text(&metadata["uid"]),
            resource_version: text(&metadata["resourceVersion"]),
            is_deleting: metadata["deletionTimestamp"].is_string(),
            is_owned: owners.any(|owner| owner["uid"].as_str() == spec.subject.uid.as_deref()),
            subject: spec.subject,
            approval: spec.approval,
            cause_label: text(&metadata["labels"][CAUSE_LABEL]),
            cause: status.as_ref().map(|status| status.cause),
            stuck_since: object["status"]["stuckSince"].as_str().and_then(Time::parse),
            stage_and_outlook: status.as_ref().map(|status| (status.stage, status.outlook)),
            digest: status.as_ref().map(digest),
            has_roots: status.is_some_and(|status| status.root.is_some()),
        }
    }

    /// Whether it has this status, as far as its CRD lets it.
    pub fn has(&self, status: &DiagnosisStatus) -> bool {
        let mut status = status.clone();
        if !self.has_roots {
            status.root = None;
            status.findings.iter_mut().for_each(|finding| finding.root = None);
        }
        self.digest == Some(digest(&status))
    }
}

fn digest(status: &DiagnosisStatus) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_vec(status).unwrap_or_default().hash(&mut hasher);
    hasher.finish()
}
