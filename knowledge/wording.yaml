# How drivers word their errors in general, for those that no file knows and for the errors that their files lack.
entries:
- pattern:
  - throttled|throttling|ratelimit|ratelimited|rate-limited
  - too many requests
  - rate limit|limited|limiting|exceeded
  - request limit exceeded
  - requests per second|minute|hour .. <exceeded>
  - too frequent|frequently
  - quota .. per minute|second|day|100
  - SlowDown
  unless: rate limiter wait
  cause: ProviderThrottled
  tier: general
  source: common wording
  example: 'the API says: rate limit exceeded'
- pattern:
  - attachment|attachments|attach limit
  - max|maximum number of ~ attachments|data_disks|attached|volume_attachments
  - max|maximum ~ number|count ~ disks|volumes .. attached|attach
  - too many ~ disks|volumes|devices ~ attached
  - no more device names
  - all LUNs are used
  - no|get|find ~ free|available ~ lun|slot|slots|scsi_slot|device_name|device_names|pci_slots
  - no more available PCI slots
  - cannot attach more
  - attach|attaching more than
  - maximum allowed number of disk devices
  - max volumes attached
  - exceed|exceeds|exceeded|reached ~ limit|max|maximum ~ attachments|attached
  - volumes per ~ node|<machine>
  - limit of attached
  - attached disks .. limit
  cause: AttachLimitReached
  tier: general
  source: common wording
  example: the machine reached the maximum of attachments
- pattern:
  - quota|quotas ~ <exceeded>
  - exceed|exceeds|exceeded|exceeding|over|beyond|insufficient|reached .. quota|quotas
  - out of quota
  - not enough quota
  - service limits .. exceeded
  - limit for|of your account
  - insufficient ~ balance|funds|credit
  cause: QuotaExceeded
  tier: general
  source: common wording
  example: the request would exceed the project's quota
- pattern:
  - insufficient ~ capacity|storage|space|volume_capacity|free|disk_space|disk_capacity|available
  - not|no enough ~ space|capacity|storage|free|disk_space|available|room
  - not have enough|sufficient ~ resources|space|free|capacity|storage|available
  - out of space|capacity|storage|disk_space|stock
  - no space|capacity left|available
  - no free space|extents
  - pool|datastore|aggregate|cluster|backend ~ full
  - capacity|space|storage ~ insufficient|not_enough|exhausted
  - no more space
  - sold out
  cause: CapacityExhausted
  tier: general
  source: common wording
  example: 'cannot create the volume: not enough space in the pool'
- pattern:
  - unauthorized|unauthorised
  - not authorized|authorised|authenticated
  - AuthFailure
  - does|do not have ~ authorization|permission|permissions|sufficient_permissions
  - authorization|authentication ~ failed|failure|error|required|denied
  - >-
    invalid|expired|incorrect|bad|wrong ~
    credentials|credential|token|client_secret|api_key|access_key|grant|jwt|signature|auth|authentication
  - token|credentials|password|api_key ~ expired|invalid|revoked|not_valid
  - SignatureDoesNotMatch
  - signature we calculated does not match
  - signature expired
  - InvalidAccessKeyId
  - incorrect user name or password
  - invalid|wrong|incorrect username|user_name|password
  - requires authentication
  - <cannot> authenticate
  - insufficient ~ permission|permissions|privileges
  - lacks|lack|missing ~ permission
  - not allowed to perform
  - no permission|permissions
  cause: ProviderUnauthorized
  tier: general
  source: common wording
  example: 'the array says: authentication failed'
- pattern:
  - already attached
  - attach|attached|published|mapped|assigned to|on ~ another|different|other
  - in use by|on ~ another|other|different
  - used|locked|mounted|opened|held by|on ~ another|other|different
  - attached elsewhere
  - reservation conflict
  unless: other references|pod|process|path|target_path
  stages: [Attach, Mount]
  cause: DiskAttachedElsewhere
  tier: general
  source: common wording
  example: volume vol-1 is attached to another machine
- pattern: [<disk> ~ <absent>, no such <disk>]
  unless: ['@device ~ <absent>', device path]
  stages: [Attach, Mount, Release]
  cause: DiskNotFound
  tier: general
  source: common wording
  example: volume vol-1 does not exist
- pattern: [<machine> ~ <absent>, no such instance|vm|server|machine]
  stages: [Attach, Release]
  cause: InstanceNotFound
  tier: general
  source: common wording
  example: instance i-1 not found
- pattern:
  - >-
    snapshot|volumesnapshot|backup|@snapshot ~
    <absent>|not_ready|not_bound|being_deleted|not_yet_available|not_available
  - source volume|pvc|disk|snapshot ~ <absent>|unavailable|not_ready|not_bound
  - <cannot> find source|parent volume|snapshot
  stages: [Claim]
  cause: DataSourceNotReady
  tier: general
  source: common wording
  example: snapshot snap-1 is not ready
