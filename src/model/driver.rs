//! The parts of a CSI driver: its Pods, their Leases and rights, and its registrations.

use super::{Key, Name};
use crate::{time::Time, wire};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Attacher,
    Provisioner,
    Registrar,
    /// Any other of Kubernetes' sidecars.
    Sidecar,
    /// The vendor's own code.
    Plugin,
}

impl Role {
    fn of(container: &wire::Container) -> Self {
        let has = |words: &[&str]| words.iter().any(|w| container.name.contains(w) || container.image.contains(w));
        if has(&["csi-attacher", "external-attacher"]) {
            Self::Attacher
        } else if has(&["csi-provisioner", "external-provisioner"]) {
            Self::Provisioner
        } else if has(&["driver-registrar", "csi-registrar"]) {
            Self::Registrar
        } else if has(&["resizer", "snapshotter", "liveness", "health-monitor", "rbac-proxy"]) {
            Self::Sidecar
        } else {
            Self::Plugin
        }
    }
}

/// A Pod that runs one of Kubernetes' CSI sidecars.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DriverPod {
    pub account: Name,
    /// Its folder under the kubelet's `plugins`, which most drivers name after themselves.
    pub plugin_folder: Name,
    pub containers: Box<[DriverContainer]>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DriverContainer {
    pub name: Name,
    pub image: Name,
    pub role: Role,
    /// Why it is not running, if it is failing to.
    pub failure: Name,
}

impl DriverPod {
    pub fn new(pod: &wire::Pod) -> Option<Self> {
        // Every sidecar's name or image has one of these, and this test runs for each Pod of the cluster.
        let hinted = |text: &str| ["csi", "external-", "registrar"].iter().any(|hint| text.contains(hint));
        let mut candidates = pod.spec.containers.iter().filter(|c| hinted(&c.name) || hinted(&c.image));
        candidates.find(|c| matches!(Role::of(c), Role::Attacher | Role::Provisioner | Role::Registrar))?;
        let paths = pod.spec.volumes.iter().filter_map(|volume| volume.host_path.as_ref());
        let mut folders = paths.filter_map(|host| host.path.split_once("/plugins/")?.1.split('/').next());
        let account = &pod.spec.service_account_name;
        Some(Self {
            account: Name::new(if account.is_empty() { "default" } else { account }),
            plugin_folder: Name::new(folders.find(|folder| !matches!(*folder, "" | "kubernetes.io")).unwrap_or("")),
            containers: pod.spec.containers.iter().map(|container| DriverContainer::new(pod, container)).collect(),
        })
    }

    pub fn container(&self, role: Role) -> Option<&DriverContainer> {
        self.containers.iter().find(|container| container.role == role)
    }
}

impl DriverContainer {
    fn new(pod: &wire::Pod, container: &wire::Container) -> Self {
        let status = pod.status.container_statuses.iter().find(|status| status.name == container.name);
        // A crash loop and a failing pull each alternate between two states, which must not read as a change.
        let failure = match status.map(|status| (&status.state.waiting, &status.state.terminated)) {
            Some((_, Some(_))) => "CrashLoopBackOff",
            Some((Some(waiting), _)) if waiting.reason == "ErrImagePull" => "ImagePullBackOff",
            Some((Some(waiting), _)) if !matches!(&*waiting.reason, "ContainerCreating" | "PodInitializing") => {
                &waiting.reason
            }
            _ => "",
        };
        let (name, image) = (container.name.name(), container.image.name());
        Self { name, image, role: Role::of(container), failure: Name::new(failure) }
    }
}

#[derive(Debug, PartialEq)]
pub struct Lease {
    pub key: Key,
    pub holder: Name,
    pub renewed: Time,
    pub seconds: u64,
}

impl Lease {
    pub fn new(key: &Key, lease: &wire::Lease) -> Option<Self> {
        (key.namespace != "kube-node-lease").then_some(())?;
        Some(Self {
            key: key.clone(),
            holder: lease.spec.holder_identity.name(),
            renewed: lease.spec.renew_time.time()?,
            seconds: lease.spec.lease_duration_seconds.try_into().unwrap_or(0),
        })
    }
}

/// Whether a service account, which is its key, may patch `volumeattachments/status`.
#[derive(Debug, PartialEq)]
pub struct Review {
    pub allowed: bool,
}

impl Review {
    pub fn new(_: &Key, review: &wire::Review) -> Option<Self> {
        review.own_key().map(|_| Self { allowed: review.status.allowed })
    }
}

impl wire::Review<'_> {
    pub fn own_key(&self) -> Option<Key> {
        let wire::ReviewAttributes { verb, resource, subresource } = &self.spec.resource_attributes;
        (*verb == "patch" && *resource == "volumeattachments" && *subresource == "status").then_some(())?;
        let (namespace, name) = self.spec.user.strip_prefix("system:serviceaccount:")?.split_once(':')?;
        Some(Key::new(&Name::new(namespace), &Name::new(name)))
    }
}

#[derive(Debug, PartialEq)]
pub struct CsiNode {
    pub name: Name,
    /// It goes when its Node goes, so it vouches for the Node.
    pub owned_by_node: bool,
    /// Each registered driver, and how many of its volumes the node can take.
    pub drivers: Box<[(Name, Option<usize>)]>,
}

impl CsiNode {
    pub fn new(key: &Key, node: &wire::CsiNode) -> Self {
        let limit = |driver: &wire::CsiNodeDriver| driver.allocatable.count.and_then(|count| count.try_into().ok());
        Self {
            name: key.name.clone(),
            owned_by_node: !node.metadata.owner_references.is_empty(),
            drivers: node.spec.drivers.iter().map(|driver| (driver.name.name(), limit(driver))).collect(),
        }
    }

    pub fn has(&self, driver: &Name) -> bool {
        self.drivers.iter().any(|(name, _)| name == driver)
    }

    pub fn limit(&self, driver: &Name) -> Option<usize> {
        self.drivers.iter().find(|(name, _)| name == driver)?.1
    }
}

#[derive(Debug, PartialEq)]
pub struct CsiDriver {
    pub name: Name,
    pub attach_required: bool,
}

impl CsiDriver {
    pub fn new(key: &Key, driver: &wire::CsiDriver) -> Self {
        Self { name: key.name.clone(), attach_required: driver.spec.attach_required != Some(false) }
    }
}

/// How the sidecars turn a driver's name into that of a finalizer or Lease.
pub fn sanitize(name: &str) -> String {
    let mut clean: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
    if clean.ends_with('-') {
        clean.push('X');
    }
    clean
}

pub fn attacher_finalizer(driver: &str) -> String {
    format!("external-attacher/{}", sanitize(driver))
}
