//! A file for each cause: its manual page, its checks on objects, and its summary, evidence and steps.
//!
//! `cause.rs` lists them, and `walk` decides which is asked when. rustfmt does not follow a macro to its files, so
//! format them with `cargo fmt --all -- src/causes/*.rs`.

#[cfg(test)]
mod tests;

use crate::{
    cause::{Cause, every_cause},
    wording::{Advice, Entry, Names, storage_system},
};

macro_rules! files {
    ($($cause:ident in $file:ident,)+) => {
        $(pub mod $file;)+

        pub fn entry(cause: Cause) -> &'static Entry {
            match cause { $(Cause::$cause => &$file::ENTRY),+ }
        }

        fn own_advice(cause: Cause, names: &Names) -> Advice {
            match cause { $(Cause::$cause => $file::advice(names)),+ }
        }
    };
}
every_cause!(files);

/// For a cause that an error message names.
pub fn advise(cause: Cause, names: &Names) -> Advice {
    let mut advice = own_advice(cause, names).with_fixes(names.fixes);
    if names.tanzu_guest {
        advice.steps.splice(0..0, storage_system::supervisor(names));
    }
    advice
}
