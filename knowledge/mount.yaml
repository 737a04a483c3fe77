entries:
- pattern: you might need a .. helper program
  cause: MountHelperMissing
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example:
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: bad
    option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: wrong fs type, bad option, bad
    superblock on 192.0.2.1:/a, missing codepage or helper program, or other error (for several filesystems (e.g. nfs,
    cifs) you might need a /sbin/mount.<type> helper program)
  fix: >-
    Install the client for the type after -t on every node: nfs-common (Debian, Ubuntu) or nfs-utils (Red Hat, SUSE) for
    NFS, cifs-utils for SMB. Put it in the node image too. If the driver mounts from its own container, that image needs
    it.
- pattern: unknown filesystem type
  unless:
  - filesystem type LVM2_member|crypto_LUKS|zfs_member|drbd|mpath_member|linux_raid_member|swap|ceph_bluestore
  - filesystem type null
  cause: MountHelperMissing
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: unknown
    filesystem type 'glusterfs'.
  fix: >-
    Check the spelling of fsType. If it is right, install that filesystem's client package (such as glusterfs-client,
    ceph-common or nfs-common) or load its kernel module on the node.
- pattern: unknown filesystem type LVM2_member|crypto_LUKS|zfs_member|drbd|linux_raid_member|swap|ceph_bluestore
  cause: FormatFailed
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: unknown
    filesystem type 'crypto_LUKS'.
  fix: >-
    The device holds a layer such as LUKS, LVM or RAID, not a filesystem. Check that the PV names the right disk and,
    for LUKS, that it has the encryption settings and Secret that the volume was made with.
- pattern:
  - unknown filesystem type mpath_member
  - already contains mpath_member
  cause: DeviceBusy
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: unknown
    filesystem type 'mpath_member'.
  fix: >-
    The device is claimed by multipathd. Turn on the driver's multipath support, or exclude the device in the blacklist
    section of /etc/multipath.conf and restart multipathd.
  risk: Downtime
- pattern:
  - already mounted or .. busy
  - mount point ~ busy
  - '@device ~ already mounted'
  - is busy or already mounted
  - mounting @device on * failed resource_busy|device_or_resource_busy
  - can't open blockdev .. busy
  stages: [Claim, Attach, Mount]
  cause: DeviceBusy
  tier: general
  source: >-
    util-linux/util-linux libmount/src/context_mount.c, and sys-utils/mount.c at v2.23; mirror/busybox
    util-linux/mount.c
  example:
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    /dev/sdb already mounted or mount point busy.
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /dev/sdb is already mounted or
    /var/lib/kubelet/pods/1/mount busy
  fix: >-
    Run lsblk on the node. If an mpath device sits on the disk and the driver does not use multipath, blacklist the disk
    in /etc/multipath.conf and restart multipathd. Otherwise findmnt shows where it is still mounted.
  risk: Downtime
- pattern:
  - already|currently mounted
  - target|device is busy
  - '@device ~ busy|in_use'
  stages: [Claim, Attach, Mount]
  cause: DeviceBusy
  tier: loose
  source: util-linux/util-linux libmount/src/context_mount.c; util-linux/util-linux libmount/src/context_umount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    filesystem already mounted.
- pattern:
  - special device @device does not exist
  - '@device is not a ~ block device'
  - no medium found
  - does not recognize * as a block device
  - mounting @device on * failed no such device or address
  - mount .. can't find UUID|LABEL
  cause: DeviceNotFound
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c; mirror/busybox util-linux/mount.c
  example:
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: special
    device /dev/sdb does not exist.
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    /dev/sdb is not a valid block device.
- pattern:
  - not a ~ block device
  - mounting @device on * failed no such file or directory
  cause: DeviceNotFound
  tier: loose
  source: util-linux/util-linux libmount/src/context_mount.c; mirror/busybox util-linux/mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: /mnt/a
    is not a block device; try "-o loop".
