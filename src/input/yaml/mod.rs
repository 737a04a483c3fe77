//! YAML: finds where documents begin and end, and turns each into JSON.

pub mod block;
mod document;
pub mod full;
mod lines;
mod scalar;

use self::document::Document;
use super::error::{Error, Fault};
use super::objects::Objects;
use super::prose::Prose;
use super::terminal::{self, indent_of};
use super::text::{Text, utf8};

/// The length of a `---` or `...` at the start of `window`, with the blank after it.
pub(super) fn document_mark(window: &[u8]) -> Option<usize> {
    let indent = window.iter().take_while(|&&byte| byte == b' ').count();
    match window[indent..] {
        [b'-', b'-', b'-'] | [b'.', b'.', b'.'] => Some(indent + 3),
        [b'-', b'-', b'-', b'\n', ..] | [b'.', b'.', b'.', b'\n', ..] => Some(indent + 4),
        [b'-', b'-', b'-', b' ' | b'\t' | b'#', next, ..] if next != b'-' => Some(indent + 3),
        _ => None,
    }
}

/// Whether an object in flow style begins here, as `kubectl get -o kyaml` writes.
pub(super) fn begins_flow(window: &[u8]) -> bool {
    let indent = window.iter().take_while(|&&byte| byte == b' ').count();
    let inside = window[indent..].strip_prefix(b"{").map(<[u8]>::trim_ascii_start).unwrap_or_default();
    [&b"apiVersion:"[..], b"kind:", b"action:", b"allow"].iter().any(|key| inside.starts_with(key))
}

/// Whether a document may begin with this line. Inside pasted output, only the surest signs count.
pub(super) fn begins(line: &str, paste_indent: Option<usize>) -> bool {
    let content = line.trim_start_matches(' ');
    match (paste_indent, content.strip_prefix("- ")) {
        (Some(indent), _) => indent_of(line) <= indent && matches!(key(content), Some("apiVersion" | "kind")),
        (None, Some(item)) => matches!(key(item.trim_start()), Some("apiVersion" | "kind" | "metadata" | "action")),
        (None, None) => key(content).is_some() && !terminal::is_stderr(content),
    }
}

/// The key that begins a line, if it could be a top-level field of an object, all of which begin in lower case.
pub(super) fn key(content: &str) -> Option<&str> {
    let (key, value) = content.split_once(':')?;
    let key = key.trim_end().trim_matches(['"', '\'']);
    let is_field = key.starts_with(|c: char| c.is_ascii_lowercase())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    (is_field && (value.is_empty() || value.starts_with([' ', '\t']))).then_some(key)
}

#[derive(Default)]
pub(super) struct Documents {
    /// The indentation of the last document that was an object.
    last_indent: Option<usize>,
}

impl Documents {
    /// Reads the document that begins at the next line. If it is not about Kubernetes it goes to `prose`.
    pub fn read(
        &mut self,
        text: &mut Text<'_>,
        indent: usize,
        objects: &mut Objects<'_>,
        prose: &mut Prose,
    ) -> Result<(), Error> {
        let start = text.line_number();
        let mut document = Document::new(start);
        gather(text, indent, &mut document, objects, prose)?;
        if document.is_about_kubernetes() {
            self.last_indent = Some(indent);
            prose.interrupt();
            return document.finish(objects);
        }
        if self.last_indent.is_some_and(|last| indent > last) {
            return Err(Fault::Yaml("these lines are cut off from the object above".into()).at(start));
        }
        document.lines().try_for_each(|(line, number)| prose.push(&format!("{:indent$}{line}", ""), number))
    }
}

fn gather(
    text: &mut Text<'_>,
    indent: usize,
    document: &mut Document,
    objects: &mut Objects<'_>,
    prose: &mut Prose,
) -> Result<(), Error> {
    let (start, mut after_blank, mut looked_ahead) = (text.line_number(), false, false);
    loop {
        let number = text.line_number();
        let Some((line, length)) = text.peek_line()? else { return Ok(()) };
        let depth = indent_of(&line);
        let content = &line[depth..];
        let is_blank = content.trim_ascii().is_empty();
        if depth > indent || is_blank || content.starts_with('#') {
            document.push_inner(&line[depth.min(indent)..], number, objects)?;
        } else if number == start {
            document.push_outer(content, key(content), number, objects)?;
        } else if terminal::is_stderr(content) {
            prose.push(content, number)?;
        } else if depth < indent || ends(document, content, after_blank) {
            return Ok(());
        } else if !looked_ahead && document.has("apiVersion") && key(content).is_some_and(|key| key < "apiVersion") {
            if next_object_began(text.ahead(64 * 1024)?, indent) {
                return Ok(());
            }
            looked_ahead = true;
            continue;
        } else {
            document.push_outer(content, key(content), number, objects)?;
        }
        after_blank = is_blank;
        text.skip(length);
    }
}

/// Whether a line at the document's own indentation is no longer part of it. In doubt it is, and the parser objects.
fn ends(document: &Document, content: &str, after_blank: bool) -> bool {
    if let Some(key) = key(content) {
        // kubectl's outputs, one after the other, have no `---` between them.
        return document.has(key) || !document.takes_keys();
    }
    if content == "-" || content.starts_with("- ") {
        return after_blank && !document.takes_entries();
    }
    let is_heading = content.starts_with(|c: char| c.is_ascii_uppercase()) && content.contains([':', ' ']);
    after_blank
        || is_heading
        || !document.is_about_kubernetes()
        || document_mark(content.as_bytes()).is_some()
        || content.starts_with(['\u{feff}', '[', '='])
        || (content.starts_with('{') && !content.starts_with("{{"))
        || terminal::is_fence(content)
        || terminal::is_prompt(content)
}

/// kubectl sorts keys, so a few (`allowVolumeExpansion`, `action`) come before their object's `apiVersion`.
fn next_object_began(ahead: &[u8], indent: usize) -> bool {
    for line in ahead.split(|&byte| byte == b'\n').map(utf8).filter(|line| indent_of(line) == indent) {
        let content = &line[indent..];
        match key(content) {
            Some(key) if key >= "apiVersion" => return key == "apiVersion",
            None if !content.starts_with("- ") => return false,
            _ => {}
        }
    }
    false
}
