signs:
- mount.nfs|mount.nfs4|umount.nfs|umount.nfs4|rpc.statd
- t nfs|nfs4
- output mount.nfs|mount.nfs4
- access denied by server
- reason given by server
- pass remote address
fixes:
  ShareUnreachable:
    fix: >-
      From the node, check that the server answers on TCP 2049; NFSv3 also needs port 111 and mountd's port. Open them
      to the nodes' addresses in every firewall or security group between, and check that the NFS service runs.
  ShareAccessDenied:
    fix: >-
      Add every node's address, not the Pods', to the server's export list and reload it with exportfs -ra. Check that
      the path is exported as the PV spells it. Behind NAT, or with noresvport, the export needs the insecure option.
  DiskNotFound:
    fix: >-
      Check that the PV's path exists on the server and is exported; showmount -e lists the exports. Under NFSv4 the
      path is relative to the export with fsid=0. A directory that a provisioner made may have been removed.
  MountHelperMissing:
    fix: Install nfs-common (Debian, Ubuntu) or nfs-utils (Red Hat, SUSE) on every node, and in the node image.
entries:
- pattern:
  - access denied by server
  - reason given by server <denied>
  - mount.nfs|mount.nfs4 permission denied
  unless: rpc.statd is not running
  cause: ShareAccessDenied
  source: linux-nfs/nfs-utils utils/mount/error.c; mirror/busybox util-linux/mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: access denied by server while
    mounting 192.0.2.1:/data
- pattern:
  - reason given by server no such file or directory
  - mount.nfs|mount.nfs4 no such file or directory for
  - output mount.nfs|mount.nfs4 no such file or directory
  cause: DiskNotFound
  source: linux-nfs/nfs-utils utils/mount/error.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: mounting 192.0.2.1:/data failed,
    reason given by server: No such file or directory
- pattern:
  - mount.nfs|mount.nfs4 <no-route>|timed_out|broken_pipe
  - mount to NFS server .. failed .. <no-route>|<timeout>
  - mount.nfs|mount.nfs4 operation now in progress
  cause: ShareUnreachable
  source: linux-nfs/nfs-utils utils/mount/error.c
  example:
  - 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: Connection timed out'
  - 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs4: Connection refused'
- pattern:
  - failed to resolve server
  - mount.nfs|mount.nfs4 DNS resolution failed
  - mount.nfs|mount.nfs4 address family for hostname
  - mount bad address
  cause: ShareUnreachable
  source: linux-nfs/nfs-utils utils/mount/stropts.c, utils/mount/network.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: Failed to resolve server
    nfs.example: Name or service not known
  fix: >-
    Check that the server's name resolves on the node. A node seldom resolves Service names such as *.svc.cluster.local,
    so use the ClusterIP, or a CSI driver whose node plugin has dnsPolicy: ClusterFirstWithHostNet.
- pattern:
  - portmap query failed
  - RPC program not registered
  - mount to NFS server * failed
  - server * not responding
  cause: ShareUnreachable
  tier: general
  source: linux-nfs/nfs-utils utils/mount/network.c, utils/mount/error.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: portmap query failed: RPC: Program
    not registered
  fix: >-
    Check with rpcinfo -p that the server offers nfs and mountd, and that port 111 and mountd's port are open. With
    nfsvers=4.1 in mountOptions only port 2049 is needed.
- pattern:
  - mount.nfs|mount.nfs4 mount system call failed
  - mount.nfs|mount.nfs4 resource temporarily unavailable
  cause: ShareUnreachable
  tier: general
  confidence: Possible
  source: linux-nfs/nfs-utils utils/mount/error.c
  example: 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: mount system call failed'
  fix: >-
    Read dmesg on the node for the reason. Check that the server answers on TCP 2049 from the node, and try a fixed
    nfsvers in mountOptions.
- pattern:
  - mount.nfs|mount.nfs4 protocol not supported
  - requested NFS version or transport protocol is not supported
  - mount.nfs|mount.nfs4 protocol family not supported
  unless: rpc.statd is not running
  cause: InvalidVolumeConfig
  source: linux-nfs/nfs-utils utils/mount/error.c
  example:
  - 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: Protocol not supported'
  - >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: requested NFS version or transport
    protocol is not supported
  fix: >-
    Set nfsvers in the PV's mountOptions to a version that both the server and the node's kernel have, such as
    nfsvers=4.1 or nfsvers=3, or enable that version on the server. rpcinfo -p shows what it offers, and whether its NFS
    service runs.
