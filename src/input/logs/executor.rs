//! The operations on volumes that the kubelet and kube-controller-manager log in the same words.

use jiff::{SignedDuration, Timestamp};
use regex::regex;

use super::{
    entry::{Entry, unquote},
    report::{Outcome, Report, group},
};
use crate::{
    logged::{About, Component, Operation, Operation::*},
    time::Time,
};

pub fn read(entry: &Entry) -> Option<Report> {
    let text = [&*entry.message, entry.error_or_message()].into_iter().find(|text| text.contains(" for volume "));
    of_text(entry, text?)
}

pub fn of_text(entry: &Entry, text: &str) -> Option<Report> {
    // Up to 1.21 the error is quoted within the line.
    let quoted = text.split_once(" Error: \"").filter(|(before, _)| !before.contains(" for volume "));
    let quoted = quoted.map(|(_, error)| unquote(error).0);
    let (before, after) = quoted.as_deref().unwrap_or(text).split_once(" for volume \"")?;
    let lead = before.rsplit("rror: ").next()?.trim_start_matches("operationExecutor.");
    let operation = operation(lead)?;
    let (name, after) = after.split_once('"')?;
    let details = regex!(r#"^(?: \([A-Za-z.]+: "[^"]*"\)| (?:pod|from node|on node) "[^"]*")*"#).find(after)?;
    let about =
        names(name, details.as_str(), operation, &after[details.end()..]).or(&About::of_pod(entry.value(&["pod"])));
    let rest = after[details.end()..].trim_start().trim_start_matches("with:").trim_start_matches(':').trim_start();
    let outcome = match operation {
        _ if lead.contains("succeeded") || lead == "Volume detached" => Outcome::Succeeded(operation),
        // The kubelet unmounts only for a Pod that no longer waits for the mount.
        TearDown if lead.ends_with("started") => Outcome::Past(&[AwaitAttach, MountDevice, SetUp]),
        AwaitAttach if lead.starts_with("Volume ") => Outcome::failed(operation, lead),
        _ if !lead.contains("failed") && !lead.contains("error") => Outcome::Mentioned,
        TearDown | UnmountDevice | Detach => Outcome::failed(operation, rest),
        _ if rest.is_empty() => Outcome::Mentioned,
        // As the Event would have it.
        Attach if lead.starts_with("Multi") => {
            Outcome::Failed(operation, format!("{lead} for volume \"{name}\" {rest}"))
        }
        _ => Outcome::Failed(operation, format!("{lead} for volume \"{name}\" : {rest}")),
    };
    let component = if matches!(operation, Attach | Detach) { Component::ControlPlane } else { Component::Kubelet };
    Some(Report { exact: failed_at(text), ..outcome.of(component, about) })
}

fn operation(lead: &str) -> Option<Operation> {
    const OPENINGS: [(&str, Operation); 21] = [
        ("AttachVolume", Attach),
        ("Multi-Attach", Attach),
        ("DetachVolume", Detach),
        ("Volume not attached", AwaitAttach),
        ("Volume has not been added", AwaitAttach),
        ("VerifyControllerAttachedVolume", AwaitAttach),
        ("Controller attach", AwaitAttach),
        ("MountVolume.WaitForAttach", MountDevice),
        ("MapVolume.WaitForAttach", MountDevice),
        ("MountVolume.MountDevice", MountDevice),
        ("MapVolume.SetUpDevice", MountDevice),
        ("MountVolume", SetUp),
        ("MapVolume", SetUp),
        ("UnmountVolume", TearDown),
        ("UnmapVolume", TearDown),
        ("error cleaning subPath mounts", TearDown),
        ("UnmountDevice", UnmountDevice),
        ("UnmapDevice", UnmountDevice),
        ("GetDeviceMountRefs", UnmountDevice),
        ("Volume detached", UnmountDevice),
        ("NodeExpandVolume", SetUp),
    ];
    let (_, operation) = OPENINGS.into_iter().find(|(opening, _)| lead.starts_with(opening))?;
    // The wait for an attach is over, which says nothing of the mount that follows at each try.
    Some(if lead.ends_with("WaitForAttach succeeded") { AwaitAttach } else { operation })
}

fn names(name: &str, details: &str, operation: Operation, error: &str) -> About {
    let value = |opening| details.split_once(opening).and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
    // Some lines give the unique name first.
    let (unique, volume) = match name.contains('/') {
        true => (name, [value("SpecName: \""), value("spec.Name: \"")].concat()),
        false => (value("UniqueName: \""), name.to_owned()),
    };
    let (plugin, id) = unique.strip_prefix("kubernetes.io/").and_then(|it| it.split_once('/')).unwrap_or_default();
    let (driver, handle) = id.split_once('^').filter(|_| plugin == "csi").unwrap_or_default();
    // An unmount goes by the name in the Pod, and all else by the PV's.
    let is_pv = volume.starts_with("pvc-") || !handle.is_empty() && operation != TearDown;
    let (pod, pod_uid) = (value(" pod \""), value("UID: \""));
    About {
        pod: if pod == pod_uid { "" } else { pod }.into(),
        pod_uid: pod_uid.into(),
        pv: if is_pv { volume.clone() } else { About::of_paths(error).pv },
        volume,
        plugin: plugin.into(),
        handle: handle.into(),
        driver: driver.into(),
        node: value(" node \"").into(),
        ..About::default()
    }
}

/// From when the next try is due, which is written with its year and zone.
fn failed_at(text: &str) -> Option<Time> {
    let due = group(text, regex!(r"(?-u)No retries permitted until ([\d-]+ [\d:.]+ [+-]\d{4})"));
    let wait: SignedDuration = group(text, regex!(r"\(durationBeforeRetry ([0-9.a-z]+)\)")).parse().ok()?;
    Some(Timestamp::strptime("%F %T%.f %z", due).ok()?.checked_sub(wait).ok()?.into())
}
