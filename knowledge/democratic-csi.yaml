product: democratic-csi
drivers: [democratic-csi]
signs:
- operation locked due to in progress operation
- unable to attach any|all iscsi|nvme devices
- received error creating iscsi|nfs|smb
- TrueNAS api is unavailable
- FreeNAS error|http|responded
- hit timeout waiting for device|namespace
- stdout .. stderr .. timeout false
- csh is an unsupported shell
- unable to detect TrueNAS version
- extent disk name cannot exceed
- all configured authentication methods failed
- datasetParentName
fixes:
  ProviderUnauthorized:
    fix: >-
      Check the apiKey or password under httpConnection, and the user and key under sshConnection, in the driver's
      config.
  ProviderUnreachable:
    fix: >-
      Check host, port and protocol under httpConnection and sshConnection in the driver's config, that the server's SSH
      service is on, and that the controller Pod can reach both.
  ShareAccessDenied:
    fix: >-
      For NFS, check that shareAllowedHosts and shareAllowedNetworks cover the nodes. For SMB, check the username and
      password in the node-stage Secret's mount_flags.
  ShareUnreachable:
    fix: >-
      Check shareHost in the driver's config, and that the server's NFS or SMB service is on and offers the version in
      the class's mountOptions.
  MountHelperMissing:
    fix: >-
      Install nfs-common, cifs-utils or open-iscsi on the node. On Talos add the iscsi-tools extension, and give the
      node plugin hostPID, ISCSIADM_HOST_STRATEGY=nsenter and ISCSIADM_HOST_PATH.
entries:
- pattern:
  - unable to attach any|all iscsi devices
  - hit timeout waiting for device node to appear
  - unable to find iscsi session
  cause: DeviceNotFound
  source: democratic-csi/democratic-csi src/driver/index.js
  example: 'rpc error: code = Unknown desc = unable to attach any iscsi devices'
  fix: >-
    Check that the server's iSCSI service is on, that the node reaches targetPortal, and that the portal and initiator
    group IDs in targetGroups exist on the server and admit this node.
- pattern:
  - unable to attach any nvme devices
  - hit timeout waiting for namespace device node
  - failed to find controller|namespace device
  cause: DeviceNotFound
  source: democratic-csi/democratic-csi src/driver/index.js
  example: 'rpc error: code = Unknown desc = unable to attach any nvme devices'
  fix: Check that the nvme-tcp module is loaded on the node and that it can reach the addresses under nvmeof.transports.
- pattern: failed to discover multipath device
  cause: DeviceNotFound
  source: democratic-csi/democratic-csi src/driver/index.js
  example: 'rpc error: code = Unknown desc = failed to discover multipath device'
  fix: With several portals the node needs multipathd running. Start it, or configure a single targetPortal.
- pattern: failed to find iscsid pid for nsenter
  cause: MountHelperMissing
  source: democratic-csi/democratic-csi docker/iscsiadm
  example: >-
    rpc error: code = Internal desc = {"code":1,"stdout":"","stderr":"failed to find iscsid pid for
    nsenter","timeout":false}
  fix: >-
    Check that iscsid runs on the node (the iscsi-tools extension on Talos) and that the chart sets node.hostPID to
    true.
- pattern: operation locked due to in progress operation
  cause: OperationTimedOut
  weight: Noise
  source: democratic-csi/democratic-csi bin/democratic-csi
  example: 'rpc error: code = Aborted desc = operation locked due to in progress operation(s): ["volume_id_pvc-1"]'
- pattern:
  - extent disk name cannot exceed
  - extent name cannot exceed
  cause: InvalidVolumeConfig
  source: democratic-csi/democratic-csi src/driver/freenas/ssh.js
  example: >-
    rpc error: code = FailedPrecondition desc = extent disk name cannot exceed 63 characters:
    zvol/tank/kubernetes/iscsi/volumes/pvc-1
  fix: >-
    Use a shorter datasetParentName, or iSCSI namePrefix and nameSuffix. If the driver already has volumes, do so in a
    second installation: it finds them by these names.
- pattern: received error creating iscsi|nfs|smb * code 422
  cause: InvalidVolumeConfig
  source: democratic-csi/democratic-csi src/driver/freenas/api.js
  example: >-
    rpc error: code = Unknown desc = received error creating iscsi target - code: 422 body:
    {"iscsi_target_create.groups.0.portal":[{"message":"1 Portal not found in database","errno":22}]}
  fix: >-
    TrueNAS rejected the field named in the body. Correct it in the driver's config (targetGroups take database IDs,
    which can differ from those in the UI), or update the driver if TrueNAS was upgraded.
