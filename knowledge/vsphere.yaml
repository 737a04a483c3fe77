product: vSphere
drivers: [csi.vsphere.vmware.com, kubernetes.io/vsphere-volume]
signs:
- csi.vsphere.vmware.com
- vsphere-csi-node
- vsphere-csi-controller
- ServerFaultCode
- LocalizedMethodFault
- CnsFault
- cns volume
- VirtualCenter
- VirtualCenterHost
- vCenter
- vSphere
- vSAN
- nodeVM
- shared datastores
- find VirtualMachine for node
- disk * not attached to node
- error trying to read attached disks
- error in formating and mounting volume
- CSINodeTopology
- pbm profile
fixes:
  DeviceNotFound:
    fix: >-
      Set disk.EnableUUID to TRUE in the node VM's advanced settings, with the VM powered off, and in its template.
      Without it the guest cannot see disk IDs under /dev/disk/by-id. Check too that the VM has a paravirtual SCSI
      controller.
    risk: Downtime
  ProviderUnauthorized:
    fix: >-
      Check the user (with its domain) and password in csi-vsphere.conf in the vsphere-config-secret Secret, that the
      account is not locked, and its roles in vCenter. Restart vsphere-csi-controller after a change.
  ProviderUnreachable:
    fix: >-
      Check that vsphere-csi-controller can resolve vCenter and reach it on port 443, and that vCenter's vsan-health and
      sps services run. For a certificate error, set ca-file or thumbprint in the driver's vSphere configuration.
  DriverNotOnNode:
    fix: >-
      Read the vsphere-csi-node Pod's log on this node, and the status of its CSINodeTopology. It registers only once
      the controller finds its VM in vCenter, so check the Node's providerID and the datacenters in csi-vsphere.conf.
  ShareAccessDenied:
    fix: >-
      Check the NetPermissions sections of csi-vsphere.conf: they must admit the node's address to the vSAN file share.
  AttachLimitReached:
    fix: >-
      Add paravirtual SCSI controllers to the node VM, which takes four, or add nodes. Keep MAX_VOLUMES_PER_NODE on
      vsphere-csi-node within what the VM takes.
entries:
- pattern: [disk * not attached to node, error trying to read attached disks]
  stages: [Mount]
  cause: DeviceNotFound
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/osutils/linux_os_utils.go
  example: 'rpc error: code = NotFound desc = disk: 6000c2900000000000000000000000a1 not attached to node'
  fix: >-
    Set disk.EnableUUID to TRUE in the node VM's advanced settings, with the VM powered off, and in its template.
    Without it the guest cannot see disk IDs under /dev/disk/by-id. Check too that the VM has a paravirtual SCSI
    controller.
  risk: Downtime
- pattern: [No disk UUID found, No vSphere disk ID found, failed to get Disk Number]
  cause: DeviceNotFound
  confidence: Possible
  source: kubernetes/legacy-cloud-providers vsphere/vclib/custom_errors.go (v0.20.0)
  example: 'AttachVolume.Attach failed for volume "pvc-1" : No disk UUID found'
  fix: >-
    Set disk.EnableUUID to TRUE in the node VM's advanced settings, with the VM powered off, and in its template.
    Without it the guest cannot see disk IDs under /dev/disk/by-id. Check too that the VM has a paravirtual SCSI
    controller.
  risk: Downtime
- pattern: Could not find attached VMDK
  cause: DeviceNotFound
  source: from memory of reports, not checked against source
  example: >-
    MountVolume.WaitForAttach failed for volume "pvc-1" : Could not find attached VMDK "[ds1] kubevols/pvc-1.vmdk".
    Timeout waiting for mount paths to be created.
  fix: >-
    Set disk.EnableUUID to TRUE in the node VM's advanced settings, with the VM powered off, and in its template.
    Without it the guest cannot see disk IDs under /dev/disk/by-id. Check too that the VM has a paravirtual SCSI
    controller.
  risk: Downtime
