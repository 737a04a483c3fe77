//! VolumeAttachments from the log of the CSI external-attacher: each one's latest outcome.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use regex::regex;
use serde_json::{Value, json};

use super::find::{between, group, word_after};
use super::log_line::{self, LogLine};
use super::{clock, sections};
use crate::input::terminal::{is_fence, is_prompt};

pub struct Log {
    now: Timestamp,
    attachments: BTreeMap<String, Attachment>,
    driver: Option<String>,
    /// Attachments being worked on. Old logs have lines that name none, which are of use only if there is just one.
    busy: BTreeSet<String>,
    /// The attachment whose error the last line was, since more lines of it may follow.
    erring: Option<String>,
}

#[derive(Default)]
struct Attachment {
    first_seen: Option<Timestamp>,
    detaching_since: Option<Timestamp>,
    node: Option<String>,
    volume: Option<String>,
    error: Option<(String, Timestamp)>,
}

enum Step {
    Began,
    Succeeded,
    Failed,
}

pub fn tells_of_attachment(line: &str) -> bool {
    log_line::parse(line).is_some_and(|line| attachment_in(&line).is_some())
}

fn attachment_in(line: &LogLine<'_>) -> Option<String> {
    let is_generated = |name: &&str| name.strip_prefix("csi-").is_some_and(|hash| hash.len() == 64);
    let quoted = match line.file.as_ref() {
        file if is_attachers(file) => line.text.split('"').skip(1).step_by(2).find(|name| name.starts_with("csi-")),
        "util.go" | "controller.go" => line.text.split('"').find(is_generated),
        _ => None,
    };
    line.value("VolumeAttachment").or(quoted.map(str::to_owned)).filter(|name| !name.is_empty())
}

fn is_attachers(file: &str) -> bool {
    ["csi_handler.go", "trivial_handler.go"].contains(&file)
}

impl Log {
    pub fn new(now: Timestamp) -> Self {
        Self { now, attachments: BTreeMap::new(), driver: None, busy: BTreeSet::new(), erring: None }
    }

    pub fn is_recognised(&self) -> bool {
        !self.attachments.is_empty()
    }

    /// Whether the line was the attacher's.
    pub fn take(&mut self, text: &str) -> bool {
        let Some(line) = log_line::parse(text) else { return self.take_more_of_error(text) };
        self.erring = None;
        self.note_driver(&line);
        let Some(name) = attachment_in(&line) else {
            let only = self.busy.first().filter(|_| self.busy.len() == 1 && is_attachers(&line.file));
            if let Some(attachment) = only.and_then(|name| self.attachments.get_mut(name)) {
                attachment.note_place(&line);
            }
            return is_attachers(&line.file);
        };
        let attachment = self.attachments.entry(name.clone()).or_default();
        attachment.note_place(&line);
        match attachment.note_outcome(&line, line.time(self.now)) {
            Some(Step::Began) => _ = self.busy.insert(name),
            Some(Step::Succeeded) => _ = self.busy.remove(&name),
            Some(Step::Failed) => {
                self.busy.remove(&name);
                self.erring = Some(name);
            }
            None => {}
        }
        true
    }

