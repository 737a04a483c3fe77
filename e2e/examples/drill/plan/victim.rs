//! The workload that faults block, and how a fault shapes it and the cluster around it.

use fastrand::Rng;

use super::layout::NAMESPACES;
use super::{App, Kind, Layout, Place, Volume, pick};
use crate::drivers::{Driver, Sidecar};
use crate::faults::{Fault, Part};

/// It has nodes of its own, so that a fault of a node blocks nothing else. With a [`Part::Holder`] fault it runs on
/// `home` and is then sent to `away`. Otherwise it is created once the faults are in place, and `away` is its only node;
/// or, if its fault needs a volume in use, it runs there from the start.
pub struct Victim {
    /// With all its volumes, and bound for `away`.
    pub app: App,
    pub zone: String,
    pub home: String,
    pub away: String,
    pub home_dies: bool,
    /// Whether something besides the faults rightly keeps a repair from stopping its Pod.
    pub is_protected: bool,
    /// A holder fault comes first.
    pub hits: Vec<Hit>,
}

/// A fault, on one volume of a victim.
pub struct Hit {
    pub fault: &'static Fault,
    pub volume: Volume,
    /// Whether the volume is bound before the fault strikes.
    pub starts_bound: bool,
    /// A node that the fault has added.
    pub extra_node: String,
    /// What the diagnosis must hold, where this fault shows.
    pub mentions: Vec<String>,
}

/// What [`Fault::shape`] may change.
pub struct Draft<'a> {
    pub layout: &'a mut Layout,
    pub victim: &'a mut Victim,
    pub hit: &'a mut Hit,
    /// Whether the victim has no other fault.
    pub is_alone: bool,
    pub rng: &'a mut Rng,
}

impl Draft<'_> {
    /// Another workload that uses the volume.
    pub fn sharer_at_home(&self, role: &str) -> App {
        let Victim { app, home, .. } = &*self.victim;
        let name = format!("{role}-for-{}", app.name);
        App::new(&app.namespace, &name, &[&self.hit.volume.claim], Place::Node(home.clone()))
    }

    /// Keeps noise from crashing it.
    pub fn need(&mut self, sidecar: Sidecar) {
        self.layout.installation_mut(self.hit.volume.driver).for_each(|installation| installation.needed.push(sidecar));
    }

    pub fn keep_plugin_off_away(self) {
        for installation in self.layout.installation_mut(self.hit.volume.driver) {
            installation.nodes_without_plugin.push(self.victim.away.clone());
        }
    }
}

impl Victim {
    /// Each fault gets a volume of its own, unless `shares_volume`.
    pub fn draw(
        name: &str,
        faults: &[(&'static Fault, &'static Driver)],
        shares_volume: bool,
        layout: &mut Layout,
        rng: &mut Rng,
    ) -> Self {
        let (namespace, zone) = (*pick(rng, &NAMESPACES), pick(rng, &layout.zones).clone());
        let starts_at_home = faults.iter().any(|(fault, _)| fault.part == Part::Holder);
        let home = layout.add_machine(&zone, if starts_at_home { name } else { "spare" });
        let away = layout.add_machine(&zone, name);
        let place = Place::Pool { pool: name.into(), preferred: away.clone() };
        let kind = if starts_at_home { Kind::RollingDeployment } else { *pick(rng, &Kind::ALL) };
        let app = App { kind, ..App::new(namespace, name, &[], place) };
        let mut victim = Self { app, zone, home, away, home_dies: false, is_protected: false, hits: Vec::new() };

        for (&(fault, driver), purpose) in faults.iter().zip(["data", "logs"]) {
            let shared = victim.hits.first().filter(|_| shares_volume).map(|first| first.volume.clone());
            let is_new = shared.is_none();
            let volume =
                shared.unwrap_or_else(|| Volume::new(namespace, &format!("{name}-{purpose}"), driver, &victim.zone));
            let mut hit = Hit { fault, volume, starts_bound: true, extra_node: String::new(), mentions: Vec::new() };
            (fault.shape)(Draft { layout, victim: &mut victim, hit: &mut hit, is_alone: faults.len() == 1, rng });
            if is_new {
                victim.app.claims.extend(victim.app.claim_template.is_none().then(|| hit.volume.claim.clone()));
                layout.volumes.extend(hit.starts_bound.then(|| hit.volume.clone()));
            }
            victim.hits.push(hit);
        }
        victim.add_budget(layout, rng);
        victim
    }

    /// The workload as it runs before the faults, if it does.
    pub fn at_home(&self) -> Option<App> {
        if self.hits.iter().any(|hit| hit.fault.blocks.needs_running_pod()) {
            return Some(self.app.clone());
        }
        let holder = self.hits.iter().find(|hit| hit.fault.part == Part::Holder)?;
        let place = Place::Pool { pool: self.app.name.clone(), preferred: self.home.clone() };
        Some(App { claims: vec![holder.volume.claim.clone()], place, ..self.app.clone() })
    }

    /// The faults that show in the cluster. The others wait behind one that stops the Pod earlier, or on its volume.
    pub fn showing(&self) -> impl Iterator<Item = &Hit> {
        let earliest = self.hits.iter().map(|hit| hit.fault.stops).min();
        let first_on_volume = |hit: &Hit| self.hits.iter().find(|other| other.volume.claim == hit.volume.claim);
        self.hits.iter().filter(move |&hit| {
            Some(hit.fault.stops) == earliest && first_on_volume(hit).is_some_and(|first| std::ptr::eq(first, hit))
        })
    }

    fn add_budget(&mut self, layout: &mut Layout, rng: &mut Rng) {
        match rng.u8(..8) {
            _ if self.app.kind == Kind::Job => {}
            0 => {
                layout.objects.push(self.app.budget("minAvailable"));
                self.is_protected = true;
            }
            1 | 2 => layout.objects.push(self.app.budget("maxUnavailable")),
            _ => {}
        }
    }
}
