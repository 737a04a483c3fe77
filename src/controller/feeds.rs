//! The watches: which there are, and where their objects go.

use super::{Controller, sight::Health, state::State};
use crate::{
    cluster::{self, ApiError, Request, Resource, Store},
    kind::Kind,
    model::{DecodeError, Decoder, Key, List, ListMeta, Name, Record},
};
use serde_json::{Value, value::RawValue};
use std::{collections::HashSet, time::Instant};
use tokio::sync::Semaphore;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stream {
    Of(Kind),
    Diagnoses,
    Policies,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Feed {
    pub stream: Stream,
    pub namespace: Name,
}

impl Stream {
    pub fn name(self) -> &'static str {
        match self {
            Self::Of(kind) => kind.name(),
            Self::Diagnoses => "VolumeDiagnosis",
            Self::Policies => "VolumeRemediationPolicy",
        }
    }

    pub fn resource(self) -> Resource {
        match self {
            Self::Of(kind) => kind.into(),
            Self::Diagnoses => Resource::DIAGNOSES,
            Self::Policies => Resource::POLICIES,
        }
    }

    /// Without the others we diagnose with less, and refuse to remediate.
    pub fn is_required(self) -> bool {
        match self {
            Self::Of(kind) => Kind::CORE.contains(&kind),
            Self::Diagnoses => true,
            Self::Policies => false,
        }
    }
}

pub fn all(scope: &[Name], own: &Name) -> Vec<Feed> {
    let everywhere = [Name::default()];
    let feed = |stream, namespace: &Name| Feed { stream, namespace: namespace.clone() };
    let namespaces = |kind: Kind| if kind.is_namespaced() { scope } else { &everywhere[..] };
    let kinds = Kind::CORE.iter().chain(Kind::OPTIONAL);
    let mut feeds: Vec<_> =
        kinds.flat_map(|kind| namespaces(*kind).iter().map(|namespace| feed(Stream::Of(*kind), namespace))).collect();
    let own = (scope != everywhere && !scope.contains(own)).then_some(own);
    feeds.extend(scope.iter().chain(own).map(|namespace| feed(Stream::Diagnoses, namespace)));
    feeds.push(feed(Stream::Policies, &Name::default()));
    feeds
}

impl Feed {
    pub fn list(&self) -> Request {
        let list = Request::list(self.stream.resource(), &self.namespace);
        // Every node renews a Lease every ten seconds.
        list.param(
            "fieldSelector",
            if self.stream == Stream::Of(Kind::Lease) { "metadata.namespace!=kube-node-lease" } else { "" },
        )
    }
}

pub async fn run(controller: &Controller, feed: &Feed, lists: &Semaphore) {
    let store = Intake { controller, feed, listed: HashSet::new(), last_error: String::new() };
    cluster::watch(controller.client.clone(), feed.list(), lists, store).await;
}

struct Intake<'c> {
    controller: &'c Controller,
    feed: &'c Feed,
    /// What the list in progress has named. The cache is updated in place, so a relist does not double it.
    listed: HashSet<Key>,
    last_error: String,
}

impl Intake<'_> {
    fn with_state(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.controller.state.borrow_mut());
        self.controller.judge.notify_one();
    }

    fn is_ours(&self, key: &Key) -> bool {
        self.feed.namespace.is_empty() || key.namespace == self.feed.namespace
    }

    /// Takes a diagnosis or a policy, and returns its key.
    fn own_resource(&self, state: &mut State, json: &str, source: Source) -> Option<Key> {
        let object: Value = serde_json::from_str(json).ok()?;
        let name = Name::new(object["metadata"]["name"].as_str()?);
        let key = Key::new(&Name::new(object["metadata"]["namespace"].as_str().unwrap_or("")), &name);
        match self.feed.stream {
            Stream::Diagnoses => state.see_diagnosis(&key, &object, source),
            _ => state.see_policy(&key.name, &object, source),
        }
        Some(key)
    }

    fn set_health(&self, state: &mut State, health: Health) {
        if state.sight.set(self.feed, health, Instant::now()) {
            state.sight_changed();
        }
        if let Stream::Of(kind) = self.feed.stream {
            state.engine.set_synced(kind, &self.feed.namespace, health == Health::Up);
        }
    }

    fn sweep(&mut self) {
        let listed = std::mem::take(&mut self.listed);
        let is_gone = |key: &&Key| self.is_ours(key) && !listed.contains(key);
        let now = self.controller.client.now();
        self.with_state(|state| match self.feed.stream {
            Stream::Of(kind) => {
                let gone: Vec<_> = state.engine.index().keys(kind).filter(is_gone).cloned().collect();
                gone.into_iter().for_each(|key| state.apply(Record::gone(kind, key), now));
            }
            Stream::Diagnoses => {
                let gone: Vec<_> = state.stored.keys().filter(is_gone).cloned().collect();
                gone.iter().for_each(|key| state.forget_diagnosis(key));
            }
            Stream::Policies => state.retain_policies(|name| listed.contains(&Key::global(&Name::new(name)))),
        });
    }
}

