//! Undoes what editors and chat do to a line of text.

use std::borrow::Cow;

use super::row;

/// The lines, trimmed, and with plain quotes.
pub fn lines(text: &str) -> Vec<Cow<'_, str>> {
    text.lines().map(plain).flat_map(one_row_each).collect()
}

/// Parts rows whose line ends were lost, and a row from whatever was typed before it.
fn one_row_each(line: Cow<'_, str>) -> Vec<Cow<'_, str>> {
    let starts: Vec<usize> =
        line.match_indices(' ').map(|(at, _)| at + 1).filter(|&at| row::is_described(&line[at..])).collect();
    if starts.is_empty() {
        return vec![line];
    }
    let ends = starts.iter().copied().chain([line.len()]);
    [0].into_iter()
        .chain(starts.iter().copied())
        .zip(ends)
        .map(|(start, end)| line[start..end].trim().to_owned().into())
        .collect()
}

fn plain(line: &str) -> Cow<'_, str> {
    match line.is_ascii() {
        true => unquoted(line).into(),
        false => unquoted(&line.replace(['“', '”'], "\"").replace('’', "'")).to_owned().into(),
    }
}

/// Without the marks of a quotation or of inline code.
fn unquoted(line: &str) -> &str {
    let line = line.trim();
    let line = if line == ">" { "" } else { line.trim_start_matches("> ") };
    let bare = line.trim_matches('`');
    if bare.is_empty() || line.starts_with("```") && !bare.contains(' ') { line } else { bare.trim() }
}
