//! Makes text from a cluster or a file safe to store and print, and joins words into sentences.

use crate::{messages, unshown::NOT_SHOWN};
use std::{borrow::Cow, fmt::Display};

const LONGEST_MESSAGE: usize = 3000;

/// Control characters, and the invisible ones that reorder or hide text.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// A name, with a visible mark wherever it was unprintable or too long. The mark also keeps it out of commands.
pub fn name(raw: &str) -> Cow<'_, str> {
    const LONGEST: usize = 600;
    if raw.len() <= LONGEST && raw.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return raw.into();
    }
    shorten(raw, LONGEST).chars().map(|c| if is_unprintable(c) { '\u{fffd}' } else { c }).collect()
}

/// A message on one line, of bounded length, with credentials masked.
pub fn message(raw: &str) -> String {
    // Mask before the final cut, which could part a secret from the word that gives it away.
    let head = &raw[..raw.floor_char_boundary(16 * LONGEST_MESSAGE)];
    let words = head.split(char::is_whitespace).filter(|word| !word.is_empty());
    let line: String = words.collect::<Vec<_>>().join(" ").chars().filter(|c| !is_unprintable(*c)).collect();
    shorten(&messages::mask_credentials(&line), LONGEST_MESSAGE).into_owned()
}

/// At most `bytes` long. Keeps both ends, since wrapped errors put the cause last.
pub fn shorten(text: &str, bytes: usize) -> Cow<'_, str> {
    const GAP: &str = " … ";
    if text.len() <= bytes {
        return text.into();
    }
    let half = bytes.saturating_sub(GAP.len()) / 2;
    let (head, tail) = (text.floor_char_boundary(half), text.ceil_char_boundary(text.len() - half));
    format!("{}{GAP}{}", &text[..head], &text[tail..]).into()
}

/// `a`, `a and b`, `a, b, c and 4 more`.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 3;
    let mut items = items.into_iter();
    let mut words: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    match (items.next(), items.count()) {
        (None, _) => {}
        (Some(last), 0) => words.push(last.to_string()),
        (Some(_), more) => words.push(format!("{} more", more + 1)),
    }
    match words.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// For a sentence that begins with a phrase such as `claim data`, and never with a name.
pub fn capitalized(mut sentence: String) -> String {
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}

/// ` in namespace shop`, or nothing for all of them.
pub fn place(namespace: &str) -> String {
    if namespace.is_empty() { String::new() } else { format!(" in namespace {namespace}") }
}

/// `namespace shop`, or `its namespace` where that is not known.
pub fn namespace(name: &str) -> String {
    if name.is_empty() || name == NOT_SHOWN { "its namespace".into() } else { format!("namespace {name}") }
}

/// `1 Pod`, `2 Pods`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hostile_text_becomes_short_and_printable() {
        let hostile = format!("\u{1b}]0;title\u{7}a\r\nb\u{202e}{}", "é".repeat(1 << 20));
        for cleaned in [message(&hostile), name(&hostile).into_owned()] {
            assert!(cleaned.len() <= LONGEST_MESSAGE && !cleaned.chars().any(is_unprintable));
        }
    }

    #[test]
    fn an_invisible_character_does_not_hide_a_credential() {
        assert!(!message("mount -o pass\u{200b}word=hunter2").contains("hunter2"));
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!([1, 2, 4, 6].map(|n| list(1..=n)), ["1", "1 and 2", "1, 2, 3 and 4", "1, 2, 3 and 3 more"]);
    }
}
