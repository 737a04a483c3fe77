//! What both orphan actions share: their guards, when a person must approve, and how the volume's Pods fare afterwards.

use super::{
    OPTED_OUT,
    actions::{Standing, key},
    first_of,
    follow_up::spell_of,
};
use crate::{
    api::{ActionRecord, ObjectRef, RecordDetails},
    kind::Kind,
    model::{Attachment, Claim, CsiDriver, Disk, Name, PersistentVolume, Pod, Reclaim, Workload},
    rules::{Site, Subject, View, workload_of},
};

/// An attachment to a Node that is gone.
pub struct Orphan<'i> {
    pub attachment: &'i Attachment,
    pub site: Site<'i>,
}

impl<'i> Orphan<'i> {
    pub fn refusal(&self, view: &View<'i>) -> Option<String> {
        let (users, node) = (self.site.users(view), &self.attachment.node);
        let workload = |pod: &Pod| {
            let owner = workload_of(view, pod)?;
            view.get::<Workload>(Kind::identify(&owner.kind, None)?, &pod.meta.key.beside(&owner.name))
        };
        first_of([
            (view.node(node).is_some() || !view.knows_all(Kind::Node), format!("Node {node} may still exist")),
            (!self.site.sees_all_users(view), "the Pods that could hold the volume are out of our sight".into()),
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
        let is_unwanted = |volume: &&PersistentVolume| {
            // The PV's phase follows its claim, and can lag.
            let claim = view.get::<Claim>(Kind::PersistentVolumeClaim, &volume.claim);
            let is_named = claim.is_some_and(|claim| claim.volume == *volume.meta.name());
            volume.reclaim == Reclaim::Delete && volume.offer.is_some() && !is_named
        };
        self.site.volume.is_some() && self.site.aliases(view).iter().chain(&self.site.volume).all(is_unwanted)
    }

    pub fn target(&self) -> ObjectRef {
        let meta = &self.attachment.meta;
        Subject { kind: Kind::VolumeAttachment, key: meta.key.clone() }.reference(&meta.uid)
    }

    pub fn handle(&self) -> Option<String> {
        self.site.disk.as_ref()?.handle.non_empty()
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
    let found = view.get::<Attachment>(Kind::VolumeAttachment, &key(&record.target));
    found.filter(|attachment| Some(attachment.meta.uid.to_string()) == record.target.uid)
}

pub fn standing(view: &View, record: &ActionRecord) -> Standing {
    if attachment(view, record).is_some() {
        return Standing::Unwell("the attachment is still there; read its detach error".into());
    }
    // A record without its details does not say whose handle it has.
    let drivers: Vec<Name> = match &record.details.driver {
        Some(driver) => vec![Name::new(driver)],
        None => view.all::<CsiDriver>(Kind::CSIDriver).map(|driver| driver.name.clone()).collect(),
    };
    let handle = Name::new(record.volume_handle.as_deref().unwrap_or(""));
    let site = |driver| Site { disk: Some(Disk { driver, handle: handle.clone() }), ..Site::default() };
    let sites: Vec<Site> = drivers.into_iter().map(site).collect();
    if sites.iter().flat_map(|site| site.aliases(view)).any(|it| !view.knows(Kind::Pod, &it.claim.namespace)) {
        return Standing::OutOfSight;
    }
    let users = sites.iter().flat_map(|site| site.users(view));
    let users: Vec<&Pod> = users.filter(|pod| !pod.finished && !pod.meta.is_deleting()).collect();
    let claim = match &users[..] {
        [] => "the attachment is gone, and no Pod has wanted the volume",
        users if users.iter().all(|pod| pod.ready) => "the attachment is gone, and the volume's Pods have been ready",
        _ => return Standing::Unwell("the attachment is gone, but a Pod that uses the volume is not ready".into()),
    };
    Standing::Well { spell: spell_of(&users), claim: claim.into() }
}
