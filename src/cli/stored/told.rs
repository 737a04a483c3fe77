//! What the controller has told of the subjects, beside their verdicts.

use super::doubt::Gap;
use crate::{
    api::{Remediation, RemediationState, SharedFate, VolumeDiagnosis},
    cause::{Cause, Confidence},
    model::{Key, Name},
    step::command,
    walk::Subject,
};
use std::collections::HashMap;

const SOURCE_ANNOTATION: &str = "volumedoctor.dev/source";
const PLAN_ANNOTATION: &str = "volumedoctor.dev/plan-in";

#[derive(Default)]
pub struct Told {
    pub sources: HashMap<Subject, Source>,
    pub plans: HashMap<Subject, Plan>,
}

/// Goes with a verdict that is the controller's.
pub struct Source {
    pub gap: Gap,
    /// What the command found by itself.
    pub own: Option<(Cause, Confidence)>,
    /// The cause's code, where this version does not know it.
    pub newer_code: Option<Name>,
    pub incident: Name,
    pub fate: Option<SharedFate>,
}

#[derive(Clone, PartialEq)]
pub struct Plan {
    /// The diagnosis that holds it, which for a Pod behind an orphan is the attachment's.
    pub diagnosis: Key,
    pub remediation: Remediation,
}

impl Plan {
    pub fn is_pending(&self) -> bool {
        self.remediation.state == RemediationState::AwaitingApproval
    }

    pub fn approve_command(&self) -> Option<String> {
        let id = self.remediation.plan_id.as_deref().filter(|_| self.is_pending())?;
        command!("volume-doctor approve {} -n {} --plan {}", self.diagnosis.name, self.diagnosis.namespace, id)
    }
}

impl Told {
    /// For `-o`. It only adds fields.
    pub fn annotate(&self, subject: &Subject, mut diagnosis: VolumeDiagnosis) -> VolumeDiagnosis {
        let (source, plan) = (self.sources.get(subject), self.plans.get(subject));
        let marks = [
            source.map(|_| (SOURCE_ANNOTATION.to_owned(), "controller".to_owned())),
            plan.map(|plan| (PLAN_ANNOTATION.to_owned(), plan.diagnosis.to_string())),
        ];
        diagnosis.metadata.annotations =
            marks.iter().any(Option::is_some).then(|| marks.into_iter().flatten().collect());
        if let Some(status) = &mut diagnosis.status {
            status.incident = source.and_then(|source| source.incident.non_empty());
            status.remediation = plan.map(|plan| plan.remediation.clone());
        }
        diagnosis
    }
}
