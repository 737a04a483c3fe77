product: OpenStack Cinder
drivers: [cinder.csi.openstack.org, kubernetes.io/cinder, cinder]
signs:
- cinder.csi.openstack.org
- csi-cinder-controllerplugin
- csi-cinder-nodeplugin
- Cinder disk|client
- failed to attach * volume to * compute
- VolumeSizeExceedsAvailableQuota
- Unable to find Device path for volume
- GetInstanceByID
fixes:
  ProviderUnauthorized:
    fix: >-
      Check the user or application credential, project and domain in cloud.conf in the driver's cloud-config Secret,
      and that it has the member role on the project. Restart the controller plugin after a change.
  ProviderUnreachable:
    fix: >-
      Check that the controller plugin can resolve and reach auth-url and the Cinder and Nova endpoints of the catalog.
      For a private CA, mount it into the plugin and set ca-file in cloud.conf.
  DriverNotOnNode:
    fix: >-
      Read the csi-cinder-nodeplugin Pod's log on this node. To register, it needs the instance's ID from the config
      drive or the metadata service; see search-order under [Metadata] in cloud.conf.
  AttachLimitReached:
    fix: >-
      Set node-volume-attach-limit under [BlockStorage] in cloud.conf to what the instance takes, about 25 with
      virtio-blk. Images with hw_disk_bus=scsi and hw_scsi_model=virtio-scsi take more.
  QuotaExceeded:
    fix: >-
      Compare use with the limits (openstack limits show --absolute), and have the project's volumes or gigabytes quota
      raised. Each volume type can have a quota of its own.
  DiskNotFound:
    fix: >-
      Check with openstack volume show that the PV's volume ID exists in the project and region that cloud.conf names.
entries:
- pattern:
  - VolumeLimitExceeded
  - VolumeSizeExceedsAvailableQuota
  - Maximum number of volumes allowed .. exceeded
  - exceeds allowed .. quota
  - overLimit
  stages: [Claim]
  cause: QuotaExceeded
  source: openstack/cinder cinder/exception.py
  example: >-
    rpc error: code = Internal desc = CreateVolume failed with error {"error": {"code": 413, "message":
    "VolumeLimitExceeded: Maximum number of volumes allowed (10) exceeded for quota 'volumes'."}}
- pattern: CreateVolume failed due to exceeded quota
  cause: QuotaExceeded
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/controllerserver.go
  example: >-
    rpc error: code = ResourceExhausted desc = CreateVolume failed due to exceeded quota Expected HTTP response code
    [202], but got 413 instead
