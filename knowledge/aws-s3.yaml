product: Mountpoint for Amazon S3
drivers: [s3.csi.aws.com]
signs: [s3.csi.aws.com, initial ListObjectsV2 failed, mount-s3, Mountpoint Pod, MountpointS3PodAttachment]
fixes:
  ProviderUnauthorized:
    fix: >-
      Check the IAM role of s3-csi-driver-sa, or with authenticationSource: pod that of the Pod's service account. It
      needs s3:ListBucket on the bucket and s3:GetObject on its objects.
  ProviderUnreachable:
    fix: >-
      Check that the node reaches S3 and STS on port 443, through a NAT gateway or VPC endpoints, and check the PV's
      region and endpoint-url mount options.
  DriverNotOnNode:
    fix: >-
      Check that an s3-csi-node Pod runs on the node and tolerates its taints (node.tolerateAllTaints). For new nodes,
      the startup taint s3.csi.aws.com/agent-not-ready holds Pods back until the driver is ready.
  StaleMount:
    fix: >-
      See why Mountpoint ended, such as memory or an eviction: in its Pod in the mount-s3 namespace, or with driver v1
      in the node's journal. The workload gets a new mount only in a new Pod.
    risk: Downtime
entries:
- pattern: [no signing credentials available|found, NoSigningCredentials, AWS_AUTH_SIGNING_NO_CREDENTIALS]
  cause: ProviderUnauthorized
  source: awslabs/mountpoint-s3 mountpoint-s3-client/src/s3_crt_client.rs
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Error: Failed to create S3 client Caused by:
    0: initial ListObjectsV2 failed for bucket media in region us-east-1 1: Client error 2: No signing credentials
    available, see CRT debug logs
  fix: >-
    Mountpoint got no credentials. Check the IRSA annotation or Pod Identity association of s3-csi-driver-sa (with
    authenticationSource: pod, the Pod's own account), and that the role's trust policy names that account and this
    cluster's OIDC provider.
- pattern: [client error * forbidden, failed to create S3 Express session]
  cause: ProviderUnauthorized
  source: awslabs/mountpoint-s3 mountpoint-s3-client/src/s3_crt_client.rs
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Error: Failed to create S3 client Caused by:
    0: initial ListObjectsV2 failed for bucket media in region us-east-1 1: Client error 2: Forbidden: Access Denied
  fix: >-
    Check that the role, the bucket policy and any VPC endpoint policy allow s3:ListBucket on the bucket itself; a
    directory bucket needs s3express:CreateSession. If access is limited to a prefix, add the prefix mount option.
- pattern: [bucket does not exist, NoSuchBucket]
  cause: DiskNotFound
  source: awslabs/mountpoint-s3 mountpoint-s3-client/src/object_client.rs
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Error: Failed to create S3 client Caused by:
    0: initial ListObjectsV2 failed for bucket media in region us-east-1 1: Service error 2: The bucket does not exist
  fix: >-
    Check the PV's bucketName. It is the bare name, with any folder in the prefix mount option; a bucket on Outposts
    needs its full ARN.
- pattern: [wrong region expecting, region * is wrong expecting]
  cause: InvalidVolumeConfig
  source: awslabs/mountpoint-s3 mountpoint-s3-client/src/s3_crt_client.rs
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Error: Failed to create S3 client Caused by:
    0: initial ListObjectsV2 failed for bucket media in region us-east-1 1: Client error 2: Wrong region (expecting
    eu-west-1)
  fix: Set the region in the PV's mountOptions to the one that the message expects.
- pattern: [AWS_IO_DNS_INVALID_NAME, invalid for dns resolution]
  cause: ProviderUnreachable
  source: awslabs/mountpoint-s3 doc/TROUBLESHOOTING.md
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Error: Failed to create S3 client Caused by:
    0: initial ListObjectsV2 failed for bucket media in region us-east-1 1: Client error 2: CRT error 1059: aws-c-io:
    AWS_IO_DNS_INVALID_NAME, Host name was invalid for dns resolution.
  fix: >-
    Check the region and endpoint-url mount options and the node's DNS. A store that has no host name for each bucket
    needs the force-path-style option.
- pattern:
  - AWS_IO_SOCKET_TIMEOUT
  - AWS_IO_SOCKET_CONNECTION_REFUSED
  - AWS_IO_SOCKET_NO_ROUTE_TO_HOST
  - AWS_IO_TLS_ERROR_NEGOTIATION_FAILURE
  - AWS_IO_SOCKET_CLOSED
  - AWS_IO_TLS_NEGOTIATION_TIMEOUT
  - AWS_IO_DNS_QUERY_FAILED
  cause: ProviderUnreachable
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Error: Failed to create S3 client Caused by:
    0: initial ListObjectsV2 failed for bucket media in region us-east-1 1: Client error 2: CRT error 1048: aws-c-io:
    AWS_IO_SOCKET_TIMEOUT, socket operation timed out.
- pattern:
  - bucket name not provided
  - bucket must have a valid name
  - bucket names must be
  - prefix must end in
  - invalid bucket prefix
  cause: InvalidVolumeConfig
  source: >-
    awslabs/mountpoint-s3-csi-driver pkg/driver/node/node.go; awslabs/mountpoint-s3 mountpoint-s3-fs/src/s3/path.rs,
    prefix.rs
  example: 'rpc error: code = InvalidArgument desc = Bucket name not provided'
  fix: >-
    Put the bare bucket name in the PV's volumeAttributes as bucketName. A folder goes in the prefix mount option, and
    ends in a slash.
- pattern: is not supported in CSI Driver
  cause: InvalidVolumeConfig
  source: awslabs/mountpoint-s3-csi-driver pkg/driver/node/node.go
  example: >-
    rpc error: code = InvalidArgument desc = Running mount-s3 with mount flag -o is not supported in CSI Driver.
  fix: >-
    Correct the PV's mountOptions. Each is one Mountpoint flag, such as allow-delete, given once and known to this
    driver version.
- pattern:
  - unexpected argument * found
  - cannot be used multiple times
  - required arguments were not provided
  - argument * cannot be used with
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": error: unexpected argument '--noatime' found
  fix: >-
    Correct the PV's mountOptions. Each is one Mountpoint flag, such as allow-delete, given once and known to this
    driver version.
- pattern: volume capability not supported
  cause: InvalidVolumeConfig
  source: awslabs/mountpoint-s3-csi-driver pkg/driver/node/node.go
  example: 'rpc error: code = InvalidArgument desc = Volume capability not supported'
  fix: Give the PV and its claim the access mode ReadWriteMany or ReadOnlyMany.
- pattern: missing role annotation on
  cause: ProviderUnauthorized
  source: awslabs/mountpoint-s3-csi-driver pkg/driver/node/credentialprovider/provider_pod.go
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Missing role annotation on pod's service
    account shop/web
  fix: >-
    With authenticationSource: pod, the Pod's own service account needs the eks.amazonaws.com/role-arn annotation or an
    EKS Pod Identity association.
- pattern: [make sure to enable podInfoOnMountCompat, missing service account token|tokens, missing Pod info]
  cause: DriverMisconfigured
  source: awslabs/mountpoint-s3-csi-driver pkg/driver/node/credentialprovider/provider_pod.go
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Missing Pod info. Please make sure to enable
    `podInfoOnMountCompat`
  fix: >-
    Check that the CSIDriver object has podInfoOnMount and tokenRequests. Before Kubernetes 1.30, set the chart's
    node.podInfoOnMountCompat.enable.
- pattern: failed to detect STS AWS Region
  cause: DriverMisconfigured
  source: awslabs/mountpoint-s3-csi-driver pkg/driver/node/credentialprovider/provider_pod.go
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Failed to detect STS AWS Region, please
    explicitly set the AWS Region
  fix: Set stsRegion in the PV's volumeAttributes, or let the node plugin reach instance metadata.
- pattern: [failed to find corresponding MountpointS3PodAttachment, mountpoint pod not found]
  cause: DriverMisconfigured
  confidence: Possible
  source: >-
    awslabs/mountpoint-s3-csi-driver pkg/driver/node/mounter/pod_mounter.go, pkg/podmounter/mppod/watcher/watcher.go
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Failed to find corresponding
    MountpointS3PodAttachment custom resource: context deadline exceeded.
  fix: >-
    Check that s3-csi-controller runs, and read its log: it has to create a Mountpoint Pod in the mount-s3 namespace,
    which a quota or admission policy can refuse.
- pattern: [mountpoint pod unschedulable, mountpoint pod not ready]
  cause: MountHelperMissing
  confidence: Possible
  source: awslabs/mountpoint-s3-csi-driver pkg/podmounter/mppod/watcher/watcher.go
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Failed to wait for Mountpoint Pod "mp-1" to
    be ready: mppod/watcher: mountpoint pod not ready.
  fix: >-
    Describe the Mountpoint Pod in the mount-s3 namespace. It must run on the workload's node, so check that node's room
    for Pods, the image pull and any cache volume.
- pattern: [failed to start transient systemd service, failed to start systemd unit]
  cause: DriverMisconfigured
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Mount failed: Failed to start transient
    systemd service: dbus: connection closed by user
  fix: >-
    Driver v1 runs Mountpoint through the node's systemd. Read the node's journal for the mount-s3 unit, and check that
    the node plugin can reach systemd.
- pattern: failed to send mount options to Mountpoint Pod
  cause: MountHelperMissing
  confidence: Possible
  source: awslabs/mountpoint-s3-csi-driver pkg/driver/node/mounter/pod_mounter.go
  example: >-
    rpc error: code = Internal desc = Could not mount "media" at "/mnt/a": Failed to send mount options to Mountpoint
    Pod mp-1: context deadline exceeded
  fix: >-
    Read the log of that Pod in the mount-s3 namespace, and check that the chart's node.kubeletPath is the kubelet's
    directory.
