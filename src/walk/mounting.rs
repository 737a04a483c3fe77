//! A Pod that has a node and waits for its volumes.

use super::{attach, claim, from_error};
use crate::{causes::*, wording::prelude::*};

pub fn examine(
    view: &View,
    pod: &Pod,
    startup: &Startup,
    any: &ResolvedVolume,
    volumes: &[ResolvedVolume],
) -> Vec<Finding> {
    let events = view.events(Kind::Pod, &pod.meta).filter(|event| !startup.restarting || event.last >= any.since);
    let (silence_counts, events) = (events.completeness.is_some() && !startup.restarting, events.present());
    let sorted = pod_errors::by_volume(&events, volumes);
    let all: Vec<ErrorMessage> = sorted.iter().flat_map(|it| it.errors.iter().cloned()).collect();
    let (mut findings, mut current) = (Vec::new(), Vec::new());
    for pod_errors::VolumeErrors { position, errors } in sorted {
        let volume = &position.map_or(any, |position| &volumes[position]).with_source_shown_in(&errors);
        let finding = of_volume(view, startup, volume, &errors).map(|finding| {
            let probably_over = finding.published.stage >= Stage::Mount
                && pod_errors::have_stopped(view, volume, finding.published.cause, &errors, &all);
            Finding { probably_over, ..finding }
        });
        if !finding.as_ref().is_some_and(|finding| finding.probably_over) {
            current.extend(errors);
        }
        findings.extend(finding);
    }
    let has_moved_on = current.is_empty() && events.iter().any(|event| event.signal == Signal::PastVolumes);
    if findings.iter().any(|finding| !finding.provisional && !finding.probably_over) {
        findings.retain(|finding| !finding.provisional);
    } else if findings.iter().all(|finding| finding.probably_over) && !has_moved_on {
        let finding = unexplained(view, any, volumes, current, silence_counts);
        findings.extend(finding.map(|it| Finding { rests_on_silence: it.published.cause == Cause::Unknown, ..it }));
    }
    findings
}

fn of_volume(view: &View, startup: &Startup, volume: &ResolvedVolume, errors: &[ErrorMessage]) -> Option<Finding> {
    let Some(entry) = volume.entry else {
        let errors = ErrorHistory::of_latest_stage(volume, errors).filter(ErrorHistory::is_telling)?;
        return Some(from_error::finding(view, volume, &errors));
    };
    entry.mounted.then_some(())?;
    let from_claim = if startup.restarting { None } else { claim::blocking(view, volume, "") };
    from_claim.or_else(|| attach::examine(view, volume, errors))
}

/// No volume has a telling error. What is left is the kubelet's summary, or silence.
fn unexplained(
    view: &View,
    any: &ResolvedVolume,
    volumes: &[ResolvedVolume],
    mut errors: Vec<ErrorMessage>,
    silence_counts: bool,
) -> Option<Finding> {
    let storage: Vec<_> =
        volumes.iter().filter(|it| it.entry.is_some_and(|e| e.mounted && e.source.is_storage())).collect();
    let (pod, volume) = (any.pod?, if let [only] = storage[..] { only } else { any });
    let attach_is_over = !storage.is_empty() && storage.iter().all(|volume| volume.is_attached(view));
    errors.retain(|error| error.stage != Stage::Attach || !attach_is_over);
    let unregistered = storage.iter().find_map(|volume| driver_not_on_node::check(view, volume));
    if let Some(errors) = ErrorHistory::read(volume, errors) {
        return unregistered.or_else(|| Some(from_error::finding(view, volume, &errors)));
    }
    let node_may_be_up = match view.node(&pod.node) {
        Seen::Present(node) => !node.traits.unready,
        Seen::Absent(_) => false,
        Seen::Unknown => true,
    };
    (!storage.is_empty() && silence_counts && node_may_be_up && view.has_lasted(any.since)).then_some(())?;
    unregistered.or_else(|| Some(unknown::silent_mount(view, volume, pod)))
}
