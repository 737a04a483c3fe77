//! Whether the nodes that a replacement could go to have its drivers. The scheduler does not look.

use super::{
    drain::{Drain, Mover, is_mounted},
    places::Places,
};
use crate::wording::prelude::*;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Drivers(HashMap<Name, Lack>);

/// The nodes that remain, and cannot serve one driver.
struct Lack {
    unregistered: Places,
    /// With those whose plugin is down.
    all: Places,
}

impl Lack {
    fn of(drain: &Drain, driver: &Name) -> Self {
        let (view, names) = (drain.view, &drain.map.names);
        let is_unregistered = |node: &usize| match view.named::<CsiNode>(Kind::CSINode, &names[*node]) {
            Seen::Present(registry) => !registry.has(driver),
            Seen::Absent(_) => true,
            Seen::Unknown => false,
        };
        let unregistered: Places = drain.remaining().filter(is_unregistered).collect();
        let is_down =
            |node: &usize| unregistered.has(*node) || driver::plugin(view, driver, &names[*node]).is_failing();
        Self { all: drain.remaining().filter(is_down).collect(), unregistered }
    }
}

impl Drivers {
    pub fn check(&mut self, drain: &Drain, mover: &Mover, options: &Places) -> Vec<Finding> {
        let mut seen = HashSet::new();
        let served = mover.volumes.iter().filter(|it| !options.is_empty() && is_mounted(it) && needs_plugin(it));
        let check = |volume: &ResolvedVolume| {
            let lack = self.0.entry(volume.driver.clone()).or_insert_with_key(|driver| Lack::of(drain, driver));
            finding(drain, volume, options, lack)
        };
        served.filter(|it| seen.insert(&it.driver)).filter_map(check).collect()
    }
}

pub fn needs_plugin(volume: &ResolvedVolume) -> bool {
    volume.disk.is_some() || matches!(volume.source(), Source::Csi(_))
}

fn finding(drain: &Drain, volume: &ResolvedVolume, options: &Places, lack: &Lack) -> Option<Finding> {
    let (view, driver, bad) = (drain.view, &volume.driver, options.and(&lack.all));
    let (first, nodes) = (&drain.map.names[bad.iter().next()?], drain.map.list(&bad));
    let is_unregistered = bad.is_within(&lack.unregistered);
    let state = if is_unregistered { "is not registered" } else { "does not work" };
    let (confidence, summary) = match bad == *options {
        true => (
            if is_unregistered && view.is_whole() { Confidence::Confirmed } else { Confidence::Likely },
            format!(
                "Driver {driver} {state} on any node that remains for the Pod ({nodes}), so {volume} cannot follow it."
            ),
        ),
        false => (
            Confidence::Possible,
            format!(
                "Driver {driver} {state} on {nodes}. The scheduler does not check that, and if it puts the Pod there, \
                 {volume} cannot follow."
            ),
        ),
    };
    let stage = if volume.may_need_attaching(view) { Stage::Attach } else { Stage::Mount };
    let health = driver::plugin(view, driver, first);
    let has_registry = view.named::<CsiNode>(Kind::CSINode, first).present().is_some();
    let unnoted = (!has_registry).then(|| evidence(Kind::CSINode, first, "was not found"));
    let install = Step::new(format!(
        "Before the drain, get the driver's node plugin running on {nodes}: check its DaemonSet's tolerations and node \
         selector."
    ));
    let cordon =
        Step::new("Or cordon each such node until the Pod has moved.").run(command!("kubectl cordon {}", first));
    let finding = Finding::new(volume, Cause::DriverNotOnNode, stage, confidence, summary)
        .step(install.run(command!("kubectl describe csinode {}", first)))
        .facts(unnoted)
        .facts(health.evidence())
        .steps((bad != *options).then_some(cordon));
    Some(Finding { at_node: Some(first.clone()), ..finding })
}
