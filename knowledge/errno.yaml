# The system's error texts that mean one thing from any program. The rest need a tool's file to say what failed.
entries:
- pattern:
  - stale NFS|file handle|file
  - transport endpoint is not connected
  - mkdir @kubelet-dir file exists
  - stat|lstat|statfs|open|readdirent @kubelet-dir input/output_error|host_is_down
  - socket not connected
  - stat|lstat @kubelet-dir software caused connection abort
  - transport endpoint shutdown
  cause: StaleMount
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'stat /var/lib/kubelet/pods/1/mount: transport endpoint is not connected'
# Nothing is being mounted: the path is a mount that has died.
- pattern: stat|lstat|statfs @kubelet-dir host_is_down|input/output_error
  cause: StaleMount
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'stat /var/lib/kubelet/plugins/a/globalmount: host is down'
- pattern: [no space left on device, disk quota exceeded, not enough space on the disk]
  stages: [Mount]
  cause: FilesystemFull
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'write /var/lib/kubelet/pods/1/a: no space left on device'
- pattern: [no space left on device, ENOSPC]
  stages: [Claim, Attach]
  cause: CapacityExhausted
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'mkdir /export/pvc-1: no space left on device'
- pattern: [read-only file system, EROFS]
  cause: FilesystemReadOnly
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'chmod /var/lib/kubelet/pods/1/mount: read-only file system'
- pattern: [structure needs cleaning, system call failed bad message, lstat|readdirent|open .. bad message]
  stages: [Mount]
  cause: FilesystemCorrupt
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'lstat /var/lib/kubelet/pods/1/mount/a: structure needs cleaning'
- pattern: [device or resource busy, EBUSY]
  stages: [Mount]
  cause: DeviceBusy
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'open /dev/sdb: device or resource busy'
- pattern: directory not empty
  stages: [Release]
  cause: UnmountStuck
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'remove /var/lib/kubelet/pods/1/mount: directory not empty'
  fix: >-
    Usually something wrote into the mount point while nothing was mounted. On the node, check with findmnt that it is
    no mount, then move those files elsewhere; the kubelet then finishes.
- pattern: ['@device ~ <no-file>', no such device or address, no medium found]
  stages: [Mount]
  cause: DeviceNotFound
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'stat /dev/disk/by-id/scsi-1: no such file or directory'
- pattern:
  - executable not found
  - glibc .. not found required by
  - executable file not found
  - command not found
  - <helper>|<mkfs> not_found|not_installed
  - exec|env|chroot|nsenter|sh|execute .. <helper>|<mkfs> no such file
  - <cannot> execute|exec ~ <helper>|<mkfs>
  - <cannot> find|locate ~ <helper>|<mkfs> binary|command|executable|in_path
  - error while loading shared libraries
  - needed shared library
  - '@module .. <no-file>'
  - no such file .. @module
  - fork/exec .. no such file
  cause: MountHelperMissing
  tier: general
  source: golang/go src/os/exec; not checked against its source
  example: 'exec: "mkfs.xfs": executable file not found in $PATH'
- code: exit 127
  stages: [Mount]
  cause: MountHelperMissing
  tier: general
  source: POSIX's shell command language
  example: 'attach script failed: exit status 127'
- pattern: [open|stat|read @config <no-file>, fork/exec .. exec format error]
  cause: DriverMisconfigured
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'open /etc/kubernetes/cloud.conf: no such file or directory'
- pattern: [chown|lchown|chmod|chgrp .. <denied>|not_supported|invalid_argument, setxattr]
  cause: OwnershipNotApplied
  tier: general
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'chown /var/lib/kubelet/pods/1/mount: operation not permitted'
- pattern: '@template .. <no-file>|invalid'
  cause: DriverMisconfigured
  tier: loose
  source: common wording
  example: 'stat {{ .kubeletDir }}/plugins/a: no such file or directory'
  fix: A template in a setting was never filled in. Put the real value there.
- pattern:
  - mkdir|lstat @kubelet-dir <no-file>
  - mkdir @kubelet-dir read-only file system
  - staging ~ path ~ <absent>
  - does not appear staged
  - not pre-created
  stages: [Mount]
  cause: DriverMisconfigured
  tier: loose
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'mkdir /var/lib/k0s/kubelet/pods/1/mount: no such file or directory'
  fix: >-
    Check that the driver's chart names this node's kubelet directory: /var/lib/k0s/kubelet on k0s,
    /var/snap/microk8s/common/var/lib/kubelet on MicroK8s, else the kubelet's --root-dir.
- pattern: special device @kubelet-dir does not exist
  stages: [Mount]
  cause: DeviceNotFound
  tier: general
  confidence: Possible
  source: util-linux/util-linux libmount/src/context_mount.c
  example: 'mount: special device /var/lib/kubelet/plugins/a/globalmount does not exist'
  fix: >-
    The volume was never mounted at the node's own path for it. See whether its device is there, and whether the
    driver's chart names this node's kubelet directory.
- pattern: '@device .. input/output error'
  stages: [Mount]
  cause: DiskNotReady
  tier: loose
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'read /dev/sdb: input/output error'
- pattern: mkdir .. permission denied
  stages: [Claim]
  cause: ShareAccessDenied
  tier: loose
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'unable to create directory to provision new pv: mkdir /volumes/a: permission denied'
- pattern: [permission denied, access ~ denied, operation not permitted, forbidden]
  stages: [Claim, Attach, Release]
  cause: ProviderUnauthorized
  tier: loose
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'create failed: permission denied'
- pattern: no such device
  stages: [Mount]
  cause: DeviceNotFound
  tier: fallback
  source: golang/sys unix/zerrors_linux_amd64.go
  example: 'map failed: no such device'
