//! The errors of all logs that no success has followed, in bounded memory and whatever order the logs come in.

use std::{collections::HashMap, time::Duration};

use super::{
    ends::{self, Ends, Moment, key},
    report::{Outcome, Report},
    stamp::{self, Stamp},
};
use crate::{
    logged::{About, Component, LoggedError, Operation, Trouble},
    messages,
    time::Time,
};

const MOST_BYTES: usize = 96 << 20;
/// Of one operation: the first, which timeouts often only echo, and the latest.
const MOST_ERRORS: usize = 6;
const LONGEST_UNREAD: usize = 2000;
/// The kubelet retries within two minutes, and a sidecar within five.
const RETRY_IS_OVERDUE: Duration = Duration::from_secs(20 * 60);

#[derive(Debug, Default, PartialEq)]
pub struct Ledger {
    open: HashMap<u64, Open>,
    ends: Ends,
    /// The other names of a Pod's UID, a claim's UID or an attachment.
    aliases: HashMap<u64, About>,
    /// Each one's last time, and its driver.
    writers: Vec<(Time, String)>,
    /// By writer: its last error that no reader understood, unless an outcome has followed.
    unread: HashMap<usize, (Time, String)>,
    nameless: Option<Nameless>,
    reports: u64,
    bytes: usize,
    alias_bytes: usize,
    /// Whether any log is of a program that handles volumes.
    pub has_logs: bool,
    /// Whether there were too many errors, so that the oldest were dropped.
    pub has_overflowed: bool,
}

#[derive(Debug, PartialEq)]
struct Open {
    operation: Operation,
    component: Component,
    about: About,
    writer: usize,
    errors: Vec<Seen>,
    is_dated: bool,
    /// From a heading's time to the true one, where the text has shown that.
    correction: Option<i64>,
}

/// The last error that named nothing.
#[derive(Debug, PartialEq)]
struct Nameless {
    writer: usize,
    at: Time,
    /// Its first line, without the opening words.
    core: String,
    name: u64,
}

#[derive(Debug, PartialEq)]
struct Seen {
    gist: u64,
    message: String,
    first: Moment,
    last: Moment,
}

impl Ledger {
    pub(super) fn new_writer(&mut self) -> usize {
        self.writers.push(Default::default());
        self.writers.len() - 1
    }

    pub(super) fn goes_on(&mut self, writer: usize, at: Time, driver: &str) {
        let (last, known) = &mut self.writers[writer];
        *last = at.max(*last);
        driver.clone_into(known);
    }

    pub(super) fn note_unread(&mut self, writer: usize, at: Time, error: &str) {
        self.unread.insert(writer, (at, error[..error.floor_char_boundary(LONGEST_UNREAD)].into()));
    }

    /// The latest of the errors that a log ends in and that were not understood.
    pub fn unread(&self) -> Option<String> {
        let current =
            self.unread.iter().filter(|(writer, (at, _))| self.writers[**writer].0.since(*at) <= RETRY_IS_OVERDUE);
        current.map(|(_, error)| error).max().map(|(_, error)| error.clone())
    }

    pub(super) fn note(&mut self, report: Report, writer: usize, stamp: Stamp) {
        if report.is_outcome() {
            self.unread.remove(&writer);
        }
        let Report { component, about, outcome, exact } = report;
        self.reports += 1;
        let at = (stamp.time, self.reports);
        self.learn(&about);
        match outcome {
            Outcome::Mentioned => {}
            Outcome::Past(operations) => self.ends.note(operations, &about, writer, at),
            Outcome::Succeeded(operation) => self.ends.note(ends::ended_by(operation), &about, writer, at),
            Outcome::Failed(_, message) if message.is_empty() => {}
            Outcome::Failed(operation, message) => {
                let correction = exact.map(|exact| exact.millis_after(stamp.time));
                let open = Open {
                    operation,
                    component,
                    about,
                    writer,
                    errors: Vec::new(),
                    is_dated: stamp.is_dated,
                    correction,
                };
                self.fail(open, message, at);
            }
        }
    }

    fn learn(&mut self, about: &About) {
        let has_room = self.alias_bytes < MOST_BYTES / 2;
        for (key, names) in identities(about).filter(|(_, names)| has_room && *names != About::default()) {
            let known = self.aliases.remove(&key);
            self.alias_bytes -= known.as_ref().map_or(0, About::bytes);
            let names = names.or(&known.unwrap_or_default());
            self.alias_bytes += names.bytes();
            self.aliases.insert(key, names);
        }
    }

