//! One volume and the objects that stand for it, resolved once for all rules.

use super::{Listing, Seen, View};
use crate::{
    cause::Confidence,
    index::Lookup,
    kind::Kind,
    model::{AccessModes, Attachment, Claim, CsiDriver, Disk, Key, Name, PersistentVolume, Pod, PodVolume, Source},
    time::Time,
};
use std::fmt;

#[derive(Clone, Default)]
pub struct ResolvedVolume<'i> {
    /// The stuck Pod, if the subject is one.
    pub pod: Option<&'i Pod>,
    /// Its place in that Pod's `spec.volumes`.
    pub entry: Option<&'i PodVolume>,
    pub claim_key: Key,
    pub claim: Seen<&'i Claim>,
    pub pv_name: Name,
    pub pv: Seen<&'i PersistentVolume>,
    pub disk: Option<Disk>,
    pub driver: Name,
    /// What pasted errors show to back it, where no object does.
    pub shown_source: Option<&'i Source>,
    /// When the subject began to wait.
    pub since: Time,
}

impl<'i> ResolvedVolume<'i> {
    /// Stands for whichever of the Pod's volumes is at fault, where that cannot be told.
    pub fn of_pod(pod: &'i Pod, since: Time) -> Self {
        Self { pod: Some(pod), since, ..Self::default() }
    }

    pub fn entry(&self, view: &View<'i>, entry: &'i PodVolume) -> Self {
        let volume = Self { entry: Some(entry), ..self.clone() };
        match (entry.source.claim(), self.pod) {
            (Some(claim), Some(pod)) => volume.with_claim(view, pod.meta.key.beside(claim)),
            _ => volume.with_source(&entry.source),
        }
    }

    pub fn with_claim(self, view: &View<'i>, key: Key) -> Self {
        let claim = view.get::<Claim>(Kind::PersistentVolumeClaim, &key);
        let volume = Self { claim_key: key, claim, ..self };
        let Seen::Present(claim) = claim else { return volume };
        let driver = claim.request.as_ref().map(|request| request.provisioner.clone()).unwrap_or_default();
        Self { driver, ..volume }.with_pv(view, &claim.volume)
    }

    pub fn with_pv(self, view: &View<'i>, name: &Name) -> Self {
        let mut volume = Self { pv_name: name.clone(), pv: view.named(Kind::PersistentVolume, name), ..self };
        let Seen::Present(pv) = volume.pv else { return volume };
        if !volume.has_claim() {
            volume.claim_key = pv.claim.clone();
        }
        volume.with_source(&pv.source)
    }

    pub fn of_attachment(view: &View<'i>, attachment: &Attachment) -> Self {
        let volume = Self { disk: attachment.inline_disk(), driver: attachment.driver.clone(), ..Self::default() };
        volume.with_pv(view, &attachment.volume)
    }

    fn with_source(self, source: &Source) -> Self {
        let driver = match source {
            Source::Csi(driver) => driver.clone(),
            _ => source.disk().map_or(self.driver.clone(), |disk| disk.driver.clone()),
        };
        Self { disk: source.disk().cloned(), driver, ..self }
    }

    /// Whether it names a claim, which may not exist.
    pub fn has_claim(&self) -> bool {
        !self.claim_key.name.is_empty()
    }

