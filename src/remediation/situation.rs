//! What could be done about a verdict, and which guards refuse it. From objects alone: no text has a say here.

use crate::{
    api::{Action, ObjectRef, PREVIOUS_STRATEGY_ANNOTATION},
    cause::{Cause, Confidence, Stage},
    index::Lookup,
    kind::Kind,
    model::{
        Attachment, Autoscaler, Budget, CsiNode, Key, Labels, Manager, Name, Namespace, Node, Pod, Progress,
        ReplicaSet, Role, Rollout, Workload,
    },
    rules::{Deadlock, Site, Subject, Verdict, View, driver, placement},
    step::command,
    time::Time,
};
use std::time::Duration;

/// A detach has "kept failing" once its retries span at least this long.
const RETRIED_FOR: Duration = Duration::from_secs(10);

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

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub action: Action,
    pub target: ObjectRef,
    /// Changes with any edit that the plan should not survive.
    pub version: String,
    /// What it does, to follow "would" or "will".
    pub effect: String,
    pub undo: String,
    pub refusal: Option<String>,
    pub deployment: Option<String>,
    pub volume_handle: Option<String>,
}

fn first_of<const N: usize>(guards: [(bool, String); N]) -> Option<String> {
    guards.into_iter().find(|(refuses, _)| *refuses).map(|(_, reason)| reason)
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
            .or_else(|| deployment_guard(view, workload, rollout))
            .or_else(|| holder_guard(view, holder))
            .or_else(|| {
                other_blocker(view, verdict, pod, &sites)
                    .map(|blocker| format!("the new Pod could not start anyway: {blocker}"))
            });
        Some(Self {
            workload_labels: Some(rollout.labels.clone()),
            volumes: sites.iter().filter(is_involved).map(|site| (site.class(), site.driver.clone())).collect(),
            refusal,
            candidates: vec![switch_to_recreate(workload, rollout), scale_down(rollout, old_set)],
            ..base
        })
    }

    fn of_orphan(view: &View, verdict: &Verdict) -> Option<Self> {
        let attachment: &Attachment = view.get(Kind::VolumeAttachment, &verdict.subject.key)?;
        let (site, node) = (Site::of_attachment(view, attachment), &attachment.node);
        let base = Self::in_namespace(view, verdict, &site.claim_key.namespace, WaitsFrom::NodeGone(node.clone()));
        let users = site.users(view);
        let opts_out = |pod: &&Pod| {
            crate::rules::workload_of(view, pod).is_some_and(|owner| {
                Kind::identify(&owner.kind, None)
                    .and_then(|kind| view.get::<Workload>(kind, &pod.meta.key.beside(&owner.name)))
                    .is_some_and(|w| w.opted_out)
            })
        };
        let refusal = base.refusal.clone().or(first_of([
            (view.node(node).is_some() || !view.knows_all(Kind::Node), format!("Node {node} may still exist")),
            (!site.sees_all_users(view), "the Pods that could hold the volume are out of our sight".into()),
            (
                users.iter().any(|pod| pod.node == *node && pod.holds_volumes()),
                format!("a Pod on {node} still holds the volume"),
            ),
            (
                users.iter().any(opts_out),
                "a workload that uses the volume has the annotation volumedoctor.dev/remediation: disabled".into(),
            ),
        ]));
        Some(Self {
            volumes: vec![(site.class(), attachment.driver.clone())],
            needs_approval: !site.volume.is_some_and(|volume| volume.meta.is_deleting()),
            refusal,
            candidates: orphan_candidate(&base.subject, attachment, &site).into_iter().collect(),
            ..base
        })
    }
}

