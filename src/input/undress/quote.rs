//! The `> ` of a reply, to any depth.

use regex::regex;

use super::dump::{self, Line};

pub fn unquoted(lines: &[Line<'_>]) -> Option<String> {
    let depth = |line: &Line<'_>| marks(line.text).bytes().filter(|&byte| byte == b'>').count();
    let mut rest = lines;
    dump::by_runs(lines.chunk_by(|above, below| depth(above) == depth(below)), |run| {
        rest = &rest[run.len()..];
        // One such line below a log's is the end of klog's `err=<`, which lost its indentation.
        run.first().filter(|first| depth(first) > 0 && !(run.len() == 1 && closes_logged_value(first.text)))?;
        let bare = || run.iter().map(|line| &line.text[marks(line.text).len()..]);
        // Where the marks touch the text, a space after them is indentation.
        let is_padded = bare().all(|line| line.is_empty() || line.starts_with([' ', '\t']));
        let unpadded = bare().map(|line| line.strip_prefix(' ').filter(|_| is_padded).unwrap_or(line));
        let is_answered = rest.first().is_some_and(|next| depth(next) < depth(&run[0]) && !next.text.is_empty());
        Some(unpadded.flat_map(|line| [line, "\n"]).chain(is_answered.then_some("\n")).collect())
    })
}

fn marks(line: &str) -> &str {
    if line.starts_with('>') { regex!("^>(?: ?>)*").find(line).map_or("", |marks| marks.as_str()) } else { "" }
}

fn closes_logged_value(line: &str) -> bool {
    regex!(r#"^>(?:$| [A-Za-z]+=")"#).is_match(line)
}
