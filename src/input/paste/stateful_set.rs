//! A StatefulSet from its events, which name the claims that it was refused.

use std::collections::{BTreeSet, HashSet};

use jiff::Timestamp;
use regex::regex;
use serde_json::{Value, json};

use super::row::Row;
use super::subject::Subject;
use crate::refused_claim::{refusals, set_and_pod};

/// The StatefulSet that reports, in this row, on making a Pod or a claim.
pub fn named_in(row: &Row) -> Option<&str> {
    ["FailedCreate", "SuccessfulCreate"].contains(&row.reason.as_str()).then_some(())?;
    set_and_pod(&row.message).map(|(set, _)| set)
}

/// It wants just the Pods whose claims were refused to the last, and keeps only those events. None if none ever was.
pub fn stateful_set(subject: &mut Subject<'_>, now: Timestamp) -> Option<Value> {
    subject.events.iter().find(|event| !refusals(&event.row.message).is_empty())?;
    let mut got_further = HashSet::new();
    let mut open = Vec::new();
    for event in std::mem::take(&mut subject.events).into_iter().rev() {
        let message = &event.row.message;
        let Some((_, pod)) = set_and_pod(message) else { continue };
        let claims = refusals(message);
        if claims.is_empty() {
            let made = regex!("[Cc]reate Claim ([^ ]+)").captures(message).map(|found| found[1].to_owned());
            got_further.insert(made.unwrap_or(pod.to_owned()));
        } else if !got_further.contains(pod) && claims.iter().all(|(claim, _)| !got_further.contains(*claim)) {
            open.push(event);
        }
    }
    open.reverse();
    subject.events = open;
    let (mut ordinals, mut templates) = (Vec::new(), BTreeSet::new());
    for message in subject.events.iter().map(|event| &event.row.message) {
        let Some((_, pod)) = set_and_pod(message) else { continue };
        ordinals.extend(pod.rsplit('-').next().and_then(|ordinal| ordinal.parse::<u32>().ok()).map(i64::from));
        templates
            .extend(refusals(message).into_iter().filter_map(|(claim, _)| claim.strip_suffix(pod)?.strip_suffix('-')));
    }
    let span = ordinals.iter().min().zip(ordinals.iter().max()).filter(|_| !has_all_its_pods(subject));
    let (start, replicas) = span.map_or((0, 0), |(first, last)| (*first, last - first + 1));
    let templates = Vec::from_iter(templates.into_iter().map(|name| json!({ "metadata": { "name": name } })));
    Some(json!({
        "metadata": subject.metadata(now),
        "spec": { "replicas": replicas, "ordinals": { "start": start }, "volumeClaimTemplates": templates },
    }))
}

/// `Replicas: 3 desired | 3 total`
fn has_all_its_pods(subject: &Subject<'_>) -> bool {
    let words = subject.description.get("Replicas").unwrap_or_default().split(' ');
    matches!(Vec::from_iter(words.filter_map(|word| word.parse::<u64>().ok()))[..], [desired, total] if total >= desired)
}
