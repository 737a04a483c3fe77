product: CephFS
drivers: [cephfs, csi-cephfsplugin]
signs: [ceph-fuse, CephFS mount failed, mds_namespace, mount.ceph, no mds server is up]
fixes:
  ShareUnreachable:
    fix: >-
      Check that ceph status shows a quorum, and that the nodes and the provisioner reach the monitors (TCP 3300 and
      6789) and the OSDs and MDS (6800-7300). The monitor addresses in the driver's ConfigMap must be current.
  ShareAccessDenied:
    fix: >-
      Compare the ID and key in the node-stage Secret with ceph auth get, and check that the user's mds and osd caps
      cover this filesystem and path.
  StaleMount:
    fix: >-
      If ceph osd blocklist ls names the node, its client was evicted: restart every Pod there that uses the volume.
      recover_session=clean in kernelMountOptions reconnects by itself, but drops unwritten data. ceph-fuse mounts also
      die when the plugin's Pod restarts.
    risk: Downtime
  MountHelperMissing:
    fix: >-
      Load the ceph kernel module on the node, or set mounter to fuse in the StorageClass. The in-tree plugin also needs
      the ceph-common package.
entries:
- pattern:
  - no mds server is up
  - no mds is up
  - the cluster is laggy
  - no mds Metadata Server is up
  - cluster might be laggy
  cause: ShareUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 32) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/csi-vol-1 /mnt/a] stderr: mount error: no mds server is up or the cluster is laggy
  fix: >-
    Check that ceph fs status shows an active MDS and that the node reaches TCP 3300, 6789 and 6800-7300. If so, read
    dmesg on the node: a wrong key, fsName or ms_mode, or an old kernel, gives the same words.
- pattern:
  - mount error 110
  - mount error 113
  - mount error 101
  - mount error 111
  cause: ShareUnreachable
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 32) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/csi-vol-1 /mnt/a] stderr: mount error 110 = Connection timed out
  fix: >-
    Check that ceph status shows a quorum, and that the nodes and the provisioner reach the monitors (TCP 3300 and 6789)
    and the OSDs and MDS (6800-7300). The monitor addresses in the driver's ConfigMap must be current.
- pattern:
  - mount error 13
  - mount error 1 Operation not permitted
  - ceph mount failed with * Operation not permitted
  - ceph mount failed with * Permission denied
  cause: ShareAccessDenied
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 32) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/csi-vol-1 /mnt/a] stderr: unable to get monitor info from DNS SRV with service name:
    ceph-mon mount error 13 = Permission denied
- pattern:
  - mount error 2
  - ceph mount failed with * No such file or directory
  cause: DiskNotFound
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 32) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/csi-vol-1 /mnt/a] stderr: mount error 2 = No such file or directory
  fix: >-
    Check that the path exists in the filesystem that fsName names: compare the PV's rootPath or subvolumePath with ceph
    fs subvolume getpath.
- pattern:
  - mount error 22
  - mount error 34
  unless:
  - secret is not valid base64
  - adding ceph secret key
  cause: InvalidVolumeConfig
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 32) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/csi-vol-1 /mnt/a] stderr: mount error 22 = Invalid argument
  fix: >-
    Read dmesg on the node for an option that the kernel refuses, and check mountOptions and kernelMountOptions; debug
    is not one, and ms_mode takes kernel 5.11. A key that is badly encoded in the Secret also does this.
- pattern: mount error 5
  cause: ShareUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 32) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/csi-vol-1 /mnt/a] stderr: mount error 5 = Input/output error
  fix: >-
    Check ceph fs status for an active MDS, and dmesg on the node for a feature set mismatch or a monitor that does not
    answer.
- pattern:
  - ceph filesystem not supported by the system
  - running modprobe args
  - unknown filesystem type * ceph
  - mount error 19
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = an error (exit status 1) occurred while running modprobe args: [ceph]'
- pattern: no ceph mounters found on system
  cause: MountHelperMissing
  source: ceph/ceph-csi internal/cephfs/mounter/volumemounter.go
  example: 'rpc error: code = Internal desc = no ceph mounters found on system'
