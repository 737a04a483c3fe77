//! Examines the subjects that a change has touched, and then wakes the workers.

use super::{
    shared::Controller,
    state::{HEARTBEAT, State},
};
use std::time::{Duration, Instant};

/// Gives the other tasks a turn at least this often while a large change is being judged.
const SLICE: Duration = Duration::from_millis(20);

pub async fn run(controller: &Controller) {
    loop {
        let pause = judge_a_slice(controller, &mut controller.state.borrow_mut());
        if pause.is_zero() {
            tokio::task::yield_now().await;
        } else {
            let _ = tokio::time::timeout(pause, controller.judge.notified()).await;
        }
    }
}

/// Returns how long it can rest unless something changes.
fn judge_a_slice(controller: &Controller, state: &mut State) -> Duration {
    let (now, started) = (controller.client.now(), Instant::now());
    if let Some(wait) = state.health.blind_for() {
        return wait;
    }
    let mut began = started;
    while began - started < SLICE && state.verdicts.step(now, &mut state.backlog) {
        controller.metrics.reconciled(began.elapsed());
        began = Instant::now();
    }
    let is_done = began - started < SLICE;
    state.settle(now);
    if !state.verdicts.is_behind() {
        for key in state.backlog.hand_out(&controller.remediate, &controller.review) {
            controller.publish(state, key);
        }
    }
    let rest = state.verdicts.next_alarm().map_or(Duration::MAX, |alarm| alarm.since(now));
    if is_done { rest.clamp(Duration::from_millis(1), HEARTBEAT) } else { Duration::ZERO }
}
