//! The command line of a test program.

use std::ffi::OsString;
use std::num::NonZero;

use clap::{ArgAction, CommandFactory, FromArgMatches};
use libtest_mimic::Arguments;

/// libtest-mimic's arguments, but with any number of filters, as libtest takes them.
pub struct Selection {
    arguments: Arguments,
    filters: Vec<String>,
}

impl Selection {
    pub fn from_args() -> Self {
        Self::parse(std::env::args_os())
    }

    /// The first word is the program's name. Exits if the rest is wrong.
    pub fn parse(words: impl IntoIterator<Item: Into<OsString> + Clone>) -> Self {
        let matches = Arguments::command()
            .mut_arg("filter", |filter| filter.action(ArgAction::Append))
            .mut_arg("nocapture", |flag| flag.alias("no-capture"))
            .get_matches_from(words);
        let filters = matches.get_many("filter").into_iter().flatten().cloned().collect();
        Self { arguments: Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), filters }
    }

    pub(super) fn arguments(&self) -> Arguments {
        self.arguments.clone()
    }

    pub(super) fn matches(&self, name: &str) -> bool {
        let fits = |pattern: &String| if self.arguments.exact { name == pattern } else { name.contains(pattern) };
        (self.filters.is_empty() || self.filters.iter().any(fits)) && !self.arguments.skip.iter().any(fits)
    }

    /// No scenario is ignored or a benchmark, so asking for those runs none.
    pub(super) fn runs(&self, name: &str) -> bool {
        let Arguments { list, ignored, bench, .. } = self.arguments;
        !(list || ignored || bench) && self.matches(name)
    }

    pub(super) fn groups_at_once(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.arguments.test_threads.unwrap_or_else(cores).max(1)
    }
}
