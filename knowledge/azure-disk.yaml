product: Azure Disk
drivers: [disk.csi.azure.com, kubernetes.io/azure-disk]
signs:
- disk.csi.azure.com
- azureDisk
- findDiskByLun
- failed to find disk on lun
- azure instance id
- AttachDiskWhileBeingDetached
- compute.DisksClient
- compute.VirtualMachinesClient
- compute.VirtualMachineScaleSetVMsClient
fixes:
  ProviderUnauthorized:
    fix: >-
      Give the cluster's identity Contributor on the resource groups of the disk and the nodes, and Reader on any disk
      encryption set. If it is a service principal, check that its secret has not expired.
  ProviderUnreachable:
    fix: >-
      Let the driver's controller reach Azure Resource Manager and the Microsoft Entra login endpoint on port 443: check
      the egress firewall, proxy settings, network policies and cluster DNS.
  DriverMisconfigured:
    fix: >-
      Give the driver a valid azure.json, in the azure-cloud-provider Secret in kube-system (key cloud-config) or in
      /etc/kubernetes on its node, then restart the driver's controller.
  DriverNotOnNode:
    fix: >-
      Check that the csi-azuredisk-node Pod runs on this node and tolerates its taints. On AKS, turn the driver on with
      az aks update --enable-disk-driver.
  DiskNotFound:
    fix: >-
      Check that the PV's volumeHandle is the disk's full resource ID, with the right subscription and resource group.
      The activity log shows whether the disk was moved or removed.
entries:
- pattern: maximum number of data disks
  cause: AttachLimitReached
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"The maximum number
    of data disks allowed to be attached to a VM of this size is 8."}}
  fix: >-
    Use more nodes or a VM size that takes more data disks. If the scheduler overfills nodes, compare the CSINode's
    allocatable count with the size's limit, less any disks attached outside Kubernetes.
- pattern: [all LUNs are used, could not find enough disk luns]
  cause: AttachLimitReached
  source: >-
    kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_controller_common.go; kubernetes/legacy-cloud-providers
    azure/azure_controller_common.go (v0.20.0)
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with could not find enough disk
    luns(current: 0) for diskMap(map[], len=1), diskURI(pvc-1)
- pattern: [disk is currently being detached, AttachDiskWhileBeingDetached, last detach operation failed]
  cause: DetachStuck
  source: andyzhangx/demo issues/azuredisk-issues.md
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"AttachDiskWhileBeingDetached","message":"Cannot
    attach data disk 'pvc-2' to VM 'aks-pool-1' because the disk is currently being detached or the last detach
    operation failed."}}
  fix: >-
    The disk in the message, which may be another Pod's, has not finished leaving this VM. If that lasts, have Azure
    apply the VM's model again with az vm update or az vmss update-instances, which can restart the VM.
  risk: Downtime
- pattern: [is in ToBeDetached state, is still attached to node * on lun]
  cause: DetachStuck
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_controller_common.go
  example: >-
    rpc error: code = Internal desc = Could not detach volume pvc-1 from node aks-pool-1: disk(pvc-1) is still attached
    to node(aks-pool-1) on lun(2), vmState: Updating
  fix: Look at the VM's provisioning state and activity log for the update that failed or still runs.
- pattern:
  - already attached to node .. could not be attached to node
  - disk is already owned by VM
  - refusing dangling detach
  - AcquireDiskLeaseFailed
  - DiskBlobAlreadyInUseByAnotherDisk
  - can be attached to only one VM at a time
  cause: DiskAttachedElsewhere
  source: >-
    kubernetes/legacy-cloud-providers azure/azure_controller_common.go (v0.22.0); andyzhangx/demo
    issues/azuredisk-issues.md
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-2 failed with
    disk(/subscriptions/s1/disks/pvc-1) already attached to node(aks-pool-1), could not be attached to node(aks-pool-2)
  fix: >-
    The disk's managedBy field (az disk show) names the VM that has it. The driver frees it from a node of this cluster
    by itself; check whether that VM belongs to another cluster or two PVs name one disk.
- pattern: [already attached to node * could not be deleted, Disk * is attached to VM]
  stages: [Release]
  cause: DeletionBlocked
  source: >-
    kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_managedDiskController.go; andyzhangx/demo
    issues/azuredisk-issues.md
  example: 'rpc error: code = Internal desc = disk(pvc-1) already attached to node(aks-pool-1), could not be deleted'
