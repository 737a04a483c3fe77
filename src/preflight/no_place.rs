//! The findings for a replacement that the scheduler will not place, or may not. A Pod without volumes gets none.

use super::{
    contest::Threat,
    drain::{Drain, Mover, is_made_anew},
    places::Places,
    slots::DriverSlots,
};
use crate::{
    causes::{attach_limit_reached, topology_conflict},
    wording::prelude::*,
};
use placement::Unfit;

const MOST_NODES_CITED: usize = 4;

pub enum Doubt<'c> {
    Threat(Threat<'c>),
    /// A Pod that it seeks moves too, and may not end up within its reach.
    Sought,
}

/// Begins a TopologyConflict with the volumes that are tied to a place. `rest` says what is wrong with the nodes.
fn conflict(mover: &Mover, confidence: Confidence, rest: &str) -> Option<Finding> {
    let mut tied = Vec::from_iter(mover.volumes.iter().zip(&mover.reaches).filter(|(_, reach)| !reach.is_empty()));
    tied.sort_by_key(|(_, reach)| !reach.is_node_local());
    let volume = tied.first().map(|(volume, _)| *volume).or(mover.volumes.first())?;
    let summary = match &tied[..] {
        [] => format!("{volume} can move, but {rest}."),
        [(_, reach), (other, elsewhere), ..] if reach != elsewhere => {
            format!("{volume} can be used only where {} and {other} only where {}, and {rest}.", ***reach, ***elsewhere)
        }
        [(_, reach), ..] => format!("{volume} can be used only where {}, and {rest}.", ***reach),
    };
    let limits = tied.iter().map(|(volume, reach)| match volume.pv.present().filter(|_| !is_made_anew(volume)) {
        Some(pv) => evidence(Kind::PersistentVolume, pv.meta.name(), format!("allows only nodes where {}", ***reach)),
        None => evidence(Kind::StorageClass, volume.class(), format!("offers volumes only where {}", ***reach)),
    });
    Some(Finding::new(volume, Cause::TopologyConflict, Stage::Schedule, confidence, summary).facts(limits))
}

pub fn out_of_reach(drain: &Drain, mover: &Mover) -> Option<Finding> {
    mover.volumes.first()?;
    let (view, placement) = (drain.view, mover.placement());
    let within = drain.map.places(nodes::within(view, &mover.reaches).iter());
    let (going, others) = (within.and(&drain.drained), within.without(&drain.drained));
    let others = Vec::from_iter(others.iter().filter_map(|node| view.traits(&drain.map.names[node])));
    let why = |node: &NodeTraits| Some((node.name.clone(), topology_conflict::obstacle(placement, node)?));
    let obstacles = Vec::from_iter(others.iter().copied().filter_map(why).take(MOST_NODES_CITED));
    let rest = match obstacles.first() {
        Some((node, why)) => format!("no node that remains within its reach suits the Pod: {node} {why}"),
        None if going.is_empty() => "no node is there".to_owned(),
        None if going.len() == 1 => {
            format!("the drain takes the only node that it could use, {}", drain.map.list(&going))
        }
        None => format!("the drain takes all the nodes that it could use, {}", drain.map.list(&going)),
    };
    let finding = conflict(mover, Confidence::Confirmed, &rest)?
        .facts((!going.is_empty()).then(|| evidence(Kind::Node, drain.map.list(&going), "would be drained")))
        .facts(obstacles.into_iter().map(|(node, why)| evidence(Kind::Node, node, why)))
        .steps(others.iter().find_map(|node| topology_conflict::uncordon(placement, node)));
    let finding = match mover.volumes.iter().zip(&mover.reaches).find(|(_, reach)| reach.is_node_local()) {
        Some((volume, _)) if !is_made_anew(volume) && within.len() <= 1 => finding.steps(on_one_node(volume)),
        _ => {
            let open = others.iter().find_map(|node| open_up(placement, node));
            finding.step(add_node(mover)).steps(open).steps(move_data(mover))
        }
    };
    let is_zoneless = |it: &&NodeTraits| it.zone().is_none() && placement::unfit(placement, it).is_none();
    let mut tied = mover.reaches.iter().filter(|it| !it.is_empty()).peekable();
    if tied.peek().is_some()
        && tied.all(|it| is_by_zone_label(it))
        && let Some(node) = drain.remaining().filter_map(|node| view.traits(&drain.map.names[node])).find(is_zoneless)
    {
        let fact = "has no zone label, so the scheduler may use it, whether or not the disk can be attached there";
        return Some(finding.at_most(Confidence::Possible).fact(Kind::Node, &node.name, fact));
    }
    Some(finding)
}

