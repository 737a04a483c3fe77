//! Tells which lines belong to a bare dump. Its strings may hold anything, so no layer is looked for there.

use std::borrow::Cow;

use regex::regex;

use crate::input::terminal::{indent_of, is_fence};
use crate::input::yaml;

#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub text: &'t str,
    pub is_dump: bool,
}

pub fn lines(text: &str, may_be_in_dump: bool) -> impl Iterator<Item = Line<'_>> {
    let (mut dump_indent, mut after_blank) = (may_be_in_dump.then_some(0), false);
    text.lines().map(move |text| {
        let indent = indent_of(text);
        let content = &text[indent..];
        let is_dump = match dump_indent {
            Some(outer) if indent > outer + 1 || content.is_empty() => true,
            _ if opens(content) => {
                dump_indent = Some(dump_indent.filter(|outer| *outer < indent).unwrap_or(indent));
                true
            }
            Some(_) if is_outermost(content) => true,
            // Without a blank line or a heading, this may be the rest of a wrapped line.
            _ => {
                dump_indent.take_if(|_| after_blank || is_fence(content) || is_heading(content));
                false
            }
        };
        after_blank = content.is_empty();
        Line { text, is_dump }
    })
}

fn opens(content: &str) -> bool {
    regex!(r#"^(?:(?:- )?(?:apiVersion|kind|metadata|items):(?: |$)|\[? *\{ *(?:$|"(?:apiVersion|kind|metadata|items)")|\[$)"#)
        .is_match(content)
}

/// Whether YAML or JSON can have this at the left edge. JSON logs are left to count as text.
fn is_outermost(content: &str) -> bool {
    // Such as `failed: exit status 32`, the rest of a wrapped line.
    let is_sentence = || regex!("^[a-z]+: [A-Za-z0-9/][^ ]* [^ #]+ ").is_match(content);
    content.starts_with(['#', '}', ']'])
        || content.starts_with("- ")
        || content == "---"
        || yaml::key(content).is_some_and(|key| ["message", "note"].contains(&key) || !is_sentence())
}

fn is_heading(content: &str) -> bool {
    regex!(r"^(?:\$ |[A-Z][A-Za-z -]*:(?:  |$))").is_match(content)
}

/// The text with the lines replaced for which `rewrite` gives something. None if it gives nothing.
pub fn rewritten<'t>(lines: &[Line<'t>], mut rewrite: impl FnMut(&'t str) -> Option<Cow<'t, str>>) -> Option<String> {
    by_runs(lines.chunks(1), |run| {
        let line = run.first().filter(|line| !line.is_dump)?;
        Some(rewrite(line.text)?.into_owned() + "\n")
    })
}

/// As [`rewritten`], for several lines at a time. What `rewrite` gives ends in a line end.
pub fn by_runs<'r, 't: 'r>(
    runs: impl Iterator<Item = &'r [Line<'t>]>,
    mut rewrite: impl FnMut(&'r [Line<'t>]) -> Option<String>,
) -> Option<String> {
    let (mut text, mut has_changed) = (String::new(), false);
    for run in runs {
        match rewrite(run) {
            Some(new) => {
                has_changed = true;
                text += &new;
            }
            None => text.extend(run.iter().flat_map(|line| [line.text, "\n"])),
        }
    }
    has_changed.then_some(text)
}
