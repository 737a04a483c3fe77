//! Faults that the objects already show, and that will block a Pod once those that it waits for now are mended.

use super::holder;
use crate::{causes::*, wording::prelude::*};
use std::sync::Arc;

pub fn add(view: &View, startup: &Startup, volumes: &[ResolvedVolume], findings: &mut Vec<Finding>) {
    if findings.iter().all(|finding| finding.provisional || finding.probably_over) {
        return;
    }
    let more: Vec<_> = match startup.progress {
        Progress::Mounting => volumes.iter().flat_map(|volume| of_volume(view, volume, findings)).collect(),
        Progress::Unscheduled(_) => Vec::from_iter(no_place(view, volumes, &startup.placement, findings)),
        Progress::ContainerFailed(_) | Progress::OverAttachLimit | Progress::Crashing(_) => Vec::new(),
    };
    for finding in more {
        let is_alike = |other: &Finding| {
            other.published.cause == finding.published.cause && other.published.driver == finding.published.driver
        };
        if !findings.iter().any(is_alike) {
            findings.push(Finding { is_next_in_line: true, ..finding });
        }
    }
}

fn of_volume(view: &View, volume: &ResolvedVolume, findings: &[Finding]) -> Vec<Finding> {
    let Some(entry) = volume.entry.filter(|entry| entry.mounted) else { return Vec::new() };
    let is_held = |it: &Finding| {
        it.published.volume.as_deref() == Some(&entry.name) && holder::ROOTS_FIRST.contains(&it.published.cause)
    };
    let needs_attacher = volume.disk.is_some() && findings.iter().any(is_held) && view.has_lasted(volume.since);
    let attacher = needs_attacher.then(|| of_attacher(view, volume)).flatten();
    attacher.into_iter().chain(driver_not_on_node::check(view, volume)).collect()
}

fn of_attacher(view: &View, volume: &ResolvedVolume) -> Option<Finding> {
    let health = driver::controller(view, &volume.driver, Role::Attacher);
    let forbidden = || (health.may_report(view) == Some(false)).then(|| driver_forbidden::of_attacher(volume, &health));
    let finding = attacher_not_responding::if_failing(volume, &health).or_else(forbidden)?;
    Some(finding.broken_link(Part::Attachment, "(next)", "needs the attacher"))
}

/// While a claim is missing or held, the scheduler does not get as far as the other volumes' zones.
fn no_place(
    view: &View,
    volumes: &[ResolvedVolume],
    demands: &Arc<Placement>,
    findings: &[Finding],
) -> Option<Finding> {
    let is_told =
        |it: &Finding| matches!(it.published.cause, Cause::TopologyConflict | Cause::VolumeHeldByUnreachableNode);
    let bound: Vec<_> = volumes.iter().filter(|volume| volume.pv.present().is_some()).cloned().collect();
    let is_cornered = !findings.iter().any(is_told) && nodes::is_cornered(view, &bound, demands, |_| true);
    let conflict = is_cornered.then(|| topology_conflict::check(view, &bound, demands, ""))??;
    Some(if view.is_whole() { conflict } else { conflict.at_most(Confidence::Likely) })
}
