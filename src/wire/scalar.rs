//! The leaves of the wire structs.

use crate::{text, time::Time};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
};
use serde_json::value::RawValue;
use std::{borrow::Cow, fmt, ops::Deref};

/// A string. Also takes numbers and booleans, which YAML makes of unquoted labels, quantities and percentages.
#[derive(Default, PartialEq)]
pub struct Str<'a>(Cow<'a, str>);

impl Str<'_> {
    pub fn time(&self) -> Option<Time> {
        Time::parse(self)
    }

    /// This string, or the other where this one is empty.
    pub fn or<'s>(&'s self, other: &'s Self) -> &'s Self {
        if self.is_empty() { other } else { self }
    }
}

impl Deref for Str<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Str<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Str<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor).map(Self)
    }
}

impl Serialize for Str<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&text::name(self))
    }
}

struct ScalarVisitor;

macro_rules! visit_as_text {
    ($($method:ident $type:ty),+) => {$(
        fn $method<E: Error>(self, value: $type) -> Result<Self::Value, E> {
            Ok(value.to_string().into())
        }
    )+};
}

impl<'de> Visitor<'de> for ScalarVisitor {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_str<E: Error>(self, value: &'de str) -> Result<Self::Value, E> {
        Ok(value.into())
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok("".into())
    }

    visit_as_text!(visit_str &str, visit_bool bool, visit_i64 i64, visit_u64 u64, visit_f64 f64);
}

/// Free text that anyone may have written. It can be read, and serialised, only in its cleaned form.
#[derive(Default, PartialEq, Deserialize)]
pub struct Message<'a>(#[serde(borrow)] Str<'a>);

impl Message<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn cleaned(&self) -> Box<str> {
        text::message(&self.0).into()
    }

    pub(super) fn uncleaned(&self) -> &str {
        &self.0
    }
}

impl Serialize for Message<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.cleaned())
    }
}

/// A map of strings, in the order given.
#[derive(Default, PartialEq)]
pub struct Pairs<'a>(pub Vec<(Str<'a>, Str<'a>)>);

impl Pairs<'_> {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(candidate, _)| *candidate == key).map(|(_, value)| &**value)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Pairs<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PairsVisitor;

        impl<'de> Visitor<'de> for PairsVisitor {
            type Value = Pairs<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map of strings")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
            }
        }

        deserializer.deserialize_map(PairsVisitor)
    }
}

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// JSON that is parsed only on demand. It always equals its default, so it is never serialised.
#[derive(Default, Deserialize, Serialize)]
pub struct Deferred<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> Deferred<'a> {
    pub fn parse<T: Deserialize<'a>>(&self) -> Option<T> {
        serde_json::from_str(self.0?.get()).ok()
    }

    /// A cheap test of whether parsing is worth it.
    pub fn mentions(&self, text: &str) -> bool {
        self.0.is_some_and(|json| json.get().contains(text))
    }
}

impl PartialEq for Deferred<'_> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
