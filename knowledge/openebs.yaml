product: OpenEBS
drivers:
- local.csi.openebs.io
- zfs.csi.openebs.io
- cstor.csi.openebs.io
- jiva.csi.openebs.io
- openebs.io/local
- openebs.io/provisioner-iscsi
signs: [verifyMount, LVMVolume, ZFSVolume, lvmvolumes.local.openebs.io, zfsvolumes.zfs.openebs.io, cstorvolume]
fixes:
  MountHelperMissing:
    fix: >-
      Install on the node what the engine uses: lvm2 with the dm_thin_pool and dm_snapshot modules for LVM, the ZFS
      utilities and module for ZFS, and open-iscsi with iscsid running for cStor and Jiva.
  CapacityExhausted:
    fix: >-
      Check free space with vgs or zpool list on the nodes that the StorageClass allows, and extend the volume group or
      pool.
  DeviceNotFound:
    fix: >-
      For cStor and Jiva, check that the volume's target Pod runs, that iscsid runs on the node, and that the node
      reaches the target's Service on TCP 3260. For LVM and ZFS, check that the volume group is active or the pool
      imported.
  DriverNotOnNode:
    fix: >-
      Check the engine's node DaemonSet on this node, and that the chart's kubeletDir matches the distribution's;
      MicroK8s and k0s have their own.
entries:
- pattern: device already mounted at
  cause: DeviceBusy
  source: openebs/lvm-localpv pkg/lvm/mount.go
  example: >-
    rpc error: code = Internal desc = verifyMount: device already mounted at
    [/var/lib/kubelet/pods/1a2b/volumes/kubernetes.io~csi/pvc-1/mount]
  fix: >-
    The path holds the UID of the Pod that has the volume. Let that Pod stop first (strategy Recreate). If Pods on one
    node may safely write to it together, use a StorageClass with shared set to "yes".
  risk: Downtime
- pattern: volume is owned by different node
  cause: TopologyConflict
  source: openebs/zfs-localpv pkg/zfs/mount.go
  example: 'rpc error: code = Internal desc = verifyMount: volume is owned by different node'
  fix: >-
    Compare ownerNodeID in the ZFSVolume or LVMVolume with this node's name and its openebs.io/nodeid label. They differ
    after a node is renamed or its disks are moved.
- pattern: volume is not ready to be mounted
  cause: DiskNotReady
  source: openebs/zfs-localpv pkg/zfs/mount.go
  example: 'rpc error: code = Internal desc = verifyMount: volume is not ready to be mounted'
  fix: Read the state of the ZFSVolume or LVMVolume, and the node plugin's log for why it was not created.
- pattern: no vg available to serve volume request
  cause: CapacityExhausted
  source: openebs/lvm-localpv pkg/mgmt/volume/volume.go
  example: >-
    rpc error: code = ResourceExhausted desc = no vg available to serve volume request having regex="^lvmvg$" &
    capacity="10737418240"
  fix: >-
    Run vgs on the node: a volume group must match the StorageClass's volgroup or vgpattern and have that much free.
    Correct the name, extend the group, or limit allowedTopologies to nodes that have it.
- pattern:
  - scheduler failed not able to select a node
  - scheduler failed node list is empty
  cause: TopologyConflict
  confidence: Possible
  source: openebs/lvm-localpv pkg/driver/controller.go
  example: 'rpc error: code = Internal desc = scheduler failed, not able to select a node to create the PV'
  fix: >-
    Check that the StorageClass's allowedTopologies match nodes that run the node plugin and have the volume group or
    pool. A custom label must be in the plugin's ALLOWED_TOPOLOGIES.
- pattern: zfs volume creation failed
  cause: InvalidVolumeConfig
  tier: loose
  source: openebs/zfs-localpv pkg/zfs/volume.go
  example: >-
    rpc error: code = Internal desc = not able to provision the volume, nodes [node-1], err : zfs: volume creation
    failed
  fix: >-
    The node plugin's log has the error from zfs create. Check that the StorageClass's poolname exists on that node and
    has room, and that its recordsize, volblocksize and compression are valid.
- pattern:
  - vol creation timeout reached
  - zfs context deadline reached
  - volume * request already pending
  cause: OperationTimedOut
  source: openebs/zfs-localpv pkg/zfs/volume.go
  example: >-
    rpc error: code = Internal desc = not able to provision the volume, nodes [node-1], err : zfs: vol creation timeout
    reached
  fix: >-
    Check that the ZFS node plugin runs on that node, that zpool status there shows the StorageClass's poolname, and
    that the ZFSVolume's ownerNodeID matches the node.
- pattern:
  - lvmvolumes.local.openebs.io * not found
  - zfsvolumes.zfs.openebs.io * not found
  - cstorvolumes.cstor.openebs.io * not found
  - cstorvolumeconfigs.cstor.openebs.io * not found
  - jivavolumes.openebs.io * not found
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = zfsvolumes.zfs.openebs.io "pvc-1" not found'
  fix: >-
    The driver looks in its own namespace for the named kind of object, called after the PV's volumeHandle. Check
    whether a reinstall or upgrade changed that namespace; an imported volume needs the object made for it.
