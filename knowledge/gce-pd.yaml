product: Google Persistent Disk
drivers: [pd.csi.storage.gke.io, kubernetes.io/gce-pd]
signs:
- pd.csi.storage.gke.io
- waiting for zonal op
- failed to insert zonal|regional disk
- failed cloud service attach disk call
- GCE PD
- GCE persistent disk
- RESOURCE_IN_USE_BY_ANOTHER_RESOURCE
fixes:
  ProviderUnauthorized:
    fix: >-
      Check that the driver's Google service account has roles/compute.storageAdmin, compute.instances.get, attachDisk
      and detachDisk, and roles/iam.serviceAccountUser on the nodes' account. On GKE, check the Kubernetes Engine
      Service Agent's role.
  AttachLimitReached:
    fix: >-
      The limit depends on the machine type, and is lower for Hyperdisk and shared-core machines. Use a larger type or
      more nodes, and upgrade the driver so that it reports the right limit.
  QuotaExceeded:
    fix: >-
      Raise the named Compute Engine quota for the region on the project's Quotas page. pd-balanced and pd-ssd both
      count against SSD_TOTAL_GB, as do the nodes' boot disks of those types.
  ProvisionerNotResponding:
    fix: >-
      On GKE, check that the GcePersistentDiskCsiDriver add-on is enabled; elsewhere, that csi-gce-pd-controller runs.
      kubernetes.io/gce-pd classes need it too.
  DriverNotOnNode:
    fix: >-
      Check that a pdcsi-node Pod (csi-gce-pd-node outside GKE) runs on the node. On GKE, it comes with the
      GcePersistentDiskCsiDriver add-on.
entries:
- pattern: [RESOURCE_IN_USE_BY_ANOTHER_RESOURCE, disk resource * is already being used]
  cause: DiskAttachedElsewhere
  source: >-
    kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-cloud-provider/compute/gce-compute.go,
    pkg/common/utils.go
  example: >-
    rpc error: code = Internal desc = Failed to Attach: failed when waiting for zonal op: operation operation-17 failed
    (RESOURCE_IN_USE_BY_ANOTHER_RESOURCE): The disk resource 'projects/demo/zones/us-east1-b/disks/pvc-1' is already
    being used by 'projects/demo/zones/us-east1-b/instances/node-2'
  fix: >-
    Check whether a second PV names the same disk. To share a disk between nodes, every user must attach it read-only,
    with readOnly: true in the PV.
- pattern:
  - disks count should be less than or equal to
  - exceeded limit maximum_persistent_disks
  - maximum_persistent_disks
  - maximum number of .. disks .. attached
  cause: AttachLimitReached
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to Attach: failed when waiting for zonal op: operation operation-17 failed
    (UNSUPPORTED_OPERATION): Maximum hyperdisk-balanced disks count should be less than or equal to [8], Requested : [9]
- pattern: [not a compatible disk type with the machine type, features are not compatible for creating instance]
  cause: InvalidVolumeConfig
  source: >-
    kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go,
    pkg/gce-cloud-provider/compute/gce-compute.go
  example: >-
    rpc error: code = InvalidArgument desc = 'pd-standard' is not a compatible disk type with the machine type
    c3-standard-4, please review the GCP online documentation
  fix: >-
    Match the disk type to the machine series: newer ones such as N4 and C4 take only Hyperdisk, while E2 and N1 need pd
    types. Select suitable nodes for the Pod, or restore a snapshot into a class of the other type.
- pattern: [disk type cannot be used by .. machine type, disk|disks .. not supported .. machine type]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = InvalidArgument desc = Failed to Attach: failed cloud service attach disk call: googleapi: Error
    400: pd-balanced disk type cannot be used by n4-standard-2 machine type., badRequest
  fix: >-
    Match the disk type to the machine series: newer ones such as N4 and C4 take only Hyperdisk, while E2 and N1 need pd
    types. Select suitable nodes for the Pod, or restore a snapshot into a class of the other type.
- pattern: ZONE_RESOURCE_POOL_EXHAUSTED
  cause: CapacityExhausted
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-cloud-provider/compute/gce-compute.go
  example: >-
    rpc error: code = Internal desc = CreateVolume failed to create single zonal disk pvc-1: failed to insert zonal
    disk: operation operation-17 failed (ZONE_RESOURCE_POOL_EXHAUSTED): The zone 'projects/demo/zones/us-east1-b' does
    not have enough resources available to fulfill the request.
- pattern: does not have enough resources available
  cause: CapacityExhausted
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: The zone 'projects/demo/zones/us-east1-b' does not have
    enough resources available to fulfill the request.
- pattern: RESOURCE_OPERATION_RATE_EXCEEDED
  cause: ProviderThrottled
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-cloud-provider/compute/gce-compute.go
  example: >-
    rpc error: code = Internal desc = CreateVolume failed to create single zonal disk pvc-1: failed to insert zonal
    disk: operation operation-17 failed (RESOURCE_OPERATION_RATE_EXCEEDED): Operation rate exceeded for resource
  fix: >-
    Too many operations used one disk or snapshot. The call is retried; make clones and restores of one source further
    apart.
