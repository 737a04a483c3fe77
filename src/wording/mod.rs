//! What the causes word their findings with: the finding itself, and the phrases and steps that several share.

mod advice;
mod crash;
pub mod data;
mod driver;
mod entry;
mod errors;
mod expansion;
mod finding;
mod holders;
mod pause;
pub mod rollout_steps;
mod root;
pub mod snapshot;
pub mod storage_system;

pub use {
    advice::{Advice, Names},
    entry::{Blame, Entry},
    finding::{Finding, Link, Part},
    pause::Pause,
    root::Root,
};

/// All that a cause's file usually needs.
pub mod prelude {
    pub use super::{
        advice::*,
        data,
        driver::*,
        entry::*,
        finding::*,
        holders::*,
        rollout_steps,
        root::Root,
        storage_system::{self, System},
    };
    pub use crate::{
        api::Evidence,
        cause::*,
        facts::*,
        index::Lookup,
        kind::Kind,
        model::*,
        step::{Step, merge_patch},
        time::Time,
    };
    pub(crate) use crate::{messages, step::command, text};
}
