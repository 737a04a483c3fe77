//! What could be done about a verdict, and what speaks against it. From objects alone: no text has a say here.

use super::{
    actions::{self, Candidate, Fault},
    guard::{OPTED_OUT, first_of},
    orphan::Orphan,
    policy::{Policy, Terms},
    stall::Stall,
};
use crate::{
    api::{Action, ObjectRef},
    cause::Cause,
    facts::{ResolvedVolume, View},
    kind::Kind,
    model::{Key, Labels, Name, Namespace, Selector},
    time::Time,
    walk::Verdict,
};

#[derive(Debug, PartialEq)]
pub struct Situation {
    pub subject: ObjectRef,
    pub waits_from: WaitsFrom,
    pub namespace: Name,
    /// `None` where we cannot read it, or there is none.
    pub namespace_labels: Option<Labels>,
    /// Set for a deadlock.
    pub stop: Option<Stop>,
    /// The class and driver of each volume involved.
    pub volumes: Vec<(Name, Name)>,
    /// Nothing shows that the old machine has stopped writing, so a person must.
    pub needs_approval: bool,
    /// A reason against every action.
    pub refusal: Option<String>,
    pub candidates: Vec<Candidate>,
}

/// The stopping of a Deployment's old Pod.
#[derive(Debug, PartialEq)]
pub struct Stop {
    pub deployment: Key,
    pub labels: Labels,
    /// A failed probe or two does not count against it.
    pub is_serving: bool,
    /// The PodDisruptionBudget that it draws on, and how many disruptions its status allows.
    pub budget: Option<(Name, usize)>,
}

#[derive(Debug, PartialEq)]
pub enum WaitsFrom {
    Stuck(Time),
    /// From when the controller itself saw this Node gone.
    NodeGone(Name),
}

impl Situation {
    pub fn of<'i>(view: &View<'i>, verdict: &Verdict) -> Option<Self> {
        match (verdict.subject.kind, verdict.cause()) {
            (Kind::VolumeAttachment, Cause::OrphanedAttachment) => Self::of_orphan(view, verdict),
            _ => Self::of_deadlock(view, verdict),
        }
    }

    fn of_deadlock(view: &View, verdict: &Verdict) -> Option<Self> {
        let stall = Stall::of(view, verdict)?;
        let whole = ResolvedVolume::of_pod(stall.new, verdict.since?);
        let blocked =
            stall.new.volumes.iter().filter(|entry| {
                verdict.findings().any(|finding| finding.published.volume.as_deref() == Some(&entry.name))
            });
        let volumes =
            blocked.map(|entry| whole.entry(view, entry)).map(|volume| (volume.class(), volume.driver)).collect();
        let stop = Stop {
            deployment: stall.rollout.key.clone(),
            labels: stall.rollout.labels.clone(),
            is_serving: stall.old.ready || !view.has_lasted(stall.old.ready_changed),
            budget: stall.budget().map(|budget| (budget.name.clone(), budget.allowed)),
        };
        let (refusal, waits_from) = (stall.refusal(view), WaitsFrom::Stuck(whole.since));
        let base = Self::new(view, verdict, whole.namespace(), waits_from, refusal, &Fault::Stall(stall));
        Some(Self { stop: Some(stop), volumes, ..base })
    }

    fn of_orphan(view: &View, verdict: &Verdict) -> Option<Self> {
        let attachment = view.get(Kind::VolumeAttachment, &verdict.subject.key).present()?;
        let orphan = Orphan { attachment, volume: ResolvedVolume::of_attachment(view, attachment) };
        let (volumes, needs_approval) =
            (vec![(orphan.volume.class(), attachment.driver.clone())], !orphan.is_unwanted(view));
        let (namespace, waits_from) =
            (orphan.volume.claim_key.namespace.clone(), WaitsFrom::NodeGone(attachment.node.clone()));
        let base = Self::new(view, verdict, &namespace, waits_from, orphan.refusal(view), &Fault::Orphan(orphan));
        Some(Self { volumes, needs_approval, ..base })
    }

    fn new(
        view: &View,
        verdict: &Verdict,
        name: &Name,
        waits_from: WaitsFrom,
        refusal: Option<String>,
        fault: &Fault,
    ) -> Self {
        let namespace = view.named::<Namespace>(Kind::Namespace, name).present();
        let of_namespace = first_of([
            (!view.knows_all(Kind::Namespace), "Namespaces cannot be read, so an opt-out could be missed".into()),
            (namespace.is_some_and(|namespace| namespace.opted_out), format!("namespace {name} {OPTED_OUT}")),
        ]);
        Self {
            subject: verdict.subject.reference(&verdict.uid),
            waits_from,
            namespace: name.clone(),
            namespace_labels: namespace.map(|namespace| namespace.labels.clone()),
            stop: None,
            volumes: Vec::new(),
            needs_approval: false,
            refusal: of_namespace.or(refusal),
            candidates: Action::ALL.iter().filter_map(|action| actions::of(*action).candidate(fault)).collect(),
        }
    }

    pub fn is_matched_by(&self, policy: &Policy) -> bool {
        // Without a namespace to test, only "every namespace" can be meant.
        let selects = |selector: &Selector, labels: Option<&Labels>| {
            labels.map_or(selector.0.is_empty(), |labels| selector.matches(labels))
        };
        let labels = self.stop.as_ref().map(|stop| &stop.labels);
        let applies = |terms: &Terms| {
            terms.actions.iter().any(|(action, _)| action.is_for_deadlock() == self.stop.is_some())
                && terms.workloads.as_ref().is_none_or(|workloads| selects(workloads, labels))
                && self.volumes.iter().any(|volume| terms.covers(volume))
        };
        selects(&policy.namespaces, self.namespace_labels.as_ref()) && policy.terms.as_ref().map_or(true, applies)
    }
}
