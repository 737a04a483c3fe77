product: IBM Cloud VPC
drivers: [vpc.block.csi.ibm.io, vpc.file.csi.ibm.io]
signs: [vpc.block.csi.ibm.io, vpc.file.csi.ibm.io, ibmcloud is volumes]
fixes:
  ProviderUnauthorized:
    fix: >-
      Check that the API key in the Secret storage-secret-store is valid, and that its owner is still in the account and
      has the Editor role on VPC Infrastructure Services.
  ShareUnreachable:
    fix: Check that the security group of the share's mount target allows TCP 2049 from the worker nodes.
entries:
- pattern:
  - failed to authenticate the user
  - InvalidServiceSession
  - error while generating IAM token
  cause: ProviderUnauthorized
  tier: loose
  source: >-
    kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibmcloud-volume-vpc/common/messages/messages_en.go
  example: >-
    rpc error: code = Internal desc = {Code:InvalidServiceSession, Description:The Service Session was not found due to
    error while generating IAM token.}
- pattern: provided API key could not be found
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = {Code:AuthenticationFailed, Description:Failed to authenticate the user.,
    BackendError:Provided API key could not be found}
- pattern:
  - EndpointNotReachable
  - token exchange endpoint is not reachable
  cause: ProviderUnreachable
  source: kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibm-csi-common/pkg/messages/messages_en.go
  example: >-
    rpc error: code = Unavailable desc = {RequestID: 1a2b, Code: EndpointNotReachable, Description: IAM TOKEN exchange
    request failed.}
  fix: >-
    Check that the token exchange URL in the Secret storage-secret-store can be reached from the cluster; security
    groups and ACLs must allow it.
- pattern: VolumeCapabilitiesNotSupported
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibm-csi-common/pkg/messages/messages_en.go
  example: >-
    rpc error: code = InvalidArgument desc = {RequestID: 1a2b, Code: VolumeCapabilitiesNotSupported, Description: Volume
    capabilities not supported}
  fix: VPC block volumes support only ReadWriteOnce. Use a VPC file class for data that several nodes share.
- pattern:
  - volume_profile_capacity_iops_invalid
  - volume_profile_iops_invalid
  - volume_capacity_max
  - volume_capacity_maximum
  - volume_profile_not_found
  - VolumeCapacityInvalid
  cause: InvalidVolumeConfig
  source: >-
    kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibmcloud-volume-vpc/block/provider/util.go,
    common/messages/messages_en.go
  example: >-
    rpc error: code = InvalidArgument desc = {Trace Code:1a2b, Code:volume_profile_capacity_iops_invalid, RC:400}
  fix: >-
    Check that the class's profile exists and allows this size and IOPS; ibmcloud is volume-profiles lists the profiles.
- pattern:
  - volume_id_not_found
  - volume with the specified volume ID * could not be found
  cause: DiskNotFound
  source: >-
    kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibmcloud-volume-vpc/block/provider/util.go,
    common/messages/messages_en.go
  example: >-
    rpc error: code = NotFound desc = {Code:StorageFindFailedWithVolumeId, Description:A volume with the specified
    volume ID 'r006-1a2b' could not be found., RC:404}
  fix: Check with ibmcloud is volumes that the PV's volume ID exists in this account and region.
- pattern:
  - VolumeNotInValidState
  - did not get valid available status
  cause: DiskNotReady
  source: >-
    kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibmcloud-volume-vpc/common/messages/messages_en.go
  example: >-
    rpc error: code = Internal desc = {Code:VolumeNotInValidState, Description:Volume r006-1a2b did not get valid
    (available) status within timeout period.}
  fix: >-
    See the volume's status with ibmcloud is volumes. If it is encrypted, check that its root key is enabled and that
    Block Storage is authorized to read it.
- pattern:
  - DevicePathFindFailed
  - DevicePathNotFound
  - DevicePathNotExists
  cause: DeviceNotFound
  source: kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibm-csi-common/pkg/messages/messages_en.go
  example: >-
    rpc error: code = Internal desc = {RequestID: 1a2b, Code: DevicePathNotFound, Description: Device path
    '/dev/disk/by-id/virtio-1a2b' is not present}
  fix: Check with ibmcloud is instance-volume-attachments that the volume is attached to this worker.
- pattern: unable to make connection to mount helper container service
  cause: MountHelperMissing
  source: kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibm-csi-common/pkg/messages/messages_en.go
  example: >-
    rpc error: code = Internal desc = {RequestID: 1a2b, Description: Failed to mount target because unable to make
    connection to mount helper container service.}
  fix: >-
    Encryption in transit needs IBM's mount helper on the node. Enable it for this worker pool in the file driver's
    add-on ConfigMap.
- pattern:
  - required node label
  - NodeMetadataInitFailed
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes-sigs/ibm-vpc-block-csi-driver vendor/github.com/IBM/ibm-csi-common/pkg/metadata/metadata.go
  example: >-
    rpc error: code = NotFound desc = {RequestID: 1a2b, Code: NodeMetadataInitFailed, Description: Failed to initialize
    node metadata, BackendError: One or few required node label(s) is/are missing}
  fix: Check that the node has the region, zone and instance ID labels that the driver reads.
