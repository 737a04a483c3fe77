//! From JSON to the slim model. Watches, lists and files all come through here.

use super::*;
use crate::{kind::Kind, time::Time, wire};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

/// One object as the index takes it.
#[derive(Debug)]
pub struct Record {
    pub kind: Kind,
    pub key: Key,
    /// `None` for an object that is gone or not worth keeping.
    pub object: Option<Object>,
    /// The latest past moment that the object mentions, if asked for.
    pub newest: Option<Time>,
    /// The object with only the fields that we read, if asked for and kept.
    pub redacted: Option<Value>,
    /// It names no namespace, so its key has the decoder's default.
    pub lacks_namespace: bool,
}

impl Record {
    pub fn gone(kind: Kind, key: Key) -> Self {
        Self { kind, key, object: None, newest: None, redacted: None, lacks_namespace: false }
    }
}

#[derive(Clone, Copy)]
pub struct Decoder<'n> {
    pub kind: Kind,
    /// For manifests, which need not name one.
    pub default_namespace: &'n str,
    pub extra: Extra,
}

/// What to take from an object besides its slim form.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Nothing,
    Newest,
    /// And the newest time too.
    Redacted,
}

/// One page of a list. An item that cannot be decoded does not spoil the others.
pub struct Page {
    pub records: Vec<Result<Record, DecodeError>>,
    pub metadata: ListMeta,
}

/// Says where an object went wrong, but never what it held: that could be a secret.
#[derive(Debug, thiserror::Error)]
#[error("{kind} {key} cannot be decoded: {reason}")]
pub struct DecodeError {
    pub kind: Kind,
    pub key: Key,
    reason: String,
}

impl<'n> Decoder<'n> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, default_namespace: "default", extra: Extra::Nothing }
    }

    pub fn object(self, json: &str) -> Result<Record, DecodeError> {
        let record = self.dispatch(json, false).ok().and_then(|mut page| page.records.pop());
        record.unwrap_or_else(|| Err(self.error(json)))
    }

    pub fn page(self, json: &str) -> serde_json::Result<Page> {
        self.dispatch(json, true).or_else(|_| {
            let mut records = Vec::new();
            let metadata = for_each_item(json, |item: &RawValue| records.push(self.object(item.get())))?;
            Ok(Page { records, metadata })
        })
    }

    fn error(self, json: &str) -> DecodeError {
        let field = |value: &Value, name| Name::new(value["metadata"][name].as_str().unwrap_or(""));
        let key = serde_json::from_str(json).map(|value| self.key(&field(&value, "namespace"), &field(&value, "name")));
        let text = self.dispatch(json, false).err().map(|error| error.to_string()).unwrap_or_default();
        let expected = text.rsplit_once(", expected ").and_then(|(_, rest)| rest.split(" at line ").next());
        let reason = match expected {
            Some(expected) => format!("a field has the wrong type (expected {})", crate::text::name(expected)),
            None => "it is not a well-formed object".to_owned(),
        };
        DecodeError { kind: self.kind, key: key.unwrap_or_default(), reason }
    }

    fn key(self, namespace: &str, name: &str) -> Key {
        let namespace = match (self.kind.is_namespaced(), namespace) {
            (false, _) => "",
            (true, "") => self.default_namespace,
            (true, namespace) => namespace,
        };
        Key { namespace: Name::new(namespace), name: Name::new(name) }
    }

    fn dispatch(self, json: &str, list: bool) -> serde_json::Result<Page> {
        match self.kind {
            Kind::Pod => self.read::<wire::Pod>(json, list),
            Kind::PersistentVolumeClaim => self.read::<wire::Claim>(json, list),
            Kind::PersistentVolume => self.read::<wire::PersistentVolume>(json, list),
            Kind::VolumeAttachment => self.read::<wire::Attachment>(json, list),
            Kind::Node => self.read::<wire::Node>(json, list),
            Kind::CSINode => self.read::<wire::CsiNode>(json, list),
            Kind::CSIDriver => self.read::<wire::CsiDriver>(json, list),
            Kind::StorageClass => self.read::<wire::StorageClass>(json, list),
            Kind::Deployment | Kind::ReplicaSet | Kind::StatefulSet | Kind::DaemonSet => {
                self.read::<wire::Workload>(json, list)
            }
            Kind::Event => self.read::<wire::Event>(json, list),
            Kind::Lease => self.read::<wire::Lease>(json, list),
            Kind::VolumeSnapshot => self.read::<wire::Snapshot>(json, list),
            Kind::HorizontalPodAutoscaler => self.read::<wire::Autoscaler>(json, list),
            Kind::PodDisruptionBudget => self.read::<wire::Budget>(json, list),
            Kind::SubjectAccessReview => self.read::<wire::Review>(json, list),
            Kind::PodCensus => self.read::<wire::Census>(json, list),
            Kind::Namespace | Kind::SnapshotScope => self.read::<wire::Bare>(json, list),
        }
    }

    fn read<'a, W: Wire + Deserialize<'a>>(self, json: &'a str, list: bool) -> serde_json::Result<Page> {
        let mut records = Vec::new();
        let mut take = |item: W| records.push(Ok(self.record(&item)));
        let metadata = match list {
            true => for_each_item(json, take)?,
            false => serde_json::from_str(json).map(&mut take).map(|()| ListMeta::default())?,
        };
        Ok(Page { records, metadata })
    }

    fn record(self, wire: &impl Wire) -> Record {
        let meta = wire.meta();
        let key = wire.own_key().unwrap_or_else(|| self.key(&meta.namespace, &meta.name));
        let object = wire.slim(self.kind, &key);
        let newest =
            (self.extra != Extra::Nothing).then(|| wire.newest().max(meta.creation_timestamp.time())).flatten();
        let redacted =
            (self.extra == Extra::Redacted && object.is_some()).then(|| serde_json::to_value(wire).ok()).flatten();
        let lacks_namespace = self.kind.is_namespaced() && meta.namespace.is_empty();
        Record { kind: self.kind, key, object, newest, redacted, lacks_namespace }
    }
}

