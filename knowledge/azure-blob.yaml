product: Azure Blob Storage
drivers: [blob.csi.azure.com, blobfuse.csi.azure.com, azure/blobfuse, azure-blobfuse]
signs: [blob.csi.azure.com, blobfuse, blobfuse2, blobfuse-proxy, azstorage]
fixes:
  ShareAccessDenied:
    fix: >-
      Allow the node's subnet in the storage account's firewall. NFS needs an account made with NFS v3 and a
      hierarchical namespace; blobfuse needs a current key or SAS token, or Storage Blob Data Contributor for its
      identity.
  ShareUnreachable:
    fix: >-
      Open port 443 (blobfuse) or 111 and 2048 (NFS) from the node to the storage account. With a private endpoint, link
      the privatelink.blob DNS zone, and privatelink.dfs for Data Lake, to the node's virtual network.
  ProviderUnauthorized:
    fix: >-
      Check the key or SAS token in the volume's Secret and the account's firewall. An identity needs Storage Blob Data
      Contributor to mount, and Storage Account Contributor to make containers or list keys.
  MountHelperMissing:
    fix: >-
      Check that blobfuse2 is installed and the blobfuse-proxy service runs on the node. The install-blobfuse-proxy init
      container of csi-blob-node sets both up, and needs to reach Microsoft's package repository.
  StaleMount:
    fix: >-
      A blobfuse mount dies with its process, as when the driver's Pod restarts without the proxy. Check that the chart
      has node.enableBlobfuseProxy=true, then restart the Pods that use the volume.
    risk: Downtime
  DriverNotOnNode:
    fix: >-
      Check that the csi-blob-node Pod runs on this node. AKS leaves the driver off until az aks update
      --enable-blob-driver.
entries:
- pattern: [failed to authenticate credentials for azstorage, failed to authenticate azstorage credentials]
  cause: ProviderUnauthorized
  tier: loose
  source: Azure/azure-storage-fuse TSG.md, component/azstorage/azstorage.go
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: failed to initialize new pipeline [failed to authenticate azstorage credentials with error [no reply]]
  fix: >-
    The container could not be listed. Check the key, SAS token or Storage Blob Data Contributor role, the container's
    name, and the account's firewall and DNS. A Data Lake account needs isHnsEnabled or --use-adls=true.
- pattern:
  - Unable to start blobfuse due to .. credentials
  - Unable to start blobfuse due to authentication
  - Failed to connect to the storage container
  cause: ProviderUnauthorized
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: Unable to start blobfuse due to a lack of credentials. Please check the readme for valid auth setups.
  fix: >-
    The container could not be listed. Check the key, SAS token or Storage Blob Data Contributor role, the container's
    name, and the account's firewall and DNS. A Data Lake account needs isHnsEnabled or --use-adls=true.
- pattern: [AuthorizationFailure, AuthorizationSourceIPMismatch]
  stages: [Mount]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/blob-csi-driver vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/bloberror/error_codes.go
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: failed to authenticate azstorage credentials with error [RESPONSE 403 ERROR CODE: AuthorizationFailure]
  fix: >-
    This is usually the storage account's firewall. Allow the node's subnet under the account's Networking, or check
    that its name resolves to the private endpoint on the node.
- pattern: [ContainerNotFound, specified container does not exist, FilesystemNotFound]
  cause: DiskNotFound
  source: >-
    kubernetes-sigs/blob-csi-driver vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/bloberror/error_codes.go
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: failed to authenticate azstorage credentials with error [RESPONSE 404 ERROR CODE: ContainerNotFound]
  fix: Check containerName and the storage account in the PV and its Secret. A static PV does not create its container.
- pattern: [ContainerBeingDeleted, ContainerDisabled]
  cause: DiskNotReady
  source: >-
    kubernetes-sigs/blob-csi-driver vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/bloberror/error_codes.go
  example: >-
    rpc error: code = Internal desc = failed to create container(data) on account(acct1), error:
    ErrorCode=ContainerBeingDeleted
  fix: >-
    If a container of this name was just removed, wait a few minutes, or leave containerName out of the StorageClass.
- pattern:
  - could not find containerName from attributes
  - container|account name not provided
  - containerName must be specified
  - invalid containerName
  - could not be specified together
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/blob-csi-driver pkg/blob/blob.go; Azure/azure-storage-fuse component/azstorage/config.go
  example: 'rpc error: code = Internal desc = could not find containerName from attributes(map[]) or volumeID(vol-1)'
  fix: >-
    Set containerName and storageAccount in the PV's volumeAttributes. A container's name takes 3 to 63 lower-case
    letters, digits and single hyphens.
