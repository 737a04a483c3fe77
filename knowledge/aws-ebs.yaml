product: Amazon EBS
drivers: [ebs.csi.aws.com, ebs.csi.eks.amazonaws.com, kubernetes.io/aws-ebs]
signs:
- ebs.csi.aws.com
- create volume in EC2
- available volume in EC2
- attaching|detaching|deleting EBS volume
- operation error EC2
- InvalidVolume.NotFound
- InvalidVolume.ZoneMismatch
fixes:
  ProviderUnauthorized:
    fix: >-
      Give the ebs-csi-controller-sa service account an IAM role (IRSA or EKS Pod Identity) with the managed policy
      AmazonEBSCSIDriverPolicy or its V2, then restart the controller. On EKS Auto Mode, the cluster role needs
      AmazonEKSBlockStoragePolicy.
  ProviderUnreachable:
    fix: >-
      Check that the ebs-csi-controller Pods can resolve names and reach the regional EC2 and STS endpoints on port 443.
      Private subnets need a NAT gateway, or VPC endpoints for both ec2 and sts.
  ProviderThrottled:
    fix: >-
      EC2 rate limits are shared by the account and region. Find the busiest caller in CloudTrail, keep the driver's
      batching on, lower the sidecars' --worker-threads, or ask AWS for a higher limit.
  AttachLimitReached:
    fix: >-
      On most Nitro instances, network interfaces and volumes share the attachment slots. Set the chart's
      node.reservedVolumeAttachments or node.volumeAttachLimit so that the scheduler knows, or use instance types with a
      dedicated EBS limit.
  DriverNotOnNode:
    fix: >-
      Check that an ebs-csi-node Pod runs on the node: it needs to tolerate the taints (node.tolerateAllTaints) and to
      read instance metadata. Fargate cannot mount EBS, and Auto Mode nodes take only classes of
      ebs.csi.eks.amazonaws.com.
  ProvisionerNotResponding:
    fix: >-
      Check that the aws-ebs-csi-driver add-on is installed and ebs-csi-controller runs; since Kubernetes 1.23
      kubernetes.io/aws-ebs classes need it too. On EKS Auto Mode, use a class with the provisioner
      ebs.csi.eks.amazonaws.com.
entries:
- pattern: [InvalidVolume.NotFound, IdempotentParameterMismatch, parameters on this idempotent request are inconsistent]
  stages: [Claim]
  cause: ProviderUnauthorized
  confidence: Possible
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = AlreadyExists desc = Could not create volume "pvc-1": Parameters on this idempotent request are
    inconsistent with parameters used in previous request(s)
  fix: >-
    If the class or the account's default encrypts with a customer KMS key, check that the key is enabled and grants the
    driver's role kms:CreateGrant, kms:Decrypt and kms:GenerateDataKeyWithoutPlaintext. EC2 drops a new volume whose key
    it cannot use.
- pattern: [volume disappeared after creation, inaccessible KMS encryption key]
  cause: ProviderUnauthorized
  source: kubernetes/legacy-cloud-providers aws/aws.go (v0.20.0)
  example: >-
    failed to create encrypted volume: the volume disappeared after creation, most likely due to inaccessible KMS
    encryption key
  fix: >-
    If the class or the account's default encrypts with a customer KMS key, check that the key is enabled and grants the
    driver's role kms:CreateGrant, kms:Decrypt and kms:GenerateDataKeyWithoutPlaintext. EC2 drops a new volume whose key
    it cannot use.
- pattern: InvalidVolume.NotFound
  stages: [Attach, Mount, Release]
  cause: DiskNotFound
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": InvalidVolume.NotFound: The
    volume 'vol-0a1' does not exist. status code: 400
  fix: >-
    Look for the PV's volume ID in the cluster's own account and region. If it is gone, CloudTrail's DeleteVolume event
    says who removed it; restore it from a snapshot or the Recycle Bin under a new PV.
- pattern: [InvalidVolume.ZoneMismatch, not in the same availability zone as instance]
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": InvalidVolume.ZoneMismatch: The
    volume 'vol-0a1' is not in the same availability zone as instance 'i-0b2'
  fix: >-
    If the PV was written by hand, check that it has a nodeAffinity for the volume's zone. Without one the scheduler may
    pick a node in any zone.