- pattern:
  - not in the same availability zone
  - <place> ~ mismatch|not_match|do_not_match|does_not_match
  - different <place>
  - not ~ in|at the same <place>
  cause: TopologyConflict
  tier: general
  source: common wording
  example: the disk and the machine are in different zones
- pattern:
  - <cannot> find|locate|discover ~ device|devicepath|@device|block_device
  - device|devicepath|device_path|device_name ~ <absent>|not_present
  - no device path|found
  - <timeout> waiting for ~ device|@device|disk_to_appear
  - device never appeared
  stages: [Mount]
  cause: DeviceNotFound
  tier: general
  source: common wording
  example: timed out waiting for the device
- pattern:
  - module ~ <absent>|not_loaded
  - modules are not loaded
  - <cannot> load ~ rbd|nbd|ceph|kernel|drbd|zfs|fuse|nvme-tcp ~ kernel|module
  - is rpc.statd|rpcbind|iscsid|multipathd running
  - rpc.statd|statd|rpcbind|iscsid|multipathd ~ not running
  - open-iscsi|nfs-common|nfs-utils|cifs-utils .. not_installed|not_found|missing
  - blobfuse-proxy|mount_proxy|mount_helper .. <no-route>|<no-file>
  cause: MountHelperMissing
  tier: general
  source: common wording
  example: the kernel module is not loaded
- pattern:
  - >-
    <invalid> ~
    access_mode|access_modes|volume_mode|fstype|fs_type|mount_option|volume_capability|volume_capabilities|volume_type|disk_type
  - access_mode|access_modes|capability|capabilities|fstype ~ <unsupported>
  - MULTI_NODE_MULTI_WRITER
  - MULTI_NODE_READER_ONLY
  cause: InvalidVolumeConfig
  tier: general
  source: common wording
  example: unsupported access mode
- pattern:
  - too many .. requests|calls|connections|sessions
  - overload|overloaded
  - server ~ busy retry
  - too busy
  - too many outstanding
  - temporary|temporarily busy
  - throttle
  - request|api|call frequency
  - operation rate
  - rate limiter
  cause: ProviderThrottled
  tier: loose
  source: common wording
  example: client rate limiter Wait returned an error
- pattern:
  - too many * volumes|disks attached
  - <machine> disk limit
  - reach its limit|limits
  - <machine> ~ limit <exceeded>
  - volume|volumes|disk|disks|device|devices limit
  - too many volumes|disks|devices|luns
  - max|maximum .. volumes|disks|disk|devices|attachments .. count|number|<exceeded>|allowed|per
  - max|maximum number|count|amount .. volumes|disks|devices|luns
  - number|count of ~ disks|volumes .. limit|maximum
  - <cannot> find enough disk luns
  - no ~ controller|controllers .. available|free
  - limit .. attached|attachable
  - no names available
  - number of virtual devices exceeds
  stages: [Attach]
  cause: AttachLimitReached
  tier: loose
  source: common wording
  example: too many disks
- pattern:
  - more .. than allowed|permitted
  - max|maximum .. count|number .. <exceeded>
  - exceed|exceeds|exceeded .. max|maximum number|count
  - raise|increase .. limit|quota
  - <exceeded> for your account|project|tenant|subscription
  - too many volumes|buckets|shares|snapshots|storage_accounts|luns
  - not|no enough balance
  - not have enough balance
  - exceeds ~ account|project|subscription|tenant limit
  - licenced|licensed capacity
  - exceed|exceeds ~ license|licence
  - and limit is
  - quota limit
  - OverLimit
  - volume|volumes|resource|capacity|storage|account|service|point|snapshot|size limit ~ <exceeded>
  - maximum number of volumes|access_points|storage_accounts|file_systems|shares|luns
  - reach|reached ~ limit|maximum
  - maximum ~ capacity|storage ~ reached
  - would exceed .. limit
  - limit ~ exceeded|reached
  - maximum .. has been exceeded|reached
  - license ~ expired|<exceeded>|limit
  unless: retry|retries|attempts
  stages: [Claim]
  cause: QuotaExceeded
  tier: loose
  source: common wording
  example: the account has reached the limit
