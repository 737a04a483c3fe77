product: Ceph
drivers: [rbd, cephfs, csi.ceph.com, ceph.rook.io, rook.io/block, csi-rbdplugin, csi-cephfsplugin]
signs: [rados ret, librados, monclient]
fixes:
  ProviderUnreachable:
    fix: >-
      Check that ceph status shows a quorum, and that the nodes and the provisioner reach the monitors (TCP 3300 and
      6789) and the OSDs and MDS (6800-7300). The monitor addresses in the driver's ConfigMap must be current.
  ProviderUnauthorized:
    fix: >-
      Compare the ID and key in the StorageClass's Secrets with ceph auth get for that user, and check that its caps
      cover this pool or filesystem. The ID has no client. prefix.
  OperationTimedOut:
    fix: >-
      A Ceph call usually hangs because the monitors or OSDs cannot be reached or placement groups are inactive. Check
      ceph status for missing OSDs and slow ops, then TCP 3300, 6789 and 6800-7300 from the plugin's Pod.
  DriverNotOnNode:
    fix: >-
      Check the Ceph CSI node plugin's tolerations and kubelet directory: nodePlugin in the CSI operator's settings, or
      in older Rook CSI_PLUGIN_TOLERATIONS and ROOK_CSI_KUBELET_DIR_PATH. Rook prefixes the driver's name with the
      operator's namespace.
  SecretNotFound:
    fix: >-
      Check the csi.storage.k8s.io secret name and namespace parameters of the StorageClass. Rook creates these Secrets
      in the CephCluster's namespace only once the cluster is up, so read the operator's log.
  CapacityExhausted:
    fix: Check ceph df and ceph osd df for full OSDs and the pool's quota. Add OSDs or raise the quota.
entries:
- pattern: an operation with the given Volume|Snapshot ID * already exists
  cause: OperationTimedOut
  tier: general
  source: ceph/ceph-csi internal/util/idlocker.go
  example: 'rpc error: code = Aborted desc = an operation with the given Volume ID pvc-1 already exists'
  fix: >-
    Check ceph status (OSDs up, placement groups and MDS active) and that the plugin reaches the monitors and OSDs. If
    the call still hangs, restart the provisioner, or for a mount the node plugin once no mkfs or fsck runs; that breaks
    the node's ceph-fuse and rbd-nbd mounts.
  risk: Downtime
- pattern:
  - missing configuration for cluster ID
  - error fetching configuration for cluster ID
  - failed to fetch monitor list using clusterID
  - empty monitor list for cluster ID
  - missing configuration of cluster ID
  cause: DriverMisconfigured
  source: ceph/ceph-csi internal/util/csiconfig.go
  example: >-
    rpc error: code = InvalidArgument desc = failed to fetch monitor list using clusterID (ceph-a): missing
    configuration for cluster ID "ceph-a"
  fix: >-
    The clusterID of the StorageClass or PV must have an entry with monitors in the ceph-csi-config ConfigMap, which
    must be valid JSON and mounted in the plugin. With Rook, clusterID is the CephCluster's namespace.
- pattern:
  - clusterID must be set
  - missing required field
  - empty cluster ID to provision
  - empty pool name
  - missing required parameter
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/cephfs/store/volumeoptions.go
  example: 'rpc error: code = InvalidArgument desc = missing required field fsName'
  fix: >-
    Set the named field in the StorageClass's parameters or a static PV's volumeAttributes. RBD needs clusterID and
    pool; CephFS needs clusterID and fsName, and a static PV also staticVolume and rootPath.
- pattern:
  - stage secrets cannot be nil or empty
  - provided secret is empty
  cause: SecretNotFound
  confidence: Possible
  source: ceph/ceph-csi internal/util/validate.go
  example: 'rpc error: code = InvalidArgument desc = stage secrets cannot be nil or empty'
  fix: >-
    Give the StorageClass the csi.storage.k8s.io provisioner-secret, node-stage-secret and controller-expand-secret name
    and namespace parameters. An existing PV keeps what it was made with, so check its nodeStageSecretRef, or for an
    expansion its controllerExpandSecretRef.
- pattern: missing ID|key field * in secrets
  cause: KeyNotFound
  source: ceph/ceph-csi internal/util/credentials.go
  example: >-
    rpc error: code = Internal desc = failed to get admin credentials from node stage secrets: missing ID field
    'adminID' in secrets
  fix: >-
    Add the named key to the driver's Secret. It needs userID and userKey; older CephFS drivers need adminID and
    adminKey for provisioned volumes.
