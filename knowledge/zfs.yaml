signs:
- zfs|zpool|zvol|libzfs|mount.zfs
- dataset does not exist
- dataset is busy
- unable to open the dataset
- cannot create * out of space
- cannot create * no such pool
- cannot create * parent does not exist
- pool I/O is currently suspended
entries:
- pattern:
  - cannot create|set|receive .. out of space
  - size is greater than available space
  cause: CapacityExhausted
  source: openzfs/zfs lib/libzfs/libzfs_util.c
  example: 'rpc error: code = Internal desc = cannot create ''tank/pvc-1'': out of space'
  fix: >-
    Check AVAIL with zfs list -o space, and any quota on the parent dataset. Grow the pool or raise the quota; a thick
    volume reserves its whole size, a thin (sparse) one does not.
- pattern:
  - cannot create|open .. no such pool
  - cannot create * parent does not exist
  cause: InvalidVolumeConfig
  source: openzfs/zfs lib/libzfs/libzfs_dataset.c
  example: 'rpc error: code = Internal desc = cannot create ''tank/k8s/pvc-1'': parent does not exist'
  fix: >-
    Compare the pool or parent dataset in the StorageClass or the driver's settings with zfs list on the host. Create
    the parent, or import the pool if it is not imported.
- pattern:
  - dataset does not exist
  - unable to open the dataset
  cause: DiskNotFound
  tier: general
  source: openzfs/zfs lib/libzfs/libzfs_util.c
  example: 'rpc error: code = Internal desc = cannot open ''tank/pvc-1'': dataset does not exist'
  fix: >-
    Check with zpool list that the pool is imported on this host, and with zfs list that the dataset still has that
    name.
- pattern:
  - ZFS modules are not loaded
  - ZFS modules cannot be auto-loaded
  - are required try running udevadm trigger
  cause: MountHelperMissing
  source: openzfs/zfs lib/libzfs/os/linux/libzfs_util_os.c
  example: >-
    rpc error: code = Internal desc = The ZFS modules are not loaded. Try running 'modprobe zfs' as root to load them.
  fix: >-
    Install ZFS for the running kernel on the node (zfsutils-linux on Ubuntu) and run modprobe zfs. After a kernel
    upgrade, check that DKMS rebuilt the module.
- pattern: pool I/O is currently suspended
  cause: DiskNotReady
  source: openzfs/zfs lib/libzfs/libzfs_util.c
  example: 'rpc error: code = Internal desc = cannot open ''tank'': pool I/O is currently suspended'
  fix: Run zpool status on the host, and reconnect the disks that it shows as faulted or missing.
- pattern: encryption key not loaded
  cause: DiskNotReady
  confidence: Possible
  source: openzfs/zfs lib/libzfs/libzfs_mount.c
  example: 'rpc error: code = Internal desc = zfs: cannot mount ''tank/pvc-1'': encryption key not loaded'
  fix: Run zfs load-key for the dataset's encryption root on the host, and have the key loaded at boot.
- pattern:
  - must be a multiple of volume block size
  - must be power of 2 from
  cause: InvalidVolumeConfig
  source: openzfs/zfs lib/libzfs/libzfs_dataset.c
  example: >-
    rpc error: code = Internal desc = zfs: cannot create 'tank/pvc-1': volume size must be a multiple of volume block
    size
  fix: Ask for a size in whole Mi or Gi, and use a power of two for the class's block or record size.
- pattern: cannot be mounted using mount|zfs_mount
  cause: InvalidVolumeConfig
  source: openzfs/zfs cmd/mount_zfs.c
  example: >-
    rpc error: code = Internal desc = filesystem 'tank/pvc-1' cannot be mounted using 'mount'. Use 'zfs set
    mountpoint=legacy' or 'zfs mount tank/pvc-1'.
  fix: >-
    Check that the dataset's mountpoint property is what the driver expects: legacy, if it mounts with mount -t zfs.
    Changing it unmounts the dataset wherever it is in use.
  risk: Downtime
- pattern: dataset is busy
  stages: [Attach, Mount]
  cause: DeviceBusy
  tier: general
  source: openzfs/zfs lib/libzfs/libzfs_util.c
  example: 'rpc error: code = Internal desc = cannot rename ''tank/pvc-1'': dataset is busy'
- pattern: size is less than current used or reserved space
  cause: InvalidVolumeConfig
  source: openzfs/zfs lib/libzfs/libzfs_util.c
  example: >-
    rpc error: code = Internal desc = zfs: cannot set property for 'tank/pvc-1': size is less than current used or
    reserved space
  fix: Ask for at least as much as the dataset, or the source of the clone, already uses; zfs list -o space shows it.
