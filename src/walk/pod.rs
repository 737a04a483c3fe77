//! Walks a stuck Pod's volumes, from the stage that the Pod has reached.

use super::{Verdict, crash_loop, from_error, from_log, mounting, next_in_line, scheduling, terminating};
use crate::{causes::*, wording::prelude::*};

pub fn examine(view: &View, pod: &Pod) -> Option<Verdict> {
    let since = match (&pod.meta.deletion, &pod.startup) {
        (Some(deletion), _) => deletion.due,
        (None, Some(startup)) => view.plausible(startup.since, pod.meta.created),
        (None, None) => return None,
    };
    let any = ResolvedVolume::of_pod(pod, since);
    let volumes: Vec<_> = pod.volumes.iter().map(|entry| any.entry(view, entry)).collect();
    let mut findings = match pod.startup.as_deref() {
        None => terminating::examine(view, pod, &volumes),
        Some(startup) => match &startup.progress {
            Progress::Unscheduled(refusal) => scheduling::examine(view, &any, &volumes, refusal),
            Progress::Mounting => mounting::examine(view, pod, startup, &any, &volumes),
            Progress::ContainerFailed(message) => Vec::from_iter(container_failed(view, &any, &volumes, message)),
            Progress::Crashing(crashes) => crash_loop::examine(view, pod, &volumes, crashes),
            Progress::OverAttachLimit => {
                vec![attach_limit_reached::of_kubelet(volumes.iter().find(|it| it.disk.is_some()).unwrap_or(&any), pod)]
            }
        },
    };
    from_log::sharpen_pod(view, &any, &volumes, &mut findings);
    rolling_update_deadlock::advise(view, pod, &volumes, &mut findings);
    if let Some(startup) = &pod.startup {
        next_in_line::add(view, startup, &volumes, &mut findings);
    }
    data::keep_all_first(view, &volumes, &mut findings);
    let verdict = Verdict::new(Kind::Pod, &pod.meta, Some(since), findings)?;
    let (workload, owner) = (workload::reference(view, pod), workload::lasting_owner(view, pod));
    Some(Verdict { node: pod.node.clone(), workload, owner, ..verdict })
}

fn container_failed(view: &View, any: &ResolvedVolume, volumes: &[ResolvedVolume], message: &str) -> Option<Finding> {
    let error = ErrorMessage::new(Kind::Pod, any.pod?.meta.name(), Stage::Container, message, any.since);
    let is_suspect = |volume: &&ResolvedVolume| match volume.source() {
        _ if message.to_lowercase().contains("subpath") => volume.entry.is_some_and(|entry| entry.has_sub_path),
        Source::HostPath(path) => message.contains(&format!("\"{path}\"")),
        _ => false,
    };
    let suspects: Vec<_> = volumes.iter().filter(is_suspect).collect();
    let volume = match (pod_errors::position_of(&error, volumes), &suspects[..]) {
        (Some(position), _) => &volumes[position],
        (None, [only]) => only,
        (None, _) => any,
    };
    Some(from_error::finding(view, volume, &ErrorHistory::read(volume, [error])?))
}
