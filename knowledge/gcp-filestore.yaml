product: Google Filestore
drivers: [filestore.csi.storage.gke.io]
signs: [filestore.csi.storage.gke.io, Cloud Filestore, reserved-ipv4-cidr]
fixes:
  ShareUnreachable:
    fix: >-
      Check that the instance is on the nodes' VPC (the class's network parameter, which is default if unset), that
      egress to TCP 111, 2046, 2049, 2050 and 4045 is open, and that its address is outside 172.17.0.0/16.
  ShareAccessDenied:
    fix: >-
      Check that the instance's NFS export options admit the nodes' addresses, and that the PV's volume attribute is the
      file share's name.
  ProviderUnauthorized:
    fix: >-
      Check that the Cloud Filestore API is enabled in the project, and that the driver's Google service account has
      roles/file.editor.
  OperationTimedOut:
    fix: >-
      A new Filestore instance takes several minutes, and calls time out until it is READY. If a mount hangs instead,
      check that the instance is on the nodes' VPC: the class's network parameter is default if unset.
  ProvisionerNotResponding:
    fix: >-
      On GKE, check that the GcpFilestoreCsiDriver add-on is enabled; elsewhere, that gcp-filestore-csi-controller runs.
entries:
- pattern: not ready current state CREATING
  cause: OperationTimedOut
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/controller.go
  example: 'rpc error: code = DeadlineExceeded desc = Volume pvc-1 not ready, current state: CREATING'
  fix: 'Filestore is still creating the instance, which takes several minutes. The claim binds once it is READY.'
- pattern: [not ready current state, not yet ready current state]
  unless: [state CREATING, backup]
  cause: DiskNotReady
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/controller.go
  example: 'rpc error: code = Unavailable desc = Volume pvc-1 not ready, current state: ERROR'
  fix: Read the instance's status message in Filestore. If it is SUSPENDED, check that its KMS key is enabled.
- pattern: system limit for internal resources has been reached
  cause: QuotaExceeded
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/cloud_provider/file/file.go
  example: >-
    rpc error: code = ResourceExhausted desc = googleapi: Error 429: System limit for internal resources has been
    reached.
  fix: >-
    Filestore has used up its internal networks for the project, a limit that cannot be raised. Put new instances on a
    VPC network that already has some, or use another project.
- pattern: IP ranges in the cidr * are reserved
  cause: CapacityExhausted
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/util/ip_reservation.go
  example: 'rpc error: code = Internal desc = all of the /29 IP ranges in the cidr 192.0.2.0/28 are reserved'
  fix: 'Use a class with a wider reserved-ipv4-cidr, or leave it out so that Filestore picks a free range.'
- pattern: [RANGES_EXHAUSTED, '<cannot> find free blocks in allocated IP ranges']
  cause: CapacityExhausted
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = operation operation-17 failed (9): Couldn't find free blocks in allocated IP
    ranges.
  fix: Allocate another address range to the VPC's private services access connection.
- pattern:
  - reserved-ipv4-cidr network size must be
  - reserved-ipv4-cidr must be aligned
  - must be a named address range
  - connect mode can only be one of
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/util/ip_reservation.go, pkg/csi_driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = the reserved-ipv4-cidr network size must be at least /29'
  fix: >-
    With connect-mode DIRECT_PEERING, give reserved-ipv4-cidr an aligned range large enough for the tier. With
    PRIVATE_SERVICE_ACCESS, put an allocated range's name in reserved-ip-range.
- pattern: [network * does not exist, private service|services access .. not, Shared VPC .. not supported]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = InvalidArgument desc = googleapi: Error 400: network 'default' does not exist., badRequest
  fix: >-
    Set the class's network parameter to the cluster's VPC. A Shared VPC needs the network's full path in the host
    project, connect-mode PRIVATE_SERVICE_ACCESS and a private services connection.
- pattern: [more than maximum instance size, less than minimum instance size]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = Request bytes 70TiB is more than maximum instance size bytes 63.9TiB for
    tier standard
  fix: >-
    Ask for a size within the tier's range, or use a class of another tier. For small volumes, use a multishare class.
- pattern: [does not support NFSv4.1 protocol, multishare controller not enabled, nfsExportOptions are disabled]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/controller.go
  example: 'rpc error: code = FailedPrecondition desc = Filestore does not support NFSv4.1 protocol with Basic tiers'
  fix: >-
    Use a class that asks only for what its tier and this driver have. NFSv4.1 needs a zonal, regional or enterprise
    tier; multishare and export options must be enabled in the driver.
- pattern: [volume attribute key * not set, volume attribute * not set, in volume attributes]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/node.go
  example: 'rpc error: code = InvalidArgument desc = volume attribute key ip not set'
  fix: 'Give the PV the volumeAttributes ip and volume: the instance''s address and its file share''s name.'
- pattern: volume id * unexpected format
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/volume_id.go
  example: 'rpc error: code = InvalidArgument desc = volume id "abc" unexpected format: got 1 tokens'
  fix: The PV's volumeHandle is modeInstance, the location, the instance's name and the share's name, joined by slashes.
- pattern: all eligible filestore instances are busy
  cause: OperationTimedOut
  source: kubernetes-sigs/gcp-filestore-csi-driver pkg/csi_driver/multishare_ops_manager.go
  example: 'rpc error: code = Aborted desc = All eligible filestore instances are busy.'
  fix: A multishare instance takes one change at a time. The claim is retried when the running operation ends.
- pattern: failed to get snapshot .. not found
  cause: DataSourceNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to get snapshot b: googleapi: Error 404: Resource
    'projects/demo/locations/a/backups/b' was not found
  fix: Check that the VolumeSnapshotContent's snapshotHandle names a Filestore backup that still exists.
