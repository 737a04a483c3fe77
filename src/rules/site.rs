//! One volume and the objects that stand for it, resolved once for all rules.

use super::{Finding, View};
use crate::{
    api,
    cause::{Cause, Confidence, Outlook, Stage},
    index::Lookup,
    kind::Kind,
    model::{AccessModes, Attachment, Claim, CsiDriver, Disk, Key, Name, PersistentVolume, Pod, PodVolume, Source},
    time::Time,
};

#[derive(Clone, Default)]
pub struct Site<'i> {
    /// The stuck Pod, if the subject is one.
    pub pod: Option<&'i Pod>,
    pub entry: Option<&'i PodVolume>,
    pub claim_key: Key,
    pub claim: Option<&'i Claim>,
    pub volume_name: Name,
    pub volume: Option<&'i PersistentVolume>,
    pub disk: Option<Disk>,
    pub driver: Name,
    /// When the subject began to wait.
    pub since: Time,
}

impl<'i> Site<'i> {
    pub fn of_pod(pod: &'i Pod, since: Time) -> Self {
        Self { pod: Some(pod), since, ..Self::default() }
    }

    pub fn entry(&self, view: &View<'i>, entry: &'i PodVolume) -> Self {
        let site = Self { entry: Some(entry), ..self.clone() };
        match (entry.source.claim(), self.pod) {
            (Some(claim), Some(pod)) => site.with_claim(view, pod.meta.key.beside(claim)),
            _ => site.with_source(&entry.source),
        }
    }

    pub fn with_claim(self, view: &View<'i>, key: Key) -> Self {
        let claim = view.get::<Claim>(Kind::PersistentVolumeClaim, &key);
        let driver = claim.and_then(|claim| claim.request.as_ref()).map(|request| request.provisioner.clone());
        let site = Self { claim_key: key, claim, driver: driver.unwrap_or_default(), ..self };
        claim.map_or(site.clone(), |claim| site.with_volume(view, &claim.volume))
    }

    pub fn with_volume(self, view: &View<'i>, name: &Name) -> Self {
        let volume = view.named::<PersistentVolume>(Kind::PersistentVolume, name);
        let mut site = Self { volume_name: name.clone(), volume, ..self };
        let Some(volume) = volume else { return site };
        if site.claim_key.name.is_empty() {
            site.claim_key = volume.claim.clone();
        }
        site.with_source(&volume.source)
    }

    pub fn of_attachment(view: &View<'i>, attachment: &Attachment) -> Self {
        let site = Self { disk: attachment.inline_disk(), driver: attachment.driver.clone(), ..Self::default() };
        site.with_volume(view, &attachment.volume)
    }

    fn with_source(self, source: &Source) -> Self {
        let driver = match source {
            Source::Csi(driver) => driver.clone(),
            _ => source.disk().map_or(self.driver.clone(), |disk| disk.driver.clone()),
        };
        Self { disk: source.disk().cloned(), driver, ..self }
    }

