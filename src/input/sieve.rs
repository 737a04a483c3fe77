//! Takes the lines of a log out of text that may hold anything else besides.

use std::borrow::Cow;

use jiff::Timestamp;
use regex::regex;

use super::limits::MIB;
use super::logs::{Ledger, Log, Recognition};
use super::{paste, remark, terminal};

/// No ticket or mail holds as much, so it needs no tidying.
const LONGEST_PASTE: usize = MIB;

pub struct Sieve {
    log: Log,
    /// How much of the text has been through it.
    sifted: usize,
    is_after_blank: bool,
}

impl Sieve {
    pub fn new(name: &str, now: Timestamp) -> Self {
        Self { log: Log::new(name, now.into()), sifted: 0, is_after_blank: false }
    }

    /// Returns how many lines it took.
    pub fn sift_if_long(&mut self, text: &mut String, ledger: &mut Ledger) -> usize {
        if text.len() - self.sifted < LONGEST_PASTE {
            return 0;
        }
        let mut taken = 0;
        for line in text.split_off(self.sifted).lines() {
            match self.takes(line.trim(), ledger) {
                true => taken += 1,
                false => text.extend([line, "\n"]),
            }
        }
        self.sifted = text.len();
        taken
    }

    /// Returns whether it was the log of a program that handles volumes.
    pub fn finish(mut self, lines: &mut Vec<Cow<'_, str>>, ledger: &mut Ledger) -> bool {
        let taken: Vec<bool> = lines.iter().map(|line| self.takes(line, ledger)).collect();
        let recognition = self.log.finish(ledger);
        // Otherwise they may be a tool's output within an Event, or quote a message in a way that only a paste does.
        if recognition == Recognition::Volumes {
            let mut taken = taken.into_iter();
            lines.retain(|_| taken.next() == Some(false));
        }
        recognition > Recognition::Nothing
    }

    fn takes(&mut self, line: &str, ledger: &mut Ledger) -> bool {
        let is_after_blank = std::mem::replace(&mut self.is_after_blank, line.is_empty());
        !line.is_empty() && self.log.take(line, |entry| goes_on(entry, line, is_after_blank), ledger)
    }
}

/// Whether a line with no heading is more of the entry before it, and not what someone wrote below the log.
fn goes_on(entry: &str, line: &str, is_after_blank: bool) -> bool {
    let is_other = terminal::is_fence(line) || terminal::is_prompt(line) || paste::begins_section(line);
    // The journal's own remarks, lines left out, and a heading that is cut short.
    let is_gap = regex!(r"^(?:-- |\.\.\.|[IWE](?:$|[0-9]))").is_match(line);
    !is_other && !is_gap && !remark::follows(entry, line, is_after_blank)
}
