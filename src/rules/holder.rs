//! Who keeps an exclusive volume from a waiting Pod. The root wins: a deleted node, an unreachable one,
//! a failing detach or unmount, and only then a live Pod.

use super::{
    Finding, Site, View, attach, data, deadlock, detach, orphan, sharing, story::Report, terminating, unreachable,
    workload,
};
use crate::{
    cause::{Cause, Confidence, Outlook, Stage},
    index::Lookup,
    kind::Kind,
    model::{Attachment, Name, Pod, Source},
    step::{Step, command},
    text,
};
use std::time::Duration;

/// After a holder's grace period: time to unmount, detach and attach.
const HANDOVER: Duration = Duration::from_secs(120);

/// A node that has the volume, and the Pods there that name it.
pub struct Hold<'i> {
    pub node: Name,
    pub attachment: Option<&'i Attachment>,
    pub pods: Vec<&'i Pod>,
    pub stage: Stage,
}

impl<'i> Hold<'i> {
    pub fn on(node: &Name, attachment: Option<&'i Attachment>, users: &[&'i Pod], stage: Stage) -> Self {
        let pods = users.iter().copied().filter(|pod| pod.node == *node).collect();
        Self { node: node.clone(), attachment, pods, stage }
    }

    pub fn holders(&self) -> Vec<&'i Pod> {
        // The scheduler counts a Pod until it has gone or finished, the attach/detach controller until it has stopped.
        let holds = |pod: &&Pod| if self.stage == Stage::Schedule { !pod.finished } else { pod.holds_volumes() };
        self.pods.iter().copied().filter(holds).collect()
    }

    /// Continues the chain through the attachment to the node.
    pub fn draw(&self, mut finding: Finding, node_state: &str) -> Finding {
        if let Some(attachment) = self.attachment {
            let state = match (attachment.meta.is_deleting(), attachment.attached) {
                (true, _) => format!("detaching from {}", self.node),
                (false, true) => format!("attached to {}", self.node),
                (false, false) => format!("attaching to {}", self.node),
            };
            let name = attachment.meta.name();
            finding = finding.link("attachment", name, &state).fact(Kind::VolumeAttachment, name, state);
        }
        finding.link("node", &self.node, node_state).at_node(&self.node)
    }
}

/// `Pod a`, `Pods a and b`, `1 Pod of another namespace`: a diagnosis names only the Pods that its readers may see.
pub fn name_pods(pods: &[&Pod], namespace: &Name) -> String {
    let (near, far): (Vec<&Pod>, Vec<&Pod>) = pods.iter().partition(|pod| pod.meta.key.namespace == *namespace);
    let near = (!near.is_empty()).then(|| {
        format!("Pod{} {}", if near.len() == 1 { "" } else { "s" }, text::list(near.iter().map(|pod| pod.meta.name())))
    });
    let whose = if namespace.is_empty() { "" } else { " of another namespace" };
    let far = (!far.is_empty()).then(|| format!("{}{whose}", text::count(far.len(), "Pod")));
    text::list(near.into_iter().chain(far))
}

pub fn examine<'i>(
    view: &View<'i>,
    site: &Site<'i>,
    attachments: &[&'i Attachment],
    symptoms: &[Report],
) -> Option<Finding> {
    let here = site.node();
    if !site.is_exclusive() || here.is_empty() {
        return None;
    }
    // Kubernetes attaches past another node's failed attempt, so that one holds nothing once ours exists.
    let has_own = attachments.iter().any(|attachment| attachment.node == here);
    let holding = |a: &&&Attachment| a.node != here && (a.attached || a.meta.is_deleting() || !has_own);
    let mut places: Vec<_> = attachments.iter().filter(holding).map(|a| (a.node.clone(), Some(*a))).collect();
    let is_in_tree = matches!(site.source(), Source::Iscsi | Source::Block);
    let attachments_unseen = attachments.is_empty() && (is_in_tree || !view.knows_all(Kind::VolumeAttachment));
    if places.is_empty() && !attachments_unseen {
        return None;
    }
    let users = site.users(view);
    if attachments_unseen {
        let says_so = symptoms.iter().any(|report| report.read(site).cause == Cause::VolumeHeldByOtherPod);
        let lists_it =
            |pod: &Pod| view.node(&pod.node).zip(site.disk.as_ref()).is_some_and(|(n, d)| d.is_among(&n.attached));
        let elsewhere = users.iter().filter(|pod| pod.node != here && pod.has_running_container);
        places
            .extend(elsewhere.filter(|pod| is_in_tree || says_so || lists_it(pod)).map(|pod| (pod.node.clone(), None)));
    }
    let holds = places.iter().map(|(node, attachment)| Hold::on(node, *attachment, &users, Stage::Attach));
    Some(holds.filter_map(|hold| judge(view, site, &hold)).min_by_key(rank)?.at_most(site.confidence_in_modes()))
}

/// The scheduler keeps a ReadWriteOncePod claim's second Pod off every node.
pub fn of_single_pod_claim<'i>(view: &View<'i>, site: &Site<'i>) -> Option<Finding> {
    site.is_single_pod().then_some(())?;
    let own = &site.pod?.meta.key;
    let users = view.find::<Pod>(Lookup::PodsOfClaim(site.claim_key.clone()));
    let users: Vec<_> = users.filter(|pod| pod.meta.key != *own && !pod.node.is_empty() && !pod.finished).collect();
    let hold = Hold::on(&users.first()?.node, None, &users, Stage::Schedule);
    if view.node(&hold.node).is_some_and(|node| node.traits.unready) {
        return Some(unreachable::finding(view, site, &hold));
    }
    let has_stopped = !hold.pods.iter().any(|pod| pod.holds_volumes());
    let unmount = has_stopped.then(|| terminating::not_released(view, site, &hold)).flatten();
    unmount.filter(|finding| !finding.provisional).or_else(|| Some(live(view, site, &hold)))
}

