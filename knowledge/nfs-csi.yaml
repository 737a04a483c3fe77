product: NFS provisioner
drivers: [nfs.csi.k8s.io, nfs-subdir-external-provisioner, nfs-client, nfs-client-provisioner, fuseim.pri/ifs]
signs: [failed to mount nfs server, unable to create directory to provision new pv]
fixes:
  ShareUnreachable:
    fix: >-
      Check that the server's name resolves, and that TCP 2049 (for NFSv3 also 111 and mountd's port) is open, from
      every node, including the one that runs the provisioner.
  ShareAccessDenied:
    fix: >-
      Check that the export lists every node's address with rw, including the provisioner's node, and run exportfs -ra.
      If NAT changes the source port, those addresses also need the insecure option.
  ProvisionerNotResponding:
    fix: >-
      Check that the provisioner's Pod runs: nfs-subdir-external-provisioner must itself mount the export, so its node
      needs nfs-common or nfs-utils. Its PROVISIONER_NAME must be the StorageClass's provisioner.
  DriverNotOnNode:
    fix: >-
      Check the csi-nfs-node Pod on this node, and that the chart's kubeletDir matches the distribution's; MicroK8s and
      k0s have their own.
entries:
- pattern:
  - failed to make subdirectory .. <denied>
  - unable to create directory to provision new pv .. <denied>
  cause: ShareAccessDenied
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/controllerserver.go
  example:
  - 'rpc error: code = Internal desc = failed to make subdirectory: mkdir /tmp/pvc-1/pvc-1: permission denied'
  - 'unable to create directory to provision new pv: mkdir /persistentvolumes/shop-data-pvc-1: permission denied'
  fix: >-
    The provisioner makes a directory as root. If the server squashes root, make the anonymous user the owner of the
    exported directory, or set no_root_squash for the nodes' addresses only.
- pattern:
  - failed to make subdirectory .. read-only file system
  - unable to create directory to provision new pv .. read-only file system
  cause: FilesystemReadOnly
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/controllerserver.go
  example: >-
    unable to create directory to provision new pv: mkdir /persistentvolumes/shop-data-pvc-1: read-only file system
  fix: Export the share with rw to the provisioner's node, and check that the mount options do not have ro.
- pattern:
  - chmod * operation not permitted
  - chmod * permission denied
  - chmod * read-only file system
  stages: [Mount]
  cause: OwnershipNotApplied
  confidence: Possible
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/nodeserver.go
  example: >-
    rpc error: code = Internal desc = chmod /var/lib/kubelet/pods/1a2b/volumes/kubernetes.io~csi/pvc-1/mount: operation
    not permitted
  fix: >-
    If mountPermissions is set in the StorageClass or the PV's volumeAttributes, set it to "0" so that the driver skips
    its chmod. Otherwise check whether the export squashes root or is read-only.
- pattern:
  - is a required parameter
  - invalid parameter * in storage class
  - invalid mountPermissions
  - invalid value * for OnDelete
  cause: InvalidVolumeConfig
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = invalid parameter "path" in storage class'
  fix: >-
    The StorageClass or PV needs server and share, and may have subDir, mountPermissions (octal) and onDelete (delete,
    retain or archive). NFS options belong in mountOptions.
- pattern: block volume capability not supported
  cause: InvalidVolumeConfig
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = block volume capability not supported'
  fix: NFS has no raw devices. Set the claim's volumeMode to Filesystem.
- pattern: claim Selector is not supported
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/nfs-subdir-external-provisioner cmd/nfs-subdir-external-provisioner/provisioner.go
  example: claim Selector is not supported
  fix: Leave the selector out of the claim. To bind a PV that exists, give both an empty storageClassName.
- pattern: selfLink was empty
  cause: DriverMisconfigured
  source: kubernetes-retired/external-storage vendor/k8s.io/client-go/tools/reference/ref.go
  example: 'unexpected error getting claim reference: selfLink was empty, can''t make reference'
  fix: >-
    This provisioner is too old for Kubernetes 1.20 and later. Replace nfs-client-provisioner with
    nfs-subdir-external-provisioner 4.0 or later.
- pattern: mount volume .. timeout after
  cause: ShareUnreachable
  confidence: Possible
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/nodeserver.go
  example: 'rpc error: code = Internal desc = mount volume 192.0.2.1:/export to /tmp/pvc-1 timeout after 110s'
- pattern: unable to create directory to provision new pv .. file exists
  cause: StaleMount
  confidence: Possible
  source: kubernetes-sigs/nfs-subdir-external-provisioner cmd/nfs-subdir-external-provisioner/provisioner.go
  example: 'unable to create directory to provision new pv: mkdir /persistentvolumes: file exists'
  fix: >-
    The provisioner's own mount of the export may be dead. Check that the export still exists, then restart the
    provisioner's Pod.
  risk: Downtime
- pattern: failed to copy volume for|from snapshot
  cause: DataSourceNotReady
  tier: loose
  source: kubernetes-csi/csi-driver-nfs pkg/nfs/controllerserver.go
  example: 'rpc error: code = Internal desc = failed to copy volume for snapshot: exit status 2'
  fix: Check that the snapshot's archive is still on the share that its VolumeSnapshotClass names.