- pattern: [could not find disk, could not find volume with ID, disk * could not be found]
  unless: [Error 403, Error 401, oauth2, dial tcp, <timeout>, x509, Error 429|500|502|503]
  cause: DiskNotFound
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = NotFound desc = Could not find disk Key{"pvc-1", zone: "us-east1-b"}: googleapi: Error 404: The
    resource 'projects/demo/zones/us-east1-b/disks/pvc-1' was not found, notFound
  fix: >-
    Check the project, zone or region, and name in the PV's volumeHandle. If the disk is gone, Cloud Audit Logs say who
    removed it; restore a snapshot under a new PV.
- pattern: [GCE persistent disk not found, GCE regional persistent disk not found]
  cause: DiskNotFound
  source: kubernetes/legacy-cloud-providers gce/gce_disks.go (v0.20.0)
  example: 'GCE persistent disk not found: diskName="data" zone="us-east1-b"'
  fix: 'Check that the PV''s pdName is a disk in the cluster''s project, and in the zone of the Pod''s node.'
- pattern: [could not find instance, instance * could not be found]
  unless: [Error 403, Error 401, oauth2, dial tcp, <timeout>, x509, Error 429|500|502|503]
  cause: InstanceNotFound
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = NotFound desc = Could not find instance projects/demo/zones/us-east1-b/instances/node-2:
    googleapi: Error 404: The resource 'projects/demo/zones/us-east1-b/instances/node-2' was not found, notFound
  fix: >-
    Check whether the VM was preempted or removed while its Node remained, and that the node ID in its CSINode names the
    right project and zone.
- pattern: resource @machine is not ready
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = InvalidArgument desc = Failed to Attach: failed cloud service attach disk call: googleapi: Error
    400: The resource 'projects/demo/zones/us-east1-b/instances/node-2' is not ready, resourceNotReady
- pattern: [disk * is not ready, disk * status is FAILED]
  cause: DiskNotReady
  tier: general
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = Internal desc = CreateVolume disk Key{"pvc-1"} had error checking ready status: Disk pvc-1 status
    is FAILED
- pattern: resourceNotReady
  unless: ['@snapshot is not ready']
  cause: DiskNotReady
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 400: The resource
    'projects/demo/zones/us-east1-b/disks/pvc-1' is not ready, resourceNotReady
- pattern: due to backoff condition
  cause: Unknown
  weight: Noise
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = Unavailable desc = ControllerPublish not permitted on node
    "projects/demo/zones/us-east1-b/instances/node-2" due to backoff condition
  fix: >-
    The driver is pausing after a failed attach or detach on this node. The real error is in an earlier event, or in the
    controller's log.
- pattern: [error verifying GCE PD, failed to find and re-link disk, no such disk was found]
  unless: [could not find tool at]
  cause: DeviceNotFound
  source: >-
    kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/utils_linux.go,
    pkg/deviceutils/device-utils.go
  example: >-
    rpc error: code = Internal desc = Error when getting device path: error verifying GCE PD ("pvc-1") is attached:
    timed out waiting for the condition
  fix: >-
    Check that the VM lists the disk, and that the node has its google- link in /dev/disk/by-id. A custom image needs
    Google's guest udev rules, with scsi_id and google_nvme_id.
- pattern: could not find tool at
  cause: MountHelperMissing
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/deviceutils/device-utils.go
  example: >-
    rpc error: code = Internal desc = error verifying GCE PD ("pvc-1") is attached: could not find tool at
    "/lib/udev_containerized/scsi_id", unable to verify device paths
  fix: 'Use the driver''s official image, which has scsi_id and google_nvme_id in /lib/udev_containerized.'
- pattern:
  - failed to pick zones
  - zones from topology only got
  - not enough remaining zones
  - does not match source volume zone|region
  - do not match source volume zone
  - no Storage Pools exist in zone
  unless: [googleapi, oauth2]
  cause: TopologyConflict
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = CreateVolume failed to pick zones for disk: failed to pick zones from
    topology: need 2 zones from topology, only got 1 unique zones
  fix: >-
    A regional disk needs two zones among the nodes and the class's allowedTopologies. A clone must be in its source's
    zone, and a pooled disk in its pool's.
- pattern: [does not have a node in zone, does not have nodes in specified zones]
  cause: TopologyConflict
  source: kubernetes/legacy-cloud-providers gce/gce_disks.go (v0.20.0)
  example: kubernetes does not have a node in zone "us-east1-d"
  fix: 'Name only zones that have nodes in the class, or name none and set volumeBindingMode: WaitForFirstConsumer.'
- pattern: [must be in the same zone, must be in the same region]
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = InvalidArgument desc = Failed to Attach: failed cloud service attach disk call: googleapi: Error
    400: Disk must be in the same zone as the instance, invalid
  fix: 'Give the PV a nodeAffinity for the disk''s zone, and have a node there.'
