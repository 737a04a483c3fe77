product: LINSTOR
drivers: [linstor]
signs: [linstor, drbd, drbdadm, drbdsetup]
fixes:
  ProviderUnreachable:
    fix: >-
      Check that the LINSTOR controller runs, and that the driver's LS_CONTROLLERS address (port 3370, or 3371 with TLS)
      and certificates are right.
  DriverNotOnNode:
    fix: >-
      The CSI node Pod waits for the node's satellite to be Online. Check linstor node list, and the log of the
      satellite's drbd-module-loader container.
  DeviceBusy:
    fix: >-
      Check drbdsetup status for another node that is Primary, and multipath -ll on this one. If multipathd holds the
      device, blacklist devnode "^drbd[0-9]+" in /etc/multipath.conf.
  ResizeFailed:
    fix: >-
      Check with linstor volume list that every replica is UpToDate at the new size and that each pool has room. dmesg
      on the node says why the kernel refused to grow the filesystem.
entries:
- pattern:
  - Not enough available nodes
  - Not enough nodes fulfilling
  - failed to enough replicas on requisite nodes
  cause: CapacityExhausted
  source: >-
    LINBIT/linstor-server
    controller/src/main/java/com/linbit/linstor/core/apicallhandler/controller/CtrlRscAutoPlaceApiCallHandler.java
  example: >-
    rpc error: code = Internal desc = CreateVolume failed for pvc-1: Message: 'Not enough available nodes'; Details:
    'Not enough nodes fulfilling the following auto-place criteria'
  fix: >-
    Check linstor storage-pool list: the StorageClass's storagePool must exist, with room, on as many Online nodes as
    placementCount. Correct the name, lower the count, or add storage.
- pattern: Not enough free space available for volume
  cause: CapacityExhausted
  source: >-
    LINBIT/linstor-server
    controller/src/main/java/com/linbit/linstor/core/apicallhandler/controller/CtrlVlmCrtApiHelper.java
  example: >-
    rpc error: code = Internal desc = CreateVolume failed for pvc-1: Message: 'Not enough free space available for
    volume 0 of resource 'pvc-1'.'
  fix: Check linstor storage-pool list, and extend the volume group or pool behind it.
- pattern:
  - does not support the following layers
  - does not support the following needed layers
  - does not support the device provider
  cause: MountHelperMissing
  source: >-
    LINBIT/linstor-server
    controller/src/main/java/com/linbit/linstor/core/apicallhandler/controller/CtrlRscCrtApiHelper.java
  example: >-
    rpc error: code = Internal desc = ControllerPublishVolume failed for pvc-1: Message: 'Satellite 'node-1' does not
    support the following layers: [DRBD]'
  fix: >-
    Run linstor node info. For DRBD, /proc/drbd on the node must show version 9, not the kernel's own 8.4; read the
    drbd-module-loader log, and check kernel headers and Secure Boot.
- pattern:
  - No connection to satellite
  - No active connection to satellite
  cause: ProviderUnreachable
  source: >-
    LINBIT/linstor-server
    controller/src/main/java/com/linbit/linstor/core/apicallhandler/controller/internal/CtrlSatelliteUpdateCaller.java
  example: >-
    rpc error: code = Internal desc = ControllerPublishVolume failed for pvc-1: Message: 'No connection to satellite
    'node-1''
  fix: >-
    Check linstor node list and that node's satellite Pod. The controller must reach it on TCP 3366 (3367 with TLS), and
    both must be the same version.
- pattern: Node * not found
  unless:
  - on node * not found
  cause: InstanceNotFound
  source: >-
    LINBIT/linstor-server
    controller/src/main/java/com/linbit/linstor/core/apicallhandler/controller/CtrlApiDataLoader.java
  example: >-
    rpc error: code = Internal desc = ControllerPublishVolume failed for pvc-1: Message: 'Node 'node-1' not found.'
  fix: >-
    Every node that uses a volume needs a satellite registered under its Kubernetes name. Check linstor node list and
    the satellites' node selector and tolerations.
- pattern: Storage pool .. not found
  cause: InvalidVolumeConfig
  source: LINBIT/linstor-server controller/src/main/java/com/linbit/linstor/api/rest/v1/StoragePools.java
  example: >-
    rpc error: code = Internal desc = CreateVolume failed for pvc-1: Message: 'Storage pool 'thin1' on node 'node-1' not
    found.'
  fix: Compare the StorageClass's storagePool with linstor storage-pool list.
- pattern:
  - without having a master key
  - Is the master key set
  cause: ProviderUnauthorized
  source: >-
    LINBIT/linstor-server
    controller/src/main/java/com/linbit/linstor/core/apicallhandler/controller/CtrlVlmDfnApiCallHandler.java
  example: >-
    rpc error: code = Internal desc = CreateVolume failed for pvc-1: Message: 'Unable to create an encrypted volume
    definition without having a master key'
  fix: >-
    Unlock the controller with linstor encryption enter-passphrase. With Piraeus, set linstorPassphraseSecret in the
    LinstorCluster so that it survives restarts.
