//! Clocks that differ from the controller's. The proxy shifts what they would have stamped.

use std::sync::Arc;

use anyhow::{Result, ensure};
use e2e::proxy::{Proxy, Verdict};
use e2e::{Cluster, Object};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::lab::{Lab, claimless, unmountable};
use super::replica::Replica;

pub async fn other_clocks_are_an_hour_off(cluster: &Cluster, name: &str, hours: i64) -> Result<()> {
    let (lab, offset) = (Lab::new(cluster, name).await?, SignedDuration::from_hours(hours));
    a_kubelets_clock_is_off(&lab, offset).await?;
    the_whole_clusters_clock_is_off(&lab, offset).await
}

async fn a_kubelets_clock_is_off(lab: &Lab<'_>, offset: SignedDuration) -> Result<()> {
    let cluster = lab.scene.cluster;
    let proxy = Proxy::start(cluster).await?;
    let stamped =
        |field: &str| matches!(field, "lastTransitionTime" | "startTime" | "firstTimestamp" | "lastTimestamp");
    shift_times(&proxy, offset, stamped);
    let _replica = Replica::start_behind(cluster, proxy, &lab.flags()).await?;
    lab.settle().await?;
    let pod = unmountable(&lab.scene, "young").await?;
    let since = time(&cluster.diagnosis(&pod, "FilesystemCorrupt").await?, "/status/stuckSince")?;
    ensure!((time(&pod, CREATED)?..=Timestamp::now()).contains(&since), "it cannot have been stuck since {since}");
    lab.converged(&["young"]).await
}

/// By its own clock, a new Pod would be an hour old, or not yet born.
async fn the_whole_clusters_clock_is_off(lab: &Lab<'_>, offset: SignedDuration) -> Result<()> {
    let cluster = lab.scene.cluster;
    let proxy = Proxy::start(cluster).await?;
    proxy.shift_date(offset);
    shift_times(&proxy, offset, |_| true);
    let _replica = Replica::start_behind(cluster, proxy, &[&lab.flags()[..], &["--stuck-after=10s"]].concat()).await?;
    let pod = claimless(&lab.scene, "new").await?;
    let diagnosis = cluster.diagnosis(&pod, "ClaimNotFound").await?;
    let waited = time(&diagnosis, CREATED)?.duration_since(time(&pod, CREATED)?);
    ensure!(waited.as_secs() >= 5, "it did not wait for --stuck-after, but {waited:#}");
    let error = time(&diagnosis, "/status/stuckSince")?.duration_since(time(&pod, CREATED)? + offset);
    ensure!(error.abs().as_mins() < 2, "stuckSince is {error:#} off the API server's time");
    super::lab::agrees_with_diagnose(&lab.scene).await
}

const CREATED: &str = "/metadata/creationTimestamp";

fn time(object: &Value, pointer: &str) -> Result<Timestamp> {
    Ok(object.text(pointer).parse()?)
}

/// In every answer but those on diagnoses, whose times are the controller's own.
fn shift_times(proxy: &Proxy, offset: SignedDuration, fields: fn(&str) -> bool) {
    let shifted = Verdict::Rewrite(Arc::new(move |line| {
        let Ok(mut answer) = serde_json::from_str(line) else { return Some(line.to_owned()) };
        shift(&mut answer, "", offset, fields);
        Some(answer.to_string())
    }));
    proxy.set_rule(move |request| if request.resource == "volumediagnoses" { Verdict::Pass } else { shifted.clone() });
}

fn shift(value: &mut Value, field: &str, offset: SignedDuration, fields: fn(&str) -> bool) {
    match value {
        Value::Object(object) => object.iter_mut().for_each(|(field, value)| shift(value, field, offset, fields)),
        Value::Array(items) => items.iter_mut().for_each(|item| shift(item, field, offset, fields)),
        Value::String(text) if fields(field) => {
            if let Ok(time) = text.parse::<Timestamp>() {
                *text = (time + offset).to_string();
            }
        }
        _ => {}
    }
}
