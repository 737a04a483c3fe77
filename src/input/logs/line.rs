//! One line of a log: what the journal, a runtime or `kubectl logs` put in front, then the program's own heading.

use regex::regex;
use serde_json::Value;

use super::stamp::Stamp;
use crate::time::Time;

/// stern writes a namespace, a Pod and a container, and a runtime a time, a stream and a flag.
const MOST_WORDS_IN_FRONT: usize = 6;

#[derive(Default)]
pub struct Line {
    /// What tells the writers of one file apart: a host and program, or a Pod and container.
    pub origin: String,
    pub host: String,
    pub stamp: Option<Stamp>,
    /// `None` for more of the entry before it, or for no line of a log at all.
    pub heading: Option<Heading>,
    /// Whether something in front shows that it is of a log, even without a heading.
    pub is_wrapped: bool,
    pub text: String,
}

pub struct Heading {
    pub format: Format,
    pub is_error: bool,
    /// Such as `csi_handler.go`.
    pub file: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// Plain text, or `"Message" key="value"`.
    Klog,
    Json,
    /// logfmt, as logrus, go-kit and slog write it.
    Pairs,
    /// A message, then values as JSON or as pairs.
    Console,
}

impl Line {
    /// `origin` is that of the line before, since nothing else marks where stern's words end.
    pub fn parse(raw: &str, origin: &str, now: Time) -> Self {
        let mut line = Self::default();
        let unwrapped = line.unwrap_json(raw);
        let text = unwrapped.as_deref().unwrap_or_else(|| line.unwrap_journal(raw, now));
        if !line.find_heading(text, now) {
            line.text = line.without_prefix(text, origin).to_owned();
        }
        line
    }

    /// `journalctl -o json`, and Docker's files.
    fn unwrap_json(&mut self, raw: &str) -> Option<String> {
        (raw.starts_with("{\"log\":") || raw.starts_with('{') && raw.contains("\"MESSAGE\"")).then_some(())?;
        let record: Value = serde_json::from_str(raw).ok()?;
        let field = |keys: &[&str]| keys.iter().find_map(|key| record[key].as_str()).unwrap_or_default();
        self.stamp = Stamp::parse(field(&["__REALTIME_TIMESTAMP", "time"]));
        self.sign(field(&["_HOSTNAME"]), field(&["SYSLOG_IDENTIFIER", "_COMM"]));
        Some(field(&["MESSAGE", "log"]).trim_end().to_owned())
    }

    fn unwrap_journal<'a>(&mut self, raw: &'a str, now: Time) -> &'a str {
        let journal = regex!(
            r"(?x-u) ^ (?: (?u:[^\ ]{3,5}) \ + \d\d? \ \d\d:\d\d:[\d.]+ | \d{4}-\d\d-\d\dT[\d:.+Z-]+
                | \w{3} \ \d{4}-\d\d-\d\d \ [\d:]+ \ [\w+-]+ | \[ \ * [\d.]+ \] | \d{10}\.\d+ )
              \ [\w.-]+ \ [\w.@/()-]+ (?: \[\d+\] )? : (?: \  | $ )"
        );
        let Some(found) = journal.find(raw) else { return raw };
        let words: Vec<&str> = found.as_str().split_ascii_whitespace().collect();
        let [time @ .., host, program] = &words[..] else { return raw };
        // zap's level and file stand where a host and a program would.
        if is_level(host) {
            return raw;
        }
        self.stamp = match time {
            [month, day, clock] => Stamp::of_syslog(month, day, clock, now),
            [time] => Stamp::parse(time),
            _ => None,
        };
        self.sign(host, program.split(['[', ':']).next().unwrap_or_default());
        &raw[found.end()..]
    }

    fn sign(&mut self, host: &str, program: &str) {
        (self.origin, self.is_wrapped) = (format!("{host} {program}"), true);
        self.host = if host == "localhost" { String::new() } else { host.to_owned() };
    }

    fn find_heading(&mut self, text: &str, now: Time) -> bool {
        let (mut rest, mut stamp, mut origin) = (text.trim_ascii_start(), None, Vec::new());
        for _ in 0..=MOST_WORDS_IN_FRONT {
            if let Some((heading, own, text)) = heading(rest, stamp.is_some(), now) {
                let outer = self.stamp.or(stamp);
                self.stamp = outer.filter(|it| it.is_dated).or(own).or(outer);
                (self.heading, self.text) = (Some(heading), text.to_owned());
                if !self.is_wrapped {
                    self.origin = origin.join(" ");
                }
                return true;
            }
            let Some((word, after)) = rest.split_once([' ', '\t']) else { break };
            match Stamp::parse(word) {
                Some(time) => stamp = stamp.or(Some(time)),
                None if matches!(word, "stdout" | "stderr" | "F" | "P") => {}
                // An Event's row, or a sentence that quotes a line.
                None if word.starts_with(char::is_uppercase) => break,
                None if word.contains(char::is_alphabetic) || word.ends_with(':') && word.contains('.') => {
                    origin.push(word)
                }
                None => {}
            }
            rest = after.trim_ascii_start();
        }
        false
    }

    fn without_prefix<'a>(&mut self, text: &'a str, origin: &str) -> &'a str {
        if self.is_wrapped {
            return text;
        }
        let named = regex!(r"(?-u)^\[pod/[\w./-]+\]").find(text).map(|found| found.as_str());
        self.origin = named.unwrap_or(origin).to_owned();
        let rest = text.strip_prefix(&self.origin).unwrap_or(text);
        let time = regex!(r"(?-u)^ ?\d{4}-\d\d-\d\dT[\d:]+\.\d+[\d:+Z-]+(?: std(?:out|err) [FP])?(?: |$)").find(rest);
        let rest = &rest[time.map_or(0, |found| found.end())..];
        self.is_wrapped = rest.len() < text.len();
        rest
    }
}

