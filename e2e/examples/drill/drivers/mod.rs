//! CSI drivers, deployed as their makers deploy them, with sidecars that work only while their Pod does.

mod catalog;
mod manifests;
mod provisioner;
mod sidecars;

pub use catalog::{DISK_DRIVERS, Driver, NFS, SHARE_DRIVERS};
pub use manifests::{Installation, NAMESPACE};
pub use sidecars::{Sidecar, Sidecars};