- pattern:
  - rados|rbd ret * Permission denied
  - rados Permission denied
  cause: ProviderUnauthorized
  source: ceph/ceph-csi vendor/github.com/ceph/go-ceph/internal/errutil/strerror.go
  example: >-
    rpc error: code = Internal desc = failed to get connection: connecting failed: rados: ret=-13, Permission denied
  fix: >-
    Compare the ID and key in the Secret with ceph auth get-key: no client. prefix on the ID, no newline or double
    base64 in the key. If they match, check the user's mon, mgr and osd caps.
- pattern:
  - rados|rbd ret * Operation not permitted
  - rados Operation not permitted
  cause: ProviderUnauthorized
  source: ceph/ceph-csi vendor/github.com/ceph/go-ceph/internal/errutil/strerror.go
  example: 'rpc error: code = Internal desc = rados: ret=-1, Operation not permitted'
  fix: >-
    Check the user's key and caps with ceph auth get. RBD needs profile rbd for mon, osd and mgr on this pool; CephFS
    needs mgr allow rw, mon allow r, mds caps, and osd allow rw on the filesystem's metadata and data tags.
- pattern:
  - rados ret * Connection timed out
  - rados Connection timed out
  - errno 110 .. error connecting to the cluster
  - RADOS timed out
  cause: ProviderUnreachable
  source: ceph/ceph-csi vendor/github.com/ceph/go-ceph/internal/errutil/strerror.go
  example: >-
    rpc error: code = Internal desc = failed to get connection: connecting failed: rados: ret=-110, Connection timed out
  fix: >-
    Check that ceph status shows a quorum, and that the nodes and the provisioner reach the monitors (TCP 3300 and 6789)
    and the OSDs and MDS (6800-7300). The monitor addresses in the driver's ConfigMap must be current.
- pattern:
  - connecting failed rados ret * Invalid argument
  - connecting failed rados ret * No such file or directory
  - connecting failed rados ret * Input/output error
  - connecting failed rados ret * Operation not supported
  cause: ProviderUnauthorized
  confidence: Possible
  source: ceph/ceph-csi internal/util/conn_pool.go
  example: >-
    rpc error: code = Internal desc = failed to get connection: connecting failed: rados: ret=-22, Invalid argument
  fix: >-
    Check that the Secret's key is exactly what ceph auth get-key prints, not encoded twice, that the monitor addresses
    in the driver's ConfigMap are well formed, and that the driver's release supports this Ceph version.
- pattern:
  - pool * not found in Ceph cluster
  - pool ID * not found in Ceph cluster
  - pool not found
  - error opening pool .. No such file or directory
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/util/cephcmds.go
  example: 'rpc error: code = Internal desc = pool not found: pool (replicapool) not found in Ceph cluster'
  fix: >-
    Compare the StorageClass's pool with ceph osd lspools. With Rook, create the CephBlockPool or CephFilesystem, and
    read the operator's log if it does not become Ready.
- pattern:
  - error decoding volume ID
  - invalid VolumeID
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/rbd/rbd_util.go
  example: >-
    rpc error: code = Internal desc = error generating volume data-1: invalid VolumeID: error decoding volume ID (string
    underflow) (data-1)
  fix: >-
    If the PV was written by hand, set staticVolume to "true" in its volumeAttributes, with the image name as
    volumeHandle for RBD or a rootPath for CephFS.
- pattern:
  - invalid encryption kms configuration
  - failed to init KMS
  cause: DriverMisconfigured
  tier: loose
  source: ceph/ceph-csi internal/cephfs/store/volumeoptions.go
  example: >-
    rpc error: code = InvalidArgument desc = invalid encryption kms configuration: could not get KMS configuration for
    "vault-a"
  fix: >-
    Check that the StorageClass's encryptionKMSID names an entry in the driver's KMS ConfigMap, and that the Secret or
    token it refers to exists.
- pattern:
  - ret * Cannot send after transport endpoint shutdown
  - map failed .. Cannot send after transport endpoint shutdown
  - '@path cannot send after transport endpoint shutdown'
  cause: StaleMount
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 108, rbd error output: rbd: sysfs write
    failed rbd: map failed: (108) Cannot send after transport endpoint shutdown
  fix: >-
    Check ceph osd blocklist ls and any NetworkFence for this node. If it is listed, drain and reboot it before lifting
    the entry, so that its old mounts cannot write.
  risk: Downtime