fn rank(finding: &Finding) -> usize {
    use Cause::*;
    let order = [
        OrphanedAttachment,
        VolumeHeldByUnreachableNode,
        DetachStuck,
        UnmountStuck,
        RollingUpdateDeadlock,
        VolumeHeldByOtherPod,
    ];
    order.iter().position(|cause| *cause == finding.published.cause).unwrap_or(order.len())
}

fn judge<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>) -> Option<Finding> {
    if hold.attachment.is_some() && orphan::is_gone(view, hold) {
        return orphan::finding(view, site, hold);
    }
    if view.node(&hold.node).is_some_and(|node| node.traits.unready) {
        return Some(unreachable::finding(view, site, hold));
    }
    if let Some(attachment) = hold.attachment.filter(|attachment| attachment.meta.is_deleting()) {
        return detach::stuck(view, site, attachment, Stage::Attach)
            .or_else(|| attach::under_way(view, site, attachment));
    }
    if !hold.holders().is_empty() {
        return Some(live(view, site, hold));
    }
    if !site.sees_all_users(view) {
        return Some(unseen(site, hold));
    }
    terminating::not_released(view, site, hold)
}

fn live<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>) -> Finding {
    let holders = hold.holders();
    let (who, label, node) = (name_pods(&holders, site.namespace()), site.label(), &hold.node);
    let confidence = if hold.attachment.is_some() || hold.stage == Stage::Schedule {
        Confidence::Confirmed
    } else {
        Confidence::Likely
    };
    let held = |summary: String, state: &str| {
        let finding = hold.draw(site.finding(Cause::VolumeHeldByOtherPod, hold.stage, confidence, summary), "");
        with_holders(finding, site, &holders, state)
    };
    let deadlines: Option<Vec<_>> = holders.iter().map(|pod| pod.meta.deletion.as_ref().map(|d| d.due)).collect();
    if let Some(due) = deadlines.and_then(|all| all.into_iter().max()) {
        let near = holders.iter().find(|pod| pod.meta.key.namespace == *site.namespace());
        let look = near.and_then(|pod| command!("kubectl describe pod {} -n {}", pod.meta.name(), site.namespace()));
        return held(format!("{label} is held on {node} until {who} has stopped."), "Terminating")
            .clears_by(view, due + HANDOVER)
            .step(
                Step::new("If it outlasts its grace period, see what it waits for. A forced delete frees no volume.")
                    .run(look),
            );
    }
    match deadlock::examine(view, site, hold, confidence) {
        deadlock::Rollout::Deadlocked(finding) => *finding,
        deadlock::Rollout::Proceeding => held(
            format!("{label} is held on {node} by {who}, which the rollout is about to replace."),
            "being replaced",
        )
        .clears_by(view, site.since + HANDOVER * 2)
        .step(
            Step::new("The rollout stops the old Pod without waiting for this one. If it has not yet, see why.").run(
                site.pod.and_then(|pod| workload::workload_of(view, pod)).and_then(|owner| {
                    command!("kubectl describe {}/{} -n {}", owner.kind.to_lowercase(), owner.name, site.namespace())
                }),
            ),
        ),
        deadlock::Rollout::Undecided => {
            held(format!("{label} is held on {node} by {who}, of the revision that this Pod replaces."), "old revision")
                .outlook(Outlook::Unknown)
                .step(Step::new(
                    "Check the rollout's strategy. If it keeps the old Pod until this one \
                     is ready, this is a RollingUpdateDeadlock.",
                ))
        }
        deadlock::Rollout::Unrelated => sharing::finding(view, site, hold, &held),
    }
}

/// Ends the chain at the Pods that hold the volume, as its broken link.
pub fn with_holders(finding: Finding, site: &Site, holders: &[&Pod], state: &str) -> Finding {
    let who = name_pods(holders, site.namespace());
    let name = who.trim_start_matches("Pods ").trim_start_matches("Pod ");
    let mode = match (site.is_single_pod(), site.modes().to_string()) {
        (true, _) => "ReadWriteOncePod, for one Pod at a time".to_owned(),
        (false, modes) if modes.is_empty() => "an inline disk, for one node at a time".to_owned(),
        (false, modes) => format!("{modes}, for one node at a time"),
    };
    let finding = match site.claim {
        Some(claim) => finding.fact(Kind::PersistentVolumeClaim, claim.meta.name(), format!("is {mode}")),
        None => finding.fact("Volume", site.entry.map_or("", |entry| &entry.name), format!("is {mode}")),
    };
    let node = holders.first().map_or("", |pod| &pod.node);
    let finding = finding.fact(Kind::Node, node, format!("runs the holder, {who}"));
    let finding = finding.link("holder", name, state).broken_at("holder");
    Finding { claims_of_holders: data::other_claims(site, holders), ..finding }
}

fn unseen(site: &Site, hold: &Hold) -> Finding {
    let summary = format!(
        "{} is attached to {}, and the Pods that could hold it there are out of our sight.",
        site.label(),
        hold.node
    );
    let finding = site.finding(Cause::VolumeHeldByOtherPod, Stage::Attach, Confidence::Possible, summary);
    let on_node = format!("spec.nodeName={}", hold.node);
    hold.draw(finding.outlook(Outlook::Unknown), "")
        .link("holder", "(unknown)", "not visible")
        .broken_at("holder")
        .step(
            Step::new("Look for a Pod on that node that uses the same disk.")
                .run(command!("kubectl get pods --all-namespaces --field-selector {}", on_node)),
        )
}