/// As the model words the zone label of a PV that has no node affinity.
fn is_by_zone_label(reach: &Affinity) -> bool {
    reach.0.iter().flat_map(|term| term.0.iter()).map(|it| &*it.key).eq(ZONE_LABELS)
}

fn on_one_node(volume: &ResolvedVolume) -> [Step; 2] {
    let node = volume.node();
    [
        Step::new(format!(
            "If {node} comes back with its disks, as after a reboot, check that the workload can do without this Pod \
             until you uncordon the node. Nothing else is needed."
        ))
        .risking(Risk::Downtime),
        Step::new(format!(
            "If {node} is to be replaced, the data of {volume} goes with it. First back it up, or copy it to a new \
             claim that another node can use, or verify that the application can rebuild it from its other replicas."
        ))
        .run(command!("kubectl describe pv {}", volume.pv_name)),
    ]
}

fn add_node(mover: &Mover) -> Step {
    let place = mover.reaches.iter().find(|it| !it.is_empty()).map(|it| format!(" where {}", **it)).unwrap_or_default();
    Step::new(format!("Before the drain, add a node{place} that suits the Pod, or spare one that does."))
}

/// For a node that remains within reach, but is unfit.
fn open_up(demands: &Placement, node: &NodeTraits) -> Option<Step> {
    let name = &node.name;
    let change = match placement::unfit(demands, node).filter(|_| !node.is_leaving)? {
        Unfit::NotReady => return Some(Step::new(format!("Or bring {name} back to Ready first."))),
        Unfit::Taint(_) => "a toleration for the taint of",
        Unfit::Requirement(_) | Unfit::Affinity => "a nodeSelector or node affinity that admits",
        Unfit::Cordoned | Unfit::Lacks(_) | Unfit::Short(_) => return None,
    };
    let step = format!("Or, if it may run there, give the workload {change} {name}. That restarts its Pods.");
    Some(Step::new(step).risking(Risk::Downtime))
}

fn move_data(mover: &Mover) -> Option<Step> {
    let is_tied = mover.volumes.iter().zip(&mover.reaches).any(|(it, reach)| !reach.is_empty() && !is_made_anew(it));
    let step = "Or move the data: a volume cannot change its place, so restore a snapshot into a new claim where the \
                Pod can run.";
    is_tied.then(|| Step::new(step).risking(Risk::Downtime))
}

/// For a `rule` about other Pods.
fn among_pods(drain: &Drain, mover: &Mover, nodes: &Places, is_sure: bool, rest: &str, rule: &str) -> Option<Finding> {
    let confidence = if is_sure { Confidence::Confirmed } else { Confidence::Possible };
    let relax = Step::new(format!("Or relax the {rule} in the workload's template, which restarts its Pods."));
    let finding = conflict(mover, confidence, rest)?;
    let fact = "would remain, within the reach of the Pod's volumes and fit for its selectors and tolerations";
    Some(finding.fact(Kind::Node, drain.map.list(nodes), fact).steps([add_node(mover), relax.risking(Risk::Downtime)]))
}

pub fn shunned(drain: &Drain, mover: &Mover, nodes: &Places, label: &Name, is_vague: bool) -> Option<Finding> {
    let rest = format!(
        "a required podAntiAffinity by {label} with Pods that stay {} the Pod off {}",
        if is_vague { "may keep" } else { "keeps" },
        drain.map.list(nodes)
    );
    among_pods(drain, mover, nodes, !is_vague, &rest, "podAntiAffinity")
}

