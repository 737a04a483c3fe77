//! A finding as the rules build it: what gets published, and what the terminal and remediation need besides.

use super::{Obstacle, View};
use crate::{
    api::{self, Evidence, ObjectRef},
    cause::{Confidence, Outlook},
    model::{Key, Name},
    step::Step,
    time::Time,
};
use std::{collections::BTreeSet, fmt::Display};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub published: api::Finding,
    pub outlook: Outlook,
    pub expected_by: Option<Time>,
    pub chain: Vec<Link>,
    /// Where the fault lies, if on another node than the subject's.
    pub at_node: Option<Name>,
    /// A healthy volume passes through this state too, and the objects do not say when it began.
    pub provisional: bool,
    /// Its Events have stopped while those of another volume go on, so it has probably recovered.
    pub faded: bool,
    pub deadlock: Option<Deadlock>,
    /// The other claims that a step which stops the holders would free.
    pub claims_of_holders: BTreeSet<Key>,
}

/// One object on the way from the Pod to whatever holds its volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub role: &'static str,
    pub name: String,
    pub state: String,
    pub broken: bool,
}

/// The parties to a rollout's deadlock.
#[derive(Clone, Debug, PartialEq)]
pub struct Deadlock {
    pub holder: Key,
    /// Set where a Deployment's arithmetic shows that it keeps this ReplicaSet.
    pub old_set: Option<Key>,
    /// Why stopping the old Pod might not end it.
    pub obstacle: Option<Obstacle>,
}

impl Finding {
    pub fn fact(mut self, kind: impl Display, name: impl Display, fact: impl Into<String>) -> Self {
        self.published.evidence.push(evidence(kind, name, fact));
        self
    }

    pub fn facts(mut self, facts: impl IntoIterator<Item = Evidence>) -> Self {
        self.published.evidence.extend(facts);
        self
    }

    pub fn step(self, step: Step) -> Self {
        self.steps([step])
    }

    pub fn steps(mut self, steps: impl IntoIterator<Item = Step>) -> Self {
        self.published.steps.extend(steps);
        self
    }

    pub fn link(mut self, role: &'static str, name: impl Display, state: impl Into<String>) -> Self {
        self.chain.push(Link { role, name: name.to_string(), state: state.into(), broken: false });
        self
    }

    /// Marks the link with this role as the broken one, or else the last.
    pub fn broken_at(mut self, role: &str) -> Self {
        let position = self.chain.iter().rposition(|link| link.role == role).or(self.chain.len().checked_sub(1));
        for (index, link) in self.chain.iter_mut().enumerate() {
            link.broken = Some(index) == position;
        }
        self
    }

    pub fn at_most(mut self, confidence: Confidence) -> Self {
        self.published.confidence = self.published.confidence.max(confidence);
        self
    }

    pub fn outlook(self, outlook: Outlook) -> Self {
        Self { outlook, ..self }
    }

    /// It clears by itself, unless that moment has come and gone.
    pub fn clears_by(self, view: &View, moment: Time) -> Self {
        if view.has_passed(moment) {
            return self.outlook(Outlook::NeedsAction);
        }
        Self { outlook: Outlook::ClearsByItself, expected_by: Some(moment), ..self }
    }

    pub fn at_node(self, node: &Name) -> Self {
        Self { at_node: Some(node.clone()), ..self }
    }

    pub fn provisional(self) -> Self {
        Self { provisional: true, ..self }
    }
}

pub fn evidence(kind: impl Display, name: impl Display, fact: impl Into<String>) -> Evidence {
    let object = ObjectRef { kind: kind.to_string(), name: name.to_string(), ..ObjectRef::default() };
    Evidence { object, fact: fact.into() }
}
