//! Reasons to refuse every action. Each is worded to follow "Refused:".

use crate::{
    cause::{Confidence, Stage},
    index::Lookup,
    kind::Kind,
    model::{Autoscaler, Budget, CsiNode, Name, Node, Pod, Progress, Role, Rollout, Workload},
    rules::{Finding, Site, Verdict, View, driver, placement, workload_of},
};

pub fn first_of<const N: usize>(guards: [(bool, String); N]) -> Option<String> {
    guards.into_iter().find(|(refuses, _)| *refuses).map(|(_, reason)| reason)
}

pub fn of_deployment(view: &View, workload: &Workload, rollout: &Rollout) -> Option<String> {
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

pub fn of_confidence(verdict: &Verdict) -> Option<String> {
    let is_unsure =
        |finding: &Finding| finding.deadlock.is_some() && finding.published.confidence != Confidence::Confirmed;
    verdict.findings().any(is_unsure).then(|| "the deadlock is not confirmed".into())
}

pub fn of_holder(view: &View, holder: &Pod) -> Option<String> {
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
pub fn other_blocker(view: &View, verdict: &Verdict, pod: &Pod, sites: &[Site]) -> Option<String> {
    if let Some(other) = verdict.findings().find(|finding| finding.deadlock.is_none()) {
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
    let is_attaching = site.attachments(view).iter().any(|own| own.node == *node && !own.attached);
    let is_unbound = site.claim.is_some_and(|claim| claim.request.is_some()) && !node.is_empty();
    first_of([
        (
            is_unbound || site.volume.is_some_and(|volume| volume.meta.is_deleting()),
            format!("{} is not usable", site.label()),
        ),
        (is_attaching, format!("{} is not attached to {node} yet", site.label())),
        (is_unregistered, format!("driver {driver} is not registered on {node}")),
        (driver::plugin(view, driver, node).is_failing, format!("the plugin of {driver} is failing on {node}")),
        (
            site.disk.is_some() && driver::controller(view, driver, Role::Attacher).is_failing,
            format!("the attacher of {driver} is failing"),
        ),
    ])
}

pub fn of_orphan<'i>(view: &View<'i>, site: &Site<'i>, node: &Name) -> Option<String> {
    let users = site.users(view);
    let workload = |pod: &&Pod| {
        let owner = workload_of(view, pod)?;
        view.get::<Workload>(Kind::identify(&owner.kind, None)?, &pod.meta.key.beside(&owner.name))
    };
    first_of([
        (view.node(node).is_some() || !view.knows_all(Kind::Node), format!("Node {node} may still exist")),
        (!site.sees_all_users(view), "the Pods that could hold the volume are out of our sight".into()),
        (
            users.iter().any(|pod| pod.node == *node && pod.holds_volumes()),
            format!("a Pod on {node} still holds the volume"),
        ),
        (
            users.iter().filter_map(workload).any(|workload| workload.opted_out),
            "a workload that uses the volume has the annotation volumedoctor.dev/remediation: disabled".into(),
        ),
    ])
}
