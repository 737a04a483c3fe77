product: SMB CSI driver
drivers: [smb.csi.k8s.io]
signs: [failed to mount smb server]
fixes:
  ShareAccessDenied:
    fix: >-
      Check username, password and domain in the Secret that the PV's nodeStageSecretRef names (no trailing newline),
      and the account's rights on the share. Provisioning uses the StorageClass's provisioner-secret parameters.
  ShareUnreachable:
    fix: >-
      Check that the server in source resolves from the node and from the csi-smb-node Pod, and that TCP 445 is open to
      it.
  DiskNotFound:
    fix: >-
      Check the share's name and any directory after it in source and subDir. The driver creates a directory only if the
      StorageClass has provisioner-secret parameters.
  DriverNotOnNode:
    fix: >-
      Check the csi-smb-node Pod on this node (csi-smb-node-win on Windows, which needs csi-proxy or HostProcess mode),
      and that the chart's linux.kubelet matches the distribution's directory.
entries:
- pattern:
  - source field is missing
  - is a required parameter
  - invalid parameter * in storage class
  - invalid value * for OnDelete
  - contains directory traversal sequence
  cause: InvalidVolumeConfig
  source: kubernetes-csi/csi-driver-smb pkg/smb/nodeserver.go, controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = source field is missing, current context: map[]'
  fix: >-
    The StorageClass's parameters or the PV's volumeAttributes need source, as //server/share, and may have subDir and
    onDelete. CIFS options belong in mountOptions.
- pattern:
  - block volume capability not supported
  - copy volume from volumeSnapshot is not supported
  cause: InvalidVolumeConfig
  source: kubernetes-csi/csi-driver-smb pkg/smb/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = block volume capability not supported'
  fix: This driver has no raw devices or snapshots. Use volumeMode Filesystem, with no snapshot as dataSource.
- pattern: failed to make subdirectory .. <denied>
  cause: ShareAccessDenied
  source: kubernetes-csi/csi-driver-smb pkg/smb/controllerserver.go
  example: 'rpc error: code = Internal desc = failed to make subdirectory: mkdir /tmp/pvc-1/pvc-1: permission denied'
  fix: Give the account in the provisioner's Secret write access to the share and to the directory behind it.
- pattern:
  - Can't find credUid in mount flags
  - Directory for kerberos caches must exist
  cause: DriverMisconfigured
  source: kubernetes-csi/csi-driver-smb pkg/smb/nodeserver.go
  example: >-
    rpc error: code = Internal desc = Error writing kerberos cache: Directory for kerberos caches must exist, it will
    not be created: /var/lib/kubelet/kerberos/
  fix: >-
    Kerberos mounts need sec=krb5 and cruid in mountOptions, a krb5cc key for that UID in the Secret, and the cache
    directory (by default /var/lib/kubelet/kerberos) on each node.
- pattern: A specified logon session does not exist
  cause: ShareAccessDenied
  source: kubernetes-csi/csi-driver-smb known-issues.md
  example: >-
    rpc error: code = Internal desc = volume(pvc-1) mount "//files.example.com/data" failed with NewSmbGlobalMapping
    failed. output: "New-SmbGlobalMapping : A specified logon session does not exist. It may already have been
    terminated."
  fix: >-
    Windows needs a domain with the user name. Put one in the Secret, before a backslash in username; any name will do
    if the server has none.
- pattern: Multiple connections to a server or shared resource
  cause: ShareAccessDenied
  confidence: Possible
  source: kubernetes-csi/csi-driver-smb known-issues.md
  example: >-
    rpc error: code = Internal desc = volume(pvc-1) mount "//files.example.com/data" failed with NewSmbGlobalMapping
    failed. output: "New-SmbGlobalMapping : Multiple connections to a server or shared resource by the same user, using
    more than one user name, are not allowed."
  fix: >-
    Get-SmbGlobalMapping on the node shows the mapping that conflicts. Use one account and the share's root as source
    for each server, and pick directories with subPath.
- pattern: The network path was not found
  cause: ShareUnreachable
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(pvc-1) mount "//files.example.com/data" failed with NewSmbGlobalMapping
    failed. output: "New-SmbGlobalMapping : The network path was not found."
- pattern: The network name cannot be found
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(pvc-1) mount "//files.example.com/data" failed with NewSmbGlobalMapping
    failed. output: "New-SmbGlobalMapping : The network name cannot be found."
- pattern: [network password is not correct, user name or password is incorrect, New-SmbGlobalMapping Access is denied]
  cause: ShareAccessDenied
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(pvc-1) mount "//files.example.com/data" failed with NewSmbGlobalMapping
    failed. output: "New-SmbGlobalMapping : The specified network password is not correct."
- pattern: mount * on * timeout after
  cause: ShareUnreachable
  confidence: Possible
  source: kubernetes-csi/csi-driver-smb pkg/smb/nodeserver.go
  example: >-
    rpc error: code = Internal desc = volume(pvc-1) mount "//files.example.com/data" on "/mnt/a" timeout after 110s
- pattern: stat|lstat @kubelet-dir host is down
  cause: StaleMount
  source: from memory of reports, not checked against source
  example: 'stat /var/lib/kubelet/plugins/kubernetes.io/csi/pv/pvc-1/globalmount: host is down'
  fix: >-
    If the server answers on TCP 445 and the password is unchanged, stop every Pod on the node that uses the volume so
    that it is mounted anew.
  risk: Downtime
- pattern: empty mountOptions .. is not allowed
  cause: InvalidVolumeConfig
  source: kubernetes-csi/csi-driver-smb pkg/mounter/safe_mounter_windows.go
  example: >-
    rpc error: code = Internal desc = volume(v) mount failed with empty mountOptions(len: 0) or
    sensitiveMountOptions(len: 0) is not allowed
  fix: On Windows the mount needs a user name and password. Name a Secret with both in the PV's nodeStageSecretRef.
