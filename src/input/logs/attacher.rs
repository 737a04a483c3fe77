//! The log of the CSI external-attacher.

use regex::regex;
use std::collections::BTreeSet;

use super::{
    entry::Entry,
    report::{Outcome, Report, group},
};
use crate::logged::{About, Component, Operation::*};

#[derive(Default)]
pub struct Attacher {
    /// Attachments being worked on. Old logs have lines that name none, which are of use only if there is just one.
    busy: BTreeSet<String>,
    /// It has failed to write a status, and so `Attached` is not the end of its work.
    cannot_report: bool,
}

/// More than its workers, so that only a log with gaps gets here.
const MOST_BUSY: usize = 100;

impl Attacher {
    pub fn read(&mut self, entry: &Entry) -> Option<Report> {
        let is_own = ["csi_handler.go", "trivial_handler.go"].contains(&&*entry.file);
        let named = attachment_in(entry, is_own);
        let only = self.busy.first().filter(|_| self.busy.len() == 1 && is_own);
        let attachment = named.or(only.map(String::as_str))?.to_owned();
        let outcome = if named.is_some() { self.outcome(entry) } else { Outcome::Mentioned };
        if !matches!(outcome, Outcome::Mentioned) {
            self.busy.remove(&attachment);
        } else if regex!("^(?:(?:At|De)taching|Starting (?:at|de)tach)").is_match(&entry.message)
            && self.busy.len() < MOST_BUSY
        {
            self.busy.insert(attachment.clone());
        }
        let about = match outcome {
            // By any other name it would end the errors of this volume's other attachments.
            Outcome::Succeeded(_) | Outcome::Past(_) => About::default(),
            _ => place(entry),
        };
        Some(outcome.of(Component::Attacher, About { attachment, ..about }))
    }

    fn outcome(&mut self, entry: &Entry) -> Outcome {
        let what = &*entry.message;
        if what.starts_with("Error processing") {
            let error = entry.error().or_else(|| Some(what.split_once("\": ")?.1)).unwrap_or_default();
            let is_detach = error.starts_with("failed to detach") || error.contains("mark as detached");
            self.cannot_report |= error.contains(" mark as ");
            let message = regex!("^failed to (?:at|de)tach: ").replace(error, "");
            return Outcome::failed(if is_detach { Detach } else { Attach }, &message);
        }
        let has_reported = regex!(
            "(?:Fully|is already) (?:at|de)tached|Already fully detached|Marked as attached|Finalizer removed|was deleted, ignoring|CSIHandler: finished processing"
        );
        self.cannot_report &= !has_reported.is_match(what);
        // At `--v=2` nothing follows these words but a failure to report back.
        let is_done = (what.starts_with("Attached") || what.starts_with("Detached")) && !self.cannot_report;
        match what {
            _ if is_done || has_reported.is_match(what) => Outcome::Past(&[Attach, Detach]),
            _ => Outcome::Mentioned,
        }
    }
}

fn attachment_in(entry: &Entry, is_own: bool) -> Option<&str> {
    let is_generated = |name: &&str| name.strip_prefix("csi-").is_some_and(|hash| hash.len() == 64);
    let quoted = match &*entry.file {
        _ if is_own => entry.message.split('"').skip(1).step_by(2).find(|name| name.starts_with("csi-")),
        "util.go" | "controller.go" => entry.message.split('"').find(is_generated),
        _ => None,
    };
    Some(entry.value(&["VolumeAttachment"])).filter(|name| !name.is_empty()).or(quoted)
}

fn place(entry: &Entry) -> About {
    let text = &*entry.message;
    // Of errors, only the attacher's own: a driver's name the machine as the provider does.
    let node = regex!(
        r#"(?x) ^Found .*? \ in\ CSINode\ ([^\ ]+) | Can't\ get\ nodeID\ from\ CSINode\ ([^:]*):
        | failed\ to\ (?:at|de)tach:\ (?: (?: node | csinode\.storage\.k8s\.io ) \ "([^"]*) | CSINode\ ([^\ ]*) )"#
    );
    let pv =
        regex!(r#"processing PV "([^"]*)".*: VA ".* found$|PV finalizer (?:is already set on|added to) "([^"]*)""#);
    let structured = About {
        node: entry.value(&["CSINode", "nodeName"]).into(),
        pv: if entry.value(&["VolumeAttachment"]).is_empty() { "" } else { entry.value(&["PersistentVolume"]) }.into(),
        ..About::default()
    };
    structured.or(&About { node: group(&entry.whole, node).into(), pv: group(text, pv).into(), ..About::default() })
}
