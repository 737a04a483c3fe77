signs:
- <mkfs>
- format of disk
- will not make a filesystem here
- no size was specified
- apparently in use by the system
entries:
- pattern:
  - no size was specified
  - device apparently does not exist
  - device size reported to be zero
  - <mkfs> no such file or directory|address while trying to determine
  - <mkfs> no such device or address
  - <mkfs> cannot open @device no such
  cause: DeviceNotFound
  source: tytso/e2fsprogs lib/support/plausible.c, misc/mke2fs.c; mtanski/xfsprogs libxfs/init.c
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("ext4") errcode:(exit status 1)
    output:(mke2fs 1.46.5 The file /dev/sdb does not exist and no size was specified.)
  fix: >-
    Check with lsblk and dmesg on the node whether the device went away after the attach, or has no size. If the node
    has it, check that the node plugin mounts the host's /dev.
- pattern: error accessing specified device * no such
  cause: DeviceNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("xfs") errcode:(exit status 1)
    output:(Error accessing specified device /dev/sdb: No such file or directory)
- pattern:
  - apparently in use by the system
  - is mounted will not make
  - contains a mounted filesystem
  - <mkfs> cannot|unable_to open * device or resource busy
  - <mkfs> device or resource busy
  cause: DeviceBusy
  source: tytso/e2fsprogs misc/util.c; mtanski/xfsprogs libxfs/linux.c, libxfs/init.c
  example:
  - >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("ext4") errcode:(exit status 1)
    output:(/dev/sdb is apparently in use by the system; will not make a filesystem here!)
  - >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("xfs") errcode:(exit status 1)
    output:(mkfs.xfs: cannot open /dev/sdb: Device or resource busy)
  fix: >-
    Run lsblk on the node to see what holds the disk. It is usually multipathd: unless the driver uses multipath,
    blacklist the disk in /etc/multipath.conf and restart multipathd.
  risk: Downtime
- pattern:
  - <mkfs> executable file not found
  - errcode executable file not found
  - <mkfs> not_found|command_not_found
  - failed to execute <mkfs>
  cause: MountHelperMissing
  source: kubernetes/mount-utils mount_linux.go
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("xfs") errcode:(executable file not found
    in $PATH) output:()
  fix: >-
    Check the spelling of fsType. If it is right, the node plugin's image (the node, for an in-tree volume) lacks its
    mkfs: use one with e2fsprogs, xfsprogs or btrfs-progs, or choose a type that it supports.
- pattern:
  - appears to contain an existing filesystem
  - appears to contain a partition table
  - appears to contain something weird
  cause: FormatFailed
  source: mtanski/xfsprogs mkfs/xfs_mkfs.c; kdave/btrfs-progs mkfs/common.c
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("xfs") errcode:(exit status 1)
    output:(mkfs.xfs: /dev/sdb appears to contain an existing filesystem (ext4).)
  fix: The disk is not blank. Check that the PV names the right one before anything else.
- pattern:
  - too small to make a usable filesystem
  - of data subvolume is too small
  - blocks too small
  - not enough space to build proposed filesystem
  cause: FormatFailed
  source: kdave/btrfs-progs mkfs/main.c; mtanski/xfsprogs mkfs/xfs_mkfs.c
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("xfs") errcode:(exit status 1)
    output:(agsize (256 blocks) too small, need at least 4096 blocks)
  fix: 'Ask for a larger volume: current XFS needs more than 300 MB and Btrfs over 100 MB. Use ext4 for smaller ones.'
- pattern: filesystem must be larger than
  cause: FormatFailed
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("xfs") errcode:(exit status 1)
    output:(Filesystem must be larger than 300MB.)
  fix: Ask for more than 300 MB in the claim, or use a StorageClass with fsType ext4 for volumes this small.
- pattern:
  - invalid filesystem option set
  - <mkfs> invalid|unrecognized option|block|inode
  - unknown option .. usage <mkfs>
  cause: FormatFailed
  source: tytso/e2fsprogs misc/mke2fs.c; mtanski/xfsprogs mkfs/xfs_mkfs.c
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("ext4") errcode:(exit status 1)
    output:(Invalid filesystem option set: fast_commit)
  fix: >-
    Correct the mkfs options in the StorageClass or the driver's settings: the mkfs in the node plugin's image does not
    know one of them.
- pattern:
  - <mkfs> .. while writing out and closing file system
  - <mkfs> .. input/output error
  - <mkfs> .. while setting up superblock
  - <mkfs> pwrite|pwrite64 failed
  - <mkfs> <denied>
  - had trouble writing out superblocks
  unless:
  - no space left
  - read-only file system
  cause: FormatFailed
  tier: general
  confidence: Possible
  source: tytso/e2fsprogs misc/mke2fs.c; mtanski/xfsprogs libxfs/rdwr.c
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("ext4") errcode:(exit status 1)
    output:(mkfs.ext4: Input/output error while writing out and closing file system)
  fix: >-
    The device could not be written to. Check dmesg on the node for I/O errors, and the storage system for a full pool,
    a lost path or a read-only attachment.
- pattern: read-only file system while setting up superblock
  cause: FilesystemReadOnly
  confidence: Possible
  source: tytso/e2fsprogs misc/mke2fs.c
  example: >-
    rpc error: code = Internal desc = format of disk "/dev/sdb" failed: type:("ext4") errcode:(exit status 1)
    output:(mke2fs 1.46.5 /dev/sdb: Read-only file system while setting up superblock)
  fix: >-
    The device is read-only. Check readOnly in the Pod's volume and the PV, the claim's access mode, and this node's
    access to the disk at the provider.
- pattern: <mkfs> .. failed|error|exit_status|cannot
  cause: FormatFailed
  tier: loose
  source: kubernetes/mount-utils mount_linux.go
  example: 'rpc error: code = Internal desc = mkfs.ext4 /dev/sdb: exit status 1'