- pattern:
  - Failed to adjust DRBD resource
  - did not became|become ready
  cause: DiskNotReady
  tier: loose
  source: LINBIT/linstor-server satellite/src/main/java/com/linbit/linstor/layer/drbd/DrbdLayer.java
  example: >-
    rpc error: code = Internal desc = ControllerPublishVolume failed for pvc-1: Message: '(node-1) Failed to adjust DRBD
    resource pvc-1'
  fix: >-
    Read the report that the message names with linstor error-reports show, and dmesg on that node; they have drbdadm's
    own error.
- pattern:
  - two other resources already InUse
  - Resource .. is still in use
  cause: DiskAttachedElsewhere
  source: piraeusdatastore/linstor-csi pkg/client/linstor.go
  example: >-
    rpc error: code = Internal desc = ControllerPublishVolume failed for pvc-1: two other resources already InUse
  fix: Run linstor resource list to see the nodes where it is InUse. Stop what has it open there.
  risk: Downtime
- pattern:
  - failed to stat source device
  - could not determine device path
  - assignment not found
  cause: DeviceNotFound
  source: piraeusdatastore/linstor-csi pkg/client/linstor.go
  example: >-
    rpc error: code = Internal desc = NodePublishVolume failed for pvc-1: failed to stat source device: stat
    /dev/drbd1000: no such file or directory
  fix: >-
    Check with linstor volume list that this node has the resource and a device name, and that its satellite is Online;
    linstor error-reports list shows why not.
- pattern:
  - '@device Wrong medium type'
  - failed to set source device readwrite
  - '@device No data available'
  - system call failed Wrong medium type
  - system call failed No data available
  cause: DiskNotReady
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = NodePublishVolume failed for pvc-1: could not open block device /dev/drbd1000:
    open /dev/drbd1000: wrong medium type
  fix: >-
    DRBD will not open the device. Check drbdsetup status for lost quorum, no UpToDate replica, or another node that is
    Primary, and that TCP 7000-7999 is open between nodes.
- pattern:
  - volume not present in storage backend
  - attach resource with no deployed replica
  cause: DiskNotFound
  source: piraeusdatastore/linstor-csi pkg/driver/driver.go
  example: >-
    rpc error: code = NotFound desc = ControllerPublishVolume failed for pvc-1: volume not present in storage backend
  fix: >-
    Look for the PV's volumeHandle in linstor resource list, and check that the controller still uses the database that
    it was made in.
- pattern:
  - ReadWriteMany volumes require a DRBD layer
  - failed to parse parameters
  - unknown layer type
  - invalid placement policy
  cause: InvalidVolumeConfig
  source: piraeusdatastore/linstor-csi pkg/driver/driver.go
  example: >-
    rpc error: code = InvalidArgument desc = failed to parse parameters: invalid parameter: replicas does not belong to
    paramKey values
  fix: Correct the named parameter in the StorageClass. ReadWriteMany needs drbd in layerList.
- pattern:
  - None of the requisite topologies could be fulfilled
  - unable to satisfy volume topology requirements
  cause: TopologyConflict
  source: piraeusdatastore/linstor-csi pkg/topology/scheduler/followtopology/follow_topology.go
  example: >-
    rpc error: code = Internal desc = CreateVolume failed for pvc-1: None of the requisite topologies could be fulfilled
  fix: Check that the nodes open to the Pod have the storage pool, or set allowRemoteVolumeAccess in the StorageClass.
- pattern:
  - NFS Exporter disabled by configuration
  - NFS export not enabled
  cause: InvalidVolumeConfig
  source: piraeusdatastore/linstor-csi pkg/driver/nfs_exporter.go
  example: 'rpc error: code = Internal desc = CreateVolume failed for pvc-1: NFS Exporter disabled by configuration'
  fix: ReadWriteMany on a filesystem needs the driver's NFS export, which is off. Turn it on, or ask for ReadWriteOnce.
- pattern: FsType don't match
  cause: FormatFailed
  source: piraeusdatastore/linstor-csi pkg/driver/driver.go
  example: >-
    rpc error: code = Internal desc = NodePublishVolume failed for pvc-1: FsType don't match: existing: 'ext4',
    requested: 'xfs'
# The satellite's connection status, which is anything but ONLINE.
- pattern: on node * node CONNECTED|OFFLINE|VERSION_MISMATCH|HOSTNAME_MISMATCH|FULL_SYNC_FAILED|AUTHENTICATION_ERROR
  stages: [Attach]
  cause: DriverNotOnNode
  confidence: Possible
  source: piraeusdatastore/linstor-csi pkg/client/linstor.go
  example: 'rpc error: code = NotFound desc = ControllerPublishVolume failed for pvc-1 on node n-1: node OFFLINE'
  fix: The node's LINSTOR satellite is not online. See its state with linstor node list, and read its Pod's log.
