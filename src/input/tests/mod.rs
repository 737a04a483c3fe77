mod collections;
mod dumps;
mod refusals;
mod yaml;

use std::io::Write;

use jiff::Timestamp;
use serde_json::Value;

use super::{Sink, logs::Ledger, read_from};
use crate::{kind::Kind, logged::Trouble};

pub const NOW: Timestamp = Timestamp::constant(1_780_315_200, 0); // 2026-06-01T12:00:00Z

const LIST_YAML: &str = "\
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: shop
  spec:
    note: 'café: {[\"'
- apiVersion: v1
  kind: Service
  metadata:
    name: web
- apiVersion: v1
  kind: Node
  metadata:
    name: n1
kind: List
metadata:
  resourceVersion: \"\"
";

const LIST_JSON: &str = r#"{
    "apiVersion": "v1",
    "items": [
        {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": "web", "namespace": "shop"},
            "spec": {"note": "café: {[\""}
        },
        {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}},
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}}
    ],
    "kind": "List",
    "metadata": {"resourceVersion": ""}
}
"#;

#[derive(Debug, Default, PartialEq)]
pub struct Seen {
    pub objects: Vec<(Kind, Value)>,
    pub listed: Vec<(Kind, Option<String>)>,
    pub pasted: Vec<(Kind, Value)>,
    pub progress: Vec<u64>,
    pub notes: Vec<String>,
    pub troubles: Vec<Trouble>,
    ledger: Ledger,
}

impl Seen {
    fn finished(mut self) -> Self {
        self.troubles = std::mem::take(&mut self.ledger).finish(NOW.into());
        self
    }

    fn names(&self) -> Vec<String> {
        let name = |(kind, object): &(Kind, Value)| format!("{kind}/{}", object["metadata"]["name"].as_str().unwrap());
        self.objects.iter().map(name).collect()
    }
}

impl Sink for Seen {
    fn object(&mut self, kind: Kind, json: &str) -> Result<(), String> {
        let object: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if object["spec"]["replicas"].is_string() {
            return Err(format!("{} cannot be decoded", object["metadata"]["name"].as_str().unwrap()));
        }
        self.objects.push((kind, object));
        Ok(())
    }

    fn listed(&mut self, kind: Kind, namespace: Option<&str>) {
        self.listed.push((kind, namespace.map(str::to_owned)));
    }

    fn pasted(&mut self, kind: Kind, json: &str) -> Result<(), String> {
        self.pasted.push((kind, serde_json::from_str(json).unwrap()));
        Ok(())
    }

    fn ledger(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    fn progress(&mut self, _: &str, read: u64, _: Option<u64>) {
        self.progress.push(read);
    }
}

fn try_read(input: impl AsRef<[u8]>) -> Result<Seen, String> {
    let mut seen = Seen::default();
    seen.notes = read_from("in", &mut input.as_ref(), NOW, &mut seen).map_err(|error| error.to_string())?;
    Ok(seen.finished())
}

#[track_caller]
pub fn read(input: impl AsRef<[u8]>) -> Seen {
    try_read(&input).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(input.as_ref())))
}

#[track_caller]
pub fn assert_refused(input: impl AsRef<[u8]>, expected: &str) {
    let error = try_read(input).expect_err(expected);
    assert!(error.contains(expected), "{error}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
