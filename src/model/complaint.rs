//! Finds, in a container's last words, a filesystem's error and the path that it is about.
//!
//! An application's output can hold secrets, so nothing here keeps any of it.

use regex::regex;
use std::ops::Range;

/// The end of the output is what counts.
pub const LAST_LINES: usize = 200;
const LONGEST_LINE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileError {
    NoSpace,
    OverQuota,
    ReadOnly,
    Denied,
    NotPermitted,
    /// The program's own test, which does not say why.
    NotWritable,
}

impl FileError {
    /// Our own words for it, which `last_error` reads back.
    pub fn words(self) -> &'static str {
        match self {
            Self::NoSpace => "no space left on device",
            Self::OverQuota => "disk quota exceeded",
            Self::ReadOnly => "read-only file system",
            Self::Denied => "permission denied",
            Self::NotPermitted => "operation not permitted",
            Self::NotWritable => "not writable",
        }
    }

    /// The surest that a line in lower case has, and where.
    fn find(line: &str) -> Option<(Self, Range<usize>)> {
        let patterns = [
            (Self::OverQuota, regex!(r"(?-u)dis[ck] quota exceeded|\bedquot\b|\berr(?:no|code):? ?122\b")),
            (
                Self::NoSpace,
                regex!(
                    r"(?x-u) no\ space\ left | \benospc\b | \b (?: errno | errcode | os\ error ) :?\ ? 28 \b
                    | disk\ (?: is\ )? full | not\ enough\ (?: disk\ )? space | (?: out\ of | insufficient )\ disk\ space"
                ),
            ),
            (Self::ReadOnly, regex!(r"(?-u)read[- ]?only file ?system|\berofs\b|\b(?:errno|errcode|os error):? ?30\b")),
            (
                Self::Denied,
                regex!(
                    r"(?x-u) permission\ denied | \beacces\b | accessdeniedexception:\ / | \b (?: errno | errcode | os\ error ) :?\ ? 13 \b
                    | access\ to\ the\ path"
                ),
            ),
            (
                Self::NotPermitted,
                regex!(r"(?-u)operation not permitted|\beperm\b|has wrong ownership|has invalid permissions"),
            ),
            (
                Self::NotWritable,
                regex!(
                    r"(?-u)(?:not|n't|must be) write?able|\b(?:un|non-)write?able|no write (?:access|permission)|read-only directory"
                ),
            ),
        ];
        patterns.into_iter().find_map(|(error, pattern)| Some((error, pattern.find(line)?.range())))
    }
}

/// The error that the output ends in, and what `place` makes of its path, which it is given without `.` and `..`.
pub fn last_error<T: PartialEq>(output: &str, place: impl Fn(&[&str]) -> Option<T>) -> Option<(FileError, T)> {
    let (mut vague, mut has_later_error) = (None, false);
    for line in output.lines().rev().take(LAST_LINES) {
        let line = Line::new(line);
        if line.is_routine() {
            continue;
        }
        match line.error().map(|(error, path)| (error, place(&components(path)))) {
            // Entry points try chown and chmod, and carry on without.
            Some(_) if has_later_error && line.changes_owner() => {}
            Some((FileError::NotWritable, Some(found))) => vague = vague.or(Some(found)),
            Some((error, Some(found))) if vague.as_ref().is_none_or(|it| *it == found) => return Some((error, found)),
            Some(_) => break,
            None if line.names_another_reason() => break,
            None => has_later_error |= line.is_fatal(),
        }
    }
    Some((FileError::NotWritable, vague?))
}

/// Of an absolute path.
pub fn components(path: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { _ = kept.pop() } else { kept.push(part) }
    }
    kept
}

struct Line {
    text: String,
    paths: Vec<Range<usize>>,
    /// In lower case, with its paths blanked out: a file can have any name.
    words: String,
}

impl Line {
    fn new(line: &str) -> Self {
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        // Colours, and the slashes that JSON may escape.
        let text = regex!(r"\x1b\[[0-9;]*m").replace_all(line, " ").replace("\\/", "/");
        let path = regex!(
            r#"(?:^|[ \t'"`‘“«(\[{<=,]|(?:file|[^a-z]):|file://)(/[^/ \t'"`’”»()\[\]{}<>,;:\\][^ \t'"`’”»()\[\]{}<>,;:\\]*)"#
        );
        let found = path.captures_iter(&text).filter_map(|found| found.get(1));
        let paths: Vec<_> = found.map(|it| it.start()..it.start() + it.as_str().trim_end_matches('.').len()).collect();
        let mut words = text.to_ascii_lowercase();
        paths.iter().for_each(|path| words.replace_range(path.clone(), &"/".repeat(path.len())));
        Self { text, paths, words }
    }

    /// With the path that stands nearest to it.
    fn error(&self) -> Option<(FileError, &str)> {
        let (error, at) = FileError::find(&self.words)?;
        // These have the same errors, and other causes: inotify's limits, sockets, a missing x bit.
        let is_no_file = regex!(r"(?-u)inotify|\bwatch(?:ing|ers?)?\b|\b(?:dial|exec|publickey)\b|\bconnect[: ]")
            .is_match(&self.words);
        let is_operand = |path: &&Range<usize>| {
            let is_source_code = regex!("^:(?: line | ?)[0-9]+(?:[^0-9]|$)").is_match(&self.words[path.end..]);
            let is_request = ["GET ", "POST ", "PUT "].iter().any(|verb| self.text[..path.start].ends_with(verb));
            let is_copied_from = self.words[path.end..].starts_with("' -> '");
            !is_source_code && !is_request && !is_copied_from
        };
        let distance = |path: &&Range<usize>| path.start.saturating_sub(at.end).max(at.start.saturating_sub(path.end));
        let path = self.paths.iter().filter(is_operand).min_by_key(distance).filter(|_| !is_no_file)?;
        Some((error, &self.text[path.clone()]))
    }

    /// The program says that it goes on.
    fn is_routine(&self) -> bool {
        let level = regex!(r"(?-u)\b(?:(warn|warning|info|notice|debug|trace)|error|err|fatal|panic|crit|emerg)\b");
        level.captures(&self.words).is_some_and(|first| first.get(1).is_some())
            || regex!(r"(?-u)\b(?:ignoring|ignored|continuing|skipping|falling back)\b").is_match(&self.words)
    }

    fn changes_owner(&self) -> bool {
        regex!("^(?:[^ ]+z )?(?:chown|chmod|chgrp): ").is_match(&self.words)
    }

    fn is_fatal(&self) -> bool {
        regex!(r"(?-u)\b(?:error|fatal|panic)\b|exception").is_match(&self.words)
            && FileError::find(&self.words).is_none()
    }

    fn names_another_reason(&self) -> bool {
        let reasons = regex!(
            r"(?x-u) connection\ refused | econnrefused | no\ such\ host | (?: could\ not | cannot | unable\ to | failed\ to )\ connect
            | address\ already\ in\ use | authentication\ failed | out\ ?of\ ?memory | syntax\ error | nil\ pointer
            | (?: invalid | bad )\ config | unknown\ (?: flag | option ) | is\ not\ (?: set | specified ) | is\ required"
        );
        reasons.is_match(&self.words)
    }
}

#[cfg(test)]
mod tests;
