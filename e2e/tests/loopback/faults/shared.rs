//! A cluster with one controller for every namespace, and a lab that no scenario touches.

use std::ops::Deref;

use anyhow::Result;
use e2e::Cluster;
use e2e::controller::ALL_ACTIONS;

use super::lab::{Lab, Settled};
use super::replica::Replica;
use crate::support::installed;

pub const BYSTANDER: &str = "bystander";

pub struct Shared {
    pub replica: Replica,
    pub cluster: Cluster,
    pub bystander: Settled,
}

impl Shared {
    pub async fn start() -> Result<Self> {
        let cluster = installed(ALL_ACTIONS).await?;
        let replica = Replica::start(&cluster, &[]).await?;
        let bystander = Lab::diagnosed(&cluster, BYSTANDER).await?.settled.take();
        Ok(Self { replica, cluster, bystander })
    }
}

impl Deref for Shared {
    type Target = Cluster;

    fn deref(&self) -> &Cluster {
        &self.cluster
    }
}
