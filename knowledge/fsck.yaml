signs:
- fsck|e2fsck|fsck.ext2|fsck.ext3|fsck.ext4|fsck.xfs|xfs_repair|dumpe2fs|tune2fs
- unexpected inconsistency
entries:
- pattern:
  - unexpected inconsistency
  - run fsck manually
  - contains a file system with errors
  - bad primary superblock
  - valuable metadata changes in a log
  cause: FilesystemCorrupt
  source: tytso/e2fsprogs e2fsck/util.c, e2fsck/unix.c; mtanski/xfsprogs repair/phase1.c, repair/phase2.c
  example: >-
    rpc error: code = Internal desc = 'fsck' found errors on device /dev/sdb but could not correct them: /dev/sdb:
    UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.
- pattern:
  - bad magic number in super-block
  - superblock could not be read
  unless:
  - no such file|device .. while trying to open
  - resize2fs
  cause: FilesystemCorrupt
  tier: general
  source: tytso/e2fsprogs lib/ext2fs/ext2_err.et.in, e2fsck/problem.c
  example: 'rpc error: code = Internal desc = fsck.ext4: Bad magic number in super-block while trying to open /dev/sdb'
  fix: >-
    First check with lsblk -f that the device holds ext4 at all: XFS, LUKS or a partition table under an ext4 fsType
    gives the same words.
- pattern:
  - no such file|device .. while trying to open @device
  - possibly non-existent device
  cause: DeviceNotFound
  source: tytso/e2fsprogs e2fsck/unix.c
  example: >-
    rpc error: code = Internal desc = fsck.ext4: No such file or directory while trying to open /dev/sdb Possibly
    non-existent device?
- pattern:
  - '@device is in_use|mounted e2fsck cannot continue'
  - resource busy while trying to open
  cause: DeviceBusy
  source: tytso/e2fsprogs e2fsck/unix.c
  example: >-
    rpc error: code = Internal desc = fsck from util-linux 2.37 /dev/sdb is in use. e2fsck: Cannot continue, aborting.
- pattern:
  - get a newer version of e2fsck
  - '@device has unsupported feature'
  cause: DriverMisconfigured
  confidence: Possible
  source: tytso/e2fsprogs e2fsck/unix.c
  example: >-
    rpc error: code = Internal desc = 'fsck' found errors on device /dev/sdb but could not correct them: /dev/sdb has
    unsupported feature(s): FEATURE_C12 e2fsck: Get a newer version of e2fsck!
  fix: >-
    The filesystem has a feature that this e2fsck does not know, and may well be sound. Upgrade the node plugin's image,
    or e2fsprogs on the node; FEATURE_C12 (orphan_file) needs 1.47.
- pattern: fsck|e2fsck|xfs_repair .. aborted|errors|failed
  cause: FilesystemCorrupt
  tier: loose
  source: kubernetes/mount-utils mount_linux.go
  example: 'rpc error: code = Internal desc = e2fsck of /dev/sdb failed: exit status 4'
- pattern: disk write-protected use the
  cause: FilesystemReadOnly
  confidence: Possible
  source: tytso/e2fsprogs e2fsck/unix.c
  example: >-
    rpc error: code = Internal desc = fsck.ext4: Read-only file system while trying to open /dev/sdb Disk
    write-protected; use the -n option to do a read-only check of the device.
  fix: >-
    Check at the provider whether the disk is attached read-only. If it is meant to be, set readOnly on the volume, so
    that it is not checked.
