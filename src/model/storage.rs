//! Claims, PVs, attachments and classes.

use super::{Affinity, Disk, Growth, Key, Labels, Meta, Name, Requirement, Selector, Source, Uid, pool::Pool};
use crate::{time::Time, wire};
use std::{fmt, sync::Arc};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AccessModes(u8);

impl AccessModes {
    const NAMES: [&str; 4] = ["ReadWriteOnce", "ReadWriteOncePod", "ReadOnlyMany", "ReadWriteMany"];
    const ONE_POD: u8 = 0b0010;
    const MANY: u8 = 0b1100;

    fn new(modes: &[wire::Str]) -> Self {
        let bits = modes.iter().filter_map(|mode| Self::NAMES.iter().position(|name| mode == name));
        Self(bits.fold(0, |all, bit| all | 1 << bit))
    }

    /// One node at a time, by the attach/detach controller's test.
    pub fn is_exclusive(self) -> bool {
        self.0 != 0 && self.0 & Self::MANY == 0
    }

    pub fn is_single_pod(self) -> bool {
        self.0 & Self::ONE_POD != 0
    }

    pub fn covers(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter().enumerate().filter(move |(bit, _)| self.0 & 1 << bit != 0).map(|(_, name)| name)
    }
}

impl fmt::Display for AccessModes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::text::list(self.names()))
    }
}

#[derive(Debug, PartialEq)]
pub struct Claim {
    pub meta: Meta,
    pub modes: AccessModes,
    pub lost: bool,
    pub volume: Name,
    /// `None` asks for the default class, and an empty name for no class.
    pub class: Option<Name>,
    /// The Pod that it was made for, if it is ephemeral.
    pub owning_pod: Option<Box<Uid>>,
    /// Set until it is bound.
    pub request: Option<Box<Request>>,
    /// The size that it has, once it is bound.
    pub capacity: Name,
    pub growth: Option<Box<Growth>>,
}

#[derive(Debug, PartialEq)]
pub struct Request {
    /// It has no status, so it was never in a cluster.
    pub is_manifest: bool,
    pub size: Name,
    pub block: bool,
    pub attributes_class: Name,
    pub selector: Selector,
    pub selected_node: Name,
    pub provisioner: Name,
    pub data_source: Option<(Name, Key)>,
}

