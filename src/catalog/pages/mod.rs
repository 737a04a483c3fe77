//! The text of the manual, one page for each cause.

mod claims;
mod drivers;
mod holders;
mod node;
mod pod;

use crate::cause::Cause;

/// Line breaks in the text mean nothing: it is wrapped when shown.
pub struct Page {
    pub meaning: &'static str,
    pub shows: &'static str,
    pub waiting: &'static str,
    pub remedy: &'static str,
    pub avoid: &'static str,
}

pub fn page(cause: Cause) -> Page {
    match cause {
        Cause::RollingUpdateDeadlock => holders::ROLLING_UPDATE_DEADLOCK,
        Cause::VolumeHeldByOtherPod => holders::VOLUME_HELD_BY_OTHER_POD,
        Cause::VolumeHeldByUnreachableNode => holders::VOLUME_HELD_BY_UNREACHABLE_NODE,
        Cause::OrphanedAttachment => holders::ORPHANED_ATTACHMENT,
        Cause::DetachStuck => holders::DETACH_STUCK,
        Cause::UnmountStuck => holders::UNMOUNT_STUCK,
        Cause::DeletionBlocked => holders::DELETION_BLOCKED,
        Cause::ClaimNotFound => claims::CLAIM_NOT_FOUND,
        Cause::ClaimTerminating => claims::CLAIM_TERMINATING,
        Cause::VolumeLost => claims::VOLUME_LOST,
        Cause::StorageClassNotFound => claims::STORAGE_CLASS_NOT_FOUND,
        Cause::NoMatchingVolume => claims::NO_MATCHING_VOLUME,
        Cause::DataSourceNotReady => claims::DATA_SOURCE_NOT_READY,
        Cause::TopologyConflict => claims::TOPOLOGY_CONFLICT,
        Cause::AttachLimitReached => claims::ATTACH_LIMIT_REACHED,
        Cause::ProvisionerNotResponding => drivers::PROVISIONER_NOT_RESPONDING,
        Cause::AttacherNotResponding => drivers::ATTACHER_NOT_RESPONDING,
        Cause::DriverForbidden => drivers::DRIVER_FORBIDDEN,
        Cause::DriverNotOnNode => drivers::DRIVER_NOT_ON_NODE,
        Cause::DriverMisconfigured => drivers::DRIVER_MISCONFIGURED,
        Cause::ProviderUnauthorized => drivers::PROVIDER_UNAUTHORIZED,
        Cause::ProviderUnreachable => drivers::PROVIDER_UNREACHABLE,
        Cause::ProviderThrottled => drivers::PROVIDER_THROTTLED,
        Cause::QuotaExceeded => drivers::QUOTA_EXCEEDED,
        Cause::CapacityExhausted => drivers::CAPACITY_EXHAUSTED,
        Cause::DiskNotFound => drivers::DISK_NOT_FOUND,
        Cause::DiskNotReady => drivers::DISK_NOT_READY,
        Cause::DiskAttachedElsewhere => drivers::DISK_ATTACHED_ELSEWHERE,
        Cause::InstanceNotFound => drivers::INSTANCE_NOT_FOUND,
        Cause::InstanceBusy => drivers::INSTANCE_BUSY,
        Cause::InvalidVolumeConfig => drivers::INVALID_VOLUME_CONFIG,
        Cause::OperationTimedOut => drivers::OPERATION_TIMED_OUT,
        Cause::DeviceNotFound => node::DEVICE_NOT_FOUND,
        Cause::DeviceBusy => node::DEVICE_BUSY,
        Cause::StaleMount => node::STALE_MOUNT,
        Cause::FormatFailed => node::FORMAT_FAILED,
        Cause::FilesystemCorrupt => node::FILESYSTEM_CORRUPT,
        Cause::FilesystemFull => node::FILESYSTEM_FULL,
        Cause::ResizeFailed => node::RESIZE_FAILED,
        Cause::MountHelperMissing => node::MOUNT_HELPER_MISSING,
        Cause::ShareUnreachable => node::SHARE_UNREACHABLE,
        Cause::ShareAccessDenied => node::SHARE_ACCESS_DENIED,
        Cause::OwnershipNotApplied => node::OWNERSHIP_NOT_APPLIED,
        Cause::ConfigMapNotFound => pod::CONFIG_MAP_NOT_FOUND,
        Cause::SecretNotFound => pod::SECRET_NOT_FOUND,
        Cause::KeyNotFound => pod::KEY_NOT_FOUND,
        Cause::TokenRequestFailed => pod::TOKEN_REQUEST_FAILED,
        Cause::KubeletLookupFailed => pod::KUBELET_LOOKUP_FAILED,
        Cause::HostPathInvalid => pod::HOST_PATH_INVALID,
        Cause::SubPathInvalid => pod::SUB_PATH_INVALID,
        Cause::Unknown => pod::UNKNOWN,
    }
}
