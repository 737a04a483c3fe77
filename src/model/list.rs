//! Reads a page of a list one item at a time, so that only one is ever held in its wire form.

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use std::{fmt, marker::PhantomData};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListMeta {
    pub resource_version: String,
    pub r#continue: String,
}

pub fn for_each_item<'a, T: Deserialize<'a>>(json: &'a str, take: impl FnMut(T)) -> serde_json::Result<ListMeta> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let metadata = deserializer.deserialize_map(Envelope(Items(take, PhantomData)))?;
    deserializer.end().map(|()| metadata)
}

struct Envelope<F, T>(Items<F, T>);

impl<'de, F: FnMut(T), T: Deserialize<'de>> Visitor<'de> for Envelope<F, T> {
    type Value = ListMeta;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<ListMeta, A::Error> {
        let mut metadata = None;
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "items" => map.next_value_seed(&mut self.0)?,
                "metadata" => metadata = map.next_value()?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        metadata.ok_or(Error::missing_field("metadata"))
    }
}

struct Items<F, T>(F, PhantomData<T>);

impl<'de, F: FnMut(T), T: Deserialize<'de>> DeserializeSeed<'de> for &mut Items<F, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, F: FnMut(T), T: Deserialize<'de>> Visitor<'de> for &mut Items<F, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            (self.0)(item);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_list_is_one() {
        let read = |json| {
            let mut items = Vec::new();
            for_each_item(json, |item: u8| items.push(item)).ok().map(|metadata| (items, metadata.r#continue))
        };
        assert_eq!(read(r#"{"items":[1,2],"kind":"L","metadata":{"continue":"x"}}"#), Some((vec![1, 2], "x".into())));
        assert_eq!(read(r#"{"metadata":{},"items":null}"#), Some((vec![], String::new())));
        for broken in [r#"{"items":[]}"#, r#"{"metadata":{},"items":[1"#, r#"{"metadata":{}}{"#, "[]"] {
            assert_eq!(read(broken), None);
        }
    }
}