- pattern:
  - virtual machine wasn't found
  - node wasn't found
  - No VM found
  - empty List of Node VMs
  - nodeVmDetail details is empty
  - no virtual machines found in the kubernetes cluster
  cause: InstanceNotFound
  source: >-
    kubernetes-sigs/vsphere-csi-driver pkg/common/cns-lib/vsphere/virtualmachine.go, pkg/common/cns-lib/node/manager.go;
    kubernetes/legacy-cloud-providers vsphere/vclib/custom_errors.go (v0.20.0)
  example: >-
    rpc error: code = Internal desc = failed to find VirtualMachine for node:"worker-1". Error: node wasn't found
  fix: >-
    Check that the Node's providerID has its VM's UUID, that the VM's datacenter is listed in the vSphere configuration,
    and that the driver's user can see the VM. If the VM was rebuilt under the same name, restart the controller.
- pattern: [failed to find VirtualMachine for node, failed to retrieve NodeVM]
  cause: InstanceNotFound
  tier: loose
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: 'rpc error: code = Internal desc = failed to find VirtualMachine for node:"worker-1". Error: no result'
  fix: >-
    Check that the Node's providerID has its VM's UUID, that the VM's datacenter is listed in the vSphere configuration,
    and that the driver's user can see the VM. If the VM was rebuilt under the same name, restart the controller.
- pattern: [has already been deleted or has not been completely created, ManagedObjectNotFound]
  cause: InstanceNotFound
  confidence: Possible
  source: vmware/govmomi simulator/property_collector.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err ServerFaultCode: The object
    'vim.VirtualMachine:vm-1' has already been deleted or has not been completely created
  fix: >-
    The driver remembers a VM or other object that vCenter no longer has. Check for Nodes whose VM is gone or was
    registered anew, then restart the controller.
- pattern: [ResourceInUse, The resource * is in use, FileLocked]
  stages: [Attach, Mount]
  cause: DiskAttachedElsewhere
  source: vmware/govmomi vim25/types/types.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err failed to attach cns volume: "d1"
    to node vm: "vm-1". fault: "Fault: (*types.ResourceInUse)(0xc000), LocalizedMessage: The resource 'volume' is in
    use."
  fix: >-
    Find the VM that has the disk under Monitor, Cloud Native Storage, Container Volumes in vCenter. It is often a
    former node, or a backup proxy whose job has not ended.
- pattern: [Failed to lock the file, since it is locked]
  unless: [DiskLib_Grow]
  cause: DiskAttachedElsewhere
  source: from memory of reports, not checked against source
  example: 'AttachVolume.Attach failed for volume "pvc-1" : Failed to add disk ''scsi1:0''. Failed to lock the file'
  fix: >-
    Find the VM that has the disk under Monitor, Cloud Native Storage, Container Volumes in vCenter. It is often a
    former node, or a backup proxy whose job has not ended.
- pattern: Failed to add disk
  cause: DiskAttachedElsewhere
  tier: loose
  source: from memory of reports, not checked against source
  example: 'AttachVolume.Attach failed for volume "pvc-1" : Failed to add disk ''scsi1:2''.'
  fix: >-
    Read the failed Reconfigure task of the node's VM in vCenter. Usually another VM still has the disk and holds its
    lock.
- pattern: with existing snapshots .. be expanded
  cause: ResizeFailed
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = FailedPrecondition desc = volume: d1 with existing snapshots [d1+s1] cannot be expanded. Please
    delete snapshots before expanding the volume
  fix: A volume that has snapshots cannot grow on vSphere. See which VolumeSnapshots the claim has, and who needs them.
- pattern: DiskLib_Grow
  cause: ResizeFailed
  source: 'kubernetes-sigs/vsphere-csi-driver docs/book/features/volume_expansion.md (v2.3.0)'
  example: >-
    rpc error: code = Internal desc = failed to expand volume: "d1" to size: 2048 with error: A general system error
    occurred: Failed to lock the file: api = DiskLib_Grow
  fix: >-
    Growing an attached disk needs vCenter and every ESXi host at 7.0 Update 2 or later. Otherwise scale the workload to
    zero until the disk has grown.
  risk: Downtime
