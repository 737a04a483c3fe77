product: OpenStack Manila
drivers: [manila.csi.openstack.org]
signs:
- manila.csi.openstack.org
- Manila v2
- invalid OpenStack secrets
- connecting to fwd plugin
- ShareLimitExceeded
- ShareSizeExceedsAvailableQuota
fixes:
  ProviderUnauthorized:
    fix: >-
      Check the os- keys (user or application credential, project, domain) in the Secrets that the StorageClass names
      for provisioning, node staging and node publishing.
  ProviderUnreachable:
    fix: >-
      Both the controller and the node plugins must reach os-authURL and the Manila endpoint. For a private CA, mount it
      into both and set os-certAuthorityPath in the Secret.
  ShareAccessDenied:
    fix: >-
      Check with openstack share access list that an active rule covers the address that the node comes from, or its
      cephx user. nfs-shareClient in the StorageClass sets the range for new shares.
  ShareUnreachable:
    fix: >-
      Check that the nodes have a route or a port on the network of the share's export location, and that security
      groups allow NFS (2049) or Ceph (3300, 6789, 6800 to 7300).
entries:
- pattern: Capabilities filter didn't succeed
  cause: InvalidVolumeConfig
  source: openstack/manila manila/message/message_field.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: share s-1 is in error state: allocate host: No
    storage could be allocated for this share request, Capabilities filter didn't succeed.
  fix: >-
    Check that type in the StorageClass is one from openstack share type list that a backend serves for this protocol.
- pattern: Capacity filter didn't succeed
  cause: CapacityExhausted
  source: openstack/manila manila/message/message_field.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: share s-1 is in error state: allocate host: No
    storage could be allocated for this share request, Capacity filter didn't succeed.
