//! Why input is refused, and what to do about it. No message quotes the input's values, which can be secrets.

use std::{fmt, io};

use super::limits::{self, MIB};
use crate::invocation::Spelled;

const CAPTURE: Spelled =
    Spelled("kubectl get pods,pvc,pv,volumeattachments,nodes,deployments,replicasets,events -A -o yaml");
const AGAIN: &str = "capture it again, straight into a file";
const NARROW: &str = "capture less, for example one namespace, or use";
const SNAPSHOT: Spelled = Spelled("volume-doctor snapshot");

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("does not exist; check the path")]
    Missing,
    #[error("cannot be read ({0}); check the path and its permissions")]
    Unreadable(io::Error),
    #[error("the archive is damaged or cut short; download or create it again")]
    Damaged,
    #[error("is empty; check that the command that wrote it succeeded: {CAPTURE}")]
    Empty,
    #[error("is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8, or give a folder or .tar.gz")]
    Binary,
    #[error("is a {0} file; unpack it and give the folder or file")]
    Packed(&'static str),
    #[error(
        "holds no Kubernetes objects, `kubectl describe` output, events or log of volumes; capture with: {CAPTURE}"
    )]
    Unrecognised,
    #[error("this is not a Kubernetes object; capture with: {CAPTURE}")]
    NotKubernetes,
    #[error("this is a table, which does not show why a Pod waits; use `kubectl describe pod`, or: {CAPTURE}")]
    Table,
    #[error("this is an error or notice from kubectl or the API server, not objects; mend that, then run: {CAPTURE}")]
    Refusal,
    #[error("the input is cut short: {0}; {AGAIN}")]
    CutShort(&'static str),
    #[error("this object has no `{0}`, so it is incomplete or cut short; {AGAIN}")]
    Lacks(&'static str),
    #[error("this object's `kind` is misspelt; write it as the API does, such as `Pod`")]
    Misspelt,
    #[error("malformed JSON: {0}; mend it or {AGAIN}")]
    Json(String),
    #[error("malformed YAML: {0}; mend it or {AGAIN}")]
    Yaml(String),
    #[error("this is a template, not YAML; render it first, as with `helm template`")]
    Template,
    #[error("{0:.500}; mend or remove this object")]
    Undecodable(String),
    #[error("is over the size limit of {} GiB; {NARROW} `{SNAPSHOT}`", limits::SOURCE_BYTES >> 30)]
    SourceTooLarge,
    #[error(
        "one object or line is over the size limit of {} MiB or {} nodes; remove it, or capture with -o json",
        limits::OBJECT_BYTES / MIB, limits::YAML_NODES
    )]
    ObjectTooLarge,
    #[error("nesting is deeper than the limit of {} levels; remove this object", limits::DEPTH)]
    TooDeep,
    #[error("YAML aliases expand past the limit of {} nodes in one object; write them out", limits::ALIASED_NODES)]
    TooManyAliases,
    #[error("watch events or items without a `kind` are over the limit of {} MiB; {NARROW} `{SNAPSHOT}`", limits::HELD_BYTES / MIB)]
    TooMuchHeld,
    #[error(
        "text other than YAML or JSON is over the limit of {} MiB or {} lines; shorten it, as with `kubectl logs --since=1h`",
        limits::TEXT_BYTES / MIB, limits::TEXT_LINES
    )]
    TooMuchText,
    #[error("holds more than the limit of {} files; name the folder or files with the dump", limits::FILES)]
    TooManyFiles,
}

impl Fault {
    pub(super) fn at(self, line: u64) -> Error {
        Error { line: Some(line), ..self.into() }
    }

    /// Whether the source is simply something else, so that a folder may hold it without harm.
    pub(super) fn is_foreign(&self) -> bool {
        use Fault::*;
        matches!(self, Empty | Binary | Packed(_) | Unrecognised | NotKubernetes | Table | Refusal | TooMuchText)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::FileTooLarge => Self::SourceTooLarge,
            _ if error.raw_os_error().is_some() => Self::Unreadable(error),
            // What is left comes from gzip and tar, whose messages quote the input.
            _ => Self::Damaged,
        }
    }
}

/// Input that cannot be used: its name, the place, the cause and what to do.
#[derive(Debug)]
pub struct Error {
    /// Empty until it reaches the code that opened the source.
    name: String,
    line: Option<u64>,
    pub(super) fault: Fault,
}

impl Error {
    pub(super) fn of(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }
}

impl<F: Into<Fault>> From<F> for Error {
    fn from(fault: F) -> Self {
        Self { name: String::new(), fault: fault.into(), line: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        f.write_str(&printable(&format!("{}{place}: {}", self.name, self.fault)))
    }
}

impl std::error::Error for Error {}

/// File names and object names may hold escape sequences or reorder the text around them.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "\u{fffd}")
}
