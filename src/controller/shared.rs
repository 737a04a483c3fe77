//! What the controller's tasks share.

use super::{leader::Leadership, metrics::Metrics, options::Options, pace::Pace, state::State};
use crate::{
    cluster::{ApiError, Client, Request},
    model::{Key, Name},
    turns::Lane,
};
use futures::channel::mpsc::UnboundedSender;
use kube::runtime::scheduler::ScheduleRequest;
use serde_json::Value;
use std::{cell::RefCell, rc::Rc, time::Duration};
use tokio::sync::Notify;

pub struct Controller {
    pub options: Options,
    pub client: Client,
    pub namespace: Name,
    /// The watched namespaces. One empty name stands for all.
    pub scope: Vec<Name>,
    pub state: RefCell<State>,
    pub leadership: Leadership,
    pub pace: Pace,
    pub metrics: Rc<Metrics>,
    pub delayed: UnboundedSender<ScheduleRequest<Key>>,
    pub judge: Notify,
    pub publisher: Notify,
    pub remediate: Notify,
    pub review: Notify,
}

impl Controller {
    /// Changes the state, and has the judge look at it.
    pub fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.borrow_mut());
        self.judge.notify_one();
    }

    /// Queues a diagnosis that may need a write.
    pub fn publish(&self, state: &mut State, key: Key) {
        if self.leadership.is_held() {
            let is_told = state.diagnoses.stored().get(&key).is_some_and(|stored| stored.cause.is_some());
            state.backlog.queue.push(key, if is_told { Lane::Again } else { Lane::New });
            self.publisher.notify_one();
        }
    }

    pub fn publish_in(&self, key: Key, delay: Duration) {
        let run_at = tokio::time::Instant::now() + delay.min(Duration::from_secs(3600));
        // The publisher outlives everyone who calls this.
        let _ = self.delayed.unbounded_send(ScheduleRequest { message: key, run_at });
    }

    /// The only way to write: as the leader, and giving up before anyone else can be.
    pub async fn write(&self, request: Request) -> Result<Value, ApiError> {
        let deadline = self.leadership.time_to_write().ok_or(ApiError::NotLeader)?;
        self.client.json(&request.within(deadline)).await
    }
}
