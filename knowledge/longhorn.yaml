product: Longhorn
drivers: [driver.longhorn.io, longhorn]
signs: [longhorn-backend, longhorn.io, is not ready for workloads, nsmounter]
fixes:
  DeviceBusy:
    fix: >-
      If multipath -ll on the node lists the Longhorn device, add devnode "^sd[a-z0-9]+" to the blacklist section of
      /etc/multipath.conf and restart multipathd. If SAN or boot disks need multipath, blacklist only vendor IET,
      product VIRTUAL-DISK.
    risk: Downtime
  MountHelperMissing:
    fix: >-
      Install open-iscsi and start iscsid on every node. ReadWriteMany volumes also need nfs-common or nfs-utils, and
      encrypted ones cryptsetup and the dm_crypt module.
  ProviderUnreachable:
    fix: >-
      The plugin calls the longhorn-backend Service on port 9500. Check that the longhorn-manager Pods are Ready, and
      that cluster DNS, the overlay network and NetworkPolicies let this node reach them and their webhook.
  ShareUnreachable:
    fix: >-
      Check the volume's share-manager Pod in longhorn-system, and that the node itself reaches its Service on TCP 2049.
      Flannel before 0.20.2 has a checksum fault that makes this time out.
  DriverNotOnNode:
    fix: >-
      Check longhorn-csi-plugin and longhorn-manager on this node: the manager needs open-iscsi, tainted nodes need
      Longhorn's taint-toleration setting, and an unusual kubelet directory needs csi.kubeletRootDir (KUBELET_ROOT_DIR).
  CapacityExhausted:
    fix: >-
      Read the volume's Scheduled condition in Longhorn. Add disk space or nodes, lower the replica count, or correct
      the tags; the Storage Over Provisioning and Minimal Available Percentage settings limit what counts as free.
  DiskNotFound:
    fix: >-
      Check that a Longhorn volume has the name in the PV's volumeHandle. If it is gone, restore a backup under that
      name.
entries:
- pattern:
  - already mounted or mount point busy
  - apparently in use by the system
  - '@device Device or resource busy'
  - '@device is in use'
  stages: [Mount]
  cause: DeviceBusy
  source: longhorn/website content/kb/troubleshooting-volume-with-multipath.md
  example:
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /mnt/a: /dev/longhorn/pvc-1 already
    mounted or mount point busy.
  - >-
    rpc error: code = Internal desc = format of disk "/dev/longhorn/pvc-1" failed: errcode:(exit status 1)
    output:(mke2fs 1.47.0 /dev/longhorn/pvc-1 is apparently in use by the system; will not make a filesystem here!)
  fix: >-
    If multipath -ll on the node lists the Longhorn device, add devnode "^sd[a-z0-9]+" to the blacklist section of
    /etc/multipath.conf and restart multipathd. If SAN or boot disks need multipath, blacklist only vendor IET, product
    VIRTUAL-DISK.
  risk: Downtime
- pattern: is not ready for workloads
  cause: DiskNotReady
  source: longhorn/longhorn-manager csi/controller_server.go
  example: 'rpc error: code = Aborted desc = volume pvc-1 is not ready for workloads'
  fix: >-
    Open the volume in Longhorn's UI and see whether it is faulted, restoring, still detaching, or has no replica
    scheduled. For the last, add disk space or nodes, or lower the replica count.
- pattern:
  - volume is faulted
  - Action * not available on
  cause: DiskNotReady
  source: longhorn/longhorn-manager types/volumes.go, client/common.go
  example:
  - 'rpc error: code = Aborted desc = volume pvc-1 is not ready for workloads: volume is faulted'
  - 'rpc error: code = Internal desc = Action [attach] not available on [&{pvc-1 volume}]'
  fix: >-
    If Longhorn shows the volume as faulted, all its replicas have failed. Bring back their nodes and disks, and free
    space on any that are full, so that automatic salvage can work; otherwise restore a backup.
