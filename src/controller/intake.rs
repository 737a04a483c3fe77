//! Takes what one watch delivers into the state.

use super::{
    feeds::{Feed, Watched},
    next_write::SOON,
    preflight,
    shared::Controller,
    state::{Origin, State, Status},
};
use crate::{
    cluster::{self, ApiError, Lookout, Store},
    model::{DecodeError, Decoder, Key, ListMeta, Name, Record, for_each_item},
};
use serde_json::{Value, value::RawValue};
use std::{collections::HashSet, time::Instant};
use tokio::sync::Semaphore;

pub async fn run(controller: &Controller, feed: &Feed, lookout: &Lookout, lists: &Semaphore) {
    // An optional kind may never be served.
    let earlier = || feed.watched.comes_after().iter().map(|kind| Watched::Of(*kind)).filter(|it| it.is_required());
    while !earlier().all(|it| controller.state.borrow().health.is_up(it)) {
        tokio::time::sleep(SOON).await;
    }
    let store = Intake { controller, feed, listed: HashSet::new(), last_error: String::new() };
    cluster::watch(controller.client.clone(), feed.list(), lookout, lists, store).await;
}

struct Intake<'c> {
    controller: &'c Controller,
    feed: &'c Feed,
    /// What the list in progress has named. The cache is updated in place, so a relist does not double it.
    listed: HashSet<Key>,
    last_error: String,
}

impl Intake<'_> {
    /// Takes a diagnosis, an incident or a policy, and returns its key.
    fn own_resource(&self, state: &mut State, json: &str, origin: Origin) -> Option<Key> {
        let object: Value = serde_json::from_str(json).ok()?;
        let name = Name::new(object["metadata"]["name"].as_str()?);
        let key = Key::new(&Name::new(object["metadata"]["namespace"].as_str().unwrap_or("")), &name);
        match self.feed.watched {
            Watched::Diagnoses => state.diagnoses.see(&key, &object, origin, &mut state.backlog),
            Watched::Incidents => state.archive.see(&key.name, &object, origin),
            _ => state.see_policy(&key.name, &object, origin),
        }
        Some(key)
    }

    fn set_status(&self, status: Status) {
        self.controller.change(|state| {
            if let Watched::Of(kind) = self.feed.watched {
                state.verdicts.set_synced(kind, &self.feed.namespace, status == Status::Up);
            }
            if state.health.set(self.feed, status, Instant::now()) {
                state.start_over();
            }
        });
    }
}

/// An object that cannot be decoded still exists, so whatever we knew of it stands.
fn skip(state: &mut State, error: &DecodeError) {
    if state.health.note_undecodable(error.kind, &error.key) {
        tracing::warn!("{error}. Diagnoses that depend on it stay as they are");
    }
}

impl Store for Intake<'_> {
    fn begin_list(&mut self) {
        self.listed.clear();
        self.controller.state.borrow_mut().health.begin_list(self.feed);
    }

    fn page(&mut self, json: &str) -> serde_json::Result<ListMeta> {
        let (controller, now) = (self.controller, self.controller.client.now());
        let mut state = controller.state.borrow_mut();
        let Watched::Of(kind) = self.feed.watched else {
            let mut items: Vec<&RawValue> = Vec::new();
            let metadata = for_each_item(json, |item| items.push(item))?;
            for item in items {
                let key = self.own_resource(&mut state, item.get(), Origin::List);
                self.listed.extend(key);
            }
            return Ok(metadata);
        };
        let page = Decoder::new(kind).page(json)?;
        for record in page.records {
            match record {
                Ok(record) => {
                    self.listed.extend(record.object.is_some().then(|| record.key.clone()));
                    state.apply(record, now);
                }
                Err(error) => {
                    skip(&mut state, &error);
                    self.listed.insert(error.key);
                }
            }
        }
        // Events that their budget has already evicted must not pile up here instead.
        if self.listed.len() > 2 * state.index().keys(kind).len() + 1000 {
            self.listed.retain(|key| state.index().object(kind, key).is_some());
        }
        Ok(page.metadata)
    }

    fn end_list(&mut self) {
        let listed = std::mem::take(&mut self.listed);
        let is_gone = |key: &&Key| self.feed.covers(key) && !listed.contains(key);
        let now = self.controller.client.now();
        self.controller.change(|state| match self.feed.watched {
            Watched::Of(kind) => {
                let gone: Vec<_> = state.index().keys(kind).filter(is_gone).cloned().collect();
                gone.into_iter().for_each(|key| state.delete(kind, key, now));
            }
            Watched::Diagnoses => {
                let gone: Vec<_> = state.diagnoses.stored().keys().filter(is_gone).cloned().collect();
                gone.iter().for_each(|key| state.diagnoses.forget(key, &mut state.backlog));
            }
            Watched::Incidents => {
                state.archive.retain(|name| listed.contains(&Key::new(&self.feed.namespace, name)));
            }
            Watched::Policies => state.retain_policies(|name| listed.contains(&Key::global(&Name::new(name)))),
        });
    }

    fn change(&mut self, json: &str, deleted: bool) {
        let now = self.controller.client.now();
        self.controller.change(|state| match self.feed.watched {
            Watched::Of(kind) => match (Decoder::new(kind).object(json), deleted) {
                (Ok(record), false) => state.apply(record, now),
                (Ok(Record { key, .. }) | Err(DecodeError { key, .. }), true) => state.delete(kind, key, now),
                (Err(error), false) => skip(state, &error),
            },
            _ => _ = self.own_resource(state, json, if deleted { Origin::Deletion } else { Origin::Change }),
        });
    }

    fn up(&mut self) {
        if !std::mem::take(&mut self.last_error).is_empty() {
            tracing::info!(kind = self.feed.watched.name(), "the watch works again");
        }
        self.set_status(Status::Up);
    }

    fn down(&mut self, error: &ApiError) {
        let (watched, problem) = (self.feed.watched, preflight::explain(self.feed, error));
        // An expired watch is routine, and listing again mends it.
        if problem != self.last_error && error.code() != Some(410) {
            let kind = watched.name();
            let is_awaited = if error.is_denial() { watched.must_be_allowed() } else { watched.is_required() };
            match (is_awaited, error.code()) {
                (true, _) => tracing::warn!(kind, "{problem}. Nothing is judged until the watch works again"),
                (false, _) if watched == Watched::Incidents => {
                    tracing::warn!(kind, "{problem}. Until then incidents alert, and are not stored")
                }
                (false, Some(404)) => tracing::info!(kind, "the cluster does not serve this kind; going on without it"),
                (false, _) => tracing::warn!(kind, "{problem}. Going on without it"),
            }
            self.last_error = problem;
        }
        if error.is_denial() && !watched.must_be_allowed() {
            self.begin_list();
            self.end_list();
        }
        self.set_status(if error.is_denial() { Status::Denied } else { Status::Down });
    }
}
