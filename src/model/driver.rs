//! A CSI driver's Leases, rights and registrations.

use super::{Key, Name};
use crate::{time::Time, wire};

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
    pub fs_group_policy: Name,
}

impl CsiDriver {
    pub fn new(key: &Key, driver: &wire::CsiDriver) -> Self {
        let wire::CsiDriverSpec { attach_required, fs_group_policy } = &driver.spec;
        Self {
            name: key.name.clone(),
            attach_required: *attach_required != Some(false),
            fs_group_policy: fs_group_policy.name(),
        }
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