- pattern: can't lookup blockdev
  stages: [Mount]
  cause: DeviceNotFound
  tier: general
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    fsconfig system call failed: /dev/sdb: Can't lookup blockdev.
- pattern:
  - mount point does not exist
  - mount point @kubelet-dir does not exist
  stages: [Mount]
  cause: DriverMisconfigured
  tier: general
  confidence: Possible
  source: util-linux/util-linux libmount/src/context_mount.c, and sys-utils/mount.c at v2.23
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: mount
    point does not exist.
  fix: >-
    Check that the driver's kubelet directory setting is the kubelet's real --root-dir, which differs on MicroK8s and
    k0s, and that the node plugin mounts it at the same path with mountPropagation: Bidirectional.
- pattern:
  - must be superuser to use mount
  - only root can mount|use|do
  - permission denied are you root
  - output mount @kubelet-dir permission denied
  unless: t nfs|nfs4|cifs|smb3|efs|aznfs|ceph|glusterfs|lustre .. @kubelet-dir permission denied
  cause: DriverMisconfigured
  tier: general
  confidence: Possible
  source: >-
    util-linux/util-linux libmount/src/context_mount.c, and sys-utils/mount.c at v2.23; mirror/busybox libbb/messages.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: must be
    superuser to use mount.
  fix: >-
    Check that the container that mounts runs as root with privileged: true. A node that is itself an unprivileged
    container, as with LXC or rootless Docker, may not be allowed to mount at all.
- pattern:
  - can't read superblock
  - structure needs cleaning
  - probably corrupted filesystem
  - mount|fsconfig|fsmount .. failed bad message
  cause: FilesystemCorrupt
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example:
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: can't
    read superblock on /dev/sdb.
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    mount(2) system call failed: Structure needs cleaning.
  fix: >-
    Read dmesg on the node. I/O errors there mean that the disk or the path to it is failing, which comes first; ext4 or
    XFS metadata errors mean that the filesystem itself is damaged.
- pattern:
  - wrong fs type bad option bad superblock
  - bad superblock on @device
  - mounting @device on * failed invalid argument
  unless: t tmpfs|hugetlbfs
  cause: FilesystemCorrupt
  tier: loose
  source: util-linux/util-linux libmount/src/context_mount.c; mirror/busybox util-linux/mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: wrong
    fs type, bad option, bad superblock on /dev/sdb, missing codepage or helper program, or other error.
  fix: >-
    Read dmesg on the node for the real reason. Check that fsType matches lsblk -f and that the filesystem knows every
    entry of mountOptions. An XFS clone beside its source needs nouuid, and XFS made by a newer mkfs needs a newer
    kernel.
- pattern: fsck found errors on device
  cause: FilesystemCorrupt
  tier: general
  source: kubernetes/mount-utils mount_linux.go
  example: >-
    rpc error: code = Internal desc = 'fsck' found errors on device /dev/sdb but could not correct them: fsck from
    util-linux 2.37
- pattern:
  - failed to mount the volume as * it already contains
  - probably partitions
  - more filesystems detected
  unless: resize of format
  cause: FormatFailed
  tier: general
  source: >-
    kubernetes-csi/drivers vendor/k8s.io/kubernetes/pkg/util/mount/mount_linux.go; kubernetes/mount-utils
    mount_linux.go; util-linux/util-linux libmount/src/context_mount.c
  example: >-
    failed to mount the volume as "ext4", it already contains xfs. Mount error: mount failed: exit status 32 Output:
    mount: wrong fs type, bad option, bad superblock on /dev/sdb
  fix: >-
    Compare the PV's fsType with lsblk -f on the device. It cannot be edited, so another type takes a new PV for the
    same disk, with reclaim policy Retain. If the disk has partitions, the PV must name one, where the driver has a
    field for it.
- pattern:
  - cannot mount unformatted disk
  - failed to mount unformatted volume as read only
  - unknown filesystem type null
  cause: FormatFailed
  tier: general
  source: kubernetes/mount-utils mount_linux.go
  example: >-
    rpc error: code = Internal desc = cannot mount unformatted disk /dev/sdb as we are manipulating it in read-only mode
  fix: >-
    A blank disk gets no filesystem while it is read-only. If it is meant to be new, take readOnly off the Pod's volume
    and the PV, and ro out of mountOptions; if it should hold data, check that the PV names the right disk.