- pattern:
  - VolumeCapabilities is invalid
  - invalid access mode for disk type
  - only support ReadWriteOnce access mode
  - VolumeContentSource must be provided when AccessMode
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = VolumeCapabilities is invalid: specified multi writer with mount access
    type
  fix: >-
    Ask for ReadWriteOnce, or ReadOnlyMany for a disk made from a snapshot or clone. Several writers need volumeMode:
    Block and a type that allows it; for a shared filesystem use Filestore.
- pattern:
  - failed to extract parameters
  - parameters contain|contains invalid
  - cannot specify IOPS|throughput for disk type
  - replication type * is not supported
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = failed to extract parameters: parameters contains invalid option "fstype"
  fix: >-
    Make a new StorageClass with that parameter corrected. The filesystem's key is csi.storage.k8s.io/fstype, and zones
    go in allowedTopologies.
- pattern:
  - disk size cannot be smaller|larger than
  - provisioned IOPS|throughput cannot be
  - is smaller than the minimum size
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed to create single zonal disk pvc-1: failed to insert zonal
    disk: googleapi: Error 400: Invalid value for field 'resource.sizeGb': '10'. Disk size cannot be smaller than 200
    GB., invalid
  fix: >-
    Keep the claim's size and the class's IOPS and throughput within the limits that the message gives. A regional
    pd-standard disk starts at 200 GB, and a restore at its snapshot's size.
- pattern:
  - source volume .. must match new volume
  - is less than source volume CapacityRange
  - zonal disk clone from a regional disk
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = CreateVolume source volume disk type "pd-ssd" must match new volume
    "pd-balanced"
  fix: >-
    Give the clone its source's class and at least its size. To change the type or key, restore a snapshot instead.
- pattern: [source volume * does not exist, disk from source volume * is not ready]
  cause: DataSourceNotReady
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = NotFound desc = CreateVolume source volume projects/demo/zones/us-east1-b/disks/pvc-0 does not
    exist
- pattern: data cache PVC is scheduled on an incompatible node pool
  cause: TopologyConflict
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/node.go
  example: >-
    rpc error: code = InvalidArgument desc = The Data Cache PVC is scheduled on an incompatible node pool. Please select
    a node pool with data cache configured
  fix: Give the Pod a nodeSelector for a node pool that has Data Cache configured.
- pattern: volume ID is invalid
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = ControllerPublishVolume volume ID is invalid: failed to get id components
  fix: The PV's volumeHandle must be the disk's whole path, with its project, its zone or region, and its name.
- pattern: could not split nodeID
  cause: InstanceNotFound
  confidence: Possible
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: 'rpc error: code = Internal desc = could not split nodeID: failed to get id components'
  fix: Check that the node ID in the CSINode object is the VM's whole path, with its project and zone.
- pattern: requires restriping before being attached
  cause: DiskNotReady
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: >-
    rpc error: code = Internal desc = Disk (pvc-1) requires restriping before being attached to instance (node-2).
  fix: Ask Google Cloud Support to restripe the disk.
- pattern: failure parsing mount flags
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/node.go
  example: 'rpc error: code = Internal desc = failure parsing mount flags: invalid read_ahead_kb mount flag "x"'
  fix: Give read_ahead_kb in the mountOptions a whole number that is not negative.
- pattern: too many pending operations
  cause: InstanceBusy
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to Attach: failed cloud service attach disk call: googleapi: Error 400: Too
    many pending operations on a resource.
- pattern: cannot be attached in READ_ONLY|READ_WRITE mode
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Failed to Attach: failed cloud service attach disk call: googleapi: Error 400:
    Hyperdisk balanced cannot be attached in READ_ONLY mode
  fix: >-
    Check that the PV's access mode and readOnly suit the disk type. Of the Hyperdisk types, Hyperdisk ML is the one for
    read-only sharing.
- pattern: failed to get GCE GCECloudProvider
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: Failed to get GCE GCECloudProvider with error <nil>
  fix: >-
    The kubernetes.io/gce-pd plugin works only on Compute Engine, with its cloud provider configured. Use a class of
    pd.csi.storage.gke.io there, or of the cluster's own driver elsewhere.
- pattern:
  - Invalid snapshot parameters|type
  - invalid location for snapshot
  - Cannot create backup type * for regional disk
  - Snapshots are not supported with the multi-zone PV
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: 'rpc error: code = InvalidArgument desc = Invalid snapshot parameters: invalid location for snapshot: "mars"'
  fix: Check storage-locations and snapshot-type in the VolumeSnapshotClass. A regional disk cannot be saved as an image.
- pattern: snapshot .. status is FAILED
  cause: SnapshotFailed
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-pd-csi-driver/controller.go
  example: 'rpc error: code = Internal desc = Snapshot had error checking ready status: snapshot s-1 status is FAILED'
  fix: Compute Engine has given this snapshot up. Its operation in gcloud compute operations list says why.
