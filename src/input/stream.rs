//! Walks one source and tells its parts apart by content: JSON, YAML and other text, in any order.

use jiff::Timestamp;

use super::error::{Error, Fault};
use super::objects::Objects;
use super::paste::Found;
use super::prose::Prose;
use super::text::Text;
use super::{json, log_file, terminal, yaml};

/// How far to look for what a line begins. JSON may be one endless line.
const WINDOW: usize = 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Gives the source's objects to `objects`, and returns what was pasted.
pub fn read(name: &str, text: &mut Text<'_>, objects: &mut Objects<'_>, now: Timestamp) -> Result<Found, Error> {
    let mut prose = Prose::new(name, now);
    let mut documents = yaml::Documents::default();
    loop {
        objects.report_progress();
        prose.sift(objects);
        let ahead = text.ahead(WINDOW)?;
        let window = &ahead[..ahead.len().min(WINDOW)];
        if window.starts_with(BYTE_ORDER_MARK) {
            text.skip(BYTE_ORDER_MARK.len());
        } else if let Some(length) = yaml::document_mark(window).filter(|_| !prose.is_within_paste(window)) {
            prose.interrupt();
            text.skip(length);
        } else if !window.is_empty() && b"apiVersion:".starts_with(window) {
            return Err(Fault::CutShort("it ends in the first word of an object").at(text.line_number()));
        } else if window.starts_with(b"==== START logs for ") {
            log_file::read_section(text, objects, now)?;
        } else if !prose.is_within_paste(window) && begins_json(window, prose.paste_indent().is_some()) {
            prose.interrupt();
            json::read(text, objects)?;
            end_json(text)?;
        } else {
            let (is_flow, number) = (yaml::begins_flow(window) && prose.paste_indent().is_none(), text.line_number());
            let Some((line, length)) = text.peek_line()? else { break };
            if is_flow || yaml::begins(&line, prose.paste_indent()) {
                let indent = terminal::indent_of(&line);
                documents.read(text, indent, objects, &mut prose)?;
            } else {
                prose.push(&line, number)?;
                text.skip(length);
            }
        }
    }
    let note = objects.finish()?;
    let mut found = prose.finish(objects, now)?;
    found.notes.extend(note);
    if found.has_unread_fault {
        objects.note_unread_fault();
    }
    Ok(found)
}

fn begins_json(window: &[u8], in_paste: bool) -> bool {
    let line = window.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
    let Some(bracket) = line.first() else { return false };
    let inside = window.trim_ascii_start()[1..].trim_ascii_start();
    if in_paste {
        return line == b"{" && (inside.starts_with(b"\"apiVersion\"") || inside.starts_with(b"\"kind\""));
    }
    match (bracket, inside.first()) {
        (b'{', Some(b'"')) => !is_json_log(line),
        (b'{', None | Some(b'}')) | (b'[', None | Some(b'{' | b'[' | b']')) => true,
        _ => false,
    }
}

fn is_json_log(line: &[u8]) -> bool {
    let has = |key: &[u8]| memchr::memmem::find(line, key).is_some();
    let is_entry = has(b"\"msg\":")
        || has(b"\"level\":")
        || has(b"\"__CURSOR\"")
        || has(b"\"MESSAGE\"")
        || has(b"\"_HOSTNAME\"")
        || has(b"\"_BOOT_ID\"");
    line.starts_with(b"{\"ts\":")
        || line.starts_with(b"{\"log\":")
        || (is_entry && !has(b"\"metadata\":") && !has(b"\"apiVersion\":"))
}

/// More JSON punctuation means that the value was only a piece of a larger one.
fn end_json(text: &mut Text<'_>) -> Result<(), Error> {
    let ahead = text.ahead(WINDOW)?;
    let rest = ahead.trim_ascii_start();
    let blank = ahead.len() - rest.len();
    if matches!(rest.first(), Some(b',' | b']' | b'}' | b'"')) {
        text.skip(blank);
        return Err(
            Fault::Json("more follows the end of the value; is the beginning missing?".into()).at(text.line_number())
        );
    }
    if let Some(line_end) = memchr::memrchr(b'\n', &ahead[..blank]) {
        text.skip(line_end + 1);
    }
    Ok(())
}