    fn fail(&mut self, mut open: Open, message: String, at: Moment) {
        let gist = || key(messages::normalize(&message));
        let About { pod, pod_uid, namespace, .. } = &open.about;
        let name = open.about.ids().into_iter().next().or_else(|| ends::volume_in_pod(&open.about));
        let name =
            name.or([pod_uid, pod].into_iter().find(|it| !it.is_empty()).map(|pod| format!("{namespace}/{pod}")));
        let name = name.map_or_else(|| self.name_for(open.writer, &message, at.0), key);
        let place = ends::place(open.operation, &open.about).filter(|_| open.about.attachment.is_empty());
        let key =
            key((open.operation, open.component, name, place, (open.operation == Operation::Attach).then_some(pod)));
        if let Some(earlier) = self.open.remove(&key) {
            self.bytes -= earlier.bytes();
            (open.about, open.errors) = (open.about.or(&earlier.about), earlier.errors);
            open.correction = open.correction.or(earlier.correction);
        }
        open.drop_ended(&mut self.ends);
        // What is left of a last line that was cut short says less than the whole of it did before.
        let same = open.errors.iter().position(|seen| seen.message.starts_with(&message)).ok_or_else(gist);
        match same.or_else(|gist| open.errors.iter().position(|seen| seen.gist == gist).ok_or(gist)) {
            Ok(position) => {
                let seen = &mut open.errors[position];
                (seen.first, seen.last) = (seen.first.min(at), seen.last.max(at));
            }
            Err(gist) => open.errors.push(Seen { gist, message, first: at, last: at }),
        }
        if open.errors.len() > MOST_ERRORS {
            open.errors[1..].sort_by_key(|seen| seen.last);
            open.errors.remove(1);
        }
        self.bytes += open.bytes();
        self.open.insert(key, open);
        if self.bytes > MOST_BYTES {
            self.make_room();
        }
    }

    /// An error that names nothing goes by its words, or by those of the one just before it, which it wraps.
    fn name_for(&mut self, writer: usize, message: &str, at: Time) -> u64 {
        let is_wrapped = |it: &Nameless| {
            it.writer == writer && at.since(it.at).as_secs() < 2 && it.core.len() >= 10 && message.contains(&it.core)
        };
        let wrapped = self.nameless.take().filter(is_wrapped);
        let name = wrapped.map_or_else(|| key((writer, messages::normalize(message))), |it| it.name);
        let line = message.lines().next().unwrap_or_default();
        let core = line.split_once(": ").map_or(line, |(_, core)| core).into();
        self.nameless = Some(Nameless { writer, at, core, name });
        name
    }

    /// Drops what is over, then the oldest, until half of the room is free.
    fn make_room(&mut self) {
        let mut all: Vec<_> = self.open.drain().collect();
        all.retain_mut(|(_, open)| open.drop_ended(&mut self.ends));
        all.sort_by_key(|(_, open)| open.last());
        self.bytes = 0;
        while let Some((key, open)) = all.pop_if(|_| self.bytes < MOST_BYTES / 2) {
            self.bytes += open.bytes();
            self.open.insert(key, open);
        }
        self.has_overflowed |= !all.is_empty();
    }

    /// Oldest first. A line without a year is taken to be of the year before `now`.
    pub fn finish(mut self, now: Time) -> Vec<Trouble> {
        let mut all: Vec<Open> = self.open.into_values().collect();
        all.retain_mut(|open| {
            let aliases = identities(&open.about).filter_map(|(key, _)| self.aliases.get(&key));
            open.about = aliases.fold(open.about.clone(), About::or);
            open.drop_ended(&mut self.ends)
        });
        all.sort_by_key(Open::last);
        all.into_iter().map(|open| open.trouble(&self.writers, now)).collect()
    }
}

impl Open {
    fn bytes(&self) -> usize {
        self.about.bytes() + self.errors.iter().map(|seen| size_of::<Seen>() + seen.message.len()).sum::<usize>()
    }

    fn last(&self) -> Moment {
        self.errors.iter().map(|seen| seen.last).max().unwrap_or_default()
    }

    /// Returns whether any error is left.
    fn drop_ended(&mut self, ends: &mut Ends) -> bool {
        let end = ends.last(self.operation, &self.about, self.writer);
        self.errors.retain(|seen| seen.last > end);
        self.errors.iter_mut().filter(|seen| seen.first < end).for_each(|seen| seen.first = seen.last);
        !self.errors.is_empty()
    }

    fn trouble(self, writers: &[(Time, String)], now: Time) -> Trouble {
        let ((end, driver), last) = (&writers[self.writer], self.last().0);
        let guessed = || if self.is_dated { 0 } else { stamp::in_year_before(last, now).millis_after(last) };
        let shift = self.correction.filter(|_| !self.is_dated).unwrap_or_else(guessed);
        let error = |seen: Seen| LoggedError {
            message: seen.message,
            first: seen.first.0.shifted(shift),
            last: seen.last.0.shifted(shift),
        };
        Trouble {
            operation: self.operation,
            component: self.component,
            about: self.about.or(&About { driver: driver.clone(), ..About::default() }),
            errors: self.errors.into_iter().map(error).collect(),
            is_dated: self.is_dated || self.correction.is_some(),
            has_lapsed: end.since(last) > RETRY_IS_OVERDUE,
        }
    }
}

/// The objects that a line names, surest first, each with the names that go with it for good.
fn identities(about: &About) -> impl Iterator<Item = (u64, About)> {
    let About { namespace, pod, pod_uid, claim, claim_uid, pv, attachment, node, .. } = about;
    let placed = || About { namespace: namespace.clone(), ..About::default() };
    let of = |id: &String, names: &dyn Fn() -> About| (!id.is_empty()).then(|| (key(id), names()));
    [
        of(attachment, &|| About { pv: pv.clone(), node: node.clone(), ..About::default() }),
        of(pod_uid, &|| About { pod: pod.clone(), ..placed() }),
        of(claim_uid, &|| About { claim: claim.clone(), ..placed() }),
        // The kubelet's errors give a Pod's name without its namespace, and its other lines often without its UID.
        of(pod, &placed),
    ]
    .into_iter()
    .flatten()
}
