//! What is stuck has a diagnosis that names its faults, nothing else has one, and no firm cause is wrong.

use e2e::Object;
use serde_json::Value;

use super::answer::{Answer, described, is_firm, verdict};
use crate::faults::Part;
use crate::truth::{Role, Stuck, Truth};

pub fn check(truth: &Truth, decoys: &[&str], answer: &Answer) -> Vec<String> {
    let mut failures = wrong_firm_causes(truth, answer);
    for (subject, stuck) in &truth.0 {
        match (answer.about(subject), stuck.role) {
            (None, Role::Blocked | Role::Stuck) => {
                failures.push(format!("{subject}: expected {}, saw no diagnosis", stuck.causes("").join(" or ")));
            }
            (Some(diagnosis), Role::Blocked) => failures.extend(omissions(subject, stuck, diagnosis)),
            _ => {}
        }
    }
    for (subject, diagnosis) in answer.by_subject() {
        let status = &diagnosis["status"];
        if !truth.0.contains_key(&subject) && !is_firm(status) {
            failures.push(format!("{subject}: expected no diagnosis, saw {}", described(status)));
        }
        let text = status.to_string();
        for decoy in decoys.iter().filter(|decoy| text.contains(**decoy)) {
            failures.push(format!("{subject}: its diagnosis names {decoy}, which has no part in the fault"));
        }
    }
    failures
}

pub fn wrong_firm_causes(truth: &Truth, answer: &Answer) -> Vec<String> {
    let mut failures = Vec::new();
    for (subject, diagnosis) in answer.by_subject() {
        for finding in diagnosis.items("/status/findings").iter().filter(|finding| is_firm(finding)) {
            let causes = truth.0.get(&subject).map(|stuck| stuck.causes(finding.text("/claim"))).unwrap_or_default();
            if !causes.contains(&finding.text("/cause")) {
                let expected = if causes.is_empty() { "no diagnosis".into() } else { causes.join(" or ") };
                failures.push(format!("{subject}: expected {expected}, saw {}", described(finding)));
            }
        }
    }
    failures
}

/// Without this, a product that always said Unknown would pass.
fn omissions(subject: &str, Stuck { victim, waits_on_node, .. }: &Stuck, diagnosis: &Value) -> Vec<String> {
    let findings = diagnosis.items("/status/findings");
    let text = diagnosis["status"].to_string();
    let names = |causes: &[&str]| findings.iter().any(|finding| causes.contains(&finding.text("/cause")));
    let mut failures = Vec::new();
    for hit in victim.showing() {
        let on_volume = victim.hits.iter().filter(|other| other.volume.claim == hit.volume.claim);
        let causes: Vec<_> = on_volume.flat_map(|other| other.fault.causes).copied().collect();
        if !names(&causes) {
            let seen = findings.iter().map(verdict).collect::<Vec<_>>().join(" and ");
            failures.push(format!("{subject}: expected a finding of {}, saw {seen}", causes.join(" or ")));
        } else if names(hit.fault.causes) {
            let stage = diagnosis.text("/status/stage");
            let expected = hit.fault.stage.filter(|expected| *expected != stage);
            failures.extend(expected.map(|it| format!("{subject}: expected the stage {it}, saw {stage}")));
            let missing = hit.mentions.iter().filter(|mention| !text.contains(*mention));
            failures.extend(missing.map(|it| format!("{subject}: expected its diagnosis to mention {it:?}")));
        }
    }
    // A driver's fault shows before the volume is asked for, and so also behind whoever holds it.
    for hit in victim.hits.iter().filter(|hit| *waits_on_node && hit.fault.part == Part::Driver) {
        let is_behind_holder =
            victim.showing().any(|first| first.fault.part == Part::Holder && first.volume.claim == hit.volume.claim);
        if is_behind_holder && !names(hit.fault.causes) {
            failures.push(format!("{subject}: expected a further finding of {}", hit.fault.causes.join(" or ")));
        }
    }
    failures
}
