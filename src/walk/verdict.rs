//! All findings on one subject, and the VolumeDiagnosis that they make.

use crate::{
    api::{self, DiagnosisSpec, DiagnosisStatus, ObjectRef, SharedFate, VolumeDiagnosis, WorkloadRef},
    cause::{Cause, Stage},
    kind::Kind,
    model::{Key, Meta, Name, Owner, Uid},
    step::{Step, command},
    time::Time,
    wording::{Finding, Root},
};
use sha2::{Digest, Sha256};
use std::fmt;

/// A Pod can name more volumes than one object should hold findings.
const MOST_FINDINGS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subject {
    pub kind: Kind,
    pub key: Key,
}

impl Subject {
    /// A Pod's diagnosis has the Pod's name. The others end in a hash, which no generated Pod name does.
    pub fn diagnosis_name(&self) -> String {
        if self.kind == Kind::Pod {
            return self.key.name.to_string();
        }
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        let name: String = self.key.name.chars().take(24).map(|c| if plain(c) { c } else { '-' }).collect();
        let digest = short_hash(&format!("{}/{}", self.kind, self.key.name));
        format!("{}-{name}--{}", self.kind.name().to_lowercase(), &digest[..8])
    }

    pub fn reference(&self, uid: &Uid) -> ObjectRef {
        ObjectRef {
            api_version: Some(self.kind.api_version().into()),
            kind: self.kind.name().into(),
            namespace: self.key.published_namespace(),
            name: self.key.name.to_string(),
            uid: Some(uid.to_string()).filter(|uid| !uid.is_empty()),
        }
    }

    pub fn from_reference(reference: &ObjectRef) -> Option<Self> {
        Some(Self { kind: Kind::diagnosed(&reference.kind)?, key: reference.key() })
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.key)
    }
}

/// Sixteen hexadecimal digits.
pub fn short_hash(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// One thing to fix. It is the only way in which subjects are grouped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Incident {
    pub cause: Cause,
    pub root: Root,
}

impl fmt::Display for Incident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.cause, self.root)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub subject: Subject,
    pub uid: Uid,
    /// Unknown for an attachment whose Node went without a trace.
    pub since: Option<Time>,
    pub node: Name,
    pub workload: Option<WorkloadRef>,
    /// What outlives its Pods: the workload, or the CronJob behind it.
    pub owner: Option<Owner>,
    pub main: Finding,
    pub others: Vec<Finding>,
}

impl Verdict {
    pub fn new(
        kind: Kind,
        meta: &Meta,
        since: Option<Time>,
        findings: impl IntoIterator<Item = Finding>,
    ) -> Option<Self> {
        let subject = Subject { kind, key: meta.key.clone() };
        let mut findings: Vec<_> = findings.into_iter().collect();
        findings.sort_by_key(|finding| {
            let api::Finding { stage, cause, confidence, .. } = finding.published;
            (
                finding.is_next_in_line,
                finding.probably_over,
                finding.provisional,
                stage,
                cause == Cause::Unknown,
                confidence,
            )
        });
        let mut findings = findings.into_iter().take(MOST_FINDINGS).map(|finding| {
            let check = verification(&subject, &finding);
            finding.step(check)
        });
        let (main, others) = (findings.next()?, findings.collect());
        let since = since.filter(|since| *since != Time::default());
        Some(Self {
            subject,
            uid: meta.uid.clone(),
            since,
            node: Name::default(),
            workload: None,
            owner: None,
            main,
            others,
        })
    }

    pub fn cause(&self) -> Cause {
        self.main.published.cause
    }

    pub fn incident(&self) -> Incident {
        Incident { cause: self.main.follows_from.unwrap_or(self.cause()), root: self.main.root.clone() }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        std::iter::once(&self.main).chain(&self.others)
    }

    pub fn status(&self, shared_fate: Option<&SharedFate>) -> DiagnosisStatus {
        let main = &self.main.published;
        let published = |it: &Finding| api::Finding { root: Some(it.root.reference()), ..it.published.clone() };
        DiagnosisStatus {
            cause: main.cause,
            stage: main.stage,
            confidence: main.confidence,
            outlook: self.main.outlook,
            expected_by: self.main.expected_by,
            summary: main.summary.clone(),
            stuck_since: self.since,
            node: self.node.non_empty(),
            driver: main.driver.clone(),
            workload: self.workload.clone(),
            root: Some(self.main.root.reference()),
            incident: None,
            shared_fate: shared_fate.cloned(),
            findings: self.findings().map(published).collect(),
            remediation: None,
        }
    }

    pub fn diagnosis(&self, status: DiagnosisStatus) -> VolumeDiagnosis {
        let spec = DiagnosisSpec { subject: self.subject.reference(&self.uid), approval: None };
        let mut diagnosis = VolumeDiagnosis::new(&self.subject.diagnosis_name(), spec);
        diagnosis.metadata.namespace = self.subject.key.published_namespace();
        diagnosis.metadata.labels = Some([(api::CAUSE_LABEL.to_owned(), status.cause.to_string())].into());
        diagnosis.status = Some(status);
        diagnosis
    }
}

fn verification(subject: &Subject, finding: &Finding) -> Step {
    let Key { namespace, name } = &subject.key;
    let outcome = match (subject.kind, finding.published.stage == Stage::Release) {
        (Kind::Pod, false) => "the Pod, or the one that replaces it, becomes Ready".into(),
        (Kind::Pod, true) => "the Pod has gone, and that any replacement becomes Ready".into(),
        (Kind::PersistentVolumeClaim, false) if finding.is_expanding => "the claim shows its new capacity".into(),
        (Kind::PersistentVolumeClaim, false) => "the claim becomes Bound".into(),
        (Kind::PersistentVolumeClaim, true) => "the claim has gone".into(),
        (Kind::VolumeSnapshot, _) => "the snapshot shows READYTOUSE true".into(),
        (Kind::StatefulSet, _) => "the claim and its Pod have been created".into(),
        (_, false) => "it shows as attached".into(),
        (kind, true) => format!("the {kind} has gone"),
    };
    Step::new(format!("Verify that {outcome}.")).run(match subject.kind {
        Kind::Pod => command!("kubectl get pods -n {} -o wide", namespace),
        Kind::PersistentVolumeClaim => command!("kubectl get pvc {} -n {}", name, namespace),
        Kind::VolumeSnapshot => command!("kubectl get volumesnapshot {} -n {}", name, namespace),
        Kind::StatefulSet => command!("kubectl get pvc,pods -n {}", namespace),
        kind => command!("kubectl get {} {}", kind.name().to_lowercase(), name),
    })
}