- pattern: [AvailabilityZone filter didn't succeed, Availability zone * could not be found]
  cause: InvalidVolumeConfig
  source: openstack/manila manila/message/message_field.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: share s-1 is in error state: allocate host: No
    storage could be allocated for this share request, AvailabilityZone filter didn't succeed.
  fix: >-
    Set availability in the StorageClass to a zone from openstack share availability zone list. Turn autoTopology off if
    Manila's zones differ from Nova's.
- pattern: [No storage could be allocated, No valid host was found]
  cause: CapacityExhausted
  tier: loose
  source: openstack/manila manila/message/message_field.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: share s-1 is in error state: allocate host: No
    storage could be allocated for this share request. Trying again with a different size or share type may succeed.
  fix: Run openstack share message list to see why no backend took the share. Try another size or share type.
- pattern:
  - share * is in error state
  - share * is in an unexpected state
  - invalid share status for volume
  - volume * is in transient creating state
  cause: DiskNotReady
  tier: fallback
  source: 'kubernetes/cloud-provider-openstack pkg/csi/manila/share.go, nodeserver.go'
  example: >-
    rpc error: code = FailedPrecondition desc = invalid share status for volume s-1: expected 'available', got 'error'
  fix: 'Check the share with openstack share show, and read the reason in openstack share message list.'
- pattern:
  - Share type .. could not be found
  - ShareTypeNotFound
  - default share type
  - Share network must be set
  - Share network * could not be found
  - Driver does not expect share-network
  - Invalid share protocol
  cause: InvalidVolumeConfig
  source: openstack/manila manila/exception.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: {"itemNotFound": {"code": 404, "message": "Share
    type with name default could not be found."}}
  fix: >-
    Set type in the StorageClass to one from openstack share type list. Give shareNetworkID only, and always, when that
    type has driver_handles_share_servers=True.
- pattern:
  - ShareLimitExceeded
  - ShareSizeExceedsAvailableQuota
  - Maximum number of shares allowed
  - exceeds allowed .. quota
  cause: QuotaExceeded
  source: openstack/manila manila/exception.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: {"overLimit": {"code": 413, "message":
    "ShareLimitExceeded: Maximum number of shares allowed (50) exceeded."}}
  fix: Have the project's shares or gigabytes quota in Manila raised; openstack share quota show gives the limits.
- pattern: [invalid OpenStack secrets, secrets cannot be nil or empty]
  cause: InvalidVolumeConfig
  source: 'kubernetes/cloud-provider-openstack pkg/csi/manila/controllerserver.go, util.go'
  example: >-
    rpc error: code = InvalidArgument desc = invalid OpenStack secrets: parameter 'os-authURL' requires 'os-region'
  fix: >-
    Name a Secret for the provisioner, node-stage and node-publish in the StorageClass or PV. It needs os-authURL,
    os-region, and either a user with password, domain and project, or an application credential.
- pattern:
  - invalid volume parameters|context
  - wrong share protocol
  - share protocol mismatch
  - block access type not allowed
  - volume cloning is not supported yet
  cause: InvalidVolumeConfig
  source: 'kubernetes/cloud-provider-openstack pkg/csi/manila/controllerserver.go, nodeserver.go'
  example: >-
    rpc error: code = InvalidArgument desc = wrong share protocol CEPHFS for volume s-1, the plugin is set to operate in
    NFS
  fix: >-
    Use the driver that matches the share's protocol (nfs. or cephfs.manila.csi.openstack.org) and volumeMode:
    Filesystem. A static PV needs shareID or shareName, and the ID of an access rule.
- pattern: [connecting to fwd plugin, failed to initialize proxied CSI driver]
  cause: DriverMisconfigured
  source: 'kubernetes/cloud-provider-openstack pkg/csi/manila/util.go, driver.go'
  example: >-
    rpc error: code = Unavailable desc = connecting to fwd plugin at
    unix:///var/lib/kubelet/plugins/csi-nfsplugin/csi.sock failed: context deadline exceeded
  fix: >-
    Manila mounts through another driver. Run the NFS or CephFS CSI node plugin on this node, and point --fwdendpoint at
    its socket.
- pattern: [failed to grant access, waiting for access rules, attempting to get access rights]
  cause: ShareAccessDenied
  tier: loose
  source: 'kubernetes/cloud-provider-openstack pkg/csi/manila/controllerserver.go, shareadapters/cephfs.go'
  example: >-
    rpc error: code = Internal desc = failed to grant access to volume pvc-1: failed to grant access right: no rule
  fix: >-
    Check the rule's state with openstack share access list. nfs-shareClient must be a valid address range, and a cephx
    ID must not be in use by another project.
- pattern:
  - No suitable endpoint|service could be found in the service catalog
  - You must provide exactly one of DomainID
  cause: DriverMisconfigured
  source: 'gophercloud/gophercloud errors.go (v1.0.0)'
  example: >-
    rpc error: code = Unauthenticated desc = failed to create Manila v2 client: No suitable endpoint could be found in
    the service catalog.
  fix: >-
    Check os-region and the domain keys in the Secret. openstack catalog list must show a sharev2 endpoint for that
    region.
- pattern: failed to authenticate
  cause: ProviderUnauthorized
  tier: loose
  source: kubernetes/cloud-provider-openstack pkg/csi/manila/manilaclient/builder.go
  example: >-
    rpc error: code = Unauthenticated desc = failed to create Manila v2 client: failed to authenticate: Authentication
    failed
- pattern: Could not find an existing share server
  cause: InvalidVolumeConfig
  confidence: Possible
  source: openstack/manila manila/message/message_field.py
  example: >-
    rpc error: code = Internal desc = failed to create volume pvc-1: share id-1 is in error state "error": create: Could
    not find an existing share server or allocate one on the share network provided. You may use a different share
    network, or verify the network details in the share network and retry your request.
  fix: >-
    Check shareNetworkID in the StorageClass, and that share network's subnet and zone with openstack share network
    show.
- pattern: microversion .. is higher|lower than
  cause: DriverMisconfigured
  source: kubernetes/cloud-provider-openstack pkg/csi/manila/manilaclient/builder.go
  example: >-
    rpc error: code = Internal desc = failed to create Manila v2 client: manila v2 client validation failed: client's
    microversion 2.37 is higher than server's highest supported microversion 2.15
  fix: >-
    This cloud's Manila does not offer the API version that the driver needs. Check that the catalog's sharev2 endpoint
    is right, and ask the operator about its version.
- pattern: cannot find access right
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = cannot find access right id-1 for volume id-1'
  fix: The PV's shareAccessID or shareAccessIDs must name a rule that openstack share access list shows for this share.
- pattern: no suitable non-admin export locations
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes/cloud-provider-openstack pkg/csi/manila/util/exportlocation.go
  example: >-
    rpc error: code = Internal desc = failed to build volume context for volume id-1: failed to choose an export
    location: no match, or no suitable non-admin export locations available
  fix: >-
    Check the share's export locations, and that matchExportLocationAddress in the driver's runtime configuration, if
    set, covers one.
