//! What both orphan actions share: their guards, when a person must approve, and how the volume's Pods fare afterwards.

use super::{
    guard::{OPTED_OUT, first_of},
    standing::{Standing, spell_of},
};
use crate::{
    api::{ActionRecord, ObjectRef, RecordDetails},
    facts::{ResolvedVolume, Seen, View, workload::workload_of},
    kind::Kind,
    model::{Attachment, Claim, CsiDriver, Disk, Name, PersistentVolume, Pod, Reclaim, Workload},
    walk::Subject,
};

/// An attachment to a Node that is gone.
pub struct Orphan<'i> {
    pub attachment: &'i Attachment,
    pub volume: ResolvedVolume<'i>,
}

impl<'i> Orphan<'i> {
    pub fn refusal(&self, view: &View<'i>) -> Option<String> {
        let (users, node) = (self.volume.users(view), &self.attachment.node);
        let (sees_all, users) = (users.completeness.is_some(), users.present());
        let workload = |pod: &Pod| {
            let owner = workload_of(view, pod)?;
            view.get::<Workload>(Kind::diagnosed(&owner.kind)?, &pod.meta.key.beside(&owner.name)).present()
        };
        first_of([
            (!matches!(view.node(node), Seen::Absent(_)), format!("Node {node} may still exist")),
            (!sees_all, "the Pods that could hold the volume are out of our sight".into()),
            (
                users.iter().any(|pod| pod.node == *node && pod.holds_volumes()),
                format!("a Pod on {node} still holds the volume"),
            ),
            (
                users.iter().any(|pod| pod.opted_out || workload(pod).is_some_and(|workload| workload.opted_out)),
                format!("a workload that uses the volume {OPTED_OUT}"),
            ),
        ])
    }

    /// Whether nobody wants the data any more: no claim is bound to the disk, and its reclaim policy is Delete.
    pub fn is_unwanted(&self, view: &View<'i>) -> bool {
        let is_unwanted = |pv: &PersistentVolume| {
            // The PV's phase follows its claim, and can lag.
            let claim = view.get::<Claim>(Kind::PersistentVolumeClaim, &pv.claim);
            let is_named = claim.is_present_and(|claim| claim.volume == *pv.meta.name());
            pv.reclaim == Reclaim::Delete && pv.offer.is_some() && !is_named
        };
        self.volume.pv.is_present_and(is_unwanted) && self.volume.aliases(view).into_iter().all(is_unwanted)
    }

    pub fn target(&self) -> ObjectRef {
        let meta = &self.attachment.meta;
        Subject { kind: Kind::VolumeAttachment, key: meta.key.clone() }.reference(&meta.uid)
    }

    pub fn handle(&self) -> Option<String> {
        self.volume.disk.as_ref()?.handle.non_empty()
    }

    /// `disk vol-1`.
    pub fn disk(&self) -> String {
        self.handle().map_or("the disk".into(), |handle| format!("disk {handle}"))
    }

    pub fn details(&self) -> RecordDetails {
        RecordDetails { driver: self.attachment.driver.non_empty(), ..RecordDetails::default() }
    }
}

pub fn attachment<'i>(view: &View<'i>, record: &ActionRecord) -> Option<&'i Attachment> {
    let found = view.get::<Attachment>(Kind::VolumeAttachment, &record.target.key());
    found.present().filter(|attachment| Some(attachment.meta.uid.to_string()) == record.target.uid)
}

pub fn standing(view: &View, record: &ActionRecord) -> Standing {
    if attachment(view, record).is_some() {
        return Standing::Unwell("the attachment is still there; read its detach error".into());
    }
    // A record without its details does not say whose handle it has.
    let drivers: Vec<Name> = match &record.details.driver {
        Some(driver) => vec![Name::new(driver)],
        None => view.all::<CsiDriver>(Kind::CSIDriver).present().map(|driver| driver.name.clone()).collect(),
    };
    let handle = Name::new(record.volume_handle.as_deref().unwrap_or(""));
    let volume =
        |driver| ResolvedVolume { disk: Some(Disk { driver, handle: handle.clone() }), ..ResolvedVolume::default() };
    let volumes: Vec<ResolvedVolume> = drivers.into_iter().map(volume).collect();
    if volumes.iter().flat_map(|volume| volume.aliases(view)).any(|it| !view.knows(Kind::Pod, &it.claim.namespace)) {
        return Standing::OutOfSight;
    }
    let users = volumes.iter().flat_map(|volume| volume.users(view).present());
    let users: Vec<&Pod> = users.filter(|pod| !pod.finished && !pod.meta.is_deleting()).collect();
    let claim = match &users[..] {
        [] => "the attachment is gone, and no Pod has wanted the volume",
        users if users.iter().all(|pod| pod.ready) => "the attachment is gone, and the volume's Pods have been ready",
        _ => return Standing::Unwell("the attachment is gone, but a Pod that uses the volume is not ready".into()),
    };
    Standing::Well { spell: spell_of(&users), claim: claim.into() }
}
