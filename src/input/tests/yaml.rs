use serde_json::Value;

use crate::input::yaml::{block, full};

fn fast(yaml: &str) -> Option<Value> {
    block::to_json(yaml).map(|json| serde_json::from_slice(&json).unwrap())
}

fn complete(yaml: &str) -> Option<Value> {
    full::to_json(yaml, full::Style::Item).ok().map(|json| serde_json::from_slice(&json).unwrap())
}

const AS_KUBECTL_WRITES: &str = r#"- metadata:
    annotations:
      applied: |
        {"a": "b # c"}

          indented
      script: |-
        exit 0
    fieldsV1:
      .: {}
      f:spec: {}
      k:{"name":"app"}: {}
      "80": http
  args:
  - --flag=a:b
  - - -c
    - []
  message: a message that is long enough
    to be folded

    twice
  single: 'it''s: long and
    folded'
  double: "tab\there, \
    \ café \u00e9\n"
  nothing:
  sizes:
  - 10m
  - 1Gi
  - 10.0.0.1
  - 1b787895-bec5-4f9d-a9c0-72747fa6fdd3
  - 5d4e8f
  - 420
  - -1
  - 1.5
  - true
  - null
"#;

#[test]
fn the_fast_reader_takes_what_kubectl_writes() {
    assert_eq!(fast(AS_KUBECTL_WRITES).unwrap(), complete(AS_KUBECTL_WRITES).unwrap());
}

#[test]
fn the_fast_reader_never_disagrees_with_the_complete_one() {
    let values = [
        "0x1F",
        "0o7",
        "007",
        "1_000",
        "1e3",
        "+1",
        ".5",
        "-.inf",
        ".NaN",
        "True",
        "NULL",
        "~",
        "yes",
        "99999999999999999999",
        "a #b",
        "a: b",
        "a:",
        "- a",
        "&a b",
        "*a",
        "!!str 1",
        "'a' b",
        "\"\\q\"",
        "\"a",
        "|+\n  a\n",
        ">\n  a\n  b",
        "a\n  b: c",
        "a\n  # b",
    ];
    let documents =
        values.iter().flat_map(|value| [format!("k: {value}\n"), format!("{value}: v\n"), format!("- {value}\n")]);
    let others = ["a: 1\na: 2\n", "b: 1\na: 2\nb: 3\n", "<<: {}\n", "a:\n    b: 1\n  c: 2\n", "a: 1\n- b\n", "a:\t1\n"];
    let lines: Vec<&str> = AS_KUBECTL_WRITES.split_inclusive('\n').collect();
    let with_a_line_lost = (0..lines.len()).map(|lost| [&lines[..lost], &lines[lost + 1..]].concat().concat());
    for yaml in documents.chain(others.map(str::to_owned)).chain(with_a_line_lost) {
        assert!(fast(&yaml).is_none_or(|value| Some(value) == complete(&yaml)), "{yaml}");
    }
}
