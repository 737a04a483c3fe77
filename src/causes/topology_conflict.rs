use crate::wording::prelude::*;
use placement::{Unfit, unfit};
use std::collections::{BTreeMap, BTreeSet};

pub const ENTRY: Entry = Entry {
    meaning: "No node suits both the volume and the Pod.",
    shows: "The scheduler reports a conflict with the volume's node affinity or zone, or the provider refuses an attach
        across zones. The nodes that can reach the disk are absent, cordoned, tainted or lack what the Pod asks for.",
    waiting: "Only if an autoscaler can add a fitting node where the volume is.",
    remedy: "Provide a fitting node in the volume's zone, relax the Pod's constraints, or restore a snapshot in another
        zone. If two of the Pod's volumes are in different zones, no node can help, and one has to move. Use
        `volumeBindingMode: WaitForFirstConsumer` for new claims.",
    avoid: "Do not edit zone labels or the PV's node affinity. The disk stays where it is.",
    blame: Blame::Volume,
};

/// For a Pod that the scheduler refuses for these `reasons`, if any of its volumes is tied to a place.
pub fn check(view: &View, volumes: &[ResolvedVolume], demands: &Placement, reasons: &str) -> Option<Finding> {
    let tied: Vec<_> =
        volumes.iter().map(|it| (it, placement::reach(view, it))).filter(|(_, reach)| !reach.is_empty()).collect();
    tied.first()?;
    let nodes = || view.all::<Node>(Kind::Node).present().map(|node| &node.traits);
    let is_allowed = |node: &NodeTraits| tied.iter().all(|(_, reach)| reach.admits(&node.name, &node.labels));
    let allowed = placement::nodes_where(view, is_allowed);
    let (any_allowed, allowed) = (allowed.iter().first(), allowed.present());
    let mut pairs = tied.iter().flat_map(|one| tied.iter().map(move |other| (one, other)));
    let is_elsewhere = |one: &Affinity, other: &Affinity| {
        let home = one.names_one_node().then(|| nodes().find(|node| one.admits(&node.name, &node.labels))).flatten();
        one.excludes(other) || home.is_some_and(|node| !other.admits(&node.name, &node.labels))
    };
    let apart = allowed.is_empty().then(|| pairs.find(|((_, one), (_, other))| is_elsewhere(one, other))).flatten();
    let (volume, reach) = apart.map(|(one, _)| one).or(tied.first())?;
    let (mut obstacles, otherwise) = (BTreeMap::<String, Vec<&NodeTraits>>::new(), by_the_scheduler(reasons));
    for node in &allowed {
        obstacles.entry(obstacle(demands, node).unwrap_or_else(|| otherwise.clone())).or_default().push(node);
    }
    let none = ("(none)".to_owned(), "no node is within the volume's reach");
    let (confidence, rest, (place, state)) = match (any_allowed, apart, &tied[..]) {
        (Seen::Present(_), ..) => {
            let (why, nodes) = obstacles.iter().max_by_key(|(_, nodes)| nodes.len())?;
            let link = (some_of(&allowed), "within the volume's reach, unfit for the Pod");
            (Confidence::Confirmed, format!(", and there {} {why}", nodes[0].name), link)
        }
        (_, Some((_, (other, elsewhere))), _) => {
            (Confidence::Confirmed, format!(" and {other} only where {elsewhere}, and no node can be both"), none)
        }
        (Seen::Absent(confidence), _, [_, (other, elsewhere), ..]) => {
            (confidence, format!(" and {other} only where {elsewhere}, and no node is both"), none)
        }
        (Seen::Absent(confidence), ..) => (confidence, ", and no node is there".into(), none),
        (Seen::Unknown, ..) => (
            Confidence::Likely,
            ", and no node there suits the Pod".into(),
            ("(not seen)".into(), "none takes the Pod"),
        ),
    };
    let suits_pod = nodes().filter(|node| !is_allowed(node) && unfit(demands, node).is_none());
    let suits_pod = suits_pod.min_by_key(|node| &node.name).map(|node| {
        let zone = node.zone().map(|zone| format!(" (it is in {zone})")).unwrap_or_default();
        evidence(Kind::Node, &node.name, format!("suits the Pod, but is out of the volume's reach{zone}"))
    });
    let limits = tied.iter().map(|(volume, reach)| match volume.pv.present() {
        Some(pv) => evidence(Kind::PersistentVolume, pv.meta.name(), format!("allows only nodes where {reach}")),
        None => evidence(Kind::StorageClass, volume.class(), format!("offers volumes only where {reach}")),
    });
    let summary = format!("{volume} can be used only where {reach}{rest}.");
    let finding = Finding::new(volume, Cause::TopologyConflict, Stage::Schedule, confidence, summary)
        .broken_link(Part::Node, place, state)
        .facts(limits)
        .facts(obstacles.iter().take(5).map(|(why, nodes)| evidence(Kind::Node, some_of(nodes), why)))
        .facts(suits_pod)
        .steps(allowed.iter().find_map(|node| uncordon(demands, node)))
        .steps(match apart {
            Some(((one, _), (other, _))) => vec![bring_together(one, other)],
            None => add_node_or_move(tied.iter().map(|(_, reach)| reach)),
        });
    Some(finding.step(Step::new(
        "To prevent it, use a StorageClass with volumeBindingMode: WaitForFirstConsumer, which makes each volume \
         where its Pod can run.",
    )))
}

