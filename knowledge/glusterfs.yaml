product: GlusterFS
drivers: [glusterfs, gluster.org, glusterfile, glusterblock]
signs: [glusterfs log, heketi, glusterd, glusterfsd]
fixes:
  MountHelperMissing:
    fix: >-
      Install glusterfs-client (glusterfs-fuse on Red Hat systems) on every node, in a version close to the servers',
      and load the fuse module.
  ProviderUnreachable:
    fix: >-
      Check that Heketi runs, and that kube-controller-manager reaches the StorageClass's resturl. It usually cannot
      resolve Service names, so use an IP address or an outside name.
  ShareUnreachable:
    fix: >-
      Check the addresses in the volume's Endpoints, that glusterd runs there, and that the node resolves the bricks'
      host names and reaches TCP 24007 and the brick ports from 49152 up.
  CapacityExhausted:
    fix: >-
      Check heketi-cli topology info. By default a volume needs room on three online nodes; add devices or nodes, or set
      volumetype in the StorageClass to fewer replicas.
entries:
- pattern:
  - Failed to allocate new volume No space
  - Failed to allocate new block volume No space
  - creating|create volume No space
  - Minimum brick size limit reached
  - Maximum number of bricks reached
  - No online storage devices in cluster
  cause: CapacityExhausted
  source: heketi/heketi apps/glusterfs/app_volume.go, apps/glusterfs/errors.go
  example: 'failed to create volume: failed to create volume: Failed to allocate new volume: No space'
- pattern:
  - No clusters configured
  - No nodes in cluster
  cause: DriverMisconfigured
  source: heketi/heketi apps/glusterfs/app_volume.go
  example: 'failed to create volume: failed to create volume: No clusters configured'
  fix: >-
    Heketi has no topology. If it had one, check that it is using its old database, and go no further until it is. On a
    new installation, run heketi-cli topology load.
- pattern:
  - Invalid JWT token
  - Required authorization token not found
  - Administrator access required
  - Token missing iss claim
  - signature is invalid
  - REST server authentication failed
  - Token used before issued
  - Token is expired
  - volume Unknown user
  cause: ProviderUnauthorized
  source: heketi/heketi middleware/jwt.go
  example: 'failed to create volume: failed to create volume: Invalid JWT token: signature is invalid'
  fix: >-
    Set restuser to admin in the StorageClass, with Heketi's admin key in a Secret of type kubernetes.io/glusterfs. If
    the token is expired or used before issued, synchronise the clocks of Heketi and the control plane.
- pattern:
  - Server busy Retry operation later
  - Server handling too many operations
  cause: ProviderThrottled
  source: heketi/heketi apps/glusterfs/operations_manage.go
  example: 'failed to create volume: failed to create volume: Server busy. Retry operation later.'
  fix: Check heketi-cli server operations info for operations that hang, and create fewer claims at once.
- pattern:
  - must contain * resturl
  - invalid option * for volume plugin
  - must have secretNamespace and secretName
  - error parsing value for option
  - not able to parse your claim Selector
  cause: InvalidVolumeConfig
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/glusterfs/glusterfs.go at 7725dfe64
  example: 'invalid option "endpoint" for volume plugin kubernetes.io/glusterfs'
  fix: >-
    Correct the named parameter in the StorageClass; it needs resturl, and secretName together with secretNamespace. The
    claim may not have a selector.
- pattern:
  - endpoints * not found
  - endpoint is nil
  - no valid ipaddress found in endpoint
  cause: InvalidVolumeConfig
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/glusterfs/glusterfs.go at 7725dfe64
  example: 'failed to execute mount command:[no valid ipaddress found in endpoint address list]'
  fix: >-
    Create the Endpoints that the volume names, with the Gluster servers' IP addresses, in the Pod's namespace, and a
    Service of the same name without a selector so that they are kept.
- pattern:
  - failed to get host ipaddress
  - failed to create endpoint .. must be a valid IP
  cause: DriverMisconfigured
  tier: general
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/glusterfs/glusterfs.go at 7725dfe64
  example: >-
    failed to create volume: failed to create volume: failed to create endpoint/service shop/gluster-1: failed to create
    endpoint: Invalid value: "node-1": must be a valid IP address
  fix: In Heketi's topology, each node's storage host name must be an IP address.
- pattern:
  - failed to get the * volume file from server
  - failed to fetch volume file
  unless:
  - op-version
  cause: DiskNotFound
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    mount failed: exit status 1 the following error information was pulled from the glusterfs log to help diagnose this
    issue: [glusterfsd-mgmt.c:1867:mgmt_getspec_cbk] 0-mgmt: failed to fetch volume file (key:data)
  fix: Compare the PV's path with gluster volume list, and check that the volume is started.
- pattern:
  - failed to connect with remote-host
  - Exhausted all volfile servers
  - DNS resolution failed on host
  - connection to * failed
  - first lookup on root failed
  unless:
  - Authentication failed
  stages: [Mount]
  cause: ShareUnreachable
  source: from memory of reports, not checked against source
  example: >-
    mount failed: exit status 1 the following error information was pulled from the glusterfs log to help diagnose this
    issue: 0-glusterfsd-mgmt: failed to connect with remote-host: 192.0.2.1 (Transport endpoint is not connected)
- pattern:
  - Mount failed Please check the log file
  - Mount failed Check the log file
  cause: ShareUnreachable
  tier: fallback
  source: from memory of reports, not checked against source
  example: 'mount failed: exit status 1 Output: Mount failed. Please check the log file for more details.'
  fix: >-
    Read the Pod's log under the kubelet's plugins/kubernetes.io/glusterfs directory. Check that the volume is started,
    that the node resolves and reaches every brick's host, and that the client is not older than the servers.
- pattern: Cluster id * not found
  cause: InvalidVolumeConfig
  source: heketi/heketi apps/glusterfs/app_volume.go
  example: 'failed to create volume: Cluster id 1a2b3c not found'
  fix: Compare the StorageClass's clusterid with heketi-cli cluster list.
- pattern:
  - Unable to find a GlusterFS pod on host
  - is not in .. Peer in Cluster
  - failed Host * not connected
  - check if gluster daemon is operational
  cause: ProviderUnreachable
  source: heketi/heketi pkg/remoteexec/kube/target.go
  example: 'failed to create volume: Unable to find a GlusterFS pod on host node-1 with a label key glusterfs-node'
  fix: >-
    Check gluster peer status, and that glusterd or the GlusterFS Pod runs on every node in Heketi's topology with TCP
    24007 open between them.
- pattern: Required device-mapper target|targets .. not detected
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: 'failed to create volume: thin: Required device-mapper target(s) not detected in your kernel.'
  fix: Load dm_thin_pool, dm_snapshot and dm_mirror on every Gluster server.
- pattern: Another transaction is in progress
  cause: OperationTimedOut
  source: from memory of reports, not checked against source
  example: 'failed to create volume: volume create: vol_1a: failed: Another transaction is in progress.'
  fix: If it lasts, read glusterd's log on the servers for the peer that holds the lock.
- pattern:
  - SETVOLUME on remote-host failed Authentication failed
  - Server authenication|authentication failed
  stages: [Mount]
  cause: ShareAccessDenied
  source: from memory of reports, not checked against source
  example: 'mount failed: 0-vol-client-0: SETVOLUME on remote-host failed: Authentication failed'
  fix: Check that the volume's auth.allow has this node's address, and that auth.reject does not.
- pattern: operating at an op-version which is not supported
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: 'mount failed: 0-glusterfs: Server is operating at an op-version which is not supported'
  fix: Upgrade the node's GlusterFS client to the servers' version.
