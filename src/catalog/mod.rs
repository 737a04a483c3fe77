//! What each cause means and what to do about it: the manual pages, and advice for a cause that was read from text.

mod advice;
#[cfg(test)]
mod manual;
mod pages;

pub use advice::{Advice, Facts, advise, is_tanzu_guest, look_for_released_volume, retain};

use crate::cause::Cause;
use pages::Page;

const TERMINAL_WIDTH: usize = 80;

/// What the cause means, in one line.
pub fn meaning(cause: Cause) -> &'static str {
    pages::page(cause).meaning
}

/// The cause's manual page, as plain text for a terminal.
pub fn explain(cause: Cause) -> String {
    let page = pages::page(cause);
    let mut text = format!("{cause}\n{}", wrap(page.meaning, "  ", TERMINAL_WIDTH));
    for (title, body) in sections(&page) {
        text += &format!("\n{title}\n{}", wrap(body, "  ", TERMINAL_WIDTH));
    }
    text
}

fn sections(page: &Page) -> [(&'static str, &'static str); 4] {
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

    #[test]
    fn every_cause_has_a_full_page_that_fits_a_terminal() {
        for &cause in Cause::ALL {
            let page = pages::page(cause);
            assert!(page.meaning.ends_with('.') && !page.meaning.contains(['\n', '|']), "{cause}");
            assert!(sections(&page).iter().all(|(_, body)| body.ends_with(['.', '"'])), "{cause}");
            assert!(explain(cause).lines().all(|line| line.len() <= TERMINAL_WIDTH), "{}", explain(cause));
        }
    }

    #[test]
    fn the_manual_has_one_heading_for_each_cause() {
        let manual = manual::manual();
        let headings: Vec<_> = manual.lines().filter_map(|line| line.strip_prefix("## ")).collect();
        assert_eq!(headings, Cause::ALL.iter().map(|cause| cause.code()).collect::<Vec<_>>());
    }

    #[test]
    fn a_command_is_not_broken_across_lines() {
        assert_eq!(wrap("run `ls -l`, then\n   stop", " ", 9), " run\n `ls -l`,\n then\n stop\n");
    }
}
