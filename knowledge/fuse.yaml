signs:
- fuse|fusermount|fusermount3|libfuse|mount.fuse|mount.fuse3
- mountpoint is not empty
entries:
- pattern:
  - fuse device * not found
  - try modprobe fuse
  - fuse failed to open @module no such
  cause: MountHelperMissing
  source: libfuse/libfuse lib/mount.c, also at fuse-2.9.7
  example: 'rpc error: code = Internal desc = fuse: device not found, try ''modprobe fuse'' first'
  fix: Run modprobe fuse on the node, and check that the container that mounts is privileged or is given /dev/fuse.
- pattern: fusermount|fusermount3 executable_file_not_found|command_not_found|not_found|no_such_file
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = exec: "fusermount": executable file not found in $PATH'
  fix: >-
    Install the fuse or fuse3 package where the mount runs, on the node or in the driver's image. fusermount comes with
    the first and fusermount3 with the second.
- pattern:
  - fuse|fusermount|fusermount3 failed to open @module <denied>|operation_not_permitted
  - fusermount|fusermount3 mount failed <denied>|operation_not_permitted
  cause: DriverMisconfigured
  confidence: Possible
  source: libfuse/libfuse lib/mount.c, util/fusermount.c
  example: 'rpc error: code = Internal desc = fuse: failed to open /dev/fuse: Operation not permitted'
  fix: >-
    Check that the driver's container that mounts is privileged, and that no AppArmor or SELinux policy denies it
    /dev/fuse or the mount.
- pattern: only allowed if user_allow_other is set
  cause: DriverMisconfigured
  source: libfuse/libfuse util/fusermount.c
  example: >-
    rpc error: code = Internal desc = fusermount3: option allow_other only allowed if 'user_allow_other' is set in
    /etc/fuse.conf
  fix: Add user_allow_other to /etc/fuse.conf where the mount runs, or take allow_other out of mountOptions.
- pattern: fuse|fusermount|fusermount3 unknown option
  cause: InvalidVolumeConfig
  source: libfuse/libfuse lib/fuse_lowlevel.c
  example: 'rpc error: code = Internal desc = fuse: unknown option(s): `-o nonempty'''
  fix: >-
    Take the option that the error names out of the PV's mountOptions. FUSE 3 dropped nonempty, big_writes and use_ino.
- pattern: mountpoint is not empty
  cause: DeviceBusy
  source: libfuse/libfuse lib/mount_util.c at fuse-2.9.7
  example: 'rpc error: code = Internal desc = fuse: mountpoint is not empty'
  fix: >-
    Check with findmnt whether an earlier mount is still there. If not, files were written into the bare directory while
    the mount was down; a new Pod gets a new directory.
- pattern:
  - bad mount point .. transport endpoint is not connected
  - failed to access mountpoint .. endpoint is not connected
  cause: StaleMount
  source: libfuse/libfuse lib/helper.c, lib/mount.c
  example: >-
    rpc error: code = Internal desc = fuse: bad mount point `/var/lib/kubelet/pods/1/mount': Transport endpoint is not
    connected
  fix: >-
    The FUSE process behind the old mount died, often with a restart or an OOM kill of the node plugin. Check its
    restarts and memory limit, then restart the Pods on this node that use the volume.
  risk: Downtime
- pattern: user has no write access to mountpoint
  cause: DriverMisconfigured
  confidence: Possible
  source: libfuse/libfuse util/fuser_conf.c
  example: >-
    rpc error: code = Internal desc = fusermount: user has no write access to mountpoint /var/lib/kubelet/pods/1/mount
  fix: >-
    The FUSE program does not run as root. Check the user that the driver runs it as, and the owner of the mount point.
