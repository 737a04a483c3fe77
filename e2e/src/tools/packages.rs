//! Installs from package managers into a folder of ours, which needs no root and starts no service.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::command::run;

pub(super) fn conda_create(conda: &Path, prefix: &Path, package: &str, version: &str) -> Result<()> {
    if prefix.exists() {
        fs::remove_dir_all(prefix)?;
    }
    let mut command = Command::new(conda);
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    run(command.arg(prefix).arg(format!("{package}=={version}")))
        .context("conda-forge did not provide it; set VOLUME_DOCTOR_E2E_DOWNLOAD=1 to use the official release")?;
    Ok(())
}

/// Unpacks the distribution's `prometheus` and `promtool` into the folder `bin`.
pub(super) fn unpack_prometheus(apt_get: &Path, dpkg_deb: &Path, bin: &Path) -> Result<()> {
    const SCRIPT: &str = r#"
        apt_get=$1 dpkg_deb=$2 bin=$3
        # A new machine has no package lists, and only root may write the system's.
        mkdir -p lists/partial cache
        apt() { "$apt_get" -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)" "$@"; }
        apt update
        apt download prometheus
        # Newer releases have a package for each.
        apt download promtool || true
        for package in *.deb; do "$dpkg_deb" --extract "$package" .; done
        mv usr/bin/prometheus usr/bin/promtool "$bin""#;
    fs::create_dir_all(bin)?;
    let work = TempDir::new_in(bin)?;
    let mut command = Command::new("sh");
    command.args(["-ec", SCRIPT, "sh"]).args([apt_get, dpkg_deb]).arg(bin).current_dir(&work);
    let output = command.output().context("cannot run sh")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
