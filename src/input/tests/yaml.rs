use fastrand::Rng;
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

/// Scalars are strung together from these, so that each of YAML's special cases meets the others.
const PIECES: &str = r#"a|web|é|0|1|42|007|0x1F|0o7|1e3|1_0|.5|.inf|nan|99999999999999999999|true|True|null|~|yes|-|+|.| |  |:|: |#| #|'|''|"|\|\n|\t|\r|\ |\"|\x41|\u00e9|\q|- |? |,|[]|{}|&x|*x|!|>|%|@|<<|---"#;

/// Writes block-style YAML: mostly as kubectl would, and now and then not.
struct Generator {
    rng: Rng,
    yaml: String,
}

impl Generator {
    fn document(seed: u64) -> String {
        let mut generator = Self { rng: Rng::with_seed(seed), yaml: String::new() };
        generator.collection(0, false);
        generator.yaml
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn text(&mut self) -> String {
        let pieces: Vec<_> = PIECES.split('|').collect();
        (0..self.rng.usize(1..4)).map(|_| self.pick(&pieces)).collect()
    }

    /// Begins a line, sometimes after a blank one or at the wrong depth.
    fn line(&mut self, indent: usize) {
        let (blank, slip) = (self.rng.u8(..8) == 0, self.rng.u8(..40) == 0);
        self.yaml += if blank { "\n" } else { "" };
        self.yaml += &" ".repeat(if slip { self.rng.usize(..indent + 3) } else { indent });
    }

    /// `is_begun` is whether it goes on after a dash.
    fn collection(&mut self, indent: usize, is_begun: bool) {
        let is_sequence = self.rng.bool();
        for number in 0..self.rng.usize(1..3) {
            if number > 0 || !is_begun {
                self.line(indent);
            }
            let quote = self.pick(&["", "", "'", "\""]);
            let key = if self.rng.u8(..4) == 0 { self.text() } else { self.rng.char('a'..='e').into() };
            self.yaml += &if is_sequence { "- ".into() } else { format!("{quote}{key}{quote}: ") };
            match self.rng.u8(..12) {
                0..3 if indent < 8 && is_sequence => self.collection(indent + 2, true),
                0..3 if indent < 8 => {
                    self.yaml += "\n";
                    let deeper = self.rng.usize(..4);
                    self.collection(indent + deeper, false);
                }
                3 => self.yaml += "\n",
                _ => self.scalar(indent + 2),
            }
        }
    }

    fn scalar(&mut self, indent: usize) {
        let opening =
            self.pick(&["", "", "", "", "'", "'", "\"", "\"", "\"", "|\n", "|-\n", "|+\n", "|2\n", ">\n", ">1\n"]);
        let is_block = opening.ends_with('\n');
        self.yaml += opening;
        let more_lines = self.rng.usize(..5).saturating_sub(2);
        for number in 0..=more_lines {
            if number > 0 || is_block {
                self.line(indent);
            }
            let text = self.text();
            self.yaml.extend([&*text, if number == more_lines && !is_block { opening } else { "" }, "\n"]);
        }
    }
}

#[test]
fn the_readers_agree_on_generated_documents() {
    const DOCUMENTS: u64 = 50_000;
    let mut compared = 0;
    for yaml in (0..DOCUMENTS).map(Generator::document) {
        if let Some(value) = fast(&yaml) {
            assert_eq!(Some(value), complete(&yaml), "{yaml}");
            compared += 1;
        }
    }
    // A fast reader that gave up on everything would agree too.
    assert!(compared > DOCUMENTS / 5, "only {compared} were compared");
}
