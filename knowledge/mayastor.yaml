product: OpenEBS Mayastor
drivers: [io.openebs.csi-mayastor]
signs: [RestJsonError, SvcError, openebs.nvmf]
fixes:
  DriverNotOnNode:
    fix: >-
      Check the csi-node Pod on this node. It does not start until the nvme_tcp kernel module is loaded, and the chart's
      csi.node.kubeletDir must match the distribution's.
  MountHelperMissing:
    fix: Load nvme_tcp on the node and list it in /etc/modules-load.d. Ubuntu has it in linux-modules-extra.
  ProviderUnreachable:
    fix: >-
      Check that Mayastor's api-rest, agent-core and etcd Pods are Ready. The first two wait for etcd, whose own claims
      must be bound.
  DeviceNotFound:
    fix: >-
      Check that nvme_tcp is loaded on the node and that it reaches the volume's io-engine on TCP 8420 and 4421; dmesg
      has the NVMe error.
entries:
- pattern:
  - Not enough suitable pools available
  - Not enough free space in the pool
  - Operation failed due to insufficient resources
  - Not enough nodes available
  - 507 Insufficient Storage
  - No suitable pool|pools
  cause: CapacityExhausted
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = Operation failed: ResourceExhausted("error in response: RestJsonError { details:
    Not enough suitable pools available, 1/3 }")
  fix: >-
    Each replica needs an Online DiskPool with room on a different node. Check the DiskPools, then add one, lower repl
    in the StorageClass, or loosen its topology parameters.
- pattern: would exceed the cluster capacity limit
  cause: QuotaExceeded
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = Operation failed: ResourceExhausted("error in response: RestJsonError { details:
    The volume would exceed the cluster capacity limit of 1000B by 200B }")
- pattern:
  - No online|healthy replicas are available
  - neither healthy nor degraded
  cause: DiskNotReady
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = Operation failed: PreconditionFailed("error in response: RestJsonError { details:
    No online replicas are available for Volume '1a2b-3c' }")
  fix: >-
    Find the replicas with kubectl mayastor get volume-replica-topology, and bring their io-engine Pods and DiskPools
    back Online.
- pattern:
  - Node * is not online
  - No available online nodes
  - Failed to connect to node * via gRPC
  - attempting to connect to node * via gRPC
  cause: ProviderUnreachable
  confidence: Possible
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = Operation failed: PreconditionFailed("error in response: RestJsonError { details:
    Node 'node-1' is not online }")
  fix: >-
    Check the io-engine Pod on that node. It needs the openebs.io/engine=mayastor label, 2 GiB of 2 MiB huge pages, and
    TCP 10124 open to the control plane.
- pattern: Node * not found
  cause: InstanceNotFound
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = Operation failed: ResourceNotExists("error in response: RestJsonError { details:
    Node 'node-1' not found }")
  fix: >-
    Check kubectl mayastor get nodes. A node is listed once its io-engine Pod has started and registered under the same
    name.
- pattern:
  - is already published on node
  - is only accessible to nodes
  - not allowed to access target for volume
  cause: DiskAttachedElsewhere
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = FailedPrecondition desc = Volume 1a2b-3c is only accessible to nodes: ["node-1"], and not to
    node-2
  fix: >-
    Check the volume's target with kubectl mayastor get volumes, and that the other node's Pod has stopped and its
    VolumeAttachment is gone.
- pattern:
  - Invalid volume access mode
  - only supported capability is SINGLE_NODE_WRITER
  - Read-only volumes are not supported
  cause: InvalidVolumeConfig
  source: openebs/mayastor-control-plane control-plane/csi-driver/src/bin/controller/controller.rs
  example: 'rpc error: code = InvalidArgument desc = Invalid volume access mode: 5'
  fix: Ask for ReadWriteOnce. For ReadWriteMany, put an NFS server on top of the volume.
- pattern:
  - Invalid protocol
  - Replica count must be greater than zero
  - Invalid filesystem type
  - unsupported filesystem type
  cause: InvalidVolumeConfig
  source: openebs/mayastor-control-plane control-plane/csi-driver/src/context.rs
  example: 'rpc error: code = InvalidArgument desc = Invalid protocol: "iscsi"'
  fix: In the StorageClass, set protocol to nvmf, repl to 1 or more, and fsType to ext4, xfs or btrfs.
- pattern:
  - Cloned snapshot volumes must be thin provisioned
  - must match the snapshot size
  - Cloned snapshot volume only supported for
  cause: InvalidVolumeConfig
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = Operation failed: InvalidArgument("error in response: RestJsonError { details:
    Cloned snapshot volumes must be thin provisioned }")
  fix: >-
    Restore with exactly the snapshot's size, into a StorageClass with thin set to "true" and no more replicas than the
    snapshot has.
- pattern: device attach timeout
  cause: DeviceNotFound
  source: openebs/mayastor-control-plane control-plane/csi-driver/src/bin/node/dev.rs
  example: 'rpc error: code = Unavailable desc = Failed to stage volume 1a2b-3c: device attach timeout'
- pattern: Failed to stage volume * attach failed
  cause: DeviceNotFound
  tier: loose
  source: openebs/mayastor-control-plane control-plane/csi-driver/src/bin/node/node.rs
  example: 'rpc error: code = Internal desc = Failed to stage volume 1a2b-3c: attach failed: connect failed'
- pattern:
  - is already mounted elsewhere
  - another device is already mounted onto
  cause: DeviceBusy
  source: openebs/mayastor-control-plane control-plane/csi-driver/src/bin/node/filesystem_vol.rs
  example: >-
    rpc error: code = AlreadyExists desc = Failed to stage volume 1a2b-3c: device /dev/nvme1n1 is already mounted
    elsewhere
- pattern:
  - attach failed connect failed .. <no-route>|<timeout>
  - Nvme connect failed
  unless:
  - <no-file>
  cause: DeviceNotFound
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to stage volume 1a2b-3c: attach failed: connect failed: IO error:
    Connection refused (os error 111)
- pattern: Failed to create the desired number of replicas
  cause: CapacityExhausted
  tier: loose
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: 'rpc error: code = Internal desc = Failed to create the desired number of replicas for Volume ''1a2b-3c'''
  fix: >-
    Check that as many nodes as repl have an Online DiskPool with room; agent-core's log says why each replica failed.
- pattern: Conflicts with existing operation
  cause: OperationTimedOut
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = RestJsonError { details: Conflicts with existing operation - please retry }
- pattern:
  - needs to be reconciled
  - Resource pending deletion
  cause: DiskNotReady
  confidence: Possible
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = RestJsonError { details: Volume Resource id 1a2b-3c needs to be reconciled. Please
    retry }
  fix: >-
    Check that Mayastor's etcd and the volume's io-engine Pods are Ready, and read agent-core's log for the operation
    that has not finished.
- pattern: not committed to the store
  cause: ProviderUnreachable
  confidence: Possible
  source: openebs/mayastor-control-plane control-plane/agents/src/common/errors.rs
  example: >-
    rpc error: code = Internal desc = RestJsonError { details: Storage Error: Volume Config for Resource id 1a2b-3c not
    committed to the store }
- pattern: no mount for staging path
  cause: StaleMount
  confidence: Possible
  source: openebs/mayastor-control-plane control-plane/csi-driver/src/bin/node/filesystem_vol.rs
  example: 'rpc error: code = InvalidArgument desc = Failed to publish volume 1a2b-3c: no mount for staging path /mnt/a'
  fix: >-
    Check that the chart's csi.node.kubeletDir is the kubelet's real directory, and dmesg on the node for a lost NVMe
    connection.
