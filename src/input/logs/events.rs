//! The Events that a component logs as it records them. They name the object where its other lines may not.

use regex::regex;

use super::{
    entry::Entry,
    executor,
    report::{Outcome, Report, group},
};
use crate::logged::{About, Component, Operation::*};

/// `Some(None)` for an Event that says nothing of volumes.
pub fn read(entry: &Entry) -> Option<Option<Report>> {
    if entry.message == "Event occurred" {
        let [kind, path, reason, message] = ["kind", "object", "reason", "message"].map(|key| entry.value(&[key]));
        return Some(of_event(entry, kind, path, "", reason, message));
    }
    let (object, rest) = entry.message.strip_prefix("Event(v1.ObjectReference{")?.split_once("}): type: '")?;
    let (reason, message) = rest.split_once(" reason: '")?.1.split_once("' ")?;
    let value = |key| object.split(", ").find_map(|pair| pair.strip_prefix(key)).unwrap_or_default().trim_matches('"');
    let path = format!("{}/{}", value("Namespace:"), value("Name:"));
    Some(of_event(entry, value("Kind:"), &path, value("UID:"), reason, message))
}

fn of_event(entry: &Entry, kind: &str, path: &str, uid: &str, reason: &str, message: &str) -> Option<Report> {
    let class = group(message, regex!(r#"with StorageClass "([^"]*)""#)).into();
    let pv =
        group(message, regex!(r#"(?:provisioned volume |resize volume "|is resizing volume )([a-z0-9.-]+)"#)).into();
    let claim = || About { claim_uid: uid.into(), class, pv, ..About::of_claim(path) };
    let pod = || About { pod_uid: uid.into(), ..About::of_pod(path) };

    let provisioner =
        if message.starts_with("storageclass.") { Component::ControlPlane } else { Component::Provisioner };
    Some(match (kind, reason) {
        ("PersistentVolumeClaim", "ProvisioningFailed") => Outcome::failed(Provision, message).of(provisioner, claim()),
        ("PersistentVolumeClaim", "Provisioning") => Outcome::Mentioned.of(provisioner, claim()),
        ("PersistentVolumeClaim", "ProvisioningSucceeded") => Outcome::Succeeded(Provision).of(provisioner, claim()),
        ("PersistentVolumeClaim", "VolumeResizeFailed") => {
            Outcome::failed(Expand, message).of(Component::Resizer, claim())
        }
        ("PersistentVolumeClaim", "VolumeResizeSuccessful" | "FileSystemResizeRequired") => {
            Outcome::Succeeded(Expand).of(Component::Resizer, claim())
        }
        ("PersistentVolume", "VolumeFailedDelete") => {
            let about = About { pv: path.trim_start_matches('/').into(), ..About::default() };
            Outcome::failed(Delete, message).of(provisioner, about)
        }
        ("Pod", "FailedAttachVolume" | "SuccessfulAttachVolume" | "FailedMount" | "FailedMapVolume") => {
            let report = executor::of_text(entry, message)?;
            let pv = if reason.contains("Attach") { report.about.volume.clone() } else { String::new() };
            Report { about: report.about.or(&About { pv, ..pod() }), ..report }
        }
        _ => return None,
    })
}
