//! What we remember of a VolumeDiagnosis in the cluster: enough to tell whether it needs a write.

use crate::{
    api::{Approval, CAUSE_LABEL, DiagnosisSpec, DiagnosisStatus},
    cause::{Cause, Outlook, Stage},
    model::{Name, Uid},
    time::Time,
    walk::Subject,
    wording::Root,
};
use serde::Deserialize;
use serde_json::Value;

pub struct Stored {
    pub uid: Uid,
    pub resource_version: String,
    pub is_deleting: bool,
    /// `None` where it names no kind that we know.
    pub subject: Option<Subject>,
    pub subject_uid: Uid,
    pub approval: Option<Approval>,
    pub cause_label: Name,
    pub is_owned: bool,
    pub cause: Option<Cause>,
    pub stage_and_outlook: Option<(Stage, Outlook)>,
    pub stuck_since: Option<Time>,
    /// Of its status, where that is one that we could have written.
    digest: Option<u64>,
    /// The first released CRD drops it.
    pub root: Option<Root>,
    pub incident: Name,
    /// It had a status when this process first saw it.
    pub is_inherited: bool,
}

impl Stored {
    pub fn new(object: &Value) -> Self {
        let metadata = &object["metadata"];
        let text = |field| metadata[field].as_str().unwrap_or("");
        let spec = DiagnosisSpec::deserialize(&object["spec"]).unwrap_or_default();
        let status = DiagnosisStatus::deserialize(&object["status"]).ok();
        let mut owners = metadata["ownerReferences"].as_array().into_iter().flatten();
        Self {
            uid: Uid::new(text("uid")),
            resource_version: text("resourceVersion").to_owned(),
            is_deleting: metadata["deletionTimestamp"].is_string(),
            is_owned: owners.any(|owner| owner["uid"].as_str() == spec.subject.uid.as_deref()),
            subject: Subject::from_reference(&spec.subject),
            subject_uid: Uid::new(spec.subject.uid.as_deref().unwrap_or("")),
            approval: spec.approval,
            cause_label: Name::new(metadata["labels"][CAUSE_LABEL].as_str().unwrap_or("")),
            cause: status.as_ref().map(|status| status.cause),
            stuck_since: object["status"]["stuckSince"].as_str().and_then(Time::parse),
            stage_and_outlook: status.as_ref().map(|status| (status.stage, status.outlook)),
            digest: status.as_ref().map(DiagnosisStatus::digest),
            root: status.as_ref().and_then(|status| status.root.as_ref()).map(Root::of),
            incident: Name::new(object["status"]["incident"].as_str().unwrap_or("")),
            is_inherited: false,
        }
    }

    pub fn is_about(&self, subject: &Subject, uid: &Uid) -> bool {
        self.subject.as_ref() == Some(subject) && self.subject_uid == *uid
    }

    /// Whether it has this status, as far as its CRD lets it.
    pub fn has(&self, status: &DiagnosisStatus, drops_incidents: bool) -> bool {
        let mut status = status.clone();
        status.incident.take_if(|_| drops_incidents && self.incident.is_empty());
        if self.root.is_none() {
            status.root = None;
            status.findings.iter_mut().for_each(|finding| finding.root = None);
        }
        self.digest == Some(status.digest())
    }
}