    /// What backs it in the end, as far as we can see.
    pub fn source(&self) -> &'i Source {
        let entry = self.entry.map(|entry| &entry.source);
        self.volume.map(|volume| &volume.source).or(entry).unwrap_or(&Source::Other)
    }

    pub fn node(&self) -> Name {
        self.pod.map(|pod| pod.node.clone()).unwrap_or_default()
    }

    pub fn namespace(&self) -> &Name {
        self.pod.map_or(&self.claim_key.namespace, |pod| &pod.meta.key.namespace)
    }

    pub fn class(&self) -> Name {
        let of_claim = || self.claim.and_then(|claim| claim.class.clone());
        self.volume.map(|volume| volume.class.clone()).or_else(of_claim).unwrap_or_default()
    }

    /// The PV's modes decide attachment. The claim's stand in where the PV is not in sight.
    pub fn modes(&self) -> AccessModes {
        self.volume.map(|volume| volume.modes).or(self.claim.map(|claim| claim.modes)).unwrap_or_default()
    }

    pub fn is_single_pod(&self) -> bool {
        self.claim.is_some_and(|claim| claim.modes.is_single_pod())
    }

    /// Only one node can have it at a time.
    pub fn is_exclusive(&self) -> bool {
        self.modes().is_exclusive() || self.entry.is_some_and(|entry| matches!(entry.source, Source::Disk(_)))
    }

    /// How sure `is_exclusive` is. The PV decides, and a claim that asks for one node can be bound to one for many.
    pub fn confidence_in_modes(&self) -> Confidence {
        match (self.volume, self.claim) {
            (None, None) if !self.claim_key.name.is_empty() => Confidence::Possible,
            (None, Some(_)) if !self.is_single_pod() => Confidence::Likely,
            _ => Confidence::Confirmed,
        }
    }

    /// False only where the objects show that it is never attached.
    pub fn may_need_attaching(&self, view: &View) -> bool {
        let driver = || view.named::<CsiDriver>(Kind::CSIDriver, &self.driver);
        match self.source() {
            Source::Disk(_) | Source::SharedDisk(_) | Source::Claim(_) | Source::Ephemeral(_) | Source::Other => {
                self.volume.is_none_or(|_| self.disk.is_some()) && driver().is_none_or(|driver| driver.attach_required)
            }
            Source::Iscsi | Source::Block => true,
            _ => false,
        }
    }

    /// Every PV that names this disk.
    pub fn aliases(&self, view: &View<'i>) -> Vec<&'i PersistentVolume> {
        self.disk.iter().flat_map(|disk| view.find(Lookup::VolumesOfDisk(disk.clone()))).collect()
    }

    pub fn attachments(&self, view: &View<'i>) -> Vec<&'i Attachment> {
        let mut lookups: Vec<_> = self.aliases(view).iter().map(|volume| volume.meta.name().clone()).collect();
        if lookups.is_empty() && !self.volume_name.is_empty() {
            lookups.push(self.volume_name.clone());
        }
        let inline = self.disk.clone().map(Lookup::AttachmentsOfInlineDisk);
        lookups.into_iter().map(Lookup::AttachmentsOfVolume).chain(inline).flat_map(|by| view.find(by)).collect()
    }

    fn claims(&self, view: &View<'i>) -> Vec<Key> {
        let mut claims: Vec<_> = self.aliases(view).iter().map(|volume| volume.claim.clone()).collect();
        claims.push(self.claim_key.clone());
        claims.retain(|claim| !claim.name.is_empty());
        claims.sort();
        claims.dedup();
        claims
    }

    /// The other Pods that name this volume, through any claim or inline.
    pub fn users(&self, view: &View<'i>) -> Vec<&'i Pod> {
        let inline = self.disk.clone().filter(|_| self.volume.is_none()).map(Lookup::PodsOfInlineDisk);
        let lookups = self.claims(view).into_iter().map(Lookup::PodsOfClaim).chain(inline);
        let users = lookups.flat_map(|by| view.find::<Pod>(by));
        users.filter(|user| self.pod.is_none_or(|pod| pod.meta.key != user.meta.key)).collect()
    }

    /// Whether `users` is the whole truth. A Pod that we may not see is unknown, not absent.
    pub fn sees_all_users(&self, view: &View<'i>) -> bool {
        let claims = self.claims(view);
        view.knows_all(Kind::Pod) || !claims.is_empty() && claims.iter().all(|c| view.knows(Kind::Pod, &c.namespace))
    }

    /// `claim data`, `PV pv-1` or `volume config`.
    pub fn label(&self) -> String {
        match (self.pod.is_some() || self.claim.is_some(), self.entry, &self.disk) {
            (true, ..) if !self.claim_key.name.is_empty() => format!("claim {}", self.claim_key.name),
            _ if !self.volume_name.is_empty() => format!("PV {}", self.volume_name),
            (_, Some(entry), _) => format!("volume {}", entry.name),
            (_, _, Some(disk)) => format!("disk {}", disk.handle),
            _ => "the volume".into(),
        }
    }

    /// A finding that needs action, with the chain as far as the PV.
    pub fn finding(&self, cause: Cause, stage: Stage, confidence: Confidence, summary: impl Into<String>) -> Finding {
        let mut summary: String = summary.into();
        if let Some(first) = summary.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let published = api::Finding {
            volume: self.entry.and_then(|entry| entry.name.non_empty()),
            claim: self.claim_key.name.non_empty(),
            persistent_volume: self.volume_name.non_empty(),
            driver: self.driver.non_empty(),
            cause,
            stage,
            confidence,
            summary,
            evidence: Vec::new(),
            steps: Vec::new(),
        };
        self.draw(Finding {
            published,
            outlook: Outlook::NeedsAction,
            expected_by: None,
            chain: Vec::new(),
            at_node: None,
            provisional: false,
            faded: false,
            deadlock: None,
            claims_of_holders: Default::default(),
        })
    }

    fn draw(&self, mut finding: Finding) -> Finding {
        if let Some(pod) = self.pod {
            let state = match (pod.meta.is_deleting(), pod.node.is_empty()) {
                (true, _) => format!("Terminating on {}", pod.node),
                (false, true) => "waiting".to_owned(),
                (false, false) if pod.finished => format!("Failed on {}", pod.node),
                (false, false) => format!("waiting on {}", pod.node),
            };
            finding = finding.link("Pod", pod.meta.name(), state);
        }
        if !self.claim_key.name.is_empty() && (self.pod.is_some() || self.claim.is_some()) {
            finding = finding.link("claim", &self.claim_key.name, self.claim.map(claim_state).unwrap_or_default());
        } else if let Some(entry) = self.entry {
            finding = finding.link("volume", &entry.name, source_state(&entry.source));
        }
        if !self.volume_name.is_empty() {
            let state = self.volume.map(|volume| source_state(&volume.source)).unwrap_or_default();
            finding = finding.link("PV", &self.volume_name, state);
        }
        finding
    }
}

fn claim_state(claim: &Claim) -> String {
    let phase = match claim {
        _ if claim.meta.is_deleting() => "Terminating",
        _ if claim.lost => "Lost",
        _ if claim.request.is_some() => "Pending",
        _ => "Bound",
    };
    format!("{phase} {}", claim.modes).trim().replacen(' ', ", ", 1)
}

fn source_state(source: &Source) -> String {
    match source {
        Source::Disk(disk) | Source::SharedDisk(disk) => disk.driver.to_string(),
        Source::Csi(driver) => driver.to_string(),
        Source::Nfs(server) => format!("NFS on {server}"),
        Source::Iscsi => "iSCSI".into(),
        Source::Block => "in-tree block device".into(),
        Source::Local(path) | Source::HostPath(path) => format!("host path {path}"),
        Source::ConfigMap(name) => format!("ConfigMap {name}"),
        Source::Secret(name) => format!("Secret {name}"),
        Source::Projected => "projected".into(),
        Source::Claim(_) | Source::Ephemeral(_) | Source::Other => String::new(),
    }
}
