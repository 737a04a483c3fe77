//! Looser wording, for drivers that nobody has listed. It is read only when no exact row fits.

use super::row::{Row, When::*, possible, vague};
use crate::cause::Cause::*;

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    // The driver's own crash, whatever words follow.
    vague(Unknown, Always, "TypeError|ReferenceError|NullPointerException; nil pointer dereference; runtime error"),
    possible(FormatFailed, OnNode, "
        <cannot> format @device|device|disk|volume; error formatting; FormatAndMount failed with exit status 1"),
    possible(FilesystemCorrupt, OnNode, "fsck|e2fsck .. failed|error|errors; corrupt|corrupted|corruption"),
    possible(DeviceNotFound, OnNode, "device|devices|symlink|lun|multipath .. <no-file>|missing; no such device"),
    possible(ShareAccessDenied, Provisioning, "mkdir .. permission_denied|read-only_file_system"),
    possible(ShareAccessDenied, OnShare, "cannot mount .. read-only"),
    possible(SecretNotFound, Always, "<cannot> get|find|fetch ~ secret|secrets"),
    possible(ProviderUnauthorized, Always, "
        <cannot> get .. token .. <http> 400|404; token .. is invalid; auth error|failed|failure
        authentication .. issue|issues|problem"),
    possible(DiskAttachedElsewhere, Attaching, "failed to add disk"),
    possible(DriverNotOnNode, Attaching, "node ~ not ready|online|up; node|satellite ~ offline|down"),
    possible(DriverMisconfigured, Always, "
        configuration error; misconfigured|misconfiguration; minimum required .. version; version ~ too old
        service|feature|api|plugin ~ not_enabled|disabled
        no instances returned; empty list of node; endpoints ~ <absent>"),
    possible(TopologyConflict, Provisioning, "<cannot> get shared datastores; no node|nodes with|in .. storage|zone"),
    possible(CapacityExhausted, Provisioning, "<cannot> select|choose|pick ~ node|pool|datastore|backend|aggregate"),
    possible(InvalidVolumeConfig, Provisioning, "
        <cannot> find ~ matching|suitable; check your storage_class|storageclass; is required; type is not
        parent|tag|tier|template|profile ~ <absent>
        not supported|allowed|valid; unsupported; <http> 400|422; bad request; unprocessable; invalid request|input|name
        must|should be|not|have|contain|match|start; too long|small|large|short; out of range; validation failed|error
        missing|empty|no ~ pool|server|share|path|name|sku|type|class ~ specified|provided|given|set|parameter"),
    possible(InvalidVolumeConfig, Always, "
        ret 22 invalid argument; failed 22 invalid argument; not supported; unsupported; must not be empty
        unexpected argument|flag|option; flag provided but not defined; wrong region; invalid json|yaml
        name|key|path|id|handle|parameter|server|share ~ empty; <cannot> be empty; not set|specified|provided
        invalid path|name|argument_value|format|uri|url; error unmarshaling|converting .. yaml|json; yaml line"),
];
