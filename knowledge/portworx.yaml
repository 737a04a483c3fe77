product: Portworx
drivers: [pxd.portworx.com, pxd.openstorage.org, kubernetes.io/portworx-volume]
signs: [pxd.portworx.com, portworx-service, kubernetes.io/portworx-volume]
fixes:
  ProviderUnreachable:
    fix: >-
      Check with pxctl status that Portworx is up, that portworx-service has endpoints, and that the control plane can
      reach the nodes on Portworx's ports (9001 to 9022 by default).
  DriverNotOnNode:
    fix: Check that Portworx runs on this node and that pxctl status there says it is operational.
  ShareUnreachable:
    fix: Sharedv4 volumes are served over NFS by another node. Open ports 111, 2049 and 20048 between the nodes.
  CapacityExhausted:
    fix: See the pools' free space with pxctl status, then expand a pool or add a storage node.
entries:
- pattern:
  - volume is attached on another node
  - already attached on another node
  cause: DiskAttachedElsewhere
  source: libopenstorage/openstorage volume/volume.go
  example: >-
    rpc error: code = Internal desc = failed to attach volume: Non-shared volume is already attached on another node.
    Non-shared volumes can only be attached on one node at a time.
  fix: >-
    Run pxctl volume inspect to see the node and the Pods that use the volume. If Pods on several nodes need it, use a
    sharedv4 volume.
- pattern:
  - access denied without authentication token
  - access denied to volume
  cause: ProviderUnauthorized
  source: libopenstorage/openstorage api/server/sdk/server_interceptors.go, api/server/sdk/volume.go
  example: 'rpc error: code = PermissionDenied desc = Access denied without authentication token'
  fix: >-
    PX-Security is on. Name a Secret with a valid token of the volume's owner in the class's provisioner, node-publish
    and controller-expand Secret parameters.
- pattern: unable to connect to SDK server
  cause: ProviderUnreachable
  source: libopenstorage/openstorage csi/controller.go
  example: 'rpc error: code = Unavailable desc = Unable to connect to SDK server: Connection timed out'
- pattern: could not find enough nodes to provision volume
  cause: CapacityExhausted
  confidence: Possible
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Failed to create volume: could not find enough nodes to provision volume'
  fix: >-
    Check with pxctl cluster provision-status that as many storage nodes as the class's repl are online, have room, and
    meet its placement rules.
- pattern:
  - volume * is not in quorum
  - volume * is down
  - all replicas .. offline|down
  cause: DiskNotReady
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = failed to attach volume: Volume 1234 is not in quorum'
  fix: Run pxctl volume inspect to list the nodes that hold the replicas. Bring Portworx back up on them.
- pattern:
  - license has expired
  - license is expired
  - license expired
  cause: QuotaExceeded
  confidence: Possible
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Failed to create volume: License has expired'
  fix: Renew the Portworx license; pxctl license list shows its state and limits.
- pattern:
  - driver is initializing
  - resource has not been initialized
  cause: ProviderUnreachable
  confidence: Possible
  source: libopenstorage/openstorage volume/volume.go
  example: 'rpc error: code = Unavailable desc = Driver is initializing'
- pattern:
  - licensed maximum reached
  - feature upgrade needed
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to create volume: Feature upgrade needed. Licensed maximum reached for
    'Volumes' feature
  fix: Compare the limits in pxctl license list with what the cluster uses.