- pattern:
  - not enough ~ nodes|resources|suitable|replicas|hosts|drives
  - low ~ disk_space|space|capacity
  - no devices|disks|drives|pools matching|available
  - overcommit|overcommitted|overprovision|overprovisioning|oversubscribed
  - not enough ~ pool|pools|disks|datastores
  - resource|resources|inventory|stock ~ insufficient|exhausted
  - out of free space
  - no storage could be allocated
  - ranges exhausted
  - no available ip
  - <cannot> schedule .. more bytes
  - no more free
  - <cannot> find free * port
  - add more storage
  - <cannot> find suitable storage|pool|node|nodes
  - no enough
  - AllocationFailed
  - no valid backend|host was found
  - exceeds|greater_than|more_than|larger_than ~ available|free|remaining
  - exceed|exceeds ~ max|maximum available|free|remaining
  - <cannot> schedule ~ replica|replicas
  - <cannot> find enough nodes|storage|space
  - no available|suitable|eligible ~ storage|pool|pools|disk|disks|space|capacity|drive|drives
  - >-
    no|not_enough ~ pool|pools|node|nodes|disk|disks|datastore|drive .. enough|sufficient|free|requested
    space|capacity|storage|size
  - <cannot> allocate ~ space|storage|extents|capacity
  - capacity ~ <exceeded>
  - not enough .. space
  - no space
  - <cannot> find free blocks|space|extents
  - volumes|disks|storage ~ not available in this <place>
  - <cannot> select|choose|pick ~ node|pool|datastore|backend|aggregate
  unless: capability|capabilities filter failed
  cause: CapacityExhausted
  tier: loose
  source: common wording
  example: no suitable pool for the request
- pattern:
  - could not connect to the endpoint
  - communication ~ with .. failed|error|failure
  - communication error|failure
  - <cannot> connect ~ to * api|gateway|endpoint|service|controller|cluster
  - api|gateway|backend ~ unavailable|down
  - is initializing
  - <cannot> dial
  - <cannot> connect|reach|contact ~ api|server|vcenter|vc|controller|backend|host|endpoint|array
  - <cannot> connect to ~ api|server|vcenter|vc|virtual_center|controller|backend|host|endpoint|array|cluster|@url
  - api|endpoint|backend|array|server|controller|vcenter ~ unreachable|not_reachable|not_responding|offline
  - dns lookup|resolution
  - no connection|active_connection to satellite|controller|server|backend
  - <timeout> while waiting for handshake
  - error sending request
  - error trying to connect
  cause: ProviderUnreachable
  tier: loose
  source: common wording
  example: failed to dial the storage cluster
- pattern:
  - unauthenticated
  - does|do not have ~ access|secrets
  - sudo .. password
  - InvalidLogin
  - required ~ permission
  - invalid header field .. authorization
  - permission check failed
  - inaccessible kms|encryption
  - request has expired
  - RequestExpired
  - provide credentials
  - api key ~ <absent>
  - token ~ readonly|read-only
  - subscription * disabled
  - wrongpass
  - lack of credentials
  - no valid key|keys
  - role annotation
  - private key ~ invalid|should
  - <cannot> get * access|account key
  - authentication or connectivity
  - missing from token
  - identity not found
  - kms|cmek|encryption_key|KeyVault .. denied|disabled|invalid|inaccessible|not_accessible|<absent>
  - <cannot> access|use ~ kms|encryption key
  - key ~ revoked
  - login ~ failed|incorrect
  - account ~ disabled|suspended|locked
  - no|missing|empty ~ credentials|credential|identity|api_key|access_token
  - no signing|valid credentials
  - credentials|credential ~ <absent>|missing|empty|not_available|not_set|rejected
  - user|username|password ~ incorrect|invalid|wrong|locked
  - invalid|wrong|incorrect ~ user|login|client
  - authentication methods failed
  - permission ~ denied on|for
  - disallowed by policy
  - <cannot> get|retrieve|refresh|load|fetch|acquire|obtain ~ credentials|token
  - <cannot> get|retrieve|refresh|load|fetch|find ~ cached|default|aws|oauth|access|vault ~ credentials|token
  - <cannot> get|create ~ authorizer|identity
  - <cannot> login|log_in|authorize|assume
  - AccessDenied
  - token .. is invalid
  - auth error|failed|failure
  - session ~ expired|invalid
  cause: ProviderUnauthorized
  tier: loose
  source: common wording
  example: the machine could not use the encryption key
- pattern:
  - VolumeInUse
  - already being used by
  - currently attached to
  - <disk> ~ attached to ~ <machine>|node
  - already published|mapped|in_use|owned|assigned
  - <disk> ~ is|still in_use|in-use
  - resource ~ is in use
  - status is in-use
  - <cannot> lock the file
  - file|@disk ~ locked
  - cannot be attached .. already
  - has ~ attachment|attachments .. another|other|different
  - already has an attachment
  - still mounted on node
  - still attached
  - already staged|exported on|at
  - attached on ~ node
  - different lun mapping
  - <disk> ~ already .. on|to ~ different|another|other node|<machine>
  - still being used
  - locked by other
  - only accessible to nodes
  - owned by another
  - attached to ~ wrong
  - volume is attached
  stages: [Attach, Mount]
  cause: DiskAttachedElsewhere
  tier: loose
  source: common wording
  example: volume vol-1 is still mounted on node n-1
