product: Ceph RBD
drivers: [rbd, csi-rbdplugin, ceph.rook.io/block, rook.io/block]
signs: [rbd map failed, rbd image, rbd sysfs write failed, rbd ret, krbd]
fixes:
  MountHelperMissing:
    fix: >-
      Load the rbd kernel module on the node (nbd for the rbd-nbd mounter) and list it in /etc/modules-load.d. The
      in-tree plugin also needs the ceph-common package.
entries:
- pattern:
  - rbd image * is still being used
  - rbd * is still being used
  cause: DiskAttachedElsewhere
  source: ceph/ceph-csi internal/rbd/rbd_attach.go
  example: 'rpc error: code = Internal desc = rbd image replicapool/csi-vol-1 is still being used'
  fix: >-
    Run rbd status on the image: the watcher's address is the client that still has it open. Stop what uses it there; if
    that node is lost, make sure that it is powered off, and the watch expires.
  risk: Downtime
- pattern: image * is locked by other nodes
  cause: DiskAttachedElsewhere
  source: heketi/heketi vendor/k8s.io/kubernetes/pkg/volume/rbd/rbd_util.go at 741edbb4
  example: 'rbd: image data-1 is locked by other nodes'
  fix: Run rbd lock list on the image to see which node holds it, and stop what uses it there.
  risk: Downtime
- pattern:
  - Volume is already attached by pod
  - Volume is already attached by a different pod
  - already attached by one or more pods
  cause: VolumeHeldByOtherPod
  source: rook/rook pkg/daemon/ceph/agent/flexvolume/controller.go at v1.2.0
  example: >-
    mount command failed, status: Failure, reason: failed to attach volume pvc-1 for pod shop/db-2. Volume is already
    attached by pod shop/db-1. Status Running
  fix: >-
    A Rook block volume serves one Pod at a time. Set the Deployment's strategy to Recreate, or give each replica its
    own claim.
  risk: Downtime
- pattern:
  - RBD image feature set mismatch
  - image uses unsupported features
  - map failed * No such device or address
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 6, rbd error output: rbd: sysfs write
    failed RBD image feature set mismatch. rbd: map failed: (6) No such device or address
  fix: >-
    The node's kernel lacks a feature of the image. Upgrade it, or, if the image is not mirrored, turn off the features
    that the message or dmesg names with rbd feature disable. Set imageFeatures to layering in the StorageClass for new
    volumes.
- pattern: unsupported krbd Feature
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/rbd/nodeserver.go
  example: 'rpc error: code = Internal desc = unsupported krbd Feature'
  fix: >-
    Upgrade the node's kernel, or use a StorageClass with imageFeatures set to layering, or with tryOtherMounters set to
    "true" to fall back to rbd-nbd.
- pattern:
  - invalid feature
  - feature * requires * to be set
  - requires rbd-nbd for mounter
  - empty imageFeatures parameter
  - missing required parameter imageFeatures
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/rbd/rbd_util.go
  example: 'rpc error: code = InvalidArgument desc = feature object-map requires exclusive-lock to be set'
  fix: >-
    Correct imageFeatures in the StorageClass or static PV; layering alone works everywhere. fast-diff needs object-map,
    object-map needs exclusive-lock, and journaling needs the rbd-nbd mounter.
- pattern: multi node access modes are only supported on rbd
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/rbd/controllerserver.go
  example: >-
    rpc error: code = InvalidArgument desc = multi node access modes are only supported on rbd `block` type volumes
  fix: >-
    RBD cannot share a filesystem between nodes. Ask for ReadWriteOnce, or use a CephFS StorageClass for ReadWriteMany.
- pattern: RBD image not found
  cause: DiskNotFound
  source: ceph/ceph-csi vendor/github.com/ceph/go-ceph/rbd/errors.go
  example: >-
    rpc error: code = Internal desc = error generating volume 0001-0009-ceph-a-01: Failed as image not found (internal
    RBD image not found)
  fix: >-
    Look for the PV's imageName with rbd ls and rbd trash ls in its pool and RADOS namespace, and check that clusterID
    points at the cluster that made it.
- pattern:
  - failed to load rbd kernel module
  - failed to modprobe rbd
  - failed to load kernel module rbd
  - Module rbd|nbd not found
  unless:
  - map failed * Connection timed out
  - feature set mismatch
  - map failed * Permission denied
  - map failed * No such device or address
  - map failed * Input/output error
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 2, rbd error output: modprobe: FATAL:
    Module rbd not found in directory /lib/modules/6.1.0 rbd: failed to load rbd kernel module (1)
  fix: >-
    Run modprobe rbd on the node (nbd for rbd-nbd). If the module is missing, install the kernel's extra modules or use
    a node image that has it; if it loads, list it in /etc/modules-load.d.
