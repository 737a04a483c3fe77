//! What could be done about a verdict, and what speaks against it. From objects alone: no text has a say here.

use super::{
    candidate::{self, Candidate},
    guards::{self, first_of},
};
use crate::{
    api::ObjectRef,
    cause::Cause,
    kind::Kind,
    model::{Attachment, Labels, Name, Namespace, Pod, Workload},
    rules::{Deadlock, Site, Verdict, View},
    time::Time,
};

#[derive(Debug, PartialEq)]
pub struct Situation {
    pub subject: ObjectRef,
    pub waits_from: WaitsFrom,
    pub namespace: Name,
    /// `None` where we cannot read it, or there is none.
    pub namespace_labels: Option<Labels>,
    pub workload_labels: Option<Labels>,
    /// The class and driver of each volume involved.
    pub volumes: Vec<(Name, Name)>,
    /// Nothing shows that the old machine has stopped writing, so a person must.
    pub needs_approval: bool,
    /// A reason against every action.
    pub refusal: Option<String>,
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, PartialEq)]
pub enum WaitsFrom {
    Stuck(Time),
    /// From when the controller itself saw this Node gone.
    NodeGone(Name),
}

impl Situation {
    pub fn of(view: &View, verdict: &Verdict) -> Option<Self> {
        match (verdict.subject.kind, verdict.cause()) {
            (Kind::VolumeAttachment, Cause::OrphanedAttachment) => Self::of_orphan(view, verdict),
            _ => Self::of_deadlock(view, verdict, verdict.findings().find_map(|finding| finding.deadlock.as_ref())?),
        }
    }

    fn in_namespace(view: &View, verdict: &Verdict, name: &Name, waits_from: WaitsFrom) -> Self {
        let namespace = view.named::<Namespace>(Kind::Namespace, name);
        let refusal = first_of([
            (!view.knows_all(Kind::Namespace), "Namespaces cannot be read, so an opt-out could be missed".into()),
            (
                namespace.is_some_and(|namespace| namespace.opted_out),
                format!("namespace {name} has the annotation volumedoctor.dev/remediation: disabled"),
            ),
        ]);
        Self {
            subject: verdict.subject.reference(&verdict.uid),
            waits_from,
            namespace: name.clone(),
            namespace_labels: namespace.map(|namespace| namespace.labels.clone()),
            workload_labels: None,
            volumes: Vec::new(),
            needs_approval: false,
            refusal,
            candidates: Vec::new(),
        }
    }

    fn of_deadlock(view: &View, verdict: &Verdict, deadlock: &Deadlock) -> Option<Self> {
        let pod: &Pod = view.get(Kind::Pod, &verdict.subject.key)?;
        let workload: &Workload = view.get(Kind::Deployment, &deadlock.deployment)?;
        let (rollout, old_set) = (workload.rollout.as_deref()?, view.get(Kind::ReplicaSet, &deadlock.old_set)?);
        let holder: &Pod = view.get(Kind::Pod, &deadlock.holder)?;
        let whole = Site::of_pod(pod, verdict.since?);
        let sites: Vec<Site> = pod.volumes.iter().map(|entry| whole.entry(view, entry)).collect();
        let is_involved = |site: &&Site| {
            verdict.findings().any(|f| f.published.volume == site.entry.and_then(|e| e.name.non_empty()))
        };
        let base = Self::in_namespace(view, verdict, &pod.meta.key.namespace, WaitsFrom::Stuck(whole.since));
        let refusal = (base.refusal.clone())
            .or_else(|| guards::of_confidence(verdict))
            .or_else(|| guards::of_deployment(view, workload, rollout))
            .or_else(|| guards::of_holder(view, holder))
            .or_else(|| {
                guards::other_blocker(view, verdict, pod, &sites)
                    .map(|blocker| format!("the new Pod could not start anyway: {blocker}"))
            });
        Some(Self {
            workload_labels: Some(rollout.labels.clone()),
            volumes: sites.iter().filter(is_involved).map(|site| (site.class(), site.driver.clone())).collect(),
            refusal,
            candidates: vec![
                candidate::switch_to_recreate(workload, rollout),
                candidate::scale_down(rollout, old_set, &pod.owner.as_ref()?.name),
            ],
            ..base
        })
    }

    fn of_orphan(view: &View, verdict: &Verdict) -> Option<Self> {
        let attachment: &Attachment = view.get(Kind::VolumeAttachment, &verdict.subject.key)?;
        let (site, node) = (Site::of_attachment(view, attachment), &attachment.node);
        let base = Self::in_namespace(view, verdict, &site.claim_key.namespace, WaitsFrom::NodeGone(node.clone()));
        let refusal = base.refusal.clone().or_else(|| guards::of_orphan(view, &site, node));
        Some(Self {
            volumes: vec![(site.class(), attachment.driver.clone())],
            needs_approval: !site.volume.is_some_and(|volume| volume.meta.is_deleting()),
            refusal,
            candidates: vec![candidate::for_orphan(&base.subject, attachment, &site)],
            ..base
        })
    }
}
