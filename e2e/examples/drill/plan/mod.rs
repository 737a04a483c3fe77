//! What a seed stands for. Drawing a plan needs no cluster, and the same seed gives the same plan.

mod app;
mod chores;
mod layout;
mod noise;
mod victim;
mod volume;

use std::fmt;

use fastrand::Rng;

pub use app::{App, Kind, Place};
pub use layout::{Chore, Crash, Layout, Machine, NAMESPACES, as_default_class};
pub use victim::{Draft, Hit, Victim};
pub use volume::Volume;

use crate::drivers::{DISK_DRIVERS, Driver, SHARE_DRIVERS};
use crate::faults::{self, Blocks, Fault, Heals, Part};

pub const HOSTNAME: &str = "kubernetes.io/hostname";
pub const ZONE: &str = "topology.kubernetes.io/zone";
pub const POOL: &str = e2e::scene::POOL;
pub const GENERAL: &str = "general";

pub struct Plan {
    pub seed: u64,
    pub layout: Layout,
    pub victims: Vec<Victim>,
    pub repair: Repair,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repair {
    /// Run the printed commands.
    Steps,
    /// Let a policy in Auto act.
    Policy,
}

#[derive(Clone, Copy, PartialEq)]
enum Overlap {
    None,
    Pod,
    Volume,
}

impl Plan {
    pub fn draw(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (faults, overlap) = draw_faults(rng);
        let (drivers, struck) = draw_drivers(&faults, overlap, rng);
        let mut layout = Layout::draw(&drivers, rng.usize(2..=3), rng);
        let faults_a_victim = if overlap == Overlap::None { 1 } else { 2 };
        let mut victims: Vec<_> = (struck.chunks(faults_a_victim).zip(["ledger", "orders"]))
            .map(|(faults, name)| Victim::draw(name, faults, overlap == Overlap::Volume, &mut layout, rng))
            .collect();
        victims.push(Victim::draw("wiki", &[draw_life_fault(&drivers, &struck, rng)], false, &mut layout, rng));
        noise::add(&mut layout, &victims, rng);
        chores::add(&mut layout, &victims, rng);
        let tempts_policy = faults.iter().any(|fault| fault.rolls_out || fault.heals == Heals::ByStepsOrPolicy);
        let repair = if rng.u8(..10) < if tempts_policy { 5 } else { 1 } { Repair::Policy } else { Repair::Steps };
        Self { seed, layout, victims, repair }
    }

    pub fn faults(&self) -> impl Iterator<Item = &'static Fault> {
        self.victims.iter().flat_map(|victim| &victim.hits).map(|hit| hit.fault)
    }
}

/// Faults on one Pod are joined by `+`.
impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let of_victim = |victim: &Victim| victim.hits.iter().map(|hit| hit.fault.name).collect::<Vec<_>>().join(" + ");
        let faults = self.victims.iter().map(of_victim).collect::<Vec<_>>().join(", ");
        let repair = if self.repair == Repair::Policy { "policy" } else { "steps" };
        write!(formatter, "seed {:<6} {faults:<92} {repair:<6}", self.seed)
    }
}

/// One of `items`, which must not be empty.
pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

fn draw_faults(rng: &mut Rng) -> (Vec<&'static Fault>, Overlap) {
    let all: Vec<_> = faults::all().filter(|fault| fault.part != Part::Life).collect();
    let (overlap, fits): (_, fn(&Fault, &Fault) -> bool) = match rng.u8(..10) {
        0 | 1 => return (vec![*pick(rng, &all)], Overlap::None),
        2..=4 => (Overlap::None, |_, _| true),
        5..=7 => (Overlap::Pod, Fault::fits_on_pod_with),
        _ => (Overlap::Volume, Fault::fits_on_volume_with),
    };
    loop {
        let mut pair = [*pick(rng, &all), *pick(rng, &all)];
        pair.sort_by_key(|fault| fault.part != Part::Holder);
        if pair[0].name != pair[1].name && fits(pair[0], pair[1]) {
            return (pair.to_vec(), overlap);
        }
    }
}

/// The cluster's drivers, and each fault's. A fault that spreads over its driver reaches the other one only if they
/// are meant to share a volume.
fn draw_drivers(
    faults: &[&'static Fault],
    overlap: Overlap,
    rng: &mut Rng,
) -> (Vec<&'static Driver>, Vec<(&'static Fault, &'static Driver)>) {
    loop {
        let mut drivers: Vec<_> = DISK_DRIVERS.iter().collect();
        rng.shuffle(&mut drivers);
        drivers.truncate(rng.usize(1..=2));
        if drivers.len() == 1 || rng.bool() {
            drivers.push(pick(rng, SHARE_DRIVERS));
        }
        let struck: Vec<_> = faults.iter().map(|&fault| (fault, *pick(rng, &drivers))).collect();
        let reaches_rightly = match struck[..] {
            [(_, first), (_, second)] if overlap == Overlap::Volume => first.name == second.name,
            [(_, first), (_, second)] => first.name != second.name || faults.iter().all(|fault| !fault.spreads),
            _ => true,
        };
        if reaches_rightly && struck.iter().all(|(fault, driver)| (fault.suits)(driver)) {
            return (drivers, struck);
        }
    }
}

/// Its driver is one that the other faults leave working. A refused claim needs none, so one always fits.
fn draw_life_fault(
    drivers: &[&'static Driver],
    struck: &[(&Fault, &Driver)],
    rng: &mut Rng,
) -> (&'static Fault, &'static Driver) {
    let all: Vec<_> = faults::all().filter(|fault| fault.part == Part::Life).collect();
    loop {
        let (fault, driver) = (*pick(rng, &all), *pick(rng, drivers));
        let is_broken = struck.iter().any(|(other, its)| other.spreads && its.name == driver.name);
        if (fault.suits)(driver) && (!is_broken || fault.blocks == Blocks::StatefulSet) {
            return (fault, driver);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_seed_repeats_its_plan() {
        let manifests = |seed| {
            let Plan { layout, victims, .. } = Plan::draw(seed);
            let apps = layout.apps.iter().chain(victims.iter().map(|victim| &victim.app)).map(App::manifest);
            apps.chain(layout.installations.iter().flat_map(|it| it.manifests())).collect::<Vec<_>>()
        };
        assert!((0..20).all(|seed| manifests(seed) == manifests(seed)));
        assert_ne!(manifests(1), manifests(2));
    }

    #[test]
    fn every_fault_has_its_own_name_and_is_drawn() {
        let plans: Vec<_> = (0..1000).map(Plan::draw).collect();
        let drawn: BTreeSet<_> = plans.iter().flat_map(Plan::faults).map(|fault| fault.name).collect();
        assert_eq!(drawn.len(), faults::all().count());
    }

    #[test]
    fn every_victim_has_a_fault_that_shows() {
        for plan in (0..1000).map(Plan::draw) {
            assert!(plan.victims.iter().all(|victim| victim.showing().next().is_some()), "{plan}");
        }
    }
}
