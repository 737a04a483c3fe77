product: Amazon FSx for Lustre
drivers: [fsx.csi.aws.com]
signs: [fsx.csi.aws.com, operation error FSx]
fixes:
  ShareUnreachable:
    fix: >-
      Check that the file system's security group allows TCP 988 and 1018-1023 from the nodes and from itself, and that
      connections keep a source port among those. Check too that the node's Lustre client suits the file system's
      version.
  MountHelperMissing:
    fix: >-
      Use a node image with the Lustre client module built for its running kernel, or install lustre-client in the
      node's user data. The driver's image has only the mount tool.
  ProviderUnauthorized:
    fix: >-
      Give the fsx-csi-controller-sa service account an IAM role that allows fsx:CreateFileSystem, DescribeFileSystems
      and TagResource, and iam:CreateServiceLinkedRole. A linked S3 bucket needs access too.
  DriverNotOnNode:
    fix: >-
      Check that an fsx-csi-node Pod runs on the node and tolerates its taints. For new nodes, the startup taint
      fsx.csi.aws.com/agent-not-ready holds Pods back until the driver is ready.
  OperationTimedOut:
    fix: >-
      A new FSx file system takes several minutes, and calls time out until it is available; check its state in FSx. If
      a mount hangs instead, check that TCP 988 is open, and set fsGroupChangePolicy: OnRootMismatch on a Pod with an
      fsGroup.
entries:
- pattern: is the MGS running
  cause: ShareUnreachable
  source: kubernetes-sigs/aws-fsx-csi-driver docs/troubleshooting.md
  example: >-
    rpc error: code = Internal desc = Could not mount "192.0.2.9@tcp:/abcd" at "/mnt/a": mount failed: Output:
    mount.lustre: mount 192.0.2.9@tcp:/abcd at /mnt/a failed: Input/output error Is the MGS running?
  fix: >-
    Check that the file system's security group allows TCP 988 and 1018-1023 from the nodes and from itself, and that
    connections keep a source port among those. Check too that the node's Lustre client suits the file system's version.
- pattern: [is the MGS specification correct, is the filesystem name correct]
  cause: InvalidVolumeConfig
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount "192.0.2.9@tcp:/abcd" at "/mnt/a": mount failed: Output:
    mount.lustre: mount 192.0.2.9@tcp:/abcd at /mnt/a failed: No such file or directory Is the MGS specification
    correct? Is the filesystem name correct?
  fix: >-
    Check that the PV's mountname attribute is the file system's Mount name in FSx. Without it the driver tries fsx,
    which suits only SCRATCH_1.
- pattern: can't parse NID
  cause: ShareUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount: mount.lustre: Can't parse NID
    'fs-0a1b.fsx.us-east-1.amazonaws.com@tcp:/abcd'
  fix: >-
    Check that the PV's dnsname resolves on the node: the file system must still exist, and the node must use the DNS of
    its VPC.
- pattern: dnsname is not provided
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-fsx-csi-driver pkg/driver/node.go
  example: 'rpc error: code = InvalidArgument desc = dnsname is not provided'
  fix: 'Give the PV the volumeAttributes dnsname and mountname, as FSx shows them for the file system.'
- pattern: [SubnetId is required, must be a number|bool, invalid extraTag]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-fsx-csi-driver pkg/cloud/cloud.go, pkg/driver/controller.go
  example: 'rpc error: code = Internal desc = Could not create volume "pvc-1": SubnetId is required'
  fix: Make a StorageClass with that parameter corrected. It needs a subnetId, and securityGroupIds from the same VPC.
- pattern: [InvalidNetworkSettings, do not permit Lustre LNET network traffic]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": CreateFileSystem failed: InvalidNetworkSettings:
    The provided security groups do not permit Lustre LNET network traffic on port 988
  fix: >-
    Check that the class's subnetId and securityGroupIds are in one VPC, and that the groups allow TCP 988 and 1018-1023
    from themselves and from the nodes.
- pattern:
  - InvalidPerUnitStorageThroughput
  - InvalidImportPath
  - InvalidExportPath
  - IncompatibleParameterError
  - CreateFileSystem .. BadRequest
  cause: InvalidVolumeConfig
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": CreateFileSystem failed:
    InvalidPerUnitStorageThroughput: An invalid value for PerUnitStorageThroughput was provided
  fix: >-
    Check that the class's deploymentType goes with its perUnitStorageThroughput, storageType and S3 paths, and is
    offered in the subnet's zone.
- pattern: ServiceLimitExceeded
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": CreateFileSystem failed: ServiceLimitExceeded:
    Account 111122223333 can have at most 100 file systems
  fix: 'In Service Quotas, under Amazon FSx, raise the region''s number or total capacity of Lustre file systems.'
- pattern: unexpected state for filesystem
  cause: DiskNotReady
  source: kubernetes-sigs/aws-fsx-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Filesystem is not ready: unexpected state for filesystem fs-0a1b: "FAILED"
  fix: >-
    Read the file system's failure details in FSx. Check the subnet's free addresses and the access to any linked S3
    bucket.
- pattern: [unable to validate access to the S3 bucket, unable to create Service-Linked-Role]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateFileSystem failed: BadRequest: Amazon FSx is unable to validate access to
    the S3 bucket.
  fix: >-
    Check the class's s3ImportPath, and that the controller's role may read and write that bucket and has
    iam:CreateServiceLinkedRole, AttachRolePolicy and PutRolePolicy for FSx's service-linked role.
