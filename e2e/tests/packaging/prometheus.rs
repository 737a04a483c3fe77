//! A real Prometheus and its promtool.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use e2e::process::{Process, free_port, run};
use e2e::tools::Tool;
use e2e::{Object, eventually};
use serde_json::{Value, json};

/// Its standard output; an error if it fails.
pub async fn promtool(arguments: &[&str], input: &str) -> Result<String> {
    let mut command = Command::new(Tool::Promtool.path()?);
    command.args(arguments).current_dir(e2e::binary::repository());
    run(command, input).await?.expect_code(0)
}

pub struct Prometheus {
    url: String,
    process: Process,
}

impl Prometheus {
    /// Scrapes `targets` as the chart's ServiceMonitor would, but each second, and evaluates `rules` as often.
    pub async fn start(folder: &Path, targets: &[String], rules: &Value) -> Result<Self> {
        let targets = json!([{"targets": targets, "labels": {"namespace": e2e::controller::NAMESPACE}}]);
        let config = json!({
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": ["rules.json"],
            "scrape_configs": [{"job_name": "volume-doctor", "honor_labels": true, "static_configs": targets}],
        });
        fs::write(folder.join("rules.json"), rules.to_string())?;
        fs::write(folder.join("prometheus.json"), config.to_string())?;

        let address = format!("127.0.0.1:{}", free_port()?);
        let mut command = Process::command(Tool::Prometheus.path()?);
        command.args(["--config.file=prometheus.json", "--storage.tsdb.path=series", "--web.listen-address", &address]);
        let process = Process::spawn(command.current_dir(folder), &folder.join("prometheus.log"))?;
        let url = format!("http://{address}");
        eventually("Prometheus", async || query(&url, "up").await.with_context(|| process.log_tail())).await?;
        Ok(Self { url, process })
    }

    /// The samples of an instant query, each with its labels under `metric`.
    pub async fn query(&self, expression: &str) -> Result<Vec<Value>> {
        query(&self.url, expression).await
    }

    /// Waits until a query has exactly `count` samples.
    pub async fn until(&self, expression: &str, count: usize) -> Result<Vec<Value>> {
        eventually(&format!("{count} samples of {expression}"), async || {
            let samples = self.query(expression).await?;
            ensure!(samples.len() == count, "there are {samples:?}");
            Ok(samples)
        })
        .await
    }

    /// The active alerts, by name, with their `labels`, `annotations` and `activeAt`. promtool cannot ask for them.
    pub async fn alerts(&self) -> Result<Vec<Value>> {
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--silent", "--show-error", "--noproxy", "*", &format!("{}/api/v1/alerts", self.url)]);
        let answer: Value = serde_json::from_str(&run(curl, "").await?.expect_code(0)?)?;
        let mut alerts = answer.items("/data/alerts").to_vec();
        alerts.sort_by_key(|alert| (alert.text("/labels/alertname").to_owned(), alert["labels"].to_string()));
        Ok(alerts)
    }

    /// Fails if a rule or an annotation has ever given an error, which only the log remembers.
    pub fn has_evaluated_every_rule(&self) -> Result<()> {
        let log = self.process.log();
        let failure = log.lines().find(|line| line.contains("rule failed") || line.contains("template failed"));
        failure.map_or(Ok(()), |line| Err(anyhow::anyhow!("{line}")))
    }
}

async fn query(url: &str, expression: &str) -> Result<Vec<Value>> {
    let answer = promtool(&["query", "--format=json", "instant", url, expression], "").await?;
    Ok(serde_json::from_str::<Value>(&answer)?.items("").to_vec())
}
