//! The volume that a crashing container complains of.

use super::{ResolvedVolume, View, driver};
use crate::model::{Crash, FileError, Mount, Pod, Run};

pub struct Blocked<'a> {
    pub pod: &'a Pod,
    pub crash: &'a Crash,
    pub mount: &'a Mount,
    pub volume: &'a ResolvedVolume<'a>,
    pub error: FileError,
    /// It is in the container's log, and not in its termination message.
    pub is_logged: bool,
}

/// What asks for a volume to be read-only.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadOnlyBy {
    Mount,
    PodVolume,
    PersistentVolume,
    AccessMode,
}

impl<'a> Blocked<'a> {
    pub fn of(view: &View, pod: &'a Pod, volumes: &'a [ResolvedVolume<'a>], crash: &'a Crash) -> Option<Self> {
        let logged = || view.logs().complaints.get(&(pod.meta.key.clone(), crash.container.clone()));
        let complaint = crash.complaint.as_ref().or_else(logged).filter(|_| is_looping(view, pod, crash))?;
        let mount = crash.mounts.iter().find(|mount| mount.path == complaint.mount_path)?;
        let volume = volumes.iter().find(|volume| volume.entry.is_some_and(|entry| entry.name == mount.volume))?;
        Some(Self { pod, crash, mount, volume, error: complaint.error, is_logged: crash.complaint.is_none() })
    }

    pub fn declared_read_only(&self) -> Option<ReadOnlyBy> {
        let declared = [
            (self.mount.is_read_only, ReadOnlyBy::Mount),
            (self.mount.source_is_read_only, ReadOnlyBy::PodVolume),
            (self.volume.pv.is_present_and(|pv| pv.is_read_only), ReadOnlyBy::PersistentVolume),
            (self.volume.modes().names().eq(["ReadOnlyMany"]), ReadOnlyBy::AccessMode),
        ];
        declared.into_iter().find(|(holds, _)| *holds).map(|(_, by)| by)
    }
}

/// A node that is down has left its Pods' statuses as they were.
pub fn is_looping(view: &View, pod: &Pod, crash: &Crash) -> bool {
    let goes_on = match crash.run {
        // A dump's newest time is often this very start, however long ago that was.
        Run::OnTrial(end) => (view.is_whole() || !pod.ready) && !view.has_passed(end),
        Run::Ended | Run::BackingOff => true,
    };
    goes_on && !driver::is_node_down(view, pod)
}
