drivers: [nfs, efs, smb, cifs, file, azure-file, filestore, cephfs, glusterfs, lustre, azurelustre, fsx, fss, manila,
  nas, nasplugin]
signs:
- t nfs|nfs4|cifs|smb3|efs|aznfs|ceph|glusterfs|lustre
- mount.nfs|mount.nfs4|mount.cifs|mount.efs|mount.aznfs|mount.ceph|mount.glusterfs|mount.lustre
entries:
- pattern:
  - mounting arguments .. output .. <no-route>
  - mounting * on * failed <no-route>
  - mounting * * on * failed <no-route>
  - system call failed <no-route>|operation_now_in_progress
  - mount failed .. output .. <no-route>
  - mount.nfs|mount.nfs4|mount.cifs|mount.efs|mount.aznfs|mount.ceph|mount.glusterfs .. <no-route>
  unless:
  - dial unix
  - get|post|put|patch|delete @url
  - transient scope unit
  - stat|lstat|statfs @kubelet-dir
  - connect to bus
  cause: ShareUnreachable
  tier: general
  source: >-
    util-linux/util-linux libmount/src/context_mount.c; mirror/busybox util-linux/mount.c; kubernetes/mount-utils
    mount_linux.go
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 255 Mounting arguments: -t nfs 192.0.2.1:/data
    /var/lib/kubelet/pods/1/mount Output: mount: mounting 192.0.2.1:/data on /var/lib/kubelet/pods/1/mount failed:
    Connection refused
- pattern: <no-route>
  unless:
  - dial unix
  - '@url'
  - '@socket'
  - '@kube-api'
  - transient scope unit
  - stat|lstat|statfs|open|mkdir @kubelet-dir
  - error reading from server
  - transport error while dialing
  - '443'
  - connect to bus
  stages: [Mount]
  cause: ShareUnreachable
  tier: general
  confidence: Possible
  source: util-linux/util-linux libmount/src/context_mount.c
  example: 'rpc error: code = Internal desc = could not mount 192.0.2.1:/data: no route to host'
- pattern: mount error 101|110|111|112|113|115
  stages: [Mount]
  cause: ShareUnreachable
  tier: general
  source: piastry/cifs-utils mount.cifs.c
  example: 'rpc error: code = Internal desc = mount error(113): No route to host'
- pattern:
  - mount error 1|13
  - stderr permission_denied|operation_not_permitted
  unless:
  - chown|lchown|chmod|applyFSGroup|mkdir
  - modprobe
  stages: [Mount]
  cause: ShareAccessDenied
  tier: general
  source: piastry/cifs-utils mount.cifs.c
  example: 'rpc error: code = Internal desc = mount error(13): Permission denied'
- pattern:
  - mount failed signal killed|terminated
  - mount attempt .. <timeout>
  - mount .. failed with <timeout>
  - mount ~ <timeout> after
  - <timeout> waiting for ~ mount
  - mount volume .. <timeout> after
  - mounting arguments .. output .. <timeout>
  unless:
  - dial unix
  - '@url'
  - transient scope unit
  - unmounted volumes
  - timeout set for
  cause: ShareUnreachable
  tier: loose
  source: kubernetes/mount-utils mount_linux.go
  example: >-
    rpc error: code = Internal desc = mount failed: signal: killed Mounting command: mount Mounting arguments: -t nfs
    192.0.2.1:/data /var/lib/kubelet/pods/1/mount Output:
- pattern:
  - mounting arguments .. output .. <denied>
  - mounting * on * failed <denied>
  - mounting * * on * failed <denied>
  - mount failed .. output .. <denied>
  - system call failed <denied>
  unless:
  - chown|lchown|chmod|applyFSGroup|mkdir
  - are you root
  - '@url'
  - dial unix
  - not authorized to perform
  - AccessDeniedException
  cause: ShareAccessDenied
  tier: general
  source: >-
    util-linux/util-linux libmount/src/context_mount.c; mirror/busybox util-linux/mount.c; kubernetes/mount-utils
    mount_linux.go
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 255 Mounting arguments: -t nfs 192.0.2.1:/data
    /var/lib/kubelet/pods/1/mount Output: mount: mounting 192.0.2.1:/data on /var/lib/kubelet/pods/1/mount failed:
    Permission denied
- pattern: t cifs .. cannot mount .. read-only
  cause: ShareAccessDenied
  tier: general
  confidence: Possible
  source: util-linux/util-linux libmount/src/context_mount.c, and sys-utils/mount.c at v2.23
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Mounting arguments: -t cifs //smb.example/data
    /var/lib/kubelet/pods/1/mount Output: mount: /var/lib/kubelet/pods/1/mount: cannot mount //smb.example/data
    read-only.
  fix: >-
    A refusal by the server can read like this when mount.cifs is absent. Check that the node has cifs-utils, and the
    credentials in the Secret.
- pattern:
  - t nfs|nfs4|cifs .. mounting .. on * failed no such file or directory
  - mount.ceph|ceph-fuse .. no such file or directory
  - mount error 2 no such file or directory
  unless:
  - '@config'
  - modprobe
  - keyring
  cause: DiskNotFound
  tier: general
  source: mirror/busybox util-linux/mount.c; piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 255 Mounting arguments: -t nfs 192.0.2.1:/data
    /var/lib/kubelet/pods/1/mount Output: mount: mounting 192.0.2.1:/data on /var/lib/kubelet/pods/1/mount failed: No
    such file or directory
- pattern:
  - wrong fs type bad option bad superblock
  - bad superblock
  - missing codepage or helper program
  unless: superblock on @device
  cause: MountHelperMissing
  tier: general
  source: util-linux/util-linux libmount/src/context_mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Mounting arguments: -t nfs 192.0.2.1:/data
    /var/lib/kubelet/pods/1/mount Output: mount: wrong fs type, bad option, bad superblock on 192.0.2.1:/data, missing
    codepage or helper program
  fix: >-
    Install the client for the type after -t on every node: nfs-common or nfs-utils, cifs-utils, ceph-common, or the
    GlusterFS or Lustre client. If it is there, dmesg names the mount option that was refused.
