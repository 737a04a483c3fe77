//! Takes off what mail, web pages, CI runners and terminal programs put around output, before its form is known.
//!
//! The text passes in blocks, so a dump of any size streams. Each layer that a block has comes off in turn.

mod cards;
mod columns;
mod dump;
mod frame;
mod html;
mod quote;
mod stamps;
#[cfg(test)]
mod tests;
mod wrap;

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use super::bytes::Bytes;
use super::limits::MIB;
use super::text::{Text, utf8};

const BLOCK: usize = MIB;
const MOST_LAYERS: usize = 12;

/// Every source of text is read through this.
pub fn text(source: Bytes<'_>) -> Text<'_> {
    let (ready, is_in_endless_line, layers) = Default::default();
    Text::new(Box::new(Undressed { dressed: Text::new(source), ready, is_in_endless_line, layers }))
}

struct Undressed<'a> {
    dressed: Text<'a>,
    ready: Cursor<Vec<u8>>,
    is_in_endless_line: bool,
    layers: Layers,
}

/// What earlier blocks have shown.
#[derive(Default)]
struct Layers {
    is_first_done: bool,
    page: html::Page,
    runner: stamps::Runner,
}

impl Undressed<'_> {
    fn refill(&mut self) -> io::Result<()> {
        let ahead = self.dressed.ahead(BLOCK)?;
        let whole_lines = end_of_block(ahead).filter(|_| !self.is_in_endless_line);
        let length = whole_lines.or(memchr::memchr(b'\n', ahead).map(|end| end + 1)).unwrap_or(ahead.len());
        let block = &ahead[..length];
        let ready = self.ready.get_mut();
        ready.clear();
        match whole_lines {
            Some(_) => ready.extend_from_slice(self.layers.take_off(&utf8(block)).as_bytes()),
            None => ready.extend_from_slice(block),
        }
        self.is_in_endless_line = !block.ends_with(b"\n");
        self.ready.set_position(0);
        self.dressed.skip(length);
        Ok(())
    }
}

impl Read for Undressed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.position() == self.ready.get_ref().len() as u64 && !self.dressed.ahead(1)?.is_empty() {
            self.refill()?;
        }
        self.ready.read(buffer)
    }
}

/// After the shortest of the last lines, which is the least likely to have been wrapped. None without a line end.
fn end_of_block(ahead: &[u8]) -> Option<usize> {
    if ahead.len() < BLOCK {
        return Some(ahead.len());
    }
    let ends: Vec<usize> = memchr::memrchr_iter(b'\n', ahead).take(100).collect();
    let shortest = ends.windows(2).filter(|pair| pair[0] > BLOCK / 2).min_by_key(|pair| pair[0] - pair[1]);
    shortest.map(|pair| &pair[0]).or(ends.first()).map(|end| end + 1)
}

impl Layers {
    fn take_off<'t>(&mut self, block: &'t str) -> Cow<'t, str> {
        let may_be_in_dump = std::mem::replace(&mut self.is_first_done, true);
        let mut text = self.page.text_of(block, may_be_in_dump);
        for _ in 0..MOST_LAYERS {
            if dump::lines(&text, may_be_in_dump).all(|line| line.is_dump) {
                break;
            }
            let lines: Vec<_> = dump::lines(&text, may_be_in_dump).collect();
            // A mail program wraps lines with their prefixes, so they are joined before those come off.
            let barer = frame::mended(&lines)
                .or_else(|| cards::as_table(&lines))
                .or_else(|| columns::as_kubectl_prints(&lines))
                .or_else(|| wrap::rejoined(&lines, None))
                .or_else(|| quote::unquoted(&lines))
                .or_else(|| self.runner.unstamped(&lines))
                .or_else(|| frame::unframed(&lines))
                .or_else(|| html::unescaped(&lines));
            let Some(barer) = barer else { break };
            text = barer.into();
        }
        text
    }
}
