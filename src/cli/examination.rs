//! Examines the subjects that a command was asked about.

use super::target::Target;
use crate::{
    facts::View,
    kind::Kind,
    model::{Name, Node, Pod, Progress},
    shared_fate,
    time::Time,
    walk::{self, Subject, Verdict},
};

#[derive(Default)]
pub struct Examination {
    pub verdicts: Vec<Verdict>,
    /// Pods that wait for their volumes or their node, with no verdict.
    pub unexplained: Vec<Subject>,
    /// Whether any subject came into question at all.
    pub has_subjects: bool,
    pub is_too_early: bool,
}

pub fn examine(view: &View, subjects: &[Subject], namespace: &Name, target: Option<&Target>) -> Examination {
    let is_in_scope = |subject: &&Subject| {
        (namespace.is_empty() || subject.key.namespace == *namespace || target.is_some_and(Target::is_cluster_scoped))
            && target.is_none_or(|target| target.covers(view, subject))
    };
    let mut examination = Examination::default();
    for subject in subjects.iter().filter(is_in_scope) {
        examination.has_subjects = true;
        match walk::examine(view, subject) {
            Some(verdict) => examination.verdicts.push(verdict),
            None => {
                let since = waits_since(view, subject);
                examination.is_too_early |= since.is_some_and(|since| !view.has_lasted(since));
                examination.unexplained.extend(since.map(|_| subject.clone()));
            }
        }
    }
    if target.is_none() && examination.verdicts.len() >= shared_fate::FEWEST_PODS {
        // Shared fate compares the failing nodes with all others, and looking is what has them fetched.
        drop(view.all::<Node>(Kind::Node));
    }
    examination
}

/// Since when a Pod has waited at a point where a volume could be the reason.
fn waits_since(view: &View, subject: &Subject) -> Option<Time> {
    let pod = view.get::<Pod>(subject.kind, &subject.key).present()?;
    match (&pod.meta.deletion, pod.startup.as_deref()) {
        (Some(deletion), _) => pod.volumes.iter().any(|volume| volume.source.is_storage()).then_some(deletion.due),
        (None, startup) => startup
            .filter(|s| s.progress == Progress::Mounting || s.progress == Progress::Unscheduled("".into()))
            .map(|s| s.since),
    }
}
