//! Generates docs/causes.md from the pages that `explain` shows.

use super::{meaning, pages, sections, wrap};
use crate::cause::Cause;

const MARKDOWN_WIDTH: usize = 120;

const INTRODUCTION: &str = "# Causes

Every diagnosis has one of these codes in `status.cause`. Two situations have different codes when they need different
fixes. Codes may be added, and are never renamed or removed. `volume-doctor explain CAUSE` prints the same text, from
which this page is generated.
";

/// All the pages, as Markdown.
pub(super) fn manual() -> String {
    let mut text = format!("{INTRODUCTION}\n| Cause | Meaning |\n|---|---|\n");
    for &cause in Cause::ALL {
        text += &format!("| [{cause}](#{}) | {} |\n", cause.code().to_lowercase(), meaning(cause));
    }
    for &cause in Cause::ALL {
        let page = pages::page(cause);
        text += &format!("\n## {cause}\n\n{}\n", page.meaning);
        for (title, body) in sections(&page) {
            text += &format!("\n{}", wrap(&format!("**{title}:** {body}"), "", MARKDOWN_WIDTH));
        }
    }
    text
}

#[test]
fn the_committed_manual_is_current() {
    crate::testing::assert_generated("docs/causes.md", &manual());
}
