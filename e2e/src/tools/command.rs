//! Runs an installer or a version query. These block, unlike [`crate::process::run`].

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The standard output; an error if it fails.
pub(super) fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
