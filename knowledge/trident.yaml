product: NetApp Trident
drivers: [csi.trident.netapp.io, netapp.io/trident]
signs:
- csi.trident.netapp.io
- trident is initializing
- trident initialization failed
- encountered error s in creating the volume
- no available backends for storage class
fixes:
  ProviderUnauthorized:
    fix: >-
      Check the user and password in the backend's Secret, that the account is not locked, and that it has the vsadmin
      role with the ontapi and http applications.
  ProviderUnreachable:
    fix: >-
      Check that the Trident controller can reach the backend's managementLIF on port 443; tridentctl get backend shows
      whether the backend is online.
  ShareAccessDenied:
    fix: >-
      Add the nodes' addresses to the export policies of the volume and of the SVM's root volume, or set
      autoExportPolicy with autoExportCIDRs that cover the nodes.
  ShareUnreachable:
    fix: >-
      Check that the nodes can reach the backend's dataLIF on port 2049 and that the SVM has the requested NFS version
      enabled.
  CapacityExhausted:
    fix: >-
      Add room to the aggregate or capacity pool, or assign another aggregate to the SVM. Thick volumes (spaceReserve
      volume) take their whole size at once.
  MountHelperMissing:
    fix: >-
      Install the NFS client on the node or, for SAN backends, open-iscsi and multipath-tools, and start their services.
entries:
- pattern: no available backends for storage class
  cause: InvalidVolumeConfig
  confidence: Possible
  source: NetApp/trident core/orchestrator_core.go
  example: 'rpc error: code = Unknown desc = no available backends for storage class gold'
  fix: >-
    Check with tridentctl get backend that a backend is online, and that the class's backendType, selector and
    storagePools match one of its pools.
- pattern: no available storage for access modes
  cause: InvalidVolumeConfig
  source: NetApp/trident frontend/csi/controller_server.go
  example: 'rpc error: code = InvalidArgument desc = no available storage for access modes: [ReadWriteMany]'
  fix: ReadWriteMany with a filesystem needs a NAS backend such as ontap-nas. SAN backends share only raw block volumes.
- pattern: too small the minimum volume size is
  cause: InvalidVolumeConfig
  source: NetApp/trident storage_drivers/common.go
  example: >-
    rpc error: code = OutOfRange desc = unsupported capacity range; requested volume size (1048576 bytes) is too small;
    the minimum volume size is 20971520 bytes
  fix: Request at least the minimum size in the message.
- pattern: requested size * the size limit
  cause: InvalidVolumeConfig
  confidence: Possible
  source: NetApp/trident storage_drivers/common.go
  example: >-
    rpc error: code = OutOfRange desc = unsupported capacity range; requested size: 107374182400 > the size limit:
    53687091200
  fix: Request less, or raise limitVolumeSize in the backend's configuration.
- pattern: aggregate usage of .. exceed|exceeds the limit
  cause: CapacityExhausted
  source: NetApp/trident storage_drivers/ontap/ontap_common.go
  example: >-
    rpc error: code = Unknown desc = encountered error(s) in creating the volume: aggregate usage of 85.20 % would
    exceed the limit of 80.00 %
  fix: Add room to the aggregate, or raise limitAggregateUsage in the backend's configuration.
- pattern:
  - not enough space in the aggregate
  - request to create volume * failed because there is not enough space
  cause: CapacityExhausted
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = API status: failed, Reason: Request to create volume "trident_pvc_1" failed because
    there is not enough space in the aggregate "aggr1", Code: 13001
- pattern: trident initialization failed
  cause: DriverMisconfigured
  tier: loose
  source: NetApp/trident utils/errors/errors.go
  example: >-
    rpc error: code = FailedPrecondition desc = Trident initialization failed; problem initializing storage driver
  fix: Read the start of the trident-main log in the controller Pod for the backend or record that it could not load.
- pattern: node * was not found
  cause: InstanceNotFound
  stages: [Attach]
  source: NetApp/trident core/concurrent_core.go
  example: 'rpc error: code = NotFound desc = node worker-1 was not found'
  fix: >-
    The node has not registered with Trident. Check that its Trident node Pod runs and can reach the trident-csi
    Service; tridentctl get node should list it.
- pattern:
  - open-iscsi tools not found on host
  - iscsi support not detected
  - multipathd is not running
  cause: MountHelperMissing
  source: NetApp/trident utils/iscsi/iscsi.go
  example: 'rpc error: code = Internal desc = failed to stage volume: multipathd is not running'
  fix: >-
    Install open-iscsi and multipath-tools (iscsi-initiator-utils and device-mapper-multipath on RHEL) on the node, and
    start iscsid and multipathd.
- pattern: unsupported find_multipaths
  cause: DriverMisconfigured
  source: NetApp/trident utils/iscsi/iscsi.go
  example: >-
    rpc error: code = Internal desc = failed to stage volume: multipathd: unsupported find_multipaths: yes value; please
    set the value to no
  fix: Set find_multipaths no in the defaults section of the node's /etc/multipath.conf, and reload multipathd.
