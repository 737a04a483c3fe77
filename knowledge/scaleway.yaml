product: Scaleway Block Storage
drivers: [csi.scaleway.com]
signs: [scaleway-sdk-go, csi.scaleway.com]
fixes:
  DiskNotFound:
    fix: >-
      Check that the PV's volumeHandle is the zone, a slash and the volume's ID, and that the volume is in the driver's
      project.
entries:
- pattern:
  - scaleway-sdk-go insufficient permissions
  - denied authentication
  cause: ProviderUnauthorized
  source: scaleway/scaleway-sdk-go scw/errors.go
  example: >-
    rpc error: code = Internal desc = failed to create volume: scaleway-sdk-go: insufficient permissions: write volume
  fix: >-
    Check SCW_ACCESS_KEY, SCW_SECRET_KEY and SCW_DEFAULT_PROJECT_ID in the driver's Secret, and that the key's IAM
    policy grants full access to Block Storage and Instances.
- pattern: scaleway-sdk-go quota exceeded
  cause: QuotaExceeded
  source: scaleway/scaleway-sdk-go scw/errors.go
  example: >-
    rpc error: code = Internal desc = failed to create volume: scaleway-sdk-go: quota exceeded(s): volumes has reached
    its quota (10/10)
  fix: Ask for a higher Block Storage quota on the Organization's Quotas page in the Scaleway console.
- pattern: is out of stock
  cause: CapacityExhausted
  source: scaleway/scaleway-sdk-go scw/errors.go
  example: 'rpc error: code = Internal desc = failed to create volume: scaleway-sdk-go: resource volume is out of stock'
  fix: Retry later, or use another zone or IOPS class.
- pattern: volume with ID * is in a transient state
  cause: DiskNotReady
  source: scaleway/scaleway-sdk-go scw/errors.go
  example: >-
    rpc error: code = Internal desc = scaleway-sdk-go: resource volume with ID 1a2b is in a transient state:
    snapshotting
  fix: >-
    Wait for the operation named in the message. If the volume stays in that state, ask Scaleway support to release it.
- pattern: already attached to another node
  cause: DiskAttachedElsewhere
  source: scaleway/scaleway-csi pkg/driver/controller.go
  example: 'rpc error: code = FailedPrecondition desc = volume 1a2b already attached to another node 3c4d'
- pattern: max number of volumes reached for instance
  cause: AttachLimitReached
  source: scaleway/scaleway-csi pkg/driver/controller.go
  example: 'rpc error: code = ResourceExhausted desc = max number of volumes reached for instance 3c4d'
  fix: An Instance takes 16 volumes, counting its root volume. Add a node in the same zone or spread the Pods.
- pattern: volume * is not mounted on node yet
  cause: DeviceNotFound
  source: scaleway/scaleway-csi pkg/driver/node.go
  example: 'rpc error: code = NotFound desc = volume 1a2b is not mounted on node yet'
  fix: >-
    Check in the Scaleway console that the volume is attached to this Instance, and that the node shows it under
    /dev/disk/by-id.
- pattern: volumeCapabilities|volumeCapability not supported
  cause: InvalidVolumeConfig
  source: scaleway/scaleway-csi pkg/driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = volumeCapabilities not supported: unsupported volume capability at index 0:
    mode "MULTI_NODE_MULTI_WRITER" not supported
  fix: 'If the claim asks for ReadWriteMany or ReadOnlyMany, use ReadWriteOnce: a block volume attaches to one node.'
- pattern:
  - missing passphrase secret for key
  - LUKS encrypted but no passphrase was provided
  cause: InvalidVolumeConfig
  source: scaleway/scaleway-csi pkg/driver/node.go
  example: 'rpc error: code = InvalidArgument desc = missing passphrase secret for key encryptionPassphrase'
  fix: Give the StorageClass a node-stage Secret that has the key encryptionPassphrase.
- pattern: instance_server with ID * is in a transient state
  cause: InstanceBusy
  source: scaleway/scaleway-sdk-go scw/errors.go
  example: >-
    rpc error: code = Internal desc = scaleway-sdk-go: resource instance_server with ID 1a2b is in a transient state:
    stopping
- pattern: is in state * which is not expected
  cause: DiskNotReady
  source: scaleway/scaleway-csi pkg/scaleway/instance.go
  example: 'rpc error: code = Internal desc = volume is in state error which is not expected'
- pattern: please set the SCW_DEFAULT_ZONE
  cause: DriverMisconfigured
  source: scaleway/scaleway-csi pkg/scaleway/helpers.go
  example: >-
    rpc error: code = Internal desc = no zone/region was provided, please set the SCW_DEFAULT_ZONE environment variable
  fix: Set SCW_DEFAULT_ZONE in the controller's environment, which usually comes from the driver's Secret.
