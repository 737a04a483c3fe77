//! What we have asked the API server, and what it said that we may do.

use crate::{
    api::Action,
    kind::Kind,
    model::{Key, Name},
    remediation::Policies,
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// By action and namespace, which is empty for all of them. False also where the question itself failed.
type Rights = BTreeMap<(Action, Name), bool>;
/// Policies, by UID and generation.
type Editions = BTreeSet<(String, i64)>;

#[derive(Default)]
pub struct Answers {
    /// The rules' questions that we have put. The answers, where we got one, are in the index.
    asked: HashSet<(Kind, Key)>,
    rights: Rights,
    /// The policies for which `rights` was filled.
    checked: Editions,
}

pub fn editions(policies: &Policies) -> Editions {
    policies.0.values().map(|policy| (policy.uid.clone(), policy.generation)).collect()
}

impl Answers {
    pub fn is_awaited(&self, (kind, key): (Kind, &Key)) -> bool {
        Kind::ASKED.contains(&kind) && !self.asked.contains(&(kind, key.clone()))
    }

    pub fn note_asked(&mut self, kind: Kind, key: Key) {
        self.asked.insert((kind, key));
    }

    /// Forgets the questions that no rule has any more, and returns them.
    pub fn forget_all_but(&mut self, wanted: &HashSet<(Kind, Key)>) -> Vec<(Kind, Key)> {
        self.asked.extract_if(|question| !wanted.contains(question)).collect()
    }

    pub fn set_rights(&mut self, rights: Rights, checked: Editions) {
        (self.rights, self.checked) = (rights, checked);
    }

    pub fn covers(&self, policies: &Policies) -> bool {
        editions(policies).is_subset(&self.checked)
    }

    pub fn may(&self, action: Action, namespace: &Name) -> bool {
        [Name::default(), namespace.clone()].into_iter().any(|place| self.rights.get(&(action, place)) == Some(&true))
    }

    pub fn lacks(&self, action: Action) -> bool {
        self.rights.iter().any(|((asked, _), allowed)| *asked == action && !allowed)
    }

    /// After a write was refused that we believed to be allowed.
    pub fn doubt_rights(&mut self) {
        self.checked.clear();
    }
}