/// The heading that the text begins with, its time, and the rest.
fn heading(text: &str, follows_time: bool, now: Time) -> Option<(Heading, Option<Stamp>, &str)> {
    let of = |format, is_error, file: &str| Heading { format, is_error, file: file_name(file).to_owned() };
    if let Some(found) = regex!(r"(?-u)^[IWEF]\d{4} \d\d:\d\d:[\d.]+ +\d+ [\w./@-]+:\d+\](?: |$)").find(text) {
        let mut words = found.as_str()[1..].split_ascii_whitespace();
        let (stamp, file) = (Stamp::of_klog(words.next()?, words.next()?, now), words.nth(1)?);
        return Some((of(Format::Klog, text.starts_with(['E', 'F']), file), stamp, &text[found.end()..]));
    }
    if text.starts_with("{\"") && regex!(r#""msg" ?:|"level" ?:.*"message" ?:|"message" ?:.*"level" ?:"#).is_match(text)
    {
        return Some((of(Format::Json, false, ""), None, text));
    }
    if regex!("^(?:time|ts|level)=.* (?:msg|err)=").is_match(text) {
        return Some((of(Format::Pairs, false, ""), None, text));
    }
    if text.starts_with("panic: ") {
        return Some((of(Format::Console, true, ""), None, text));
    }
    // logrus at a terminal.
    if let Some(found) = regex!(r"^(?:INFO|WARN|ERRO|DEBU|FATA)\[[0-9TZ:+-]+\] ").find(text) {
        return Some((of(Format::Console, is_error_level(text), ""), None, &text[found.end()..]));
    }
    let (level, rest) = text.split_once([' ', '\t']).filter(|(level, _)| follows_time && is_level(level))?;
    let caller = regex!(r"(?-u)^\s*(?:[\w.-]+\s+)?[\w./@-]+\.go:\d+\s+").find(rest).map_or("", |found| found.as_str());
    let file = caller.split_ascii_whitespace().last().unwrap_or_default();
    Some((of(Format::Console, is_error_level(level), file), None, rest[caller.len()..].trim_ascii_start()))
}

fn is_level(word: &str) -> bool {
    regex!(r"(?i-u)^\[?(?:debug|info|warn|warning|error|fatal)[\]:]?$").is_match(word)
}

pub fn is_error_level(level: &str) -> bool {
    regex!(r"(?i-u)^\[?(?:erro|fata|panic|crit)").is_match(level)
}

/// Of `controller/csi_handler.go:9`.
pub fn file_name(caller: &str) -> &str {
    caller.rsplit('/').next().and_then(|file| file.split(':').next()).unwrap_or_default()
}
