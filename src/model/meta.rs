//! Identity and life cycle, common to the kinds that can be stuck.

use super::Name;
use crate::{time::Time, unshown::NOT_SHOWN, wire};
use std::fmt;

/// Names an object within its kind. The namespace is empty for cluster-scoped kinds.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub namespace: Name,
    pub name: Name,
}

impl Key {
    pub fn new(namespace: &Name, name: &Name) -> Self {
        Self { namespace: namespace.clone(), name: name.clone() }
    }

    pub fn global(name: &Name) -> Self {
        Self { namespace: Name::default(), name: name.clone() }
    }

    /// For a reference: none if the kind has none, and empty if the input does not show it.
    pub fn published_namespace(&self) -> Option<String> {
        if self.namespace == NOT_SHOWN { Some(String::new()) } else { self.namespace.non_empty() }
    }

    /// Another object of the same namespace.
    pub fn beside(&self, name: &Name) -> Self {
        Self::new(&self.namespace, name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = self.namespace.is_empty() || self.namespace == NOT_SHOWN;
        if is_bare { self.name.fmt(f) } else { write!(f, "{}/{}", self.namespace, self.name) }
    }
}

/// A UID in 16 bytes where it is the usual UUID.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Uid {
    #[default]
    Unknown,
    Uuid([u8; 16]),
    Other(Name),
}

impl Uid {
    pub fn new(text: &str) -> Self {
        let packed = u128::from_str_radix(&text.replace('-', ""), 16).map(|number| Self::Uuid(number.to_be_bytes()));
        match packed {
            Ok(uuid) if uuid.to_string() == text => uuid,
            _ if text.is_empty() => Self::Unknown,
            _ => Self::Other(Name::new(text)),
        }
    }

    /// Both are known, and they name different objects.
    pub fn contradicts(&self, other: &Self) -> bool {
        *self != Self::Unknown && *other != Self::Unknown && self != other
    }
}

impl fmt::Display for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => Ok(()),
            Self::Other(name) => name.fmt(f),
            Self::Uuid(bytes) => {
                let hex = format!("{:032x}", u128::from_be_bytes(*bytes));
                write!(f, "{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..])
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Meta {
    pub key: Key,
    pub uid: Uid,
    /// The epoch where unknown, so that such an object counts as old.
    pub created: Time,
    pub deletion: Option<Box<Deletion>>,
}

#[derive(Debug, PartialEq)]
pub struct Deletion {
    /// When it should be gone: for a Pod, the end of its grace period.
    pub due: Time,
    /// Only finalizers keep it now.
    pub grace_is_over: bool,
    pub finalizers: Box<[Name]>,
}

impl Meta {
    pub fn new(key: &Key, meta: &wire::Meta) -> Self {
        let deletion = meta.deletion_timestamp.time().map(|due| {
            Box::new(Deletion {
                due,
                grace_is_over: meta.deletion_grace_period_seconds == Some(0),
                finalizers: meta.finalizers.iter().map(wire::Str::name).collect(),
            })
        });
        let created = meta.creation_timestamp.time().unwrap_or_default();
        Self { key: key.clone(), uid: Uid::new(&meta.uid), created, deletion }
    }

    pub fn name(&self) -> &Name {
        &self.key.name
    }

    /// It was pieced together from text, which may not show its age. Nobody pastes that while all is well.
    pub fn is_pasted(&self) -> bool {
        self.uid == Uid::Unknown
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion.is_some()
    }
}

/// The controller of an object, in the same namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner {
    pub kind: Name,
    pub name: Name,
}

impl Owner {
    pub fn of(meta: &wire::Meta) -> Option<Self> {
        meta.controller().map(|owner| Self { kind: owner.kind.name(), name: owner.name.name() })
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::Uid;

    #[test]
    fn every_uid_prints_as_it_was_given() {
        let uuid = "0e357584-35d7-449c-a456-30c7f813d064";
        assert!(matches!(Uid::new(uuid), Uid::Uuid(_)));
        for text in [uuid, "", "pod-app", &uuid.to_uppercase(), &uuid.replace('-', "0"), &format!("{uuid}0")] {
            assert_eq!(Uid::new(text).to_string(), text);
        }
    }
}