    /// A provider's error can have many lines; structured klog puts them between `err=<` and `>`.
    fn take_more_of_error(&mut self, text: &str) -> bool {
        let is_log = || regex!(r#"^(?:[IWE](?:$|[0-9])|\{"ts|driver="|\[pod/)"#).is_match(text);
        let is_other = || is_fence(text) || is_prompt(text) || sections::begins(text);
        self.erring.take_if(|_| text.is_empty() || is_log() || is_other());
        let error = self.erring.as_ref().and_then(|name| self.attachments.get_mut(name)?.error.as_mut());
        if let Some((message, _)) = error {
            message.extend([if message.is_empty() { "" } else { "\n" }, text]);
        }
        self.erring.is_some()
    }

    fn note_driver(&mut self, line: &LogLine<'_>) {
        if self.driver.is_none() {
            let named =
                between(&line.text, "CSI driver name: \"", '"').or(word_after(&line.text, "does not contain driver "));
            self.driver = line.value("driver").or(named.map(|name| name.trim_end_matches('"').to_owned()));
        }
    }

    pub fn failing(&self) -> impl Iterator<Item = Value> {
        self.attachments.iter().filter_map(|(name, attachment)| attachment.failing(name, self.driver.as_deref()))
    }
}

impl Attachment {
    fn note_place(&mut self, line: &LogLine<'_>) {
        let text = &line.text;
        let node = group(text, regex!("^Found.*? in CSINode ([^ ]+)|Can't get nodeID from CSINode ([^:]*):"));
        self.node = line.value("CSINode").or(line.value("nodeName")).or(node.map(str::to_owned)).or(self.node.take());
        let found = group(text, regex!(r#"processing PV "([^"]*)".*: VA ".* found$"#));
        let volume = found.or_else(|| group(text, regex!(r#"PV finalizer (?:is already set on|added to) "([^"]*)""#)));
        let structured = line.value("PersistentVolume").filter(|_| text.contains(" VolumeAttachment=\""));
        self.volume = structured.or(volume.map(str::to_owned)).or(self.volume.take());
    }

    fn note_outcome(&mut self, line: &LogLine<'_>, time: Timestamp) -> Option<Step> {
        self.first_seen.get_or_insert(time);
        let what = line.text.trim_start_matches('"');
        if what.starts_with("Error processing") {
            let message = line.value("err").or_else(|| Some(what.split_once("\": ")?.1.to_owned()));
            self.note_error(message.or(what.ends_with("err=<").then(String::new))?, time);
            Some(Step::Failed)
        } else if what.starts_with("Detaching") || what.starts_with("Starting detach") {
            self.detaching_since.get_or_insert(time);
            Some(Step::Began)
        } else if what.starts_with("Attaching") || what.starts_with("Starting attach") {
            self.detaching_since = None;
            Some(Step::Began)
        } else if is_success(what) || self.succeeded_quietly(what) {
            (self.error, self.detaching_since) = (None, None);
            Some(Step::Succeeded)
        } else {
            None
        }
    }

    fn note_error(&mut self, message: String, time: Timestamp) {
        // What is left of a last line that was cut short says less than the whole of it did before.
        let is_longer =
            |(earlier, _): &(String, Timestamp)| earlier.len() > message.len() && earlier.starts_with(&message);
        if message.is_empty() || !self.error.as_ref().is_some_and(is_longer) {
            self.error = Some((message, time));
        }
    }

    /// At `--v=2` nothing follows these words but a failure to report back, so they end any other error.
    fn succeeded_quietly(&self, what: &str) -> bool {
        let is_reporting_error = self.error.as_ref().is_some_and(|(message, _)| message.contains(" mark as "));
        (what.starts_with("Attached") || what.starts_with("Detached")) && !is_reporting_error
    }

    fn failing(&self, name: &str, driver: Option<&str>) -> Option<Value> {
        let (logged, time) = self.error.as_ref().filter(|(message, _)| !message.is_empty())?;
        let is_detach = logged.starts_with("failed to detach") || logged.contains("mark as detached");
        let message =
            logged.strip_prefix("failed to detach: ").or(logged.strip_prefix("failed to attach: ")).unwrap_or(logged);
        let error = json!({ "message": message, "time": clock::written(*time) });
        let node = self.node.as_deref().or_else(|| node_in(message));
        let deleted = is_detach.then(|| self.detaching_since.or(self.first_seen)).flatten();
        Some(json!({
            "metadata": {
                "name": name,
                "creationTimestamp": self.first_seen.map(clock::written),
                "deletionTimestamp": deleted.map(clock::written),
            },
            "spec": { "attacher": driver, "nodeName": node, "source": { "persistentVolumeName": self.volume } },
            "status": { "attached": is_detach, (if is_detach { "detachError" } else { "attachError" }): error },
        }))
    }
}

/// Not `Attached` or `Detached`: the attacher logs those before it reports back, which can still fail.
fn is_success(text: &str) -> bool {
    regex!("(?:Fully|is already) (?:at|de)tached|Already fully detached|Marked as attached").is_match(text)
        || regex!("Finalizer removed|was deleted, ignoring|CSIHandler: finished processing").is_match(text)
}

/// Only the attacher's own errors: a driver's name the machine as the provider does.
fn node_in(error: &str) -> Option<&str> {
    group(error, regex!(r#"^(?:node|csinode\.storage\.k8s\.io) "([^"]*)|^CSINode ([^ ]*)"#))
}
