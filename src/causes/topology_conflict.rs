use crate::wording::prelude::*;
use nodes::Demands;
use placement::{Unfit, unfit};
use reach::Reach;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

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

/// How the nodes stand with some volumes and a Pod's demands, which is the same for all of its replicas.
struct Survey {
    /// Some of the nodes within reach, and the commonest obstacle there.
    within_reach: Option<(String, String)>,
    /// The positions of two volumes that no node can reach both of.
    apart: Option<(usize, usize)>,
    evidence: Vec<Evidence>,
    uncordon: Option<Step>,
}

/// `otherwise` is the obstacle on a node whose own object shows none.
fn survey(view: &View, (reaches, Demands(demands), otherwise): &(Vec<Reach>, Demands, String)) -> Survey {
    let within = nodes::within(view, reaches);
    let allowed = || within.iter().filter_map(|name| view.traits(name));
    let is_elsewhere = |one: &Reach, other: &Reach| {
        let home = || view.traits(nodes::within(view, std::slice::from_ref(one)).first()?);
        one.excludes(other) || one.names_one_node() && home().is_some_and(|it| !other.admits(&it.name, &it.labels))
    };
    let mut pairs = (0..reaches.len()).flat_map(|one| (0..reaches.len()).map(move |other| (one, other)));
    let apart = pairs.find(|(one, other)| within.is_empty() && is_elsewhere(&reaches[*one], &reaches[*other]));
    let mut obstacles = BTreeMap::<String, Vec<Name>>::new();
    for node in allowed() {
        let why = obstacle(demands, node).unwrap_or_else(|| otherwise.clone());
        obstacles.entry(why).or_default().push(node.name.clone());
    }
    let commonest = obstacles.iter().max_by_key(|(_, nodes)| nodes.len());
    let suitable = nodes::suiting(view, &[], demands);
    let suits_pod = suitable.iter().find(|name| !nodes::has(&within, name)).and_then(|name| view.traits(name));
    let suits_pod = suits_pod.map(|node| {
        let zone = node.zone().map(|zone| format!(" (it is in {zone})")).unwrap_or_default();
        evidence(Kind::Node, &node.name, format!("suits the Pod, but is out of the volume's reach{zone}"))
    });
    let unfit = obstacles.iter().take(5).map(|(why, nodes)| evidence(Kind::Node, some_of(nodes), why));
    Survey {
        within_reach: commonest.map(|(why, nodes)| (some_of(&within), format!("{} {why}", nodes[0]))),
        apart,
        evidence: unfit.chain(suits_pod).collect(),
        uncordon: allowed().find_map(|node| uncordon(demands, node)),
    }
}

/// For a Pod that the scheduler refuses for these `reasons`, if any of its volumes is tied to a place.
pub fn check(view: &View, volumes: &[ResolvedVolume], demands: &Arc<Placement>, reasons: &str) -> Option<Finding> {
    let (tied, reaches): (Vec<_>, Vec<_>) =
        volumes.iter().map(|it| (it, reach::of(view, it))).filter(|(_, reach)| !reach.is_empty()).unzip();
    tied.first()?;
    let survey = view.shared((reaches.clone(), Demands(demands.clone()), by_the_scheduler(reasons)), survey);
    let tied: Vec<(&ResolvedVolume, &Affinity)> = tied.into_iter().zip(reaches.iter().map(|it| &**it)).collect();
    let apart = survey.apart.map(|(one, other)| (tied[one], tied[other]));
    let (volume, reach) = apart.map_or(tied[0], |(one, _)| one);
    let none = ("(none)", "no node is within the volume's reach");
    let sees_nodes = view.all::<Node>(Kind::Node).completeness;
    let (confidence, rest, (place, state)) = match (&survey.within_reach, apart, sees_nodes, &tied[..]) {
        (Some((nodes, why)), ..) => (
            Confidence::Confirmed,
            format!(", and there {why}"),
            (&**nodes, "within the volume's reach, unfit for the Pod"),
        ),
        (_, Some((_, (other, elsewhere))), ..) => {
            (Confidence::Confirmed, format!(" and {other} only where {elsewhere}, and no node can be both"), none)
        }
        (.., Some(confidence), [_, (other, elsewhere), ..]) => {
            (confidence, format!(" and {other} only where {elsewhere}, and no node is both"), none)
        }
        (.., Some(confidence), _) => (confidence, ", and no node is there".into(), none),
        (.., None, _) => {
            (Confidence::Likely, ", and no node there suits the Pod".into(), ("(not seen)", "none takes the Pod"))
        }
    };
    let limits = tied.iter().map(|(volume, reach)| match volume.pv.present() {
        Some(pv) => evidence(Kind::PersistentVolume, pv.meta.name(), format!("allows only nodes where {reach}")),
        None => evidence(Kind::StorageClass, volume.class(), format!("offers volumes only where {reach}")),
    });
    let summary = format!("{volume} can be used only where {reach}{rest}.");
    let finding = Finding::new(volume, Cause::TopologyConflict, Stage::Schedule, confidence, summary)
        .broken_link(Part::Node, place, state)
        .facts(limits)
        .facts(survey.evidence.clone())
        .steps(survey.uncordon.clone())
        .steps(match apart {
            Some(((one, _), (other, _))) => vec![bring_together(one, other)],
            None => add_node_or_move(tied.iter().map(|(_, reach)| *reach)),
        });
    Some(finding.step(Step::new(
        "To prevent it, use a StorageClass with volumeBindingMode: WaitForFirstConsumer, which makes each volume \
         where its Pod can run.",
    )))
}

pub fn obstacle(demands: &Placement, node: &NodeTraits) -> Option<String> {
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

pub fn uncordon(demands: &Placement, node: &NodeTraits) -> Option<Step> {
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
