//! Reads whatever the user has in hand: dumps, folders, support bundles and pasted text.
//!
//! `files` finds the sources, `bytes` unpacks and decodes each, `undress` takes off what stands around its lines,
//! `stream` tells its parts apart by content, and `json`, `yaml` and `paste` cut those into objects
//! for the [`Sink`], one at a time.

mod bundle;
mod bytes;
mod capture;
mod error;
mod files;
mod json;
mod limits;
mod log_file;
pub mod logs;
mod objects;
mod paste;
mod prose;
mod remark;
mod sieve;
mod sink;
mod stream;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod undress;
pub mod yaml;

use std::path::Path;

use jiff::Timestamp;

pub use self::{
    error::Error,
    paste::DumpedEvents,
    sink::{Age, Aside, Sink},
};

/// Reads a file, a folder or `-`. Ages in pasted text count back from `now`. Returns notes for stderr.
pub fn read(path: &Path, now: Timestamp, sink: &mut dyn Sink) -> Result<Vec<String>, Error> {
    if path == Path::new("-") {
        return read_from("standard input", &mut std::io::stdin().lock(), now, sink);
    }
    let mut reader = files::Reader::new(sink, now);
    reader.path(path)?;
    reader.finish()
}

/// As [`read`], for bytes that are not in a file.
pub fn read_from(
    name: &str,
    source: &mut dyn std::io::Read,
    now: Timestamp,
    sink: &mut dyn Sink,
) -> Result<Vec<String>, Error> {
    let mut reader = files::Reader::new(sink, now);
    reader.source(Path::new(name), source, None)?;
    reader.finish()
}
