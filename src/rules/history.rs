//! Sorts a Pod's Events by volume, and tells those that still hold from those that it has left behind.

use super::{Site, View, story::Report};
use crate::{
    cause::{Cause, Stage},
    messages,
    model::{Event, Signal},
};
use std::{collections::BTreeMap, time::Duration};

/// One volume's reports. `site` is `None` for a volume that only the messages name.
pub struct Thread<'m> {
    pub site: Option<usize>,
    pub reports: Vec<Report<'m>>,
}

/// A thread for each of the Pod's volumes, then those that could not be tied to one.
pub fn threads<'m>(events: &[&'m Event], sites: &[Site]) -> Vec<Thread<'m>> {
    let is_left_behind = |report: &Report| {
        events.iter().filter(|event| event.last >= report.last).any(|event| match event.signal {
            // Pulling an image precedes a subPath failure, but follows every other.
            Signal::PastVolumes => report.stage != Stage::Container,
            Signal::Attached => {
                report.stage == Stage::Attach
                    && messages::volume_named(&event.message) == messages::volume_named(report.message)
            }
            _ => false,
        })
    };
    let mut threads: Vec<_> = (0..sites.len()).map(|site| Thread { site: Some(site), reports: Vec::new() }).collect();
    let mut loose: BTreeMap<Option<&str>, Vec<Report>> = BTreeMap::new();
    for report in events.iter().copied().filter_map(Report::of_event).filter(|report| !is_left_behind(report)) {
        match owner_of(&report, sites) {
            Some(position) => threads[position].reports.push(report),
            None => loose.entry(messages::volume_named(report.message)).or_default().push(report),
        }
    }
    threads.extend(loose.into_values().map(|reports| Thread { site: None, reports }));
    threads
}

/// The volume that a message is about.
pub fn owner_of(report: &Report, sites: &[Site]) -> Option<usize> {
    let message = report.message;
    let only = |test: &dyn Fn(&Site) -> bool| {
        let mut matching = sites.iter().enumerate().filter(|(_, site)| test(site)).map(|(position, _)| position);
        matching.next().filter(|_| matching.next().is_none())
    };
    let has_handle = |site: &Site, text: &str| {
        site.disk.as_ref().is_some_and(|d| !d.handle.is_empty() && text.ends_with(&*d.handle))
    };
    let is_entry = |site: &Site, name: &str| site.entry.is_some_and(|entry| entry.name == name);
    if let Some(name) = messages::volume_named(message) {
        return only(&|site| site.volume_name == name)
            .or_else(|| only(&|site| is_entry(site, name)))
            .or_else(|| only(&|site| has_handle(site, name)))
            .or_else(|| only(&|site| !site.claim_key.name.is_empty() && site.volume_name.is_empty()));
    }
    let unmounted = messages::unmounted_volumes(message);
    let in_path =
        |site: &Site, name: &str| !name.is_empty() && site.entry.is_some() && message.contains(&format!("/{name}/"));
    only(&|site| !site.claim_key.name.is_empty() && message.contains(&format!("PVC {}:", site.claim_key)))
        .or_else(|| only(&|site| unmounted.iter().any(|name| is_entry(site, name))))
        .or_else(|| only(&|site| unmounted.iter().any(|name| is_entry(site, name)) && site.source().is_storage()))
        .or_else(|| {
            only(&|site| in_path(site, &site.volume_name) || site.entry.is_some_and(|e| in_path(site, &e.name)))
        })
        .or_else(|| only(&|_| true))
}

/// A successful mount leaves no Event, so a volume whose errors have stopped has probably recovered.
pub fn has_faded(view: &View, site: &Site, cause: Cause, own: &[Report], all: &[Report]) -> bool {
    let (Some(first), Some(last)) = (own.iter().map(|r| r.first).min(), own.iter().map(|r| r.last).max()) else {
        return false;
    };
    // Retries come every two minutes, but throttled Events only every five.
    let is_brief = last.since(first) < Duration::from_secs(30);
    let overdue = last + Duration::from_secs(if is_brief { 150 } else { 660 });
    let omits_it = |summary: &Report| {
        let unmounted = messages::unmounted_volumes(summary.message);
        summary.last > last
            && !unmounted.is_empty()
            && site.entry.is_some_and(|entry| !unmounted.contains(&&*entry.name))
    };
    // A kubelet often fails a look-up once while a Pod starts, and succeeds a second later.
    let is_blip =
        is_brief && cause == Cause::KubeletLookupFailed && (all.len() > own.len() || view.has_passed(overdue));
    is_blip || all.iter().any(|report| report.last > overdue || omits_it(report))
}
