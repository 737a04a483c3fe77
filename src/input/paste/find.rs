//! Picks values out of a sentence.

use regex::Regex;

/// The text between `opening` and the next `closing`.
pub fn between<'a>(text: &'a str, opening: &str, closing: char) -> Option<&'a str> {
    Some(text.split_once(opening)?.1.split_once(closing)?.0)
}

/// The word after `opening`.
pub fn word_after<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    text.split_once(opening)?.1.split_ascii_whitespace().next()
}

/// The first group that takes part in the pattern's first match.
pub fn group<'a>(text: &'a str, pattern: &Regex) -> Option<&'a str> {
    Some(pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str())
}
