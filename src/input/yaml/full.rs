//! Any YAML to JSON, through a complete parser and within the limits.

use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::granit_parser::ErrorKind;
use serde_saphyr::{DuplicateKeyPolicy, Error, ExternalMessageSource, NonFiniteFloatPolicy, Options};

use crate::input::error::Fault;
use crate::input::limits;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// May come from a template, where a key given twice is common and the last one counts, as for kubectl.
    Document,
    /// One item of a list: a repeated key means lost lines, and any anchor or alias is one too many.
    Item,
}

/// Fails with the line within `yaml`.
pub fn to_json(yaml: &str, style: Style) -> Result<Vec<u8>, (Fault, usize)> {
    match serde_saphyr::from_str_with_options::<Value>(yaml, options(style)) {
        Ok(value) => Ok(value.to_string().into_bytes()),
        Err(error) => {
            let line = error.location().map_or(0, |location| location.line() as usize);
            let is_template = yaml.lines().nth(line.saturating_sub(1)).is_some_and(|line| line.contains("{{"));
            match fault(&error, style) {
                Fault::Yaml(_) if is_template => Err((Fault::Template, line)),
                fault => Err((fault, line)),
            }
        }
    }
}

fn options(style: Style) -> Options {
    let anchors = if style == Style::Item { 0 } else { limits::ALIASED_NODES };
    let mut options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        emit_comments: false,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        duplicate_keys: if style == Style::Item { DuplicateKeyPolicy::Error } else { DuplicateKeyPolicy::LastWins },
        budget: serde_saphyr::budget! {
            max_depth: limits::DEPTH,
            max_nodes: limits::YAML_NODES,
            max_events: 2 * limits::YAML_NODES,
            max_total_scalar_bytes: limits::OBJECT_BYTES,
            max_anchors: anchors,
            max_aliases: limits::ALIASED_NODES,
            enforce_alias_anchor_ratio: false,
        },
    };
    options.alias_limits.max_total_replayed_events = limits::ALIASED_NODES;
    options
}

/// Our own words wherever the parser's would quote the input.
fn fault(error: &Error, style: Style) -> Fault {
    let malformed = |what: &str| Fault::Yaml(what.to_owned());
    match error {
        Error::AliasError { error, .. } => fault(error, style),
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => Fault::TooDeep,
        Error::Budget { breach: BudgetBreach::Nodes { .. } | BudgetBreach::Events { .. }, .. }
        | Error::Budget { breach: BudgetBreach::ScalarBytes { .. }, .. } => Fault::ObjectTooLarge,
        Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } | Error::AliasReplayStackDepthExceeded { .. } => {
            Fault::TooManyAliases
        }
        Error::UnknownAnchor { .. } if style == Style::Item => Fault::TooManyAliases,
        Error::UnknownAnchor { .. } => malformed("an alias (`*`) has no anchor; quote the value if it is text"),
        Error::DuplicateMappingKey { .. } => malformed("a key is given twice"),
        Error::ExternalMessage { source, .. } => match source.as_ref() {
            ExternalMessageSource::Parser(error) => match error.kind() {
                ErrorKind::RecursionLimitExceeded => Fault::TooDeep,
                ErrorKind::Custom(_) | ErrorKind::UnexpectedCharacter { .. } => malformed("unexpected character"),
                kind => malformed(&kind.to_string()),
            },
            _ => malformed("cannot be parsed"),
        },
        _ => malformed("this is not a key, value or entry that an object can have"),
    }
}
