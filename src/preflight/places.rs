//! Sets of nodes, as bits, so that thousands of Pods can each have one and be compared.

use crate::{
    facts::{View, nodes},
    model::Name,
};
use std::collections::{HashMap, HashSet};

/// Positions in a `Map`. It never ends in an empty word, so that equal sets compare equal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Places(Vec<u64>);

impl Places {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn has(&self, node: usize) -> bool {
        self.0.get(node / 64).is_some_and(|word| word >> (node % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, word)| {
            let rests = std::iter::successors(Some(*word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|rest| *rest != 0).map(move |rest| at * 64 + rest.trailing_zeros() as usize)
        })
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::trimmed(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::trimmed(self.0.iter().enumerate().map(|(at, word)| word & !other.0.get(at).unwrap_or(&0)).collect())
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.without(other).is_empty()
    }

    fn trimmed(mut words: Vec<u64>) -> Self {
        words.truncate(words.iter().rposition(|word| *word != 0).map_or(0, |last| last + 1));
        Self(words)
    }
}

impl FromIterator<usize> for Places {
    fn from_iter<I: IntoIterator<Item = usize>>(nodes: I) -> Self {
        let mut words = Vec::new();
        for node in nodes {
            words.resize(words.len().max(node / 64 + 1), 0);
            words[node / 64] |= 1 << (node % 64);
        }
        Self(words)
    }
}

/// Every node, in the order of their names.
pub struct Map {
    pub names: nodes::Nodes,
    positions: HashMap<Name, usize>,
}

impl Map {
    pub fn new(view: &View) -> Self {
        let names = nodes::all(view);
        Self { positions: names.iter().cloned().zip(0..).collect(), names }
    }

    pub fn position(&self, node: &Name) -> Option<usize> {
        self.positions.get(node).copied()
    }

    pub fn places<'n>(&self, nodes: impl IntoIterator<Item = &'n Name>) -> Places {
        nodes.into_iter().filter_map(|node| self.position(node)).collect()
    }

    /// `node-1, node-2, node-3 and 4 more`.
    pub fn list(&self, places: &Places) -> String {
        crate::text::list(places.iter().map(|node| &self.names[node]))
    }
}

/// The nodes, grouped by their value for one label.
pub struct Topology {
    domain_of: Vec<Option<usize>>,
    domains: Vec<Places>,
    /// Those that have the label.
    pub labelled: Places,
}

impl Topology {
    pub fn new(view: &View, map: &Map, label: &Name) -> Self {
        let mut domains = Vec::from_iter(nodes::labelled(view, label).values().map(|nodes| map.places(nodes)));
        domains.sort_by_key(|domain| domain.iter().next());
        let mut domain_of = vec![None; map.names.len()];
        for (number, domain) in domains.iter().enumerate() {
            domain.iter().for_each(|node| domain_of[node] = Some(number));
        }
        let labelled = (0..domain_of.len()).filter(|node| domain_of[*node].is_some()).collect();
        Self { domain_of, domains, labelled }
    }

    /// The domains that have one of these nodes, each once.
    pub fn domains(&self, places: &Places) -> impl Iterator<Item = &Places> {
        let mut seen = HashSet::new();
        places
            .iter()
            .filter_map(|node| self.domain_of[node])
            .filter(move |it| seen.insert(*it))
            .map(|it| &self.domains[it])
    }

    /// All nodes of those domains.
    pub fn around(&self, places: &Places) -> Places {
        if self.is_by_node() {
            return places.and(&self.labelled);
        }
        let mut all = Places::default();
        self.domains(places).for_each(|domain| all.add(domain));
        all
    }

    pub fn is_by_node(&self) -> bool {
        self.domains.len() == self.labelled.len()
    }
}
