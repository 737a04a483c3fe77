//! Elects each driver's leaders from the Pods that are well, renews their Leases, and lets only them work.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use anyhow::Result;
use e2e::played::World;
use e2e::{Cluster, Object};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::provisioner::Provisioner;
use super::resizer::Resizer;
use super::{Driver, Installation, NAMESPACE, Snapshotter};

pub(super) const RENEWAL: Duration = Duration::from_secs(4);
/// How far a Lease is set back when its last leader dies, to spare the wait until it lapses.
pub(super) const LAPSE: SignedDuration = SignedDuration::from_mins(10);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sidecar {
    Attacher,
    Provisioner,
    Resizer,
    Snapshotter,
}

impl Sidecar {
    pub const ALL: [Self; 4] = [Self::Attacher, Self::Provisioner, Self::Resizer, Self::Snapshotter];

    pub fn container(self) -> &'static str {
        match self {
            Self::Attacher => "csi-attacher",
            Self::Provisioner => "csi-provisioner",
            Self::Resizer => "csi-resizer",
            Self::Snapshotter => "csi-snapshotter",
        }
    }
}

#[derive(Clone)]
struct Leader {
    pod: String,
    host: String,
    renewed: Instant,
}

pub struct Sidecars<'a> {
    cluster: &'a Cluster,
    installations: &'a [Installation],
    leaders: RefCell<BTreeMap<(&'static str, Sidecar), Leader>>,
    pub provisioner: Provisioner<'a>,
    pub resizer: Resizer<'a>,
    pub snapshotter: Snapshotter<'a>,
}

impl<'a> Sidecars<'a> {
    /// A volume whose claim has selected no node is made in `default_zone`.
    pub fn new(cluster: &'a Cluster, installations: &'a [Installation], default_zone: &'a str) -> Self {
        let provisioner = Provisioner::new(&cluster.api, default_zone);
        let (resizer, snapshotter) = (Resizer::new(&cluster.api), Snapshotter::new(&cluster.api));
        Self { cluster, installations, leaders: RefCell::default(), provisioner, resizer, snapshotter }
    }

    /// The name of the Pod that does this job now.
    pub fn leader(&self, driver: &Driver, sidecar: Sidecar) -> Option<String> {
        self.leaders.borrow().get(&(driver.name, sidecar)).map(|leader| leader.pod.clone())
    }

    /// Each round starts afresh from what is seen, so a write that fails is simply made again.
    pub async fn play(&self) -> Infallible {
        loop {
            let world = self.cluster.played.seen();
            for installation in self.installations {
                let _ = self.round(&world, installation).await;
            }
            let _ = self.resizer.round_of_kubelets(&world).await;
            let _ = self.snapshotter.elect(&world).await;
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    async fn round(&self, world: &World, installation: &Installation) -> Result<()> {
        let driver = installation.driver;
        if driver.attaches {
            let leader = self.elect(world, installation, Sidecar::Attacher).await?;
            self.cluster.played.pause_attacher(driver.name, leader.is_none());
        }
        self.elect(world, installation, Sidecar::Snapshotter).await?;
        if self.elect(world, installation, Sidecar::Resizer).await?.is_some() {
            self.resizer.round(world, driver).await?;
        }
        match self.elect(world, installation, Sidecar::Provisioner).await? {
            Some(leader) => self.provisioner.round(world, driver, &leader.host).await,
            None => Ok(()),
        }
    }

    async fn elect(&self, world: &World, installation: &Installation, sidecar: Sidecar) -> Result<Option<Leader>> {
        let driver = installation.driver;
        let key = (driver.name, sidecar);
        let former = self.leaders.borrow().get(&key).cloned();
        let is_former = |pod: &Value| former.as_ref().is_some_and(|former| former.pod == pod.name());
        let able = world.all("Pod").filter(|pod| can_work(world, pod, driver, sidecar));
        let Some(pod) = able.max_by_key(|pod| (is_former(pod), pod.text("/spec/nodeName"))) else {
            if let Some(former) = former {
                self.write_lease(installation, sidecar, &former.host, Timestamp::now() - LAPSE).await?;
                self.leaders.borrow_mut().remove(&key);
            }
            return Ok(None);
        };
        if is_former(pod) && former.as_ref().is_some_and(|former| former.renewed.elapsed() < RENEWAL) {
            return Ok(former);
        }
        let host = if driver.host_network { pod.text("/spec/nodeName") } else { pod.name() };
        self.write_lease(installation, sidecar, host, Timestamp::now()).await?;
        let leader = Leader { pod: pod.name().into(), host: host.into(), renewed: Instant::now() };
        self.leaders.borrow_mut().insert(key, leader.clone());
        Ok(Some(leader))
    }

    async fn write_lease(&self, owner: &Installation, sidecar: Sidecar, host: &str, renewed: Timestamp) -> Result<()> {
        let Some(seconds) = owner.driver.lease_seconds else { return Ok(()) };
        let plain = |text: &str| text.replace('.', "-");
        let driver = plain(owner.driver.name);
        let (name, holder) = match sidecar {
            Sidecar::Attacher => (format!("external-attacher-leader-{driver}"), plain(host)),
            Sidecar::Provisioner if owner.has_old_provisioner => {
                (driver.clone(), format!("1790000000000-4821-{driver}"))
            }
            Sidecar::Provisioner => (driver, plain(host)),
            Sidecar::Resizer => (format!("external-resizer-{driver}"), plain(host)),
            Sidecar::Snapshotter => (format!("external-snapshotter-leader-{driver}"), plain(host)),
        };
        self.cluster.api.apply(lease(&name, &holder, seconds, renewed)).await.map(drop)
    }
}

pub(super) fn lease(name: &str, holder: &str, seconds: u32, renewed: Timestamp) -> Value {
    let spec = json!({"holderIdentity": holder, "leaseDurationSeconds": seconds, "renewTime": format!("{renewed:.6}")});
    json!({"kind": "Lease", "metadata": {"name": name, "namespace": NAMESPACE}, "spec": spec})
}

/// A call needs the sidecar and the driver's container, on a node that lives.
fn can_work(world: &World, pod: &Value, driver: &Driver, sidecar: Sidecar) -> bool {
    let runs = |name: &str| {
        let statuses = pod.items("/status/containerStatuses");
        statuses.iter().any(|status| status["name"] == name && status["state"]["running"].is_object())
    };
    pod["metadata"]["labels"]["app"] == driver.controller
        && runs(sidecar.container())
        && runs(driver.container)
        && world.get("Node", "", pod.text("/spec/nodeName")).is_some_and(Object::is_ready)
}
