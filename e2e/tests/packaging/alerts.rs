//! The alerts and the dashboard: on recorded series, and against a live controller.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use e2e::binary::repository;
use e2e::controller::ALL_ACTIONS;
use e2e::manifests::policy;
use e2e::played::BAD_IMAGE;
use e2e::{Cluster, Controller, Group, Object, Scene, Suite, eventually, merged, scenarios, standalone};
use serde_json::{Value, json};

use crate::helm::{CHART, object};
use crate::prometheus::{Prometheus, promtool};

pub fn register(suite: &mut Suite) {
    suite.add(Group::on(start).steps(scenarios![
        prometheus_alerts_through_a_failover_until_the_fault_is_mended,
        an_app_that_is_left_down_pages_until_its_way_back_is_taken,
        the_rules_use_only_exported_metrics_and_the_docs_list_them_all
    ]));
    suite.add_each(standalone![
        the_rules_pass_their_unit_tests,
        the_chart_ships_the_tested_rules_and_each_is_documented
    ]);
}

async fn the_rules_pass_their_unit_tests() -> Result<()> {
    promtool(&["check", "rules", &format!("{CHART}/files/alerts.yaml")], "").await?;
    let tests = ["e2e/tests/packaging/alerts.test.yaml", "e2e/tests/packaging/alerts.paging.test.yaml"];
    promtool(&["test", "rules", tests[0], tests[1]], "").await.map(drop)
}

async fn the_chart_ships_the_tested_rules_and_each_is_documented() -> Result<()> {
    let rules: Value = serde_saphyr::from_str(&read(&format!("{CHART}/files/alerts.yaml"))?)?;
    assert_eq!(object("PrometheusRule", &["prometheusRule.enabled=true"]).await?["spec"], rules);

    let (docs, tests) = (read("docs/alerts.md")?, read("e2e/tests/packaging/alerts.test.yaml")?);
    let rules = rules.items("/groups").iter().flat_map(|group| group.items("/rules"));
    for alert in rules.filter_map(|rule| rule["alert"].as_str()) {
        ensure!(docs.contains(&format!("\n### {alert}\n")), "docs/alerts.md has no heading for {alert}");
        ensure!(tests.contains(alert), "{alert} has no unit test");
    }
    Ok(())
}

/// Two replicas that a Prometheus scrapes.
struct Monitored {
    prometheus: Prometheus,
    leader: Controller,
    standby: Controller,
    cluster: Cluster,
    /// The names of the metrics that have been seen so far.
    exported: RefCell<BTreeSet<String>>,
}

