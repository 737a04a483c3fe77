//! One line of a Kubernetes component's log: klog's plain or structured text, or JSON.

use std::borrow::Cow;

use jiff::Timestamp;
use serde_json::Value;

use super::clock;
use crate::input::terminal;

pub struct LogLine<'a> {
    /// The file that wrote it, such as `csi_handler.go`.
    pub file: Cow<'a, str>,
    /// JSON is rewritten as structured text: `"Message" key="value"`.
    pub text: Cow<'a, str>,
    stamp: Option<&'a str>,
    time: Option<Timestamp>,
}

/// Takes off what `kubectl logs --prefix --timestamps`, stern or a container runtime put in front.
pub fn parse(line: &str) -> Option<LogLine<'_>> {
    let (mut rest, mut time) = (line, None);
    for _ in 0..6 {
        if terminal::is_klog(rest) {
            let (heading, text) = rest.split_once("] ")?;
            let file = heading.rsplit(' ').next()?.split(':').next()?.into();
            return Some(LogLine { file, text: text.into(), stamp: rest.get(1..), time });
        }
        if rest.starts_with("{\"") {
            return of_json(&serde_json::from_str(rest).ok()?, time);
        }
        let (word, after) = rest.split_once([' ', '\t'])?;
        if word.starts_with("20") {
            time = word.parse().ok().or(time);
        }
        rest = after.trim_ascii_start();
    }
    None
}

fn of_json(entry: &Value, time: Option<Timestamp>) -> Option<LogLine<'static>> {
    let mut text = Value::from(entry["msg"].as_str()?.trim_end()).to_string();
    for (key, value) in entry.as_object()?.iter().filter(|(key, value)| *key != "msg" && value.is_string()) {
        text += &format!(" {key}={value}");
    }
    // A line from before structured logging has its details in the message.
    if let Some(plain) = entry["msg"].as_str().filter(|message| message.contains("\"csi-")) {
        plain.trim_end().clone_into(&mut text);
    }
    let file = entry["caller"].as_str().and_then(|caller| caller.rsplit('/').next()?.split(':').next());
    // klog counts milliseconds, zap seconds.
    let seconds = entry["ts"].as_f64().map(|count| if count > 1e11 { count / 1000.0 } else { count });
    let time = seconds.and_then(|seconds| Timestamp::from_second(seconds as i64).ok()).or(time);
    Some(LogLine { file: file.unwrap_or_default().to_owned().into(), text: text.into(), stamp: None, time })
}

impl LogLine<'_> {
    pub fn time(&self, now: Timestamp) -> Timestamp {
        self.time.or_else(|| clock::of_klog(self.stamp?, now)).unwrap_or(now)
    }

    /// The value of `key="…"`, unescaped; as much as there is if the line is cut short.
    pub fn value(&self, key: &str) -> Option<String> {
        let mut characters = self.text.split_once(&format!(" {key}=\""))?.1.chars();
        let mut value = String::new();
        while let Some(character) = characters.next().filter(|&character| character != '"') {
            value.push(match (character, (character == '\\').then(|| characters.next()).flatten()) {
                (_, Some('n')) => '\n',
                (_, Some('t')) => '\t',
                (_, escaped) => escaped.unwrap_or(character),
            });
        }
        Some(value)
    }
}
