//! VolumeSnapshots, their contents and their classes. A cluster can have tens of thousands, nearly all of them ready.

use super::{Failure, Key, Meta, Name, Uid};
use crate::{time::Time, wire};

#[derive(Debug, PartialEq)]
pub struct Snapshot {
    /// Of a ready one we keep only that it exists.
    pub unready: Option<Box<UnreadySnapshot>>,
}

#[derive(Debug, PartialEq)]
pub struct UnreadySnapshot {
    pub meta: Meta,
    /// The claim that it is taken of, or for a pre-provisioned one nothing.
    pub claim: Name,
    /// The pre-provisioned content that it asks for.
    pub wanted_content: Name,
    /// The content that the snapshot-controller has given it.
    pub bound_content: Name,
    /// Empty asks for the driver's default.
    pub class: Name,
    /// A VolumeGroupSnapshot takes it, with a class of another kind.
    pub is_in_group: bool,
    /// When the storage system cut it. It may upload for hours after that.
    pub cut: Option<Time>,
    pub error: Option<Box<Failure>>,
}

impl Snapshot {
    pub fn new(key: &Key, snapshot: &wire::Snapshot) -> Self {
        let wire::Snapshot { metadata, spec, status } = snapshot;
        let unready = (!status.ready_to_use).then(|| UnreadySnapshot {
            meta: Meta::new(key, metadata),
            claim: spec.source.persistent_volume_claim_name.name(),
            wanted_content: spec.source.volume_snapshot_content_name.name(),
            bound_content: status.bound_volume_snapshot_content_name.name(),
            class: spec.volume_snapshot_class_name.name(),
            is_in_group: !status.volume_group_snapshot_name.is_empty()
                || metadata.owner_references.iter().any(|owner| owner.kind == "VolumeGroupSnapshot"),
            cut: status.creation_time.time(),
            error: Failure::new(&status.error),
        });
        Self { unready: unready.map(Box::new) }
    }

    /// It is in a cluster, is wanted, and has yet to become ready.
    pub fn awaited(&self) -> Option<&UnreadySnapshot> {
        self.unready.as_deref().filter(|it| {
            let is_manifest = it.meta.uid == Uid::Unknown && it.meta.created == Time::default() && !it.has_status();
            !it.meta.is_deleting() && !is_manifest
        })
    }
}

impl UnreadySnapshot {
    pub fn has_status(&self) -> bool {
        !self.bound_content.is_empty() || self.cut.is_some() || self.error.is_some()
    }

    pub fn is_pre_provisioned(&self) -> bool {
        !self.wanted_content.is_empty()
    }
}

#[derive(Debug, PartialEq)]
pub struct SnapshotContent {
    pub name: Name,
    pub created: Time,
    pub driver: Name,
    /// The snapshot that it is, or is to be, bound to.
    pub snapshot: Key,
    pub snapshot_uid: Uid,
    pub is_pre_provisioned: bool,
    /// The sidecar has begun a call to the driver that has had no final answer.
    pub is_being_created: bool,
    /// The driver has named its snapshot.
    pub is_cut: bool,
    pub ready: bool,
    pub error: Option<Box<Failure>>,
}

impl SnapshotContent {
    pub fn new(key: &Key, content: &wire::SnapshotContent) -> Self {
        let wire::SnapshotContent { metadata, spec, status } = content;
        let reference = &spec.volume_snapshot_ref;
        Self {
            name: key.name.clone(),
            created: metadata.creation_timestamp.time().unwrap_or_default(),
            driver: spec.driver.name(),
            snapshot: Key::new(&reference.namespace.name(), &reference.name.name()),
            snapshot_uid: Uid::new(&reference.uid),
            is_pre_provisioned: !spec.source.snapshot_handle.is_empty(),
            is_being_created: !metadata.annotations.snapshot_being_created.is_empty(),
            is_cut: !status.snapshot_handle.is_empty(),
            ready: status.ready_to_use,
            error: Failure::new(&status.error),
        }
    }

    /// Where a whole cluster is read, such a content tells no more than its lack, and is not kept.
    pub fn is_finished(&self) -> bool {
        self.ready && !self.is_pre_provisioned
    }
}

#[derive(Debug, PartialEq)]
pub struct SnapshotClass {
    pub name: Name,
    pub driver: Name,
    /// Among its own driver's classes.
    pub is_default: bool,
}

impl SnapshotClass {
    pub fn new(key: &Key, class: &wire::SnapshotClass) -> Self {
        let is_default = class.metadata.annotations.default_snapshot_class == "true";
        Self { name: key.name.clone(), driver: class.driver.name(), is_default }
    }
}
