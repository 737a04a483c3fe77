//! Sorts a Pod's Events by volume, and tells those that still hold from those that it has left behind.

use super::{ErrorMessage, ResolvedVolume, View};
use crate::{
    cause::{Cause, Stage},
    messages,
    model::{Event, Signal},
    only::only,
};
use std::{collections::BTreeMap, time::Duration};

/// One volume's errors. Its `position` among the Pod's volumes is `None` for a volume that only the messages name.
pub struct VolumeErrors<'m> {
    pub position: Option<usize>,
    pub errors: Vec<ErrorMessage<'m>>,
}

/// The errors of each of the Pod's volumes, then those that could not be tied to one.
pub fn by_volume<'m>(events: &[&'m Event], volumes: &[ResolvedVolume]) -> Vec<VolumeErrors<'m>> {
    let is_left_behind = |error: &ErrorMessage| {
        events.iter().filter(|event| event.last >= error.last).any(|event| match event.signal {
            // Pulling an image precedes a subPath failure, but follows every other.
            Signal::PastVolumes => error.stage != Stage::Container,
            Signal::Attached => {
                error.stage == Stage::Attach
                    && messages::volume_named(&event.message) == messages::volume_named(error.message)
            }
            _ => false,
        })
    };
    let mut sorted: Vec<_> =
        (0..volumes.len()).map(|at| VolumeErrors { position: Some(at), errors: Vec::new() }).collect();
    let mut loose: BTreeMap<Option<&str>, Vec<ErrorMessage>> = BTreeMap::new();
    for error in events.iter().copied().filter_map(ErrorMessage::of_event).filter(|error| !is_left_behind(error)) {
        match position_of(&error, volumes) {
            Some(position) => sorted[position].errors.push(error),
            None => loose.entry(messages::volume_named(error.message)).or_default().push(error),
        }
    }
    sorted.extend(loose.into_values().map(|errors| VolumeErrors { position: None, errors }));
    sorted
}

/// The volume that a message is about.
pub fn position_of(error: &ErrorMessage, volumes: &[ResolvedVolume]) -> Option<usize> {
    let message = error.message;
    let only = |test: &dyn Fn(&ResolvedVolume) -> bool| only((0..volumes.len()).filter(|at| test(&volumes[*at])));
    let has_handle = |volume: &ResolvedVolume, text: &str| {
        volume.disk.as_ref().is_some_and(|d| !d.handle.is_empty() && text.ends_with(&*d.handle))
    };
    let is_entry = |volume: &ResolvedVolume, name: &str| volume.entry.is_some_and(|entry| entry.name == name);
    if let Some(name) = messages::volume_named(message) {
        return only(&|volume| volume.pv_name == name)
            .or_else(|| only(&|volume| is_entry(volume, name)))
            .or_else(|| only(&|volume| has_handle(volume, name)))
            .or_else(|| only(&|volume| !volume.claim_key.name.is_empty() && volume.pv_name.is_empty()));
    }
    let unmounted = messages::unmounted_volumes(message);
    let in_path = |volume: &ResolvedVolume, name: &str| {
        !name.is_empty() && volume.entry.is_some() && message.contains(&format!("/{name}/"))
    };
    only(&|volume| !volume.claim_key.name.is_empty() && message.contains(&format!("PVC {}:", volume.claim_key)))
        .or_else(|| only(&|volume| unmounted.iter().any(|name| is_entry(volume, name))))
        .or_else(|| only(&|volume| unmounted.iter().any(|name| is_entry(volume, name)) && volume.source().is_storage()))
        .or_else(|| {
            only(&|volume| in_path(volume, &volume.pv_name) || volume.entry.is_some_and(|e| in_path(volume, &e.name)))
        })
        .or_else(|| only(&|_| true))
}

/// A successful mount leaves no Event, so a volume whose errors have stopped has probably recovered.
pub fn have_stopped(
    view: &View,
    volume: &ResolvedVolume,
    cause: Cause,
    own: &[ErrorMessage],
    all: &[ErrorMessage],
) -> bool {
    let (Some(first), Some(last)) = (own.iter().map(|r| r.first).min(), own.iter().map(|r| r.last).max()) else {
        return false;
    };
    // Retries come every two minutes, but throttled Events only every five.
    let is_brief = last.since(first) < Duration::from_secs(30);
    let overdue = last + Duration::from_secs(if is_brief { 150 } else { 660 });
    let omits_it = |summary: &ErrorMessage| {
        let unmounted = messages::unmounted_volumes(summary.message);
        summary.last > last
            && !unmounted.is_empty()
            && volume.entry.is_some_and(|entry| !unmounted.contains(&&*entry.name))
    };
    // A kubelet often fails a look-up once while a Pod starts, and succeeds a second later.
    let is_blip =
        is_brief && cause == Cause::KubeletLookupFailed && (all.len() > own.len() || view.has_passed(overdue));
    is_blip || all.iter().any(|error| error.last > overdue || omits_it(error))
}
