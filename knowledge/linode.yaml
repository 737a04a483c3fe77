product: Linode Block Storage
drivers: [linodebs.csi.linode.com]
signs: [linodebs.csi.linode.com, error verifying linode volume]
fixes:
  ProviderUnauthorized:
    fix: >-
      Put an unexpired API token with read/write access to Volumes and Linodes under the key token of the Secret linode
      in kube-system, then restart the CSI controller.
  DiskNotFound:
    fix: >-
      Check that the PV's volumeHandle is the volume's numeric ID, a hyphen and its label, and that the volume is in the
      token's account.
entries:
- pattern: unable to find device path out of attempted paths
  cause: DeviceNotFound
  source: linode/linode-blockstorage-csi-driver internal/driver/nodeserver_helpers.go
  example: >-
    rpc error: code = Internal desc = Unable to find device path out of attempted paths: [/dev/disk/by-id/linode-pvc01
    /dev/disk/by-id/scsi-0Linode_Volume_pvc01]
  fix: >-
    Check in Cloud Manager that the volume is attached to this Linode and that its label still matches the PV's
    volumeHandle. The device is found by label, so a renamed volume is missed.
- pattern: max number of volumes * already attached to instance
  cause: AttachLimitReached
  source: linode/linode-blockstorage-csi-driver internal/driver/errors.go
  example: 'rpc error: code = ResourceExhausted desc = max number of volumes (7) already attached to instance'
  fix: >-
    A Linode has 8 slots, or one for each GB of memory if that is more, and its local disks use slots too. Add a node or
    use a larger plan.
- pattern:
  - already attached to linode|node
  - volume with id * already attached
  cause: DiskAttachedElsewhere
  source: linode/linode-blockstorage-csi-driver internal/driver/errors.go, internal/driver/controllerserver.go
  example: 'rpc error: code = AlreadyExists desc = volume 1234 is already attached to linode 5678'
  fix: >-
    This is normal for a moment while a Pod moves. If it lasts, see in Cloud Manager which Linode has the volume and
    whether it is still a node of this cluster.
- pattern: linode instance * not found
  cause: InstanceNotFound
  source: linode/linode-blockstorage-csi-driver internal/driver/errors.go
  example: 'rpc error: code = NotFound desc = linode instance 5678 not found'
  fix: Check that the Linode still exists and that the driver's token may see it.
- pattern: source volume is in region * needs to be in region
  cause: TopologyConflict
  source: linode/linode-blockstorage-csi-driver internal/driver/errors.go
  example: >-
    rpc error: code = InvalidArgument desc = source volume is in region "us-east", needs to be in region "us-ord"
  fix: A clone must be made in its source's region. Run the Pod on a node there.
- pattern: volume encryption is not supported in
  cause: InvalidVolumeConfig
  source: linode/linode-blockstorage-csi-driver internal/driver/controllerserver_helper.go
  example: 'rpc error: code = Internal desc = Volume encryption is not supported in the us-east region'
  fix: >-
    Use a class without the parameter linodebs.csi.linode.com/encrypted, or the driver's LUKS encryption, in this
    region.
- pattern:
  - reached a limit for the number of active services
  - account limit reached
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = create volume: [400] You've reached a limit for the number of active services on
    your account. Please contact Support
  fix: >-
    Open a Linode support ticket to raise the account's service limit. Volumes left behind by the Retain class count
    towards it.
- pattern:
  - 401 invalid token
  - oauth token is not authorized to use this endpoint
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = list volumes: [401] Invalid Token'
- pattern: linode busy
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = attach volume: [400] Linode busy.'
  fix: >-
    Wait for the Linode's running job, such as a boot, resize or migration; Cloud Manager shows it in the Activity Feed.
- pattern:
  - no encryption key provided
  - no encryption cipher provided
  - no encryption key size provided
  cause: InvalidVolumeConfig
  source: linode/linode-blockstorage-csi-driver internal/driver/luks.go
  example: 'rpc error: code = Internal desc = Failed to luks format: no encryption key provided'
  fix: >-
    For LUKS, the class needs the luks-cipher and luks-key-size parameters and a node-stage Secret with the key luksKey.
