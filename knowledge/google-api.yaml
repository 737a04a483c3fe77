drivers: [csi.storage.gke.io, kubernetes.io/gce-pd]
signs: [googleapi, google could not find default credentials, GCE metadata]
fixes:
  ProviderUnreachable:
    fix: >-
      Check that the driver's Pods can resolve and reach Google's APIs on port 443 (private nodes need Private Google
      Access or Cloud NAT), and that no network policy blocks the metadata server.
  ProviderThrottled:
    fix: >-
      Find the exhausted per-minute quota on the project's Quotas page, and which caller uses it up. Raise it, or start
      fewer volumes at once.
entries:
- pattern:
  - Quota * exceeded Limit
  - Quota .. exceeded Limit .. in region|zone
  - Quota limit * has been exceeded
  - quotaExceeded
  unless: [per minute, Security Token Service]
  cause: QuotaExceeded
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: Quota 'DISKS_TOTAL_GB' exceeded. Limit:
    4096.0 in region us-east1., quotaExceeded
- pattern: [rateLimitExceeded, userRateLimitExceeded, Quota .. per minute]
  unless: [Quota limit * has been exceeded Limit]
  cause: ProviderThrottled
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: Rate Limit Exceeded, rateLimitExceeded
- pattern:
  - insufficient authentication scopes
  - ACCESS_TOKEN_SCOPE_INSUFFICIENT
  - insufficientPermissions
  - provided scope .. not authorized
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: Request had insufficient authentication
    scopes.
  fix: >-
    The VM's access scopes limit its token, whatever its roles. Run the driver on nodes with the cloud-platform scope,
    or give it a service account of its own through Workload Identity.
- pattern: [accessNotConfigured, SERVICE_DISABLED, has not been used in project]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: Cloud Filestore API has not been used
    in project 1234 before or it is disabled., accessNotConfigured
  fix: 'Enable the API that the message names in that project, under APIs & Services, and allow it a few minutes.'
- pattern: [BILLING_DISABLED, requires billing to be enabled, billing account .. is disabled]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: This API method requires billing to be
    enabled.
  fix: Link the project to an active billing account.
- pattern: [Error 403 Required * permission, Error 403 Permission * denied]
  unless: [cloudkms.cryptoKeyVersions.useToEncrypt, getAccessToken]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: Required 'compute.disks.create'
    permission for 'projects/demo/zones/us-east1-b/disks/pvc-1', forbidden
  fix: >-
    Grant the driver's Google service account a role with the permission that the message names, in the project that
    holds the resource. Check the resource's name too, as a wrong project gives the same reply.
- pattern: [does not have access to service account, iam.serviceAccountUser, SERVICE_ACCOUNT_ACCESS_DENIED]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 400: The user does not have access to
    service account 'nodes@demo.iam.gserviceaccount.com'. Ask a project owner to grant you the iam.serviceAccountUser
    role
  fix: >-
    Grant the driver's Google service account roles/iam.serviceAccountUser on the service account that the node's VM
    runs as.
- pattern: [Cloud KMS error, useToEncrypt, useToDecrypt, kmsPermissionDenied]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 400: Cloud KMS error when using key
    projects/demo/locations/us-east1/keyRings/a/cryptoKeys/b: Permission denied on resource (or it may not exist).
  fix: >-
    Check that the key is enabled and in the volume's region, and grant roles/cloudkms.cryptoKeyEncrypterDecrypter on it
    to the service agent (Compute Engine's for disks), not to the driver's account.
- pattern: IAM returned 403 Forbidden
  cause: ProviderUnauthorized
  source: GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/utils.go
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: compute: Received 403 `Unable to generate access token; IAM
    returned 403 Forbidden: Permission 'iam.serviceAccounts.getAccessToken' denied on resource`
  fix: >-
    Check the Kubernetes service account's iam.gke.io/gcp-service-account annotation, and that this Google account
    grants it roles/iam.workloadIdentityUser under the right namespace and name.
- pattern: [getAccessToken, Gaia id not found]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 404: Gaia id not found for email
    csi@demo.iam.gserviceaccount.com
  fix: >-
    Check the Kubernetes service account's iam.gke.io/gcp-service-account annotation, and that this Google account
    grants it roles/iam.workloadIdentityUser under the right namespace and name.
- pattern:
  - could not find default credentials
  - token from the metadata service not running on GCE
  - GCE metadata * not defined
  unless: [unable to determine cluster]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver vendor/golang.org/x/oauth2/google/default.go, google.go
  example: 'rpc error: code = Internal desc = CreateVolume failed: google: could not find default credentials.'
  fix: >-
    Check that Workload Identity is on for the node pool and that the Pod can reach the metadata server, or that
    GOOGLE_APPLICATION_CREDENTIALS names a mounted key file.
- pattern: private key should be a PEM
  cause: ProviderUnauthorized
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver vendor/golang.org/x/oauth2/internal/oauth2.go
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: private key should be a PEM or plain PKCS1 or PKCS8; parse
    error
  fix: >-
    Put the service account's JSON key file in the driver's Secret unchanged. Check that the line breaks in its
    private_key survived.
- pattern: [invalid_grant, invalid JWT signature]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: oauth2: cannot fetch token: 400 Bad Request Response:
    {"error":"invalid_grant","error_description":"Invalid JWT Signature."}
  fix: >-
    Check that the key in the driver's Secret is whole and still listed on an enabled service account, and that the
    node's clock is right.
- pattern: cannot fetch token
  cause: ProviderUnauthorized
  tier: loose
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver vendor/golang.org/x/oauth2/token.go
  example: 'rpc error: code = Internal desc = CreateVolume failed: oauth2: cannot fetch token: 400 Bad Request'
- pattern: [vpcServiceControls, prohibited by organization's policy]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 403: Request is prohibited by organization's
    policy. vpcServiceControlsUniqueIdentifier: a1b2
  fix: >-
    VPC Service Controls refused the call. Look up the message's identifier in the audit log, and have the perimeter
    admit the driver's identity.
- pattern: [violates constraint, violates GCP org policy]
  cause: InvalidVolumeConfig
  source: kubernetes-sigs/gcp-compute-persistent-disk-csi-driver pkg/gce-cloud-provider/compute/gce_test.go
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 412: 'us-east1' violates constraint
    'constraints/gcp.resourceLocations' on the resource 'projects/demo'
  fix: >-
    An organization policy forbids this volume. Use a class that meets the named constraint, such as an allowed location
    or a customer-managed key.
- pattern: Constraint * violated
  cause: InvalidVolumeConfig
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 412: Constraint
    constraints/gcp.restrictNonCmekServices violated for projects/demo
  fix: >-
    An organization policy forbids this volume. Use a class that meets the named constraint, such as an allowed location
    or a customer-managed key.
- pattern: invalid value for field
  cause: InvalidVolumeConfig
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 400: Invalid value for field
    'resource.labels': ''. Label value 'Team A' violates format constraints., invalid
  fix: Correct the StorageClass parameter or PV field behind the one that the message names.
- pattern: [backendError, Error 500|503 Internal error]
  cause: ProviderUnreachable
  tier: general
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: googleapi: Error 503: Internal error. Please try again or
    contact Google Support., backendError
