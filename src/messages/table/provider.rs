//! The provider's API turns the driver away: limits, credentials and the network.

use super::row::{Row, When::*, likely, possible};
use crate::cause::Cause::*;

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    // Three kinds of limit share their words, so the narrower come first.
    likely(ProviderThrottled, Always, "
        throttled|throttling|throttle|ratelimit|ratelimited|rate-limited; too many requests
        rate limit|limited|limiting|exceeded; request limit exceeded; <http> 429
        requests per second|minute|hour .. <exceeded>; too frequent|frequently; request|api|call frequency
        retry quota exceeded; quota metric .. per minute|second|day|100; SlowDown; operation rate"),
    likely(AttachLimitReached, Always, "
        attachment|attachments|attach limit; max|maximum number of ~ attachments|data_disks|attached|volume_attachments
        max|maximum ~ number|count ~ disks|volumes .. attached|attach; too many ~ disks|volumes|devices ~ attached
        maximum persistent disks; no names available; no more device names
        all LUNs are used; no|get|find ~ free|available ~ lun|slot|slots|scsi_slot|device_name|device_names|pci_slots
        no more available PCI slots; cannot attach more; attach|attaching more than; TooManyDiskDevices
        maximum allowed number of disk devices; exceeds the maximum for a given controller; max volumes attached
        exceed|exceeds|exceeded|reached ~ limit|max|maximum ~ attachments|attached
        number of virtual devices exceeds; volumes per ~ node|<machine>; limit of attached; attached disks .. limit"),
    likely(AttachLimitReached, Attaching, "
        <machine> ~ limit <exceeded>; volume|volumes|disk|disks|device|devices limit; too many volumes|disks|devices
        max|maximum .. volumes|disks|disk|devices|attachments .. count|number|<exceeded>|allowed|per
        max|maximum number|count|amount .. volumes|disks|devices|luns; number|count of ~ disks|volumes .. limit|maximum
        <cannot> find enough disk luns; no ~ controller|controllers .. available|free; limit .. attached|attachable"),
    likely(QuotaExceeded, Always, "
        quota|quotas ~ <exceeded>; exceed|exceeds|exceeded|exceeding|over|beyond|insufficient|reached .. quota|quotas
        quota limit; out of quota; not enough quota; VolumeLimitExceeded; MaxIOPSLimitExceeded; OverLimit; overlimit
        volume|volumes|resource|capacity|storage|account|service|point|snapshot|size limit ~ <exceeded>
        service limits .. exceeded; maximum number of volumes|access_points|storage_accounts|file_systems
        reach|reached ~ limit; maximum ~ capacity|storage ~ reached; would exceed .. limit; <cannot> locate a free GID
        limit for|of your account
        code|error|share|shares|count|iops LimitExceeded; TooManyStorageAccounts; gigabytes quota; <http> 413"),
    likely(CapacityExhausted, Always, "
        insufficient ~ capacity|storage|space|volume_capacity|free|disk_space|disk_capacity|available
        not enough ~ space|capacity|storage|free|disk_space|available|nodes|room|resources|suitable
        no enough; not have enough|sufficient ~ resources|space|free|capacity|storage|available
        out of space|capacity|storage|disk_space; no space|capacity left|available; no free space|extents
        RESOURCE_POOL_EXHAUSTED; STOCKOUT; AllocationFailed; no valid backend|host was found; no weighed backends
        pool|datastore|aggregate|cluster|backend ~ full; exceeds|greater_than|more_than|larger_than ~ available
        no available disk candidates; <cannot> schedule ~ replica|replicas; replica scheduling failed|failure
        <cannot> find enough nodes|storage|space; no storage could be allocated
        no available|suitable|eligible ~ storage|pool|pools|disk|disks|space|capacity
        no|not_enough ~ pool|pools|node|nodes|disk|disks|datastore .. enough|sufficient|free space|capacity|storage
        <cannot> allocate ~ space|storage|extents|capacity; <http> 507; capacity ~ <exceeded>|insufficient|not_enough
        space|storage ~ insufficient|not_enough|exhausted; not enough .. space; no more space; nearfull; sold out
        <cannot> find free blocks|space|extents; volumes|disks|storage ~ not available in this <place>
        NoDiskSpace; ENOSPC; disks are unavailable; no space left"),

    // An SDK with no credentials ends up asking the metadata service, so that timeout is not the network's fault.
    likely(ProviderUnauthorized, Always, "
        NoCredentialProviders; no valid providers in chain; no EC2 IMDS role found; EC2RoleRequestError"),
    likely(ProviderUnreachable, Always, "
        dial tcp|udp; <no-route>; x509; tls handshake; certificate signed by|verify|has_expired; proxyconnect
        send request failed; request send failed; client.timeout; Client.Timeout; service unavailable; bad gateway
        gateway <timeout>|time-out; <http> 502|503|504; get|post|put|delete @url EOF
        no endpoints available; server gave HTTP response; could not connect to the endpoint
        <cannot> dial; <cannot> connect|reach|contact ~ api|server|vcenter|vc|controller|backend|host|endpoint|array
        <cannot> connect to ~ api|server|vcenter|vc|virtual_center|controller|backend|host|endpoint|array|cluster|@url
        api|endpoint|backend|array|server|controller|vcenter ~ unreachable|not_reachable|not_responding; socket hang up
        self_signed|self-signed certificate; tls failed|bad|first|internal; dns lookup|resolution
        no connection|active_connection to satellite|controller|server|backend
        <timeout> while waiting for handshake
        get|post|put|delete @url .. <timeout>"),
    likely(ProviderUnauthorized, Always, "
        unauthorized|unauthorised|unauthenticated; not authorized|authorised|authenticated; AuthFailure
        does|do not have ~ authorization|permission|permissions|access|secrets|sufficient_permissions
        authorization|authentication ~ failed|failure|error|required|denied|permission_mismatch
        invalid|expired|incorrect|bad|wrong ~ credentials|credential|token|client|client_secret|api_key|access_key|grant
        invalid|expired jwt|signature|auth|authentication; sudo .. password
        token|credentials|password|secret_keys ~ expired|invalid|revoked|not_valid; InvalidIdentityToken
        SignatureDoesNotMatch; signature expired; RequestExpired; incorrect user name or password; InvalidLogin
        requires authentication; <cannot> authenticate; insufficient ~ permission|permissions|privileges|authentication
        required ~ permission; NoPermission; permission to perform this operation was denied; policy doesn't allow
        <http> 401|403; 401|403 forbidden|unauthorized; AccessDeniedException
        IAM role must be associated; identity not found; no matching federated identity; OptInRequired
        kms|KMSKey|cmek|encryption_key|KeyVault .. denied|disabled|invalid|inaccessible|not_accessible|<absent>
        <cannot> access|use ~ kms|encryption key; key ~ revoked
        rados .. <denied>; invalid role name; login failed; api ~ has not been used; account ~ disabled|suspended
        no|missing|empty ~ credentials|credential|identity|api_key|access_token; no signing|valid credentials
        credentials|credential ~ <absent>|missing|empty|not_available|not_set|rejected; lacks|lack|missing ~ permission
        user|username|password ~ incorrect|invalid|wrong|locked; invalid|wrong|incorrect ~ user|username|password|login
        not allowed to perform; no permission|permissions; authentication methods failed; ssh .. unable to authenticate
        permission ~ denied on|for; caller does not have; namespace|account ~ not authorized
        ForbiddenByRbac|ForbiddenByPolicy; disallowed by policy"),
    likely(ProviderUnauthorized, Always, "
        <cannot> get|retrieve|refresh|load|fetch|find ~ cached|default|aws|oauth|access ~ credentials|token
        <cannot> get|retrieve|refresh|load|fetch|acquire|obtain ~ credentials|token; WebIdentityErr; AssumeRole
        <cannot> get|create ~ authorizer|identity; assigned identities; <cannot> login|log_in|authorize|assume
        DefaultAzureCredential|ManagedIdentityCredential; code PermissionDenied desc; AccessDenied; login ~ incorrect"),
    possible(ProviderUnauthorized, Always, "failed to fetch secret|parameters from all regions"),
    // EC2 accepts a volume whose key it may not use, then deletes it.
    possible(ProviderUnauthorized, Provisioning, "
        InvalidVolume.NotFound; IdempotentParameterMismatch; parameters on this idempotent request are inconsistent"),
];
