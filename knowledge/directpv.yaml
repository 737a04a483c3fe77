product: DirectPV
drivers: [directpv-min-io, direct-csi-min-io, direct.csi.min.io]
signs: [directpv, FSUUID]
fixes:
  DriverNotOnNode:
    fix: >-
      Check the node-server Pod on this node. Install DirectPV with the tolerations and node selector that it needs, and
      with KUBELET_DIR_PATH set if the kubelet's directory is unusual.
entries:
- pattern: no drive found
  cause: CapacityExhausted
  source: minio/directpv pkg/csi/controller/utils.go
  example:
  - >-
    rpc error: code = ResourceExhausted desc = no drive found for requested topology; requested node(s): node-1;
    requested size: 10737418240 bytes
  - 'rpc error: code = OutOfRange desc = no drive found for requested size 10737418240'
  fix: >-
    Check kubectl directpv list drives: one Ready, uncordoned drive on the Pod's node must hold the whole claim and
    match the StorageClass's labels. Add a drive, ask for less, or run the Pod on a node that has one.
- pattern: unable to find device by FSUUID
  cause: DeviceNotFound
  source: minio/directpv pkg/csi/node/server.go
  example: 'rpc error: code = Internal desc = unable to find device by FSUUID 1a2b-3c; no such file or directory'
  fix: >-
    Check that the drive is still in the node. If it is, udev has missed it: run udevadm control --reload-rules and
    udevadm trigger there.
- pattern: unsupported access mode
  cause: InvalidVolumeConfig
  source: minio/directpv pkg/csi/controller/server.go
  example: 'rpc error: code = InvalidArgument desc = unsupported access mode MULTI_NODE_MULTI_WRITER for volume pvc-1'
  fix: A DirectPV volume is on one drive. Ask for ReadWriteOnce.
- pattern:
  - unsupported filesystem type
  - unknown access-tier
  - invalid volume claim ID
  cause: InvalidVolumeConfig
  source: minio/directpv pkg/csi/controller/server.go
  example: 'rpc error: code = InvalidArgument desc = unsupported filesystem type ext4 for volume pvc-1'
  fix: 'Correct the StorageClass''s parameters: the filesystem type must be xfs, and an access tier Hot, Warm or Cold.'
- pattern:
  - is not mounted restart this node server
  - stagingPath * is not mounted
  - is not yet staged but requested
  cause: StaleMount
  confidence: Possible
  source: minio/directpv pkg/csi/node/publish_unpublish.go
  example: >-
    rpc error: code = Internal desc = unable to publish volume; stagingPath
    /var/lib/kubelet/plugins/kubernetes.io/csi/pv/pvc-1/globalmount is not mounted
  fix: >-
    Check the drive's status with kubectl directpv list drives. If the drive is present but not mounted, restart the
    node-server Pod on this node so that it mounts its drives again.
  risk: Downtime
- pattern: unable to set quota .. function not implemented
  cause: DriverMisconfigured
  confidence: Possible
  source: minio/directpv pkg/csi/node/stage_unstage.go
  example: 'rpc error: code = Internal desc = unable to set quota on volume data path; function not implemented'
  fix: Check that the node's kernel has XFS quota support, and that the drive is mounted with prjquota.
