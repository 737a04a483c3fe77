//! The logs of provisioners that are built on Kubernetes' library, and of the CSI external-resizer.

use regex::regex;
use std::collections::HashMap;

use super::{
    calls::Calls,
    entry::Entry,
    report::{Outcome, Report, group},
};
use crate::{
    logged::{About, Component, Operation::*},
    time::Time,
};

/// Its errors know a claim only by its UID, and the line that begins the work only by its name.
#[derive(Default)]
pub struct Provisioner(Calls);

impl Provisioner {
    pub fn read(&mut self, entry: &Entry, at: Time) -> Option<Report> {
        let (outcome, about) = self.of_claim(entry, at).or_else(|| of_pv(entry))?;
        Some(outcome.of(Component::Provisioner, about))
    }

    fn of_claim(&mut self, entry: &Entry, at: Time) -> Option<(Outcome, About)> {
        let (text, error) = (&*entry.message, entry.error_or_message());
        if let Some((key, message)) = error.split_once("error syncing claim \"").and_then(|it| it.1.split_once("\": "))
        {
            let class = group(message, regex!(r#"with StorageClass "([^"]*)""#)).into();
            // The oldest versions go by the claim's name.
            let key = if key.contains('/') {
                About::of_claim(key)
            } else {
                About { claim_uid: key.into(), ..About::default() }
            };
            let begun = self.0.end("", &key, at).map(|call| call.about).filter(|it| it.class == class);
            return Some((Outcome::failed(Provision, message), About { class, ..key }.or(&begun.unwrap_or_default())));
        }
        if let Some(pv) = text.strip_prefix("successfully created PV ").and_then(|rest| rest.split(' ').next()) {
            return Some((Outcome::Succeeded(Provision), About { pv: pv.into(), ..About::default() }));
        }
        // Its work is logged as done even so.
        if let Some(message) = error.find("error saving volume ").map(|at| &error[at..]) {
            let pv = group(message, regex!("^error saving volume ([^:]+)")).into();
            return Some((Outcome::failed(Provision, message), About { pv, ..About::default() }));
        }
        let (path, class, what) = match regex!(r#"(?s)^provision "([^"]*)" class "([^"]*)": (.*)"#).captures(text) {
            Some(found) => found.extract().1.into(),
            None => (entry.value(&["PVC"]), entry.value(&["StorageClass"]), text),
        };
        (!path.is_empty() && !class.is_empty()).then_some(())?;
        let pv = [entry.value(&["PV"]), group(what, regex!(r#"^volume "([^"]*)" provisioned"#))].concat();
        let about = About { class: class.into(), pv, ..About::of_claim(path) };
        if entry.is_error || what.contains("olume rescheduled because") {
            self.0.forget(&about);
            let message = entry.error().unwrap_or(what).trim_start_matches("volume rescheduled because: ");
            return Some((Outcome::failed(Provision, message), about));
        } else if what.eq_ignore_ascii_case("started") {
            self.0.begin("", Some(Provision), about.clone(), at);
        } else if regex!("^[Ss]ucceeded|provisioned$|already exists, skipping").is_match(what) {
            self.0.forget(&about);
            return Some((Outcome::Succeeded(Provision), about));
        }
        Some((Outcome::Mentioned, about))
    }
}

fn of_pv(entry: &Entry) -> Option<(Outcome, About)> {
    let of = |pv: &str| About { pv: pv.into(), ..About::default() };
    let (text, named) = (entry.error_or_message(), entry.value(&["PV"]));
    let failure = regex!(r#"(?s)(?:error syncing volume "([^"]*)"|^delete "([^"]*)": volume deletion failed): (.*)"#);
    if let Some(found) = failure.is_match(text).then(|| failure.captures(text)).flatten() {
        let [pv, message] = found.extract().1;
        return Some((Outcome::failed(Delete, message), of(pv)));
    }
    match (&*entry.message, group(text, regex!(r#"^delete "([^"]*)": (?:succeeded|volume deleted)"#))) {
        ("Volume deletion failed", _) => Some((Outcome::failed(Delete, text), of(named))),
        ("Volume deleted" | "PersistentVolume deleted succeeded", _) => Some((Outcome::Succeeded(Delete), of(named))),
        (_, "") => None,
        (_, pv) => Some((Outcome::Succeeded(Delete), of(pv))),
    }
}

/// Its errors name the claim, the PV or neither.
#[derive(Default)]
pub struct Resizer {
    calls: Calls,
    /// By claim.
    volumes: HashMap<(String, String), String>,
}

const MOST_EXPANSIONS: usize = 10_000;

impl Resizer {
    /// With the claim's PV, if an earlier line has named both.
    pub fn completed(&mut self, mut report: Report) -> Report {
        let About { namespace, claim, pv, .. } = &mut report.about;
        if report.component == Component::Resizer && !claim.is_empty() {
            let key = (namespace.clone(), claim.clone());
            if pv.is_empty() {
                *pv = self.volumes.get(&key).cloned().unwrap_or_default();
            } else if self.volumes.len() < MOST_EXPANSIONS {
                self.volumes.insert(key, pv.clone());
            }
        }
        report
    }

    pub fn read(&mut self, entry: &Entry, at: Time) -> Option<Report> {
        let text = &*entry.message;
        regex!("^(?:Error syncing PVC|Started PVC processing|Resize |Mark PVC |No need to resize PVC)")
            .is_match(text)
            .then_some(())?;
        let path = group(&entry.whole, regex!(r#"(?:PVC|pvc|processing|key)[ =]"?([a-z0-9-]+/[a-z0-9.-]+)"#));
        let pv =
            group(&entry.whole, regex!(r#"(?:[Rr]esize volume "|volume succeeded for volume "| PV=)([a-z0-9.-]+)"#));
        let mut about = About { pv: pv.into(), ..About::of_claim(path) };
        let outcome = if text.starts_with("Error") {
            about = about.clone().or(&self.calls.end("", &about, at).map(|call| call.about).unwrap_or_default());
            Outcome::failed(Expand, entry.error_or_message().trim_start_matches("Error syncing PVC: "))
        } else if text.starts_with("Started") {
            self.calls.begin("", Some(Expand), about.clone(), at);
            Outcome::Mentioned
        } else if regex!("finished|resize required|succeeded|^No need").is_match(text) {
            self.calls.forget(&about);
            Outcome::Succeeded(Expand)
        } else {
            Outcome::Mentioned
        };
        Some(outcome.of(Component::Resizer, about))
    }
}