impl Claim {
    pub fn new(key: &Key, claim: &wire::Claim) -> Self {
        let wire::Claim { metadata, spec, status } = claim;
        let annotations = &metadata.annotations;
        let data_source = spec.data_source_ref.as_ref().or(spec.data_source.as_ref()).map(|source| {
            let namespace = if source.namespace.is_empty() { key.namespace.clone() } else { source.namespace.name() };
            (source.kind.name(), Key::new(&namespace, &source.name.name()))
        });
        let request = (status.phase != "Bound" && status.phase != "Lost").then(|| Request {
            is_manifest: status.phase.is_empty(),
            size: Name::new(spec.resources.requests.get("storage").unwrap_or("")),
            block: spec.volume_mode == "Block",
            attributes_class: spec.volume_attributes_class_name.name(),
            selector: Selector::new(&spec.selector),
            selected_node: annotations.selected_node.name(),
            provisioner: annotations.provisioner.or(&annotations.beta_provisioner).name(),
            data_source,
        });
        Self {
            meta: Meta::new(key, metadata),
            modes: AccessModes::new(&spec.access_modes),
            lost: status.phase == "Lost",
            volume: spec.volume_name.name(),
            class: annotations.beta_class.as_ref().or(spec.storage_class_name.as_ref()).map(wire::Str::name),
            owning_pod: metadata.controller().filter(|o| o.kind == "Pod").map(|owner| Box::new(Uid::new(&owner.uid))),
            request: request.map(Box::new),
            capacity: Name::new(status.capacity.get("storage").unwrap_or("")),
            growth: Growth::new(claim).map(Box::new),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct PersistentVolume {
    pub meta: Meta,
    pub modes: AccessModes,
    pub source: Source,
    pub class: Name,
    /// The claim that it is, or was, bound or reserved for.
    pub claim: Key,
    pub affinity: Arc<Affinity>,
    pub reclaim: Reclaim,
    /// By its source or a mount option.
    pub is_read_only: bool,
    /// Set unless it is bound.
    pub offer: Option<Box<Offer>>,
}

/// What becomes of a PV's disk once its claim is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reclaim {
    Retain,
    Delete,
    /// Recycle, or not stated.
    Other,
}

#[derive(Debug, PartialEq)]
pub struct Offer {
    pub phase: Name,
    pub since: Option<Time>,
    pub message: Box<str>,
    pub size: Name,
    pub block: bool,
    pub attributes_class: Name,
    pub labels: Labels,
    pub claim_uid: Uid,
    /// Its claim is gone, and its reclaim policy says to delete it.
    pub awaits_reclaim: bool,
}

impl PersistentVolume {
    pub fn new(key: &Key, volume: &wire::PersistentVolume) -> Self {
        static AFFINITIES: Pool<Arc<Affinity>> = Pool::new();
        let wire::PersistentVolume { metadata, spec, status } = volume;
        let released = status.phase == "Released" || status.phase == "Failed";
        let reclaim = match &*spec.persistent_volume_reclaim_policy {
            "Retain" => Reclaim::Retain,
            "Delete" => Reclaim::Delete,
            _ => Reclaim::Other,
        };
        let offer = (status.phase != "Bound").then(|| Offer {
            phase: status.phase.name(),
            since: status.last_phase_transition_time.time(),
            message: status.message.cleaned(),
            size: Name::new(spec.capacity.get("storage").unwrap_or("")),
            block: spec.volume_mode == "Block",
            attributes_class: spec.volume_attributes_class_name.name(),
            labels: Labels::new(&metadata.labels),
            claim_uid: Uid::new(&spec.claim_ref.uid),
            awaits_reclaim: released && reclaim == Reclaim::Delete,
        });
        let affinity = Affinity::new(&spec.node_affinity.required.node_selector_terms);
        let is_translated =
            spec.aws_elastic_block_store.is_some() || spec.gce_persistent_disk.is_some() || spec.cinder.is_some();
        Self {
            meta: Meta::new(key, metadata),
            modes: AccessModes::new(&spec.access_modes),
            source: Source::of_persistent_volume(spec),
            class: metadata.annotations.beta_class.as_ref().unwrap_or(&spec.storage_class_name).name(),
            claim: Key::new(&spec.claim_ref.namespace.name(), &spec.claim_ref.name.name()),
            affinity: AFFINITIES.share(match affinity.is_empty() {
                true => zone_label_affinity(&metadata.labels),
                false if is_translated => with_current_labels(&affinity),
                false => affinity,
            }),
            reclaim,
            is_read_only: volume.has_option_ro()
                || [&spec.csi, &spec.nfs, &spec.gce_persistent_disk].into_iter().flatten().any(|it| it.read_only),
            offer: offer.map(Box::new),
        }
    }
}

impl wire::PersistentVolume<'_> {
    fn has_option_ro(&self) -> bool {
        self.spec.mount_options.mentions(r#""ro""#)
    }

    /// A snapshot has no mount option but this one, since others can hold a password.
    pub fn complete(&self, redacted: &mut serde_json::Value) {
        if self.has_option_ro() {
            redacted["spec"]["mountOptions"] = ["ro"].into();
        }
    }
}

/// The scheduler translates the beta labels of some in-tree PVs, so a node need not have them.
fn with_current_labels(affinity: &Affinity) -> Affinity {
    let rename = |it: &Requirement| Requirement {
        key: Name::new(&it.key.replace("failure-domain.beta.kubernetes.io/", "topology.kubernetes.io/")),
        ..it.clone()
    };
    let renamed = affinity.0.iter().map(|term| Selector(term.0.iter().map(rename).collect()));
    Affinity(affinity.0.iter().cloned().chain(renamed.filter(|term| !affinity.0.contains(term))).collect())
}

/// Older PVs name their zones in a label, which the scheduler enforces too.
fn zone_label_affinity(labels: &wire::Pairs) -> Affinity {
    let zones = super::ZONE_LABELS.iter().find_map(|key| labels.get(key));
    let term = |key, zones: &str| Selector([Requirement::new(key, "In", zones.split("__"))].into());
    Affinity(zones.iter().flat_map(|zones| super::ZONE_LABELS.map(|key| term(key, zones))).collect())
}

#[derive(Debug, PartialEq)]
pub struct Attachment {
    pub meta: Meta,
    pub driver: Name,
    pub node: Name,
    /// The PV, or for a migrated inline volume nothing.
    pub volume: Name,
    pub inline_handle: Name,
    pub attached: bool,
    /// The attacher has left its finalizer or annotation, so it has seen this object.
    pub taken: bool,
    pub attach_error: Option<Box<Failure>>,
    pub detach_error: Option<Box<Failure>>,
}

#[derive(Debug, PartialEq)]
pub struct Failure {
    pub message: Box<str>,
    /// The latest attempt, not the first.
    pub at: Option<Time>,
    pub grpc_code: i64,
}

impl Failure {
    pub(super) fn new(error: &Option<wire::VolumeError>) -> Option<Box<Self>> {
        let error = error.as_ref()?;
        Some(Box::new(Self { message: error.message.cleaned(), at: error.time.time(), grpc_code: error.error_code }))
    }
}

impl Attachment {
    pub fn new(key: &Key, attachment: &wire::Attachment) -> Self {
        let wire::Attachment { metadata, spec, status } = attachment;
        let inline = spec.source.inline_volume_spec.csi.as_ref();
        let has_finalizer = metadata.finalizers.iter().any(|finalizer| finalizer.starts_with("external-attacher/"));
        Self {
            meta: Meta::new(key, metadata),
            driver: spec.attacher.name(),
            node: spec.node_name.name(),
            volume: spec.source.persistent_volume_name.name(),
            inline_handle: inline.map(|csi| Disk::migrated(&csi.driver, &csi.volume_handle).handle).unwrap_or_default(),
            attached: status.attached,
            taken: has_finalizer || !metadata.annotations.node_id.is_empty(),
            attach_error: Failure::new(&status.attach_error),
            detach_error: Failure::new(&status.detach_error),
        }
    }

    /// It is wanted, and has yet to succeed.
    pub fn is_pending(&self) -> bool {
        !self.attached && !self.meta.is_deleting()
    }

    pub fn inline_disk(&self) -> Option<Disk> {
        (!self.inline_handle.is_empty())
            .then(|| Disk { driver: self.driver.clone(), handle: self.inline_handle.clone() })
    }

    /// The finalizer of this attachment's own attacher.
    pub fn finalizer(&self) -> String {
        super::attacher_finalizer(&self.driver)
    }
}

#[derive(Debug, PartialEq)]
pub struct StorageClass {
    pub name: Name,
    pub provisioner: Name,
    pub waits_for_consumer: bool,
    pub allows_expansion: bool,
    pub is_default: bool,
    pub created: Time,
    pub topologies: Arc<Affinity>,
}

impl StorageClass {
    pub fn new(key: &Key, class: &wire::StorageClass) -> Self {
        let annotations = &class.metadata.annotations;
        Self {
            name: key.name.clone(),
            provisioner: class.provisioner.name(),
            waits_for_consumer: class.volume_binding_mode == "WaitForFirstConsumer",
            allows_expansion: class.allow_volume_expansion,
            is_default: annotations.default_class == "true" || annotations.beta_default_class == "true",
            created: class.metadata.creation_timestamp.time().unwrap_or_default(),
            topologies: Affinity::new(&class.allowed_topologies).into(),
        }
    }

    /// Its PVs are made by hand.
    pub fn is_static(&self) -> bool {
        self.provisioner == "kubernetes.io/no-provisioner"
    }
}
