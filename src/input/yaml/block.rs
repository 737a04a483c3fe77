//! The plain block style that kubectl writes, straight to JSON. docs/input.md has what that gains.
//!
//! It gives up on anything else, malformed input included, and never disagrees with `full`: a property test and the
//! fuzz target check.

use super::lines::{Line, Lines};
use super::scalar;

/// Well inside the limit on nesting, which is for `full` to enforce.
const DEPTH: usize = 48;
/// Keeps the search for a repeated key cheap.
const UNSORTED_KEYS: usize = 256;

/// `yaml` is whole lines.
pub fn to_json(yaml: &str) -> Option<Vec<u8>> {
    if !yaml.ends_with('\n') || !is_ordinary(yaml) {
        return None;
    }
    let mut block = Block { lines: Lines::new(yaml), json: Vec::with_capacity(yaml.len()), keys: Vec::new() };
    block.node(0)?;
    block.lines.current.is_none().then_some(block.json)
}

/// No tabs, and no characters that YAML forbids or treats specially.
fn is_ordinary(yaml: &str) -> bool {
    let is_odd = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    // Without an early exit the first test is vectorised.
    yaml.bytes().fold(true, |plain, byte| plain & matches!(byte, b'\n' | b' '..=b'~')) || !yaml.contains(is_odd)
}

struct Block<'a> {
    lines: Lines<'a>,
    json: Vec<u8>,
    /// The keys of every open mapping.
    keys: Vec<&'a str>,
}

impl<'a> Block<'a> {
    fn node(&mut self, depth: usize) -> Option<()> {
        let line = self.lines.current.filter(|_| depth < DEPTH)?;
        if is_entry(line.text) { self.sequence(line.indent, depth + 1) } else { self.mapping(line.indent, depth + 1) }
    }

    fn sequence(&mut self, indent: usize, depth: usize) -> Option<()> {
        let mut opening = b'[';
        while let Some(line) = self.lines.current.filter(|line| line.indent == indent && is_entry(line.text)) {
            self.json.push(std::mem::replace(&mut opening, b','));
            let text = line.text[1..].trim_ascii_start();
            if is_entry(text) || scalar::split_key(text).is_some() {
                self.lines.current = Some(Line { indent: indent + line.text.len() - text.len(), text });
                self.node(depth)?;
            } else {
                scalar::write(text, indent, &mut self.lines, &mut self.json)?;
            }
        }
        self.json.push(b']');
        Some(())
    }

    fn mapping(&mut self, indent: usize, depth: usize) -> Option<()> {
        let (first, mut is_sorted) = (self.keys.len(), true);
        while let Some(line) = self.lines.current.filter(|line| line.indent == indent) {
            let (key, value) = scalar::split_key(line.text)?;
            let earlier = &self.keys[first..];
            is_sorted &= earlier.last().is_none_or(|last| *last < key);
            if !is_sorted && (earlier.len() > UNSORTED_KEYS || earlier.contains(&key)) {
                return None;
            }
            self.json.push(if earlier.is_empty() { b'{' } else { b',' });
            self.keys.push(key);
            scalar::write_string(key, &mut self.json)?;
            self.json.push(b':');
            self.value(value, indent, depth)?;
        }
        self.keys.truncate(first);
        self.json.push(b'}');
        Some(())
    }

    fn value(&mut self, text: &'a str, indent: usize, depth: usize) -> Option<()> {
        if !text.is_empty() {
            return scalar::write(text, indent, &mut self.lines, &mut self.json);
        }
        self.lines.take_deeper_than(usize::MAX);
        match self.lines.current {
            Some(line) if line.indent > indent || (line.indent == indent && is_entry(line.text)) => self.node(depth)?,
            _ => self.json.extend_from_slice(b"null"),
        }
        Some(())
    }
}

fn is_entry(text: &str) -> bool {
    text.starts_with("- ")
}
