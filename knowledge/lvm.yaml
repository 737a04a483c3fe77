signs:
- lvm|lvm2|lvcreate|lvextend|lvresize|lvchange|lvremove|lvs|vgs|vgcreate|pvcreate|vgchange
- logical volume
- volume group .. insufficient free space
- cannot process volume group
- allocatable extents
- new thin volume
entries:
- pattern:
  - has insufficient free space
  - insufficient free space * extents
  - insufficient suitable * allocatable extents
  cause: CapacityExhausted
  source: lvmteam/lvm2 lib/metadata/lv_manip.c
  example: >-
    rpc error: code = Internal desc = Volume group "vg-1" has insufficient free space (10 extents): 256 required.
  fix: >-
    Check the free space with vgs on the node. Extend the volume group with an empty disk, or ask for less. Striped and
    RAID volumes need room on several disks.
- pattern:
  - cannot create new thin volume free space in thin pool
  - thin pool * is out of data|metadata space
  cause: CapacityExhausted
  source: lvmteam/lvm2 lib/metadata/lv_manip.c
  example: >-
    rpc error: code = Internal desc = Cannot create new thin volume, free space in thin pool vg-1/pool reached
    threshold.
  fix: Check Data% and Meta% with lvs on the node, and grow the thin pool or its metadata with lvextend.
- pattern:
  - volume group * not found
  - cannot process volume group
  - pool * not found in volume group
  cause: InvalidVolumeConfig
  confidence: Possible
  source: lvmteam/lvm2 lib/metadata/metadata.c, tools/toollib.c
  example: 'rpc error: code = Internal desc = Volume group "vg-1" not found Cannot process volume group vg-1'
  fix: >-
    Compare the volume group named in the StorageClass or the driver's settings with vgs on the node. If only some nodes
    have it, limit the class to them with allowedTopologies.
- pattern: failed to find logical volume
  cause: DiskNotFound
  tier: general
  source: lvmteam/lvm2 tools/toollib.c
  example: 'rpc error: code = Internal desc = Failed to find logical volume "vg-1/pvc-1"'
  fix: Check with lvs that the volume is on this node, and whether the node was rebuilt or its disk replaced.
- pattern:
  - required device-mapper target .. not detected in your kernel
  - failure to communicate with kernel device-mapper
  cause: MountHelperMissing
  source: lvmteam/lvm2 tools/lvcreate.c, libdm/ioctl/libdm-iface.c
  example: >-
    rpc error: code = Internal desc = lvcreate: thin: Required device-mapper target(s) not detected in your kernel.
  fix: >-
    Load dm_thin_pool for thin volumes, dm_snapshot for snapshots or dm_raid for RAID on the node, and list it in
    /etc/modules-load.d.
- pattern:
  - refusing activation of partial LV
  - check of pool * failed
  unless: execvp failed
  cause: DiskNotReady
  source: lvmteam/lvm2 lib/activate/activate.c, lib/activate/dev_manager.c
  example: 'rpc error: code = Internal desc = lvchange: Refusing activation of partial LV vg-1/pvc-1.'
  fix: >-
    Check with pvs whether one of the group's disks is missing, and bring it back. For a thin pool, check that
    thin-provisioning-tools is installed and that its metadata is not full.
- pattern:
  - can't open * exclusively
  - logical volume * contains a filesystem in use
  - logical volume * in use
  stages: [Claim, Attach, Mount]
  cause: DeviceBusy
  tier: general
  source: lvmteam/lvm2 lib/label/label.c, lib/activate/activate.c
  example: 'rpc error: code = Internal desc = pvcreate: Can''t open /dev/sdb exclusively. Mounted filesystem?'
- pattern:
  - number of stripes * must not exceed
  - size is not a multiple of 512
  cause: InvalidVolumeConfig
  source: lvmteam/lvm2 lib/metadata/lv_manip.c, tools/lvmcmdline.c
  example: >-
    rpc error: code = Internal desc = lvcreate: Number of stripes (3) must not exceed number of physical volumes (1)
  fix: Ask for a size in whole Mi or Gi, and for no more stripes than the volume group has disks.
- pattern: not found device not cleared
  cause: DeviceNotFound
  confidence: Possible
  source: lvmteam/lvm2 lib/metadata/lv_manip.c
  example: >-
    rpc error: code = Internal desc = lvcreate: /dev/vg-1/pvc-1: not found: device not cleared Aborting. Failed to wipe
    start of new LV.
  fix: >-
    LVM made the volume but udev gave it no device node. Check that the plugin mounts the host's /dev and /run/udev, or
    turn off udev_sync and udev_rules in its lvm.conf.
- pattern: execvp failed no such file
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = lvcreate: /usr/sbin/thin_check: execvp failed: No such file or directory
  fix: >-
    Install the program that the error names where LVM runs. thin_check is in thin-provisioning-tools
    (device-mapper-persistent-data on Red Hat).
- pattern:
  - excluded by a filter
  - cannot use @device device is partitioned|rejected
  - no device found for @device
  cause: DriverMisconfigured
  confidence: Possible
  source: lvmteam/lvm2 lib/cache/lvmcache.c, lib/label/label.c
  example: >-
    rpc error: code = Internal desc = vgcreate: Device /dev/sdb excluded by a filter.
  fix: >-
    Check with lsblk -f that the driver's settings name the right disk. LVM refuses one that is absent, has partitions,
    belongs to multipath, or is ruled out by the filter in lvm.conf.
