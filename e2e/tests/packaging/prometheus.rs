//! A real Prometheus and its promtool.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use e2e::process::{Process, free_port, run};
use e2e::{Object, eventually};
use serde_json::{Value, json};

const PROGRAMS: [&str; 2] = ["prometheus", "promtool"];

/// Unpacks Debian's or Ubuntu's packages, which needs no root and starts no service. conda-forge has no promtool.
const UNPACK: &str = r#"
    rm -rf "$0.partial"; mkdir -p "$0.partial"; cd "$0.partial"
    # A new machine has no package lists, and only root may write the system's.
    mkdir -p lists/partial cache
    apt() { apt-get -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)" "$@"; }
    apt update
    apt download prometheus
    # Newer releases have a package for each.
    apt download promtool || true
    for package in *.deb; do dpkg-deb --extract "$package" .; done
    test -x usr/bin/prometheus; test -x usr/bin/promtool
    rm -rf "$0"; mv usr/bin "$0"; rm -r "$0.partial""#;

fn program(name: &str) -> Result<PathBuf> {
    static FOLDER: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    let folder = FOLDER.get_or_init(|| find_or_unpack().map_err(|error| format!("{error:#}")));
    let remedy = "put prometheus and promtool (2.40 or later) on PATH";
    Ok(folder.as_ref().map_err(|error| anyhow!("Prometheus is missing: {remedy}\n{error}"))?.join(name))
}

fn find_or_unpack() -> Result<PathBuf> {
    let unpacked = Path::new(env!("CARGO_TARGET_TMPDIR")).join("prometheus");
    let lock = fs::File::create(unpacked.with_extension("lock"))?;
    lock.lock()?;
    let search_path = env::var_os("PATH").unwrap_or_default();
    let folders = env::var_os("VOLUME_DOCTOR_E2E_TOOLS").map(PathBuf::from).into_iter();
    let mut folders = folders.chain(env::split_paths(&search_path)).chain([unpacked.clone()]);
    if let Some(folder) = folders.find(|folder| PROGRAMS.iter().all(|name| folder.join(name).is_file())) {
        return Ok(folder);
    }
    let output = Command::new("sh").args(["-ec", UNPACK]).arg(&unpacked).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(unpacked)
}

/// Its standard output; an error if it fails.
pub async fn promtool(arguments: &[&str], input: &str) -> Result<String> {
    let mut command = Command::new(program("promtool")?);
    command.args(arguments).current_dir(e2e::binary::repository());
    run(command, input).await?.expect_code(0)
}

pub struct Prometheus {
    url: String,
    _process: Process,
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
        let mut command = Process::command(program("prometheus")?);
        command.args(["--config.file=prometheus.json", "--storage.tsdb.path=series", "--web.listen-address", &address]);
        let process = Process::spawn(command.current_dir(folder), &folder.join("prometheus.log"))?;
        let url = format!("http://{address}");
        eventually("Prometheus", async || query(&url, "up").await.with_context(|| process.log_tail())).await?;
        Ok(Self { url, _process: process })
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
}

async fn query(url: &str, expression: &str) -> Result<Vec<Value>> {
    let answer = promtool(&["query", "--format=json", "instant", url, expression], "").await?;
    Ok(serde_json::from_str::<Value>(&answer)?.items("").to_vec())
}
