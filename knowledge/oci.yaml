product: Oracle Cloud Infrastructure
drivers: [csi.oraclecloud.com, oracle.com/oci, oracle.com/oci-fss, oracle/oci]
signs: [opc request id, blockvolume.csi.oraclecloud.com, fss.csi.oraclecloud.com]
fixes:
  ProviderUnauthorized:
    fix: >-
      Check that an IAM policy lets the cluster, or the nodes' dynamic group, manage volume-family (file-family for File
      Storage) and use instance-family in the compartment.
  ShareUnreachable:
    fix: >-
      Allow TCP 111 and 2048-2050 and UDP 111 and 2048 between the nodes and the mount target in the security lists or
      NSGs, and TCP 2051 for in-transit encryption.
  ShareAccessDenied:
    fix: Check that the export's client options include the nodes' subnet.
  DeviceNotFound:
    fix: >-
      Check that iscsid runs on the node and that its firewall allows the link-local iSCSI targets on port 3260. Ultra
      High Performance volumes also need the Block Volume Management agent plugin.
  MountHelperMissing:
    fix: >-
      Install iscsi-initiator-utils or open-iscsi on the node and start iscsid, or use a class with attachment-type
      paravirtualized. File Storage needs nfs-utils.
entries:
- pattern:
  - NotAuthorizedOrNotFound
  - authorization failed or requested resource not found
  cause: ProviderUnauthorized
  confidence: Possible
  source: oracle/oci-cloud-controller-manager pkg/oci/client/errors.go
  example: >-
    rpc error: code = Internal desc = New volume creation failed Error returned by Blockstorage Service. Http Status
    Code: 404. Error Code: NotAuthorizedOrNotFound. Opc request id: 1a2b
  fix: >-
    OCI says this both for a missing policy and for a wrong OCID. Check that the cluster may manage volume-family or
    file-family in the compartment, that any KMS key is delegated, and that the OCIDs exist.
- pattern: NotAuthenticated
  cause: ProviderUnauthorized
  source: oracle/oci-cloud-controller-manager pkg/oci/client/errors.go
  example: >-
    rpc error: code = Internal desc = failed to check existence of volume Error returned by Blockstorage Service. Http
    Status Code: 401. Error Code: NotAuthenticated. Opc request id: 1a2b
  fix: >-
    Check the user, tenancy, fingerprint and key in the Secret oci-volume-provisioner, or its useInstancePrincipals
    setting, and that the node's clock is right.
- pattern: rate limited read|write for operation
  cause: ProviderThrottled
  source: oracle/oci-cloud-controller-manager pkg/oci/client/errors.go
  example: 'rpc error: code = Internal desc = rate limited(read) for operation: ListVolumeAttachments'
  fix: This is the driver's own limiter. Raise the rateLimiter QPS and bucket values in its cloud configuration.
- pattern: code|error LimitExceeded
  unless: [attachments]
  cause: QuotaExceeded
  source: oracle/oci-cloud-controller-manager pkg/util/commons.go, pkg/util/commons_test.go
  example: >-
    rpc error: code = Internal desc = New volume creation failed Error returned by Blockstorage Service. Http Status
    Code: 400. Error Code: LimitExceeded. Opc request id: 1a2b
  fix: >-
    Request more under Limits, Quotas and Usage for this availability domain. Block volumes take at least 50 GB each,
    and boot volumes count too.
- pattern: max number of volumes are already attached to instance
  cause: AttachLimitReached
  source: oracle/oci-cloud-controller-manager pkg/oci/client/volume_attachment.go
  example: >-
    rpc error: code = Internal desc = Max number of volumes are already attached to instance ocid1.instance.oc1..aaaa1.
    Please schedule workload on different node.
- pattern:
  - volume is already attached to another node
  - already has a non-shareable attachment
  cause: DiskAttachedElsewhere
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/bv_controller.go
  example: >-
    rpc error: code = Internal desc = Failed to attach volume to node. The volume is already attached to another node.
  fix: >-
    See under the block volume's Attached Instances in the OCI Console which instance has it, and whether that is still
    a node of this cluster.
