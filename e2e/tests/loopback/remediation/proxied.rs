//! A cluster whose one controller may take every action, behind a proxy.

use std::ops::Deref;

use anyhow::Result;
use e2e::controller::ALL_ACTIONS;
use e2e::proxy::{Proxy, Seen, Verdict};
use e2e::{Cluster, Controller};

use crate::support::installed;

pub struct Proxied {
    pub controller: Controller,
    pub proxy: Proxy,
    pub cluster: Cluster,
}

impl Proxied {
    pub async fn start(rule: impl FnMut(&Seen) -> Verdict + Send + 'static) -> Result<Self> {
        let cluster = installed(ALL_ACTIONS).await?;
        let proxy = Proxy::start(&cluster).await?;
        proxy.set_rule(rule);
        Ok(Self { controller: Controller::start_via(&cluster, proxy.url(), &[]).await?, proxy, cluster })
    }
}

impl Deref for Proxied {
    type Target = Cluster;

    fn deref(&self) -> &Cluster {
        &self.cluster
    }
}
