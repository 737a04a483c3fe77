//! Lopsided clusters: each has very many of one thing. Ten times as many should cost about ten times as much.

mod app;
mod errors;
mod holders;
mod placement;
mod sketch;

use anyhow::Result;

pub use sketch::Sketch;

type Build = fn(&mut Sketch, usize) -> Result<()>;

pub struct Shape {
    pub name: &'static str,
    build: Build,
    /// The causes that are right for its diagnoses.
    pub causes: &'static [&'static str],
    /// How many it should get, at a size.
    pub diagnoses: fn(usize) -> usize,
}

impl Shape {
    const fn new(name: &'static str, build: Build, causes: &'static [&'static str]) -> Self {
        Self { name, build, causes, diagnoses: |size| size }
    }

    pub fn sketch(&self, size: usize) -> Result<Sketch> {
        let mut sketch = Sketch::furnished()?;
        (self.build)(&mut sketch, size)?;
        Ok(sketch)
    }
}

pub const OUTAGE: Shape = Shape::new("outage", errors::outage, &["ProviderThrottled", "ShareUnreachable"]);

pub const ALL: [Shape; 16] = [
    Shape { diagnoses: |_| 0, ..Shape::new("healthy", holders::healthy, &[]) },
    Shape::new("one-claim", holders::one_claim, &["VolumeHeldByOtherPod"]),
    Shape::new("one-deployment", holders::one_deployment, &["VolumeHeldByOtherPod"]),
    Shape::new("deadlocks", holders::deadlocks, &["RollingUpdateDeadlock"]),
    Shape::new("unbound-claims", placement::unbound_claims, &["NoMatchingVolume"]),
    Shape::new("local-volumes", placement::local_volumes, &["TopologyConflict"]),
    Shape::new("local-pool", placement::local_pool, &["TopologyConflict", "NoMatchingVolume"]),
    Shape::new("wrong-zone", placement::wrong_zone, &["TopologyConflict"]),
    Shape { diagnoses: |size| 2 * size, ..Shape::new("deleted-node", holders::deleted_node, &["OrphanedAttachment"]) },
    Shape::new("dead-zone", holders::dead_zone, &["VolumeHeldByUnreachableNode"]),
    Shape::new("shared-volume", errors::shared_volume, &["ProviderThrottled"]),
    Shape::new("one-configmap", errors::one_configmap, &["ConfigMapNotFound"]),
    Shape { diagnoses: |_| 1, ..Shape::new("noisy-pod", errors::noisy_pod, &["ProviderThrottled"]) },
    Shape::new("node-plugins", errors::node_plugins, &["DriverNotOnNode"]),
    Shape::new("evicted-attachers", errors::evicted_attachers, &["AttacherNotResponding"]),
    OUTAGE,
];
