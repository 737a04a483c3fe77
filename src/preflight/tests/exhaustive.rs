//! Small random clusters, against every order and choice that a scheduler could make.

use super::*;
use crate::cause::Confidence;
use sha2::{Digest, Sha256};

const NODES: usize = 5;
/// The first so many are drained.
const DRAINED: usize = 2;

struct App {
    node: usize,
    zone: Option<usize>,
    /// Pods of one group shun each other's node, unless it is group 0.
    group: usize,
}

struct Cluster {
    limits: Vec<usize>,
    apps: Vec<App>,
}

impl Cluster {
    fn random(seed: usize) -> Self {
        let mut bytes = Sha256::digest(seed.to_string()).into_iter();
        let mut below = |bound: usize| usize::from(bytes.next().unwrap()) % bound;
        let limits = (0..NODES).map(|_| 1 + below(3)).collect();
        let app = |_| {
            let node = below(NODES);
            App { node, zone: (below(2) == 0).then_some(node % 2), group: below(4).saturating_sub(1) }
        };
        Self { limits, apps: (0..7).map(app).collect() }
    }

    fn world(&self) -> World {
        let mut world = World::new().with(csi_driver());
        for (number, limit) in self.limits.iter().enumerate() {
            let name = &format!("node-{number}");
            world = world.and_node(name).limit(name, *limit).label("Node", name, ZONE, &(number % 2).to_string());
        }
        for (number, App { node, zone, group }) in self.apps.iter().enumerate() {
            let (name, label) = (&number.to_string(), &format!("group-{group}"));
            world = world.app(name, &format!("node-{node}")).label("Pod", name, "app", label);
            world = zone.iter().fold(world, |world, zone| world.pin(name, ZONE, &zone.to_string()));
            world = if *group > 0 { world.rule(name, "podAntiAffinity", label, HOST) } else { world };
        }
        world
    }

    /// Notes for each Pod whether it can end up without a node, and with one.
    fn schedule(&self, nodes: &mut Vec<Option<usize>>, outcomes: &mut [[bool; 2]]) {
        let mut is_settled = true;
        for (number, app) in self.apps.iter().enumerate() {
            for node in DRAINED..NODES {
                let there = || self.apps.iter().zip(&*nodes).filter(|(_, it)| **it == Some(node));
                let fits = app.zone.is_none_or(|zone| zone == node % 2)
                    && there().count() < self.limits[node]
                    && there().all(|(other, _)| app.group == 0 || other.group != app.group);
                if nodes[number].is_none() && fits {
                    (nodes[number], is_settled) = (Some(node), false);
                    self.schedule(nodes, outcomes);
                    nodes[number] = None;
                }
            }
        }
        for (node, outcome) in nodes.iter().zip(outcomes).filter(|_| is_settled) {
            outcome[usize::from(node.is_some())] = true;
        }
    }
}

#[test]
fn no_stuck_pod_is_missed_and_none_is_confirmed_that_can_come_back() {
    let (mut open, mut needless) = (0, 0);
    for seed in 0..400 {
        let cluster = Cluster::random(seed);
        let mut outcomes = vec![[false; 2]; cluster.apps.len()];
        let mut nodes = Vec::from_iter(cluster.apps.iter().map(|it| Some(it.node).filter(|node| *node >= DRAINED)));
        cluster.schedule(&mut nodes, &mut outcomes);
        let verdicts = cluster.world().drain(&["node-0", "node-1"]).verdicts;
        for (number, outcome) in outcomes.into_iter().enumerate() {
            let verdict = verdicts.iter().find(|it| it.subject.key.name == &*number.to_string());
            match (outcome, verdict.map(|it| it.main.published.confidence)) {
                ([true, false], Some(Confidence::Confirmed)) | ([false, true], None) => {}
                ([true, true], Some(Confidence::Possible)) => open += 1,
                ([false, true], Some(Confidence::Possible)) => needless += 1,
                wrong => panic!("Pod {number} of cluster {seed}: {wrong:?}"),
            }
        }
    }
    assert!(open > 100 && needless * 5 < open, "{needless} needless warnings beside {open}");
}
