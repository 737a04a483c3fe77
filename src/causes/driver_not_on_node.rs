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
    blame: Blame::Anywhere,
};

/// For a Pod that waits without a telling error.
pub fn check(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let (driver, node) = (&volume.driver, volume.node());
    let is_unregistered =
        !driver.is_empty() && view.named::<CsiNode>(Kind::CSINode, &node).is_present_and(|it| !it.has(driver));
    (is_unregistered && view.has_lasted(volume.since)).then_some(())?;
    let summary = format!("Driver {driver} is not registered on {node}, so {volume} cannot be mounted there.");
    let fix = "Get the driver's node plugin running on this node. The kubelet then mounts the volume by itself.";
    let finding = Finding::new(volume, Cause::DriverNotOnNode, Stage::Mount, Confidence::Likely, summary);
    let finding = finding.broken_link(Part::Node, &node, "lacks the driver");
    Some(finding.driver(&driver::plugin(view, driver, &node)).step(Step::new(fix)))
}

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} is not registered or not running on {}", names.the_driver(), names.the_node())).steps([
        Step::new("See which drivers are registered on the node.")
            .run(command!("kubectl describe csinode {}", names.node)),
        Step::new("Check that the driver's node plugin has a healthy Pod there.")
            .run(command!("kubectl get pods -A --field-selector spec.nodeName={}", names.node)),
        Step::new(
            "If it has none, install the driver or correct its DaemonSet's tolerations and node selector. If it runs, \
             check that it registers in this node's kubelet directory.",
        ),
    ])
}
