mod descriptions;
mod events;

use serde_json::{Value, json};

use crate::input::tests::{assert_refused, read};
use crate::kind::Kind;

fn all(text: &str, wanted: Kind) -> Vec<Value> {
    read(text).pasted.into_iter().filter(|(kind, _)| *kind == wanted).map(|(_, object)| object).collect()
}

#[track_caller]
fn only(text: &str, kind: Kind) -> Value {
    let mut found = all(text, kind);
    assert_eq!(found.len(), 1, "{text}\n{found:#?}");
    found.remove(0)
}

fn names(text: &str, kind: Kind) -> Vec<String> {
    let part = |object: &Value, part: &str| object["metadata"][part].as_str().unwrap_or_default().to_owned();
    all(text, kind).iter().map(|object| format!("{}/{}", part(object, "namespace"), part(object, "name"))).collect()
}

/// As a web page shows text that is not marked as code.
fn collapsed(text: &str) -> String {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}
