use crate::wording::prelude::*;

/// No error message names it.
pub use super::unknown::advice;

pub const ENTRY: Entry = Entry {
    meaning: "The node that holds the volume is not Ready and cannot confirm that it has let go.",
    shows:
        "The old Pod stays Terminating on a NotReady node. Its replacement waits for the volume or, in a StatefulSet,
        a Recreate rollout or a Job, is never made.",
    waiting: "Only if the node comes back. Kubernetes forces a detach six minutes after the old Pod object is gone, but
        that Pod stays while its kubelet is silent.",
    remedy: "Bring the node back, or confirm at the provider that the machine is off. Then taint it with
        `node.kubernetes.io/out-of-service=nodeshutdown:NoExecute`, which releases its Pods and volumes. Remove the
        taint once the node is repaired.",
    avoid: "Do not taint the node or force-delete the Pod while the machine may still run. Two writers corrupt a
        filesystem.",
    blame: Blame::Node,
};

pub fn check(view: &View, volume: &ResolvedVolume, hold: &Hold) -> Option<Finding> {
    let (node, traits) = (&hold.node, &view.node(&hold.node).present().filter(|it| it.traits.unready)?.traits);
    let summary = match hold.stage {
        Stage::Release => {
            let is_named = volume.pod.and_then(|pod| pod.owner.as_ref()).is_none_or(|it| it.kind == "StatefulSet");
            let rest = if is_named { "no replacement can take its name" } else { "nothing has replaced it" };
            format!("This Pod cannot be confirmed stopped on unreachable {node}, so it keeps {volume}, and {rest}.")
        }
        _ => format!("{volume} is held by {node}, which is not Ready."),
    };
    let finding = Finding::new(volume, Cause::VolumeHeldByUnreachableNode, hold.stage, Confidence::Confirmed, summary);
    let finding = finding.held_on(hold, "not Ready").fact(Kind::Node, node, "is not Ready").detach_error(hold);
    let detach_fails = hold.attachment.is_some_and(|attachment| attachment.detach_error.is_some());
    let finding = match (hold.holders().first(), hold.stage) {
        (_, Stage::Release) | (Seen::Unknown, _) => finding,
        (Seen::Present(_), _) => finding.held_by(volume, &hold.holders().present(), "cannot be confirmed stopped"),
        (Seen::Absent(_), _) if detach_fails => finding,
        (Seen::Absent(_), _) => finding.clears_by(view, volume.since + FORCE_DETACH),
    };
    let attacher = hold.attachment.map(|it| driver::controller(view, &it.driver, Role::Attacher)).unwrap_or_default();
    let mut finding = finding.broken_at(Part::Node).unless_attacher_fails(&attacher);
    let untaint = Step::new(format!(
        "Keep {node} off until its volumes have moved. Once it is back, remove the taint: nothing else does, and no \
         Pod can run there while it stays."
    ))
    .run(command!(
        "kubectl wait node/{} --for=condition=Ready --timeout=5m && kubectl taint node {} {}-",
        node,
        node,
        OUT_OF_SERVICE
    ));
    if traits.taints.iter().any(|taint| taint.key == OUT_OF_SERVICE) {
        // The taint frees a volume within a minute, but it does not say when it was set.
        let outlook = if detach_fails || attacher.is_failing() { Outlook::NeedsAction } else { Outlook::Unknown };
        let wait =
            "Give it a minute. If the volume stays, look for a holder that tolerates the taint, or a failing detach.";
        let finding = finding.fact(Kind::Node, node, "has the out-of-service taint");
        let finding = finding.steps((!attacher.is_failing()).then(|| Step::new(wait))).step(untaint);
        return Some(Finding { outlook, expected_by: None, ..finding });
    }
    finding.freed_claims.extend(data::claims_on(view, node));
    Some(finding.steps([
        Step::new(
            "Bring the node back if you can: that is the safe fix. Force-deleting the Pod does not free the volume \
             for six more minutes.",
        )
        .run(command!("kubectl describe node {}", node)),
        Step::new(format!(
            "Otherwise verify at the provider that {node} is powered off. If it still runs, the next step mounts the \
             disk on two machines."
        ))
        .run(storage_system::machine_command(&traits.provider_id)),
        Step::new("Then mark it out of service, which deletes its Pods and detaches its volumes.")
            .run(command!("kubectl taint node {} {}=nodeshutdown:NoExecute", node, OUT_OF_SERVICE))
            .risking(Risk::DataLoss),
        untaint,
    ]))
}