- pattern: csh is an unsupported shell
  cause: DriverMisconfigured
  source: democratic-csi/democratic-csi src/driver/controller-zfs/index.js
  example: >-
    rpc error: code = FailedPrecondition desc = csh is an unsupported shell, please update the default shell of your
    exec user
  fix: Change the SSH user's shell on the server to bash or sh.
- pattern:
  - datasetPermissionsUser|datasetPermissionsGroup must be numeric
  - missing datasetParentName
  cause: DriverMisconfigured
  source: democratic-csi/democratic-csi src/driver/freenas/api.js
  example: 'rpc error: code = FailedPrecondition desc = datasetPermissionsUser must be numeric: root'
  fix: >-
    Under zfs in the driver's config, set datasetParentName, and give datasetPermissionsUser and datasetPermissionsGroup
    as numeric IDs.
- pattern: driver is only availalbe|available with TrueNAS SCALE
  cause: DriverMisconfigured
  source: democratic-csi/democratic-csi src/driver/freenas/api.js
  example: 'rpc error: code = FailedPrecondition desc = driver is only availalbe with TrueNAS SCALE'
  fix: >-
    On TrueNAS CORE use an SSH driver such as freenas-nfs or freenas-iscsi. On a recent SCALE, update democratic-csi so
    that it recognizes the version.
- pattern:
  - TrueNAS api is unavailable
  - FreeNAS error getting system version info
  - unable to detect TrueNAS version
  cause: ProviderUnreachable
  tier: loose
  source: democratic-csi/democratic-csi src/driver/freenas/ssh.js
  example: >-
    rpc error: code = FailedPrecondition desc = TrueNAS api is unavailable: Error: unable to detect TrueNAS version
  fix: >-
    Check host, port, protocol and apiKey under httpConnection. TrueNAS may revoke an API key that was sent over plain
    HTTP.
- pattern: all configured authentication methods failed
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Error: All configured authentication methods failed'
  fix: >-
    Check the user and privateKey or password under sshConnection, and that the server lets that user log in over SSH.
- pattern:
  - sudo a password is required
  - sudo a terminal is required
  - sudo no tty present
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Error: sudo: a password is required'
  fix: Allow the SSH user to run sudo without a password on the server.
- pattern:
  - cannot parse privateKey
  - encrypted private OpenSSH key detected
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Error: Cannot parse privateKey: Unsupported key format'
  fix: >-
    Put the whole private key, with its line breaks and without a passphrase, under sshConnection.privateKey as a YAML
    block.
- pattern: not recommended to use more than .. available space
  cause: CapacityExhausted
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Error: {"pool_dataset_create.volsize":[{"message":"It is not recommended to use
    more than 80% of your available space for VOLUME","errno":22}]}
  fix: Add room to the pool or request less. TrueNAS refuses a zvol that takes over 80% of the free space.
- pattern:
  - command not found zfs
  - zfs command not found
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Error: zsh:1: command not found: zfs'
  fix: Set zfs.cli.paths in the driver's config to where zfs, zpool and sudo are on the server.
- pattern: should be greater than or equal to 1073741824
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Error: {"pool_dataset_create.refquota":[{"message":"Should be greater than or
    equal to 1073741824","errno":22}]}
  fix: TrueNAS's API takes no dataset quota under 1 GiB. Request at least 1Gi.
- pattern:
  - invalid access_mode
  - invalid fs_type
  cause: InvalidVolumeConfig
  source: democratic-csi/democratic-csi src/driver/controller-client-common/index.js
  example: 'rpc error: code = InvalidArgument desc = invalid capability: invalid access_mode, MULTI_NODE_MULTI_WRITER'
  fix: >-
    Use ReadWriteOnce and a disk filesystem such as ext4 with iSCSI or NVMe classes; ReadWriteMany needs an NFS or SMB
    class with the matching fsType.
