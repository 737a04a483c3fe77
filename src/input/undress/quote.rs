//! The `> ` of a reply, to any depth.

use regex::regex;

use super::dump::{self, Line};

/// Takes off the marks that all lines of a quotation have, since the rest of a wrapped line may have fewer.
pub fn unquoted(lines: &[Line<'_>]) -> Option<String> {
    let mut rest = lines;
    dump::by_runs(lines.chunk_by(|above, below| above.text.starts_with('>') == below.text.starts_with('>')), |run| {
        rest = &rest[run.len()..];
        // One such line below a log's is the end of klog's `err=<`, which lost its indentation.
        run.first()
            .filter(|first| first.text.starts_with('>') && !(run.len() == 1 && closes_logged_value(first.text)))?;
        let depth = run.iter().map(|line| ends_of_marks(line.text).count()).min()?;
        let bare = || run.iter().filter_map(|line| Some(&line.text[ends_of_marks(line.text).nth(depth - 1)?..]));
        // Where the marks touch the text, a space after them is indentation.
        let is_padded = bare().all(|line| line.is_empty() || line.starts_with([' ', '\t', '>']));
        let unpadded = bare().map(|line| line.strip_prefix(' ').filter(|_| is_padded).unwrap_or(line));
        let is_answered = rest.first().is_some_and(|next| !next.text.is_empty());
        Some(unpadded.flat_map(|line| [line, "\n"]).chain(is_answered.then_some("\n")).collect())
    })
}

fn ends_of_marks(line: &str) -> impl Iterator<Item = usize> {
    let marks = regex!("^>(?: ?>)*").find(line).map_or("", |marks| marks.as_str());
    marks.match_indices('>').map(|(at, _)| at + 1)
}

fn closes_logged_value(line: &str) -> bool {
    regex!(r#"^>(?:$| [A-Za-z]+=")"#).is_match(line)
}
