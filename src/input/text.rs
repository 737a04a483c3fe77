//! A window on a stream of text that knows its line number.
//! Line ends become `\n`, no-break spaces become spaces, and colour codes are dropped.

use std::borrow::Cow;
use std::io::{self, Read};

use super::bytes::Bytes;
use super::error::{Error, Fault};
use super::limits;

const CHUNK: u64 = 128 * 1024;
const ESCAPE: u8 = 0x1b;
/// Web pages and chat indent with these.
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

pub struct Text<'a> {
    source: Option<Bytes<'a>>,
    buffer: Vec<u8>,
    start: usize,
    line: u64,
    cleaner: Cleaner,
}

impl<'a> Text<'a> {
    pub fn new(source: Bytes<'a>) -> Self {
        Self { source: Some(source), ..Self::whole(Vec::new(), 1) }
    }

    /// Text that is already in memory and clean, and stands for what began at `line`.
    pub fn whole(buffer: Vec<u8>, line: u64) -> Self {
        Self { source: None, buffer, start: 0, line, cleaner: Cleaner::Plain }
    }

    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// What comes next: at least `wanted` bytes, unless the text ends sooner.
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.buffer.len() - self.start < wanted && self.source.is_some() {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..])
    }

    pub fn skip(&mut self, bytes: usize) {
        let end = self.start + bytes;
        self.line += memchr::memchr_iter(b'\n', &self.buffer[self.start..end]).count() as u64;
        self.start = end;
    }

    /// The next line without its end, and the number of bytes to `skip` to get past it.
    pub fn peek_line(&mut self) -> Result<Option<(Cow<'_, str>, usize)>, Error> {
        let mut searched = 0;
        let (length, taken) = loop {
            let ahead = self.ahead(searched + 1)?;
            match memchr::memchr(b'\n', &ahead[searched..]) {
                Some(end) => break (searched + end, searched + end + 1),
                None if ahead.len() == searched => break (searched, searched),
                None if ahead.len() > limits::OBJECT_BYTES => return Err(Fault::ObjectTooLarge.at(self.line)),
                None => searched = ahead.len(),
            }
        };
        Ok((taken > 0).then(|| (utf8(&self.buffer[self.start..][..length]), taken)))
    }

    fn refill(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        self.buffer.drain(..self.start);
        self.start = 0;
        let kept = self.buffer.len();
        if source.take(CHUNK).read_to_end(&mut self.buffer)? < CHUNK as usize {
            self.source = None;
        } else if self.buffer.ends_with(&NO_BREAK_SPACE[..1]) {
            source.take(1).read_to_end(&mut self.buffer)?;
        }
        let cleaned = self.cleaner.clean(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + cleaned);
        Ok(())
    }
}

/// A piece of the text, which is already decoded. A character that the piece's edge cuts becomes U+FFFD.
pub fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    // Many times faster than `String::from_utf8_lossy`.
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

/// Where the last chunk ended.
#[derive(Clone, Copy, PartialEq)]
enum Cleaner {
    Plain,
    AfterReturn,
    AfterEscape,
    InColour,
    InTitle,
}

impl Cleaner {
    /// Cleans in place and returns the new length.
    fn clean(&mut self, chunk: &mut [u8]) -> usize {
        let (mut read, mut written) = (0, 0);
        while read < chunk.len() {
            if *self == Self::Plain {
                let plain =
                    memchr::memchr3(b'\r', ESCAPE, NO_BREAK_SPACE[0], &chunk[read..]).unwrap_or(chunk.len() - read);
                chunk.copy_within(read..read + plain, written);
                (read, written) = (read + plain, written + plain);
            }
            if chunk[read..].starts_with(NO_BREAK_SPACE) {
                read += 1;
                chunk[read] = b' ';
            }
            if let Some(kept) = chunk.get(read).and_then(|&byte| self.step(byte)) {
                chunk[written] = kept;
                written += 1;
            }
            read += 1;
        }
        written
    }

    fn step(&mut self, byte: u8) -> Option<u8> {
        let (next, kept) = match (*self, byte) {
            (Self::AfterReturn, b'\r') => (Self::AfterReturn, None),
            (Self::AfterReturn, b'\n') => (Self::Plain, None),
            (_, b'\r') => (Self::AfterReturn, Some(b'\n')),
            (_, ESCAPE) => (Self::AfterEscape, None),
            (Self::Plain | Self::AfterReturn, _) | (_, b'\n') => (Self::Plain, Some(byte)),
            (Self::AfterEscape, b'[' | b'(') | (Self::InColour, 0x20..=0x3f) => (Self::InColour, None),
            (Self::AfterEscape, b']') | (Self::InTitle, 0x20..) => (Self::InTitle, None),
            _ => (Self::Plain, None),
        };
        *self = next;
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_does_not_depend_on_where_chunks_end() {
        let dirty = b"a\r\n\x1b[1;31mb\x1b[0m\r\r\n\x1b]0;title\x07c\rd\r\n\r\n";
        for size in 1..dirty.len() {
            let (mut cleaner, mut cleaned) = (Cleaner::Plain, Vec::new());
            for chunk in dirty.to_vec().chunks_mut(size) {
                let length = cleaner.clean(chunk);
                cleaned.extend_from_slice(&chunk[..length]);
            }
            assert_eq!(cleaned, b"a\nb\nc\nd\n\n", "in chunks of {size}");
        }
    }
}
