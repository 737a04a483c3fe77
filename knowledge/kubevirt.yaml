product: KubeVirt and Harvester CSI
drivers: [csi.kubevirt.io, driver.harvesterhci.io]
signs: [csi.kubevirt.io, driver.harvesterhci.io, infraStorageclass, find device by serial id]
fixes:
  ProviderUnauthorized:
    fix: >-
      Check that the driver's kubeconfig for the host cluster (the cloud-config file on Harvester) is current and
      belongs to the VMs' namespace.
  ProviderUnreachable:
    fix: Check that the driver's Pods can reach the host cluster's API server at the address in their kubeconfig.
  DriverForbidden:
    fix: >-
      If the account belongs to the host cluster, grant the permission there, in the VMs' namespace, not in the guest
      cluster.
  OperationTimedOut:
    fix: Look in the host cluster, at the events of the PVC that has this volume's name and of the VM's hp-volume Pod.
entries:
- pattern:
  - couldn't find device by serial id
  - no matching disk for volume
  - hot-plug volume * is not ready
  cause: DeviceNotFound
  source: kubevirt/csi-driver pkg/service/node.go; harvester/harvester-csi-driver pkg/csi/node_server.go
  example: 'rpc error: code = Unknown desc = couldn''t find device by serial id'
  fix: >-
    In the host cluster, check that the VirtualMachineInstance's volumeStatus shows the volume as Ready and that its
    hp-volume Pod runs.
- pattern: volume is attached to another VM
  cause: DiskAttachedElsewhere
  source: kubevirt/csi-driver pkg/service/controller.go
  example: 'rpc error: code = FailedPrecondition desc = volume is attached to another VM'
  fix: >-
    In the host cluster, see which VirtualMachineInstance lists the volume and whether it is still a node of this
    cluster.
- pattern: infraStorageclass is not in the allowed list
  cause: InvalidVolumeConfig
  source: kubevirt/csi-driver pkg/service/controller.go
  example: 'rpc error: code = InvalidArgument desc = infraStorageclass is not in the allowed list'
  fix: >-
    Set the class's infraStorageClassName to an allowed host class, or add it to allowList in the driver's
    infraStorageClassEnforcement setting.
- pattern: non-block volume with RWX access mode is not supported
  cause: InvalidVolumeConfig
  source: kubevirt/csi-driver pkg/service/controller.go
  example: 'rpc error: code = InvalidArgument desc = non-block volume with RWX access mode is not supported'
  fix: Use ReadWriteOnce, or volumeMode Block with ReadWriteMany.
- pattern: access mode .. is not supported
  cause: InvalidVolumeConfig
  source: harvester/harvester-csi-driver pkg/csi/controller_server.go
  example: 'rpc error: code = InvalidArgument desc = access mode MULTI_NODE_MULTI_WRITER is not supported'
  fix: >-
    Use ReadWriteOnce. On Harvester, ReadWriteMany needs a recent driver and a class whose hostStorageClass is an RWX
    class.
- pattern:
  - is not ready to be attached
  - NetworkFS * is not ready
  - NetworkFileSystem * is being recreated
  cause: DiskNotReady
  source: harvester/harvester-csi-driver pkg/csi/controller_server.go, pkg/csi/node_server.go
  example: 'rpc error: code = Aborted desc = The PVC pvc-1 in phase Pending is not ready to be attached'
  fix: In the Harvester cluster, read the events of the PVC with this name and the state of its Longhorn volume.
- pattern: the PVC * does not exist
  cause: DiskNotFound
  stages: [Attach]
  source: harvester/harvester-csi-driver pkg/csi/controller_server.go
  example: 'rpc error: code = NotFound desc = The PVC pvc-1 does not exist'
  fix: >-
    The backing PVC is missing from the Harvester cluster. Check that the driver's cloud-config names the VMs'
    namespace.
- pattern:
  - vm * not found
  - virtualmachines.kubevirt.io|virtualmachineinstances.kubevirt.io * not found
  cause: InstanceNotFound
  source: kubevirt/csi-driver pkg/service/controller.go
  example: 'rpc error: code = NotFound desc = vm worker-1 not found'
  fix: Check that the host cluster has a running VM with this node's name in the namespace that the driver uses.
- pattern: HotplugVolumes feature gate is not enabled
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Unknown desc = Unable to Add Volume because HotplugVolumes feature gate is not enabled.'
  fix: Add HotplugVolumes to the feature gates of the KubeVirt resource in the host cluster.
- pattern: datavolumes.cdi.kubevirt.io * not found
  cause: DiskNotFound
  stages: [Attach]
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Unknown desc = datavolumes.cdi.kubevirt.io "pvc-1" not found'
  fix: Look for the DataVolume in the host cluster, in the namespace that the driver uses.
- pattern:
  - remove volume request for volume * already exists
  - removal in progress from
  cause: DiskNotReady
  confidence: Possible
  source: kubevirt/kubevirt pkg/virt-api/rest/volumes.go
  example: >-
    rpc error: code = Unknown desc = unable to add volume since a remove volume request for volume [pvc-1] already
    exists and is still being processed
  fix: An earlier unplug has not finished. In the host cluster, look at the VM's volumeRequests and its hp-volume Pod.
- pattern: VMI is not running
  cause: InstanceBusy
  source: kubevirt/kubevirt pkg/virt-api/rest/subresource.go
  example: >-
    rpc error: code = Unknown desc = Operation cannot be fulfilled on virtualmachineinstance.kubevirt.io "w-1": VMI is
    not running