- pattern:
  - volume * not scheduled
  - has no scheduled replicas
  - un-schedulable replicas
  cause: DiskNotReady
  source: longhorn/website content/kb/troubleshooting-volume-pvc-xxx-not-scheduled.md
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=unable to attach volume pvc-1 to node-1: volume pvc-1 not scheduled, code=Server Error] from
    [http://longhorn-backend:9500/v1/volumes]
  fix: >-
    Read the volume's Scheduled condition in Longhorn. Add disk space or nodes, lower the replica count, or correct the
    tags; the Storage Over Provisioning and Minimal Available Percentage settings limit what counts as free.
- pattern:
  - insufficient storage
  - disks are unavailable
  cause: CapacityExhausted
  source: longhorn/longhorn-manager k8s/pkg/apis/longhorn/v1beta2/node.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=precheck new replica failed: insufficient storage, code=Server Error] from
    [http://longhorn-backend:9500/v1/volumes]
  fix: >-
    Read the volume's Scheduled condition in Longhorn. Add disk space or nodes, lower the replica count, or correct the
    tags; the Storage Over Provisioning and Minimal Available Percentage settings limit what counts as free.
- pattern: failed|cannot .. schedule * more bytes to disk
  cause: CapacityExhausted
  source: longhorn/longhorn-manager csi/controller_server.go
  example: 'rpc error: code = OutOfRange desc = failed to schedule 10737418240 more bytes to disk 3f2a-11'
  fix: >-
    A disk that holds a replica has no room for the larger size. Add space there or move the replica. Raise the Storage
    Over Provisioning Percentage setting only if the disk is really far from full.
- pattern:
  - is restoring data|backup
  - is pending restoring
  - volume requires restoration
  - has not finished copying data
  cause: DiskNotReady
  source: longhorn/longhorn-manager manager/volume.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=unable to attach volume pvc-1 to node-1: volume pvc-1 is restoring data, code=Server Error] from
    [http://longhorn-backend:9500/v1/volumes]
  fix: >-
    Wait for the restore or clone, whose progress Longhorn's UI shows. A disaster recovery volume stays like this until
    it is activated.
- pattern:
  - currently attached to different node
  - is already attached to node
  - already attached to node * with incompatible parameters
  cause: DiskAttachedElsewhere
  source: longhorn/longhorn-manager controller/volume_attachment_controller.go
  example: >-
    rpc error: code = Internal desc = volume pvc-1 failed to attach to node node-2 with attachmentID csi-1a2b: the
    volume is currently attached to different node node-1
  fix: >-
    Read the attachment tickets of the volumeattachments.longhorn.io object named after the volume (before Longhorn 1.5,
    its page in the UI). They show who holds it: a Pod, a backup or snapshot job, or a manual attach.
- pattern:
  - failed to attach to node
  - Attaching volume * failed
  code: grpc DeadlineExceeded
  cause: OperationTimedOut
  tier: loose
  source: longhorn/longhorn-manager csi/controller_server.go
  example: >-
    rpc error: code = DeadlineExceeded desc = volume pvc-1 failed to attach to node node-1 with attachmentID csi-1a2b
  fix: >-
    Read the volume's events in Longhorn and the log of the node's instance-manager Pod. Check that iscsid runs there,
    that SELinux does not deny iscsiadm, and that the replicas' nodes can be reached.
- pattern:
  - node * not found
  - nodes.longhorn.io * not found
  - node.longhorn.io * not found
  stages: [Attach]
  cause: InstanceNotFound
  source: longhorn/longhorn-manager csi/controller_server.go
  example: 'rpc error: code = NotFound desc = node node-1 not found'
  fix: >-
    Longhorn knows only nodes where longhorn-manager runs. Check its Pod on this node, and its tolerations and node
    selector; a node that only uses volumes needs it too.
- pattern:
  - node * is not ready couldn't attach volume
  - cannot find longhorn manager on node
  cause: DriverNotOnNode
  confidence: Possible
  source: longhorn/longhorn-manager manager/volume.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=unable to attach volume pvc-1 to node-1: node node-1 is not ready, couldn't attach volume pvc-1 to it,
    code=Server Error] from [http://longhorn-backend:9500/v1/volumes]
  fix: >-
    Read the conditions of the node's nodes.longhorn.io object, and check that longhorn-manager and the instance-manager
    Pod run there.
- pattern:
  - engine image * is not deployed
  - cannot attach volume * with image
  cause: DriverMisconfigured
  confidence: Possible
  source: longhorn/longhorn-manager manager/volume.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=cannot attach volume pvc-1 because the data engine image longhornio/longhorn-engine:v1.6.0 is not deployed
    on at least one of the the replicas' nodes, code=Server Error] from [http://longhorn-backend:9500/v1/volumes]
  fix: >-
    Check that the engine-image DaemonSet in longhorn-system has a Ready Pod on this node and on the replicas' nodes:
    look for image pull errors and taints that it does not tolerate.
- pattern:
  - hasn't been attached yet
  - has no ready controller on node
  - volume * has no controller
  - has invalid controller count
  - There should be a controller for volume
  - invalid controller count
  cause: DiskNotReady
  source: longhorn/longhorn-manager csi/node_server.go
  example: 'rpc error: code = InvalidArgument desc = volume pvc-1 hasn''t been attached yet'
  fix: >-
    Kubernetes has the volume as attached and Longhorn does not. Check its state in Longhorn and the node's
    instance-manager Pod. If it stays detached, scale the workload to zero and back so that it is attached anew.
  risk: Downtime
- pattern:
  - share not yet available
  - Waiting for volume share to be available
  - Invalid share endpoint
  cause: DiskNotReady
  source: longhorn/longhorn-manager csi/node_server.go
  example: 'rpc error: code = Aborted desc = volume pvc-1 share not yet available'
  fix: >-
    Check the events and log of the volume's share-manager Pod in longhorn-system, which must mount the volume before it
    can export it.
- pattern:
  - frontend is disabled
  - invalid frontend type
  - There is no block device frontend
  cause: DiskNotReady
  confidence: Possible
  source: longhorn/longhorn-manager csi/node_server.go
  example: 'rpc error: code = InvalidArgument desc = volume pvc-1 frontend is disabled'
  fix: >-
    Check in Longhorn whether the volume is attached in maintenance mode or is a disaster recovery volume, and that its
    frontend is Block Device.
- pattern: requires shared access but is not marked for shared use
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager csi/node_server.go
  example: >-
    rpc error: code = FailedPrecondition desc = volume pvc-1 requires shared access but is not marked for shared use
  fix: >-
    The PV asks for ReadWriteMany and the Longhorn volume is ReadWriteOnce. Stop its Pods and update the volume's access
    mode in Longhorn.
  risk: Downtime
- pattern:
  - missing passphrase for encrypted volume
  - unsupported key provider
  - unsupported disk encryption format
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager csi/node_server.go
  example: 'rpc error: code = InvalidArgument desc = missing passphrase for encrypted volume pvc-1'
  fix: >-
    An encrypted volume's PV needs a nodeStageSecretRef (from the StorageClass's node-stage-secret parameters) to a
    Secret with CRYPTO_KEY_VALUE. A volume that already has a plain filesystem cannot be marked encrypted.
