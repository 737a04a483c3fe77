//! When a subject with a verdict counts as stuck.

use super::{Stored, Tracked};
use crate::{cause::Cause, engine::Conclusion, time::Time};
use std::time::Duration;

/// A provisional finding that is gone again within this was no fault.
const TRANSIENT: Duration = Duration::from_secs(20);

pub struct Ripeness {
    /// `None` until it counts.
    pub stuck_since: Option<Time>,
    /// When its verdict may be published.
    pub due: Time,
}

impl Ripeness {
    pub fn of(tracked: &Tracked, conclusion: &Conclusion, stored: Option<&Stored>, wait: Duration, now: Time) -> Self {
        let since = conclusion.since.unwrap_or(tracked.first_seen).min(tracked.first_seen);
        let provisional = tracked.provisional_since;
        let due = match stored {
            None if conclusion.cause == Cause::RollingUpdateDeadlock => None,
            // A Pod that waited long for something else may only just have got to its volume.
            None => Some(since + wait).max(provisional.map(|began| began + wait.min(TRANSIENT))),
            // A volume on its way to recovery passes through provisional states, which must not replace the real cause.
            Some(stored) => provisional
                .filter(|_| stored.cause.is_some_and(|old| old != conclusion.cause))
                .map(|began| began + wait),
        };
        let due = due.unwrap_or(now);
        let remembered = stored.and_then(|stored| stored.stuck_since).filter(|remembered| *remembered <= now);
        let counts = stored.is_some() || due <= now;
        Self { stuck_since: tracked.stuck_since.or(counts.then(|| remembered.unwrap_or(since))), due }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        controller::{Options, state::State},
        kind::Kind,
        model::Name,
        testing::*,
    };
    use serde_json::json;

    /// When a controller that first sees the world at 1200 s would publish Pod `app`.
    fn first_write(world: &World) -> Option<Time> {
        let mut state = State::new(&Options::defaults(), &Name::default(), &[]);
        Kind::ALL.iter().for_each(|kind| state.verdicts.set_synced(*kind, &Name::default(), true));
        world.objects.iter().for_each(|object| state.apply(record(object), world.now));
        while state.verdicts.step(world.now, &mut state.backlog) {}
        let key = state.verdicts.tracked().keys().find(|key| key.name == "app")?;
        Some(state.ripeness(key, world.now)?.due)
    }

    #[test]
    fn a_pod_that_has_only_just_been_given_a_node_does_not_blame_the_provisioner() {
        let selected = json!({"metadata": {"annotations": {"volume.kubernetes.io/selected-node": "node-1"}}});
        let world = World::new()
            .with(class("fast", DRIVER, "WaitForFirstConsumer"))
            .with(merged(pending_claim("data"), selected))
            .with(unscheduled("app", "2 Insufficient cpu"));
        assert_eq!(first_write(&world), Some(at(1220)));
        let asked_long_ago = event_about("PersistentVolumeClaim", "data", "ExternalProvisioning", "");
        assert_eq!(first_write(&world.with(asked_long_ago)), Some(at(60)));
    }
}
