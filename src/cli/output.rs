//! What goes to stdout and stderr, and the exit code.

use super::options::Format;
use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeSeq},
};
use std::{
    cell::RefCell,
    io::{self, BufWriter, ErrorKind, Write},
    process::ExitCode,
};

/// What a command has left for stdout, and whether it found anything.
pub struct Output {
    pub text: String,
    pub has_findings: bool,
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { text, has_findings: false }
    }
}

pub fn finish(output: Output) -> anyhow::Result<ExitCode> {
    print(&output.text).map(|_| ExitCode::from(u8::from(output.has_findings)))
}

/// Whether stdout still has a reader.
#[derive(PartialEq)]
pub enum Reader {
    Listens,
    Gone,
}

pub fn print(text: &str) -> anyhow::Result<Reader> {
    stream(|stdout| stdout.write_all(text.as_bytes()))
}

/// anstream drops the colours unless stdout is a terminal and NO_COLOR is unset.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<Reader> {
    let mut stdout = BufWriter::with_capacity(64 << 10, anstream::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(Reader::Listens),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => anyhow::bail!("cannot write the output: {error}"),
    }
}

/// Prints a List, and holds only one of its items at a time.
pub fn print_list(format: Format, items: impl Iterator<Item: Serialize>) -> anyhow::Result<Reader> {
    stream(|stdout| write_list(stdout, format, items))
}

fn write_list(mut sink: &mut dyn Write, format: Format, items: impl Iterator<Item: Serialize>) -> io::Result<()> {
    let list = List { api_version: "v1", items: Items(RefCell::new(items)), kind: "List" };
    match format {
        Format::Json => {
            serde_json::to_writer_pretty(&mut sink, &list).map_err(Into::into).and_then(|()| writeln!(sink))
        }
        Format::Yaml => serde_saphyr::to_io_writer(&mut sink, &list).map_err(|error| match error {
            serde_saphyr::ser::Error::IO { error } => error,
            error => io::Error::other(error),
        }),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct List<I> {
    api_version: &'static str,
    items: I,
    kind: &'static str,
}

struct Items<I>(RefCell<I>);

impl<I: Iterator<Item: Serialize>> Serialize for Items<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = self.0.borrow_mut();
        let mut sequence = serializer.serialize_seq(items.size_hint().1)?;
        for item in &mut *items {
            // By way of a Value, which sorts the keys as kubectl does.
            sequence.serialize_element(&serde_json::to_value(item).map_err(S::Error::custom)?)?;
        }
        sequence.end()
    }
}

/// A line for stderr, which may be closed.
pub fn note(line: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_streamed_list_is_the_same_as_a_whole_one() {
        let item = json!({"z": [{"text": "long ".repeat(40), "lines": "a\nb\n"}], "a": {}, "empty": []});
        for items in [vec![], vec![item.clone()], vec![item; 3]] {
            let whole = json!({"apiVersion": "v1", "kind": "List", "items": items});
            let expected = [(Format::Json, format!("{whole:#}\n")), (Format::Yaml, crate::api::yaml(&whole).unwrap())];
            for (format, expected) in expected {
                let mut bytes = Vec::new();
                write_list(&mut bytes, format, items.iter()).unwrap();
                assert_eq!(String::from_utf8(bytes).unwrap(), expected);
            }
        }
    }

    #[test]
    fn an_item_is_made_only_once_those_before_it_are_written() {
        for format in [Format::Json, Format::Yaml] {
            let mut made = 0;
            let items = (0..1000).inspect(|_| made += 1).map(|_| "x".repeat(100));
            assert!(write_list(&mut &mut [0; 500][..], format, items).is_err());
            assert!((1..10).contains(&made), "{made}");
        }
    }
}
