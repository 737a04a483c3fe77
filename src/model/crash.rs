//! A container that mounts storage and keeps failing. Of its last words we keep only which error, and on which mount.

use super::{
    Name, Source,
    complaint::{self, FileError},
};
use crate::{time::Time, wire};
use serde_json::Value;
use std::time::Duration;

/// The kubelet forgets a container's crashes once it has run for so long.
const LONGEST_RUN: Duration = Duration::from_secs(600);
/// A container has recovered once it has run for twice as long as last time, and this much more.
pub const RECOVERY_MARGIN: Duration = Duration::from_secs(30);

#[derive(Debug, PartialEq)]
pub struct Crash {
    pub container: Name,
    pub run: Run,
    pub mounts: Box<[Mount]>,
    /// From its termination message.
    pub complaint: Option<FileFault>,
    pub user: Option<i64>,
    pub fs_group: Option<i64>,
}

/// Where the container is in its loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Run {
    Ended,
    BackingOff,
    /// It runs again, and has recovered if it still does by then.
    OnTrial(Time),
}

#[derive(Debug, PartialEq)]
pub struct Mount {
    pub path: Name,
    pub volume: Name,
    /// Not an emptyDir, a ConfigMap or the like, which hides whatever it is mounted over.
    is_storage: bool,
    /// The volumeMount says so.
    pub is_read_only: bool,
    /// The Pod's entry in `volumes` says so.
    pub source_is_read_only: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileFault {
    pub error: FileError,
    pub mount_path: Name,
}

impl Crash {
    pub fn all(pod: &wire::Pod) -> Box<[Self]> {
        let statuses = pod.status.init_container_statuses.iter().chain(&pod.status.container_statuses);
        statuses.filter_map(|status| Self::new(pod, status)).collect()
    }

    fn new(pod: &wire::Pod, status: &wire::ContainerStatus) -> Option<Self> {
        let (run, end) = last_run(status)?;
        // The kernel or a probe killed it, or its command could not be run: its output does not say why it ended.
        let is_own_failure = !matches!(end.exit_code, Some(0 | 126 | 137 | 143))
            && end.reason != "OOMKilled"
            && end.runtime_error().is_none();
        let container = pod.spec.all_containers().find(|it| is_own_failure && it.name == status.name)?;
        let mounts: Box<[_]> = container.volume_mounts.iter().filter_map(|mount| Mount::new(pod, mount)).collect();
        mounts.iter().any(|mount| mount.is_storage).then_some(())?;
        let security = &pod.spec.security_context;
        let (user, fs_group) = (container.security_context.run_as_user.or(security.run_as_user), security.fs_group);
        let crash = Self { container: status.name.name(), run, mounts, complaint: None, user, fs_group };
        let complaint = end.search_output(|output| crash.complaint_in(output));
        let is_ready =
            status.ready || wire::condition(&pod.status.conditions, "Ready").is_some_and(|it| it.status == "True");
        // Most Pods that were ever restarted are well, and must cost nothing.
        let is_well = complaint.is_none() && is_ready && matches!(run, Run::OnTrial(_));
        (!is_well).then_some(Self { complaint, ..crash })
    }

    pub fn complaint_in(&self, output: &str) -> Option<FileFault> {
        let (error, mount_path) = complaint::last_error(output, |path| {
            let mounts = self.mounts.iter().map(|mount| (complaint::components(&mount.path), mount));
            let (_, mount) = mounts.filter(|(own, _)| path.starts_with(own)).max_by_key(|(own, _)| own.len())?;
            mount.is_storage.then(|| mount.path.clone())
        })?;
        Some(FileFault { error, mount_path })
    }
}

/// The run that tells why the container keeps failing, if it does.
fn last_run<'s>(status: &'s wire::ContainerStatus) -> Option<(Run, &'s wire::StateDetail<'s>)> {
    let (state, last) = (&status.state, status.last_state.terminated.as_deref());
    if let Some(end) = state.terminated.as_deref() {
        return (status.restart_count > 0).then_some((Run::Ended, end));
    }
    let last = last?;
    if let Some(waiting) = &state.waiting {
        return (waiting.reason == "CrashLoopBackOff").then_some((Run::BackingOff, last));
    }
    let (started, lasted) =
        (state.running.as_ref()?.started_at.time()?, last.finished_at.time()?.since(last.started_at.time()?));
    (status.restart_count > 1 && lasted < LONGEST_RUN)
        .then(|| (Run::OnTrial(started + (2 * lasted + RECOVERY_MARGIN)), last))
}

impl Mount {
    fn new(pod: &wire::Pod, mount: &wire::VolumeMount) -> Option<Self> {
        let volume =
            pod.spec.volumes.iter().find(|volume| volume.name == mount.name && !mount.mount_path.is_empty())?;
        let source = Source::of_pod_volume("", volume);
        let sources = [&volume.persistent_volume_claim, &volume.nfs, &volume.csi, &volume.gce_persistent_disk];
        let source_is_read_only = sources.into_iter().flatten().any(|source| source.read_only);
        let is_storage = match &source {
            // As a secrets store's, which stands for a Secret.
            Source::Csi(_) => !source_is_read_only,
            Source::HostPath(path) => !matches!(
                complaint::components(path)[..],
                [] | ["proc" | "sys" | "dev" | "run", ..] | ["var", "run", ..]
            ),
            source => source.is_storage(),
        };
        let (path, volume) = (mount.mount_path.name(), mount.name.name());
        Some(Self { path, volume, is_storage, is_read_only: mount.read_only, source_is_read_only })
    }
}

/// Gives a snapshot, in place of each termination message, the few words of ours that read the same.
pub(super) fn restate(pod: &wire::Pod, redacted: &mut Value) {
    let status = &pod.status;
    for (list, statuses) in
        [("initContainerStatuses", &status.init_container_statuses), ("containerStatuses", &status.container_statuses)]
    {
        for (position, status) in statuses.iter().enumerate() {
            if let Some(Crash { run, complaint: Some(FileFault { error, mount_path }), .. }) = Crash::new(pod, status) {
                let state = if run == Run::Ended { "state" } else { "lastState" };
                redacted["status"][list][position][state]["terminated"]["message"] =
                    format!("{mount_path}: {}", error.words()).into();
            }
        }
    }
}
