product: Amazon EFS
drivers: [efs.csi.aws.com, aws-efs]
signs:
- efs.csi.aws.com
- mount.efs
- efs-utils
- amazon-efs-mount-watchdog
- efs-proxy
- EFS mount target
- operation error EFS
- check that your file system ID is correct
fixes:
  ShareUnreachable:
    fix: >-
      Check that the file system has an available mount target in the node's zone, and that its security group allows
      TCP 2049 from the nodes.
  OperationTimedOut:
    fix: >-
      If the mount hangs, check that the file system has a mount target in the node's zone whose security group allows
      TCP 2049 from the nodes. The efs-csi-node Pod logs more in /var/log/amazon/efs.
  ShareAccessDenied:
    fix: >-
      Check that the file system policy allows elasticfilesystem:ClientMount to the node plugin's role, with the mount
      options tls and iam if it demands them. Check too that the access point exists, and that its root directory exists
      or has creation info.
  ProviderUnauthorized:
    fix: >-
      Give the efs-csi-controller-sa service account an IAM role (IRSA or EKS Pod Identity) with the managed policy
      AmazonEFSCSIDriverPolicy, then restart the controller.
  AttacherNotResponding:
    fix: >-
      EFS needs no attach. Check that the CSIDriver object efs.csi.aws.com exists and has attachRequired: false;
      reinstalling the driver creates it.
  DriverNotOnNode:
    fix: >-
      Check that an efs-csi-node Pod runs on the node and tolerates its taints. For new nodes, the startup taint
      efs.csi.aws.com/agent-not-ready holds Pods back until the driver is ready.
entries:
- pattern:
  - check that your file system ID is correct
  - failed to resolve .. file system ID
  - mount target ip address cannot be found
  - did not resolve to an EFS mount target
  - valid DNS name for an EFS mount target
  - failed to resolve * .. fallback to mount target
  cause: ShareUnreachable
  source: aws/efs-utils src/mount_efs/dns_resolver.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Failed to resolve "fs-0a1b2c3d.efs.us-east-1.amazonaws.com" - check that your file system ID is correct, and ensure
    that the VPC has an EFS mount target for this file system ID.
  fix: >-
    Check the file system ID, that it has a mount target in the node's VPC and zone, and that the VPC has DNS resolution
    and DNS hostnames on. From another VPC or account, set mounttargetip or crossaccount.
- pattern: attempting to lookup mount target ip address using botocore
  unless: [file system ID is correct]
  cause: ShareUnreachable
  source: aws/efs-utils src/mount_efs/dns_resolver.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Attempting to lookup mount target ip address using botocore. Failed to import necessary dependency botocore, please
    install botocore first.
  fix: >-
    The file system's DNS name did not resolve. Check that it has a mount target in the node's VPC and zone, and that
    the VPC has DNS resolution and DNS hostnames on.
- pattern:
  - connection to the mount target IP address * timeout
  - cannot connect to file system mount target
  - error when connecting to mount target
  cause: ShareUnreachable
  source: 'aws/efs-utils src/efs_utils_common/network_utils.py, mount_efs/dns_resolver.py'
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Cannot connect to file system mount target ip address 192.0.2.9. Connection to the mount target IP address 192.0.2.9
    timeout.
  fix: >-
    Check that the file system has an available mount target in the node's zone, and that its security group allows TCP
    2049 from the nodes.
- pattern: mount attempt .. failed due to timeout
  unless: [access denied by server, no such file or directory]
  cause: ShareUnreachable
  source: aws/efs-utils src/efs_utils_common/mount_utils.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 32 Output:
    Mount attempt 1/3 failed due to timeout after 15 sec, wait 0 sec before next attempt.
  fix: >-
    Check that the file system has an available mount target in the node's zone, and that its security group allows TCP
    2049 from the nodes.
- pattern:
  - cannot find mount target|targets for
  - no matching mount target in the az
  - no available mount targets
  - no mount target .. in available state
  cause: ShareUnreachable
  source: aws/efs-utils src/efs_utils_common/metadata.py; kubernetes-sigs/aws-efs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    No matching mount target in the az us-east-1c. Please create one mount target in us-east-1c
  fix: 'Create a mount target for the file system in each zone that has nodes, and wait until it is available.'
- pattern: mount.nfs4 connection reset by peer
  cause: ShareUnreachable
  confidence: Possible
  source: aws/efs-utils test/common.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 32 Output:
    b'mount.nfs4: Connection reset by peer'
  fix: >-
    Check that the mount target is available and allows TCP 2049 from the node. With tls, the reset comes from the local
    tunnel, whose log is in /var/log/amazon/efs of the efs-csi-node Pod.
- pattern: mounting * failed reason given by server no such file or directory
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 32 Output:
    b'mount.nfs4: mounting 127.0.0.1:/data failed, reason given by server: No such file or directory'
  fix: >-
    Check that the directory in the PV's volumeHandle exists on the file system. With an access point, the path counts
    from that access point's root.
