//! The objects of one kind, and the ways to find them.
//!
//! A link from a look-up to an object is the look-up's hash and the object's position: 8 bytes, where the look-up
//! and the key would take 40. Hashes can collide, so whatever a link leads to is checked.

use super::Lookup;
use crate::{
    kind::Kind,
    model::{Key, Object},
};
use std::{
    collections::BTreeSet,
    hash::{BuildHasher, Hash, RandomState},
};

pub struct Table<H = RandomState> {
    kind: Kind,
    rows: Vec<(Key, Object)>,
    /// By key, and by reverse look-up.
    links: BTreeSet<(u32, u32)>,
    /// Look-ups with too many answers to sort at each use.
    wide_links: BTreeSet<(Lookup, Key)>,
    hasher: H,
}

impl<H: BuildHasher + Default> Table<H> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, rows: Vec::new(), links: BTreeSet::new(), wide_links: BTreeSet::new(), hasher: H::default() }
    }

    pub fn rows(&self) -> &[(Key, Object)] {
        &self.rows
    }

    pub fn get(&self, key: &Key) -> Option<&Object> {
        self.position(key).map(|position| &self.rows[position].1)
    }

    /// The keys that a reverse look-up leads to, in order.
    pub fn linked(&self, lookup: Lookup) -> impl Iterator<Item = &Key> {
        let rows = self.candidates(self.hash(&lookup)).map(|position| &self.rows[position]);
        let answers = rows.filter(|(key, object)| Lookup::leading_to(self.kind, key, object).contains(&lookup));
        let mut keys: Vec<_> = answers.map(|(key, _)| key).collect();
        keys.sort_unstable();
        let wide = self.wide_links.range((lookup.clone(), Key::default())..);
        keys.into_iter().chain(wide.take_while(move |(found, _)| *found == lookup).map(|(_, key)| key))
    }

    /// The key must not be in the table.
    pub fn insert(&mut self, key: Key, object: Object) {
        self.rows.push((key, object));
        self.set_linked(self.rows.len() - 1, true);
    }

    /// The last row moves into the gap.
    pub fn remove(&mut self, key: &Key) -> Option<Object> {
        let (position, last) = (self.position(key)?, self.rows.len() - 1);
        self.set_linked(position, false);
        self.set_linked(last, false);
        let (_, object) = self.rows.swap_remove(position);
        if position < last {
            self.set_linked(position, true);
        }
        Some(object)
    }

    fn set_linked(&mut self, position: usize, linked: bool) {
        fn set<T: Ord>(links: &mut BTreeSet<T>, link: T, linked: bool) {
            _ = if linked { links.insert(link) } else { links.remove(&link) };
        }
        let (key, object) = &self.rows[position];
        let link = (self.hash(key), position as u32);
        set(&mut self.links, link, linked);
        for lookup in Lookup::leading_to(self.kind, key, object) {
            if lookup.is_wide() {
                set(&mut self.wide_links, (lookup, key.clone()), linked);
            } else {
                let link = (self.hash(&lookup), position as u32);
                set(&mut self.links, link, linked);
            }
        }
    }

    fn position(&self, key: &Key) -> Option<usize> {
        self.candidates(self.hash(key)).find(|position| self.rows[*position].0 == *key)
    }

    fn candidates(&self, hash: u32) -> impl Iterator<Item = usize> {
        self.links.range((hash, 0)..).map_while(move |(found, position)| (*found == hash).then_some(*position as usize))
    }

    fn hash(&self, value: &impl Hash) -> u32 {
        self.hasher.hash_one(value) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Decoder, Name};
    use std::hash::{BuildHasherDefault, Hasher};

    #[derive(Default)]
    struct AlwaysCollides;

    impl Hasher for AlwaysCollides {
        fn finish(&self) -> u64 {
            7
        }

        fn write(&mut self, _: &[u8]) {}
    }

    #[test]
    fn colliding_hashes_and_moved_rows_give_exact_answers_in_order() {
        let mut table = Table::<BuildHasherDefault<AlwaysCollides>>::new(Kind::VolumeAttachment);
        for (name, node) in [("d", "one"), ("c", "two"), ("b", "one"), ("a", "one")] {
            let json = serde_json::json!({"metadata": {"name": name}, "spec": {"nodeName": node}}).to_string();
            let record = Decoder::new(Kind::VolumeAttachment).object(&json).unwrap();
            table.insert(record.key, record.object.unwrap());
        }
        let key = |name| Key::global(&Name::new(name));
        assert!(table.remove(&key("b")).is_some() && table.remove(&key("b")).is_none());
        let on = |node| table.linked(Lookup::AttachmentsOnNode(Name::new(node))).cloned().collect::<Vec<_>>();
        assert_eq!([on("one"), on("two"), on("three")], [vec![key("a"), key("d")], vec![key("c")], vec![]]);
        assert!(table.get(&key("a")).is_some() && table.get(&key("b")).is_none());
    }
}
