//! Looks out for the faults that make every watch stale at once and break none: a restore of etcd, and buffering.

use super::{Client, Resource, buffering, history::Trail};
use crate::kind::Kind;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};
use tokio::{sync::watch, time::sleep};

const HISTORY_EVERY: Duration = Duration::from_secs(10);
const BUFFERING_EVERY: Duration = Duration::from_secs(30);
const WHILE_BUFFERED_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Alarm {
    /// How many have been noticed. A watch that was listed under a smaller number is stale.
    pub restores: u64,
    pub is_buffered: bool,
}

#[derive(Default)]
pub struct Lookout {
    alarm: watch::Sender<Alarm>,
    /// Of the watch that showed the newest change, which is the first that a restore would lose.
    latest: RefCell<Option<Rc<RefCell<Trail>>>>,
    /// That change came in this round, so no check has taken it up yet.
    is_unchecked: Cell<bool>,
}

impl Lookout {
    pub async fn run(&self, client: &Client) {
        futures::join!(self.check_history(client), self.check_buffering(client));
    }

    pub(super) fn alarm(&self) -> Alarm {
        *self.alarm.borrow()
    }

    pub(super) async fn differs_from(&self, known: Alarm) {
        _ = self.alarm.subscribe().wait_for(|alarm| *alarm != known).await;
    }

    /// `restores` is the count from before the check began, so that one restore counts once however many find it.
    pub(super) fn report_restore(&self, restores: u64) {
        if restores == self.alarm().restores {
            self.latest.take();
            self.alarm.send_modify(|alarm| alarm.restores += 1);
        }
    }

    /// Until some watch shows a change, any version will do.
    pub(super) fn note_list(&self, trail: &Rc<RefCell<Trail>>) {
        if self.latest.borrow().is_none() {
            self.note_change(trail);
        }
    }

    pub(super) fn note_change(&self, trail: &Rc<RefCell<Trail>>) {
        // Large clusters keep these in an etcd of their own, which says nothing of the rest.
        let is_apart = [Kind::Event, Kind::Lease].map(Resource::from).contains(&trail.borrow().list.resource);
        // After a restore, a kind that lost nothing goes on showing changes, at lower versions than the lost ones.
        let is_older = |latest: &Rc<RefCell<Trail>>| trail.borrow().changed_before(&latest.borrow());
        let would_hide = self.is_unchecked.get() && self.latest.borrow().as_ref().is_some_and(is_older);
        if !is_apart && !would_hide {
            self.latest.replace(Some(trail.clone()));
            self.is_unchecked.set(true);
        }
    }

    /// The trail that the next check reads.
    fn choose(&self) -> Option<Rc<RefCell<Trail>>> {
        self.is_unchecked.set(false);
        self.latest.borrow().clone()
    }

    async fn check_history(&self, client: &Client) {
        loop {
            // The witness is chosen a round ahead: by its check, a later one could already be from after a restore.
            let (restores, chosen) = (self.alarm().restores, self.choose());
            let witness = chosen.as_ref().and_then(|trail| trail.borrow().witness.clone());
            sleep(HISTORY_EVERY).await;
            let Some(chosen) = chosen else { continue };
            // An etcd that is being restored does not answer for a while, and the witness must outlast that.
            while restores == self.alarm().restores {
                let trail = Trail { witness: witness.clone(), ..chosen.borrow().clone() };
                match trail.is_lost(client).await {
                    Ok(true) => self.report_restore(restores),
                    Err(error) if !error.is_denial() => sleep(HISTORY_EVERY.max(error.retry_after())).await,
                    _ => break,
                }
            }
        }
    }

    async fn check_buffering(&self, client: &Client) {
        loop {
            let mut outcome = buffering::is_held_back(client).await;
            // Once could be a stall of the server, or of this process.
            if matches!(outcome, Ok(true)) && !self.alarm().is_buffered {
                outcome = buffering::is_held_back(client).await;
            }
            if let Ok(is_buffered) = outcome {
                self.alarm.send_modify(|alarm| alarm.is_buffered = is_buffered);
            }
            let pause = if self.alarm().is_buffered { WHILE_BUFFERED_EVERY } else { BUFFERING_EVERY };
            sleep(outcome.map_or_else(|error| pause.max(error.retry_after()), |_| pause)).await;
        }
    }
}
