//! The users of a volume that a term can select, without a walk over all of them for each term.

use super::user::User;
use crate::model::{Name, Requirement, Term};
use std::collections::HashMap;

/// Each is known by its position, and every list is in the order given.
pub struct Candidates {
    all: Vec<usize>,
    by_label: HashMap<Name, Bearers>,
}

#[derive(Default)]
struct Bearers {
    all: Vec<usize>,
    by_value: HashMap<Name, Vec<usize>>,
}

impl Candidates {
    pub fn new<'u, 'i: 'u>(users: impl Iterator<Item = (usize, &'u User<'i>)>, claim: &str) -> Self {
        let (mut all, mut by_label) = (Vec::new(), HashMap::<Name, Bearers>::new());
        for (at, user) in users {
            all.push(at);
            for (key, value) in user.labels_on(claim) {
                let bearers = by_label.entry(key).or_default();
                bearers.all.push(at);
                bearers.by_value.entry(value).or_default().push(at);
            }
        }
        Self { all, by_label }
    }

    /// By its narrowest requirement, so they may yet fail another.
    pub fn of(&self, term: &Term) -> Vec<&[usize]> {
        let narrowed = term.requirements.iter().filter_map(|it| self.meeting(it));
        narrowed.min_by_key(|lists| lists.iter().map(|it| it.len()).sum::<usize>()).unwrap_or_else(|| vec![&self.all])
    }

    fn meeting(&self, requirement: &Requirement) -> Option<Vec<&[usize]>> {
        let bearers = self.by_label.get(&requirement.key).into_iter();
        match &*requirement.operator {
            "In" => {
                let lists = bearers.flat_map(|it| requirement.values.iter().filter_map(|value| it.by_value.get(value)));
                Some(lists.map(Vec::as_slice).collect())
            }
            "Exists" => Some(bearers.map(|it| it.all.as_slice()).collect()),
            _ => None,
        }
    }
}