- pattern:
  - object or item referred to could not be found
  - CnsVolumeNotFoundFault
  - types.NotFound
  - types.FileNotFound
  - not found in QueryVolume
  - cns query volume did not return|retrieve the volume
  stages: [Attach, Mount, Release]
  cause: DiskNotFound
  source: >-
    vmware/govmomi simulator/esxcli.go, cns/types/types.go; kubernetes-sigs/vsphere-csi-driver
    pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err ServerFaultCode: The object or
    item referred to could not be found.
  fix: >-
    Look for the volume's ID under Container Volumes in vCenter, and for its VMDK on the datastore. If the file is
    there, ask the vSphere administrator whether the datastore's disk catalog is out of date. A disk can be lost with a
    VM that was destroyed while it had it.
- pattern:
  - Failed to retrieve datastore for vol
  - vim.fault.NotFound
  - File .. was not found
  - is not registered as a CNS Volume
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: 'AttachVolume.Attach failed for volume "pvc-1" : File [ds1] kubevols/pvc-1.vmdk was not found'
  fix: >-
    Look for the volume's ID under Container Volumes in vCenter, and for its VMDK on the datastore. If the file is
    there, ask the vSphere administrator whether the datastore's disk catalog is out of date. A disk can be lost with a
    VM that was destroyed while it had it.
- pattern: [incorrect user name or password, InvalidLogin]
  cause: ProviderUnauthorized
  source: vmware/govmomi vim25/soap/json_client_test.go
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: ServerFaultCode: Cannot complete login due to an
    incorrect user name or password.
- pattern: [NotAuthenticated, session is not authenticated]
  cause: ProviderUnauthorized
  source: >-
    vmware/govmomi vim25/types/types.go; kubernetes-sigs/vsphere-csi-driver pkg/common/cns-lib/volume/listview.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err ServerFaultCode: The session is
    not authenticated.
  fix: >-
    The driver's vCenter session has lapsed. Restart vsphere-csi-controller to log in again. If it comes back, check the
    password in vsphere-config-secret and upgrade the driver.
- pattern: [NoPermission, Permission to perform this operation was denied]
  cause: ProviderUnauthorized
  source: vmware/govmomi vim25/types/types.go
  example: 'rpc error: code = Internal desc = failed to create volume. Error: ServerFaultCode: NoPermission'
  fix: >-
    Give the driver's vCenter user Cns.Searchable and StorageProfile.View on the vCenter root, Datastore.FileManagement
    on the datastores, and the rights to add existing disks and to add or remove devices on the node VMs.
- pattern: [auth service could not find datastore, auth service no shared datastore found]
  cause: ProviderUnauthorized
  confidence: Possible
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: auth service: no shared datastore found for block
    volume provisioning
  fix: >-
    Give the driver's vCenter user Datastore.FileManagement and System.Read on a datastore that every node's host
    mounts, then restart vsphere-csi-controller.
- pattern: thumbprint does not match
  cause: ProviderUnreachable
  source: vmware/govmomi vim25/soap/client.go
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: host "vc.example.com:443" thumbprint does not
    match "AA:BB"
  fix: >-
    Check whether vCenter's certificate was renewed. Once you have verified it, put its thumbprint or CA in the driver's
    vSphere configuration, and restart the controller.
- pattern:
  - no shared datastores found
  - is not accessible to all nodes
  - is not a shared datastore across
  - no accessible datastores found
  - Failed to find a shared datastore matching zone
  - No matching datastores found
  - does not match the provided zones
  - No compatible datastores found for accessibility
  cause: TopologyConflict
  source: >-
    kubernetes-sigs/vsphere-csi-driver pkg/common/cns-lib/vsphere/hostsystem.go, pkg/csi/service/common/vsphereutil.go;
    kubernetes/legacy-cloud-providers vsphere/vsphere.go (v0.20.0)
  example: >-
    rpc error: code = Internal desc = failed to get shared datastores in kubernetes cluster. Error: no shared datastores
    found for nodeVm: VirtualMachine:vm-1
  fix: >-
    Mount the datastore on the host of every node VM, control plane included, and check that the driver's user can see
    it. If hosts cannot share one, tag them with zones and set topology-categories in csi-vsphere.conf.
