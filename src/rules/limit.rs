//! AttachLimitReached, as the scheduler or the kubelet enforces it.

use super::{
    Finding, Site, View,
    finding::evidence,
    placement::{obstacle, reach, some_of, sorted},
};
use crate::{
    api::Evidence,
    cause::{Cause, Confidence, Stage},
    index::Lookup,
    kind::Kind,
    model::{Attachment, CsiNode, Name, Node, NodeTraits, Placement, StorageClass},
    step::{Step, command},
    text,
};
use std::collections::BTreeSet;

pub fn reached<'i>(view: &View<'i>, only: &Site<'i>, storage: &[&Site<'i>], placement: &Placement) -> Finding {
    let reaches: Vec<_> = storage.iter().map(|site| reach(view, site)).collect();
    let suits = |node: &&NodeTraits| {
        reaches.iter().all(|r| r.admits(&node.name, &node.labels)) && obstacle(placement, node).is_none()
    };
    let nodes = sorted(view.all::<Node>(Kind::Node).map(|node| &node.traits).filter(suits));
    let driver = |site: &Site| match view.named::<StorageClass>(Kind::StorageClass, &site.class()) {
        Some(class) if site.driver.is_empty() => class.provisioner.clone(),
        _ => site.driver.clone(),
    };
    let drivers: BTreeSet<Name> = storage.iter().map(|site| driver(site)).collect();
    let usage =
        nodes.iter().take(4).flat_map(|node| drivers.iter().filter_map(|driver| usage(view, &node.name, driver)));
    let summary = format!(
        "Every node that suits this Pod has reached its limit of attached volumes, so none can take {}.",
        only.label()
    );
    only.finding(Cause::AttachLimitReached, Stage::Schedule, Confidence::Confirmed, summary)
        .link("node", if nodes.is_empty() { "(all)".into() } else { some_of(&nodes) }, "no attachment slot left")
        .broken_at("node")
        .facts(usage)
        .steps(steps())
}

fn usage(view: &View, node: &Name, driver: &Name) -> Option<Evidence> {
    let limit = view.named::<CsiNode>(Kind::CSINode, node)?.limit(driver)?;
    let attached =
        view.find::<Attachment>(Lookup::AttachmentsOnNode(node.clone())).filter(|a| a.driver == *driver).count();
    let is_counted = attached >= limit || view.is_whole() && view.knows_all(Kind::VolumeAttachment);
    let count = if is_counted { format!(", and has {attached} attached") } else { String::new() };
    Some(evidence(Kind::CSINode, node, format!("allows {} of {driver}{count}", text::count(limit, "volume"))))
}

fn steps() -> [Step; 2] {
    [
        Step::new("Look for attachments that no Pod uses any more. They count against the limit.")
            .run(command!("kubectl get volumeattachments")),
        Step::new("Add a node, or use machines that take more disks, or spread the Pods that have volumes."),
    ]
}

pub fn rejected_by_kubelet(whole: &Site, sites: &[Site]) -> Option<Finding> {
    let (pod, site) = (whole.pod?, sites.iter().find(|site| site.disk.is_some()).unwrap_or(whole));
    let summary = format!("Node {} could attach no more volumes, so its kubelet failed the Pod.", pod.node);
    Some(
        site.finding(Cause::AttachLimitReached, Stage::Attach, Confidence::Confirmed, summary)
            .link("node", &pod.node, "no attachment slot left")
            .broken_at("node")
            .fact(Kind::Pod, pod.meta.name(), "has failed with reason VolumeAttachmentLimitExceeded")
            .steps(steps())
            .step(Step::new("A failed Pod is not retried. If no workload has replaced it, create it again.")),
    )
}
