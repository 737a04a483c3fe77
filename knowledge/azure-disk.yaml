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
  AttachLimitReached:
    fix: 'The VM size sets the number of data disks. Add nodes, or a node pool of a size that takes more disks.'
  DiskNotFound:
    fix: >-
      Check that the PV's volumeHandle is the disk's full resource ID, with the right subscription and resource group.
      The activity log shows whether the disk was moved or removed.
entries:
- pattern: maximum number of data disks
  cause: AttachLimitReached
  source: 'provider''s reply, not in any source'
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
- pattern: [AttachDiskWhileBeingDetached, disk is currently being detached, last detach operation failed]
  cause: DetachStuck
  source: andyzhangx/demo issues/azuredisk-issues.md
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"AttachDiskWhileBeingDetached","message":"Cannot
    attach data disk 'pvc-2' to VM 'aks-pool-1' because the disk is currently being detached or the last detach
    operation failed."}}
  fix: >-
    The disk in the message, which may be another Pod's, has not finished leaving this VM. If that lasts, have Azure
    apply the VM's model again with az vm update or az vmss update-instances.
- pattern: [is in ToBeDetached state, is still attached to node * on lun]
  cause: DetachStuck
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_controller_common.go
  example: >-
    rpc error: code = Internal desc = Could not detach volume pvc-1 from node aks-pool-1: disk(pvc-1) is still attached
    to node(aks-pool-1) on lun(2), vmState: Updating
  fix: Look at the VM's provisioning state and activity log for the update that failed or still runs.
- pattern: [already attached to node .. could not be attached to node, disk is already owned by VM]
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
  fix: Azure keeps a disk while a VM has it. Look for a Pod or VolumeAttachment that still holds it on that node.
- pattern: state of disk * is .. not in expected
  cause: DiskNotReady
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_controller_common.go
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with state of disk(pvc-1) is
    ActiveSAS, not in expected Unattached state
  fix: >-
    Check the disk's state with az disk show. ActiveSAS means that an export or backup has it open: let that end, or use
    az disk revoke-access. Reserved means that a stopped VM has it.
- pattern: [active shared access signature, ActiveSAS]
  cause: DiskNotReady
  source: 'provider''s reply, not in any source'
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"There is an active
    shared access signature outstanding for disk pvc-1."}}
  fix: 'An export or backup has the disk open. Let it end, or end the access with az disk revoke-access.'
- pattern: [not in the same zone as the VM, not in zone, cannot be attached to the VM because it is not in]
  cause: TopologyConflict
  source: 'provider''s reply, not in any source'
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
  source: 'provider''s reply, not in any source'
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"Requested operation
    cannot be performed because storage account type Premium_LRS is not supported for VM size Standard_D2_v3."}}
  fix: >-
    Run the Pod on a VM size with premium storage (an s in its name, as in Standard_D4s_v5), or use skuName
    StandardSSD_LRS.
- pattern: [ultraSSDEnabled, additionalCapabilities.ultraSSDEnabled, UltraSSD_LRS .. can be used only]
  cause: InvalidVolumeConfig
  source: 'provider''s reply, not in any source'
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 400, RawError: {"error":{"code":"InvalidParameter","message":"Managed disks with
    UltraSSD_LRS storage account type can be used only with VMs that have additionalCapabilities.ultraSSDEnabled set."}}
  fix: 'Run the Pod on a node pool made with --enable-ultra-ssd, in a zone that offers Ultra disks.'
- pattern: PremiumV2_LRS .. only .. availability zone|zones
  cause: InvalidVolumeConfig
  source: 'provider''s reply, not in any source'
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
  source: 'provider''s reply, not in any source'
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
  source: 'provider''s reply, not in any source'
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
  cause: InstanceBusy
  source: 'provider''s reply, not in any source'
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 409, RawError: {"error":{"code":"OperationNotAllowed","message":"Operation 'update'
    is not allowed on VM 'aks-pool-1' since the VM is marked for deletion."}}
  fix: >-
    Check the VM's provisioning state and its extensions: every attach is a VM update, and fails with them. Cordon the
    node so that new Pods go elsewhere.
- pattern: [A disk at LUN * already exists, A disk with name * already exists]
  cause: InstanceBusy
  confidence: Possible
  source: 'provider''s reply, not in any source'
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with Retriable: false,
    RetryAfter: 0s, HTTPStatusCode: 400, RawError: {"error":{"code":"InvalidParameter","message":"A disk at LUN 2
    already exists."}}
  fix: >-
    The driver's cached list of the VM's disks is out of date. Restart its controller if this lasts, and check that
    nothing else attaches disks to this VM.
- pattern: [Disk * is not found, 'ResourceNotFound .. @disk']
  cause: DiskNotFound
  source: 'provider''s reply, not in any source'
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
  cause: DeviceNotFound
  source: 'kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/nodeserver.go; andyzhangx/demo issues/azuredisk-issues.md'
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
    Check that the VM lists the disk among its data disks. If it does, the cached VM is stale, which clears in about 15
    minutes; newer versions avoid it.
- pattern: disk resize is only supported on Unattached disk
  cause: ResizeFailed
  source: kubernetes-sigs/azuredisk-csi-driver pkg/azuredisk/azure_managedDiskController.go
  example: >-
    rpc error: code = Internal desc = failed to resize disk(pvc-1) with error(azureDisk - disk resize is only supported
    on Unattached disk, current disk state: Attached, already attached to aks-pool-1)
  fix: 'Scale the workload to zero until the disk has grown, or use a driver version with online resize.'
  risk: Downtime
