//! Before anything starts: is there a cluster, a CRD and each permission, and if not, what to do.

use super::{
    feeds::{Feed, Watched},
    shared::Controller,
};
use crate::{
    cluster::{ApiError, may_i},
    model::Name,
    text::place,
};
use anyhow::bail;
use futures::future::join_all;
use serde_json::json;
use std::time::Duration;

/// No probe is answered until the checks are done, and a liveness probe gives up after a minute.
const DEADLINE: Duration = Duration::from_secs(20);
const GRANT: &str = "Install the chart's roles, or `kubectl apply -k deploy`, and run under their service account";

pub fn explain(feed: &Feed, error: &ApiError) -> String {
    let plural = feed.watched.resource().plural;
    match (error.code(), feed.watched) {
        (Some(404), Watched::Diagnoses | Watched::Incidents | Watched::Policies) => {
            format!(
                "the CRD {plural}.volumedoctor.dev is not installed. Install it: volume-doctor crds | kubectl apply --server-side -f -"
            )
        }
        (Some(403), _) => format!("no permission to list and watch {plural}{}. {GRANT}", place(&feed.namespace)),
        _ => error.to_string(),
    }
}

pub async fn check(controller: &Controller, feeds: &[Feed]) -> anyhow::Result<()> {
    let client = &controller.client;
    let required: Vec<&Feed> = feeds.iter().filter(|feed| feed.watched.must_be_allowed()).collect();
    let probe = async |feed: &&Feed| client.text(&feed.list().param("limit", "1").within(DEADLINE)).await;
    let answers = join_all(required.iter().map(probe)).await;
    let mut lacking = Vec::new();
    for (feed, error) in required.iter().zip(answers).filter_map(|(feed, answer)| Some((feed, answer.err()?))) {
        match error.code() {
            Some(403) => lacking.push(format!("list {}{}", feed.watched.resource().plural, place(&feed.namespace))),
            // A server that is there but struggling is one for the watches to wait for.
            Some(429 | 500..) => {}
            _ => bail!(explain(feed, &error)),
        }
    }
    let diagnoses = feeds.iter().filter(|feed| feed.watched == Watched::Diagnoses);
    let writes = diagnoses.map(|feed| ("volumedoctor.dev", "volumediagnoses", &feed.namespace));
    let lease = controller.options.leader_elect.then_some(("coordination.k8s.io", "leases", &controller.namespace));
    let review = async |(group, resource, namespace): (&str, &str, &Name)| {
        let attributes = json!({"verb": "create", "group": group, "resource": resource, "namespace": &**namespace});
        matches!(may_i(client, attributes).await, Ok(false)).then(|| format!("create {resource}{}", place(namespace)))
    };
    lacking.extend(join_all(writes.chain(lease).map(review)).await.into_iter().flatten());
    if !lacking.is_empty() {
        bail!("no permission to {}. {GRANT}", lacking.join(", "));
    }
    Ok(())
}
