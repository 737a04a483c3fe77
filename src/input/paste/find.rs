//! Picks values out of a sentence.

pub use crate::input::capture::group;

/// The text between `opening` and the next `closing`.
pub fn between<'a>(text: &'a str, opening: &str, closing: char) -> Option<&'a str> {
    Some(text.split_once(opening)?.1.split_once(closing)?.0)
}

/// The word after `opening`.
pub fn word_after<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    text.split_once(opening)?.1.split_ascii_whitespace().next()
}
