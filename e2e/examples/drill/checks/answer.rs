//! The ways to ask the product.

use anyhow::{Context, Result, ensure};
use e2e::process::Output;
use e2e::{Cluster, Object};
use serde_json::Value;

use super::STUCK_AFTER;
use crate::truth::subject;

/// VolumeDiagnoses, in the order given.
pub struct Answer(pub Vec<Value>);

impl Answer {
    pub async fn live(cluster: &Cluster) -> Result<Self> {
        Self::parse(cluster.doctor(&["diagnose", "-A", "-o", "json", STUCK_AFTER], "").await?).context("diagnose -A")
    }

    pub async fn offline(cluster: &Cluster, snapshot: &Value) -> Result<Self> {
        Self::parse(diagnose_file(cluster, snapshot).await?)
    }

    pub async fn published(cluster: &Cluster) -> Result<Self> {
        cluster.api.list("VolumeDiagnosis", "").await.map(Self)
    }

    pub fn parse(output: Output) -> Result<Self> {
        ensure!(matches!(output.code, Some(0 | 1)), "it ended with {:?}: {}", output.code, output.stderr.trim_end());
        let list: Value = serde_json::from_str(&output.stdout).context("it printed no JSON")?;
        Ok(Self(list.items("/items").to_vec()))
    }

    pub fn by_subject(&self) -> impl Iterator<Item = (String, &Value)> {
        self.0.iter().map(|diagnosis| {
            let of = &diagnosis["spec"]["subject"];
            (subject(of.text("/kind"), of.text("/namespace"), of.text("/name")), diagnosis)
        })
    }

    pub fn about(&self, wanted: &str) -> Option<&Value> {
        self.by_subject().find(|(subject, _)| subject == wanted).map(|(_, diagnosis)| diagnosis)
    }
}

pub async fn snapshot(cluster: &Cluster) -> Result<Value> {
    let text = cluster.doctor(&["snapshot", "-A", "-o", "json"], "").await?.expect_code(0).context("snapshot -A")?;
    serde_json::from_str(&text).context("snapshot -A printed no JSON")
}

pub async fn diagnose_file(cluster: &Cluster, snapshot: &Value) -> Result<Output> {
    cluster.doctor(&["diagnose", "-f", "-", "-o", "json", STUCK_AFTER], &snapshot.to_string()).await
}

/// A finding or a status in a few words.
pub fn verdict(finding: &Value) -> String {
    format!("{} ({}, at {})", finding.text("/cause"), finding.text("/confidence"), finding.text("/stage"))
}

pub fn is_firm(finding: &Value) -> bool {
    matches!(finding.text("/confidence"), "Confirmed" | "Likely")
}

pub fn described(finding: &Value) -> String {
    format!("{}: {}", verdict(finding), finding.text("/summary"))
}
