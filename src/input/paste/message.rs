//! An event's message on its own, or quoted in a sentence or a kubelet log.

use super::find::between;
use super::row::{Row, is_about_claim};
use crate::kind::Kind;

/// How Kubernetes begins the message, and the reason that it gives the event.
const OPENINGS: [(&str, &str); 24] = [
    ("Unable to attach or mount volumes", "FailedMount"),
    ("Unable to mount volumes for pod", "FailedMount"),
    ("MountVolume.", "FailedMount"),
    ("MapVolume.", "FailedMapVolume"),
    ("AttachVolume.", "FailedAttachVolume"),
    ("Attach failed for volume", "FailedAttachVolume"),
    ("Multi-Attach error for volume", "FailedAttachVolume"),
    ("Waiting for detach for volume", "FailedAttachVolume"),
    ("Failed to attach volume \"", "FailedMount"),
    ("Error: failed to prepare subPath", "Failed"),
    ("failed to prepare subPath", "Failed"),
    ("Error: failed to create subPath", "Failed"),
    ("failed to create subPath", "Failed"),
    ("running PreBind plugin \"VolumeBinding\"", "FailedScheduling"),
    ("pod has unbound ", "FailedScheduling"),
    ("failed to provision volume with StorageClass", "ProvisioningFailed"),
    ("Failed to provision volume with StorageClass", "ProvisioningFailed"),
    ("storageclass.storage.k8s.io \"", "ProvisioningFailed"),
    ("no persistent volumes available for this claim", "FailedBinding"),
    ("waiting for a volume to be created", "ExternalProvisioning"),
    ("Waiting for a volume to be created", "ExternalProvisioning"),
    ("Cannot bind to requested volume", "VolumeMismatch"),
    ("Bound claim has lost", "ClaimLost"),
    (SCHEDULER, "FailedScheduling"),
];
const SCHEDULER: &str = " nodes are available: ";

pub fn parse(line: &str) -> Option<Row> {
    if !["olume", "subPath", SCHEDULER, "storageclass"].iter().any(|word| line.contains(word)) {
        return None;
    }
    let found = OPENINGS.iter().filter_map(|&(opening, reason)| Some((line.find(opening)?, opening, reason)));
    let (mut start, opening, reason) = found.min()?;
    if opening == SCHEDULER {
        start = line[..start].trim_end_matches(|c: char| c.is_ascii_digit() || c == '/').len();
    }
    // Success, and progress in a kubelet's log, begin in the same way.
    if opening.ends_with("Volume.") && !line[start..].split(' ').take(4).any(|word| word == "failed") {
        return None;
    }
    let message = if line.contains("\\\"") { unescaped(&line[start..]) } else { line[start..].to_owned() };
    let (namespace, name) = logged_object(line, &message).unzip();
    Some(Row {
        is_warning: !matches!(reason, "ExternalProvisioning" | "FailedBinding"),
        reason: reason.to_owned(),
        namespace: namespace.flatten().map(str::to_owned),
        kind: name.map(|_| Some(if is_about_claim(reason) { Kind::PersistentVolumeClaim } else { Kind::Pod })),
        name: name.map(str::to_owned),
        message,
        ..Row::default()
    })
}

/// A driver's error with all of Kubernetes' words around it cut off.
pub fn of_driver(line: &str) -> Option<Row> {
    let lower = line.starts_with("rpc error: code = ").then(|| line.to_lowercase())?;
    let operations = [
        ("mount", "FailedMount"),
        ("stage", "FailedMount"),
        ("attach", "FailedAttachVolume"),
        ("publish", "FailedAttachVolume"),
        ("createvolume", "ProvisioningFailed"),
        ("create volume", "ProvisioningFailed"),
    ];
    let (_, reason) = operations.into_iter().find(|(word, _)| lower.contains(word))?;
    Some(Row { is_warning: true, reason: reason.to_owned(), message: line.to_owned(), ..Row::default() })
}

/// The namespace and name that a component's log gives beside the message.
fn logged_object<'a>(line: &'a str, message: &'a str) -> Option<(Option<&'a str>, &'a str)> {
    let path = between(line, " pod=\"", '"').or(between(line, " object=\"", '"')).and_then(|path| path.split_once('/'));
    let reference = || between(line, ", Namespace:\"", '"').zip(between(line, ", Name:\"", '"'));
    let named = path.or_else(reference).map(|(namespace, name)| (Some(namespace), name));
    named.or_else(|| Some((None, between(message, ") pod \"", '"')?)))
}

fn unescaped(text: &str) -> String {
    text.replace("\\\"", "\"").replace("\\n", "\n")
}