trait Wire: Serialize {
    fn meta(&self) -> &wire::Meta<'_>;

    fn slim(&self, kind: Kind, key: &Key) -> Option<Object>;

    /// For a kind that is not identified by its metadata.
    fn own_key(&self) -> Option<Key> {
        None
    }

    fn newest(&self) -> Option<Time> {
        None
    }
}

macro_rules! slim {
    ($($wire:ident |$this:ident, $kind:pat_param, $key:pat_param| $slim:expr $(, $method:ident -> $type:ty = $body:expr)?;)+) => {$(
        impl Wire for wire::$wire<'_> {
            fn meta(&self) -> &wire::Meta<'_> {
                &self.metadata
            }

            fn slim(&self, $kind: Kind, $key: &Key) -> Option<Object> {
                let $this = self;
                $slim
            }

            $(fn $method(&self) -> Option<$type> {
                let $this = self;
                $body
            })?
        }
    )+};
}

fn keep(slim: impl Into<Object>) -> Option<Object> {
    Some(slim.into())
}

fn newest_condition(conditions: &[wire::Condition]) -> Option<Time> {
    conditions.iter().filter_map(|found| found.last_heartbeat_time.or(&found.last_transition_time).time()).max()
}

slim! {
    Pod |pod, _, key| keep(Pod::new(key, pod)?), newest -> Time = newest_condition(&pod.status.conditions);
    Claim |claim, _, key| keep(Claim::new(key, claim));
    PersistentVolume |volume, _, key| keep(PersistentVolume::new(key, volume)),
        newest -> Time = volume.status.last_phase_transition_time.time();
    Attachment |attachment, _, key| keep(Attachment::new(key, attachment)), newest -> Time = {
        let errors = attachment.status.attach_error.iter().chain(&attachment.status.detach_error);
        errors.filter_map(|error| error.time.time()).max().max(attachment.metadata.deletion_timestamp.time())
    };
    Node |node, _, key| keep(Node::new(key, node)), newest -> Time = newest_condition(&node.status.conditions);
    CsiNode |node, _, key| keep(CsiNode::new(key, node));
    CsiDriver |driver, _, key|
        keep(CsiDriver { name: key.name.clone(), attach_required: driver.spec.attach_required != Some(false) });
    StorageClass |class, _, key| keep(StorageClass::new(key, class));
    Workload |workload, kind, key| match kind {
        Kind::ReplicaSet => keep(ReplicaSet::new(key, workload)?),
        _ => keep(Workload::new(kind.name(), key, workload)?),
    };
    Event |event, _, key| keep(Event::new(key, event)?), newest -> Time = event.last_seen();
    Lease |lease, _, key| keep(Lease::new(key, lease)?), newest -> Time = lease.spec.renew_time.time();
    Snapshot |snapshot, _, _| keep(Snapshot::new(snapshot));
    Autoscaler |autoscaler, _, key| keep(Autoscaler::new(key, autoscaler)?);
    Budget |budget, _, key| keep(Budget::new(key, budget)?);
    Review |review, _, _| Review::account(review).and(keep(Review { allowed: review.status.allowed })),
        own_key -> Key = Review::account(review);
    Census |census, _, _| keep(Census::new(census));
    Bare |bare, kind, _| (kind == Kind::Namespace).then(|| Namespace::new(&bare.metadata).into());
}
