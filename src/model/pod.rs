//! What we keep of a Pod: nothing, unless it is not running well, holds a volume, or belongs to a CSI driver.

use super::{
    Crash, DriverPod, Key, Labels, Meta, Name, Owner, Placement, Source, driver_pod::is_of_a_driver, opts_out,
    pool::Pool,
};
use crate::{runtime_error::is_about_mount, time::Time, wire};
use std::sync::Arc;

/// They repeat a StatefulSet Pod's name, and would keep it from sharing its labels with its siblings.
const OWN_LABELS: [&str; 2] = ["statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"];

static PLACEMENTS: Pool<Arc<Placement>> = Pool::new();
static DRIVER_PODS: Pool<Arc<DriverPod>> = Pool::new();

#[derive(Debug, PartialEq)]
pub struct Pod {
    pub meta: Meta,
    pub owner: Option<Owner>,
    pub labels: Labels,
    pub node: Name,
    pub pending: bool,
    /// Succeeded or Failed.
    pub finished: bool,
    pub failed: bool,
    pub ready: bool,
    /// When `ready` last changed, by its kubelet's clock.
    pub ready_changed: Time,
    /// Of all its containers. It wraps, so only a change means anything.
    pub restarts: u16,
    pub opted_out: bool,
    pub has_running_container: bool,
    /// For a Pod that runs well, only those that it can hold.
    pub volumes: Box<[PodVolume]>,
    pub startup: Option<Box<Startup>>,
    pub driver: Option<Arc<DriverPod>>,
}

#[derive(Debug, PartialEq)]
pub struct PodVolume {
    pub name: Name,
    pub source: Source,
    /// The kubelet does not wait for a volume that no container mounts.
    pub mounted: bool,
    pub has_sub_path: bool,
}

/// The state of a Pod that has yet to start, or to start again.
#[derive(Debug, PartialEq)]
pub struct Startup {
    pub progress: Progress,
    /// When it began to wait where it waits now.
    pub since: Time,
    /// It ran before, so its older events say nothing of the present.
    pub restarting: bool,
    pub placement: Arc<Placement>,
}

#[derive(Debug, PartialEq)]
pub enum Progress {
    /// With the scheduler's verdict, which is empty while it has none.
    Unscheduled(Box<str>),
    /// Nothing shows that its volumes are mounted.
    Mounting,
    /// The runtime could not give a container its mounts.
    ContainerFailed(Box<str>),
    /// The kubelet failed it because its node can attach no more.
    OverAttachLimit,
    /// Its volumes are mounted, and these containers keep failing. It may have recovered since: see `Run`.
    Crashing(Box<[Crash]>),
}

impl Pod {
    pub fn new(key: &Key, pod: &wire::Pod) -> Option<Self> {
        let wire::Pod { metadata, spec, status } = pod;
        let deleting = !metadata.deletion_timestamp.is_empty();
        let startup = if deleting { None } else { Startup::new(pod).map(Box::new) };
        let is_unsettled = startup.is_some() || deleting;
        let driver = DriverPod::new(pod).map(|driver| DRIVER_PODS.share(driver));
        // Counted first: a slice that is shrunk to fit leaves a hole in the heap beside each Pod.
        let kept: Vec<_> = spec.volumes.iter().filter(|volume| is_unsettled || Source::can_be_held(volume)).collect();
        let volumes: Box<[_]> = kept.iter().map(|volume| PodVolume::new(pod, volume)).collect();
        let ready = wire::condition(&status.conditions, "Ready");
        (is_unsettled || driver.is_some() || !volumes.is_empty()).then(|| Self {
            meta: Meta::new(key, metadata),
            owner: Owner::of(metadata),
            labels: Labels::without(&OWN_LABELS, &metadata.labels),
            node: spec.node_name.name(),
            pending: status.phase == "Pending",
            finished: status.phase == "Succeeded" || status.phase == "Failed",
            failed: status.phase == "Failed",
            ready: ready.is_some_and(|ready| ready.status == "True"),
            ready_changed: ready.and_then(|ready| ready.last_transition_time.time()).unwrap_or_default(),
            restarts: status.all_containers().fold(0, |sum, it| sum.wrapping_add(it.restart_count as u16)),
            opted_out: opts_out(&metadata.annotations.remediation),
            has_running_container: status.all_containers().any(|container| container.state.running.is_some()),
            volumes,
            startup,
            driver,
        })
    }

    /// One of which a log shows no more than this.
    pub fn only_named(meta: Meta, node: Name, volumes: Box<[PodVolume]>) -> Self {
        let (owner, labels, ready_changed, restarts, startup, driver) = Default::default();
        let (pending, finished, failed, ready, opted_out, has_running_container) = Default::default();
        Self {
            meta,
            owner,
            labels,
            node,
            pending,
            finished,
            failed,
            ready,
            ready_changed,
            restarts,
            opted_out,
            has_running_container,
            volumes,
            startup,
            driver,
        }
    }

    pub fn crashes(&self) -> &[Crash] {
        match self.startup.as_deref() {
            Some(Startup { progress: Progress::Crashing(crashes), .. }) => crashes,
            _ => &[],
        }
    }