/// An object that cannot be decoded still exists, so whatever we knew of it stands.
fn skip(state: &mut State, error: &DecodeError) {
    if state.undecodable.insert((error.kind, error.key.clone())) {
        tracing::warn!("{error}. Diagnoses that depend on it stay as they are");
    }
}

/// How we came to see one of our own resources.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Authoritative, even where its resourceVersion went back with a restore of etcd.
    List,
    /// A watch or the answer to a write, either of which can overtake the other.
    Change,
    Deletion,
}

impl Store for Intake<'_> {
    fn begin_list(&mut self) {
        self.listed.clear();
        let is_listed_again = |(kind, key): &(Kind, Key)| self.feed.stream == Stream::Of(*kind) && self.is_ours(key);
        self.controller.state.borrow_mut().undecodable.retain(|object| !is_listed_again(object));
    }

    fn page(&mut self, json: &str) -> serde_json::Result<ListMeta> {
        let (controller, now) = (self.controller, self.controller.client.now());
        let mut state = controller.state.borrow_mut();
        let Stream::Of(kind) = self.feed.stream else {
            let List::<&RawValue> { items, metadata } = serde_json::from_str(json)?;
            for item in items.unwrap_or_default() {
                let key = self.own_resource(&mut state, item.get(), Source::List);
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
        if self.listed.len() > 2 * state.engine.index().keys(kind).len() + 1000 {
            self.listed.retain(|key| state.engine.index().object(kind, key).is_some());
        }
        Ok(page.metadata)
    }

    fn end_list(&mut self) {
        self.sweep();
    }

    fn change(&mut self, json: &str, deleted: bool) {
        let now = self.controller.client.now();
        self.with_state(|state| match self.feed.stream {
            Stream::Of(kind) => match (Decoder::new(kind).object(json), deleted) {
                (Ok(record), false) => state.apply(record, now),
                (Ok(Record { key, .. }) | Err(DecodeError { key, .. }), true) => {
                    state.apply(Record::gone(kind, key), now)
                }
                (Err(error), false) => skip(state, &error),
            },
            _ => _ = self.own_resource(state, json, if deleted { Source::Deletion } else { Source::Change }),
        });
    }

    fn up(&mut self) {
        if !std::mem::take(&mut self.last_error).is_empty() {
            tracing::info!(kind = self.feed.stream.name(), "the watch works again");
        }
        self.with_state(|state| self.set_health(state, Health::Up));
    }

    fn down(&mut self, error: &ApiError) {
        let (stream, text) = (self.feed.stream, error.to_string());
        // An expired watch is routine, and listing again mends it.
        if text != self.last_error && error.code() != Some(410) {
            let (kind, problem) = (stream.name(), super::preflight::explain(self.feed, error));
            match (stream.is_required(), error.code()) {
                (true, _) => tracing::warn!(kind, "{problem}. Nothing is judged until the watch works again"),
                (false, Some(404)) => tracing::info!(kind, "the cluster does not serve this kind; going on without it"),
                (false, _) => tracing::warn!(kind, "{problem}. Going on without it"),
            }
            self.last_error = text;
        }
        if error.is_denial() && !stream.is_required() {
            self.begin_list();
            self.sweep();
        }
        self.with_state(|state| self.set_health(state, if error.is_denial() { Health::Denied } else { Health::Down }));
    }
}