- pattern: format of disk * failed
  cause: FormatFailed
  tier: loose
  source: kubernetes/mount-utils mount_linux.go
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("ext4") errcode:(exit status 1) output:()
- pattern:
  - failed to get disk format of disk
  - blkid returns invalid output
  - failed to determine filesystem type
  - you must specify the filesystem type
  cause: FormatFailed
  tier: fallback
  source: >-
    kubernetes/mount-utils mount_linux.go; util-linux/util-linux libmount/src/context_mount.c, and sys-utils/mount.c at
    v2.23
  example: 'rpc error: code = Internal desc = failed to get disk format of disk /dev/sdb: exit status 4'
- pattern:
  - cannot mount * read-only
  - cannot mount block device * read-only
  - is write-protected but explicit
  - cannot remount * read-write
  - is write-protected mounting read-only
  - source write-protected mounted read-only
  unless:
  - you might need a
  - wrong fs type
  - access denied by server
  - t cifs
  cause: FilesystemReadOnly
  tier: general
  confidence: Possible
  source: util-linux/util-linux libmount/src/context_mount.c, and sys-utils/mount.c at v2.23
  example:
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: cannot
    mount /dev/sdb read-only.
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: cannot
    remount /dev/sdb read-write, is write-protected.
  fix: >-
    Check with lsblk whether the device is read-only (RO 1), and at the provider whether it is attached read-only or
    reserved by another node. A filesystem whose journal needs replaying does not mount from a read-only device.
- pattern: failed to parse mount options
  cause: InvalidVolumeConfig
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount: failed
    to parse mount options: Invalid argument.
  fix: >-
    Correct mountOptions in the PV, one option to a list item, and in the StorageClass for new volumes. An SELinux
    context that holds commas needs quotes.
- pattern:
  - fsconfig .. unknown|unexpected parameter
  - fsconfig .. bad value for
  cause: InvalidVolumeConfig
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    fsconfig system call failed: ext4: Unknown parameter 'nouuid'.
  fix: >-
    Take the option that the error names out of the PV's mountOptions, and out of the StorageClass for new volumes: this
    filesystem or kernel does not know it.
- pattern:
  - system call failed no data available
  - system call failed wrong medium type
  - '@device input/output error'
  - mounting @device on * failed i/o error
  stages: [Mount]
  cause: DiskNotReady
  tier: loose
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    mount(2) system call failed: No data available.
  fix: >-
    Check dmesg on the node for read errors on the device, and the health of the volume and its replicas in the storage
    system.
- pattern:
  - target|device is busy
  - umount|unmount .. resource_busy
  stages: [Release]
  cause: UnmountStuck
  tier: general
  source: util-linux/util-linux libmount/src/context_umount.c; mirror/busybox util-linux/umount.c
  example: >-
    rpc error: code = Internal desc = unmount failed: exit status 32 Unmounting arguments: /var/lib/kubelet/pods/1/mount
    Output: umount: /var/lib/kubelet/pods/1/mount: target is busy.
  fix: >-
    Find what keeps the mount open with fuser -vm on the node, and look for mounts beneath it with findmnt -R.
    Monitoring, backup and antivirus agents that mount the kubelet's directory are common holders.
- pattern:
  - unmount|umount failed
  - failed to cleanup mount point
  - can't unmount
  stages: [Release]
  cause: UnmountStuck
  tier: loose
  source: >-
    kubernetes/mount-utils mount_linux.go; kubernetes/mount-utils mount_helper_common.go; mirror/busybox
    util-linux/umount.c
  example: >-
    rpc error: code = Internal desc = unmount failed: exit status 32 Unmounting arguments: /var/lib/kubelet/pods/1/mount
    Output:
- pattern:
  - modprobe .. module * not found
  - modprobe .. could not insert
  - modprobe can't change directory
  cause: MountHelperMissing
  tier: general
  source: kmod-project/kmod tools/modprobe.c
  example: 'rpc error: code = Internal desc = modprobe: FATAL: Module nbd not found in directory /lib/modules/6.1.0'
  fix: >-
    Install the package that has this module for the running kernel (linux-modules-extra on Ubuntu, kernel-modules-extra
    on Red Hat) and load it at boot. If the node has it, check that the node plugin mounts /lib/modules.
- pattern:
  - failed to execute <helper>
  - <helper> executable_file_not_found|command_not_found
  - <helper> error while loading shared libraries
  cause: MountHelperMissing
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: failed to execute /sbin/mount.nfs
  fix: >-
    Install the program that the error names, with its libraries, where the mount runs: on the node, or in the node
    plugin's image.
- pattern:
  - failed to start transient scope unit
  - systemd-run .. output failed to connect_to|create bus
  stages: [Mount]
  unless: mount.nfs|mount.nfs4|mount.cifs
  cause: Unknown
  weight: Vague
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Mounting command: systemd-run Output: Failed to start transient scope unit:
    Connection timed out
  fix: >-
    The node's systemd did not run the mount, so the storage was never asked. Check that systemctl and D-Bus answer
    there, and whether thousands of leftover mount or scope units have piled up.
- pattern: can't open blockdev
  stages: [Mount]
  cause: DeviceBusy
  tier: general
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    fsconfig system call failed: /dev/sdb: Can't open blockdev.
  fix: Check with lsblk whether multipathd or another mount holds the device, and whether it is read-only (RO 1).
- pattern: t tmpfs|hugetlbfs .. wrong fs type bad option
  cause: InvalidVolumeConfig
  tier: general
  confidence: Possible
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = Mounting arguments: -t hugetlbfs -o pagesize=1Gi nodev
    /var/lib/kubelet/pods/1/mount Output: mount: wrong fs type, bad option, bad superblock on nodev
  fix: >-
    No disk is involved. Read dmesg on the node for the option that its kernel refused, such as a huge page size that it
    does not offer.
- pattern:
  - required binary * is missing
  - your node machine has the required components
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Required binary /sbin/mount.nfs is missing
  fix: Install the package that has this program on every node, and in the node image.
- pattern:
  - symbol lookup error
  - libc.so.6|@path version .. not found required by
  stages: [Mount]
  cause: MountHelperMissing
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: /sbin/mount.nfs: symbol lookup error:
    /lib/libtirpc.so.3: undefined symbol: a
  fix: >-
    The program does not suit the libraries that it was run with. Check whether the host's program is run inside a
    container or snap, and upgrade that image or snap.
- pattern:
  - makeLoopDevice|GetLoopDevice failed .. losetup .. failed
  - failed to set_up|setup loop device
  - cannot find an unused loop device
  stages: [Mount]
  cause: MountHelperMissing
  tier: loose
  source: >-
    kubernetes/kubernetes pkg/volume/util/volumepathhandler/volume_path_handler_linux.go; util-linux/util-linux
    libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = makeLoopDevice failed for path /var/lib/kubelet/plugins/a/1: losetup -f
    /var/lib/kubelet/plugins/a/1 failed: exit status 1
  fix: >-
    Check that losetup -f works where the kubelet runs: it needs the loop module, a free /dev/loop device and
    util-linux's losetup, not BusyBox's. A node that is a container sees only the loop devices that existed when it
    started.
- pattern: system call failed file exists
  stages: [Mount]
  cause: DeviceBusy
  tier: loose
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    mount(2) system call failed: File exists.
  fix: >-
    Read dmesg on the node. Btrfs says this when it already knows a device with the same filesystem UUID, such as the
    source of a clone or an earlier path to this disk.
- pattern: NTFS signature is missing
  cause: FormatFailed
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: NTFS signature is missing.
- pattern: has duplicate UUID
  stages: [Mount]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: 'mount failed: exit status 32: XFS (sdb): Filesystem has duplicate UUID 1a2b - can''t mount'
  fix: A clone or restored copy of this XFS filesystem is mounted on the same node. Add nouuid to the PV's mountOptions.
