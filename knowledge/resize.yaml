signs:
- resize2fs|xfs_growfs|ResizeFS|resizefs
- resize of device|format
- failed to read size of filesystem|device
- btrfs .. resize
entries:
- pattern: permission denied to resize filesystem
  cause: ResizeFailed
  source: tytso/e2fsprogs resize/online.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs:
    Permission denied to resize filesystem
  fix: >-
    The kernel does not grow an ext4 filesystem that has errors: look for "There are errors in the filesystem" in dmesg.
    If that is absent, check that the node plugin is privileged, as it needs CAP_SYS_RESOURCE.
- pattern:
  - please run e2fsck .. first
  - does not support online|resizing
  cause: ResizeFailed
  source: tytso/e2fsprogs resize/main.c, resize/online.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs
    1.46.5 Please run 'e2fsck -f /dev/sdb' first.
- pattern:
  - the containing partition or device is only
  - data size * too small
  cause: ResizeFailed
  source: tytso/e2fsprogs resize/main.c; mtanski/xfsprogs growfs/xfs_growfs.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs
    1.46.5 The containing partition (or device) is only 262144 (4k) blocks.
  fix: >-
    The node still sees the old size. Check that the disk has grown at the provider, then rescan the device, and any
    multipath map over it, on the node.
- pattern:
  - is not a mounted XFS filesystem
  - XFS_IOC_FSGROWFSDATA xfsctl failed
  unless: [structure needs cleaning, read-only file system]
  cause: ResizeFailed
  source: mtanski/xfsprogs growfs/xfs_growfs.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. xfs_growfs output: xfs_growfs:
    /dev/sdb is not a mounted XFS filesystem
  fix: >-
    Check that the volume is mounted read-write, and read dmesg. Newer xfs_growfs takes the mount point, not the device,
    so an old driver may need an upgrade.
- pattern:
  - couldn't find valid filesystem superblock
  - resize2fs bad magic number
  - resize of format * is not supported
  - could not parse fs info of given filesystem format
  - resize of format .. probably partitions
  unless:
  - no such file|device
  - resource busy
  cause: ResizeFailed
  source: tytso/e2fsprogs resize/main.c; kubernetes/mount-utils resizefs_linux.go
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs: Bad
    magic number in super-block while trying to open /dev/sdb Couldn't find valid filesystem superblock.
  fix: >-
    Check with lsblk -f what the device holds. Only ext3, ext4, XFS and Btrfs directly on the device can be grown, not a
    partition table or an unopened LUKS layer.
- pattern:
  - resize2fs no such file|device .. while opening|trying_to_open
  - no such file or directory while opening @device
  - blockdev cannot open @device no such
  cause: DeviceNotFound
  source: tytso/e2fsprogs resize/main.c; kubernetes/mount-utils resizefs_linux.go
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs: No
    such file or directory while trying to open /dev/sdb
- pattern: resize2fs device or resource busy
  cause: DeviceBusy
  confidence: Possible
  source: tytso/e2fsprogs resize/main.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs:
    Device or resource busy while trying to open /dev/sdb Couldn't find valid filesystem superblock.
  fix: >-
    Check with lsblk whether a multipath or LUKS device sits on this one. The driver has to grow that upper device, so
    check its multipath or encryption setting.
- pattern:
  - resize2fs|xfs_growfs executable file not found
  - executable file not found in PATH resize2fs|xfs_growfs|btrfs output
  cause: MountHelperMissing
  source: kubernetes/mount-utils resizefs_linux.go
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: executable file not found in $PATH. xfs_growfs
    output:
  fix: >-
    Use a node plugin image that has resize2fs and xfs_growfs. On Alpine they are in e2fsprogs-extra and xfsprogs-extra.
- pattern: resize2fs|xfs_growfs .. structure needs cleaning
  cause: FilesystemCorrupt
  source: mtanski/xfsprogs growfs/xfs_growfs.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. xfs_growfs output: xfs_growfs:
    XFS_IOC_FSGROWFSDATA xfsctl failed: Structure needs cleaning
- pattern: resize2fs|xfs_growfs .. <denied>|invalid_argument|read-only_file_system|input/output_error
  cause: ResizeFailed
  tier: general
  source: tytso/e2fsprogs resize/online.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs:
    Operation not permitted While checking for on-line resizing support
- pattern:
  - resize of device * failed
  - failed to read size of filesystem|device
  - unable to resize
  - resize2fs|xfs_growfs|ResizeFS
  cause: ResizeFailed
  tier: loose
  source: kubernetes/mount-utils resizefs_linux.go; kdave/btrfs-progs cmds/filesystem.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs
    1.46.5
- pattern:
  - new size too large to be expressed in 32 bits
  - not enough reserved gdt blocks
  - on-line shrinking not supported
  cause: ResizeFailed
  source: tytso/e2fsprogs resize/main.c, resize/online.c
  example: >-
    rpc error: code = Internal desc = resize of device /dev/sdb failed: exit status 1. resize2fs output: resize2fs: New
    size too large to be expressed in 32 bits
  fix: >-
    This filesystem cannot take that size while mounted; ext4 without the 64bit feature ends at 16 TiB. Copying the data
    to a new volume of the size wanted is the safe way.
