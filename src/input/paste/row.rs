//! One row of a table of events, in any of the layouts that kubectl has had:
//!
//! ```text
//! describe      Type Reason Age From Message
//! old describe  FirstSeen LastSeen Count From SubObjectPath [Type] Reason Message
//! get events    [NAMESPACE] LAST-SEEN TYPE REASON OBJECT [SUBOBJECT SOURCE] MESSAGE [FIRST-SEEN COUNT NAME]
//! old get       [NAMESPACE] LASTSEEN FIRSTSEEN COUNT NAME KIND SUBOBJECT TYPE REASON SOURCE MESSAGE
//! ```

use regex::regex;

use super::clock::Moment;
use super::find::group;
use crate::kind::Kind;

/// Reasons that mark a row even when its type is not shown.
const FAILURES: [&str; 11] = [
    "FailedMount",
    "FailedAttachVolume",
    "FailedMapVolume",
    "FailedScheduling",
    "FailedBinding",
    "FailedSync",
    "ProvisioningFailed",
    "VolumeMismatch",
    "VolumeFailedDelete",
    "ClaimLost",
    "ClaimMisbound",
];
const ROUTINE: [&str; 6] = [
    "Scheduled",
    "SuccessfulAttachVolume",
    "ExternalProvisioning",
    "Provisioning",
    "WaitForFirstConsumer",
    "ExternalExpanding",
];
const CLAIM_REASONS: [&str; 14] = [
    "ExternalExpanding",
    "Resizing",
    "FileSystemResizeRequired",
    "VolumeResizeSuccessful",
    "Provisioning",
    "ProvisioningFailed",
    "ProvisioningSucceeded",
    "ExternalProvisioning",
    "WaitForFirstConsumer",
    "WaitForPodScheduled",
    "FailedBinding",
    "VolumeMismatch",
    "ClaimLost",
    "ClaimMisbound",
];
/// No layout has more words before the reason.
const LEADING_WORDS: usize = 20;

#[derive(Debug, Default)]
pub struct Row {
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
    pub count: Option<u32>,
    pub last: Option<Moment>,
    pub first: Option<Moment>,
    pub namespace: Option<String>,
    /// Some(None) if the row shows a kind other than a Pod or a claim.
    pub kind: Option<Option<Kind>>,
    pub name: Option<String>,
    pub source: Option<String>,
    /// The node of the kubelet that reported it.
    pub host: Option<String>,
}

/// The column names, or the dashes below them.
pub fn is_heading(line: &str) -> bool {
    let has = |name: &str| line.split_ascii_whitespace().take(16).any(|word| word.eq_ignore_ascii_case(name));
    let is_rule = line.starts_with("----") && line.trim_matches(['-', ' ', '\t']).is_empty();
    is_rule || (has("reason") && has("message") && (has("type") || has("from") || has("object")))
}

/// Whether the text begins with a type, a reason and an age, as a row of `kubectl describe` does.
pub fn is_described(text: &str) -> bool {
    let mut words = text.split_ascii_whitespace();
    (text.starts_with("Warning") || text.starts_with("Normal"))
        && matches!(words.next(), Some("Warning" | "Normal"))
        && words.next().is_some_and(is_reason)
        && words.next().and_then(Moment::parse).is_some()
}

pub fn parse(line: &str) -> Option<Row> {
    let mut words = Words(line);
    let mut row = Row::default();
    let leading = row.read_to_reason(&mut words)?;
    row.read_leading(&leading)?;
    let has_age_first = row.last.is_some();
    if !has_age_first {
        row.last = words.take(Moment::parse);
        row.read_series(&mut words);
    }
    let is_old_get = row.kind.is_some();
    if !is_old_get && (has_age_first || row.last.is_none()) {
        row.read_object(&mut words);
    }
    let is_wide = row.name.is_some() && row.read_wide_ending(&mut words).is_some();
    words.take(|word| word.starts_with("spec.").then_some(()).filter(|()| word.ends_with('}')));
    if row.source.is_none() {
        row.read_source(&mut words, is_wide || is_old_get || (!has_age_first && row.last.is_some()));
    }
    row.message = words.0.trim().to_owned();
    // Otherwise it may be a sentence that begins with "Warning".
    (row.last.is_some() || row.name.is_some() || row.source.is_some() || is_known(&row.reason)).then_some(row)
}