    /// As the attach/detach controller sees it: even a Pending Pod holds its volumes, until it has stopped for good.
    pub fn holds_volumes(&self) -> bool {
        !self.node.is_empty() && !self.finished && (!self.meta.is_deleting() || self.has_running_container)
    }
}

impl PodVolume {
    pub(super) fn new(pod: &wire::Pod, volume: &wire::Volume) -> Self {
        let all = || pod.spec.all_containers().flat_map(|c| c.volume_mounts.iter().chain(&c.volume_devices));
        let mounts = || all().filter(|mount| mount.name == volume.name);
        Self {
            name: volume.name.name(),
            source: Source::of_pod_volume(&pod.metadata.name, volume),
            // A fragment of a Pod may not show its containers.
            mounted: pod.spec.containers.is_empty() || mounts().next().is_some(),
            has_sub_path: mounts().any(|mount| !mount.sub_path.or(&mount.sub_path_expr).is_empty()),
        }
    }
}

impl Startup {
    fn new(pod: &wire::Pod) -> Option<Self> {
        let conditions = &pod.status.conditions;
        let restarting = pod.status.phase == "Running";
        let progress = match progress(pod) {
            None => Progress::Crashing(crashes(pod)?),
            // Without the condition on its sandbox, a container that has just ended looks like one yet to start.
            Some(Progress::Mounting) if wire::condition(conditions, "PodReadyToStartContainers").is_none() => {
                let complains = |crashes: &[Crash]| crashes.iter().any(|crash| crash.complaint.is_some());
                crashes(pod).filter(|it| complains(it)).map_or(Progress::Mounting, Progress::Crashing)
            }
            Some(progress) => progress,
        };
        let unscheduled = matches!(progress, Progress::Unscheduled(_));
        let changed = |kind| wire::condition(conditions, kind).and_then(|found| found.last_transition_time.time());
        let began = match (unscheduled, restarting) {
            (true, _) => None,
            (false, true) => changed("Ready"),
            (false, false) => changed("PodScheduled"),
        };
        let since = began.max(pod.metadata.creation_timestamp.time()).unwrap_or_default();
        let placement = if unscheduled { Placement::new(&pod.spec) } else { Placement::default() };
        Some(Self { progress, since, restarting, placement: PLACEMENTS.share(placement) })
    }
}

/// A driver's own crashes are told of with the volumes that they block.
fn crashes(pod: &wire::Pod) -> Option<Box<[Crash]>> {
    matches!(&*pod.status.phase, "Running" | "Pending").then_some(())?;
    Some(Crash::all(pod)).filter(|crashes| !crashes.is_empty() && !is_of_a_driver(pod))
}

fn progress(pod: &wire::Pod) -> Option<Progress> {
    let wire::Pod { metadata, spec, status } = pod;
    let is = |kind, value| wire::condition(&status.conditions, kind).is_some_and(|found| found.status == value);
    match &*status.phase {
        // A controller replaces such a Pod, and its remains are not stuck.
        "Failed" if status.reason == "VolumeAttachmentLimitExceeded" && metadata.controller().is_none() => {
            return Some(Progress::OverAttachLimit);
        }
        "Running" if !is("Ready", "True") => {}
        "Pending" => {}
        _ => return None,
    }
    if let Some(message) = status.all_containers().find_map(mount_failure) {
        return Some(Progress::ContainerFailed(message));
    }
    let scheduled = wire::condition(&status.conditions, "PodScheduled").filter(|found| found.status == "False");
    // Pasted text may leave out the node, so a missing name alone does not show that the Pod has none.
    let shows_no_node = spec.node_name.is_empty() && !metadata.uid.is_empty();
    match scheduled {
        Some(gated) if gated.reason == "SchedulingGated" => return None,
        Some(refused) if spec.node_name.is_empty() => return Some(Progress::Unscheduled(refused.message.cleaned())),
        None if shows_no_node => return Some(Progress::Unscheduled("".into())),
        _ => {}
    }
    let sandbox = |value| is("PodReadyToStartContainers", value) || is("PodHasNetwork", value);
    let running = status.all_containers().any(|container| container.state.running.is_some());
    let waits_for_more =
        status.all_containers().filter_map(|container| container.state.waiting.as_ref()).any(|waiting| {
            !matches!(&*waiting.reason, "" | "ContainerCreating" | "PodInitializing" | "ContainerStatusUnknown")
        });
    let lost_sandbox = sandbox("False") && status.phase == "Running";
    let shows_nothing = status.phase == "Running" && status.all_containers().next().is_none();
    let mounted = sandbox("True") || running || shows_nothing || (waits_for_more && !lost_sandbox);
    (!mounted).then_some(Progress::Mounting)
}

/// The runtime's error for a container, where it is about a mount.
fn mount_failure(container: &wire::ContainerStatus) -> Option<Box<str>> {
    let state = &container.state;
    let backing_off = state.waiting.as_ref().is_some_and(|waiting| waiting.reason == "CrashLoopBackOff");
    let detail = if backing_off { &container.last_state.terminated } else { &state.waiting };
    detail.as_ref().or(state.terminated.as_ref())?.runtime_error().filter(|message| is_about_mount(message))
}
