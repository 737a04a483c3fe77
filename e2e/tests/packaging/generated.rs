//! Keeps the chart's CRDs and `deploy/` in step with their sources. `UPDATE_GENERATED=1` rewrites them.

use std::fs;

use anyhow::{Context, Result, ensure};
use e2e::binary::repository;
use e2e::{Suite, standalone};

use crate::helm::{CHART, template};

const CRDS: [&str; 3] = ["volumediagnoses.yaml", "volumeincidents.yaml", "volumeremediationpolicies.yaml"];
const UPDATE: &str = "UPDATE_GENERATED=1 cargo test --workspace --test packaging generated";

/// Each optional part of `deploy/`, and the chart's values that add it.
pub const COMPONENTS: [(&str, &str); 7] = [
    ("switch-to-recreate", "remediation.actions.switchToRecreate=true"),
    ("scale-down-old-replicaset", "remediation.actions.scaleDownOldReplicaSet=true"),
    ("detach-orphaned-attachment", "remediation.actions.detachOrphanedAttachment=true"),
    ("remove-orphan-finalizer", "remediation.actions.removeOrphanFinalizer=true"),
    ("alerts", "serviceMonitor.enabled=true,prometheusRule.enabled=true"),
    ("dashboard", "dashboard.enabled=true"),
    ("network-policy", "networkPolicy.enabled=true"),
];

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![the_crds_are_copied, deploy_is_what_the_chart_makes]);
}

async fn the_crds_are_copied() -> Result<()> {
    for file in CRDS {
        let crd = fs::read_to_string(repository().join("crds").join(file)).with_context(|| format!("crds/{file}"))?;
        check(&format!("{CHART}/crds/{file}"), &crd)?;
        check(&format!("deploy/crds/{file}"), &crd)?;
    }
    Ok(())
}

async fn deploy_is_what_the_chart_makes() -> Result<()> {
    let base = documents(&[]).await?;
    check("deploy/controller.yaml", &manifest(&base))?;
    for (name, values) in COMPONENTS {
        let mut added = documents(&[values]).await?;
        ensure!(base.iter().all(|it| added.contains(it)), "{values} changes an object, which a component cannot");
        added.retain(|document| !base.contains(document));
        check(&format!("deploy/components/{name}/resources.yaml"), &manifest(&added))?;
        let component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [resources.yaml]\n";
        check(&format!("deploy/components/{name}/kustomization.yaml"), component)?;
    }
    Ok(())
}

/// The chart's objects as text, which keeps their comments, less what only Helm needs.
async fn documents(values: &[&str]) -> Result<Vec<String>> {
    let is_helms = |line: &str| ["# Source:", "helm.sh/chart:", "managed-by: Helm"].iter().any(|it| line.contains(it));
    let text = template(values).await?.expect_code(0)?;
    let lines: Vec<_> = text.lines().filter(|line| !line.is_empty() && !is_helms(line)).collect();
    let documents = lines.split(|line| *line == "---").filter(|document| !document.is_empty());
    Ok(documents.map(|document| document.join("\n") + "\n").collect())
}

fn manifest(documents: &[String]) -> String {
    format!("# Generated from the chart by: {UPDATE}\n{}", documents.join("---\n"))
}

fn check(file: &str, expected: &str) -> Result<()> {
    let path = repository().join(file);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::create_dir_all(path.parent().context("the file has no folder")?)?;
        fs::write(&path, expected)?;
    }
    ensure!(fs::read_to_string(path).is_ok_and(|actual| actual == expected), "{file} is out of date; run: {UPDATE}");
    Ok(())
}