- pattern:
  - VolumeInUse
  - volume is already attached to an instance
  - already attached to a different node
  - volume * has multiple attachments
  cause: DiskAttachedElsewhere
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go (v1.5.0)
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": VolumeInUse: vol-0a1 is already
    attached to an instance status code: 400
  fix: Check whether a second PV, in this cluster or another, has the same volume ID.
- pattern: volume is currently attached to
  cause: DiskAttachedElsewhere
  source: kubernetes/legacy-cloud-providers aws/aws.go (v0.20.0)
  example: error attaching EBS volume "vol-0a1" to instance "i-0b2" since volume is currently attached to "i-0c3"
  fix: Check whether a second PV, in this cluster or another, has the same volume ID.
- pattern:
  - AttachmentLimitExceeded
  - no names available
  - could not get a free device name
  - no more device names available
  cause: AttachLimitReached
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go, pkg/cloud/devicemanager/manager.go, allocator.go
  example: >-
    rpc error: code = ResourceExhausted desc = Attachment limit exceeded for volume "vol-0a1" on node "i-0b2": limit
    exceeded: api error AttachmentLimitExceeded
- pattern: too many EBS volumes attached
  cause: AttachLimitReached
  source: kubernetes/legacy-cloud-providers aws/aws.go (v0.20.0)
  example: too many EBS volumes attached to node ip-192-0-2-7.ec2.internal
- pattern: [expected device to be attached but was attaching, stuck in attaching state]
  cause: AttachLimitReached
  confidence: Possible
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": attachment of disk "vol-0a1"
    failed, expected device to be attached but was attaching
  fix: >-
    A volume that stays in attaching often has no free slot: count the instance's volumes and network interfaces against
    its type's limit, and set node.reservedVolumeAttachments. If slots are free, run the Pod on another node.
- pattern: expected device to be attached but was detached
  cause: ProviderUnauthorized
  tier: loose
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": attachment of disk "vol-0a1"
    failed, expected device to be attached but was detached
  fix: >-
    If the volume is encrypted, check that its KMS key is enabled and that the driver's role has kms:CreateGrant and
    kms:Decrypt on it. EC2 undoes an attach whose key it cannot use.
- pattern: attachment point * is already in use
  cause: DeviceBusy
  confidence: Possible
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud_test.go
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": InvalidParameterValue: Invalid
    value '/dev/xvdba' for unixDevice. Attachment point /dev/xvdba is already in use
  fix: >-
    EC2 still holds that device name on the instance. Upgrade the driver, whose later versions try another name, or run
    the Pod on another node. Check that nothing else attaches volumes to this one.
- pattern: InvalidInstanceID.NotFound
  cause: InstanceNotFound
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": api error
    InvalidInstanceID.NotFound: The instance ID 'i-0b2' does not exist
  fix: >-
    Check that the instance still exists, and that the controller's AWS_REGION and IAM role are those of the node's
    region and account.
- pattern: error finding instance .. instance not found
  cause: InstanceNotFound
  source: kubernetes/legacy-cloud-providers aws/aws.go (v0.20.0)
  example: 'error finding instance ip-192-0-2-7.ec2.internal: "instance not found"'
  fix: >-
    The in-tree plugin finds an instance by its private DNS name. Check that the Node has exactly that name, and that
    the instance runs and carries the cluster's kubernetes.io/cluster tag.
- pattern: [IncorrectInstanceState, instance * is not 'running']
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": IncorrectState: Instance
    'i-0b2' is not 'running'. status code: 400
- pattern: IncorrectState
  unless: [is not 'running', IncorrectInstanceState]
  stages: [Claim, Attach]
  cause: DiskNotReady
  tier: general
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": IncorrectState: vol-0a1 is not
    'available'. status code: 400
  fix: An EBS volume in the error state cannot be recovered. If EC2 shows that state, restore a snapshot under a new PV.
- pattern: [since volume is in * state, since volume is in creating|deleting|error state]
  cause: DiskNotReady
  source: kubernetes/legacy-cloud-providers aws/aws.go (v0.20.0)
  example: error attaching EBS volume "vol-0a1" to instance "i-0b2" since volume is in "creating" state