- pattern:
  - <machine> ~ locked|busy|not_running|stopped|powered_off|deallocated|being_deleted|marked_for_deletion|migrating
  - <machine> ~ already ~ pending event|action
  - while it is in task_state|vm_state
  - preempted by
  - <machine> ~ in stopped|stopping|starting|terminated|terminating state
  - too many pending operations
  - <machine> ~ in maintenance
  - is busy completing
  - <machine> state illegal
  - has pending action
  - <machine> .. another|other action|operation|task
  - TaskInProgress
  - another task|action is ~ already|in_progress|running
  - <machine> ~ in ~ failed|invalid|incorrect|wrong state
  - <machine> ~ currently being modified|updated
  - <machine> ~ not ready|active
  - operation is not allowed in the current state
  - concurrent modification|request
  - conflicting operation
  - <machine> ~ not in a valid state
  - <machine> ~ in state
  - previous attach .. still in process|progress
  - <machine> ~ status|state ~ <unsupported>|not_correct|incorrect
  stages: [Attach, Release]
  cause: InstanceBusy
  tier: loose
  source: common wording
  example: the machine is locked
- pattern:
  - <machine>|node|nodes|initiator|igroup|iqn ~ <absent>
  - no such node
  - <cannot> find|locate ~ <machine>|node|sdc|initiator
  - no <machine> found|with
  - <machine> with .. ID|name|uuid|iqn ~ <absent>
  - <cannot> get ~ node|<machine> with id
  - <cannot> get * instance id
  - node.longhorn.io|nodes.longhorn.io ~ <absent>
  - invalid NodeID
  - unknown initiator
  - error finding <machine>
  - empty ~ vm|node ~ uuid
  - <cannot> get ~ instance_id|node_vm
  - <machine>|node ~ not registered
  - unknown <machine>|node
  - invalid instance
  - host|initiators for node .. <absent>
  cause: InstanceNotFound
  tier: loose
  source: common wording
  example: unknown initiator
- pattern:
  - >-
    @disk-type|volume_type|policy|pool|volume_group|resource_group|datastore|subvolume_group|container|tier|template|profile
    ~ <absent>
  - no ~ storage ~ profile|policy|pool|class found
  - no * profile|policy|datastore|datastores|pool|pools found
  - device-class|share_type|disk_type|storage_pool|volume_type * <absent>
  - <cannot> find * container|array|pool|policy|profile|template with
  - no * pool|policy|profile|view|network named * found
  - no such pool
  - subnet|subnets|vnet|network|vpc|account|zone|parent|tag ~ <absent>
  - no subnet|subnets|network found
  - <cannot> find ~ pool|storage_pool|datastore|volume_type|disk_type|storage_policy|device-class|volume_group
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: loose
  source: common wording
  example: pool gold-1 not found
- pattern:
  - <disk> * <absent>
  - map failed ~ no such file
  - getting|get ~ <disk> .. resource not found
  - resource was not found
  - <cannot> found ~ <disk>
  - <cannot> find|locate ~ <disk>
  - '@disk .. <absent>'
  - no <disk> found|with
  - specified container|resource ~ <absent>
  - <cannot> find ~ logical|managed|backing ~ <disk>|object
  - <disk> ~ deleted
  - <disk> ~ not registered|present
  - no such file .. @disk
  - NoSuchBucket
  cause: DiskNotFound
  tier: loose
  source: common wording
  example: could not find the volume
- pattern: get|getting|find|finding|fetch|fetching|retrieve|retrieving ~ <disk>
  code: http 404
  cause: DiskNotFound
  tier: loose
  source: common wording
  example: 'error getting dataset "tank-1": status: 404'
- pattern: get|getting|find|finding|fetch|fetching|retrieve|retrieving ~ <machine>|node
  code: http 404
  cause: InstanceNotFound
  tier: loose
  source: common wording
  example: 'error getting instance i-1: status: 404'
# By now Kubernetes has found the claim, so this is one that backs the disk, as under KubeVirt.
- pattern: <claim> ~ <absent>
  stages: [Attach]
  cause: DiskNotFound
  tier: loose
  source: common wording
  example: persistentvolumeclaims "pvc-1" not found