async fn start() -> Result<Monitored> {
    let cluster = Cluster::start().await?;
    cluster.install(ALL_ACTIONS).await?;
    // With a shorter --stuck-after, a healthy Pod that starts slowly would page first.
    let flags = ["--leader-elect", "--stuck-after", "10s", "--resolve-after", "2s"];
    let leader = Controller::start(&cluster, &flags).await?;
    leader.shows("leader", &[], 1.0).await?;
    let standby = Controller::start(&cluster, &flags).await?;

    let quick =
        "prometheusRule.enabled=true,prometheusRule.needsActionAfterSeconds=1,prometheusRule.failoverWindow=20s";
    let targets = [leader.address()?.to_string(), standby.address()?.to_string()];
    let prometheus =
        Prometheus::start(cluster.folder(), &targets, &object("PrometheusRule", &[quick]).await?["spec"]).await?;
    prometheus.until("volume_doctor_build_info", 2).await?;
    prometheus.until(r#"ALERTS{alertstate="firing"}"#, 0).await?;
    Ok(Monitored { prometheus, leader, standby, cluster, exported: RefCell::default() })
}

async fn prometheus_alerts_through_a_failover_until_the_fault_is_mended(monitored: &Monitored) -> Result<()> {
    const FIRING: &str =
        r#"ALERTS{alertstate="firing", alertname="VolumeStuck", namespace="shop", workload="Deployment/web"}"#;
    let Monitored { cluster, prometheus, leader, standby, .. } = monitored;
    deadlock(&cluster.scene("shop").await?).await?;
    let alert = prometheus.until(FIRING, 1).await?;
    assert_eq!(alert[0]["metric"]["cause"], "RollingUpdateDeadlock");
    let active_since = prometheus.until(r#"ALERTS_FOR_STATE{alertname="VolumeStuck"}"#, 1).await?[0]["value"][1].take();

    leader.stop("TERM").await?;
    prometheus
        .until(&format!(r#"volume_doctor_stuck_since_timestamp_seconds{{instance="{}"}}"#, standby.address()?), 1)
        .await?;
    let after = prometheus.until(r#"ALERTS_FOR_STATE{alertname="VolumeStuck"}"#, 1).await?;
    assert_eq!(after[0]["value"][1], active_since, "the failover reset the alert");

    let mut empty_panels = dashboard_queries()?;
    cluster.api.apply(policy("deadlocks", "Approve", "shop", &["SwitchToRecreate"])).await?;
    prometheus.until(r#"ALERTS{alertstate="firing", alertname="VolumeRemediationAwaitingApproval"}"#, 1).await?;
    keep_those_without_data(prometheus, &mut empty_panels).await?;
    check_metrics(monitored).await?;

    cluster.api.apply(policy("deadlocks", "Auto", "shop", &["SwitchToRecreate"])).await?;
    prometheus.until(r#"ALERTS{alertstate="firing"}"#, 0).await?;
    eventually("every dashboard query to have had data", async || {
        keep_those_without_data(prometheus, &mut empty_panels).await?;
        ensure!(empty_panels.is_empty(), "these had none: {empty_panels:#?}");
        Ok(())
    })
    .await?;

    // The histogram's series are born with this incident in them, so `increase` would count none.
    let queries = dashboard_queries()?;
    let resolved = queries.iter().find(|it| it.contains("duration_seconds_count") && !it.contains("_sum"));
    let resolved = resolved.context("no panel counts resolved incidents")?;
    let deadlocks = r#"and on (cause) volume_doctor_incident_duration_seconds_count{cause="RollingUpdateDeadlock"}"#;
    assert_eq!(prometheus.until(&format!("{resolved} {deadlocks}"), 1).await?[0]["value"][1], "1");

    prometheus.has_evaluated_every_rule()?;
    check_metrics(monitored).await
}

async fn an_app_that_is_left_down_pages_until_its_way_back_is_taken(monitored: &Monitored) -> Result<()> {
    let Monitored { cluster, prometheus, .. } = monitored;
    const PAGE: &str = r#"ALERTS{alertstate="firing", alertname="VolumeRemediationLeftAppDown", severity="critical"}"#;
    let scene = cluster.scene("bank").await?;
    scene.deadlock_on("ledger", BAD_IMAGE).await?;
    let hasty = json!({"spec": {"verifyWithin": "2s"}});
    cluster.api.apply(merged(policy("bank", "Auto", "bank", &["SwitchToRecreate"]), hasty)).await?;
    let page = prometheus.until(PAGE, 1).await?[0]["metric"].take();
    ensure!(page["namespace"] == "bank" && page["workload"] == "Deployment/ledger", "{page}");
    check_metrics(monitored).await?;
    cluster.shell(page.text("/way_back")).await?;
    prometheus.until(PAGE, 0).await?;
    check_metrics(monitored).await
}

async fn deadlock(scene: &Scene<'_>) -> Result<()> {
    scene.add_volume("web", "ReadWriteOnce").await?;
    let old = scene.run(scene.deployment("web", "web")).await?;
    // A second workload that has not stalled yet, for the panel of those that will.
    scene.add_volume("blog", "ReadWriteOnce").await?;
    scene.run(scene.deployment("blog", "blog")).await?;
    scene.cordon(old.text("/spec/nodeName"), true).await?;
    scene.set_image("web", "registry.example/app:2").await
}

/// With Grafana's variables filled in.
fn dashboard_queries() -> Result<Vec<String>> {
    let dashboard: Value = serde_json::from_str(&read(&format!("{CHART}/files/dashboard.json"))?)?;
    let targets = dashboard.items("/panels").iter().flat_map(|panel| panel.items("/targets"));
    let mut queries: Vec<_> = targets.map(|target| target.text("/expr")).collect();
    ensure!(!queries.is_empty(), "the dashboard has no queries");
    let variables = dashboard.items("/templating/list").iter().map(|variable| variable.text("/query"));
    queries.extend(variables.filter_map(|query| Some(query.strip_prefix("label_values(")?.rsplit_once(',')?.0)));
    let values = [("$namespace", ".*"), ("$__rate_interval", "1m"), ("$__interval", "2s"), ("$__range", "10m")];
    let fill = |query: &str| values.iter().fold(query.to_owned(), |query, (name, value)| query.replace(name, value));
    Ok(queries.into_iter().map(fill).collect())
}

async fn keep_those_without_data(prometheus: &Prometheus, queries: &mut Vec<String>) -> Result<()> {
    for query in queries.clone() {
        if !prometheus.query(&query).await?.is_empty() {
            queries.retain(|other| *other != query);
        }
    }
    Ok(())
}

/// Lints the metrics of the replica that has taken over, and notes the names of its own.
async fn check_metrics(monitored: &Monitored) -> Result<()> {
    let metrics = monitored.standby.metrics().await?;
    promtool(&["check", "metrics"], &metrics).await?;
    let types: Vec<_> = metrics.lines().filter(|line| line.starts_with("# TYPE")).collect();
    monitored.exported.borrow_mut().extend(names_in(&types.join("\n")));
    Ok(())
}

async fn the_rules_use_only_exported_metrics_and_the_docs_list_them_all(monitored: &Monitored) -> Result<()> {
    let exported = &monitored.exported.take();
    let unknown = &names_in(&read(&format!("{CHART}/files/alerts.yaml"))?) - exported;
    ensure!(unknown.is_empty(), "the rules use {unknown:?}, which the controller does not export");
    let docs = read("docs/alerts.md")?;
    for name in exported {
        ensure!(docs.contains(&format!("| `{name}` |")), "docs/alerts.md does not list the metric {name}");
    }
    Ok(())
}

fn names_in(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter_map(|word| word.strip_prefix("volume_doctor_")).map(String::from).collect()
}

fn read(file: &str) -> Result<String> {
    Ok(fs::read_to_string(repository().join(file))?)
}
