//! Reads the logs of the kubelet, the control plane, CSI sidecars and drivers, a line at a time.
//!
//! `line` and `entry` take a line apart, `writer` asks each program's reader what it says of a volume, and the `ledger`
//! keeps the errors that no success has followed.

mod attacher;
mod calls;
mod driver;
mod ends;
mod entry;
mod events;
mod executor;
mod ledger;
mod line;
mod pods;
mod provisioner;
mod refusal;
mod report;
mod stamp;
mod wording;
mod writer;

use regex::regex;
use std::collections::HashMap;

pub use ledger::Ledger;
use {
    entry::Entry,
    line::{Format, Line},
    stamp::Stamp,
    writer::Writer,
};

use crate::{logged::Component, time::Time};

const LONGEST_ENTRY: usize = 32 << 10;
/// In one file. Any more are read as one.
const MOST_WRITERS: usize = 2000;

/// One file, or one container's log.
pub struct Log {
    /// Who wrote it, and where, if the lines do not say.
    component: Option<Component>,
    node: String,
    now: Time,
    writers: HashMap<String, Source>,
    /// That of the last line.
    origin: String,
    kind: Recognition,
}

/// How much of a text was understood, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recognition {
    Nothing,
    /// It is of a program that handles volumes, and says nothing of one.
    Program,
    Volumes,
}

struct Source {
    number: usize,
    writer: Writer,
    /// Its last entry, which more lines may add to.
    open: Option<Line>,
    stamp: Stamp,
}

/// Whether this line is surely of a log that tells of volumes.
pub fn begins(text: &str) -> bool {
    may_matter(text) && is_line(text)
}

/// A quick test, which nearly all lines of other programs fail.
pub fn may_matter(text: &str) -> bool {
    regex!("(?i-u)volume|csi|rpc|mount|claim|pvc|kubelet|disk|provision").is_match(text)
}

pub fn is_line(text: &str) -> bool {
    let line = Line::parse(text, "", Time::default());
    line.heading.is_some() || !line.origin.is_empty()
}

impl Log {
    /// `name` is that of its file, which may say whose it is.
    pub fn new(name: &str, now: Time) -> Self {
        let (node, writers, origin) = Default::default();
        Self { component: writer::named(name), node, now, writers, origin, kind: Recognition::Nothing }
    }

    pub fn of_container(component: Component, node: &str, now: Time) -> Self {
        Self { component: Some(component), node: node.into(), ..Self::new("", now) }
    }

    /// Whether the line is of a log. `goes_on` says whether one with nothing in front may be more of an entry.
    pub fn take(&mut self, text: &str, goes_on: impl FnOnce(&str) -> bool, ledger: &mut Ledger) -> bool {
        let mut line = Line::parse(&text[..text.floor_char_boundary(LONGEST_ENTRY)], &self.origin, self.now);
        if self.writers.len() >= MOST_WRITERS && !self.writers.contains_key(&line.origin) {
            line.origin.clear();
        }
        self.origin.clone_from(&line.origin);
        if line.heading.is_some() {
            self.close(ledger);
            let writer = || Writer::new(writer::named(&line.origin).or(self.component));
            let stamp = Stamp { time: self.now, is_dated: false };
            let new = || Source { number: ledger.new_writer(), writer: writer(), open: None, stamp };
            let source = self.writers.entry(line.origin.clone()).or_insert_with(new);
            source.open = Some(line);
            return true;
        }
        let open = self.writers.get_mut(&line.origin).and_then(|source| source.open.as_mut());
        let Some(open) = open.filter(|open| line.is_wrapped || goes_on(&open.text)) else {
            self.close(ledger);
            // What follows a prompt or a remark is another excerpt, perhaps of another program and day.
            self.writers.remove(&line.origin);
            return line.is_wrapped && !line.host.is_empty();
        };
        // The other formats escape their line ends, and what follows them is a stack trace.
        if open.heading.as_ref().is_some_and(|it| it.format == Format::Klog) && open.text.len() < LONGEST_ENTRY {
            open.text.extend(["\n", &line.text]);
        }
        true
    }

    pub fn is_recognised(&self) -> bool {
        self.kind > Recognition::Nothing
    }

    pub fn finish(mut self, ledger: &mut Ledger) -> Recognition {
        let mut origins: Vec<_> = self.writers.keys().cloned().collect();
        origins.sort();
        for origin in origins {
            self.origin = origin;
            self.close(ledger);
        }
        ledger.has_logs |= self.kind > Recognition::Nothing;
        self.kind
    }

    /// Reads the last entry of the current writer.
    fn close(&mut self, ledger: &mut Ledger) {
        let Some(source) = self.writers.get_mut(&self.origin) else { return };
        let Some(Line { heading: Some(heading), text, stamp, host, .. }) = source.open.take() else { return };
        let entry = Entry::new(heading, &text);
        source.stamp = stamp.or(entry.stamp).unwrap_or(source.stamp);
        let report = source.writer.read(&entry, &self.origin, source.stamp.time);
        ledger.goes_on(source.number, source.stamp.time, &source.writer.driver);
        self.kind = self.kind.max(source.writer.component.map_or(Recognition::Nothing, |_| Recognition::Program));
        if let Some(mut report) = report {
            self.kind = Recognition::Volumes;
            if report.about.node.is_empty() && report.is_on_node() {
                report.about.node = if host.is_empty() { self.node.clone() } else { host };
            }
            ledger.note(report, source.number, source.stamp);
        } else if source.writer.may_be_of_volumes(&entry) {
            ledger.note_unread(source.number, source.stamp.time, &wording::error(&entry, &entry.message, false));
        }
    }
}
