product: TopoLVM
drivers: [topolvm]
signs: [topolvm, lvmd, no enough space left on VG]
fixes:
  CapacityExhausted:
    fix: >-
      Compare the claim with each node's capacity.topolvm.io annotation for the device class, which is the volume
      group's free space less spare-gb. Extend the group or lower spare-gb.
  DriverNotOnNode:
    fix: >-
      Check the topolvm-node and lvmd Pods on this node. lvmd does not start unless every volume group in its
      configuration exists there.
  MountHelperMissing:
    fix: Install lvm2 on the node, and load dm_thin_pool for thin device classes.
entries:
- pattern:
  - no enough space left on VG
  - can not find enough volume space
  cause: CapacityExhausted
  source: topolvm/topolvm internal/lvmd/lvservice.go
  example: >-
    rpc error: code = ResourceExhausted desc = no enough space left on VG: free=1073741824, requested=5368709120
  fix: >-
    Extend the volume group or thin pool; raise overprovision-ratio only if the pool is really far from full. Use
    WaitForFirstConsumer with capacity tracking or topolvm-scheduler so that Pods go to nodes with room.
- pattern:
  - out of VG free space
  - Insufficient topolvm.io/capacity
  - Insufficient topolvm.cybozu.com/capacity
  stages: [Schedule]
  cause: CapacityExhausted
  source: topolvm/topolvm internal/scheduler/predicate.go
  example: '0/3 nodes are available: 3 out of VG free space.'
- pattern: no capacity annotation
  stages: [Schedule]
  cause: DriverMisconfigured
  confidence: Possible
  source: topolvm/topolvm internal/scheduler/predicate.go
  example: '0/3 nodes are available: 3 no capacity annotation.'
  fix: >-
    Check that topolvm-node and lvmd run on the nodes, and that lvmd's configuration has the StorageClass's device
    class.
- pattern:
  - device-class not found
  - device class not found
  - unsupported lvcreate-option-class
  cause: InvalidVolumeConfig
  source: topolvm/topolvm internal/lvmd/device_class_manager.go
  example: 'rpc error: code = NotFound desc = device-class not found: ssd'
  fix: >-
    The StorageClass's topolvm.io/device-class and lvcreate-option-class must be in lvmd's configuration on that node.
    With no device class named, one must be marked default.
- pattern: can not find any node
  cause: CapacityExhausted
  confidence: Possible
  source: topolvm/topolvm internal/driver/controller.go
  example: 'rpc error: code = Internal desc = can not find any node'
  fix: >-
    No node reports free space for the device class. Check topolvm-node and lvmd, and the nodes' capacity.topolvm.io
    annotations.
- pattern: unsupported access mode
  cause: InvalidVolumeConfig
  source: topolvm/topolvm internal/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = unsupported access mode: MULTI_NODE_MULTI_WRITER'
  fix: A logical volume is on one node. Ask for ReadWriteOnce or ReadWriteOncePod.
- pattern:
  - device class mismatch
  - Thick snapshots are not implemented
  - snapshot can be created for only thin volumes
  - smaller than the size of the source
  cause: InvalidVolumeConfig
  source: topolvm/topolvm internal/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = device class mismatch. Snapshots should be created with the same device
    class as the source.
  fix: A clone or restore needs a thin device class, the same as its source's, and at least the source's size.
- pattern: cannot find source volume's node
  cause: TopologyConflict
  source: topolvm/topolvm internal/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = cannot find source volume's node 'node-1' in accessibility_requirements
  fix: A clone or restore is made on its source's node. Give the Pod a node selector for that node.
- pattern: failed to find LV
  cause: DiskNotFound
  source: topolvm/topolvm internal/driver/node.go
  example: 'rpc error: code = NotFound desc = failed to find LV: 1a2b-3c'
  fix: >-
    Compare the LogicalVolume's volumeID with lvs on the node, and check that the volume group's disks are present and
    the device class still points at it.
- pattern: already formatted with different filesystem
  cause: FormatFailed
  source: topolvm/topolvm internal/driver/node.go
  example: >-
    rpc error: code = Internal desc = target device is already formatted with different filesystem: volume=1a2b-3c,
    current=ext4, new:xfs
- pattern: cannot find key * in accessibility_requirements
  cause: DriverMisconfigured
  confidence: Possible
  source: topolvm/topolvm internal/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = cannot find key 'topology.topolvm.io/node' in accessibility_requirements
  fix: >-
    Check that the node has the named label from topolvm-node, and that controller and node agree on the chart's
    useLegacy, which changes the key.
- pattern: requested capacity exceeds limit capacity
  cause: InvalidVolumeConfig
  source: topolvm/topolvm internal/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = requested capacity exceeds limit capacity'
  fix: Leave the storage limit out of the claim, or raise it above the request and the filesystem's minimum size.
- pattern: failed to find source volumes|snapshot
  cause: DataSourceNotReady
  source: topolvm/topolvm internal/driver/controller.go
  example: 'rpc error: code = Internal desc = failed to find source volumes'
