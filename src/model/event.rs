//! The Events that bear on volumes. All others are dropped as they arrive.

use super::{Key, Name, Uid};
use crate::{cause::Stage, kind::Kind, refused_claim, runtime_error::is_about_mount, time::Time, wire};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signal {
    /// A volume failed at this stage.
    Failure(Stage),
    /// Kept only from pasted text. Elsewhere the attachment says so, and every healthy Pod has this Event.
    Attached,
    /// The kubelet is busy with something other than volumes: the network, a device, an image, stopping the sandbox.
    /// Or a StatefulSet has its claims, and fails at the Pod itself.
    PastVolumes,
    /// A provisioner has taken the claim.
    Provisioning,
    /// The claim was handed to an external provisioner.
    AwaitsProvisioner,
    /// The claim's request for more room was handed to an external resizer.
    GrowthAsked,
    /// The resizer could not grow the disk.
    GrowthFailed,
    NodeRemoved,
}

#[derive(Debug, PartialEq)]
pub struct Event {
    pub kind: Kind,
    pub about: Key,
    pub uid: Uid,
    pub signal: Signal,
    pub message: Box<str>,
    pub first: Time,
    pub last: Time,
}

impl Event {
    pub fn new(key: &Key, event: &wire::Event) -> Option<Self> {
        let about = if event.involved_object.kind.is_empty() { &event.regarding } else { &event.involved_object };
        let (kind, signal) = signal(&about.kind, &event.reason)?;
        // An Event speaks only of its own namespace, and only `default` speaks of the cluster: a tenant may write them.
        let namespace = if kind.is_namespaced() { key.namespace.clone() } else { Name::default() };
        let expected = if kind.is_namespaced() && !about.namespace.is_empty() { &about.namespace } else { "default" };
        if key.namespace != expected && !(kind.is_namespaced() && about.namespace.is_empty()) {
            return None;
        }
        if signal == Signal::Attached && !about.uid.is_empty() {
            return None;
        }
        let text = if event.message.is_empty() { &event.note } else { &event.message };
        let message = if matches!(signal, Signal::Failure(_) | Signal::Attached | Signal::GrowthFailed) {
            text.cleaned()
        } else {
            "".into()
        };
        if signal == Signal::Failure(Stage::Container) && !is_about_mount(&message) {
            return None;
        }
        let (signal, message) = match kind == Kind::StatefulSet && refused_claim::refusals(&message).is_empty() {
            true => (Signal::PastVolumes, "".into()),
            false => (signal, message),
        };
        let last = event.last_seen().unwrap_or_default();
        let about_key = Key::new(&namespace, &about.name.name());
        let first = event.first_seen().unwrap_or(last);
        Some(Self { kind, about: about_key, uid: Uid::new(&about.uid), signal, message, first, last })
    }
}

fn signal(kind: &str, reason: &str) -> Option<(Kind, Signal)> {
    use {Kind::*, Signal::*};
    Some(match (kind, reason) {
        ("Pod", "FailedBinding") => (Pod, Failure(Stage::Claim)),
        ("Pod", "SuccessfulAttachVolume") => (Pod, Attached),
        ("Pod", "FailedAttachVolume") => (Pod, Failure(Stage::Attach)),
        (
            "Pod",
            "FailedMount"
            | "FailedMapVolume"
            | "FileSystemResizeFailed"
            | "VolumeResizeFailed"
            | "VolumePermissionChangeInProgress",
        ) => (Pod, Failure(Stage::Mount)),
        ("Pod", "Failed") => (Pod, Failure(Stage::Container)),
        (
            "Pod",
            "Pulling"
            | "FailedCreatePodSandBox"
            | "FailedCreatePodContainer"
            | "NetworkNotReady"
            | "FailedKillPod"
            | "FailedPrepareDynamicResources",
        ) => (Pod, PastVolumes),
        (
            "PersistentVolumeClaim",
            "ProvisioningFailed" | "FailedBinding" | "VolumeMismatch" | "ClaimLost" | "ClaimMisbound",
        ) => (PersistentVolumeClaim, Failure(Stage::Claim)),
        ("PersistentVolumeClaim", "Provisioning") => (PersistentVolumeClaim, Provisioning),
        ("PersistentVolumeClaim", "ExternalProvisioning") => (PersistentVolumeClaim, AwaitsProvisioner),
        ("PersistentVolumeClaim", "ExternalExpanding") => (PersistentVolumeClaim, GrowthAsked),
        ("PersistentVolumeClaim", "VolumeResizeFailed") => (PersistentVolumeClaim, GrowthFailed),
        ("PersistentVolume", "VolumeFailedDelete") => (PersistentVolume, Failure(Stage::Release)),
        ("StatefulSet", "FailedCreate") => (StatefulSet, Failure(Stage::Claim)),
        ("Node", "RemovingNode" | "DeletingNode") => (Node, NodeRemoved),
        _ => return None,
    })
}
