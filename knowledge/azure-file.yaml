product: Azure Files
drivers: [file.csi.azure.com, kubernetes.io/azure-file]
signs:
- file.csi.azure.com
- azurefile-proxy
- failed to create file share * on account
- azurestorageaccountname
- azurestorageaccountkey
- storage.FileSharesClient
fixes:
  ShareAccessDenied:
    fix: >-
      For SMB, check that the Secret has the storage account's current key and that the account allows key access,
      NTLMv2 and AES-128-GCM. For both SMB and NFS, allow the node's subnet in its firewall. NFS without encryption in
      transit needs secure transfer off.
  ShareUnreachable:
    fix: >-
      Open port 445 (SMB) or 2049 (NFS) from the node to the storage account in the NSG and firewall. With a private
      endpoint, link the privatelink.file DNS zone to the node's virtual network and check that the account's name
      resolves to it.
  DiskNotFound:
    fix: >-
      Check shareName in the PV, and the storage account that the PV or its Secret names. A static PV does not create
      its share.
  ProviderUnauthorized:
    fix: >-
      Give the cluster's identity Storage Account Contributor on the account's resource group, and Network Contributor
      on the subnet for NFS or a private endpoint. Without a Secret, the kubelet's identity needs to list the account's
      keys.
  MountHelperMissing:
    fix: >-
      Install cifs-utils for SMB, or nfs-common or nfs-utils for NFS, on the node. If the node runs in FIPS mode, SMB
      with an account key may not work: use NFS or another node pool.
  DriverNotOnNode:
    fix: >-
      Check that the csi-azurefile-node Pod runs on this node and tolerates its taints. On AKS, turn the driver on with
      az aks update --enable-file-driver.
entries:
- pattern: could not get secret .. not found
  cause: SecretNotFound
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azurefile.go
  example: >-
    rpc error: code = InvalidArgument desc = GetAccountInfo(vol-1) failed with error: could not get
    secret(azure-secret): secrets "azure-secret" not found
  fix: >-
    Create a Secret with azurestorageaccountname and azurestorageaccountkey, and name it in the PV's nodeStageSecretRef.
    For an inline volume it must be in the Pod's namespace.
- pattern: [could not find accountname|accountkey or, the account info is not enough]
  cause: KeyNotFound
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azurefile.go
  example: >-
    rpc error: code = InvalidArgument desc = GetAccountInfo(vol-1) failed with error: could not find accountkey or
    azurestorageaccountkey field in secrets
  fix: 'Give the volume''s Secret both azurestorageaccountname and azurestorageaccountkey, spelled exactly so.'
- pattern: [accountName * or accountKey is empty, failed to get account name from]
  cause: InvalidVolumeConfig
  tier: general
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/nodeserver.go
  example: 'rpc error: code = InvalidArgument desc = failed to get account name from vol-1'
  fix: >-
    Create a Secret with azurestorageaccountname and azurestorageaccountkey, and name it in the PV's nodeStageSecretRef.
    For an inline volume it must be in the Pod's namespace.
- pattern: [failed to get file share name from, error parsing volume id]
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/azurefile-csi-driver pkg/azurefile/nodeserver.go, azurefile.go'
  example: 'rpc error: code = InvalidArgument desc = failed to get file share name from vol-1'
  fix: >-
    Set shareName in the PV's volumeAttributes. To resize or snapshot a static PV, its volumeHandle must be the resource
    group, account and share joined by #.
- pattern: mount error 2 No such file or directory
  stages: [Mount]
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(vol-1) mount //acct1.file.example.net/data on /mnt/a failed with mount
    failed: exit status 32 Output: mount error(2): No such file or directory
  fix: >-
    Check shareName and any folderName in the PV, and the account in its Secret; a static PV does not create its share.
    If the share exists, see whether the node runs in FIPS mode, where SMB with an account key fails like this.
- pattern: [ShareNotFound, specified share does not exist]
  cause: DiskNotFound
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azurefile.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1) type(Premium_LRS), error:
    ErrorCode=ShareNotFound, ErrorMessage=The specified share does not exist.
- pattern: [ShareBeingDeleted, specified share is being deleted]
  cause: DiskNotReady
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azurefile.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1) type(Premium_LRS), error:
    ErrorCode=ShareBeingDeleted, ErrorMessage=The specified share is being deleted.
  fix: >-
    A share of the same name is still going away. Wait a few minutes, or leave shareName out of the StorageClass so that
    each claim gets its own.
- pattern:
  - TotalSharesProvisionedCapacityExceedsAccountLimit
  - TotalSharesCountExceedsAccountLimit
  - TotalSharesProvisionedIopsExceedsAccountLimit
  - TotalSharesProvisionedBandwidthExceedsAccountLimit
  cause: QuotaExceeded
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1) type(Premium_LRS), error:
    Code="TotalSharesProvisionedCapacityExceedsAccountLimit"
  fix: >-
    The storage account is at its limit. Name another in the StorageClass, or leave storageAccount out so that the
    driver opens a new one.
- pattern: ShareSizeLimitReached
  cause: FilesystemFull
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: 'rpc error: code = Internal desc = failed to create directory logs: ERROR CODE: ShareSizeLimitReached'
  fix: 'Raise the claim''s size, or the share''s quota in the storage account.'
- pattern:
  - InvalidHeaderValue
  - FileShareProvisionedStorageInvalid
  - FileShareProvisionedIopsInvalid
  - FileShareProvisionedBandwidthInvalid
  cause: InvalidVolumeConfig
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1) type(Premium_LRS), error:
    Code="InvalidHeaderValue" Message="The value for one of the HTTP headers is not in the correct format."
  fix: >-
    Check the claim's size against the account: a premium share takes at least 100 GiB, and a standard one over 5 TiB
    needs enableLargeFileShares. Check any access tier, IOPS and bandwidth too.
