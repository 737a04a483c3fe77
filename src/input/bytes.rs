//! From a source's raw bytes to an archive or UTF-8 text, judged by the first bytes.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::error::Fault;
use super::limits;

pub type Bytes<'a> = Box<dyn Read + 'a>;

pub enum Content<'a> {
    Tar(Bytes<'a>),
    Text(Bytes<'a>),
}

const GZIP: &[u8] = b"\x1f\x8b";
const OTHER_PACKINGS: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "zip"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh9", "bzip2"),
    (b"7z\xbc\xaf", "7z"),
];

pub fn open<'a>(source: impl Read + 'a) -> Result<Content<'a>, Fault> {
    let (mut head, mut rest) = split_head(Box::new(source))?;
    // A download through a compressing proxy can add a second layer.
    for _ in 0..2 {
        if head.starts_with(GZIP) {
            let unpacked = MultiGzDecoder::new(Cursor::new(head).chain(rest));
            (head, rest) = split_head(Box::new(Counted::new(unpacked, Rc::default())))?;
        }
    }
    if let Some((_, packing)) = OTHER_PACKINGS.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Fault::Packed(packing));
    }
    let is_tar = head.get(257..262) == Some(b"ustar") && head.contains(&0);
    let whole = Cursor::new(head).chain(rest);
    if is_tar {
        return Ok(Content::Tar(Box::new(whole)));
    }
    // A byte order mark decides the encoding. Without one it is UTF-8, and what is not becomes U+FFFD.
    let text = DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(whole);
    let (head, rest) = split_head(Box::new(text))?;
    if head.contains(&0) { Err(Fault::Binary) } else { Ok(Content::Text(Box::new(Cursor::new(head).chain(rest)))) }
}

fn split_head(mut source: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut head = Vec::new();
    source.by_ref().take(512).read_to_end(&mut head)?;
    Ok((head, source))
}

/// Counts the bytes read where others can see them, and fails past the limit on a source's size.
pub struct Counted<R> {
    source: R,
    count: Rc<Cell<u64>>,
}

impl<R> Counted<R> {
    pub fn new(source: R, count: Rc<Cell<u64>>) -> Self {
        Self { source, count }
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.count.set(self.count.get() + read as u64);
        if self.count.get() > limits::SOURCE_BYTES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(read) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_of_unknown_size_stops_at_the_limit() {
        let mut source = Counted::new(io::repeat(b' '), Rc::new(Cell::new(limits::SOURCE_BYTES - 8)));
        assert!(source.read(&mut [0; 8]).is_ok());
        assert!(matches!(source.read(&mut [0; 1]).map_err(Fault::from), Err(Fault::SourceTooLarge)));
    }
}
