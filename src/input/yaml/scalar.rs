//! Keys and scalars for `block`. None always means "leave it to the complete parser".

use std::borrow::Cow;

use super::full::{self, Style};
use super::lines::Lines;

/// YAML allows a key 1,024 characters.
const KEY_BYTES: usize = 1000;

/// The key and the rest of a line such as `name: web`.
pub fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = match text.as_bytes().first()? {
        b'"' => text[1..].split_once('"').filter(|(key, _)| !key.contains('\\'))?,
        b'\'' => text[1..].split_once('\'')?,
        _ => {
            let (key, rest) = text.split_at(plain_end(text));
            let is_string = begins_plain(key) && !key.ends_with(' ') && meaning(key) == Meaning::Text;
            (is_string && !key.starts_with("---") && !key.starts_with("...")).then_some((key, rest))?
        }
    };
    let value = rest.strip_prefix(':').filter(|value| value.is_empty() || value.starts_with(' '))?;
    (key.len() < KEY_BYTES && key != "<<").then_some((key, value.trim_ascii_start()))
}

/// Writes the scalar that begins with `text`, the end of the current line, and moves past its lines, which are
/// those indented more than `indent`.
pub fn write<'a>(text: &'a str, indent: usize, lines: &mut Lines<'a>, json: &mut Vec<u8>) -> Option<()> {
    lines.advance();
    match (text.trim_ascii_end(), text.as_bytes().first()?) {
        (empty @ ("{}" | "[]"), _) => json.extend_from_slice(empty.as_bytes()),
        ("|", _) => write_string(&(literal(indent, lines)? + "\n"), json)?,
        ("|-", _) => write_string(&literal(indent, lines)?, json)?,
        (_, &quote @ (b'"' | b'\'')) => write_string(&quoted(&text[1..], quote.into(), indent, lines)?, json)?,
        (text, _) => {
            let text = plain(text, indent, lines)?;
            match meaning(&text) {
                Meaning::Text => write_string(&text, json)?,
                Meaning::SameInJson => json.extend_from_slice(text.as_bytes()),
                Meaning::Unsure => {
                    let listed = full::to_json(&format!("- {text}"), Style::Item).ok()?;
                    json.extend_from_slice(listed.strip_prefix(b"[")?.strip_suffix(b"]")?);
                }
            }
        }
    }
    Some(())
}

pub fn write_string(text: &str, json: &mut Vec<u8>) -> Option<()> {
    serde_json::to_writer(json, text).ok()
}

#[derive(PartialEq)]
enum Meaning {
    Text,
    SameInJson,
    /// Perhaps a number, boolean or null in one of YAML's many spellings.
    Unsure,
}

fn meaning(plain: &str) -> Meaning {
    let bytes = plain.as_bytes();
    let count = |wanted: u8| bytes.iter().filter(|&&byte| byte == wanted).count();
    let is_word = |word: &&str| plain.trim_start_matches(['+', '-', '.']).eq_ignore_ascii_case(word);
    match bytes {
        b"true" | b"false" | b"null" | b"0" => Meaning::SameInJson,
        [b'1'..=b'9', rest @ ..] if rest.len() < 18 && rest.iter().all(u8::is_ascii_digit) => Meaning::SameInJson,
        _ if bytes.len() <= 9 && ["true", "false", "null", "~", "inf", "nan", "infinity"].iter().any(is_word) => {
            Meaning::Unsure
        }
        [b'0'..=b'9' | b'+' | b'-' | b'.', _, ..]
            if bytes.iter().all(|byte| byte.is_ascii_hexdigit() || b"xXoO_.+-".contains(byte))
                && count(b'.') < 2
                && count(b'-') < 3 =>
        {
            Meaning::Unsure
        }
        _ => Meaning::Text,
    }
}

fn begins_plain(text: &str) -> bool {
    match text.as_bytes() {
        [] | [b'-'] | [b'-', b' ', ..] => false,
        [first, ..] => !b"?:,[]{}#&*!|>'\"%@`".contains(first),
    }
}

/// Where plain text stops: at a key's colon, at a comment, or at its end.
fn plain_end(text: &str) -> usize {
    let bytes = text.as_bytes();
    let stops = |&at: &usize| match bytes[at] {
        b':' => bytes.get(at + 1).is_none_or(|&next| next == b' '),
        _ => at == 0 || bytes[at - 1] == b' ',
    };
    memchr::memchr2_iter(b':', b'#', bytes).find(stops).unwrap_or(bytes.len())
}

fn plain<'a>(first: &'a str, indent: usize, lines: &mut Lines<'_>) -> Option<Cow<'a, str>> {
    let is_whole = |text: &str| plain_end(text) == text.len();
    let mut text = Cow::Borrowed(Some(first).filter(|first| begins_plain(first) && is_whole(first))?);
    loop {
        let blank = lines.skip_blank();
        let Some(line) = lines.current.filter(|line| line.indent > indent) else { return Some(text) };
        fold(text.to_mut(), blank);
        text.to_mut().push_str(Some(line.text.trim_ascii_end()).filter(|more| is_whole(more))?);
        lines.advance();
    }
}

/// A line break reads as a space, unless blank lines follow it.
fn fold(text: &mut String, blank_lines: usize) {
    if blank_lines == 0 { text.push(' ') } else { text.extend(std::iter::repeat_n('\n', blank_lines)) }
}

fn quoted<'a>(mut rest: &'a str, quote: char, indent: usize, lines: &mut Lines<'a>) -> Option<String> {
    let mut text = String::new();
    loop {
        let special = rest.find(|c| c == quote || (c == '\\' && quote == '"'));
        let (before, from) = rest.split_at(special.unwrap_or(rest.len()));
        text.push_str(if from.is_empty() { before.trim_ascii_end() } else { before });
        rest = if from.is_empty() || from == "\\" {
            match (lines.skip_blank(), from) {
                (blank, "") => fold(&mut text, blank),
                (0, _) => {}
                _ => return None,
            }
            let line = lines.current.filter(|line| line.indent > indent)?;
            lines.advance();
            line.text
        } else if let Some(after) = from.strip_prefix("''") {
            text.push('\'');
            after
        } else if let Some(escape) = from.strip_prefix('\\') {
            let (character, after) = unescape(escape)?;
            text.push(character);
            after
        } else {
            return from[1..].trim_ascii().is_empty().then_some(text);
        };
    }
}

fn unescape(escape: &str) -> Option<(char, &str)> {
    let (letter, rest) = escape.split_at_checked(1)?;
    let digits = match letter {
        "n" => return Some(('\n', rest)),
        "t" => return Some(('\t', rest)),
        "r" => return Some(('\r', rest)),
        " " | "\"" | "\\" => return Some((letter.chars().next()?, rest)),
        "x" => 2,
        "u" => 4,
        "U" => 8,
        _ => return None,
    };
    let (code, rest) = rest.split_at_checked(digits).filter(|(code, _)| !code.starts_with('+'))?;
    Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest))
}

/// The lines of a `|` block, without the last line break.
fn literal(indent: usize, lines: &mut Lines<'_>) -> Option<String> {
    let margin = lines.current.filter(|line| line.indent > indent && !line.text.is_empty())?.indent;
    let mut text = String::new();
    while let Some(line) = lines.current.filter(|line| line.indent >= margin || line.text.is_empty()) {
        text.extend(std::iter::repeat_n(' ', line.indent.saturating_sub(margin)));
        text.extend([line.text, "\n"]);
        lines.advance();
    }
    text.truncate(text.trim_end_matches('\n').len());
    Some(text)
}
