//! Labels, and the selectors that match them.

use super::{Name, pool::Pool};
use crate::wire;
use std::{fmt, sync::Arc};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels(Arc<[(Name, Name)]>);

impl Labels {
    pub fn new(pairs: &wire::Pairs) -> Self {
        Self::without(&[], pairs)
    }

    pub fn without(unwanted: &[&str], pairs: &wire::Pairs) -> Self {
        static LABELS: Pool<Arc<[(Name, Name)]>> = Pool::new();
        let wanted = pairs.0.iter().filter(|(key, _)| !unwanted.contains(&&**key));
        let names: Vec<_> = wanted.map(|(key, value)| (key.name(), value.name())).collect();
        Self(LABELS.find_or(&names[..], || names[..].into()))
    }

    pub fn get(&self, key: &str) -> Option<&Name> {
        self.0.iter().find(|(candidate, _)| *candidate == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Name, Name)> {
        self.0.iter()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub key: Name,
    pub operator: Name,
    pub values: Box<[Name]>,
}

/// The only field that a node selector can match.
pub const NAME_FIELD: &str = "metadata.name";

impl Requirement {
    pub fn new<'v>(key: &str, operator: &str, values: impl IntoIterator<Item = &'v str>) -> Self {
        let operator = Name::new(if operator.is_empty() { "In" } else { operator });
        Self { key: Name::new(key), operator, values: values.into_iter().map(Name::new).collect() }
    }

    fn from_wire(requirement: &wire::Requirement) -> Self {
        Self::new(&requirement.key, &requirement.operator, requirement.values.iter().map(|value| &**value))
    }

    pub fn admits(&self, value: Option<&Name>) -> bool {
        let numbers = || value?.parse::<i64>().ok().zip(self.values.first()?.parse::<i64>().ok());
        match &*self.operator {
            "In" => value.is_some_and(|value| self.values.contains(value)),
            "NotIn" => !value.is_some_and(|value| self.values.contains(value)),
            "Exists" => value.is_some(),
            "DoesNotExist" => value.is_none(),
            "Gt" => numbers().is_some_and(|(value, bound)| value > bound),
            "Lt" => numbers().is_some_and(|(value, bound)| value < bound),
            _ => false,
        }
    }

    /// Whether no node can meet both. Drivers label a node's one zone under keys of their own.
    fn excludes(&self, other: &Self) -> bool {
        let is_one_label = self.key == other.key || self.key.ends_with("/zone") && other.key.ends_with("/zone");
        let are_lists = self.operator == "In" && other.operator == "In";
        is_one_label && are_lists && !self.values.iter().any(|value| other.values.contains(value))
    }

    pub fn names_one_node(&self) -> bool {
        (self.key == "kubernetes.io/hostname" || self.key == NAME_FIELD)
            && self.operator == "In"
            && self.values.len() == 1
    }

    /// In a PV's affinity, where drivers name a node under keys of their own.
    pub fn is_node_local(&self) -> bool {
        let is_drivers = ["/node", "/nodename", "/nodeid", "/hostname"].iter().any(|end| self.key.ends_with(end));
        self.names_one_node() || is_drivers && self.operator == "In" && self.values.len() == 1
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.values.iter().take(8).map(|value| &**value).collect::<Vec<_>>().join(", ");
        match (&*self.operator, self.values.len()) {
            ("In", 1) => write!(f, "{}={values}", self.key),
            (operator, 0) => write!(f, "{} {operator}", self.key),
            (operator, _) => write!(f, "{} {operator} ({values})", self.key),
        }
    }
}

/// Requirements that must all hold. With none, it matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector(pub Arc<[Requirement]>);

impl Selector {
    pub fn new(selector: &wire::LabelSelector) -> Self {
        let expressions = selector.match_expressions.iter().map(Requirement::from_wire);
        Self(Self::equal_to(&selector.match_labels).0.iter().cloned().chain(expressions).collect())
    }

    pub fn equal_to(labels: &wire::Pairs) -> Self {
        Self(labels.0.iter().map(|(key, value)| Requirement::new(key, "In", [&**value])).collect())
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.0.iter().all(|requirement| requirement.admits(labels.get(&requirement.key)))
    }

    /// The first requirement that a node does not meet.
    pub fn unmet_by(&self, node: &Name, labels: &Labels) -> Option<&Requirement> {
        self.0.iter().find(|requirement| {
            !requirement.admits(if requirement.key == NAME_FIELD { Some(node) } else { labels.get(&requirement.key) })
        })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::text::list(self.0.iter()))
    }
}

/// Terms of which a node must meet one. With none, every node will do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Affinity(pub Box<[Selector]>);

impl Affinity {
    pub fn new(terms: &[wire::NodeSelectorTerm]) -> Self {
        let selector = |term: &wire::NodeSelectorTerm| {
            let all = term.match_expressions.iter().chain(&term.match_fields).chain(&term.match_label_expressions);
            Selector(all.map(Requirement::from_wire).collect())
        };
        Self(terms.iter().map(selector).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admits(&self, node: &Name, labels: &Labels) -> bool {
        self.is_empty() || self.0.iter().any(|term| term.unmet_by(node, labels).is_none())
    }

    /// Whether no node, present or to come, can meet both.
    pub fn excludes(&self, other: &Self) -> bool {
        let clash = |a: &Selector, b: &Selector| a.0.iter().any(|one| b.0.iter().any(|other| one.excludes(other)));
        !self.is_empty() && !other.is_empty() && self.0.iter().all(|a| other.0.iter().all(|b| clash(a, b)))
    }

    pub fn names_one_node(&self) -> bool {
        matches!(&*self.0, [term] if term.0.iter().any(Requirement::names_one_node))
    }

    pub fn is_node_local(&self) -> bool {
        matches!(&*self.0, [term] if term.0.iter().any(Requirement::is_node_local))
    }
}

impl fmt::Display for Affinity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().take(4).map(Selector::to_string).collect::<Vec<_>>().join(", or "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_follow_kubernetes() {
        let five = Name::new("5");
        let admits = |operator, value| Requirement::new("k", operator, ["4"]).admits(value);
        let operators = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt", "Future"];
        assert_eq!(operators.map(|o| admits(o, Some(&five))), [false, true, true, false, true, false, false]);
        assert_eq!(operators.map(|o| admits(o, None)), [false, true, false, true, false, false, false]);
    }
}
