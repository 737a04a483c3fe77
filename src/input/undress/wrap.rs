//! Joins lines that a terminal broke at its last column, or a mail program between words.

use std::ops::RangeInclusive;

use regex::regex;

use super::dump::{self, Line};
use super::stamps;
use crate::input::terminal::{self, indent_of};
use crate::input::{paste, remark, yaml};

/// Text whose longest line is shorter was not wrapped, and if it is longer, not between words.
const MAIL_WIDTHS: RangeInclusive<usize> = 56..=132;
/// At these widths one full line is proof enough.
const USUAL_TERMINALS: [usize; 2] = [80, 120];

/// What a line begins, which decides what can be the rest of it.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// An event, a log's record, or anything behind a prefix.
    Record {
        has_message: bool,
    },
    Field,
    Dump,
    Other,
}

/// `width` is that of the frame around the lines, if they had one.
pub fn rejoined(lines: &[Line<'_>], width: Option<usize>) -> Option<String> {
    let is_gap = |line: &Line<'_>| line.text.trim().is_empty() || !line.is_dump && terminal::is_fence(line.text);
    dump::by_runs(lines.chunk_by(|above, below| !is_gap(above) && !is_gap(below)), |paragraph| {
        let (may_go_on, longest) = survey(paragraph);
        // All of a dump's longer lines may have been broken early, before one long word.
        let longest = if paragraph[0].is_dump { longest.max(*MAIL_WIDTHS.start()) } else { longest };
        let wrap = Wrap::of(paragraph, &may_go_on, width.unwrap_or(longest), width.is_some())?;
        let mut text = paragraph.first()?.text.to_owned();
        for (pair, &may_go_on) in paragraph.windows(2).zip(&may_go_on[1..]) {
            let glue = may_go_on.then(|| wrap.glue(pair[0].text, pair[1].text)).flatten();
            text.extend([glue.unwrap_or("\n"), pair[1].text]);
        }
        (text.lines().count() < paragraph.len()).then(|| text + "\n")
    })
}

/// The lines of one cell of a table.
pub fn joined(lines: &[&str], width: usize) -> String {
    let is_cut = lines.iter().rev().skip(1).all(|line| length(line) + 1 >= width) && lines.len() > 2;
    let wrap = Wrap { width, is_cut };
    let rest = lines.windows(2).flat_map(|pair| [wrap.glue(pair[0], pair[1]).unwrap_or(" "), pair[1]]);
    lines.first().copied().into_iter().chain(rest).collect()
}

/// For each line, whether it could be the rest of the one above; and the length that wrapping would have kept to.
fn survey(paragraph: &[Line<'_>]) -> (Vec<bool>, usize) {
    let (mut start, mut head, mut longest) = (Start::Other, "", 0);
    let mut may_go_on = Vec::new();
    for (at, line) in paragraph.iter().enumerate() {
        let goes_on = match start {
            Start::Record { has_message } => {
                paragraph[at - 1].text.trim_end().ends_with("]:") && terminal::is_klog(line.text)
                    || goes_on_record(line.text, head, has_message)
            }
            Start::Field => indent_of(line.text) < 2 && !is_field(line.text) && !begins_anew(line.text),
            Start::Dump => goes_on_dump(line.text, head, paragraph.get(at + 1).map_or("", |next| next.text)),
            Start::Other => false,
        };
        match &mut start {
            Start::Record { has_message } if goes_on => *has_message = *has_message || paste::has_message(line.text),
            _ if goes_on => {}
            _ => (start, head) = (Start::of(line), line.text),
        }
        // One long word is left whole, however far it sticks out.
        if start != Start::Other && line.text.trim().contains(' ') {
            longest = longest.max(length(line.text));
        }
        may_go_on.push(goes_on);
    }
    (may_go_on, longest)
}

impl Start {
    fn of(line: &Line<'_>) -> Self {
        let text = line.text;
        if line.is_dump {
            Self::Dump
        } else if text.trim_start().starts_with(['│', '|']) {
            Self::Other
        } else if paste::has_message(text) {
            Self::Record { has_message: true }
        } else if is_record(text) || is_tools(text) {
            Self::Record { has_message: false }
        } else if regex!("^ *[A-Z][A-Za-z -]*:  ").is_match(text) {
            Self::Field
        } else {
            Self::Other
        }
    }
}

fn is_record(line: &str) -> bool {
    // Go writes a time in the middle of a sentence so.
    let is_time = stamps::has_own_time(line) || stamps::has_prefix(line);
    is_time && !regex!(r"^[0-9 :.-]+ [+-][0-9]{4} [A-Z]").is_match(line)
        || line.starts_with('>')
        || line.starts_with("{\"level\"")
        || regex!("^(?:[^ ]+ +){0,4}[IWEF][0-9]{4} [0-9]{2}:|Type +Reason|TYPE +REASON").is_match(line)
        || paste::is_row(line.trim())
}

fn is_tools(line: &str) -> bool {
    regex!("^ *(?:Mounting (?:command|arguments)|Output|caused by):").is_match(line)
}

fn is_field(line: &str) -> bool {
    regex!("^ *[A-Z][A-Za-z -]*:(?: |$)").is_match(line)
}

fn begins_anew(line: &str) -> bool {
    let content = line.trim();
    line.starts_with('\t')
        || regex!(
            r#"^(?:[│┌└|]|---|\{$|Events:|panic: |Name: +[^ ]+$|(?:- )?(?:apiVersion|kind):|[A-Z][A-Za-z -]*:  )"#
        )
        .is_match(content)
        || is_record(line)
        // `k` is the end of a word more often than it is kubectl's alias.
        || terminal::is_prompt(content) && (!content.starts_with("k ") || regex!(" (?:get|describe|logs) ").is_match(content))
        || terminal::is_table_heading(content)
        || remark::is_personal(content)
}

fn goes_on_record(line: &str, head: &str, has_message: bool) -> bool {
    // The records of a log that we do not know still begin alike.
    let is_alike = head.get(..8).is_some_and(|start| !start.starts_with(' ') && line.starts_with(start));
    let is_another = has_message && regex!("^ *[A-Z0-9`*-]").is_match(line) && paste::has_message(line);
    let is_cut_record = regex!("^[IWE](?:[0-9]{1,4}(?: [0-9:]*)?)?$").is_match(line);
    !(is_alike || is_another || is_cut_record || begins_anew(line) || is_tools(line))
}

/// Only what would be malformed where it stands, so that a sound dump never changes.
fn goes_on_dump(line: &str, head: &str, next: &str) -> bool {
    let content = line.trim_start();
    if indent_of(line) > 1 || indent_of(head) > 0 && content.starts_with(['}', ']']) {
        return false;
    }
    let is_sound = match yaml::key(content) {
        Some("message" | "note" | "description") => true,
        // Such as `failed: exit status 32`.
        Some(_) => {
            let is_nested = |next| regex!(r"^  +(?:- |[A-Za-z]+:(?: |$))").is_match(next);
            !regex!(r#"^[a-z]+: [A-Za-z0-9/][^#]*$"#).is_match(line) || line.split(' ').count() < 4 && !is_nested(next)
        }
        None => content.starts_with('#') || content.starts_with("- ") || ["-", "...", "["].contains(&content),
    };
    let is_next_value =
        regex!(r#"^\[?\{ *"(?:apiVersion|kind|metadata|items|type)""#).is_match(content) && head.ends_with('}');
    let is_stderr = terminal::is_stderr(content) && !content.starts_with("error: code = ");
    !(is_sound || is_next_value || begins_anew(line) || is_stderr || remark::is_sentence(content))
}

struct Wrap {
    width: usize,
    /// Lines were cut at the last column, and not between words.
    is_cut: bool,
}

impl Wrap {
    fn of(paragraph: &[Line<'_>], may_go_on: &[bool], width: usize, is_known: bool) -> Option<Self> {
        let between_words = Self { width, is_cut: false };
        let (mut full, mut against, mut is_proven) = (0, 0, false);
        for (pair, _) in paragraph.windows(2).zip(&may_go_on[1..]).filter(|(_, may_go_on)| **may_go_on) {
            let (line, next) = (pair[0].text, pair[1].text);
            if between_words.glue(line, next.trim_start()).is_none() {
                continue;
            }
            // The longest line of any text is full, and a remark may follow it.
            is_proven |= !remark::is_sentence(next) || width <= USUAL_TERMINALS[0] && !line.ends_with('.');
            match width.checked_sub(length(line)) {
                Some(0) if is_surely_cut(line, next) => full += 2,
                Some(0) if ends_in_whole_word(line) && !next.starts_with(' ') => against += 1,
                Some(0) => full += 1,
                // A cut after a space, which was then trimmed.
                Some(1) => against += usize::from(!is_known),
                _ => against += 2,
            }
        }
        // No mail is that wide, and the dump would be malformed as it stands.
        let is_wide_dump = width > *MAIL_WIDTHS.end() && paragraph[0].is_dump;
        let is_cut = full > against && (full > 1 || is_known || is_wide_dump || USUAL_TERMINALS.contains(&width));
        let is_wrapped =
            is_known || is_proven && MAIL_WIDTHS.contains(&width) || is_cut && width > *MAIL_WIDTHS.start();
        is_wrapped.then_some(Self { width, is_cut })
    }

    /// What stood between the two, if the first was broken for want of room.
    fn glue(&self, line: &str, next: &str) -> Option<&'static str> {
        let room = self.width.saturating_sub(length(line));
        let (last_word, next_word) = (line.rsplit(' ').next()?, next.split(' ').next()?);
        if self.is_cut {
            return ["", " "].get(room).copied();
        }
        let is_in_word = length(line) == self.width
            && !line.ends_with([':', '"'])
            && length(last_word) + length(next_word) > self.width
            || regex!("[A-Za-z0-9]-$").is_match(last_word);
        // The padding after a row's age is lost in the break, so the next column seems to have had room.
        let is_after_age =
            regex!(r"\(x[0-9]+ over [0-9a-z]+\)$|(?:Normal|Warning) +[A-Za-z]+ +[0-9][0-9a-z]+$").is_match(line);
        (!next.starts_with("  ") && (length(next_word) >= room || is_after_age))
            .then_some(if is_in_word || last_word.is_empty() { "" } else { " " })
    }
}

/// Whether the break goes through a UUID, or a word that every error has.
fn is_surely_cut(line: &str, next: &str) -> bool {
    let tail = &line[line.ceil_char_boundary(line.len().saturating_sub(40))..];
    let seam = [tail, &next[..next.floor_char_boundary(40)]].concat();
    let words = regex!(
        "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:Mount|Attach)?[Vv]olume(?:\\.[A-Za-z]+)?|[Ff]ailed|[Ee]rror|found|kubelet|\
         attach|mount|already|provision|exceeded|denied"
    );
    // A mail program breaks after a hyphen too, but begins no line with a space or a word's last letter.
    let is_through = |word: regex::Match<'_>| word.start() < tail.len() && tail.len() < word.end();
    !tail.ends_with('-') && words.find_iter(&seam).any(is_through)
        || line.ends_with(' ')
        || regex!("^(?: [^ >]|[b-hj-z] )").is_match(next)
}

/// A cut that happens to fall after a word leaves the space to the next line.
fn ends_in_whole_word(line: &str) -> bool {
    regex!(r#"(?: (?:the|for|not|and|with|failed|from|was|of|to|is)|[a-z"]:|[a-z],| [:=])$"#).is_match(line)
}

fn length(text: &str) -> usize {
    text.chars().count()
}
