//! VolumeHeldByUnreachableNode.

use super::{
    Finding, Site, View, detach,
    holder::{self, Hold},
};
use crate::{
    cause::{Cause, Confidence, Outlook, Risk, Stage},
    kind::Kind,
    model::OUT_OF_SERVICE,
    step::{Step, command},
};
use std::time::Duration;

/// Kubernetes' six minutes before it forces a detach from a node that is not Ready, and one to detach and attach.
pub const FORCE_DETACH: Duration = Duration::from_secs(7 * 60);

pub fn finding<'i>(view: &View<'i>, site: &Site<'i>, hold: &Hold<'i>) -> Finding {
    let (label, node, holders) = (site.label(), &hold.node, hold.holders());
    let summary = match hold.stage {
        Stage::Release => format!(
            "This Pod cannot be confirmed stopped on unreachable {node}, so it keeps \
             {label}, and no replacement can take its name."
        ),
        _ => format!("{label} is held by {node}, which is not Ready."),
    };
    let finding = site.finding(Cause::VolumeHeldByUnreachableNode, hold.stage, Confidence::Confirmed, summary);
    let mut finding = hold.draw(finding, "not Ready").fact(Kind::Node, node, "is not Ready");
    finding =
        finding.facts(hold.attachment.and_then(detach::error_report).map(|report| report.quoted("the detach fails")));
    if hold.stage != Stage::Release && !holders.is_empty() {
        finding = holder::with_holders(finding, site, &holders, "cannot be confirmed stopped");
    }
    let fenced = view.node(node).is_some_and(|node| node.traits.taints.iter().any(|taint| taint.key == OUT_OF_SERVICE));
    let detach_fails = hold.attachment.is_some_and(|attachment| attachment.detach_error.is_some());
    if holders.is_empty() && !detach_fails && hold.stage == Stage::Attach && site.sees_all_users(view) {
        finding = finding.clears_by(view, site.since + FORCE_DETACH);
    }
    let taint = format!("{OUT_OF_SERVICE}=nodeshutdown:NoExecute");
    let finding = finding.broken_at("node");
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
    if fenced {
        // The taint frees a volume within a minute, but it does not say when it was set.
        let outlook = if detach_fails { Outlook::NeedsAction } else { Outlook::Unknown };
        return Finding { outlook, expected_by: None, ..finding }
            .fact(Kind::Node, node, "has the out-of-service taint")
            .steps([
                Step::new(
                    "Give it a minute. If the volume stays, look for a holder that \
                     tolerates the taint, or a failing detach.",
                ),
                untaint,
            ]);
    }
    finding.steps([
        Step::new(
            "Bring the node back if you can: that is the safe fix. Force-deleting the \
             Pod does not free the volume for six more minutes.",
        )
        .run(command!("kubectl describe node {}", node)),
        Step::new(format!(
            "Otherwise verify at the provider that {node} is powered off. If it still \
             runs, the next step mounts the disk on two machines."
        )),
        Step::new("Then mark it out of service, which deletes its Pods and detaches its volumes.")
            .run(command!("kubectl taint node {} {}", node, taint))
            .risking(Risk::DataLoss),
        untaint,
    ])
}