- pattern: multipath device not found when it is expected
  cause: DeviceNotFound
  source: NetApp/trident utils/iscsi/iscsi.go
  example: >-
    rpc error: code = Internal desc = failed to stage volume: multipath device not found when it is expected for LUN 3
  fix: >-
    Check that multipathd runs on the node, and that /etc/multipath.conf has find_multipaths no and does not blacklist
    NetApp LUNs.
- pattern: CHAP authorization failure
  cause: DeviceNotFound
  source: NetApp/trident utils/iscsi/iscsi.go
  example: 'rpc error: code = Internal desc = failed to stage volume: iSCSI login failed: CHAP authorization failure'
  fix: Make the backend's useCHAP setting and CHAP secrets match the SVM's default initiator security.
- pattern:
  - iscsi login failed
  - no devices present yet
  - no iscsi hosts found for target
  - could not get iscsi device information
  - iscsi discovery found no targets
  - no new session to establish
  - expected iscsi session * not found
  - could not discover iscsi target IQN
  - no scsi addresses found for target
  cause: DeviceNotFound
  tier: loose
  source: NetApp/trident utils/iscsi/iscsi.go
  example: 'rpc error: code = Internal desc = failed to stage volume: no devices present yet'
  fix: >-
    Check that the node reaches the SVM's iSCSI LIFs on port 3260, and that its initiator name is unique and in the
    igroup that the LUN is mapped to.
- pattern:
  - already formatted with other filesystem
  - device * is not unformatted
  - formatted with unknown filesystem type
  cause: FormatFailed
  source: NetApp/trident utils/iscsi/iscsi.go
  example: >-
    rpc error: code = Internal desc = failed to stage volume: LUN pvc-1, device /dev/dm-3 already formatted with other
    filesystem: xfs
  fix: The LUN may hold data. Check that the fsType of the class or PV matches what is on it.
- pattern: trident is initializing
  cause: ProviderUnreachable
  confidence: Possible
  source: NetApp/trident utils/errors/errors.go
  example: 'rpc error: code = Unavailable desc = Trident is initializing, please try again later'
  fix: >-
    Trident's controller is still loading its backends. If this lasts, read its trident-main log for the one that it
    waits for.
- pattern:
  - requires the source to be bound to a PV
  - subordinate volume source PVC is not bound
  cause: DataSourceNotReady
  source: NetApp/trident frontend/csi/controller_helpers/kubernetes/helper.go
  example: 'rpc error: code = Unknown desc = cloning from a PVC requires the source to be bound to a PV'
- pattern:
  - must have the same storage class
  - requires both PVCs have the same storage class
  cause: InvalidVolumeConfig
  source: NetApp/trident frontend/csi/controller_helpers/kubernetes/helper.go
  example: 'rpc error: code = Unknown desc = cloning from a PVC requires both PVCs have the same storage class'
  fix: Give the claim the same storageClassName as its source.
- pattern:
  - source PVC is not shared with namespace
  - not listed in cloneToNamespace annotation
  cause: InvalidVolumeConfig
  source: NetApp/trident frontend/csi/controller_helpers/kubernetes/helper.go
  example: 'rpc error: code = Unknown desc = subordinate volume source PVC is not shared with namespace b'
  fix: >-
    If this namespace should have the data, list it in the source claim's trident.netapp.io/shareToNamespace or
    cloneToNamespace annotation.
- pattern: should be a LUKS device but is not LUKS formatted
  cause: FormatFailed
  source: NetApp/trident utils/fcp/fcp.go
  example: 'rpc error: code = Internal desc = device should be a LUKS device but is not LUKS formatted'
  fix: The LUN may hold unencrypted data. Check that LUKSEncryption on the backend matches how the volume was made.
- pattern:
  - LUN serial number mismatch
  - multipath device * serial check failed
  cause: DeviceNotFound
  source: NetApp/trident utils/fcp/fcp.go
  example: >-
    rpc error: code = Internal desc = failed to stage volume: LUN serial number mismatch, kernel has stale cached data
  fix: >-
    The node may still have the devices of an earlier LUN with this number. Compare multipath -ll with the LUN's serial
    on the array, or run the Pod on another node.
- pattern: new Flexvol creation not permitted
  cause: CapacityExhausted
  source: NetApp/trident storage_drivers/ontap/ontap_nas_qtree.go
  example: >-
    rpc error: code = Unknown desc = backend cannot satisfy create request for volume v1: Flexvol location/creation
    failed v1: new Flexvol creation not permitted
  fix: No FlexVol of this economy backend has room, and denyNewVolumePools forbids another. Make room, or turn that off.
- pattern: volume reference * not found in cache
  cause: InvalidVolumeConfig
  source: NetApp/trident frontend/csi/controller_helpers/kubernetes/plugin.go
  example: 'rpc error: code = Unknown desc = volume reference shop_lab/data not found in cache'
  fix: Create a TridentVolumeReference in the claim's namespace that names the source claim and its namespace.