    /// What backs it in the end, as far as we can see.
    pub fn source(&self) -> &'i Source {
        let entry = self.entry.map(|entry| &entry.source);
        self.pv.present().map(|pv| &pv.source).or(self.shown_source).or(entry).unwrap_or(&Source::Other)
    }

    pub fn node(&self) -> Name {
        self.pod.map(|pod| pod.node.clone()).unwrap_or_default()
    }

    pub fn namespace(&self) -> &Name {
        self.pod.map_or(&self.claim_key.namespace, |pod| &pod.meta.key.namespace)
    }

    pub fn class(&self) -> Name {
        self.class_name().cloned().unwrap_or_default()
    }

    pub fn class_name(&self) -> Option<&'i Name> {
        self.pv.present().map(|pv| &pv.class).or_else(|| self.claim.present()?.class.as_ref())
    }

    /// The PV's modes decide attachment. The claim's stand in where the PV is not in sight.
    pub fn modes(&self) -> AccessModes {
        self.pv.present().map(|pv| pv.modes).or(self.claim.present().map(|claim| claim.modes)).unwrap_or_default()
    }

    pub fn is_single_pod(&self) -> bool {
        self.claim.is_present_and(|claim| claim.modes.is_single_pod())
    }

    /// Only one node can have it at a time.
    pub fn is_exclusive(&self) -> bool {
        self.modes().is_exclusive() || self.entry.is_some_and(|entry| matches!(entry.source, Source::Disk(_)))
    }

    /// How sure `is_exclusive` is. A claim that asks for one node can be bound to a PV for many.
    pub fn confidence_in_modes(&self) -> Confidence {
        match (self.pv, self.claim) {
            (Seen::Present(_), _) => Confidence::Confirmed,
            _ if self.is_single_pod() || !self.has_claim() => Confidence::Confirmed,
            (_, Seen::Present(_)) => Confidence::Likely,
            (_, Seen::Absent(_) | Seen::Unknown) => Confidence::Possible,
        }
    }

    /// False only where the objects show that it is never attached.
    pub fn may_need_attaching(&self, view: &View) -> bool {
        match self.source() {
            Source::Disk(_) | Source::SharedDisk(_) | Source::Claim(_) | Source::Ephemeral(_) | Source::Other => {
                !self.pv.is_present_and(|_| self.disk.is_none())
                    && !view.named::<CsiDriver>(Kind::CSIDriver, &self.driver).is_present_and(|it| !it.attach_required)
            }
            Source::Iscsi | Source::Block => true,
            _ => false,
        }
    }

    /// Whether the objects show that its Pod's node has it, or needs no attach.
    pub fn is_attached(&self, view: &View<'i>) -> bool {
        let own = || self.attachments_on(view, &self.node()).find(|it| it.attached);
        !self.may_need_attaching(view) || own().is_present_and(|it| !it.meta.is_deleting())
    }

    /// Every PV in sight that names this disk.
    pub fn aliases(&self, view: &View<'i>) -> Vec<&'i PersistentVolume> {
        self.disk.iter().flat_map(|disk| view.list(Lookup::VolumesOfDisk(disk.clone())).present()).collect()
    }

    pub fn attachments(&self, view: &View<'i>) -> Listing<Vec<&'i Attachment>> {
        self.attachments_by(view, Lookup::AttachmentsOfVolume, |by| view.list(by).present())
    }

    pub fn attachments_on(&self, view: &View<'i>, node: &Name) -> Listing<Vec<&'i Attachment>> {
        let of_pv = |pv| Lookup::AttachmentsOfVolumeOn(pv, node.clone());
        self.attachments_by(view, of_pv, |by| view.list(by).present()).filter(|it| it.node == *node)
    }

    /// For a test that few pass, where the volume may be wanted on every node.
    pub fn attachments_that(&self, view: &View<'i>, test: fn(&Attachment) -> bool) -> Listing<Vec<&'i Attachment>> {
        self.attachments_by(view, Lookup::AttachmentsOfVolume, |by| view.pick(by, test))
    }

    fn attachments_by<I: Iterator<Item = &'i Attachment>>(
        &self,
        view: &View<'i>,
        of_pv: impl Fn(Name) -> Lookup,
        answer: impl Fn(Lookup) -> I,
    ) -> Listing<Vec<&'i Attachment>> {
        let mut names: Vec<_> = self.aliases(view).iter().map(|pv| pv.meta.name().clone()).collect();
        if names.is_empty() && !self.pv_name.is_empty() {
            names.push(self.pv_name.clone());
        }
        let inline = self.disk.clone().map(Lookup::AttachmentsOfInlineDisk);
        let completeness = view.completeness(Kind::VolumeAttachment, &Name::default());
        Listing { items: names.into_iter().map(of_pv).chain(inline).flat_map(answer).collect(), completeness }
    }

    /// The other Pods that name this volume, through any claim or inline.
    pub fn users(&self, view: &View<'i>) -> Listing<Vec<&'i Pod>> {
        self.users_by(view, Lookup::PodsOfClaim, |by| view.list(by).present())
    }

    pub fn users_on(&self, view: &View<'i>, node: &Name) -> Listing<Vec<&'i Pod>> {
        let of_claim = |claim| Lookup::PodsOfClaimOn(claim, node.clone());
        self.users_by(view, of_claim, |by| view.list(by).present()).filter(|pod| pod.node == *node)
    }

    /// For a test that few pass, where thousands may wait for the volume.
    pub fn users_that(&self, view: &View<'i>, test: fn(&Pod) -> bool) -> Listing<Vec<&'i Pod>> {
        self.users_by(view, Lookup::PodsOfClaim, |by| view.pick(by, test))
    }

    fn users_by<I: Iterator<Item = &'i Pod>>(
        &self,
        view: &View<'i>,
        of_claim: impl Fn(Key) -> Lookup,
        answer: impl Fn(Lookup) -> I,
    ) -> Listing<Vec<&'i Pod>> {
        let mut claims: Vec<_> = self.aliases(view).iter().map(|pv| pv.claim.clone()).collect();
        claims.push(self.claim_key.clone());
        claims.retain(|claim| !claim.name.is_empty());
        claims.sort();
        claims.dedup();
        // Unknown if any claim's namespace is. Without a claim, a user could be in any.
        let namespaces = claims.iter().map(|claim| view.completeness(Kind::Pod, &claim.namespace));
        let completeness = namespaces.min().unwrap_or_else(|| view.completeness(Kind::Pod, &Name::default()));
        let inline = self.disk.clone().filter(|_| self.pv.present().is_none()).map(Lookup::PodsOfInlineDisk);
        let users = claims.into_iter().map(of_claim).chain(inline).flat_map(answer);
        Listing { items: users, completeness }.filter(|user| self.pod.is_none_or(|pod| pod.meta.key != user.meta.key))
    }
}

/// `claim data`, `PV pv-1` or `volume config`.
impl fmt::Display for ResolvedVolume<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (
            self.pod.is_some() || self.claim.present().is_some() || self.pv.present().is_none(),
            self.entry,
            &self.disk,
        ) {
            (true, ..) if self.has_claim() => write!(f, "claim {}", self.claim_key.name),
            _ if !self.pv_name.is_empty() => write!(f, "PV {}", self.pv_name),
            (_, Some(entry), _) => write!(f, "volume {}", entry.name),
            (_, _, Some(disk)) => write!(f, "disk {}", disk.handle),
            _ => f.write_str("the volume"),
        }
    }
}
