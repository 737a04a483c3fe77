//! From JSON to the slim model. Watches, lists and files all come through here.

use super::*;
use crate::{
    kind::{Kind, with_kinds},
    time::Time,
    wire,
};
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
    /// A Pod that has a node, if asked for.
    pub occupant: Option<Box<Occupant>>,
    /// It names no namespace, so its key has the decoder's default.
    pub lacks_namespace: bool,
}

impl Record {
    pub fn gone(kind: Kind, key: Key) -> Self {
        Self { kind, key, object: None, newest: None, redacted: None, occupant: None, lacks_namespace: false }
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
    Occupant,
    /// And both of those too.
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
        let record = dispatch(self, json, false).ok().and_then(|mut page| page.records.pop());
        record.unwrap_or_else(|| Err(self.error(json)))
    }

    pub fn page(self, json: &str) -> serde_json::Result<Page> {
        dispatch(self, json, true).or_else(|_| {
            let mut records = Vec::new();
            let metadata = for_each_item(json, |item: &RawValue| records.push(self.object(item.get())))?;
            Ok(Page { records, metadata })
        })
    }

    fn error(self, json: &str) -> DecodeError {
        let field = |value: &Value, name| Name::new(value["metadata"][name].as_str().unwrap_or(""));
        let key = serde_json::from_str(json).map(|value| self.key(&field(&value, "namespace"), &field(&value, "name")));
        let text = dispatch(self, json, false).err().map(|error| error.to_string()).unwrap_or_default();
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

    fn record(self, wire: &impl Serialize, meta: &wire::Meta, key: Key, object: Option<Object>) -> Record {
        // Files keep it: they may hold only some of a kind, so that its lack would tell nothing.
        let is_finished = |it: &Object| matches!(it, Object::SnapshotContent(content) if content.is_finished());
        let object = object.filter(|it| self.extra != Extra::Nothing || !is_finished(it));
        let newest = (self.extra != Extra::Nothing).then(|| meta.creation_timestamp.time()).flatten();
        let redacted =
            (self.extra == Extra::Redacted && object.is_some()).then(|| serde_json::to_value(wire).ok()).flatten();
        let lacks_namespace = self.kind.is_namespaced() && meta.namespace.is_empty();
        Record { kind: self.kind, key, object, newest, redacted, occupant: None, lacks_namespace }
    }
}

macro_rules! dispatch {
    ($($(#[$meta:meta])* $group:ident {
        $($kind:ident $version:literal $plural:literal $scope:ident, $wire:ident $(=> $own:ident)? $(as $shared:ident)?;)+
    })+) => {
        fn dispatch(decoder: Decoder, json: &str, list: bool) -> serde_json::Result<Page> {
            match decoder.kind {$($(Kind::$kind => read(json, list, |wire: wire::$wire| {
                let meta = &wire.metadata;
                let key = wire.own_key().unwrap_or_else(|| decoder.key(&meta.namespace, &meta.name));
                let object = None
                    $(.or(Option::<$own>::from($own::new(&key, &wire)).map(Object::from)))?
                    $(.or($shared::new(Kind::$kind, &key, &wire).map(Object::from)))?;
                let mut record = decoder.record(&wire, meta, key, object);
                record.redacted.iter_mut().for_each(|redacted| wire.complete(redacted));
                let newest = (decoder.extra != Extra::Nothing).then(|| wire.newest()).flatten();
                wire.with_occupant(Record { newest: record.newest.max(newest), ..record }, decoder.extra)
            }),)+)+}
        }
    };
}

with_kinds!(dispatch);

fn read<'a, W: Deserialize<'a>>(json: &'a str, list: bool, record: impl Fn(W) -> Record) -> serde_json::Result<Page> {
    let mut records = Vec::new();
    let mut take = |item: W| records.push(Ok(record(item)));
    let metadata = match list {
        true => for_each_item(json, take)?,
        false => serde_json::from_str(json).map(&mut take).map(|()| ListMeta::default())?,
    };
    Ok(Page { records, metadata })
}

/// What a wire struct answers unless it has a method of the same name.
trait Defaults: Sized {
    /// For a kind that is not identified by its metadata.
    fn own_key(&self) -> Option<Key> {
        None
    }

    /// The latest past moment that it mentions, its creation aside.
    fn newest(&self) -> Option<Time> {
        None
    }

    /// Adds to its redacted form what the model takes from fields that are never serialised.
    fn complete(&self, _: &mut Value) {}

    fn with_occupant(self, record: Record, _: Extra) -> Record {
        record
    }
}

impl<W: Serialize> Defaults for W {}
