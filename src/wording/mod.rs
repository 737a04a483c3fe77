//! What the causes word their findings with: the finding itself, and the phrases and steps that several share.

mod advice;
pub mod data;
pub mod driver;
mod entry;
mod errors;
mod finding;
pub mod holders;
pub mod rollout;
pub mod storage_system;

pub use {
    advice::{Advice, Names},
    entry::{Blame, Entry},
    finding::{Deadlock, Finding, Link, Part},
};

/// All that a cause's file usually needs.
pub mod prelude {
    pub use super::{
        advice::{Advice, Names, api_health, find_sidecar, named, safe_repair},
        entry::{Blame, Entry},
        finding::{Finding, Part, evidence, some_of},
        storage_system::{self, System},
    };
    pub use crate::{
        cause::{Cause, Confidence, Outlook, Risk, Stage},
        facts::{ResolvedVolume, Seen, View},
        index::Lookup,
        kind::Kind,
        step::Step,
    };
    pub(crate) use crate::{step::command, text};
}
