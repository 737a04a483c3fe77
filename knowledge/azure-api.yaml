drivers:
- disk.csi.azure.com
- file.csi.azure.com
- blob.csi.azure.com
- kubernetes.io/azure-disk
- kubernetes.io/azure-file
signs:
- Retriable .. RetryAfter .. HTTPStatusCode
- autorest/azure
- adal
- azure.BearerAuthorizer
- azure cloud provider
- ManagedIdentityCredential
- WorkloadIdentityCredential
- ClientSecretCredential
- ClientAssertionCredential
- DefaultAzureCredential
- Failure sending request StatusCode
- Failure responding to request StatusCode
- service returned error StatusCode
- AADSTS7000215
- AADSTS7000222
- AADSTS700016
- AADSTS70021
- AADSTS700213
- LinkedAuthorizationFailed
- RequestDisallowedByPolicy
fixes:
  ProviderThrottled:
    fix: >-
      Azure limits calls per subscription and identity, and retries prolong the block. Pause mass scaling and rollouts,
      find the busiest client in the subscription's activity log, and spread busy clusters over subscriptions.
entries:
- pattern: [AuthorizationFailed, does not have authorization to perform action]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 403, RawError:
    {"error":{"code":"AuthorizationFailed","message":"The client 'c1' with object id 'o1' does not have authorization to
    perform action 'Microsoft.Compute/disks/read' over scope '/subscriptions/s1'"}}
  fix: >-
    Assign the object ID in the message a role with the named action on the named scope, such as Contributor on the
    resource group. On AKS that is usually the cluster's identity, not the kubelet's. A new assignment can take 30
    minutes to apply.
- pattern: [LinkedAuthorizationFailed, does not have permission to perform action .. linked scope|scopes]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 403, RawError:
    {"error":{"code":"LinkedAuthorizationFailed","message":"The client 'c1' does not have permission to perform action
    'read' on the linked scope(s) '/subscriptions/s1/des1'"}}
  fix: >-
    Give the cluster's identity a role on the linked scope in the message: Reader on a disk encryption set, Network
    Contributor on a subnet, or Contributor on a disk in another resource group.
- pattern: [RequestDisallowedByPolicy, was disallowed by policy]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 403, RawError:
    {"error":{"code":"RequestDisallowedByPolicy","message":"Resource 'pvc-1' was disallowed by policy."}}
  fix: >-
    An Azure Policy assignment, named in the message, denies the request. Meet it through StorageClass parameters (tags,
    networkEndpointType, networkAccessPolicy), or have its owner exempt the node resource group.
- pattern:
  - ScopeLocked
  - following scope .. are locked
  - because of the deny assignment
  - DenyAssignmentAuthorizationFailed
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 409, RawError:
    {"error":{"code":"ScopeLocked","message":"The scope 'pvc-1' cannot perform write operation because following
    scope(s) are locked: 'rg1'."}}
  fix: >-
    A resource lock or deny assignment covers the scope in the message. Ask its owner to lift it, or keep volumes in a
    resource group without one.
- pattern:
  - ReadOnlyDisabledSubscription
  - SubscriptionNotFound
  - InvalidAuthenticationTokenTenant
  - ExpiredAuthenticationToken
  - InvalidAuthenticationToken
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 401, RawError:
    {"error":{"code":"InvalidAuthenticationTokenTenant","message":"The access token is from the wrong issuer."}}
  fix: >-
    Check that the subscription is active, and that subscriptionId and tenantId in the driver's azure.json and the
    volume's ID belong together.
- pattern: [AADSTS7000215, AADSTS7000222, Invalid client secret, client secret keys .. expired]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/azurefile-csi-driver vendor/github.com/Azure/azure-sdk-for-go/sdk/azidentity/TROUBLESHOOTING.md
  example: >-
    rpc error: code = Internal desc = ClientSecretCredential authentication failed. RESPONSE 401 Unauthorized
    {"error_description": "AADSTS7000222: The provided client secret keys for app a1 are expired."}
  fix: >-
    The service principal's secret is wrong or has expired. Make a new one and store its value, not its ID, where the
    driver reads it. For an AKS cluster's own principal use az aks update-credentials, which reimages the nodes.
  risk: Downtime
- pattern: [AADSTS700016, AADSTS700027, Application with identifier * was not found]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/azurefile-csi-driver vendor/github.com/Azure/azure-sdk-for-go/sdk/azidentity/TROUBLESHOOTING.md
  example: >-
    rpc error: code = Internal desc = ClientSecretCredential authentication failed. RESPONSE 401 Unauthorized
    {"error_description": "AADSTS700016: Application with identifier 'a1' was not found in the directory 't1'."}
  fix: >-
    Check that the client ID is the identity's client ID, not its object ID, that it still exists in the configured
    tenant, and that any certificate is registered with it.
- pattern: [AADSTS70021, AADSTS700211, AADSTS700212, AADSTS700213, AADSTS70025, No matching federated identity record]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = ClientAssertionCredential authentication failed: AADSTS700213: No matching
    federated identity record found for presented assertion subject
  fix: >-
    Add a federated credential to the managed identity with the cluster's OIDC issuer URL (trailing slash included), the
    audience api://AzureADTokenExchange, and the subject system:serviceaccount: followed by the Pod's namespace and
    service account.
- pattern: [AADSTS90002, AADSTS900023, AADSTS53003, AADSTS7000112, AADSTS500011, AADSTS50012, AADSTS70002, AADSTS700024]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = ClientSecretCredential authentication failed. RESPONSE 401 Unauthorized
    {"error_description": "AADSTS90002: Tenant 't1' not found."}
  fix: >-
    Check the configured tenant ID and cloud name. The identity's sign-in log in Microsoft Entra ID shows whether it is
    disabled or blocked by a policy.
- pattern: [Identity not found, requested identity isn't assigned, requested identity has not been assigned]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/azurefile-csi-driver docs/managed-identity-mount.md
  example: >-
    rpc error: code = Internal desc = ManagedIdentityCredential authentication failed. RESPONSE 400
    {"error":"invalid_request","error_description":"Identity not found"}
  fix: >-
    Check that the configured ID is the managed identity's client ID, and that the identity is assigned to the node's VM
    or scale set (az vmss identity assign). Updating a scale set's instances can restart them.
  risk: Downtime
- pattern: Multiple user assigned identities exist
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = ManagedIdentityCredential: Multiple user assigned identities exist, please specify
    the clientId / resourceId of the identity in the token request
  fix: >-
    The node has several managed identities. Name one by its client ID: userAssignedIdentityID in azure.json or the
    SecretProviderClass, AzureStorageIdentityClientID for a blob volume.
- pattern:
  - adal Refresh request failed
  - Failed to refresh the Token
  - ManagedIdentityCredential authentication failed
  - ClientSecretCredential authentication failed
  - DefaultAzureCredential failed to acquire a token
  unless: [Failed to execute the refresh request, <timeout>, context canceled]
  cause: ProviderUnauthorized
  tier: loose
  source: kubernetes-sigs/azuredisk-csi-driver vendor/github.com/Azure/go-autorest/autorest/adal/token.go (v1.25.0)
  example: 'rpc error: code = Internal desc = adal: Refresh request failed. Status Code = ''400''. Response body: {}'
  fix: >-
    Azure issued no token. Check that the service principal's secret is current, or that the managed identity is
    assigned to the node's scale set.
- pattern: adal Failed to execute the refresh request
  cause: ProviderUnreachable
  source: 'kubernetes-sigs/azuredisk-csi-driver vendor/github.com/Azure/go-autorest/autorest/adal/token.go (v1.25.0)'
  example: >-
    rpc error: code = Internal desc = adal: Failed to execute the refresh request. Error = 'context deadline exceeded'
  fix: >-
    The token request got no answer. Check that the driver can reach the Microsoft Entra login endpoint or, with a
    managed identity, the instance metadata service, which must bypass any proxy.
- pattern: [azure cloud provider throttled, azure cloud provider rate limited, client throttled]
  cause: ProviderThrottled
  source: 'kubernetes/legacy-cloud-providers azure/retry/azure_error.go (v0.22.0)'
  example: >-
    rpc error: code = Internal desc = Retriable: true, RetryAfter: 0s, HTTPStatusCode: 0, RawError: azure cloud provider
    rate limited(read) for operation "GetDisk"
  fix: >-
    If it says rate limited, raise cloudProviderRateLimitQPS and cloudProviderRateLimitBucket in azure.json. If it says
    throttled, Azure asked for a pause: wait out RetryAfter and slow down scaling and rollouts.
- pattern: [throttled due to too many requests, rate limit reached]
  cause: ProviderThrottled
  source: >-
    kubernetes-sigs/cloud-provider-azure pkg/azclient/policy/retryrepectthrottled/throttle.go,
    pkg/azclient/policy/ratelimit/ratelimit.go
  example: >-
    rpc error: code = Internal desc = Attach volume pvc-1 to instance aks-pool-1 failed with throttled due to too many
    requests
- pattern:
  - SubscriptionRequestsThrottled
  - ResourceCollectionRequestsThrottled
  - TooManyRequestsReceived
  - too many requests have been received
  cause: ProviderThrottled
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 429, RawError:
    {"error":{"code":"OperationNotAllowed","message":"The server rejected the request because too many requests have
    been received for this subscription."}}
- pattern:
  - exceeding approved .. quota
  - exceeding quota limits
  - TooManyStorageAccounts
  - StorageAccountCountLimitExceeded
  - ResourceQuotaExceeded
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 409, RawError:
    {"error":{"code":"OperationNotAllowed","message":"Operation could not be completed as it results in exceeding
    approved PremiumDiskCount quota."}}
  fix: Request more of the named quota for this region under the subscription's Usage + quotas page.
- pattern: [ResourceGroupNotFound, Resource group * could not be found]
  stages: [Claim]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 404, RawError:
    {"error":{"code":"ResourceGroupNotFound","message":"Resource group 'rg1' could not be found."}}
  fix: >-
    Check resourceGroup and subscriptionID in the StorageClass, and in the driver's azure.json. The driver does not
    create resource groups.
- pattern: MissingSubscriptionRegistration
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/azcore/arm/runtime/policy_register_rp.go
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 409, RawError:
    {"error":{"code":"MissingSubscriptionRegistration","message":"The subscription is not registered to use namespace
    'Microsoft.Storage'."}}
  fix: Register the named resource provider in the subscription with az provider register.
- pattern:
  - SkuNotAvailable
  - StorageAccountTypeNotSupported
  - RedundancyConfigurationNotAvailableInRegion
  - LocationNotSupportAvailabilityZones
  - AvailabilityZoneNotSupported
  - does not support availability zones
  - InvalidAvailabilityZone
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 400, RawError:
    {"error":{"code":"LocationNotSupportAvailabilityZones","message":"The resource 'pvc-1' does not support availability
    zones at location 'westus'."}}
  fix: >-
    Use a StorageClass with a skuName that this region offers. ZRS and zonal types need a region with availability
    zones.
- pattern: [StorageAccountNotFound, storage account * was not found]
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 404, RawError:
    {"error":{"code":"StorageAccountNotFound","message":"The storage account acct1 was not found."}}
  fix: >-
    Check storageAccount, resourceGroup and subscriptionID in the StorageClass or PV. Without resourceGroup the driver
    looks in the cluster's node resource group.
- pattern: [AuthorizationFailure, AuthorizationSourceIPMismatch, not authorized to perform this operation]
  unless: [AuthorizationPermissionMismatch, using this permission]
  stages: [Claim, Attach, Release]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1), error: storage: service
    returned error: StatusCode=403, ErrorCode=AuthorizationFailure, ErrorMessage=This request is not authorized to
    perform this operation.
  fix: >-
    This is usually the storage account's firewall. Allow the cluster's subnet under the account's Networking, or use a
    private endpoint. The AKS control plane is outside that subnet, so leave useDataPlaneAPI off.
- pattern: [AuthorizationPermissionMismatch, perform this operation using this permission]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1), error: storage: service
    returned error: StatusCode=403, ErrorCode=AuthorizationPermissionMismatch, ErrorMessage=This request is not
    authorized to perform this operation using this permission.
  fix: >-
    Give the identity a data role on the storage account: Storage Blob Data Contributor, or Storage File Data Privileged
    Contributor. Owner and Contributor do not cover data.
- pattern:
  - InvalidAuthenticationInfo
  - Server failed to authenticate the request
  - ErrorCode AuthenticationFailed
  - AccountIsDisabled
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/azurefile-csi-driver
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1), error: storage: service
    returned error: StatusCode=403, ErrorCode=AuthenticationFailed, ErrorMessage=Server failed to authenticate the
    request.
  fix: >-
    Check that the Secret has the storage account's current key, or an unexpired SAS token, with no trailing newline,
    and that the account is enabled.
- pattern: [KeyBasedAuthenticationNotPermitted, Key based authentication is not permitted]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1), error: storage: service
    returned error: StatusCode=403, ErrorCode=KeyBasedAuthenticationNotPermitted, ErrorMessage=Key based authentication
    is not permitted on this storage account.
  fix: >-
    The storage account has shared key access turned off. Mount with a managed or workload identity, or ask the
    account's owner whether key access may be allowed.
- pattern: [StorageAccountIsNotProvisioned, AccountBeingCreated]
  cause: DiskNotReady
  source: >-
    kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azurefile.go,
    vendor/github.com/Azure/azure-sdk-for-go/sdk/storage/azfile/fileerror/error_codes.go
  example: >-
    rpc error: code = Internal desc = Retriable: false, RetryAfter: 0s, HTTPStatusCode: 409, RawError:
    {"error":{"code":"StorageAccountIsNotProvisioned","message":"The storage account provisioning state must be
    'Succeeded'."}}
  fix: >-
    A new storage account takes a minute or so, and the driver retries. If it lasts, look for the account's failed
    creation in the activity log.
- pattern: [InvalidResourceName, AccountNameInvalid, StorageAccountAlreadyTaken, AccountPropertyIsInvalid]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to create file share(pvc-1) on account(acct1), error: storage: service
    returned error: StatusCode=400, ErrorCode=InvalidResourceName, ErrorMessage=The specifed resource name contains
    invalid characters.
  fix: >-
    Check the StorageClass. An account name takes 3 to 24 lower-case letters and digits and is unique across Azure; a
    share or container name takes 3 to 63, with single hyphens allowed.
- pattern:
  - no cloud config provided
  - failed to get AzureCloudConfigAndEnvConfig
  - cloud provider is not initialized
  - cloud or StorageAccountClient|ComputeClientFactory is nil
  - StorageAccountClient|SubnetsClient is nil
  - AADClientID and TenantID must be set
  - neither the service principal nor the managed identity
  - service principle or managed identity are both not set
  cause: DriverMisconfigured
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azure.go, azurefile.go, controllerserver.go
  example: 'rpc error: code = Internal desc = failed to ensure storage account: cloud or StorageAccountClient is nil'
  fix: >-
    Give the driver a valid azure.json, in the azure-cloud-provider Secret in kube-system (key cloud-config) or in
    /etc/kubernetes on its node, then restart the driver's controller.
- pattern: [failed to get Azure Cloud Provider, no credentials provided for Azure cloud provider]
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: >-
    Failed to provision volume with StorageClass "default": failed to get Azure Cloud Provider. GetCloudProvider
    returned <nil> instead
  fix: >-
    Run the kubelet and controller manager with the Azure cloud provider and a complete azure.json, or move the
    StorageClass to Azure's CSI driver.
- pattern: [InvalidSubscriptionId, MissingSubscription]
  unless: [MissingSubscriptionRegistration]
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = HTTPStatusCode: 400, RawError:
    {"error":{"code":"InvalidSubscriptionId","message":"The provided subscription identifier 'resourceGroups' is
    malformed or invalid."}}
  fix: Check subscriptionId in the driver's azure.json, and subscriptionID in the StorageClass if it has one.
- pattern: InvalidApiVersionParameter
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = HTTPStatusCode: 400, RawError:
    {"error":{"code":"InvalidApiVersionParameter","message":"The api-version '2022-03-02' is invalid. The supported
    versions are '2019-01-01'."}}
  fix: >-
    This cloud lacks the API version that the driver asks for. On Azure Stack Hub, set cloud to AzureStackCloud in
    azure.json and use a driver release that supports it.
- pattern: [token for audience * not found, service account token is empty]
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/azurefile.go
  example: >-
    rpc error: code = Internal desc = GetAccountInfo(v) failed with error: token for audience api://AzureADTokenExchange
    not found
  fix: >-
    For workload identity, check that the CSIDriver object has tokenRequests with the audience
    api://AzureADTokenExchange.
- pattern: [SubnetsHaveNoServiceEndpointsConfigured, NetworkAclsValidationFailure]
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = failed to ensure storage account: failed to create storage account f123, error:
    HTTPStatusCode: 400, RawError: {"error":{"code":"NetworkAclsValidationFailure","message":"Validation of network acls
    failure: SubnetsHaveNoServiceEndpointsConfigured:Subnets a of virtual network b do not have ServiceEndpoints for
    Microsoft.Storage resources configured."}}
  fix: >-
    Check that the subnet in the message exists and has the Microsoft.Storage service endpoint, or set
    networkEndpointType: privateEndpoint in the StorageClass.
- pattern: [malformed storage account key, decode account key]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = error creating azure client: azure: malformed storage account key: illegal base64
    data at input byte 4
  fix: >-
    The account key is not valid base64. Put it in the Secret's stringData as Azure shows it, with no quotes or trailing
    newline.
- pattern: already exists but its capacity
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/azurefile-csi-driver pkg/azurefile/controllerserver.go
  example: >-
    rpc error: code = Internal desc = request file share(a) already exists, but its capacity 5 is smaller than 10
  fix: >-
    A share or disk of this name exists with another size. Ask for that size, or leave shareName or diskName out of the
    StorageClass.