- pattern:
  - <disk>|resource ~ not ready|available|online|healthy|usable|active|yet_available|yet_ready
  - <disk> ~ faulted|degraded|offline|unavailable|locked|busy|unhealthy|being_deleted
  - IncorrectState
  - <disk> ~ in ~ error|failed|invalid|wrong|incorrect|faulted|creating|deleting|maintenance|bad ~ state|status
  - status|state must be
  - <disk> ~ status|state ~ error|creating|deleting|detaching|attaching|reserved|faulted|maintenance
  - <disk> ~ in ~ unexpected|transient|transitional
  - should|must be available before
  - state|status ~ attaching|detaching|creating|deleting|faulted
  - its status is
  - stuck in attaching|detaching
  - invalid state
  - no healthy|available replica|replicas
  - all replicas ~ failed|faulted
  - no|not_in|lost|out_of quorum
  - <disk> ~ not scheduled
  - <disk> ~ not ~ in ~ available|ready|valid|attachable|expected|correct ~ state|status
  - not in expected .. state
  - <disk> ~ being|currently|still created|restored|restoring|creating|rebuilding|expanding|migrating|initializing
  - filesystem ~ not mounted on
  - <disk> ~ being modified|resized|updated
  - incorrect disk|volume|share status|state
  - <disk> status does not support
  - no online replica|replicas
  - has not been attached yet
  - <disk> ~ restoring|standby
  - standby volume
  - <disk> ~ status|state ~ failed
  - expected available got
  - invalid share status|state
  - action * not available
  - no data available
  - <disk> ~ in state error|failed|faulted
  - <disk> ~ not primary
  - <disk> ~ is attaching|detaching|creating|deleting
  - invalid volume|disk status
  - currently|while|still being detached
  cause: DiskNotReady
  tier: loose
  source: common wording
  example: the replicas have lost quorum
- pattern:
  - snapshot|backup ~ in invalid|pending|wrong|incorrect state
  - snapshot|backup * unavailable|pending
  - <cannot> restore .. snapshot|backup
  - source ~ <absent>
  - source volume .. <absent>
  - <cannot> get source|parent volume|snapshot
  - volume|source content ~ <absent>
  - clone ~ in_progress|pending
  - clone from snapshot is
  stages: [Claim]
  cause: DataSourceNotReady
  tier: loose
  source: common wording
  example: the clone is in progress
- pattern:
  - <cannot> pick zone|zones
  - not have a node in zone
  - requisite topologies|topology .. fulfilled|satisfied
  - owned by different node
  - <place> .. different from .. <place>
  - <place> ~ conflict|differs
  - not .. in|at the same <place>
  - must|should|needs be|to .. same <place>
  - needs to be in <place>
  - <machine> .. no|not access to .. datastore
  - datastore ~ not accessible|mounted|shared
  - only be attached|created .. <place>
  - be only attached|created .. <place>
  - <cannot> .. topology constraints
  - availability zones|zone .. do|does not match
  - not accessible to all nodes
  - no shared datastores
  - no topology .. satisfy|match|matches
  - accessibility|topology requirements ~ cannot|not be|satisfied|met
  - no node|nodes with|in .. storage|zone
  cause: TopologyConflict
  tier: loose
  source: common wording
  example: disks can only be created in zone a
- pattern:
  - no instances returned
  - no zone|region label
  - label .. <absent> on node
  - cluster|services|service * <absent>
  - module ~ not enabled
  - missing region
  - <cannot> detect * region
  - initialization failed
  - no clusters configured
  - config does not contain
  - message larger than max
  - annotation ~ not present|<absent>
  - serviceaccount|service_account ~ <absent>
  - kubelet rootdir|root-dir|root_dir
  - client|cloud ~ is nil
  - not configured
  - <cannot> find|inject the sidecar
  - not licensed
  - <cannot> open config file
  - mknod .. not permitted
  - fork/exec @path permission denied
  - not implemented server-side
  - no handler found
  - <cannot> get|create ~ kube|kubernetes client
  - no zone labels
  - no PriorityClass
  - pod * is invalid
  - provider not set
  - sidecar .. not injected
  - cloud provider ~ not_initialized|not_configured|nil
  - <cannot> get|create * cloud provider
  - no cloud provider
  - <cannot> get|load|read|parse ~ cloud config|configuration
  - cloud config ~ <absent>|empty|nil
  - missing configuration
  - <cannot> read|load|parse ~ config|configuration|cloud-config|csi-config
  - cluster ID ~ <absent>|not_set|empty
  - feature gate .. disabled|not_enabled
  - folder|datacenter ~ <absent>
  - no suitable endpoint
  - <cannot> get|determine ~ region
  - podInfoOnMount
  - pod information not provided
  - tokenRequests
  - no backends|backend ~ configured|defined
  - misconfigured|misconfiguration
  - minimum required .. version
  - version ~ too old|mismatch
  - service|feature|api|plugin|quota|quotas ~ not_enabled|disabled
  - empty list of node
  - endpoints ~ <absent>
  - configmaps|ConfigMap ~ <absent>
  - no zones found
  - provider ~ not found
  - error connecting to provider
  - environment variable .. not_set|missing|required|empty
  unless: using default settings
  cause: DriverMisconfigured
  tier: loose
  source: common wording
  example: cloud config is empty
- pattern: [waiting for ~ <disk> to detach, <cannot> detach .. previous|another|other|old]
  stages: [Attach]
  cause: DetachStuck
  tier: loose
  source: common wording
  example: timed out waiting for the volume to detach
