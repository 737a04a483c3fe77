//! Applies the table to one message.

use super::extract::without_routine_wrapper;
use super::phrase::{Phrase, Text, Vocabulary};
use super::table::{self, Row, When};
use super::{Context, Reading, Source, Weight};
use crate::cause::{Cause, Confidence, Stage};
use std::borrow::Cow;
use std::sync::LazyLock;

/// Of a longer message only the two ends are read: the operation comes first and the innermost error last.
const LONGEST_END: usize = 3000;
/// How a part of a network filesystem driver's name begins. Anywhere else it is chance: "juicefs", "truenas".
const SHARE_DRIVERS: &[&str] =
    &["nfs", "efs", "smb", "file", "cephfs", "gluster", "lustre", "azurelustre", "fsx", "fss", "manila", "nas"];
const UNRECOGNISED: Reading =
    Reading { cause: Cause::Unknown, confidence: Confidence::Possible, weight: Weight::Vague };

struct Table {
    vocabulary: Vocabulary,
    share_signs: Vec<Phrase>,
    rows: Vec<(&'static Row, Vec<Phrase>)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::new(table::GROUPS);
    let share_signs = vocabulary.compile(table::SHARE_SIGNS);
    let rows = table::FAMILIES.iter().copied().flatten().map(|row| (row, vocabulary.compile(row.phrases))).collect();
    Table { vocabulary, share_signs, rows }
});

/// Reads an event's message, an attach or detach error, a scheduler condition or a container's status message.
pub fn classify(message: &str, context: &Context) -> Reading {
    let message = message.split_once(" preemption: ").map_or(message, |(reasons, _)| reasons);
    let mut text = TABLE.vocabulary.read(&both_ends(without_routine_wrapper(message)), context.names);
    let reading = first_match(&text, context);
    // "volume not found" still says so when a claim is called "not".
    if reading.weight < Weight::Specific && text.doubt_names() { first_match(&text, context) } else { reading }
}

fn both_ends(message: &str) -> Cow<'_, str> {
    if message.len() <= 2 * LONGEST_END {
        return message.into();
    }
    let head = &message[..message.floor_char_boundary(LONGEST_END)];
    let tail = &message[message.ceil_char_boundary(message.len() - LONGEST_END)..];
    format!("{head} {tail}").into()
}

fn first_match(text: &Text, context: &Context) -> Reading {
    let on_share = is_share_mount(context) || text.has_any(&TABLE.share_signs);
    let mut rows = TABLE.rows.iter().filter(|(row, _)| applies(row.when, context, on_share));
    rows.find(|(_, phrases)| text.has_any(phrases)).map_or(UNRECOGNISED, |(row, _)| row.reading)
}

fn is_share_mount(context: &Context) -> bool {
    let mut parts = context.driver.unwrap_or_default().split(['.', '-', '/']);
    let share_driver = parts.any(|part| SHARE_DRIVERS.iter().any(|start| part.starts_with(start)));
    context.stage == Stage::Mount && (context.source == Source::Nfs || share_driver)
}

fn applies(when: When, context: &Context, on_share: bool) -> bool {
    if context.stage == Stage::Schedule {
        return matches!(when, When::Scheduling | When::Anywhere);
    }
    let on_node = matches!(context.stage, Stage::Mount | Stage::Container);
    match when {
        When::Scheduling => false,
        When::Always | When::Anywhere => true,
        When::Provisioning => context.stage == Stage::Claim,
        When::Attaching => context.stage == Stage::Attach,
        When::OnNode => on_node,
        When::OnShare => on_share,
        When::OnHostPath => on_node && matches!(context.source, Source::HostPath | Source::Local),
        When::OnApiVolume => matches!(context.source, Source::ConfigMap | Source::Secret | Source::Projected),
        When::FromDriver => context.source == Source::Csi,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_word_of_the_table_can_occur() {
        assert_eq!(super::TABLE.vocabulary.unmatchable(), [""; 0]);
    }
}