- pattern:
  - failed to initialize tunnel
  - failed to initialize TLS tunnel
  - failed to start tunnel
  - failed to start TLS tunnel
  cause: MountHelperMissing
  tier: loose
  source: aws/efs-utils src/efs_utils_common/proxy.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Failed to initialize TLS tunnel for fs-0a1b2c3d, please check mount.log for the failure reason.
  fix: >-
    The tunnel (stunnel or efs-proxy) did not start. Read mount.log in /var/log/amazon/efs of the efs-csi-node Pod, and
    check that Pod's memory limit.
- pattern: failed to locate stunnel|stunnel5|efs-proxy
  cause: MountHelperMissing
  source: aws/efs-utils src/efs_utils_common/process_utils.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Failed to locate stunnel5 in /sbin:/usr/sbin - Please install it
  fix: >-
    Use the driver's official image, which has efs-utils with stunnel and efs-proxy. For a mount made by the node
    itself, install amazon-efs-utils there.
  risk: Downtime
- pattern: [failed to locate an available port, specified port * is unavailable]
  cause: AttachLimitReached
  confidence: Possible
  source: aws/efs-utils src/efs_utils_common/proxy.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Failed to locate an available port in the range [20049, 20449], try specifying a different port range in
    /etc/amazon/efs/efs-utils.conf
  fix: >-
    Each EFS mount on a node takes a local port. Leave out any tlsport mount option, and spread the Pods over more nodes
    or raise the chart's portRangeUpperBound, which restarts the node plugin.
  risk: Downtime
- pattern:
  - Secret Access Key are not found
  - AWS security credentials not found
  - unsuccessful retrieval of AWS security credentials
  - to retrieve AWS security credentials
  cause: ProviderUnauthorized
  source: aws/efs-utils src/efs_utils_common/aws_credentials.py
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    AWS Access Key ID and Secret Access Key are not found in AWS credentials file (/root/.aws/credentials), config file
    (/root/.aws/config)
  fix: >-
    The iam mount option needs credentials in the node plugin. Give efs-csi-node-sa a role that trusts it and allows
    elasticfilesystem:ClientMount; the plugin gets a new role only when it restarts.
  risk: Downtime
- pattern: [error retrieving region, cannot retrieve region|az-id from, FIPS endpoints are not available in region]
  cause: DriverMisconfigured
  source: aws/efs-utils src/efs_utils_common/metadata.py; kubernetes-sigs/aws-efs-csi-driver pkg/cloud/cloud.go
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    Error retrieving region. Please set the "region" parameter in the efs-utils configuration file or specify it as a
    mount option.
  fix: >-
    Let the efs-csi-node Pod reach instance metadata, or add the region to the PV's mountOptions. Outside the US and
    Canada, leave useFIPS off.
- pattern:
  - option is required when mounting
  - options are mutually exclusive
  - found tls in mountOptions but
  - conflicting access point IDs
  - access point ID * is malformed
  - option is required when used with
  cause: InvalidVolumeConfig
  source: aws/efs-utils src/efs_utils_common/mount_options.py; kubernetes-sigs/aws-efs-csi-driver pkg/driver/node.go
  example: >-
    rpc error: code = Internal desc = Could not mount "fs-0a1b2c3d:/" at "/mnt/a": mount failed: exit status 1 Output:
    The "tls" option is required when mounting via "iam"
  fix: >-
    Correct the PV's mountOptions: iam and access points need tls, so leave encryptInTransit on, and name the access
    point only in the volumeHandle.
- pattern: [expected a file system ID of the form, has an invalid access point ID, expected at most three|four fields]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/node.go
  example: >-
    rpc error: code = InvalidArgument desc = volume ID 'fs-0a1b2c3d:fsap-1:/a' has an invalid access point ID '/a':
    Expected it to be of the form 'fsap-...'
  fix: >-
    Make a PV whose volumeHandle is the file system ID, the path and the access point ID, joined by colons. With no
    path, two colons stand before the access point.
- pattern: volume context property * not supported
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/node.go
  example: 'rpc error: code = InvalidArgument desc = Volume context property provisioningmode not supported.'
  fix: >-
    Leave that key out of the PV's volumeAttributes. StorageClass parameters do not belong there, and a path goes in the
    volumeHandle.
- pattern:
  - missing provisioningMode|fileSystemId|directoryPerms|gidRangeStart|gidRangeEnd parameter
  - provisioning mode * is not supported
  - failed to parse invalid uid|gid|gidRangeStart|gidRangeEnd
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = Missing provisioningMode parameter'
  fix: >-
    For dynamic provisioning, the class needs provisioningMode: efs-ap, fileSystemId and directoryPerms, and either both
    ends of the GID range or neither. A claim for a static PV has to match that PV instead.
