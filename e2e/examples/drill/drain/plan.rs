//! The drain that a seed stands for.

use std::fmt;

use fastrand::Rng;

use super::hazards::{self, Hazard};
use super::prelude::Prelude;
use super::site::Site;
use crate::drivers::{DISK_DRIVERS, SHARE_DRIVERS};
use crate::plan::{App, Layout, POOL, ZONE, pick};

const RETIRING: &str = "retiring";
/// No node is there unless a drain is to take it.
const OUTPOST: &str = "eu-west-1d";

pub struct Drain {
    pub seed: u64,
    pub layout: Layout,
    pub nodes: Vec<String>,
    /// If the nodes are not given by name.
    selector: Option<String>,
    scope: Scope,
    pub stakes: Vec<Stake>,
    pub preludes: Vec<Prelude>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    OneNode,
    SeveralNodes,
    LastNodeOfZone,
    /// With the drivers' controllers that run there.
    WholeZone,
}

/// A hazard, and the workloads that run into it or narrowly avoid it.
pub struct Stake {
    pub hazard: &'static Hazard,
    pub workloads: Vec<String>,
    /// How many of them are meant to get stuck. `None` where that is left to chance, or to the scheduler.
    pub losses: Option<usize>,
}

impl Drain {
    pub fn draw(seed: u64) -> Self {
        // Not the numbers that drew the world's faults.
        let rng = &mut Rng::with_seed(!seed);
        let mut drivers: Vec<_> = DISK_DRIVERS.iter().collect();
        rng.shuffle(&mut drivers);
        drivers.truncate(2);
        drivers.push(pick(rng, SHARE_DRIVERS));
        let mut layout = Layout::draw(&drivers, 3, rng);
        let scope = *pick(rng, &[Scope::OneNode, Scope::SeveralNodes, Scope::LastNodeOfZone, Scope::WholeZone]);
        let homes = add_retiring_nodes(&mut layout, scope, rng);

        let mut chosen: Vec<_> = hazards::all().collect();
        rng.shuffle(&mut chosen);
        chosen.truncate(rng.usize(5..=7));
        let is_harmless = rng.u8(..8) == 0;
        let (mut stakes, mut preludes) = (Vec::new(), Vec::new());
        for hazard in chosen {
            let strikes = !is_harmless && rng.u8(..5) < 3;
            let empties_zone = matches!(scope, Scope::LastNodeOfZone | Scope::WholeZone);
            let mut site = Site::new(hazard.name, &mut layout, &homes, empties_zone, strikes, rng);
            let losses = (hazard.shape)(&mut site);
            preludes.extend(site.preludes);
            stakes.push(Stake { hazard, workloads: site.workloads, losses });
        }

        let (nodes, selector) = match scope {
            Scope::WholeZone => {
                let in_zone = layout.machines.iter().filter(|machine| machine.zone == layout.zones[0]);
                (in_zone.map(|machine| machine.name.clone()).collect(), format!("{ZONE}={}", layout.zones[0]))
            }
            _ => (homes, format!("{POOL}={RETIRING}")),
        };
        Self { seed, layout, nodes, selector: rng.bool().then_some(selector), scope, stakes, preludes }
    }

    pub fn finishes(&self, app: &App) -> bool {
        self.preludes.iter().any(|prelude| matches!(prelude, Prelude::Finish(name) if *name == app.name))
    }

    /// The same for `preflight` and `kubectl drain`.
    pub fn arguments(&self) -> Vec<&str> {
        match &self.selector {
            Some(selector) => vec!["-l", selector],
            None => self.nodes.iter().map(String::as_str).collect(),
        }
    }
}

/// Each hazard has the number of workloads that it is meant to cost, or `?`.
impl fmt::Display for Drain {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let scope = match self.scope {
            Scope::OneNode => "a node",
            Scope::SeveralNodes => "nodes",
            Scope::LastNodeOfZone => "a zone's last node",
            Scope::WholeZone => "a zone",
        };
        let losses = |stake: &Stake| stake.losses.map_or("?".into(), |losses| losses.to_string());
        let stakes: Vec<_> = self.stakes.iter().map(|it| format!("{} {}", it.hazard.name, losses(it))).collect();
        write!(formatter, "seed {:<6} {:<99}", self.seed, format!("drain {scope}: {}", stakes.join(", ")))
    }
}

fn add_retiring_nodes(layout: &mut Layout, scope: Scope, rng: &mut Rng) -> Vec<String> {
    let (first, second) = (layout.zones[0].clone(), layout.zones[1].clone());
    let zones = match scope {
        Scope::OneNode => vec![first.as_str()],
        Scope::SeveralNodes => [&first, &first, &second][..rng.usize(2..=3)].iter().map(|it| it.as_str()).collect(),
        Scope::LastNodeOfZone => vec![OUTPOST],
        Scope::WholeZone => vec![first.as_str(); rng.usize(1..=2)],
    };
    zones.into_iter().map(|zone| layout.add_machine(zone, RETIRING)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_hazard_is_drawn_in_a_form_that_costs_nothing() {
        let stakes: Vec<_> = (0..300).flat_map(|seed| Drain::draw(seed).stakes).collect();
        let avoided = stakes.iter().filter(|stake| stake.losses.is_none_or(|losses| losses == 0));
        assert_eq!(avoided.map(|stake| stake.hazard.name).collect::<BTreeSet<_>>().len(), hazards::all().count());
    }

    #[test]
    fn no_two_workloads_have_one_name() {
        for drain in (0..300).map(Drain::draw) {
            let names: BTreeSet<_> = drain.layout.apps.iter().map(|app| &app.name).collect();
            assert_eq!(names.len(), drain.layout.apps.len(), "{drain}");
        }
    }
}
