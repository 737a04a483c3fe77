//! The latest past moment that an object mentions. That of a whole dump stands for when it was taken.

use super::{Attachment, Claim, Condition, Event, Lease, Node, PersistentVolume, Pod, Snapshot};
use crate::time::Time;

macro_rules! newest {
    ($($wire:ident |$this:ident| $time:expr;)+) => {$(
        impl $wire<'_> {
            pub fn newest(&self) -> Option<Time> {
                let $this = self;
                $time
            }
        }
    )+};
}

newest! {
    Pod |pod| of_conditions(&pod.status.conditions);
    Claim |claim| of_conditions(&claim.status.conditions);
    Node |node| of_conditions(&node.status.conditions);
    PersistentVolume |volume| volume.status.last_phase_transition_time.time();
    Event |event| event.last_seen();
    Lease |lease| lease.spec.renew_time.time();
    Snapshot |snapshot| {
        snapshot.status.creation_time.time().max(snapshot.status.error.as_ref().and_then(|error| error.time.time()))
    };
    Attachment |attachment| {
        let errors = attachment.status.attach_error.iter().chain(&attachment.status.detach_error);
        errors.filter_map(|error| error.time.time()).max().max(attachment.metadata.deletion_timestamp.time())
    };
}

fn of_conditions(conditions: &[Condition]) -> Option<Time> {
    conditions.iter().filter_map(|found| found.last_heartbeat_time.or(&found.last_transition_time).time()).max()
}