- pattern: specified disk|node tag * does not exist
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager api/volume.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=specified disk tag ssd does not exist, code=Server Error] from [http://longhorn-backend:9500/v1/volumes]
  fix: Add the tag to a disk or node in Longhorn, or correct diskSelector or nodeSelector in the StorageClass.
- pattern:
  - data engine is not enabled
  - v2-data-engine data engine is not enabled
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager webhook/common/common.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=unable to create volume pvc-1: v2-data-engine data engine is not enabled, code=Server Error] from
    [http://longhorn-backend:9500/v1/volumes]
  fix: Turn on that data engine in Longhorn's settings, or change dataEngine in the StorageClass.
- pattern:
  - replica count should be 1 when data locality
  - migratable volumes are only supported in
  - XFS filesystems with size .. not supported
  - access mode * is not supported
  - is different than the source volume size
  - is different than size of source volume
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager webhook/resources/volume/validator.go, csi/controller_server.go
  example: >-
    rpc error: code = Internal desc = Bad response statusCode [500]. Status [500 Internal Server Error]. Body:
    [message=number of replica count should be 1 when data locality is strict-local, code=Server Error] from
    [http://longhorn-backend:9500/v1/volumes]
  fix: >-
    Correct the claim or StorageClass: strict-local takes one replica, migratable takes ReadWriteMany, XFS takes at
    least 300Mi, ReadOnlyMany is not offered, and a clone must have its source's size.
- pattern:
  - failed to clone volume source volume * is unavailable
  - failed to clone volume source volume * is not found
  - restore CSI snapshot .. unavailable
  - there is no backup volume
  - failed to inspect the backup config
  - backup target .. is not available
  cause: DataSourceNotReady
  source: longhorn/longhorn-manager csi/controller_server.go
  example: >-
    rpc error: code = NotFound desc = failed to restore CSI snapshot bak://pvc-1/backup-1 backup backup-1 unavailable
  fix: >-
    Check that the source volume or backup is listed in Longhorn, and that the backup target is available and has been
    synced.
- pattern: mount.nfs Protocol not supported
  cause: InvalidVolumeConfig
  confidence: Possible
  source: longhorn/website content/kb/troubleshooting-rwx-volume-fails-to-attached-caused-by-protocol-not-supported.md
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Mounting command: /usr/local/sbin/nsmounter Output:
    mount.nfs: Protocol not supported for 192.0.2.1:/pvc-1 on /mnt/a
  fix: >-
    Check the node's kernel: 6.5.6 and Ubuntu's 5.15.0-94, 6.5.0-21 and 6.5.0-1014-aws break these NFS mounts, so move
    to a fixed one. Otherwise check that it supports NFS 4.1, and the StorageClass's nfsOptions.
  risk: Downtime
- pattern:
  - Staging target path * is no longer valid
  - staging path is no longer valid
  - staging path is still in a bad state
  cause: StaleMount
  source: longhorn/longhorn-manager csi/node_server.go
  example: >-
    rpc error: code = FailedPrecondition desc = Staging target path
    /var/lib/kubelet/plugins/kubernetes.io/csi/pv/pvc-1/globalmount is no longer valid for volume pvc-1
  fix: >-
    The mount died, usually with the volume's engine or share manager. If retries do not clear it, stop every Pod on
    this node that uses the volume and start them again.
  risk: Downtime
- pattern: to another node is not supported
  cause: TopologyConflict
  source: longhorn/longhorn-manager webhook/resources/volume/validator.go
  example: >-
    rpc error: code = Internal desc = admission webhook "validator.longhorn.io" denied the request: moving a
    strict-local volume pvc-1 to another node is not supported
  fix: A strict-local volume attaches only where its replica is. Give the Pod a node selector for that node.
- pattern:
  - waiting for volume to migrate to node
  - must be healthy to start migration
  cause: DiskNotReady
  confidence: Possible
  source: longhorn/longhorn-manager controller/volume_attachment_controller.go
  example: >-
    rpc error: code = Internal desc = volume pvc-1 failed to attach to node node-1 with attachmentID csi-1a2b: waiting
    for volume to migrate to node node-1
  fix: >-
    A live migration has not finished. Check in Longhorn that the volume is healthy and not rebuilding, and that the
    instance-manager Pod runs on the new node.
- pattern:
  - differs from requested size
  - existing backing image .. is different from the parameters
  - cannot get format mounter that support filesystem
  - cannot clone volume with data engine
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager csi/controller_server.go
  example: 'rpc error: code = AlreadyExists desc = volume pvc-1 size 1073741824 differs from requested size 2147483648'
  fix: >-
    Compare the claim and StorageClass with the volume, backup or backing image that they start from: size, dataEngine
    and backingImage parameters must agree. fsType must be ext4 or xfs.
- pattern: failed required filesystem resize
  cause: ResizeFailed
  tier: loose
  source: longhorn/longhorn-manager csi/node_server.go
  example: 'rpc error: code = Internal desc = Mounted volume pvc-1 on node node-1 failed required filesystem resize'
- pattern:
  - conversion webhook for .. failed
  - failed calling webhook
  cause: ProviderUnreachable
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = unable to create volume: conversion webhook for longhorn.io/v1beta1, Kind=Volume
    failed: service "longhorn-conversion-webhook" not found
  fix: >-
    Check that Longhorn's webhook Services in longhorn-system exist and have endpoints, and that firewalls and
    NetworkPolicies let the API server reach their ports on the longhorn-manager Pods.
- pattern: Invalid empty Setting
  cause: DriverMisconfigured
  source: longhorn/longhorn-manager webhook/resources/volume/validator.go
  example: 'rpc error: code = Internal desc = unable to create volume pvc-1: BUG: Invalid empty Setting.EngineImage'
  fix: >-
    Check the named setting among the settings.longhorn.io objects, and longhorn-manager's log for why it was not filled
    in at start.
- pattern: backup target .. is not available
  code: grpc Aborted
  cause: DriverMisconfigured
  source: longhorn/longhorn-manager csi/controller_server.go
  example: 'rpc error: code = Aborted desc = backup target default is not available'
  fix: >-
    Check the backup target's URL, credentials and status in Longhorn. For a snapshot that stays in the cluster, set
    type to snap in the VolumeSnapshotClass.
- pattern: invalid CSI snapshot type
  cause: InvalidVolumeConfig
  source: longhorn/longhorn-manager csi/controller_server.go
  example: 'rpc error: code = InvalidArgument desc = invalid CSI snapshot type: full. Must be snap, bak or bi'
  fix: Set type in the VolumeSnapshotClass to snap, bak or bi.
- pattern: failed to take snapshot because the volume engine * is not running
  cause: DiskNotReady
  source: longhorn/longhorn-manager controller/snapshot_controller.go
  example: >-
    rpc error: code = Internal desc = waitForSnapshotToBeReady: timeout while waiting for snapshot s-1 to be ready:
    failed to take snapshot because the volume engine pvc-1-e-0 is not running. Waiting for the volume to be attached
  fix: Longhorn attaches a volume to take its snapshot. See in its UI why this one does not attach.