- pattern: unknown mounter
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/cephfs/store/volumeoptions.go
  example: 'rpc error: code = InvalidArgument desc = unknown mounter ''nfs''. Valid options are ''fuse'' and ''kernel'''
  fix: Set mounter to kernel or fuse in the StorageClass, or leave it out.
- pattern:
  - could not find metadata pool for
  - fscID * not found in Ceph cluster
  - FS * not found
  - ENOENT filesystem * not found
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/cephfs/core/filesystem.go
  example: 'rpc error: code = InvalidArgument desc = pool not found: could not find metadata pool for myfs'
  fix: Compare the StorageClass's fsName with ceph fs ls. With Rook, check that the CephFilesystem exists and is Ready.
- pattern: desc volume not found
  code: grpc InvalidArgument
  stages: [Claim]
  cause: InvalidVolumeConfig
  confidence: Possible
  source: ceph/ceph-csi internal/cephfs/errors/errors.go
  example: 'rpc error: code = InvalidArgument desc = volume not found'
  fix: >-
    Here the volume is the Ceph filesystem. Compare the StorageClass's fsName with ceph fs ls, and check that the
    provisioner's user may see it.
- pattern:
  - subvolume group * does not exist
  - subvolumegroup * does not exist
  cause: DriverMisconfigured
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rados: ret=-2, No such file or directory: "subvolume group 'csi' does not exist"
  fix: >-
    Create the group with ceph fs subvolumegroup create, or with Rook a CephFilesystemSubVolumeGroup. The driver expects
    it to exist; it is csi unless the driver's ConfigMap names another.
- pattern:
  - invalid pool layout
  - need a valid data pool
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rados: ret=-22, Invalid argument: "invalid pool layout 'myfs-data0' -- need a
    valid data pool"
  fix: Set the StorageClass's pool to one of the data pools that ceph fs ls shows for this filesystem.
- pattern:
  - clone from snapshot is pending
  - clone from snapshot is already in progress
  - clone from snapshot failed
  cause: DataSourceNotReady
  source: ceph/ceph-csi internal/cephfs/errors/errors.go
  example: 'rpc error: code = Aborted desc = clone from snapshot is already in progress'
  fix: >-
    CephFS copies all the data for a clone, a few clones at a time. Follow it with ceph fs clone status;
    mgr/volumes/max_concurrent_clones sets how many run at once.
- pattern:
  - backingSnapshot may be used only with read-only
  - snapshot-backed volume supports only read-only
  - readOnly accessMode is supported only with content source
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/cephfs/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = backingSnapshot may be used only with read-only access modes'
  fix: >-
    ReadOnlyMany is for claims with a snapshot or volume as dataSource. For a writable restore, use ReadWriteMany and a
    StorageClass with backingSnapshot set to "false".
- pattern: stat|lstat @kubelet-dir permission denied
  cause: StaleMount
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = stat /var/lib/kubelet/plugins/kubernetes.io/csi/pv/pvc-1/globalmount: permission
    denied
- pattern: signal killed occurred while running mount args
  cause: ShareUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (signal: killed) occurred while running mount args: [-t ceph
    192.0.2.1:6789:/volumes/csi/a /mnt/a]
- pattern:
  - Module * is not enabled
  - Module * is not enabled/loaded
  - no valid command found
  cause: DriverMisconfigured
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = an error (exit status 22) occurred while running ceph args: [fs subvolumegroup
    create myfs csi] stderr: no valid command found
  fix: >-
    Check that a Ceph manager is active with its volumes module running, and that the driver's release supports this
    Ceph version.
- pattern: all cloner threads are busy
  cause: DataSourceNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rados: ret=-11, Resource temporarily unavailable: "all cloner threads are busy,
    please try again later"
  fix: The driver retries when another clone ends. mgr/volumes/max_concurrent_clones sets how many run at once.
- pattern: staging path * for volume * is not a mountpoint
  cause: StaleMount
  confidence: Possible
  source: ceph/ceph-csi internal/cephfs/nodeserver.go
  example: 'rpc error: code = Internal desc = staging path /mnt/a for volume 0001-0009-a-01 is not a mountpoint'
- pattern: cannot snapshot a snapshot-backed volume
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/cephfs/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = cannot snapshot a snapshot-backed volume'
  fix: This claim is only a view of a snapshot. Use that snapshot instead.