fn obstacle(demands: &Placement, node: &NodeTraits) -> Option<String> {
    Some(match unfit(demands, node)? {
        Unfit::NotReady => "is not Ready".into(),
        Unfit::Cordoned => "is cordoned".into(),
        Unfit::Taint(taint) => format!("has the taint {taint}, which the Pod does not tolerate"),
        Unfit::Requirement(requirement) => match node.labels.get(&requirement.key) {
            Some(value) => format!("has {}={value}, and the Pod needs {requirement}", requirement.key),
            None => format!("does not meet the Pod's {requirement}"),
        },
        Unfit::Affinity => format!("does not meet the Pod's node affinity ({})", demands.affinity),
        Unfit::Lacks(resource) => format!("has no {resource}, which the Pod requests"),
        Unfit::Short(resource) => format!("has less {resource} than the Pod requests"),
    })
}

/// Those of the scheduler's reasons that depend on other Pods, and so do not show in a Node.
pub fn about_room(reasons: &str) -> Vec<&str> {
    let is_about_room = |reason: &&str| {
        ["Insufficient", "Too many", "pod a", "pods a", "spread", "free ports"].iter().any(|it| reason.contains(it))
    };
    reasons.split(", ").filter(is_about_room).map(|reason| reason.trim_end_matches('.')).collect()
}

/// For a node whose own object shows no obstacle.
fn by_the_scheduler(reasons: &str) -> String {
    match text::list(about_room(reasons)) {
        reasons if reasons.is_empty() => "is refused by the scheduler".into(),
        reasons => format!("has no place for the Pod ({})", text::shorten(&reasons, 200)),
    }
}

fn uncordon(demands: &Placement, node: &NodeTraits) -> Option<Step> {
    (matches!(unfit(demands, node), Some(Unfit::Cordoned)) && !node.is_leaving).then(|| {
        Step::new(format!("If the work for which {} was cordoned is done, let it take Pods again.", node.name))
            .run(command!("kubectl uncordon {}", node.name))
    })
}

fn bring_together(one: &ResolvedVolume, other: &ResolvedVolume) -> Step {
    Step::new(format!(
        "No new node can help: {one} or {other} has to move. Restore a snapshot of one into a new claim beside the \
         other, and name that claim in the Pod's template. Keep the old claim until the copy is checked."
    ))
    .risking(Risk::Downtime)
}

fn add_node_or_move<'a>(reaches: impl Iterator<Item = &'a Affinity>) -> Vec<Step> {
    let places: BTreeSet<String> = reaches.map(Affinity::to_string).collect();
    vec![
        Step::new(format!(
            "Provide a node that suits the Pod where {}, or relax the Pod's demands in its workload's template.",
            text::list(places)
        )),
        Step::new(
            "Or move the data: a volume cannot change its place, so restore a \
             snapshot into a new claim where the Pod can run.",
        )
        .risking(Risk::Downtime),
    ]
}

pub fn advice(names: &Names) -> Advice {
    let volume = names.the_volume();
    let zones = Step::new("Compare that with where the nodes are.")
        .run(command!("kubectl get nodes -L topology.kubernetes.io/zone"));
    if names.stage == Stage::Claim {
        return Advice::new(format!("{volume} cannot be provisioned where the nodes can reach it")).steps([
            names.describe_class("See which zones or datastores the class allows."),
            zones,
            Step::new("Make the class allow a place that the nodes can reach, and bind with WaitForFirstConsumer."),
        ]);
    }
    let place =
        if names.stage == Stage::Schedule { "any node that suits the Pod".to_owned() } else { names.the_node() };
    Advice::new(format!("{volume} cannot be reached from {place}")).steps([
        names.describe_volume("See where the volume is, under Node Affinity. A PV made by hand must state its zone."),
        zones,
        Step::new(
            "If all of the Pod's volumes are in one place, provide a node there that suits the Pod. Otherwise \
             restore a snapshot of the volume where the Pod can run.",
        ),
    ])
}
