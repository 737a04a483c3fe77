drivers: [csi.aws.com, eks.amazonaws.com, kubernetes.io/aws-ebs]
signs:
- operation error EC2|STS|EFS|FSx|KMS|S3|SSM|ec2imds
- https response error StatusCode
- status code 400|401|403|503 request id
- NoCredentialProviders
- WebIdentityErr
- AssumeRoleWithWebIdentity
- failed to refresh cached credentials
- EC2 IMDS
- EC2RoleRequestError
- EC2MetadataError
- Encoded authorization failure message
- not authorized to perform ec2|sts|kms|elasticfilesystem|fsx|s3|secretsmanager|ssm
- RequestError send request failed
fixes:
  ProviderUnauthorized:
    fix: >-
      Check which IAM role the caller gets (IRSA annotation, EKS Pod Identity association, or else the node's role) and
      that its policy allows the call. CloudTrail records the role and the refused action.
  ProviderUnreachable:
    fix: >-
      Check that the driver's Pods can resolve names and reach the AWS endpoint in the message on port 443. Private
      subnets need a NAT gateway, or VPC endpoints for that service and for sts.
entries:
- pattern:
  - not authorized to perform sts:AssumeRoleWithWebIdentity
  - AssumeRoleWithWebIdentity .. AccessDenied
  - WebIdentityErr .. AccessDenied
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": WebIdentityErr: failed to retrieve credentials
    caused by: AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity status code: 403
  fix: >-
    Mend the trust policy of the IAM role in the service account's eks.amazonaws.com/role-arn annotation. The role must
    exist and trust this cluster's OIDC provider, with sub naming this namespace and service account and aud
    sts.amazonaws.com.
- pattern: [InvalidIdentityToken, IDPRejectedClaim]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/service/sts/types/errors.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error STS: AssumeRoleWithWebIdentity,
    https response error StatusCode: 400, InvalidIdentityToken: No OpenIDConnect provider found in your account
  fix: >-
    Check that the role's account has an IAM OIDC provider for this cluster's issuer, with the audience
    sts.amazonaws.com and a current thumbprint. A rebuilt cluster has a new issuer.
- pattern: No OpenIDConnect provider found
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: WebIdentityErr: No OpenIDConnect provider found in your
    account
  fix: >-
    Check that the role's account has an IAM OIDC provider for this cluster's issuer, with the audience
    sts.amazonaws.com and a current thumbprint. A rebuilt cluster has a new issuer.
- pattern: not authorized to perform sts:AssumeRole|TagSession
  unless: [AssumeRoleWithWebIdentity]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": api error AccessDenied: User:
    arn:aws:sts::111122223333:assumed-role/csi/1 is not authorized to perform: sts:AssumeRole on resource:
    arn:aws:iam::444455556666:role/storage
  fix: >-
    Let the target role's trust policy name the calling role, and allow the caller sts:AssumeRole on it. With EKS Pod
    Identity, both also need sts:TagSession.
- pattern:
  - UnauthorizedOperation
  - not authorized to perform
  - AccessDeniedException
  - Encoded authorization failure message
  unless:
  - AssumeRole
  - AssumeRoleWithWebIdentity
  - TagSession
  - perform kms
  - access to KMS
  - using botocore
  - failed to resolve
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": api error UnauthorizedOperation: You are not
    authorized to perform this operation. User: arn:aws:sts::111122223333:assumed-role/nodes/i-0b2 is not authorized to
    perform: ec2:CreateVolume
  fix: >-
    Allow the refused action in the policy of the caller's IAM role, and check its tag conditions, permissions boundary
    and SCPs. If the message names the node's role, IRSA or Pod Identity is not in effect: set it up and restart the
    driver's controller.
- pattern:
  - not authorized to perform kms
  - access to KMS is not allowed
  - InvalidKMSKey
  - KMSKeyNotAccessible
  - KMSInvalidStateException
  - KMSAccessDeniedException
  - CustomerKeyHasBeenRevoked
  - encrypted volume .. unable to access .. KMS key
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: AttachVolume, api error
    CustomerKeyHasBeenRevoked: The encrypted volume was unable to access the KMS key
  fix: >-
    Check that the KMS key exists in this region and is enabled, and that both its key policy and the caller's role
    allow kms:Decrypt. Disks also need kms:CreateGrant and kms:GenerateDataKeyWithoutPlaintext.
- pattern: [no EC2 IMDS role found, empty EC2 IMDS role list, EC2 IMDS role credentials]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds/provider.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": get credentials: failed to refresh cached
    credentials, no EC2 IMDS role found, operation error ec2imds: GetMetadata, canceled, context deadline exceeded
  fix: >-
    The driver found no AWS credentials. Give its service account a role by IRSA (the eks.amazonaws.com/role-arn
    annotation) or EKS Pod Identity, then restart its controller. Pods cannot use the node's role where the metadata hop
    limit is 1.
- pattern: [NoCredentialProviders, no valid providers in chain, EC2RoleRequestError, no EC2 instance role found]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go/aws/credentials/chain_provider.go, ec2rolecreds
    (v1.5.0)
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": NoCredentialProviders: no valid providers in
    chain
  fix: >-
    The driver found no AWS credentials. Give its service account a role by IRSA (the eks.amazonaws.com/role-arn
    annotation) or EKS Pod Identity, then restart its controller. Pods cannot use the node's role where the metadata hop
    limit is 1.
- pattern:
  - AuthFailure
  - InvalidClientTokenId
  - UnrecognizedClientException
  - SignatureDoesNotMatch
  - InvalidAccessKeyId
  - security token included in the request is invalid
  - not able to validate the provided access credentials
  unless: [signature expired]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": AuthFailure: AWS was not able to validate the
    provided access credentials status code: 401, request id: 1a2b
  fix: >-
    Check that any access key given to the driver is active and has no stray newline, as it overrides the service
    account's role. Check too that the region is enabled for the account and that the node's clock is right.
- pattern: [ExpiredToken, ExpiredTokenException, RequestExpired]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/service/sts/types/errors.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: CreateVolume, api error
    RequestExpired: Request has expired.
  fix: >-
    Check the node's clock. If the driver was given temporary keys, they have run out: use IRSA or EKS Pod Identity,
    which renew themselves.
- pattern: [signature expired, RequestTimeTooSkewed]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = CreateVolume failed: SignatureDoesNotMatch: Signature expired: 20240101T000000Z is
    now earlier than 20240101T001000Z status code: 403, request id: 1a2b
  fix: >-
    Check the clock and time service of the node that the driver runs on. AWS refuses a request whose time is several
    minutes off.
- pattern: [failed to retrieve jwt from provide source, failed to read authorization token from, role ARN is not set]
  cause: ProviderUnauthorized
  source: >-
    kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/credentials/stscreds/web_identity_provider.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": failed to refresh cached credentials, failed to
    retrieve jwt from provide source, unable to read file at /var/run/secrets/token: permission denied
  fix: >-
    Check that the driver's Pod has the projected token that IRSA or Pod Identity injects, and can read it; a non-root
    container may need an fsGroup.
- pattern: failed to refresh cached credentials failed to load credentials
  cause: ProviderUnauthorized
  tier: loose
  source: >-
    kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/aws/credential_cache.go,
    credentials/endpointcreds/provider.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": failed to refresh cached credentials, failed to
    load credentials, exceeded maximum number of attempts, 3
  fix: >-
    Check that eks-pod-identity-agent runs on the driver's node and is exempt from any proxy, and that the associated
    role trusts pods.eks.amazonaws.com for sts:AssumeRole and sts:TagSession.
- pattern: [failed to refresh cached credentials, failed to retrieve credentials, WebIdentityErr]
  cause: ProviderUnauthorized
  tier: loose
  source: >-
    kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/aws/credential_cache.go,
    credentials/stscreds/web_identity_provider.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": WebIdentityErr: failed to retrieve credentials
- pattern:
  - RequestLimitExceeded
  - ThrottlingException
  - ThrottledException
  - RequestThrottled
  - TooManyRequestsException
  - Throttling Rate exceeded
  - api error Throttling|SlowDown
  cause: ProviderThrottled
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/aws/retry/standard.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: CreateVolume, https response
    error StatusCode: 503, api error RequestLimitExceeded: Request limit exceeded.
- pattern: [retry quota exceeded, failed to get rate limit token]
  cause: ProviderThrottled
  confidence: Possible
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/aws/ratelimit/token_rate_limit.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: DescribeVolumes, failed to
    get rate limit token, retry quota exceeded, 0 available, 5 requested
  fix: >-
    The SDK stopped retrying after many failed calls. Look in the driver's log for the earlier error, such as throttling
    or an endpoint that it cannot reach.
- pattern: [MissingRegion, could not find region configuration]
  cause: DriverMisconfigured
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go/aws/errors.go (v1.5.0)
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: CreateVolume, endpoint rule
    error, Invalid Configuration: Missing Region
  fix: >-
    Set AWS_REGION in the driver's container, or let its Pod reach instance metadata by raising the hop limit to 2.
- pattern: [request send failed, send request failed]
  cause: ProviderUnreachable
  tier: loose
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = Could not create volume "pvc-1": RequestError: send request failed'
- pattern: [request to EC2 IMDS failed, EC2MetadataError]
  cause: DriverMisconfigured
  tier: loose
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/feature/ec2/imds/request_middleware.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error ec2imds: GetRegion, request to
    EC2 IMDS failed
  fix: >-
    Check that instance metadata is enabled on the node with a hop limit of 2, or set AWS_REGION and give the driver a
    role by IRSA or EKS Pod Identity.
- pattern: request ARN is invalid
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": WebIdentityErr: failed to retrieve credentials
    caused by: ValidationError: Request ARN is invalid
  fix: >-
    Check that the service account's eks.amazonaws.com/role-arn annotation is a role's whole ARN, in the right partition
    and with no placeholder left in it.
- pattern: [RegionDisabledException, STS is not activated in this region]
  cause: ProviderUnauthorized
  source: kubernetes-sigs/aws-efs-csi-driver vendor/github.com/aws/aws-sdk-go-v2/service/sts/types/errors.go
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": WebIdentityErr: RegionDisabledException: STS is
    not activated in this region
  fix: Activate this region's STS endpoint in IAM's account settings.
- pattern: no service account role association
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": failed to refresh cached credentials, The token
    included in the request has no service account role association for it.
  fix: Create an EKS Pod Identity association for this namespace and service account.
- pattern: [OptInRequired, account is currently blocked, PendingVerification]
  cause: ProviderUnauthorized
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: CreateVolume, api error
    Blocked: This account is currently blocked
  fix: Check that the AWS account is in good standing and has this region enabled. Only AWS Support can lift a block.
- pattern:
  - api error InternalError|InternalFailure|InternalServerError|ServiceUnavailable|Unavailable
  - InternalError an internal error has occurred
  cause: ProviderUnreachable
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = Could not create volume "pvc-1": operation error EC2: CreateVolume, api error
    InternalError: An internal error has occurred
  fix: The fault is reported by AWS itself. If it lasts, look at the AWS Health Dashboard for the region.