- pattern: in transit encryption enabled but attachment type is not paravirtualized
  cause: InvalidVolumeConfig
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/bv_controller.go
  example: >-
    rpc error: code = InvalidArgument desc = node node-1 has in transit encryption enabled, but attachment type is not
    paravirtualized. invalid input
  fix: Use a StorageClass with attachment-type paravirtualized, or run the Pod on a node without in-transit encryption.
- pattern: invalid volume capabilities requested
  cause: InvalidVolumeConfig
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/bv_controller.go
  example: >-
    rpc error: code = InvalidArgument desc = invalid volume capabilities requested: AccessMode=MULTI_NODE_MULTI_WRITER
    AccessType=mount
  fix: >-
    A block volume with a filesystem must be ReadWriteOnce. For shared files use a File Storage class
    (fss.csi.oraclecloud.com).
- pattern: neither mount target ocid nor mount target subnet ocid
  cause: InvalidVolumeConfig
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/fss_controller.go
  example: >-
    rpc error: code = InvalidArgument desc = Neither Mount Target Ocid nor Mount Target Subnet Ocid provided in storage
    class
  fix: Set mountTargetOcid or mountTargetSubnetOcid in the StorageClass.
- pattern: invalid available domain
  cause: InvalidVolumeConfig
  tier: loose
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/bv_controller.go, pkg/csi/driver/fss_controller.go
  example: >-
    rpc error: code = InvalidArgument desc = invalid available domain: PHX-AD-4 or compartment ID:
    ocid1.compartment.oc1..aaaa1
  fix: >-
    Check the class's availabilityDomain, the nodes' zone labels and the compartment OCID, and that the driver may
    inspect that compartment.
- pattern:
  - failed to get compartmentID from node annotation
  - missing provider id for node
  cause: DriverMisconfigured
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/bv_controller.go, pkg/csi-util/utils.go
  example: >-
    rpc error: code = Unknown desc = failed to get compartmentID from node annotation oci.oraclecloud.com/compartment-id
    for node node-1
  fix: >-
    The OCI cloud controller manager sets each Node's providerID and compartment-id annotation. Check that it runs and
    that the kubelet has --cloud-provider=external.
- pattern: not installed for in-transit encryption
  cause: MountHelperMissing
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/fss_node.go
  example: 'rpc error: code = FailedPrecondition desc = Package oci-fss-utils not installed for in-transit encryption'
  fix: Install oci-fss-utils on the nodes.
- pattern:
  - failed to wait for device to exist
  - failed to get device path for iscsi volume
  cause: DeviceNotFound
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/bv_node.go
  example: 'rpc error: code = DeadlineExceeded desc = Failed to wait for device to exist.'
- pattern: iscsi error logging in target
  cause: DeviceNotFound
  tier: loose
  source: oracle/oci-cloud-controller-manager pkg/util/disk/iscsi.go
  example: 'rpc error: code = Internal desc = iscsi: error logging in target: exit status 8'
- pattern:
  - instance * is in stopped|stopping|starting|provisioning state
  - instance * is currently being modified
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed paravirtualized volume attachment: Service error:IncorrectState. Instance
    ocid1.instance.oc1..aa2 is in Stopped state, when it was expected to be in Running state. http status code: 409
- pattern: volume did not become available
  cause: DiskNotReady
  confidence: Possible
  source: oracle/oci-cloud-controller-manager pkg/oci/client/block_storage.go
  example: >-
    rpc error: code = Internal desc = Create volume failed: volume did not become available (lifecycleState="FAULTY")
  fix: See the volume's state in the OCI Console. If it uses your own key, check that Block Storage may use that key.
- pattern:
  - mount target identified in volume id but worker node does not support
  - invalid mount target subnet
  cause: InvalidVolumeConfig
  source: oracle/oci-cloud-controller-manager pkg/csi/driver/fss_node.go
  example: >-
    rpc error: code = InvalidArgument desc = Ipv6 mount target identified in volume id, but worker node does not support
    ipv6 ip family.
  fix: Use a mount target whose IP family the worker nodes have.
