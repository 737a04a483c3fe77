//! Helm, where it needs no cluster.

use std::process::Command;

use anyhow::Result;
use e2e::binary::repository;
use e2e::controller::NAMESPACE;
use e2e::process::{Output, run};
use e2e::tools::Tool;
use serde_json::Value;

/// Relative to the repository.
pub const CHART: &str = "charts/volume-doctor";

/// Each of `values` is an argument for `--set`.
pub async fn helm(arguments: &[&str], values: &[&str]) -> Result<Output> {
    let mut command = Command::new(Tool::Helm.path()?);
    command.args(arguments).args(values.iter().flat_map(|value| ["--set", value]));
    command.current_dir(repository()).env("KUBECONFIG", "/dev/null");
    run(command, "").await
}

pub async fn template(values: &[&str]) -> Result<Output> {
    helm(&["template", NAMESPACE, CHART, "--namespace", NAMESPACE], values).await
}

pub async fn objects(values: &[&str]) -> Result<Vec<Value>> {
    Ok(serde_saphyr::from_multiple(&template(values).await?.expect_code(0)?)?)
}

/// The one object of a kind.
pub async fn object(kind: &str, values: &[&str]) -> Result<Value> {
    let mut objects = objects(values).await?;
    objects.retain(|object| object["kind"] == kind);
    anyhow::ensure!(objects.len() == 1, "the chart makes {} of {kind}", objects.len());
    Ok(objects.remove(0))
}