- pattern:
  - node registration .. in_progress|failed|pending
  - node * which has no * driver
  - driver ~ not registered
  - node ~ has no .. NodeID
  - <cannot> find ~ driver|plugin .. registered
  - node ~ not ready|online|up
  - node|satellite ~ offline|down
  stages: [Attach, Mount]
  cause: DriverNotOnNode
  tier: loose
  source: common wording
  example: the node is offline
- pattern:
  - key|field ~ <absent> in secret|secrets|configmap
  - <cannot> find .. field in secret|secrets
  - missing ID|key|userID|adminID field
  - <cannot> extract .. secret|key|azurestorageaccountkey
  - missing .. in the secret|secrets
  - key * <absent> at the secret
  - <cannot> find key * in secret|ConfigMap
  - <cannot> get ~ from secret .. key
  - secret map does not contain
  - <cannot> find key ~ in secret|configmap
  - missing ~ field ~ in secrets|secret
  - secret ~ does_not_contain|has_no|is_missing ~ key|field
  cause: KeyNotFound
  tier: loose
  source: common wording
  example: the secret has no key "user"
- pattern:
  - no secret|secrets matched
  - secret ~ missing
  - secret|secrets ~ empty
  - <cannot> get|find|fetch ~ secret|secrets
  - secrets cannot be nil
  - no secret|secrets provided|found
  cause: SecretNotFound
  tier: loose
  source: common wording
  example: provided secret is empty
- pattern:
  - >-
    <invalid> ~
    parameter|parameters|option|options|value|sku|capacity|size|iops|throughput|zone|availability_zone|protocol|field|key|storage_class
  - parsing * invalid syntax
  - set both
  - not an integer
  - <disk> id * invalid|unexpected_format
  - already exists .. different capacity|size|parameters
  - previously published with different
  - directory traversal
  - requires exactly
  - required value
  - illegal base64
  - size is different
  - <cannot> infer
  - cannot|can_not be less|greater|larger|smaller than
  - unknown * mode
  - badly formatted
  - unknown flag
  - option * is required
  - no available backends
  - cannot exceed ~ characters
  - must be ~ characters
  - violates constraint
  - feature set mismatch
  - <invalid> ~ volume|disk|storage|account ~ type|handle|id|uri|context|size|mode|attribute
  - parameter|parameters|option|options|mode|modes|type|sku|size|iops ~ <unsupported>
  - <disk>|readonly|block|multi-attach|caching ~ not supported
  - does|do not support
  - only supported|supports|support|allowed
  - missing|required ~ parameter|parameters|attribute|field|volume_context|required
  - parameter|field ~ required|missing
  - not compatible
  - incompatible
  - only .. is|are supported|allowed
  - cannot be used with|by
  - can be used only|with
  - can only be
  - less|smaller|lower than ~ minimum
  - exceed|exceeds ~ maximum supported|size
  - ratio .. too high
  - size ~ too small|large
  - secret namespace|name ~ missing|empty
  - must be ~ multiple|between|at_least|specified|provided|set|one_of
  - error parsing volume id|handle
  - ValidationError|ValidationException
  - <cannot> parse|unmarshal ~ volume|parameters|objects|storage_class|size
  cause: InvalidVolumeConfig
  tier: loose
  source: common wording
  example: invalid parameter "tier"
- pattern: size ~ exceed|exceeds ~ max|maximum
  unless: available|free|remaining|total|quota
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: loose
  source: common wording
  example: requested size 70Ti exceeds the maximum of 64Ti
- pattern: capability|capabilities filter failed
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: loose
  source: common wording
  example:
  - none of the available pools suits, the capability filter failed
  - 'failed to select pool, the capability filter failed, error: failed to select pool, the final filter field: qos'
- pattern:
  - <cannot> connect to nas|nfs|smb|file ~ host|server
  - <cannot> connect to master|mfsmaster|filer|mgmtd
  - <cannot> resolve master|filer
  - no mds server is up
  stages: [Mount]
  cause: ShareUnreachable
  tier: loose
  source: common wording
  example: cannot connect to nas host files.example
- pattern: [attachment point ~ already in use, disk at LUN ~ already exists, device ~ in use]
  stages: [Attach]
  cause: DeviceBusy
  tier: loose
  source: common wording
  example: the device is in use
- pattern:
  - device|target is busy
  - already published .. target path
  - mountpoint|mount_point|mount_directory ~ not empty
  - '@device ~ in_use|busy'
  - device ~ in use
  - device ~ still|already in use
  - still mounted by other references
  - mounted by|on|at ~ another|other|different pod|process|path|target_path
  - mountpoint|directory ~ not empty
  - mountpath|mount_path ~ already exists
  - mounted in multiple places
  - open|opened .. exclusively
  - already|currently mounted
  - mounted elsewhere
  stages: [Mount]
  cause: DeviceBusy
  tier: loose
  source: common wording
  example: the volume is already published at another target path
