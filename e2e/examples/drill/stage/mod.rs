//! What a fault can do to its victim, and wait for.

mod actions;
mod waits;

use anyhow::Result;
use e2e::Cluster;

pub use actions::{cordon, crash, grow, leave_message};
pub use waits::{pods_of, serves, until, until_event};

use crate::drivers::Sidecars;
use crate::faults::Blocks;
use crate::plan::{Hit, Layout, Victim, Volume};

/// One fault's view of the running world.
pub struct Stage<'a> {
    pub cluster: &'a Cluster,
    pub sidecars: &'a Sidecars<'a>,
    pub layout: &'a Layout,
    pub victim: &'a Victim,
    pub hit: &'a Hit,
}

impl Stage<'_> {
    pub fn volume(&self) -> &Volume {
        &self.hit.volume
    }
}

/// Strikes a victim with its faults, and waits until they show.
pub async fn block(cluster: &Cluster, sidecars: &Sidecars<'_>, layout: &Layout, victim: &Victim) -> Result<()> {
    let stage = |hit| Stage { cluster, sidecars, layout, victim, hit };
    for hit in victim.hits.iter().rev() {
        (hit.fault.strike)(&stage(hit)).await?;
    }
    if victim.at_home().is_none() {
        cluster.api.create(victim.app.manifest()).await?;
    }
    for hit in victim.showing() {
        // Where its node dies, a Pod may get no replacement.
        if !victim.home_dies && matches!(hit.fault.blocks, Blocks::Pod | Blocks::Restore) {
            stage(hit).until_pod_waits().await?;
        }
        (hit.fault.settle)(&stage(hit)).await?;
    }
    Ok(())
}
