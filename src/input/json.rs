//! Cuts a stream of JSON into objects by counting brackets, without parsing what is inside them.

use serde::de::IgnoredAny;

use super::error::{Error, Fault};
use super::limits;
use super::objects::{Head, List, Objects, malformed};
use super::text::{Text, utf8};

/// Reads one top-level object or array.
pub fn read(text: &mut Text<'_>, objects: &mut Objects<'_>) -> Result<(), Error> {
    let mut outermost = List::default();
    read_into(text, objects, &mut outermost, None)?;
    objects.close_outermost(&outermost)
}

/// Reads one value as part of `parent`. `own` is its list if its items have been read already.
pub fn read_into(
    text: &mut Text<'_>,
    objects: &mut Objects<'_>,
    parent: &mut List,
    own: Option<List>,
) -> Result<(), Error> {
    Splitter { text, objects }.value(parent, own, 0)
}

struct Splitter<'a, 'text, 'sink> {
    text: &'a mut Text<'text>,
    objects: &'a mut Objects<'sink>,
}

impl Splitter<'_, '_, '_> {
    fn value(&mut self, parent: &mut List, own: Option<List>, depth: usize) -> Result<(), Error> {
        match self.peek(&mut Vec::new())? {
            _ if depth >= limits::DEPTH => Err(self.here(Fault::TooDeep)),
            b'{' => self.object(parent, own, depth + 1),
            b'[' => self.array(parent, depth + 1),
            b',' | b']' | b'}' => Err(self.expected("a value")),
            _ => Err(self.here(Fault::NotKubernetes)),
        }
    }

    fn array(&mut self, list: &mut List, depth: usize) -> Result<(), Error> {
        self.text.skip(1);
        let mut ended = self.peek(&mut Vec::new())? == b']';
        while !ended {
            self.value(list, None, depth)?;
            match self.peek(&mut Vec::new())? {
                b',' => self.text.skip(1),
                b']' => ended = true,
                _ => return Err(self.expected("`,` or `]`")),
            }
        }
        self.text.skip(1);
        Ok(())
    }

    fn object(&mut self, parent: &mut List, own: Option<List>, depth: usize) -> Result<(), Error> {
        let line = self.text.line_number();
        let mut head = Head { has_items: own.is_some(), ..Head::default() };
        let mut own = own.unwrap_or_default();
        let mut json = Vec::with_capacity(4096);
        let copied = self.members(&mut head, &mut json, &mut own, depth);
        copied.and_then(|()| self.objects.take(&head, &utf8(&json), line, parent, own)).map_err(|failure| {
            // One lost bracket or quote makes the count go wrong far from its place, which a parser finds.
            match serde_json::from_slice::<IgnoredAny>(&json) {
                Err(error) if !head.has_items && error.is_syntax() => malformed(&error, line),
                _ => failure,
            }
        })
    }

    /// Copies an object to `json`, except for its `items`, which are read as objects of their own.
    fn members(&mut self, head: &mut Head, json: &mut Vec<u8>, own: &mut List, depth: usize) -> Result<(), Error> {
        self.copy(1, json)?;
        if self.peek(json)? == b'}' {
            return self.copy(1, json);
        }
        loop {
            let key_start = json.len();
            if self.copy_to_delimiter(json, depth)? != b':' {
                return Err(self.expected("a key and `:`"));
            }
            let key = key_start..json.len();
            self.copy(1, json)?;
            if self.peek(json)? == b'[' && json[key.clone()].trim_ascii() == b"\"items\"" {
                (head.has_items, own.item_kind) = (true, head.item_kind());
                self.array(own, depth + 1)?;
                json.extend_from_slice(b"[]");
            }
            let value_start = json.len();
            let delimiter = self.copy_to_delimiter(json, depth)?;
            note_member(head, json[key].trim_ascii(), &json[value_start..]);
            match delimiter {
                b',' => self.copy(1, json)?,
                b'}' => return self.copy(1, json),
                _ => return Err(self.expected("`,` or `}`")),
            }
        }
    }

    /// The next byte that is not white space, which goes to `json` so that lines still count.
    fn peek(&mut self, json: &mut Vec<u8>) -> Result<u8, Error> {
        loop {
            let ahead = self.ahead()?;
            let rest = ahead.trim_ascii_start();
            let (next, blank) = (rest.first().copied(), ahead.len() - rest.len());
            self.copy(blank, json)?;
            if let Some(next) = next {
                return Ok(next);
            }
        }
    }

    /// Copies up to the next `,`, `:`, `]` or `}` that is outside strings and brackets, and returns which it is.
    fn copy_to_delimiter(&mut self, json: &mut Vec<u8>, depth: usize) -> Result<u8, Error> {
        let mut scanner = Scanner { room: limits::DEPTH.saturating_sub(depth), ..Scanner::default() };
        loop {
            let ahead = self.ahead()?;
            let stop = scanner.scan(ahead);
            let (length, byte) = stop.map_or((ahead.len(), None), |at| (at, Some(ahead[at])));
            self.copy(length, json)?;
            match byte {
                None => {}
                Some(b'\n') => return Err(self.expected("the string to end on its line")),
                Some(b'{' | b'[') => return Err(self.here(Fault::TooDeep)),
                Some(delimiter) => return Ok(delimiter),
            }
        }
    }

    fn copy(&mut self, length: usize, json: &mut Vec<u8>) -> Result<(), Error> {
        json.extend_from_slice(&self.text.ahead(length)?[..length]);
        self.text.skip(length);
        if json.len() > limits::OBJECT_BYTES { Err(self.here(Fault::ObjectTooLarge)) } else { Ok(()) }
    }

    fn ahead(&mut self) -> Result<&[u8], Error> {
        let line = self.text.line_number();
        match self.text.ahead(1)? {
            [] => Err(Fault::CutShort("the JSON ends with brackets still open").at(line)),
            ahead => Ok(ahead),
        }
    }

    fn expected(&self, what: &str) -> Error {
        self.here(Fault::Json(format!("expected {what}")))
    }

    fn here(&self, fault: Fault) -> Error {
        fault.at(self.text.line_number())
    }
}

