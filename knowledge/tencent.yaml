product: Tencent Cloud
drivers: [com.tencent.cloud.csi, cloud.tencent.com/qcloud-cbs]
signs: [TencentCloudSDKError]
fixes:
  ShareUnreachable:
    fix: >-
      Check that the CFS mount point is in the nodes' VPC and that their security group allows TCP 2049 and 111 to it.
  ShareAccessDenied:
    fix: >-
      For CFS, add the nodes' addresses to the file system's permission group. For COS, check the SecretId and SecretKey
      in the PV's Secret.
  DiskNotFound:
    fix: Check that the PV's volumeHandle is a disk ID in the region and account that the driver uses.
entries:
- pattern: is attach to another instance
  cause: DiskAttachedElsewhere
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cbs/controller.go
  example: 'rpc error: code = FailedPrecondition desc = disk disk-a1b2 is attach to another instance(ins-c3d4) already'
- pattern: disk size is invalid
  cause: InvalidVolumeConfig
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cbs/controller.go
  example: 'rpc error: code = InvalidArgument desc = disk size is invalid. Must in [10, 32000]'
  fix: Request a size in GiB within the range in the message.
- pattern: cbs access mode only support
  cause: InvalidVolumeConfig
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cbs/controller.go
  example: 'rpc error: code = InvalidArgument desc = cbs access mode only support singer node writer'
  fix: Use ReadWriteOnce for CBS disks, or a CFS class for data that several nodes share.
- pattern: no available storage in zone
  cause: CapacityExhausted
  confidence: Possible
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cbs/controller.go
  example: 'rpc error: code = InvalidArgument desc = no available storage in zone: ap-guangzhou-3'
  fix: The zone has no disk of this type and size on sale. Choose another diskType in the class, or another zone.
- pattern: can not find diskId * by serial
  cause: DeviceNotFound
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cbs/node.go, driver/cbs/devicemapper.go
  example: >-
    rpc error: code = Internal desc = findCBSVolume error cbs disk=disk-a1b2, error can not find diskId disk-a1b2 by
    serial
  fix: >-
    Check in the CBS console that the disk is attached to this node, and that the node shows it under /dev/disk/by-id.
- pattern: cannot connect to nfs host
  cause: ShareUnreachable
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cfs/node.go
  example: 'rpc error: code = Internal desc = CFS: Cannot connect to nfs host: 192.0.2.5'
- pattern: ZoneNotMatch
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [TencentCloudSDKError] Code=ZoneNotMatch, Message=DiskId: disk-a1b2,
    RequestId=1a2b
  fix: >-
    A CBS disk attaches only in its own zone. Run the Pod there, and use volumeBindingMode WaitForFirstConsumer for new
    disks.
- pattern:
  - AuthFailure
  - UnauthorizedOperation
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [TencentCloudSDKError] Code=AuthFailure.SecretIdNotFound, Message=The SecretId is
    not found, RequestId=1a2b
  fix: >-
    Check the driver's SecretId and SecretKey, or on TKE the role TKE_QCSRole, and that its CAM policy allows the CBS or
    CFS call.
- pattern: LimitExceeded.InstanceAttachedDisk
  cause: AttachLimitReached
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [TencentCloudSDKError] Code=LimitExceeded.InstanceAttachedDisk, Message=too many
    disks, RequestId=1a2b
- pattern: InvalidAccount.InsufficientBalance
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [TencentCloudSDKError] Code=InvalidAccount.InsufficientBalance, Message=balance,
    RequestId=1a2b
  fix: Top up the Tencent Cloud account.
- pattern: findCBSVolume error|failed
  cause: DeviceNotFound
  tier: loose
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cbs/node.go
  example: 'rpc error: code = Internal desc = findCBSVolume error cbs disk=disk-a1b2'
- pattern:
  - InvalidDisk.Attached
  - ResourceUnavailable.Attached
  cause: DiskAttachedElsewhere
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [TencentCloudSDKError] Code=InvalidDisk.Attached, Message=云盘已挂载, RequestId=1a2b
- pattern: secret must contains
  cause: InvalidVolumeConfig
  source: TencentCloud/kubernetes-csi-tencentcloud driver/cosfs/config.go
  example: >-
    rpc error: code = InvalidArgument desc = getSecretCredential failed, error: secret must contains SecretId or
    SecretKey
  fix: Give the PV's nodePublishSecretRef a Secret with the keys SecretId and SecretKey.
