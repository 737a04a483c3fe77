//! Hiding one kind may weaken an answer, but never leads to a firm cause that is wrong.

use anyhow::{Context, Result, ensure};
use e2e::{Cluster, Object};
use serde_json::{Value, json};

use super::answer::{Answer, diagnose_file};
use super::correctness::wrong_firm_causes;
use crate::truth::Truth;

const SCOPE: &str = "SnapshotScope";
/// The product's exit status when it cannot look, which is the weakest answer of all.
const REFUSED: i32 = 2;

pub async fn check(cluster: &Cluster, truth: &Truth<'_>, snapshot: &Value) -> Result<Vec<String>> {
    let kinds = snapshot.items("/items/0/synced");
    ensure!(!kinds.is_empty(), "the snapshot does not begin with a {SCOPE} that lists its kinds");
    // The other checks report what is wrong with the whole snapshot.
    let Ok(whole) = Answer::offline(cluster, snapshot).await else { return Ok(Vec::new()) };
    let with_all_kinds = wrong_firm_causes(truth, &whole);
    let mut failures = Vec::new();
    for kind in kinds.iter().map(|kind| kind.text("")).filter(|&kind| kind != SCOPE) {
        let output = diagnose_file(cluster, &without(snapshot, kind)).await?;
        if output.code != Some(REFUSED) {
            let answer = Answer::parse(output).with_context(|| format!("diagnose -f with {kind} hidden"))?;
            let new = wrong_firm_causes(truth, &answer).into_iter().filter(|it| !with_all_kinds.contains(it));
            failures.extend(new.map(|failure| format!("with {kind} hidden, {failure}")));
        }
    }
    Ok(failures)
}

fn without(snapshot: &Value, kind: &str) -> Value {
    let mut items: Vec<_> = snapshot.items("/items").iter().filter(|item| item["kind"] != kind).cloned().collect();
    if let Some(synced) = items.first_mut().and_then(|scope| scope["synced"].as_array_mut()) {
        synced.retain(|synced| synced != kind);
    }
    json!({"apiVersion": "v1", "kind": "List", "items": items})
}