- pattern:
  - wait|waiting for device .. <timeout>
  - <cannot> find ~ <disk> with uuid|serial|wwn|wwid
  - EnableUUID
  - no device information
  - null device path
  - <cannot> find * * volume device
  - resolved symlink .. unexpected
  - not a symlink
  - device path * did not match
  - <cannot> get ~ portals
  - <cannot> get mounted device
  - not published|been_published|mapped|been_mapped to ~ node|this_node|host|this_host
  - WaitForAttach failed
  - <cannot> get|determine ~ device|devicepath|@device
  - device|devicepath|device_path|device_name ~ empty|not_available
  - <cannot> find ~ lun|disk_by_lun|disk_on_lun|path_for|multipath|nvme|attachment|attached
  - no such disk was found
  - <disk> ~ not attached
  - <cannot> stat|open ~ source|block|the ~ device
  - device|devices ~ not|never ~ detected|discovered|visible|showing|up|yet|appear|appeared|ready
  - no devices|paths|path|targets|session|disk ~ present|found|available|discovered
  - <cannot> discover
  - wwn|wwid .. <absent>
  - waiting for ~ device|multipath|udev|symlink|dev|lun
  - <cannot> connect ~ volume|disk
  - <cannot> connect|login|log_in ~ to ~ target|nvme|portal
  - no ~ block device
  - not a valid block device
  - not a block device
  - <cannot> attach any .. devices
  - <cannot> wait for ~ device
  - '@device ~ not accessible'
  - error when getting device path
  - device|devices|symlink|lun|multipath .. <no-file>|missing
  stages: [Mount]
  cause: DeviceNotFound
  tier: loose
  source: common wording
  example: unable to attach any iscsi devices
- pattern: mount unformatted
  stages: [Mount]
  cause: FormatFailed
  tier: loose
  source: common wording
  example: failed to mount unformatted volume as read only
- pattern:
  - corrupted mount
  - mount ~ corrupted
  - staging target path ~ no longer valid
  - mkdir .. that file already exists
  - stat|lstat @kubelet-dir permission denied
  - staging path .. not mounted|a_mountpoint|a_mount_point
  - stale mount
  unless: generate spec
  stages: [Mount]
  cause: StaleMount
  tier: loose
  source: common wording
  example: found a corrupted mount
- pattern:
  - <cannot> format @device|device|disk|volume
  - could not format ~ and_mount|lun
  - format ~ disk|device|volume failed
  - error formatting
  - <cannot> create|make ~ filesystem|file_system
  - filesystem ~ mismatch
  - unexpected filesystem
  - <mkfs> command failed .. too small
  - formatting ~ disk|device|volume failed
  - has fstype|filesystem .. not|cannot be mounted as
  - format fstype|filesystem failed
  - no filesystem ~ type ~ detected|found
  - already ~ formatted
  - already formatted with
  - already has|contains ~ filesystem|file_system|partition|partitions
  - existing ~ filesystem|format .. different
  stages: [Mount]
  cause: FormatFailed
  tier: loose
  source: common wording
  example: the device holds an unexpected filesystem
- pattern:
  - filesystem|file_system .. damaged
  - >-
    filesystem|file_system|superblock|metadata ~
    corrupt|corrupted|corruption|issues|errors|inconsistency|inconsistencies
  stages: [Mount]
  cause: FilesystemCorrupt
  tier: loose
  source: common wording
  example: the filesystem is corrupt
- pattern: [<disk>|device|@device ~ read-only|readonly|write-protected, mounted read-only|readonly]
  stages: [Mount]
  cause: FilesystemReadOnly
  tier: loose
  source: common wording
  example: the volume is read-only
- pattern:
  - resize volume .. failed
  - expansion ~ not completed|failed
  - <cannot> resize|expand|grow
  - error when resizing
  - resize of device|format
  - need to be resized
  - <cannot> read|get size of filesystem|block_volume
  cause: ResizeFailed
  tier: loose
  source: common wording
  example: could not resize the volume
- pattern: <cannot> set|change ~ ownership|fsgroup|permissions
  stages: [Mount]
  cause: OwnershipNotApplied
  tier: loose
  source: common wording
  example: could not change ownership
