product: Hetzner Cloud
drivers: [csi.hetzner.cloud, de.hetzner.cloud.csi.volumes]
signs: [hcloud server responded, csi.hetzner.cloud]
fixes:
  ProviderUnauthorized:
    fix: >-
      Put a Read & Write API token of the servers' project under the key token of the Secret hcloud, then restart the
      CSI controller.
  ProviderUnreachable:
    fix: >-
      Check that the CSI controller Pod can resolve and reach the Hetzner Cloud API on port 443. Look at CoreDNS, the
      Pod network's MTU and, on nodes without a public address, the NAT gateway.
  DeviceNotFound:
    fix: >-
      Check in the Hetzner Console that the volume is attached to this very server, and that udev runs on the node and
      has made its scsi-0HC_Volume link under /dev/disk/by-id.
  DriverNotOnNode:
    fix: >-
      Check that the hcloud-csi node DaemonSet tolerates the node's taints and, on k0s or MicroK8s, set the Helm value
      node.kubeletDir. Dedicated (Robot) servers cannot use Cloud volumes.
  DiskNotFound:
    fix: Check that the PV's volumeHandle is the numeric ID of a volume in the project that the API token belongs to.
  TopologyConflict:
    fix: >-
      A volume attaches only to servers in its own location. Run the Pod there, and give the StorageClass
      volumeBindingMode WaitForFirstConsumer for new volumes.
entries:
- pattern: server is locked
  cause: InstanceBusy
  source: hetznercloud/csi-driver internal/volumes/service.go
  example: 'rpc error: code = Unavailable desc = failed to publish volume: server is locked'
  fix: >-
    A server takes one action at a time, so this usually clears on retry. If it lasts, look in the Hetzner Console for a
    running backup, snapshot, rescale or migration of the server.
- pattern: max number of attachments per server reached
  cause: AttachLimitReached
  source: hetznercloud/csi-driver internal/volumes/service.go
  example: >-
    rpc error: code = ResourceExhausted desc = failed to publish volume: max number of attachments per server reached
  fix: >-
    A Hetzner server takes 16 volumes, counting those attached outside Kubernetes. Add a node in the same location or
    spread the Pods.
- pattern:
  - publish volume volume is attached
  - volume already attached
  - volume is already attached
  cause: DiskAttachedElsewhere
  stages: [Attach]
  source: >-
    hetznercloud/csi-driver internal/volumes/service.go, internal/driver/controller.go; hetznercloud/hcloud-go
    hcloud/error.go
  example: 'rpc error: code = FailedPrecondition desc = failed to publish volume: volume is attached'
- pattern: failed to publish volume server not found
  cause: InstanceNotFound
  source: hetznercloud/csi-driver internal/volumes/service.go, internal/driver/controller.go
  example: 'rpc error: code = NotFound desc = failed to publish volume: server not found'
  fix: >-
    Check that the API token belongs to the project that holds this server. If the server was re-created under the same
    name, restart its hcloud-csi node Pod so that it reports the new ID.
  risk: Downtime
- pattern:
  - token_readonly
  - unable to authenticate
  - authorization token contains invalid characters
  cause: ProviderUnauthorized
  source: hetznercloud/hcloud-go hcloud/error.go, hcloud/error_test.go, hcloud/client.go
  example: 'rpc error: code = Internal desc = failed to create volume: unable to authenticate (unauthorized)'
  fix: >-
    Put a valid Read & Write API token, without a trailing newline, under the key token of the Secret hcloud, then
    restart the CSI controller.
- pattern: rate_limit_exceeded
  cause: ProviderThrottled
  source: hetznercloud/hcloud-go hcloud/error.go
  example: >-
    rpc error: code = Internal desc = failed to create volume: limit of 3600 requests per hour reached
    (rate_limit_exceeded)
  fix: >-
    The hourly limit is shared by the whole project. Find what uses it up (cloud controller, autoscaler, Terraform, a
    crash-looping Pod) and slow that down; the allowance refills by itself.
- pattern: resource_limit_exceeded
  cause: QuotaExceeded
  source: hetznercloud/hcloud-go hcloud/error.go
  example: >-
    rpc error: code = Internal desc = failed to create volume: volumes size limit exceeded (resource_limit_exceeded)
  fix: Ask for a higher volume count or total size on the Limits page of the Hetzner Console.
- pattern: no_space_left_in_location
  cause: CapacityExhausted
  source: hetznercloud/hcloud-go hcloud/error.go
  example: >-
    rpc error: code = Internal desc = failed to create volume: no space left in location (no_space_left_in_location)
  fix: Hetzner has no volume space in this location for now. Retry later, or run the Pod on a node in another location.
- pattern:
  - not in the same location
  - must be in the same location
  - in different locations
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to publish volume: server and volume must be in the same location
    (invalid_input)
- pattern: missing device path
  cause: DriverMisconfigured
  confidence: Possible
  source: hetznercloud/csi-driver internal/driver/node.go
  example: 'rpc error: code = InvalidArgument desc = missing device path'
  fix: >-
    The volume was probably attached by a 1.x driver, which recorded no device path. Run the same recent version in
    controller and node Pods, then move the Pod to another node so that the volume attaches anew.
  risk: Downtime
- pattern: requested encrypted volume but disk * already is formatted
  cause: FormatFailed
  source: hetznercloud/csi-driver internal/volumes/mount.go
  example: >-
    rpc error: code = Internal desc = failed to publish volume: requested encrypted volume, but disk
    /dev/disk/by-id/scsi-0HC_Volume_101 already is formatted with ext4
  fix: >-
    The driver does not encrypt a volume that already has a filesystem. Use it without the encryption-passphrase Secret,
    or copy its data to a new encrypted claim.
- pattern: cannot publish unformatted disk
  cause: InvalidVolumeConfig
  source: hetznercloud/csi-driver internal/volumes/mount.go
  example: >-
    rpc error: code = Internal desc = failed to publish volume: cannot publish unformatted disk
    /dev/disk/by-id/scsi-0HC_Volume_101 in read-only mode
  fix: A new volume gets its filesystem at its first writable mount. Mount it once without readOnly.
- pattern: cannot perform operation due to maintenance
  cause: ProviderUnreachable
  source: hetznercloud/hcloud-go hcloud/error.go
  example: >-
    rpc error: code = Internal desc = failed to publish volume: Cannot perform operation due to maintenance
    (maintenance)
  fix: See Hetzner's status page for the end of the maintenance; the driver retries by itself.
- pattern: accessibility requirements were provided but none contained
  cause: TopologyConflict
  confidence: Possible
  source: hetznercloud/csi-driver internal/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = accessibility requirements were provided but none contained a
    "csi.hetzner.cloud/location" topology segment;
  fix: >-
    Check that the class's allowedTopologies and the nodes use the label csi.hetzner.cloud/location, which the node
    plugin sets.
- pattern: capability at index * is not supported
  cause: InvalidVolumeConfig
  source: hetznercloud/csi-driver internal/driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = capability at index 0 is not supported'
  fix: >-
    If the claim asks for ReadWriteMany or ReadOnlyMany, use ReadWriteOnce: a Hetzner volume attaches to one server.
