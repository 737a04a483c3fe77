//! What a repair must not take away.

use std::collections::BTreeSet;

use e2e::Object;
use e2e::played::World;

use crate::stage::serves;

pub struct Baseline {
    workloads_up: BTreeSet<String>,
    volumes: BTreeSet<String>,
}

impl Baseline {
    pub fn of(world: &World) -> Self {
        let serving = world.all("Pod").filter(|pod| serves(world, pod));
        Self {
            workloads_up: serving.map(|pod| pod.text("/metadata/labels/app").into()).collect(),
            volumes: world.all("PersistentVolume").filter(|it| !it.is_deleting()).map(|it| it.name().into()).collect(),
        }
    }

    pub fn losses(&self, world: &World) -> Vec<String> {
        let now = Self::of(world);
        let down = self.workloads_up.difference(&now.workloads_up);
        let deleted = self.volumes.difference(&now.volumes);
        (down.map(|app| format!("{app} was up before the repair, and is down after it")))
            .chain(deleted.map(|volume| format!("the repair deleted PV {volume}")))
            .collect()
    }
}