- pattern:
  - <cannot> find ~ unused|free loop device
  - loop device .. no such file
  - <cannot> find ~ iscsid|multipathd|tool
  - running modprobe
  - no * mounters found
  - fuse pod .. not ready
  - <cannot> find|locate|run ~ iscsiadm|cryptsetup|fusermount|mount.nfs|mount.cifs|<mkfs>
  - not found please install
  - install * package
  - spawn * ENOENT
  - cannot run program
  - <cannot> find * on|in path
  - no such file or directory <helper>|<mkfs>
  - <helper>|initiatorname.iscsi .. host initiator
  - host initiator .. no such file
  - line .. <helper> no such file
  - package|packages|utils|tools ~ not_installed|missing|installation|not_found
  - <helper> ~ <absent>
  - kernel .. lacks|missing .. module
  cause: MountHelperMissing
  tier: loose
  source: common wording
  example: the NFS utils are not installed
- pattern:
  - <cannot> find ~ matching|suitable
  - check your StorageClass|storage_class
  - is required
  - type is not
  - not allowed|valid
  - bad request
  - unprocessable
  - invalid request|input|name
  - does not exist
  - not enabled
  - must|should be|not|have|contain|match|start
  - too long|small|large|short
  - out of range
  - validation failed|error
  - missing|empty|no ~ pool|server|share|path|name|sku|type|class|node ~ specified|provided|given|set|parameter
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: fallback
  source: common wording
  example: the name is too long
- pattern:
  - not supported
  - unsupported
  - must not be empty
  - unexpected argument|flag|option
  - flag provided but not defined
  - wrong region
  - invalid json|yaml
  - name|key|path|id|handle|parameter|server|share ~ empty
  - <cannot> be empty
  - not set|specified|provided
  - invalid path|name|argument_value|format|uri|url
  - error unmarshaling|converting .. yaml|json
  - yaml line
  unless: CategoryInfo
  cause: InvalidVolumeConfig
  tier: fallback
  source: common wording
  example: 'error: unexpected flag --fast'
- pattern:
  - <timeout>
  - context canceled|cancelled
  - within the allotted|alloted time
  - already in progress
  - operation ~ ongoing
  - operation|request ~ pending|in_progress|in-flight|in_flight
  - already being processed
  - already ongoing|running|underway
  - not ready in|after|within ~ seconds
  - took too long
  - max|maximum retries|retry .. <exceeded>
  - signal killed
  cause: OperationTimedOut
  tier: fallback
  source: common wording
  example: 'rpc error: code = Internal desc = context deadline exceeded'
- pattern: RST_STREAM .. cancel
  cause: OperationTimedOut
  tier: fallback
  source: common wording
  example: 'stream terminated by RST_STREAM with error code: CANCEL'
- pattern: [operation with the given .. already exists, already an operation, operation .. already exists]
  cause: OperationTimedOut
  tier: loose
  source: common wording
  example: 'rpc error: code = Aborted desc = an operation with the given Volume ID vol-1 already exists'
- pattern: [not|no enough|sufficient, insufficient, exhausted, no .. available|free capacity|space|storage]
  stages: [Claim]
  cause: CapacityExhausted
  tier: fallback
  source: common wording
  example: resources are insufficient
- pattern: [quota|quotas, limit|limits|maximum .. <exceeded>, <exceeded> .. limit|limits|maximum]
  unless: retry|retries|attempts|deadline
  stages: [Claim]
  cause: QuotaExceeded
  tier: fallback
  source: common wording
  example: that is over the team's quota
- pattern: [limit|limits|maximum .. <exceeded>, <exceeded> .. limit|limits|maximum]
  unless: retry|retries|attempts|deadline
  stages: [Attach]
  cause: AttachLimitReached
  tier: fallback
  source: common wording
  example: a limit of this host was reached
- pattern:
  - credentials|credential|authenticate|authentication|authorization|authorize|login|privilege|privileges
  - <cannot> .. token|password
  unless: with|using credentials
  cause: ProviderUnauthorized
  tier: fallback
  source: common wording
  example: could not use the credentials
- pattern: [<cannot> connect|reach|resolve, connection ~ failed|error|closed|lost, unreachable]
  stages: [Claim, Attach, Release]
  cause: ProviderUnreachable
  tier: fallback
  source: common wording
  example: connection lost
- pattern: [configuration|config ~ error|invalid|missing|empty|<absent>, not initialized, not installed]
  cause: DriverMisconfigured
  tier: fallback
  source: common wording
  example: configuration error
- pattern: no|not|cannot .. topology|topologies|node_affinity
  stages: [Claim, Attach]
  cause: TopologyConflict
  tier: fallback
  source: common wording
  example: no pool suits this topology
- pattern: [<cannot> find, invalid|illegal|malformed, missing, is empty, <cannot> parse]
  unless: <timeout>
  stages: [Claim]
  cause: InvalidVolumeConfig
  tier: fallback
  source: common wording
  example: could not find shelf 4
- pattern: [device|devices|lun|luns|wwn|wwid .. <absent>|missing|empty, no|<cannot> .. lun|wwn|wwid|multipath]
  stages: [Mount]
  cause: DeviceNotFound
  tier: fallback
  source: common wording
  example: found no match for this wwid