- pattern: [VolumeLimitExceeded, MaxIOPSLimitExceeded, VolumeModificationSizeLimitExceeded]
  cause: QuotaExceeded
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2:
    VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit of 50 TiB in this region.
  fix: >-
    In Service Quotas, under Amazon EBS, raise the region's storage or IOPS quota for this volume type, or use a class
    of another type.
- pattern: InsufficientVolumeCapacity
  cause: CapacityExhausted
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2: api error
    InsufficientVolumeCapacity: There is not enough capacity to fulfill your EBS volume provision request.
- pattern: InvalidSnapshot.NotFound
  cause: DataSourceNotReady
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2:
    InvalidSnapshot.NotFound: The snapshot 'snap-0d4' does not exist.
  fix: >-
    Check the VolumeSnapshotContent's snapshotHandle. The EBS snapshot must be in this region, and owned by or shared
    with this account.
- pattern: [snapshot is in invalid state, snapshot * is not completed]
  cause: DataSourceNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2: IncorrectState:
    Snapshot is in invalid state - pending
- pattern: [InvalidZone.NotFound, invalid availability zone, zone * does not exist]
  cause: TopologyConflict
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2: api error
    InvalidZone.NotFound: The zone 'us-west-2a' does not exist.
  fix: >-
    Check that the controller's AWS_REGION is the nodes' region, and that the class's allowedTopologies names zones of
    that region.
- pattern:
  - iops * is too high|low
  - parameter iops|throughput is not supported
  - parameter iops|IOPSPerGB must be specified
  - either IOPS or IOPSPerGb
  - invalid combination of volume size
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go, pkg/cloud/cloud_test.go'
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2:
    InvalidParameterCombination: The parameter iops is not supported for gp2 volumes
  fix: >-
    Fit the class's iops, iopsPerGB and throughput to its type and the claim's size: gp2, st1 and sc1 take none, io1 and
    io2 need IOPS, and only gp3 takes throughput. allowAutoIOPSPerGBIncrease lifts a result that is too low.
- pattern:
  - iops of * is too high|low
  - iops to volume size ratio
  - throughput .. is too high|low
  - must contain the parameter iops
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: could not create volume in EC2: InvalidParameterValue: Iops
    to volume size ratio of 750 is too high; maximum is 500
  fix: >-
    Fit the class's iops, iopsPerGB and throughput to its type and the claim's size: gp2, st1 and sc1 take none, io1 and
    io2 need IOPS, and only gp3 takes throughput. allowAutoIOPSPerGBIncrease lifts a result that is too low.
- pattern: [is too small minimum is, is too large maximum is]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2:
    InvalidParameterValue: Volume of 1GiB is too small; minimum is 4GiB.
  fix: 'Ask for a size that the volume type allows: io1 and io2 start at 4 GiB, st1 and sc1 at 125 GiB.'
- pattern:
  - InvalidParameterCombination
  - InvalidParameterValue
  - UnknownVolumeType
  - invalid AWS VolumeType
  - InvalidParameterDependency
  - UnknownParameter
  - VolumeTypeNotAvailableInZone
  cause: InvalidVolumeConfig
  tier: general
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud_test.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": could not create volume in EC2:
    UnknownVolumeType: Unknown volume type: gp9
  fix: >-
    Correct the parameter that EC2 names, in the StorageClass or the static PV's volumeHandle. A class's parameters
    cannot be edited, so make a new class. gp3 needs the CSI driver.
- pattern:
  - invalid parameter key
  - could not parse invalid iops|iopsPerGB|throughput
  - invalid tag value
  - error interpolating tag value
  - invalid fstype
  - invalid mutable parameter key
  - cannot use * with fstype
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go, node.go
  example: 'rpc error: code = InvalidArgument desc = Invalid parameter key volumeType for CreateVolume'
  fix: >-
    Make a new StorageClass with that parameter corrected, checking it against the parameters that this driver version
    takes. The filesystem's key is csi.storage.k8s.io/fstype.
- pattern: [volume capabilities|capability not supported, multi-attach is only supported for io2]
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go, pkg/cloud/cloud.go'
  example: 'rpc error: code = InvalidArgument desc = Volume capabilities not supported'
  fix: >-
    Ask for ReadWriteOnce. EBS gives ReadWriteMany only to io2 volumes with volumeMode: Block; for a shared filesystem
    use EFS.
