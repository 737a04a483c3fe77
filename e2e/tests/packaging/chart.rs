//! What the chart makes of its values.

use anyhow::{Result, ensure};
use e2e::binary::repository;
use e2e::controller::ALL_ACTIONS;
use e2e::{Object, Suite, standalone};
use serde_json::{Value, json};

use crate::helm::{CHART, helm, object, objects, template};

const EXTRAS: &str =
    "serviceMonitor.enabled=true,prometheusRule.enabled=true,dashboard.enabled=true,networkPolicy.enabled=true";

pub fn register(suite: &mut Suite) {
    suite.add_each(standalone![
        lints_with_everything_off_and_on,
        has_the_version_of_the_program,
        rejects_a_bad_value_by_name,
        passes_values_to_the_controller,
        a_lone_replica_does_not_block_a_drain,
        the_service_monitor_finds_the_service_and_keeps_its_labels,
        values_tune_the_alerts
    ]);
}

async fn lints_with_everything_off_and_on() -> Result<()> {
    for values in [vec![], [ALL_ACTIONS, &[EXTRAS, "watchNamespaces={shop,default}"]].concat()] {
        helm(&["lint", "--strict", CHART], &values).await?.expect_code(0)?;
    }
    Ok(())
}

async fn has_the_version_of_the_program() -> Result<()> {
    let chart: Value = serde_saphyr::from_str(&std::fs::read_to_string(repository().join(CHART).join("Chart.yaml"))?)?;
    assert_eq!([&chart["version"], &chart["appVersion"]], [env!("CARGO_PKG_VERSION"); 2]);
    Ok(())
}

async fn rejects_a_bad_value_by_name() -> Result<()> {
    for (value, named) in [
        ("replicaCount=3", "replicaCount"),
        ("remediation.actions.switchToRecrate=true", "switchToRecrate"),
        ("remediation.actions.switchToRecreate=no", "switchToRecreate"),
        ("stuckAfter=60", "stuckAfter"),
        ("stuckAfter=soon", "stuckAfter"),
        ("watchNamespaces=shop", "watchNamespaces"),
        ("watchNamespaces={shop,shop}", "watchNamespaces"),
        // An empty name would turn a Role into a ClusterRole.
        ("watchNamespaces={}", "watchNamespaces"),
        ("maxWritesPerSecond=0", "maxWritesPerSecond"),
        ("image.repository=registry.example/volume-doctor:1", "repository"),
        ("log.format=xml", "format"),
        ("serviceAccount.create=false", "serviceAccount.name"),
        ("prometheusRule.enabled=true,prometheusRule.disabled={VolumeStuk}", "VolumeStuk"),
    ] {
        let output = template(&[value]).await?;
        ensure!(output.code == Some(1) && output.stderr.contains(named), "{value} gave: {}", output.stderr);
    }
    Ok(())
}

async fn passes_values_to_the_controller() -> Result<()> {
    let digest = format!("sha256:{}", "a".repeat(64));
    let image = format!("image.repository=registry.example:5000/volume-doctor,image.digest={digest}");
    let values = "watchNamespaces={a,b},remediation.enabled=false,maxWritesPerSecond=1000000,priorityClassName=high";
    let pod = object("Deployment", &[&image, values]).await?["spec"]["template"]["spec"].take();

    assert_eq!(pod["priorityClassName"], "high");
    assert_eq!(pod["containers"][0]["image"], format!("registry.example:5000/volume-doctor@{digest}"));
    for flag in ["--watch-namespace=a", "--watch-namespace=b", "--no-remediation", "--max-writes-per-second=1000000"] {
        ensure!(pod.items("/containers/0/args").contains(&flag.into()), "{flag} is not in {}", pod["containers"]);
    }
    Ok(())
}

async fn a_lone_replica_does_not_block_a_drain() -> Result<()> {
    assert_eq!(object("PodDisruptionBudget", &[]).await?["spec"]["maxUnavailable"], 1);
    assert!(objects(&["replicas=1"]).await?.iter().all(|object| object["kind"] != "PodDisruptionBudget"));
    Ok(())
}

async fn the_service_monitor_finds_the_service_and_keeps_its_labels() -> Result<()> {
    let (monitor, service) = (object("ServiceMonitor", &[EXTRAS]).await?, object("Service", &[]).await?);
    let labels = &service["metadata"]["labels"];
    assert_eq!(&e2e::merged(labels.clone(), monitor["spec"]["selector"]["matchLabels"].clone()), labels);
    assert_eq!(monitor["spec"]["endpoints"][0]["port"], service["spec"]["ports"][0]["name"]);
    assert_eq!(monitor["spec"]["endpoints"][0]["honorLabels"], true);
    Ok(())
}

async fn values_tune_the_alerts() -> Result<()> {
    let settings = "enabled=true needsActionAfterSeconds=900 unknownAfterSeconds=1800 failoverWindow=7m \
        docsURL=https://docs.example/v1/ alertLabels.team=storage disabled={VolumeSlowToClear}";
    let values: Vec<_> = settings.split(' ').map(|setting| format!("prometheusRule.{setting}")).collect();
    let resource = object("PrometheusRule", &[&values.join(",")]).await?;
    let rules: Vec<_> = resource.items("/spec/groups").iter().flat_map(|group| group.items("/rules")).collect();

    let text = resource.to_string();
    assert!(text.contains(r#"NeedsAction\"}[7m]) > 900"#) && text.contains(r#"Unknown\"}[7m]) > 1800"#), "{text}");
    assert!(!text.contains("> 300") && text.matches("> 900").count() == text.matches("> 1800").count(), "{text}");
    assert!(!text.contains("[2m]") && !text.contains("VolumeSlowToClear"), "{text}");
    for alert in rules.iter().filter(|rule| rule.get("alert").is_some()) {
        assert_eq!(alert["labels"], json!({"severity": alert["labels"]["severity"], "team": "storage"}));
        assert!(alert.text("/annotations/runbook_url").starts_with("https://docs.example/v1/"), "{alert}");
    }
    Ok(())
}
