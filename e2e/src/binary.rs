//! The program under test.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

/// The root of the checkout.
pub fn repository() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().unwrap_or(package)
}

/// `$VOLUME_DOCTOR_BIN`, or else the checkout's `volume-doctor`, which cargo brings up to date on the first call.
/// It is a release build where the harness is one.
pub async fn path() -> Result<PathBuf> {
    static PATH: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    let find = || PATH.get_or_init(|| locate().map_err(|error| format!("{error:#}"))).clone();
    tokio::task::spawn_blocking(find).await?.map_err(|error| anyhow!(error))
}

fn locate() -> Result<PathBuf> {
    let Some(chosen) = env::var_os("VOLUME_DOCTOR_BIN") else { return build() };
    repository().join(&chosen).canonicalize().with_context(|| format!("VOLUME_DOCTOR_BIN names {}", chosen.display()))
}

fn build() -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--workspace", "--message-format=json-render-diagnostics"]);
    cargo.args(if cfg!(debug_assertions) { &["--bins"][..] } else { &["--release", "--bin=volume-doctor"] });
    // Cargo sets these for the program that it runs. Build scripts watch them, and would all run again.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            cargo.env_remove(name);
        }
    }
    let output = cargo.current_dir(repository()).stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "volume-doctor does not build; mend it, or set VOLUME_DOCTOR_BIN");
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == "volume-doctor")
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no volume-doctor")
}