- pattern: state of disk * is .. not in expected
  cause: DiskNotReady
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_controller_common.go
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with state of disk(pvc-1) is
    ActiveSAS, not in expected Unattached state
  fix: >-
    ActiveSAS means that an export or backup has the disk open: let that end. Reserved means that a stopped VM has it;
    managedBy in az disk show names the VM.
- pattern: [active shared access signature, ActiveSAS]
  cause: DiskNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"There is an active
    shared access signature outstanding for disk pvc-1."}}
  fix: >-
    An export or backup has the disk open. Let it end; if its owner confirms that nothing reads the disk any more, az
    disk revoke-access ends the access.
- pattern: [not in the same zone as the VM, not in zone, cannot be attached to the VM because it is not in]
  cause: TopologyConflict
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 400, RawError: {"error":{"code":"BadRequest","message":"Disk pvc-1 cannot be
    attached to the VM because it is not in the same zone as the VM. VM zone: '2'. Disk zone: '1'."}}
  fix: >-
    Use a StorageClass with volumeBindingMode: WaitForFirstConsumer, or a ZRS skuName. Run this Pod in the disk's zone,
    and give a hand-written PV a nodeAffinity for it; a disk without a zone needs a node without one.
- pattern:
  - requires a VM size that supports Premium
  - not supported for VM size
  - VM size * does not support .. storage
  - Premium storage is not supported
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"Requested operation
    cannot be performed because storage account type Premium_LRS is not supported for VM size Standard_D2_v3."}}
  fix: >-
    Run the Pod on a VM size with premium storage (an s in its name, as in Standard_D4s_v5), or use skuName
    StandardSSD_LRS.
- pattern: [ultraSSDEnabled, additionalCapabilities.ultraSSDEnabled, UltraSSD_LRS .. can be used only]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 400, RawError: {"error":{"code":"InvalidParameter","message":"Managed disks with
    UltraSSD_LRS storage account type can be used only with VMs that have additionalCapabilities.ultraSSDEnabled set."}}
  fix: Run the Pod on a node pool made with --enable-ultra-ssd, in a zone that offers Ultra disks.
- pattern: PremiumV2_LRS .. only .. availability zone|zones
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 400, RawError: {"error":{"code":"InvalidParameter","message":"Managed disks with
    PremiumV2_LRS storage account type can be used only with Virtual Machines in an Availability Zone."}}
  fix: 'Run the Pod on a node pool with availability zones, and use volumeBindingMode: WaitForFirstConsumer.'
- pattern:
  - cachingMode * is not supported
  - cachingMode ReadOnly|ReadWrite is not supported
  - is not supported cachingmode
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azureutils/azure_disk_utils.go
  example: 'rpc error: code = InvalidArgument desc = cachingMode ReadOnly is not supported for PremiumV2_LRS'
  fix: 'Set cachingMode: None in the StorageClass. Premium SSD v2 and Ultra disks take nothing else.'
- pattern: [Only Disk CachingType, caching .. not supported, CachingType .. supported]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"Only Disk
    CachingType 'None' is supported for disk with size greater than 4095 GB."}}
  fix: >-
    Set cachingMode: None in the StorageClass or the PV's volumeAttributes. Shared, Ultra and Premium SSD v2 disks, and
    those of 4 TiB or more, have no host cache.
- pattern:
  - mountVolume is not supported for access mode
  - is not supported for non-shared disk
  - Volume capability|capabilities not supported
  - MaxShares value not supported
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/azuredisk-csi-driver pkg/azureutils/azure_disk_utils.go, pkg/azuredisk/controllerserver.go'
  example: >-
    rpc error: code = InvalidArgument desc = access mode: MULTI_NODE_MULTI_WRITER is not supported for non-shared disk
  fix: >-
    Ask for ReadWriteOnce, or use an Azure Files class for ReadWriteMany. A disk can be shared only with volumeMode:
    Block and maxShares of 2 or more.
- pattern:
  - is not supported sku/storageaccounttype
  - is not supported NetworkAccessPolicy|PublicNetworkAccess
  - invalid parameter * in storage class
  - Failed parsing disk parameters
  - parameter is only applicable in
  - format of DiskEncryptionSetID * is incorrect
  - DiskAccessID should not be empty
  cause: InvalidVolumeConfig
  source: >-
    kubernetes-sigs/azuredisk-csi-driver pkg/azureutils/azure_disk_utils.go,
    pkg/azuredisk/azure_managedDiskController.go
  example: >-
    rpc error: code = InvalidArgument desc = Failed parsing disk parameters: invalid parameter tier in storage class
  fix: >-
    Make a StorageClass with the named parameter corrected, and check that this driver version knows it. IOPS and
    throughput can be set only for UltraSSD_LRS and PremiumV2_LRS.
- pattern: [invalid disk URI, could not get disk name from]
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/azuredisk-csi-driver pkg/azureutils/azure_disk_utils.go (v1.25.0)'
  example: >-
    rpc error: code = NotFound desc = Volume not found, failed with error: could not get disk name from data1, correct
    format: .*/disks/(.+)
  fix: >-
    The PV's volumeHandle or diskURI must be the disk's full resource ID, as az disk show prints it, with no trailing
    slash.
- pattern: [Addition of a blob based disk, Addition of a managed disk to a VM with blob based]
  cause: InvalidVolumeConfig
  source: andyzhangx/demo issues/azuredisk-issues.md
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"Addition of a blob
    based disk to VM with managed disks is not supported."}}
  fix: >-
    A VM cannot mix managed and unmanaged disks. Use a StorageClass whose kind matches the nodes' OS disks, normally
    kind: Managed.
- pattern: [KeyVaultAccessForbidden, Unable to access key vault resource, KeyVaultKeyNotEnabled, KeyVaultKeyNotFound]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 403, RawError:
    {"error":{"code":"KeyVaultAccessForbidden","message":"Unable to access key vault resource 'k1' to enable encryption
    at rest."}}
  fix: >-
    Give the disk encryption set's identity the Key Vault Crypto Service Encryption User role (or get, wrapKey and
    unwrapKey), and check that the key is enabled and has not expired.
- pattern: [not a vmss instance, not an active Virtual Machine Scale Set VM, instance not found]
  cause: InstanceNotFound
  source: 'kubernetes-sigs/cloud-provider-azure pkg/provider/azure_vmss.go, pkg/consts/consts.go'
  example: >-
    rpc error: code = Internal desc = failed to get azure instance id for node "aks-pool-1" (not a vmss instance)
  fix: >-
    Check that the Node's VM still exists and matches its providerID, and that vmType (vmss or standard) and
    resourceGroup in azure.json fit this node.
- pattern: failed to get azure instance id
  cause: InstanceNotFound
  tier: loose
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/controllerserver.go
  example: 'rpc error: code = Internal desc = failed to get azure instance id for node "aks-pool-1" (no result)'
  fix: >-
    Check that the Node's VM still exists and matches its providerID, and that vmType (vmss or standard) and
    resourceGroup in azure.json fit this node.
- pattern:
  - preempted by a more recent operation
  - OperationPreempted
  - conflict with a concurrent request
  - CanceledAndSupersededDueToAnotherOperation
  - etag provided in If-Match header
  cause: InstanceBusy
  source: kubernetes-sigs/cloud-provider-azure pkg/consts/consts.go
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationPreempted","message":"Operation execution
    has been preempted by a more recent operation."}}
  fix: >-
    Another change to the VM or scale set got in the way, and the driver retries. If it lasts, see in the activity log
    what keeps updating it: an upgrade, the autoscaler, or an extension.
- pattern:
  - VM is marked for deletion
  - not allowed on VM .. marked for deletion
  - VMExtensionProvisioningError|VMExtensionProvisioningTimeout
  - VM has reported a failure when processing extension
  - AnotherOperationInProgress
  - VM .. is in failed state
  - VM is being deallocated
  - Scale Set .. marked for deletion
  - VMAgentStatusCommunicationError
  - OSProvisioningTimedOut
  cause: InstanceBusy
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"Operation 'update'
    is not allowed on VM 'aks-pool-1' since the VM is marked for deletion."}}
  fix: >-
    Check the VM's provisioning state and its extensions: every attach is a VM update, and can fail with them. Cordon
    the node so that new Pods go elsewhere.
- pattern: [A disk at LUN * already exists, A disk with name * already exists]
  cause: InstanceBusy
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 400, RawError: {"error":{"code":"InvalidParameter","message":"A disk at LUN 2
    already exists."}}
  fix: >-
    Check that nothing else attaches disks to this VM. If nothing does, the driver's cached list of its disks may be out
    of date, which a restart of the driver's controller clears.
- pattern: [Disk * is not found, ResourceNotFound .. @disk]
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 404, RawError: {"error":{"code":"NotFound","message":"Disk
    /subscriptions/s1/resourceGroups/rg1/providers/Microsoft.Compute/disks/pvc-1 is not found."}}
  fix: >-
    Check the disk's resource ID, and whether it was moved or removed. If the message names another volume's disk, the
    VM still lists that missing disk, and every attach to it fails.
- pattern:
  - failed to find disk on|by lun
  - findDiskByLun * failed
  - failed to find device path with lun
  - azureDisk WaitForAttach failed within timeout
  - could not find disk id for lun
  cause: DeviceNotFound
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/nodeserver.go; andyzhangx/demo issues/azuredisk-issues.md
  example: >-
    rpc error: code = Internal desc = failed to find disk on lun 3. azureDisk - findDiskByLun(3) failed with
    error(failed to find disk by lun 3)
  fix: >-
    Check that the VM lists the disk at this LUN, and that the node has Azure's udev rules, which fill /dev/disk/azure.
    On VM sizes with NVMe disks, use a current driver and node image with azure-vm-utils.
- pattern: [cannot find Lun for disk, could not find disk * in current disk list]
  cause: DeviceNotFound
  source: >-
    andyzhangx/demo issues/azuredisk-issues.md; kubernetes-sigs/azuredisk-csi-driver
    pkg/azuredisk/azure_controller_common.go
  example: 'MountVolume.WaitForAttach failed for volume "pvc-1" : Cannot find Lun for disk kubernetes-dynamic-pvc-1'
  fix: >-
    Check that the VM lists the disk among its data disks. If it does, Kubernetes may be using a stale copy of the VM,
    which clears when its cache expires.
- pattern: disk resize is only supported on Unattached disk
  cause: ResizeFailed
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_managedDiskController.go
  example: >-
    rpc error: code = Internal desc = failed to resize disk(pvc-1) with error(azureDisk - disk resize is only supported
    on Unattached disk, current disk state: Attached, already attached to aks-pool-1)
  fix: 'Scale the workload to zero until the disk has grown, or use a driver version with online resize.'
  risk: Downtime
- pattern: maximum number of shares
  stages: [Attach]
  cause: DiskAttachedElsewhere
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with HTTPStatusCode: 409,
    RawError: {"error":{"code":"OperationNotAllowed","message":"Disk pvc-1 cannot be attached as it has reached the
    maximum number of shares (2)."}}
  fix: As many VMs have this shared disk as its maxShares allows; managedByExtended in az disk show lists them.
- pattern: Volume not found failed with error
  code: [http 401, http 403]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/controllerserver.go
  example: >-
    rpc error: code = Internal desc = Volume not found, failed with error: HTTPStatusCode: 403, RawError: forbidden
- pattern: Volume not found failed with error .. context deadline_exceeded|canceled
  cause: OperationTimedOut
  tier: general
  confidence: Possible
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/controllerserver.go
  example: >-
    rpc error: code = NotFound desc = Volume not found, failed with error: Retriable: true, RetryAfter: 0s,
    HTTPStatusCode: -1, RawError: context deadline exceeded
  fix: >-
    The look-up of the disk did not finish, so the disk may well exist. Check the controller's log for throttling, and
    that it can reach Azure Resource Manager.
- pattern:
  - ParentResourceNotFound
  - Microsoft.Compute/virtualMachines .. was not found
  - Resource @machine under resource group .. not found
  stages: [Attach]
  cause: InstanceNotFound
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with HTTPStatusCode: 404,
    RawError: {"error":{"code":"ParentResourceNotFound","message":"Can not perform requested operation on nested
    resource. Parent resource 'aks-pool-vmss' not found."}}
  fix: Check that the Node's VM or scale set still exists, in the resourceGroup that azure.json names.
- pattern: error of converting vmSet
  cause: DriverMisconfigured
  source: kubernetes/legacy-cloud-providers azure/azure_controller_common.go (v0.20.0)
  example: >-
    rpc error: code = Internal desc = could not get disk lun for volume pvc-1: error of converting vmSet ("a") to
    scaleSet with vmType "standard"
  fix: Set vmType in azure.json to vmss if the nodes are in scale sets, and to standard if they are not.
- pattern: must match the subscription .. managed disk
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with HTTPStatusCode: 400,
    RawError: {"error":{"code":"InvalidParameter","message":"Subscription id-1 of the request must match the
    subscription id-1 contained in the managed disk id."}}
  fix: >-
    A VM can attach only disks of its own subscription. Copy the disk into the nodes' subscription, and point a PV at
    the copy.
- pattern: PropertyChangeNotAllowed
  cause: InvalidVolumeConfig
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with HTTPStatusCode: 409,
    RawError: {"error":{"code":"PropertyChangeNotAllowed","message":"Changing property 'dataDisk.managedDisk.id' is not
    allowed."}}
  fix: >-
    Check that diskName in the PV is the last part of its diskURI, and that no other disk on this VM has the same name.
- pattern: DiskEncryptionSet * was not found
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = HTTPStatusCode: 404, RawError:
    {"error":{"code":"NotFound","message":"DiskEncryptionSet
    '/subscriptions/s1/resourceGroups/rg1/providers/Microsoft.Compute/diskEncryptionSets/des' was not found."}}
  fix: 'Check diskEncryptionSetID in the StorageClass: it must be the full resource ID of a set in the disk''s region.'
- pattern: snapshot .. copy is still in progress
  cause: DataSourceNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = HTTPStatusCode: 409, RawError: {"error":{"code":"Conflict","message":"Source
    incremental snapshot s-1 copy is still in progress. Please retry after source snapshot's copy has completed."}}
  fix: An incremental snapshot can be used once completionPercent in az snapshot show reaches 100.
- pattern: [ReadyToUpload|ActiveUpload, disk * is marked for deletion]
  cause: DiskNotReady
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with HTTPStatusCode: 409,
    RawError: {"error":{"code":"OperationNotAllowed","message":"Disk pvc-1 cannot be attached because it is in
    ReadyToUpload state."}}
- pattern: Wait for attach expect device path as a lun number
  cause: DeviceNotFound
  confidence: Possible
  source: andyzhangx/demo issues/azuredisk-issues.md
  example: >-
    MountVolume.MountDevice failed for volume "pvc-1" : azureDisk - Wait for attach expect device path as a lun number,
    instead got: /dev/disk/azure/scsi1/lun1 (strconv.Atoi: parsing "/dev/disk/azure/scsi1/lun1": invalid syntax)
  fix: This is a fault of old kubelets when they mount a disk a second time. Upgrade Kubernetes.
- pattern: [no volumes found on disk, no partitions found on disk]
  cause: FormatFailed
  confidence: Possible
  source: kubernetes-sigs/azuredisk-csi-driver pkg/mounter/safe_mounter_host_process_windows.go
  example: >-
    rpc error: code = Internal desc = could not format 3(lun: 0), and mount it at \var\lib\kubelet\x, failed with no
    volumes found on disk 3
  fix: >-
    On the Windows node, see with Get-Disk and Get-Partition whether the disk is online and holds an NTFS volume.
    Windows cannot mount one that Linux formatted.
- pattern: requested access path is already in use
  cause: DeviceBusy
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = could not format 3(lun: 0), and mount it at \var\lib\kubelet\x, failed with error
    mount volume to path. cmd: Add-PartitionAccessPath, output: Add-PartitionAccessPath : The requested access path is
    already in use., error: exit status 1
  fix: On the Windows node, the AccessPaths of Get-Partition show which volume has the staging path.
- pattern: configured to mount disk .. but current format is
  cause: FormatFailed
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_common_linux.go
  example: >-
    rpc error: code = Internal desc = configured to mount disk /dev/sdc as xfs but current format is ext4, things might
    break
  fix: Make the PV's fsType the format that the disk already has.
- pattern: current storage accounts count
  cause: QuotaExceeded
  source: kubernetes/legacy-cloud-providers azure/azure_blobDiskController.go (v0.20.0)
  example: >-
    failed to provision volume with StorageClass "sc1": azureDisk - can not create new storage account, current storage
    accounts count:100 Max is:100
  fix: 'Unmanaged disks have used up their storage accounts. Use a StorageClass with kind: Managed.'
- pattern: [failed to get perf attributes, After round-up volume size exceeds]
  cause: InvalidVolumeConfig
  tier: loose
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/nodeserver.go
  example: >-
    rpc error: code = Internal desc = failed to get perf attributes for /dev/sdc. Error: perfProfile x is invalid
- pattern: could not create snapshot cross region with incremental is false
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/controllerserver.go
  example: 'rpc error: code = InvalidArgument desc = could not create snapshot cross region with incremental is false'
  fix: Set incremental to "true" in a VolumeSnapshotClass whose location is another region.
