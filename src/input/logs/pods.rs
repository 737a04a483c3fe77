//! What the kubelet and the scheduler log of a Pod as a whole.

use regex::regex;

use super::{
    entry::Entry,
    report::{Outcome, Report, group},
    wording,
};
use crate::logged::{About, Component, Operation, Operation::*};

const MOUNTING: &[Operation] = &[Schedule, Attach, AwaitAttach, MountDevice, SetUp];

pub fn read(entry: &Entry) -> Option<Report> {
    let (text, error) = (&*entry.whole, entry.error_or_message());
    regex!("[Pp]od").is_match(text).then_some(())?;
    let from = |opening| regex::Regex::find(opening, error).map(|found| &error[found.start()..]);
    if let Some(message) = from(regex!(r#"[0-9/]+ nodes are available: |running PreBind plugin "VolumeBinding""#)) {
        return Some(Outcome::failed(Schedule, message).of(Component::ControlPlane, pod(entry)?));
    }
    if entry.message.starts_with("Successfully bound pod") {
        return Some(Outcome::Past(&[Schedule]).of(Component::ControlPlane, pod(entry)?));
    }
    if let Some(message) = from(regex!(r#"[Oo]rphaned pod "[0-9a-f-]+" found, but"#)) {
        let message = message.split(": There were a total of").next()?;
        let about = About { pod_uid: message.split('"').nth(1)?.into(), ..About::default() };
        return Some(Outcome::failed(TearDown, message).of(Component::Kubelet, about));
    }
    let waits =
        regex!(r"(?:timeout expired waiting for volumes|unmounted volumes=\[|failed to (?:prepare|create) subPath)");
    let outcome = match from(waits) {
        Some(message) => Outcome::failed(SetUp, &message.replace("\\\"", "\"")),
        None if text.starts_with("Cleaned up orphaned pod volumes") => {
            Outcome::Past(&[AwaitAttach, MountDevice, SetUp, TearDown])
        }
        None if is_past_volumes(text) => Outcome::Past(MOUNTING),
        None => return None,
    };
    Some(outcome.of(Component::Kubelet, pod(entry)?))
}

/// What the kubelet's parts log just before the operation's own error, which an excerpt may lack.
pub fn of_step(entry: &Entry) -> Option<Report> {
    let paths = About::of_paths(&entry.whole);
    // Only this line says why. It names no Pod, but its paths do.
    if regex!("^[Ff]ailed to (?:prepare|create) subPath").is_match(&entry.message) {
        let message = wording::error(entry, &entry.message, false);
        return Some(Outcome::failed(SetUp, &message).of(Component::Kubelet, paths));
    }
    let mut about = About { pod_uid: paths.pod_uid, plugin: paths.plugin, volume: paths.volume, ..About::default() };
    let message = entry.error_or_message();
    let operation = match &*entry.file {
        "volume_linux.go" if message.starts_with("Setting volume ownership") => SetUp,
        _ if !entry.is_error => return None,
        "desired_state_of_world_populator.go" => {
            about = About { volume: entry.value(&["volumeName"]).into(), ..pod(entry)? };
            SetUp
        }
        "csi_attacher.go" if message.contains(".MountDevice failed") => MountDevice,
        "csi_mounter.go" if message.contains(".SetUpAt failed") => SetUp,
        "mount_linux.go" if message.starts_with("Mount failed") && !about.pod_uid.is_empty() => SetUp,
        _ => return None,
    };
    Some(Outcome::failed(operation, message).of(Component::Kubelet, about))
}

/// The kubelet does none of this before every volume is mounted, or the Pod is deleted.
fn is_past_volumes(text: &str) -> bool {
    regex!(
        r#"(?x) ^ (?: Observed\ pod\ startup\ duration | Probe\ failed | SyncLoop\ \(? (?: DELETE | REMOVE )
            | SyncLoop\ \(PLEG\) .* ContainerStarted
            | Error\ syncing\ pod .* failed\ to\ "(?: StartContainer | CreatePodSandbox )" )"#
    )
    .is_match(text)
}

fn pod(entry: &Entry) -> Option<About> {
    let path = group(entry.value(&["pod", "pods"]), regex!(r#"^\[?"?([a-z0-9.-]+/[a-z0-9.-]+)"#));
    let mut about = About { pod_uid: entry.value(&["podUID"]).into(), ..About::of_pod(path) };
    // Before structured logging.
    if let Some(found) = regex!(r#""([a-z0-9.-]+)_([a-z0-9-]+)\(([0-9a-f-]+)\)""#).captures(&entry.whole) {
        [about.pod, about.namespace, about.pod_uid] = found.extract().1.map(str::to_owned);
    }
    (about != About::default()).then_some(about)
}

/// Whether the file or the unit is the kubelet's, whose other errors are of images, probes and the runtime.
pub fn is_kubelets(origin: &str, file: &str) -> bool {
    regex!(r" (?:kubelet|k3s|rke2|k0s|hyperkube|kubenswrapper|microk8s\.daemon-kubel[a-z]+)(?:\.exe)?$").is_match(origin)
        || regex!(
            r"(?x) ^ (?: kubelet.* | kuberuntime_.* | pod_workers | prober | remote_(?: runtime | image ) | dns | eviction_manager
              | reconciler_common | nestedpendingoperations | operation_generator | csi_(?: attacher | mounter | plugin )
              | desired_state_of_world_populator | pod_startup_latency_tracker | volume_stat_calculator | volume_linux ) \.go $"
        )
        .is_match(file)
}
