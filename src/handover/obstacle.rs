//! What can stand in a handover's way, and how the answers of several checks combine.

use crate::text;
use std::{collections::BTreeSet, fmt};

/// Why not, the most telling first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    Shared(Sharing),
    /// A clause that says what stands in the way.
    Blocked(String),
    /// Nothing is known to, but these things could not be seen.
    Unseen(BTreeSet<String>),
}

/// Something besides the old Pod uses an exclusive volume.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sharing {
    pub volume: String,
    pub users: String,
    pub is_single_pod: bool,
    /// Every user is on its way to an end.
    pub ends: bool,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shared(Sharing { volume, users, .. }) => write!(f, "{volume} is also used by {users}"),
            Self::Blocked(reason) => f.write_str(reason),
            Self::Unseen(things) => write!(f, "{} could not be checked", text::list(things)),
        }
    }
}

pub type Check = Result<(), Obstacle>;

pub fn unseen(thing: impl Into<String>) -> Obstacle {
    Obstacle::Unseen([thing.into()].into())
}

pub fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(Obstacle::Blocked(otherwise())) }
}

pub fn require_sight(sees: bool, thing: &str) -> Check {
    if sees { Ok(()) } else { Err(unseen(thing)) }
}

/// The first known obstacle, or else all that went unseen. So a blind spot never hides a fault.
pub fn all(checks: impl IntoIterator<Item = Check>) -> Check {
    let mut blind_spots = BTreeSet::new();
    for obstacle in checks.into_iter().filter_map(Result::err) {
        match obstacle {
            Obstacle::Unseen(things) => blind_spots.extend(things),
            known => return Err(known),
        }
    }
    if blind_spots.is_empty() { Ok(()) } else { Err(Obstacle::Unseen(blind_spots)) }
}
