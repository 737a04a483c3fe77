use super::topology_conflict;
use crate::wording::prelude::*;
use std::{collections::BTreeSet, sync::Arc};

pub const ENTRY: Entry = Entry {
    meaning: "The node cannot take another volume.",
    shows: "The scheduler says \"exceed max volume count\", or the provider refuses the attach because the driver
        advertises more slots than the machine has.",
    waiting: "Only if other Pods leave the node.",
    remedy: "Add nodes or use a larger machine type. If the Pod was scheduled anyway, lower the driver's advertised
        limit: network interfaces and disks attached outside Kubernetes may use slots too.",
    avoid: "Do not raise the advertised limit beyond what the machine allows.",
    blame: Blame::Node,
};

pub const REFUSAL: &str = "exceed max volume count";

/// As the scheduler enforces it, for these `reasons`. `only` stands for the Pod's `storage` in the summary.
///
/// The scheduler counts slots before it looks at zones. So this is `None` if the full nodes are all out of reach.
pub fn of_scheduler(
    view: &View,
    only: &ResolvedVolume,
    storage: &[&ResolvedVolume],
    demands: &Arc<Placement>,
    reasons: &str,
) -> Option<Finding> {
    let reaches: Vec<_> = storage.iter().map(|volume| reach::of(view, volume)).collect();
    let driver = |volume: &&ResolvedVolume| match view.named::<StorageClass>(Kind::StorageClass, &volume.class()) {
        Seen::Present(class) if volume.driver.is_empty() => class.provisioner.clone(),
        _ => volume.driver.clone(),
    };
    let drivers: Vec<Name> = storage.iter().map(driver).collect();
    let (sees_nodes, suitable) = (view.knows_all(Kind::Node), nodes::suiting(view, &reaches, demands));
    let is_tied = reaches.iter().any(|reach| !reach.is_empty());
    // A node that suits the Pod was refused for its slots, unless the scheduler has other objections that we cannot see.
    let lacks_room = !topology_conflict::about_room(reasons).is_empty();
    let crowding = lacks_room.then(|| slots::crowding(view, &reaches, demands, &drivers));
    let any_is_full = crowding.as_ref().is_some_and(|it| it.any_is_full);
    let nodes = crowding.as_ref().filter(|_| is_tied || any_is_full).map_or(&*suitable, |it| &it.may_be_full);
    if is_tied && sees_nodes && nodes.is_empty() {
        return None;
    }
    let sees_reach = storage.iter().all(|volume| reach::is_seen(view, volume));
    let is_shown = sees_nodes && (!lacks_room || any_is_full);
    let is_everywhere = reasons.split(", ").all(|reason| reason.contains(REFUSAL));
    let is_sure = is_everywhere || sees_reach && (!is_tied || is_shown);
    let (confidence, summary, full) = if is_sure {
        let which = if lacks_room { "has room for" } else { "suits" };
        let summary = format!(
            "Every node that {which} this Pod has reached its limit of attached volumes, so none can take {only}."
        );
        (Confidence::Confirmed, summary, if nodes.is_empty() { "(all)".into() } else { some_of(nodes) })
    } else {
        let summary = format!(
            "A node has reached its limit of attached volumes. Whether {only} could be used there was not checked."
        );
        (Confidence::Possible, summary, "(some)".into())
    };
    let distinct: BTreeSet<&Name> = drivers.iter().collect();
    let limits = nodes.iter().take(4).flat_map(|node| distinct.iter().filter_map(|it| usage(view, node, it)));
    let finding = Finding::new(only, Cause::AttachLimitReached, Stage::Schedule, confidence, summary);
    let finding = Finding { at_node: nodes.first().filter(|_| is_sure).cloned(), ..finding };
    Some(finding.broken_link(Part::Node, full, "no attachment slot left").facts(limits).steps(make_room()))
}

fn usage(view: &View, node: &Name, driver: &Name) -> Option<Evidence> {
    let (limit, attached) = slots::of(view, node, driver)?;
    let count = attached.map(|attached| format!(", and has {attached} attached")).unwrap_or_default();
    Some(evidence(Kind::CSINode, node, format!("allows {} of {driver}{count}", text::count(limit, "volume"))))
}

pub fn of_kubelet(volume: &ResolvedVolume, pod: &Pod) -> Finding {
    let summary = format!("Node {} could attach no more volumes, so its kubelet failed the Pod.", pod.node);
    Finding::new(volume, Cause::AttachLimitReached, Stage::Attach, Confidence::Confirmed, summary)
        .broken_link(Part::Node, &pod.node, "no attachment slot left")
        .fact(Kind::Pod, pod.meta.name(), "has failed with reason VolumeAttachmentLimitExceeded")
        .steps(make_room())
        .step(Step::new("A failed Pod is not retried. If no workload has replaced it, create it again."))
}

pub fn make_room() -> [Step; 2] {
    [
        Step::new("Look for attachments that no Pod uses any more. They count against the limit.")
            .run(command!("kubectl get volumeattachments")),
        Step::new("Add a node, or use machines that take more disks, or spread the Pods that have volumes."),
    ]
}

/// If the objects suggest that the limit lies behind an attach's vague error: what shows it besides that error.
pub fn behind_vague_error(view: &View, failing: &Attachment) -> Option<Vec<Evidence>> {
    const RESOURCE_EXHAUSTED: i64 = 8;
    let Attachment { node, driver, .. } = failing;
    let attached = || slots::attachments(view, node, driver).present().iter().filter(|it| it.attached).count();
    match slots::limit(view, node, driver).filter(|limit| *limit > 0 && attached() >= *limit) {
        Some(limit) => {
            let fact = format!("allows {} of this driver, and has that many attached", text::count(limit, "volume"));
            Some(vec![evidence(Kind::CSINode, node, fact)])
        }
        None => (failing.attach_error.as_ref()?.grpc_code == RESOURCE_EXHAUSTED).then(Vec::new),
    }
}

pub fn advice(names: &Names) -> Advice {
    let volume = names.the_volume();
    let more_room =
        Step::new("Add nodes or use a machine type that takes more disks, so that the Pod can go elsewhere.");
    if names.stage == Stage::Schedule {
        let count = Step::new("Count the attachments on each node.").run(command!("kubectl get volumeattachments"));
        return Advice::new(format!("no node that suits the Pod has a free slot for {volume}"))
            .steps([count, more_room]);
    }
    Advice::new(format!("{} has no free slot for {volume}", names.the_node())).steps([
        Step::new("See how many volumes the driver says that the node can take.")
            .run(command!("kubectl describe csinode {}", names.node)),
        storage_system::machine(names, "count its disks, including those that Kubernetes does not know"),
        Step::new("If the driver promises more than the machine allows, lower the attach limit in its settings."),
        more_room,
    ])
}
