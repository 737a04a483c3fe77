//! The cluster before any fault.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use e2e::merged;
use e2e::played::Node;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{App, GENERAL, POOL, Volume, ZONE};
use crate::drivers::{Driver, Installation, SnapshotApi};

pub const NAMESPACES: [&str; 3] = ["shop", "bank", "mail"];

pub struct Layout {
    pub namespaces: Vec<&'static str>,
    pub zones: Vec<String>,
    pub machines: Vec<Machine>,
    /// The first has disks, and the default class.
    pub installations: Vec<Installation>,
    /// Bound before any workload starts.
    pub volumes: Vec<Volume>,
    /// Created as they are.
    pub objects: Vec<Value>,
    /// Ready before the faults, and after them.
    pub apps: Vec<App>,
    /// Never ready, though no volume is to blame.
    pub ailing_apps: Vec<App>,
    pub crashes: Vec<Crash>,
    /// Done once the workloads run, before anything crashes.
    pub chores: Vec<Chore>,
    pub snapshot_api: SnapshotApi,
    pub has_snapshot_controller: bool,
    /// Workloads that look like storage trouble and have no part in any. No diagnosis may name them.
    pub decoys: Vec<&'static str>,
    has_dotted_names: bool,
}

#[derive(Default)]
pub struct Machine {
    pub name: String,
    pub zone: String,
    pub pool: String,
    /// By driver.
    pub attach_limits: BTreeMap<&'static str, u32>,
    pub labels: BTreeMap<String, String>,
    pub taints: Vec<Value>,
}

/// Everyday work that goes well.
pub enum Chore {
    /// With no Pod, only the disk grows.
    Grow {
        volume: Volume,
        has_pod: bool,
    },
    Snapshot {
        volume: Volume,
        is_slow: bool,
    },
    /// Creates a StatefulSet whose Pod a CPU quota refuses.
    ExceedCpuQuota(App),
}

/// Containers that crash-loop from the start.
pub struct Crash {
    pub app: &'static str,
    pub containers: Vec<&'static str>,
    /// Only in the Pods that do not lead this driver.
    pub standbys_of: Option<&'static Driver>,
    /// Their termination message.
    pub message: Option<&'static str>,
}

impl Crash {
    pub fn new(app: &'static str, containers: &[&'static str]) -> Self {
        Self { app, containers: containers.into(), standbys_of: None, message: None }
    }
}

impl Layout {
    /// Has a general node in each zone, for the drivers' controllers and the healthy workloads.
    pub fn draw(drivers: &[&'static Driver], zones: usize, rng: &mut Rng) -> Self {
        let mut layout = Self {
            namespaces: NAMESPACES.into(),
            zones: ["a", "b", "c"].iter().take(zones).map(|letter| format!("eu-west-1{letter}")).collect(),
            machines: Vec::new(),
            installations: drivers.iter().map(|driver| Installation::draw(driver, rng)).collect(),
            volumes: Vec::new(),
            objects: Vec::new(),
            apps: Vec::new(),
            ailing_apps: Vec::new(),
            crashes: Vec::new(),
            chores: Vec::new(),
            snapshot_api: SnapshotApi::Absent,
            has_snapshot_controller: false,
            decoys: Vec::new(),
            has_dotted_names: rng.bool(),
        };
        for zone in layout.zones.clone() {
            layout.add_machine(&zone, GENERAL);
        }
        let default = layout.installations[0].class("standard", "WaitForFirstConsumer");
        layout.objects.push(as_default_class(default));
        layout
    }

    /// Returns its name. No name is part of another, so that a text can be searched for it.
    pub fn add_machine(&mut self, zone: &str, pool: &str) -> String {
        let number = self.machines.len() + 10;
        let name = match self.has_dotted_names {
            true => format!("ip-10-0-1-{number}.eu-west-1.compute.internal"),
            false => format!("worker-{number}"),
        };
        self.machines.push(Machine { name: name.clone(), zone: zone.into(), pool: pool.into(), ..Machine::default() });
        name
    }

    /// The CRDs, the cluster's controller, and a class for each driver.
    pub fn install_snapshots(&mut self, rng: &mut Rng) {
        if self.snapshot_api == SnapshotApi::Absent {
            self.snapshot_api = if rng.u8(..4) == 0 { SnapshotApi::AddedLater } else { SnapshotApi::Present };
            self.has_snapshot_controller = true;
            self.objects.extend(self.installations.iter().map(|it| it.snapshot_class(it.driver.class)));
        }
    }

    pub fn machine_mut(&mut self, name: &str) -> impl Iterator<Item = &mut Machine> {
        self.machines.iter_mut().filter(move |machine| machine.name == name)
    }

    pub fn installation_mut(&mut self, driver: &Driver) -> impl Iterator<Item = &mut Installation> {
        self.installations.iter_mut().filter(|installation| installation.driver.name == driver.name)
    }

    pub fn installation(&self, driver: &Driver) -> Result<&Installation> {
        let found = self.installations.iter().find(|installation| installation.driver.name == driver.name);
        found.with_context(|| format!("the plan uses {} but does not install it", driver.name))
    }

    pub fn share_driver(&self) -> Option<&'static Driver> {
        self.installations.iter().map(|installation| installation.driver).find(|driver| !driver.attaches)
    }

    pub fn node(&self, machine: &Machine) -> Node {
        let node = Node::new(&machine.name).label(ZONE, &machine.zone).label(POOL, &machine.pool);
        let node = node.with(json!({"metadata": {"labels": machine.labels}, "spec": {"taints": machine.taints}}));
        let registered = self.installations.iter().filter(|it| !it.nodes_without_plugin.contains(&machine.name));
        registered.fold(node, |node, Installation { driver, .. }| {
            let usual_limit = driver.attaches.then_some(25);
            node.driver(driver.name, machine.attach_limits.get(driver.name).copied().or(usual_limit))
        })
    }
}

pub fn as_default_class(class: Value) -> Value {
    merged(class, json!({"metadata": {"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}}))
}