- pattern: [Availability zone * is invalid, Invalid availability zone]
  cause: InvalidVolumeConfig
  source: openstack/cinder cinder/exception.py
  example: >-
    rpc error: code = Internal desc = CreateVolume failed with error {"error": {"code": 400, "message": "Availability
    zone 'az1' is invalid."}}
  fix: >-
    Set availability in the StorageClass to a zone from openstack availability zone list --volume. If Cinder's zones
    differ from Nova's, also set ignore-volume-az=true under [BlockStorage] in cloud.conf.
- pattern: [not in the same availability_zone, are not in the same availability]
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] Attach Volume failed with error failed to attach v-1
    volume to i-1 compute: {"error": {"code": 400, "message": "Invalid volume: Instance 1 and volume v-1 are not in the
    same availability_zone."}}
  fix: >-
    Run the Pod in the volume's zone. For new claims use volumeBindingMode: WaitForFirstConsumer with the topology
    feature on, since this cloud does not attach across zones.
- pattern: [Volume type .. could not be found, VolumeTypeNotFound, VolumeTypeNotFoundByName]
  cause: InvalidVolumeConfig
  source: openstack/cinder cinder/exception.py
  example: >-
    rpc error: code = Internal desc = CreateVolume failed with error {"error": {"code": 404, "message": "Volume type
    with name fast could not be found."}}
  fix: Set type in the StorageClass to a name from openstack volume type list that this project may use.
- pattern: [status must be .. to reserve, status must be available]
  unless: [current status is in-use, Currently in in-use]
  cause: DiskNotReady
  source: openstack/cinder cinder/volume/api.py
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] Attach Volume failed with error failed to attach v-1
    volume to i-1 compute: {"error": {"code": 400, "message": "Invalid volume: Volume v-1 status must be available or
    downloading to reserve, but the current status is error."}}
  fix: >-
    Run openstack volume show. If it is in-use, its attachments name the server that has it. If it stays in creating,
    reserved, attaching, detaching or error, the cloud's operator has to look at it.
- pattern:
  - current status is in-use
  - Invalid volume .. already attached
  - is already attached to instances
  - Currently in in-use
  cause: DiskAttachedElsewhere
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] Attach Volume failed with error failed to attach v-1
    volume to i-1 compute: {"error": {"code": 400, "message": "Invalid volume: volume v-1 is already attached to
    instances: i-2"}}
  fix: >-
    The output of openstack volume show names the server that has the volume. Check whether it is a former node, or
    whether Nova (openstack server volume list) and Cinder disagree, which the cloud's operator has to mend.
- pattern: is attached to a different instance|compute
  cause: DiskAttachedElsewhere
  source: 'kubernetes/legacy-cloud-providers openstack/openstack_volumes.go (v0.20.0)'
  example: >-
    AttachVolume.Attach failed for volume "pvc-1" : disk v-1 path /dev/vdb is attached to a different instance (i-2)
  fix: >-
    Look the named server up with openstack server show, and check whether it is a former or shut-off node, or belongs
    to another cluster.
- pattern:
  - volume is in Error State
  - can not get device path of volume * its status is
  - timeout on waiting for volume * status
  cause: DiskNotReady
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/openstack/openstack_volumes.go
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] failed to get device path of attached volume: can not
    get device path of volume pvc-1, its status is reserved
  fix: >-
    Run openstack volume show. If it is in-use, its attachments name the server that has it. If it stays in creating,
    reserved, attaching, detaching or error, the cloud's operator has to look at it. openstack volume message list may
    say why.
- pattern: [can not detach volume * its status is, failed to detach within the allotted|alloted time]
  cause: DetachStuck
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/openstack/openstack_volumes.go
  example: >-
    rpc error: code = Internal desc = ControllerUnpublishVolume Detach Volume failed with error can not detach volume
    pvc-1, its status is detaching
  fix: >-
    Look for the failed detach_volume action with openstack server event list. A volume that stays in detaching needs
    the cloud's operator.
- pattern: failed to be attached within the allotted|alloted time
  cause: OperationTimedOut
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/openstack/openstack_volumes.go
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] failed to attach volume: volume "v-1" failed to be
    attached within the allotted time
  fix: >-
    Look for a failed attach_volume action with openstack server event list. The cloud's operator can find the reason in
    that hypervisor's nova-compute log.
- pattern: [Instance * not found, Instance * could not be found, GetInstanceByID failed with error Resource not found]
  cause: InstanceNotFound
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/controllerserver.go
  example: 'rpc error: code = NotFound desc = [ControllerPublishVolume] Instance i-1 not found'
  fix: >-
    Check that the node ID in the CSINode is a server in the project and region of cloud.conf. If the server was rebuilt
    under the same name, restart its node plugin.
  risk: Downtime
- pattern: [while it is in vm_state|task_state, Instance * is locked]
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] Attach Volume failed with error failed to attach v-1
    volume to i-1 compute: {"error": {"code": 409, "message": "Cannot 'attach_volume' instance i-1 while it is in
    task_state migrating"}}
  fix: >-
    Check the server with openstack server show. Let a migration, resize or snapshot end, confirm a pending resize, or
    have it unlocked.
- pattern:
  - No more available PCI slots
  - maximum allowed number .. disk devices
  - TooManyDiskDevices
  - No free disk device names
  cause: AttachLimitReached
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] Attach Volume failed with error failed to attach v-1
    volume to i-1 compute: {"error": {"code": 403, "message": "The maximum allowed number (26) of disk devices to attach
    to a single instance has been exceeded."}}
- pattern: [No valid backend|host was found, Could not find any available weighted backend]
  cause: CapacityExhausted
  confidence: Possible
  source: openstack/cinder cinder/exception.py
  example: >-
    rpc error: code = Internal desc = CreateVolume failed with error {"error": {"code": 500, "message": "No valid
    backend was found. No weighed backends available"}}
  fix: Ask the cloud's operator whether a backend for this volume type and zone is up and has room, or use another type.
- pattern:
  - Unable to find Device path for volume
  - failed to find device for the volumeID
  - device path was empty
  - could not find attached Cinder disk
  - get device path from metadata service
  cause: DeviceNotFound
  source: 'kubernetes/cloud-provider-openstack pkg/csi/cinder/nodeserver.go, pkg/util/mount/mount.go'
  example: >-
    rpc error: code = Internal desc = Unable to find Device path for volume: failed to find device for the volumeID:
    "v-1" within the alloted time
  fix: >-
    Check that openstack server volume list has the volume, and that /dev/disk/by-id on the node has a link with the
    first 20 characters of its ID. If not, check udev and the image's hw_disk_bus; on VMware hosts, disk.EnableUUID.
- pattern:
  - Policy doesn't allow
  - The request you have made requires authentication
  - Unable to re-authenticate
  - Authentication failed
  unless: [<no-route>]
  cause: ProviderUnauthorized
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed with error {"error": {"code": 403, "message": "Policy doesn't
    allow volume:create to be performed."}}
- pattern:
  - No suitable endpoint|service could be found in the service catalog
  - You must provide exactly one of DomainID
  - You must provide a password to authenticate
  cause: DriverMisconfigured
  source: 'gophercloud/gophercloud errors.go (v1.0.0)'
  example: >-
    Failed to provision volume with StorageClass "standard": unable to initialize cinder client for region: r1, err: No
    suitable endpoint could be found in the service catalog.
  fix: >-
    Check region, os-endpoint-type and the login settings in cloud.conf. openstack catalog list must show a block
    storage v3 and a compute endpoint for that region.
- pattern: [specified cloud undefined, specified cloud * undefined]
  cause: DriverMisconfigured
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = [CreateVolume] specified cloud undefined'
  fix: >-
    The cloud key in the StorageClass's Secret must match a --cloud-name of the controller plugin and a Global section
    of that name in cloud.conf.
- pattern: CSI inline ephemeral volumes support is removed
  cause: InvalidVolumeConfig
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/nodeserver.go
  example: 'rpc error: code = Unimplemented desc = CSI inline ephemeral volumes support is removed in 1.31 release.'
  fix: 'Use a generic ephemeral volume (ephemeral.volumeClaimTemplate) in place of the inline csi volume.'
- pattern:
  - VolumeContentSource Snapshot|Backup .. is not yet available
  - VolumeContentSource Snapshot .. not found
  - Source Volume * not found
  cause: DataSourceNotReady
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/controllerserver.go
  example: >-
    rpc error: code = Unavailable desc = VolumeContentSource Snapshot s-1 is not yet available. status: creating
  fix: Check with openstack volume snapshot show that the source exists in this project and is available.
- pattern: [Could not verify * volume size, volume cannot be resized when status is, online resize is not available]
  cause: ResizeFailed
  source: 'kubernetes/cloud-provider-openstack pkg/csi/cinder/nodeserver.go, openstack/openstack_volumes.go'
  example: >-
    rpc error: code = Internal desc = Could not verify "v-1" volume size: current volume size is less than expected one
  fix: >-
    Set rescan-on-resize=true under [BlockStorage] in cloud.conf if the node does not see the new size. Growing an
    attached volume needs Cinder API 3.42 and a backend that supports it.
- pattern: is not attached to compute
  stages: [Attach]
  cause: DiskAttachedElsewhere
  confidence: Possible
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/openstack/openstack_volumes.go
  example: >-
    rpc error: code = Internal desc = [ControllerPublishVolume] failed to get device path of attached volume: disk
    "id-1" is not attached to compute: "id-1"
  fix: >-
    Compare the attachments in openstack volume show with openstack server volume list. If Cinder and Nova disagree, ask
    the cloud's operator.
- pattern: Version .. is not supported by the API
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to get volumes: got 406 instead {"computeFault": {"message": "Version 3.34
    is not supported by the API. Minimum is 3.0 and maximum is 3.27."}}
  fix: >-
    The cloud is older than the API version that the driver asks for. For Cinder, set ignore-volume-microversion=true
    under [BlockStorage] in cloud.conf. Multiattach needs Nova 2.60.
- pattern: Failed to get volumes Resource not found
  cause: DriverMisconfigured
  confidence: Possible
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Failed to get volumes: Resource not found'
  fix: Check that the catalog's block storage v3 endpoint is right for the project and region in cloud.conf.
- pattern: wrong cloud type
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: 'failed to provision volume with StorageClass "sc1": wrong cloud type'
  fix: >-
    The in-tree plugin needs Kubernetes to run with the built-in OpenStack provider. With an external one, use a
    StorageClass for cinder.csi.openstack.org.
- pattern: Originating snapshot status must be
  cause: DataSourceNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed with error got 400 instead: {"error": {"message": "Invalid
    snapshot: Originating snapshot status must be one of 'available' values"}}
- pattern: Already exists with same name and different capacity
  cause: InvalidVolumeConfig
  confidence: Possible
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/controllerserver.go
  example: 'rpc error: code = Internal desc = Volume Already exists with same name and different capacity'
- pattern: [Maximum number of snapshots allowed .. exceeded, Exceeded the configured limit of * snapshots per volume]
  cause: QuotaExceeded
  source: openstack/cinder cinder/exception.py
  example: >-
    rpc error: code = Internal desc = CreateSnapshot failed with error SnapshotLimitExceeded: Maximum number of
    snapshots allowed (10) exceeded
  fix: Compare the project's snapshots with its quota in openstack limits show --absolute.
- pattern: [Backups are not enabled in Cinder, Snapshot type must be]
  cause: InvalidVolumeConfig
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/controllerserver.go
  example: 'rpc error: code = FailedPrecondition desc = Backups are not enabled in Cinder'
  fix: Set type in the VolumeSnapshotClass to snapshot, or to backup where the cloud runs Cinder's backup service.
- pattern: timeout Snapshot * is still not Ready
  cause: OperationTimedOut
  source: kubernetes/cloud-provider-openstack pkg/csi/cinder/openstack/openstack_snapshots.go
  example: 'rpc error: code = Internal desc = CreateSnapshot failed with error: timeout, Snapshot s-1 is still not Ready'
