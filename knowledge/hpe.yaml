product: HPE CSI
drivers: [csi.hpe.com]
signs: [csi.hpe.com, failed to get storage provider from secrets, via CSP]
fixes:
  ProviderUnauthorized:
    fix: >-
      Check username and password in the backend Secret that the StorageClass names. For TrueNAS the password is an API
      key.
  ProviderUnreachable:
    fix: >-
      Check serviceName, servicePort and backend in the backend Secret, that the CSP Pod runs, and that it can reach the
      array's management address.
entries:
- pattern:
  - device not found with serial
  - device not found for volume
  - NVMe device not found
  - no iscsi targets available for volume
  - cannot discover without IP
  - unable to locate NVMe TCP device
  cause: DeviceNotFound
  source: hpe-storage/csi-driver vendor/github.com/hpe-storage/common-host-libs/linux/device.go
  example: >-
    rpc error: code = Internal desc = Error creating device for volume 1a2b, err: device not found with serial 3c4d or
    target
  fix: >-
    Check that the node reaches the array's data ports (iSCSI 3260, or FC zoning), that its initiator name is unique,
    and that multipathd runs with find_multipaths no.
- pattern:
  - missing username|password|port in the secrets
  - missing backend IP in the secrets
  - no secrets have been provided
  cause: DriverMisconfigured
  source: hpe-storage/csi-driver vendor/github.com/hpe-storage/common-host-libs/storageprovider/storage_provider.go
  example: >-
    rpc error: code = Unavailable desc = Failed to get storage provider from secrets, Missing backend IP in the secrets
  fix: >-
    The backend Secret needs serviceName, servicePort, backend, username and password, and the StorageClass must name it
    for each operation.
- pattern: failed to get storage provider from secrets
  cause: ProviderUnreachable
  tier: fallback
  source: hpe-storage/csi-driver pkg/driver/controller_server.go
  example: >-
    rpc error: code = Internal desc = Failed to get storage provider from secrets, err: request was not completed
- pattern: failed to get node with id
  cause: InstanceNotFound
  source: hpe-storage/csi-driver pkg/flavor/kubernetes/flavor.go
  example: 'rpc error: code = NotFound desc = failed to get node with id 1a2b-3c4d'
  fix: >-
    Check that kubectl get hpenodeinfos lists the node. If not, read the log of its hpe-csi-node Pod, which registers it
    at start.
- pattern: duplicate IQN|NQN|WWPN * detected on node
  cause: DriverMisconfigured
  source: hpe-storage/csi-driver pkg/flavor/kubernetes/flavor.go
  example: >-
    rpc error: code = Internal desc = CRITICAL: Duplicate IQN 'iqn.1994-05.com.example:1a2b' detected on node 'worker-1'
    (attempting to register on node 'worker-2').
  fix: >-
    Two nodes share an initiator name, as cloned VMs do. Drain one, give it its own name in
    /etc/iscsi/initiatorname.iscsi or /etc/nvme/hostnqn, and restart it.
  risk: Downtime
- pattern: gave up waiting for deployment * to be available
  cause: OperationTimedOut
  source: hpe-storage/csi-driver pkg/flavor/kubernetes/nfs.go
  example: >-
    rpc error: code = Internal desc = Failed to create NFS provisioned volume pvc-1, err gave up waiting for deployment
    hpe-nfs-1a2b to be available, rollback status: success
  fix: >-
    The claim's NFS server Pod did not start. Look at its events in the hpe-nfs namespace, or in the class's
    nfsNamespace.
- pattern:
  - no single iscsi portal named
  - no IP addresses found on the portal
  - on the portal is not supported
  cause: DriverMisconfigured
  source: hpe-storage/truenas-csp truenascsp/truenascsp.py
  example: >-
    rpc error: code = Internal desc = Failed to add ACL to volume tank_pvc-1 for node 1a2b via CSP, err: No single iSCSI
    portal named "hpe-csi" found (duplicates are not allowed)
  fix: >-
    TrueNAS needs exactly one iSCSI portal whose description is hpe-csi (or the chart's targetPortal), listening on a
    static address rather than 0.0.0.0.
- pattern: is not a valid basename
  cause: DriverMisconfigured
  source: hpe-storage/truenas-csp truenascsp/truenascsp.py
  example: >-
    rpc error: code = Internal desc = Failed to add ACL to volume tank_pvc-1 for node 1a2b via CSP, err:
    iqn.2020-01.com.example is not a valid basename
  fix: >-
    The driver needs the Base Name in TrueNAS's iSCSI Target Global Configuration to be iqn.2011-08.org.truenas.ctl or
    iqn.2005-10.org.freenas.ctl. Changing it renames existing targets, so stop their users first.
  risk: Downtime
- pattern: has path other than lunID
  cause: DeviceNotFound
  source: hpe-storage/csi-driver vendor/github.com/hpe-storage/common-host-libs/linux/device.go
  example: >-
    rpc error: code = Internal desc = Error creating device for volume 1a2b, err: device with serial 3c4d has path other
    than lunID 2. Failing request
  fix: >-
    The node sees this volume under another LUN number too. Compare multipath -ll with the array's exports, or run the
    Pod on another node.
- pattern: failed to find encryption secret
  cause: SecretNotFound
  confidence: Possible
  source: hpe-storage/csi-driver pkg/driver/node_server.go
  example: >-
    rpc error: code = Internal desc = failed to find encryption secret for secret name enc in namespace hpe-storage
  fix: Check hostEncryptionSecretName and hostEncryptionSecretNamespace in the class.
- pattern: filesystem issues have been detected
  cause: FilesystemCorrupt
  source: hpe-storage/csi-driver pkg/driver/node_server.go
  example: >-
    rpc error: code = Internal desc = Filesystem issues have been detected and will not be repaired for the volume 1a2b
    as the fsRepair parameter is not set in the StorageClass
