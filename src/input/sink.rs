//! Where the objects of an input go.

use serde::{Deserialize, Serialize};

use super::logs::Ledger;
use crate::kind::Kind;

/// What text shows of how long an object has waited. A pasted object has it as `age`, beside its `metadata`.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Age {
    #[default]
    Shown,
    /// Dates, but not when the text was captured.
    OnlyDates,
    /// The object's times only put its events in order.
    NotShown,
}

impl Age {
    pub fn of(pasted: &str) -> Self {
        #[derive(Deserialize)]
        struct Marked {
            age: Age,
        }
        serde_json::from_str(pasted).map(|Marked { age }| age).unwrap_or_default()
    }
}

/// What an input holds besides the objects that a sink gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aside {
    List,
    OtherKind,
    /// Text tells of a volume's fault, and no pasted object shows it.
    UnreadFault,
}

/// Receives what the readers find.
pub trait Sink {
    /// One object as JSON text (it may lack `kind`). Err is why it cannot be decoded, without its values; the
    /// reader adds file and place and fails.
    fn object(&mut self, kind: Kind, json: &str) -> Result<(), String>;
    /// The input holds the complete, possibly empty, list of this kind (a typed `PodList`, a bundle's file), in one
    /// namespace or (None) unspecified or cluster-scoped.
    fn listed(&mut self, kind: Kind, namespace: Option<&str>);
    /// An object pieced together from pasted text, in the API's JSON shape. It proves nothing about what is absent.
    fn pasted(&mut self, kind: Kind, json: &str) -> Result<(), String>;
    fn aside(&mut self, _: Aside) {}
    /// Where the errors and successes of all logs meet.
    fn ledger(&mut self) -> &mut Ledger;
    /// Bytes read so far from this source and its size if known; called about once a megabyte.
    fn progress(&mut self, source: &str, read: u64, size: Option<u64>);
}