- pattern:
  - storage|SAS key not provided
  - invalid auth mode|type
  - Client ID Tenant ID or .. not provided
  - clientID is not specified
  cause: InvalidVolumeConfig
  source: 'Azure/azure-storage-fuse component/azstorage/config.go; kubernetes-sigs/blob-csi-driver pkg/blob/blob.go'
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: failed to initialize new pipeline [config error in azstorage [storage key not provided]]
  fix: >-
    Make AzureStorageAuthType fit the credentials: Key needs azurestorageaccountkey in the Secret, SAS needs
    azurestorageaccountsastoken, and MSI needs AzureStorageIdentityClientID in the volumeAttributes.
- pattern: could not get secret .. not found
  cause: SecretNotFound
  source: kubernetes-sigs/blob-csi-driver pkg/blob/blob.go
  example: 'rpc error: code = Internal desc = could not get secret(blob-secret): secrets "blob-secret" not found'
  fix: >-
    Create a Secret with azurestorageaccountname and azurestorageaccountkey, and name it in the PV's nodeStageSecretRef.
    For an inline volume it must be in the Pod's namespace.
- pattern: could not find .. field in secrets
  cause: KeyNotFound
  source: kubernetes-sigs/blob-csi-driver pkg/blob/blob.go
  example: 'rpc error: code = Internal desc = could not find accountname or azurestorageaccountname field in secrets'
  fix: 'Give the Secret azurestorageaccountname, and azurestorageaccountkey or azurestorageaccountsastoken.'
- pattern: no key for storage account
  cause: ProviderUnauthorized
  tier: loose
  source: kubernetes-sigs/blob-csi-driver pkg/blob/blob.go
  example: >-
    rpc error: code = Internal desc = no key for storage account(acct1) under resource group(rg1), err no valid keys
  fix: >-
    Name a Secret with the account's key in nodeStageSecretRef, or set resourceGroup and let the kubelet's identity list
    the account's keys.
- pattern: failed to connect to blobfuse proxy
  cause: MountHelperMissing
  source: kubernetes-sigs/blob-csi-driver pkg/blob/nodeserver.go
  example: 'rpc error: code = Internal desc = failed to connect to blobfuse proxy: context deadline exceeded'
- pattern:
  - blobfuse|blobfuse2 error while loading shared libraries
  - blobfuse|blobfuse2 executable file not found
  - fuse device not found
  - not found required by blobfuse|blobfuse2
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exec: "blobfuse2":
    executable file not found in $PATH, output:
- pattern: [mount directory is not empty, directory is already mounted, temp directory not empty]
  cause: DeviceBusy
  confidence: Possible
  source: Azure/azure-storage-fuse cmd/mount.go, component/file_cache/file_cache.go
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: failed to initialize new pipeline [config error in file_cache [temp directory not empty]]
  fix: Check that each PV has its own volumeHandle and, if mountOptions sets one, its own --tmp-path.
- pattern:
  - invalid FUSE options
  - unknown flag
  - fuse unknown option
  - is not allowed for ephemeral volumes
  - invalid pipeline components
  - invalid argument .. for .. flag
  cause: InvalidVolumeConfig
  source: Azure/azure-storage-fuse common/types.go
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1, output:
    Error: unknown flag: --cache-size
  fix: >-
    Correct the named entry in mountOptions. blobfuse (protocol: fuse) and blobfuse2 (protocol: fuse2) take different
    flags, and NFS takes none of them.
- pattern: Mount failed with error .. dial unix
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unavailable desc = connection error:
    desc = "transport: Error while dialing dial unix /csi/blobfuse-proxy.sock: connect: no such file or directory",
    output:
- pattern: storage container .. errno 404
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1 Failed to
    connect to the storage container. There might be something wrong about the storage config, please double check the
    storage account name, account key and container name. errno = 404, output:
  fix: Check containerName and the storage account in the PV and its Secret. A static PV does not create its container.
- pattern: storage container .. errno 1600
  cause: ShareUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1 Failed to
    connect to the storage container. There might be something wrong about the storage config. errno = 1600, output:
- pattern: [config error in file_cache|block_cache|attr_cache|libfuse|azstorage, account type mismatch]
  cause: InvalidVolumeConfig
  tier: loose
  source: Azure/azure-storage-fuse component/file_cache/file_cache.go
  example: >-
    rpc error: code = Internal desc = Mount failed with error: rpc error: code = Unknown desc = exit status 1 Error:
    failed to initialize new pipeline [config error in file_cache [tmp-path not set]], output:
  fix: >-
    Correct the named setting in mountOptions. For an account with a hierarchical namespace, set isHnsEnabled or
    --use-adls=true.
- pattern: [invalid server .. not allowed, hostname must match storage account]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/blob-csi-driver pkg/blob/blob.go
  example: 'rpc error: code = Internal desc = NodeStageVolume: invalid server "10.0.0.4": IP addresses are not allowed'
  fix: Set server to the storage account's own host name, with no address, port or path.
