//! Gathers the lines of a source that are not YAML or JSON: pasted output, and whatever stands around a dump.

use jiff::Timestamp;

use super::error::{Error, Fault};
use super::objects::Objects;
use super::paste::{self, Found};
use super::sieve::Sieve;
use super::{limits, logs, terminal};

pub struct Prose {
    log: Sieve,
    text: String,
    lines: usize,
    /// The indentation of the pasted output that is going on, in which YAML and JSON are only part of messages.
    paste_indent: Option<usize>,
    first_notice: Option<u64>,
    first_error: Option<u64>,
    first_table: Option<u64>,
    first_other: Option<u64>,
}

impl Prose {
    pub fn new(name: &str, now: Timestamp) -> Self {
        let (text, lines, paste_indent, first_notice, first_error, first_table, first_other) = Default::default();
        Self {
            log: Sieve::new(name, now),
            text,
            lines,
            paste_indent,
            first_notice,
            first_error,
            first_table,
            first_other,
        }
    }

    /// Keeps a log from filling memory. What is short enough to have been pasted waits, to be tidied as a whole.
    pub fn sift(&mut self, objects: &mut Objects<'_>) {
        self.lines -= self.log.sift_if_long(&mut self.text, objects.ledger());
    }

    pub fn paste_indent(&self) -> Option<usize> {
        self.paste_indent
    }

    /// A container's arguments can hold anything: commands, fences, whole manifests.
    pub fn is_within_paste(&self, line: &[u8]) -> bool {
        self.paste_indent.is_some_and(|indent| line.iter().take_while(|&&byte| byte == b' ').count() > indent + 2)
    }

    pub fn push(&mut self, line: &str, number: u64) -> Result<(), Error> {
        self.lines += 1;
        if self.lines > limits::TEXT_LINES || self.text.len() + line.len() > limits::TEXT_BYTES {
            return Err(Fault::TooMuchText.at(number));
        }
        self.text.extend([line, "\n"]);
        let content = line.trim();
        if !self.is_within_paste(line.as_bytes()) && (terminal::is_fence(content) || terminal::is_prompt(content)) {
            self.paste_indent = None;
        } else if self.paste_indent.is_some() || content.is_empty() || content.starts_with(['#', '%']) {
        } else if paste::begins(content) || logs::begins(content) && !terminal::is_kubectls(content) {
            self.paste_indent = Some(terminal::indent_of(line));
            self.first_other.get_or_insert(number);
        } else if terminal::is_error(content) {
            self.first_error.get_or_insert(number);
        } else if terminal::is_table_heading(content) {
            self.first_table.get_or_insert(number);
        } else if content.starts_with("No resources found") {
            self.first_notice.get_or_insert(number);
        } else if !terminal::is_stderr(content) {
            self.first_other.get_or_insert(number);
        }
        Ok(())
    }

    /// A dump or a document mark came, which no pasted message runs across.
    pub fn interrupt(&mut self) {
        self.paste_indent = None;
        if !self.text.is_empty() && !self.text.ends_with("```\n") {
            self.text.push_str("```\n");
        }
    }

    /// What the text holds. Fails if neither it nor the dumps beside it held anything.
    pub fn finish(self, objects: &mut Objects<'_>, now: Timestamp) -> Result<Found, Error> {
        let (refusal, mut lines) = (self.why_useless(), paste::lines(&self.text));
        let is_log = self.log.finish(&mut lines, objects.ledger());
        let mut found = match paste::read(&lines, now, objects.has_pods()) {
            Some(found) => found,
            None if is_log => Found { objects: Vec::new(), notes: Vec::new(), has_unread_fault: false },
            None if objects.recognised() == 0 => return Err(refusal),
            None => {
                let first = self.first_table.into_iter().chain(self.first_other).min();
                let note =
                    first.map(|line| format!("passed over text that is no Kubernetes object, first at line {line}"));
                Found { notes: note.into_iter().collect(), ..Found::default() }
            }
        };
        let incomplete = |line| format!("line {line} is an error from kubectl, so some objects may be missing");
        found.notes.extend(self.first_error.map(incomplete));
        Ok(found)
    }

    fn why_useless(&self) -> Error {
        match (self.first_table, self.first_error.or(self.first_notice)) {
            (Some(line), _) => Fault::Table.at(line),
            (None, Some(line)) => Fault::Refusal.at(line),
            _ if self.text.trim().is_empty() => Fault::Empty.into(),
            _ => Fault::Unrecognised.into(),
        }
    }
}
