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

codes! {
    /// Why a volume is stuck. Two situations have different codes when they need different fixes.
    Cause {
        RollingUpdateDeadlock,
        VolumeHeldByOtherPod,
        VolumeHeldByUnreachableNode,
        OrphanedAttachment,
        DetachStuck,
        UnmountStuck,
        DeletionBlocked,
        ClaimNotFound,
        ClaimTerminating,
        VolumeLost,
        StorageClassNotFound,
        NoMatchingVolume,
        DataSourceNotReady,
        TopologyConflict,
        AttachLimitReached,
        ProvisionerNotResponding,
        AttacherNotResponding,
        DriverForbidden,
        DriverNotOnNode,
        DriverMisconfigured,
        ProviderUnauthorized,
        ProviderUnreachable,
        ProviderThrottled,
        QuotaExceeded,
        CapacityExhausted,
        DiskNotFound,
        DiskNotReady,
        DiskAttachedElsewhere,
        InstanceNotFound,
        InstanceBusy,
        InvalidVolumeConfig,
        OperationTimedOut,
        DeviceNotFound,
        DeviceBusy,
        StaleMount,
        FormatFailed,
        FilesystemCorrupt,
        FilesystemFull,
        ResizeFailed,
        MountHelperMissing,
        ShareUnreachable,
        ShareAccessDenied,
        OwnershipNotApplied,
        ConfigMapNotFound,
        SecretNotFound,
        KeyNotFound,
        TokenRequestFailed,
        KubeletLookupFailed,
        HostPathInvalid,
        SubPathInvalid,
        Unknown,
    }
}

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
