product: Alibaba Cloud
drivers: [csi.alibabacloud.com, alicloud/disk, alicloud/nas, alicloud/oss]
signs:
- SDK.ServerError
- diskplugin.csi.alibabacloud.com
- nasplugin.csi.alibabacloud.com
- ossplugin.csi.alibabacloud.com
fixes:
  ProviderUnauthorized:
    fix: >-
      Check that the driver's RAM role (on ACK, the managed CSI roles) or AccessKey is valid and has the ECS disk, NAS
      or OSS permission named in the error.
  ShareUnreachable:
    fix: Check that the NAS mount target is in the nodes' VPC and that their security group allows TCP 2049 to it.
  ShareAccessDenied:
    fix: >-
      For NAS, add the nodes' addresses to the mount target's permission group. For OSS, check the AccessKey in the PV's
      Secret and its rights on the bucket.
entries:
- pattern:
  - InvalidDiskSize.NotSupported
  - InvalidDataDiskSize.ValueNotSupported
  - disk size is not supported
  - invalid disk size
  - PerformanceLevelNotMatch
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go, pkg/disk/cloud.go, pkg/utils/error_types.go
  example: 'rpc error: code = InvalidArgument desc = all attempts failed: cloud_essd: invalid disk size: 5GiB'
  fix: >-
    Most disk categories need at least 20Gi, and ESSD levels PL2 and PL3 far more. Request a larger size, or change the
    class's type or performanceLevel.
- pattern:
  - NotSupportDiskCategory
  - instance does not support this disk category
  - disk * is not supported by instance
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go, pkg/disk/cloud.go, pkg/utils/error_types.go
  example: >-
    rpc error: code = Internal desc = SDK.ServerError ErrorCode: NotSupportDiskCategory, Disk(d-2ze1) is not supported
    by instance
  fix: >-
    The node's ECS instance type cannot use this disk category; newer types take only ESSD. Run the Pod on a type that
    can, or use a class with another type.
- pattern:
  - InvalidDataDiskCategory
  - not supported in zone
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go, pkg/disk/cloud.go
  example: >-
    rpc error: code = InvalidArgument desc = all attempts failed: cloud_ssd: not supported in zone: cn-beijing-a
  fix: >-
    List several categories in the class's type parameter, such as cloud_essd,cloud_ssd,cloud_efficiency, or use another
    zone.
- pattern:
  - DiskNotPortable
  - not a portable disk
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go, pkg/utils/error_types.go
  example: >-
    rpc error: code = Internal desc = SDK.ServerError ErrorCode: DiskNotPortable Message: The specified disk is not a
    portable disk.
  fix: If the disk is billed by subscription, change it to pay-as-you-go in the ECS console.
- pattern:
  - inventory is insufficient
  - OperationDenied.NoStock
  cause: CapacityExhausted
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/utils/error_types.go
  example: 'rpc error: code = Internal desc = SDK.ServerError Message: The specified AZone inventory is insufficient'
  fix: >-
    The zone is sold out of this disk category. List more categories in the class's type parameter, or use another zone.
- pattern:
  - InstanceDiskLimitExceeded
  - exceed the limit attachments of disk
  cause: AttachLimitReached
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go, pkg/disk/cloud.go
  example: >-
    rpc error: code = Internal desc = SDK.ServerError ErrorCode: InstanceDiskLimitExceeded, Node(i-2ze1) exceed the
    limit attachments of disk
  fix: >-
    Spread the Pods or use a larger instance type, and check that MAX_VOLUMES_PERNODE on csi-plugin is not above what
    the type allows.
- pattern: disk * is already attached to instance
  cause: DiskAttachedElsewhere
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/cloud.go
  example: >-
    rpc error: code = Aborted desc = AttachDisk: Disk d-2ze1 is already attached to instance i-2ze2, env
    DISK_FORCE_DETACHED is false reject force detach
