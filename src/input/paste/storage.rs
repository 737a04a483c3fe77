//! Claims, PersistentVolumes and VolumeAttachments from their descriptions.

use jiff::Timestamp;
use regex::regex;
use serde_json::{Value, json};

use super::describe::{self, Description};
use super::find::{group, word_after};
use super::subject::Subject;
use super::{clock, growth, volumes};

pub fn claim(subject: &Subject<'_>, now: Timestamp) -> Value {
    let Subject { description, events, .. } = subject;
    let messages = || events.iter().rev().map(|event| event.row.message.as_str());
    let provisioned =
        events.last().and_then(|event| word_after(&event.row.message, "Successfully provisioned volume "));
    let resized =
        |text| group(text, regex!(r#"^(?:resize volume "|External resizer is resizing volume )([a-z0-9.-]+)"#));
    let volume = description.get("Volume").or(provisioned).or_else(|| messages().find_map(resized));
    let conditions = growth::conditions(subject);
    let is_lost = events.last().is_some_and(|event| event.row.reason == "ClaimLost");
    let inferred = match volume.is_some() || !conditions.is_empty() {
        _ if is_lost => "Lost",
        true => "Bound",
        false => "Pending",
    };
    let class_in = |text| group(text, regex!(r#"(?:StorageClass|storageclass\.storage\.k8s\.io) "([^"]*)""#));
    let class = description.get("StorageClass").or_else(|| messages().find_map(class_in));
    let awaited_provisioner = |text| group(text, regex!(r#"external provisioner (?:"([^"]*)"|'([^']*)')"#));
    // A provisioner signs its events with its name, its Pod's and a UUID.
    let signed = |source| group(source, regex!(r"^([a-z0-9-]+(?:[./][a-z0-9-]+)+)_"));
    let reporter = || events.iter().rev().find_map(|event| signed(event.row.source.as_deref()?));
    let mut metadata = subject.metadata(now);
    if let Some(provisioner) =
        provisioner(description).or_else(|| messages().find_map(awaited_provisioner)).or_else(reporter)
    {
        metadata["annotations"] = json!({ "volume.kubernetes.io/storage-provisioner": provisioner });
    }
    json!({
        "metadata": metadata,
        "spec": {
            "storageClassName": class,
            "volumeName": volume,
            "accessModes": access_modes(description),
            "volumeMode": description.get("VolumeMode"),
        },
        "status": {
            "phase": phase(description).unwrap_or(inferred),
            "capacity": description.get("Capacity").map(|size| json!({ "storage": size })),
            "conditions": (!conditions.is_empty()).then_some(conditions),
        },
    })
}

fn provisioner<'a>(description: &Description<'a>) -> Option<&'a str> {
    let more = description.after("Annotations").iter().map(|field| field.line);
    let mut lines = description.get("Annotations").into_iter().chain(more);
    lines.find_map(|line| group(line, regex!("/storage-provisioner[:=][[:space:]]*([^[:space:]]+)")))
}

pub fn volume(subject: &Subject<'_>, now: Timestamp) -> Value {
    let description = &subject.description;
    let claim = description.get("Claim").and_then(|claim| claim.split_once('/'));
    let mut spec = volumes::source(description.after("Source"));
    if spec["csi"].is_object() {
        spec["csi"]["volumeHandle"] = description.get("VolumeHandle").into();
    }
    spec["storageClassName"] = description.get("StorageClass").into();
    spec["accessModes"] = access_modes(description).into();
    spec["persistentVolumeReclaimPolicy"] = description.get("Reclaim Policy").into();
    spec["capacity"] = description.get("Capacity").map(|size| json!({ "storage": size })).into();
    spec["claimRef"] = claim.map(|(namespace, name)| json!({ "namespace": namespace, "name": name })).into();
    json!({ "metadata": subject.metadata(now), "spec": spec, "status": { "phase": phase(description) } })
}

pub fn attachment(subject: &Subject<'_>, now: Timestamp) -> Value {
    let description = &subject.description;
    let error = |heading| {
        let fields = description.after(heading);
        let mut lines = fields.iter().take_while(|field| field.key != "Time");
        let first = lines.next().filter(|field| field.key == "Message")?.value;
        let message = [first].into_iter().chain(lines.map(|field| field.line)).collect::<Vec<_>>().join("\n");
        Some(
            json!({ "message": message, "time": describe::value(fields, "Time").and_then(clock::described).map(clock::written) }),
        )
    };
    let mut metadata = subject.metadata(now);
    let finalizers = description.after("Finalizers").iter().take_while(|field| field.key.is_empty());
    metadata["finalizers"] = finalizers.map(|field| field.line).collect();
    json!({
        "metadata": metadata,
        "spec": {
            "attacher": description.get("Attacher"),
            "nodeName": description.get("Node Name"),
            "source": { "persistentVolumeName": description.get("Persistent Volume Name") },
        },
        "status": {
            "attached": description.get("Attached") == Some("true"),
            "attachError": error("Attach Error"),
            "detachError": error("Detach Error"),
        },
    })
}

fn phase<'a>(description: &Description<'a>) -> Option<&'a str> {
    description
        .get("Status")
        .filter(|status| ["Pending", "Bound", "Lost", "Available", "Released", "Failed"].contains(status))
}

fn access_modes(description: &Description<'_>) -> Option<Vec<&'static str>> {
    let modes =
        [("RWO", "ReadWriteOnce"), ("ROX", "ReadOnlyMany"), ("RWX", "ReadWriteMany"), ("RWOP", "ReadWriteOncePod")];
    let shown = description.get("Access Modes")?.split(',');
    Some(shown.filter_map(|short| Some(modes.iter().find(|mode| mode.0 == short.trim())?.1)).collect())
}
