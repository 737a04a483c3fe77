//! What backs a volume, with in-tree types translated to the CSI drivers that serve them now.

use super::Name;
use crate::wire::{self, VolumeSource};

const AWS_EBS: &str = "ebs.csi.aws.com";
const GCE_PD: &str = "pd.csi.storage.gke.io";
const AZURE_FILE: &str = "file.csi.azure.com";

/// A volume's identity. Two PVs, or a PV and an inline volume, can name the same one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk {
    pub driver: Name,
    pub handle: Name,
}

impl Disk {
    fn new(driver: &str, handle: &str) -> Self {
        Self { driver: Name::new(driver), handle: Name::new(handle) }
    }

    /// Migration rewrites the prefix of AWS and GCE handles, so only their last part identifies the disk.
    pub fn migrated(driver: &str, handle: &str) -> Self {
        let rewritten = driver == AWS_EBS || driver == GCE_PD;
        Self::new(driver, if rewritten { handle.rsplit('/').next().unwrap_or(handle) } else { handle })
    }

    /// From a Node's `kubernetes.io/csi/<driver>^<handle>`.
    pub fn from_unique_name(name: &str) -> Option<Self> {
        let (driver, handle) = name.strip_prefix("kubernetes.io/csi/")?.split_once('^')?;
        Some(Self::new(driver, handle))
    }

    /// Whether a Node's list has this disk, under its own handle or a migrated one.
    pub fn is_among(&self, listed: &[Self]) -> bool {
        let is_migrated = |other: &Self| other.handle.strip_suffix(&*self.handle).is_some_and(|at| at.ends_with('/'));
        listed.iter().any(|other| other.driver == self.driver && (other.handle == self.handle || is_migrated(other)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Claim(Name),
    /// A generic ephemeral volume, with the name that its claim must have.
    Ephemeral(Name),
    /// A CSI volume that may need attaching.
    Disk(Disk),
    /// An inline disk that several nodes may attach at once.
    SharedDisk(Disk),
    /// A CSI volume that is never attached, with its driver.
    Csi(Name),
    Nfs(Name),
    Iscsi,
    /// In-tree Fibre Channel or RBD. Like iSCSI, it is kept to one node without a VolumeAttachment.
    Block,
    Local(Name),
    HostPath(Name),
    ConfigMap(Name),
    Secret(Name),
    Projected,
    Other,
}

/// The in-tree disk of a Pod's volume or of a PV, which have the same fields for them.
macro_rules! in_tree_disk {
    ($volume:expr) => {{
        let disk = |source: &Option<Box<VolumeSource>>, driver| {
            let source = source.as_ref()?;
            let handle = source.volume_id.or(&source.pd_name).or(&source.volume_path).or(&source.disk_uri);
            Some(Disk::migrated(driver, handle))
        };
        disk(&$volume.aws_elastic_block_store, AWS_EBS)
            .or_else(|| disk(&$volume.gce_persistent_disk, GCE_PD))
            .or_else(|| disk(&$volume.cinder, "cinder.csi.openstack.org"))
            .or_else(|| disk(&$volume.vsphere_volume, "csi.vsphere.vmware.com"))
            .or_else(|| disk(&$volume.portworx_volume, "pxd.portworx.com"))
            .or_else(|| disk(&$volume.azure_disk, "disk.csi.azure.com"))
    }};
}

impl Source {
    pub fn of_pod_volume(pod: &str, volume: &wire::Volume) -> Self {
        let shared = volume.gce_persistent_disk.as_ref().is_some_and(|disk| disk.read_only);
        (volume.persistent_volume_claim.as_ref().map(|claim| Self::Claim(claim.claim_name.name())))
            .or_else(|| {
                volume.ephemeral.as_ref().map(|_| Self::Ephemeral(Name::new(&format!("{pod}-{}", &*volume.name))))
            })
            .or_else(|| volume.config_map.as_ref().map(|map| Self::ConfigMap(map.name.name())))
            .or_else(|| volume.secret.as_ref().map(|secret| Self::Secret(secret.secret_name.name())))
            .or_else(|| volume.projected.as_ref().map(|_| Self::Projected))
            .or_else(|| volume.host_path.as_ref().map(|host| Self::HostPath(host.path.name())))
            .or_else(|| volume.csi.as_ref().map(|csi| Self::Csi(csi.driver.name())))
            .or_else(|| volume.nfs.as_ref().map(|nfs| Self::Nfs(nfs.server.name())))
            .or_else(|| volume.iscsi.as_ref().map(|_| Self::Iscsi))
            .or_else(|| volume.azure_file.as_ref().map(|_| Self::Csi(Name::new(AZURE_FILE))))
            .or_else(|| in_tree_disk!(volume).map(if shared { Self::SharedDisk } else { Self::Disk }))
            .unwrap_or(Self::Other)
    }

    pub fn of_persistent_volume(spec: &wire::PersistentVolumeSpec) -> Self {
        (spec.csi.as_ref().map(|csi| Self::Disk(Disk::new(&csi.driver, &csi.volume_handle))))
            .or_else(|| spec.nfs.as_ref().map(|nfs| Self::Nfs(nfs.server.name())))
            .or_else(|| spec.iscsi.as_ref().map(|_| Self::Iscsi))
            .or_else(|| spec.fc.as_ref().or(spec.rbd.as_ref()).map(|_| Self::Block))
            .or_else(|| spec.local.as_ref().map(|local| Self::Local(local.path.name())))
            .or_else(|| spec.host_path.as_ref().map(|host| Self::HostPath(host.path.name())))
            .or_else(|| spec.azure_file.as_ref().map(|_| Self::Csi(Name::new(AZURE_FILE))))
            .or_else(|| in_tree_disk!(spec).map(Self::Disk))
            .unwrap_or(Self::Other)
    }

    /// Whether a Pod can keep this volume from another, without interning anything to find out.
    pub fn can_be_held(volume: &wire::Volume) -> bool {
        volume.persistent_volume_claim.is_some() || volume.ephemeral.is_some() || in_tree_disk!(volume).is_some()
    }

    pub fn claim(&self) -> Option<&Name> {
        match self {
            Self::Claim(name) | Self::Ephemeral(name) => Some(name),
            _ => None,
        }
    }

    pub fn disk(&self) -> Option<&Disk> {
        match self {
            Self::Disk(disk) | Self::SharedDisk(disk) => Some(disk),
            _ => None,
        }
    }

    /// Mounted by a driver or over the network, so that a mount or unmount can hang.
    pub fn is_storage(&self) -> bool {
        self.claim().is_some()
            || self.disk().is_some()
            || matches!(self, Self::Csi(_) | Self::Nfs(_) | Self::Iscsi | Self::Block)
    }
}