fn deployment_guard(view: &View, workload: &Workload, rollout: &Rollout) -> Option<String> {
    let namespace = &rollout.key.namespace;
    let mut autoscalers =
        view.find::<Autoscaler>(Lookup::InNamespace(Kind::HorizontalPodAutoscaler, namespace.clone()));
    let autoscaler = autoscalers.find(|scaler| scaler.deployment == rollout.key.name && scaler.max_replicas > 1);
    first_of([
        (workload.opted_out, "the Deployment has the annotation volumedoctor.dev/remediation: disabled".into()),
        (rollout.replicas != 1, "the Deployment has more than one replica, and no strategy cures that".into()),
        (
            !view.knows(Kind::HorizontalPodAutoscaler, namespace),
            "autoscalers cannot be read, and one could add a replica".into(),
        ),
        (
            autoscaler.is_some(),
            format!("autoscaler {} could add a replica", autoscaler.map_or("", |scaler| &scaler.name)),
        ),
        (rollout.paused, "the Deployment is paused".into()),
        (rollout.observed_generation < rollout.generation, "the Deployment's status lags its generation".into()),
    ])
}

fn holder_guard(view: &View, holder: &Pod) -> Option<String> {
    let namespace = &holder.meta.key.namespace;
    let mut budgets = view.find::<Budget>(Lookup::InNamespace(Kind::PodDisruptionBudget, namespace.clone()));
    let budget = budgets.find(|budget| budget.selector.matches(&holder.labels));
    first_of([
        (
            !view.knows(Kind::PodDisruptionBudget, namespace),
            "PodDisruptionBudgets cannot be read, and one could cover the old Pod".into(),
        ),
        (
            budget.is_some(),
            format!(
                "PodDisruptionBudget {} covers the old Pod and allows no disruption",
                budget.map_or("", |b| &b.name)
            ),
        ),
        (!is_ready(view, &holder.node), format!("the old Pod's node {} is not Ready", holder.node)),
    ])
}

fn is_ready(view: &View, node: &Name) -> bool {
    view.node(node).is_some_and(|node| !node.traits.unready)
}

/// Stopping the old Pod is an outage unless the new one then starts.
fn other_blocker(view: &View, verdict: &Verdict, pod: &Pod, sites: &[Site]) -> Option<String> {
    let is_certain = |finding: &&crate::rules::Finding| {
        finding.deadlock.is_some() && finding.published.confidence == Confidence::Confirmed
    };
    if let Some(other) = verdict.findings().find(|finding| !is_certain(finding)) {
        return Some(format!("it also has {}", other.published.cause));
    }
    let startup = pod.startup.as_ref()?;
    let of_node = match (&startup.progress, verdict.main.published.stage) {
        (Progress::Unscheduled(refusal), Stage::Schedule) => {
            let reaches = |node: &Node| {
                sites
                    .iter()
                    .filter_map(|site| site.volume)
                    .all(|v| v.affinity.admits(&node.traits.name, &node.traits.labels))
            };
            let fits = |node: &Node| reaches(node) && placement::obstacle(&startup.placement, &node.traits).is_none();
            first_of([
                (!refusal.contains("ReadWriteOncePod"), "the scheduler refuses it for another reason".into()),
                (!view.all::<Node>(Kind::Node).any(fits), "no node suits both it and its volumes".into()),
            ])
        }
        _ => (!is_ready(view, &pod.node)).then(|| format!("its node {} is not Ready", pod.node)),
    };
    of_node.or_else(|| sites.iter().find_map(|site| volume_blocker(view, site, &pod.node)))
}

fn volume_blocker(view: &View, site: &Site, node: &Name) -> Option<String> {
    let driver = &site.driver;
    let is_unregistered =
        !driver.is_empty() && view.named::<CsiNode>(Kind::CSINode, node).is_some_and(|registry| !registry.has(driver));
    let is_unbound = site.claim.is_some_and(|claim| claim.request.is_some()) && !node.is_empty();
    first_of([
        (
            is_unbound || site.volume.is_some_and(|volume| volume.meta.is_deleting()),
            format!("{} is not usable", site.label()),
        ),
        (is_unregistered, format!("driver {driver} is not registered on {node}")),
        (driver::plugin(view, driver, node).is_failing, format!("the plugin of {driver} is failing on {node}")),
        (
            site.disk.is_some() && driver::controller(view, driver, Role::Attacher).is_failing,
            format!("the attacher of {driver} is failing"),
        ),
    ])
}

