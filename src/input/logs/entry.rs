//! One entry of a log, in whichever format: a message, and the values beside it.

use regex::regex;
use serde_json::Value;

use super::{
    line::{self, Format, Heading},
    stamp::Stamp,
};

#[derive(Default)]
pub struct Entry {
    pub is_error: bool,
    pub file: String,
    pub stamp: Option<Stamp>,
    pub message: String,
    fields: Vec<(String, String)>,
    /// The message and each ` key=value`, with no quotes or escapes around them.
    pub whole: String,
}

impl Entry {
    pub fn new(Heading { format, is_error, file }: Heading, text: &str) -> Self {
        let (message, fields) = match format {
            Format::Klog if text.starts_with('"') => {
                let (message, rest) = unquote(text);
                (message, pairs(rest))
            }
            Format::Klog => (text.to_owned(), Vec::new()),
            Format::Json => (String::new(), members(text)),
            Format::Pairs => (String::new(), pairs(text)),
            Format::Console => match regex!(r#"[\t ]\{"[^"]*": |  [A-Za-z_]+="#).find(text) {
                Some(found) if found.as_str().ends_with('=') => {
                    (text[..found.start()].into(), pairs(&text[found.start()..]))
                }
                Some(found) => (text[..found.start()].into(), members(&text[found.start()..])),
                None => (text.to_owned(), Vec::new()),
            },
        };
        let mut entry = Self { is_error, file, message, fields, ..Self::default() };
        if matches!(format, Format::Json | Format::Pairs) {
            entry.adopt_heading();
        }
        entry.message.truncate(entry.message.trim_end().len());
        entry.whole.clone_from(&entry.message);
        entry.whole.extend(entry.fields.iter().flat_map(|(key, value)| [" ", key, "=", value]));
        entry
    }

    fn adopt_heading(&mut self) {
        let mut take = |keys: &[&str]| {
            let at = keys.iter().find_map(|wanted| self.fields.iter().position(|(key, _)| key == wanted))?;
            Some(self.fields.remove(at).1)
        };
        self.message = take(&["msg", "message"]).unwrap_or_default();
        self.stamp = take(&["ts", "time", "timestamp"]).and_then(|time| Stamp::parse(&time));
        self.file = line::file_name(&take(&["caller", "file"]).unwrap_or_default()).to_owned();
        take(&["stacktrace"]);
        // klog's JSON has no level, and gives a verbosity to all but errors.
        let (level, verbosity) = (take(&["level", "severity"]), take(&["v"]));
        self.is_error = level.map_or(verbosity.is_none(), |level| line::is_error_level(&level));
    }

    /// The value of the first of these keys that it has, or nothing.
    pub fn value(&self, keys: &[&str]) -> &str {
        let of = |wanted: &&str| self.fields.iter().find(|(key, _)| key == wanted);
        keys.iter().find_map(of).map_or("", |(_, value)| value)
    }

    pub fn error(&self) -> Option<&str> {
        Some(self.value(&["err", "error"])).filter(|error| !matches!(*error, "" | "null" | "<nil>"))
    }

    /// Its error, or else its message: older programs put the one into the other.
    pub fn error_or_message(&self) -> &str {
        self.error().unwrap_or(&self.message)
    }
}

/// A string as Go quotes it, and what follows. Of one that is cut short, as much as there is.
pub fn unquote(text: &str) -> (String, &str) {
    let (mut value, mut rest) = (String::new(), text.strip_prefix('"').unwrap_or(text));
    while let Some(at) = memchr::memchr2(b'"', b'\\', rest.as_bytes()) {
        value.push_str(&rest[..at]);
        let mut after = rest[at + 1..].chars();
        if rest[at..].starts_with('"') {
            return (value, after.as_str());
        }
        value.extend(after.next().map(|escaped| if matches!(escaped, 'n' | 't' | 'r') { '\n' } else { escaped }));
        rest = after.as_str();
    }
    (value + rest, "")
}

fn pairs(mut text: &str) -> Vec<(String, String)> {
    let (key, mut fields) = (regex!(r"(?-u)(?:^|\s)[\w.-]+="), Vec::new());
    while let Some(found) = key.find(text) {
        let (rest, value);
        (value, rest) = match &text[found.end()..] {
            rest if rest.starts_with('"') => unquote(rest),
            // klog puts a value of several lines between `<` and `>`.
            rest if rest == "<" || rest.starts_with("<\n") => {
                let end = regex!(r"\n *>(?: |$)").find(rest).map_or(rest.len()..rest.len(), |found| found.range());
                (rest[1..end.start].trim().to_owned(), &rest[end.end..])
            }
            rest => {
                let end = regex!(r"(?-u)\s[\w.-]+=").find(rest).map_or(rest.len(), |found| found.start());
                (rest[..end].to_owned(), &rest[end..])
            }
        };
        fields.push((found.as_str().trim_start().trim_end_matches('=').to_owned(), value));
        text = rest;
    }
    fields
}

fn members(json: &str) -> Vec<(String, String)> {
    let first = serde_json::Deserializer::from_str(json).into_iter().next();
    let Some(Ok(Value::Object(members))) = first else { return Vec::new() };
    let text = |value: Value| match (value["namespace"].as_str(), value["name"].as_str(), value.as_str()) {
        (.., Some(text)) => text.to_owned(),
        // A reference to an object, as klog's text has it.
        (Some(namespace), Some(name), _) => format!("{namespace}/{name}"),
        (None, Some(name), _) if value.as_object().is_some_and(|it| it.len() == 1) => name.to_owned(),
        _ => value.to_string(),
    };
    members.into_iter().map(|(key, value)| (key, text(value))).collect()
}
