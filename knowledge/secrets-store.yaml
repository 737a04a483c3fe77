product: Secrets Store CSI Driver
drivers: [secrets-store.csi.k8s.io, secrets-store-gke.csi.k8s.io, secrets-store.csi.k8s.com, azure/kv]
signs:
- secrets-store.csi.k8s.io
- failed to mount secrets store objects
- secretproviderclass
- SecretProviderClass
- keyvault.BaseClient
- failed to get keyvault client
- failed to get objectType
- error making mount request
fixes:
  ProviderUnauthorized:
    fix: >-
      The provider acts as the Pod's service account, or the identity in the SecretProviderClass. Check that this
      identity is bound to a cloud or Vault role that may read every listed secret; the provider's Pod on this node logs
      the refusal.
  ProviderUnreachable:
    fix: >-
      The provider's Pod on this node makes the call, not the application. Check its DNS, proxy, CA and egress to the
      secret store and the token service, and any private endpoint.
  DriverNotOnNode:
    fix: >-
      Install the Secrets Store CSI Driver itself, which is separate from its providers, and give its DaemonSet
      tolerations for this node. Check kubeletRootDir if the kubelet's directory is not /var/lib/kubelet.
  OperationTimedOut:
    fix: >-
      Read the log of the provider's Pod on this node. A timeout usually means that a firewall, network policy or
      missing private endpoint keeps it from the secret store or the token service.
  DriverForbidden:
    fix: >-
      Apply the RBAC that ships with the driver and the provider. Syncing to Kubernetes Secrets needs
      syncSecret.enabled=true in the driver's chart.
entries:
- pattern: [failed to get secretproviderclass .. not found, SecretProviderClass .. not found]
  cause: SecretNotFound
  source: kubernetes-sigs/secrets-store-csi-driver docs/book/src/troubleshooting.md
  example: >-
    rpc error: code = Unknown desc = failed to get secretproviderclass shop/app, error:
    SecretProviderClass.secrets-store.csi.x-k8s.io "app" not found
  fix: >-
    Create the SecretProviderClass in the Pod's own namespace, under the name in the volume's secretProviderClass
    attribute.
- pattern: no matches for kind SecretProviderClass|SecretProviderClassPodStatus
  cause: DriverMisconfigured
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to get secretproviderclass shop/app, error: no matches for kind
    "SecretProviderClass" in version "secrets-store.csi.x-k8s.io/v1"
  fix: Apply the CRDs of this driver version. A Helm upgrade may have left older ones.
- pattern:
  - provider not found
  - error connecting to provider
  - failed to find provider binary
  - secrets store objects .. dial unix
  cause: DriverMisconfigured
  source: kubernetes-sigs/secrets-store-csi-driver pkg/secrets-store/provider_client.go, nodeserver.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error connecting to
    provider "vault": provider not found: provider "vault"
  fix: >-
    Install the provider that the SecretProviderClass names, and check that its DaemonSet has a Pod on this node. Its
    socket must be in the driver's providers directory, under /etc/kubernetes or /var/run.
- pattern: received message larger than max
  cause: DriverMisconfigured
  source: kubernetes-sigs/secrets-store-csi-driver docs/book/src/troubleshooting.md
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: rpc error: code =
    ResourceExhausted desc = grpc: received message larger than max (5000000 vs. 4194304)
  fix: >-
    Raise --max-call-recv-msg-size on the driver's secrets-store container, or split the secrets over several volumes.
  risk: Downtime
- pattern: [Readonly is not true in request, secretProviderClass is not set, provider|parameters not set in]
  cause: InvalidVolumeConfig
  source: 'kubernetes-sigs/secrets-store-csi-driver pkg/secrets-store/nodeserver.go, utils.go'
  example: 'rpc error: code = InvalidArgument desc = Readonly is not true in request'
  fix: >-
    The Pod's csi volume needs readOnly: true and volumeAttributes.secretProviderClass, and the class needs both
    provider and parameters.
