//! A working driver reports an error for one disk.

use super::{Fault, Part, Stops};
use crate::drivers::NFS;

pub const THROTTLED: &str = "rpc error: code = Internal desc = could not attach the volume: \
                             429 Too Many Requests: Request limit exceeded";

const DISK: Fault = Fault::new(Part::Disk, Stops::OnNode);
const ATTACH: Fault = Fault { settle: |stage| Box::pin(stage.until_attach_fails()), ..DISK };
const MOUNT: Fault = Fault { settle: |stage| Box::pin(stage.until_mount_fails()), ..DISK };

pub const ALL: &[Fault] = &[
    Fault {
        name: "attach-throttled",
        causes: &["ProviderThrottled"],
        strike: |stage| Box::pin(stage.fail_attach(THROTTLED)),
        ..ATTACH
    },
    Fault {
        name: "attach-unauthorized",
        causes: &["ProviderUnauthorized"],
        strike: |stage| {
            Box::pin(stage.fail_attach(
                "rpc error: code = Internal desc = could not attach the volume: \
                 401 Unauthorized: the request has invalid authentication credentials",
            ))
        },
        ..ATTACH
    },
    Fault {
        name: "attach-disk-not-found",
        causes: &["DiskNotFound"],
        strike: |stage| Box::pin(stage.fail_attach("rpc error: code = NotFound desc = volume not found")),
        ..ATTACH
    },
    Fault {
        name: "mount-corrupt-filesystem",
        causes: &["FilesystemCorrupt"],
        strike: |stage| {
            Box::pin(stage.fail_mount(
                "rpc error: code = Internal desc = 'fsck' found errors on device /dev/sdc but could not correct them: \
                 /dev/sdc: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.",
            ))
        },
        ..MOUNT
    },
    Fault {
        name: "mount-device-not-found",
        causes: &["DeviceNotFound"],
        strike: |stage| {
            Box::pin(stage.fail_mount(
                "rpc error: code = Internal desc = mount failed: exit status 32: \
                 mount: /var/lib/kubelet/plugins/globalmount: special device /dev/sdc does not exist.",
            ))
        },
        ..MOUNT
    },
    Fault {
        name: "mount-share-denied",
        causes: &["ShareAccessDenied"],
        suits: |driver| driver.name == NFS.name,
        strike: |stage| {
            Box::pin(stage.fail_mount(
                "rpc error: code = Internal desc = mount failed: exit status 32: \
                 mount.nfs: access denied by server while mounting files.example:/exports/data",
            ))
        },
        ..MOUNT
    },
];