- pattern:
  - an incorrect mount option was specified
  - mount.nfs|mount.nfs4 parsing error on
  - multiple version options not permitted
  - unknown nfs mount option|parameter
  - unsupported nfs4 mount option
  - mount.nfs|mount.nfs4 invalid argument
  - bad nfs mount parameter|option
  unless: rpc.statd is not running
  cause: InvalidVolumeConfig
  source: >-
    linux-nfs/nfs-utils utils/mount/error.c, utils/mount/network.c, utils/mount/stropts.c; mirror/busybox
    util-linux/mount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: an incorrect mount option was
    specified
  fix: >-
    Correct mountOptions in the PV, and in the StorageClass for new volumes; dmesg names the refused option. NFS takes
    no uid, gid or dir_mode, sec=krb5 needs rpc.gssd running, and nconnect needs Linux 5.3.
- pattern:
  - remote share not in
  - NFS URLs are not supported
  - closing bracket missing from server address
  cause: InvalidVolumeConfig
  source: linux-nfs/nfs-utils utils/mount/parse_dev.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: remote share not in 'host:dir'
    format
  fix: Give the PV a server that is only a host name or address, and a path that starts with a slash.
- pattern:
  - mount.nfs|mount.nfs4 mount spec .. is not a directory
  - reason given by server not a directory
  - mount.nfs|mount.nfs4 not a directory
  cause: InvalidVolumeConfig
  tier: general
  confidence: Possible
  source: linux-nfs/nfs-utils utils/mount/error.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: mount spec 192.0.2.1:/data/a.conf
    or point /var/lib/kubelet/pods/1/mount is not a directory
  fix: Check that the PV's path is a directory on the server. To mount one file, mount its directory and use subPath.
- pattern:
  - rpc.statd is not running
  - to keep locks local or start statd
  cause: MountHelperMissing
  source: linux-nfs/nfs-utils utils/mount/stropts.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: rpc.statd is not running but is
    required for remote locking. mount.nfs: Either use '-o nolock' to keep locks local, or start statd. mount.nfs: an
    incorrect mount option was specified
  fix: >-
    NFSv3 locking needs rpcbind and rpc-statd: enable both on the node. Or add nfsvers=4.1 to mountOptions, or nolock if
    no two nodes lock the same files.
- pattern: [mount.nfs|mount.nfs4 no such device, t nfs|nfs4 .. failed no such device]
  cause: MountHelperMissing
  source: linux-nfs/nfs-utils utils/mount/error.c
  example: 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: No such device'
  fix: Check that modprobe nfs works on the node. After a kernel upgrade, it may need a reboot to find its modules.
  risk: Downtime
- pattern: mount program .. pass remote address
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/1/mount:
    fsconfig system call failed: NFS: mount program didn't pass remote address.
  fix: >-
    The kernel was called without mount.nfs. Install nfs-common (Debian, Ubuntu) or nfs-utils (Red Hat, SUSE) on every
    node.
- pattern: mount.nfs|mount.nfs4 stale file|NFS_file handle
  cause: StaleMount
  source: linux-nfs/nfs-utils utils/mount/error.c
  example: 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: Stale file handle'
  fix: >-
    Check whether the export was recreated or moved while the node had it mounted. Once it is back, stop the Pods on
    this node that use it, so that it is mounted afresh.
  risk: Downtime
- pattern: mount.nfs|mount.nfs4 operation not permitted
  unless: rpc.statd is not running
  cause: ShareAccessDenied
  confidence: Possible
  source: linux-nfs/nfs-utils utils/mount/error.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: Operation not permitted
  fix: >-
    Check that the export admits the node's address and NFS version. Behind NAT, as with kind or minikube, it must also
    accept ports above 1023 (the insecure option). A node that is an unprivileged container may not mount NFS at all.
- pattern: failed to apply fstab options
  cause: DriverMisconfigured
  confidence: Possible
  source: linux-nfs/nfs-utils utils/mount/mount_libmount.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: failed to apply fstab options
  fix: >-
    This usually means that mount.nfs is not run as root. Check the user of the container that mounts, and the owner and
    setuid bit of mount.nfs.
- pattern: failed to find tcp|udp protocol
  cause: MountHelperMissing
  source: linux-nfs/nfs-utils utils/mount/network.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount.nfs: Failed to find 'tcp' protocol
  fix: >-
    Check that /etc/protocols and /etc/netconfig exist where the mount runs. On Debian they come with netbase and
    libtirpc-common.
- pattern: t nfs|nfs4 .. mount mounting .. failed invalid_argument|not_supported|protocol_not_supported
  cause: MountHelperMissing
  tier: general
  confidence: Possible
  source: mirror/busybox util-linux/mount.c
  example: >-
    rpc error: code = Internal desc = Mounting arguments: -t nfs 192.0.2.1:/data /var/lib/kubelet/pods/1/mount Output:
    mount: mounting 192.0.2.1:/data on /var/lib/kubelet/pods/1/mount failed: Invalid argument
  fix: >-
    This is BusyBox's mount, which knows few NFS options. Install nfs-utils where the mount runs, or try nfsvers=4.1 in
    mountOptions.
