//! What a hazard builds with.

use e2e::merged;
use fastrand::Rng;
use serde_json::{Value, json};

use super::prelude::Prelude;
use crate::drivers::{DISK_DRIVERS, Driver, Installation};
use crate::plan::{App, HOSTNAME, Kind, Layout, Machine, NAMESPACES, Place, Volume, pick};

/// One hazard's part of the cluster. Its workloads start on the drained nodes, and a label keeps them to those and
/// its own refuges, so that no hazard changes the outcome of another.
pub struct Site<'a> {
    pub name: &'static str,
    pub layout: &'a mut Layout,
    pub rng: &'a mut Rng,
    /// Whether to bring the hazard about, or narrowly avoid it.
    pub strikes: bool,
    pub namespace: &'static str,
    /// It has disks.
    pub driver: &'static Driver,
    /// A drained node, and the other such nodes in its zone.
    pub home: String,
    pub neighbours: Vec<String>,
    pub home_zone: String,
    /// A zone that keeps its nodes, and where [`Site::disk`] can be attached.
    pub near: String,
    /// One where it cannot.
    pub far: String,
    pub workloads: Vec<String>,
    pub preludes: Vec<Prelude>,
}

impl<'a> Site<'a> {
    pub fn new(
        name: &'static str,
        layout: &'a mut Layout,
        homes: &[String],
        empties_zone: bool,
        strikes: bool,
        rng: &'a mut Rng,
    ) -> Self {
        let home = pick(rng, homes).clone();
        let home_zone: String = layout.machine_mut(&home).map(|machine| machine.zone.clone()).collect();
        let mut neighbours = Vec::new();
        for machine in layout.machines.iter_mut().filter(|machine| homes.contains(&machine.name)) {
            machine.labels.insert(label(name), "yes".into());
            neighbours.extend((machine.zone == home_zone).then(|| machine.name.clone()));
        }
        Self {
            name,
            strikes,
            namespace: pick::<&str>(rng, &NAMESPACES),
            driver: pick(rng, &layout.installations[..2]).driver,
            near: if empties_zone { layout.zones[1].clone() } else { home_zone.clone() },
            far: layout.zones[2].clone(),
            home,
            neighbours,
            home_zone,
            workloads: Vec::new(),
            preludes: Vec::new(),
            layout,
            rng,
        }
    }

    /// For a hazard with one workload at stake.
    pub fn one_loss_if_it_strikes(&self) -> Option<usize> {
        Some(self.strikes.into())
    }

    /// Adds a node in `near` that stays, and that the workloads may use.
    pub fn refuge(&mut self) -> String {
        self.refuge_in(&self.near.clone())
    }

    pub fn refuge_in(&mut self, zone: &str) -> String {
        let node = self.layout.add_machine(zone, "spare");
        let label = label(self.name);
        self.change(&node, |machine| drop(machine.labels.insert(label, "yes".into())));
        node
    }

    pub fn change(&mut self, node: &str, change: impl FnOnce(&mut Machine)) {
        self.layout.machine_mut(node).next().map(change);
    }

    /// Installs a driver that no other hazard uses.
    pub fn own_driver(&mut self) -> &'static Driver {
        let unused: Vec<_> = DISK_DRIVERS.iter().filter(|driver| self.layout.installation(driver).is_err()).collect();
        let driver = *pick(self.rng, &unused);
        self.layout.installations.push(Installation::draw(driver, self.rng));
        driver
    }

    /// It is regional where the drain empties its zone.
    pub fn disk(&self, role: &str) -> Volume {
        let mut volume = Volume::new(self.namespace, &self.named(role), self.driver, &self.home_zone);
        volume.zones.extend((self.near != self.home_zone).then(|| self.near.clone()));
        volume
    }

    pub fn share(&self, role: &str) -> Volume {
        let driver = self.layout.share_driver().unwrap_or(self.driver);
        Volume::new(self.namespace, &self.named(role), driver, &self.home_zone)
    }

    /// A workload of any kind that starts on `home`.
    pub fn app(&mut self, role: &str, claims: &[&str]) -> App {
        // A Job's Pod is replaced only after 10 s.
        let kind = if self.rng.u8(..12) == 0 { Kind::Job } else { *pick(self.rng, &Kind::ALL[..3]) };
        App { kind, ..App::new(self.namespace, &self.named(role), claims, self.place(json!({}))) }
    }

    /// [`Site::app`] with a volume that is its alone, which this adds to the cluster.
    pub fn owner(&mut self, role: &str, mut volume: Volume) -> App {
        let mut app = self.app(role, &[&volume.claim]);
        if volume.driver.attaches && self.rng.u8(..4) == 0 {
            volume.access_mode = "ReadWriteOncePod";
        }
        if app.kind == Kind::StatefulSet {
            volume.claim = format!("state-{}-0", app.name);
            (app.claims, app.claim_template) = (Vec::new(), Some(volume.claim_template()));
        }
        self.layout.volumes.push(volume);
        app
    }

    /// A workload that stays on `node`, and is not at stake.
    pub fn resident(&self, role: &str, node: &str) -> App {
        App::new(self.namespace, &self.named(role), &[], Place::Node(node.into()))
    }

    /// Puts a workload at stake.
    pub fn stake(&mut self, app: App) {
        self.workloads.push(app.name.clone());
        self.layout.apps.push(app);
    }

    /// The usual workload: one with a disk, and `spec` merged into its Pod's.
    pub fn stake_one(&mut self, spec: Value) {
        let app = self.owner("db", self.disk("db"));
        self.stake(App { place: self.place(spec), ..app });
    }

    /// On `home` while that takes Pods, and else on a refuge; with `spec` merged in.
    pub fn place(&self, spec: Value) -> Place {
        let selector = json!({"nodeSelector": {label(self.name): "yes"}});
        Place::Spec(merged(merged(selector, preferring(&[&self.home])), spec))
    }

    fn named(&self, role: &str) -> String {
        format!("{}-{role}", self.name)
    }
}

pub fn label(hazard: &str) -> String {
    format!("example.com/{hazard}")
}

/// Part of a Pod's spec. The first node comes first.
pub fn preferring(nodes: &[&str]) -> Value {
    let term = |(node, weight)| json!({"weight": weight, "preference": term(HOSTNAME, "In", &[node])});
    let terms: Vec<_> = nodes.iter().copied().zip([100, 50]).map(term).collect();
    json!({"affinity": {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": terms}}})
}

/// Part of a Pod's spec. A node must match one of `terms`.
pub fn requiring(terms: &[Value]) -> Value {
    let required = json!({"nodeSelectorTerms": terms});
    json!({"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}})
}

pub fn term(key: &str, operator: &str, values: &[&str]) -> Value {
    json!({"matchExpressions": [{"key": key, "operator": operator, "values": values}]})
}
