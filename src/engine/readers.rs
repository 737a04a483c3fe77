//! Which subjects read which look-ups.
//!
//! A look-up is kept as its hash and a subject as a number: 8 bytes for the pair. A collision costs one examination.

use crate::{index::Lookup, walk::Subject};
use std::{
    collections::BTreeSet,
    hash::{BuildHasher, RandomState},
};

#[derive(Default)]
pub struct Readers {
    links: BTreeSet<(u32, u32)>,
    subjects: Vec<Option<Subject>>,
    free: Vec<u32>,
    hasher: RandomState,
}

/// One subject's links, for taking them away again.
pub struct Reading {
    number: u32,
    hashes: Box<[u32]>,
}

impl Readers {
    pub fn add(&mut self, subject: &Subject, lookups: &[Lookup]) -> Reading {
        let number = self.free.pop().unwrap_or_else(|| {
            self.subjects.push(None);
            self.subjects.len() as u32 - 1
        });
        self.subjects[number as usize] = Some(subject.clone());
        let hashes: Box<[u32]> = lookups.iter().map(|lookup| self.hash(lookup)).collect();
        self.links.extend(hashes.iter().map(|hash| (*hash, number)));
        Reading { number, hashes }
    }

    pub fn remove(&mut self, Reading { number, hashes }: &Reading) {
        hashes.iter().for_each(|hash| _ = self.links.remove(&(*hash, *number)));
        self.subjects[*number as usize] = None;
        self.free.push(*number);
    }

    /// They are due to be examined anyway, so until then another change to the look-up costs nothing.
    pub fn take(&mut self, lookup: &Lookup) -> Vec<Subject> {
        let hash = self.hash(lookup);
        let links = self.links.extract_if((hash, 0)..=(hash, u32::MAX), |_| true);
        links.filter_map(|(_, number)| self.subjects[number as usize].clone()).collect()
    }

    fn hash(&self, lookup: &Lookup) -> u32 {
        self.hasher.hash_one(lookup) as u32
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.links.is_empty() && self.subjects.iter().all(Option::is_none)
    }
}