- pattern:
  - missing Ceph monitors
  - missing Ceph admin secret name
  - missing user secret name
  - must specify either keyring or user secret name
  - invalid ceph imageformat
  cause: InvalidVolumeConfig
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/rbd/rbd.go at 7725dfe64
  example: missing Ceph monitors
  fix: >-
    The StorageClass needs monitors, adminSecretName and userSecretName, and an imageFormat of "1" or "2" if it has one.
- pattern:
  - failed to get admin secret from
  - failed to get secret from
  cause: SecretNotFound
  tier: loose
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/rbd/rbd.go at 7725dfe64
  example: >-
    failed to get admin secret from ["kube-system"/"ceph-admin"]: failed to get secret from ["kube-system"/"ceph-admin"]
  fix: >-
    Check that the Secret named by adminSecretName and adminSecretNamespace exists and has the type kubernetes.io/rbd.
    The user's Secret must be in the claim's namespace.
- pattern:
  - librados .. authentication error
  - handle_auth_bad_method
  - failed to decode key
  - librados .. initialization error * Invalid argument
  - failed to add secret .. to kernel
  - secret is not valid base64
  - adding ceph secret key to kernel failed
  unless:
  - timed out
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    failed to create rbd image: exit status 1, command output: librados: client.kube authentication error (1) Operation
    not permitted rbd: couldn't connect to the cluster!
  fix: >-
    Compare the Secret's key with ceph auth get-key for that user: it must be base64-encoded once under data, or plain
    under stringData, with no newline. The user's ID has no client. prefix.
- pattern:
  - monclient .. authenticate timed out
  - librados .. authentication error * Connection timed out
  cause: ProviderUnreachable
  source: from memory of reports, not checked against source
  example: >-
    failed to create rbd image: exit status 1, command output: monclient(hunting): authenticate timed out after 300
    librados: client.kube authentication error (110) Connection timed out
  fix: >-
    Check that ceph status shows a quorum, and that the nodes and the provisioner reach the monitors (TCP 3300 and 6789)
    and the OSDs and MDS (6800-7300). The monitor addresses in the driver's ConfigMap must be current.
- pattern: none of the topology constrained pools matched
  cause: TopologyConflict
  source: ceph/ceph-csi internal/util/topology.go
  example: >-
    rpc error: code = Internal desc = none of the topology constrained pools matched requested topology constraints
  fix: >-
    Give topologyConstrainedPools in the StorageClass a pool for this node's zone, with domainLabel names that match the
    node plugin's domainlabels.
- pattern: staging path * does not exist|exists on node
  cause: DriverMisconfigured
  source: ceph/ceph-csi internal/util/validate.go
  example: >-
    rpc error: code = InvalidArgument desc = staging path /data/kubelet/plugins/a/globalmount does not exist on node
  fix: >-
    Check that the node plugin mounts the kubelet's real root directory, not a link to it: kubeletDir in the ceph-csi
    chart, kubeletDirPath in the CSI operator, ROOK_CSI_KUBELET_DIR_PATH in older Rook.
- pattern: key not found .. omap
  cause: DiskNotFound
  confidence: Possible
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = key not found: no key csi.imagename found in omap csi.volume.1a2b'
  fix: >-
    The driver finds no record of this volume in the pool. Check that the PV's clusterID and pool are those that it was
    made in; if the data is still there, a static PV can reach it.
- pattern: Rook Error getting RPC client
  cause: DriverNotOnNode
  source: from memory of reports, not checked against source
  example: 'mount command failed, status: Failure, reason: Rook: Error getting RPC client: error connecting to socket'
  fix: >-
    Check the rook-ceph-agent Pod on this node, and that the operator's FLEXVOLUME_DIR_PATH is the kubelet's
    volume-plugin-dir.
- pattern: failed to load cluster information from clusters namespace
  cause: InvalidVolumeConfig
  tier: loose
  source: from memory of reports, not checked against source
  example: 'Rook: Mount volume failed: failed to load cluster information from clusters namespace rook'
  fix: Check that clusterNamespace in the StorageClass or the volume's options is the CephCluster's namespace.
# Ceph's tools exit with the errno.
- pattern: running ceph|rbd|rados args
  code: exit 13
  cause: ProviderUnauthorized
  tier: loose
  source: ceph/ceph-csi internal/util/cephcmds.go
  example: 'an error (exit status 13) occurred while running ceph args: [-m 192.0.2.1 --id csi fs ls]'
- pattern: running ceph|rbd|rados args
  code: exit 110
  cause: ProviderUnreachable
  tier: loose
  source: ceph/ceph-csi internal/util/cephcmds.go
  example: 'an error (exit status 110) occurred while running ceph args: [-m 192.0.2.1 --id csi fs ls]'
