//! Reads whatever the user has in hand: dumps, folders, support bundles and pasted text.

use std::path::Path;

use jiff::Timestamp;
use serde_json::Value;

use crate::kind::Kind;

/// Receives what the readers find.
pub trait Sink {
    /// One object as JSON text (it may lack `kind`). Err is why it cannot be decoded; the reader adds file and place
    /// and fails.
    fn object(&mut self, kind: Kind, json: &str) -> Result<(), String>;
    /// The input holds the complete, possibly empty, list of this kind (a typed `PodList`, a bundle's file), in one
    /// namespace or (None) unspecified or cluster-scoped.
    fn listed(&mut self, kind: Kind, namespace: Option<&str>);
    /// An object pieced together from pasted text, in the API's JSON shape. It proves nothing about what is absent.
    fn pasted(&mut self, kind: Kind, json: &str) -> Result<(), String>;
    /// Bytes read so far from this source and its size if known; called about once a megabyte.
    fn progress(&mut self, source: &str, read: u64, size: Option<u64>);
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Reads a file, a folder or `-`. Ages in pasted text count back from `now`. Returns notes for stderr.
pub fn read(path: &Path, _now: Timestamp, sink: &mut dyn Sink) -> Result<Vec<String>, Error> {
    let fail = |why: String| Error(format!("{}: {why}", path.display()));
    let text =
        if path == Path::new("-") { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(path) };
    let text = text.map_err(|error| fail(error.to_string()))?;
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let documents: Vec<Value> =
        serde_saphyr::from_multiple_with_options(&text, options).map_err(|error| fail(error.to_string()))?;
    documents.iter().try_for_each(|document| deliver(document, sink)).map_err(fail)?;
    Ok(Vec::new())
}

fn deliver(value: &Value, sink: &mut dyn Sink) -> Result<(), String> {
    if let Some(items) = value["items"].as_array() {
        return items.iter().try_for_each(|item| deliver(item, sink));
    }
    let name = value["kind"].as_str().ok_or("holds no Kubernetes object")?;
    Kind::identify(name, value["apiVersion"].as_str()).map_or(Ok(()), |kind| sink.object(kind, &value.to_string()))
}