- pattern: [invalid path must, invalid filepath, path can not contain, file name must]
  cause: InvalidVolumeConfig
  source: >-
    kubernetes-sigs/secrets-store-csi-driver pkg/util/fileutil/atomic_writer.go;
    Azure/secrets-store-csi-driver-provider-azure pkg/provider/validate.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: invalid path: must
    be relative path: /db/password
  fix: >-
    Give every object in the SecretProviderClass a relative file name without two dots in a row: objectName or
    objectAlias, or path for GCP.
- pattern:
  - service account tokens not found
  - CSI token error
  - token for audience * not found
  - ensure tokenRequests
  - pod information is not available
  - no token has audience value
  cause: DriverMisconfigured
  source: >-
    Azure/secrets-store-csi-driver-provider-azure pkg/auth/auth.go; aws/secrets-store-csi-driver-provider-aws
    server/server.go, utils/token_parser.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: CSI token error:
    serviceAccount.tokens not provided - ensure tokenRequests is configured in CSIDriver spec
  fix: >-
    Set tokenRequests in the driver's chart or CSIDriver object: audiences sts.amazonaws.com and pods.eks.amazonaws.com
    for AWS, api://AzureADTokenExchange for Azure. podInfoOnMount must be true.
- pattern: An IAM role must be associated with service account
  cause: ProviderUnauthorized
  source: aws/secrets-store-csi-driver-provider-aws server/server.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: eu-west-1: An IAM
    role must be associated with service account web (namespace: shop)
  fix: >-
    Annotate the Pod's service account with eks.amazonaws.com/role-arn, and check the Pod's serviceAccountName. With EKS
    Pod Identity, set usePodIdentity to "true" in the SecretProviderClass instead.
- pattern:
  - Not authorized to perform sts AssumeRoleWithWebIdentity
  - InvalidIdentityToken
  - No OpenIDConnect provider found
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: eu-west-1: Failed
    fetching secret db: WebIdentityErr: failed to retrieve credentials caused by: AccessDenied: Not authorized to
    perform sts:AssumeRoleWithWebIdentity
  fix: >-
    Register the cluster's OIDC provider in IAM, and make the role's trust policy name it, with this namespace and
    service account as sub and sts.amazonaws.com as aud.
- pattern: [not authorized to perform secretsmanager|ssm|kms, Access to KMS is not allowed]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: eu-west-1: Failed
    fetching secret db: AccessDeniedException: User: role-1 is not authorized to perform: secretsmanager:GetSecretValue
    on resource: db
  fix: >-
    Allow the role secretsmanager:GetSecretValue and DescribeSecret, or ssm:GetParameters, and kms:Decrypt for a
    customer key. A secret's ARN ends in six random characters, which the policy must cover.
- pattern: Failed to fetch secret|parameters from all regions
  cause: ProviderUnauthorized
  tier: loose
  source: 'aws/secrets-store-csi-driver-provider-aws provider/secrets_manager_provider.go, parameter_store_provider.go'
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: Failed to fetch
    secret from all regions. Verify secret exists and required permissions are granted for: db
  fix: >-
    The AWS provider's log on this node has the real error. Check the role's trust policy, that it has
    secretsmanager:GetSecretValue and DescribeSecret or ssm:GetParameters, the secret's name and region, and the path to
    STS.
- pattern: failed to get AWS config from pod identity agent
  cause: ProviderUnauthorized
  tier: loose
  source: aws/secrets-store-csi-driver-provider-aws credential_provider/pod_identity_credential_provider.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get AWS
    config from pod identity agent: no credentials
  fix: >-
    Check that the eks-pod-identity-agent add-on runs on this node, and that the Pod's service account has a Pod
    Identity association.
- pattern: failed to retrieve region from node
  cause: DriverMisconfigured
  tier: loose
  source: aws/secrets-store-csi-driver-provider-aws server/server.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to retrieve
    region from node. error region label is empty
  fix: 'Set region in the SecretProviderClass''s parameters, or label the node with topology.kubernetes.io/region.'
- pattern:
  - ResourceNotFoundException
  - can't find the specified secret
  - SecretNotFound
  - CertificateNotFound
  - was not found in this key vault
  - not found or has no versions
  - Secret Version * not found
  - Secret * not found
  unless: [failed to find the secret, no service account role association]
  cause: SecretNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    objectType:secret, objectName:db, objectVersion:: RESPONSE 404: ERROR CODE: SecretNotFound A secret with (name/id)
    db was not found in this key vault.
  fix: >-
    Check the secret's name and version in the SecretProviderClass, and that it exists in the vault, project or region
    that the class points to.