- pattern:
  - clone different pool
  - clone to a different pool
  - clone volume size is not matching
  cause: InvalidVolumeConfig
  source: openebs/zfs-localpv pkg/driver/controller.go
  example: 'rpc error: code = Internal desc = clone to a different pool src pool tank dst pool fast'
  fix: A ZFS clone needs exactly its source's size, and a StorageClass with the same poolname.
- pattern:
  - Only support ReadWriteOnce access mode
  - only ReadwriteOnce access mode is supported
  - only SINGLE_NODE_WRITER supported
  cause: InvalidVolumeConfig
  source: openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/provisioner.go
  example: Only support ReadWriteOnce access mode
  fix: Ask for ReadWriteOnce only. For ReadWriteMany, use an NFS or other shared StorageClass.
- pattern:
  - claim.Spec.Selector is not supported
  - PV with BlockMode is not supported
  - PV with StorageType * is not supported
  - snapshot|clone feature not supported by this provisioner
  cause: InvalidVolumeConfig
  source: openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/provisioner.go
  example: PV with BlockMode is not supported with StorageType hostpath
  fix: >-
    A hostpath claim takes no selector, dataSource or Block volumeMode. Leave it out, or use the LVM or ZFS engine for
    raw devices and snapshots.
- pattern: configuration error no node was specified
  cause: InvalidVolumeConfig
  source: openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/provisioner.go
  example: configuration error, no node was specified
  fix: >-
    Use a StorageClass whose volumeBindingMode is WaitForFirstConsumer, and place the Pod with a nodeSelector, not
    nodeName.
- pattern: create process timeout after
  cause: OperationTimedOut
  source: openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/helper_hostpath.go
  example: create process timeout after 120 seconds
  fix: >-
    Check the init-pvc helper Pod in OpenEBS's namespace: the node must be able to pull its linux-utils image, admission
    must allow it to be privileged, and BasePath must be writable.
- pattern: unable to find BD for BDC
  cause: CapacityExhausted
  source: openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/helper_blockdevice.go
  example: 'unable to find BD for BDC:bdc-pvc-1 associated with PV:pvc-1 and try to delete BDC'
  fix: >-
    Check that the node has an Active, Unclaimed BlockDevice that is large enough and matches the StorageClass's
    selectors.
- pattern: Unable to get the Node with the Node Labels
  cause: InstanceNotFound
  source: openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/provisioner_hostpath.go
  example: >-
    failed to delete volume pvc-1: Unable to get the Node with the Node Labels {map[kubernetes.io/hostname:node-1]}
  fix: No node has the labels in the PV's node affinity. Check whether the node was removed or relabelled.
- pattern:
  - Replicas yet to connect to controller
  - No replicas are connected to target
  - replicas are not in healthy state
  - Max retry count exceeded volume * is not ready
  cause: DiskNotReady
  source: openebs-archive/cstor-csi pkg/utils/utils.go, pkg/driver/utils.go
  example: 'rpc error: code = Internal desc = Volume pvc-1 is not ready: Replicas yet to connect to controller'
  fix: >-
    More than half of the replicas must be connected to the target. Check the volume's target Pod, and the cStor pool
    Pods or Jiva replica Pods with their disks.
- pattern: Waiting for .. CVC to be bound
  cause: DiskNotReady
  source: openebs-archive/cstor-csi pkg/driver/node_utils.go
  example: 'rpc error: code = Internal desc = Waiting for pvc-1''s CVC to be bound'
  fix: >-
    Read the CStorVolumeConfig's events. The StorageClass's cstorPoolCluster must exist and have at least replicaCount
    healthy pools.
- pattern:
  - Volume * still mounted on node
  - already mounted at more than one place
  cause: DiskAttachedElsewhere
  source: openebs-archive/cstor-csi pkg/driver/node_utils.go
  example: 'rpc error: code = Internal desc = Volume pvc-1 still mounted on node node-1'
  fix: >-
    Check whether a Pod on the named node still uses the volume, and that the node plugin there is running so that it
    can unmount it.
- pattern:
  - iSCSI Target not reachable
  - Volume * is not reachable
  - connect reported success but no path returned
  cause: DeviceNotFound
  source: openebs-archive/cstor-csi pkg/utils/utils.go
  example: >-
    rpc error: code = Internal desc = iSCSI Target not reachable for pvc-1, TargetPortal 192.0.2.1:3260, err:dial tcp
    192.0.2.1:3260: connect: connection refused
  fix: Check that the volume's target Pod is Ready, and that the node reaches its Service on TCP 3260.
- pattern: unable to open the dataset
  cause: DiskNotFound
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = dataset: mount failed err : filesystem 'tank/pvc-1' cannot be mounted, unable to
    open the dataset
  fix: Check with zpool list and zfs list on the node that the pool is imported and has the dataset.
- pattern: not able to format and mount the zvol
  cause: FormatFailed
  tier: loose
  source: openebs/zfs-localpv pkg/zfs/mount.go
  example: 'rpc error: code = Internal desc = not able to format and mount the zvol'
  fix: >-
    The node plugin's log has the error from mkfs or mount. Check too that udev has made the volume's link under
    /dev/zvol on the node.
