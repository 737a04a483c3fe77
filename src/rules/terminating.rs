//! A node that does not let go: a Pod that cannot finish terminating, and UnmountStuck for one that waits behind it.

use super::{Finding, Site, View, driver, holder::Hold, unreachable};
use crate::{
    cause::{Cause, Confidence, Outlook, Risk, Stage},
    kind::Kind,
    model::{Pod, Signal},
    step::{Step, command},
};

pub fn examine<'i>(view: &View<'i>, pod: &'i Pod, sites: &[Site<'i>]) -> Vec<Finding> {
    // Once the grace period is zero the kubelet has finished, and only a finalizer keeps the Pod.
    let Some(deletion) = pod.meta.deletion.as_ref().filter(|deletion| !deletion.grace_is_over) else {
        return Vec::new();
    };
    let node = view.node(&pod.node);
    // Where Nodes are unknown, a finished Pod shows that its kubelet was there to report it.
    if node.is_none() && (view.knows_all(Kind::Node) || !pod.finished) {
        return Vec::new();
    }
    let hold = |site: &Site<'i>| {
        let attachment = site.attachments(view).into_iter().find(|attachment| attachment.node == pod.node);
        Hold::on(&pod.node, attachment, &[pod], Stage::Release)
    };
    if node.is_some_and(|node| node.traits.unready) {
        // These have made a replacement, which gets the diagnosis if it must wait.
        let is_replaced =
            pod.owner.as_ref().is_some_and(|o| matches!(&*o.kind, "ReplicaSet" | "ReplicationController" | "Job"));
        let is_unseen = |site: &Site| site.claim.is_none() && !site.claim_key.name.is_empty() && !view.is_whole();
        let is_held = |site: &&Site| site.is_exclusive() && site.may_need_attaching(view) || is_unseen(site);
        let held = sites.iter().filter(|_| !is_replaced && pod.holds_volumes()).filter(is_held);
        return held
            .map(|site| unreachable::finding(view, site, &hold(site)).at_most(site.confidence_in_modes()))
            .collect();
    }
    let sandbox_is_stuck = || {
        let events = view.events(Kind::Pod, &pod.meta);
        events.iter().any(|event| event.signal == Signal::PastVolumes && event.last >= deletion.due)
    };
    if pod.has_running_container || !view.has_lasted(deletion.due) || sandbox_is_stuck() {
        return Vec::new();
    }
    let judge = |site: &Site<'i>| {
        site.entry.filter(|entry| entry.mounted && entry.source.is_storage())?;
        let confidence = match site.disk.as_ref().filter(|_| site.may_need_attaching(view)).zip(node) {
            Some((disk, node)) if !disk.is_among(&node.in_use) => return None,
            Some(_) if !site.users(view).iter().any(|user| user.node == pod.node && user.holds_volumes()) => {
                Confidence::Confirmed
            }
            _ => Confidence::Possible,
        };
        Some(unmount_stuck(view, site, &hold(site), confidence).fact(
            Kind::Pod,
            pod.meta.name(),
            "has stopped, and is past its deletion time",
        ))
    };
    sites.iter().filter_map(judge).collect()
}

/// No Pod holds the volume on a Ready node any more, yet its attachment stays.
pub fn not_released<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>) -> Option<Finding> {
    let stopped = hold.pods.iter().filter_map(|pod| pod.meta.deletion.as_ref()).map(|deletion| deletion.due).max();
    view.has_lasted(site.since).then_some(())?;
    let in_use = view.node(&hold.node).zip(site.disk.as_ref()).map(|(node, disk)| disk.is_among(&node.in_use));
    if in_use == Some(true) {
        let is_overdue = stopped.is_some_and(|due| view.has_lasted(due));
        let finding =
            unmount_stuck(view, site, hold, if is_overdue { Confidence::Confirmed } else { Confidence::Likely });
        return Some(if is_overdue { finding } else { finding.provisional() });
    }
    let summary =
        format!("{} is still attached to {}, where no Pod uses it, and no detach has begun.", site.label(), hold.node);
    let cause = if in_use.is_some() { Cause::DetachStuck } else { Cause::Unknown };
    let finding =
        site.finding(cause, Stage::Attach, Confidence::Possible, summary).outlook(Outlook::Unknown).provisional();
    let finding = hold.draw(finding, "").broken_at("attachment");
    let finding = match in_use {
        Some(_) => finding.fact(Kind::Node, &hold.node, "no longer lists the volume in volumesInUse"),
        None => finding.step(
            Step::new("See whether the node still lists the volume under volumesInUse; if so, its unmount is stuck.")
                .run(command!("kubectl get node {} -o yaml", hold.node)),
        ),
    };
    Some(finding.step(Step::new(
        "Read kube-controller-manager's log for this volume: its attach/detach controller begins a detach.",
    )))
}

fn unmount_stuck<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>, confidence: Confidence) -> Finding {
    let (label, node) = (site.label(), &hold.node);
    let summary = format!("Node {node} has not unmounted {label}, although the Pod that used it has stopped.");
    let plugin = driver::plugin(view, &site.driver, node);
    let fact = match confidence {
        Confidence::Possible => "its kubelet lets a Pod go only when all its volumes are unmounted",
        _ => "is Ready, and still lists the volume in volumesInUse",
    };
    hold.draw(site.finding(Cause::UnmountStuck, hold.stage, confidence, summary), "does not unmount")
        .broken_at("node")
        .fact(Kind::Node, node, fact)
        .facts(plugin.facts)
        .steps(plugin.logs)
        .steps([
            Step::new(format!(
                "Read the kubelet's log on {node} for UnmountVolume errors. They \
                 make no Event, so they show only there."
            )),
            Step::new(
                "Fix what it names, often a stopped node plugin or a process that keeps the mount busy. The \
                 kubelet retries by itself. Do not delete the attachment: that pulls a mounted disk.",
            ),
            Step::new(
                "If the mount is beyond repair, drain the node and reboot it. A Pod that cannot unmount makes the \
                 drain time out; reboot once the others have gone.",
            )
            .run(command!("kubectl drain {} --ignore-daemonsets --timeout=5m", node))
            .risking(Risk::Downtime),
            Step::new("Once the reboot has freed the volume, let the node take Pods again.").run(uncordon(site, hold)),
        ])
}

fn uncordon(site: &Site, hold: &Hold) -> Option<String> {
    let mut own = hold.pods.iter().filter(|pod| pod.meta.key.namespace == *site.namespace());
    let freed = match hold.attachment {
        Some(it) => command!("kubectl wait volumeattachment/{} --for=delete --timeout=15m", it.meta.name()),
        None => {
            command!("kubectl wait pod/{} -n {} --for=delete --timeout=15m", own.next()?.meta.name(), site.namespace())
        }
    };
    Some(format!("{} && {}", freed?, command!("kubectl uncordon {}", hold.node)?))
}
