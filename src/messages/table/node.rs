//! What mount, mkfs, fsck and the transports' tools say on the node.

use super::row::{Row, When::*, likely, possible, vague};
use crate::cause::Cause::*;

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    // systemd's own trouble, in words that the rows below would take for the network's.
    vague(Unknown, OnNode, "failed to start transient scope unit"),
    likely(MountHelperMissing, Always, "
        executable file not found; command not found; <helper>|<mkfs> not_found|no_such_file|not_installed
        <cannot> execute|find|locate|run ~ <helper>; you might need a .. helper program
        unknown filesystem type nfs|nfs4
        rpc.statd|statd|rpcbind|iscsid|multipathd ~ not running; module ~ <absent>|not_loaded
        modprobe .. fatal|failed|error; running modprobe
        <cannot> load ~ rbd|nbd|ceph|kernel|drbd|zfs|fuse|nvme-tcp ~ kernel|module; modules are not loaded
        <cannot> connect to iSCSI|iscsid daemon; can not connect to iscsid; iSCSI driver ~ <absent>
        cifs filesystem not supported by the system; mount.nfs|mount.nfs4|mount.lustre no such device
        mount error 19; fuse device not found; @module .. <no-file>; are the lustre modules loaded
        open-iscsi|nfs-common|nfs-utils|cifs-utils .. installed|install|not_found|missing
        mount program .. pass remote address
        error while loading shared libraries; needed shared library; no such file .. @module
        package|packages|utils|tools ~ not_installed|missing|installation
        exit status|code 127; iSCSI support not detected; <cannot> find ~ iscsiadm|iscsid|initiatorname.iscsi|nvme-cli
        @config .. initiator name; nvme-fabrics .. <no-file>; <helper> ~ <absent>; kernel .. lacks|missing .. module
        rbd|nbd|nvme|iscsi|drbd .. module .. not loaded|found|available"),
    likely(StaleMount, Always, "
        stale NFS|file handle|file; transport endpoint is not connected; corrupted mount; mount ~ corrupted
        staging target path ~ no longer valid; mkdir @kubelet-dir file exists
        stat|lstat|statfs|open @kubelet-dir input/output error; stat|lstat @kubelet-dir host is down"),
    likely(FilesystemFull, OnNode, "no space left on device; disk quota exceeded; not enough space on the disk"),

    likely(HostPathInvalid, OnHostPath, "<no-file>; not a directory; file exists; EvalHostSymlinks; mkdir"),

    // Network filesystems. Their errors are the same errno texts as a disk's, and mean something else.
    likely(MountHelperMissing, OnShare, "
        bad superblock; missing codepage or helper; unknown filesystem type; bad option"),
    likely(ShareUnreachable, OnShare, "<cannot> resolve"),
    likely(ProviderUnauthorized, OnShare, "
        not authorized to perform; failed to retrieve AWS security credentials; AuthorizationFailed"),
    likely(ShareAccessDenied, Always, "access denied by server; NT_STATUS_LOGON_FAILURE|NT_STATUS_ACCESS_DENIED"),
    likely(DiskNotFound, OnShare, "
        reason given by server no such file; mount error 2|6; NT_STATUS_BAD_NETWORK_NAME; network name cannot be found
        mount.nfs|mount.nfs4|mount.lustre|mount.ceph|ceph-fuse .. no such file or directory; bad share name"),
    likely(ShareAccessDenied, OnShare, "
        mount error 1|13|126|127; output|stderr|mount.nfs|mount.nfs4 .. <denied>; password is not correct|incorrect
        logon failure|session; required key not available; key has expired; authentication failed; auth_reply
        account .. locked_out|disabled|expired; multiple connections to a server; system error 5|86|1219|1326"),
    likely(InvalidVolumeConfig, OnShare, "
        incorrect mount option; protocol not supported; version or transport protocol is not supported
        mount error 22|95; remote share not in; bad UNC; malformed UNC
        mount.nfs|mount.nfs4|mount.lustre .. invalid argument"),
    likely(ProviderUnreachable, OnShare, "get|post|put @url .. <no-route>"),
    likely(ShareUnreachable, OnShare, "
        <no-route>; mount error 11|101|110|111|112|113|115; operation now in progress
        unable to find suitable address; no mds server is up; server ~ not responding; network path was not found
        mount.nfs|mount.nfs4|mount.cifs|mount.ceph .. <timeout>; mount attempt .. <timeout>; program not registered
        cannot connect to file system mount target; no mount target; find mount target; is the MGS running
        <cannot> initialize TLS tunnel; portmap query failed; <cannot> fetch|get ~ volume file
        mount system call failed; mount .. failed with <timeout>"),
    likely(ShareUnreachable, Always, "no mds server is up; <cannot> resolve server"),

    // Block devices. A tool that cannot open its device tells of the device, not of the filesystem.
    likely(DiskAttachedElsewhere, Always, "
        rbd image ~ still being used; has ~ watcher|watchers; image ~ locked by other|another"),
    likely(DeviceBusy, OnNode, "
        already mounted or .. busy; apparently in use by the system; device or resource busy; device|target is busy
        already published .. target path; mountpoint|mount_point|mount_directory ~ not empty
        contains a mounted filesystem; @device ~ in_use|busy; @device ~ already mounted; device ~ still|already in use
        already mounted in|on|at; mounted in multiple places; is mounted will not make; mount point busy
        cannot use device ~ which is in use; open|opened .. exclusively; already|currently mounted; mounted elsewhere"),
    likely(ResizeFailed, OnNode, "
        resize2fs; xfs_growfs; while expanding volume; NodeExpandVolume; resize of device|format
        <cannot> resize|expand|grow; error when resizing; ResizeFS; need to be resized; resizefs
        <cannot> read size of filesystem"),
    likely(ProviderUnauthorized, OnNode, "
        no key available with this passphrase; rbd|map .. 13_permission_denied|1_operation_not_permitted"),
    likely(ProviderUnreachable, OnNode, "rbd .. 110 connection timed out"),
    likely(DiskNotFound, OnNode, "map failed 2 no such file"),
    likely(InvalidVolumeConfig, OnNode, "
        feature set mismatch; image uses unsupported features; missing passphrase; unsupported feature"),
    likely(DeviceNotFound, OnNode, "
        no size was specified; special device @device does not exist; @device ~ <no-file>
        <no-file> .. trying to open @device; <cannot> find|get|determine|locate|discover ~ device|devicepath|@device
        device|devicepath|device_path|device_name ~ <absent>|empty|not_present|not_available; no device path|found
        <cannot> find ~ lun|disk_by_lun|disk_on_lun|path_for|multipath|nvme|attachment; nvme path ~ <absent>
        no such disk was found; disk ~ not attached to node; <timeout> waiting for ~ device|@device|disk_to_appear
        <timeout> waiting for ~ PD|attached; error verifying .. is attached; <cannot> get any path for iscsi
        <cannot> stat|open ~ source|block|the ~ device
        device|devices ~ not|never ~ detected|discovered|visible|showing|up
        no devices|paths|path|targets|session ~ present|found|available|discovered; <cannot> discover
        wwn|wwid .. <absent>
        waiting for ~ device|multipath|udev|symlink|dev|lun; <cannot> connect ~ volume|disk; volume ~ not attached
        nvme|nvmf|nvmeof .. <cannot>|failed|error .. connect|subsystem|controller; <cannot> attach disk .. <timeout>
        iscsiadm; iscsi .. login|log_in|logging_in|discovery|sendtargets|session|portal|portals|target
        login ~ failed .. target|portal
        nvme connect|discover; <cannot> connect|login ~ to ~ target|nvme|portal; no fc disk found; no ~ block device
        not a valid block device; <cannot> attach any .. devices; <cannot> wait for ~ device
        <cannot> map image <timeout>; not a block device; not appear to be a valid device; multipath device ~ <absent>
        can't open blockdev; @device ~ not accessible
        error when getting device path; no such device or address; device never appeared; no medium found
        <cannot> find attached; no disk found; findDiskByLun; device ~ not yet|appear|appeared|ready"),
    likely(FilesystemCorrupt, OnNode, "
        fsck found errors; unexpected inconsistency; run fsck manually; structure needs cleaning; can't read superblock
        bad magic number; superblock ~ corrupt|invalid|could_not_be_read; xfs_repair; filesystem ~ corrupt|corrupted
        file system ~ corrupt|corrupted; contains a file system with errors; system call failed bad message
        filesystem|file_system issues|errors|inconsistency|inconsistencies
        metadata corruption; e2fsck .. aborted|errors|error"),
    likely(FormatFailed, OnNode, "
        format of disk .. failed; mke2fs; <mkfs> .. failed|error|exit_status|cannot; already contains
        cannot mount unformatted disk; unknown filesystem type LVM2_member|crypto_LUKS|zfs_member|drbd
        already formatted with; <cannot> create|make ~ filesystem|file_system on; filesystem ~ mismatch; luksFormat
        unexpected format|filesystem; probably partitions
        formatting ~ disk|device|volume failed; is not unformatted; not LUKS formatted; not a valid LUKS device
        already has|contains ~ filesystem|file_system|partition|partitions; existing ~ filesystem|format .. different"),
    likely(DeviceBusy, OnNode, "unknown filesystem type mpath_member"),
    likely(MountHelperMissing, OnNode, "unknown filesystem type"),
    possible(FilesystemCorrupt, OnNode, "wrong fs type; bad superblock"),
    possible(DiskNotReady, OnNode, "
        cannot mount @device read-only; failed no data available
        is write-protected; @device .. input/output error; wrong medium type"),

    // Paths on the node.
    likely(HostPathInvalid, OnHostPath, "read-only file system; <denied>"),
    likely(HostPathInvalid, OnNode, "
        failed to mkdir|generate_spec .. read-only file system; creating mount source path"),
    possible(DriverMisconfigured, OnNode, "
        mount point ~ does not exist; special device @kubelet-dir does not exist; mkdir|lstat @kubelet-dir <no-file>
        mkdir @kubelet-dir read-only file system; staging ~ path ~ <absent>"),
];