fn switch_to_recreate(workload: &Workload, rollout: &Rollout) -> Candidate {
    let Key { namespace, name } = &rollout.key;
    let fence = |value: &Name| value.parse::<i64>().map_or_else(|_| serde_json::Value::from(&**value), Into::into);
    let previous = serde_json::json!({"spec": {"strategy": {"type": "RollingUpdate", "rollingUpdate": {
        "maxSurge": fence(&rollout.max_surge), "maxUnavailable": fence(&rollout.max_unavailable),
    }}}});
    let refusal = first_of([
        (
            matches!(workload.manager, Some(Manager::Operator(_))),
            "an operator owns the Deployment and would overwrite it".into(),
        ),
        (
            !rollout.strategy_applier.is_empty(),
            format!(
                "{} declares the strategy by server-side apply, and its next apply would fail or revert it",
                rollout.strategy_applier
            ),
        ),
        (
            rollout.was_switched,
            format!(
                "an earlier switch was reverted (the Deployment has the annotation {PREVIOUS_STRATEGY_ANNOTATION})"
            ),
        ),
    ]);
    Candidate {
        action: Action::SwitchToRecreate,
        target: Subject { kind: Kind::Deployment, key: rollout.key.clone() }.reference(&rollout.uid),
        version: rollout.generation.to_string(),
        effect: format!("switch Deployment {name} to the Recreate strategy, which stops the old Pod"),
        undo: command!("kubectl patch deployment/{} -n {} --type=merge -p {}", name, namespace, previous.to_string())
            .unwrap_or_default(),
        refusal,
        deployment: Some(name.to_string()),
        volume_handle: None,
    }
}

fn scale_down(rollout: &Rollout, old_set: &ReplicaSet) -> Candidate {
    let Key { namespace, name } = &rollout.key;
    Candidate {
        action: Action::ScaleDownOldReplicaSet,
        target: Subject { kind: Kind::ReplicaSet, key: old_set.key.clone() }.reference(&old_set.uid),
        version: format!("{}/{}", old_set.generation, rollout.generation),
        effect: format!("scale old ReplicaSet {} to zero, which stops the old Pod", old_set.key.name),
        undo: command!("kubectl rollout undo deployment/{} -n {}", name, namespace).unwrap_or_default(),
        refusal: None,
        deployment: Some(name.to_string()),
        volume_handle: None,
    }
}

/// Deleting the attachment comes first. Only one that is already being deleted can lose its finalizer.
fn orphan_candidate(target: &ObjectRef, attachment: &Attachment, site: &Site) -> Option<Candidate> {
    let handle = site.disk.as_ref().and_then(|disk| disk.handle.non_empty());
    let (disk, node) = (handle.as_ref().map_or("the disk".into(), |handle| format!("disk {handle}")), &attachment.node);
    let detach = Candidate {
        action: Action::DetachOrphanedAttachment,
        target: target.clone(),
        version: String::new(),
        effect: format!("delete the attachment, so that the driver detaches {disk} from {node}"),
        undo: "A detach cannot be undone. Kubernetes attaches the disk again wherever a Pod needs it.".into(),
        refusal: None,
        deployment: None,
        volume_handle: handle,
    };
    let Some(deletion) = &attachment.meta.deletion else { return Some(detach) };
    let last_failure = attachment.detach_error.as_ref().and_then(|error| error.at);
    let refusal = first_of([
        (
            !deletion.finalizers.iter().any(|finalizer| *finalizer == &*attachment.finalizer()),
            "the attacher's finalizer is not what keeps the attachment".into(),
        ),
        (last_failure.is_none_or(|at| at < deletion.due + RETRIED_FOR), "the detach has not kept failing".into()),
    ]);
    Some(Candidate {
        action: Action::RemoveOrphanFinalizer,
        effect: format!("remove the attacher's finalizer, which gives up on detaching {disk} from {node}"),
        undo: format!("It cannot be undone. The provider may still hold {disk} attached: check, and detach it there."),
        refusal,
        ..detach
    })
}
