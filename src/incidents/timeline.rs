//! An incident's timeline, which stays short however long the incident lasts.

use crate::{
    api::{IncidentStatus, TimelineEntry},
    text,
    time::Time,
};

const MOST_ENTRIES: usize = 40;
/// How it began is kept, and how it ended.
const FIRST_ENTRIES: usize = 10;
const LONGEST_ENTRY: usize = 500;

pub fn add(status: &mut IncidentStatus, time: Time, message: &str) {
    let entry = TimelineEntry { time: time.whole(), message: text::shorten(message, LONGEST_ENTRY).into() };
    let place = status.timeline.partition_point(|earlier| earlier.time <= entry.time);
    status.timeline.insert(place, entry);
    while status.timeline.len() > MOST_ENTRIES {
        status.timeline.remove(FIRST_ENTRIES);
        status.omitted_entries = Some(status.omitted_entries.unwrap_or(0).saturating_add(1));
    }
}