pub fn unlabelled(drain: &Drain, mover: &Mover, nodes: &Places, label: &Name) -> Option<Finding> {
    let rest = format!("no node that remains for it has the label {label}, which its topologySpreadConstraints need");
    among_pods(drain, mover, nodes, true, &rest, "topologySpreadConstraints")
}

pub fn away_from_sought(drain: &Drain, mover: &Mover, nodes: &Places, is_vague: bool) -> Option<Finding> {
    let rest = match is_vague {
        true => "no Pod that its required podAffinity seeks is in sight".to_owned(),
        false => format!("no Pod that its required podAffinity seeks will be near {}", drain.map.list(nodes)),
    };
    among_pods(drain, mover, nodes, !is_vague, &rest, "podAffinity")
}

pub fn full(drain: &Drain, mover: &Mover, nodes: &Places, slots: &DriverSlots) -> Option<Finding> {
    let rest = format!("every node that remains for it has too few free: {}", drain.map.list(nodes));
    over_limit(drain, mover, nodes, slots, Confidence::Confirmed, &rest)
}

fn over_limit(
    drain: &Drain,
    mover: &Mover,
    nodes: &Places,
    slots: &DriverSlots,
    confidence: Confidence,
    rest: &str,
) -> Option<Finding> {
    let (driver, needed) = (&slots.driver, text::count(slots.handles(mover).count(), "attachment slot"));
    let volume = mover.volumes.iter().find(|it| it.driver == *driver)?;
    let usage = |node| {
        let (limit, taken) = slots.usage(node)?;
        let fact = format!("allows {} of {driver}, and has {taken} that will stay", text::count(limit, "volume"));
        Some(evidence(Kind::CSINode, &drain.map.names[node], fact))
    };
    let summary = format!("The Pod needs {needed} of {driver} to bring {volume} along, and {rest}.");
    let finding = Finding::new(volume, Cause::AttachLimitReached, Stage::Schedule, confidence, summary);
    let [unused, _] = attach_limit_reached::make_room();
    let finding = finding.facts(nodes.iter().filter_map(usage).take(MOST_NODES_CITED)).steps([add_node(mover), unused]);
    Some(Finding { at_node: nodes.iter().next().map(|node| drain.map.names[node].clone()), ..finding })
}

pub fn in_doubt(drain: &Drain, mover: &Mover, nodes: &Places, doubt: Doubt) -> Option<Finding> {
    let list = drain.map.list(nodes);
    let (rest, rule) = match doubt {
        Doubt::Threat(Threat::Slots { slots, wanted, is_short }) => {
            let rest = format!(
                "the evicted Pods may bring {} to {list}, with {} free. {}",
                text::count(wanted, "volume"),
                text::count(slots.free(nodes), "slot"),
                match is_short {
                    true => "Not all can come back, and the scheduler's order decides which do",
                    false if !mover.placement().seeks.is_empty() => {
                        "Its podAffinity leaves it no choice if the Pod that it follows goes to a node that fills up"
                    }
                    false => "Whether one is left for this Pod depends on where the scheduler puts the others",
                }
            );
            return over_limit(drain, mover, nodes, slots, Confidence::Possible, &rest);
        }
        Doubt::Threat(Threat::AntiAffinity(label)) => (
            format!(
                "other evicted Pods may come to {list} first, and keep it off by a required podAntiAffinity on {label}"
            ),
            "podAntiAffinity",
        ),
        Doubt::Threat(Threat::Spread(label)) => (
            format!(
                "its topologySpreadConstraints may keep it off {list}: unless they set nodeTaintsPolicy to Honor, a \
                 {label} that takes no Pods still counts as the emptiest"
            ),
            "topologySpreadConstraints",
        ),
        Doubt::Sought => (
            format!("the Pods that its required podAffinity seeks are evicted too, and may not come near {list}"),
            "podAffinity",
        ),
    };
    among_pods(drain, mover, nodes, false, &rest, rule)
}