- pattern: [nfs protocol only supports premium storage, smb multichannel is only supported with]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/controllerserver.go
  example: >-
    rpc error: code = InvalidArgument desc = nfs protocol only supports premium storage, current account type:
    Standard_LRS
  fix: Use a StorageClass with skuName Premium_LRS or Premium_ZRS. Multichannel is for SMB only.
- pattern:
  - invalid parameter * in storage class
  - fsType|protocol * is not supported
  - invalid mountPermissions
  - matchTags must set as false
  - enables experimental VDH disk feature
  - is not supported for ephemeral volumes
  - cannot be used for ephemeral volumes
  - driver does not support block volumes
  - can only contain one subnet
  - is only supported with private endpoint
  - is not supported with NFS protocol
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/controllerserver.go, nodeserver.go
  example: 'rpc error: code = InvalidArgument desc = invalid parameter "sharetier" in storage class'
  fix: >-
    Correct the named setting in a new StorageClass or PV. The protocol is smb or nfs, the volumeMode is Filesystem, and
    NFS needs a PV rather than an inline volume.
- pattern: [vnetName or location is empty, update service endpoints failed, failed to get|update the subnet]
  cause: InvalidVolumeConfig
  tier: loose
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azure.go
  example: 'rpc error: code = Internal desc = update service endpoints failed with error: vnetName or location is empty'
  fix: >-
    Set vnetResourceGroup, vnetName and subnetName in the StorageClass, and give the cluster's identity Network
    Contributor on that subnet.
- pattern:
  - could not get storage key for storage account
  - failed to GetStorageAccesskey
  cause: ProviderUnauthorized
  tier: fallback
  source: >-
    kubernetes-sigs/cloud-provider-azure pkg/provider/storage/azure_storageaccount.go;
    kubernetes-sigs/azurefile-csi-driver pkg/azurefile/controllerserver.go; andyzhangx/demo issues/azurefile-issues.md
  example: >-
    rpc error: code = Internal desc = failed to GetStorageAccesskey on account(acct1) rg(rg1), error: no valid keys
  fix: >-
    Check that the account exists in that resource group, and that the driver's identity may list its keys (Storage
    Account Contributor).
- pattern: [mount operation timed out after, mount with azurefile proxy timed out]
  cause: ShareUnreachable
  tier: loose
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/nodeserver.go
  example: >-
    rpc error: code = Internal desc = mount operation timed out after 90 seconds: source=//acct1.file.example.net/data,
    target=/mnt/a
- pattern: [only available when azurefile-proxy is enabled, does not support Ubuntu 20.04]
  cause: MountHelperMissing
  tier: loose
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/nodeserver.go
  example: >-
    rpc error: code = InvalidArgument desc = aznfs mounts (encryptInTransit or use-aznfs-for-nfs-mounts) are only
    available when azurefile-proxy is enabled
  fix: >-
    NFS encryption in transit needs azurefile-proxy and the aznfs package on the node, and does not run on Ubuntu 20.04.
    Enable the proxy in the driver's chart, which restarts its node Pods.
  risk: Downtime
- pattern: setCredentialCache failed
  cause: ShareAccessDenied
  tier: loose
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/nodeserver.go
  example: >-
    rpc error: code = Internal desc = setCredentialCache failed for acct1.file.example.net with error: exit status 1,
    output: none
  fix: >-
    Check that the identity in clientID is assigned to the node or federated with the service account, that it has
    Storage File Data SMB MI Admin on the account, and that the account has SMB OAuth on.
- pattern: [mount error 126, Required key not available]
  stages: [Mount]
  cause: ShareAccessDenied
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(vol-1) mount //acct1.file.example.net/data on /mnt/a failed with mount
    failed: exit status 32 Output: mount error(126): Required key not available
  fix: >-
    If the volume mounts with a managed or workload identity, check that identity's Storage File Data SMB MI Admin role,
    and that the storage account has SMB OAuth on.
- pattern: failed to find a matching storage account
  cause: InvalidVolumeConfig
  source: andyzhangx/demo issues/azurefile-issues.md
  example: 'failed to provision volume with StorageClass "sc1": failed to find a matching storage account'
  fix: >-
    Name a storageAccount in the StorageClass, or create one with its skuName and location in the cluster's resource
    group.
- pattern: Couldn't get secret
  cause: SecretNotFound
  tier: loose
  source: andyzhangx/demo linux/flexvolume/README.md
  example: 'MountVolume.SetUp failed for volume "data" : Couldn''t get secret default/azure-secret'
  fix: >-
    Check that the Secret is in the namespace that the message names. Set secretNamespace in the PV; an inline volume's
    Secret belongs in the Pod's namespace.
- pattern: SmbGlobalMapping|New-SmbGlobalMapping Generic failure
  cause: ShareAccessDenied
  confidence: Possible
  source: andyzhangx/demo issues/azurefile-issues.md
  example: >-
    MountVolume.SetUp failed for volume "pvc-1" : azureMount: SmbGlobalMapping failed: exit status 1, only SMB mount is
    supported now, output: "New-SmbGlobalMapping : Generic failure"
  fix: >-
    If the account's key has changed, Get-SmbGlobalMapping on the Windows node may show a disconnected mapping with the
    old one. Update the Secret, and run the Pod on another node.
