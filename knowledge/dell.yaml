product: Dell CSI
drivers: [dellemc.com]
signs:
- csi-powerstore.dellemc.com
- csi-vxflexos.dellemc.com
- csi-isilon.dellemc.com
- PowerFlex gateway
- error finding SDC from GUID
fixes:
  ProviderUnauthorized:
    fix: >-
      Check the array's username and password in the driver's config Secret, and the account's role. On PowerScale,
      recent OneFS needs session authentication (isiAuthType 1).
  ProviderUnreachable:
    fix: >-
      Check the array's endpoint and port in the driver's config Secret, that the driver's Pods can reach it, and that
      they have the array's CA certificate.
  ShareAccessDenied:
    fix: >-
      Check that the NFS export lists the address that the node mounts from. With a separate storage network, set
      externalAccess (PowerStore) or allowedNetworks (PowerScale).
  ShareUnreachable:
    fix: >-
      Check that the nodes can reach the NAS server's interface, or the class's AzServiceIP on PowerScale, on port 2049.
entries:
- pattern:
  - host with k8s node ID * not found
  - host with ID * not found
  cause: InstanceNotFound
  source: dell/csi-powerstore pkg/controller/publisher.go, pkg/controller/base.go
  example: 'rpc error: code = NotFound desc = host with k8s node ID ''csi-node-1a2b-192.0.2.7'' not found'
  fix: >-
    The node plugin registers the host on the array when it starts. Read its log on this node, and check that the node
    has a unique IQN, NQN or WWPN that no other host on the array claims.
- pattern: error finding SDC from GUID
  cause: InstanceNotFound
  source: dell/csi-powerflex service/service.go
  example: 'rpc error: code = NotFound desc = error finding SDC from GUID: 1A2B-3C4D, err: Couldn''t find SDC'
  fix: Check that the node's SDC runs, has the right MDM addresses and shows as connected and approved in PowerFlex.
- pattern:
  - <cannot> find array
  - system * is not configured in the driver
  - failed to get cluster config details for clusterName
  cause: InvalidVolumeConfig
  source: >-
    dell/csi-powerstore pkg/controller/controller.go; dell/csi-powerflex service/controller.go; dell/csi-powerscale
    service/service.go
  example: 'rpc error: code = Internal desc = can''t find array with provided id PS0001'
  fix: Make the class's arrayID, systemID or ClusterName match an array in the driver's config Secret.
- pattern: <cannot> find storage pool
  cause: InvalidVolumeConfig
  source: dell/csi-powerflex service/features/service.feature
  example: 'rpc error: code = Internal desc = Couldn''t find storage pool'
  fix: Make the class's storagepool and protectiondomain match names on the PowerFlex system.
- pattern: multi-node with writer s only supported for block
  cause: InvalidVolumeConfig
  source: dell/csi-powerstore pkg/controller/base.go
  example: 'rpc error: code = InvalidArgument desc = multi-node with writer(s) only supported for block access type'
  fix: For ReadWriteMany use a class with fstype nfs, or volumeMode Block.
- pattern:
  - unable to find device after multiple discovery attempts
  - unable to get targets for any protocol
  cause: DeviceNotFound
  tier: loose
  source: dell/csi-powerstore pkg/node/stager.go
  example: >-
    rpc error: code = Internal desc = unable to find device after multiple discovery attempts: can't find device
  fix: >-
    Check the node's iSCSI or NVMe sessions or FC zoning to the array, that multipathd runs, and that blockProtocol in
    the config Secret is one that the node has.
- pattern: not published to node
  cause: DeviceNotFound
  source: dell/csi-powerflex service/node.go, service/mount.go
  example: 'rpc error: code = Unavailable desc = volume: 1a2b on system: 3c4d not published to node'
  fix: >-
    Check that the scini module is loaded on the node and that its SDC is connected to this system's MDMs and data
    network.
- pattern:
  - volume already published to SDC|NVMe
  - already has other clients added to it
  - only a single SDC may be mapped
  - volume present in a different lun mapping
  cause: DiskAttachedElsewhere
  source: dell/csi-powerflex service/publisher.go; dell/csi-powerscale service/controller.go
  example: 'rpc error: code = FailedPrecondition desc = volume already published to SDC id: 1a2b'
  fix: >-
    See on the array which host has the volume or export. If several nodes should share it, the claim needs
    ReadWriteMany.
- pattern: error creating quota
  cause: InvalidVolumeConfig
  tier: loose
  source: dell/csi-powerscale service/controller.go
  example: >-
    rpc error: code = Unknown desc = error creating quota ('k8s-1a2b', '1073741824' bytes), abort, also succesfully
    rolled back by deleting the newly created volume
  fix: Check that SmartQuotas is licensed and that the driver's user has ISI_PRIV_QUOTA.
- pattern: desc pending
  code: grpc Aborted
  cause: OperationTimedOut
  weight: Noise
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Aborted desc = pending'
- pattern:
  - can't find IP in node ID
  - can't find IP in nodeID
  cause: DriverMisconfigured
  confidence: Possible
  source: dell/csi-powerstore pkg/controller/publisher.go
  example: 'rpc error: code = Internal desc = can''t find IP in node ID'
  fix: Check that the driver's node ID in the CSINode object ends in the node's IP address.
- pattern:
  - iscsiTargets data must be in publish context
  - targets data must be in publish context
  cause: DeviceNotFound
  confidence: Possible
  source: dell/csi-powerstore pkg/node/stager.go
  example: 'rpc error: code = InvalidArgument desc = iscsiTargets data must be in publish context'
  fix: Check that the array has target ports for the protocol that blockProtocol in the config Secret selects.
- pattern: is not accessible based on preferred
  cause: TopologyConflict
  source: dell/csi-powerflex service/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = Requested System 1a2b is not accessible based on Preferred[0] accessibility
    data, sent by provisioner
  fix: Check that the class's systemID and allowedTopologies name a system that the node's SDC is connected to.
- pattern:
  - missing PowerFlex Gateway endpoint
  - missing PowerFlex MDM user|password
  - missing PowerFlex system name
  cause: DriverMisconfigured
  source: dell/csi-powerflex service/controller.go
  example: 'rpc error: code = FailedPrecondition desc = missing PowerFlex Gateway endpoint'
  fix: Each array in the driver's config Secret needs endpoint, username, password and systemID.
- pattern: unable to get SDC GUID
  cause: MountHelperMissing
  tier: loose
  source: dell/csi-powerflex service/node.go
  example: 'rpc error: code = FailedPrecondition desc = unable to get SDC GUID via config or automatically'
  fix: Check that the SDC is installed for the node's running kernel and that its scini module is loaded.
- pattern: may not be ready yet
  cause: DiskNotReady
  tier: loose
  source: dell/csi-powerscale service/controller.go
  example: >-
    rpc error: code = Internal desc = runid=1 the export id 12 and path /ifs/data/csi/k8s-1 may not be ready yet after
    retrying
- pattern: privilege check failed
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = runid=1 Privilege check failed. The following write privilege is required: NFS
    (ISI_PRIV_NFS)
  fix: Add the ISI_PRIV privilege that the message names to the role of the driver's OneFS user.
