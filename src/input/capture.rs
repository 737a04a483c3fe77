//! One value out of a pattern's match.

use regex::Regex;

/// The first group that takes part in the pattern's first match.
pub fn group<'a>(text: &'a str, pattern: &Regex) -> Option<&'a str> {
    // Most lines do not match, and finding that out is much cheaper without groups.
    pattern.is_match(text).then_some(())?;
    Some(pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str())
}
