//! VolumeSnapshots, their contents and their classes.

use super::{Meta, Reference, Str, VolumeError};

wire! {
    Snapshot<'a> { metadata: Meta<'a>, spec: SnapshotSpec<'a>, status: SnapshotStatus<'a> }

    SnapshotSpec<'a> { source: SnapshotSource<'a>, volume_snapshot_class_name: Str<'a> }

    SnapshotSource<'a> { persistent_volume_claim_name: Str<'a>, volume_snapshot_content_name: Str<'a> }

    SnapshotStatus<'a> {
        ready_to_use: bool,
        bound_volume_snapshot_content_name: Str<'a>,
        volume_group_snapshot_name: Str<'a>,
        creation_time: Str<'a>,
        error: Option<VolumeError<'a>>,
    }

    SnapshotContent<'a> { metadata: Meta<'a>, spec: SnapshotContentSpec<'a>, status: SnapshotContentStatus<'a> }

    SnapshotContentSpec<'a> { driver: Str<'a>, source: SnapshotContentSource<'a>, volume_snapshot_ref: Reference<'a> }

    SnapshotContentSource<'a> { snapshot_handle: Str<'a> }

    SnapshotContentStatus<'a> { ready_to_use: bool, snapshot_handle: Str<'a>, error: Option<VolumeError<'a>> }

    SnapshotClass<'a> { metadata: Meta<'a>, driver: Str<'a> }
}
