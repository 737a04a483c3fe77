//! Tells of an incident's opening and end: in the log, the metrics, and an Event on each of its workloads.

use super::{feeds::Watched, notify, shared::Controller, state::State};
use crate::{
    api::ObjectRef,
    cluster::{Request, Resource},
    incidents::{News, Notice, Record},
    kind::Kind,
    model::Name,
};
use std::{cell::RefCell, collections::VecDeque, time::Duration};
use tokio::sync::Notify;

/// Past this many unsent Events the oldest are dropped.
const MOST_UNSENT: usize = 2500;
const STANDING_BY: Duration = Duration::from_millis(100);

struct Unsent {
    about: ObjectRef,
    is_over: bool,
    note: String,
}

pub struct Announcer<'c> {
    controller: &'c Controller,
    unsent: RefCell<VecDeque<Unsent>>,
    has_unsent: Notify,
}

impl<'c> Announcer<'c> {
    pub fn new(controller: &'c Controller) -> Self {
        Self { controller, unsent: RefCell::default(), has_unsent: Notify::new() }
    }

    pub fn tell(&self, state: &mut State) {
        for Notice { name, news } in std::mem::take(&mut state.journal.notices) {
            match (news, state.journal.records().get(&name)) {
                (News::MergedInto(other), _) => tracing::info!(incident = %name, into = %other, "incident merged"),
                (_, None) => {}
                (News::Opened, Some(record)) => log(&name, record, "incident opened"),
                (News::Reopened, Some(record)) => {
                    log(&name, record, "incident reopened");
                    let stuck = state.journal.sightings(record).map(|it| it.workload.reference()).next();
                    stuck.into_iter().for_each(|workload| self.queue(&name, record, workload));
                }
                (News::Blocks(workload, diagnosis), Some(record)) => {
                    // Without stored incidents, each new leader opens them all again.
                    if state.health.is_up(Watched::Incidents) || !state.diagnoses.is_inherited(&diagnosis) {
                        self.queue(&name, record, workload);
                    }
                }
                (News::Resolved, Some(record)) => {
                    log(&name, record, "incident resolved");
                    self.controller.metrics.resolved(&record.status);
                    record.status.affected.workloads.iter().for_each(|it| self.queue(&name, record, it.clone()));
                }
            }
        }
    }

    /// A tenant reads it, so it has nothing of other subjects.
    fn queue(&self, name: &Name, Record { incident, status, .. }: &Record, about: ObjectRef) {
        let note = match status.lasted.as_ref().zip(status.resolution) {
            Some((lasted, resolution)) => format!("{resolution} after {lasted}: {incident}. Incident {name}."),
            None => format!("Stuck on a volume since {}: {incident}. Incident {name}.", status.started_at),
        };
        let mut unsent = self.unsent.borrow_mut();
        if unsent.len() >= MOST_UNSENT {
            unsent.pop_front();
        }
        unsent.push_back(Unsent { about, is_over: status.resolution.is_some(), note });
        self.has_unsent.notify_one();
    }

    pub async fn send(&self) {
        let controller = self.controller;
        loop {
            let next = self.unsent.borrow_mut().pop_front().filter(|_| controller.leadership.is_held());
            let Some(Unsent { mut about, is_over, note }) = next else {
                self.unsent.borrow_mut().clear();
                self.has_unsent.notified().await;
                continue;
            };
            self.wait_for_turn().await;
            let exists = self.identify(&mut about).await;
            let (severity, reason) =
                if is_over { (notify::NORMAL, "VolumeResolved") } else { (notify::WARNING, "VolumeStuck") };
            let event = notify::event(&about, severity, reason, "Record", &note, controller.client.now());
            match exists {
                true => notify::send(controller, event).await,
                // Its namespace may have gone with it.
                false => drop(controller.write(event).await),
            }
        }
    }

    /// Like every Event of ours, it lets the diagnoses go first.
    async fn wait_for_turn(&self) {
        let is_pressed = || self.controller.state.borrow().backlog.queue.is_pressed();
        loop {
            while is_pressed() {
                tokio::time::sleep(STANDING_BY).await;
            }
            self.controller.pace.wait_for_slot().await;
            if !is_pressed() {
                return;
            }
        }
    }

    /// `kubectl describe` shows only Events that have the object's UID. Returns false if it is seen to have gone.
    async fn identify(&self, about: &mut ObjectRef) -> bool {
        let resource = match &*about.kind {
            "Job" => Some(Resource::JOBS),
            "CronJob" => Some(Resource::CRON_JOBS),
            kind => Kind::diagnosed(kind).map(Resource::from),
        };
        let Some(resource) = resource else { return true };
        let object = self.controller.client.json(&Request::get(resource, &about.key())).await;
        about.api_version = Some(resource.api_version.into());
        about.uid = object.as_ref().ok().and_then(|it| it["metadata"]["uid"].as_str()).map(Into::into);
        !object.is_err_and(|error| error.is_not_found())
    }
}

fn log(name: &Name, Record { incident, status, .. }: &Record, message: &str) {
    tracing::info!(
        incident = %name,
        cause = %incident.cause,
        root = %incident.root.path(),
        subjects = status.affected.subjects,
        started_at = %status.started_at,
        resolution = status.resolution.map(|it| it.code()),
        duration_seconds = status.duration().map(|it| it.as_secs()),
        summary = status.summary,
        "{message}"
    );
}
