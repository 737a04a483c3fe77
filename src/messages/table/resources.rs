//! The provider answers, and objects to the disk, the machine or the request.

use super::row::{Row, When::*, likely, possible};
use crate::cause::Cause::*;

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    possible(DeviceBusy, Attaching, "attachment point ~ already in use; disk at LUN ~ already exists; device ~ in use"),
    likely(DiskNotReady, Always, "currently|while|still being detached; ToBeDetached state"),
    likely(DiskAttachedElsewhere, Always, "
        VolumeInUse; already attached; already being used by; RESOURCE_IN_USE; dangling attach|volume
        attach|attached|published|mapped|assigned to ~ another|different|other|wrong; currently attached to
        <disk> ~ attached to ~ <machine>|node; in use by|on ~ another|other|different; already published|mapped|in_use
        publish volume volume is attached; <disk> ~ is|still in_use|in-use; resource ~ is in use
        status must be available .. in-use; status is in-use; <cannot> lock the file; file|@disk ~ locked
        used|locked|mounted|opened|held by|on ~ another|other|different; attached elsewhere; already owned|assigned
        cannot be attached .. already; has ~ attachment|attachments .. another|other|different
        already has an attachment
        still mounted on node; since it is locked; still attached; already staged|exported on|at
        attached on ~ another|other|different|node; multiple primaries not allowed; owned by another
        reservation conflict"),
    likely(InstanceBusy, Always, "
        <machine> ~ locked|busy|not_running|stopped|powered_off|deallocated|being_deleted|marked_for_deletion|migrating
        <machine> ~ already ~ pending event|action; has pending action; <machine> .. another|other action|operation|task
        IncorrectInstanceState; TaskInProgress
        another task|operation|action is ~ already|in_progress|running; OperationPreempted; preempted by a more recent
        while it is in task_state|vm_state; <machine> ~ in ~ failed|invalid|incorrect|wrong state
        <machine> ~ currently being modified|updated; <machine> ~ not ready|active; InvalidPowerState
        operation is not allowed in the current state; ConcurrentAccess; concurrent modification|request
        operation .. not allowed on VM; conflicting operation; <machine> ~ not in a valid state
        <machine> ~ status|state ~ <unsupported>|not_correct|incorrect; ScopeLocked; IncorrectInstanceStatus
        <http> 423"),
    likely(InstanceNotFound, Always, "
        <machine>|node|nodes|initiator|igroup|iqn ~ <absent>; InvalidInstanceID; no such <machine>|node
        <cannot> find|locate ~ <machine>|node|sdc|initiator
        no <machine> found|with; <machine> with .. ID|name|uuid|iqn ~ <absent>
        unknown initiator; error finding <machine>; no vm found; empty ~ vm|node ~ uuid; <cannot> get azure instance id
        InvalidInstance
        @machine under resource group ~ <absent>; not an active virtual machine scale set; not a vmss instance
        <cannot> get ~ instance_id|VirtualMachines|node_vm; <machine>|node ~ not registered; unknown <machine>|node
        virtualmachines.vmoperator.vmware.com|node.longhorn.io|nodes.longhorn.io ~ <absent>
        VirtualMachine .. has already been deleted"),
    likely(InvalidVolumeConfig, Provisioning, "
        @disk-type|volume_type|policy|pool|volume_group|resource_group|datastore|subvolume_group ~ <absent>
        no ~ pbm|storage ~ profile|policy|pool|class found; no such pool; no node was specified
        subnet|subnets|vnet|network|vpc|account ~ <absent>; no subnet|subnets|network found
        <cannot> find ~ pool|storage_pool|datastore|volume_type|disk_type|storage_policy|device-class|volume_group"),
    likely(DiskNotFound, Always, "
        <disk> ~ <absent>; <cannot> find|locate ~ <disk>; no such <disk>; @disk .. <absent>; no <disk> found|with
        object or item referred to could not be found; resource definition ~ <absent>; storage account ~ <absent>
        specified container|resource ~ <absent>; <cannot> find ~ logical|managed|backing ~ <disk>|object
        error opening image .. no such file; ContainerNotFound; <disk> ~ deleted
        <cannot> retrieve datastore for vol; vim.fault.NotFound; InvalidDiskId; <disk> ~ not registered|present
        no such file .. @disk
        LogicalVolume ~ <absent>
        lvmvolumes.local.openebs.io|zfsvolumes.zfs.openebs.io|volumes.longhorn.io|volume.longhorn.io ~ <absent>"),
    likely(DiskNotReady, Always, "
        not ready for workloads
        <disk>|resource ~ not ready|available|online|healthy|usable|active|yet_available|yet_ready
        <disk> ~ faulted|degraded|offline|unavailable|locked|busy|unhealthy|being_deleted; IncorrectState
        <disk> ~ in ~ error|failed|invalid|wrong|incorrect|faulted|creating|deleting|maintenance|bad ~ state|status
        status must be; <disk> ~ status|state ~ error|creating|deleting|detaching|attaching|reserved|faulted|maintenance
        <disk> ~ in ~ unexpected|transient|transitional; should|must be available before
        state must be; state|status ~ attaching|detaching|creating|deleting|faulted
        its status is; stuck in attaching|detaching; expected device to be attached but was; invalid state
        has not been attached yet; has no ready controller; invalid controller count
        no healthy|available replica|replicas
        all replicas ~ failed|faulted; no|not_in|lost|out_of quorum; need access to UpToDate data
        share ~ not yet available
        neither healthy nor degraded; action ~ not available on; <disk> ~ not scheduled; no deployed replica
        <disk> ~ not ~ in ~ available|ready|valid|attachable|expected|correct ~ state|status; not in expected .. state
        <disk> ~ being|currently|still created|restored|restoring|creating|rebuilding|expanding|migrating|initializing
        <disk> ~ is attaching|detaching|creating|deleting; waiting for volume share to be available
        IncorrectDiskStatus|IncorrectVolumeState; invalid volume|disk status
        share manager .. not running|ready|available
        ResourceNotReady; IncorrectFileSystemLifeCycleState"),
    likely(DriverMisconfigured, Always, "engine image ~ not deployed; no backends|backend ~ configured|defined"),
    likely(InvalidVolumeConfig, Always, "
        <invalid> ~ parameter|parameters|option|options|mount_option|value|fstype|fs_type|access_mode|volume_mode|sku
        <invalid> ~ volume|disk|storage|account ~ type|capability|capabilities|handle|id|uri|context|size|mode|attribute
        <invalid> ~ capacity|size|iops|throughput|zone|availability_zone|protocol|field|key|storage_class
        parameter|parameters|option|options|capability|capabilities|mode|modes|type|fstype|sku|size|iops ~ <unsupported>
        <disk>|readonly|block|multi-attach|cachingmode|caching ~ not supported; does|do not support
        only supported|supports|support|allowed
        missing|required ~ parameter|parameters|attribute|field|volume_context|required
        parameter|field ~ required|missing
        not compatible; incompatible; only .. is|are supported|allowed; cannot be used with|by; can be used only|with
        can only be
        MULTI_NODE_MULTI_WRITER; MULTI_NODE_READER_ONLY; multi node access modes; requires shared access
        less|smaller|lower than ~ minimum; exceed|exceeds ~ maximum supported; ratio .. too high; size ~ too small|large
        must be ~ multiple|between|at_least|specified|provided|set|one_of; error parsing volume id|handle
        no available backends for storage class; no compatible datastores|datastore; ValidationError|ValidationException
        <cannot> parse|unmarshal ~ volume|parameters|objects|SecretProviderClass|storage_class|size; UnknownParameter"),
];
