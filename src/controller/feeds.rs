//! The watches: which there are, where their objects go, and whether we can see well enough to judge.

use super::{Controller, state::State};
use crate::{
    cluster::{self, ApiError, Request, Resource, Store},
    kind::Kind,
    model::{DecodeError, Decoder, Key, List, ListMeta, Name, Record},
};
use serde_json::Value;
use std::{
    collections::{BTreeMap, HashSet},
    time::{Duration, Instant},
};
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

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Down,
    Denied,
    Up,
}

/// Whether the caches are current.
pub struct Sight {
    feeds: BTreeMap<Feed, Health>,
    /// When the last required watch came up, if all are.
    since: Option<Instant>,
    pub was_ever_synced: bool,
}

impl Sight {
    /// Watches that resume replay what they missed, each at its own pace.
    const CATCH_UP: Duration = Duration::from_millis(500);
    /// Longer than a watch's back-off, so that an outage does not briefly hide the optional kinds.
    const PATIENCE: Duration = Duration::from_secs(20);

    pub fn new(feeds: &[Feed]) -> Self {
        Self {
            feeds: feeds.iter().map(|feed| (feed.clone(), Health::Down)).collect(),
            since: None,
            was_ever_synced: false,
        }
    }

    fn set(&mut self, feed: &Feed, health: Health) -> bool {
        let changed = self.feeds.insert(feed.clone(), health) != Some(health);
        let sees = self.feeds.iter().all(|(feed, health)| *health == Health::Up || !feed.stream.is_required());
        self.since = sees.then(|| self.since.unwrap_or_else(Instant::now));
        changed
    }

    /// `None` if we may judge; otherwise how long to wait before asking again.
    pub fn blind_for(&mut self) -> Option<Duration> {
        let Some(since) = self.since else { return Some(Duration::from_secs(1)) };
        let is_complete = self.feeds.values().all(|health| *health != Health::Down);
        let wait = if is_complete { Self::CATCH_UP } else { Self::PATIENCE }.checked_sub(since.elapsed());
        self.was_ever_synced |= wait.is_none();
        wait.map(|wait| wait.min(Self::CATCH_UP) + Duration::from_millis(1))
    }

    pub fn is_up(&self, stream: Stream) -> bool {
        self.feeds.iter().all(|(feed, health)| feed.stream != stream || *health == Health::Up)
    }

    pub fn streams(&self) -> impl Iterator<Item = Stream> {
        self.feeds.keys().map(|feed| feed.stream)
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

    /// An object that cannot be decoded still exists, so whatever we knew of it stands.
    fn skip(error: DecodeError) -> Key {
        tracing::warn!("{error}; it is left out");
        error.key
    }

    fn own_resource(&self, state: &mut State, object: &Value, source: Source) -> Key {
        let field = |name| Name::new(object["metadata"][name].as_str().unwrap_or(""));
        let key = Key::new(&field("namespace"), &field("name"));
        match self.feed.stream {
            Stream::Diagnoses => state.see_diagnosis(&key, object, source),
            _ => state.see_policy(&key.name, object, source),
        }
        key
    }

    fn set_health(&self, state: &mut State, health: Health) {
        if state.sight.set(self.feed, health) {
            state.sight_changed();
        }
        if let Stream::Of(kind) = self.feed.stream {
            state.engine.set_synced(kind, &self.feed.namespace, health == Health::Up);
        }
    }

    fn sweep(&mut self) {
        let (listed, namespace) = (std::mem::take(&mut self.listed), &self.feed.namespace);
        let is_gone = |key: &&Key| (namespace.is_empty() || key.namespace == *namespace) && !listed.contains(key);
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
    }

    fn page(&mut self, json: &str) -> serde_json::Result<ListMeta> {
        let (controller, now) = (self.controller, self.controller.client.now());
        let mut state = controller.state.borrow_mut();
        let Stream::Of(kind) = self.feed.stream else {
            let List::<&serde_json::value::RawValue> { items, metadata } = serde_json::from_str(json)?;
            for item in items.unwrap_or_default() {
                let key = self.own_resource(&mut state, &serde_json::from_str(item.get())?, Source::List);
                self.listed.insert(key);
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
                Err(error) => _ = self.listed.insert(Self::skip(error)),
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
            Stream::Of(kind) => match (Decoder::new(kind).object(json).map_err(Self::skip), deleted) {
                (Ok(record), false) => state.apply(record, now),
                (Ok(Record { key, .. }) | Err(key), true) => state.apply(Record::gone(kind, key), now),
                (Err(_), false) => {}
            },
            _ => {
                let source = if deleted { Source::Deletion } else { Source::Change };
                self.own_resource(state, &serde_json::from_str(json).unwrap_or_default(), source);
            }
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
        if text != self.last_error {
            let (kind, problem) = (stream.name(), super::preflight::explain(self.feed, error));
            match (stream.is_required(), error.code()) {
                (_, Some(410)) => tracing::debug!(kind, "the watch has expired; listing again"),
                (true, _) => tracing::warn!(kind, "{problem}. Nothing is judged until the watch works again"),
                (false, Some(404)) => tracing::info!(kind, "the cluster does not serve this kind; going on without it"),
                (false, _) => tracing::warn!(kind, "{problem}. Going on without it"),
            }
            self.last_error = text;
        }
        if error.is_denial() && !stream.is_required() {
            self.listed.clear();
            self.sweep();
        }
        self.with_state(|state| self.set_health(state, if error.is_denial() { Health::Denied } else { Health::Down }));
    }
}