fn note_member(head: &mut Head, key: &[u8], value: &[u8]) {
    let string = || serde_json::from_slice(value).ok().filter(|text: &String| !text.is_empty());
    match key {
        b"\"kind\"" => head.kind = string(),
        b"\"apiVersion\"" => head.api_version = string(),
        b"\"metadata\"" => head.has_metadata = value.starts_with(b"{"),
        b"\"items\"" => head.has_items = true,
        b"\"object\"" => head.has_object = true,
        b"\"involvedObject\"" | b"\"regarding\"" => head.looks_like_event = true,
        _ => {}
    }
}

#[derive(Default)]
struct Scanner {
    room: usize,
    open: usize,
    in_string: bool,
    escaped: bool,
}

impl Scanner {
    /// The place of a delimiter, of a line end inside a string, or of one bracket too many; None if more is needed.
    fn scan(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if self.escaped {
                self.escaped = false;
            } else if self.in_string {
                at += memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..])?;
                match bytes[at] {
                    b'"' => self.in_string = false,
                    b'\\' => self.escaped = true,
                    _ => return Some(at),
                }
            } else {
                match bytes[at] {
                    b'"' => self.in_string = true,
                    b'{' | b'[' if self.open == self.room => return Some(at),
                    b'{' | b'[' => self.open += 1,
                    b'}' | b']' | b',' | b':' if self.open == 0 => return Some(at),
                    b'}' | b']' => self.open -= 1,
                    // Indentation is more than half of what kubectl writes.
                    b'\n' => at += 4 * bytes[at + 1..].chunks_exact(4).take_while(|four| *four == b"    ").count(),
                    _ => {}
                }
            }
            at += 1;
        }
        None
    }
}
