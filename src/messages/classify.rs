//! Judges one message: of the entries that it matches, the best tier and then the innermost link decides.

use super::{
    Context, Fix, Reading, Weight,
    chain::Chain,
    extract::without_routine_wrapper,
    knowledge::{BUILT_IN, Bearing, File, Knowledge, Match},
    phrase::Text,
};
use crate::cause::{Cause, Confidence};
use std::{borrow::Cow, cmp::Reverse};

/// Of a longer message only the two ends are read: the operation comes first and the innermost error last.
const LONGEST_END: usize = 3000;
const UNRECOGNISED: Reading =
    Reading { cause: Cause::Unknown, confidence: Confidence::Possible, weight: Weight::Vague, fixes: [None; 2] };

/// Reads an event's message, an attach or detach error, a scheduler condition or a container's status message.
pub fn classify(message: &str, context: &Context) -> Reading {
    judge(&BUILT_IN, message, context).0
}

/// The driver whose name or own wording is in the text, for input that does not say.
pub fn driver_shown_by(text: &str) -> Option<&'static str> {
    BUILT_IN.driver_shown_by(&both_ends(text))
}

/// With all the matches that it rests on.
pub(super) fn judge(knowledge: &'static Knowledge, message: &str, context: &Context) -> (Reading, Vec<Match<'static>>) {
    let message = message.split_once(" preemption: ").map_or(message, |(reasons, _)| reasons);
    let message = both_ends(without_routine_wrapper(message));
    let (chain, mut text) = (Chain::of(&message), knowledge.vocabulary.read(&message, context.names));
    let files = knowledge.files_for(&message, &text, context);
    let read = |text: &Text| {
        let matches = files.iter().flat_map(|&(file, bearing)| file.matches(bearing, text, &chain, context.stage));
        let matches: Vec<_> = matches.collect();
        let reading = decide(&matches).unwrap_or(UNRECOGNISED);
        (Reading { fixes: fixes(reading.cause, &matches, &files, context), ..reading }, matches)
    };
    let first = read(&text);
    // "volume not found" still says so when a claim is called "not".
    if first.0.confidence == Confidence::Possible && text.doubt_names() {
        let second = read(&text);
        if first.0.weight < Weight::Specific || second.0.confidence < Confidence::Possible {
            return second;
        }
    }
    first
}

fn both_ends(message: &str) -> Cow<'_, str> {
    if message.len() <= 2 * LONGEST_END {
        return message.into();
    }
    let head = &message[..message.floor_char_boundary(LONGEST_END)];
    let tail = &message[message.ceil_char_boundary(message.len() - LONGEST_END)..];
    format!("{head} {tail}").into()
}

/// No step of this looks at the order of the matches.
fn decide(matches: &[Match<'static>]) -> Option<Reading> {
    let rank = |it: &Match| (Reverse(it.tier), it.depth);
    let best = matches.iter().map(rank).max()?;
    let rivals: Vec<_> = matches.iter().filter(|it| rank(it) == best).collect();
    let left: Vec<_> = rivals.iter().filter(|it| !rivals.iter().any(|other| covers(other, it))).collect();
    let winner = left.iter().max_by_key(|it| {
        let Reading { cause, confidence, weight, .. } = it.reading();
        let closeness = (it.bearing, it.found.words, Reverse(it.found.span.len()));
        (confidence == Confidence::Confirmed, closeness, weight, Reverse((cause, confidence)))
    })?;
    let reading = winner.reading();
    let differs = |it: &Match| it.entry.cause != reading.cause;
    let is_tie = left.iter().any(|it| differs(it)) || matches.iter().any(|it| differs(it) && contests(it, winner));
    Some(if is_tie { Reading { confidence: Confidence::Possible, ..reading } } else { reading })
}

/// Whether other words of the message name a cause just as surely.
fn contests(other: &Match<'static>, winner: &Match<'static>) -> bool {
    let (theirs, ours) = (&other.found.span, &winner.found.span);
    let is_apart = theirs.end <= ours.start || ours.end <= theirs.start;
    let is_sure = |it: &Match<'static>| it.reading().confidence == Confidence::Likely && it.depth.0;
    // A provider's code can be broader than the sentence that comes with it.
    let says_more = other.depth >= winner.depth && other.found.words > winner.found.words;
    is_apart && (other.tier == winner.tier || says_more) && is_sure(other) && is_sure(winner)
}

/// Whether one match explains the other's words and more, or the same words in narrower circumstances.
fn covers(outer: &Match<'static>, inner: &Match<'static>) -> bool {
    let (wide, narrow) = (&outer.found.span, &inner.found.span);
    let encloses = narrow.is_empty() || (wide.start <= narrow.start && narrow.end <= wide.end);
    encloses && (outer.found.words, outer.narrowness()) > (inner.found.words, inner.narrowness())
}

/// The fix for this very error, then the driver's usual one unless the first is the driver's own.
fn fixes(
    cause: Cause,
    matches: &[Match<'static>],
    files: &[(&'static File, Bearing)],
    context: &Context,
) -> [Option<Fix>; 2] {
    // Another driver's fix is worth a mention only while it could be this one.
    let may_apply = |it: &&Match| it.entry.cause == cause && (it.bearing != Bearing::Lent || context.driver.is_none());
    let offered = matches.iter().filter(may_apply).filter_map(|it| Some((it, it.fix()?)));
    let own = offered.max_by_key(|(it, fix)| (Reverse(it.tier), it.bearing, it.found.words, it.depth, fix.text));
    let usual = files.iter().filter(|(_, bearing)| *bearing != Bearing::Lent);
    let usual = usual.filter_map(|&(file, bearing)| Some((bearing, file.usual_fix(cause, bearing)?)));
    let usual = usual.max_by_key(|(bearing, fix)| (*bearing, fix.only_for.is_none(), fix.text));
    let adds_to_it = |(bearing, _): &(Bearing, Fix)| own.is_none_or(|(it, _)| it.bearing < *bearing);
    [own.map(|(_, fix)| fix), usual.filter(adds_to_it).map(|(_, fix)| fix)]
}
