signs:
- mount.lustre
- t lustre
- is the MGS running
- are the lustre modules loaded
fixes:
  ShareUnreachable:
    fix: >-
      Check that the filesystem is up, and that firewalls allow TCP 988 and 1018-1023 both ways between the nodes and
      its servers. A client version that does not suit the server's fails the same way; dmesg on the node tells which.
entries:
- pattern:
  - are the lustre modules loaded
  - mount.lustre .. failed no such device
  - unknown filesystem type lustre
  cause: MountHelperMissing
  source: lustre/lustre-release lustre/utils/mount_lustre.c
  example: >-
    rpc error: code = Internal desc = mount.lustre: mount 192.0.2.1@tcp:/lfs at /var/lib/kubelet/pods/1/mount failed: No
    such device Are the lustre modules loaded?
  fix: >-
    Install the Lustre client modules built for the node's exact kernel (uname -r), or use a node image that has them,
    and check that modprobe lustre works. A kernel upgrade needs new modules.
- pattern:
  - is the MGS running
  - mount.lustre .. failed <no-route>|input/output_error|cannot_send_after
  cause: ShareUnreachable
  source: lustre/lustre-release lustre/utils/mount_lustre.c
  example: >-
    rpc error: code = Internal desc = mount.lustre: mount 192.0.2.1@tcp:/lfs at /var/lib/kubelet/pods/1/mount failed:
    Input/output error Is the MGS running?
- pattern:
  - is the MGS specification correct
  - is the filesystem name correct
  - mount.lustre .. failed no such file or directory
  cause: DiskNotFound
  source: lustre/lustre-release lustre/utils/mount_lustre.c
  example: >-
    rpc error: code = Internal desc = mount.lustre: mount 192.0.2.1@tcp:/lfs at /var/lib/kubelet/pods/1/mount failed: No
    such file or directory Is the MGS specification correct? Is the filesystem name correct?
  fix: >-
    Check the PV's server address and the filesystem name after it. On a managed service that is the mount name, not the
    resource's name or ID. A subdirectory must already exist.
- pattern:
  - are the mount options correct
  - mount.lustre .. failed invalid argument
  - mount.lustre can't parse options
  cause: InvalidVolumeConfig
  confidence: Possible
  source: lustre/lustre-release lustre/utils/mount_lustre.c
  example: >-
    rpc error: code = Internal desc = mount.lustre: mount 192.0.2.1@tcp:/lfs at /var/lib/kubelet/pods/1/mount failed:
    Invalid argument This may have multiple causes. Are the mount options correct?
  fix: >-
    Check the filesystem's mount name and the PV's mountOptions, and that the node's Lustre client version suits the
    server's. dmesg on the node says which.
- pattern: mount.lustre .. failed permission_denied|operation_not_permitted
  cause: ShareAccessDenied
  source: lustre/lustre-release lustre/utils/mount_lustre.c
  example: >-
    rpc error: code = Internal desc = mount.lustre: mount 192.0.2.1@tcp:/lfs at /var/lib/kubelet/pods/1/mount failed:
    Permission denied
  fix: Check that the server's nodemap or access rules admit this node's address, and any shared key that it demands.
- pattern: can't parse NID
  cause: InvalidVolumeConfig
  confidence: Possible
  source: lustre/lustre-release lustre/utils/mount_utils.c
  example: >-
    rpc error: code = Internal desc = mount.lustre: Can't parse NID 'lfs.example@tcp:/lfs'
  fix: Check the server's address in the PV. If it is a name, check that it resolves on the node.
