product: Synology CSI
drivers: [csi.san.synology.com]
signs:
- csi.san.synology.com
- DSM api error
- login to DSM
- failed to get DSM
- find any host available to create volume
- failed to login with target iqn
fixes:
  ProviderUnreachable:
    fix: >-
      Check host, port and https in client-info.yml (DSM listens on 5000, or 5001 for HTTPS), and that DSM's firewall
      and auto block let the nodes in.
  MountHelperMissing:
    fix: >-
      Install open-iscsi on the node and start iscsid; NFS and SMB volumes need nfs-common or cifs-utils. On Talos add
      the iscsi-tools extension and point the driver at its iscsiadm.
  DeviceNotFound:
    fix: >-
      Check that the node reaches the NAS on port 3260, and that the target is enabled in SAN Manager and not held by
      another node's session.
  ShareAccessDenied:
    fix: >-
      For SMB, check the user and password in the node-stage Secret. For NFS, check that the shared folder's NFS
      permissions cover the address that the node connects from.
entries:
- pattern: couldn't find any host available to create volume
  cause: Unknown
  source: SynologyOpenSource/synology-csi pkg/dsm/service/dsm.go
  example: 'rpc error: code = Internal desc = Couldn''t find any host available to create Volume'
  fix: >-
    The reason is only in the controller's csi-plugin log. Check that it logged in to DSM with an administrator account,
    that the class's dsm and location match client-info.yml and a real volume, and that the LUN limit is not reached.
- pattern:
  - volume * is not found
  - can't find volume
  cause: DiskNotFound
  confidence: Possible
  source: SynologyOpenSource/synology-csi pkg/driver/nodeserver.go, pkg/dsm/service/dsm.go
  example: 'rpc error: code = NotFound desc = Volume[1a2b-3c4d] is not found'
  fix: >-
    The driver also says this when it could not log in to DSM at start. If the LUN or share exists, read the node
    plugin's log, correct client-info.yml and restart the plugin.
  risk: Downtime
- pattern: failed to login|re-login to DSM
  cause: ProviderUnauthorized
  tier: loose
  source: SynologyOpenSource/synology-csi pkg/dsm/service/dsm.go, pkg/dsm/webapi/dsmwebapi.go
  example: 'rpc error: code = Internal desc = Failed to login to DSM: [192.0.2.5]. err: DSM Api error. Error code:400'
  fix: Check the user and password in client-info.yml. The account must be an administrator without two-factor sign-in.
- pattern:
  - requested dsm * does not exist
  - failed to get DSM
  cause: DriverMisconfigured
  confidence: Possible
  source: SynologyOpenSource/synology-csi pkg/dsm/service/dsm.go, pkg/driver/nodeserver.go
  example: 'rpc error: code = Internal desc = Requested dsm [192.0.2.5] does not exist'
  fix: >-
    Make the class's dsm parameter equal to a host in client-info.yml, and check in the plugin's log that it logged in
    there at start.
- pattern:
  - unable to find location
  - with ext4 fstype was not supported
  cause: InvalidVolumeConfig
  source: SynologyOpenSource/synology-csi pkg/dsm/service/dsm.go, pkg/dsm/service/share_volume.go
  example: 'rpc error: code = InvalidArgument desc = Unable to find location /volume2'
  fix: >-
    Set the class's location to a volume that exists on the NAS, such as /volume1. SMB and NFS volumes need a Btrfs one.
- pattern: number of LUN|target|share reach limit
  cause: QuotaExceeded
  source: SynologyOpenSource/synology-csi pkg/utils/error.go
  example: 'rpc error: code = Internal desc = Failed to create LUN, err: Number of LUN reach limit'
  fix: >-
    The NAS model allows only so many LUNs, targets and shares, and each claim takes one. Compare the count in DSM with
    the model's limit, and use another protocol or NAS for new claims.
- pattern: out of free space
  cause: CapacityExhausted
  source: SynologyOpenSource/synology-csi pkg/utils/error.go
  example: 'rpc error: code = Internal desc = Failed to create LUN, err: Out of free space'
  fix: Add room to the NAS volume, or use a class with another location.
- pattern: can't find device path
  cause: DeviceNotFound
  source: SynologyOpenSource/synology-csi pkg/driver/nodeserver.go
  example: >-
    rpc error: code = Internal desc = Can't find device path [/dev/disk/by-path/ip-192.0.2.5-lun-1]: Timed out while
    waiting for device
- pattern: failed to login with target iqn
  cause: DeviceNotFound
  tier: loose
  source: SynologyOpenSource/synology-csi pkg/driver/nodeserver.go
  example: >-
    rpc error: code = Internal desc = Failed to login with target iqn [iqn.2000-01.com.example:nas.pvc-1], err: (exit
    status 19)
- pattern: cannot find any available volume
  cause: CapacityExhausted
  confidence: Possible
  source: SynologyOpenSource/synology-csi pkg/dsm/service/dsm.go
  example: 'rpc error: code = Internal desc = Cannot find any available volume'
  fix: Check in Storage Manager that the NAS has a healthy volume with room for this claim.
- pattern: can't get volume mount path
  cause: DeviceNotFound
  source: SynologyOpenSource/synology-csi pkg/driver/nodeserver.go
  example: 'rpc error: code = Internal desc = Can''t get volume mount path'
- pattern: DSM api error error code 105|106|119
  cause: ProviderUnauthorized
  confidence: Possible
  source: SynologyOpenSource/synology-csi pkg/dsm/webapi/dsmwebapi.go
  example: 'rpc error: code = Internal desc = DSM Api error. Error code:105'
  fix: Check that the account in client-info.yml is an administrator and can still sign in to DSM.
- pattern: required bytes is smaller than
  cause: InvalidVolumeConfig
  source: SynologyOpenSource/synology-csi pkg/driver/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = Invalid input: required bytes is smaller than 1G'
  fix: Request at least 1Gi.
- pattern: missing secrets for node staging volume
  cause: InvalidVolumeConfig
  source: SynologyOpenSource/synology-csi pkg/driver/nodeserver.go
  example: 'rpc error: code = InvalidArgument desc = Missing secrets for node staging volume'
  fix: >-
    An SMB class needs csi.storage.k8s.io/node-stage-secret-name and -namespace, naming a Secret with username and
    password.