- pattern:
  - rbd cmd not found
  - failed to create rbd image executable file not found
  - rbd image status with executable file not found
  cause: MountHelperMissing
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/rbd/rbd_util.go at 7725dfe64
  example: 'failed to create rbd image: executable file not found in $PATH, command output:'
  fix: >-
    The in-tree plugin runs the rbd command. Install ceph-common on the nodes for mounts; for provisioning,
    kube-controller-manager's image lacks it, so use ceph-csi or the external rbd provisioner.
- pattern:
  - map failed * Connection timed out
  - map failed exit status 110
  - map failed * Input/output error
  cause: ProviderUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 110, rbd error output: rbd: sysfs write
    failed rbd: map failed: (110) Connection timed out
  fix: >-
    Read dmesg on the node. If libceph reports a feature set mismatch, the kernel is too old for the cluster; otherwise
    open TCP 3300, 6789 and 6800-7300 from the node to the monitors and OSDs.
- pattern:
  - map failed * Operation not permitted
  - map failed * Permission denied
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 13, rbd error output: rbd: sysfs write
    failed rbd: map failed: (13) Permission denied
  fix: >-
    Check the ID and key in the node-stage Secret, and that the user has profile rbd caps for mon and for osd on this
    pool.
- pattern: mapping succeeded but * is not accessible
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: 'rbd: mapping succeeded but /dev/rbd0 is not accessible, is host /dev mounted? rbd: map failed: (22)'
  fix: Mount the node's /dev into the container that maps the image. A node that is itself a container needs it too.
- pattern:
  - map failed * Invalid argument
  - unknown map option
  - possible ms_mode mismatch
  unless:
  - mapping succeeded
  - failed to add secret
  cause: InvalidVolumeConfig
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 22, rbd error output: rbd: sysfs write
    failed rbd: map failed: (22) Invalid argument
  fix: >-
    Read dmesg on the node for the option that the kernel refuses, and check mapOptions. The ms_mode option, needed for
    port 3300 and for encryption on the wire, takes kernel 5.11 or later.
- pattern: cannot map image * it is not primary
  cause: DiskNotReady
  source: ceph/ceph-csi internal/rbd/rbd_util.go
  example: 'rpc error: code = Internal desc = cannot map image replicapool/csi-vol-1 it is not primary'
  fix: >-
    The image is a mirror's secondary. Check its VolumeReplication and rbd mirror image status; it can be used here only
    after the other site is demoted and this one promoted.
- pattern:
  - flatten is in progress
  - flatten in progress
  stages: [Claim]
  cause: DataSourceNotReady
  source: ceph/ceph-csi internal/rbd/rbd_util.go
  example: 'rpc error: code = Aborted desc = flatten in progress: flatten is in progress for image csi-vol-1'
  fix: Ceph is flattening a deep chain of clones and the driver retries by itself. Follow it with ceph rbd task list.
- pattern:
  - cannot create unencrypted volume from encrypted
  - cannot create encrypted volume from unencrypted
  - is smaller than source volume size
  cause: InvalidVolumeConfig
  source: ceph/ceph-csi internal/rbd/rbd_util.go
  example: >-
    rpc error: code = InvalidArgument desc = cannot create encrypted volume from unencrypted volume
    "replicapool/csi-vol-1"
  fix: A clone or restore needs at least its source's size, and a StorageClass with the same encrypted setting.
- pattern: Could not map image .. Timeout after
  cause: DeviceNotFound
  source: rook/rook vendor/k8s.io/kubernetes/pkg/volume/rbd/rbd_util.go at 7725dfe64
  example: Could not map image kube/data-1, Timeout after 10s
  fix: Check rbd showmapped and dmesg on the node, and that a kubelet in a container sees the host's /dev and /sys.
- pattern: rbd-nbd failed to find unused device
  cause: MountHelperMissing
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = rbd: map failed with error exit status 1, rbd error output: rbd-nbd: failed to
    find unused device
  fix: Check that the nbd module is loaded on the node, and that its nbds_max leaves a device free.
- pattern: error opening image .. No such file or directory
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = rbd: error opening image data-1: (2) No such file or directory'
  fix: Compare the volume's image and pool with rbd ls. An image that a PV or Pod names by hand must exist beforehand.
- pattern:
  - found mounted with unexpected encryption status
  - can not encrypt rbdImage .. already has file system
  cause: InvalidVolumeConfig
  confidence: Possible
  source: ceph/ceph-csi internal/rbd/nodeserver.go
  example: >-
    rpc error: code = Internal desc = rbd image pool/csi-vol-1 found mounted with unexpected encryption status invalid
  fix: >-
    Check that the PV's encrypted attribute matches how the image was made. A plain image cannot be encrypted in place;
    copy its data to a new encrypted claim.
