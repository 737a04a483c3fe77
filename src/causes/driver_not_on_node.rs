use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The driver's node plugin is not registered on the node, or its socket is dead.",
    shows:
        "\"not found in the list of registered CSI drivers\", \"CSINode does not contain driver\", a missing topology
        key or node ID, or a refused connection to the plugin's socket.",
    waiting: "For a minute or two on a new node, or while the plugin restarts.",
    remedy:
        "Check that the plugin's DaemonSet has a healthy Pod on the node. Look at its tolerations, its node selector
        and the kubelet directory that it registers in.",
    avoid: "Do not edit the CSINode object. The kubelet writes it when the plugin registers.",
    blame: Blame::Node,
};

/// For a Pod whose errors do not say so.
pub fn check(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let (driver, node) = (&volume.driver, volume.node());
    let is_csi = volume.disk.is_some() || matches!(volume.source(), Source::Csi(_));
    // What a node that is down last reported says nothing of the driver.
    (is_csi && view.has_lasted(volume.since) && !view.node(&node).is_present_and(|it| it.traits.unready))
        .then_some(())?;
    let health = driver::plugin(view, driver, &node);
    let state = match health.problems.iter().any(|it| matches!(it, driver::Problem::Unregistered(..))) {
        true => "is not registered",
        false => health.is_failing().then_some("is not running")?,
    };
    let summary = format!("Driver {driver} {state} on {node}, so {volume} cannot be mounted there.");
    let fix = "Get the driver's node plugin running on this node. The kubelet then mounts the volume by itself.";
    let finding = Finding::new(volume, Cause::DriverNotOnNode, Stage::Mount, Confidence::Likely, summary);
    let finding = blame(finding, &health).broken_link(Part::Node, &node, "lacks the driver");
    Some(finding.driver(&health).step(Step::new(fix)))
}

/// A driver that no node has is not the fault of each node.
pub fn blame(finding: Finding, health: &DriverHealth) -> Finding {
    let is_nowhere = |it: &_| matches!(it, driver::Problem::Unregistered(_, Seen::Absent(Confidence::Confirmed)));
    if health.problems.iter().any(is_nowhere) { finding.blaming(Blame::Driver) } else { finding }
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} is not registered or not running on {}", names.the_driver(), names.the_node())).steps([
        Step::new("See which drivers are registered on the node.")
            .run(command!("kubectl describe csinode {}", names.node)),
        Step::new("Check that the driver's node plugin has a healthy Pod there.")
            .run(command!("kubectl get pods -A --field-selector spec.nodeName={}", names.node)),
        Step::new(
            "If it has none, install the driver or correct its DaemonSet's tolerations and node selector. If it runs, \
             check that it registers in this node's kubelet directory, which is /var/lib/k0s/kubelet on k0s and \
             /var/snap/microk8s/common/var/lib/kubelet on MicroK8s.",
        ),
    ])
}
