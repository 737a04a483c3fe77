//! Keys and scalars for `block`. None always means "leave it to the complete parser".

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
pub fn write(text: &str, indent: usize, lines: &mut Lines<'_>, json: &mut Vec<u8>) -> Option<()> {
    let (more, first) = (lines.take_deeper_than(indent), text.trim_ascii_end());
    let is_one_line = more.trim_ascii().is_empty();
    let plain = (is_one_line && begins_plain(first) && plain_end(first) == first.len()).then(|| meaning(first));
    match (plain, unquoted(first).filter(|_| is_one_line)) {
        (Some(Meaning::Text), _) => return write_string(first, json),
        (Some(Meaning::SameInJson), _) => json.extend_from_slice(first.as_bytes()),
        (_, Some(inside)) => return write_string(inside, json),
        _ if is_one_line && matches!(first, "{}" | "[]") => json.extend_from_slice(first.as_bytes()),
        // Folded lines, escapes and odd numbers are rare enough to hand to the complete parser one by one.
        _ => {
            let entry = full::to_json(&format!("{:indent$}k: {text}\n{more}", ""), Style::Item).ok()?;
            let value = entry.strip_prefix(b"{\"k\":")?.strip_suffix(b"}")?;
            json.extend_from_slice(Some(value).filter(|value| !matches!(value, [b'[' | b'{', ..]))?);
        }
    }
    Some(())
}

/// What is between the quotes, if nothing in it is escaped.
fn unquoted(text: &str) -> Option<&str> {
    let between = |quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains([quote, '\\']));
    between('"').or_else(|| between('\''))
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
