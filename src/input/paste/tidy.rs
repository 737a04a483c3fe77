//! Undoes what terminals, mail and web pages do to text.

use std::borrow::Cow;

use super::row;

/// Narrowest first. At these widths one broken line is proof enough.
const USUAL_TERMINALS: [usize; 2] = [80, 120];

/// The lines, trimmed, with plain quotes and spaces, and joined where a terminal broke them.
pub fn lines(text: &str) -> Vec<Cow<'_, str>> {
    let width = terminal_width(text);
    let mut lines: Vec<Cow<'_, str>> = Vec::new();
    let mut is_broken = false;
    for line in text.lines() {
        match lines.last_mut().filter(|_| is_broken && goes_on(line)) {
            Some(last) => last.to_mut().push_str(line),
            None => lines.push(line.into()),
        }
        is_broken = width.is_some_and(|width| line.chars().count() == width);
    }
    lines.into_iter().map(plain).flat_map(one_row_each).collect()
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

/// The length of the longest lines, if it is where they were broken: mostly those are followed by their remainder.
fn terminal_width(text: &str) -> Option<usize> {
    let width = text.lines().map(|line| line.chars().count()).max().filter(|&width| width >= USUAL_TERMINALS[0])?;
    let (mut full, mut short) = (0, 0);
    for (line, next) in text.lines().zip(text.lines().skip(1)) {
        let length = line.chars().count();
        if length + 20 > width && goes_on(next) {
            *(if length == width { &mut full } else { &mut short }) += 1;
        }
    }
    (full > 2 * short && (full > 1 || USUAL_TERMINALS.contains(&width))).then_some(width)
}

fn goes_on(line: &str) -> bool {
    let line = line.trim();
    !(line.is_empty()
        || line.starts_with("Mounting ")
        || line.starts_with("Output:")
        || line.starts_with("{\"")
        || row::parse(line).is_some()
        || super::log_line::parse(line).is_some()
        || super::describe::is_landmark(line)
        || crate::input::terminal::is_fence(line))
}

fn plain(line: Cow<'_, str>) -> Cow<'_, str> {
    match line {
        Cow::Borrowed(line) if line.is_ascii() && !line.starts_with('|') => unquoted(line).into(),
        line => {
            let line = line.replace(['“', '”'], "\"").replace('’', "'").replace('\u{a0}', " ");
            // The frame of a Markdown table or of k9s.
            let is_framed = line.trim_start().starts_with(['|', '│']);
            unquoted(&if is_framed { line.replace(['|', '│'], " ") } else { line }).to_owned().into()
        }
    }
}

/// Without the marks of a quotation or of inline code.
fn unquoted(line: &str) -> &str {
    let line = line.trim();
    let line = if line == ">" { "" } else { line.trim_start_matches("> ") };
    let bare = line.trim_matches('`');
    if bare.is_empty() || line.starts_with("```") && !bare.contains(' ') { line } else { bare.trim() }
}
