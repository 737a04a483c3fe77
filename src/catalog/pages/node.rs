//! What goes wrong on the node.

use super::Page;

pub const DEVICE_NOT_FOUND: Page = Page {
    meaning: "The volume is attached, but its block device does not appear on the node.",
    shows: "\"failed to find device path\", a device that \"does not exist\", or a failed iSCSI or NVMe discovery or
        login.",
    waiting: "For a few seconds after an attach; seldom longer.",
    remedy: "Check that the provider has the disk on this machine, then the node's kernel log and udev links. For a
        SAN, check the route to the portal, the initiator's name and its credentials.",
    avoid: "Do not mount or format a device by guessing its name.",
};

pub const DEVICE_BUSY: Page = Page {
    meaning: "The block device is already mounted or held on the node.",
    shows: "\"already mounted or mount point busy\", or \"apparently in use by the system\". Often multipathd has
        claimed the device.",
    waiting: "Only if another Pod's unmount is under way.",
    remedy: "Find the holder with `lsblk` and `multipath -ll`. Exclude the device in multipath.conf unless the driver
        uses multipath, or let the other mount end.",
    avoid: "Do not force mkfs or fsck on a device that is in use.",
};

pub const STALE_MOUNT: Page = Page {
    meaning: "A dead mount is left on the node.",
    shows: "\"stale file handle\" or \"transport endpoint is not connected\", after a FUSE driver restarted or an
        export was recreated.",
    waiting: "No.",
    remedy: "Make sure that the server or plugin is back, then stop all Pods on the node that use the volume so that
        it is mounted afresh. If the mount stays, unmount it by hand or reboot the node.",
    avoid: "Do not run `rm -r` on the mount point. If the mount revives, that deletes the data.",
};

pub const FORMAT_FAILED: Page = Page {
    meaning: "Making the filesystem fails, or the disk holds one of another type.",
    shows: "\"format of disk failed\", mkfs output, or \"it already contains\" another filesystem.",
    waiting: "No.",
    remedy: "Look at what the device holds with `lsblk -f`. Make fsType match it, or fix the mkfs options, the size
        or the tools that the error names.",
    avoid: "Do not wipe or format a disk that may hold data.",
};

pub const FILESYSTEM_CORRUPT: Page = Page {
    meaning: "The filesystem is damaged, or cannot be read as the type given.",
    shows: "fsck errors, \"can't read superblock\" or \"structure needs cleaning\". \"wrong fs type, bad option, bad
        superblock\" can also mean a refused mount option, a duplicate XFS UUID or a kernel too old for the
        filesystem.",
    waiting: "No.",
    remedy: "Read the node's kernel log for the real reason. Take a snapshot, then repair the unmounted filesystem
        with e2fsck or xfs_repair, or restore a backup.",
    avoid: "Do not repair without a snapshot, or while it is mounted anywhere. `xfs_repair -L` discards recent
        writes.",
};

pub const FILESYSTEM_FULL: Page = Page {
    meaning: "The volume, or the node's filesystem that holds it, is full.",
    shows: "\"no space left on device\" during a mount. ConfigMap, Secret and token volumes live on the node's own
        disk or memory. Inodes and inotify watches can run out too.",
    waiting: "Only if the kubelet frees space on the node.",
    remedy: "Check bytes and inodes of the path in the error. Expand the claim, or free space on the node.",
    avoid: "Do not delete files under the kubelet's directory. Other Pods' volumes are mounted there.",
};

pub const RESIZE_FAILED: Page = Page {
    meaning: "Growing the filesystem at mount time fails.",
    shows: "\"failed while expanding volume\", with output from resize2fs or xfs_growfs. \"Permission denied to
        resize filesystem\" usually means that the filesystem has errors.",
    waiting: "No, unless the disk itself is still growing.",
    remedy: "Check that the device has its new size. Take a snapshot, then check the unmounted filesystem; the
        kubelet retries the resize.",
    avoid: "Do not try to shrink the volume back.",
};

pub const MOUNT_HELPER_MISSING: Page = Page {
    meaning: "The node lacks a mount helper, daemon or kernel module.",
    shows: "\"executable file not found\", \"unknown filesystem type\", \"you might need a helper program\", or
        iscsid or rpc.statd not running. \"bad superblock\" on a network filesystem means this too.",
    waiting: "No.",
    remedy: "Install and start it in the node image, so that new nodes have it: nfs-common or nfs-utils, cifs-utils,
        open-iscsi, or the module that the error names.",
    avoid: "Do not run fsck. Nothing is wrong with the volume.",
};

pub const SHARE_UNREACHABLE: Page = Page {
    meaning: "The node cannot reach a network filesystem's server.",
    shows: "The mount times out or is refused, or the server's name does not resolve.",
    waiting: "Only if the server is restarting.",
    remedy: "From the node, check DNS, routes and firewalls: port 2049 for NFS, 445 for SMB, 988 for Lustre, 3300 and
        6789 for Ceph. EFS needs a mount target in the node's zone.",
    avoid: "Do not test only from a Pod. The node mounts, and it usually cannot resolve cluster DNS names.",
};

pub const SHARE_ACCESS_DENIED: Page = Page {
    meaning: "A network filesystem's server refuses this client or identity.",
    shows: "\"access denied by server\" or \"mount error(13)\". Some NFS servers say the same of a path that they do
        not export.",
    waiting: "No.",
    remedy: "Allow the node's address in the export or the share's network rules, and check the path. For SMB or
        CephFS, check the credentials in the driver's Secret.",
    avoid: "Do not open the export to everyone.",
};

pub const OWNERSHIP_NOT_APPLIED: Page = Page {
    meaning: "Applying fsGroup or SELinux labels fails, conflicts or takes very long.",
    shows: "\"applyFSGroup failed\", \"Setting volume ownership is taking longer than expected\", or conflicting
        SELinux labels.",
    waiting: "Yes while the count of processed files grows; no after an error.",
    remedy: "Set `fsGroupChangePolicy: OnRootMismatch` for large volumes. Where the server forbids chown, drop
        fsGroup and set the owner there. Give Pods that share a volume one SELinux label.",
    avoid: "Do not restart the Pod during a long ownership change. It starts over.",
};