- pattern: no pbm profile found
  cause: InvalidVolumeConfig
  source: vmware/govmomi pbm/client.go
  example: 'rpc error: code = Internal desc = failed to create volume. Error: no pbm profile found with name: "gold"'
  fix: >-
    Set storagepolicyname to the exact name of a VM storage policy in vCenter, and check that the driver's user has
    StorageProfile.View.
- pattern: [No compatible datastores|datastore found, datastore is not compatible with the storagePolicy]
  unless: [for accessibility]
  cause: InvalidVolumeConfig
  source: >-
    kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go; kubernetes/legacy-cloud-providers
    vsphere/vclib/pbm.go (v0.20.0)
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: No compatible datastores found for storage policy
    "gold" on VC "vc.example.com"
  fix: >-
    Open the storage policy's Storage Compatibility in vCenter. At least one datastore that all nodes share must be
    listed; check its tags and free space.
- pattern:
  - specified in the storage class is not found
  - specified in the create volume spec is not found
  - failed to find datastoreURL
  - Datastore * not found
  - ambiguous datastore name
  stages: [Claim]
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/vsphere-csi-driver pkg/csi/service/common/vsphereutil.go; vmware/govmomi find/error.go'
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: DatastoreURL: ds:///vmfs/volumes/ds1/ specified in
    the storage class is not found.
  fix: >-
    Copy the datastore's URL from its Summary page into datastoreurl, with the trailing slash (the in-tree plugin takes
    its name), and check that the driver's user can see it.
- pattern:
  - no datastores found to create file volume
  - vSAN file service may be disabled
  - vSAN file service is not supported
  - fileshare volume creation is not supported
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = FailedPrecondition desc = no datastores found to create file volume, vSAN file service may be
    disabled
  fix: >-
    ReadWriteMany and ReadOnlyMany need vSAN File Service. Turn it on and give the driver's user Host.Config.Storage on
    that cluster, or ask for ReadWriteOnce.
- pattern:
  - fstype * not supported for
  - parsing storage class parameters failed
  - unsupported fsType
  - block volume mode is not supported for
  - does not support creating volume using in-tree
  - read only not supported for Block Volume
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/common/util.go, pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = InvalidArgument desc = volume capability not supported. Err: fstype ext4 not supported for
    ReadWriteMany or ReadOnlyMany volume creation
  fix: >-
    The class takes storagepolicyname, datastoreurl and csi.storage.k8s.io/fstype, not the in-tree parameters. Use ext4
    or xfs for ReadWriteOnce, and nfs4 with vSAN File Service for ReadWriteMany.
- pattern: [NoDiskSpace, InsufficientStorageSpace, Insufficient disk space on datastore]
  cause: CapacityExhausted
  source: vmware/govmomi vim25/types/types.go
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: fault: (*types.NoDiskSpace)(0xc000) Insufficient
    disk space on datastore ds1
  fix: 'Grow the datastore, or let the storage policy match another. On vSAN, count the policy''s extra copies.'
- pattern: [InaccessibleDatastore, Datastore * is not accessible]
  unless: [to all nodes]
  cause: DiskNotReady
  source: vmware/govmomi vim25/types/types.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err failed to attach cns volume: "d1"
    to node vm: "vm-1". fault: "Fault: (*types.InaccessibleDatastore)(0xc000), LocalizedMessage: Datastore 'ds1' is not
    accessible."
  fix: >-
    Check in vCenter that the datastore is mounted and connected on the host of this node's VM, and not in maintenance
    mode.
- pattern:
  - TooManyDevices
  - SCSI Controller Limit of * has been reached
  - MissingController
  - missing SCSI controller
  - does not have any available slots
  cause: AttachLimitReached
  source: >-
    vmware/govmomi vim25/types/types.go; kubernetes/legacy-cloud-providers vsphere/vclib/virtualmachine.go (v0.20.0)
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err failed to attach cns volume: "d1"
    to node vm: "vm-1". fault: "Fault: (*types.MissingController)(0xc000), LocalizedMessage: The device '0' is missing a
    controller."
  fix: Check that the VM has a paravirtual SCSI controller with a free slot. A VM takes four such controllers.