- pattern: csi can't find disk
  cause: DiskNotFound
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/cloud.go
  example: >-
    rpc error: code = Internal desc = AttachDisk: csi can't find disk: d-2ze1 in region: cn-beijing, Please check if the
    cloud disk exists
  fix: >-
    Check that the PV's volumeHandle is a disk ID in the cluster's region and that the driver's RAM role may describe
    it.
- pattern:
  - IncorrectDiskStatus
  - DiskCreatingSnapshot
  cause: DiskNotReady
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go
  example: >-
    rpc error: code = Aborted desc = SDK.ServerError ErrorCode: IncorrectDiskStatus Message: The current disk status
    does not support this operation.
  fix: >-
    See the disk's status in the ECS console; it may be initializing, taking a snapshot or still leaving another
    instance.
- pattern: InvalidInstanceId.NotFound
  cause: InstanceNotFound
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/constants.go
  example: 'rpc error: code = NotFound desc = SDK.ServerError ErrorCode: InvalidInstanceId.NotFound'
  fix: Check that the node is an ECS instance in the region and account that the driver uses.
- pattern: ADController enabled but disk can't be found
  cause: DeviceNotFound
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/nodeserver.go
  example: >-
    rpc error: code = Aborted desc = ADController Enabled, but disk can't be found: find by serial: file does not exist
  fix: Check in the ECS console that the disk is attached to this node and has a serial number; old disks lack one.
- pattern: cannot connect to nas host
  cause: ShareUnreachable
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/nas/nodeserver.go
  example: >-
    rpc error: code = Internal desc = cannot connect to nas host nas.example.com: dial tcp 192.0.2.5:2049: i/o timeout
- pattern:
  - Forbidden.RAM
  - InvalidAccessKeyId
  - SignatureDoesNotMatch
  - InvalidSecurityToken
  - user not authorized to operate on the specified resource
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = SDK.ServerError ErrorCode: Forbidden.RAM Message: User not authorized to operate
    on the specified resource
- pattern:
  - NotEnoughBalance
  - account does not have enough balance
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = SDK.ServerError ErrorCode: InvalidAccountStatus.NotEnoughBalance Message: Your
    account does not have enough balance.
  fix: Top up the Alibaba Cloud account; pay-as-you-go disks need a minimum balance.
- pattern:
  - ResourcesNotInSameZone
  - not in the same zone
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = SDK.ServerError ErrorCode: ResourcesNotInSameZone Message: The specified instance
    and disk are not in the same zone.
  fix: Give the PV a nodeAffinity for the disk's zone, and use volumeBindingMode WaitForFirstConsumer for new disks.
- pattern:
  - IncorrectInstanceStatus
  - InstanceLockedForSecurity
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Aborted desc = SDK.ServerError ErrorCode: IncorrectInstanceStatus Message: The current status of
    the resource does not support this operation.
  fix: Check in the ECS console that the instance is Running, and not locked for security or an unpaid bill.
- pattern:
  - the path format is illegal
  - oss parametes|parameters error
  - extreme nas only support
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/nas/nodeserver.go
  example: 'rpc error: code = Unknown desc = the path format is illegal'
  fix: >-
    Check the PV's volumeAttributes. NAS needs a path that starts with a slash, and vers 3 for Extreme NAS; OSS needs
    url and bucket.
- pattern: nfs losetup file is used by others
  cause: DiskAttachedElsewhere
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/nas/nodeserver.go
  example: 'rpc error: code = Unknown desc = mountLosetupPv: nfs losetup file is used by others /mnt/nas/lock.json'
- pattern: after attaching to disk but fail to get mounted device
  cause: DeviceNotFound
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/ens/utils.go
  example: >-
    rpc error: code = Aborted desc = AttachDisk: after attaching to disk, but fail to get mounted device, will retry
    later
- pattern:
  - disk * is detaching from
  - disk * is attaching to
  cause: DiskNotReady
  source: kubernetes-sigs/alibaba-cloud-csi-driver pkg/disk/cloud.go
  example: 'rpc error: code = Aborted desc = AttachDisk: Disk d-2ze1 is detaching from i-2ze2'