impl Row {
    /// Returns the words before the type and reason.
    fn read_to_reason<'a>(&mut self, words: &mut Words<'a>) -> Option<Vec<&'a str>> {
        let mut leading = Vec::new();
        while leading.len() < LEADING_WORDS {
            let word = words.take(Some)?;
            let reason = match word {
                "Normal" | "Warning" => words.take(|next| is_reason(next).then_some(next)),
                _ => is_known(word).then_some(word),
            };
            if let Some(reason) = reason {
                self.is_warning = word == "Warning" || FAILURES.contains(&word);
                self.reason = reason.to_owned();
                return Some(leading);
            }
            leading.push(word);
        }
        None
    }

    /// None if the words are not columns of any layout.
    fn read_leading(&mut self, leading: &[&str]) -> Option<()> {
        if leading.is_empty() {
            return Some(());
        }
        // Go's `2017-03-01 10:00:00 +0000 UTC` becomes one word.
        let leading = leading.join(" ");
        let leading = regex!("([^ ]+) ([^ ]*:[^ ]*) ([+-][^ ]*) [^ ]+").replace_all(&leading, "${1}T$2$3");
        let mut words = Words(&leading);
        self.namespace = words.take(|word| (Moment::parse(word).is_none() && is_name(word)).then(|| word.to_owned()));
        self.last = Some(words.take(Moment::parse)?);
        self.read_series(&mut words);
        if let Some(other) = words.take(Moment::parse) {
            // The two old layouts give these in opposite orders; the earlier one is the first whichever it is.
            self.first = Some(other);
            self.count = words.take(|word| word.parse().ok());
        }
        match words.0.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [name, kind, ..] if is_reason(kind) => {
                (self.name, self.kind) = (Some(without_event_suffix(name).to_owned()), Some(kind_named(kind)));
            }
            [] => {}
            _ => self.read_source(&mut words, true),
        }
        Some(())
    }

    /// `(x10 over 135m)`
    fn read_series(&mut self, words: &mut Words<'_>) {
        if let Some(count) = words.take(|word| word.strip_prefix("(x")?.trim_end_matches(')').parse().ok()) {
            self.count = Some(count);
            words.take(|word| (word == "over").then_some(()));
            self.first = words.take(|word| Moment::parse(word.strip_suffix(')')?));
        }
    }

    /// `pod/web-0`, or in kubectl 1.12 the kind alone.
    fn read_object(&mut self, words: &mut Words<'_>) {
        let pattern = regex!(
            "^(?:([[:alpha:]]+)/(.+)?|(Pod|PersistentVolume(?:Claim)?|Node|Deployment|(?:Replica|Stateful|Daemon)Set|Job))$"
        );
        if let Some(found) = words.take(|word| pattern.captures(word)) {
            self.kind = found.get(1).or(found.get(3)).map(|kind| kind_named(kind.as_str()));
            self.name = found.get(2).map(|name| name.as_str().to_owned());
        }
    }

    /// Takes `-o wide`'s last three columns off the message.
    fn read_wide_ending(&mut self, words: &mut Words<'_>) -> Option<()> {
        let found = regex!(r"[ \t]([^ \t]+)[ \t]+([0-9]+)[ \t]+[^ \t]*\.[[:xdigit:]]{15,}[ \t]*$").captures(words.0)?;
        let (ending, [first, count]) = found.extract();
        (self.first, self.count) = (Some(Moment::parse(first)?), Some(count.parse().ok()?));
        words.0 = words.0.strip_suffix(ending)?;
        Some(())
    }

    /// `kubelet`, `kubelet, node-1`, `{kubelet node-1}`, or a provisioner's long identity. The column may be empty.
    fn read_source(&mut self, words: &mut Words<'_>, is_expected: bool) {
        let cell = words.cell();
        let Some(word) =
            words.take(|word| (is_source(word, is_expected) || is_expected && cell.is_some()).then_some(word))
        else {
            return;
        };
        let source = word.trim_matches(['{', '}', ',']);
        if word.ends_with(',') || (word.starts_with('{') && !word.ends_with('}')) {
            let host = words.take(|host| Some(host.trim_end_matches('}')));
            self.host = host.filter(|host| source == "kubelet" && !host.is_empty()).map(str::to_owned);
        } else if let Some(cell) = cell {
            // Some provisioners' identities have spaces in them.
            for _ in cell.split(' ').skip(1) {
                words.take(Some);
            }
        }
        self.source = Some(source.to_owned());
    }
}

pub fn is_about_claim(reason: &str) -> bool {
    CLAIM_REASONS.contains(&reason)
}

/// As a table or a command line spells it. None unless it is a Pod or a claim.
pub fn kind_named(word: &str) -> Option<Kind> {
    match word.to_lowercase().as_str() {
        "po" | "pod" | "pods" => Some(Kind::Pod),
        "pvc" | "persistentvolumeclaim" | "persistentvolumeclaims" => Some(Kind::PersistentVolumeClaim),
        _ => None,
    }
}

pub fn is_known(reason: &str) -> bool {
    FAILURES.contains(&reason) || ROUTINE.contains(&reason)
}

fn is_reason(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase()) && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn is_name(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

fn is_source(word: &str, is_expected: bool) -> bool {
    let is_component = regex!("(?:^(?:kubelet|attachdetach|multus)|-controller|-scheduler),*$").is_match(word);
    let opens_message = regex!(r"^storageclass.*\.k8s\.io,*$").is_match(word);
    is_component || (is_expected && !opens_message && regex!(r#"^\{|^[a-z][^:"]*[-._/][^:"]*$"#).is_match(word))
}

/// An Event's name is its object's name, a dot and a hexadecimal time.
fn without_event_suffix(name: &str) -> &str {
    group(name, regex!(r"^(.*)\.[[:xdigit:]]{15,}$")).unwrap_or(name)
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Takes the next word if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let text = self.0.trim_ascii_start();
        let (word, rest) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
        let value = Some(word).filter(|word| !word.is_empty()).and_then(read)?;
        self.0 = rest;
        Some(value)
    }

    /// The next column, if the columns are intact and it is a few identifiers.
    fn cell(&self) -> Option<&'a str> {
        let (cell, _) = self.0.strip_prefix("  ")?.trim_ascii_start().split_once("  ")?;
        let is_identifier = |word: &str| word == cell || word.contains(['-', '.']);
        let is_source = cell.starts_with(|c: char| c.is_ascii_lowercase()) && cell.split(' ').all(is_identifier);
        (is_source && cell.split(' ').count() <= 3).then_some(cell)
    }
}