- pattern:
  - TaskInProgress
  - ConcurrentAccess
  - Another task is already in progress
  - concurrent modification by another operation
  - types.MethodDisabled
  - method is disabled by
  cause: InstanceBusy
  source: vmware/govmomi vim25/types/types.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err failed to attach cns volume: "d1"
    to node vm: "vm-1". fault: "Fault: (*types.TaskInProgress)(0xc000), LocalizedMessage: Another task is already in
    progress."
  fix: >-
    Look in the node VM's tasks in vCenter for a snapshot, backup or vMotion that holds it. The driver retries once that
    ends.
- pattern: [HostNotConnected, types.HostCommunication, Unable to communicate with the remote host]
  cause: ProviderUnreachable
  source: vmware/govmomi vim25/types/types.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err failed to attach cns volume: "d1"
    to node vm: "vm-1". fault: "Fault: (*types.HostNotConnected)(0xc000), LocalizedMessage: Unable to communicate with
    the remote host, since it is disconnected."
  fix: Check in vCenter that the ESXi host of this node's VM is connected and responding.
- pattern: [DeviceUnsupportedForVmVersion, failed to set keepAfterDeleteVm, operation is not supported on the object]
  cause: DriverMisconfigured
  tier: loose
  source: >-
    vmware/govmomi vim25/types/types.go; kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err ServerFaultCode: The operation is
    not supported on the object.
  fix: >-
    Check that the node's VM is at hardware version 15 or later, and that its host and vCenter are new enough for the
    driver. Upgrading the VM's compatibility takes a power-off.
  risk: Downtime
- pattern: [Cannot attach the disk .. CBT|change_tracking, change tracking, ctkEnabled, CBT enabled|disabled]
  cause: InvalidVolumeConfig
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "d1" with node: "n1" err CnsFault error: Cannot enable
    change tracking on the disk
  fix: >-
    Check that Changed Block Tracking (ctkEnabled) is set alike on all node VMs and their disks. Backup software often
    turns it on for only some.
- pattern:
  - no Virtual Center hosts defined
  - virtual center wasn't found in registry
  - vsphere.conf does not have
  - topology category names not specified
  - username is invalid make sure
  - datacenter * not found
  cause: DriverMisconfigured
  source: >-
    kubernetes-sigs/vsphere-csi-driver pkg/common/config/config.go, pkg/common/cns-lib/vsphere/virtualcentermanager.go;
    vmware/govmomi find/error.go
  example: 'rpc error: code = Internal desc = failed to create volume. Error: datacenter ''dc1'' not found'
  fix: >-
    Check the VirtualCenter section, datacenters (with their folder path), user and topology-categories in the driver's
    vSphere configuration, then restart the controller.
- pattern: [device already in use and mounted elsewhere, block volume already mounted in more than one place]
  cause: DeviceBusy
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/osutils/linux_os_utils.go
  example: 'rpc error: code = Internal desc = device already in use and mounted elsewhere'
  fix: >-
    See with findmnt and lsblk what has the device on the node. If it is multipathd, blacklist VMware's virtual disks in
    multipath.conf.
- pattern:
  - types.InvalidState
  - operation is not allowed in the current state
  - InvalidPowerState
  - cannot be performed in the current state
  - QuestionPending
  - has a question pending
  cause: InstanceBusy
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "id-1" with node: "n-1" err fault:
    (*types.InvalidPowerState) The attempted operation cannot be performed in the current state (Powered off).
  fix: Check in vCenter that the node's VM is powered on, and has no pending question, snapshot or vMotion.
- pattern: [Invalid configuration for device, InvalidDeviceSpec]
  cause: InvalidVolumeConfig
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "id-1" with node: "n-1" err fault:
    (*types.InvalidDeviceSpec) Invalid configuration for device '0'.
  fix: >-
    Read the failed Reconfigure task of the node's VM in vCenter. Check the VMDK's path, that the VM's host mounts its
    datastore, and that a SCSI slot is free.
- pattern: [CannotAccessFile, Unable to access file, Invalid datastore path, parent virtual disk has been modified]
  cause: DiskNotReady
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to attach disk: "id-1" with node: "n-1" err fault:
    (*types.CannotAccessFile) Unable to access file [ds1] fcd/a.vmdk
  fix: >-
    Check that the host of the node's VM mounts the disk's datastore, and whether a VM snapshot or a backup involves the
    disk.