- pattern: invalid parameters
  unless: [ValidationException]
  cause: SecretNotFound
  source: aws/secrets-store-csi-driver-provider-aws provider/parameter_store_provider.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: eu-west-1: invalid
    parameters: /shop/db
  fix: >-
    Parameter Store has no parameter of that name in this region. Check objectName, with its leading slash, and region
    in the SecretProviderClass.
- pattern: [does not point to a valid object, does not exist at the secret path, key * not found in JSON|YAML]
  cause: KeyNotFound
  source: >-
    aws/secrets-store-csi-driver-provider-aws provider/secret_value.go; hashicorp/vault-csi-provider
    internal/provider/provider.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: JMES Path - user for
    object alias - dbuser does not point to a valid object.
  fix: >-
    Make the jmesPath path, secretKey or extractJSONKey match a key in the secret, case included. In a JMES path, a key
    with a hyphen or dot needs double quotes.
- pattern: [Invalid JSON used with jmesPath, Invalid JMES, must be specified for JMES object]
  cause: InvalidVolumeConfig
  source: 'aws/secrets-store-csi-driver-provider-aws provider/secret_value.go, secret_descriptor.go'
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: Invalid JMES Path:
    db-user.
  fix: >-
    A jmesPath needs a secret that is JSON, and a path and objectAlias that pick a string. Put double quotes around a
    key with a hyphen or dot.
- pattern:
  - Failed to load SecretProviderClass
  - Object name must be specified
  - Must use objectType when
  - Invalid objectType|objectFormat|objectEncoding|vaultObjectTypes
  - Invalid ARN format
  - ARN region must match
  - duplicate object name|alias
  - Name already in use for objectAlias|objectName
  - objects is not set
  - failed to yaml unmarshal objects
  - unmarshal failed for keyVaultObjects
  - Invalid vault name
  - keyvaultName|tenantId is not set
  - only one identity mode
  - failed to unmarshal secrets attribute
  - missing required secrets attribute
  - missing roleName
  - no secrets configured
  - within a SecretProviderClass must be unique
  - error converting YAML to JSON
  - yaml unmarshal errors
  - failed to parse usePodIdentity|useVMManagedIdentity|useAzureTokenProxy
  - cloudName * is not valid
  - no cloud environment matching the name
  - clientID is required
  - keyvaultName|tenantId is not provided
  - only supported for objectType
  - file permission must be
  - invalid file permission
  - pathTranslation must be
  - failover region cannot be
  - failover object allowed only
  - objectType does not match ARN
  - Invalid service in ARN
  - cannot set both vaultKubernetesMountPath
  - invalid encoding type
  cause: InvalidVolumeConfig
  source: >-
    aws/secrets-store-csi-driver-provider-aws provider/secret_descriptor.go;
    Azure/secrets-store-csi-driver-provider-azure pkg/provider/provider.go;
    GoogleCloudPlatform/secrets-store-csi-driver-provider-gcp config/config.go; hashicorp/vault-csi-provider
    internal/config/config.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: Must use objectType
    when a full ARN is not specified: db
  fix: >-
    Correct the named field in the SecretProviderClass's parameters. The list of objects is YAML inside a string, so
    check its indentation and the | before it; for Azure, each item under array needs its own | too.
- pattern:
  - nodePublishSecretRef secret is not set
  - could not find clientid|clientsecret in secrets
  - no identity mode is enabled
  cause: InvalidVolumeConfig
  source: Azure/secrets-store-csi-driver-provider-azure pkg/auth/auth.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to create
    auth config, error: failed to get credentials, nodePublishSecretRef secret is not set
  fix: >-
    Choose an identity in the SecretProviderClass: clientID for workload identity, or useVMManagedIdentity with
    userAssignedIdentityID. A service principal needs a nodePublishSecretRef Secret with clientid and clientsecret.
