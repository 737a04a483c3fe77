//! CSI drivers, deployed as their makers deploy them, with sidecars that work only while their Pod does.

mod catalog;
mod manifests;
mod provisioner;
mod resizer;
mod sidecars;
mod snapshots;

pub use catalog::{DISK_DRIVERS, Driver, NFS, SHARE_DRIVERS};
pub use manifests::{Installation, NAMESPACE};
pub use resizer::{GROWN, Growth};
pub use sidecars::{Sidecar, Sidecars};
pub use snapshots::{Cut, SNAPSHOT_CONTROLLER, SnapshotApi, Snapshotter, snapshot_name};
