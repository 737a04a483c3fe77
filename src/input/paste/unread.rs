//! Signs that text is about a fault which the objects pieced together from it will not show.

use std::borrow::Cow;

use regex::regex;

use super::row::{self, Row};
use super::sections::{self, Section};
use super::stateful_set;
use crate::refused_claim::refusals;

pub fn has_fault(lines: &[Cow<'_, str>], sections: &[Section<'_>]) -> bool {
    let warnings = || sections.iter().flat_map(|section| &section.rows).filter(|row| row.is_warning);
    // As a tutorial does, whose sample output is healthy.
    let tells_of_fault = |line: &Cow<'_, str>| {
        regex!("^#{1,4} [A-Z]|Failed(?:Mount|AttachVolume)|ProvisioningFailed|Multi-Attach|Volume\\.[A-Za-z]+ failed")
            .is_match(line)
    };
    let is_article = || lines.iter().any(tells_of_fault) || lines.windows(2).any(|pair| is_title(&pair[0], &pair[1]));
    warnings().any(is_passed_over) || warnings().next().is_none() && is_article()
}

/// kubectl underlines too: the columns of events, and the `Data` of a ConfigMap or a Secret.
fn is_title(line: &str, below: &str) -> bool {
    regex!("^(?:={3,}|-{4,}|~{4,})$").is_match(below)
        && regex!(r"^[A-Z0-9][^ \t:]*(?: [^ \t:]+)*$").is_match(line)
        && !["Data", "BinaryData"].contains(&line)
        && !sections::begins(line)
}

fn is_passed_over(row: &Row) -> bool {
    let is_about_storage = regex!("Volume|Mount|Attach|Resize|Provision|Snapshot").is_match(&row.reason)
        || ["FailedCreate", "Other"].contains(&row.reason.as_str())
            && regex!("[Vv]olume|[Cc]laim").is_match(&row.message);
    let is_read = stateful_set::named_in(row).is_some() && !refusals(&row.message).is_empty();
    is_about_storage && !is_read && (row.kind == Some(None) || !row::is_known(&row.reason))
}