- pattern: nmi response failed with status code
  cause: ProviderUnauthorized
  source: Azure/secrets-store-csi-driver-provider-azure pkg/auth/auth.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    keyvault client: nmi response failed with status code: 404, err: <nil>
  fix: >-
    Check that the Pod's aadpodidbinding label matches an AzureIdentityBinding's selector, and read the MIC Pod's log.
    The cluster's identity needs Managed Identity Operator and Virtual Machine Contributor.
- pattern:
  - ForbiddenByRbac
  - ForbiddenByPolicy
  - Caller is not authorized to perform action
  - does not have secrets|keys|certificates get|list permission
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    objectType:secret, objectName:db, objectVersion:: RESPONSE 403: Caller is not authorized to perform action on
    resource. "innererror": {"code": "ForbiddenByRbac"}
  fix: >-
    Give the identity in the message Key Vault Secrets User on the vault (Certificate User or Crypto User for those
    objects). If the vault uses access policies, add one with Get instead.
- pattern:
  - ForbiddenByFirewall
  - ForbiddenByConnection
  - Client address is not authorized
  - Public network access is disabled
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    objectType:secret, objectName:db, objectVersion:: RESPONSE 403: Client address is not authorized and caller is not a
    trusted service. "innererror": {"code": "ForbiddenByFirewall"}
  fix: >-
    Allow the node's subnet or outbound address in the key vault's firewall. With a private endpoint, link the
    privatelink.vaultcore DNS zone to the cluster's virtual network.
- pattern: [AKV10032, Invalid issuer]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    objectType:secret, objectName:db, objectVersion:: RESPONSE 401: AKV10032: Invalid issuer.
  fix: >-
    For Azure, set tenantId in the SecretProviderClass to the key vault's tenant. For Vault, correct the issuer in the
    Kubernetes auth method's configuration.
- pattern:
  - SecretDisabled
  - not allowed on a disabled secret
  - is in DISABLED|DESTROYED state
  - it was marked for deletion
  cause: SecretNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    objectType:secret, objectName:db, objectVersion:: RESPONSE 403: Operation get is not allowed on a disabled secret.
    "innererror": {"code": "SecretDisabled"}
  fix: 'Enable or restore that version of the secret, or point the SecretProviderClass at one that is enabled.'
- pattern: secretmanager.versions.access
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: rpc error: code =
    PermissionDenied desc = Permission 'secretmanager.versions.access' denied for resource
    'projects/p1/secrets/db/versions/1'
  fix: >-
    Grant roles/secretmanager.secretAccessor on the secret to the Pod's workload identity, or the Google service account
    it uses. A mistyped resourceName gives the same error.
- pattern:
  - unable to fetch gcp service account token
  - unable to fetch identitybindingtoken
  - unable to obtain workload identity auth
  - could not get idbindtoken token
  cause: ProviderUnauthorized
  tier: loose
  source: GoogleCloudPlatform/secrets-store-csi-driver-provider-gcp auth/auth.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: unable to obtain
    auth for mount: unable to obtain workload identity auth: could not get idbindtoken token, status: 400
  fix: >-
    Turn Workload Identity on for the cluster and node pool. If the service account has an
    iam.gke.io/gcp-service-account annotation, grant it roles/iam.workloadIdentityUser on that Google account.
- pattern: [service account name not authorized, namespace not authorized, invalid role name, invalid audience]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: failed to login: Error making API request. Code: 403. Errors: * service account name not authorized
  fix: >-
    Check that roleName exists under Vault's Kubernetes auth mount, and that its bound_service_account_names,
    bound_service_account_namespaces and audience fit this Pod.
- pattern: failed to login .. permission denied
  cause: ProviderUnauthorized
  source: hashicorp/vault-csi-provider internal/client/client.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: failed to login: Error making API request. Code: 403. Errors: * permission denied
  fix: >-
    Check vaultAuthMountPath and vaultNamespace in the SecretProviderClass, and kubernetes_host and the CA in Vault's
    auth configuration. Vault's token reviewer needs the system:auth-delegator ClusterRole.
