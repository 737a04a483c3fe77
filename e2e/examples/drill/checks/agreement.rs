//! The live command, the offline command and the controller say the same.

use std::collections::BTreeSet;

use anyhow::Result;

use super::answer::{Answer, verdict};

pub fn check(live: &Answer, other_name: &str, other: Result<Answer>) -> Vec<String> {
    let other = match other {
        Ok(other) => other,
        Err(error) => return vec![format!("{other_name} gave no answer: {error:#}")],
    };
    let subjects: BTreeSet<_> = live.by_subject().chain(other.by_subject()).map(|(subject, _)| subject).collect();
    let difference = |subject: String| {
        let says = |answer: &Answer| answer.about(&subject).map_or("nothing".into(), |it| verdict(&it["status"]));
        let (expected, seen) = (says(live), says(&other));
        (expected != seen).then(|| format!("{subject}: the live command says {expected}, {other_name} says {seen}"))
    };
    subjects.into_iter().filter_map(difference).collect()
}
