product: Proxmox CSI
drivers: [csi.proxmox.sinextra.dev]
signs: [csi.proxmox.sinextra.dev, proxmox cluster client, proxmox storage config]
fixes:
  ProviderUnauthorized:
    fix: >-
      Check token_id and token_secret in the plugin's config. The token needs VM.Audit, VM.Config.Disk,
      Datastore.Allocate, Datastore.AllocateSpace and Datastore.Audit, and privilege separation off or an ACL of its
      own.
  ProviderUnreachable:
    fix: >-
      Check that the url in the plugin's config has port 8006 and ends in /api2/json, and that the controller Pod can
      reach it and trusts its certificate.
  DriverNotOnNode:
    fix: >-
      The node plugin needs the node labels topology.kubernetes.io/region and topology.kubernetes.io/zone, and a
      namespace that allows privileged Pods.
  TopologyConflict:
    fix: >-
      A disk on local storage stays on its Proxmox host. Run the Pod on a VM there, and check that each node's zone
      label still names its host after a VM migration.
entries:
- pattern:
  - device @device is not found
  - no block device found
  cause: DeviceNotFound
  source: sergelogvinov/proxmox-csi-plugin pkg/csi/helper.go, docs/faq.md
  example: 'rpc error: code = InvalidArgument desc = device /dev/disk/by-id/wwn-0x5056432d49443031 is not found'
  fix: >-
    Check that the VM has disk hotplug on and a VirtIO SCSI controller. On some Intel hosts VirtIO SCSI single hides the
    disk; change it to VirtIO SCSI and restart the VM.
  risk: Downtime
- pattern:
  - region not found
  - cannot find best region
  - zone * not found in cluster
  - failed to get region or zone for node
  cause: DriverMisconfigured
  source: sergelogvinov/proxmox-csi-plugin pkg/proxmoxpool/errors.go, pkg/csi/controller.go, pkg/csi/node.go
  example: 'rpc error: code = Internal desc = cannot find best region'
  fix: >-
    Label each node with topology.kubernetes.io/region, equal to the region in the plugin's config, and
    topology.kubernetes.io/zone, equal to its Proxmox host's name.
- pattern:
  - no nodes with the storage
  - failed to find best zone for storage
  - no such storage
  - shared storage type cifs
  cause: InvalidVolumeConfig
  source: sergelogvinov/proxmox-csi-plugin pkg/csi/controller.go, pkg/csi/utils.go
  example: 'rpc error: code = Internal desc = failed to find best zone: no nodes with the storage data1'
  fix: >-
    Set the class's storage parameter to a Proxmox storage ID that is enabled on the host, holds disk images and is
    neither CIFS nor PBS. The token needs Datastore.Audit to see it.
- pattern: instance not found
  cause: InstanceNotFound
  source: sergelogvinov/proxmox-csi-plugin pkg/proxmoxpool/errors.go
  example: 'rpc error: code = Internal desc = instance not found'
  fix: Check that the Node's providerID or name matches a Proxmox VM and that the token has VM.Audit on it.
- pattern: no free lun found
  cause: AttachLimitReached
  source: sergelogvinov/proxmox-csi-plugin pkg/csi/utils.go
  example: 'rpc error: code = Internal desc = no free lun found'
  fix: All SCSI slots of the VM are taken. Add a node or spread the Pods.
- pattern:
  - permission check failed
  - not authorized to access endpoint
  - 401 no ticket
  - invalid token value
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to create vm disk: 403 Permission check failed (/storage/data1,
    Datastore.AllocateSpace)
- pattern: VM is locked
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = unable to attach disk: 500 VM is locked (backup)'
  fix: Wait for the backup, snapshot or migration that holds the lock; the task log in Proxmox shows it.
- pattern: can't lock file @path got timeout
  cause: InstanceBusy
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = unable to attach disk: 500 can't lock file '/var/lock/qemu-server/lock-101.conf' -
    got timeout
  fix: >-
    Another Proxmox task holds the lock named in the message. Look for a long backup, clone or migration in the host's
    task log.
- pattern:
  - storage * is not available on node
  - storage * is disabled
  - storage * does not exist
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = 500 storage ''data'' is not available on node ''pve-2'''
  fix: >-
    Check under Datacenter, Storage that the class's storage exists, is enabled and lists this Proxmox host among its
    nodes.
- pattern: parameter verification failed
  cause: InvalidVolumeConfig
  tier: loose
  source: sergelogvinov/proxmox-csi-plugin pkg/csi/controller.go
  example: 'rpc error: code = Internal desc = failed to create vm disk: 400 Parameter verification failed.'
- pattern: configuration file * does not exist
  cause: InstanceNotFound
  confidence: Possible
  stages: [Attach]
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = 500 Configuration file 'nodes/pve-1/qemu-server/101.conf' does not exist
  fix: >-
    The VM may have moved to another Proxmox host. Check that the node's topology.kubernetes.io/zone label names the
    host that runs it.
- pattern: hostname lookup * failed
  cause: DriverMisconfigured
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = 500 hostname lookup 'zone-a' failed - failed to get address info for: zone-a: Name
    or service not known
  fix: Check that each node's topology.kubernetes.io/zone label is exactly the name of its Proxmox host.