- pattern: [failed to find device path, no device path for device, nvme path * not found, because it claims to be]
  cause: DeviceNotFound
  source: 'kubernetes-sigs/aws-ebs-csi-driver pkg/driver/node.go, pkg/mounter/mount_linux.go'
  example: >-
    rpc error: code = Internal desc = Failed to find device path /dev/xvdaa. no device path for device "/dev/xvdaa"
    volume "vol-0a1" found
  fix: >-
    Check that EC2 shows the volume attached to this instance, and that lsblk -o NAME,SERIAL on the node lists its ID.
    If it does, the udev rules that make the /dev/disk/by-id links for NVMe are missing or late.
- pattern: resource already exists
  stages: [Attach]
  cause: DiskAttachedElsewhere
  confidence: Possible
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go (v0.9.0)
  example: 'rpc error: code = AlreadyExists desc = Resource already exists'
  fix: >-
    Early versions of the driver say this for EC2's VolumeInUse. Check whether a second PV, in this cluster or another,
    has the same volume ID.
- pattern: expected device to be attached but was detaching|busy
  cause: DiskNotReady
  confidence: Possible
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = attachment of disk "vol-0a1" failed, expected device to be attached but was
    detaching
- pattern: [source was not found, source volume with volumeID * not found]
  cause: DataSourceNotReady
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go, pkg/driver/controller.go
  example: 'rpc error: code = Internal desc = Could not create volume "pvc-1": source was not found'
  fix: >-
    Check that the snapshot or volume behind the claim's dataSource exists in this region, and is owned by or shared
    with this account.
- pattern: [cannot make an unencrypted clone, clone with different KMS key]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = Cannot make an unencrypted clone'
  fix: >-
    Give the clone a class with encrypted set to true and its source's kmsKeyId. To change the key, restore a snapshot
    instead.
- pattern: volume size exceeds the limit specified
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = After round-up, volume size exceeds the limit specified'
  fix: EBS sizes are whole GiB. Leave out the claim's storage limit, or raise it to a whole GiB.
- pattern: [TagPolicyViolation, tag key * is reserved]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = could not create volume in EC2: TagPolicyViolation: The tag policy does not allow
    the specified value
  fix: Correct the tag in the class's tagSpecification parameters or the chart's controller.extraVolumeTags.
- pattern: with Marketplace codes may not be attached
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not attach volume "vol-0a1" to node "i-0b2": OperationNotPermitted:
    'vol-0a1' with Marketplace codes may not be attached
- pattern: [VolumeModificationRateExceeded, maximum modification rate per volume]
  cause: ProviderThrottled
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not resize volume "vol-0a1": VolumeModificationRateExceeded: You've reached
    the maximum modification rate per volume limit.
  fix: EBS limits how often one volume may be changed. The error says how long the next change must wait.
- pattern: [IncorrectModificationState, cannot be modified in modification state, in OPTIMIZING state]
  cause: ProviderThrottled
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not resize volume "vol-0a1": IncorrectModificationState: Volume vol-0a1
    cannot be modified in modification state OPTIMIZING
  fix: EBS changes a volume only once its last change has finished, which can take hours for a large one.
- pattern: SnapshotLimitExceeded
  cause: QuotaExceeded
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = ResourceExhausted desc = Could not create snapshot (resource exhausted) "snapshot-1": operation
    error EC2: CreateSnapshot, api error SnapshotLimitExceeded: The maximum number of snapshots has been reached
  fix: Raise "Snapshots per Region" for EBS in Service Quotas, or keep fewer snapshots in this region.
- pattern: [SnapshotCreationPerVolumeRateExceeded, ConcurrentSnapshotLimitExceeded]
  cause: ProviderThrottled
  source: EC2's error codes; not checked against their documentation
  example: >-
    rpc error: code = Internal desc = Could not create snapshot "snapshot-1": operation error EC2: CreateSnapshot, api
    error SnapshotCreationPerVolumeRateExceeded: The maximum per volume CreateSnapshot request rate has been exceeded.
  fix: EBS limits how often one volume is snapshotted, and how many of its snapshots may be pending at once.
- pattern: node-local volumes cannot be snapshotted
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = node-local volumes cannot be snapshotted'
