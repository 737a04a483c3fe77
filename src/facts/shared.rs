//! Facts that many subjects need, such as the nodes that suit a selector. Each is worked out once.

use super::Dependencies;
use crate::{index::Lookup, kind::Kind, time::Time};
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    collections::{BTreeSet, HashMap, HashSet},
    hash::Hash,
    rc::Rc,
};

/// Of one sort of fact: enough for an answer about each node of the largest cluster.
const MOST_ANSWERS: usize = 8192;
/// An answer from a walk over a whole kind can be as large as the cluster, so fewer of those may pile up.
const MOST_LARGE_ANSWERS: usize = 256;
/// A fact hands its look-ups on to each subject that uses it. Beyond so many of one kind, it depends on the kind.
const MOST_READS: usize = 128;

pub(super) struct Fact<V> {
    pub value: Rc<V>,
    pub dependencies: Dependencies,
}

type Answers<Q, V> = HashMap<Q, Rc<Fact<V>>>;

#[derive(Default)]
pub struct SharedFacts {
    /// `Answers`, by their type and the address of the function that works them out.
    sorts: RefCell<HashMap<(TypeId, usize), Box<dyn Any>>>,
    /// All that any of them read.
    pub(super) reads: RefCell<HashSet<Lookup>>,
    wake: Cell<Option<Time>>,
}

impl SharedFacts {
    pub fn rest_on(&self, lookup: &Lookup) -> bool {
        self.reads.borrow().contains(lookup)
    }

    pub fn have_expired(&self, now: Time) -> bool {
        self.wake.get().is_some_and(|wake| wake <= now)
    }

    pub(super) fn find<Q: Hash + Eq + 'static, V: 'static>(&self, sort: usize, question: &Q) -> Option<Rc<Fact<V>>> {
        let sorts = self.sorts.borrow();
        sorts.get(&(TypeId::of::<Answers<Q, V>>(), sort))?.downcast_ref::<Answers<Q, V>>()?.get(question).cloned()
    }

    pub(super) fn keep<Q: Hash + Eq + 'static, V: 'static>(
        &self,
        sort: usize,
        question: Q,
        value: V,
        Dependencies { reads, wake }: Dependencies,
    ) -> Rc<Fact<V>> {
        self.reads.borrow_mut().extend(reads.iter().filter(|it| !matches!(it, Lookup::Any(_))).cloned());
        self.wake.set(self.wake.get().into_iter().chain(wake).min());
        let is_large = reads.iter().any(|read| read.is_wide() || matches!(read, Lookup::All(_)));
        let fact = Rc::new(Fact { value: Rc::new(value), dependencies: Dependencies { reads: widened(reads), wake } });
        let mut sorts = self.sorts.borrow_mut();
        let answers = sorts.entry((TypeId::of::<Answers<Q, V>>(), sort));
        if let Some(answers) = answers.or_insert_with(|| Box::new(Answers::<Q, V>::new())).downcast_mut() {
            let answers: &mut Answers<Q, V> = answers;
            if answers.len() >= if is_large { MOST_LARGE_ANSWERS } else { MOST_ANSWERS } {
                answers.clear();
            }
            answers.insert(question, fact.clone());
        }
        fact
    }
}

fn widened(reads: Vec<Lookup>) -> Vec<Lookup> {
    let mut counts: HashMap<Kind, usize> = HashMap::new();
    reads.iter().for_each(|read| *counts.entry(read.kind()).or_default() += 1);
    // What is not watched is fetched only because its very look-up is on record.
    let is_wide = |kind| counts[&kind] > MOST_READS && !Kind::ASKED.contains(&kind);
    let widen = |read: Lookup| if is_wide(read.kind()) { Lookup::Any(read.kind()) } else { read };
    Vec::from_iter(reads.into_iter().map(widen).collect::<BTreeSet<_>>())
}