- pattern: proposed path .. limit of
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = Proposed path '/a/b/c/d/e/pvc-1' file system limit of 4 subdirectories
  fix: >-
    Shorten the class's basePath and subPathPattern. An access point's path may have 100 characters and 4 levels,
    including the UUID that ensureUniqueDirectory adds.
- pattern: ensure you have the right AWS permissions
  cause: ProviderUnauthorized
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: >-
    rpc error: code = Unauthenticated desc = Access Denied. Please ensure you have the right AWS permissions: Access
    denied
  fix: >-
    Give the role of efs-csi-controller-sa the managed policy AmazonEFSCSIDriverPolicy. A policy of your own must allow
    elasticfilesystem:CreateAccessPoint, TagResource, DescribeAccessPoints and DescribeFileSystems.
- pattern: [file system does not exist, FileSystemNotFound, AccessPointNotFound]
  cause: DiskNotFound
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = File System does not exist: Resource was not found'
  fix: >-
    Check that the class's fileSystemId exists in the controller's region and account. The driver makes access points,
    never the file system.
- pattern: [failed to locate a free GID, failed to find available GID]
  cause: CapacityExhausted
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/gid_allocator.go
  example: >-
    rpc error: code = Internal desc = Failed to locate a free GID for given file system: fs-0a1b2c3d. Please create a
    new storage class with a new file-system
  fix: >-
    Every GID of the class's range is taken by an access point. Use a class with a wider gidRangeStart to gidRangeEnd,
    or with a fixed uid and gid; if the file system is at its access point limit, use another one.
- pattern: AccessPointLimitExceeded
  cause: QuotaExceeded
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/service/efs/types/errors.go
  example: >-
    rpc error: code = Internal desc = Failed to create Access point in File System fs-0a1b2c3d :
    AccessPointLimitExceeded: You have reached the maximum number of access points
  fix: >-
    Each claim takes one of the file system's access points. Look for those that retained PVs left behind, or add a
    class with another file system.
- pattern: maximum number of access points
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: You have reached the maximum number of access points for your
    file system
  fix: >-
    Each claim takes one of the file system's access points. Look for those that retained PVs left behind, or add a
    class with another file system.
- pattern: IncorrectFileSystemLifeCycleState
  cause: DiskNotReady
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/service/efs/types/errors.go
  example: >-
    rpc error: code = Internal desc = Failed to create Access point in File System fs-0a1b2c3d :
    IncorrectFileSystemLifeCycleState
- pattern: number of concurrent mount calls is
  cause: OperationTimedOut
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/node.go
  example: 'rpc error: code = Aborted desc = The number of concurrent mount calls is 10, which has reached the limit'
  fix: >-
    The mount is retried once others finish. If that lasts, see why they hang, or raise the node plugin's
    --max-inflight-mount-calls along with its memory.
  risk: Downtime
- pattern: failed to resolve filesystem Id
  cause: InvalidVolumeConfig
  tier: loose
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: 'rpc error: code = Internal desc = Failed to resolve filesystem Id'
  fix: Check the class's fileSystemId, or the ConfigMap or Secret that it takes the ID from.
- pattern: correct AWS permissions for cross account
  cause: ProviderUnauthorized
  tier: loose
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: >-
    rpc error: code = Internal desc = Unable to initialize aws cloud. Please verify role has the correct AWS permissions
    for cross account mount
  fix: >-
    Check that the awsRoleArn in the class's Secret trusts the controller's role, and that the controller may call
    sts:AssumeRole on it.
- pattern: [invalid fstype, only filesystem volumes are supported]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/node.go
  example: 'rpc error: code = InvalidArgument desc = Volume capability not supported: invalid fstype: ext4'
  fix: 'Leave fsType out of the PV and the class, and use volumeMode: Filesystem.'
- pattern: access point found but
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/aws-efs-csi-driver pkg/driver/controller.go
  example: >-
    rpc error: code = Internal desc = Invalid existing access point: Access point found but its GID is incorrect
  fix: >-
    An access point already exists for this claim's name. Use a class with the same basePath, uid and gid, or one
    without reuseAccessPoint.
- pattern: client lacks sufficient controls to properly enforce TLS
  cause: MountHelperMissing
  source: aws/efs-utils src/efs_utils_common/proxy.py
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 1 Output: WARNING: Your client lacks sufficient controls
    to properly enforce TLS. Please upgrade stunnel
  fix: >-
    The stunnel in use is too old to check certificates. Upgrade the driver, or stunnel where the node makes the mount
    itself.
  risk: Downtime
- pattern: [failed to find certificate authority file, NoSectionError, NoOptionError]
  cause: DriverMisconfigured
  source: aws/efs-utils src/efs_utils_common/proxy.py
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 1 Output: Failed to find certificate authority file for
    verification
  fix: >-
    Check that /etc/amazon/efs in the efs-csi-node Pod has a whole efs-utils.conf and the file that its stunnel_cafile
    names.
