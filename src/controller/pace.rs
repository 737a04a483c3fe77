//! The cap on writes, which diagnoses, incidents and their Events share.

use crate::cluster::ApiError;
use std::{
    cell::Cell,
    num::NonZeroU32,
    time::{Duration, Instant},
};

/// This much of the cap may be spent at once, which lets a lone diagnosis through without a pause.
const BURST: Duration = Duration::from_millis(100);

pub struct Pace {
    interval: Duration,
    next_slot: Cell<Instant>,
}

impl Pace {
    pub fn new(per_second: NonZeroU32) -> Self {
        Self { interval: Duration::from_secs(1) / per_second.get(), next_slot: Cell::new(Instant::now()) }
    }

    /// Returns whether it had to wait.
    pub async fn wait_for_slot(&self) -> bool {
        let now = Instant::now();
        let slot = self.next_slot.get().max(now.checked_sub(BURST).unwrap_or(now));
        self.next_slot.set(slot + self.interval);
        if slot > now {
            tokio::time::sleep_until(slot.into()).await;
        }
        slot > now
    }

    /// A server that sheds load means all of our writes.
    pub fn heed(&self, error: &ApiError) {
        if error.code() == Some(429) {
            self.next_slot.set(self.next_slot.get().max(Instant::now() + error.retry_after()));
        }
    }
}
