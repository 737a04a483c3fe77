signs:
- multipath|multipathd|mpath|dm_multipath|dm-multipath
entries:
- pattern:
  - DM multipath kernel driver not loaded
  - multipathd ~ not running
  - ux_socket_connect
  - does not exist blacklisting all devices
  cause: MountHelperMissing
  tier: general
  source: opensvc/multipath-tools libmultipath/devmapper.c; kubernetes-csi/csi-lib-iscsi iscsi/iscsi.go
  example: 'rpc error: code = Internal desc = multipath: DM multipath kernel driver not loaded'
  fix: >-
    Install multipath-tools (device-mapper-multipath on Red Hat), load dm_multipath and enable multipathd. First
    blacklist in /etc/multipath.conf the disks of any driver that does not use it, such as Longhorn.
- pattern:
  - multipath device ~ <absent>
  - not mapped to exactly one multipath device
  - share a common multipath device
  - device is not of mpath type
  - multipath|mpath .. no active|usable paths
  cause: DeviceNotFound
  tier: general
  source: kubernetes-csi/csi-lib-iscsi iscsi/iscsi.go
  example: 'rpc error: code = Internal desc = multipath device not found'
  fix: >-
    Run multipath -ll on the node. Check that multipathd runs, that every path is logged in, and that neither the
    blacklist nor find_multipaths in /etc/multipath.conf keeps the disk out.
- pattern:
  - multipath is inconsistent
  - devices WWIDs differ
  cause: DeviceNotFound
  tier: general
  confidence: Possible
  source: kubernetes-csi/csi-lib-iscsi iscsi/iscsi.go
  example: >-
    rpc error: code = Internal desc = multipath is inconsistent: devices WWIDs differ: sdb (wwid:36001) != sdc
    (wwid:36002)
  fix: Compare the paths in multipath -ll. The node may still have devices of an earlier LUN with the same number.
- pattern:
  - map in use
  - map or partition in use
  stages: [Attach, Mount]
  cause: DeviceBusy
  tier: general
  source: opensvc/multipath-tools libmultipath/devmapper.c, libdmmp/libdmmp.c
  example: 'rpc error: code = Internal desc = multipath: mpatha: map in use'
  fix: >-
    Run lsblk on the node to see what sits on the map: a mount, a partition, or an LVM volume that the host activated.
- pattern:
  - map in use
  - map or partition in use
  stages: [Release]
  cause: UnmountStuck
  tier: general
  source: opensvc/multipath-tools libmultipath/devmapper.c, libdmmp/libdmmp.c
  example: 'rpc error: code = Internal desc = multipath: mpatha: map in use'
  fix: >-
    Run lsblk on the node to see what sits on the map: a mount, a partition, or an LVM volume that the host activated.
- pattern: could not resize multipath device
  cause: ResizeFailed
  tier: general
  source: kubernetes-csi/csi-lib-iscsi iscsi/multipath.go
  example: 'rpc error: code = Internal desc = could not resize multipath device: fail (exit status 1)'
  fix: Check with lsblk that every path has the new size, and with multipath -ll that none has failed.