- pattern: [A specified parameter was not correct, No datastore matches]
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: ServerFaultCode: A specified parameter was not
    correct: profileId
  fix: Check the StorageClass's storage policy and datastore, and that they fit each other.
- pattern: usable fault domains
  cause: CapacityExhausted
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to create volume. Error: failed to create volume with fault: "CnsFault
    error: There are currently 2 usable fault domains. The operation requires 1 more usable fault domains."
  fix: Too few vSAN hosts can take the storage policy's copies. Check for hosts in maintenance mode and for full disks.
- pattern: [failed to get shared datastores for topology, No datastore found for volume provisioning]
  cause: TopologyConflict
  tier: loose
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = Internal desc = failed to get shared datastores for topology segments map[a:b] in vCenter "vc".
    Error: no hosts found
  fix: >-
    Check the zone and region tags in vCenter, and that all hosts of the zone mount a datastore that the driver's user
    can see.
- pattern: [could not retrieve volume information for volume ID, failed to get VolumeID from volumeMigrationService]
  cause: DiskNotFound
  tier: fallback
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = Internal desc = queryVolumeUtil could not retrieve volume information for volume ID: "id-1" in
    vCenter "vc"
- pattern: [can not be mounted on windows node, not supported for|by windows]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/osutils/windows_os_utils.go
  example: 'rpc error: code = Internal desc = vSAN file service volume can not be mounted on windows node'
  fix: >-
    On Windows nodes the driver has neither file volumes nor raw devices. Use ReadWriteOnce with volumeMode Filesystem
    and fstype ntfs.
- pattern: [volume previously published with different options, access mode conflicts with existing mount]
  cause: InvalidVolumeConfig
  confidence: Possible
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/osutils/linux_os_utils.go
  example: 'rpc error: code = Internal desc = volume previously published with different options'
  fix: >-
    The node already has this volume mounted the other way, read-only or read-write. Check readOnly in the PV and its
    Pods, and whether the kernel made the mount read-only.
- pattern: [No zone tags found in vCenter, does not match any tags for node]
  cause: DriverMisconfigured
  source: kubernetes/legacy-cloud-providers vsphere/vsphere.go (v0.20.0)
  example: 'failed to provision volume with StorageClass "sc1": No zone tags found in vCenter'
  fix: Tag each node's host, cluster or datacenter in vCenter with the categories that [Labels] in vsphere.conf names.
- pattern: [Controller type not supported, resource pool * not found, folder * not found]
  cause: DriverMisconfigured
  source: kubernetes/legacy-cloud-providers vsphere/vsphere.go (v0.20.0)
  example: >-
    AttachVolume.Attach failed for volume "pvc-1" : Controller type not supported. Please configure 'lsilogic-sas' OR
    'pvscsi'
  fix: Check folder and resourcepool-path under [Workspace] in vsphere.conf, and scsicontrollertype under [Disk].
- pattern: [VolumeOptions verification failed, is not a VSAN datastore]
  cause: InvalidVolumeConfig
  source: kubernetes/legacy-cloud-providers vsphere/vclib/custom_errors.go (v0.20.0)
  example: 'failed to provision volume with StorageClass "sc1": VolumeOptions verification failed'
  fix: >-
    Check the StorageClass: diskformat takes thin, zeroedthick or eagerzeroedthick, and vSAN policy parameters need a
    vSAN datastore.
- pattern: number of snapshots on the source volume .. reaches the configured maximum
  cause: QuotaExceeded
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: >-
    rpc error: code = FailedPrecondition desc = the number of snapshots on the source volume 5d1f-77 reaches the
    configured maximum (3)
  fix: Keep fewer snapshots of this volume, or raise global-max-snapshots-per-block-volume in the driver's configuration.
- pattern: cannot snapshot migrated vSphere volume
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/vsphere-csi-driver pkg/csi/service/vanilla/controller.go
  example: 'rpc error: code = Unimplemented desc = cannot snapshot migrated vSphere volume. :"[ds1] kubevols/a.vmdk"'
