//! The causes' manual pages, laid out for `explain` and for docs/causes.md.

use crate::{cause::Cause, causes, wording::Entry};

const TERMINAL_WIDTH: usize = 80;

/// The cause's manual page, as plain text for a terminal.
pub fn explain(cause: Cause) -> String {
    let page = causes::entry(cause);
    let mut text = format!("{cause}\n{}", wrap(page.meaning, "  ", TERMINAL_WIDTH));
    for (title, body) in sections(page) {
        text += &format!("\n{title}\n{}", wrap(body, "  ", TERMINAL_WIDTH));
    }
    text
}

fn sections(page: &Entry) -> [(&'static str, &'static str); 4] {
    [
        ("How it shows", page.shows),
        ("Whether waiting helps", page.waiting),
        ("What to do", page.remedy),
        ("What not to do", page.avoid),
    ]
}

/// Fills lines, keeping each `code span` on one so that it can be copied.
fn wrap(text: &str, indent: &str, width: usize) -> String {
    let mut units: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match units.last_mut() {
            Some(open) if open.matches('`').count() % 2 == 1 => *open += &format!(" {word}"),
            _ => units.push(word.to_owned()),
        }
    }
    let mut lines: Vec<String> = Vec::new();
    for unit in units {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + unit.len() <= width => *line += &format!(" {unit}"),
            _ => lines.push(format!("{indent}{unit}")),
        }
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKDOWN_WIDTH: usize = 120;
    const INTRODUCTION: &str = "# Causes

Every diagnosis has one of these codes in `status.cause`. Two situations have different codes when they need different
fixes. Codes may be added, and are never renamed or removed. `volume-doctor explain CAUSE` prints the same text, from
which this page is generated.
";

    #[test]
    fn every_cause_has_a_full_page_that_fits_a_terminal() {
        for &cause in Cause::ALL {
            let page = causes::entry(cause);
            assert!(page.meaning.ends_with('.') && !page.meaning.contains(['\n', '|']), "{cause}");
            assert!(sections(page).iter().all(|(_, body)| body.ends_with(['.', '"'])), "{cause}");
            assert!(explain(cause).lines().all(|line| line.len() <= TERMINAL_WIDTH), "{}", explain(cause));
        }
    }

    #[test]
    fn the_committed_manual_is_current() {
        let mut text = format!("{INTRODUCTION}\n| Cause | Meaning |\n|---|---|\n");
        for &cause in Cause::ALL {
            text += &format!("| [{cause}](#{}) | {} |\n", cause.code().to_lowercase(), causes::entry(cause).meaning);
        }
        for &cause in Cause::ALL {
            let page = causes::entry(cause);
            text += &format!("\n## {cause}\n\n{}\n", page.meaning);
            for (title, body) in sections(page) {
                text += &format!("\n{}", wrap(&format!("**{title}:** {body}"), "", MARKDOWN_WIDTH));
            }
        }
        crate::testing::assert_generated("docs/causes.md", &text);
    }

    #[test]
    fn a_command_is_not_broken_across_lines() {
        assert_eq!(wrap("run `ls -l`, then\n   stop", " ", 9), " run\n `ls -l`,\n then\n stop\n");
    }
}
