//! What is left when no row knows the words: status codes, timeouts, and messages that hide the cause.

use super::row::{Row, When::*, noise, possible, vague};
use crate::cause::Cause::*;

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    noise(DetachStuck, Always, "volume attachment is being deleted"),
    noise(ProvisionerNotResponding, Always, "waiting for a volume to be created"),
    noise(Unknown, Always, "
        due to backoff condition; volume attachment has been deleted; waiting for first consumer
        waiting for pod|pods ~ to be scheduled; external provisioner is provisioning; PVC is not bound
        unmounted volumes; unable to mount volumes for pod; unattached/unmounted volumes; not yet reported .. in use"),
    vague(AttacherNotResponding, Always, "
        waiting for external-attacher; attach|attachment|attachdetachment timeout for volume"),

    // The CSI specification gives these codes one meaning for each call.
    possible(AttachLimitReached, Attaching, "code ResourceExhausted"),
    possible(CapacityExhausted, Provisioning, "code ResourceExhausted; no space"),
    possible(InvalidVolumeConfig, Always, "code InvalidArgument|OutOfRange desc"),
    // There is no disk yet, so what is missing is something that the class names.
    possible(InvalidVolumeConfig, Provisioning, "code NotFound desc"),
    possible(DiskNotFound, Always, "code NotFound desc"),
    possible(ProviderUnauthorized, Provisioning, "forbidden|permission_denied"),
    possible(ProviderUnauthorized, Attaching, "forbidden|permission_denied"),
    possible(ShareAccessDenied, OnShare, "<denied>"),
    vague(DriverNotOnNode, OnNode, "code Unavailable desc .. transport|EOF|connection"),
    vague(AttacherNotResponding, Attaching, "code Unavailable desc .. transport|EOF|connection"),
    vague(ProvisionerNotResponding, Provisioning, "code Unavailable desc .. transport|EOF|connection"),

    // A field of a command's result in JSON.
    vague(Unknown, Always, "timeout false"),
    vague(OperationTimedOut, Always, "
        <timeout>; context canceled|cancelled; within the allotted|alloted time; operation .. already exists
        operation with the given volume; already an operation; operation ~ ongoing
        already in progress; operation|request ~ pending|in_progress|in-flight|in_flight; already being processed
        already ongoing|running|underway; not ready in|after|within ~ seconds; took too long
        max retries|retry .. <exceeded>; signal killed
        code Aborted desc; RST_STREAM
        failed to attach to node .. with attachmentID"),
];
