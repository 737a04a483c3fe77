//! The closed vocabularies of a diagnosis. All of them are public interface: add a value, never rename one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares an enum whose variant names are also its codes in JSON, metrics and on the command line.
macro_rules! codes {
    ($(#[$meta:meta])* $name:ident { $($variant:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub enum $name { $($variant),+ }

        impl $name {
            #[allow(dead_code, reason = "not every vocabulary is enumerated")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant)),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.code())
            }
        }
    };
}
pub(crate) use codes;

/// Every cause and its file in `causes/`, in the order of the manual. It gives the list to the macro `$then`.
macro_rules! every_cause {
    ($then:ident) => {
        $then! {
            RollingUpdateDeadlock in rolling_update_deadlock,
            VolumeHeldByOtherPod in volume_held_by_other_pod,
            VolumeHeldByUnreachableNode in volume_held_by_unreachable_node,
            OrphanedAttachment in orphaned_attachment,
            DetachStuck in detach_stuck,
            UnmountStuck in unmount_stuck,
            DeletionBlocked in deletion_blocked,
            ClaimNotFound in claim_not_found,
            ClaimNotCreated in claim_not_created,
            ClaimTerminating in claim_terminating,
            VolumeLost in volume_lost,
            StorageClassNotFound in storage_class_not_found,
            NoMatchingVolume in no_matching_volume,
            DataSourceNotReady in data_source_not_ready,
            TopologyConflict in topology_conflict,
            AttachLimitReached in attach_limit_reached,
            ProvisionerNotResponding in provisioner_not_responding,
            AttacherNotResponding in attacher_not_responding,
            DriverForbidden in driver_forbidden,
            DriverNotOnNode in driver_not_on_node,
            DriverCrashed in driver_crashed,
            DriverMisconfigured in driver_misconfigured,
            ProviderUnauthorized in provider_unauthorized,
            ProviderUnreachable in provider_unreachable,
            ProviderThrottled in provider_throttled,
            QuotaExceeded in quota_exceeded,
            CapacityExhausted in capacity_exhausted,
            DiskNotFound in disk_not_found,
            DiskNotReady in disk_not_ready,
            DiskAttachedElsewhere in disk_attached_elsewhere,
            InstanceNotFound in instance_not_found,
            InstanceBusy in instance_busy,
            InvalidVolumeConfig in invalid_volume_config,
            OperationTimedOut in operation_timed_out,
            DeviceNotFound in device_not_found,
            DeviceBusy in device_busy,
            StaleMount in stale_mount,
            FormatFailed in format_failed,
            FilesystemCorrupt in filesystem_corrupt,
            FilesystemFull in filesystem_full,
            FilesystemReadOnly in filesystem_read_only,
            ResizeFailed in resize_failed,
            MountHelperMissing in mount_helper_missing,
            ShareUnreachable in share_unreachable,
            ShareAccessDenied in share_access_denied,
            OwnershipNotApplied in ownership_not_applied,
            ResizerNotResponding in resizer_not_responding,
            ResizeNeedsRestart in resize_needs_restart,
            SnapshotClassNotFound in snapshot_class_not_found,
            SnapshotterNotResponding in snapshotter_not_responding,
            SnapshotFailed in snapshot_failed,
            ConfigMapNotFound in config_map_not_found,
            SecretNotFound in secret_not_found,
            KeyNotFound in key_not_found,
            TokenRequestFailed in token_request_failed,
            KubeletLookupFailed in kubelet_lookup_failed,
            HostPathInvalid in host_path_invalid,
            SubPathInvalid in sub_path_invalid,
            Unknown in unknown,
        }
    };
}
pub(crate) use every_cause;

macro_rules! cause_codes {
    ($($cause:ident in $file:ident,)+) => {
        codes! {
            /// Why a volume is stuck. Two situations have different codes when they need different fixes.
            Cause { $($cause),+ }
        }
    };
}
every_cause!(cause_codes);

codes! {
    /// The step of a volume's life at which it is stuck, earliest first.
    Stage { Claim, Schedule, Attach, Mount, Container, Release }
}

codes! {
    /// How sure the cause is, surest first.
    Confidence { Confirmed, Likely, Possible }
}

codes! {
    /// Whether waiting helps.
    Outlook { NeedsAction, ClearsByItself, Unknown }
}

codes! {
    /// The worst that a step can do.
    Risk { None, Downtime, DataLoss }
}

impl Risk {
    /// What goes before a step's description.
    pub fn mark(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Downtime => "[downtime] ",
            Self::DataLoss => "[can lose data] ",
        }
    }
}