- pattern: couldn't read secret .. permission denied
  unless: [failed to login]
  cause: ProviderUnauthorized
  source: hashicorp/vault-csi-provider internal/provider/provider.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: couldn't read secret "db": error requesting secret: Error making API request. Code: 403. Errors: *
    permission denied
  fix: >-
    Give the Vault role a policy with read on the secretPath. For KV version 2, both the policy and secretPath need
    data/ after the mount's name.
- pattern: [empty response from, couldn't read secret .. Code 404]
  cause: SecretNotFound
  source: hashicorp/vault-csi-provider internal/provider/provider.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: empty response from "secret/db", warnings: [Invalid path for a versioned K/V secrets engine.]
  fix: >-
    Check secretPath and vaultNamespace in the SecretProviderClass. For KV version 2, the path needs data/ after the
    mount's name.
- pattern: Vault is sealed
  cause: ProviderUnreachable
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: failed to login: Error making API request. Code: 503. Errors: * Vault is sealed
  fix: 'Have Vault unsealed, and check that vaultAddress points at the active server.'
- pattern: [attempting to set both nodePublishSecretRef, no auth method configured, unknown auth configuration]
  cause: InvalidVolumeConfig
  source: GoogleCloudPlatform/secrets-store-csi-driver-provider-gcp config/config.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: attempting to set
    both nodePublishSecretRef and pod-adc auth
  fix: >-
    Use one way to sign in: auth set to pod-adc or provider-adc in the SecretProviderClass, or a nodePublishSecretRef on
    the volume.
- pattern: unable to determine cluster location|name
  cause: DriverMisconfigured
  confidence: Possible
  source: GoogleCloudPlatform/secrets-store-csi-driver-provider-gcp auth/auth.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: unable to determine
    cluster location: not defined
  fix: >-
    Check that the provider runs on GKE and can reach the metadata server. Elsewhere it needs fleet workload identity or
    a nodePublishSecretRef.
- pattern: missing object versions
  cause: DriverMisconfigured
  confidence: Possible
  source: kubernetes-sigs/secrets-store-csi-driver pkg/secrets-store/provider_client.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: missing object
    versions
  fix: Check that the SecretProviderClass lists at least one object, and that the provider's version suits the driver's.
- pattern: [unknown content type, pkcs12, illegal base64 data, failed to parse key for type]
  cause: InvalidVolumeConfig
  confidence: Possible
  source: Azure/secrets-store-csi-driver-provider-azure pkg/provider/provider.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: failed to get
    certificate. unknown content type 'text/plain'
  fix: >-
    Check that the object's objectType, objectFormat and objectEncoding suit what the vault holds. A certificate must be
    stored as PEM or PKCS #12.
- pattern:
  - request URI contains an invalid name
  - ValidationException invalid name|parameters
  - does not match the expected format
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: The request URI
    contains an invalid name: db_pass
  fix: >-
    Correct the secret's name in the SecretProviderClass. Key Vault takes only letters, digits and hyphens; GCP needs
    the whole resourceName, ending in a version.
- pattern: [AADSTS90002, AADSTS900023]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: AADSTS90002: Tenant
    'a' not found.
  fix: >-
    Check tenantId and cloudName in the SecretProviderClass. The tenant is the key vault's, and is not the subscription
    ID.
- pattern: [error_description identity not found, multiple user assigned identities exist]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err:
    {"error":"invalid_request","error_description":"Identity not found"}
  fix: >-
    Set userAssignedIdentityID in the SecretProviderClass to the client ID, not the object ID, of an identity that is
    assigned to this node's scale set.
- pattern: [failed to login .. claim * is invalid, missing client token, could not load backend configuration]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: failed to login: Code: 500. Errors: * claim "iss" is invalid
  fix: >-
    Check that Vault's Kubernetes auth method is enabled at vaultAuthMountPath and configured for this cluster, with the
    cluster's own issuer if it checks one.
- pattern: failed to create a service account token for requesting pod
  cause: TokenRequestFailed
  tier: loose
  source: hashicorp/vault-csi-provider internal/auth/kubernetes_jwt.go
  example: >-
    rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web-0, err: error making mount
    request: failed to create a service account token for requesting pod
  fix: Check that the Pod's service account exists, and that the Vault provider may create serviceaccounts/token.
